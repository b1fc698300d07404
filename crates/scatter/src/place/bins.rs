//! A mesh's triangles sorted into a regular grid in plan, so that it can be looked up like a heightfield.

use glam::{UVec2, Vec2, Vec3Swizzles};

use super::lookup::{Lookup, PlanBox};
use crate::Surface;

/// The grid is coarsened until triangles lie in no more cells than this on average.
const MOST_CELLS_EACH: u64 = 8;

pub struct Bins {
    boxes: Vec<PlanBox>,
    origin: Vec2,
    cells: UVec2,
    cells_per_metre: Vec2,
    /// Where each cell's triangles start in `members`, and where the last cell's end.
    starts: Vec<usize>,
    members: Vec<u32>,
}

impl Bins {
    pub fn new(surface: &Surface) -> Self {
        let [origin, far] = surface.bounds.map(|corner| corner.xz().as_vec2());
        let size = far - origin;
        let count = surface.triangles() as f32;
        let columns = (count * size.x / size.y).sqrt().max(1.0).min(count);
        let cells = Vec2::new(columns, count / columns).as_uvec2().max(UVec2::ONE);
        let boxes = PlanBox::of_each(surface);
        let cells_per_metre = cells.as_vec2() / size;
        let mut bins =
            Self { boxes, origin, cells, cells_per_metre, starts: Vec::new(), members: Vec::new() };
        while bins.entries() > MOST_CELLS_EACH * u64::from(surface.triangles()) {
            bins.cells = (bins.cells / 2).max(UVec2::ONE);
            bins.cells_per_metre = bins.cells.as_vec2() / size;
        }
        let mut starts = vec![0; bins.cells.element_product() as usize + 1];
        bins.for_each_entry(|cell, _| starts[cell] += 1);
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut members = vec![0; starts[starts.len() - 1]];
        bins.for_each_entry(|cell, triangle| {
            starts[cell] -= 1;
            members[starts[cell]] = triangle;
        });
        Self { starts, members, ..bins }
    }

    #[inline]
    fn cell(&self, at: Vec2) -> UVec2 {
        ((at - self.origin) * self.cells_per_metre).as_uvec2().min(self.cells - 1)
    }

    fn spans(&self) -> impl Iterator<Item = [UVec2; 2]> {
        self.boxes.iter().map(|bounds| bounds.corners().map(|corner| self.cell(corner)))
    }

    fn entries(&self) -> u64 {
        self.spans().map(|[first, last]| u64::from((last - first + 1).element_product())).sum()
    }

    fn for_each_entry(&self, mut visit: impl FnMut(usize, u32)) {
        for (triangle, [first, last]) in (0..).zip(self.spans()) {
            for row in first.y..last.y + 1 {
                (first.x..last.x + 1)
                    .for_each(|column| visit((row * self.cells.x + column) as usize, triangle));
            }
        }
    }
}

impl Lookup for Bins {
    #[inline]
    fn visit(&self, at: Vec2, visit: impl FnMut(u32)) {
        let cell = self.cell(at);
        let cell = (cell.y * self.cells.x + cell.x) as usize;
        let members = self.members[self.starts[cell]..self.starts[cell + 1]].iter().copied();
        members.filter(|&triangle| self.boxes[triangle as usize].contains(at)).for_each(visit);
    }
}
