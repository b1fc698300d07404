//! The land beyond a terrain's edge.

use glam::Vec2;

use crate::math::{lesser, mix, smoothstep};
use crate::noise::wobble;
use crate::rows::tabulate_pairs;
use crate::{Grid, Ground, Heightfield};

/// Gives `outer` the heights of `inner`, which lies in its middle, and bends it to meet it along its edge.
pub fn stitch(outer: &mut Heightfield, inner: &Heightfield) {
    let (grid, reach) = (outer.grid, inner.grid.extent() * 0.5);
    let samples = (inner.grid.extent() / grid.cell).round().max(Vec2::ONE) + 1.0;
    let shared = inner.grid.with_samples(samples.x as u32, samples.y as u32);
    let gap_at = |column, row, _| {
        let position = shared.position(column, row);
        inner.height(position) - outer.height(position)
    };
    let gap = Heightfield::from_fn(shared, gap_at);
    let side = inner.grid.extent().max_element();
    let broad_gap = gap.softened(side * 0.04);
    let columns = grid.columns as usize;
    outer.update(|height, sample| {
        let position = grid.position((sample % columns) as u32, (sample / columns) as u32);
        let nearest = position.clamp(-reach, reach);
        let away = position.distance(nearest) / side;
        if away > 0.25 {
            return height;
        }
        let place = shared.locate(nearest);
        let gap = mix(gap.between(place), broad_gap.between(place), smoothstep(0.0, 0.03, away));
        height + gap * smoothstep(0.25, 0.0, away)
    });
}

/// Land carried on over a wider grid, as ever more bent reflections of itself. Sea stays sea.
pub fn reflected(ground: &Ground, grid: Grid) -> Ground {
    let own = ground.land.grid;
    let (reach, side) = (own.extent() * 0.5, own.extent().max_element());
    let samples = (own.extent() / grid.cell).ceil().max(Vec2::ONE) + 1.0;
    let coarse = ground.land.resampled(own.with_samples(samples.x as u32, samples.y as u32));
    let dryness = |_, _, sample: usize| f32::from(u8::from(coarse.heights[sample] > 0.0));
    let dryness = Heightfield::from_fn(coarse.grid, dryness).softened(side * 0.12);
    let seabed = coarse.softened(side * 0.12);
    let shoulder = coarse.percentile(0.8);
    let sample_at = |column, row, _| {
        let position = grid.position(column, row);
        let nearest = position.clamp(-reach, reach);
        let away = position.distance(nearest) / side;
        let bend = Vec2::new(wobble(position / side * 1.3, 1, 2), wobble(position / side * 1.3, 7, 2));
        let bent = position + bend * side * lesser(away * 0.6, 0.3);
        let source = reach - ((bent + reach).rem_euclid(reach * 4.0) - reach * 2.0).abs();
        let edge = coarse.grid.locate(nearest);
        let at_sea = smoothstep(0.7, 0.3, dryness.between(edge)) * smoothstep(0.0, 0.12, away);
        let deep = lesser(seabed.between(edge), 0.0) - lesser(away, 0.5) * side * 0.01;
        let place = own.locate(source).round().clamp(Vec2::ZERO, own.cells());
        let maps = ground.maps[place.y as usize * own.columns as usize + place.x as usize];
        let height = coarse.between(coarse.grid.locate(source));
        // A famous summit must not stand on the horizon twice.
        let height = mix(height, lesser(height, shoulder), 0.7 * smoothstep(0.0, 0.3, away));
        // Rivers would run uphill in a reflection.
        (mix(height, lesser(height, deep), at_sea), maps & !255 | (maps & 255).min(150))
    };
    let (heights, maps) = tabulate_pairs(grid, sample_at);
    Ground::new(Heightfield { grid, heights }, maps)
}
