//! What the tracer takes from a world.

use std::rc::Rc;

use burysu_gpu::{Batch, BindGroup, Gpu, KernelCache, Tier};
use burysu_vegetation::Flora;
use burysu_world::frame::FrameUniforms;
use burysu_world::water::WaterUniforms;
use burysu_world::{GpuScene, Land, Obstacles, UpdateOptions, View, World, WorldError};

use crate::plant_models::PlantModelCache;

/// One view of a world, set up to be traced.
pub struct TraceScene {
    pub(crate) gpu: Gpu,
    pub(crate) tier: Tier,
    pub(crate) kernels: Rc<KernelCache>,
    pub(crate) plant_models: Rc<PlantModelCache>,
    pub(crate) view: View,
    pub(crate) uniforms: FrameUniforms,
    /// The group of the world's `FRAME`.
    pub(crate) frame: BindGroup,
    /// And that of its `SCENE_CLOUDS`.
    pub(crate) clouds: BindGroup,
    pub(crate) land: Rc<Land>,
    /// The picture's metres for each of the scene's.
    pub(crate) shrink: f32,
    /// The camera is at least this far from any ground, in the scene's metres.
    pub(crate) clearance: f32,
    pub(crate) flora: Flora,
    pub(crate) obstacles: Obstacles,
    pub(crate) objects: Rc<GpuScene>,
    pub(crate) pools: Vec<WaterUniforms>,
}

impl TraceScene {
    /// It shares the sky's textures with the world, so no other view may be drawn until it is dropped.
    pub fn new(
        world: &mut World,
        view: &View,
        plant_models: &Rc<PlantModelCache>,
    ) -> Result<Self, WorldError> {
        let mut uniforms = world.uniforms(view)?;
        // Rays need no triangles, and meet the finest relief in any tier.
        uniforms.rings.least_detail = 0.0;
        let mut batch = Batch::new(world.gpu());
        world.update(&mut batch, view, &mut uniforms, UpdateOptions { exact_clouds: true, albedo: true })?;
        batch.submit();
        Ok(Self {
            gpu: world.gpu().clone(),
            tier: world.tier(),
            kernels: world.kernels().clone(),
            plant_models: plant_models.clone(),
            view: *view,
            uniforms,
            frame: world.bind(&uniforms)?,
            clouds: world.bind_clouds(),
            land: world.land()?.clone(),
            shrink: uniforms.rings.shrink,
            clearance: world
                .land_textures()?
                .clearance(uniforms.frame.eye.into(), uniforms.frame.plant_range)
                / uniforms.rings.shrink,
            flora: world.flora().clone(),
            obstacles: world.obstacles().clone(),
            objects: world.scene().clone(),
            pools: world.pools(view, &uniforms),
        })
    }

    /// Whether its shaders must keep their loops short: software drivers stop one that loops too often.
    pub(crate) fn is_slow_device(&self) -> bool {
        self.tier == Tier::Low || self.gpu.adapter.is_software
    }
}
