//! The viewport's plants, placed by the same kernel into quadtrees that rays can walk.

use burysu_gpu::{Batch, Buffer, Wgsl, bind_group, uniform, vec2f, wgsl};
use burysu_world::plants::placing::{PLACING, bind_scatter};
use burysu_world::plants::scatter::ScatterParams;
use burysu_world::shading::NOISE;
use glam::{Vec2, Vec3Swizzles};

use crate::scene::TraceScene;
use crate::settings::RenderSettings;

pub(super) static GROVES: Wgsl = wgsl!("groves.wgsl", GROVE, NOISE);
static SOWING: Wgsl = wgsl!("sow.wgsl", PLACING, GROVES, GROVE_BINDINGS);

/// Levels in the quadtrees of trees, shrubs, rocks and grass: at most, and where memory or time is short.
const DEPTHS: [[u32; 4]; 2] = [[11, 10, 9, 9], [10, 8, 8, 8]];
/// Rows of cells in one submit.
const ROWS: u32 = 128;

uniform! {
    /// Where one layer's quadtree lies, on the ground and in the buffer.
    struct Grove in GROVE {
        corner: vec2f,
        width: f32,
        start: u32,
        depth: u32,
        spare_0: u32,
        spare_1: vec2f,
    }
}

bind_group! {
    struct GroveBindings in GROVE_BINDINGS for Kernels {
        groves: StorageMut("array<vec4u>"),
        plan: Storage("Grove"),
    }
}

impl TraceScene {
    /// `pixel` is the angle that a pixel spans.
    pub(super) fn groves(&self, settings: &RenderSettings, pixel: f32) -> (Buffer, [Grove; 4]) {
        let camera = &self.view.camera;
        // Plants are left to the paint where they would be smaller than about a pixel.
        let coarseness = (pixel / 0.002).log2().ceil().clamp(0.0, 3.0) as u32;
        let depths = DEPTHS[usize::from(self.is_modest)].map(|depth| depth - coarseness);
        let sizes = depths.map(|depth| (4 + 4u32.pow(depth + 1) / 3).next_multiple_of(4));
        let buffer = self.gpu.storage("groves", 16 * u64::from(sizes.iter().sum::<u32>()));
        let groves = std::array::from_fn(|layer| {
            let (sowing, depth) = (ScatterParams::of(&self.view.plants, layer), depths[layer]);
            let cells = (1 << depth) as f32;
            let ahead = if settings.is_all_round { Vec2::ZERO } else { camera.forward().xz() * 0.3 * cells };
            let first = (camera.eye().xz() / sowing.cell + ahead - cells * 0.5).floor();
            let margin = 6.0 * (1.0 + sowing.size);
            let [corner, width] = [first - margin, Vec2::splat(cells + 2.0 * margin)]
                .map(|cells| cells * sowing.cell * self.shrink);
            let grove = Grove {
                corner: corner.into(),
                width: width.x,
                start: sizes[..layer].iter().sum(),
                depth,
                ..Grove::default()
            };
            let (plan, mut batch) = (self.gpu.upload("grove", &[grove]), Batch::new(&self.gpu));
            let own = GroveBindings { groves: &buffer, plan: &plan }.bind(&self.gpu);
            let kernel =
                |entry, layer: usize| self.kernels.kernel(&SOWING, entry, format!("const LAYER = {layer}i;"));
            for row in (0..1 << depth).step_by(ROWS as usize) {
                // The finest models are for plants over 14 pixels tall.
                let sowing =
                    ScatterParams { first: first.into(), levels: [14.0 * pixel, row as f32], ..sowing };
                batch.dispatch(
                    &kernel("sow_leaves", layer),
                    [1 << depth, ROWS.min(1 << depth)],
                    &[&self.frame, &bind_scatter(&self.gpu, &sowing), &own],
                );
                batch.flush();
            }
            for level in (0..depth).rev() {
                let sowing = ScatterParams { layer: level as i32, ..sowing };
                batch.dispatch(
                    &kernel("gather_boxes", 0),
                    [1 << level; 2],
                    &[&self.frame, &bind_scatter(&self.gpu, &sowing), &own],
                );
            }
            batch.submit();
            grove
        });
        (buffer, groves)
    }
}
