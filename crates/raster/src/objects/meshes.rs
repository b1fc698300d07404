//! The models of a scene, and their pictures, on the GPU.

use std::collections::HashMap;

use burysu_geometry::{LEVELS, Model, PICTURE_SIDE};
use burysu_gpu::{Buffer, Extent, Gpu, RenderPass, Texture};
use burysu_world::{GpuScene, Shared};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

pub struct GpuModel {
    /// Vertices and indices.
    levels: [[Buffer; 2]; LEVELS],
    pub pictures: Texture,
}

impl GpuModel {
    fn upload(gpu: &Gpu, model: &Model) -> Self {
        let side = if model.pictures.is_empty() { 1 } else { PICTURE_SIDE };
        let extent = Extent::Layers([side, side, model.pictures.len().max(2) as u32]);
        let pictures = gpu.texture("pictures", extent, TextureFormat::Rgba8Unorm, TextureUsages::empty());
        for (layer, pixels) in (0..).zip(&model.pictures) {
            gpu.write_layer(&pictures, layer, pixels);
        }
        let levels = model.levels.each_ref().map(|mesh| {
            [
                gpu.filled("model", &mesh.vertices, BufferUsages::VERTEX),
                gpu.filled("model", &mesh.triangles, BufferUsages::INDEX),
            ]
        });
        Self { levels, pictures }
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
    pub fn update(&mut self, gpu: &Gpu, scene: &GpuScene) {
        let mut old = std::mem::take(&mut self.0);
        let single = scene.source.instances.iter().map(|instance| &instance.model);
        for model in single.chain(scene.source.batches.iter().map(|batch| &batch.model)) {
            let find = || old.remove(model).unwrap_or_else(|| GpuModel::upload(gpu, model));
            let stored = self.0.entry(model.clone()).or_insert_with(find);
            if let Some(albedo) = scene.land_albedo(model) {
                stored.pictures = albedo.clone();
            }
        }
    }
}
