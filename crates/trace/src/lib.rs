//! The path tracer. It reads the viewport's land, sky and materials, and needs no ray-tracing hardware.

mod develop;
mod groves;
mod hierarchies;
mod pyramid;
mod scenery;
mod shoot;
#[cfg(test)]
mod tests;
mod tracer;
mod world;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use burysu_geometry::Model;
pub use develop::{Developed, Guide};
pub use shoot::{Clay, Shoot};
pub use tracer::Tracer;

use crate::batch::Held;
use crate::{Binding, Cast, Gpu, Kernel, Land, Shared, Texture, View, Wgsl};

/// The tracer's kernels, each compiled once.
#[derive(Default)]
pub(crate) struct Darkroom(RefCell<HashMap<(&'static str, String), Rc<Kernel>>>);

impl Darkroom {
    fn kernel(&self, wgsl: &'static Wgsl, entry: &'static str, prelude: String) -> Rc<Kernel> {
        let mut kernels = self.0.borrow_mut();
        kernels
            .entry((entry, prelude.clone()))
            .or_insert_with(|| Rc::new(Kernel::with_prelude(wgsl, entry, prelude)))
            .clone()
    }
}

/// One view of a scene, set up to be traced.
pub struct Studio {
    pub(crate) gpu: Gpu,
    pub(crate) darkroom: Rc<Darkroom>,
    pub(crate) view: View,
    /// The bindings of `stage.wgsl`.
    pub(crate) stage: Vec<Held>,
    pub(crate) land: Rc<Land>,
    pub(crate) shrink: f32,
    pub(crate) cast: Cast,
    /// Of the further terrains.
    pub(crate) paints: Vec<(Shared<Model>, Texture)>,
    pub(crate) has_water: bool,
    pub(crate) is_starry: bool,
    /// Whether the device has little memory to spare.
    pub(crate) is_modest: bool,
}

impl Studio {
    fn stage(&self) -> Vec<Binding<'_>> {
        self.stage.iter().map(Held::bound).collect()
    }
}
