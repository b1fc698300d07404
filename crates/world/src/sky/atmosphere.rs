//! One sky's tables, and the light that is metered from them.

use burysu_gpu::{Batch, Binding, Buffer, Gpu, Kernel, Key, Texture, Uniform};

use super::light::{Light, METER};
use super::tables::{Air, Tables};
use super::weather::Weather;

/// The tables of one sky, and its metered light.
pub(crate) struct Atmosphere {
    tables: Tables,
    /// A uniform that holds a `Light`.
    pub light: Buffer,
    meter: Kernel,
    metered: Key<(Air, Weather)>,
}

impl Atmosphere {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_SRC;
        Self {
            tables: Tables::new(gpu),
            light: gpu.buffer("light", size_of::<Light>() as u64, usage),
            meter: Kernel::new(&METER, "meter"),
            metered: Key::default(),
        }
    }

    pub fn sky_view(&self) -> &Texture {
        &self.tables.sky_view.texture
    }

    pub fn update(&mut self, batch: &mut Batch, linear: &wgpu::Sampler, air: Air, weather: &Weather) {
        self.tables.update(batch, linear, air, weather.observer());
        if self.metered.changes_to((air, *weather)) {
            let Tables { transmittance, multiple, sky_view, .. } = &self.tables;
            let tables = [transmittance, multiple, sky_view].map(|table| Binding::Texture(&table.texture));
            let bindings = [weather.bound(), Binding::Buffer(&self.light), Binding::Sampler(linear)]
                .into_iter()
                .chain(tables);
            batch.run_in_order(&self.meter, [1, 1], &Vec::from_iter(bindings));
        }
    }
}
