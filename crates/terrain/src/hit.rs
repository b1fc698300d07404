//! Where a ray meets the ground.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use crate::Heightfield;

impl Heightfield {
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
fn within(start: DVec2, pace: DVec2, cells: DVec2) -> Option<(f64, f64)> {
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
