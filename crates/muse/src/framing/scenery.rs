//! What there is to see at each place, and where one can stand to see it.

use burysu_scene::{Datum, Document, EYE_HEIGHT, Level, Operation, Sky, direction};
use burysu_terrain::Waters;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::landscape::Landscape;
use super::outlook::{CLOSED_WOOD, ROCK_SLOPE};

/// The kinds of thing at a place, as bits.
pub(super) type Kinds = u16;
/// The water that runs to the horizon, which in a valley is a lake.
pub(super) const SEA: Kinds = 1;
pub(super) const LAKE: Kinds = 1 << 1;
pub(super) const RIVER: Kinds = 1 << 2;
pub(super) const WATER: Kinds = SEA | LAKE | RIVER;
pub(super) const SAND: Kinds = 1 << 3;
pub(super) const CLIFF: Kinds = 1 << 4;
/// A cliff that the sea reaches.
pub(super) const SEA_CLIFF: Kinds = 1 << 5;
pub(super) const WOOD: Kinds = 1 << 6;
pub(super) const GRASS: Kinds = 1 << 7;
pub(super) const HIGH: Kinds = 1 << 8;
pub(super) const LOW: Kinds = 1 << 9;
pub(super) const LAND: Kinds = 1 << 10;
pub(super) const CLOUD: Kinds = 1 << 11;

/// The share of the map's width on which one may stand, so that the foreground is never the coarse land round it.
const SEARCHED: f32 = 0.92;

pub(super) struct Scenery<'a> {
    pub land: Landscape<'a>,
    pub waters: &'a Waters,
    pub sky: Sky,
    /// The Y of the underside and the top of the flat layer of cloud.
    pub stratus: Option<[f32; 2]>,
    /// The Y from which one may be inside a heap of cloud.
    pub heaps: f32,
    pub has_dunes: bool,
    /// Metres by which crags stand out of a cliff.
    pub crags: f32,
    /// Metres over the sea that sand reaches.
    beach: f32,
    to_sun: Vec3,
}

impl<'a> Scenery<'a> {
    pub fn of(document: &Document, land: Landscape<'a>, waters: &'a Waters, datum: Datum) -> Self {
        /// Less cover than this is only rags.
        const LEAST_COVER: f32 = 0.15;
        /// Metres for each unit of a cloud's level above 1.
        const ALOFT: f32 = 2000.0;
        let sky = *document.sky();
        let y = |level: Level| match level {
            Level::Fraction(share) => {
                land.floor + land.relief * share.min(1.0) + ALOFT * (share - 1.0).max(0.0)
            }
            metres => metres.y(datum),
        };
        let top = y(sky.stratus_top);
        let terrain = document.terrain();
        Self {
            waters,
            sky,
            stratus: (sky.stratus > LEAST_COVER).then_some([top - sky.stratus_depth, top]),
            heaps: if sky.cloud_coverage > LEAST_COVER { y(sky.cloud_base) } else { f32::MAX },
            has_dunes: terrain
                .stages
                .iter()
                .any(|stage| matches!(stage.kind, Operation::Dunes(_)) && !stage.options.bypass),
            crags: terrain.material.crags * 9.0 * f32::from(terrain.plants.density > 0.0),
            to_sun: direction(sky.sun_azimuth, sky.sun_elevation.max(15.0)),
            beach: terrain.material.beach * 9.0,
            land,
        }
    }

    /// The Y of the ground or the water, and which water it is. What `is_close` has the relief between the samples.
    pub fn surface(&self, place: Vec2, is_close: bool) -> (f32, Kinds) {
        let land = &self.land;
        let ground = if is_close { land.fine.height(place) } else { land.field.height(place) };
        if land.has_water && ground <= land.floor {
            return (land.floor, SEA);
        }
        if let Some(level) = self.waters.lake_near(place).filter(|&level| level > ground) {
            return (level, LAKE);
        }
        match self.waters.river_near(place) {
            Some((outside, level)) if outside < 0.0 && (!is_close || level > ground) => (level, RIVER),
            _ => (ground, LAND),
        }
    }

    /// What is on dry ground that lies at `y`.
    pub fn cover(&self, place: Vec2, y: f32) -> Kinds {
        /// The rise for each metre.
        const STEEPEST_BEACH: f32 = 0.25;
        let land = &self.land;
        let (slope, above) = (land.field.slope(place), y - land.floor);
        let mut kinds = LAND;
        if land.woods(place) > CLOSED_WOOD {
            kinds |= WOOD;
        } else if land.grass(place) > 0.5 {
            kinds |= GRASS;
        } else if land.has_water && above < self.beach && slope < STEEPEST_BEACH {
            kinds |= SAND;
        } else if slope > ROCK_SLOPE {
            let reach = above * 1.2 + 20.0;
            let is_sea = |way: &Vec2| land.is_under_water(place + way * reach);
            kinds |=
                CLIFF | if [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().any(is_sea) { SEA_CLIFF } else { 0 };
        }
        kinds
            | if above > 0.55 * land.relief {
                HIGH
            } else if above < 0.25 * land.relief {
                LOW
            } else {
                0
            }
    }

    pub fn kinds(&self, place: Vec2) -> Kinds {
        match self.surface(place, false) {
            (y, LAND) => self.cover(place, y),
            (_, water) => water,
        }
    }

    /// The eye of someone who stands at a place, if it is dry, walkable and out of the cloud.
    pub fn eye_at(&self, place: Vec2, is_close: bool) -> Option<Vec3> {
        /// The rise for each metre, about 35°.
        const STEEPEST: f32 = 0.7;
        /// Metres by which cloud billows out of its layer.
        const BILLOWS: f32 = 90.0;
        let (feet, kinds) = self.surface(place, is_close);
        let feet = if is_close { self.land.fine.footing(place) } else { feet };
        let is_in_cloud =
            self.stratus.is_some_and(|[base, top]| feet > base - BILLOWS * 0.3 && feet < top + BILLOWS);
        let is_walkable =
            self.land.field.grid.contains(place / SEARCHED) && self.land.field.slope(place) < STEEPEST;
        (kinds == LAND && is_walkable && !is_in_cloud && feet < self.heaps)
            .then(|| Vec3::new(place.x, feet + EYE_HEIGHT, place.y))
    }

    /// From 0 in the shadow of a hill or on a slope that faces away, to 1 in the sun.
    pub fn sunlight(&self, place: Vec2) -> f32 {
        let (field, step) = (self.land.field, self.land.field.grid.cell.x);
        let rise =
            field.height(place + self.to_sun.xz() * step) - field.height(place - self.to_sun.xz() * step);
        self.land.sunlit.height(place) * (4.0 * (self.to_sun.y - 0.5 * rise / step)).clamp(0.0, 1.0)
    }

    /// About how many metres one sees through the fog and the mist, between two heights.
    pub fn visibility(&self, one: f32, other: f32) -> f32 {
        let Sky { fog_density: fog, mist, mist_height, .. } = self.sky;
        let above =
            (one.midpoint(other) - self.land.floor) / (mist_height * self.land.relief * 0.6).max(10.0);
        1500.0
            / (fog * (0.08 + 1.5 * fog * fog)
                + mist * (0.25 + 2.5 * mist * mist) / (1.0 + above * above)
                + 1e-6)
    }
}
