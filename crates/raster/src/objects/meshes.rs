//! The models of a cast, and their pictures, on the GPU.

use std::collections::HashMap;

use burysu_geometry::{LEVELS, Model, PICTURE_SIDE};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::memory::Extent;
use crate::raster::ground::{Bakery, Ground};
use crate::shading::Palette;
use crate::{Buffer, Cast, Gpu, Land, Look, Shared, Texture};

pub(super) struct Stored {
    /// Vertices and indices.
    levels: [[Buffer; 2]; LEVELS],
    pub skin: Texture,
    /// What a terrain's skin was painted with.
    palette: Option<Palette>,
}

impl Stored {
    /// Gives the number of indices.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, level: usize) -> u32 {
        let [vertices, indices] = &self.levels[level];
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        indices.size() as u32 / 4
    }
}

#[derive(Default)]
pub(super) struct Store(HashMap<Shared<Model>, Stored>);

impl Store {
    pub fn of(&self, model: &Shared<Model>) -> &Stored {
        &self.0[model]
    }

    /// Keeps what the cast uses, and frees the rest.
    pub fn stock(&mut self, gpu: &Gpu, bakery: &Bakery, cast: &Cast, map_side: u32) {
        let mut old = std::mem::take(&mut self.0);
        let props = cast.props.iter().map(|prop| (&prop.model, Some(&prop.look)));
        for (model, look) in props.chain(cast.crowds.iter().map(|crowd| (&crowd.model, None))) {
            let stored = self
                .0
                .entry(model.clone())
                .or_insert_with(|| old.remove(model).unwrap_or_else(|| upload(gpu, model)));
            if let Some(Look::Land(land, material, dip)) = look {
                let palette = Palette::of(material, *dip, land.datum, None);
                if stored.palette.replace(palette) != Some(palette) {
                    stored.skin = painted(gpu, bakery, land, &palette, map_side);
                }
            }
        }
    }
}

fn upload(gpu: &Gpu, model: &Model) -> Stored {
    let side = if model.pictures.is_empty() { 1 } else { PICTURE_SIDE };
    let extent = Extent::Layers([side, side, model.pictures.len().max(2) as u32]);
    let skin = gpu.texture("skin", extent, TextureFormat::Rgba8Unorm, TextureUsages::empty());
    for (layer, pixels) in (0..).zip(&model.pictures) {
        gpu.write_layer(&skin, layer, pixels);
    }
    let levels = model.levels.each_ref().map(|mesh| {
        [
            gpu.filled("model", &mesh.vertices, BufferUsages::VERTEX),
            gpu.filled("model", &mesh.triangles, BufferUsages::INDEX),
        ]
    });
    Stored { levels, skin, palette: None }
}

fn painted(gpu: &Gpu, bakery: &Bakery, land: &Land, palette: &Palette, map_side: u32) -> Texture {
    let (mut ground, mut batch) = (Ground::new(gpu, bakery, land.clone().into(), map_side), gpu.batch());
    ground.repaint(&mut batch, bakery, palette);
    batch.submit();
    ground.paint.expect("it was just painted")
}
