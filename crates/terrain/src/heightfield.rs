//! The ground: a regular grid of heights, and the triangles that it stands for.

use glam::{Vec2, Vec3};

use crate::math::{greater, lesser};

/// Where a heightfield's samples lie: centred on the origin, row 0 in the north, column 0 in the west.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Samples from west to east, at least 2.
    pub columns: u32,
    /// Samples from north to south, at least 2.
    pub rows: u32,
    /// Metres between samples along x and z.
    pub cell: Vec2,
}

impl Grid {
    /// `side` samples each way over `extent`.
    pub fn square(side: u32, extent: f32) -> Self {
        Self { columns: side, rows: side, cell: Vec2::splat(extent / (side - 1) as f32) }
    }

    /// The same ground under another number of samples.
    pub fn with_samples(&self, columns: u32, rows: u32) -> Self {
        let cells = Vec2::new((columns - 1) as f32, (rows - 1) as f32);
        Self { columns, rows, cell: self.cell * (self.cells() / cells) }
    }

    /// The same ground with `resolution` samples along the side that has more.
    pub fn with_resolution(&self, resolution: u32) -> Self {
        let cells = self.cells() * ((resolution - 1) as f32 / self.cells().max_element());
        self.with_samples((cells.x.round() as u32).max(1) + 1, (cells.y.round() as u32).max(1) + 1)
    }

    /// This grid, or the same ground with fewer samples if it has more than `resolution` along a side.
    pub fn at_most(&self, resolution: u32) -> Self {
        if self.columns.max(self.rows) > resolution { self.with_resolution(resolution) } else { *self }
    }

    pub fn scaled(&self, factor: f32) -> Self {
        Self { cell: self.cell * factor, ..*self }
    }

    /// Columns and rows.
    pub fn sides(&self) -> [u32; 2] {
        [self.columns, self.rows]
    }

    pub fn samples(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// Cells along x and z: one fewer than the samples.
    pub fn cells(&self) -> Vec2 {
        Vec2::new((self.columns - 1) as f32, (self.rows - 1) as f32)
    }

    /// Metres covered along x and z.
    pub fn extent(&self) -> Vec2 {
        self.cells() * self.cell
    }

    /// World x and z of a sample.
    pub fn position(&self, column: u32, row: u32) -> Vec2 {
        (Vec2::new(column as f32, row as f32) - self.cells() * 0.5) * self.cell
    }

    /// The position of every sample, row by row.
    pub fn positions(self) -> impl Iterator<Item = Vec2> + Clone {
        (0..self.samples() as u32).map(move |at| self.position(at % self.columns, at / self.columns))
    }

    /// Fractional column and row of a world position.
    pub fn locate(&self, position: Vec2) -> Vec2 {
        position / self.cell + self.cells() * 0.5
    }

    pub fn contains(&self, position: Vec2) -> bool {
        position.abs().cmple(self.extent() * 0.5).all()
    }
}

/// Heights in metres, row by row from the north.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightfield {
    pub grid: Grid,
    pub heights: Vec<f32>,
}

impl Heightfield {
    pub fn at(&self, column: u32, row: u32) -> f32 {
        self.heights[row as usize * self.grid.columns as usize + column as usize]
    }

    /// Height of the triangle under a world position. Outside the grid, the nearest edge answers.
    pub fn height(&self, position: Vec2) -> f32 {
        let cells = self.grid.cells();
        let place = self.grid.locate(position).clamp(Vec2::ZERO, cells);
        let cell = place.floor().min(cells - 1.0);
        let Vec2 { x: east, y: south } = place - cell;
        let (column, row) = (cell.x as u32, cell.y as u32);
        let (north_east, south_west) = (self.at(column + 1, row), self.at(column, row + 1));
        // Each cell is split from its north-east to its south-west corner.
        if east + south <= 1.0 {
            let north_west = self.at(column, row);
            north_west + (north_east - north_west) * east + (south_west - north_west) * south
        } else {
            let south_east = self.at(column + 1, row + 1);
            south_east + (south_west - south_east) * (1.0 - east) + (north_east - south_east) * (1.0 - south)
        }
    }

    /// The point of the ground under a world position.
    pub fn point(&self, position: Vec2) -> Vec3 {
        Vec3::new(position.x, self.height(position), position.y)
    }

    /// The lowest and the highest sample.
    pub fn range(&self) -> (f32, f32) {
        self.heights.iter().fold((f32::MAX, f32::MIN), |(low, high), &h| (lesser(h, low), greater(h, high)))
    }

    /// The height that this share of the samples (0 to 1) lies at or under.
    pub fn percentile(&self, share: f32) -> f32 {
        let mut heights = self.heights.clone();
        let rank = (f64::from(share.clamp(0.0, 1.0)) * (heights.len() - 1) as f64).round() as usize;
        *heights.select_nth_unstable_by(rank, f32::total_cmp).1
    }
}
