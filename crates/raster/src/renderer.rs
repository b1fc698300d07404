//! The viewport's renderer.

mod ground;
mod objects;
pub(crate) mod passes;
mod patches;
mod pipelines;
pub(crate) mod plants;
mod shadows;
mod stage;
mod studio;
mod survey;
mod tier;
mod unlit;
mod view;

use std::rc::Rc;

pub use plants::{PlantLayer, PlantRecord};
pub use tier::Tier;
pub use view::{View, standing_camera};

use self::objects::Troupe;
use self::passes::{Passes, Scenery, Targets, Variant};
use self::patches::Patches;
use self::plants::{Nursery, Sowing};
use self::stage::{Setting, Stage};
use self::tier::Budget;
use self::unlit::Unlit;
use crate::{Buffer, Cast, Gpu, GpuError, Land, Texture};

/// There are hundreds, and a driver holds megabytes for each.
const KEPT_VARIANTS: usize = 6;

/// The geometry of one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub triangles: u64,
    pub draws: u32,
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.triangles += other.triangles;
        self.draws += other.draws;
    }
}

/// Draws one land. Frames of an unchanged view are averaged until the picture has settled.
pub struct Renderer {
    gpu: Gpu,
    tier: Tier,
    budget: Budget,
    stage: Stage,
    patch_indices: Buffer,
    nursery: Nursery,
    troupe: Troupe,
    unlit: Unlit,
    /// The last is the one used last.
    passes: Vec<(Variant, Passes)>,
    targets: Option<Targets>,
    /// The view in the picture, and how many of its samples count.
    shown: Option<(View, u32)>,
    cost: Cost,
    has_plants: bool,
    darkroom: Rc<crate::trace::Darkroom>,
}

impl Renderer {
    pub fn new(gpu: &Gpu, tier: Tier) -> Self {
        let budget = tier.budget(gpu.adapter.is_software);
        Self {
            gpu: gpu.clone(),
            tier,
            budget,
            stage: Stage::new(gpu, budget),
            patch_indices: Patches::indices(gpu, budget.patch_side),
            nursery: Nursery::new(gpu, budget.most_plants, budget.plant_shadow_level),
            troupe: Troupe::new(gpu),
            unlit: Unlit::new(budget.patch_side),
            passes: Vec::new(),
            targets: None,
            shown: None,
            cost: Cost::default(),
            has_plants: false,
            darkroom: Rc::default(),
        }
    }

    pub fn set_land(&mut self, land: Rc<Land>) {
        self.shown = None;
        self.stage.set_land(&self.gpu, land);
        self.stage.tend(&self.gpu, self.troupe.cast.tending.as_deref());
    }

    pub fn set_cast(&mut self, cast: Cast) {
        if cast.tending != self.troupe.cast.tending {
            self.stage.tend(&self.gpu, cast.tending.as_deref());
        }
        if cast != self.troupe.cast {
            self.shown = None;
            self.troupe.set_cast(&self.gpu, &self.stage.bakery, cast, self.stage.budget.map_side);
        }
    }

    pub fn land(&self) -> Option<&Rc<Land>> {
        self.stage.ground().map(|ground| &ground.land)
    }

    /// What the last frame drew, plants aside.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// What the last frame's plants cost, once the GPU has said how many there were.
    pub fn plant_cost(&self) -> impl Future<Output = Result<Cost, GpuError>> + use<> {
        let counting = self.has_plants.then(|| self.nursery.cost(&self.gpu));
        let crowds = self.troupe.crowd_cost(&self.gpu, &self.budget);
        async move {
            let mut cost = crowds.await?;
            if let Some(counting) = counting {
                cost += counting.await?;
            }
            Ok(cost)
        }
    }

    pub fn has_settled(&self, view: &View) -> bool {
        self.shown.is_some_and(|(shown, samples)| shown == *view && samples >= self.budget.samples)
    }

    /// Draws one more sample, and gives the picture, in sRGB. `None` until there is land.
    pub fn draw(&mut self, view: &View) -> Option<Texture> {
        if !self.has_settled(view) {
            self.draw_sample(view);
        }
        self.shown.and(self.targets.as_ref()).map(|targets| targets.picture().clone())
    }

    fn draw_sample(&mut self, view: &View) -> Option<()> {
        let resting = self.shown.filter(|(shown, _)| shown == view).map(|(_, samples)| samples);
        let mut setting = Setting::of(view, self.stage.ground()?, &self.budget);
        setting.frame = setting.frame.at_sample(resting.unwrap_or(0));
        setting.frame.near =
            setting.frame.near.min(self.troupe.clearance(setting.frame.eye.into(), setting.shrink) * 0.3);
        let (is_high, has_water) = (self.tier == Tier::High, setting.sea.is_present > 0.0);
        let mut batch = self.gpu.batch();
        let has_objects = !self.troupe.cast.is_empty();
        let has_exact_clouds = self.stage.update(
            &mut batch,
            view,
            &setting,
            resting.is_some(),
            has_water || has_objects || !is_high,
        );

        let (ground, frame) = (self.stage.ground()?, &setting.frame);
        let sowings = Sowing::in_view(frame, &view.plants, ground);
        self.has_plants = !sowings.is_empty();
        let is_block = ground.rings.is_block > 0.0 && view.has_land;
        let is_outside = is_block && (0..2).any(|axis| frame.eye[2 * axis].abs() > ground.rings.reach[axis]);
        let [has_pools, has_mirrors] = self.troupe.needs();
        let variant = Variant {
            is_high,
            has_water,
            is_submerged: has_water && frame.eye[1] < setting.sea.level && !is_outside,
            is_block,
            is_starry: setting.weather.stars > 0.0,
            has_plants: self.has_plants,
            has_land: view.has_land,
            has_objects,
            has_pools,
            has_mirrors,
            lamps: self.troupe.lamps(&self.budget),
        }
        .reduced();
        let known =
            self.passes.iter().position(|(own, _)| *own == variant).map(|index| self.passes.remove(index));
        self.passes.drain(..self.passes.len().saturating_sub(KEPT_VARIANTS - 1));
        let fresh = || (variant, Passes::new(&self.gpu, variant, self.budget.patch_side));
        let (_, passes) = self.passes.push_mut(known.unwrap_or_else(fresh));
        let flood = (has_water && variant.is_forward()).then_some(setting.sea.level);
        let patches =
            Patches::choose(&mut batch, &self.patch_indices, self.budget.patch_side, frame, ground, flood);
        // The shadows of far trees wait until the camera rests.
        let is_hasty = self.has_plants && self.shown.is_some() && resting.is_none();
        self.nursery.last_shadow_level = self.budget.plant_shadow_level.min(if is_hasty { 1 } else { 2 });
        let uniform = self.stage.uniform(&setting);
        let stage = &self.stage.bindings(&uniform);
        if has_objects && resting.unwrap_or(0) == 0 {
            self.troupe.prepare(
                &mut batch,
                stage,
                &self.unlit.object_shadows,
                (view, &setting, &self.budget),
            );
        }
        let scenery = Scenery {
            stage,
            patches: &patches,
            nursery: &self.nursery,
            troupe: &self.troupe,
            unlit: &self.unlit,
        };
        if self.has_plants && resting.unwrap_or(0) == 0 {
            self.nursery.sow(&mut batch, scenery.stage, &sowings);
            self.unlit.cast_plant_shadows(&mut batch, stage[0], &self.nursery, &self.stage.plant_shadows);
        }
        self.targets.take_if(|targets| targets.picture().sides() != view.size);
        let targets = self.targets.get_or_insert_with(|| Targets::new(&self.gpu, view.size));
        self.cost = passes.draw(&mut batch, &scenery, targets, resting.is_some());
        batch.submit();
        // A hasty frame does not count, so that one document always settles to one picture.
        self.shown = Some((
            *view,
            resting.unwrap_or(0) + u32::from(has_exact_clouds && !is_hasty && targets.is_averaged),
        ));
        Some(())
    }
}
