//! Ways to find the triangles at a place in plan.

use glam::{DVec4, Vec2, Vec4, Vec4Swizzles};

use crate::surface::Heightfield;
use crate::triangle::Triangle;
use crate::{Surface, parallel};

/// Finds the triangles that a vertical line may meet.
pub trait Lookup: Sync {
    /// Visits at least every triangle over or under the place.
    fn visit(&self, at: Vec2, visit: impl FnMut(u32));
}

/// Finds the triangles near a vertical line.
pub trait RangeLookup: Sync {
    /// Visits at least every triangle that comes within `reach` in plan.
    fn visit_around(&self, at: Vec2, reach: f32, visit: impl FnMut(u32));
}

impl<T: RangeLookup> Lookup for T {
    #[inline(always)]
    fn visit(&self, at: Vec2, visit: impl FnMut(u32)) {
        self.visit_around(at, 0.0, visit);
    }
}

impl RangeLookup for Heightfield<'_> {
    #[inline]
    fn visit_around(&self, at: Vec2, reach: f32, visit: impl FnMut(u32)) {
        self.triangles_in(self.cells_around(at.as_dvec2(), reach.into())).for_each(visit);
    }
}

/// Bounds in plan, as the low corner and the negated high corner, so that one comparison tests all four sides.
#[derive(Clone, Copy)]
pub struct PlanBox(pub Vec4);

impl PlanBox {
    pub const EMPTY: Self = Self(Vec4::INFINITY);

    /// Rounding keeps order, so no float32 place inside the triangle falls outside its box.
    #[inline(always)]
    pub fn of(triangle: &Triangle) -> Self {
        let [low, high] = triangle.bounds();
        Self(DVec4::new(low.x, low.z, -high.x, -high.z).as_vec4())
    }

    pub fn of_each(surface: &Surface) -> Vec<Self> {
        let mut boxes = vec![Self::EMPTY; surface.triangles() as usize];
        parallel::fill(&mut boxes, 1 << 15, |index| Self::of(&surface.triangle(index as u32)));
        boxes
    }

    #[inline]
    pub fn corners(self) -> [Vec2; 2] {
        [self.0.xy(), -self.0.zw()]
    }

    #[inline]
    pub fn contains(self, at: Vec2) -> bool {
        self.0.cmple(Vec4::new(at.x, at.y, -at.x, -at.y)).all()
    }
}

/// No search structure at all.
pub struct EveryTriangle(Vec<PlanBox>);

impl EveryTriangle {
    pub fn new(surface: &Surface) -> Self {
        Self(PlanBox::of_each(surface))
    }
}

impl Lookup for EveryTriangle {
    fn visit(&self, at: Vec2, mut visit: impl FnMut(u32)) {
        (0..).zip(&self.0).filter(|(_, bounds)| bounds.contains(at)).for_each(|(index, _)| visit(index));
    }
}
