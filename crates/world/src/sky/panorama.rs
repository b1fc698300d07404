//! A picture of the clouds all round the eye.
//!
//! A march costs some hundred lookups, which a Pi cannot pay for each pixel of each frame. But clouds are far away and
//! slow, so they are rendered into a panorama, and frames look that up. Its texels crowd round the heading and the
//! horizon, where the frame is, and it still holds the whole sky for whatever water mirrors. While the camera moves, an
//! older panorama serves: a ray is followed to the nearest layer and looked up from where that panorama was taken,
//! which corrects most of the parallax. At rest it is rendered again, so that one document gives one picture.
//!
//! It knows nothing of the land. Its second layer holds where the cloud along each ray begins and ends, from which a
//! pixel works out how much of it lies in front.

use burysu_gpu::{
    Batch, Buffer, Extent, Gpu, Kernel, Texture, Uniform, Wgsl, bind_group, switches, uniform, vec2f, vec3f,
    wgsl,
};
use burysu_scene::Sky;
use glam::{Vec2, Vec3};

use super::clouds::{CLOUD_LAYER, CloudTextures, FORMAT, SKY_MARCH};
use super::weather::Weather;
use crate::budget::Budget;
use crate::shading::tone::TONE;
use crate::view::CameraUniforms;

pub(crate) static PANORAMA_LOOKUP: Wgsl = wgsl!("panorama.wgsl", CLOUD_LAYER, PANORAMA);
static RENDER_PANORAMA: Wgsl =
    wgsl!("render_panorama.wgsl", PANORAMA_BINDINGS, PANORAMA_LOOKUP, SKY_MARCH, TONE);

/// An older panorama serves until the eye has moved by this share of its distance to the nearest layer, turned by this
/// share of the sharp part, or zoomed by this share.
const MOST_TRAVEL: f32 = 0.35;
const MOST_TURN: f32 = 0.8;
const MOST_ZOOM: f32 = 0.3;
/// In metres: the least that distance counts for, and the distance to a layer that is not there.
const NEAREST_LAYER: f32 = 200.0;
const NO_LAYER: f32 = 8000.0;
/// The tangent of half a view beyond which the panorama is spread evenly all round.
const WIDEST_HALF_VIEW: f32 = 1.2;

uniform! {
    /// Where the clouds' picture is taken, and how finely any ray is marched.
    pub struct Panorama in PANORAMA {
        /// The eye, less the wind's drift.
        eye: vec3f,
        /// How far up the picture the horizon is: 0, or 0.5 if there is cloud below it.
        horizon: f32,
        heading: vec2f,
        /// The tangents of half the bearing, and of the elevation, within which most texels lie.
        spread: vec2f,
        /// The altitudes of the nearest layer above the eye, and below it.
        ceiling: f32,
        floor: f32,
        /// In texels: a multiple of 64.
        width: u32,
        /// As in [`Budget`].
        coarseness: f32,
        steps: i32,
        segments: i32,
        octaves: i32,
        shafts: f32,
    }
}

bind_group! {
    struct PanoramaBindings in PANORAMA_BINDINGS for Kernels {
        world: Uniform("CloudUniforms"),
        light: UniformBuffer("Light"),
        tiling: Sampler,
        cloud_map: Texture,
        picture: OutputArray(FORMAT),
    }
}

impl Panorama {
    /// The one that suits a frame.
    pub(crate) fn of(frame: &CameraUniforms, weather: &Weather, budget: &Budget, is_all_round: bool) -> Self {
        /// Where it is all that is seen of the sky, it has this many times the texels across.
        const ALL_ROUND: f32 = 2.0;
        let eye = Vec3::from(frame.eye) - Vec3::new(frame.drift[0], 0.0, frame.drift[1]);
        let half_view = Vec2::from(frame.half_view).min(Vec2::splat(WIDEST_HALF_VIEW));
        let levels =
            || weather.layers().map(|layer| eye.y.clamp(layer.base, layer.base + layer.thickness * 0.5));
        let looks_down = weather.has_near_clouds(eye.y);
        let pitch = if looks_down { frame.forward[1].abs() } else { frame.forward[1].max(0.0) };
        let width = (frame.size[0] * budget.cloud_share).clamp(256.0, budget.cloud_width as f32);
        Self {
            eye: eye.into(),
            horizon: if looks_down { 0.5 } else { 0.0 },
            heading: [frame.right[2], -frame.right[0]],
            spread: [
                if half_view == Vec2::splat(WIDEST_HALF_VIEW) { 1.0 } else { half_view.x * 0.52 },
                (half_view.y + pitch).max(0.05),
            ],
            ceiling: levels().filter(|&level| level >= eye.y).fold(eye.y + NO_LAYER, f32::min),
            floor: levels().filter(|&level| level <= eye.y).fold(eye.y - NO_LAYER, f32::max),
            width: ((width * if is_all_round && budget.always_marches { ALL_ROUND } else { 1.0 }) as u32)
                .next_multiple_of(64),
            coarseness: budget.cloud_coarseness,
            steps: budget.cloud_steps,
            segments: budget.cloud_segments,
            octaves: budget.cloud_octaves,
            shafts: budget.cloud_shafts,
        }
    }

    /// Whether a picture taken here can stand in for one taken at `wanted` while things move.
    fn serves(&self, wanted: &Self) -> bool {
        let to_layer = (self.ceiling - self.eye[1]).min(self.eye[1] - self.floor).max(NEAREST_LAYER);
        let turn = Vec2::from(self.heading).distance(wanted.heading.into());
        Vec3::from(self.eye).distance(wanted.eye.into()) < to_layer * MOST_TRAVEL
            && turn < self.spread[0] * MOST_TURN
            && (self.spread[0] / wanted.spread[0] - 1.0).abs() < MOST_ZOOM
            && (self.width, self.horizon) == (wanted.width, wanted.horizon)
    }
}

pub(crate) struct CloudPanorama {
    pub picture: Texture,
    pub taken: Panorama,
    /// What the picture shows.
    shown: Option<(Sky, Weather)>,
    /// With whether it has showers, and lights in the sky. They are seldom needed, and dear to compile.
    kernel: (Kernel, [bool; 2]),
}

impl CloudPanorama {
    pub fn new(gpu: &Gpu, budget: &Budget) -> Self {
        Self {
            picture: gpu.target("clouds", Extent::Layers([8, 8, 2]), FORMAT),
            taken: Panorama::default(),
            shown: None,
            kernel: Self::kernel([budget.cloud_shafts > 0.0, false]),
        }
    }

    fn kernel(needs @ [showers, lights]: [bool; 2]) -> (Kernel, [bool; 2]) {
        let prelude = switches(&[("HAS_SHOWERS", showers), ("HAS_SKY_LIGHTS", lights)]);
        (Kernel::with_prelude(&RENDER_PANORAMA, "render_panorama", prelude), needs)
    }

    /// Whether the picture is exactly the one wanted, or if not `is_exact` near enough to it.
    pub fn shows(&self, (sky, weather): (&Sky, &Weather), wanted: &Panorama, is_exact: bool) -> bool {
        // The weather also follows the eye's altitude, which `serves` answers for.
        self.shown.is_some_and(|(own_sky, own)| match is_exact {
            true => own == *weather && self.taken == *wanted,
            false => {
                own_sky == *sky
                    && (own.low, own.high) == (weather.low, weather.high)
                    && self.taken.serves(wanted)
            }
        })
    }

    pub fn render(
        &mut self,
        batch: &mut Batch,
        (sky, weather): (&Sky, &Weather),
        wanted: Panorama,
        light: &Buffer,
        clouds: &CloudTextures,
        tiling: &wgpu::Sampler,
    ) {
        let width = wanted.width.max(64);
        let sides = [width, width * if wanted.horizon > 0.0 { 4 } else { 3 } / 8];
        if self.picture.sides() != sides {
            self.picture = batch.gpu.target("clouds", Extent::Layers([sides[0], sides[1], 2]), FORMAT);
        }
        self.shown = Some((*sky, *weather));
        self.taken = wanted;
        let world = &[weather.bytes(), wanted.bytes()].concat();
        let own = PanoramaBindings { world, light, tiling, cloud_map: &clouds.map, picture: &self.picture };
        let needs = [
            weather.showers + wanted.shafts > 0.0,
            weather.aurora + weather.rainbow + weather.lightning > 0.0,
        ];
        // What it once had it keeps, or each flash of lightning would compile it twice.
        let needs = [0, 1].map(|part| needs[part] || self.kernel.1[part]);
        if needs != self.kernel.1 {
            self.kernel = Self::kernel(needs);
        }
        batch.dispatch(&self.kernel.0, sides, &[&own.bind(&batch.gpu), &clouds.bind(&batch.gpu)]);
    }
}
