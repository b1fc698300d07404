//! Turns the smooth mounds that strokes raise into mountains, and touches nothing else.
//!
//! What was raised is drained by itself, as islands in a sea, so its rivers run outward whatever lay beneath. The
//! result is sunk a little into a gentle apron, which leaves spurs standing out of fans in place of the brush's round
//! edge, and is scaled until its summits are as high as they were drawn. Ground that was carved keeps its old valleys.

use burysu_scene::Drainage;
use burysu_tasks::{Cancelled, Progress};

use super::rivers::Rivers;
use crate::math::{greater, lesser, mix, smooth_max, smoothstep};
use crate::noise::wobble;
use crate::{Base, Ground, Heightfield, MapParams, TerrainMaps};

// Lengths are in sides of the map.

/// How far round a place counts as the same mountain.
const NEAR: f32 = 0.08;
/// The height of an island with full uplift.
const SPAN: f32 = 0.15;
/// The rivers may build this many times as high as was drawn, so that little of the smooth mound shows.
const HEADROOM: f32 = 3.0;
/// The share of a mound's height that bays take out of its sides, so that it is not round.
const RAGGED: f32 = 0.4;
/// A mountain is this much younger than the land, since old rivers would leave too little of it.
const YOUTH: f32 = 0.4;
/// Below this share of the drawn summit the ridges are lowered, by up to a half, and run out as spurs.
const FOOT: f32 = 0.8;
/// The share of its height by which a mountain is sunk into its apron.
const SINK: f32 = 0.05;
/// The apron's share of the drawn height.
const APRON: f32 = 0.25;
/// Scaling by more would make walls of the valley sides.
const MOST_GAIN: f32 = 3.0;
/// The rise that buries the old valleys, and the share of their depth that it takes.
const BURIAL: f32 = 0.03;
const MOST_BURIED: f32 = 0.8;

/// `sculpted` is the `drained` land with strokes on it.
pub(crate) fn regrow(
    map: &MapParams,
    drainage: &Drainage,
    drained: &Heightfield,
    mut sculpted: Ground,
    progress: Progress,
) -> Result<Ground, Cancelled> {
    let grid = drained.grid;
    let flattened = &sculpted.brushwork.flattened;
    let raised = Heightfield::from_fn(grid, |_, _, sample| {
        let rise = sculpted.land.heights[sample] - drained.heights[sample];
        greater(rise, 0.0) * (1.0 - flattened.get(sample).unwrap_or(&0.0))
    });
    if raised.range().1 == 0.0 {
        return Ok(sculpted);
    }
    let near = NEAR * map.size;
    let mut ceiling = raised.softened(near);
    ceiling.update(|around, sample| match raised.heights[sample] {
        0.0 => 0.0,
        rise => {
            let bay = smoothstep(-0.6, 0.6, wobble(grid.position_of(sample) / (2.0 * near), map.seed, 2));
            HEADROOM * greater(rise - RAGGED * bay * greater(around, 0.0), 0.0)
        }
    });
    let islands = Base::islands(ceiling, map.size * SPAN, map.seed);
    // Ice and sediment belong to the main valleys, which have them already.
    let young = Drainage { amount: 1.0, age: drainage.age * YOUTH, glaciers: 0.0, floors: 0.0, ..*drainage };
    let Ground { land: grown, maps, .. } = Rivers::new(&islands, &young).cut(&islands, grid, progress)?;
    drop(islands);

    let [drawn_summits, grown_summits] = [&raised, &grown].map(|field| summits(field, near));
    let smooth = drained.softened(near);
    let buried = |sample: usize| smoothstep(0.0, BURIAL * map.size, raised.heights[sample]);
    sculpted.land.update(|height, sample| {
        let rise = raised.heights[sample];
        if rise == 0.0 {
            return height;
        }
        let gain =
            lesser(drawn_summits.heights[sample] / greater(grown_summits.heights[sample], 1e-9), MOST_GAIN);
        let summit = grown_summits.heights[sample];
        let foot = smoothstep(0.0, FOOT * drawn_summits.heights[sample] + 1e-9, rise);
        let sunk = (grown.heights[sample] * mix(0.5, 1.0, foot) - SINK * summit) / (1.0 - SINK);
        let mountain = smooth_max(sunk * gain, APRON * rise, APRON * rise * 0.5 + 1e-9);
        height - rise
            + mountain
            + (smooth.heights[sample] - drained.heights[sample]) * buried(sample) * MOST_BURIED
    });
    for (sample, own) in sculpted.maps.iter_mut().enumerate() {
        *own = TerrainMaps::mix(*own, maps[sample], lesser(4.0 * buried(sample), 1.0));
    }
    Ok(sculpted)
}

/// The height of the highest ground near each sample, as a smooth field. At a summit it is that summit's own.
fn summits(field: &Heightfield, near: f32) -> Heightfield {
    const REACH: i32 = 4;
    let cells = (field.grid.extent() / near * REACH as f32).ceil().min(field.grid.cells());
    let grid = field.grid.with_samples(cells.x as u32 + 1, cells.y as u32 + 1);
    let mut pooled = Heightfield { grid, heights: vec![0.0; grid.samples()] };
    for (position, &height) in field.grid.positions().zip(&field.heights).filter(|(_, height)| **height > 0.0)
    {
        let place = grid.locate(position).round().min(cells).as_uvec2();
        let highest = &mut pooled.heights[(place.y * grid.columns + place.x) as usize];
        *highest = greater(*highest, height);
    }
    let spread = Heightfield::from_fn(grid, |column, row, _| {
        let span = |middle: u32, count: u32| {
            middle.saturating_sub(REACH as u32)..count.min(middle + REACH as u32 + 1)
        };
        let window =
            span(row, grid.rows).flat_map(|row| span(column, grid.columns).map(move |column| (column, row)));
        window.fold(0.0, |highest, (column, row)| greater(highest, pooled.at(column, row)))
    });
    spread.blurred(near).resampled_within(field.grid)
}
