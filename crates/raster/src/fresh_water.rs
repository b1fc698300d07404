//! The rivers and lakes of a forward frame, as ribbons and sheets. A deferred frame finds them along each ray instead.

use burysu_gpu::{Batch, Buffer, Wgsl, wgsl};
use burysu_terrain::{RiverCourse, WaterVertex, ribbon_edges};
use burysu_world::view::CameraUniforms;
use glam::Vec3;
use wgpu::BufferUsages;

use crate::drawable::{Drawable, FrameContext, Phase};
use crate::ground::GROUND_LOD;
use crate::lighting::shaders::FORWARD_LIGHT;
use crate::pass::Pass;
use crate::pipelines::PipelineSpec;

static FRESH_WATER: Wgsl = wgsl!("fresh_water.wgsl", FORWARD_LIGHT, GROUND_LOD);

/// In pixels: the length of a ribbon's pieces, and the width under which it is left out.
const PIECE: f32 = 9.0;
const NARROWEST: f32 = 0.25;

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 1] = [Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<WaterVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x3],
})];

#[derive(Default)]
struct Triangles {
    vertices: Vec<WaterVertex>,
    indices: Vec<u32>,
}

#[derive(Default)]
pub struct FreshWaterRenderer {
    /// Of the rivers in view and of the lakes: the vertices, the indices, and their number.
    meshes: [Option<(Buffer, Buffer, u32)>; 2],
}

impl Drawable for FreshWaterRenderer {
    fn prepare(&mut self, batch: &mut Batch, context: &mut FrameContext) {
        let (frame, shrink) = (&context.uniforms.frame, context.uniforms.rings.shrink);
        let waters = &context.land.land.main.waters;
        let [mut rivers, mut lakes] = [Triangles::default(), Triangles::default()];
        if context.variant.is_forward() && context.variant.cuts.has_rivers {
            waters.rivers().iter().for_each(|river| rivers.add_ribbon(river, frame, shrink));
            for quad in waters.lakes().iter().flat_map(|lake| waters.sheet(lake)) {
                let [one, other] = [quad[0], quad[2]].map(|corner| corner.position * shrink);
                if frame.sees(one.midpoint(other), one.distance(other)) {
                    lakes
                        .indices
                        .extend([0, 1, 2, 0, 2, 3].map(|corner| lakes.vertices.len() as u32 + corner));
                    lakes.vertices.extend(quad);
                }
            }
        }
        self.meshes = [rivers, lakes].map(|Triangles { vertices, indices }| {
            (!indices.is_empty()).then(|| {
                let vertices = batch.gpu.filled("water", &vertices, BufferUsages::VERTEX);
                (vertices, batch.gpu.filled("water", &indices, BufferUsages::INDEX), indices.len() as u32)
            })
        });
    }

    fn draws_in(&self, phase: Phase) -> bool {
        phase == Phase::Forward
    }

    fn draw(&self, pass: &mut Pass, _: Phase) {
        for (mesh, pixel) in self.meshes.iter().zip(["river_pixel", "lake_pixel"]) {
            let Some((vertices, indices, count)) = mesh else { continue };
            let spec = PipelineSpec::new(&FRESH_WATER, "fresh_vertex", Some(pixel));
            pass.set_pipeline(&PipelineSpec { buffers: &BUFFERS, is_two_sided: true, ..spec }, &[]);
            pass.set_vertices(0, vertices, 0);
            pass.set_indices(indices, wgpu::IndexFormat::Uint32);
            pass.draw(*count, 1);
        }
    }
}

impl Triangles {
    /// What is in view of it, in pieces that are longer the farther they are.
    fn add_ribbon(&mut self, river: &RiverCourse, frame: &CameraUniforms, shrink: f32) {
        let (last, mut point, mut is_joined) = (river.points.len() - 1, 0, false);
        while point < last {
            let [here, next] = [point, point + 1].map(|own| river.points[own].position * shrink);
            let pixel = here.distance(Vec3::from(frame.eye)) * frame.pixel;
            let stride = ((PIECE * pixel / here.distance(next).max(pixel)) as usize).max(1);
            let end = (point + stride).min(last);
            let width = 2.0 * river.points[point].half_width * shrink;
            let reach = here.distance(river.points[end].position * shrink) + width + 4.0 * pixel;
            let is_open = !river.points[point].is_covered() && !river.points[end].is_covered();
            let is_shown = is_open && width > NARROWEST * pixel && frame.sees(here, 2.0 * reach);
            if is_shown {
                if !is_joined {
                    self.vertices.extend(ribbon_edges(river, point, stride));
                }
                self.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| self.vertices.len() as u32 - 2 + corner));
                self.vertices.extend(ribbon_edges(river, end, stride));
            }
            (point, is_joined) = (end, is_shown);
        }
    }
}
