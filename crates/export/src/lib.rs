//! Writes a finished [`World`] for another program, reads each file back and checks it. No GPU, no I/O.

mod bundle;
mod engines;
mod gltf;
mod heightmap;
mod maps;
mod order;
mod resting;
mod shape;
mod stands;
mod stl;
mod three;
mod tin;
mod world;

pub use bundle::{Bundle, Check, Manifest};
pub use order::{Map, Order, Target};
pub use shape::{Coat, Picture, Shape};
pub use world::{Footing, Paint, Plant, Stand, Support, Thing, World};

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
pub fn export(mut world: World, order: &Order, three_js: Option<&[u8]>) -> Result<Bundle, ExportError> {
    order.check()?;
    order.check_land(world.shows_land)?;
    let mut bundle = Bundle::begin(&mut world, order);
    match order.target {
        Target::Heightmap => heightmap::write(&world, order, &mut bundle)?,
        Target::Gltf => gltf::write(world, order, &order.name, &mut bundle)?,
        Target::Three => three::write(world, order, three_js, &mut bundle)?,
        Target::Unreal => engines::write::<engines::Unreal>(world, &mut bundle)?,
        Target::Unity => engines::write::<engines::Unity>(world, &mut bundle)?,
        Target::Godot => engines::write::<engines::Godot>(world, &mut bundle)?,
        Target::Stl => stl::write(&world, order, &mut bundle)?,
    }
    Ok(bundle.finish(order))
}
