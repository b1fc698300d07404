//! A flora's meshes and pictures on the GPU, with their bins.

use std::collections::HashMap;

use burysu_gpu::{BindGroup, Buffer, Extent, Gpu, Wgsl, bind_group, constants};
use burysu_vegetation::{Flora, PICTURE_SIDE, Picture, PlantMesh, PlantVertex, Shadows};
use burysu_world::World;
use burysu_world::plants::parts::number_of;
use glam::Vec3;
use half::f16;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::bin_plan::{BinPlan, NO_BIN, USES, plan_bin};
use crate::bins::{Bin, InstanceBins};
use crate::pass::Pass;
use crate::pipelines::PipelineSpec;

const INSTANCE_BYTES: u64 = 32;

constants! {
    pub in PICTURE_NUMBERS {
        NO_PICTURE = 255,
    }
}

bind_group! {
    pub struct PictureBindings in PICTURE_BINDINGS for Draws {
        twig_pictures: TextureArray,
    }
}

pub static DRAWN_MODEL: Wgsl = Wgsl::declaring(
    "const LARGEST_SIZE = 1.3; struct DrawnModel { extent: vec3f, stand_in: u32, bins: array<u32, 8> }",
);

/// What the culling kernel knows of a model.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct DrawnModel {
    /// Its radius, bottom and top.
    extent: [f32; 3],
    /// The model that is drawn for it.
    stand_in: u32,
    /// For each of its uses.
    bins: [u32; 8],
}

/// The vertex half of `PlantVertex` in `models.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Vertex {
    position: Vec3,
    normal: [i8; 4],
    colour: [u8; 4],
    to_centre: [u16; 4],
    marks: [u8; 4],
}

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Float16x4, 4 => Uint8x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: INSTANCE_BYTES,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![5 => Float32x4, 6 => Uint32x4],
    }),
];

impl Vertex {
    fn of(vertex: &PlantVertex, first_picture: u8) -> Self {
        let card = vertex.card;
        let colour = (vertex.colour * 0.5).map(f32::sqrt).extend(vertex.is_tinted.into());
        let picture = card.picture.map_or(NO_PICTURE as u8, |own| first_picture + own);
        Self {
            position: vertex.position,
            normal: vertex.normal.extend(vertex.flutter).to_array().map(|share| (share * 127.0) as i8),
            colour: colour.to_array().map(|share| (share * 255.0 + 0.5) as u8),
            to_centre: card.to_centre.extend(card.shrink).to_array().map(|own| f16::from_f32(own).to_bits()),
            marks: [number_of(vertex.part) as u8, picture, card.corner, (vertex.openness * 255.0) as u8],
        }
    }
}

/// One bin, as the CPU draws it.
#[derive(Clone, Copy)]
pub struct Draw {
    pub species: usize,
    pub plan: BinPlan,
    pub shadows: Shadows,
}

pub struct GpuFlora {
    pub source: Flora,
    /// For each species, the finest level that it holds, if it holds any.
    pub finest: Vec<Option<usize>>,
    pub bins: InstanceBins,
    /// A `DrawnModel` for each of the flora's.
    pub models: Buffer,
    /// With the number of each bin. The nearest go first, and hide the rest.
    draws: Vec<(usize, Draw)>,
    vertices: Buffer,
    indices: Buffer,
    pictures: BindGroup,
}

impl GpuFlora {
    pub fn new(world: &World, finest: Vec<Option<usize>>) -> Self {
        let gpu = world.gpu();
        let flora = world.flora();
        let blank = DrawnModel { extent: [0.0; 3], stand_in: 0, bins: [NO_BIN; 8] };
        let mut models = vec![blank; flora.model_count()];
        let mut draws = Vec::<Draw>::new();
        let mut stand_ins = Vec::new();
        for (species, grown) in flora.species().iter().enumerate() {
            let Some(finest) = finest[species] else { continue };
            for (individual, model) in models[grown.models.clone()].iter_mut().enumerate() {
                for usage in 0..USES {
                    let plan =
                        plan_bin(grown, individual, usage as u32, finest, world.tier(), world.budget());
                    let Some(plan) = plan else { continue };
                    model.bins[usage] =
                        share_bin(&mut draws, Draw { species, plan, shadows: grown.species.habitat.shadows });
                    if usage == 0 {
                        stand_ins.push((grown.models.start + individual, species, plan.individual));
                        model.stand_in = (grown.models.start + plan.individual) as u32;
                    }
                }
            }
        }

        flora.grow_ahead(&Vec::from_iter(
            draws.iter().map(|draw| [draw.species, draw.plan.individual, draw.plan.level]),
        ));
        for (model, species, individual) in stand_ins {
            let extent = flora.species()[species].extent(individual);
            models[model].extent = [extent.radius, extent.bottom, extent.top];
        }

        let mut pictures = Vec::new();
        let mut first_pictures = HashMap::new();
        let mut ranges = HashMap::new();
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        let bins = Vec::from_iter(draws.iter().map(|&Draw { species, plan, .. }| {
            let grown = &flora.species()[species];
            let first_picture = *first_pictures.entry(species).or_insert_with(|| {
                let first = pictures.len() as u8;
                pictures.extend(grown.twig().into_iter().flat_map(|twig| &twig.pictures));
                first
            });
            let mesh = grown.mesh(plan.individual, plan.level);
            let add = || add_mesh(mesh, first_picture, &mut vertices, &mut indices);
            let range = ranges.entry((species, plan.individual, plan.level)).or_insert_with(add);
            Bin { capacity: plan.capacity, indices: range.clone(), shadow_indices: range.clone() }
        }));
        let mut draws = Vec::from_iter(draws.into_iter().enumerate());
        draws.sort_by_key(|(_, draw)| draw.plan.level);
        Self {
            source: flora.clone(),
            finest,
            bins: InstanceBins::new(gpu, &bins, INSTANCE_BYTES),
            models: gpu.upload("drawn models", &models),
            draws,
            vertices: gpu.filled("plant models", &vertices, BufferUsages::VERTEX),
            indices: gpu.filled("plant models", &indices, BufferUsages::INDEX),
            pictures: bind_pictures(gpu, &pictures),
        }
    }

    /// Draws the bins that `is_wanted` picks.
    pub fn draw(&self, pass: &mut Pass, spec: PipelineSpec, is_wanted: impl Fn(&Draw) -> bool) {
        pass.set_pipeline(&PipelineSpec { buffers: &BUFFERS, is_two_sided: true, ..spec }, &[&self.pictures]);
        pass.set_indices(&self.indices, wgpu::IndexFormat::Uint32);
        pass.set_vertices(0, &self.vertices, 0);
        for (bin, _) in self.draws.iter().filter(|(_, draw)| is_wanted(draw)) {
            self.bins.draw(pass, *bin, false);
        }
    }
}

/// The number of the bin that has this mesh for this use. It is added, or enlarged if need be.
fn share_bin(draws: &mut Vec<Draw>, wanted: Draw) -> u32 {
    let key = |draw: &Draw| (draw.species, BinPlan { capacity: 0, ..draw.plan });
    let bin = draws.iter().position(|draw| key(draw) == key(&wanted)).unwrap_or(draws.len());
    match draws.get_mut(bin) {
        Some(Draw { plan, .. }) => plan.capacity = plan.capacity.max(wanted.plan.capacity),
        None => draws.push(wanted),
    }
    bin as u32
}

fn add_mesh(
    mesh: &PlantMesh,
    first_picture: u8,
    vertices: &mut Vec<Vertex>,
    indices: &mut Vec<u32>,
) -> std::ops::Range<u32> {
    let first_vertex = vertices.len() as u32;
    let first_index = indices.len() as u32;
    indices.extend(mesh.triangles.as_flattened().iter().map(|index| first_vertex + index));
    vertices.extend(mesh.vertices.iter().map(|vertex| Vertex::of(vertex, first_picture)));
    first_index..indices.len() as u32
}

fn bind_pictures(gpu: &Gpu, pictures: &[&Picture]) -> BindGroup {
    let side = PICTURE_SIDE as u32;
    let extent = Extent::Mipmapped([side, side, pictures.len().max(2) as u32]);
    let texture = gpu.texture("twigs", extent, TextureFormat::Rgba8Unorm, TextureUsages::empty());
    for (layer, picture) in (0..).zip(pictures) {
        for (level, texels) in (0..).zip(&picture.levels) {
            gpu.write_region(&texture, level, [0, 0, layer], side >> level, texels);
        }
    }
    PictureBindings { twig_pictures: &texture }.bind(gpu)
}
