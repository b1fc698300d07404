//! Bridson's "Fast Poisson Disk Sampling in Arbitrary Dimensions" (2007), in plan, on eligible ground.

use glam::{DVec2, Vec2};

use super::darts::Darts;
use super::layout::Layout;
use super::lookup::Lookup;
use super::random::Random;
use super::rays::RaySampler;
use super::spacing::SpacingGrid;
use crate::Point;

/// Candidates around an active point before it retires.
const TRIES: usize = 30;
/// Fruitless throws before we believe that no island is left unseeded. The first seed is given longer.
const SEED_TRIES: [usize; 2] = [1 << 18, 1 << 10];
/// About how many points a fill leaves in a square one spacing wide.
const PACKING: f64 = 0.65;
/// Fills are allowed this many points, or four times the count. A larger one uses a wider spacing instead.
const MODEST_FILL: usize = 250_000;

/// A point and its place in the shuffle.
type Ranked = (f32, Point);

pub fn place(darts: &Darts, rays: &RaySampler<impl Lookup>) -> Layout {
    let affordable = (4 * darts.count).max(MODEST_FILL) as f64;
    let mut spacing = darts.spacing.max((PACKING * rays.area() / affordable).sqrt());
    let mut ranked = fill(rays, spacing, darts.random);
    while (1..darts.count).contains(&ranked.len()) && spacing > darts.spacing {
        spacing = darts.spacing.max(spacing / 2.0);
        ranked = fill(rays, spacing, darts.random);
    }
    ranked
        .sort_unstable_by_key(|(rank, point)| [*rank, point.position.x, point.position.z].map(f32::to_bits));
    // A fill misses small patches of eligible ground, and leaves gaps between its points.
    darts.topped_up(ranked.iter().take(darts.count).map(|&(_, point)| point).collect())
}

fn fill(rays: &RaySampler<impl Lookup>, spacing: f64, mut random: Random) -> Vec<Ranked> {
    let mut grid = SpacingGrid::new(spacing, MODEST_FILL.min((rays.area() / (spacing * spacing)) as usize));
    let mut ranked = Vec::new();
    let mut plant = |at: Vec2, random: &mut Random| {
        let (point, weight) =
            grid.is_clear(at).then(|| rays.cast(at))?.filter(|&(_, weight)| weight > 0.0)?;
        grid.insert(at);
        // Exponential waiting times (Efraimidis and Spirakis) make a shuffle in which heavy points come early.
        ranked.push(((libm::log(1.0 - random.pair().x).abs() / weight) as f32, point));
        Some(at)
    };
    let mut active = Vec::new();
    let [mut seed_tries, later_tries] = SEED_TRIES;
    while let Some(seed) = (0..seed_tries).find_map(|_| plant(rays.aim(&mut random), &mut random)) {
        seed_tries = later_tries;
        active.push(seed);
        while !active.is_empty() {
            let chosen = random.below(active.len());
            let centre = active[chosen].as_dvec2();
            let around = |_| plant((centre + annulus(&mut random) * spacing).as_vec2(), &mut random);
            match (0..TRIES).find_map(around) {
                Some(at) => active.push(at),
                None => drop(active.swap_remove(chosen)),
            }
        }
    }
    ranked
}

/// Even between radii 1 and 2.
fn annulus(random: &mut Random) -> DVec2 {
    loop {
        let offset = random.pair() * 4.0 - 2.0;
        if (1.0..4.0).contains(&offset.length_squared()) {
            return offset;
        }
    }
}
