//! Everything that `stage.wgsl` binds, kept in step with the land and the view.

use std::rc::Rc;

use burysu_scene::Sky;
use burysu_terrain::Heightfield;
use bytemuck::bytes_of;

use super::View;
use super::ground::{Bakery, Ground};
use super::pipelines::DEPTH;
use super::plants::Sowing;
use super::shadows::ShadowMap;
use super::tier::Budget;
use super::view::Frame;
use crate::memory::Extent;
use crate::shading::{Palette, Sea};
use crate::sky::{Air, Atmosphere, Clouds, Panorama, Weather};
use crate::{Batch, Binding, Gpu, Kernel, Land, Texture};

/// A view's camera, sky, material and water on a given land, in the picture's metres.
pub(super) struct Setting {
    pub frame: Frame,
    pub weather: Weather,
    pub palette: Palette,
    pub sea: Sea,
    /// The picture's metres for each of the scene's.
    pub shrink: f32,
}

impl Setting {
    pub fn of(view: &View, ground: &Ground, budget: &Budget) -> Self {
        let shrink = ground.rings.shrink;
        let datum = ground.land.datum;
        let (low, high) = (datum.range.0 * shrink, datum.range.1 * shrink);
        let level = view.water.map(|water| water.level.y(datum));
        let shore = level.map_or(low, |level| (level * shrink).max(low));
        let sea = view.water.zip(level).map(|(water, level)| Sea::of(&water, level * shrink, view, shrink));
        let frame = Frame::of(view, &ground.land, shrink, ground.bounds.1, budget);
        Self {
            frame: Frame { plant_range: Sowing::tree_range(&frame, &view.plants, shrink, budget), ..frame },
            weather: Weather::of(&view.sky, (shore, high.max(shore))),
            palette: Palette {
                planted: view.plants.painted_share(),
                ..Palette::of(&view.material, view.dip, datum, level)
            },
            sea: sea.unwrap_or_default(),
            shrink,
        }
    }
}

pub(super) struct Stage {
    pub budget: Budget,
    linear: wgpu::Sampler,
    tiling: wgpu::Sampler,
    comparing: wgpu::Sampler,
    pub bakery: Bakery,
    shadow_caster: Kernel,
    atmosphere: Atmosphere,
    clouds: Clouds,
    ground: Option<(Ground, ShadowMap)>,
    pub plant_shadows: Texture,
}

impl Stage {
    pub fn new(gpu: &Gpu, budget: Budget) -> Self {
        let comparing = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        };
        let shadow_extent = Extent::Flat([budget.plant_shadow_side; 2]);
        let mut stage = Self {
            budget,
            linear: gpu.sampler(wgpu::AddressMode::ClampToEdge),
            tiling: gpu.sampler(wgpu::AddressMode::Repeat),
            comparing: gpu.device.create_sampler(&comparing),
            bakery: Bakery::new(gpu),
            shadow_caster: ShadowMap::kernel(),
            atmosphere: Atmosphere::new(gpu),
            clouds: Clouds::new(gpu),
            ground: None,
            plant_shadows: gpu.texture(
                "plant shadows",
                shadow_extent,
                DEPTH,
                wgpu::TextureUsages::RENDER_ATTACHMENT,
            ),
        };
        stage.warm_up(gpu);
        stage
    }

    /// Has the driver compile the sky's kernels while the CPU is busy with the first land.
    fn warm_up(&mut self, gpu: &Gpu) {
        let (sky, mut batch) = (Sky::default(), gpu.batch());
        let weather = Weather::of(&sky, (0.0, 1.0));
        self.atmosphere.update(&mut batch, &self.linear, Air::of(&sky), &weather);
        let inputs = [Binding::Buffer(&self.atmosphere.light), Binding::Sampler(&self.tiling)];
        self.clouds.paint(&mut batch, &weather, Panorama::default(), 64, inputs);
        batch.submit();
    }

    pub fn set_land(&mut self, gpu: &Gpu, land: Rc<Land>) {
        // The old textures go first, so that two lands never need room at once.
        self.ground = None;
        let ground = Ground::new(gpu, &self.bakery, land, self.budget.map_side);
        let shadows = ShadowMap::new(gpu, &ground, self.budget.shadow_side);
        self.ground = Some((ground, shadows));
    }

    pub fn tend(&mut self, gpu: &Gpu, tending: Option<&Heightfield>) {
        self.ground.iter_mut().for_each(|(ground, _)| ground.tend(gpu, tending));
    }

    pub fn ground(&self) -> Option<&Ground> {
        self.ground.as_ref().map(|(ground, _)| ground)
    }

    /// Runs whatever is stale, and says whether the clouds are this view's own. At rest they always are.
    pub fn update(
        &mut self,
        batch: &mut Batch,
        view: &View,
        setting: &Setting,
        is_resting: bool,
        needs_paint: bool,
    ) -> bool {
        let weather = &setting.weather;
        self.atmosphere.update(batch, &self.linear, Air::of(&view.sky), weather);
        let (panorama, width) = setting.frame.panorama(weather, &self.budget);
        if !self.clouds.shows(weather, &panorama, width, is_resting) {
            let inputs = [Binding::Buffer(&self.atmosphere.light), Binding::Sampler(&self.tiling)];
            self.clouds.paint(batch, weather, panorama, width, inputs);
        }
        if let Some((ground, shadows)) = &mut self.ground {
            shadows.update(batch, &self.shadow_caster, &self.linear, ground, weather);
            if needs_paint {
                ground.repaint(batch, &self.bakery, &setting.palette);
            }
        }
        self.clouds.panorama == panorama
    }

    /// The bytes of the `Stage` in `stage.wgsl`. Empty until there is land.
    pub fn uniform(&self, Setting { frame, weather, palette, sea, .. }: &Setting) -> Vec<u8> {
        let Some((Ground { rings, .. }, ShadowMap { layout, .. })) = &self.ground else { return Vec::new() };
        [
            bytes_of(frame),
            bytes_of(rings),
            bytes_of(layout),
            bytes_of(weather),
            bytes_of(&self.clouds.panorama),
            bytes_of(palette),
            bytes_of(sea),
        ]
        .concat()
    }

    /// In the order of their slots. Empty until there is land.
    pub fn bindings<'a>(&'a self, uniform: &'a [u8]) -> Vec<Binding<'a>> {
        let Some((ground, shadows)) = &self.ground else { return Vec::new() };
        vec![
            Binding::Uniform(uniform),
            Binding::Buffer(&self.atmosphere.light),
            Binding::Sampler(&self.linear),
            Binding::Sampler(&self.tiling),
            Binding::Texture(&ground.heights),
            Binding::Texture(&ground.relief),
            Binding::Texture(&ground.cover),
            Binding::Texture(ground.paint.as_ref().unwrap_or(&ground.cover)),
            Binding::Texture(&shadows.texture),
            Binding::Texture(self.atmosphere.sky_view()),
            Binding::Texture(&self.clouds.map),
            Binding::Texture(&self.clouds.picture),
            Binding::Texture(&self.plant_shadows),
            Binding::Sampler(&self.comparing),
            Binding::Texture(&ground.tending),
        ]
    }
}
