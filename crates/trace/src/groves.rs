//! The viewport's plants, placed by the same kernel into quadtrees that rays can walk.

use glam::{Vec2, Vec3Swizzles};

use super::{Shoot, Studio};
use crate::raster::plants::{PLACING, Sowing};
use crate::uniform::{Uniform, vec2f};
use crate::{Binding, Buffer, Wgsl};

pub(super) static GROVES: Wgsl = wgsl!("groves.wgsl", GROVE, crate::shading::NOISE);
static SOWING: Wgsl = wgsl!("sow.wgsl", PLACING, GROVES);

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

impl Studio {
    /// `pixel` is the angle that a pixel spans.
    pub(super) fn groves(&self, shoot: &Shoot, pixel: f32) -> (Buffer, [Grove; 4]) {
        let camera = &self.view.camera;
        // Plants are left to the paint where they would be smaller than about a pixel.
        let coarseness = (pixel / 0.002).log2().ceil().clamp(0.0, 3.0) as u32;
        let depths = DEPTHS[usize::from(self.is_modest)].map(|depth| depth - coarseness);
        let sizes = depths.map(|depth| (4 + 4u32.pow(depth + 1) / 3).next_multiple_of(4));
        let buffer = self.gpu.storage("groves", 16 * u64::from(sizes.iter().sum::<u32>()));
        let groves = std::array::from_fn(|layer| {
            let (sowing, depth) = (Sowing::of(&self.view.plants, layer), depths[layer]);
            let cells = (1 << depth) as f32;
            let ahead = if shoot.is_all_round { Vec2::ZERO } else { camera.forward().xz() * 0.3 * cells };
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
            let (plan, mut batch) = (self.gpu.upload("grove", &[grove]), self.gpu.batch());
            let own = [&buffer, &plan].map(Binding::Buffer);
            let kernel = |entry, layer: usize| {
                self.darkroom.kernel(&SOWING, entry, format!("const LAYER = {layer}i;"))
            };
            for row in (0..1 << depth).step_by(ROWS as usize) {
                // The finest models are for plants over 14 pixels tall.
                let sowing = Sowing { first: first.into(), levels: [14.0 * pixel, row as f32], ..sowing };
                batch.run_in_order(
                    &kernel("sow_leaves", layer),
                    [1 << depth, ROWS.min(1 << depth)],
                    &[&self.stage()[..], &[sowing.bound()], &own].concat(),
                );
                batch.flush();
            }
            for level in (0..depth).rev() {
                let sowing = Sowing { layer: level as i32, ..sowing };
                batch.run(
                    &kernel("gather_boxes", 0),
                    [1 << level; 2],
                    &[(15, sowing.bound()), (16, own[0]), (17, own[1])],
                );
            }
            batch.submit();
            grove
        });
        (buffer, groves)
    }
}
