//! Runs the frames of a viewport.
//!
//! A frame brings the world up to date, prepares the drawables if the view is new, and draws one sample by one of the
//! two routes. While neither the view nor the world changes, further samples are jittered and averaged, until the
//! picture has settled and nothing more is drawn.

use burysu_gpu::{Batch, Gpu, GpuError, Texture};
use burysu_world::land::textures::GroundCuts;
use burysu_world::{Budget, UpdateOptions, View, World};
use glam::Vec2;

use crate::backdrop::Backdrop;
use crate::drawable::{Drawable, FrameContext};
use crate::error::RasterError;
use crate::fresh_water::FreshWaterRenderer;
use crate::ground::GroundRenderer;
use crate::lighting::shaders::Lighting;
use crate::mean::PIXEL_BYTES;
use crate::objects::renderer::{ObjectRenderer, clearance};
use crate::pass::{Cost, DrawLog};
use crate::pipelines::Pipelines;
use crate::plants::PlantRenderer;
use crate::render_paths::{FrameInputs, Targets};
use crate::variant::Variant;

/// The near plane lies at this share of the distance to the nearest object, which is only estimated.
const NEAR_SHARE: f32 = 0.3;
/// In metres. A camera may be at the very level of the sea.
const LEAST_OVER_WATER: f32 = 0.01;

/// All that can be in a picture.
struct Drawables {
    plants: PlantRenderer,
    objects: ObjectRenderer,
    fresh_water: FreshWaterRenderer,
    ground: GroundRenderer,
    backdrop: Backdrop,
}

impl Drawables {
    /// In the order of drawing: each is cheaper to shade than what it hides, or else lies behind all the rest.
    fn all(&mut self) -> [&mut dyn Drawable; 5] {
        [&mut self.plants, &mut self.objects, &mut self.fresh_water, &mut self.ground, &mut self.backdrop]
    }
}

/// What the picture shows.
#[derive(Clone, Copy)]
struct Shown {
    revision: u64,
    view: View,
    /// How many of its samples count.
    samples: u32,
}

/// One sample of a picture.
#[derive(Clone, Copy)]
struct Sample {
    number: u32,
    /// Whether it is drawn in full. Otherwise the view is new, and quickness counts.
    is_resting: bool,
    is_moving: bool,
    /// Whether the picture has fewer than a still one, and so cannot pay for a ray through the clouds at each pixel.
    is_one_of_few: bool,
    is_last: bool,
    /// Whether the picture is wanted after it.
    is_shown: bool,
}

/// Draws one world.
pub struct Renderer {
    gpu: Gpu,
    drawables: Drawables,
    lighting: Lighting,
    /// The pipelines that light nothing depend only on the ground's cuts.
    unlit: [Pipelines; 4],
    /// The last is the one used last.
    lit: Vec<(Variant, Pipelines)>,
    targets: Option<Targets>,
    shown: Option<Shown>,
    /// What the view's shadows took, and what the last sample took with them.
    shadow_log: DrawLog,
    log: DrawLog,
}

impl Renderer {
    /// It is for this world alone.
    pub fn new(world: &World) -> Self {
        let gpu = world.gpu();
        let budget = world.budget();
        Self {
            gpu: gpu.clone(),
            drawables: Drawables {
                plants: PlantRenderer::new(gpu, budget),
                objects: ObjectRenderer::new(gpu),
                fresh_water: FreshWaterRenderer::default(),
                ground: GroundRenderer::new(gpu, budget.patch_side),
                backdrop: Backdrop::new(gpu, budget.patch_side),
            },
            lighting: Lighting::new(gpu),
            unlit: GroundCuts::each(|cuts| {
                Pipelines::new(Variant { cuts, ..Variant::default() }.prelude(budget.patch_side))
            }),
            lit: Vec::new(),
            targets: None,
            shown: None,
            shadow_log: DrawLog::default(),
            log: DrawLog::default(),
        }
    }

    /// Whether the world's tier, on its device, can draw a frame of this size.
    pub fn check_size(world: &World, size: [u32; 2]) -> Result<(), RasterError> {
        let largest = world.tier().largest_texture();
        let most = world.gpu().largest_buffer() / PIXEL_BYTES;
        if !size.iter().all(|side| (1..=largest).contains(side)) {
            return Err(RasterError::Side { size, largest });
        }
        if u64::from(size[0]) * u64::from(size[1]) > most {
            return Err(RasterError::Pixels { size, most });
        }
        Ok(())
    }

    /// What the last frame drew, without the triangles of plants and layers.
    pub fn cost(&self) -> Cost {
        self.log.cost
    }

    /// Those triangles, once the GPU has said how many there were.
    pub fn indirect_cost(&self) -> impl Future<Output = Result<Cost, GpuError>> + use<> {
        let log = self.log.clone();
        let gpu = self.gpu.clone();
        async move { Ok(Cost { triangles: log.indirect_triangles(&gpu).await?, draws: 0 }) }
    }

    pub fn has_settled(&self, world: &World, view: &View) -> bool {
        self.samples_of(world, view).is_some_and(|samples| samples >= world.budget().samples)
    }

    /// `None` if the picture shows something else.
    fn samples_of(&self, world: &World, view: &View) -> Option<u32> {
        let shown = self.shown.filter(|shown| shown.revision == world.revision() && shown.view == *view);
        shown.map(|shown| shown.samples)
    }

    /// Draws one more sample, and gives the picture, in sRGB.
    pub fn draw(&mut self, world: &mut World, view: &View) -> Result<Texture, RasterError> {
        Self::check_size(world, view.size)?;
        if !self.has_settled(world, view) {
            let earlier = self.samples_of(world, view);
            let number = earlier.unwrap_or(0);
            let is_same_world = self.shown.is_some_and(|shown| shown.revision == world.revision());
            let sample = Sample {
                number,
                is_resting: earlier.is_some(),
                is_moving: earlier.is_none() && is_same_world,
                is_one_of_few: false,
                is_last: number + 1 == world.budget().samples,
                is_shown: true,
            };
            let samples = number + u32::from(self.draw_sample(world, view, sample)?);
            self.shown = Some(Shown { revision: world.revision(), view: *view, samples });
        }
        Ok(self.picture())
    }

    /// Draws a finished picture of so many samples, and at least one. It depends on no earlier frame.
    pub fn draw_whole(
        &mut self,
        world: &mut World,
        view: &View,
        samples: u32,
    ) -> Result<Texture, RasterError> {
        Self::check_size(world, view.size)?;
        self.shown = None;
        let is_one_of_few = samples < world.budget().samples;
        for number in 0..samples.max(1) {
            let is_last = number + 1 >= samples;
            let sample = Sample {
                number,
                is_resting: true,
                is_moving: false,
                is_one_of_few,
                is_last,
                is_shown: is_last,
            };
            self.draw_sample(world, view, sample)?;
        }
        Ok(self.picture())
    }

    fn picture(&self) -> Texture {
        self.targets.as_ref().expect("a sample has been drawn").picture().clone()
    }

    /// Says whether it counts. One that left anything out does not, so that a document always settles to one picture.
    fn draw_sample(&mut self, world: &mut World, view: &View, sample: Sample) -> Result<bool, RasterError> {
        let Sample { is_resting, is_moving, is_shown, .. } = sample;
        let mut uniforms = world.uniforms(view)?;
        let nearest = clearance(&world.scene().source, uniforms.frame.eye.into(), uniforms.rings.shrink);
        uniforms.frame = uniforms.frame.at_sample(sample.number);
        // Over deep water, the surface is far nearer than the land.
        let over_water = (uniforms.frame.eye[1] - uniforms.sea.level).abs().max(LEAST_OVER_WATER);
        let nearest = if uniforms.has_water() { nearest.min(over_water) } else { nearest };
        let [x, y, z] = uniforms.frame.eye.map(|metres| metres / uniforms.rings.shrink);
        let over_lake = world.land()?.main.waters.lake_near(Vec2::new(x, z)).map(|level| (y - level).abs());
        let nearest =
            over_lake.map_or(nearest, |over| nearest.min(over.max(LEAST_OVER_WATER) * uniforms.rings.shrink));
        uniforms.frame.near = uniforms.frame.near.min(nearest * NEAR_SHARE);
        if !world.budget().always_blooms && !sample.is_last {
            uniforms.tone.bloom = 0.0;
        }
        let mut variant = Variant::of(world, view, &uniforms);
        // In the high tier, only what water and objects mirror is shaded from the baked colours.
        // Their crown cover also says which plants a wood hides.
        let is_among_trees = view.is_among_trees(world.land()?);
        variant.is_among_trees = is_among_trees && variant.is_high;
        let albedo = variant.has_water
            || variant.cuts.has_rivers
            || variant.has_objects
            || !variant.is_high
            || is_among_trees;
        let mut batch = Batch::new(&self.gpu);
        let options = UpdateOptions { exact_clouds: is_resting, albedo };
        let has_exact_clouds = world.update(&mut batch, view, &mut uniforms, options)?;
        let bindings = world.bind(&uniforms)?;

        if sample.number == 0 {
            self.shadow_log = DrawLog::default();
            let mut context = FrameContext {
                world,
                land: world.land_textures()?,
                view,
                uniforms: &uniforms,
                bindings: &bindings,
                variant,
                is_moving,
                is_among_trees,
                unlit: &self.unlit[variant.cuts.number()],
                log: &mut self.shadow_log,
            };
            self.drawables.all().into_iter().for_each(|drawable| drawable.prepare(&mut batch, &mut context));
        }
        let Drawables { plants, objects, .. } = &self.drawables;
        variant.has_plants = plants.is_in_view();
        let lights = objects.lights.clone();
        let materials = objects.materials.clone();
        let lighting = self.lighting.bind(&self.gpu, &plants.shadows, &objects.shadows, &lights.nearby);

        let frame = FrameInputs {
            variant,
            drawables: &self.drawables.all().map(|drawable| &*drawable),
            groups: [&bindings, &lighting],
            clouds: &world.bind_clouds(),
            cloud_stride: world.budget().cloud_strides[usize::from(!is_moving && !sample.is_one_of_few)],
            lists: &lights.lists,
            materials: &materials,
            lit: pipelines_for(&mut self.lit, variant, world.budget()),
            unlit: &self.unlit[variant.cuts.number()],
            is_resting,
            is_shown,
        };
        self.targets.take_if(|targets| targets.picture().sides() != view.size);
        let targets = self.targets.get_or_insert_with(|| Targets::new(&self.gpu, view.size));
        self.log = self.shadow_log.clone();
        targets.draw(&mut batch, &frame, &mut self.log);
        batch.submit();

        let is_hurried = is_moving && (variant.has_plants || variant.marches_clouds || !variant.is_high);
        Ok(has_exact_clouds && !is_hurried && targets.is_averaged)
    }
}

/// Moves the variant to the end of the list, and drops the one that has waited longest if the list is full.
fn pipelines_for<'a>(
    kept: &'a mut Vec<(Variant, Pipelines)>,
    variant: Variant,
    budget: &Budget,
) -> &'a Pipelines {
    let known = kept.iter().position(|(own, _)| *own == variant).map(|index| kept.remove(index));
    kept.drain(..kept.len().saturating_sub(budget.kept_variants - 1));
    &kept.push_mut(known.unwrap_or_else(|| (variant, Pipelines::new(variant.prelude(budget.patch_side))))).1
}
