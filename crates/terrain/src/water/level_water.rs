//! Finds the lakes of a survey, which records their surfaces as ground that is exactly level.

use super::basins::{Basins, Flood};

/// In metres. Resampling leaves level ground this uneven.
const TOLERANCE: f32 = 0.004;
/// In metres. The water lies this far over its samples.
const COVER: f32 = 0.1;
/// A patch needs so many of the survey's own cells.
const LEAST_CELLS: f32 = 30.0;
/// All but this share of its rim must be higher than it is. A lake has an outlet, and surveys have faults.
const MOST_LOWER: f32 = 0.12;

/// The largest first. `source_cell` is the square metres of one of the survey's cells.
pub(super) fn level_water(basins: &Basins, source_cell: f32) -> Vec<Flood> {
    let (grid, heights) = (basins.floor.grid, &basins.floor.heights);
    let columns = grid.columns as usize;
    let least = (LEAST_CELLS * (source_cell / grid.cell.element_product()).max(1.0)) as usize;
    let mut is_seen = vec![false; heights.len()];
    let mut patches = Vec::new();
    for seed in 0..heights.len().saturating_sub(columns + 1) {
        let level = heights[seed];
        let is_level = |sample: usize| (heights[sample] - level).abs() <= TOLERANCE;
        if is_seen[seed]
            || level <= basins.sea
            || ![1, columns, columns + 1].iter().all(|step| is_level(seed + step))
        {
            continue;
        }
        is_seen[seed] = true;
        let (mut samples, mut rim, mut done, mut on_edge) = (vec![seed], Vec::new(), 0, 0);
        while let Some(&sample) = samples.get(done) {
            on_edge += usize::from(basins.neighbours(sample).count() < 8);
            for next in basins.neighbours(sample) {
                if !is_level(next) {
                    rim.push(next);
                } else if !std::mem::replace(&mut is_seen[next], true) {
                    samples.push(next);
                }
            }
            done += 1;
        }
        // Each sample of the rim was met about three times.
        if samples.len() >= least
            && on_edge * 3 < rim.len()
            && !samples.iter().any(|&own| basins.is_taken(own))
        {
            patches.push((Flood { level: level + COVER, samples }, rim));
        }
    }
    let step = step_of(heights);
    patches.retain(|(flood, rim)| {
        // The rim itself may ring from resampling, so what counts is the ground just beyond it.
        let rise = |&sample: &usize| {
            let rises = basins.neighbours(sample).map(|next| heights[next] - (flood.level - COVER));
            rises.fold(0.0, |most: f32, rise| if rise.abs() > most.abs() { rise } else { most })
        };
        let rises = Vec::from_iter(rim.iter().map(rise));
        let share = |counts: &dyn Fn(f32) -> bool| {
            rises.iter().filter(|&&rise| counts(rise)).count() as f32 / rises.len() as f32
        };
        // A tread of a survey with coarse steps is level too, but is only one step under the next.
        share(&|rise| rise < 0.0) <= MOST_LOWER && share(&|rise| rise > 1.5 * step) > 0.5
    });
    let mut floods = Vec::from_iter(patches.into_iter().map(|(flood, _)| flood));
    floods.sort_by_key(|flood| std::cmp::Reverse(flood.samples.len()));
    floods
}

/// The least difference between the heights of level ground, or 0 if there are too few to tell.
fn step_of(heights: &[f32]) -> f32 {
    const LEAST_LEVELS: usize = 8;
    let runs = heights.chunk_by(|one, next| (one - next).abs() <= TOLERANCE).filter(|run| run.len() > 3);
    let mut levels = Vec::from_iter(runs.map(|run| run[0]));
    levels.sort_unstable_by(f32::total_cmp);
    let mut steps =
        Vec::from_iter(levels.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > COVER));
    steps.sort_unstable_by(f32::total_cmp);
    if steps.len() < LEAST_LEVELS { 0.0 } else { steps[steps.len() / 4] }
}
