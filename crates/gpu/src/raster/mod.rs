//! The viewport's renderer.

mod ground;
mod passes;
mod patches;
mod shadows;
mod tier;
mod view;

use std::collections::HashMap;
use std::rc::Rc;

use burysu_scene::Water;

pub use tier::Tier;
pub use view::{View, standing_camera};

use self::ground::{Bakery, Ground};
use self::passes::{Passes, Targets, Variant};
use self::patches::Patches;
use self::shadows::ShadowMap;
use self::tier::Budget;
use self::view::Frame;
use crate::shading::{Palette, Sea};
use crate::sky::{Air, Atmosphere, Clouds, Weather};
use crate::uniform::Uniform;
use crate::{Binding, Buffer, Gpu, Kernel, Land, Texture};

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
    linear: wgpu::Sampler,
    tiling: wgpu::Sampler,
    bakery: Bakery,
    shadow_caster: Kernel,
    patch_indices: Buffer,
    passes: HashMap<Variant, Passes>,
    atmosphere: Atmosphere,
    clouds: Clouds,
    ground: Option<(Ground, ShadowMap)>,
    targets: Option<Targets>,
    /// The view in the picture, and how many of its samples count.
    shown: Option<(View, u32)>,
    cost: Cost,
}

impl Renderer {
    pub fn new(gpu: &Gpu, tier: Tier) -> Self {
        let budget = tier.budget(gpu.adapter.is_software);
        Self {
            gpu: gpu.clone(),
            tier,
            budget,
            linear: gpu.sampler(wgpu::AddressMode::ClampToEdge),
            tiling: gpu.sampler(wgpu::AddressMode::Repeat),
            bakery: Bakery::new(),
            shadow_caster: ShadowMap::kernel(),
            patch_indices: Patches::indices(gpu, budget.patch_side),
            passes: HashMap::new(),
            atmosphere: Atmosphere::new(gpu),
            clouds: Clouds::new(gpu),
            ground: None,
            targets: None,
            shown: None,
            cost: Cost::default(),
        }
    }

    pub fn set_land(&mut self, land: Rc<Land>) {
        // The old textures go first, so that two lands never need room at once.
        (self.ground, self.shown) = (None, None);
        let ground = Ground::new(&self.gpu, &self.bakery, land, self.budget.map_side);
        let shadows = ShadowMap::new(&self.gpu, &ground, self.budget.shadow_side);
        self.ground = Some((ground, shadows));
    }

    pub fn land(&self) -> Option<&Rc<Land>> {
        self.ground.as_ref().map(|(ground, _)| &ground.land)
    }

    /// What the last frame drew.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    pub fn has_settled(&self, view: &View) -> bool {
        self.shown.is_some_and(|(shown, samples)| shown == *view && samples >= self.budget.samples)
    }

    /// Draws one more sample, and gives the picture, in sRGB. `None` until there is land.
    pub fn draw(&mut self, view: &View) -> Option<Texture> {
        let is_settled = self.has_settled(view);
        let (ground, shadows) = self.ground.as_mut()?;
        self.targets.take_if(|targets| targets.picture().sides() != view.size);
        let targets = self.targets.get_or_insert_with(|| Targets::new(&self.gpu, view.size));
        if is_settled {
            return Some(targets.picture().clone());
        }
        let Setting { weather, palette, sea } = Setting::of(view, ground);
        let resting = self.shown.filter(|(shown, _)| shown == view).map(|(_, samples)| samples);
        let sample = resting.unwrap_or(0);
        let frame = Frame::of(view, &ground.land, ground.rings.shrink, ground.bounds.1, &self.budget)
            .at_sample(sample);

        let mut batch = self.gpu.batch();
        self.atmosphere.update(&mut batch, &self.linear, Air::of(&view.sky), &weather);
        let light = Binding::Buffer(&self.atmosphere.light);
        let (panorama, width) = frame.panorama(&weather, &self.budget);
        if !self.clouds.shows(&weather, &panorama, width, resting.is_some()) {
            self.clouds.paint(&mut batch, &weather, panorama, width, [light, Binding::Sampler(&self.tiling)]);
        }
        shadows.update(&mut batch, &self.shadow_caster, &self.linear, ground, &weather);
        let (is_high, has_water) = (self.tier == Tier::High, sea.is_present > 0.0);
        let paint = (has_water || !is_high).then(|| ground.paint(&mut batch, &self.bakery, &palette));
        let patches =
            Patches::choose(&mut batch, &self.patch_indices, self.budget.patch_side, &frame, ground);

        let is_block = ground.rings.is_block > 0.0;
        let is_outside = is_block && (0..2).any(|axis| frame.eye[2 * axis].abs() > ground.rings.reach[axis]);
        let is_submerged = has_water && frame.eye[1] < sea.level && !is_outside;
        let variant = Variant { is_high, has_water, is_submerged, is_block, is_starry: weather.stars > 0.0 };
        let passes = self
            .passes
            .entry(variant)
            .or_insert_with(|| Passes::new(&self.gpu, variant, self.budget.patch_side));
        let stage = [
            frame.bound(),
            ground.rings.bound(),
            shadows.layout.bound(),
            weather.bound(),
            light,
            self.clouds.panorama.bound(),
            palette.bound(),
            sea.bound(),
            Binding::Sampler(&self.linear),
            Binding::Sampler(&self.tiling),
            Binding::Texture(&ground.heights),
            Binding::Texture(&ground.relief),
            Binding::Texture(&ground.cover),
            Binding::Texture(paint.as_ref().unwrap_or(&ground.cover)),
            Binding::Texture(&shadows.texture),
            Binding::Texture(self.atmosphere.sky_view()),
            Binding::Texture(&self.clouds.map),
            Binding::Texture(&self.clouds.picture),
        ];
        self.cost = passes.draw(&mut batch, &stage, &patches, targets, resting.is_some());
        batch.submit();
        // A hasty frame does not count, so that one document always settles to one picture.
        let counts = self.clouds.panorama == panorama && targets.is_averaged;
        self.shown = Some((*view, sample + u32::from(counts)));
        Some(targets.picture().clone())
    }
}

/// A view's sky, material and water on a given land, in the picture's metres.
struct Setting {
    weather: Weather,
    palette: Palette,
    sea: Sea,
}

impl Setting {
    fn of(view: &View, ground: &Ground) -> Self {
        let shrink = ground.rings.shrink;
        let (low, high) = (ground.land.range.0 * shrink, ground.land.range.1 * shrink);
        let level = view.water.map(|water| water.level.metres(ground.land.range));
        let shore = level.map_or(low, |level| (level * shrink).max(low));
        let sea = view.water.zip(level).map(|(water, level)| {
            let water = Water { clarity: water.clarity * shrink, ..water };
            Sea::of(&water, level * shrink, view.sky.wind_direction, view.seconds)
        });
        Self {
            weather: Weather::of(&view.sky, (shore, high.max(shore))),
            palette: Palette::of(&view.material, view.dip, ground.land.range, level),
            sea: sea.unwrap_or_default(),
        }
    }
}
