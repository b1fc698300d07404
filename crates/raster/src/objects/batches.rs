//! The user's layers, which may hold a million copies of a model.
//!
//! The copies are uploaded once. For each view the CPU looks at a sample of them, to choose the distances at which the
//! levels of detail end, so that all layers together keep to the tier's triangles. A kernel then sorts every copy in
//! view into the [bin](crate::bins) of its level.

use std::collections::HashMap;
use std::rc::Rc;

use burysu_geometry::{LEVELS, Model};
use burysu_gpu::{Batch, Buffer, Kernel, Uniform, Wgsl, bind_group, uniform, vec2f, vec4f, wgsl};
use burysu_world::frame::FrameUniforms;
use burysu_world::land::textures::GroundCuts;
use burysu_world::surfaces::SURFACES;
use burysu_world::{InstanceBatch, Placement, Shared};
use glam::Vec3;

use super::meshes::GpuModel;
use super::shaders::Instance;
use crate::bins::{BINS, Bin, InstanceBins};
use crate::drawable::FrameContext;
use crate::ground::GROUND_LOD;
use crate::lighting::cascades::Caster;
use crate::pass::Pass;

static CULLING: Wgsl = wgsl!("batches.wgsl", GROUND_LOD, SURFACES, BINS, CULL_PARAMS, CULL_BINDINGS);

/// Copies whose distances are looked at to choose the levels of detail.
const SAMPLE: usize = 8192;
/// Each level is wanted for copies at least this many pixels in radius.
const PIXELS: [f32; LEVELS] = [16.0, 4.0, 2.0, 0.5];
/// Each level may have one part in so many of the triangles, while any are left.
const PARTS: [usize; LEVELS] = [3, 3, 5, 2];
/// So that a model of very few triangles does not ask for a huge buffer.
const MOST_IN_LEVEL: usize = 300_000;
/// Invocations in a row, as in `batches.wgsl`.
const ROW: u32 = 256;
/// In radii of the largest copy: how far outside the frame a copy still counts, and how far its shadow may fall.
const VIEW_MARGIN: f32 = 3.0;
const SHADOW_MARGIN: f32 = 12.0;

uniform! {
    /// Which copies of a batch a view takes.
    struct CullParams in CULL_PARAMS {
        /// Where each level ends.
        ranges: vec4f,
        /// Of a ball round the model's origin that holds it.
        radius: f32,
        is_on_land: f32,
        spare: vec2f,
    }
}

bind_group! {
    struct CullBindings in CULL_BINDINGS for Kernels {
        cull: Uniform("CullParams"),
        placements: Storage("array<array<vec4f, 2>>"),
    }
}

/// One batch as one view draws it.
pub struct DrawBatch {
    pub model: Shared<Model>,
    /// The nearest copies, and all that are drawn.
    pub casters: [Caster; 2],
    bins: Rc<InstanceBins>,
    /// The levels that may have copies.
    levels: Vec<usize>,
}

/// Shadows are cast by the next coarser level.
fn mesh_of(level: usize, is_shadow: bool) -> usize {
    (level + usize::from(is_shadow)).min(LEVELS - 1)
}

impl DrawBatch {
    pub fn draw(&self, pass: &mut Pass, model: &GpuModel, is_shadow: bool) {
        for &level in &self.levels {
            model.set_level(pass, mesh_of(level, is_shadow));
            self.bins.draw(pass, level, is_shadow);
        }
    }
}

/// The model and the placements that a batch's buffers were made for.
type BatchKey = (Shared<Model>, Shared<Vec<Placement>>);

pub struct BatchCuller {
    /// For each of the ground's cuts.
    kernels: [Kernel; 4],
    uploaded: HashMap<BatchKey, (Buffer, Rc<InstanceBins>)>,
}

impl BatchCuller {
    pub fn new() -> Self {
        let kernels = GroundCuts::each(|cuts| Kernel::with_prelude(&CULLING, "cull_batch", cuts.prelude()));
        Self { kernels, uploaded: HashMap::new() }
    }

    pub fn cull(&mut self, batch: &mut Batch, context: &FrameContext) -> Vec<DrawBatch> {
        let sources = &context.world.scene().source.batches;
        self.uploaded.retain(|(model, placements), _| {
            sources.iter().any(|source| source.model == *model && source.placements == *placements)
        });
        let mut views = Vec::from_iter(sources.iter().map(|source| InView::of(source, context.uniforms)));
        share_triangles(sources, &mut views, context.world.budget().batch_triangles);
        sources.iter().zip(views).map(|(source, view)| self.cull_one(batch, context, source, view)).collect()
    }

    fn cull_one(
        &mut self,
        batch: &mut Batch,
        context: &FrameContext,
        source: &InstanceBatch,
        view: InView,
    ) -> DrawBatch {
        let gpu = context.world.gpu();
        let count = source.placements.len();
        let key = (source.model.clone(), source.placements.clone());
        let (placements, bins) = &*self.uploaded.entry(key).or_insert_with(|| {
            let levels = level_bins(source, context.world.budget().batch_triangles);
            let bins = InstanceBins::new(gpu, &levels, size_of::<Instance>() as u64);
            (gpu.upload("placements", &source.placements), Rc::new(bins))
        });
        let params = CullParams {
            ranges: view.ranges,
            radius: view.radius,
            is_on_land: source.is_on_land.into(),
            spare: [0.0; 2],
        };
        let own = CullBindings { cull: params.bytes(), placements }.bind(gpu);
        let groups = [context.bindings, bins.refill(batch), &own];
        let kernel = &self.kernels[context.world.cuts().number()];
        batch.dispatch(kernel, [ROW, (count as u32).div_ceil(ROW)], &groups);
        DrawBatch {
            model: source.model.clone(),
            casters: view.casters(context.uniforms.frame.eye.into()),
            bins: bins.clone(),
            levels: view.levels(),
        }
    }
}

/// Each has room for what its part of the tier's triangles could draw.
fn level_bins(source: &InstanceBatch, tier_triangles: usize) -> [Bin; LEVELS] {
    let count = source.placements.len();
    let triangles = source.model.levels.each_ref().map(|mesh| mesh.triangles.len());
    std::array::from_fn(|level| {
        let allowed = (tier_triangles / PARTS[level] / triangles[level]).min(MOST_IN_LEVEL);
        let [indices, shadow_indices] =
            [false, true].map(|is_shadow| 0..3 * triangles[mesh_of(level, is_shadow)] as u32);
        // The sample may have counted too few.
        Bin { capacity: (2 * allowed + 4 * count / SAMPLE + 1).min(count) as u32, indices, shadow_indices }
    })
}

/// A sample of the copies of one batch that are in view.
struct InView {
    /// Distances and positions, the nearest first. Each stands for `stride` copies.
    seen: Vec<(f32, Vec3)>,
    stride: usize,
    /// Of a ball round the model's origin that holds it: in its own units, and for the largest copy.
    radius: f32,
    size: f32,
    /// Where each level ends.
    ranges: [f32; LEVELS],
}

impl InView {
    fn of(batch: &InstanceBatch, FrameUniforms { frame, rings, .. }: &FrameUniforms) -> Self {
        let eye = Vec3::from(frame.eye);
        let stride = batch.placements.len().div_ceil(SAMPLE);
        let radius = batch.model.corners().map(Vec3::length).into_iter().fold(0.0, f32::max);
        let sample = batch.placements.iter().step_by(stride);
        let size = sample.clone().map(|copy| copy.scale).fold(0.0, f32::max) * radius * rings.shrink;
        let positions = sample.map(|copy| copy.position * rings.shrink);
        let mut seen = Vec::from_iter(
            positions
                .filter(|&position| frame.sees(position, size * VIEW_MARGIN))
                .map(|position| (position.distance(eye), position)),
        );
        seen.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        Self { seen, stride, radius, size, ranges: PIXELS.map(|pixels| size / (pixels * frame.pixel)) }
    }

    fn casters(&self, eye: Vec3) -> [Caster; 2] {
        let nearest = self.seen.first().map_or(eye, |(_, position)| *position);
        let farthest = self.seen.last().map_or(0.0, |(away, _)| *away).min(self.ranges[LEVELS - 1]);
        [
            Caster { middle: nearest, radius: self.size * SHADOW_MARGIN },
            Caster { middle: eye, radius: farthest + self.size * SHADOW_MARGIN },
        ]
    }

    fn levels(&self) -> Vec<usize> {
        let has_copies = |&level: &usize| {
            let start = level.checked_sub(1).map_or(0.0, |finer| self.ranges[finer]);
            let span = start * 0.999..self.ranges[level] * 1.001;
            self.stride > 1 || self.seen.iter().any(|(away, _)| span.contains(away))
        };
        (0..LEVELS).filter(has_copies).collect()
    }
}

/// Ends each level where its triangles do. Of all batches, the copies that look largest are served first.
fn share_triangles(batches: &[InstanceBatch], views: &mut [InView], triangles: usize) {
    let mut placements =
        Vec::from_iter(views.iter().enumerate().flat_map(|(batch, view)| {
            view.seen.iter().map(move |&(away, _)| (away / view.size, batch, away))
        }));
    placements.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let mut spent = [0; LEVELS];
    for (_, batch, away) in placements {
        let InView { ranges, stride, .. } = &mut views[batch];
        for level in 0..LEVELS {
            let cost = batches[batch].model.levels[level].triangles.len().saturating_mul(*stride);
            let left = (triangles / PARTS[level] - spent[level]).min(triangles - spent.iter().sum::<usize>());
            if away < ranges[level] && cost <= left {
                spent[level] += cost;
                break;
            }
            // A little short of it, since the kernel rounds otherwise.
            ranges[level] = ranges[level].min(away * 0.9999);
        }
    }
}
