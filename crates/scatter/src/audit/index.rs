//! The audit's own way to the triangles near a point: an R-tree from another library, not the samplers' BVH.

use std::sync::OnceLock;

use glam::{DVec3, UVec2, Vec3Swizzles};
use rstar::{AABB, PointDistance, RTree, RTreeObject};

use crate::Surface;
use crate::surface::{Heightfield, SurfaceData};

/// A heightfield enters the tree in square blocks of this many cells a side.
const BLOCK: u32 = 8;

pub struct TriangleIndex<'a> {
    surface: &'a Surface<'a>,
    /// A heightfield needs it only for points that are far from the ground.
    tree: OnceLock<RTree<Patch<'a>>>,
}

/// One triangle of a mesh, or the block of a heightfield that starts at this cell.
struct Patch<'a> {
    surface: &'a Surface<'a>,
    first: u32,
    bounds: AABB<[f64; 3]>,
}

impl RTreeObject for Patch<'_> {
    type Envelope = AABB<[f64; 3]>;

    fn envelope(&self) -> Self::Envelope {
        self.bounds
    }
}

impl PointDistance for Patch<'_> {
    fn distance_2(&self, point: &[f64; 3]) -> f64 {
        let point = DVec3::from(*point);
        match &self.surface.shape {
            SurfaceData::Mesh(_) => least_squared(self.surface, point, [self.first].into_iter()),
            SurfaceData::Heightfield(field) => {
                least_squared(self.surface, point, field.triangles_in(block(field, self.first)))
            }
        }
    }

    fn distance_2_if_less_or_equal(&self, point: &[f64; 3], most: f64) -> Option<f64> {
        (self.bounds.distance_2(point) <= most).then(|| self.distance_2(point)).filter(|&found| found <= most)
    }
}

impl<'a> TriangleIndex<'a> {
    pub fn new(surface: &'a Surface<'a>) -> Self {
        Self { surface, tree: OnceLock::new() }
    }

    /// Visits at least every triangle within `reach` of a point.
    pub fn visit_near(&self, point: DVec3, reach: f64, visit: impl FnMut(u32)) {
        match &self.surface.shape {
            SurfaceData::Mesh(_) => self.in_box([point - reach, point + reach]).for_each(visit),
            SurfaceData::Heightfield(field) => {
                field.triangles_in(field.cells_around(point.xz(), reach)).for_each(visit)
            }
        }
    }

    /// Whether a vertical line through the point meets the surface at any height.
    pub fn is_in_line_with(&self, point: DVec3) -> bool {
        let [low, high] = self.surface.bounds;
        match &self.surface.shape {
            SurfaceData::Mesh(_) => (self.in_box([point.with_y(low.y), point.with_y(high.y)]))
                .any(|index| self.surface.triangle(index).height_at(point.xz()).is_some()),
            SurfaceData::Heightfield(_) => {
                point.xz().cmpge(low.xz()).all() && point.xz().cmple(high.xz()).all()
            }
        }
    }

    /// The distance to the closest point of the surface, however far that is.
    pub fn distance(&self, point: DVec3) -> f64 {
        if let SurfaceData::Heightfield(field) = &self.surface.shape {
            let least_in = |cells| least_squared(self.surface, point, field.triangles_in(cells)).sqrt();
            let [first, last] = field.cells_around(point.xz(), least_in(field.cells_around(point.xz(), 0.0)));
            if (last - first).max_element() < 2 * BLOCK {
                return least_in([first, last]);
            }
        }
        let nearest = self.tree().nearest_neighbor(point.to_array());
        nearest.map_or(f64::INFINITY, |patch| patch.distance_2(&point.to_array()).sqrt())
    }

    fn in_box(&self, corners: [DVec3; 2]) -> impl Iterator<Item = u32> {
        self.tree().locate_in_envelope_intersecting(envelope(corners)).map(|patch| patch.first)
    }

    fn tree(&self) -> &RTree<Patch<'a>> {
        let surface = self.surface;
        let patch = |first, corners| Patch { surface, first, bounds: envelope(corners) };
        self.tree.get_or_init(|| {
            RTree::bulk_load(match &surface.shape {
                SurfaceData::Mesh(mesh) => {
                    (0..mesh.triangles()).map(|index| patch(index, mesh.triangle(index).bounds())).collect()
                }
                SurfaceData::Heightfield(field) => {
                    let starts = |cells: u32| (0..cells).step_by(BLOCK as usize);
                    let width = field.cells.x;
                    let firsts =
                        starts(field.cells.y).flat_map(|row| starts(width).map(move |at| row * width + at));
                    firsts.map(|first| patch(first, block_bounds(field, block(field, first)))).collect()
                }
            })
        })
    }
}

fn envelope([low, high]: [DVec3; 2]) -> AABB<[f64; 3]> {
    AABB::from_corners(low.to_array(), high.to_array())
}

fn least_squared(surface: &Surface, point: DVec3, triangles: impl Iterator<Item = u32>) -> f64 {
    triangles.fold(f64::INFINITY, |least, index| {
        let triangle = surface.triangle(index);
        let [low, high] = triangle.bounds();
        if point.max(low).min(high).distance_squared(point) >= least {
            return least;
        }
        least.min(triangle.closest_to(point).distance_squared(point))
    })
}

fn block(field: &Heightfield, first: u32) -> [UVec2; 2] {
    let first = UVec2::new(first % field.cells.x, first / field.cells.x);
    [first, (first + BLOCK).min(field.cells) - 1]
}

fn block_bounds(field: &Heightfield, [first, last]: [UVec2; 2]) -> [DVec3; 2] {
    let row = |row| (first.x..last.x + 2).map(move |column| field.vertex(column, row));
    let vertices = (first.y..last.y + 2).flat_map(row);
    vertices.fold([DVec3::MAX, DVec3::MIN], |[low, high], vertex| [low.min(vertex), high.max(vertex)])
}
