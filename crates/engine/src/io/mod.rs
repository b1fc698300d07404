//! Files in and out.

mod embedded_scene;
mod export;
mod import;
mod import_body;
mod import_settings;
mod import_source;
mod kind;
pub(crate) mod map_files;
mod open;
mod reimport;
mod save;
mod surface;

pub use burysu_export::{Bundle, ExportOptions, ExportPlan, Manifest, Map, PlantDetail, audit_export};
pub use embedded_scene::{EmbeddedContents, Embedding};
pub use export::TiledExport;
pub(crate) use export::export;
pub(crate) use import::ElevationImporter;
pub use import::{ImportPlan, ImportWorker};
pub use import_settings::ImportSettings;
pub use import_source::{ImportSource, ImportedLand, TileServer};
pub use kind::InputKind;
pub(crate) use open::{apply_import, open, open_document};
pub use save::is_unedited_transcript;
pub(crate) use save::{document_file, document_json, transcript_file};
pub use surface::ObjectMesh;
pub(crate) use surface::object_meshes;
