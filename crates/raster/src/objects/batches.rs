//! The user's layers. Their members are uploaded once, and a kernel picks those in view.

use std::collections::HashMap;

use burysu_geometry::{LEVELS, Model};
use glam::Vec3;
use wgpu::BufferUsages;

use super::cascades::Caster;
use super::instances::Instance;
use super::store::Stored;
use crate::raster::Cost;
use crate::raster::plants::DRAWN_GROUND;
use crate::raster::stage::Setting;
use crate::raster::tier::Budget;
use crate::uniform::{Uniform, vec2f, vec4f};
use crate::{Batch, Binding, Buffer, Crowd, Gpu, GpuError, Kernel, Member, Shared, Wgsl};

static MUSTERING: Wgsl = wgsl!("crowds.wgsl", DRAWN_GROUND, CALL);

/// Members whose distances are looked at to choose the levels of detail.
const SAMPLE: usize = 8192;
/// Each level is wanted for members at least this many pixels in radius.
const PIXELS: [f32; LEVELS] = [16.0, 4.0, 2.0, 0.5];
/// Each level may have one part in so many of the triangles, while any are left.
const PARTS: [usize; LEVELS] = [3, 3, 5, 2];

uniform! {
    /// Which members of a crowd a view takes.
    struct Call in CALL {
        /// Where each level ends.
        ranges: vec4f,
        /// How many instances each level has room for.
        rooms: vec4f,
        /// Of a ball round the model's origin that holds it.
        radius: f32,
        is_on_land: f32,
        spare: vec2f,
    }
}

/// The arguments of each level's two indirect draws: its members, then their shadows.
type Draws = [[[u32; 5]; 2]; LEVELS];

/// One crowd as one view draws it.
pub(super) struct Muster {
    pub model: Shared<Model>,
    /// The nearest members, and all that are drawn.
    pub casters: [Caster; 2],
    pub draws: Buffer,
    instances: Buffer,
    rooms: [u64; LEVELS],
    /// The levels that may have members.
    levels: Vec<usize>,
}

/// Shadows are cast by the next coarser level.
fn mesh_of(level: usize, is_shadow: bool) -> usize {
    (level + usize::from(is_shadow)).min(LEVELS - 1)
}

impl Muster {
    /// Gives the number of draws.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, model: &Stored, is_shadow: bool) -> u32 {
        for &level in &self.levels {
            model.bind(pass, mesh_of(level, is_shadow));
            pass.set_vertex_buffer(
                1,
                self.instances
                    .slice(self.rooms[..level].iter().sum::<u64>() * size_of::<Instance>() as u64..),
            );
            pass.draw_indexed_indirect(&self.draws, 20 * (2 * level as u64 + u64::from(is_shadow)));
        }
        self.levels.len() as u32
    }
}

pub(super) struct Crowds {
    kernel: Kernel,
    /// The members, and room for their instances.
    uploaded: HashMap<Shared<Vec<Member>>, [Buffer; 2]>,
}

impl Crowds {
    pub fn new() -> Self {
        Self {
            kernel: Kernel::with_prelude(&MUSTERING, "muster", "const PATCH_SIDE = 0u;".to_owned()),
            uploaded: HashMap::new(),
        }
    }

    pub fn muster(
        &mut self,
        batch: &mut Batch,
        stage: &[Binding],
        crowds: &[Crowd],
        setting: &Setting,
        budget: &Budget,
    ) -> Vec<Muster> {
        self.uploaded.retain(|members, _| crowds.iter().any(|crowd| crowd.members == *members));
        let mut views = Vec::from_iter(crowds.iter().map(|crowd| InView::of(crowd, setting)));
        share_triangles(crowds, &mut views, budget.crowd_triangles);
        let muster = |(crowd, view): (&Crowd, InView)| {
            let (gpu, model, members) = (batch.gpu.clone(), &crowd.model, &crowd.members);
            let triangles = model.levels.each_ref().map(|mesh| mesh.triangles.len());
            let allowed: [usize; LEVELS] = std::array::from_fn(|level| {
                (budget.crowd_triangles / PARTS[level] / triangles[level]).min(300_000)
            });
            let rooms =
                allowed.map(|most| (2 * most + 4 * members.len() / SAMPLE + 1).min(members.len()) as u64);
            let [uploaded, instances] = self.uploaded.entry(members.clone()).or_insert_with(|| {
                let bytes = rooms.iter().sum::<u64>() * size_of::<Instance>() as u64;
                [
                    gpu.upload("members", members),
                    gpu.buffer("crowd", bytes, BufferUsages::STORAGE | BufferUsages::VERTEX),
                ]
            });
            let call = Call {
                ranges: view.ranges,
                radius: view.radius,
                spare: [0.0; 2],
                rooms: rooms.map(|room| room as f32),
                is_on_land: crowd.is_on_land.into(),
            };
            let blank: Draws = std::array::from_fn(|level| {
                [false, true].map(|is_shadow| [3 * triangles[mesh_of(level, is_shadow)] as u32, 0, 0, 0, 0])
            });
            let draws = gpu.filled(
                "crowd draws",
                &blank,
                BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC,
            );
            let [members_in, instances_out, draws_out] =
                [&*uploaded, &*instances, &draws].map(Binding::Buffer);
            let bindings = [
                (0, stage[0]),
                (4, stage[4]),
                (15, call.bound()),
                (16, members_in),
                (17, instances_out),
                (18, draws_out),
            ];
            batch.run(&self.kernel, [256, (members.len() as u32).div_ceil(256)], &bindings);
            let (casters, levels) = (view.casters(setting.frame.eye.into()), view.levels());
            Muster { model: model.clone(), casters, draws, instances: instances.clone(), rooms, levels }
        };
        crowds.iter().zip(views).map(muster).collect()
    }
}

/// A sample of the members of one crowd that are in view.
struct InView {
    /// Distances and positions, the nearest first. Each stands for `stride` members.
    seen: Vec<(f32, Vec3)>,
    stride: usize,
    /// Of a ball round the model's origin that holds it: in its own units, and for the largest member.
    radius: f32,
    size: f32,
    /// Where each level ends.
    ranges: [f32; LEVELS],
}

impl InView {
    fn of(crowd: &Crowd, Setting { frame, shrink, .. }: &Setting) -> Self {
        let (eye, stride) = (Vec3::from(frame.eye), crowd.members.len().div_ceil(SAMPLE));
        let radius = crowd.model.corners().map(Vec3::length).into_iter().fold(0.0, f32::max);
        let sample = crowd.members.iter().step_by(stride);
        let size = sample.clone().map(|member| member.scale).fold(0.0, f32::max) * radius * shrink;
        let positions = sample.map(|member| member.position * *shrink);
        let mut seen = Vec::from_iter(
            positions
                .filter(|&position| frame.sees(position, size * 3.0))
                .map(|position| (position.distance(eye), position)),
        );
        seen.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        Self { seen, stride, radius, size, ranges: PIXELS.map(|pixels| size / (pixels * frame.pixel)) }
    }

    fn casters(&self, eye: Vec3) -> [Caster; 2] {
        let nearest = self.seen.first().map_or(eye, |(_, position)| *position);
        let farthest = self.seen.last().map_or(0.0, |(away, _)| *away).min(self.ranges[LEVELS - 1]);
        [
            Caster { middle: nearest, radius: self.size * 12.0 },
            Caster { middle: eye, radius: farthest + self.size * 12.0 },
        ]
    }

    fn levels(&self) -> Vec<usize> {
        let has_members = |&level: &usize| {
            let start = level.checked_sub(1).map_or(0.0, |finer| self.ranges[finer]);
            let span = start * 0.999..self.ranges[level] * 1.001;
            self.stride > 1 || self.seen.iter().any(|(away, _)| span.contains(away))
        };
        (0..LEVELS).filter(has_members).collect()
    }
}

/// Ends each level where its triangles do. Of all crowds, the members that look largest are served first.
fn share_triangles(crowds: &[Crowd], views: &mut [InView], triangles: usize) {
    let mut members =
        Vec::from_iter(views.iter().enumerate().flat_map(|(crowd, view)| {
            view.seen.iter().map(move |&(away, _)| (away / view.size, crowd, away))
        }));
    members.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let mut spent = [0; LEVELS];
    for (_, crowd, away) in members {
        let InView { ranges, stride, .. } = &mut views[crowd];
        for level in 0..LEVELS {
            let cost = crowds[crowd].model.levels[level].triangles.len().saturating_mul(*stride);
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

pub(super) async fn cost(gpu: Gpu, draws: Vec<Buffer>, cascades: usize) -> Result<Cost, GpuError> {
    let mut triangles = 0;
    for buffer in draws {
        for pair in gpu.read::<[[u32; 5]; 2]>(&buffer).await? {
            let [own, shadow] =
                pair.map(|[indices, instances, ..]| u64::from(indices / 3) * u64::from(instances));
            triangles += own + shadow * cascades as u64;
        }
    }
    Ok(Cost { triangles, draws: 0 })
}
