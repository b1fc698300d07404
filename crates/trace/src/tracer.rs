//! Traces a picture in short slices: tile by tile, coarse blocks first, then ever more samples.
//!
//! A GPU cannot be interrupted, and the system resets one that stays busy for seconds. So each slice is a band of
//! rows that is sized from the time that the last one took. A tile's passes first take every 16th pixel, then every
//! 8th and so on, so that there is a whole picture to show at once. Later passes add samples to all its pixels.

use std::rc::Rc;

use burysu_gpu::{Batch, Buffer, Kernel, Tier, Uniform, Wgsl, bind_group, wgsl};
use burysu_world::lighting::{BLOCK, SCENE_CLOUDS, WATER_LIGHT};
use burysu_world::shading::{NOISE, STONE};
use web_time::Instant;

use crate::buffers::{SCENE, SceneBuffers, TraceParams};
use crate::error::TraceError;
use crate::film::{COARSEST_STRIDE, FILM, Pixel};
use crate::forest::{self, TreeInstances};
use crate::resolve::{Aov, ResolvedTile, resolve};
use crate::scene::TraceScene;
use crate::settings::RenderSettings;
use crate::tile::Tile;

static SAMPLING: Wgsl = wgsl!("sampling.wgsl", NOISE);
pub(crate) static MICROFACET: Wgsl = wgsl!("microfacet.wgsl", SAMPLING);
static INTERACTION: Wgsl = wgsl!("interaction.wgsl", SCENE, WATER_LIGHT, BLOCK, STONE);
static BSDF: Wgsl = wgsl!("bsdf.wgsl", INTERACTION, MICROFACET);
static LIGHTS: Wgsl = wgsl!("lights.wgsl", BSDF);
static PATHS: Wgsl = wgsl!("paths.wgsl", LIGHTS, FILM, SCENE_CLOUDS, PATH_BINDINGS);

/// What a slice should take where a page or a small GPU must answer between two, and elsewhere.
const SHORT_SLICE_SECONDS: f32 = 0.06;
const LONG_SLICE_SECONDS: f32 = 0.2;
/// Samples in the first slice, before anything is known of the device.
const FIRST_SLICE: f32 = 2000.0;
/// Pixels that it takes to keep a large GPU busy.
const SATURATING_PIXELS: f32 = 500_000.0;
/// Samples between looks at which blocks can stop.
const ROUND: u32 = 32;
/// The most samples for a pixel in one dispatch on a slow device.
const SHORT_PASS: u32 = 2;
/// Half a level of an 8-bit screen.
const TOLERANCE: f32 = 0.002;

bind_group! {
    struct PathBindings in PATH_BINDINGS for Kernels {
        params: Uniform("TraceParams"),
        sums: StorageMut("array<Pixel>"),
    }
}

/// One sweep down a tile: every `stride`th pixel each way goes from `done` samples to `aim`.
#[derive(Clone, Copy)]
struct Pass {
    stride: u32,
    done: u32,
    aim: u32,
    /// The next of its rows.
    row: u32,
}

impl Pass {
    const FIRST: Self = Self { stride: COARSEST_STRIDE, done: 0, aim: 1, row: 0 };

    /// Once `done` is above 0, its aim is set as it begins.
    fn next(self) -> Self {
        let done = if self.stride == 1 { self.aim } else { 0 };
        Self { stride: self.stride.div_ceil(2), done, row: 0, ..self }
    }
}

pub struct Tracer {
    scene: TraceScene,
    settings: RenderSettings,
    buffers: SceneBuffers,
    kernel: Rc<Kernel>,
    tiles: Vec<Tile>,
    /// The one in hand, and the sums of its pixels.
    tile: usize,
    sums: Buffer,
    pass: Pass,
    /// How many samples fit a slice.
    slice_samples: f32,
}

impl Tracer {
    pub async fn new(scene: TraceScene, settings: RenderSettings) -> Result<Self, TraceError> {
        settings.check()?;
        let buffers = SceneBuffers::new(&scene, &settings).await?;
        let tiles = Tile::all(&settings);
        let largest = tiles.iter().map(Tile::pixels).max().unwrap_or(1);
        Ok(Self {
            kernel: scene.kernels.get(&PATHS, "trace", &buffers.prelude),
            sums: scene.gpu.storage("sums", size_of::<Pixel>() as u64 * largest),
            scene,
            settings,
            buffers,
            tiles,
            tile: 0,
            pass: Pass::FIRST,
            slice_samples: FIRST_SLICE,
        })
    }

    /// What had to be left out.
    pub fn warnings(&self) -> &[String] {
        &self.buffers.warnings
    }

    /// The WGSL whose `trace` the first step compiles, for a page to have compiled in the background beforehand.
    pub fn source(&self) -> String {
        PATHS.compiled_source(&self.buffers.prelude, &["trace"])
    }

    /// The trees of a clay picture that has them.
    pub async fn forest(&self) -> Result<Vec<TreeInstances>, TraceError> {
        Ok(forest::read(&self.scene, &self.buffers.plants).await?)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let Pass { stride, done, aim, row } = self.pass;
        let rows = row as f32 / self.tiles[self.tile].size[1] as f32 * f32::from(stride == 1);
        let samples = done as f32 + (aim - done) as f32 * rows;
        (self.tile as f32 + samples / self.settings.samples as f32) / self.tiles.len() as f32
    }

    /// Whether the tile in hand has all its samples.
    pub fn is_tile_done(&self) -> bool {
        self.pass.done == self.settings.samples
    }

    /// Whether the tile in hand has had its first, coarse pass, so that no part of it is blank.
    pub fn is_tile_covered(&self) -> bool {
        self.pass.stride < COARSEST_STRIDE
    }

    pub fn is_on_last_tile(&self) -> bool {
        self.tile + 1 == self.tiles.len()
    }

    /// The samples that every pixel of the picture has had.
    pub fn samples(&self) -> u32 {
        if self.is_on_last_tile() { self.pass.done } else { 0 }
    }

    /// Goes on to the next tile, if there is one.
    pub fn next_tile(&mut self) -> bool {
        if self.is_on_last_tile() {
            return false;
        }
        self.tile += 1;
        self.pass = Pass::FIRST;
        let mut batch = Batch::new(&self.scene.gpu);
        batch.clear(&self.sums);
        batch.submit();
        true
    }

    /// Traces one slice of the tile in hand. How the work is sliced never changes the picture.
    pub async fn step(&mut self) -> Result<(), TraceError> {
        let tile = self.tiles[self.tile];
        let [columns, rows] = tile.size.map(|side| side.div_ceil(self.pass.stride));
        if self.pass.row == 0 && self.pass.done > 0 {
            self.pass.aim = self.next_aim(columns * rows);
        }
        let Pass { stride, done, aim, row } = self.pass;
        let row_samples = (columns * (aim - done)) as f32;
        // Whole workgroups, which are the blocks that stop together.
        let band = ((self.slice_samples / row_samples) as u32).clamp(1, rows - row).next_multiple_of(8);
        let may_stop = self.settings.is_adaptive && done > 0 && done.is_multiple_of(ROUND);
        let params = TraceParams {
            tile_size: tile.size,
            tile_corner: tile.corner,
            first_row: row,
            stride,
            done: done as f32,
            samples: aim as f32,
            tolerance: if may_stop { TOLERANCE } else { 0.0 },
            ..self.buffers.params
        };
        let gpu = &self.scene.gpu;
        let own = PathBindings { params: params.bytes(), sums: &self.sums }.bind(gpu);
        let start = Instant::now();
        let mut batch = Batch::new(gpu);
        batch.dispatch(
            &self.kernel,
            [columns, band],
            &[&self.scene.frame, &self.scene.clouds, &self.buffers.group, &own],
        );
        batch.submit();
        gpu.finished().await?;
        self.resize_slices(row_samples * band as f32 / start.elapsed().as_secs_f32().max(1e-4));
        self.pass.row += band;
        if self.pass.row >= rows {
            self.pass = self.pass.next();
        }
        Ok(())
    }

    /// As many more samples as leave a slice enough pixels to fill the GPU.
    fn next_aim(&self, pixels: u32) -> u32 {
        let most = if self.scene.is_slow_device() { SHORT_PASS } else { ROUND };
        let fitting = ((self.slice_samples / SATURATING_PIXELS.min(pixels as f32)) as u32).clamp(1, most);
        // Passes are powers of two that end on each round.
        let more = 1 << fitting.ilog2().min(self.pass.done.trailing_zeros());
        (self.pass.done + more).min(self.settings.samples)
    }

    fn resize_slices(&mut self, samples_a_second: f32) {
        let must_answer = self.scene.tier == Tier::Low || cfg!(target_arch = "wasm32");
        let seconds = if must_answer { SHORT_SLICE_SECONDS } else { LONG_SLICE_SECONDS };
        // Sky is far quicker than forest, so slices only creep up.
        let growth = if self.pass.done == 0 { 4.0 } else { 2.0 };
        self.slice_samples = (samples_a_second * seconds).min(self.slice_samples * growth);
    }

    /// The tile in hand as it is so far.
    pub async fn resolve(&self, aovs: &[Aov]) -> Result<ResolvedTile, TraceError> {
        // A variance takes two samples.
        let is_denoised = self.settings.is_denoised && self.pass.done >= self.settings.samples.min(2);
        Ok(resolve(&self.scene, self.settings.size, self.tiles[self.tile], &self.sums, is_denoised, aovs)
            .await?)
    }
}
