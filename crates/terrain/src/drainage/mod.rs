//! Stream-power erosion with real flow routing, from a coarse grid to a fine one.
//!
//! Rivers settle to a slope that falls with the area they drain. Each level routes water over the land, rebuilds
//! the land at those slopes and repeats, then hands its valleys to a level with half the cell. The coarse levels
//! look far beyond the map, so rivers cross its border as they please, and every resolution shares them.

mod level;
mod sweep;
mod valleys;

use burysu_scene::Drainage;
use glam::Vec2;

use crate::base::unit_from;
use crate::math::{greater, lesser, mix, smooth_max};
use crate::{Base, Grid, Heightfield};
use level::Level;

pub(crate) fn tune(name: &str, default: f32) -> f32 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

/// Cells that each level keeps beyond the ground that is wanted, to hide its own border.
const MARGIN: f32 = 12.0;
/// Cells from the centre of the coarsest level to its border.
const ROOT_REACH: f32 = 52.0;

/// Land as its rivers leave it.
pub struct Drained {
    pub land: Heightfield,
    /// How deep the sediment lies, from 0 (bare) to 1, on a grid of its own over the same ground.
    pub alluvium: Heightfield,
}

/// How steeply ground stands, in unit space.
struct Rock {
    talus: f32,
    steepness: f32,
    variety: f32,
    a0: f32,
    headroom: f32,
}

impl Rock {
    fn slope(&self, area: f32, uplift: f32, hardness: f32) -> f32 {
        let swing = hardness * self.variety;
        let strength = swing + (1.0 + swing * swing).sqrt();
        let root = (area + self.a0).sqrt();
        // The area to the power -7/16, by square roots, which every machine rounds alike.
        let river = self.steepness * uplift * root.sqrt().sqrt().sqrt() / root;
        strength * river * self.talus / (river * river + self.talus * self.talus).sqrt()
    }
}

fn window(cell: f32, reach: Vec2) -> Grid {
    let half = (reach / cell * 0.5).ceil() * 2.0;
    Grid { columns: 2 * half.x as u32 + 1, rows: 2 * half.y as u32 + 1, cell: Vec2::splat(cell) }
}

fn rounds(cells_a_side: f32) -> u32 {
    match cells_a_side as u32 {
        ..=32 => tune("R32", 12.0) as u32,
        64 => tune("R64", 6.0) as u32,
        128 => tune("R128", 4.0) as u32,
        256 => tune("R256", 3.0) as u32,
        512 => tune("R512", 3.0) as u32,
        1024 => tune("R1024", 2.0) as u32,
        _ => 2,
    }
}

/// The lowest and the highest of the samples on the map itself.
fn range_on_map(land: &Heightfield, base: &Base) -> (f32, f32) {
    let first = land.grid.locate(-base.reach).round().max(Vec2::ZERO);
    let (column, row, columns) = (first.x as usize, first.y as usize, land.grid.columns as usize);
    let rows = land.heights.chunks_exact(columns).take(land.grid.rows as usize - row).skip(row);
    let heights = rows.flat_map(|heights| &heights[column..columns - column]);
    let (low, high) =
        heights.fold((f32::MAX, f32::MIN), |(low, high), &h| (lesser(h, low), greater(h, high)));
    (if base.has_sea() { 0.0 } else { low }, high)
}

/// The base with its valleys cut, in metres on `grid`.
pub async fn drain(base: &Base, drainage: &Drainage, grid: Grid) -> Drained {
    let wanted = grid.scaled(1.0 / base.size);
    let reach = wanted.extent() * 0.5;
    let talus = libm::tanf(drainage.slope.to_radians()) * base.size / base.recipe.span.max(1e-3);
    let talus = talus.clamp(0.5, 200.0);
    let mut rock = Rock {
        talus,
        steepness: libm::powf(tune("KB", 0.04), drainage.age) * tune("K", 2.0),
        variety: drainage.hardness * tune("V", 0.6),
        headroom: 0.5 * crate::math::smoothstep(0.4, 0.8, drainage.age),
        a0: tune("A0", 1e-6),
    };
    let mut cell = 1.0 / 32.0;
    while reach.max_element() > cell * ROOT_REACH {
        cell *= 2.0;
    }
    let mut level = Level::root(base, window(cell, Vec2::splat(cell * ROOT_REACH))).await;
    let mut floor = None;
    loop {
        for round in 0..rounds(1.0 / cell) {
            if round > 0 {
                level.reroute(base).await;
            }
            level.settle(&rock, base.sink).await;
            if cell >= 1.0 / 64.0 {
                let (low, high) = range_on_map(&level.land, base);
                rock.talus = mix(rock.talus, talus * (high - low).clamp(0.1, 1.0), 0.5);
            }
        }
        let last = cell < wanted.cell.min_element() * 1.3 || cell <= 1.0 / 4096.0;
        if floor.is_none() && (last || cell <= 1.0 / 128.0) {
            floor = Some(valleys::floor_level(&level, drainage.floors * rock.talus / talus).await);
        }
        if tune("LOG", 0.0) > 0.0 {
            eprintln!("{} {:?} talus {}", 1.0 / cell, range_on_map(&level.land, base), rock.talus / talus);
        }
        if last {
            break;
        }
        cell *= 0.5;
        let inside = level.land.grid.extent() * 0.5;
        level = level.refine(base, window(cell, (reach + MARGIN * cell).min(inside))).await;
    }
    let floor = floor.unwrap().resampled(wanted).await;
    let mut land = level.land.resampled(wanted).await;
    let alluvium =
        Heightfield::from_fn(grid, |_, _, sample| floor.heights[sample] - land.heights[sample]).await;
    land.update(|height, sample| smooth_max(height, floor.heights[sample], 0.012)).await;
    let unit = unit_from(range_on_map(&land, base));
    land.update(|height, _| height * unit.x + unit.y).await;
    Drained { land: base.in_metres(land, grid).await, alluvium }
}
