//! Draws the wild plants.
//!
//! For each view, a kernel walks each habitat's cells in front of the camera, asks the world what grows there, and
//! sorts it into [bins](crate::bins) by model and level of detail.
//!
//! The user's layers go through the same bins, but not through these shaders. A wild plant is 32 bytes, and its
//! cards can shrink to solids when a Pi cannot afford to cut them out. A layer's model is the user's own, so it must
//! keep its shape, and it always needs a matrix, textures and a discard.

mod bin_plan;
mod flora;

use burysu_gpu::{Batch, Extent, Gpu, Texture, Tier, Wgsl};
use burysu_gpu::{bind_group, uniform, vec2f, vec2i, vec4f, wgsl};
use burysu_scene::Season;
use burysu_vegetation::{FIRST_FAR_LEVEL, Habitat, LEVELS, Nature, Shadows};
use burysu_world::Budget;
use burysu_world::plants::scatter::{SCATTER, bind_scatter, can_grow, scatter_kernel};
use burysu_world::shading::tone::TONE;
use burysu_world::view::CameraUniforms;
use glam::{Vec2, Vec3, Vec3Swizzles};
use wgpu::TextureUsages;

use self::bin_plan::{BIN_USES, CASTER, NEAR_CASTER, casting_levels};
use self::flora::{DRAWN_MODEL, GpuFlora, PICTURE_BINDINGS, PICTURE_NUMBERS};
use crate::bins::BINS;
use crate::drawable::{CAMERA, Drawable, FrameContext, Phase};
use crate::ground::GROUND_LOD;
use crate::lighting::shaders::{FORWARD_LIGHT, PLANT_SAMPLE, PLANT_SHADOW_MAP};
use crate::pass::Pass;
use crate::pipelines::{DEPTH, PipelineSpec};

static MODELS: Wgsl = wgsl!("models.wgsl", CAMERA, PLANT_SAMPLE, PLANT_SHADOW_MAP, PICTURE_NUMBERS);
static CUT_OUT: Wgsl = wgsl!("cut_out.wgsl", MODELS, TONE, PICTURE_BINDINGS);
static FORWARD: Wgsl = wgsl!("forward.wgsl", FORWARD_LIGHT, CUT_OUT);
static CULL: Wgsl = wgsl!(
    "cull.wgsl",
    SCATTER,
    GROUND_LOD,
    PLANT_SHADOW_MAP,
    BINS,
    BIN_USES,
    DRAWN_MODEL,
    CULL_PARAMS,
    CULL_BINDINGS
);

/// A plant reaches at most this many times its habitat's usual size from its cell.
const LARGEST_REACH: f32 = 1.6;
/// A plant is at most this many times as tall as its individual.
const LARGEST_SPREAD: f32 = 1.3;
/// In metres. All but the youngest stands are taller.
const WOOD_HEIGHT: f32 = 14.0;
/// Plants out of view cast shadows from within this share of the trees' range: four times `NEAR_SHADOW_REACH`.
const CASTER_REACH: f32 = 0.036;
/// Or from within this many times their size, if that is more.
const SHADOW_LENGTH: f32 = 3.5;
/// Nine rays stand for the frame, and this makes up for what bulges out between them.
const FRAME_BULGE: f32 = 1.06;
/// Cells along a side of one dispatch.
const MOST_CELLS: f32 = 4096.0;

bind_group! {
    struct CullBindings in CULL_BINDINGS for Kernels {
        cull: Storage("PlantCullParams"),
        drawn_models: Storage("array<DrawnModel>"),
    }
}

uniform! {
    /// Which of one habitat's cells a view takes. Lengths are the picture's metres, and switches are 0 or 1.
    struct PlantCullParams in CULL_PARAMS {
        /// The shares of the range at which the coarser levels of detail begin.
        level_starts: vec4f,
        first_cell: vec2i,
        range: f32,
        /// How far a plant may reach from its cell.
        margin: f32,
        /// In the land's metres.
        usual_size: f32,
        caster_reach: f32,
        casts_near: f32,
        /// So many levels, from the finest, add a caster to the far map.
        casting_levels: u32,
        /// Whether levels fade into each other.
        fades: f32,
        /// By what angle the drawn land may be lower than the true.
        coarseness: f32,
        /// How deep into a wood the eye can see.
        sight: f32,
        /// Up to which a wood hides what is behind it, and of the tallest plant.
        wood_height: f32,
        tallest: f32,
        spare_0: f32,
        spare_1: vec2f,
    }
}

pub struct PlantRenderer {
    pub shadows: Texture,
    /// Made when plants first come into view, and again when the camera needs more of them.
    flora: Option<GpuFlora>,
    /// For each species, the levels that the view can show.
    levels: Vec<std::ops::Range<usize>>,
    is_cut_out: bool,
}

impl PlantRenderer {
    pub fn new(gpu: &Gpu, budget: &Budget) -> Self {
        let extent = Extent::Flat([budget.plant_shadow_side * 3 / 2, budget.plant_shadow_side]);
        let shadows = gpu.texture("plant shadows", extent, DEPTH, TextureUsages::RENDER_ATTACHMENT);
        Self { shadows, flora: None, levels: Vec::new(), is_cut_out: false }
    }

    /// Whether any plant may be in the view that it was last prepared for.
    pub fn is_in_view(&self) -> bool {
        self.levels.iter().any(|levels| !levels.is_empty())
    }

    /// Makes sure that the GPU holds the levels that the view can show. It keeps those that it had.
    fn load_flora(&mut self, context: &FrameContext) {
        let source = context.world.flora();
        let held = self.flora.take().filter(|flora| flora.source == *source);
        let wanted = self.levels.iter().enumerate().map(|(species, levels)| {
            let own = (!levels.is_empty()).then_some(if levels.start < FIRST_FAR_LEVEL {
                0
            } else {
                FIRST_FAR_LEVEL
            });
            own.into_iter().chain(held.as_ref().and_then(|flora| flora.finest[species])).min()
        });
        let wanted = Vec::from_iter(wanted);
        let held = held.filter(|flora| flora.finest == wanted);
        self.flora = Some(held.unwrap_or_else(|| GpuFlora::new(context.world, wanted)));
    }

    fn cast_shadows(&self, batch: &mut Batch, context: &mut FrameContext, flora: &GpuFlora) {
        let budget = *context.world.budget();
        let side = budget.plant_shadow_side;
        let is_high = context.variant.is_high;
        // The shadows of the farthest trees wait until the camera rests.
        let casting = casting_levels(context.world.tier());
        let own_casters = casting..LEVELS - usize::from(context.is_moving || !is_high);
        let mut pass = context.shadow_pass(batch, &self.shadows);
        pass.set_viewport([0, 0], side);
        flora.draw(&mut pass, PipelineSpec::new(&MODELS, "shadow_vertex", None), |draw| {
            let levels = &self.levels[draw.species];
            let casts_itself = own_casters.contains(&draw.plan.level);
            match draw.plan.caster {
                Some(caster) => caster == CASTER && levels.contains(&(casting - 1)),
                None => draw.shadows == Shadows::Everywhere && casts_itself && !levels.is_empty(),
            }
        });
        if is_high {
            pass.set_viewport([side, 0], side / 2);
            let spec = PipelineSpec::new(&CUT_OUT, "near_shadow_vertex", Some("cut_out_caster_pixel"));
            flora.draw(&mut pass, spec, |draw| {
                draw.plan.caster == Some(NEAR_CASTER)
                    && self.levels[draw.species].contains(&(FIRST_FAR_LEVEL - 1))
            });
        }
    }
}

impl Drawable for PlantRenderer {
    fn prepare(&mut self, batch: &mut Batch, context: &mut FrameContext) {
        let world = context.world;
        let gpu = world.gpu();
        let source = world.flora();
        let frame = &context.uniforms.frame;
        let clearance = context.land.clearance(frame.eye.into(), frame.plant_range);
        let levels_of = |habitat: &Habitat| levels_in_view(habitat, context, clearance);
        let habitats = source.habitats();
        let levels = source.species().iter().map(|grown| {
            let own = habitats.iter().filter(|habitat| habitat.takes_from(grown.species.habitat));
            let widest = own.map(|habitat| levels_of(habitat)).max_by_key(|levels| levels.len());
            widest.filter(|_| can_grow(grown, context.view)).unwrap_or(0..0)
        });
        self.levels = levels.collect();
        self.is_cut_out = context.variant.is_high || !context.is_moving;
        if !self.is_in_view() {
            return;
        }
        self.load_flora(context);
        let Some(flora) = &self.flora else { return };
        let kernel = &scatter_kernel(world, &CULL, "cull_plants");
        let bins = flora.bins.refill(batch);
        for habitat in source.habitats().into_iter().filter(|habitat| !levels_of(habitat).is_empty()) {
            let (params, cells) = cells_in_view(habitat, context);
            let scatter = bind_scatter(gpu, source, habitat, context.view, world.obstacles());
            let own =
                CullBindings { cull: &gpu.upload("cull", &[params]), drawn_models: &flora.models }.bind(gpu);
            batch.dispatch(kernel, cells, &[context.bindings, &scatter, bins, &own]);
        }
        self.cast_shadows(batch, context, flora);
    }

    fn draws_in(&self, phase: Phase) -> bool {
        self.is_in_view() && phase != Phase::GroundDepth
    }

    fn draw(&self, pass: &mut Pass, phase: Phase) {
        let spec = match (phase, self.is_cut_out) {
            (Phase::Forward, false) => PipelineSpec::new(&FORWARD, "lit_vertex", Some("lit_pixel")),
            (Phase::Forward, true) => {
                PipelineSpec::new(&FORWARD, "lit_card_vertex", Some("lit_cut_out_pixel"))
            }
            (_, false) => PipelineSpec::new(&MODELS, "surface_vertex", Some("surface_pixel")),
            (_, true) => PipelineSpec::new(&CUT_OUT, "cut_out_vertex", Some("cut_out_pixel")),
        };
        if let Some(flora) = &self.flora {
            flora.draw(pass, spec, |draw| {
                let levels = &self.levels[draw.species];
                // The low tier draws some levels in place of the next.
                draw.plan.caster.is_none() && !levels.is_empty() && draw.plan.level + 2 >= levels.start
            });
        }
    }
}

/// The levels at which a habitat's plants can be drawn, from so far above the ground.
fn levels_in_view(habitat: &Habitat, context: &FrameContext, clearance: f32) -> std::ops::Range<usize> {
    let away = clearance / range_of(habitat, context);
    if habitat.density(&context.view.plants, &context.view.material) == 0.0 || away >= 1.0 {
        return 0..0;
    }
    level_starts(habitat, context).iter().take_while(|start| **start * bin_plan::LARGEST_SIZE < away).count()
        ..LEVELS
}

fn level_starts(habitat: &Habitat, context: &FrameContext) -> [f32; LEVELS - 1] {
    let budget = context.world.budget();
    habitat
        .level_starts
        .map(|start| start * budget.plant_detail * if context.is_moving { budget.moving_reach } else { 1.0 })
}

fn range_of(habitat: &Habitat, context: &FrameContext) -> f32 {
    let reach = if context.is_moving { context.world.budget().moving_reach } else { 1.0 };
    // Crags shade a whole face, so even a small picture needs them to look like its trace. In the trees' metres.
    const LEAST_FOR_BEDROCK: f32 = 1200.0;
    let is_kept = habitat.nature == Nature::Bedrock && context.world.tier() == Tier::High;
    let least = if is_kept { LEAST_FOR_BEDROCK * context.uniforms.rings.shrink } else { 0.0 };
    // Trees that came and went would be missed most.
    context.uniforms.frame.plant_range.max(least)
        * habitat.range
        * if *habitat == Habitat::WOODLAND { reach.sqrt() } else { reach }
}

/// The block of a habitat's cells that lies under the frame or may cast shadows into it, and its size.
fn cells_in_view(habitat: &Habitat, context: &FrameContext) -> (PlantCullParams, [u32; 2]) {
    let frame = &context.uniforms.frame;
    let shrink = context.uniforms.rings.shrink;
    let is_high = context.world.tier() == Tier::High;
    let range = range_of(habitat, context);
    let cell = habitat.cell * shrink;
    let size = habitat.usual_size * context.view.largest_in(habitat) * shrink;
    let margin = size * LARGEST_REACH + cell;
    let casts_near = is_high && habitat.shadows >= Shadows::Near;
    let casts_far = habitat.shadows == Shadows::Everywhere;
    let reach = (frame.plant_range * CASTER_REACH).min(size * SHADOW_LENGTH * 2.5).max(size * SHADOW_LENGTH);
    let caster_reach = if casts_near || casts_far { reach.min(range) } else { 0.0 };
    // One sees farther through a thin wood, and through bare branches.
    let plants = &context.view.plants;
    let thinning = if plants.season == Season::Winter { 2.0 } else { 1.0 }
        / (plants.density * plants.size).clamp(0.01, 1.0);
    let own =
        context.world.flora().species().iter().filter(|grown| habitat.takes_from(grown.species.habitat));
    let tallest = own.flat_map(|grown| grown.species.individuals).map(|one| one.height).fold(0.0, f32::max);
    let [low, high] = level_bounds(frame).map(|corner| corner * range);
    let eye = Vec3::from(frame.eye).xz();
    let first = ((eye + (low - margin).min(Vec2::splat(-caster_reach))) / cell).floor();
    let last = ((eye + (high + margin).max(Vec2::splat(caster_reach))) / cell).ceil();
    let params = PlantCullParams {
        level_starts: level_starts(habitat, context),
        first_cell: first.as_ivec2().into(),
        range,
        margin,
        usual_size: habitat.usual_size,
        caster_reach,
        casts_near: casts_near.into(),
        casting_levels: if casts_far { casting_levels(context.world.tier()) as u32 } else { 0 },
        sight: if context.is_among_trees {
            context.world.budget().sight_in_woods * thinning * shrink
        } else {
            f32::MAX
        },
        wood_height: WOOD_HEIGHT * context.view.smallest_plants * shrink,
        tallest: (size * LARGEST_REACH)
            .max(tallest * LARGEST_SPREAD * context.view.largest_in(habitat) * shrink),
        fades: is_high.into(),
        coarseness: 1.0 / context.world.budget().edges_across,
        ..PlantCullParams::default()
    };
    (params, (last - first).min(Vec2::splat(MOST_CELLS)).as_uvec2().into())
}

/// The corners, seen from above, of all that is in the frame and within a unit of the eye.
fn level_bounds(frame: &CameraUniforms) -> [Vec2; 2] {
    let [right, up, forward] = [frame.right, frame.up, frame.forward].map(Vec3::from);
    let [wide, tall] = frame.half_view;
    let ray = |x: f32, y: f32| (forward + right * wide * x + up * tall * y).normalize().xz();
    let rays = [-1.0, 0.0, 1.0].map(|x| [-1.0, 0.0, 1.0].map(|y| ray(x, y)));
    [Vec2::min, Vec2::max]
        .map(|pick| rays.as_flattened().iter().copied().fold(Vec2::ZERO, pick) * FRAME_BULGE)
}
