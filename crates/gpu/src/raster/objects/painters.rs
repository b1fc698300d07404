//! The pipelines that draw objects. Each kind of surface has its own, so that a pixel pays only for what it shows.

use std::cell::RefCell;
use std::collections::HashMap;

use wgpu::TextureFormat;

use super::instances::BUFFERS;
use crate::raster::pipelines::{Pipeline, Shaders};
use crate::{Batch, Binding, Wgsl};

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
    fn casting(self) -> Self {
        Self {
            is_glass: self.is_glass,
            is_joined: self.is_joined,
            has_skin: self.has_skin,
            ..Self::default()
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

pub(in crate::raster) struct Painters {
    wgsl: &'static Wgsl,
    prelude: String,
    /// The entry points that draw into the frame, and the format that they give.
    entries: ([&'static str; 2], TextureFormat),
    /// Compiled when they are first used. The flag marks those that cast shadows.
    pipelines: RefCell<HashMap<(Needs, bool), Pipeline>>,
}

impl Painters {
    pub fn new(
        wgsl: &'static Wgsl,
        prelude: String,
        entries: [&'static str; 2],
        format: TextureFormat,
    ) -> Self {
        Self { wgsl, prelude, entries: (entries, format), pipelines: RefCell::default() }
    }

    /// What the shaders of everything else are compiled with.
    pub fn plain_prelude(has_mirrors: bool) -> String {
        Needs { is_mirror: has_mirrors, is_glass: has_mirrors, ..Needs::default() }.prelude()
    }

    /// What sets the pipeline for a surface, or for its shadow, on a pass.
    pub(super) fn bound(
        &self,
        batch: &mut Batch,
        needs: Needs,
        is_shadow: bool,
        bindings: &[(u32, Binding)],
    ) -> impl Fn(&mut wgpu::RenderPass) + use<> {
        let needs = if is_shadow { needs.casting() } else { needs };
        let ([vertex, pixel], format) = self.entries;
        let (vertex, fragment, slots) = match is_shadow {
            false => (vertex, Some((pixel, Some(format))), None),
            true if needs == Needs::default() => ("caster_vertex", None, Some(&[0, 16][..])),
            true => ("caster_vertex", Some(("caster_pixel", None)), None),
        };
        let mut pipelines = self.pipelines.borrow_mut();
        let pipeline = pipelines.entry((needs, is_shadow)).or_insert_with(|| {
            let module = batch.gpu.module(self.wgsl, &(needs.prelude() + &self.prelude));
            let shaders =
                Shaders { vertex, fragment, buffers: &BUFFERS, is_two_sided: !needs.is_closed, slots };
            Pipeline::new(&batch.gpu, &module, shaders)
        });
        pipeline.bound(batch, bindings)
    }
}
