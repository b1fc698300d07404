//! The land's shadows, cast again only when the sun or the land moves.
//!
//! The map is turned so that its rows run towards the sun. One walk along a row then finds the top of the shadow at
//! every texel: it sinks at the sun's slope, and is lifted by any ground that stands above it. So the whole map costs
//! one read of the heights for each texel. Since it holds altitudes and not a yes or no, it also shades plants, objects
//! and the air.

use burysu_gpu::{Batch, Extent, Gpu, Kernel, Key, Texture, Uniform, Wgsl};
use burysu_gpu::{bind_group, uniform, vec2f, vec4f, wgsl};
use glam::Vec2;
use wgpu::TextureFormat::Rgba16Float;

use super::textures::{LandTextures, RING_LOOKUP};
use crate::sky::weather::Weather;

pub static SHADOW_MAP: Wgsl = wgsl!("shadow_map.wgsl", RING_LOOKUP, SHADOWS);
static CASTING: Wgsl = wgsl!("shadows.wgsl", RING_LOOKUP, SHADOWS, SWEEP, SWEEP_BINDINGS);

/// Texels for each cell of the terrain, which is up to 1.41 times as wide when it is turned.
const TEXELS_A_CELL: f32 = 1.5;
const SMALLEST_SIDE: u32 = 384;
/// The sine of one degree. A sun on the horizon still lights the peaks, as the Earth curves away beneath it.
const LOWEST_RISE: f32 = 0.0175;

uniform! {
    /// Where the shadow map lies.
    pub struct Shadows in SHADOWS {
        /// Scale and offset to the map, from the ground as turned towards the sun.
        main_fit: vec4f,
        near_fit: vec4f,
        far_fit: vec4f,
        bearing: vec2f,
        /// The tangent of the sun's elevation.
        slope: f32,
        /// The altitude that the map counts from. Half floats are finest near it.
        datum: f32,
    }
}

uniform! {
    /// One ring's square of the map.
    struct Sweep in SWEEP {
        reach: f32,
        texels: i32,
        left: i32,
        layer: i32,
    }
}

bind_group! {
    struct SweepBindings in SWEEP_BINDINGS for Kernels {
        rings: Uniform("Rings"),
        shadows: Uniform("Shadows"),
        sweep: Uniform("Sweep"),
        linear: Sampler,
        heights: UnfilteredArray,
        relief: TextureArray,
        map: OutputArray(Rgba16Float),
    }
}

/// The kernel, compiled once for every land.
pub(crate) struct ShadowCaster {
    kernel: Kernel,
    linear: wgpu::Sampler,
}

impl ShadowCaster {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            kernel: Kernel::new(&CASTING, "cast_shadows"),
            linear: gpu.sampler(wgpu::AddressMode::ClampToEdge),
        }
    }
}

pub(crate) struct ShadowMap {
    /// A single texel until it is first cast, which for a world that is never lit is never.
    pub texture: Texture,
    side: u32,
    cast_with: Key<Shadows>,
}

impl ShadowMap {
    pub fn new(gpu: &Gpu, textures: &LandTextures, largest: u32) -> Self {
        let cells = textures.land.main.field.grid.cells().max_element();
        let side = ((cells * TEXELS_A_CELL) as u32).clamp(SMALLEST_SIDE, largest);
        Self { texture: Self::texture(gpu, 1), side, cast_with: Key::default() }
    }

    fn texture(gpu: &Gpu, side: u32) -> Texture {
        gpu.target("shadows", Extent::Layers([side, side, 2]), Rgba16Float)
    }

    /// Gives where the map now lies.
    pub fn update(
        &mut self,
        batch: &mut Batch,
        caster: &ShadowCaster,
        textures: &LandTextures,
        weather: &Weather,
    ) -> Shadows {
        if self.texture.width() != self.side {
            self.texture = Self::texture(&batch.gpu, self.side);
        }
        let rings = &textures.rings;
        let side = self.side as i32;
        let bearing = Vec2::from(weather.sun_bearing);
        let turned = [bearing, bearing.perp()].map(|axis| axis.abs().dot(rings.reach.into()));
        let reach = turned[0].max(turned[1]);
        let near = side * 2 / 3;
        let sweeps = [
            Sweep { reach, texels: side, left: 0, layer: 0 },
            Sweep { reach: reach * rings.near_span, texels: near, left: 0, layer: 1 },
            Sweep { reach: reach * rings.far_span, texels: side - near, left: near, layer: 1 },
        ];
        let [main_fit, near_fit, far_fit] = sweeps.map(|Sweep { reach, texels, left, .. }| {
            let scale = (texels - 1) as f32 / (2.0 * reach);
            let middle = texels as f32 * 0.5;
            [scale, scale, left as f32 + middle, middle].map(|texels| texels / side as f32)
        });
        let rise = weather.to_sun[1].clamp(LOWEST_RISE, 0.9999);
        let slope = rise / (1.0 - rise * rise).sqrt();
        let shadows =
            Shadows { main_fit, near_fit, far_fit, bearing: bearing.into(), slope, datum: weather.low };
        if self.cast_with.changes_to(shadows) {
            for sweep in sweeps {
                let bindings = SweepBindings {
                    rings: rings.bytes(),
                    shadows: shadows.bytes(),
                    sweep: sweep.bytes(),
                    linear: &caster.linear,
                    heights: &textures.heights,
                    relief: &textures.relief,
                    map: &self.texture,
                };
                let group = bindings.bind(&batch.gpu);
                batch.dispatch(&caster.kernel, [(sweep.texels as u32).div_ceil(8), 8], &[&group]);
            }
        }
        shadows
    }
}
