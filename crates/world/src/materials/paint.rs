//! Turns the strokes on material layers into weights, a tile at a time.
//!
//! Strokes are laid from the newest down, each on what the newer ones leave uncovered. An erasure weakens the older
//! paint of its own layer, so whatever was painted beneath shows again. It is also kept as a map of its own, which
//! takes the layer away where its rules or its mask put it.
//!
//! A tile remembers the stretches of strokes that reach it, and is worked out again only when those change. So one
//! movement of the pointer costs the few tiles under the brush, however long the stroke is and however many there are.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use burysu_scene::{Brush, ItemId, Stroke};
use burysu_terrain::{Grid, each_painted_sample};
use glam::{UVec2, Vec2};

/// Samples along a side of a tile.
const TILE_SIDE: u32 = 64;

/// One of a layer's two painted maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PaintMap {
    pub layer: ItemId,
    pub is_erasure: bool,
}

impl PaintMap {
    pub fn of(stroke: &Stroke) -> Option<Self> {
        Some(Self { layer: stroke.item?, is_erasure: stroke.brush == Brush::Erase })
    }
}

/// A rectangle of samples whose paint has changed.
pub(super) struct PaintedTile {
    pub corner: UVec2,
    pub size: UVec2,
    /// Row by row. A map that is left out is zero here.
    pub weights: BTreeMap<PaintMap, Vec<u8>>,
}

/// What has been painted on one grid so far.
pub(super) struct PaintTiles {
    grid: Grid,
    /// By row and column, a hash of all that reaches each tile that anything reaches.
    painted: BTreeMap<[u32; 2], u64>,
}

/// The strokes that reach a tile, oldest first.
#[derive(Default)]
struct Reach<'a> {
    strokes: Vec<&'a Arc<Stroke>>,
    hasher: DefaultHasher,
}

impl PaintTiles {
    pub fn blank(grid: Grid) -> Self {
        Self { grid, painted: BTreeMap::new() }
    }

    /// Gives the tiles that these strokes make different.
    pub fn repaint(&mut self, strokes: &[Arc<Stroke>]) -> Vec<PaintedTile> {
        let reached = self.reached_by(strokes);
        let painted = BTreeMap::from_iter(reached.iter().map(|(&tile, reach)| (tile, reach.hasher.finish())));
        let cleared = self.painted.keys().filter(|tile| !painted.contains_key(*tile));
        let changed = painted.keys().filter(|tile| self.painted.get(*tile) != painted.get(*tile));
        let tile = |tile: &[u32; 2]| self.tile(*tile, reached.get(tile).map_or(&[], |reach| &reach.strokes));
        let tiles = cleared.chain(changed).map(tile).collect();
        self.painted = painted;
        tiles
    }

    fn reached_by<'a>(&self, strokes: &'a [Arc<Stroke>]) -> BTreeMap<[u32; 2], Reach<'a>> {
        let mut reached = BTreeMap::<_, Reach>::new();
        for stroke in strokes {
            // A path is thinned before it is drawn, which moves it by less than this.
            let reach = stroke.radius * 1.25 + self.grid.cell.max_element();
            let ends = stroke.points.iter().map(|&point| Vec2::from(point));
            for (from, to) in ends.clone().take(1).chain(ends.clone()).zip(ends) {
                let corners = [from.min(to) - reach, from.max(to) + reach];
                let [first, last] = corners.map(|corner| {
                    self.grid.locate(corner).clamp(Vec2::ZERO, self.grid.cells()).as_uvec2() / TILE_SIDE
                });
                for tile in
                    (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| [row, column]))
                {
                    let own = reached.entry(tile).or_default();
                    if !own.strokes.last().is_some_and(|last| std::ptr::eq(*last, stroke)) {
                        own.strokes.push(stroke);
                        let settings = [stroke.radius, stroke.strength].map(f32::to_bits);
                        (stroke.item, stroke.brush == Brush::Erase, settings).hash(&mut own.hasher);
                    }
                    [from.x, from.y, to.x, to.y].map(f32::to_bits).hash(&mut own.hasher);
                }
            }
        }
        reached
    }

    fn tile(&self, [row, column]: [u32; 2], strokes: &[&Arc<Stroke>]) -> PaintedTile {
        let corner = UVec2::new(column, row) * TILE_SIDE;
        let size = (UVec2::from(self.grid.sides()) - corner).min(UVec2::splat(TILE_SIDE));
        // A grid is centred on the origin, so the strokes are moved to it.
        let grid = Grid { columns: size.x, rows: size.y, cell: self.grid.cell };
        let middle = self.grid.position(corner.x, corner.y) - grid.position(0, 0);
        let mut uncovered = vec![1.0; grid.samples()];
        let mut maps = BTreeMap::<PaintMap, Vec<f32>>::new();
        for stroke in strokes.iter().rev() {
            let Some(map) = PaintMap::of(stroke) else { continue };
            let points = stroke.points.iter().map(|&point| (Vec2::from(point) - middle).into()).collect();
            let moved = Stroke { points, ..***stroke };
            let mut own = maps.remove(&map).unwrap_or_else(|| vec![0.0; grid.samples()]);
            let erased = maps.get(&PaintMap { is_erasure: true, ..map });
            each_painted_sample(&moved, grid, |sample, pressure| {
                if map.is_erasure {
                    own[sample] += (1.0 - own[sample]) * pressure;
                } else {
                    let laid =
                        uncovered[sample] * pressure * erased.map_or(1.0, |erased| 1.0 - erased[sample]);
                    own[sample] += laid;
                    uncovered[sample] -= laid;
                }
            });
            maps.insert(map, own);
        }
        let weights = maps.into_iter().map(|(map, weights)| (map, as_bytes(&weights))).collect();
        PaintedTile { corner, size, weights }
    }
}

pub(super) fn as_bytes(weights: &[f32]) -> Vec<u8> {
    weights.iter().map(|weight| (weight * 255.0 + 0.5) as u8).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stroke(brush: Brush, layer: u32, points: &[[f32; 2]]) -> Arc<Stroke> {
        let item = Some(ItemId(layer));
        Arc::new(Stroke { brush, item, radius: 8.0, strength: 1.0, points: points.to_vec(), algorithm: 2 })
    }

    #[test]
    fn lengthening_a_stroke_paints_only_the_tiles_under_the_brush() {
        let mut tiles = PaintTiles::blank(Grid::square(513, 512.0));
        let path = Vec::from_iter((0..=40).map(|step| [step as f32 * 10.0 - 220.0, 30.0]));
        let strokes = |points: usize| [stroke(Brush::Paint, 1, &path[..points])];
        assert_eq!(tiles.repaint(&strokes(39)).len(), 7);
        assert_eq!(tiles.repaint(&strokes(39)).len(), 0);
        assert_eq!(tiles.repaint(&strokes(41)).len(), 1);
        assert!(tiles.repaint(&[]).iter().map(|tile| tile.weights.len()).eq([0; 7]));
    }

    #[test]
    fn the_newest_paint_is_on_top_until_it_is_erased() {
        let dabs = [(Brush::Paint, 1), (Brush::Paint, 2), (Brush::Erase, 2), (Brush::Paint, 2)];
        let strokes = dabs.map(|(brush, layer)| stroke(brush, layer, &[[0.0; 2]]));
        let middle = |count: usize| {
            let tile = PaintTiles::blank(Grid::square(33, 32.0)).repaint(&strokes[..count]).remove(0);
            [1, 2].map(|layer| {
                tile.weights[&PaintMap { layer: ItemId(layer), is_erasure: false }][16 * 33 + 16]
            })
        };
        assert_eq!([2, 3, 4].map(middle), [[0, 255], [255, 0], [0, 255]]);
    }
}
