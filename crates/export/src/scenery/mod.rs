//! Meshes that are made to fit the terrain as it is written.

mod backdrop;
mod close_up;
mod drape;
pub(crate) mod roads;
pub(crate) mod water;

use glam::{DVec2, Vec2, Vec3Swizzles};

use crate::scene::ExportScene;

/// Adds the roads, any backdrop and any close-up to the objects, and keeps a low camera at its height over the ground.
/// `extent` is the written terrain's.
pub(crate) fn add(scene: &mut ExportScene, ground: &dyn Fn(DVec2) -> f64, extent: Vec2) {
    /// In metres. A higher camera stays where it is, unless the ground would swallow it.
    const LOW_CAMERA: f32 = 30.0;
    const HEADROOM: f32 = 1.5;
    let height = |place: Vec2| ground(place.clamp(-extent * 0.5, extent * 0.5).as_dvec2()) as f32;
    scene.objects.extend(roads::objects(&scene.look.roads, &height));
    scene.objects.extend(backdrop::object(&scene.look.surround, &height, extent));
    let close_up = scene.look.close_up.as_ref();
    scene.objects.extend(close_up.map(|own| close_up::object(own, &scene.material, &height, extent)));

    let place = scene.camera.eye().xz();
    if scene.field.grid.contains(place) {
        let (seen, in_whole) = (scene.seen_ground(), scene.in_whole(place));
        let clearance = scene.camera.y - seen.height(in_whole);
        let is_standing = clearance < LOW_CAMERA && seen.water(in_whole).is_none();
        let kept = if is_standing { height(place) + clearance } else { scene.camera.y };
        scene.camera.y = kept.max(height(place) + HEADROOM.min(extent.max_element() * 0.002));
    }
}
