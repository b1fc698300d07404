//! Where an export's tiles lie.

use burysu_terrain::{Grid, Heightfield, Window};
use glam::{BVec2, DVec2, UVec2, Vec2};
use serde::{Deserialize, Serialize};

/// A rectangle of samples, as the manifest lists it. Neighbours share their edge.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tile {
    pub(crate) x: u32,
    pub(crate) y: u32,
    /// Its first sample in the whole grid.
    pub(crate) column: u32,
    pub(crate) row: u32,
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// Its heights and then its maps, or else the manifest in its folder.
    pub(crate) files: Vec<String>,
}

impl Tile {
    /// So many across and down, row by row from the north-west, and with no files yet.
    pub(crate) fn all(grid: Grid, counts: [u32; 2]) -> impl Iterator<Item = Self> {
        let edge = move |axis: usize, index: u32| index * (grid.sides()[axis] - 1) / counts[axis];
        (0..counts[0] * counts[1]).map(move |index| {
            let (x, y) = (index % counts[0], index / counts[0]);
            let (column, row) = (edge(0, x), edge(1, y));
            let (width, height) = (edge(0, x + 1) - column + 1, edge(1, y + 1) - row + 1);
            Self { x, y, column, row, width, height, files: Vec::new() }
        })
    }

    /// Such as `x0_y0`.
    pub fn name(&self) -> String {
        format!("x{}_y{}", self.x, self.y)
    }

    pub fn window(&self) -> Window {
        Window { first: UVec2::new(self.column, self.row), sides: UVec2::new(self.width, self.height) }
    }
}

/// How the scene of one tile lies in the whole. Its own places are measured from its middle.
pub struct TilePlacement {
    pub(crate) tile: Tile,
    pub(crate) whole: Grid,
    /// The lowest and the highest ground of the whole, so that all tiles round their heights alike.
    pub(crate) range: (f32, f32),
    /// Its heights with those just beyond its edges, so that its slopes meet its neighbours'.
    pub(crate) with_border: Heightfield,
}

impl TilePlacement {
    pub(crate) fn centre(&self) -> DVec2 {
        self.tile.window().centre(self.whole)
    }

    /// Its north-west corner, in cells from the middle of the whole.
    pub(crate) fn corner(&self) -> DVec2 {
        self.tile.window().first.as_dvec2() - self.whole.cells().as_dvec2() * 0.5
    }

    /// The corners of what belongs to it, from its middle. An outer tile has all that lies beyond the land.
    pub(crate) fn bounds(&self) -> [Vec2; 2] {
        let window = self.tile.window();
        let half = window.grid(self.whole).extent() * 0.5;
        let reach = |is_outer: BVec2| Vec2::select(is_outer, Vec2::INFINITY, half);
        let is_last = (window.first + window.sides).cmpeq(self.whole.sides().into());
        [-reach(window.first.cmpeq(UVec2::ZERO)), reach(is_last)]
    }

    /// Whether a place of the whole belongs to it. Each place belongs to exactly one tile.
    pub(crate) fn owns(&self, place: Vec2) -> bool {
        let Window { first, sides } = self.tile.window();
        let cell = self.whole.locate(place).as_uvec2().min(self.whole.cells().as_uvec2() - 1);
        cell.cmpge(first).all() && cell.cmplt(first + sides - 1).all()
    }
}
