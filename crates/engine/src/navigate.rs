//! Orbiting, panning and zooming, and finding the ground under the pointer.

use std::f32::consts::TAU;
use std::rc::Rc;

use burysu_gpu::{Land, standing_camera};
use burysu_scene::{Camera, Document, Shot};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::Probe;

/// The land that a viewport shows, and the shape of its frame.
pub(crate) struct Sight {
    pub land: Rc<Land>,
    pub aspect: f32,
}

impl Sight {
    pub fn probe(&self, document: &Document, place: Vec2, radius: f32) -> Option<Probe> {
        const RING_POINTS: u32 = 64;
        let camera = standing_camera(document.camera(), &self.land);
        let field = &self.land.main.field;
        let point = field.hit(camera.eye(), camera.ray(place, self.aspect))?;
        let ring = (0..RING_POINTS).filter(|_| radius > 0.0).filter_map(|step| {
            let around = point.xz() + Vec2::from_angle(step as f32 * TAU / RING_POINTS as f32) * radius;
            camera.project(field.point(around), self.aspect).map(Vec2::into)
        });
        Some(Probe { point: point.into(), ring: ring.collect() })
    }
}

/// The camera after one step of a drag. Its values are checked like any others when they are set.
pub(crate) fn moved(document: &Document, sight: Option<&Sight>, orbit: Vec2, pan: Vec2, zoom: f32) -> Camera {
    let stand = |camera: &Camera| sight.map_or(*camera, |sight| standing_camera(camera, &sight.land));
    let mut camera = Camera { shot: Shot::Free, ..stand(document.camera()) };
    let size = document.terrain().basis.size;
    // Zooming and panning take their pace from the ground in the middle of the picture.
    let ground = sight.and_then(|sight| sight.land.main.field.hit(camera.eye(), camera.forward()));
    if let Some(ground) = ground.filter(|_| orbit == Vec2::ZERO) {
        camera.reach = ground.distance(camera.eye());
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
    camera.reach = (camera.reach * (-zoom).exp2()).clamp((size * 5e-4).max(0.1), size * 6.0 + 1e4);
    stand(&camera.at(target - camera.forward() * camera.reach))
}
