//! Views from the ground: which way to face at a given place, and where on the whole land to stand.

use burysu_scene::{Camera, Datum, Document, EYE_HEIGHT, direction};
use burysu_terrain::{Earthworks, Heightfield, Waters};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::landscape::{ASPECT, Landscape};
use super::outlook::{CLOSED_WOOD, Outlook, ROCK_SLOPE};
use crate::environment::PlantCover;

/// Metres to the point that a standing camera orbits.
pub(crate) const STANDING_REACH: f32 = 20.0;
/// The map is cut into this many blocks each way. Only the most promising spot of each gets a full outlook.
const BLOCKS: u32 = 14;
const SPOTS_IN_BLOCK: u32 = 7;
/// The share of the map's width that is searched. A view from its very edge may show the land round it.
const SEARCHED: f32 = 0.86;
/// Degrees that a cliff may stand to one side of the middle of the picture.
const OFF_CENTRE: f32 = 12.0;

/// Which way someone who stands is to face.
#[derive(Clone, Copy)]
pub(crate) enum Facing {
    Heading(f32),
    /// Up at a cliff that stands at this bearing.
    UpAt(f32),
    Anywhere,
}

/// The heading and the pitch of the best view from a place on the terrain, between the `trees` close by.
pub(crate) fn view_from(
    document: &Document,
    (field, earthworks, waters, datum): (&Heightfield, &Earthworks, &Waters, Datum),
    plants: Option<&PlantCover>,
    trees: &[Vec2],
    station: Vec2,
    facing: Facing,
) -> (f32, f32) {
    let mut land = Landscape::of(document, field, datum, plants);
    land.fine = land.fine.with(earthworks, waters);
    let outlook = Outlook::from(&land, trees, station, document.camera().half_view(ASPECT));
    let heading = match facing {
        Facing::Heading(heading) => heading,
        Facing::UpAt(cliff) => {
            let shows_it =
                |heading: f32| ((heading - cliff + 180.0).rem_euclid(360.0) - 180.0).abs() < OFF_CENTRE;
            let heading = outlook.best(&land, shows_it).map_or(cliff, |(heading, _)| heading);
            return (heading, outlook.pitch_for_summit(heading));
        }
        Facing::Anywhere => {
            // Near the map's edge, the way into it could outscore the slope that fills the view.
            let open = outlook.best(&land, |heading| outlook.is_open(heading));
            open.or_else(|| outlook.best(&land, |_| true)).map_or(0.0, |(heading, _)| heading)
        }
    };
    (heading, outlook.pitch(heading))
}

/// The best view from anywhere on the ground.
pub(super) fn eye_level(land: &Landscape, camera: Camera) -> Camera {
    let in_square = |index: u32, side: u32| Vec2::new((index % side) as f32, (index / side) as f32);
    let stations = (0..BLOCKS * BLOCKS).filter_map(|block| {
        let spots = (0..SPOTS_IN_BLOCK * SPOTS_IN_BLOCK).map(|spot| {
            let within = (in_square(spot, SPOTS_IN_BLOCK) + 0.5) / SPOTS_IN_BLOCK as f32;
            let share = (in_square(block, BLOCKS) + within) / BLOCKS as f32 - 0.5;
            let station = share * SEARCHED * land.field.grid.extent();
            (station, footing(land, station) + foreground_interest(land, station))
        });
        spots.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(station, _)| station)
    });
    let views = stations.filter_map(|station| {
        let outlook = Outlook::from(land, &[], station, camera.half_view(ASPECT));
        let (heading, score) = outlook.best(land, |_| true)?;
        let eye = Vec3::new(station.x, land.surface(station) + EYE_HEIGHT, station.y);
        let view = Camera { heading, pitch: outlook.pitch(heading), reach: STANDING_REACH, ..camera.at(eye) };
        Some((view, score + footing(land, station)))
    });
    views.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(camera, |(view, _)| view)
}

/// How good a place is to stand on, in an outlook's points: level, dry, out of the trees and no summit.
fn footing(land: &Landscape, station: Vec2) -> f32 {
    const SLOPE: f32 = 4.0;
    const AFLOAT: f32 = 6.0;
    const WOODED: f32 = 8.0;
    /// From a summit, everything else looks small.
    const LOFTY: f32 = 10.0;
    /// Grass is a foreground by itself.
    const GRASSY: f32 = 1.0;
    /// Metres. A ledge on a mountainside is level, but its view is of the slope.
    const AROUND: f32 = 40.0;
    let rise = |way: Vec2| land.surface(station + way * AROUND) - land.surface(station - way * AROUND);
    let hillside = Vec2::new(rise(Vec2::X), rise(Vec2::Y)).length() / (2.0 * AROUND);
    GRASSY * land.grass(station)
        - SLOPE * land.slope(station).max(hillside)
        - AFLOAT * f32::from(land.is_under_water(station))
        - WOODED * land.woods(station)
        - LOFTY * ((land.surface(station) - land.upland) / land.relief).max(0.0)
}

/// Whether trees, rock or water are a short walk away, on some sides but not on all.
fn foreground_interest(land: &Landscape, station: Vec2) -> f32 {
    const WAYS: u32 = 8;
    const METRES: f32 = 45.0;
    const WEIGHT: f32 = 2.0;
    let around =
        (0..WAYS).map(|way| station + direction(way as f32 * 360.0 / WAYS as f32, 0.0).xz() * METRES);
    let is_feature = |&place: &Vec2| {
        land.woods(place) > CLOSED_WOOD || land.is_under_water(place) || land.slope(place) > ROCK_SLOPE
    };
    let share = around.filter(is_feature).count() as f32 / WAYS as f32;
    WEIGHT * (share * 4.0).min(1.0).min((1.0 - share) * 2.0)
}
