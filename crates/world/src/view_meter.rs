//! Exposure that follows what the camera sees.
//!
//! The sky's meter exposes for open ground. In a wood or a gorge that is several stops too dark, and on a snowfield
//! too bright. `view_meter.wgsl` measures by how much, and scales the whole `Light` to make up most of it, a little
//! warmer in the shade. It also closes down towards the sun. All that is lit from the sky then follows, in both tiers and the tracer.
//!
//! It reads the land's maps and no picture, and keeps nothing from one frame to the next. So it is a smooth function of
//! the camera and the scene, and the same at any size and in any tile. It does not see objects.

use burysu_gpu::{
    Batch, BindGroup, Buffer, Gpu, GpuError, Kernel, Uniform, Wgsl, bind_group, uniform, vec2f, wgsl,
};
use glam::{Vec3, Vec3Swizzles};

use crate::frame::{FRAME, FrameUniforms};
use crate::land::textures::GroundCuts;
use crate::sky::light::Light;
use crate::terrain::Land;
use crate::view::View;

static VIEW_METER: Wgsl = wgsl!("view_meter.wgsl", FRAME, METERING, METER_BINDINGS);

/// Between these heights above the ground, in metres, the meter fades out. From the air all land is open land.
const FADING_HEIGHTS: [f32; 2] = [40.0, 320.0];
/// Of the top of a wood at the usual size, in metres.
const CANOPY_HEIGHT: f32 = 22.0;
/// Tangents of half the field that is metered. A long lens would swing from shade to sun with the least turn.
const FIELD: [f32; 2] = [0.3, 0.9];

uniform! {
    /// How one view is metered.
    struct Metering in METERING {
        /// The share of the reading that is acted on.
        strength: f32,
        /// The tangent of half the field's width.
        field: f32,
        /// 1 for a panorama.
        is_all_round: f32,
        /// In the picture's metres.
        canopy_height: f32,
        /// In stops: how far the sun's glare and sunlit cloud close it down.
        dazzle: f32,
        spare_0: f32,
        spare_1: vec2f,
    }
}

bind_group! {
    struct MeterBindings in METER_BINDINGS for Kernels {
        metering: Uniform("Metering"),
        adapted: StorageMut("array<vec4f>"),
    }
}

impl Metering {
    /// `None` where the light of the open land is right as it is.
    pub fn of(view: &View, uniforms: &FrameUniforms, land: &Land) -> Option<Self> {
        let shrink = uniforms.rings.shrink;
        let eye = Vec3::from(uniforms.frame.eye) / shrink;
        let sea = if uniforms.has_water() { uniforms.sea.level / shrink } else { f32::MIN };
        let clearance = eye.y - land.height(eye.xz()).max(sea);
        let [low, high] = FADING_HEIGHTS;
        let nearness = ((high - clearance) / (high - low)).clamp(0.0, 1.0);
        // A block seen from beside it is a model on a table.
        let is_over_land = land.surround.is_some() || land.main.field.grid.contains(eye.xz());
        let is_on_land = view.has_land && is_over_land && eye.y > sea;
        let strength = if is_on_land { nearness * nearness * (3.0 - 2.0 * nearness) } else { 0.0 };
        let dazzle = if view.is_all_round || view.camera.is_parallel() || eye.y < sea {
            0.0
        } else {
            dazzle(uniforms)
        };
        (strength + dazzle > 0.0).then(|| Self {
            strength,
            dazzle,
            field: view.camera.half_view(1.0).x.clamp(FIELD[0], FIELD[1]),
            is_all_round: view.is_all_round.into(),
            canopy_height: CANOPY_HEIGHT * view.plants.size * shrink,
            ..Self::default()
        })
    }
}

/// A photographer exposes for the bright sky round the sun or the moon, and for a sea of cloud.
fn dazzle(FrameUniforms { frame, weather, .. }: &FrameUniforms) -> f32 {
    /// In stops.
    const SUN: f32 = 1.0;
    const SUNSET: f32 = 0.7;
    const CLOUD_SEA: f32 = 0.6;
    /// The sine of 15°.
    const LOW_SUN: f32 = 0.26;
    /// The cosine from which the sun begins to count.
    const ASIDE: f32 = 0.45;
    let sunward = ((Vec3::from(frame.forward).dot(weather.to_sun.into()) - ASIDE) / (1.0 - ASIDE)).max(0.0);
    let unveiled = (1.0 - weather.overcast) * weather.air.min(1.0);
    // The land is dim under a low sun, and the sky round it no less bright.
    let lowness = (1.0 - weather.to_sun[1] / LOW_SUN).clamp(0.0, 1.0);
    let below = weather.layers().map(|layer| layer.coverage * (1.0 - layer.share_above(frame.eye[1])));
    unveiled * ((SUN + SUNSET * lowness) * sunward * sunward + CLOUD_SEA * below.fold(0.0, f32::max).sqrt())
}

pub(crate) struct ViewMeter {
    /// A uniform that holds the `Light` that frames read.
    pub light: Buffer,
    kernel: Kernel,
}

impl ViewMeter {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::BufferUsages as Usage;
        let usage = Usage::STORAGE | Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST;
        Self {
            light: gpu.buffer("adapted light", size_of::<Light>() as u64, usage),
            kernel: Kernel::with_prelude(&VIEW_METER, "meter_view", GroundCuts::default().prelude()),
        }
    }

    /// Scales `light`, which must hold a fresh copy of the sky's. `frame` binds the sky's own.
    pub fn adapt(&self, batch: &mut Batch, metering: &Metering, frame: &BindGroup) {
        let own = MeterBindings { metering: metering.bytes(), adapted: &self.light }.bind(&batch.gpu);
        batch.dispatch(&self.kernel, [1, 1], &[frame, &own]);
    }

    /// How many stops brighter than for open land the last view was exposed.
    pub fn stops(&self, gpu: &Gpu) -> impl Future<Output = Result<f32, GpuError>> + use<> {
        let (gpu, light) = (gpu.clone(), self.light.clone());
        // The white balance leaves green alone.
        async move { Ok(gpu.read::<Light>(&light).await?[0].view_gain[1].log2()) }
    }
}
