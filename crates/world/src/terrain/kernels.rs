//! The steps that have a kernel. Each is the twin of a function in the terrain crate, and only makes it faster.

use std::cell::RefCell;

use burysu_gpu::{Batch, Binding, Buffer, Gpu, Kernel, Uniform, Wgsl, wgsl};
use burysu_scene::{Bedding, Erosion, Gullies};
use burysu_terrain::{
    BeddingParams, BlendParams, Blending, Blur, ErosionParams, Fit, GullyParams, Heightfield, Horizons,
    MapParams,
};

use super::modules::{NOISE, SAMPLES};
use super::resident::Buffers;

static MAP_PARAMS: Wgsl = Wgsl::declaring(MapParams::WGSL);
static BEDDING_PARAMS: Wgsl = Wgsl::declaring(BeddingParams::WGSL);
static BLEND_PARAMS: Wgsl = Wgsl::declaring(BlendParams::WGSL);
static BLUR_PARAMS: Wgsl = Wgsl::declaring(Blur::WGSL);
static EROSION_PARAMS: Wgsl = Wgsl::declaring(ErosionParams::WGSL);
static FIT_PARAMS: Wgsl = Wgsl::declaring(Fit::WGSL);
static GULLY_PARAMS: Wgsl = Wgsl::declaring(GullyParams::WGSL);
static HORIZONS: Wgsl = Wgsl::declaring(Horizons::WGSL);

static STEP: Wgsl = wgsl!("step.wgsl", MAP_PARAMS, SAMPLES);
static BEDDING: Wgsl = wgsl!("bedding.wgsl", STEP, NOISE, BEDDING_PARAMS);
static BLEND: Wgsl = wgsl!("blend.wgsl", STEP, BLEND_PARAMS);
static BLUR: Wgsl = wgsl!("blur.wgsl", STEP, BLUR_PARAMS);
static DERIVED_MAPS: Wgsl = wgsl!("derived_maps.wgsl", STEP, HORIZONS);
static EROSION: Wgsl = wgsl!("erosion.wgsl", EROSION_PARAMS, SAMPLES);
static FIT: Wgsl = wgsl!("fit.wgsl", STEP, FIT_PARAMS);
static GULLIES: Wgsl = wgsl!("gullies.wgsl", STEP, NOISE, GULLY_PARAMS);

// The bindings of `step.wgsl`, and those that each kernel declares for itself.
const MAP: u32 = 0;
const BEFORE: u32 = 1;
const AFTER: u32 = 2;
const MAPS: u32 = 3;
const SECOND_HEIGHTS: u32 = 4;
const PARAMS: u32 = 5;
const WEIGHTS: u32 = 6;
const SECOND_MAPS: u32 = 7;

/// Rounds of rain in one submit, so that none keeps a small GPU busy for long.
const SHOWERS_IN_SUBMIT: usize = 16;

pub(super) struct Kernels {
    gpu: Gpu,
    /// The buffers that this build has made. Making one takes longer than most kernels do.
    pool: RefCell<Vec<Buffer>>,
    lay_beds: Kernel,
    blend: Kernel,
    blur_along: Kernel,
    cut_gullies: Kernel,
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
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            pool: RefCell::default(),
            lay_beds: Kernel::new(&BEDDING, "lay_beds"),
            blend: Kernel::new(&BLEND, "blend"),
            blur_along: Kernel::new(&BLUR, "blur_along"),
            cut_gullies: Kernel::new(&GULLIES, "cut_gullies"),
            brush_relief: Kernel::new(&BLUR, "brush_relief"),
            stretch: Kernel::new(&FIT, "stretch"),
            derive_maps: Kernel::new(&DERIVED_MAPS, "derive_maps"),
            begin: Kernel::new(&EROSION, "begin"),
            pour: Kernel::new(&EROSION, "pour"),
            wash: Kernel::new(&EROSION, "wash"),
            slide: Kernel::new(&EROSION, "slide"),
            settle: Kernel::new(&EROSION, "settle"),
        }
    }

    pub fn bedding(&self, map: &MapParams, ground: Buffers, bedding: &Bedding) -> Buffers {
        let params = BeddingParams::of(bedding, map);
        let more = [(PARAMS, params.bound()), (MAPS, Binding::Buffer(&ground.maps))];
        Buffers { heights: self.new_heights(&self.lay_beds, map, &ground, &more), ..ground }
    }

    pub fn gullies(&self, map: &MapParams, ground: Buffers, gullies: &Gullies) -> Buffers {
        let params = GullyParams::of(gullies, map);
        let smoothed = self.smoothed(map, &ground, params.blurs(map));
        let maps = self.copied(&ground.maps);
        let more = [
            (PARAMS, params.bound()),
            (MAPS, Binding::Buffer(&maps)),
            (SECOND_HEIGHTS, Binding::Buffer(&smoothed)),
        ];
        Buffers { heights: self.new_heights(&self.cut_gullies, map, &ground, &more), maps, ..ground }
    }

    pub fn erosion(&self, ground: Buffers, erosion: &Erosion) -> Buffers {
        let maps = self.copied(&ground.maps);
        let mut heights = ground.heights.clone();
        for bands in ErosionParams::passes(erosion, ground.grid) {
            let after = self.samples(heights.size());
            let samples = bands.iter().map(|band| band.size()).map(|[columns, rows]| columns * rows).max();
            let bytes = 16 * u64::from(samples.unwrap_or(0));
            let buffers = ["columns", "columns", "pipes"].map(|label| self.gpu.storage(label, bytes));
            bands.iter().for_each(|band| self.erode_band(band, &buffers, [&heights, &after], &maps));
            heights = after;
        }
        Buffers { heights, maps, ..ground }
    }

    fn erode_band(
        &self,
        params: &ErosionParams,
        buffers: &[Buffer; 3],
        [before, after]: [&Buffer; 2],
        maps: &Buffer,
    ) {
        let size = params.size();
        let [mut columns, mut next, pipes] = buffers.each_ref().map(Binding::Buffer);
        let before = Binding::Buffer(before);
        let mut batch = Batch::new(&self.gpu);
        batch.clear(&buffers[2]);
        batch.run(&self.begin, size, &[(0, params.bound()), (2, columns), (4, before)]);
        for (round, shower) in (1..).zip(params.each_shower()) {
            batch.run(&self.pour, size, &[(0, shower.bound()), (1, columns), (3, pipes)]);
            batch.run_in_order(&self.wash, size, &[shower.bound(), columns, next, pipes]);
            std::mem::swap(&mut columns, &mut next);
            if round % SHOWERS_IN_SUBMIT == 0 {
                batch.flush();
            }
        }
        for _ in 0..params.slides {
            batch.run_in_order(&self.slide, size, &[params.bound(), columns, next]);
            std::mem::swap(&mut columns, &mut next);
        }
        let bindings = [
            (0, params.bound()),
            (1, columns),
            (4, before),
            (5, Binding::Buffer(after)),
            (6, Binding::Buffer(maps)),
        ];
        batch.run(&self.settle, params.settled_size(), &bindings);
        batch.submit();
    }

    /// For a stage that left the brushwork as it was.
    pub fn blend(
        &self,
        map: &MapParams,
        [before, after]: [Buffers; 2],
        blending: &Blending,
        mask: Option<&Heightfield>,
    ) -> Buffers {
        let params = blending.params();
        let weights =
            self.gpu.upload("weights", &blending.weights(before.grid.samples(), &before.brushwork, mask));
        let maps = self.copied(&before.maps);
        let more = [
            (PARAMS, params.bound()),
            (MAPS, Binding::Buffer(&maps)),
            (SECOND_HEIGHTS, Binding::Buffer(&after.heights)),
            (SECOND_MAPS, Binding::Buffer(&after.maps)),
            (WEIGHTS, Binding::Buffer(&weights)),
        ];
        Buffers { heights: self.new_heights(&self.blend, map, &before, &more), maps, ..before }
    }

    pub fn brush_relief(&self, map: &MapParams, ground: Buffers) -> Buffers {
        let smoothed = self.smoothed(map, &ground, Blur::for_relief(map));
        let gain = self.gpu.upload("relief", &ground.brushwork.relief_gain);
        let more = [(SECOND_HEIGHTS, Binding::Buffer(&smoothed)), (WEIGHTS, Binding::Buffer(&gain))];
        Buffers { heights: self.new_heights(&self.brush_relief, map, &ground, &more), ..ground }
    }

    pub fn fit(&self, map: &MapParams, ground: Buffers, fit: &Fit) -> Buffers {
        Buffers { heights: self.new_heights(&self.stretch, map, &ground, &[(PARAMS, fit.bound())]), ..ground }
    }

    pub fn derive_maps(&self, map: &MapParams, ground: Buffers) -> Buffers {
        let horizons = Horizons::of(map);
        let maps = self.copied(&ground.maps);
        let bindings = [
            (MAP, map.bound()),
            (PARAMS, horizons.bound()),
            (BEFORE, Binding::Buffer(&ground.heights)),
            (MAPS, Binding::Buffer(&maps)),
        ];
        let mut batch = Batch::new(&self.gpu);
        batch.run(&self.derive_maps, ground.grid.sides(), &bindings);
        batch.submit();
        Buffers { maps, ..ground }
    }

    /// Frees the buffers that no result holds.
    pub fn end_build(&self) {
        self.pool.take();
    }

    /// A buffer that is about to be written in full.
    fn samples(&self, bytes: u64) -> Buffer {
        let mut pool = self.pool.borrow_mut();
        if let Some(free) = pool.iter().find(|buffer| buffer.size() == bytes && !buffer.is_shared()) {
            return free.clone();
        }
        let buffer = self.gpu.storage("samples", bytes);
        pool.push(buffer.clone());
        buffer
    }

    fn new_heights(
        &self,
        kernel: &Kernel,
        map: &MapParams,
        ground: &Buffers,
        more: &[(u32, Binding)],
    ) -> Buffer {
        let heights = self.samples(ground.heights.size());
        let bindings = [
            (MAP, map.bound()),
            (BEFORE, Binding::Buffer(&ground.heights)),
            (AFTER, Binding::Buffer(&heights)),
        ];
        let mut batch = Batch::new(&self.gpu);
        batch.run(kernel, ground.grid.sides(), &[&bindings, more].concat());
        batch.submit();
        heights
    }

    fn smoothed(&self, map: &MapParams, ground: &Buffers, passes: [Blur; 2]) -> Buffer {
        passes.iter().fold(ground.heights.clone(), |heights, blur| {
            self.new_heights(
                &self.blur_along,
                map,
                &Buffers { heights, ..ground.clone() },
                &[(PARAMS, blur.bound())],
            )
        })
    }

    /// A kernel changes maps in place, while the step before it may be kept.
    fn copied(&self, maps: &Buffer) -> Buffer {
        let copy = self.samples(maps.size());
        let mut batch = Batch::new(&self.gpu);
        batch.copy(maps, &copy);
        batch.submit();
        copy
    }
}
