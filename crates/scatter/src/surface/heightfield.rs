//! A borrowed grid of heights, whose triangles are worked out when they are asked for.

use glam::{DVec2, DVec3, UVec2};

use crate::Error;
use crate::triangle::Triangle;

/// Cells are numbered row by row. Each holds a western triangle, then an eastern one.
pub struct Heightfield<'a> {
    /// Cells along x and z.
    pub cells: UVec2,
    cell: DVec2,
    north_west: DVec2,
    heights: &'a [f32],
    pub is_split_from_north_west: bool,
}

impl<'a> Heightfield<'a> {
    /// The heightfield and its bounds.
    pub fn new(
        columns: u32,
        rows: u32,
        cell: DVec2,
        heights: &'a [f32],
    ) -> Result<(Self, [DVec3; 2]), Error> {
        let cells = UVec2::new(columns, rows).saturating_sub(UVec2::ONE);
        let half = cells.as_dvec2() * cell * 0.5;
        let sized = half.as_vec2().is_finite() && half.as_vec2().min_element() > 0.0;
        if !sized || u64::from(columns) * u64::from(rows) != heights.len() as u64 {
            return Err(Error::HeightfieldShape);
        }
        u32::try_from(2 * heights.len() as u64).map_err(|_| Error::SurfaceTooLarge)?;
        if let Some(index) = heights.iter().position(|height| !height.is_finite()) {
            let columns = columns as usize;
            return Err(Error::NonFiniteHeight { column: index % columns, row: index / columns });
        }
        let (low, high) =
            heights.iter().fold((f32::MAX, f32::MIN), |(low, high), &h| (low.min(h), high.max(h)));
        let bounds = [DVec3::new(-half.x, low.into(), -half.y), DVec3::new(half.x, high.into(), half.y)];
        Ok((Self { cells, cell, north_west: -half, heights, is_split_from_north_west: false }, bounds))
    }

    pub fn triangles(&self) -> u32 {
        2 * self.cells.x * self.cells.y
    }

    #[inline(always)]
    pub fn vertex(&self, column: u32, row: u32) -> DVec3 {
        let plan = self.north_west + UVec2::new(column, row).as_dvec2() * self.cell;
        DVec3::new(plan.x, self.heights[(row * (self.cells.x + 1) + column) as usize].into(), plan.y)
    }

    #[inline(always)]
    pub fn triangle(&self, index: u32) -> Triangle {
        let column = index / 2 % self.cells.x;
        let row = index / 2 / self.cells.x;
        let far = index % 2;
        // The eastern triangle is the western one turned half round.
        if self.is_split_from_north_west {
            return Triangle([
                self.vertex(column + far, row + 1 - far),
                self.vertex(column + 1 - far, row + 1 - far),
                self.vertex(column + far, row + far),
            ]);
        }
        Triangle([
            self.vertex(column + far, row + far),
            self.vertex(column + far, row + 1 - far),
            self.vertex(column + 1 - far, row + far),
        ])
    }

    /// The first and last cell that a square in plan touches; the nearest ones, where it lies outside.
    #[inline]
    pub fn cells_around(&self, centre: DVec2, reach: f64) -> [UVec2; 2] {
        // The slack brings in both neighbours of a point on their edge, however the division rounds.
        let place = (centre - self.north_west) / self.cell;
        let reach = reach / self.cell + 1e-9;
        [place - reach, place + reach].map(|corner| corner.as_uvec2().min(self.cells - 1))
    }

    /// The triangles of a block of cells.
    #[inline]
    pub fn triangles_in(&self, [first, last]: [UVec2; 2]) -> impl Iterator<Item = u32> + use<> {
        let width = self.cells.x;
        (first.y..last.y + 1).flat_map(move |row| 2 * (row * width + first.x)..2 * (row * width + last.x + 1))
    }
}
