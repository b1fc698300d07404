//! Runs the generators and the landforms.

use std::cell::RefCell;
use std::collections::HashMap;

use burysu_gpu::{Batch, Binding, Gpu, GpuError, Kernel, Uniform, Wgsl, uniform, vec2f, wgsl};
use burysu_scene::Generator;
use burysu_terrain::{Base, BaseParams, DIAMOND_SIDE, Grid, Heightfield, diamond_amplitudes};

use super::modules::{NOISE, SAMPLES};

static BASE_PARAMS: Wgsl = Wgsl::declaring(BaseParams::WGSL);
static GENERATOR: Wgsl = wgsl!("generator.wgsl", NOISE, BASE_PARAMS, HALVING);
static LANDFORM: Wgsl = wgsl!("landform.wgsl", GENERATOR);
static BASE: Wgsl = wgsl!("base.wgsl", LANDFORM, SAMPLES, LATTICE);

uniform! {
    /// One step of the diamond-square table.
    struct Halving in HALVING {
        step: i32,
        is_diamond: u32,
        amplitude: f32,
        spare: f32,
    }
}

uniform! {
    /// A grid in the base's unit space.
    struct Lattice in LATTICE {
        cells: vec2f,
        cell: vec2f,
    }
}

pub(super) struct Generators {
    displace: Kernel,
    by_shape: RefCell<HashMap<u32, Kernel>>,
}

impl Generators {
    pub fn new() -> Self {
        Self { displace: Kernel::new(&GENERATOR, "displace"), by_shape: RefCell::default() }
    }

    /// The GPU's version of [`Base::field`], for generated land.
    pub async fn field(&self, gpu: &Gpu, base: &Base, grid: Grid) -> Result<Heightfield, GpuError> {
        let params = &base.params;
        let diamonds = gpu.storage("diamonds", 4 * u64::from(DIAMOND_SIDE * DIAMOND_SIDE));
        let heights = gpu.storage("base", 4 * grid.samples() as u64);
        let mut batch = Batch::new(gpu);
        let has_diamonds = params.generator == Generator::DiamondSquare as u32;
        for (step, amplitude) in diamond_amplitudes(params).filter(|_| has_diamonds) {
            for is_diamond in [1, 0] {
                let halving = Halving { step: step as i32, is_diamond, amplitude, spare: 0.0 };
                let bindings = [params.bound(), Binding::Buffer(&diamonds), halving.bound()];
                batch.run_in_order(&self.displace, [DIAMOND_SIDE / step; 2], &bindings);
            }
        }
        let lattice = Lattice { cells: grid.cells().into(), cell: grid.scaled(1.0 / base.size).cell.into() };
        let bindings = [
            (0, params.bound()),
            (1, Binding::Buffer(&diamonds)),
            (3, lattice.bound()),
            (4, Binding::Buffer(&heights)),
        ];
        let kernel =
            |shape: &u32| Kernel::with_prelude(&BASE, "generate", format!("const SHAPE = {shape}u;"));
        batch.run(
            self.by_shape.borrow_mut().entry(params.shape).or_insert_with_key(kernel),
            grid.sides(),
            &bindings,
        );
        batch.submit();
        Ok(Heightfield { grid, heights: gpu.read(&heights).await? })
    }
}
