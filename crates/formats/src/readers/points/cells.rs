//! Gathers scattered points into cells.

use glam::{Vec2, Vec3};

use super::lattice::Axis;

/// Which of a cell's points give its height.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::readers) enum Pick {
    Mean,
    /// For returns that may be of trees and roofs.
    Lowest,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// The point that stands for it: cells east and north of its centre, and the height.
    point: Vec3,
    count: u32,
}

pub(super) struct Cells {
    /// South first.
    cells: Vec<Cell>,
    width: usize,
    range: [f32; 2],
}

impl Cells {
    /// `None` if there is no room for them.
    pub fn gather(points: impl Iterator<Item = [f64; 3]>, [x, y]: [Axis; 2], pick: Pick) -> Option<Self> {
        let mut cells = Vec::new();
        cells.try_reserve_exact(x.count * y.count).ok()?;
        cells.resize(x.count * y.count, Cell::default());
        let mut range = [f32::MAX, f32::MIN];
        for point in points {
            let ((column, east), (row, north)) = (x.locate(point[0]), y.locate(point[1]));
            let point = Vec3::new(east as f32, north as f32, point[2] as f32);
            let cell = &mut cells[row * x.count + column];
            cell.count += 1;
            match pick {
                Pick::Mean => cell.point += (point - cell.point) / cell.count as f32,
                Pick::Lowest if cell.count == 1 || point.z < cell.point.z => cell.point = point,
                Pick::Lowest => {}
            }
            range = [range[0].min(point.z), range[1].max(point.z)];
        }
        Some(Self { cells, width: x.count, range })
    }

    fn point(&self, column: usize, row: usize) -> Option<Vec3> {
        let cell =
            self.cells.get(row.checked_mul(self.width)?..)?.get(column).filter(|_| column < self.width)?;
        (cell.count > 0).then_some(cell.point)
    }

    /// At a cell's centre, and NaN if it is empty. Its points lie off the centre, which would make every slope rough,
    /// so their height is carried there along the plane of the neighbours.
    pub fn height(&self, column: usize, row: usize) -> f32 {
        let Some(own) = self.point(column, row) else { return f32::NAN };
        let neighbour = |east: isize, north: isize| {
            let point = self.point(column.wrapping_add_signed(east), row.wrapping_add_signed(north));
            point.map_or(own, |point| point + Vec3::new(east as f32, north as f32, 0.0))
        };
        let normal = (neighbour(1, 0) - neighbour(-1, 0)).cross(neighbour(0, 1) - neighbour(0, -1));
        // Neighbours that are nearly in line give no slope to trust.
        let downhill = if normal.z > 0.5 { normal.truncate() / normal.z } else { Vec2::ZERO };
        (own.z + downhill.dot(own.truncate())).max(self.range[0]).min(self.range[1])
    }
}
