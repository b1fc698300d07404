//! Candidates from downward rays, even in plan.

use glam::{DVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::bvh::Bvh;
use super::lookup::Lookup;
use super::random::Random;
use super::sampler::Sampler;
use crate::eligibility::Eligibility;
use crate::surface::SurfaceData;
use crate::{Error, Point};

/// Rays are aimed only at those of 64 by 64 tiles that eligible triangles reach.
const TILES: u32 = u64::BITS;

pub struct RaySampler<'a, L> {
    rules: &'a Eligibility<'a>,
    lookup: &'a L,
    origin: DVec2,
    tile: DVec2,
    /// Column and row of each tile worth aiming at.
    tiles: Vec<[u8; 2]>,
}

impl<'a, L: Lookup> RaySampler<'a, L> {
    pub fn new(rules: &'a Eligibility<'a>, lookup: &'a L) -> Result<Self, Error> {
        let surface = rules.surface;
        let [origin, far] = surface.bounds.map(|corner| corner.xz());
        let tile = (far - origin) / f64::from(TILES);
        let tiles_per_metre = tile.recip();
        let mut eligible = (0..surface.triangles()).filter(|&index| rules.ceiling(index) > 0.0).peekable();
        eligible.peek().ok_or(Error::NothingEligible)?;
        let mut rows = [u64::MAX; TILES as usize];
        if surface.mesh().is_some() {
            rows.fill(0);
            let tile_of =
                |corner: DVec2| ((corner - origin) * tiles_per_metre).as_uvec2().min(UVec2::splat(TILES - 1));
            for index in eligible {
                let triangle = surface.triangle(index);
                if triangle.is_vertical() {
                    continue;
                }
                let [low, high] = triangle.bounds();
                let (first, last) = (tile_of(low.xz()), tile_of(high.xz()));
                let columns = (u64::MAX << first.x) & (u64::MAX >> (TILES - 1 - last.x));
                rows[first.y as usize..=last.y as usize].iter_mut().for_each(|row| *row |= columns);
            }
        }
        let every_tile = (0..TILES as u8).flat_map(|row| (0..TILES as u8).map(move |column| [column, row]));
        let tiles: Vec<_> =
            every_tile.filter(|&[column, row]| rows[row as usize] >> column & 1 == 1).collect();
        if tiles.is_empty() {
            Err(Error::NothingFromAbove)
        } else {
            Ok(Self { rules, lookup, origin, tile, tiles })
        }
    }

    /// The area in plan that rays are aimed at.
    pub fn area(&self) -> f64 {
        self.tile.element_product() * self.tiles.len() as f64
    }

    /// A place in plan, already rounded as it will be written.
    #[inline]
    pub fn aim(&self, random: &mut Random) -> Vec2 {
        let tile = DVec2::from(self.tiles[random.below(self.tiles.len())].map(f64::from));
        (self.origin + (tile + random.pair()) * self.tile).as_vec2()
    }

    /// The first hit from above, and its weight.
    #[inline(always)]
    pub fn cast(&self, at: Vec2) -> Option<(Point, f64)> {
        highest(self.rules, self.lookup, at, |_, _| true)
    }
}

impl<L: Lookup> Sampler for RaySampler<'_, L> {
    const GRAIN: usize = 128;

    #[inline(always)]
    fn attempt(&self, random: &mut Random, out: &mut Point) -> bool {
        let Some((point, weight)) = self.cast(self.aim(random)) else { return false };
        *out = point;
        random.chance(weight)
    }
}

/// The highest of the hits that `counts`, given their triangles and positions, and its weight. Of equally high
/// triangles the first wins, in any order of visits.
#[inline(always)]
fn highest(
    rules: &Eligibility,
    lookup: &impl Lookup,
    at: Vec2,
    counts: impl Fn(u32, Vec3) -> bool,
) -> Option<(Point, f64)> {
    let position = |height: f64| Vec3::new(at.x, height as f32, at.y);
    let mut top = f64::NEG_INFINITY;
    let mut hit = u32::MAX;
    lookup.visit(at, |index| {
        if let Some(height) = rules.surface.triangle(index).height_at(at.as_dvec2())
            && (height > top || (height == top && index < hit))
            && counts(index, position(height))
        {
            (top, hit) = (height, index);
        }
    });
    let triangle = (hit != u32::MAX).then(|| rules.surface.triangle(hit))?;
    let point = Point { position: position(top), normal: triangle.normal().as_vec3() };
    Some((point, rules.weight(hit, point.position)))
}

/// Casts rays at chosen places of either kind of surface.
pub struct RayCaster<'a> {
    rules: &'a Eligibility<'a>,
    /// A heightfield needs none.
    bvh: Option<Bvh>,
    /// Whether a ray stops at the first triangle, and not at the first that the rules allow.
    pub is_from_above: bool,
}

impl<'a> RayCaster<'a> {
    pub fn new(rules: &'a Eligibility<'a>, is_from_above: bool) -> Self {
        Self { rules, bvh: rules.surface.mesh().map(|_| Bvh::new(rules.surface)), is_from_above }
    }

    /// The point there and its weight, if that is above 0.
    pub fn cast(&self, at: Vec2) -> Option<(Point, f64)> {
        let counts = |index, position| self.is_from_above || self.rules.weight(index, position) > 0.0;
        let hit = match &self.rules.surface.shape {
            SurfaceData::Heightfield(field) => highest(self.rules, field, at, |_, _| true),
            SurfaceData::Mesh(_) => highest(self.rules, self.bvh.as_ref()?, at, counts),
        };
        hit.filter(|&(_, weight)| weight > 0.0)
    }
}
