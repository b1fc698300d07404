//! Reads the land for the places that a flight should pass.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use burysu_terrain::{Grid, Heightfield};
use glam::{IVec2, Vec2};

/// Samples along a side of the map: enough to tell valleys apart, and few enough to search at once.
const SIDE: i32 = 97;
/// Shares of the map's side: from the lesser peak to the summit, and the least that a valley flight covers.
const PEAK_DISTANCE: f32 = 0.42;
const SHORTEST_VALLEY: f32 = 0.36;
/// The slope up to the skyline, about 7°, at which a flight's last view has both land and sky.
const BEST_SKYLINE: f32 = 0.13;

/// A coarse map of the land, from 0 at the water or the lowest ground to 1 at the summit.
pub(super) struct CoarseMap {
    grid: Grid,
    heights: Vec<f32>,
    /// The metres from 0 to 1.
    relief: f32,
}

fn cells() -> impl Iterator<Item = IVec2> + Clone {
    (0..SIDE * SIDE).map(|index| IVec2::new(index % SIDE, index / SIDE))
}

fn index(cell: IVec2) -> usize {
    cell.clamp(IVec2::ZERO, IVec2::splat(SIDE - 1)).dot(IVec2::new(1, SIDE)) as usize
}

/// 0 in the middle of the map, 1 at its edge.
fn outwardness(cell: IVec2) -> f32 {
    (cell - SIDE / 2).abs().max_element() as f32 / (SIDE / 2) as f32
}

fn around(radius: i32) -> impl Iterator<Item = IVec2> {
    (0..9).filter(|&step| step != 4).map(move |step| IVec2::new(step % 3 - 1, step / 3 - 1) * radius)
}

impl CoarseMap {
    pub fn of(field: &Heightfield, (floor, top): (f32, f32)) -> Self {
        let mut map = Self {
            grid: field.grid.with_samples(SIDE as u32, SIDE as u32),
            heights: Vec::new(),
            relief: top - floor,
        };
        let share = |cell| ((field.height(map.position(cell)) - floor) / (top - floor).max(1e-6)).max(0.0);
        map.heights = cells().map(share).collect();
        map
    }

    fn position(&self, cell: IVec2) -> Vec2 {
        self.grid.position(cell.x as u32, cell.y as u32)
    }

    fn best(&self, score: impl Fn(IVec2) -> f32) -> IVec2 {
        cells().max_by(|&one, &other| score(one).total_cmp(&score(other))).unwrap_or_default()
    }

    /// Past a lesser peak, and on to the summit.
    pub fn over_the_mountains(&self) -> Vec<Vec2> {
        let height = |cell| self.heights[index(cell)] - outwardness(cell).powi(4) * 0.5;
        let summit = self.best(height);
        let away = |cell: IVec2| ((cell - summit).as_vec2().length() / SIDE as f32 - PEAK_DISTANCE).abs();
        let [from, to] =
            [self.best(|cell| height(cell) - away(cell) * 6.0), summit].map(|cell| self.position(cell));
        let along = to - from;
        let aside = (to - from).perp();
        [(-0.4, -0.1), (-0.05, 0.06), (0.3, 0.0), (0.62, -0.06)]
            .map(|(on, off)| from + along * on + aside * off)
            .to_vec()
    }

    /// The cheapest way out from the deepest valley, where high ground and open ground both cost more.
    pub fn through_the_valley(&self) -> Vec<Vec2> {
        let walls = |cell| {
            let rises = [4, 8, 12].into_iter().flat_map(around).map(|step| self.heights[index(cell + step)]);
            rises.sum::<f32>() / 24.0 - self.heights[index(cell)]
        };
        let depths = Vec::from_iter(cells().map(walls));
        let deepest = depths.iter().fold(1e-6, |most: f32, &depth| most.max(depth));
        let cost = |cell| {
            let height = self.heights[index(cell)];
            let openness = (1.0 - depths[index(cell)] / deepest).min(1.5);
            // Every step costs something, a ridge far more than a way round it, and the map's edge is shunned.
            let climbing = 0.02 + height * 2.0 + (height * 4.0).powi(3);
            climbing + openness.powi(2) * 0.5 + outwardness(cell).powi(6)
        };
        let costs = Vec::from_iter(cells().map(cost));
        let farthest_cheap = |start: IVec2, least: f32| {
            let (totals, ways) = cheapest_ways(&costs, start);
            let away = |cell: IVec2| (cell - start).as_vec2().length() / SIDE as f32;
            let end = self
                .best(|cell| if away(cell) < least { f32::MIN } else { -totals[index(cell)] / away(cell) });
            Vec::from_iter(std::iter::successors(Some(end), |&cell| ways[index(cell)]))
        };
        let heart = self.best(|cell| -costs[index(cell)]);
        let mut way = farthest_cheap(farthest_cheap(heart, 0.25)[0], SHORTEST_VALLEY);
        // The best ending has land ahead, but no wall that shuts out the sky.
        let view_ahead = |from: IVec2, to: IVec2| {
            let slope = |step: i32| {
                let cell = to + ((to - from).as_vec2().normalize_or_zero() * step as f32).as_ivec2();
                let rise = (self.heights[index(cell)] - self.heights[index(to)]) * self.relief;
                rise / (self.grid.cell.max_element() * step as f32)
            };
            -((3..30).map(slope).fold(0.0, f32::max) - BEST_SKYLINE).abs()
        };
        let last = way.len() - 1;
        let near = way.len() / 4;
        if view_ahead(way[near], way[0]) > view_ahead(way[last - near], way[last]) {
            way.reverse();
        }
        let mean = |cells: &[IVec2]| {
            cells.iter().map(|&cell| self.position(cell)).sum::<Vec2>() / cells.len() as f32
        };
        way.windows(5).step_by(4).map(mean).collect()
    }
}

/// Dijkstra's search: the least total cost to each cell, and the cell before it on that way.
fn cheapest_ways(costs: &[f32], start: IVec2) -> (Vec<f32>, Vec<Option<IVec2>>) {
    let mut totals = vec![f32::INFINITY; costs.len()];
    let mut ways = vec![None; costs.len()];
    totals[index(start)] = 0.0;
    // Floats that are not negative sort as their bits do.
    let mut frontier = BinaryHeap::from([Reverse((0, start.to_array()))]);
    while let Some(Reverse((_, cell))) = frontier.pop() {
        let cell = IVec2::from(cell);
        for (next, length) in around(1).map(|step| (cell + step, step.as_vec2().length())) {
            let total = totals[index(cell)] + costs[index(next)] * length;
            if outwardness(next) <= 1.0 && total < totals[index(next)] {
                totals[index(next)] = total;
                ways[index(next)] = Some(cell);
                frontier.push(Reverse((total.to_bits(), next.to_array())));
            }
        }
    }
    (totals, ways)
}
