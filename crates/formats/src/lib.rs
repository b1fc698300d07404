//! Reads and writes elevation files, pictures and meshes as bytes.
//!
//! Nothing here touches the file system, so the browser and the command line share every line.

mod bitmap;
mod drape;
mod elevation;
mod error;
mod geotiff;
mod gltf_writer;
mod ground_picture;
mod layout;
mod locator;
mod mesh;
mod numbers;
mod packed_grid;
mod path;
mod picture;
mod readers;
mod survey;
mod text;
mod vectors;

pub use bitmap::{AlphaMode, Bitmap};
pub use drape::{DrapePlacement, DrapeRequest, read_drape};
pub use elevation::coordinates::{CoordinateSystem, LatLon};
pub use elevation::georeference::Georeference;
pub use elevation::globe_grid::GlobeGrid;
pub use elevation::{Elevation, HeightUnit, Sea, Summary};
pub use error::FormatError;
pub use geotiff::{write_geotiff, write_map_picture};
pub use gltf_writer::GltfWriter;
pub use ground_picture::{TilingPicture, read_mask_image};
pub use layout::LayoutFormat;
pub use layout::point::LayoutPoint;
pub use locator::{Footprint, Locator};
pub use mesh::{
    MaterialMaps, Mesh, MeshInstance, MeshMaterial, MeshScene, MeshSummary, Texture, Wrap, is_mesh_file,
    read_mesh_scene, read_model,
};
pub use packed_grid::{pack_grid, unpack_grid};
pub use picture::{
    PictureFormat, carried_scene, carries_scene, write_exr, write_exr32, write_hdr, write_picture,
    write_png8, write_png16,
};
pub use readers::{
    ByteOrder, ElevationFormat, Encoding, ReadOptions, Sidecars, read_elevation, read_elevation_with,
    read_georeference,
};
pub use survey::{Area, Files, Survey, Surveyed, TileAddress, WebTiles};
pub use text::decode as decode_text;
pub use vectors::{Figure, Shape, Shapes, ShapesRequest, read_shapes};
