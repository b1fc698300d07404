//! Orbiting, panning and zooming.
//!
//! A pan or a zoom holds one point of the scene, the anchor, under the pointer. The camera slides in its own plane by
//! as much as moves that point across the picture, and then along the line to it. A map stays one until it is orbited.

use burysu_scene::{Camera, Document, Shot};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::objects::SceneQuery;

/// A pointer that is within this share of the picture of the last anchor still holds it.
const SAME_PLACE: f32 = 1e-3;
/// A map stops so many times farther off than other views, since it is drawn from above the summit.
const NEAREST_MAP: f32 = 50.0;

/// One step of a drag, as [`Request::Navigate`](crate::Request::Navigate) describes it.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub orbit: Vec2,
    pub pan: Vec2,
    pub zoom: f32,
    pub pointer: Option<Vec2>,
}

/// The camera after the step, and the anchor if the pointer held one. Given back as `held`, that keeps a drag's
/// grip while nearer ground passes in front. The camera's values are checked like any others when they are set.
pub(crate) fn moved(
    document: &Document,
    query: Option<&SceneQuery>,
    Move { orbit, pan, zoom, pointer }: Move,
    held: Option<Vec3>,
) -> (Camera, Option<Vec3>) {
    let stand = |camera: &Camera| query.map_or(*camera, |query| query.stand(document, camera));
    let size = document.terrain().basis.size;
    let (nearest, farthest) = ((size * 1e-4).max(0.1), size * 6.0 + 1e4);
    let mut camera = *document.camera();
    if camera.shot == Shot::Isometric && pan == Vec2::ZERO {
        // It is fitted afresh, so it can only turn and come closer.
        let heading = (camera.heading - orbit.x).rem_euclid(360.0);
        return (Camera { heading, lens: (camera.lens * zoom.exp2()).clamp(8.0, 600.0), ..camera }, None);
    } else if camera.shot == Shot::Isometric {
        let reach = size * 1.3;
        let middle = Vec3::Y * query.map_or(0.0, |query| query.land.range.0);
        camera =
            Camera { reach, lens: Camera::default().lens, ..camera.at(middle - camera.forward() * reach) };
    }
    if camera.is_map() {
        if orbit == Vec2::ZERO {
            let reach = (camera.reach * (-zoom).exp2()).clamp(nearest * NEAREST_MAP, farthest);
            let aspect = query.map_or(1.0, |query| query.aspect);
            let slide = pan * 2.0 * camera.half_extent(0.0, aspect).max_element();
            let point = camera.origin(pointer.unwrap_or(Vec2::splat(0.5)), aspect);
            let eye = camera.eye() - camera.right() * slide.x + camera.up() * slide.y;
            let eye =
                (point + (eye - point) * reach / camera.reach).map(|at| at.clamp(-size * 3.0, size * 3.0));
            return (Camera { reach, ..camera.at(eye.with_y(camera.y + reach - camera.reach)) }, None);
        }
        // From here the ground shows at about the map's scale.
        camera.y = query.map_or(camera.y, |query| query.land.height(camera.eye().xz()) + camera.reach);
    }
    let mut camera = stand(&Camera { shot: Shot::Free, ..camera });
    let eye = camera.eye();
    let distance_along = |ray: Vec3| {
        let (_, away) = query?.first_hit(document, eye, ray, document.objects().iter())?;
        // The sea runs on to the horizon, where a pixel's drag would cross the map.
        (away < size * 2.0).then_some(away)
    };
    if orbit == Vec2::ZERO {
        camera.reach = distance_along(camera.forward()).unwrap_or(camera.reach);
    }
    let anchor = pointer.zip(query).map(|(place, query)| {
        let is_still_held = |point: &Vec3| {
            camera.project(*point, query.aspect).is_some_and(|at| at.distance(place) < SAME_PLACE)
        };
        let ray = camera.ray(place, query.aspect);
        held.filter(is_still_held).unwrap_or_else(|| eye + ray * distance_along(ray).unwrap_or(camera.reach))
    });
    let point = anchor.unwrap_or(eye + camera.forward() * camera.reach);

    let slide = pan * (point - eye).dot(camera.forward()) * 2.0 * camera.half_view(1.0).x;
    let eye = eye - camera.right() * slide.x + camera.up() * slide.y;
    let away = eye.distance(point).max(1e-3);
    let scale = (away * (-zoom).exp2()).clamp(nearest.min(away), farthest.max(away)) / away;
    camera.reach = (camera.reach * scale).clamp(nearest, farthest);

    let target = (point + (eye - point) * scale + camera.forward() * camera.reach).clamp(
        Vec3::new(-size * 3.0, -1e6, -size * 3.0),
        Vec3::new(size * 3.0, size * 3.0 + 1e5, size * 3.0),
    );
    camera.heading = (camera.heading - orbit.x).rem_euclid(360.0);
    camera.pitch = (camera.pitch - orbit.y).clamp(-90.0, camera.pitch.max(60.0));
    (stand(&camera.at(target - camera.forward() * camera.reach)), anchor)
}
