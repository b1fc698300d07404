//! What the tracer takes from a world.

use std::rc::Rc;

use burysu_gpu::{Batch, BindGroup, Gpu, Tier};
use burysu_world::frame::FrameUniforms;
use burysu_world::water::Sea;
use burysu_world::{Demand, GpuScene, Land, View, World, WorldError};

use crate::kernels::KernelCache;

/// One view of a world, set up to be traced.
pub struct TraceScene {
    pub(crate) gpu: Gpu,
    pub(crate) kernels: Rc<KernelCache>,
    pub(crate) view: View,
    pub(crate) uniforms: FrameUniforms,
    /// The group of the world's `FRAME`.
    pub(crate) frame: BindGroup,
    pub(crate) land: Rc<Land>,
    pub(crate) shrink: f32,
    pub(crate) objects: Rc<GpuScene>,
    pub(crate) pools: Vec<Sea>,
    /// Whether the device has little memory to spare.
    pub(crate) is_modest: bool,
}

impl TraceScene {
    /// It shares the sky's textures with the world, so no other view may be drawn until it is dropped.
    pub fn new(world: &mut World, view: &View, kernels: &Rc<KernelCache>) -> Result<Self, WorldError> {
        let mut uniforms = world.uniforms(view)?;
        let mut batch = Batch::new(world.gpu());
        world.update(&mut batch, view, &mut uniforms, Demand { exact_clouds: true, albedo: true })?;
        batch.submit();
        Ok(Self {
            gpu: world.gpu().clone(),
            kernels: kernels.clone(),
            view: *view,
            uniforms,
            frame: world.bind(&uniforms)?,
            land: world.land()?.clone(),
            shrink: uniforms.rings.shrink,
            objects: world.scene().clone(),
            pools: world.pools(view, &uniforms),
            is_modest: world.tier() == Tier::Low,
        })
    }
}
