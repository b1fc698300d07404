//! Finished land.

use std::sync::Arc;

use burysu_gpu::Buffer;
use burysu_scene::{BLOCK_THICKNESS, Datum, ObjectId};
use burysu_terrain::{Earthworks, FineGround, Heightfield, Note, Roughness, Waters};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// One grid of finished land.
#[derive(Clone)]
pub struct LandRing {
    pub field: Arc<Heightfield>,
    /// An `f32` a sample, the same as `field`'s.
    pub heights: Buffer,
    /// Packed [`burysu_terrain::TerrainMaps`] for each sample.
    pub maps: Buffer,
    /// Only the terrain itself has any of either.
    pub earthworks: Arc<Earthworks>,
    pub waters: Arc<Waters>,
}

impl LandRing {
    /// What the user should know about how its features were built.
    pub fn notes(&self) -> impl Iterator<Item = &(ObjectId, Note)> {
        self.waters.notes().iter().chain(self.earthworks.notes())
    }
}

/// A finished terrain.
#[derive(Clone)]
pub struct Land {
    pub main: LandRing,
    /// The near and the far land, unless the terrain is a block. Each covers its whole rectangle.
    pub surround: Option<[LandRing; 2]>,
    /// The terrain's lowest and highest Y, strokes and all. Levels are measured on the datum instead.
    pub range: (f32, f32),
    pub datum: Datum,
    pub roughness: Roughness,
}

impl Land {
    /// The terrain, then any surround from near to far.
    pub fn layers(&self) -> impl Iterator<Item = &LandRing> {
        [&self.main].into_iter().chain(self.surround.iter().flatten())
    }

    /// The altitude of the floor that a block stands on.
    pub(crate) fn block_floor(&self) -> f32 {
        let thickness = self.main.field.grid.extent().max_element() * BLOCK_THICKNESS;
        // It sinks only for a pit that would break through.
        (self.datum.range.0 - thickness).min(self.range.0 - thickness * 0.1)
    }

    /// The true ground of the terrain alone.
    pub fn ground(&self) -> FineGround<'_> {
        self.ground_of(&self.main)
    }

    fn ground_of<'a>(&self, ring: &'a LandRing) -> FineGround<'a> {
        match Arc::ptr_eq(&ring.field, &self.main.field) {
            true => FineGround::new(&ring.field, self.roughness).with(&ring.earthworks, &ring.waters),
            false => FineGround::of_surround(&ring.field, self.roughness),
        }
    }

    /// Whether both were built from the same samples, however rough each is between them.
    pub(crate) fn has_samples_of(&self, other: &Self) -> bool {
        let address = |ring: &LandRing| Arc::as_ptr(&ring.field);
        self.datum == other.datum && self.layers().map(address).eq(other.layers().map(address))
    }

    /// Where a ray first meets the true ground, on the terrain or round it.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        let layers = Vec::from_iter(self.layers());
        let hit = |ring: usize| {
            let (field, mut from) = (&layers[ring].field, origin);
            // A ring's own samples under the finer one within it do not count.
            for _ in 0..64 {
                let point = self.ground_of(layers[ring]).hit(from, direction)?;
                if ring == 0 || !layers[ring - 1].field.grid.contains(point.xz()) {
                    return Some(point);
                }
                from = point + direction * field.grid.cell.x * 0.1;
            }
            None
        };
        (0..layers.len())
            .filter_map(hit)
            .min_by(|one, other| one.distance(origin).total_cmp(&other.distance(origin)))
    }

    /// The Y of the true ground anywhere.
    pub fn height(&self, position: Vec2) -> f32 {
        self.ring_at(position).map_or(self.block_floor(), |ring| self.ground_of(ring).height(position))
    }

    /// The same, or that of a bridge.
    pub fn footing(&self, position: Vec2) -> f32 {
        self.ring_at(position).map_or(self.block_floor(), |ring| self.ground_of(ring).footing(position))
    }

    /// That of the samples' triangles, which is much quicker.
    pub fn faceted_height(&self, position: Vec2) -> f32 {
        self.ring_at(position).map_or(self.block_floor(), |ring| ring.field.height(position))
    }

    fn ring_at(&self, position: Vec2) -> Option<&LandRing> {
        let holder = self.layers().find(|layer| layer.field.grid.contains(position));
        holder.or(self.surround.as_ref().map(|[_, far]| far))
    }
}
