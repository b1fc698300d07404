//! Finds the places that a walker would name: the deepest wood, the widest meadow and the foot of a cliff.
//!
//! Each scores every place of a coarse grid by what lies round it, and keeps the best.

use std::sync::LazyLock;

use burysu_scene::{EYE_HEIGHT, direction};
use burysu_terrain::{Heightfield, Waters};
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
/// Metres of ground all round the foot of a cliff that are no steeper than about 22°. Without them, the nearest cliff
/// would be found from a ledge on it, among its crags.
const APRON: f32 = 60.0;
const GENTLE: f32 = 0.4;

const WAYS: usize = 12;
static COMPASS: LazyLock<[Vec2; WAYS]> =
    LazyLock::new(|| std::array::from_fn(|way| direction(way as f32 * 360.0 / WAYS as f32, 0.0).xz()));

/// The land that is searched.
pub(crate) struct SpotSearch<'a> {
    pub field: &'a Heightfield,
    /// The Y of the sea.
    pub waterline: Option<f32>,
    pub waters: &'a Waters,
    pub plants: Option<&'a PlantCover>,
}

/// What a look along one line meets. Both are tangents.
struct Face {
    /// How much of the view is cliff, weighed by its steepness and its nearness.
    area: f32,
    skyline: f32,
}

impl SpotSearch<'_> {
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

    /// Open ground below a cliff, as near to it as lets its top be seen.
    pub fn cliff_foot(&self) -> Option<Vec2> {
        self.best(|place| {
            let feet = self.field.height(place);
            let is_gentle =
                |offset: Vec2| (self.field.height(place + offset) - feet).abs() < offset.length() * GENTLE;
            let is_open = COMPASS.iter().all(|way| is_gentle(way * APRON * 0.5) && is_gentle(way * APRON));
            let (way, measure) = is_open.then(|| self.cliff_above(place))??;
            let woods =
                |metres: f32| self.plants.map_or(0.0, |plants| plants.woods.height(place + way * metres));
            // Trees would hide it.
            Some(measure * (1.0 - 0.9 * [0.0, 20.0, 45.0].map(woods).into_iter().fold(0.0, f32::max)))
        })
    }

    /// The way to the most imposing cliff that stands over a place, and a measure of it.
    pub fn cliff_above(&self, place: Vec2) -> Option<(Vec2, f32)> {
        /// Radians to either side at which the cliff is looked at too.
        const ASIDE: f32 = 0.3;
        /// The tangent over the foreground of the highest skyline that leaves sky in the same picture.
        const HIGHEST_SKYLINE: f32 = 0.43;
        let cliffs = COMPASS.iter().filter_map(|&way| {
            let middle = Some(self.face_along(place, way)).filter(|face| face.area > 0.0)?;
            let [left, right] =
                [-ASIDE, ASIDE].map(|turn| self.face_along(place, Vec2::from_angle(turn).rotate(way)));
            let foreground = (self.field.height(place + way * APRON) - self.field.height(place)) / APRON;
            let skyline = middle.skyline.max(left.skyline).max(right.skyline);
            let too_high = ((skyline - foreground) / HIGHEST_SKYLINE).max(1.0);
            Some((way, (middle.area + left.area + right.area) / too_high.powi(6)))
        });
        cliffs.max_by(|one, other| one.1.total_cmp(&other.1))
    }

    fn face_along(&self, place: Vec2, way: Vec2) -> Face {
        /// Metres at which the ground is looked at. A cliff counts for less the farther it is, up to the reach.
        const STEPS: [f32; 14] = [
            APRON, 80.0, 100.0, 125.0, 150.0, 180.0, 215.0, 255.0, 300.0, 350.0, 410.0, 480.0, 750.0, 1400.0,
        ];
        const REACH: f32 = 560.0;
        /// The rise for each metre from which a face is a cliff, about 48°.
        const CLIFF: f32 = 1.1;
        let eye = self.field.height(place) + EYE_HEIGHT;
        let mut face = Face { area: 0.0, skyline: 0.0 };
        let (mut last_distance, mut last_rise) = (0.0, -EYE_HEIGHT);
        for distance in STEPS {
            let rise = self.field.height(place + way * distance) - eye;
            let seen = (rise / distance - face.skyline).max(0.0);
            let slope = (rise - last_rise) / (distance - last_distance);
            if slope > CLIFF {
                face.area += seen * slope.min(2.0 * CLIFF) * (1.0 - distance / REACH).max(0.0).sqrt();
            }
            face.skyline += seen;
            (last_distance, last_rise) = (distance, rise);
        }
        face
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
        let mut levels = self.waterline.into_iter().chain(self.waters.lake_near(place));
        levels.all(|level| self.field.height(place) > level + DRY) && self.waters.river_near(place).is_none()
    }

    /// Of the places where one can stand, the one with the highest score.
    fn best(&self, score: impl Fn(Vec2) -> Option<f32>) -> Option<Vec2> {
        let places = self.field.grid.with_resolution(SIDE).scaled(SEARCHED).positions();
        let footholds = places.filter(|&place| self.is_dry(place) && self.field.slope(place) < STEEPEST);
        let scored = footholds.filter_map(|place| Some((place, score(place)?)));
        scored.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(place, _)| place)
    }
}
