//! Runs a kernel over a picture, a strip of rows at a time, and reads it back.

use burysu_gpu::{
    Batch, BindGroup, Kernel, Uniform, Wgsl, bind_group, switches, uniform, vec2f, vec2u, vec3f, wgsl,
};

use crate::error::WorldError;
use crate::frame::FRAME;
use crate::world::World;

pub(super) static STRIPS: Wgsl = wgsl!("strips.wgsl", FRAME, STRIP, STRIP_BINDINGS);

/// Pixels in one submit, which a small GPU finishes promptly.
const STRIP_PIXELS: u32 = 1 << 18;

uniform! {
    /// Some rows of a picture, and what it shows.
    struct Strip in STRIP {
        sides: vec2u,
        top: u32,
        rows: u32,
        /// Its first pixel in a wider picture, and that picture's sides, or 0 if there is none.
        first: vec2u,
        whole: vec2u,
        /// Of what it covers, in the land's own metres.
        centre: vec2f,
        extent: vec2f,
        /// What these two mean is up to the kernel.
        colour: vec3f,
        subject: u32,
    }
}

bind_group! {
    struct StripBindings in STRIP_BINDINGS for Kernels {
        strip: Uniform("Strip"),
        texels: StorageMut("array<u32>"),
    }
}

/// One entry point, which writes so many planes of one word a pixel.
pub(super) struct Bake {
    pub module: &'static Wgsl,
    pub entry: &'static str,
    pub planes: usize,
    /// Of the whole picture.
    pub strip: Strip,
}

impl Bake {
    pub async fn run(&self, world: &World, frame: &BindGroup) -> Result<Vec<Vec<[u8; 4]>>, WorldError> {
        let gpu = world.gpu();
        let prelude = switches(&[
            ("HAS_LAYER_LIST", !world.scene().source.material_layers.is_plain()),
            ("IS_HIGH", true),
            ("IS_STARRY", true),
            ("IS_BLOCK", false),
            ("HAS_WATER", false),
            ("HAS_TINT", false),
            ("HAS_MAP_STYLE", false),
        ]) + &world.cuts().prelude();
        let kernel = Kernel::with_prelude(self.module, self.entry, prelude);
        let [columns, rows] = self.strip.sides;
        let most_rows = (STRIP_PIXELS / columns).clamp(1, rows);
        let texels = gpu.storage("strip", 4 * self.planes as u64 * u64::from(columns * most_rows));
        let mut planes =
            Vec::from_iter((0..self.planes).map(|_| Vec::with_capacity(columns as usize * rows as usize)));
        for top in (0..rows).step_by(most_rows as usize) {
            let strip = Strip { top, rows: most_rows.min(rows - top), ..self.strip };
            let own = StripBindings { strip: strip.bytes(), texels: &texels }.bind(gpu);
            let mut batch = Batch::new(gpu);
            batch.dispatch(&kernel, [columns, strip.rows], &[frame, &own]);
            batch.submit();
            let read = gpu.read::<[u8; 4]>(&texels).await?;
            for (plane, part) in planes.iter_mut().zip(read.chunks((columns * strip.rows) as usize)) {
                plane.extend_from_slice(part);
            }
        }
        Ok(planes)
    }
}
