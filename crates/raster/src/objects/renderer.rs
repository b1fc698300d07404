//! Objects and the user's layers. They are lit as they are drawn, or else by the deferred kernel.

mod cascades;
mod crowds;
mod instances;
mod lighting;
mod painters;
mod store;

use burysu_geometry::{Form, Model};
use burysu_scene::{Finish, Stuff};
use glam::Vec3;

use self::cascades::{CASCADE, Cascade, Caster};
use self::crowds::{Crowds, Muster};
use self::instances::{Instance, Placed, Runs};
use self::lighting::BULB;
use self::painters::Needs;
pub(super) use self::painters::{Canvas, Painters};
use self::store::Store;
use super::Cost;
use super::ground::Bakery;
use super::passes::{PATCHES, STAGE};
use super::pipelines::{DEPTH, Depth, begin};
use super::stage::Setting;
use super::tier::Budget;
use crate::cast::MOST_POOLS;
use crate::joints::{BOOLEANS, Joints};
use crate::memory::Extent;
use crate::shading::{KINDS, STONE, Sea, TEXTURING, TONE};
use crate::uniform::Uniform;
use crate::{Batch, Binding, Buffer, Cast, Gpu, Look, Prop, Shared, Texture, View, Wgsl};

pub(super) static NO_OBJECTS: Wgsl = wgsl!("absent.wgsl");
pub(super) static LIT_OBJECTS: Wgsl = wgsl!("forward.wgsl", OBJECTS, OBJECT_LIGHT);
static CASCADES: Wgsl = wgsl!("cascades.wgsl", STAGE, CASCADE);
static OBJECTS: Wgsl = wgsl!("objects.wgsl", PATCHES, KINDS, CASCADES, STONE, TEXTURING, TONE, BOOLEANS);
pub(super) static DEFERRED_OBJECTS: Wgsl = wgsl!("deferred.wgsl", OBJECT_LIGHT);
static OBJECT_LIGHT: Wgsl =
    wgsl!("light.wgsl", super::passes::AIR, super::passes::WATER_LIGHT, KINDS, CASCADES, BULB);

/// A cast on the GPU.
pub(super) struct Troupe {
    pub cast: Cast,
    store: Store,
    crowds: Crowds,
    /// A single texel until something casts a shadow.
    shadows: Texture,
    /// What the present view draws, and what its lighting reads: cascades, bulbs and pools.
    runs: Runs,
    musters: Vec<Muster>,
    lighting: [Buffer; 3],
    joints: Buffer,
    shadow_cost: Cost,
}

impl Troupe {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            cast: Cast::default(),
            store: Store::default(),
            crowds: Crowds::new(),
            shadows: shadow_map(gpu, [1; 2]),
            runs: Runs::new(gpu, Vec::new()),
            musters: Vec::new(),
            lighting: lighting::upload(gpu, &[], &[], &[]),
            joints: Joints::of(&[]).upload(gpu, 1.0),
            shadow_cost: Cost::default(),
        }
    }

    pub fn set_cast(&mut self, gpu: &Gpu, bakery: &Bakery, cast: Cast, map_side: u32) {
        self.store.stock(gpu, bakery, &cast, map_side);
        self.cast = cast;
    }

    /// Whether there are pools, and things that mirror.
    pub fn needs(&self) -> [bool; 2] {
        let any = |test: fn(&Look) -> bool| self.cast.props.iter().any(|prop| test(&prop.look));
        let mirrors = |look: &Look| {
            matches!(look, Look::Finish(Finish { stuff: Stuff::Metal | Stuff::Mirror | Stuff::Glass, .. }))
        };
        [any(|look| matches!(look, Look::Pool(_))), any(mirrors)]
    }

    /// No more lamps and glowing objects than this light a view.
    pub fn lamps(&self, budget: &Budget) -> usize {
        let glows = |prop: &&Prop| matches!(prop.look, Look::Finish(Finish { stuff: Stuff::Glowing, .. }));
        (self.cast.lamps.len() + self.cast.props.iter().filter(glows).count()).min(budget.most_lamps)
    }

    /// About how far the nearest object is, in the picture's metres. OpenGL's depth is coarse unless it starts there.
    pub fn clearance(&self, eye: Vec3, shrink: f32) -> f32 {
        let gap = |prop: &Prop| {
            let (middle, radius) = prop.model.ball(&prop.world_from_local);
            match prop.model.form {
                Some(Form::Plane | Form::Disc) => (middle.y - eye.y / shrink).abs() * 0.3,
                _ => (middle.distance(eye / shrink) - radius).max(radius * 0.004),
            }
        };
        (self.cast.props.iter().map(gap).fold(1e9, f32::min) * shrink).max(1e-3)
    }

    /// Chooses what a new view draws, and casts its shadows.
    pub fn prepare(
        &mut self,
        batch: &mut Batch,
        stage: &[Binding],
        painters: &Painters,
        (view, setting, budget): (&View, &Setting, &Budget),
    ) {
        let (gpu, frame, shrink) = (batch.gpu.clone(), &setting.frame, setting.shrink);
        let (mut pools, joints) = (Vec::new(), Joints::of(&self.cast.props));
        self.joints = joints.upload(&gpu, shrink);
        let placed = Vec::from_iter(joints.faces().iter().map(|face| {
            let prop = &face.prop;
            if let (Look::Pool(water), ..MOST_POOLS) = (&prop.look, pools.len()) {
                pools.push(Sea::of(water, prop.world_from_local.translation.y * shrink, view, shrink));
            }
            Placed::of(face, frame, shrink, pools.len().saturating_sub(1))
        }));
        let placed = instances::within_budget(placed, frame, budget.object_triangles);
        self.runs = Runs::new(
            &gpu,
            Vec::from_iter(placed.iter().filter(|each| frame.sees(each.middle, each.radius))),
        );
        self.musters = self.crowds.muster(batch, stage, &self.cast.crowds, setting, budget);

        let casters = placed
            .iter()
            .filter_map(Placed::caster)
            .chain(self.musters.iter().flat_map(|muster| muster.casters));
        let cascades = Cascade::round(
            &Vec::<Caster>::from_iter(casters),
            frame.eye.into(),
            setting.weather.to_sun.into(),
            budget,
        );
        let bulbs = lighting::bulbs(&self.cast, &placed, frame.eye.into(), shrink, budget);
        self.lighting = lighting::upload(&gpu, &cascades, &bulbs, &pools);
        if self.shadows.width() != budget.object_shadow_side {
            let side = budget.object_shadow_side;
            self.shadows = shadow_map(&gpu, [side, side / 2 * budget.cascades.div_ceil(2) as u32]);
        }
        self.shadow_cost = self.cast_shadows(batch, stage, painters, &placed, &cascades);
    }

    /// The cascades lie two to a row.
    fn cast_shadows(
        &self,
        batch: &mut Batch,
        stage: &[Binding],
        painters: &Painters,
        placed: &[Placed],
        cascades: &[Cascade],
    ) -> Cost {
        let (gpu, side) = (batch.gpu.clone(), self.shadows.width() / 2);
        let runs = Vec::from_iter(cascades.iter().enumerate().map(|(index, cascade)| {
            let inner = index.checked_sub(1).map(|index| &cascades[index]);
            let is_needed =
                |each: &&Placed| each.caster().is_some_and(|caster| cascade.needs(&caster, inner));
            Runs::new(&gpu, placed.iter().filter(is_needed).collect())
        }));
        let drawings = Vec::from_iter(cascades.iter().zip(&runs).map(|(cascade, runs)| {
            self.drawing_of(batch, painters, &[(0, stage[0]), (3, stage[3]), (16, cascade.bound())], runs)
        }));
        let (mut pass, mut cost) = (begin(batch, &self.shadows, Depth::Fresh, None), Cost::default());
        for (index, draw) in (0..).zip(drawings) {
            let [left, top, side] = [index % 2 * side, index / 2 * side, side].map(|texels| texels as f32);
            pass.set_viewport(left, top, side, side, 0.0, 1.0);
            cost += draw(&mut pass);
        }
        cost
    }

    /// What draws the view's objects into a pass. That gives their cost with their shadows', but not the
    /// crowds' triangles, which only the GPU has counted.
    pub fn drawing(
        &self,
        batch: &mut Batch,
        painters: &Painters,
        bindings: &[(u32, Binding)],
    ) -> impl Fn(&mut wgpu::RenderPass) -> Cost + use<'_> {
        let draw = self.drawing_of(batch, painters, bindings, &self.runs);
        move |pass| {
            let mut cost = draw(pass);
            cost += self.shadow_cost;
            cost
        }
    }

    fn drawing_of<'a>(
        &'a self,
        batch: &mut Batch,
        painters: &Painters,
        bindings: &[(u32, Binding)],
        runs: &'a Runs,
    ) -> impl Fn(&mut wgpu::RenderPass) -> Cost + use<'a> {
        batch.hold(Binding::Buffer(&runs.instances));
        let mut dressed = |model, needs| {
            let own = [(15, Binding::Texture(self.skin(model))), (17, Binding::Buffer(&self.joints))];
            painters.bound(batch, needs, &[bindings, &own].concat())
        };
        let run_setters = Vec::from_iter(runs.runs.iter().map(|run| dressed(&run.model, run.needs)));
        let is_shadow = painters.casts_shadows();
        let skinned = Needs { has_skin: true, ..Needs::default() };
        let muster_setters =
            Vec::from_iter(self.musters.iter().map(|muster| dressed(&muster.model, skinned)));
        move |pass| {
            let mut cost = Cost::default();
            for (run, set) in runs.runs.iter().zip(&run_setters) {
                set(pass);
                let indices = self.store.of(&run.model).bind(pass, run.level);
                let first = u64::from(run.first) * size_of::<Instance>() as u64;
                pass.set_vertex_buffer(1, runs.instances.slice(first..));
                pass.draw_indexed(0..indices, 0, 0..run.count);
                cost += Cost { triangles: u64::from(indices / 3) * u64::from(run.count), draws: 1 };
            }
            for (muster, set) in self.musters.iter().zip(&muster_setters) {
                set(pass);
                cost.draws += muster.draw(pass, self.store.of(&muster.model), is_shadow);
            }
            cost
        }
    }

    /// A further terrain's paint, or a model's pictures.
    pub fn skin(&self, model: &Shared<Model>) -> &Texture {
        &self.store.of(model).skin
    }

    /// What `light.wgsl` binds, then `deferred.wgsl`.
    pub fn bindings(&self) -> [Binding<'_>; 4] {
        let [nearby, bulbs, pools] = self.lighting.each_ref().map(Binding::Buffer);
        [Binding::Texture(&self.shadows), nearby, bulbs, pools]
    }

    /// The triangles of the crowds, with their shadows.
    pub fn crowd_cost(
        &self,
        gpu: &Gpu,
        budget: &Budget,
    ) -> impl Future<Output = Result<Cost, crate::GpuError>> + use<> {
        let musters = self.musters.iter().filter(|_| !self.cast.crowds.is_empty());
        crowds::cost(gpu.clone(), musters.map(|muster| muster.draws.clone()).collect(), budget.cascades)
    }
}

fn shadow_map(gpu: &Gpu, sides: [u32; 2]) -> Texture {
    gpu.texture("object shadows", Extent::Flat(sides), DEPTH, wgpu::TextureUsages::RENDER_ATTACHMENT)
}
