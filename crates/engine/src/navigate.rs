//! Orbiting, panning and zooming.

use burysu_scene::{Camera, Document, Shot};
use glam::{Vec2, Vec3};

use crate::objects::SceneQuery;

/// The camera after one step of a drag. Its values are checked like any others when they are set.
pub(crate) fn moved(
    document: &Document,
    query: Option<&SceneQuery>,
    orbit: Vec2,
    pan: Vec2,
    zoom: f32,
) -> Camera {
    let stand = |camera: &Camera| query.map_or(*camera, |query| query.stand(document, camera));
    let mut camera = Camera { shot: Shot::Free, ..stand(document.camera()) };
    let size = document.terrain().basis.size;
    // Zooming and panning take their pace from whatever is in the middle of the picture.
    let middle = query.and_then(|query| {
        query.first_hit(document, camera.eye(), camera.forward(), document.objects().iter())
    });
    if let Some((_, away)) = middle.filter(|&(_, away)| orbit == Vec2::ZERO && away < size * 2.0) {
        camera.reach = away;
    }
    let slide = pan * camera.reach * 2.0 * camera.half_view(1.0).x;
    let target =
        camera.eye() + camera.forward() * camera.reach - camera.right() * slide.x + camera.up() * slide.y;
    let target = target.clamp(
        Vec3::new(-size * 3.0, -1e6, -size * 3.0),
        Vec3::new(size * 3.0, size * 3.0 + 1e5, size * 3.0),
    );
    camera.heading = (camera.heading - orbit.x).rem_euclid(360.0);
    camera.pitch = (camera.pitch - orbit.y).clamp(-90.0, 60.0);
    camera.reach = (camera.reach * (-zoom).exp2()).clamp((size * 1e-4).max(0.1), size * 6.0 + 1e4);
    stand(&camera.at(target - camera.forward() * camera.reach))
}
