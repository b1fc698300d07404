//! Cuts the gullies of one level, by the stream power law solved implicitly (Braun and Willett, 2013).
//!
//! A stream cuts a share of its own fall, so it cuts nothing where the land is level, and never below its outfall.

use burysu_scene::Refine;
use burysu_tasks::{Cancelled, Progress};

use super::survey::Survey;
use crate::Heightfield;
use crate::math::{greater, smoothstep};
use crate::noise::{hash, noise, turn, wobble};
use crate::routing::{BandedNetwork, outlets};

/// Each routes the water anew, with other leanings, so that no gully follows the grid.
const PASSES: u32 = 4;
/// The share of its fall over one cell that a grown stream cuts in a pass, at the full amount.
const POWER: f32 = 1.25;
/// Finer levels cut less for their size, by this power of their cells, as soil smooths the smallest forms.
pub(super) const FADING: f32 = 0.42;
/// The side of a square, in cells, that feeds a gully's head, and one that feeds a grown stream.
const CATCHMENTS: [f32; 2] = [2.5, 10.5];
/// The most that any stream cuts, in grown streams.
const GREATEST: f32 = 2.2;
/// The true rise over run from which those catchments hold.
const STEEP: f32 = 0.6;
/// How many cells away a cut changes the land.
pub(super) const CUT_REACH: i32 = (SIDES.0 + SPURS) as i32 + 2;
/// In cells: the radii of a gully's bed and of its sides, each with its share of the cut.
const BED: (f32, f32) = (1.4, 0.6);
const SIDES: (f32, f32) = (3.0, 0.8);
/// In cells: the radius over which what was cut is given back, which leaves spurs between the gullies.
const SPURS: f32 = 6.0;
/// The bumps that make water gather: their width in cells, and their height over the fall across one.
pub(super) const BUMPS: (f32, f32) = (3.5, 0.5);
/// The true rise over run at which ground begins to be craggy, and at which its bumps are twice as high.
const CRAGS: [f32; 2] = [0.6, 1.1];
/// In the survey's cells: the width of a kind of rock, and of a patch that favours gullies of one size.
const ROCKS: f32 = 20.0;
const PATCHES: f32 = 7.0;

pub(super) fn cut_gullies(
    land: &mut Heightfield,
    survey: &Survey,
    refine: &Refine,
    level: u32,
    progress: Progress,
) -> Result<(), Cancelled> {
    let (grid, coarse) = (land.grid, survey.land.grid);
    let [cell, survey_cell] = [grid, coarse].map(|grid| grid.cell.element_product().sqrt());
    let seed = hash(level as i32, 0x7265, survey.setting.seed);
    let mut vigour = survey.dissection.clone();
    let strength = refine.amount * libm::powf(2.0 * cell / survey_cell, FADING);
    vigour.update(|dissection, _| strength * dissection);

    let bumps = Heightfield::from_fn(coarse, |_, _, sample| {
        let slope = survey.slopes.heights[sample];
        let crags = 1.0 + smoothstep(CRAGS[0], CRAGS[1], slope / survey.setting.exaggeration);
        BUMPS.1 * crags * cell * slope * vigour.heights[sample]
    })
    .into_resampled(grid);
    land.update(|height, sample| {
        height + bumps.heights[sample] * noise(turn(grid.position_of(sample) / (BUMPS.0 * cell)), seed)
    });
    drop(bumps);

    let softness = Heightfield::from_fn(coarse, |column, row, sample| {
        let place = coarse.position(column, row) / survey_cell;
        let rock = 0.7 * wobble(place / ROCKS, survey.setting.seed, 2) + wobble(place / PATCHES, !seed, 2);
        // Montgomery and Dietrich (1988): the gentler a slope, the more water it takes to begin a channel.
        let slope = survey.slopes.heights[sample] / survey.setting.exaggeration;
        greater(1.0 + refine.variety * rock, 0.2) * (slope / STEEP).clamp(0.15, 1.0).sqrt()
    })
    .into_resampled(grid);
    let (vigour, outlets) = (vigour.into_resampled(grid), outlets(grid, |_| false));
    for pass in 0..PASSES {
        progress.report(pass as f32 / PASSES as f32)?;
        let network = BandedNetwork::descending(land, &outlets, seed.wrapping_add(pass));
        let mut power = Heightfield { grid, heights: vec![1.0; grid.samples()] };
        network.accumulate(&mut power.heights);
        power.update(|area, sample| {
            greater(vigour.heights[sample], 0.0) * stream_power(area, softness.heights[sample])
        });
        let mut cut = land.clone();
        network.climb(&mut cut.heights, |sample, below, own| {
            below + (own - below) / (1.0 + power.heights[sample])
        });
        drop((network, power));
        cut.update(|lowered, sample| land.heights[sample] - lowered);
        // Nothing drains out of the border, which would otherwise stand as a rim.
        for (sample, inner) in grid.border_and_inside() {
            cut.heights[sample] = cut.heights[inner];
        }
        lay_cut(land, &cut, cell);
    }
    Ok(())
}

/// The share of its fall over one cell that a stream cuts, which so many cells drain to.
pub(super) fn stream_power(area: f32, softness: f32) -> f32 {
    let grown = greater(area.sqrt() * softness - CATCHMENTS[0], 0.0) / (CATCHMENTS[1] - CATCHMENTS[0]);
    POWER * grown / (1.0 + grown / GREATEST)
}

/// Gives each stream's cut a bed and sides, and leaves spurs between them. `cell` is in the unit of the grid.
pub(super) fn lay_cut(land: &mut Heightfield, cut: &Heightfield, cell: f32) {
    let [bed, sides] = [BED, SIDES].map(|(radius, _)| cut.blurred(radius * cell));
    let spurs = sides.blurred(SPURS * cell);
    land.update(|height, sample| {
        let given_back = spurs.heights[sample];
        height - BED.1 * (bed.heights[sample] - given_back) - SIDES.1 * (sides.heights[sample] - given_back)
    });
}
