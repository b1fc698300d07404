//! Finds the places that a walker would name: the deepest wood, the widest meadow and the foot of the highest cliff.
//!
//! Each scores every place of a coarse grid by what lies on a few rings round it, and keeps the best.

use std::sync::LazyLock;

use burysu_scene::direction;
use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3Swizzles};

use crate::environment::PlantCover;

/// Places that are tried along a side of the map.
const SIDE: u32 = 257;
/// The share of the map's width that is searched, so that there is land all round what is found.
const SEARCHED: f32 = 0.9;
/// Metres above the water at which ground is dry.
const DRY: f32 = 1.0;
/// The rise for each metre of the steepest ground that one stands on in comfort, about 33°.
const STEEPEST: f32 = 0.65;

const WAYS: usize = 12;
static COMPASS: LazyLock<[Vec2; WAYS]> =
    LazyLock::new(|| std::array::from_fn(|way| direction(way as f32 * 360.0 / WAYS as f32, 0.0).xz()));

/// The land that is searched.
pub(crate) struct Country<'a> {
    pub field: &'a Heightfield,
    /// The Y of the sea.
    pub waterline: Option<f32>,
    pub plants: Option<&'a PlantCover>,
}

impl Country<'_> {
    /// Where the crowns are closed for farthest all round.
    pub fn wood(&self) -> Option<Vec2> {
        /// The crown cover under which trees are a scatter and no wood.
        const LEAST_COVER: f32 = 0.35;
        self.heart_of(&self.plants?.woods, LEAST_COVER, [15.0, 40.0, 100.0, 250.0])
    }

    /// Where the grass is thick, level and wide.
    pub fn meadow(&self) -> Option<Vec2> {
        const LEAST_GRASS: f32 = 0.45;
        self.heart_of(&self.plants?.grass, LEAST_GRASS, [10.0, 20.0, 40.0, 70.0])
    }

    /// Open ground under the highest steep face.
    pub fn cliff_foot(&self) -> Option<Vec2> {
        self.best(|place| {
            let woods = self.plants.map_or(0.0, |plants| plants.woods.height(place));
            // Trees would hide it.
            Some(self.cliff_above(place)?.1 * (1.0 - 0.8 * woods))
        })
    }

    /// The way to the most imposing cliff that stands over a place, and a measure of it in metres.
    pub fn cliff_above(&self, place: Vec2) -> Option<(Vec2, f32)> {
        /// Metres from the place to the face, which leave room to see it, and then across the face.
        const STAND_OFF: f32 = 30.0;
        const RUNS: [f32; 3] = [15.0, 40.0, 90.0];
        /// The rise for each metre from which a face is a cliff, about 48°.
        const CLIFF: f32 = 1.1;
        /// The rise for each metre of the ground between the place and the face.
        const APRON: f32 = 0.4;
        let feet = self.field.height(place);
        let faces = COMPASS.iter().filter_map(|&way| {
            let foot = self.field.height(place + way * STAND_OFF);
            let measures = RUNS.into_iter().filter_map(|run| {
                let rise = self.field.height(place + way * (STAND_OFF + run)) - foot.max(feet);
                (rise > run * CLIFF).then_some(rise * rise / run)
            });
            let is_approachable = (foot - feet).abs() < STAND_OFF * APRON;
            is_approachable.then(|| measures.reduce(f32::max)).flatten().map(|measure| (way, measure))
        });
        faces.max_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The place round which `cover` is fullest, on rings of these radii. It has at least `least` out to the first.
    fn heart_of(&self, cover: &Heightfield, least: f32, radii: [f32; 4]) -> Option<Vec2> {
        /// A slope of 1 costs as much as a ring with no cover.
        const SLOPE: f32 = 1.0;
        let at = |place: Vec2| if self.is_dry(place) { cover.height(place) } else { 0.0 };
        self.best(|place| {
            let own = Some(at(place)).filter(|&own| own > least)?;
            let rings = radii
                .map(|radius| COMPASS.iter().map(|way| at(place + way * radius)).sum::<f32>() / WAYS as f32);
            (rings[0] > least).then(|| own + rings.iter().sum::<f32>() - SLOPE * self.field.slope(place))
        })
    }

    fn is_dry(&self, place: Vec2) -> bool {
        self.waterline.is_none_or(|level| self.field.height(place) > level + DRY)
    }

    /// Of the places where one can stand, the one with the highest score.
    fn best(&self, score: impl Fn(Vec2) -> Option<f32>) -> Option<Vec2> {
        let places = self.field.grid.with_resolution(SIDE).scaled(SEARCHED).positions();
        let footholds = places.filter(|&place| self.is_dry(place) && self.field.slope(place) < STEEPEST);
        let scored = footholds.filter_map(|place| Some((place, score(place)?)));
        scored.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(place, _)| place)
    }
}
