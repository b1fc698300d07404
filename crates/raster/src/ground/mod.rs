//! Draws the ground, by Strugar's continuous distance-dependent level of detail (CDLOD, 2010).
//!
//! One small grid of triangles, a patch, is drawn many times over. The patches are the leaves of a quadtree over the
//! terrain's cells, which is split wherever the eye is within a level's range; each level reaches twice as far as the
//! last. Vertices read their heights from a texture, so nothing is uploaded but a corner and a stride for each patch.
//! Towards the end of its range a patch's odd vertices slide on to the coarser grid, so levels meet without cracks
//! and change without popping.
//!
//! Near the eye the quadtree goes on below a cell, and those patches follow the true ground. That is far dearer than
//! reading a sample, so they have shaders and a draw of their own.

use burysu_gpu::{Batch, Buffer, Gpu, Wgsl, wgsl};
use burysu_world::land::textures::LandTextures;
use burysu_world::view::CameraUniforms;
use burysu_world::{Budget, Land};
use glam::{Vec2, Vec3, Vec3Swizzles};
use wgpu::BufferUsages;

use crate::drawable::{CAMERA, Drawable, FrameContext, Phase};
use crate::lighting::shaders::FORWARD_LIGHT;
use crate::pass::Pass;
use crate::pipelines::PipelineSpec;

pub static GROUND_LOD: Wgsl = wgsl!("lod.wgsl", CAMERA);
pub static PATCHES: Wgsl = wgsl!("patches.wgsl", GROUND_LOD);
static FORWARD: Wgsl = wgsl!("forward.wgsl", FORWARD_LIGHT, PATCHES);

/// In cells. Float32 has no digits for a finer lattice.
const LEAST_STRIDE: f32 = 1.0 / 256.0;

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 1] = [Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<Vec3>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3],
})];

/// The triangles of any patch.
pub struct PatchGrid {
    indices: Buffer,
    /// In cells.
    side: u16,
}

impl PatchGrid {
    pub fn new(gpu: &Gpu, side: u16) -> Self {
        let corners = (0..side * side).map(|cell| cell / side * (side + 1) + cell % side);
        let triangles = corners.map(|first| [0, side + 1, 1, 1, side + 1, side + 2].map(|step| first + step));
        Self { indices: gpu.filled("patch", &Vec::from_iter(triangles), BufferUsages::INDEX), side }
    }

    pub fn draw(&self, pass: &mut Pass, patches: u32) {
        pass.set_indices(&self.indices, wgpu::IndexFormat::Uint16);
        pass.draw(6 * u32::from(self.side * self.side), patches);
    }
}

pub struct GroundRenderer {
    grid: PatchGrid,
    /// The corner and the stride of each fine patch in view, and their number; then those of the coarse ones.
    patches: [Option<(Buffer, u32)>; 2],
    /// Whether a forward frame makes do with the baked colours, as it may while the camera moves.
    is_plain: bool,
}

impl GroundRenderer {
    pub fn new(gpu: &Gpu, patch_side: u16) -> Self {
        Self { grid: PatchGrid::new(gpu, patch_side), patches: [None, None], is_plain: false }
    }

    fn is_under(&self, level: f32, patch: Vec3, LandTextures { land, rings, .. }: &LandTextures) -> bool {
        let grid = land.main.field.grid;
        let ground = if is_fine(patch) { Land::height } else { Land::faceted_height };
        let height = |lattice: Vec2| ground(land, (lattice - grid.cells() * 0.5) * grid.cell) * rings.shrink;
        let along = || (0..=self.grid.side).map(f32::from);
        let mut vertices = along().flat_map(|row| along().map(move |column| Vec2::new(column, row)));
        vertices.all(|vertex| height(patch.xy() + vertex * patch.z) < level)
    }
}

fn is_fine(patch: Vec3) -> bool {
    patch.z < 1.0
}

impl Drawable for GroundRenderer {
    fn prepare(&mut self, batch: &mut Batch, context: &mut FrameContext) {
        let FrameContext { world, land, uniforms, variant, .. } = *context;
        self.is_plain =
            context.is_moving && !variant.has_layer_list && !variant.has_tint && !variant.cuts.has_earthworks;
        let mut chosen = match variant.has_land {
            true => Chooser::new(&uniforms.frame, land, world.budget()).choose(),
            false => Vec::new(),
        };
        // A forward frame's water is opaque.
        if variant.has_water && variant.is_forward() {
            chosen.retain(|&patch| !self.is_under(uniforms.sea.level, patch, land));
        }
        let groups: (Vec<_>, Vec<_>) = chosen.into_iter().partition(|&patch| is_fine(patch));
        self.patches = <[_; 2]>::from(groups).map(|own| {
            let upload = || (batch.gpu.filled("patches", &own, BufferUsages::VERTEX), own.len() as u32);
            (!own.is_empty()).then(upload)
        });
    }

    fn draws_in(&self, phase: Phase) -> bool {
        phase != Phase::GBuffer
    }

    fn draw(&self, pass: &mut Pass, phase: Phase) {
        let [fine, near, far] = match self.is_plain {
            true => ["light_moving", "moving_near_pixel", "moving_far_pixel"],
            false => ["light_fine", "near_pixel", "far_pixel"],
        };
        let entries = [[fine, near, "place_fine"], ["light_coarse", far, "place_coarse"]];
        for (patches, [lit, pixel, unlit]) in self.patches.iter().zip(entries) {
            let Some((patches, count)) = patches else { continue };
            let spec = match phase {
                Phase::Forward => PipelineSpec::new(&FORWARD, lit, Some(pixel)),
                _ => PipelineSpec::new(&PATCHES, unlit, None),
            };
            pass.set_pipeline(&PipelineSpec { buffers: &BUFFERS, ..spec }, &[]);
            pass.set_vertices(0, patches, 0);
            self.grid.draw(pass, *count);
        }
    }
}

/// Walks the quadtree of patches, in metres from the eye.
struct Chooser<'a> {
    frame: &'a CameraUniforms,
    land: &'a LandTextures,
    /// Cells along a side of a patch.
    side: f32,
    cell: Vec2,
    /// Patches of a greater stride may be split.
    finest_stride: f32,
    /// The terrain's north-west corner.
    origin: Vec3,
    /// The corners of the box that holds all the ground.
    bounds: [Vec3; 2],
    /// Inward normals of the view's four sides.
    sides: [Vec3; 4],
}

impl<'a> Chooser<'a> {
    fn new(frame: &'a CameraUniforms, land: &'a LandTextures, budget: &Budget) -> Self {
        let LandTextures { rings, bounds: (low, high), .. } = land;
        let [eye, right, up, forward] = [frame.eye, frame.right, frame.up, frame.forward].map(Vec3::from);
        let reach = Vec3::new(rings.reach[0], 0.0, rings.reach[1]);
        let edge = reach * if rings.is_block > 0.0 { 1.0 } else { rings.far_span };
        let [wide, tall] = frame.half_view.map(|half| forward * (half + 2.0 * frame.pixel));
        Self {
            frame,
            land,
            side: budget.patch_side.into(),
            finest_stride: (budget.finest_triangle / rings.main_cell[0]).clamp(LEAST_STRIDE, 1.0),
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

    /// The lowest and the highest that the ground may be in a square of the lattice, from the eye.
    fn altitudes(&self, corner: Vec2, side: f32) -> [f32; 2] {
        /// In cells. A wider square has too many samples to look at.
        const WIDEST: f32 = 4.0;
        /// In metres: how far bumps and ledges may go beyond the samples.
        const RELIEF: f32 = 4.0;
        if side > WIDEST {
            return self.bounds.map(|corner| corner.y);
        }
        let LandTextures { land, rings, .. } = self.land;
        let grid = land.main.field.grid;
        let steps = || (0..=side.max(1.0) as u8).map(f32::from);
        let samples =
            steps().flat_map(|row| steps().map(move |column| corner.floor() + Vec2::new(column, row)));
        let heights = samples.map(|lattice| land.faceted_height((lattice - grid.cells() * 0.5) * grid.cell));
        let [low, high] =
            heights.fold([f32::MAX, f32::MIN], |[low, high], own| [low.min(own), high.max(own)]);
        // A river's channel may lie a little under the lowest sample.
        let relief =
            RELIEF * if land.main.waters.is_empty() { 1.0 } else { 2.0 } + land.main.earthworks.relief();
        [low - relief, high + relief].map(|height| height * rings.shrink - self.frame.eye[1])
    }

    fn visit_four(&self, first: Vec2, stride: f32, chosen: &mut Vec<(f32, Vec3)>) {
        let side = stride * self.side;
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| first + step * side) {
            let [from, to] = [corner, corner + side].map(|lattice| lattice * self.cell + self.origin.xz());
            let [low, high] = self.altitudes(corner, side);
            let least = Vec3::new(from.x, low, from.y).max(self.bounds[0].with_y(low));
            let most = Vec3::new(to.x, high, to.y).min(self.bounds[1].with_y(high));
            let is_beside = |side: &Vec3| side.dot(Vec3::select(side.cmpgt(Vec3::ZERO), most, least)) < 0.0;
            if least.xz().cmpge(most.xz()).any() || self.sides.iter().any(is_beside) {
                continue;
            }
            let away = least.xz().max(-most.xz()).max(Vec2::ZERO).extend(self.frame.lift).length();
            if stride > self.finest_stride && away < self.frame.finest_range * stride * 0.5 {
                self.visit_four(corner, stride * 0.5, chosen);
            } else {
                chosen.push((away, corner.extend(stride)));
            }
        }
    }
}
