//! Chooses the ground's levels of detail.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wgpu::BufferUsages;

use super::Cost;
use super::ground::Ground;
use super::view::Frame;
use crate::{Batch, Binding, Buffer, Gpu};

pub(super) const PLACING: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vec3>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3],
};

/// The patches that one frame shows.
pub(super) struct Patches {
    indices: Buffer,
    placings: Buffer,
    count: u32,
    side: u16,
}

impl Patches {
    /// The triangles of any patch.
    pub fn indices(gpu: &Gpu, side: u16) -> Buffer {
        let corners = (0..side * side).map(|cell| cell / side * (side + 1) + cell % side);
        let triangles = corners.map(|first| [0, side + 1, 1, 1, side + 1, side + 2].map(|step| first + step));
        gpu.filled("patch", &triangles.collect::<Vec<_>>(), BufferUsages::INDEX)
    }

    /// Patches that lie wholly under `flood`, the level of opaque water, are left out.
    pub fn choose(
        batch: &mut Batch,
        indices: &Buffer,
        side: u16,
        frame: &Frame,
        ground: &Ground,
        flood: Option<f32>,
    ) -> Self {
        let mut chosen =
            if frame.has_land > 0.0 { Chooser::new(frame, ground, side).choose() } else { Vec::new() };
        let field = &ground.land.main.field;
        let height = |lattice: Vec2| {
            ground.land.height((lattice - field.grid.cells() * 0.5) * field.grid.cell) * ground.rings.shrink
        };
        chosen.retain(|placing| {
            let vertices =
                (0..=side).flat_map(|row| (0..=side).map(move |column| Vec2::new(column.into(), row.into())));
            flood.is_none_or(|level| {
                vertices.into_iter().any(|vertex| height(placing.xy() + vertex * placing.z) >= level)
            })
        });
        let count = chosen.len() as u32;
        // A buffer cannot be empty.
        chosen.push(Vec3::ZERO);
        let placings = batch.gpu.filled("patches", &chosen, BufferUsages::VERTEX);
        batch.hold(Binding::Buffer(&placings));
        Self { indices: indices.clone(), placings, count, side }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) -> Cost {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.placings.slice(..));
        self.draw_some(pass, self.count)
    }

    /// Draws the bands of `forward.wgsl`, after the ground.
    pub fn cover_screen(&self, pass: &mut wgpu::RenderPass) -> Cost {
        self.draw_some(pass, 8)
    }

    fn draw_some(&self, pass: &mut wgpu::RenderPass, count: u32) -> Cost {
        let triangles = 2 * u32::from(self.side * self.side);
        // Chromium warns of an empty draw.
        if count > 0 {
            pass.draw_indexed(0..3 * triangles, 0, 0..count);
        }
        Cost { triangles: u64::from(count * triangles), draws: 1 }
    }
}

/// Walks the quadtree of patches, in metres from the eye.
struct Chooser<'a> {
    frame: &'a Frame,
    /// Cells along a side of a patch.
    side: f32,
    cell: Vec2,
    /// The terrain's north-west corner.
    origin: Vec3,
    /// The corners of the box that holds all the ground.
    bounds: [Vec3; 2],
    /// Inward normals of the view's four sides.
    sides: [Vec3; 4],
}

impl<'a> Chooser<'a> {
    fn new(frame: &'a Frame, Ground { rings, bounds: (low, high), .. }: &Ground, side: u16) -> Self {
        let [eye, right, up, forward] = [frame.eye, frame.right, frame.up, frame.forward].map(Vec3::from);
        let reach = Vec3::new(rings.reach[0], 0.0, rings.reach[1]);
        let edge = reach * if rings.is_block > 0.0 { 1.0 } else { rings.far_span };
        let [wide, tall] = frame.half_view.map(|half| forward * (half + 2.0 * frame.pixel));
        Self {
            frame,
            side: side.into(),
            cell: 1.0 / Vec2::new(rings.main_grid[0], rings.main_grid[1]),
            origin: -reach - eye,
            bounds: [(-edge).with_y(*low) - eye, edge.with_y(*high) - eye],
            sides: [wide + right, wide - right, tall + up, tall - up],
        }
    }

    /// Each patch's corner and stride, nearest first.
    fn choose(&self) -> Vec<Vec3> {
        let cells = (self.bounds[1] - self.bounds[0]).xz() / self.cell;
        let stride = ((cells.max_element() / self.side) as u32 + 1).next_power_of_two() as f32;
        let mut chosen = Vec::new();
        self.visit_four(Vec2::splat(-stride * self.side), stride, &mut chosen);
        chosen.sort_by(|a, b| a.0.total_cmp(&b.0));
        chosen.into_iter().map(|(_, placing)| placing).collect()
    }

    fn visit_four(&self, first: Vec2, stride: f32, chosen: &mut Vec<(f32, Vec3)>) {
        let side = stride * self.side;
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| first + step * side) {
            let [from, to] = [corner, corner + side].map(|lattice| lattice * self.cell + self.origin.xz());
            let least = Vec3::new(from.x, f32::MIN, from.y).max(self.bounds[0]);
            let most = Vec3::new(to.x, f32::MAX, to.y).min(self.bounds[1]);
            let is_beside = |side: &Vec3| side.dot(Vec3::select(side.cmpgt(Vec3::ZERO), most, least)) < 0.0;
            if least.xz().cmpge(most.xz()).any() || self.sides.iter().any(is_beside) {
                continue;
            }
            let away = least.xz().max(-most.xz()).max(Vec2::ZERO).extend(self.frame.lift).length();
            if stride > 1.0 && away < self.frame.finest_range * stride * 0.5 {
                self.visit_four(corner, stride * 0.5, chosen);
            } else {
                chosen.push((away, corner.extend(stride)));
            }
        }
    }
}
