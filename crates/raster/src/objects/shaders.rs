//! The pipelines that draw objects. Each kind of surface has its own, so that a pixel pays only for what it shows.

use std::cell::RefCell;
use std::collections::HashMap;

use super::OBJECTS;
use super::instances::BUFFERS;
use crate::raster::passes::FORWARD_WITH_OBJECTS;
use crate::raster::pipelines::{COLOUR, Pipeline, SURFACES, Shaders};
use crate::{Batch, Binding};

/// What a surface asks of its shader.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Needs {
    pub is_stone: bool,
    pub is_mirror: bool,
    pub is_glass: bool,
    /// Whether it is in a boolean group.
    pub is_joined: bool,
    /// Whether it may have pictures, and holes that they cut.
    pub has_skin: bool,
    /// Whether its triangles are too large for their vertices to carry the haze.
    pub is_wide: bool,
    /// Whether its far side is sure to be hidden.
    pub is_closed: bool,
}

impl Needs {
    /// Forgets what makes no difference there.
    fn on(self, canvas: Canvas) -> Self {
        let Self { is_glass, is_joined, has_skin, .. } = self;
        match canvas {
            Canvas::Colours => self,
            Canvas::Surfaces => Self { is_mirror: false, is_glass: false, is_wide: false, ..self },
            Canvas::Shadows => Self { is_glass, is_joined, has_skin, ..Self::default() },
        }
    }

    fn prelude(self) -> String {
        let switches = [
            ("HAS_STONE", self.is_stone),
            ("HAS_MIRRORS", self.is_mirror),
            ("HAS_GLASS", self.is_glass),
            ("HAS_JOINTS", self.is_joined),
            ("HAS_SKIN", self.has_skin),
            ("IS_WIDE", self.is_wide),
        ];
        switches.map(|(name, is_on)| format!("const {name} = {is_on};")).concat()
    }
}

/// What objects are drawn into.
#[derive(Clone, Copy)]
pub(in crate::raster) enum Canvas {
    /// A forward frame.
    Colours,
    /// What the deferred kernel lights.
    Surfaces,
    Shadows,
}

pub(in crate::raster) struct Painters {
    prelude: String,
    canvas: Canvas,
    /// Compiled when they are first used.
    pipelines: RefCell<HashMap<Needs, Pipeline>>,
}

impl Painters {
    pub fn new(prelude: String, canvas: Canvas) -> Self {
        Self { prelude, canvas, pipelines: RefCell::default() }
    }

    pub(super) fn casts_shadows(&self) -> bool {
        matches!(self.canvas, Canvas::Shadows)
    }

    /// What the shaders of everything else are compiled with.
    pub fn plain_prelude(has_mirrors: bool) -> String {
        Needs { is_mirror: has_mirrors, is_glass: has_mirrors, ..Needs::default() }.prelude()
    }

    /// What sets the pipeline for a surface on a pass.
    pub(super) fn bound(
        &self,
        batch: &mut Batch,
        needs: Needs,
        bindings: &[(u32, Binding)],
    ) -> impl Fn(&mut wgpu::RenderPass) + use<> {
        let needs = needs.on(self.canvas);
        let (vertex, fragment, slots) = match self.canvas {
            Canvas::Colours => ("lit_object_vertex", Some(("lit_object_pixel", Some(COLOUR))), None),
            Canvas::Surfaces => ("object_vertex", Some(("object_pixel", Some(SURFACES))), None),
            Canvas::Shadows if needs == Needs::default() => ("caster_vertex", None, Some(&[0, 16][..])),
            Canvas::Shadows => ("caster_vertex", Some(("caster_pixel", None)), None),
        };
        let mut pipelines = self.pipelines.borrow_mut();
        let pipeline = pipelines.entry(needs).or_insert_with(|| {
            let wgsl = if let Canvas::Colours = self.canvas { &FORWARD_WITH_OBJECTS } else { &OBJECTS };
            let module = batch.gpu.module(wgsl, &(needs.prelude() + &self.prelude));
            let shaders =
                Shaders { vertex, fragment, buffers: &BUFFERS, is_two_sided: !needs.is_closed, slots };
            Pipeline::new(&batch.gpu, &module, shaders)
        });
        pipeline.bound(batch, bindings)
    }
}
