//! The clouds.
//!
//! Two layers have volume: heaps and stratus. Mackerel sky, cirrus and a veil are sheets far above them. No cloud is
//! stored. A small tiling map says where there is cloud and how tall, a threshold on it sets the coverage, and a few
//! octaves of a tiling noise carve billows and tear the edges. The result is roughly a signed distance, so a ray
//! crosses clear air in long steps.
//!
//! ```text
//! cloud_textures.wgsl  the map and the noise, made once
//! cloud_layer.wgsl     reads the map: coverage, and shadows on the land
//! cloud_shape.wgsl     how far inside a cloud a point is
//! cloud_march.wgsl     marches one ray through a layer, and lights what it meets
//! cloud_sheets.wgsl    the thin, high clouds
//! showers.wgsl         rain, snow and shafts of light, below the heaps
//! sky_lights.wgsl      a rainbow, lightning and an aurora
//! sky_march.wgsl       all of those along one ray
//! ```
//!
//! The high tier and the tracer march each ray up to what it meets, in `lighting/scene_clouds.wgsl`. The low tier,
//! reflections and scattered light read a [panorama](super::panorama) of the same sky.

use burysu_gpu::{Batch, BindGroup, Binding, Extent, Gpu, Kernel, Texture, Wgsl, bind_group, wgsl};

use super::light::AIR_LIGHT;
use crate::shading::NOISE;

static CLOUD_TEXTURES: Wgsl = wgsl!("cloud_textures.wgsl", NOISE);
pub(super) static CLOUD_LAYER: Wgsl = wgsl!("cloud_layer.wgsl", AIR_LIGHT);
static CLOUD_SHAPE: Wgsl = wgsl!("cloud_shape.wgsl", CLOUD_LAYER, NOISE_BINDINGS);
static CLOUD_MARCH: Wgsl = wgsl!("cloud_march.wgsl", CLOUD_SHAPE);
static CLOUD_SHEETS: Wgsl = wgsl!("cloud_sheets.wgsl", CLOUD_MARCH);
static SHOWERS: Wgsl = wgsl!("showers.wgsl", CLOUD_MARCH);
static SKY_LIGHTS: Wgsl = wgsl!("sky_lights.wgsl", CLOUD_MARCH);
/// Whatever includes it binds `light`, `tiling`, `cloud_map` and a `world` with `weather` and `panorama`, and defines
/// `land_sunlit`, `HAS_SHOWERS` and `HAS_SKY_LIGHTS`.
pub(crate) static SKY_MARCH: Wgsl = wgsl!("sky_march.wgsl", CLOUD_SHEETS, SHOWERS, SKY_LIGHTS);

pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const MAP_SIDE: u32 = 512;
const NOISE_SIDE: u32 = 48;

bind_group! {
    struct NoiseBindings in NOISE_BINDINGS for Kernels {
        cloud_noise: TextureArray,
    }
}

/// They are the same for every sky.
pub(crate) struct CloudTextures {
    pub map: Texture,
    noise: Texture,
    is_filled: bool,
}

impl CloudTextures {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            map: gpu.target("cloud map", Extent::Flat([MAP_SIDE; 2]), FORMAT),
            noise: gpu.target("cloud noise", Extent::Layers([NOISE_SIDE; 3]), FORMAT),
            is_filled: false,
        }
    }

    /// It is left until they are needed, since a world that is only planted or audited has no sky.
    pub fn fill(&mut self, batch: &mut Batch) {
        if !std::mem::replace(&mut self.is_filled, true) {
            for (binding, (entry, texture)) in
                (0..).zip([("fill_map", &self.map), ("fill_noise", &self.noise)])
            {
                batch.run(
                    &Kernel::new(&CLOUD_TEXTURES, entry),
                    texture.sides(),
                    &[(binding, Binding::Texture(texture))],
                );
            }
        }
    }

    pub fn bind(&self, gpu: &Gpu) -> BindGroup {
        NoiseBindings { cloud_noise: &self.noise }.bind(gpu)
    }
}
