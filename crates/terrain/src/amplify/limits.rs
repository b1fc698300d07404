//! Holds invented detail to what the survey knows: its summits, valley floors, level ground, shore and drainage.

use burysu_scene::Refine;

use super::survey::Survey;
use crate::Heightfield;
use crate::math::{greater, lesser, smoothstep, tangent};
use crate::routing::{Network, OUTLET, outlets};

/// How far a summit may move: in true metres, and as a share of the survey's cell.
const SUMMIT_METRES: f32 = 3.0;
const SUMMIT_SHARE: f32 = 0.04;
/// How much of its height over the lowest ground nearby, or over the shore, a sample may lose or gain.
const SHARE_OF_DEPTH: f32 = 0.85;
/// The detail is whole on slopes this many times as steep as those that are protected.
const CLEAR_OF_FLATS: f32 = 2.5;

/// Sharpening lifts a peak above the survey. This sinks it with its flanks, where a cap would blunt it.
pub(super) fn lower_summits(fine: &mut Heightfield, survey: &Survey) {
    let (coarse, highest) = (survey.land.grid, survey.extremes(greater));
    let mut excess = Heightfield { grid: coarse, heights: vec![0.0; coarse.samples()] };
    for (position, height) in fine.grid.positions().zip(&fine.heights) {
        let nearest = coarse.nearest(position);
        excess.heights[nearest] = greater(excess.heights[nearest], height - highest.heights[nearest]);
    }
    let excess = excess.into_resampled(fine.grid);
    fine.update(|height, sample| height - excess.heights[sample]);
}

/// The land with as much of the change as it may take.
pub(super) fn changed(
    land: &Heightfield,
    mut change: Heightfield,
    survey: &Survey,
    refine: &Refine,
) -> Heightfield {
    let (grid, setting) = (land.grid, survey.setting);
    let cell = setting.grid.cell.max_element();
    let slack = lesser(SUMMIT_METRES, SUMMIT_SHARE * cell) * setting.exaggeration;
    let flat = tangent(refine.protect_flats) * setting.exaggeration;
    let (highest, lowest) = (survey.extremes(greater), survey.extremes(lesser));
    let (bottom, top) = land.range();
    let uneven =
        Heightfield::from_fn(grid, |column, row, _| f32::from(u8::from(!is_level(land, column, row))));
    let inland = uneven.blurred(0.5 * cell);
    change.update(|change, sample| {
        let (height, place) = (land.heights[sample], setting.grid.locate(grid.position_of(sample)));
        let slope = survey.slopes.between(place);
        let share = uneven.heights[sample]
            * smoothstep(0.5, 1.0, inland.heights[sample])
            * smoothstep(flat, CLEAR_OF_FLATS * flat + 1e-6, slope);
        let (descent, slack) = (greater(highest.between(place) - height, 0.0), lesser(slack, top - height));
        let headroom = lesser(descent + slack, top - height);
        let depth = height - greater(lowest.between(place), greater(setting.shore, bottom));
        // An interpolated summit is a dome. Cutting by the root of the descent can make it a point.
        let footroom = slack + descent + (descent * slope * cell).sqrt();
        let room = lesser(if change > 0.0 { headroom } else { footroom }, SHARE_OF_DEPTH * depth);
        if room > 0.0 { share * within(change, room) } else { 0.0 }
    });
    drop((uneven, inland));

    let mut sinks = outlets(grid, |sample| change.heights[sample] == 0.0);
    for (sample, (height, lowest)) in survey.land.heights.iter().zip(&lowest.heights).enumerate() {
        if height == lowest {
            sinks[grid.nearest(setting.grid.position_of(sample))] = OUTLET;
        }
    }
    change.update(|change, sample| land.heights[sample] + change);
    let mut land = change;
    // Any hollow that is not the survey's own is filled to its brim.
    Network::flood(&land, sinks).climb(&mut land.heights, |_, below, own| greater(below, own));
    land
}

/// Whether a sample is a corner of a cell that is exactly level, as a surveyed lake's are.
fn is_level(land: &Heightfield, column: u32, row: u32) -> bool {
    let own = land.at(column, row);
    let is_same = |step| land.heights[land.grid.beside(column, row, step)] == own;
    let is_inside = |(east, south): (i32, i32)| {
        column.wrapping_add_signed(east) < land.grid.columns
            && row.wrapping_add_signed(south) < land.grid.rows
    };
    [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().any(|(east, south)| {
        is_same((east, 0)) && is_same((0, south)) && is_same((east, south)) && is_inside((east, south))
    })
}

/// Nearly the value while it is small, and never as much as `room`.
pub(super) fn within(value: f32, room: f32) -> f32 {
    let square = lesser((value / room) * (value / room), 1e6);
    (room * (square / (1.0 + square * square).sqrt()).sqrt()).copysign(value)
}
