//! Objects and the user's layers. They are lit as they are drawn, or else by the deferred kernel.

mod cascades;
mod crowds;
mod instances;
mod store;

use burysu_scene::{Finish, Lamp, Stuff};
use burysu_solids::{Form, Model};
use bytemuck::Zeroable;
use glam::Vec3;
use wgpu::BufferUsages;

use self::cascades::{CASCADE, Cascade, Caster};
use self::crowds::{Crowds, Muster};
pub(super) use self::instances::BUFFERS;
use self::instances::{Instance, Placed, Runs};
use self::store::Store;
use super::Cost;
use super::ground::Bakery;
use super::passes::{PATCHES, STAGE};
use super::pipelines::{DEPTH, Depth, Pipeline, begin};
use super::stage::Setting;
use super::tier::Budget;
use crate::cast::{MOST_POOLS, NOON, SNOW};
use crate::joints::{BOOLEANS, Joints};
use crate::memory::Extent;
use crate::shading::{KINDS, Sea};
use crate::uniform::{Uniform, vec3f};
use crate::{Batch, Binding, Buffer, Cast, Gpu, Look, Prop, Shared, Texture, View, Wgsl};

pub(super) static NO_OBJECTS: Wgsl = wgsl!("absent.wgsl");
pub(super) static LIT_OBJECTS: Wgsl = wgsl!("forward.wgsl", OBJECTS, OBJECT_LIGHT);
static CASCADES: Wgsl = wgsl!("cascades.wgsl", STAGE, CASCADE);
static OBJECTS: Wgsl = wgsl!("objects.wgsl", PATCHES, KINDS, CASCADES, crate::shading::STONE, BOOLEANS);
pub(super) static OBJECT_LIGHT: Wgsl =
    wgsl!("light.wgsl", super::passes::AIR, super::passes::WATER_LIGHT, KINDS, CASCADES, BULB);

uniform! {
    /// A point of light.
    struct Bulb in BULB {
        position: vec3f,
        /// Nothing nearer than this is lit any brighter.
        radius: f32,
        intensity: vec3f,
        spare: f32,
    }
}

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
            shadows: shadow_map(gpu, 1),
            runs: Runs::new(gpu, Vec::new()),
            musters: Vec::new(),
            lighting: lighting(gpu, &[], Vec::new(), Vec::new()),
            joints: Joints::of(&[]).upload(gpu, 1.0),
            shadow_cost: Cost::default(),
        }
    }

    pub fn set_cast(&mut self, gpu: &Gpu, bakery: &Bakery, cast: Cast) {
        self.store.stock(gpu, bakery, &cast);
        self.cast = cast;
    }

    /// Whether there are pools, things that mirror, and things of stone.
    pub fn needs(&self) -> [bool; 3] {
        let any = |test: fn(&Look) -> bool| self.cast.props.iter().any(|prop| test(&prop.look));
        [
            any(|look| matches!(look, Look::Pool(_))),
            any(|look| {
                matches!(
                    look,
                    Look::Finish(Finish { stuff: Stuff::Metal | Stuff::Mirror | Stuff::Glass, .. })
                )
            }),
            any(|look| matches!(look, Look::Land(..) | Look::Finish(Finish { stuff: Stuff::Rock, .. }))),
        ]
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
        shadows: &Pipeline,
        (view, setting, budget): (&View, &Setting, &Budget),
    ) {
        let (gpu, frame, shrink) = (batch.gpu.clone(), &setting.frame, setting.shrink);
        let (mut pools, joints) = (Vec::new(), Joints::of(&self.cast.props));
        self.joints = joints.upload(&gpu, shrink);
        let placed = Vec::from_iter(self.cast.props.iter().map(|prop| {
            if let (Look::Pool(water), ..MOST_POOLS) = (&prop.look, pools.len()) {
                pools.push(Sea::of(water, prop.world_from_local.translation.y * shrink, view, shrink));
            }
            Placed::of(prop, frame, shrink, pools.len().saturating_sub(1), &joints)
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
        self.lighting =
            lighting(&gpu, &cascades, self.bulbs(&placed, frame.eye.into(), shrink, budget), pools);
        if self.shadows.width() != budget.object_shadow_side {
            self.shadows = shadow_map(&gpu, budget.object_shadow_side);
        }
        self.shadow_cost = Cost::default();
        for (index, cascade) in cascades.iter().enumerate() {
            let inner = index.checked_sub(1).map(|index| &cascades[index]);
            let is_needed =
                |each: &&Placed| each.caster().is_some_and(|caster| cascade.needs(&caster, inner));
            let runs = Runs::new(&gpu, placed.iter().filter(is_needed).collect());
            self.shadow_cost += self.draw_runs(
                batch,
                (shadows, &[(0, stage[0]), (3, stage[3]), (16, cascade.bound())]),
                &runs,
                Some(index),
                &self.shadows,
                None,
            );
        }
    }

    /// The lamps and the glowing objects that light most of what is near the eye.
    fn bulbs(&self, placed: &[Placed], eye: Vec3, shrink: f32, budget: &Budget) -> Vec<Bulb> {
        let bulb = |position: Vec3, radius: f32, intensity: Vec3| Bulb {
            position: position.into(),
            radius,
            intensity: intensity.into(),
            spare: 0.0,
        };
        let lamps = self.cast.lamps.iter().map(|(position, Lamp { colour, brightness, reach })| {
            bulb(
                position * shrink,
                reach * shrink * 0.05,
                Vec3::from(colour.linear()) * NOON * brightness * (reach * shrink).powi(2),
            )
        });
        let glowing = placed.iter().filter_map(|each| match each.prop.look {
            Look::Finish(finish) if finish.stuff == Stuff::Glowing && each.caster().is_some() => Some(bulb(
                each.middle,
                each.radius * 0.6,
                Vec3::from(finish.colour.linear()) * finish.glow * SNOW * each.radius.powi(2),
            )),
            _ => None,
        });
        let mut bulbs = Vec::from_iter(lamps.chain(glowing));
        let weight = |bulb: &Bulb| {
            Vec3::from(bulb.intensity).max_element() / eye.distance_squared(bulb.position.into())
        };
        bulbs.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
        bulbs.truncate(budget.most_lamps);
        bulbs
    }

    /// Gives the cost of all but the crowds, which only the GPU has counted.
    pub fn draw(
        &self,
        batch: &mut Batch,
        bindings: &[(u32, Binding)],
        pipeline: &Pipeline,
        depth: &Texture,
        colour: &Texture,
    ) -> Cost {
        let mut cost = self.draw_runs(batch, (pipeline, bindings), &self.runs, None, depth, Some(colour));
        cost += self.shadow_cost;
        cost
    }

    fn draw_runs(
        &self,
        batch: &mut Batch,
        (pipeline, bindings): (&Pipeline, &[(u32, Binding)]),
        runs: &Runs,
        cascade: Option<usize>,
        depth: &Texture,
        surfaces: Option<&Texture>,
    ) -> Cost {
        batch.hold(Binding::Buffer(&runs.instances));
        let mut dressed = |model| {
            pipeline.with(
                batch,
                &[
                    bindings,
                    &[
                        (15, Binding::Texture(&self.store.of(model).skin)),
                        (17, Binding::Buffer(&self.joints)),
                    ],
                ]
                .concat(),
            )
        };
        let run_setters = Vec::from_iter(runs.runs.iter().map(|run| dressed(&run.model)));
        let muster_setters = Vec::from_iter(self.musters.iter().map(|muster| dressed(&muster.model)));
        let mut pass =
            begin(batch, depth, if cascade == Some(0) { Depth::Fresh } else { Depth::Overlaid }, surfaces);
        if let Some(index) = cascade {
            let side = depth.width() as f32 / 2.0;
            pass.set_viewport((index % 2) as f32 * side, (index / 2) as f32 * side, side, side, 0.0, 1.0);
        }
        let mut cost = Cost::default();
        for (run, set) in runs.runs.iter().zip(run_setters) {
            set(&mut pass);
            let indices = self.store.of(&run.model).bind(&mut pass, run.level);
            pass.set_vertex_buffer(
                1,
                runs.instances.slice(u64::from(run.first) * size_of::<Instance>() as u64..),
            );
            pass.draw_indexed(0..indices, 0, 0..run.count);
            cost += Cost { triangles: u64::from(indices / 3) * u64::from(run.count), draws: 1 };
        }
        for (muster, set) in self.musters.iter().zip(muster_setters) {
            set(&mut pass);
            cost.draws += muster.draw(&mut pass, self.store.of(&muster.model), cascade.is_some());
        }
        cost
    }

    /// A further terrain's paint, or a model's pictures.
    pub fn skin(&self, model: &Shared<Model>) -> &Texture {
        &self.store.of(model).skin
    }

    /// What `light.wgsl` binds.
    pub fn bindings(&self) -> [Binding<'_>; 4] {
        let [cascades, bulbs, pools] = self.lighting.each_ref().map(Binding::Buffer);
        [Binding::Texture(&self.shadows), cascades, bulbs, pools]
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

fn shadow_map(gpu: &Gpu, side: u32) -> Texture {
    gpu.texture("object shadows", Extent::Flat([side; 2]), DEPTH, wgpu::TextureUsages::RENDER_ATTACHMENT)
}

/// Each list ends in a blank, since a buffer cannot be empty.
fn lighting(gpu: &Gpu, cascades: &[Cascade], bulbs: Vec<Bulb>, pools: Vec<Sea>) -> [Buffer; 3] {
    fn ended<T: bytemuck::Pod>(gpu: &Gpu, list: &[T]) -> Buffer {
        gpu.filled("lighting", &[list, &[Zeroable::zeroed()]].concat(), BufferUsages::STORAGE)
    }
    [ended(gpu, cascades), ended(gpu, &bulbs), ended(gpu, &pools)]
}
