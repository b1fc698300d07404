//! Moves the samples to a river's banks. The true ground does the rest, within its short reach.

use glam::Vec2;

use super::channels::{Channels, Foot};
use super::parts::RiverPoint;
use crate::Heightfield;
use crate::math::{greater, lesser, saturate};
use crate::noise::wobble;

/// The rise over run of a cutting's sides, and of a gorge's.
const SIDES: [f32; 2] = [0.65, 1.5];
/// In metres. The samples along a river lie at least this far over it.
const FREEBOARD: f32 = 0.3;

/// No sample goes under `floor`, and none of a lake's rim goes under that lake.
pub(super) fn carve(land: &mut Heightfield, points: &[RiverPoint], channels: &Channels, floor: f32) {
    let (grid, cell) = (land.grid, land.grid.cell.max_element());
    let corners = |ends: &[RiverPoint], reach: f32| {
        let [from, to] = [ends[0].place(), ends[1].place()];
        [from.min(to) - reach, from.max(to) + reach]
    };
    let depths = Vec::from_iter(points.iter().map(|point| land.height(point.place()) - point.position.y));
    let mut skipped = 0.0;
    for (index, ends) in points.windows(2).enumerate() {
        let depth = greater(depths[index + 1], 0.0);
        let run = ends[0].place().distance(ends[1].place());
        // The sides of a deep cut are much the same from one point to the next, so few need reach all the way.
        skipped += run;
        let is_wide = skipped > 0.15 * depth;
        skipped *= f32::from(!is_wide);
        let below = points[index.saturating_sub(12)].position.y - ends[1].position.y;
        let steep = saturate(below / (12.0 * greater(run, cell * 0.33)) * 5.0);
        let side = SIDES[0] + (SIDES[1] - SIDES[0]) * steep;
        let reach = 1.2 * cell + 3.0 * depth / side * if is_wide { 1.0 } else { 0.1 };
        let breadth = greater(ends[0].half_width, ends[1].half_width) * 1.3;
        grid.each_within(corners(ends, breadth + reach), |sample, place| {
            let foot = Foot::on(&ends[0], &ends[1], place);
            let beyond = greater(foot.distance - breadth, 0.0);
            let height = land.heights[sample];
            // The sides steepen towards the end of the reach, so that nothing beyond it is touched.
            let late = greater(beyond - 0.5 * reach, 0.0);
            let rise = side * (beyond + late * late / greater(reach - beyond, 1e-5));
            // Upstream of a fall, the ground belongs to the water above it.
            let highest = foot.y + 2.0 * FREEBOARD + 4.0 * steep * foot.overshoot;
            if height > highest + 0.6 * rise {
                let uneven = if beyond > cell {
                    1.0 + 0.3 * wobble(place / (9.0 * cell), 9, 3).clamp(-1.3, 1.3)
                } else {
                    1.0
                };
                let rim = lake_round(channels, place)
                    .filter(|&level| height >= level)
                    .map_or(floor, |level| level + 0.01);
                land.heights[sample] = lesser(height, greater(highest + rise * uneven, greater(rim, floor)));
            }
        });
    }
    for ends in points.windows(2).filter(|ends| ends[0].banked() == 1.0 && ends[1].banked() == 1.0) {
        let breadth = ends[0].half_width + 0.8 * cell;
        grid.each_within(corners(ends, breadth), |sample, place| {
            let foot = Foot::on(&ends[0], &ends[1], place);
            let is_in_lake = lake_round(channels, place).is_some_and(|level| land.heights[sample] < level);
            if foot.overshoot < 1e-3 && foot.distance < breadth && !is_in_lake {
                land.heights[sample] = greater(land.heights[sample], ends[1].position.y + FREEBOARD);
            }
        });
    }
}

/// The level of a lake in any of the squares round a sample.
fn lake_round(channels: &Channels, place: Vec2) -> Option<f32> {
    let corners = [Vec2::ONE, -Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
    let lake = corners.iter().find_map(|way| channels.lake_near(place + way * channels.grid.cell * 0.25))?;
    Some(channels.lakes[lake].level)
}

/// Builds a fan of silt out into still water of this `level`, from a mouth that points along `way`.
pub(super) fn raise_delta(
    land: &mut Heightfield,
    mouth: Vec2,
    way: Vec2,
    radius: f32,
    level: f32,
    is_wet: impl Fn(Vec2) -> bool,
) {
    let middle = mouth + way * (0.15 * radius);
    land.grid.each_within([middle - 3.0 * radius, middle + 3.0 * radius], |sample, place| {
        let height = land.heights[sample];
        if height < level && is_wet(place) {
            let out = place.distance(middle) / radius * (1.0 + 0.35 * wobble(place / (0.8 * radius), 13, 2));
            // A plain just over the water, shoals round it, and then a steep front.
            let front = greater(out - 1.5, 0.0) * radius * 0.45;
            let fan = level + 0.55 - 0.55 * out * out - front;
            let most = height + 0.35 * radius * saturate(3.0 - place.distance(middle) / radius);
            land.heights[sample] = greater(height, lesser(fan, most));
        }
    });
}
