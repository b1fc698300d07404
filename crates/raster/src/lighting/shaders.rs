//! The WGSL that lit shaders share, and the group that it binds.

use burysu_gpu::{BindGroup, Buffer, Gpu, Texture, Wgsl, bind_group, wgsl};
use burysu_world::frame::FRAME;
use burysu_world::lighting::{AIR, WATER_LIGHT};
use burysu_world::plants::parts::{PARTS, POSED};
use burysu_world::shading::tone::TONE;

use super::cascades::CASCADES;
use super::lights::POINT_LIGHT;
use crate::drawable::GBUFFER;

static NEARBY: Wgsl = wgsl!("nearby.wgsl", AIR, WATER_LIGHT, CASCADES, POINT_LIGHT, LIGHTING_BINDINGS);
pub static PLANT_SHADOW_MAP: Wgsl = wgsl!("../plants/shadow_map.wgsl", FRAME);
pub static PLANT_SAMPLE: Wgsl = wgsl!("../plants/sample.wgsl", PARTS, POSED, GBUFFER);
pub static PLANT_LIGHT: Wgsl = wgsl!("../plants/light.wgsl", NEARBY, PLANT_SHADOW_MAP, PLANT_SAMPLE);
pub static OBJECT_LIGHT: Wgsl = wgsl!("../objects/light.wgsl", NEARBY, GBUFFER);
/// All that a shader of the forward pass needs.
pub static FORWARD_LIGHT: Wgsl = wgsl!("forward.wgsl", PLANT_LIGHT, TONE);
pub static LIGHT_LIST: Wgsl = wgsl!("light_list.wgsl", NEARBY);

bind_group! {
    struct LightingBindings in LIGHTING_BINDINGS for All {
        nearby: UniformBuffer("Nearby"),
        comparing: ComparisonSampler,
        plant_shadows: DepthTexture,
        object_shadows: DepthTexture,
    }
}

pub struct Lighting {
    comparing: wgpu::Sampler,
}

impl Lighting {
    pub fn new(gpu: &Gpu) -> Self {
        let comparing = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        Self { comparing }
    }

    pub fn bind(
        &self,
        gpu: &Gpu,
        plant_shadows: &Texture,
        object_shadows: &Texture,
        nearby: &Buffer,
    ) -> BindGroup {
        LightingBindings { nearby, comparing: &self.comparing, plant_shadows, object_shadows }.bind(gpu)
    }
}
