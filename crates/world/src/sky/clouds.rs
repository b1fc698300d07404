//! The clouds.
//!
//! They are one layer of cumulus, with a sheet of cirrus far above it. No volume is stored. A small tiling map says
//! where there is cloud, and a threshold on it sets the coverage. Each heap narrows with height, and a few octaves of
//! noise carve its billows. The result is roughly a signed distance, so a ray can cross clear air in long steps.
//!
//! ```text
//! cloud_map.wgsl      the map, made once
//! cloud_layer.wgsl    reads it: coverage, and shadows on the land
//! cloud_march.wgsl    marches one ray through the layer, and lights what it meets
//! cloud_picture.wgsl  does that for every texel of a panorama
//! ```
//!
//! A march costs some hundred noises, which a Pi cannot pay for each pixel of each frame. But clouds are far away and
//! slow, so they are rendered into a panorama round the eye, and frames look that up. Its texels crowd round the
//! heading and the horizon, where the frame is, and it still holds the whole sky for whatever water mirrors. While the
//! camera moves, an older panorama serves: a ray is followed to the cloud base and looked up from where that
//! panorama was taken, which corrects most of the parallax. At rest it is rendered again, so that one document gives
//! one picture. The tracer marches its own rays where the device can afford to.
//!
//! The price is that the eye is always under the clouds: their base rises to stay above it.

use burysu_gpu::{
    Batch, Binding, Buffer, Extent, Gpu, Kernel, Texture, Uniform, Wgsl, uniform, vec2f, vec3f, wgsl,
};
use glam::{Vec2, Vec3};

use super::light::{AIR_LIGHT, Weather};
use crate::shading::{NOISE, TONE};

pub(crate) static CLOUD_LAYER: Wgsl = wgsl!("cloud_layer.wgsl", AIR_LIGHT, PANORAMA);
static CLOUD_MAP: Wgsl = wgsl!("cloud_map.wgsl", NOISE);
pub static CLOUD_MARCH: Wgsl = wgsl!("cloud_march.wgsl", CLOUD_LAYER, TONE);
static CLOUD_PICTURE: Wgsl = wgsl!("cloud_picture.wgsl", CLOUD_MARCH);

const MAP_SIDE: u32 = 512;
/// An older panorama serves until the eye has moved by this share of its distance to the cloud base, turned by this
/// share of the sharp part, or zoomed by this share.
const MOST_TRAVEL: f32 = 0.35;
const MOST_TURN: f32 = 0.8;
const MOST_ZOOM: f32 = 0.3;

uniform! {
    /// Where and how finely the clouds' picture is taken.
    pub struct Panorama in PANORAMA {
        /// The eye, less the wind's drift.
        eye: vec3f,
        /// The altitude of the cloud base, which stays above the eye.
        base: f32,
        heading: vec2f,
        /// The tangents of half the bearing, and of the elevation, within which most texels lie.
        spread: vec2f,
        /// The eye's altitude, for the haze.
        altitude: f32,
        coarseness: f32,
        steps: i32,
        octaves: i32,
    }
}

impl Panorama {
    /// Whether a picture taken here can stand in for one taken at `wanted` while things move.
    fn serves(&self, wanted: &Self) -> bool {
        let headroom = self.base - self.eye[1];
        let turn = Vec2::from(self.heading).distance(wanted.heading.into());
        Vec3::from(self.eye).distance(wanted.eye.into()) < headroom * MOST_TRAVEL
            && turn < self.spread[0] * MOST_TURN
            && (self.spread[0] / wanted.spread[0] - 1.0).abs() < MOST_ZOOM
    }
}

pub(crate) struct Clouds {
    pub map: Texture,
    pub picture: Texture,
    /// What the picture shows.
    pub panorama: Panorama,
    weather: Option<Weather>,
    kernel: Kernel,
}

impl Clouds {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

    pub fn new(gpu: &Gpu) -> Self {
        Self {
            map: gpu.target("cloud map", Extent::Flat([MAP_SIDE; 2]), Self::FORMAT),
            picture: gpu.target("clouds", Extent::Flat([8; 2]), Self::FORMAT),
            panorama: Panorama::default(),
            weather: None,
            kernel: Kernel::new(&CLOUD_PICTURE, "render_clouds"),
        }
    }

    /// Whether the picture is exactly the one wanted, or if not `is_exact` near enough to it.
    pub fn shows(&self, weather: &Weather, wanted: &Panorama, width: u32, is_exact: bool) -> bool {
        let is_near = if is_exact { self.panorama == *wanted } else { self.panorama.serves(wanted) };
        is_near && self.weather == Some(*weather) && self.picture.width() == width
    }

    /// `width` is a multiple of 64.
    pub fn render(
        &mut self,
        batch: &mut Batch,
        weather: &Weather,
        panorama: Panorama,
        width: u32,
        light: &Buffer,
        tiling: &wgpu::Sampler,
    ) {
        // The map never changes, and a world that is only exported never needs it.
        if self.weather.is_none() {
            let kernel = Kernel::new(&CLOUD_MAP, "fill_cloud_map");
            batch.run_in_order(&kernel, self.map.sides(), &[Binding::Texture(&self.map)]);
        }
        if self.picture.width() != width {
            self.picture = batch.gpu.target("clouds", Extent::Flat([width, width * 3 / 8]), Self::FORMAT);
        }
        self.weather = Some(*weather);
        self.panorama = panorama;
        let uniforms = [weather.bytes(), panorama.bytes()].concat();
        let bindings = [
            Binding::Uniform(&uniforms),
            Binding::Buffer(light),
            Binding::Sampler(tiling),
            Binding::Texture(&self.map),
            Binding::Texture(&self.picture),
        ];
        batch.run_in_order(&self.kernel, self.picture.sides(), &bindings);
    }
}
