//! The land's shadows, cast again only when the sun or the land moves.

use glam::Vec2;

use super::ground::{Ground, RING_LOOKUP};
use crate::memory::Extent;
use crate::sky::Weather;
use crate::uniform::{Key, Uniform, vec2f, vec4f};
use crate::{Batch, Binding, Gpu, Kernel, Texture, Wgsl};

pub(super) static SHADOW_MAP: Wgsl = wgsl!("shadow_map.wgsl", RING_LOOKUP, SHADOWS);
static CASTING: Wgsl = wgsl!("shadows.wgsl", RING_LOOKUP, SHADOWS, SWEEP);

uniform! {
    /// Where the shadow map lies.
    struct Shadows in SHADOWS {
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

pub(super) struct ShadowMap {
    pub texture: Texture,
    pub layout: Shadows,
    cast: Key<Shadows>,
}

impl ShadowMap {
    pub fn kernel() -> Kernel {
        Kernel::new(&CASTING, "cast_shadows")
    }

    pub fn new(gpu: &Gpu, ground: &Ground, largest: u32) -> Self {
        let side = ((ground.land.main.field.grid.cells().max_element() * 1.5) as u32).clamp(384, largest);
        let texture =
            gpu.target("shadows", Extent::Layers([side, side, 2]), wgpu::TextureFormat::Rgba16Float);
        Self { texture, layout: Shadows::default(), cast: Key::default() }
    }

    pub fn update(
        &mut self,
        batch: &mut Batch,
        kernel: &Kernel,
        linear: &wgpu::Sampler,
        ground: &Ground,
        weather: &Weather,
    ) {
        let (rings, side) = (&ground.rings, self.texture.width() as i32);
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
            let (scale, middle) = ((texels - 1) as f32 / (2.0 * reach), texels as f32 * 0.5);
            [scale, scale, left as f32 + middle, middle].map(|texels| texels / side as f32)
        });
        // A sun on the horizon still lights the peaks, as the Earth curves away beneath it.
        let rise = weather.to_sun[1].clamp(0.0175, 0.9999);
        let slope = rise / (1.0 - rise * rise).sqrt();
        self.layout =
            Shadows { main_fit, near_fit, far_fit, bearing: bearing.into(), slope, datum: weather.low };
        if self.cast.changes_to(self.layout) {
            for sweep in sweeps {
                let [heights, map, relief] =
                    [&ground.heights, &self.texture, &ground.relief].map(Binding::Texture);
                let bindings = [
                    rings.bound(),
                    self.layout.bound(),
                    sweep.bound(),
                    heights,
                    map,
                    relief,
                    Binding::Sampler(linear),
                ];
                batch.run_in_order(kernel, [(sweep.texels as u32).div_ceil(8), 8], &bindings);
            }
        }
    }
}
