//! The models of a scene, and their pictures, on the GPU.

use std::collections::HashMap;

use burysu_geometry::{LEVELS, Model, Vertex};
use burysu_gpu::{Buffer, Gpu, RenderPass, Texture, Tier};
use burysu_world::{GpuScene, PictureStack, Shared, Slot};
use wgpu::BufferUsages;

pub struct GpuModel {
    /// Vertices and indices.
    levels: [[Buffer; 2]; LEVELS],
    pub pictures: Texture,
    /// Whether those are at their full size, and have the materials' other maps among them.
    pub has_maps: bool,
}

impl GpuModel {
    fn upload(gpu: &Gpu, model: &Model, tier: Tier) -> Self {
        let has_maps = tier == Tier::High && model.maps.iter().any(Option::is_some);
        let mut stack = PictureStack::default();
        let slots =
            Vec::from_iter((0..model.pictures.len()).map(|picture| stack.add(model, picture, has_maps)));
        let renumber = |&vertex: &Vertex| match vertex.texturing.picture().and_then(|own| slots.get(own)) {
            Some(slot) => Vertex { texturing: Slot::texturing(*slot, vertex.texturing), ..vertex },
            None => vertex,
        };
        let levels = model.levels.each_ref().map(|mesh| {
            [
                gpu.filled(
                    "model",
                    &Vec::from_iter(mesh.vertices.iter().map(renumber)),
                    BufferUsages::VERTEX,
                ),
                gpu.filled("model", &mesh.triangles, BufferUsages::INDEX),
            ]
        });
        Self { levels, pictures: stack.upload(gpu, has_maps), has_maps }
    }

    /// Sets one level's buffers on a pass, and gives the number of its indices.
    pub fn set_level(&self, pass: &mut RenderPass, level: usize) -> u32 {
        let [vertices, indices] = &self.levels[level];
        pass.set_vertices(0, vertices, 0);
        pass.set_indices(indices, wgpu::IndexFormat::Uint32);
        indices.size() as u32 / 4
    }
}

#[derive(Default)]
pub struct GpuModels(HashMap<Shared<Model>, GpuModel>);

impl GpuModels {
    /// It must be one of the scene that the store was last updated for.
    pub fn get(&self, model: &Shared<Model>) -> &GpuModel {
        &self.0[model]
    }

    /// Keeps what the scene uses, and frees the rest.
    pub fn update(&mut self, gpu: &Gpu, scene: &GpuScene, tier: Tier) {
        let mut old = std::mem::take(&mut self.0);
        for model in scene.source.models() {
            let find = || old.remove(model).unwrap_or_else(|| GpuModel::upload(gpu, model, tier));
            let stored = self.0.entry(model.clone()).or_insert_with(find);
            if let Some(albedo) = scene.land_albedo(model) {
                stored.pictures = albedo.clone();
            }
        }
    }
}
