//! What it takes to be drawn.
//!
//! To draw a new kind of thing, implement [`Drawable`] for it, and add it to `Drawables` in `renderer.rs`. It needs a
//! shader for [`Phase::Forward`], which lights it, and one for [`Phase::GBuffer`], which only says what is there.

use burysu_gpu::{Batch, BindGroup, Depth, Texture, Wgsl, wgsl};
use burysu_world::frame::{FRAME, FrameUniforms};
use burysu_world::land::textures::LandTextures;
use burysu_world::surfaces::SURFACES;
use burysu_world::{View, World};

use crate::pass::{Attachments, DrawLog, Pass};
use crate::pipelines::Pipelines;
use crate::variant::Variant;

pub static CAMERA: Wgsl = wgsl!("camera.wgsl", FRAME);
pub static GBUFFER: Wgsl = wgsl!("gbuffer.wgsl", SURFACES);

/// A pass of a frame. A forward frame has only the first, and a deferred frame the other two.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// Fragments are lit, and written as colours.
    Forward,
    /// Only depth is written. The lighting kernel takes whatever is drawn here for the ground.
    GroundDepth,
    /// Fragments are written with `packed_surface`, for the lighting kernel.
    GBuffer,
}

/// One kind of thing in the picture.
pub trait Drawable {
    /// Chooses what a new view shows, and casts its shadows. The further samples of a resting view reuse that.
    fn prepare(&mut self, batch: &mut Batch, context: &mut FrameContext);

    /// Whether it has anything for this phase, since it was last prepared.
    fn draws_in(&self, phase: Phase) -> bool;

    fn draw(&self, pass: &mut Pass, phase: Phase);
}

/// The view that is being prepared.
pub struct FrameContext<'a> {
    pub world: &'a World,
    pub land: &'a LandTextures,
    pub view: &'a View,
    pub uniforms: &'a FrameUniforms,
    /// The group of [`FRAME`].
    pub bindings: &'a BindGroup,
    pub variant: Variant,
    /// Whether the camera is on the move, so that detail can wait.
    pub is_moving: bool,
    /// Whether it is below the tree tops. The land's baked colours are then up to date.
    pub is_among_trees: bool,
    pub unlit: &'a Pipelines,
    pub log: &'a mut DrawLog,
}

impl FrameContext<'_> {
    /// Begins a pass that fills a shadow map.
    pub fn shadow_pass<'a>(&'a mut self, batch: &'a mut Batch, map: &Texture) -> Pass<'a> {
        let attachments = Attachments { depth: map, usage: Depth::Cleared, colour: None };
        Pass::begin(batch, attachments, self.unlit, std::slice::from_ref(&self.bindings), self.log)
    }
}
