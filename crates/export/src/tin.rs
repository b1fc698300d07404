//! The terrain as few triangles.

use burysu_terrain::{Grid, Heightfield};
use glam::{DVec2, U16Vec2, UVec2, Vec3, Vec3Swizzles};
use serde_json::json;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::greedy_insertion::triangulate;
use crate::heights::{greatest_error, rounding};
use crate::options::{ExportOptions, LEAST_ERROR};

const MOST_TRIANGLES: usize = 8_000_000;
/// The usual error is 0.2% of the relief, rounded to two digits.
const RELIEF_PER_ERROR: f32 = 500.0;
/// Cells a side in a bucket of a [`HeightLookup`].
const BUCKET: u32 = 4;

/// A triangulated irregular network. Its triangles are anticlockwise from above.
pub(crate) struct Tin {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// In metres, at the samples.
    max_error: f64,
}

impl Tin {
    pub fn of(field: &Heightfield, options: &ExportOptions) -> Result<Self, ExportError> {
        let (low, high) = field.range();
        let usual =
            || format!("{:.1e}", ((high - low) / RELIEF_PER_ERROR).max(LEAST_ERROR)).parse().unwrap_or(1.0);
        Self::within(field, burysu_scene::tidy(options.max_error.unwrap_or_else(usual)), MOST_TRIANGLES)
    }

    /// `max_error` is in the field's own unit, and `limit` is the most triangles.
    pub fn within(field: &Heightfield, max_error: f64, limit: usize) -> Result<Self, ExportError> {
        let grid = field.grid;
        let (samples, triangles) = triangulate(field, max_error);
        if triangles.len() > limit {
            return Err(ExportError::TooManyTriangles { max_error, triangles: triangles.len(), limit });
        }
        let position = |sample: &U16Vec2| {
            let (column, row) = sample.as_uvec2().into();
            let place = grid.position(column, row);
            Vec3::new(place.x, field.at(column, row), place.y)
        };
        // Rows count southward.
        let triangles = triangles.into_iter().map(|[a, b, c]| [a, c, b]).collect();
        Ok(Self { positions: samples.iter().map(position).collect(), triangles, max_error })
    }

    /// Compares a mesh that was read back with every sample of the land.
    pub fn check(&self, field: &Heightfield, read: &HeightLookup, bundle: &mut Bundle) {
        let grid = field.grid;
        let samples =
            (0..grid.samples() as u32).map(|at| grid.position(at % grid.columns, at / grid.columns));
        let error = greatest_error(&field.heights, samples.map(|place| read.height(place.as_dvec2())));
        // Float32 also shifts each vertex sideways, which counts for more the steeper the ground is.
        let [low, high] = bundle.manifest.range_m;
        let sideways = (high - low) * f64::from(grid.cells().max_element()) * 1.2e-7;
        bundle.check_heights(
            error,
            self.max_error + rounding([low, high]) + sideways.min(self.max_error * 0.01 + 0.002),
        );
        bundle.note("max_error_m", json!(self.max_error));
        bundle.note("terrain_triangles", json!(self.triangles.len()));
    }
}

/// Finds the height of a mesh that covers a grid.
pub(crate) struct HeightLookup<'a> {
    positions: &'a [Vec3],
    grid: Grid,
    counts: UVec2,
    /// The triangles whose boxes touch each bucket.
    buckets: Vec<Vec<[u32; 3]>>,
}

impl<'a> HeightLookup<'a> {
    pub fn new(positions: &'a [Vec3], triangles: &[[u32; 3]], grid: Grid) -> Self {
        let counts = UVec2::from(grid.sides()) / BUCKET + 1;
        let mut lookup =
            Self { positions, grid, counts, buckets: vec![Vec::new(); counts.element_product() as usize] };
        for &triangle in triangles {
            let [a, b, c] = triangle.map(|at| lookup.bucket(positions[at as usize].xz().as_dvec2()));
            let (first, last) = (a.min(b).min(c), a.max(b).max(c));
            for (y, x) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (y, x))) {
                lookup.buckets[(y * counts.x + x) as usize].push(triangle);
            }
        }
        lookup
    }

    fn bucket(&self, place: DVec2) -> UVec2 {
        (self.grid.locate(place.as_vec2()).as_uvec2() / BUCKET).min(self.counts - 1)
    }

    /// NaN if there is no triangle.
    pub fn height(&self, place: DVec2) -> f64 {
        let height = |(at, share): (u32, f64)| f64::from(self.positions[at as usize].y) * share;
        self.corners(place).map_or(f64::NAN, |corners| corners.into_iter().map(height).sum())
    }

    /// With their shares. They are of the triangle that the place is deepest inside, so that edges need no tolerance.
    pub fn corners(&self, place: DVec2) -> Option<[(u32, f64); 3]> {
        let bucket = self.bucket(place);
        let mut best = (f64::MIN, None);
        for triangle in &self.buckets[(bucket.y * self.counts.x + bucket.x) as usize] {
            let [a, b, c] = triangle.map(|at| self.positions[at as usize].as_dvec3());
            let [u, v, w] =
                [(b, c), (c, a), (a, b)].map(|(from, to)| (from.xz() - place).perp_dot(to.xz() - place));
            let [u, v, w] = [u, v, w].map(|share| share / (u + v + w));
            if u.min(v).min(w) > best.0 {
                best = (u.min(v).min(w), Some([(triangle[0], u), (triangle[1], v), (triangle[2], w)]));
            }
            if best.0 >= 0.0 {
                break;
            }
        }
        best.1
    }
}
