//! The three tables of Hillaire's sky, each rebuilt only when its own inputs change.

use burysu_gpu::{Batch, Binding, Extent, Gpu, Kernel, Key, Texture, Uniform, Wgsl, uniform, vec2f, wgsl};
use burysu_scene::Sky;

use crate::shading::NOISE;

pub(crate) static MEDIUM: Wgsl = wgsl!("medium.wgsl", NOISE, AIR);
static TRANSMITTANCE: Wgsl = wgsl!("transmittance.wgsl", MEDIUM);
static MULTIPLE: Wgsl = wgsl!("multiple_scattering.wgsl", MEDIUM);
static SKY_VIEW: Wgsl = wgsl!("sky_view.wgsl", MEDIUM, OBSERVER);

uniform! {
    /// What the atmosphere is made of, as multiples of Earth's purest day.
    struct Air in AIR {
        thickness: f32,
        aerosol: f32,
        ground_albedo: f32,
        spare: f32,
    }
}

impl Air {
    /// About that of land and sea together.
    const GROUND_ALBEDO: f32 = 0.15;

    pub fn of(sky: &Sky) -> Self {
        Self {
            thickness: sky.air,
            aerosol: sky.haze * sky.air.min(1.0),
            ground_albedo: Self::GROUND_ALBEDO,
            spare: 0.0,
        }
    }
}

uniform! {
    /// Where the sky is seen from.
    struct Observer in OBSERVER {
        /// The cosine and the sine of the sun's elevation.
        sun: vec2f,
        /// In kilometres.
        altitude: f32,
        /// 1, or 0 for single scattering alone.
        higher_orders: f32,
    }
}

pub(crate) struct Table {
    pub texture: Texture,
    kernel: Kernel,
}

impl Table {
    fn new(gpu: &Gpu, wgsl: &'static Wgsl, entry: &'static str, size: [u32; 2]) -> Self {
        let texture = gpu.target(entry, Extent::Flat(size), wgpu::TextureFormat::Rgba16Float);
        Self { texture, kernel: Kernel::new(wgsl, entry) }
    }

    fn fill(&self, batch: &mut Batch, air: &Air, inputs: &[Binding]) {
        let bindings =
            [air.bound(), Binding::Texture(&self.texture)].into_iter().chain(inputs.iter().copied());
        batch.run_in_order(&self.kernel, self.texture.sides(), &Vec::from_iter(bindings));
    }
}

pub(crate) struct Tables {
    pub transmittance: Table,
    pub multiple: Table,
    pub sky_view: Table,
    air: Key<Air>,
    observer: Key<Observer>,
}

impl Tables {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            transmittance: Table::new(gpu, &TRANSMITTANCE, "fill_transmittance", [256, 64]),
            multiple: Table::new(gpu, &MULTIPLE, "fill_multiple", [32, 32]),
            sky_view: Table::new(gpu, &SKY_VIEW, "fill_sky_view", [192, 108]),
            air: Key::default(),
            observer: Key::default(),
        }
    }

    /// Says how many tables it rebuilt.
    pub fn update(
        &mut self,
        batch: &mut Batch,
        linear: &wgpu::Sampler,
        air: Air,
        observer: Observer,
    ) -> usize {
        let is_new_air = self.air.changes_to(air);
        let is_new_view = self.observer.changes_to(observer) || is_new_air;
        let [transmittance, multiple] =
            [&self.transmittance, &self.multiple].map(|table| Binding::Texture(&table.texture));
        let inputs = [Binding::Sampler(linear), transmittance, multiple, observer.bound()];
        if is_new_air {
            self.transmittance.fill(batch, &air, &[]);
            self.multiple.fill(batch, &air, &inputs[..2]);
        }
        if is_new_view {
            self.sky_view.fill(batch, &air, &inputs);
        }
        2 * usize::from(is_new_air) + usize::from(is_new_view)
    }
}
