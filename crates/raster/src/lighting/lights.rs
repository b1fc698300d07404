//! What objects add to the light of a view: their shadows' cascades, their lamps and their pools.

use burysu_gpu::{Buffer, Gpu, padded, uniform, vec3f};
use burysu_scene::{Finish, Lamp};
use burysu_world::surfaces::{SNOW_RADIANCE, lamp_light};
use burysu_world::water::WaterUniforms;
use glam::Vec3;
use wgpu::BufferUsages;

use super::cascades::Cascade;

/// How many of each the `Nearby` of `nearby.wgsl` holds.
const NEARBY_CASCADES: usize = 4;
const NEARBY_LIGHTS: usize = 8;
/// The radius of a glowing object's light, as a share of the ball round it, which is larger than the object.
const GLOW_RADIUS: f32 = 0.6;

uniform! {
    pub struct PointLight in POINT_LIGHT {
        position: vec3f,
        /// Nothing nearer than this is lit any brighter.
        radius: f32,
        intensity: vec3f,
        spare: f32,
    }
}

impl PointLight {
    /// `shrink` takes the scene's metres to the picture's.
    pub fn of_lamp(position: Vec3, lamp: &Lamp, shrink: f32) -> Self {
        let (intensity, radius) = lamp_light(lamp, shrink);
        Self { position: (position * shrink).into(), radius, intensity: intensity.into(), spare: 0.0 }
    }

    /// For a glowing object within this ball.
    pub fn of_glow(middle: Vec3, radius: f32, finish: &Finish) -> Self {
        let intensity = Vec3::from(finish.colour.linear()) * finish.glow * SNOW_RADIANCE * radius.powi(2);
        Self {
            position: middle.into(),
            radius: radius * GLOW_RADIUS,
            intensity: intensity.into(),
            spare: 0.0,
        }
    }

    pub fn brightness_at(&self, point: Vec3) -> f32 {
        Vec3::from(self.intensity).max_element() / point.distance_squared(self.position.into())
    }
}

/// Those, on the GPU.
#[derive(Clone)]
pub struct Lights {
    /// A uniform, which any lit shader reads.
    pub nearby: Buffer,
    pub lists: LightLists,
}

/// What only the deferred kernel reads. Each ends in a blank, since a buffer cannot be empty.
#[derive(Clone)]
pub struct LightLists {
    pub point_lights: Buffer,
    pub pools: Buffer,
}

impl Lights {
    pub fn upload(gpu: &Gpu, cascades: &[Cascade], lights: &[PointLight], pools: &[WaterUniforms]) -> Self {
        let nearby = [padded(cascades, NEARBY_CASCADES), padded(lights, NEARBY_LIGHTS)].concat();
        Self {
            nearby: gpu.filled("nearby lights", &nearby, BufferUsages::UNIFORM),
            lists: LightLists {
                point_lights: gpu.upload("point lights", &padded(lights, lights.len() + 1)),
                pools: gpu.upload("pools", &padded(pools, pools.len() + 1)),
            },
        }
    }
}
