//! The user's layers. Their members are uploaded once, and a kernel picks those in view.

use std::collections::HashMap;

use burysu_solids::{LEVELS, Model};
use glam::Vec3;
use wgpu::BufferUsages;

use super::cascades::Caster;
use super::instances::Instance;
use super::store::Stored;
use crate::raster::Cost;
use crate::raster::plants::DRAWN_GROUND;
use crate::raster::stage::Setting;
use crate::raster::tier::Budget;
use crate::uniform::{Uniform, vec3f};
use crate::{Batch, Binding, Buffer, Crowd, Gpu, GpuError, Kernel, Member, Shared, Wgsl};

static MUSTERING: Wgsl = wgsl!("crowds.wgsl", DRAWN_GROUND, CALL);

/// Members whose distances are looked at to choose the levels of detail.
const SAMPLE: usize = 8192;
/// Each level is wanted for members at least this many pixels in radius.
const PIXELS: [f32; LEVELS] = [16.0, 4.0, 0.5];

uniform! {
    /// Which members of a crowd a view takes.
    struct Call in CALL {
        /// Where each level ends.
        ranges: vec3f,
        /// Of a ball round the model's origin that holds it.
        radius: f32,
        /// How many instances each level has room for.
        rooms: vec3f,
        is_on_land: f32,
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
}

/// Shadows are cast by the next coarser level.
fn mesh_of(level: usize, is_shadow: bool) -> usize {
    (level + usize::from(is_shadow)).min(LEVELS - 1)
}

impl Muster {
    /// Gives the number of draws.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, model: &Stored, is_shadow: bool) -> u32 {
        for level in 0..LEVELS {
            model.bind(pass, mesh_of(level, is_shadow));
            pass.set_vertex_buffer(
                1,
                self.instances
                    .slice(self.rooms[..level].iter().sum::<u64>() * size_of::<Instance>() as u64..),
            );
            pass.draw_indexed_indirect(&self.draws, 20 * (2 * level as u64 + u64::from(is_shadow)));
        }
        LEVELS as u32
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
        let muster = |crowd: &Crowd| {
            let (gpu, model, members) = (batch.gpu.clone(), &crowd.model, &crowd.members);
            let triangles = model.levels.each_ref().map(|mesh| mesh.triangles.len());
            let allowed = triangles.map(|each| (budget.crowd_triangles / LEVELS / each).min(300_000));
            let rooms =
                allowed.map(|most| (2 * most + 4 * members.len() / SAMPLE + 1).min(members.len()) as u64);
            let [uploaded, instances] = self.uploaded.entry(members.clone()).or_insert_with(|| {
                let bytes = rooms.iter().sum::<u64>() * size_of::<Instance>() as u64;
                [
                    gpu.upload("members", members),
                    gpu.buffer("crowd", bytes, BufferUsages::STORAGE | BufferUsages::VERTEX),
                ]
            });
            let radius = model.corners().map(Vec3::length).into_iter().fold(0.0, f32::max);
            let (ranges, casters) = ranges(crowd, radius, allowed.map(|most| most / crowds.len()), setting);
            let call = Call {
                ranges,
                radius,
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
            Muster { model: model.clone(), casters, draws, instances: instances.clone(), rooms }
        };
        crowds.iter().map(muster).collect()
    }
}

/// How far each level reaches before its members are too small, or too many.
fn ranges(
    crowd: &Crowd,
    radius: f32,
    allowed: [usize; LEVELS],
    Setting { frame, shrink, .. }: &Setting,
) -> ([f32; LEVELS], [Caster; 2]) {
    let (eye, stride) = (Vec3::from(frame.eye), crowd.members.len().div_ceil(SAMPLE));
    let size =
        crowd.members.iter().step_by(stride).map(|member| member.scale).fold(0.0, f32::max) * radius * shrink;
    let positions = crowd.members.iter().step_by(stride).map(|member| member.position * *shrink);
    let mut seen = Vec::from_iter(
        positions
            .filter(|&position| frame.sees(position, size * 3.0))
            .map(|position| (position.distance(eye), position)),
    );
    seen.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let mut taken = 0;
    let ranges = std::array::from_fn(|level| {
        let wanted = size / (PIXELS[level] * frame.pixel);
        let range = seen.get(taken + allowed[level] / stride).map_or(wanted, |(away, _)| wanted.min(*away));
        taken = seen.partition_point(|(away, _)| *away < range);
        range
    });
    let (nearest, farthest) =
        (seen.first().map_or(eye, |(_, position)| *position), seen.last().map_or(0.0, |(away, _)| *away));
    (
        ranges,
        [
            Caster { middle: nearest, radius: size * 12.0 },
            Caster { middle: eye, radius: farthest.min(ranges[LEVELS - 1]) + size * 12.0 },
        ],
    )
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
