//! A regular grid of heights, and the triangles that it stands for.

use burysu_tasks::parallel;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::math::{greater, lesser, mix};
use crate::rows::{each_row, tabulate};
use crate::{Grid, resample};

/// Heights in metres, row by row from the north.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightfield {
    pub grid: Grid,
    pub heights: Vec<f32>,
}

impl Heightfield {
    pub fn from_fn(grid: Grid, sample: impl Fn(u32, u32, usize) -> f32 + Sync) -> Self {
        Self { grid, heights: tabulate(grid, sample) }
    }

    /// Replaces every height by `change(height, index)`.
    pub(crate) fn update(&mut self, change: impl Fn(f32, usize) -> f32 + Sync) {
        let columns = self.grid.columns as usize;
        each_row(&mut self.heights, columns, |row, heights| {
            for (column, height) in heights.iter_mut().enumerate() {
                *height = change(*height, row * columns + column);
            }
        });
    }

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

    /// The rise for each metre east and south at a sample, from its neighbours.
    pub fn gradient(&self, column: u32, row: u32) -> Vec2 {
        let [west, east] = [column.saturating_sub(1), (column + 1).min(self.grid.columns - 1)];
        let [north, south] = [row.saturating_sub(1), (row + 1).min(self.grid.rows - 1)];
        let rise = Vec2::new(
            self.at(east, row) - self.at(west, row),
            self.at(column, south) - self.at(column, north),
        );
        rise / (Vec2::new((east - west) as f32, (south - north) as f32) * self.grid.cell)
    }

    /// The rise for each metre straight uphill, across a cell round a world position.
    pub fn slope(&self, position: Vec2) -> f32 {
        let rise = |step: Vec2| self.height(position + step * 0.5) - self.height(position - step * 0.5);
        (Vec2::from([Vec2::X, Vec2::Y].map(|axis| rise(axis * self.grid.cell))) / self.grid.cell).length()
    }

    /// The point of the ground under a world position.
    pub fn point(&self, position: Vec2) -> Vec3 {
        Vec3::new(position.x, self.height(position), position.y)
    }

    /// The lowest and the highest sample.
    pub fn range(&self) -> (f32, f32) {
        let widened = |(low, high), (least, most)| (lesser(least, low), greater(most, high));
        let of_part =
            |part: &[f32]| part.iter().map(|&height| (height, height)).fold((f32::MAX, f32::MIN), widened);
        parallel::map(self.heights.chunks(1 << 18), of_part).into_iter().fold((f32::MAX, f32::MIN), widened)
    }

    /// The height that this share of the samples (0 to 1) lies at or under.
    pub fn percentile(&self, share: f32) -> f32 {
        let mut heights = self.heights.clone();
        let rank = (f64::from(share.clamp(0.0, 1.0)) * (heights.len() - 1) as f64).round() as usize;
        *heights.select_nth_unstable_by(rank, f32::total_cmp).1
    }

    /// The bilinear height at a fractional column and row.
    pub(crate) fn between(&self, place: Vec2) -> f32 {
        let Grid { columns, rows, .. } = self.grid;
        let place = place.max(Vec2::ZERO).min(self.grid.cells());
        let (column, row) = ((place.x as i32).min(columns as i32 - 2), (place.y as i32).min(rows as i32 - 2));
        let along = |row: i32| {
            let pair = &self.heights[row as usize * columns as usize + column as usize..][..2];
            mix(pair[0], pair[1], place.x - column as f32)
        };
        mix(along(row), along(row + 1), place.y - row as f32)
    }

    /// The same land on another grid. Beyond this one's edge, the nearest edge answers.
    pub fn resampled(&self, grid: Grid) -> Self {
        if grid == self.grid { self.clone() } else { self.filtered(grid, 0.0) }
    }

    /// Like [`Heightfield::resampled`], but with no height beyond those around it: a coast gets no trench, and a
    /// cliff no rim.
    pub fn resampled_within(&self, grid: Grid) -> Self {
        if grid == self.grid {
            return self.clone();
        }
        Self { grid, heights: resample::bounded(&self.heights, self.grid, grid) }
    }

    pub(crate) fn into_resampled(self, grid: Grid) -> Self {
        if grid == self.grid { self } else { self.filtered(grid, 0.0) }
    }

    /// Much like [`Heightfield::blurred`], at a cost that does not grow with the radius.
    pub(crate) fn softened(&self, radius: f32) -> Self {
        let samples = (self.grid.extent() / (0.4 * radius)).ceil() + 1.0;
        let coarse = self.grid.with_samples(
            (samples.x as u32).clamp(2, self.grid.columns),
            (samples.y as u32).clamp(2, self.grid.rows),
        );
        self.filtered(coarse, radius).into_resampled(self.grid)
    }

    /// The land averaged over `radius`, in the unit of the grid's cells.
    pub(crate) fn blurred(&self, radius: f32) -> Self {
        self.filtered(self.grid, radius)
    }

    fn filtered(&self, grid: Grid, blur: f32) -> Self {
        Self { grid, heights: resample::filtered(&self.heights, self.grid, grid, blur) }
    }

    /// The first point at which a ray crosses the triangles, from above or below.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        let (origin, direction) = (origin.as_dvec3(), direction.as_dvec3());
        if !origin.is_finite() || !direction.is_finite() || direction == DVec3::ZERO {
            return None;
        }
        let (cell, cells) = (self.grid.cell.as_dvec2(), self.grid.cells().as_dvec2());
        let (start, pace) = (origin.xz() / cell + cells * 0.5, direction.xz() / cell);
        let (enter, leave) = within(start, pace, cells)?;
        let clearance = |t: f64| origin.y + direction.y * t - self.exact_height(start + pace * t);
        if pace == DVec2::ZERO {
            let t = -clearance(0.0) / direction.y;
            return (t >= 0.0).then(|| (origin + direction * t).as_vec3());
        }
        // Triangles end where x, z or their sum is whole, so clearance is linear between those crossings.
        let mut edges = [(start.x, pace.x), (start.y, pace.y), (start.element_sum(), pace.element_sum())]
            .map(|(start, pace)| Crossings::after(enter, start, pace));
        let (mut near, mut above) = (enter, clearance(enter));
        while above != 0.0 {
            if near >= leave {
                return None;
            }
            let edge = edges.iter_mut().min_by(|a, b| a.next.total_cmp(&b.next))?;
            let far = edge.next.min(leave);
            edge.next += edge.interval;
            let beyond = clearance(far);
            if (beyond < 0.0) != (above < 0.0) {
                near += (far - near) * above / (above - beyond);
                break;
            }
            (near, above) = (far, beyond);
        }
        Some((origin + direction * near).as_vec3())
    }

    fn exact_height(&self, place: DVec2) -> f64 {
        let cells = self.grid.cells().as_dvec2();
        let place = place.clamp(DVec2::ZERO, cells);
        let cell = place.floor().min(cells - 1.0);
        let DVec2 { x: east, y: south } = place - cell;
        let at = |x, z| f64::from(self.at(cell.x as u32 + x, cell.y as u32 + z));
        if east + south <= 1.0 {
            at(0, 0) + (at(1, 0) - at(0, 0)) * east + (at(0, 1) - at(0, 0)) * south
        } else {
            at(1, 1) + (at(0, 1) - at(1, 1)) * (1.0 - east) + (at(1, 0) - at(1, 1)) * (1.0 - south)
        }
    }
}

/// The stretch of a ray that lies over the grid.
pub(crate) fn within(start: DVec2, pace: DVec2, cells: DVec2) -> Option<(f64, f64)> {
    let (mut enter, mut leave) = (0.0f64, f64::INFINITY);
    for axis in 0..2 {
        if pace[axis] != 0.0 {
            let (a, b) = (-start[axis] / pace[axis], (cells[axis] - start[axis]) / pace[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if !(0.0..=cells[axis]).contains(&start[axis]) {
            return None;
        }
    }
    // From so far away that a cell is lost in rounding, the walk would never advance.
    (enter <= leave && enter * pace.abs().max_element() < 1e12).then_some((enter, leave))
}

/// When a coordinate that changes steadily is next a whole number.
struct Crossings {
    next: f64,
    interval: f64,
}

impl Crossings {
    fn after(time: f64, start: f64, pace: f64) -> Self {
        let now = (start + pace * time) * pace.signum();
        let interval = 1.0 / pace.abs();
        Self { next: time + (now.floor() + 1.0 - now) * interval, interval }
    }
}
