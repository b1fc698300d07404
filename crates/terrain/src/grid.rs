//! Where a heightfield's samples lie.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Where a heightfield's samples lie: centred on the origin, row 0 in the north, column 0 in the west.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

    /// World x and z of the sample with this index.
    pub fn position_of(&self, sample: usize) -> Vec2 {
        self.position(sample as u32 % self.columns, sample as u32 / self.columns)
    }

    /// The position of every sample, row by row.
    pub fn positions(self) -> impl Iterator<Item = Vec2> + Clone {
        (0..self.samples()).map(move |sample| self.position_of(sample))
    }

    /// Fractional column and row of a world position.
    pub fn locate(&self, position: Vec2) -> Vec2 {
        position / self.cell + self.cells() * 0.5
    }

    /// The index of the sample that is nearest to a world position.
    pub fn nearest(&self, position: Vec2) -> usize {
        let place = (self.locate(position) + 0.5).min(self.cells()).as_uvec2();
        place.y as usize * self.columns as usize + place.x as usize
    }

    /// The index of the sample that lies a step east and south of another, or of the nearest on the border.
    pub(crate) fn beside(&self, column: u32, row: u32, (east, south): (i32, i32)) -> usize {
        let column = column.saturating_add_signed(east).min(self.columns - 1);
        row.saturating_add_signed(south).min(self.rows - 1) as usize * self.columns as usize + column as usize
    }

    /// Calls `visit` with the index and the position of each sample between two corners.
    pub fn each_within(&self, corners: [Vec2; 2], visit: impl FnMut(usize, Vec2)) {
        self.each_in_rows_within([0, self.rows], corners, visit);
    }

    /// The same from one row to just before another.
    pub(crate) fn each_in_rows_within(
        &self,
        rows: [u32; 2],
        [least, most]: [Vec2; 2],
        mut visit: impl FnMut(usize, Vec2),
    ) {
        let first = self.locate(least).ceil().as_uvec2();
        let end = (self.locate(most) + 1.0).min(self.cells() + 1.0).as_uvec2();
        for row in first.y.max(rows[0])..end.y.min(rows[1]) {
            for column in first.x..end.x {
                visit(row as usize * self.columns as usize + column as usize, self.position(column, row));
            }
        }
    }

    /// Each sample of the border, with the nearest one inside it. There must be 3 each way.
    pub(crate) fn border_and_inside(self) -> impl Iterator<Item = (usize, usize)> {
        let [columns, rows] = self.sides().map(|side| side as usize);
        let along = (0..columns).flat_map(move |column| [(column, 0), (column, rows - 1)]);
        let down = (1..rows - 1).flat_map(move |row| [(0, row), (columns - 1, row)]);
        along.chain(down).map(move |(column, row)| {
            (row * columns + column, row.clamp(1, rows - 2) * columns + column.clamp(1, columns - 2))
        })
    }

    pub fn contains(&self, position: Vec2) -> bool {
        position.abs().cmple(self.extent() * 0.5).all()
    }
}
