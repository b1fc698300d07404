//! Writes a finished [`ExportScene`] for another program, reads each file back and checks it. No GPU, no I/O.

mod bundle;
mod engines;
mod gltf;
mod grounding;
mod heightmap;
mod maps;
mod options;
mod plants;
mod scene;
mod shape;
mod stl;
mod three;
mod tin;

pub use bundle::{Bundle, Check, Manifest};
pub use options::{ExportOptions, Map, Target};
pub use scene::{ExportScene, Footing, MaterialMaps, MeshObject, Plant, PlantBatch, Support};
pub use shape::{PbrMaterial, Picture, Shape};

/// Why an order cannot be met. A failed check is not an error, but a finding in the manifest.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{0}")]
    Order(String),
    #[error(transparent)]
    Format(#[from] burysu_formats::FormatError),
    #[error("the plants cannot be seated: {0}")]
    Seating(#[from] burysu_scatter::Error),
}

/// `three_js` is the library that the `three` target's page uses; without it, the page loads that from the web.
pub fn export(
    mut scene: ExportScene,
    options: &ExportOptions,
    three_js: Option<&[u8]>,
) -> Result<Bundle, ExportError> {
    options.check()?;
    options.check_land(scene.shows_land)?;
    let mut bundle = Bundle::begin(&mut scene, options);
    match options.target {
        Target::Heightmap => heightmap::write(&scene, options, &mut bundle)?,
        Target::Gltf => gltf::write(scene, options, &options.name, &mut bundle)?,
        Target::Three => three::write(scene, options, three_js, &mut bundle)?,
        Target::Unreal => engines::write::<engines::Unreal>(scene, &mut bundle)?,
        Target::Unity => engines::write::<engines::Unity>(scene, &mut bundle)?,
        Target::Godot => engines::write::<engines::Godot>(scene, &mut bundle)?,
        Target::Stl => stl::write(&scene, options, &mut bundle)?,
    }
    Ok(bundle.finish(options))
}
