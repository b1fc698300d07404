//! Traces a picture in short slices: sheet by sheet, coarse blocks first, then ever more samples.

use std::rc::Rc;

use burysu_gpu::{Batch, Buffer, GpuError, Kernel};
use web_time::Instant;

use crate::buffers::{FilmBindings, Job, PATHS, SceneBuffers};
use crate::develop::{Aov, Developed};
use crate::scene::TraceScene;
use crate::settings::{RenderSettings, Sheet};

/// What a slice should take. Both are far from any watchdog; the first lets a page or a small GPU answer between two.
const SLICE_SECONDS: [f32; 2] = [0.06, 0.2];
/// Pixels that it takes to keep a large GPU busy.
const CROWD: f32 = 500_000.0;
/// The side of the blocks that the first pass shows.
const COARSEST_STRIDE: u32 = 16;
/// Samples between looks at which blocks can stop.
const ROUND: u32 = 32;
/// Half a level of an 8-bit screen.
const TOLERANCE: f32 = 0.002;
pub(super) const PIXEL_BYTES: u64 = 48;

pub struct Tracer {
    pub(super) buffers: SceneBuffers,
    pub(super) settings: RenderSettings,
    kernel: Rc<Kernel>,
    sheets: Vec<Sheet>,
    sheet: usize,
    film: Buffer,
    /// The pass under way: every `stride`th pixel goes from `done` samples to `aim`, and `row` of them is next.
    stride: u32,
    done: u32,
    aim: u32,
    row: u32,
    /// Samples that fit a slice.
    pace: f32,
}

impl Tracer {
    /// `settings` must be without a fault.
    pub async fn new(scene: TraceScene, settings: RenderSettings) -> Result<Self, GpuError> {
        let (buffers, sheets) = (SceneBuffers::new(scene, &settings).await?, settings.sheets());
        let kernel = buffers.scene.kernels.kernel(&PATHS, "trace", buffers.prelude.clone());
        let largest = sheets.iter().map(|sheet| sheet.size[0] * sheet.size[1]).max().unwrap_or(1);
        let film = buffers.scene.gpu.storage("film", PIXEL_BYTES * u64::from(largest));
        Ok(Self {
            buffers,
            settings,
            kernel,
            sheets,
            sheet: 0,
            film,
            stride: COARSEST_STRIDE,
            done: 0,
            aim: 1,
            row: 0,
            pace: 2000.0,
        })
    }

    /// What had to be left out.
    pub fn warnings(&self) -> &[String] {
        &self.buffers.scenery.warnings
    }

    /// The WGSL whose `trace` the first step compiles, for a page to have compiled in the background beforehand.
    pub fn source(&self) -> String {
        PATHS.after(&self.buffers.prelude)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let rows = self.row as f32 / self.sheets[self.sheet].size[1] as f32 * f32::from(self.stride == 1);
        let samples = self.done as f32 + (self.aim - self.done) as f32 * rows;
        (self.sheet as f32 + samples / self.settings.samples as f32) / self.sheets.len() as f32
    }

    /// Whether the sheet in hand has all its samples.
    pub fn is_sheet_done(&self) -> bool {
        self.done == self.settings.samples
    }

    /// Whether the sheet in hand has had its first, coarse pass, so that no part of it is blank.
    pub fn is_sheet_covered(&self) -> bool {
        self.stride < COARSEST_STRIDE
    }

    pub fn is_on_last_sheet(&self) -> bool {
        self.sheet + 1 == self.sheets.len()
    }

    /// The samples that every pixel of the picture has had.
    pub fn samples(&self) -> u32 {
        if self.is_on_last_sheet() { self.done } else { 0 }
    }

    /// Goes on to the next sheet, if there is one.
    pub fn turn_sheet(&mut self) -> bool {
        let is_more = !self.is_on_last_sheet();
        if is_more {
            (self.sheet, self.stride, self.done, self.aim, self.row) =
                (self.sheet + 1, COARSEST_STRIDE, 0, 1, 0);
            let mut batch = Batch::new(&self.buffers.scene.gpu);
            batch.clear(&self.film);
            batch.submit();
        }
        is_more
    }

    /// Traces one slice of the sheet in hand. How the work is sliced never changes the picture.
    pub async fn step(&mut self) -> Result<(), GpuError> {
        let (gpu, Sheet { corner, size, .. }) = (&self.buffers.scene.gpu, self.sheets[self.sheet]);
        let [columns, rows] = size.map(|side| side.div_ceil(self.stride));
        if self.row == 0 && self.done > 0 {
            // Software drivers stop any shader that loops too often.
            let most = if gpu.adapter.is_software || self.buffers.scene.is_modest { 2 } else { ROUND };
            let fitting = ((self.pace / CROWD.min((columns * rows) as f32)) as u32).clamp(1, most);
            // Passes are powers of two that end on each round.
            let more = 1 << fitting.ilog2().min(self.done.trailing_zeros());
            self.aim = (self.done + more).min(self.settings.samples);
        }
        let work = (columns * (self.aim - self.done)) as f32;
        let taken = ((self.pace / work) as u32).clamp(1, rows - self.row).next_multiple_of(8);
        let tolerance = TOLERANCE
            * f32::from(self.settings.is_adaptive && self.done > 0 && self.done.is_multiple_of(ROUND));
        let job = Job {
            sheet_size: size,
            sheet_corner: corner,
            first_row: self.row,
            stride: self.stride,
            done: self.done as f32,
            samples: self.aim as f32,
            tolerance,
            ..self.buffers.job
        };
        let (start, mut batch) = (Instant::now(), Batch::new(gpu));
        self.buffers.run(
            &mut batch,
            &self.kernel,
            [columns, taken],
            &job,
            &FilmBindings { sheet: &self.film }.bind(gpu),
        );
        batch.submit();
        gpu.finished().await?;
        let is_patient = !self.buffers.scene.is_modest && cfg!(not(target_arch = "wasm32"));
        // Sky is far quicker than forest, so the pace only creeps up.
        let fitting = work * taken as f32 * SLICE_SECONDS[usize::from(is_patient)]
            / start.elapsed().as_secs_f32().max(1e-4);
        self.pace = fitting.min(self.pace * if self.done == 0 { 4.0 } else { 2.0 });
        self.row += taken;
        if self.row >= rows {
            (self.row, self.done) = (0, if self.stride == 1 { self.aim } else { 0 });
            self.stride = self.stride.div_ceil(2);
        }
        Ok(())
    }

    /// The sheet in hand as it is so far.
    pub async fn develop(&self, guides: &[Aov]) -> Result<Developed, GpuError> {
        self.develop_sheet(
            self.sheets[self.sheet],
            &self.film,
            self.settings.is_denoised && self.done >= self.settings.samples.min(2),
            guides,
        )
        .await
    }
}
