//! Digs a basin with a natural outline, and banks it where the land is too low to hold it.

use glam::Vec2;

use crate::Heightfield;
use crate::math::{compass, greater, lesser, mix, saturate, smooth_max, smooth_min, smoothstep};
use crate::noise::wobble;

/// The rise over run of the ground that is cut above it, and of the outer side of its bank.
const CUT: f32 = 0.5;
const FILL: f32 = 0.3;
/// Against its radius: the farthest that its shore can be from its middle.
pub(super) const FARTHEST_SHORE: f32 = 2.2;

/// Gives the lake's level. Without an `altitude`, that is one at which most of it is cut and little is banked.
pub(super) fn dig(
    land: &mut Heightfield,
    middle: Vec2,
    radius: f32,
    altitude: Option<f32>,
    seed: u32,
) -> f32 {
    let cell = land.grid.cell.max_element();
    let mut rim = compass::<32>().map(|way| land.height(middle + way * radius));
    rim.sort_by(f32::total_cmp);
    let level = altitude.unwrap_or(rim[4]);
    let (usual, relief) = (rim[12], rim[28] - rim[3] + 0.02 * radius);
    let steepest = greater((rim[31].max(land.height(middle)) - level) / CUT, (level - rim[0]) / FILL);
    let reach = 3.0 * cell + 0.6 * radius + 2.5 * greater(steepest, 0.0);
    let outer = radius * FARTHEST_SHORE + reach;
    land.grid.each_within([middle - outer, middle + outer], |sample, place| {
        let height = land.heights[sample];
        let offset = (place - middle) / radius;
        // Bays reach up the low ground, and points stand out on the high.
        let lie = ((height - usual) / relief).clamp(-0.6, 1.0) * 0.6;
        let shape =
            offset.length() * (1.0 + lie) * (1.0 + 0.5 * wobble(offset * 1.25, seed, 4)).clamp(0.72, 1.7);
        let outside = (shape - 1.0) * radius;
        let uneven = 1.0 + 0.45 * wobble(offset * 2.3, seed + 7, 3);
        let shaped = if outside < 0.0 {
            let deepest = 1.5 + lesser(0.07 * radius, 40.0);
            lesser(height, level - 0.15 - deepest * saturate(-outside * uneven / (0.6 * radius)))
        } else {
            // The bank is a little lower where the land is, so that the outlet finds the old way down.
            let crest = level + 0.5 + 0.9 * saturate(outside / (2.0 * cell)) * saturate(0.5 + lie) * uneven;
            let bank = crest - FILL * uneven * greater(outside - 2.0 * cell - 0.08 * radius, 0.0);
            let slope = level + 0.5 + CUT * uneven * outside * outside / (outside + 0.15 * radius);
            let soft = 0.01 + 0.1 * outside;
            smooth_max(
                greater(smooth_min(height, slope, soft), lesser(height, crest)),
                bank,
                lesser(soft, 2.0),
            )
        };
        land.heights[sample] = mix(
            shaped,
            height,
            smoothstep(0.6 * reach, reach, outside.max(offset.length() * radius - radius * FARTHEST_SHORE)),
        );
    });
    level
}
