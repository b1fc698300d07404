//! The textures and tables that stand for one document, kept in step with it.
//!
//! The land and the scene are set from outside. All else depends on a [`View`], and is made again only when its own
//! inputs have changed: the sky's tables, the clouds, the land's shadows and its baked colours. A frame takes three
//! steps, so that a renderer can adjust the camera in between:
//!
//! ```text
//! uniforms(view)  ->  update(view, uniforms)  ->  bind(uniforms)
//! ```
//!
//! Whatever reads only the ground and its material, as exports and audits do, needs just [`World::bind_ground`].

use std::rc::Rc;

use burysu_gpu::{Batch, BindGroup, Buffer, Gpu, GpuError, KernelCache, Texture, Tier, Uniform};
use burysu_scene::Sky;
use burysu_vegetation::Flora;

use crate::budget::Budget;
use crate::error::WorldError;
use crate::frame::{FrameBindings, FrameUniforms};
use crate::gpu_scene::{Bakers, GpuScene};
use crate::land::albedo::{AlbedoBaker, AlbedoMap};
use crate::land::shadows::{ShadowCaster, ShadowMap};
use crate::land::textures::{GroundCuts, LandTextures, MapBaker};
use crate::materials::textures::{MaterialTextures, Stale};
use crate::obstacles::Obstacles;
use crate::scene::RenderScene;
use crate::shading::Palette;
use crate::sky::atmosphere::Atmosphere;
use crate::sky::clouds::CloudTextures;
use crate::sky::panorama::{CloudPanorama, Panorama};
use crate::sky::tables::Air;
use crate::sky::weather::{Setting, Weather};
use crate::swatches::swatch_texture;
use crate::terrain::Land;
use crate::view::View;
use crate::view_meter::{Metering, ViewMeter};
use crate::water::WaterUniforms;

/// One land, with its sky and all that stands on it.
pub struct World {
    gpu: Gpu,
    tier: Tier,
    budget: Budget,
    revision: u64,
    linear: wgpu::Sampler,
    tiling: wgpu::Sampler,
    mipmapped: wgpu::Sampler,
    bakers: Bakers,
    shadow_caster: ShadowCaster,
    atmosphere: Atmosphere,
    clouds: CloudTextures,
    panorama: CloudPanorama,
    view_meter: ViewMeter,
    land: Option<(LandTextures, ShadowMap)>,
    albedo: AlbedoMap,
    materials: MaterialTextures,
    /// Made for the first picture.
    swatches: Option<Texture>,
    scene: Rc<GpuScene>,
    obstacles: Obstacles,
    flora: Flora,
    kernels: Rc<KernelCache>,
}

/// What a frame asks of [`World::update`].
#[derive(Clone, Copy)]
pub struct UpdateOptions {
    /// Otherwise clouds that were rendered from near by will do.
    pub exact_clouds: bool,
    /// Whether it reads the land's baked colours.
    pub albedo: bool,
}

impl World {
    /// It has no land yet. `tier` sets how large its textures are.
    pub fn new(gpu: &Gpu, tier: Tier) -> Self {
        let budget = Budget::of(tier, gpu);
        Self {
            gpu: gpu.clone(),
            tier,
            budget,
            revision: 0,
            linear: gpu.sampler(wgpu::AddressMode::ClampToEdge),
            tiling: gpu.sampler(wgpu::AddressMode::Repeat),
            mipmapped: gpu.mipmapped_sampler(),
            bakers: Bakers { budget, maps: MapBaker::new(&budget), albedo: AlbedoBaker::new(gpu) },
            shadow_caster: ShadowCaster::new(gpu),
            atmosphere: Atmosphere::new(gpu),
            clouds: CloudTextures::new(gpu),
            panorama: CloudPanorama::new(gpu, &budget),
            view_meter: ViewMeter::new(gpu),
            land: None,
            albedo: AlbedoMap::new(tier == Tier::Low),
            materials: MaterialTextures::new(gpu, &budget),
            swatches: None,
            scene: Rc::default(),
            obstacles: Obstacles::default(),
            flora: Flora::default(),
            kernels: Rc::default(),
        }
    }

    /// Has the driver compile the sky's kernels, which it can do while the CPU is busy with the first land.
    pub fn warm_up(&mut self) {
        let sky = Sky::default();
        let weather = Weather::of(&sky, Setting::default());
        let mut batch = Batch::new(&self.gpu);
        self.atmosphere.update(&mut batch, &self.linear, Air::of(&sky), &weather);
        self.clouds.fill(&mut batch);
        self.panorama.render(
            &mut batch,
            (&sky, &weather),
            Panorama::default(),
            &self.atmosphere.light,
            &self.clouds,
            &self.tiling,
        );
        batch.submit();
    }

    pub fn set_land(&mut self, land: Rc<Land>) {
        self.revision += 1;
        if let Some((textures, _)) = self.land.as_mut().filter(|(known, _)| known.land.has_samples_of(&land))
        {
            return textures.set_roughness(land);
        }
        // The old textures go first, so that two lands never need room at once.
        self.land = None;
        self.albedo = AlbedoMap::new(self.tier == Tier::Low);
        let mut textures = LandTextures::new(&self.gpu, &self.bakers.maps, land);
        textures.set_density_mask(&self.gpu, self.scene.source.density_mask.as_deref());
        let shadows = ShadowMap::new(&self.gpu, &textures, self.budget.shadow_side);
        self.land = Some((textures, shadows));
    }

    /// It does nothing if the scene is the same as before.
    pub fn set_scene(&mut self, scene: RenderScene) {
        if scene == self.scene.source {
            return;
        }
        if let Some((textures, _)) = &mut self.land
            && scene.density_mask != self.scene.source.density_mask
        {
            textures.set_density_mask(&self.gpu, scene.density_mask.as_deref());
            self.albedo.outdate(Stale::Everywhere);
        }
        self.albedo.outdate(self.materials.set(&self.gpu, &scene.material_layers));
        self.obstacles.set(&scene);
        self.scene = Rc::new(GpuScene::new(&self.gpu, &self.bakers, scene, &self.scene));
        self.revision += 1;
    }

    /// Has the wild plants keep clear of a scene that is not drawn, until the next [`Self::set_scene`].
    pub fn keep_clear_of(&mut self, scene: &RenderScene) {
        self.obstacles.set(scene);
        self.revision += 1;
    }

    pub fn obstacles(&self) -> &Obstacles {
        &self.obstacles
    }

    /// The species that grow wild. Until this is called, they are the built-in ones.
    pub fn set_flora(&mut self, flora: Flora) {
        self.flora = flora;
        self.revision += 1;
    }

    /// Has it use the kernels that other worlds on its device have compiled.
    pub fn share_kernels(&mut self, kernels: Rc<KernelCache>) {
        self.kernels = kernels;
    }

    /// For work that reads the world, and has nowhere else to keep its kernels.
    pub fn kernels(&self) -> &Rc<KernelCache> {
        &self.kernels
    }

    pub fn flora(&self) -> &Flora {
        &self.flora
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn tier(&self) -> Tier {
        self.tier
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// It changes whenever the land, the scene or the flora does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn land(&self) -> Result<&Rc<Land>, WorldError> {
        Ok(&self.land_textures()?.land)
    }

    pub fn cuts(&self) -> GroundCuts {
        self.land_textures().map(|textures| textures.rings.cuts()).unwrap_or_default()
    }

    pub fn land_textures(&self) -> Result<&LandTextures, WorldError> {
        self.land.as_ref().map(|(textures, _)| textures).ok_or(WorldError::NoLand)
    }

    pub fn scene(&self) -> &Rc<GpuScene> {
        &self.scene
    }

    /// The water of the scene's pools, by their numbers in the material table.
    pub fn pools(&self, view: &View, FrameUniforms { rings, .. }: &FrameUniforms) -> Vec<WaterUniforms> {
        let pools = self.scene.materials.pools.iter();
        pools
            .map(|(water, level)| WaterUniforms::of(water, level * rings.shrink, view, rings.shrink))
            .collect()
    }

    pub fn uniforms(&self, view: &View) -> Result<FrameUniforms, WorldError> {
        Ok(FrameUniforms::of(view, self.land_textures()?, &self.materials, &self.budget))
    }

    /// Runs whatever is stale, completes `uniforms`, and says whether the clouds are this view's own.
    pub fn update(
        &mut self,
        batch: &mut Batch,
        view: &View,
        uniforms: &mut FrameUniforms,
        options: UpdateOptions,
    ) -> Result<bool, WorldError> {
        let has_own_clouds = self.render_sky(batch, view, uniforms, options.exact_clouds);
        self.use_swatches(self.budget.swatch_side);
        let (textures, shadows) = self.land.as_mut().ok_or(WorldError::NoLand)?;
        uniforms.shadows = shadows.update(batch, &self.shadow_caster, textures, &uniforms.weather);
        let metering = Metering::of(view, uniforms, &textures.land);
        if options.albedo || metering.is_some() {
            // The tracer reads these colours too, so the viewport adds the tint itself.
            let palette = Palette { tint: 0.0, ..uniforms.palette };
            self.albedo.bake(batch, &self.bakers.albedo, textures, &self.materials, &palette);
        }
        if let Some(metering) = metering {
            self.view_meter.adapt(batch, &metering, &self.bind_lit(uniforms, &self.atmosphere.light)?);
        }
        Ok(has_own_clouds)
    }

    /// Brings only the sky and its light up to date, exposed for open land, and gives the uniforms to bind.
    pub(crate) fn update_sky(&mut self, view: &View) -> Result<FrameUniforms, WorldError> {
        let mut uniforms = self.uniforms(view)?;
        let mut batch = Batch::new(&self.gpu);
        self.render_sky(&mut batch, view, &mut uniforms, true);
        batch.submit();
        Ok(uniforms)
    }

    /// Says whether the clouds are this view's own.
    fn render_sky(
        &mut self,
        batch: &mut Batch,
        view: &View,
        uniforms: &mut FrameUniforms,
        is_exact: bool,
    ) -> bool {
        let weather = &uniforms.weather;
        self.atmosphere.update(batch, &self.linear, Air::of(&view.sky), weather);
        self.clouds.fill(batch);
        let wanted = Panorama::of(&uniforms.frame, weather, &self.budget, view.is_all_round);
        if !self.panorama.shows((&view.sky, weather), &wanted, is_exact) {
            self.panorama.render(
                batch,
                (&view.sky, weather),
                wanted,
                &self.atmosphere.light,
                &self.clouds,
                &self.tiling,
            );
        }
        uniforms.panorama = self.panorama.taken;
        batch.copy(&self.atmosphere.light, &self.view_meter.light);
        self.panorama.taken == wanted
    }

    /// Draws the swatches at this size, unless it has them.
    pub(crate) fn use_swatches(&mut self, side: u32) {
        if self.swatches.as_ref().is_none_or(|known| known.width() != side) {
            self.swatches = Some(swatch_texture(&self.gpu, side));
        }
    }

    /// How many stops brighter than for open land a view is exposed.
    pub fn metered_stops(
        &mut self,
        view: &View,
    ) -> Result<impl Future<Output = Result<f32, GpuError>> + use<>, WorldError> {
        let mut batch = Batch::new(&self.gpu);
        let mut uniforms = self.uniforms(view)?;
        self.update(&mut batch, view, &mut uniforms, UpdateOptions { exact_clouds: false, albedo: false })?;
        batch.submit();
        Ok(self.view_meter.stops(&self.gpu))
    }

    /// The group that [`FRAME`](crate::frame::FRAME) needs.
    pub fn bind(&self, uniforms: &FrameUniforms) -> Result<BindGroup, WorldError> {
        self.bind_lit(uniforms, &self.view_meter.light)
    }

    /// The group that [`SCENE_CLOUDS`](crate::lighting::SCENE_CLOUDS) needs beside it.
    pub fn bind_clouds(&self) -> BindGroup {
        self.clouds.bind(&self.gpu)
    }

    fn bind_lit(&self, uniforms: &FrameUniforms, light: &Buffer) -> Result<BindGroup, WorldError> {
        let (textures, shadows) = self.land.as_ref().ok_or(WorldError::NoLand)?;
        let [layer_table, layer_maps, layer_pictures] = self.materials.textures_or(&textures.relief);
        let bindings = FrameBindings {
            world: uniforms.bytes(),
            light,
            linear: &self.linear,
            tiling: &self.tiling,
            mipmapped: &self.mipmapped,
            heights: &textures.heights,
            relief: &textures.relief,
            // Until these two are made nothing reads them, and any texture will do.
            albedo_map: self.albedo.texture.as_ref().unwrap_or(&textures.relief),
            swatches: self.swatches.as_ref().unwrap_or(&textures.relief),
            density_mask: &textures.density_mask,
            layer_table,
            layer_maps,
            layer_pictures,
            shadow_map: &shadows.texture,
            sky_view: self.atmosphere.sky_view(),
            cloud_map: &self.clouds.map,
            cloud_picture: &self.panorama.picture,
        };
        Ok(bindings.bind(&self.gpu))
    }

    /// That group, for a kernel that reads the ground and its material but no light.
    pub fn bind_ground(&self, view: &View) -> Result<BindGroup, WorldError> {
        self.bind(&self.uniforms(view)?)
    }
}
