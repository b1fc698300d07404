//! What lies under a place in the picture.

use std::f32::consts::TAU;

use burysu_formats::Locator;
use burysu_scene::{BooleanGroups, Camera, Document, ObjectId};
use burysu_world::ObjectMaterial;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Serialize;

use super::scene_query::SceneQuery;

/// A point of the ground.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Probe {
    pub point: [f32; 3],
    /// The ring round it as it lies on the ground, in the picture's coordinates.
    pub ring: Vec<[f32; 2]>,
    /// In degrees north and east, on land that has a place on a globe.
    pub lat_lon: Option<[f64; 2]>,
}

/// The object under a place in the picture. Locked ones are looked through, unless they are ground.
pub(crate) fn pick(query: &SceneQuery, document: &Document, place: Vec2) -> Option<ObjectId> {
    let camera = query.camera(document);
    let pickable =
        document.objects().iter().filter(|object| !object.place.locked || document.is_fixed(object));
    let origin = camera.origin(place, query.aspect);
    let (hit, _) = query.first_hit(document, origin, camera.ray(place, query.aspect), pickable)?;
    Some(*BooleanGroups::of(document).members(document.object(hit).ok()?).first().unwrap_or(&hit))
}

/// The ground of a further terrain, or else of the main one, in its own metres.
pub(crate) fn probe(
    query: &SceneQuery,
    document: &Document,
    object: Option<ObjectId>,
    place: Vec2,
    radius: f32,
) -> Option<Probe> {
    let camera = query.camera(document);
    let instance = object.and_then(|id| query.resources.instance(document.object(id).ok()?));
    let secondary = instance.as_ref().and_then(|instance| match &instance.material {
        ObjectMaterial::Land(land, ..) => Some((land, instance.world_from_local)),
        _ => None,
    });
    let world_from_local = secondary.map_or(Affine3A::IDENTITY, |(land, world_from_local)| {
        world_from_local * Affine3A::from_translation(Vec3::NEG_Y * land.datum.range.0)
    });
    let local_from_world = world_from_local.inverse();
    let eye = local_from_world.transform_point3(camera.origin(place, query.aspect));
    let ray = local_from_world.transform_vector3(camera.ray(place, query.aspect));
    // A further terrain is only its triangles.
    let field = secondary.map(|(land, _)| &land.main.field);
    let ground = query.land.ground();
    let point = field.map_or_else(|| ground.hit(eye, ray), |field| field.hit(eye, ray))?;
    let under = |place| field.map_or_else(|| ground.point(place), |field| field.point(place));
    let ring = circle(64)
        .filter(|_| radius > 0.0)
        .map(|around| world_from_local.transform_point3(under(point.xz() + around * radius)));
    let locator = secondary.is_none().then(|| Locator::of(document.terrain())).flatten();
    let on_globe = locator.and_then(|locator| locator.lat_lon(point.xz().as_dvec2()));
    Some(Probe {
        lat_lon: on_globe.map(|at| [at.latitude, at.longitude]),
        point: point.into(),
        ring: ring.filter_map(|point| on_screen(&camera, point, query.aspect)).collect(),
    })
}

pub(super) fn circle(points: u32) -> impl Iterator<Item = Vec2> {
    (0..points).map(move |step| Vec2::from_angle(step as f32 * TAU / points as f32))
}

/// Where a point shows in the picture, unless that is behind the camera or far outside the frame.
pub(super) fn on_screen(camera: &Camera, point: Vec3, aspect: f32) -> Option<[f32; 2]> {
    let place = camera.project(point, aspect).filter(|place| place.abs().max_element() < 20.0)?;
    Some(((place * 1e4).round() / 1e4).into())
}
