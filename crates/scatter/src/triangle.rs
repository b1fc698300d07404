//! A world-space triangle, in double precision so that only the written points are ever rounded.

use glam::{DVec2, DVec3, Vec3Swizzles};

/// Corners run anticlockwise seen from the front.
#[derive(Clone, Copy)]
pub struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// Along the normal, and twice as long as the area.
    #[inline(always)]
    pub fn cross(&self) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    #[inline(always)]
    pub fn normal(&self) -> DVec3 {
        self.cross().normalize()
    }

    /// Whether the corners are in line, to within the rounding of a transform.
    #[inline(always)]
    pub fn is_degenerate(&self) -> bool {
        let [a, b, c] = self.0;
        self.cross().length_squared() <= 1e-20 * a.distance_squared(b) * a.distance_squared(c)
    }

    /// To within the rounding of a float32 quarter turn.
    #[inline(always)]
    pub fn is_vertical(&self) -> bool {
        let cross = self.cross();
        cross.y * cross.y <= 1e-12 * cross.length_squared()
    }

    #[inline(always)]
    pub fn bounds(&self) -> [DVec3; 2] {
        let [a, b, c] = self.0;
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// The point that lies these shares of the way along the two edges from the first corner.
    #[inline(always)]
    pub fn at(&self, shares: DVec2) -> DVec3 {
        let [a, b, c] = self.0;
        a + (b - a) * shares.x + (c - a) * shares.y
    }

    /// Each corner's weight in the foot of a point on the triangle's plane. All are positive inside.
    pub fn weights(&self, point: DVec3) -> DVec3 {
        let [a, b, c] = self.0.map(|corner| corner - point);
        let cross = self.cross();
        DVec3::new(b.cross(c).dot(cross), c.cross(a).dot(cross), a.cross(b).dot(cross))
            / cross.length_squared()
    }

    /// Where a vertical line meets the triangle, edges included.
    #[inline(always)]
    pub fn height_at(&self, plan: DVec2) -> Option<f64> {
        let [a, b, c] = self.0;
        let p = a.xz() - plan;
        let q = b.xz() - plan;
        let r = c.xz() - plan;
        let weights = DVec3::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
        let inside = (weights.min_element() >= 0.0) != (weights.max_element() <= 0.0);
        inside.then(|| weights.dot(DVec3::new(a.y, b.y, c.y)) / weights.element_sum())
    }

    pub fn closest_to(&self, point: DVec3) -> DVec3 {
        let weights = self.weights(point);
        if weights.min_element() >= 0.0 {
            return self.at(weights.yz());
        }
        let on_edge = |from: DVec3, to: DVec3| {
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
        };
        let nearer =
            |p: DVec3, q: DVec3| if p.distance_squared(point) <= q.distance_squared(point) { p } else { q };
        let [a, b, c] = self.0;
        nearer(nearer(on_edge(a, b), on_edge(b, c)), on_edge(c, a))
    }
}
