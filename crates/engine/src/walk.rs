//! Walking at eye height, and stepping down onto the ground that a picture shows.
//!
//! A walk is cut into short strides, each of which turns a little and follows the ground. So a frame that took long
//! ends where several quick ones would have, and nothing is stepped over.

use burysu_scene::{Camera, Document, EYE_HEIGHT, ObjectKind, Shot, direction};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::objects::SceneQuery;

/// In metres. It is about the size of the ground's finest relief.
const STRIDE: f32 = 0.25;
/// A longer walk takes longer strides.
const MOST_STRIDES: f32 = 400.0;
/// Metres of water that a walker wades into.
const WADING_DEPTH: f32 = 0.5;
/// Degrees up or down.
const STEEPEST_LOOK: f32 = 85.0;
/// A walker who is stopped tries these turns, in degrees, and so slides along a shore or the land's edge.
const SIDESTEPS: [f32; 7] = [0.0, 30.0, -30.0, 55.0, -55.0, 75.0, -75.0];

/// Where one stands at a place.
#[derive(Clone, Copy)]
struct Footing {
    /// On the ground, or on water.
    feet: Vec3,
    /// Of the sea or a lake.
    depth: f32,
}

fn footing(query: &SceneQuery, document: &Document, place: Vec2) -> Option<Footing> {
    let ground = query.height_at(document, place)?;
    let sea = document.water().map(|sea| sea.level.y(query.land.datum));
    let lake = query.land.main.waters.lake_near(place).filter(|_| document.shows_terrain());
    let river = query.land.ground().fresh_water(place).filter(|_| document.shows_terrain());
    // A river can be forded, however deep it is.
    let still = sea.into_iter().chain(lake).fold(ground, f32::max);
    Some(Footing {
        feet: Vec3::new(place.x, still.max(river.unwrap_or(still)), place.y),
        depth: still - ground,
    })
}

/// The land round the terrain is only a backdrop.
fn is_on_land(query: &SceneQuery, document: &Document, place: Vec2) -> bool {
    !document.has_one_ground() || query.land.main.field.grid.contains(place)
}

/// Whether the camera is at about eye height.
pub(crate) fn is_standing(query: &SceneQuery, document: &Document) -> bool {
    let eye = query.camera(document).eye();
    let is_near = |here: Footing| (eye.y - here.feet.y - EYE_HEIGHT).abs() < EYE_HEIGHT;
    is_on_land(query, document, eye.xz()) && footing(query, document, eye.xz()).is_some_and(is_near)
}

/// The camera after walking so many metres to the right and ahead, while turning so many degrees right and up.
/// `None` if there is no land under it.
pub(crate) fn walked(query: &SceneQuery, document: &Document, step: Vec2, turn: Vec2) -> Option<Camera> {
    let camera = *document.camera();
    let footing_at =
        |place: Vec2| is_on_land(query, document, place).then(|| footing(query, document, place)).flatten();
    let mut here = footing_at(camera.eye().xz())?;
    let strides = (step.length() / STRIDE).ceil().min(MOST_STRIDES);
    for stride in 0..strides as u32 {
        let heading = camera.heading + turn.x * (stride as f32 + 0.5) / strides;
        let way = (direction(heading + 90.0, 0.0) * step.x + direction(heading, 0.0) * step.y).xz() / strides;
        let towards = |degrees: f32| {
            let turned = Vec2::from_angle(degrees.to_radians());
            let level = turned.rotate(way) * turned.x;
            // The pace is measured along the ground, so that a cliff is a slow climb and no lift.
            let slant = footing_at(here.feet.xz() + level)?.feet.distance(here.feet).max(level.length());
            let there = footing_at(here.feet.xz() + level * (level.length() / slant))?;
            // Whoever was stood at sea may go anywhere on it.
            (there.depth <= WADING_DEPTH || here.depth > WADING_DEPTH).then_some(there)
        };
        here = SIDESTEPS.into_iter().find_map(towards).unwrap_or(here);
    }
    Some(Camera {
        shot: Shot::Free,
        heading: (camera.heading + turn.x).rem_euclid(360.0),
        pitch: (camera.pitch + turn.y).clamp(-STEEPEST_LOOK, STEEPEST_LOOK),
        ..camera.at(here.feet + Vec3::Y * EYE_HEIGHT)
    })
}

/// The console line that stands the camera on the ground under a place in the picture. `None` in the sky.
pub(crate) fn line_to_stand_at(query: &SceneQuery, document: &Document, place: Vec2) -> Option<String> {
    ground_under(query, document, place).map(|spot| stand_line(query, document, spot))
}

/// The line that brings the camera down to the middle of the picture, or to a good view if that is no dry land.
/// `None` if it stands already.
pub(crate) fn line_to_land(query: &SceneQuery, document: &Document) -> Option<String> {
    let is_dry_land = |&spot: &Vec2| {
        is_on_land(query, document, spot) && footing(query, document, spot).is_some_and(|at| at.depth == 0.0)
    };
    let middle = ground_under(query, document, Vec2::splat(0.5)).filter(is_dry_land);
    match middle {
        _ if is_standing(query, document) => None,
        Some(spot) => Some(stand_line(query, document, spot)),
        None if document.shows_terrain() => Some("camera eye_level".to_owned()),
        None => Some(stand_line(query, document, document.camera().eye().xz())),
    }
}

fn ground_under(query: &SceneQuery, document: &Document, place: Vec2) -> Option<Vec2> {
    let camera = query.camera(document);
    let (origin, ray) = (camera.origin(place, query.aspect), camera.ray(place, query.aspect));
    let kinds = [ObjectKind::Terrain, ObjectKind::Ground, ObjectKind::Water];
    let grounds = kinds.into_iter().flat_map(|kind| document.objects_of(kind));
    query.first_hit(document, origin, ray, grounds).map(|(_, away)| (origin + ray * away).xz())
}

/// It keeps the heading, so that the user keeps their bearings, unless that would face into a slope.
fn stand_line(query: &SceneQuery, document: &Document, spot: Vec2) -> String {
    /// The rise over so many metres ahead that counts as a slope in the face, about 20°.
    const AHEAD: f32 = 15.0;
    const MOST_RISE: f32 = 5.5;
    let heading = document.camera().heading;
    let height = |place: Vec2| footing(query, document, place).map_or(0.0, |at| at.feet.y);
    let is_open = height(spot + direction(heading, 0.0).xz() * AHEAD) - height(spot) < MOST_RISE;
    let facing = if is_open { format!(" heading={heading}") } else { String::new() };
    format!("camera stand at {:.2} {:.2}{facing}", spot.x, spot.y)
}
