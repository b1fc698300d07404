//! The pipelines that light nothing. They are the same in every variant, so each is compiled once.

use std::cell::OnceCell;

use super::objects::{Canvas, Painters};
use super::passes::{FORWARD, PATCHES, Variant};
use super::patches::PLACING;
use super::pipelines::{Depth, Pipeline, SURFACES, Shaders, begin};
use super::plants::{BUFFERS, Nursery};
use crate::{Batch, Binding, Gpu, Texture};

pub(super) struct Unlit {
    prelude: String,
    ground: OnceCell<Pipeline>,
    plants: OnceCell<Pipeline>,
    plant_shadows: OnceCell<Pipeline>,
    pub objects: Painters,
    pub object_shadows: Painters,
}

impl Unlit {
    pub fn new(patch_side: u16) -> Self {
        let prelude = Variant::default().prelude(patch_side);
        Self {
            ground: OnceCell::new(),
            plants: OnceCell::new(),
            plant_shadows: OnceCell::new(),
            objects: Painters::new(prelude.clone(), Canvas::Surfaces),
            object_shadows: Painters::new(prelude.clone(), Canvas::Shadows),
            prelude,
        }
    }

    /// Draws only depth.
    pub fn ground(&self, gpu: &Gpu) -> &Pipeline {
        let shaders = Shaders {
            vertex: "place_vertex",
            fragment: None,
            buffers: &[Some(PLACING)],
            is_two_sided: false,
            slots: Some(&[0, 4]),
        };
        self.ground.get_or_init(|| Pipeline::new(gpu, &gpu.module(&PATCHES, &self.prelude), shaders))
    }

    pub fn plants(&self, gpu: &Gpu) -> &Pipeline {
        let pixel = Some(("surface_pixel", Some(SURFACES)));
        self.plants.get_or_init(|| self.for_plants(gpu, "surface_vertex", pixel))
    }

    pub fn cast_plant_shadows(&self, batch: &mut Batch, stage: Binding, nursery: &Nursery, map: &Texture) {
        let shadows = self.plant_shadows.get_or_init(|| self.for_plants(&batch.gpu, "shadow_vertex", None));
        let set = shadows.bound(batch, &[(0, stage)]);
        let mut pass = begin(batch, map, Depth::Fresh, None);
        set(&mut pass);
        nursery.draw(&mut pass, true);
    }

    fn for_plants(
        &self,
        gpu: &Gpu,
        vertex: &str,
        fragment: Option<(&str, Option<wgpu::TextureFormat>)>,
    ) -> Pipeline {
        let shaders = Shaders { vertex, fragment, buffers: &BUFFERS, is_two_sided: true, slots: Some(&[0]) };
        Pipeline::new(gpu, &gpu.module(&FORWARD, &(Painters::plain_prelude(false) + &self.prelude)), shaders)
    }
}
