//! The sky, and the sea or the plain that runs to the horizon. A deferred frame finds both along each ray instead.

use burysu_gpu::{Batch, Gpu, Wgsl, wgsl};

use crate::drawable::{Drawable, FrameContext, Phase};
use crate::ground::{PATCHES, PatchGrid};
use crate::lighting::shaders::FORWARD_LIGHT;
use crate::pass::Pass;
use crate::pipelines::PipelineSpec;

static BACKDROP: Wgsl = wgsl!("backdrop.wgsl", FORWARD_LIGHT, PATCHES);

/// As in `backdrop.wgsl`.
const SCREEN_BANDS: u32 = 8;

pub struct Backdrop {
    grid: PatchGrid,
    has_plane: bool,
}

impl Backdrop {
    pub fn new(gpu: &Gpu, patch_side: u16) -> Self {
        Self { grid: PatchGrid::new(gpu, patch_side), has_plane: false }
    }
}

impl Drawable for Backdrop {
    fn prepare(&mut self, _: &mut Batch, context: &mut FrameContext) {
        self.has_plane = context.variant.has_land || context.variant.has_water;
    }

    fn draws_in(&self, phase: Phase) -> bool {
        phase == Phase::Forward
    }

    fn draw(&self, pass: &mut Pass, _: Phase) {
        if self.has_plane {
            pass.set_pipeline(&PipelineSpec::new(&BACKDROP, "plane_vertex", Some("plane_pixel")), &[]);
            self.grid.draw(pass, SCREEN_BANDS);
        }
        pass.set_pipeline(&PipelineSpec::new(&BACKDROP, "sky_vertex", Some("sky_pixel")), &[]);
        self.grid.draw(pass, SCREEN_BANDS);
    }
}
