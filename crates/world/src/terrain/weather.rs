//! Runs the stages after drainage.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use burysu_gpu::{Batch, Binding, Buffer, Gpu, GpuError, Kernel, Uniform, Wgsl, wgsl};
use burysu_scene::Terrain;
use burysu_terrain::{Blur, Fit, Grid, Ground, Heightfield, Sculpted, Simulation, Weathering};

use super::{LandRing, NOISE, SAMPLES};

static WEATHERING: Wgsl = Wgsl::declaring(Weathering::WGSL);
static BLUR_PASS: Wgsl = Wgsl::declaring(Blur::WGSL);
static SIMULATION_STEP: Wgsl = Wgsl::declaring(Simulation::WGSL);
static FIT_STEP: Wgsl = Wgsl::declaring(Fit::WGSL);
static STAGE: Wgsl = wgsl!("stage.wgsl", WEATHERING, SAMPLES);
static BEDDING: Wgsl = wgsl!("bedding.wgsl", STAGE, NOISE);
static BLUR: Wgsl = wgsl!("blur.wgsl", STAGE, BLUR_PASS);
static FIT: Wgsl = wgsl!("fit.wgsl", STAGE, FIT_STEP);
static FLATS: Wgsl = wgsl!("flats.wgsl", STAGE);
static GULLIES: Wgsl = wgsl!("gullies.wgsl", STAGE, NOISE);
static MAPS: Wgsl = wgsl!("maps.wgsl", STAGE);
static SIMULATION: Wgsl = wgsl!("simulation.wgsl", SIMULATION_STEP, SAMPLES);

/// Drained land, for the remaining stages.
#[derive(Clone, Copy)]
pub(super) enum Input<'a> {
    /// It is not eroded.
    Surround(&'a Ground),
    Bare(&'a Ground),
    Sculpted(&'a Sculpted),
}

pub(super) struct Kernels {
    lay_beds: Kernel,
    blur_along: Kernel,
    cut_gullies: Kernel,
    spare_flats: Kernel,
    brush_relief: Kernel,
    stretch: Kernel,
    derive_maps: Kernel,
    begin: Kernel,
    pour: Kernel,
    wash: Kernel,
    slide: Kernel,
    settle: Kernel,
}

impl Kernels {
    pub fn new() -> Self {
        let [begin, pour, wash, slide, settle] =
            ["begin", "pour", "wash", "slide", "settle"].map(|entry| Kernel::new(&SIMULATION, entry));
        Self {
            lay_beds: Kernel::new(&BEDDING, "lay_beds"),
            blur_along: Kernel::new(&BLUR, "blur_along"),
            cut_gullies: Kernel::new(&GULLIES, "cut_gullies"),
            brush_relief: Kernel::new(&BLUR, "brush_relief"),
            spare_flats: Kernel::new(&FLATS, "spare_flats"),
            stretch: Kernel::new(&FIT, "stretch"),
            derive_maps: Kernel::new(&MAPS, "derive_maps"),
            begin,
            pour,
            wash,
            slide,
            settle,
        }
    }

    /// Takes land through the remaining stages.
    pub fn finish(&self, gpu: &Gpu, terrain: &Terrain, input: Input, fit: Option<Fit>) -> Rc<Weathered> {
        let (ground, relief_gain, flattened) = match input {
            Input::Surround(ground) | Input::Bare(ground) => (ground, &[][..], &[][..]),
            Input::Sculpted(land) => (&land.ground, &land.relief_gain[..], &land.flattened[..]),
        };
        let on_map = !matches!(input, Input::Surround(_));
        let grid = ground.land.grid;
        let weathering = Weathering::of(terrain, grid);
        let heights = gpu.upload("heights", &ground.land.heights);
        let spare = gpu.storage("heights", heights.size());
        let mut work = Work {
            kernels: self,
            batch: Batch::new(gpu),
            weathering,
            size: grid.sides(),
            heights,
            spare,
            maps: gpu.upload("maps", &ground.maps),
        };
        if weathering.bedding > 0.0 {
            work.advance(&self.lay_beds, &[(3, Binding::Buffer(&work.maps.clone()))]);
        }
        if weathering.gully_depth > 0.0 {
            let (smoothed, maps) = (work.smoothed(weathering.gully_blurs()), work.maps.clone());
            work.advance(&self.cut_gullies, &[(3, Binding::Buffer(&maps)), (4, Binding::Buffer(&smoothed))]);
        }
        if let Some(simulation) = Simulation::of(&terrain.erosion, grid).filter(|_| on_map) {
            work.simulate(&simulation);
        }
        if !flattened.is_empty() {
            let sculpted = gpu.upload("sculpted", &ground.land.heights);
            let flattened = gpu.upload("flattened", flattened);
            let maps = work.maps.clone();
            let more = [(3, &maps), (5, &sculpted), (6, &flattened)];
            work.advance(&self.spare_flats, &more.map(|(slot, buffer)| (slot, Binding::Buffer(buffer))));
        }
        if !relief_gain.is_empty() {
            let (smoothed, gain) =
                (work.smoothed(weathering.relief_blurs()), gpu.upload("relief", relief_gain));
            work.advance(&self.brush_relief, &[(4, Binding::Buffer(&smoothed)), (6, Binding::Buffer(&gain))]);
        }
        if let Some(fit) = fit {
            work.advance(&self.stretch, &[(5, fit.bound())]);
        }
        let Work { mut batch, heights, maps, .. } = work;
        let bindings = [(0, weathering.bound()), (1, Binding::Buffer(&heights)), (3, Binding::Buffer(&maps))];
        batch.run(&self.derive_maps, grid.sides(), &bindings);
        batch.submit();
        Rc::new(Weathered { grid, heights, maps: maps, field: OnceCell::new() })
    }
}

/// Land whose stages have been submitted. The CPU can do other work before it waits for them.
pub(super) struct Weathered {
    grid: Grid,
    heights: Buffer,
    maps: Buffer,
    field: OnceCell<Arc<Heightfield>>,
}

impl Weathered {
    pub async fn layer(&self, gpu: &Gpu) -> Result<LandRing, GpuError> {
        let field = match self.field.get() {
            Some(field) => field,
            None => {
                let heights = gpu.read(&self.heights).await?;
                self.field.get_or_init(|| Arc::new(Heightfield { grid: self.grid, heights }))
            }
        };
        Ok(LandRing { field: field.clone(), heights: self.heights.clone(), maps: self.maps.clone() })
    }
}

/// One grid on its way through the stages.
struct Work<'a> {
    kernels: &'a Kernels,
    batch: Batch,
    weathering: Weathering,
    size: [u32; 2],
    heights: Buffer,
    spare: Buffer,
    maps: Buffer,
}

impl Work<'_> {
    /// Runs a stage that makes new heights from the old.
    fn advance(&mut self, kernel: &Kernel, more: &[(u32, Binding)]) {
        let bindings = [
            (0, self.weathering.bound()),
            (1, Binding::Buffer(&self.heights)),
            (2, Binding::Buffer(&self.spare)),
        ];
        self.batch.run(kernel, self.size, &[&bindings, more].concat());
        std::mem::swap(&mut self.heights, &mut self.spare);
        self.batch.flush();
    }

    fn smoothed(&mut self, [across, down]: [Blur; 2]) -> Buffer {
        let smoothed = self.batch.gpu.storage("smoothed", self.heights.size());
        for (blur, from, to) in [(across, &self.heights, &self.spare), (down, &self.spare, &smoothed)] {
            let bindings = [
                (0, self.weathering.bound()),
                (1, Binding::Buffer(from)),
                (2, Binding::Buffer(to)),
                (5, blur.bound()),
            ];
            self.batch.run(&self.kernels.blur_along, self.size, &bindings);
        }
        smoothed
    }

    fn simulate(&mut self, simulation: &Simulation) {
        let (size, kernels, batch) = (simulation.size(), self.kernels, &mut self.batch);
        let buffers = ["columns", "columns", "pipes"]
            .map(|label| batch.gpu.storage(label, 16 * u64::from(size[0] * size[1])));
        let [mut columns, mut next, pipes] = buffers.each_ref().map(Binding::Buffer);
        let [before, after, maps] = [&self.heights, &self.spare, &self.maps].map(Binding::Buffer);
        batch.run(&kernels.begin, size, &[(0, simulation.bound()), (2, columns), (4, before)]);
        for (step, shower) in simulation.each_shower().enumerate() {
            batch.run(&kernels.pour, size, &[(0, shower.bound()), (1, columns), (3, pipes)]);
            batch.run_in_order(&kernels.wash, size, &[shower.bound(), columns, next, pipes]);
            (columns, next) = (next, columns);
            if step % 16 == 15 {
                batch.flush();
            }
        }
        for _ in 0..simulation.slides {
            batch.run_in_order(&kernels.slide, size, &[simulation.bound(), columns, next]);
            (columns, next) = (next, columns);
        }
        batch.run(
            &kernels.settle,
            self.size,
            &[(0, simulation.bound()), (1, columns), (4, before), (5, after), (6, maps)],
        );
        std::mem::swap(&mut self.heights, &mut self.spare);
        self.batch.flush();
    }
}
