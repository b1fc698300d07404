//! The two ways in which a frame is drawn.
//!
//! The low tier draws forward, in one pass. The high tier, and anything unusual, draws the ground's depth
//! and then lights each pixel once in a kernel.

use wgpu::TextureUsages;

use super::Cost;
use super::objects::{Canvas, DEFERRED_OBJECTS, LIT_OBJECTS, NO_OBJECTS, Painters, Troupe};
use super::patches::{PLACING, Patches};
use super::pipelines::{COLOUR, DEPTH, Depth, Pipeline, SURFACES, Shaders, begin};
use super::plants::{BUFFERS, MODELS, Nursery, PLANT_LIGHT};
use super::shadows::SHADOW_MAP;
use super::unlit::Unlit;
use super::view::FRAME;
use crate::memory::Extent;
use crate::shading::{SURFACE, TONE, WAVES};
use crate::sky::{CLOUD_LAYER, HEAVENS};
use crate::{Batch, Binding, Buffer, Gpu, Kernel, Texture, Wgsl};

pub(crate) static STAGE: Wgsl = wgsl!("stage.wgsl", FRAME, SHADOW_MAP, CLOUD_LAYER, SURFACE, WAVES);
pub(super) static PATCHES: Wgsl = wgsl!("patches.wgsl", STAGE);
pub(crate) static AIR: Wgsl = wgsl!("air.wgsl", STAGE, HEAVENS);
static LAND_LIGHT: Wgsl = wgsl!("land_light.wgsl", STAGE);
pub(crate) static WATER_LIGHT: Wgsl = wgsl!("water_light.wgsl", LAND_LIGHT);
pub(crate) static BLOCK: Wgsl = wgsl!("block.wgsl", LAND_LIGHT);
static MEAN: Wgsl = wgsl!("mean.wgsl", STAGE, TONE);
static DEFERRED: Wgsl = wgsl!("deferred.wgsl", AIR, WATER_LIGHT, BLOCK, MEAN, PLANT_LIGHT, DEFERRED_OBJECTS);
pub(super) static FORWARD: Wgsl = wgsl!("forward.wgsl", MODELS, AIR, WATER_LIGHT, MEAN, NO_OBJECTS);
pub(super) static FORWARD_WITH_OBJECTS: Wgsl = wgsl!("forward.wgsl", MODELS, MEAN, LIT_OBJECTS);

/// What the shaders are compiled for, so that a frame pays only for what it shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub is_high: bool,
    pub has_water: bool,
    pub is_submerged: bool,
    pub is_block: bool,
    pub is_starry: bool,
    pub has_plants: bool,
    pub has_land: bool,
    pub has_objects: bool,
    pub has_pools: bool,
    pub has_mirrors: bool,
    /// How many lamps a forward frame has room for. A deferred one asks only whether there are any.
    pub lamps: usize,
}

impl Variant {
    pub fn is_forward(self) -> bool {
        !(self.is_high || self.is_submerged || self.is_block || self.has_pools)
    }

    /// Forgets what this route's shaders do not depend on, so that fewer edits compile them again.
    pub fn reduced(self) -> Self {
        match self.is_forward() && self.lamps > 0 {
            true => Self { has_mirrors: false, lamps: self.lamps.next_power_of_two(), ..self },
            false => {
                Self { has_mirrors: self.has_mirrors && !self.is_forward(), lamps: self.lamps.min(1), ..self }
            }
        }
    }

    pub fn prelude(self, patch_side: u16) -> String {
        let switches = [
            ("IS_HIGH", self.is_high),
            ("HAS_WATER", self.has_water),
            ("IS_SUBMERGED", self.is_submerged),
            ("IS_BLOCK", self.is_block),
            ("IS_STARRY", self.is_starry),
            ("HAS_PLANTS", self.has_plants),
            ("HAS_LAND", self.has_land),
            ("HAS_OBJECTS", self.has_objects),
            ("HAS_POOLS", self.has_pools),
        ];
        switches.map(|(name, is_on)| format!("const {name} = {is_on};")).concat()
            + &format!("const LAMPS = {}; const PATCH_SIDE = {patch_side}u;", self.lamps)
    }
}

/// What a frame of one size is drawn into.
pub(super) struct Targets {
    depth: Texture,
    /// One sample of a forward frame.
    drawn: Option<Texture>,
    /// Where plants and objects stand in front of the ground in a deferred frame.
    surfaces: Option<Texture>,
    /// The mean of the samples so far, in 16 bits a channel, and as shown.
    mean: Buffer,
    averaged: Texture,
    /// Whether the last frame went into the mean.
    pub is_averaged: bool,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self {
            depth: gpu.texture("depth", Extent::Flat(size), DEPTH, TextureUsages::RENDER_ATTACHMENT),
            drawn: None,
            surfaces: None,
            mean: gpu.storage("mean", 8 * u64::from(size[0]) * u64::from(size[1])),
            averaged: gpu.target("picture", Extent::Flat(size), COLOUR),
            is_averaged: true,
        }
    }

    pub fn picture(&self) -> &Texture {
        self.drawn.as_ref().filter(|_| !self.is_averaged).unwrap_or(&self.averaged)
    }
}

/// What lights one variant's frames.
pub(super) struct Passes {
    variant: Variant,
    route: Route,
}

enum Route {
    Forward(Box<Forward>),
    Deferred { light: Kernel },
}

struct Forward {
    ground: Pipeline,
    plane: Option<Pipeline>,
    sky: Pipeline,
    plants: Option<Pipeline>,
    objects: Option<Painters>,
    average: Kernel,
}

/// What one frame draws.
pub(super) struct Scenery<'a> {
    /// The bindings of `stage.wgsl`, in order.
    pub stage: &'a [Binding<'a>],
    pub patches: &'a Patches,
    pub nursery: &'a Nursery,
    pub troupe: &'a Troupe,
    pub unlit: &'a Unlit,
}

impl Passes {
    pub fn new(gpu: &Gpu, variant: Variant, patch_side: u16) -> Self {
        let shared = variant.prelude(patch_side);
        let prelude = Painters::plain_prelude(variant.has_mirrors) + &shared;
        if !variant.is_forward() {
            let light = Kernel::with_prelude(&DEFERRED, "light_picture", prelude);
            return Self { variant, route: Route::Deferred { light } };
        }
        let wgsl = if variant.has_objects { &FORWARD_WITH_OBJECTS } else { &FORWARD };
        let module = gpu.module(wgsl, &prelude);
        let make = |shaders| Pipeline::new(gpu, &module, shaders);
        let lit = |vertex, pixel| Shaders {
            vertex,
            fragment: Some((pixel, Some(COLOUR))),
            buffers: &[],
            is_two_sided: false,
            slots: None,
        };
        let plants = Shaders { buffers: &BUFFERS, is_two_sided: true, ..lit("lit_vertex", "lit_pixel") };
        let forward = Forward {
            ground: make(Shaders { buffers: &[Some(PLACING)], ..lit("ground_vertex", "ground_pixel") }),
            plane: (variant.has_land || variant.has_water).then(|| make(lit("plane_vertex", "plane_pixel"))),
            sky: make(lit("sky_vertex", "sky_pixel")),
            plants: variant.has_plants.then(|| make(plants)),
            objects: variant.has_objects.then(|| Painters::new(shared, Canvas::Colours)),
            average: Kernel::with_prelude(&FORWARD, "average", prelude),
        };
        Self { variant, route: Route::Forward(Box::new(forward)) }
    }

    /// Gives the cost of all but the plants, which only the GPU has counted.
    pub fn draw(
        &self,
        batch: &mut Batch,
        scenery: &Scenery,
        targets: &mut Targets,
        is_resting: bool,
    ) -> Cost {
        let Scenery { stage, patches, nursery, troupe, unlit } = *scenery;
        let (gpu, size) = (batch.gpu.clone(), targets.depth.sides());
        let attachment =
            |label, format| gpu.texture(label, Extent::Flat(size), format, TextureUsages::RENDER_ATTACHMENT);
        let (mean, averaged) = (Binding::Buffer(&targets.mean), Binding::Texture(&targets.averaged));
        let lighting = (19..21).zip(troupe.bindings()).filter(|_| self.variant.has_objects);
        let slots = &Vec::from_iter((0..).zip(stage.iter().copied()).chain(lighting));
        match &self.route {
            Route::Deferred { light } => {
                let surfaces = targets.surfaces.get_or_insert_with(|| attachment("surfaces", SURFACES));
                let set_ground = unlit.ground(&gpu).bound(batch, slots);
                let set_plants = self.variant.has_plants.then(|| unlit.plants(&gpu).bound(batch, slots));
                let mut pass = begin(batch, &targets.depth, Depth::Fresh, None);
                set_ground(&mut pass);
                let mut cost = patches.draw(&mut pass);
                drop(pass);
                let draw_objects = self
                    .variant
                    .has_objects
                    .then(|| troupe.drawing(batch, &unlit.objects, &[slots[0], slots[3]]));
                if set_plants.is_some() || draw_objects.is_some() {
                    let mut pass = begin(batch, &targets.depth, Depth::Continued, Some(surfaces));
                    if let Some(set_plants) = set_plants {
                        set_plants(&mut pass);
                        nursery.draw(&mut pass, false);
                    }
                    cost += draw_objects.map_or_else(Cost::default, |draw| draw(&mut pass));
                }
                let own = [mean, averaged, Binding::Texture(&targets.depth), Binding::Texture(surfaces)];
                batch.run_in_order(light, size, &[stage, &own, &troupe.bindings()].concat());
                targets.is_averaged = true;
                cost
            }
            Route::Forward(forward) => {
                let Forward { ground, plane, sky, plants, objects, average } = &**forward;
                let set_plants = plants.as_ref().map(|plants| plants.bound(batch, slots));
                let drawn = targets.drawn.get_or_insert_with(|| attachment("frame", COLOUR));
                let set_ground = ground.bound(batch, slots);
                let backdrops =
                    Vec::from_iter(plane.iter().chain([sky]).map(|each| each.bound(batch, slots)));
                let draw_objects = objects.as_ref().map(|painters| troupe.drawing(batch, painters, slots));
                let mut pass = begin(batch, &targets.depth, Depth::Passing, Some(drawn));
                // Plants are cheaper to shade than the ground and the objects that they hide.
                if let Some(set_plants) = set_plants {
                    set_plants(&mut pass);
                    nursery.draw(&mut pass, false);
                }
                let mut cost = draw_objects.map_or_else(Cost::default, |draw| draw(&mut pass));
                set_ground(&mut pass);
                cost += patches.draw(&mut pass);
                for set in backdrops {
                    set(&mut pass);
                    cost += patches.cover_screen(&mut pass);
                }
                drop(pass);
                if is_resting {
                    batch.run(
                        average,
                        size,
                        &[(0, stage[0]), (15, mean), (16, averaged), (17, Binding::Texture(drawn))],
                    );
                }
                targets.is_averaged = is_resting;
                cost
            }
        }
    }
}
