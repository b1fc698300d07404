//! Keeps a picture in step with the document. GPU state is only a cache: a new viewport rebuilds all of it.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

use burysu_formats::{Footprint, Georeference};
use burysu_gpu::{Gpu, GpuError, Texture, Tier};
use burysu_raster::{Cost, Renderer};
use burysu_scene::{Camera, Command, Document, Editor, Terrain, Tint};
use burysu_trace::{Aov, PlantModelCache, RenderSettings, TraceScene, Tracer};
use burysu_world::{Land, Quality, View, World};
use glam::{UVec2, Vec3Swizzles};
use web_time::Instant;

use crate::annotations::{Annotations, Mark, Painter};
use crate::api::{Event, Stats};
use crate::engine::Engine;
use crate::error::EngineError;
use crate::file_worker::FileJob;
use crate::flight::FlightPath;
use crate::framebuffer::{Framebuffer, Picture};
use crate::objects::{ResourceCache, SceneQuery};
use crate::render::Render;
use crate::terrains::roughened;

/// The most seconds that one frame moves a flight, or the scene's time, on. A stalled page then skips nothing.
const LONGEST_FLIGHT_STEP: f32 = 1.0;
const LONGEST_TIME_STEP: f32 = 0.25;

/// A live picture of an engine's document.
///
/// Two loops drive it, side by side: [`Viewport::build_land`] while [`Viewport::needs_land`], and
/// [`Viewport::draw`] while [`Viewport::needs_frame`]. After [`GpuError::Lost`], make a new one.
pub struct Viewport {
    engine: Engine,
    gpu: Rc<Gpu>,
    tier: Tier,
    world: RefCell<World>,
    renderer: RefCell<Renderer>,
    traced_plants: Rc<PlantModelCache>,
    /// What the world's land was built from.
    built: RefCell<Option<(Terrain, Quality)>>,
    resources: RefCell<Rc<ResourceCache>>,
    /// The engine's last document, and what [`Self::document`] made of it.
    cut_out: RefCell<Option<[Arc<Document>; 2]>>,
    last_played: Cell<Option<Instant>>,
    plant_cost: Cell<Cost>,
    /// With the document that it was planned for.
    path: RefCell<Option<(Arc<Document>, FlightPath)>>,
}

impl Viewport {
    /// It draws in the best tier that the device has, but no higher than `tier`.
    pub async fn new(engine: &Engine, tier: Option<Tier>) -> Result<Self, GpuError> {
        let gpu = engine.loader().device.open().await?;
        let tier = tier.map_or(gpu.tier, |tier| tier.min(gpu.tier));
        let mut world = engine.loader().new_world(&gpu, tier);
        world.warm_up();
        Ok(Self {
            engine: engine.clone(),
            gpu,
            tier,
            renderer: RefCell::new(Renderer::new(&world)),
            world: RefCell::new(world),
            traced_plants: Rc::default(),
            built: RefCell::default(),
            resources: RefCell::default(),
            cut_out: RefCell::default(),
            last_played: Cell::default(),
            plant_cost: Cell::default(),
            path: RefCell::default(),
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The engine's, with its land as this view must show it.
    fn document(&self) -> Arc<Document> {
        let document = self.engine.document();
        let mut cut = self.cut_out.borrow_mut();
        cut.take_if(|[whole, _]| !Arc::ptr_eq(whole, &document));
        let shown = || document.cut_out().map_or(document.clone(), Arc::new);
        cut.get_or_insert_with(|| [document.clone(), shown()])[1].clone()
    }

    pub fn stats(&self) -> Stats {
        let mut cost = self.renderer.borrow().cost();
        cost += self.plant_cost.get();
        Stats {
            tier: self.tier.word(),
            triangles: cost.triangles,
            draws: cost.draws,
            gpu_bytes: self.gpu().allocated_bytes(),
        }
    }

    /// Brings the plants of the last frame into [`Viewport::stats`]. It reads from the GPU, so it is for rest.
    pub async fn count_plants(&self) -> Result<(), GpuError> {
        let counting = self.renderer.borrow().indirect_cost();
        self.plant_cost.set(counting.await?);
        Ok(())
    }

    /// How many stops brighter than for open land the view is exposed, before `sky exposure`. It draws nothing.
    pub async fn metered_stops(&self) -> Result<f32, EngineError> {
        self.finish_land().await?;
        // The reading is the same at any size.
        let view = self.view([1, 1]);
        let reading = self.world.borrow_mut().metered_stops(&view)?;
        Ok(reading.await?)
    }

    /// Whether the land, or a slow part of what stands on it, is out of date.
    pub fn needs_land(&self) -> bool {
        self.next_land().is_some()
            || self.land().is_some_and(|land| {
                !self.resources.borrow().fits(&self.document(), &land, self.engine.tint())
            })
    }

    fn land(&self) -> Option<Rc<Land>> {
        self.world.borrow().land().ok().cloned()
    }

    async fn prepare(&self, land: &Land) -> Result<(), EngineError> {
        let document = self.document();
        let in_use = self.resources.borrow().clone();
        let resources = self.engine.loader().prepare(&document, land, self.engine.tint(), &in_use).await?;
        let tally =
            |object: &burysu_scene::Object| Some((object.id, resources.placed_layer(object.id)?.tally()));
        self.engine
            .link()
            .emit(Event::Layers { tallies: document.objects().iter().filter_map(tally).collect() });
        self.resources.replace(resources);
        self.path.take();
        Ok(())
    }

    /// A draft comes first, where the wait for the full land would be felt.
    fn next_land(&self) -> Option<(Terrain, Quality)> {
        let shape = self.document().shape();
        let is_dragging = self.engine.link().is_dragging.get();
        let quality = match self.built.borrow().as_ref().filter(|(built, _)| *built == shape) {
            Some((_, Quality::Full)) => return None,
            Some((_, Quality::Draft)) if is_dragging => return None,
            None if is_dragging || !self.gpu().adapter.is_software => Quality::Draft,
            _ => Quality::Full,
        };
        Some((shape, quality))
    }

    /// Builds the next land that is due. A full build gives up as soon as the document has moved on,
    /// and any work does after [`Engine::stop_building`].
    pub async fn build_land(&self) -> Result<(), EngineError> {
        let stops = self.engine.link().stops.get();
        let mut work = pin!(async {
            match (self.next_land(), self.land()) {
                (Some((shape, quality)), _) => self.build(shape, quality).await,
                (None, Some(land)) => self.prepare(&land).await,
                (None, None) => Ok(()),
            }
        });
        let is_stopped = || self.engine.link().stops.get() != stops;
        poll_fn(|context| if is_stopped() { Poll::Ready(Ok(())) } else { work.as_mut().poll(context) }).await
    }

    async fn build(&self, shape: Terrain, quality: Quality) -> Result<(), EngineError> {
        let link = self.engine.link();
        let document = self.document();
        let mut building = pin!(self.engine.loader().terrains.land(&document, quality));
        let is_outdated = || quality == Quality::Full && self.document().shape() != shape;
        let built = poll_fn(|context| {
            if is_outdated() { Poll::Ready(None) } else { building.as_mut().poll(context).map(Some) }
        });
        let Some(land) = built.await.transpose()? else { return Ok(()) };
        self.prepare(&land).await?;

        let altitudes = |(low, high)| [low, high].map(|y| land.datum.exaggeration.altitude(y));
        let [low, high] = altitudes(land.range);
        let datum = altitudes(land.datum.range);
        link.emit(Event::Land { low, high, datum, is_draft: quality == Quality::Draft });
        self.world.borrow_mut().set_land(land);
        self.built.replace(Some((shape, quality)));
        Ok(())
    }

    /// Whether the picture at this size is out of date, still settling, or playing. False until there is land.
    pub fn needs_frame(&self, size: [u32; 2]) -> bool {
        self.update_scene();
        self.built.borrow().is_some() && (self.is_playing() || !self.has_settled(&self.view(size)))
    }

    fn is_playing(&self) -> bool {
        let player = self.engine.link().player();
        if player.share.is_some() { player.is_playing } else { self.document().time().playing }
    }

    /// Draws one frame, and gives the `rgba8unorm` texture, holding sRGB values, that shows it.
    /// Sides are cut to [`Gpu::LARGEST_TEXTURE`]. `None` until there is land.
    pub fn draw(&self, size: [u32; 2]) -> Result<Option<Texture>, EngineError> {
        let link = self.engine.link();
        let now = self.is_playing().then(Instant::now);
        if let (Some(earlier), Some(now)) = (self.last_played.replace(now), now) {
            let seconds = (now - earlier).as_secs_f32();
            let player = link.player();
            match player.share {
                Some(_) => link.set_player(
                    player.advanced(seconds.min(LONGEST_FLIGHT_STEP) / self.document().flight().seconds),
                ),
                None => link.played.set(link.played.get() + seconds.min(LONGEST_TIME_STEP)),
            }
        }
        self.update_scene();
        let view = self.view(size);
        let picture = self.land().map(|_| self.draw_sample(&view)).transpose()?;
        self.share_query(size);
        self.gpu().check()?;
        Ok(picture)
    }

    /// Lets requests ask about what the picture shows.
    fn share_query(&self, size: [u32; 2]) {
        let aspect = size[0].max(1) as f32 / size[1].max(1) as f32;
        self.engine.loader().aspect.set(aspect);
        self.engine.link().shown.replace(self.query(aspect));
    }

    fn query(&self, aspect: f32) -> Option<SceneQuery> {
        Some(SceneQuery { land: self.land()?, resources: self.resources.borrow().clone(), aspect })
    }

    /// The document as the picture has it: during a flight, with that moment's camera, sun and time.
    pub fn shown(&self) -> Arc<Document> {
        let document = self.engine.document();
        let (Some(share), Some(query)) = (self.engine.link().player().share, self.query(1.0)) else {
            return document;
        };
        let mut planned = self.path.borrow_mut();
        planned.take_if(|(known, _)| !Arc::ptr_eq(known, &document));
        let (_, path) =
            planned.get_or_insert_with(|| (document.clone(), FlightPath::plan(&document, &query)));
        let mut editor = Editor::of(document.clone());
        editor.apply(&path.moment(&document, share), None).map_or(document, |_| editor.document().clone())
    }

    fn has_settled(&self, view: &View) -> bool {
        self.renderer.borrow().has_settled(&self.world.borrow(), view)
    }

    fn draw_sample(&self, view: &View) -> Result<Texture, EngineError> {
        Ok(self.renderer.borrow_mut().draw(&mut self.world.borrow_mut(), view)?)
    }

    fn update_scene(&self) {
        self.set_scene(self.engine.tint());
    }

    fn set_scene(&self, tint: Option<Tint>) {
        if let Some(land) = self.land() {
            let rough = roughened(&land, &self.document());
            if !Rc::ptr_eq(&rough, &land) {
                self.world.borrow_mut().set_land(rough);
            }
        }
        self.world.borrow_mut().set_scene(self.resources.borrow().render_scene(&self.document(), tint));
    }

    fn view(&self, size: [u32; 2]) -> View {
        let document = self.shown();
        let played = if document.time().playing { self.engine.link().played.get() } else { 0.0 };
        let seconds = document.time().seconds + played;
        View::of(&document, seconds, size.map(|side| side.clamp(1, Gpu::LARGEST_TEXTURE)))
    }

    /// Builds whatever land is due, with no draft.
    pub async fn finish_land(&self) -> Result<(), EngineError> {
        while self.needs_land() {
            match self.next_land() {
                Some((shape, _)) => self.build(shape, Quality::Full).await?,
                None => self.build_land().await?,
            }
        }
        self.update_scene();
        Ok(())
    }

    /// Begins a traced picture. Nothing else may be drawn until it is dropped, except the same view at size `beside`.
    pub async fn trace(
        &self,
        mut settings: RenderSettings,
        aovs: &[Aov],
        beside: Option<[u32; 2]>,
    ) -> Result<Render, EngineError> {
        settings.check()?;
        self.finish_land().await?;
        let document = self.shown();
        let query = self.query(1.0).ok_or(EngineError::NoLand)?;
        let camera = query.camera(&document);
        let middle = || {
            query
                .first_hit(&document, camera.eye(), camera.forward(), document.objects().iter())
                .map_or(camera.reach, |(_, away)| away)
        };
        settings.focus = if camera.focus > 0.0 || camera.blur == 0.0 { camera.focus } else { middle() };
        if self.tier == Tier::Low {
            settings.tile_pixels = settings.tile_pixels.min(1 << 20);
        }
        let view = self.view(settings.size).sized(beside.unwrap_or(settings.size));
        let view = if settings.is_panorama { view.all_round() } else { view };
        // A further terrain's tint is baked into its colours.
        self.set_scene(None);
        let scene = TraceScene::new(&mut self.world.borrow_mut(), &view, &self.traced_plants)?;
        Ok(Render::new(
            Tracer::new(scene, settings).await?,
            document,
            Framebuffer::blank(settings.region, aovs)?,
            self.annotations(settings.size).filter(|_| !settings.is_panorama),
        ))
    }

    /// Builds the full land and draws until the picture has settled.
    pub async fn render(&self, size: [u32; 2]) -> Result<Picture, EngineError> {
        Renderer::check_size(&self.world.borrow(), size)?;
        self.finish_land().await?;
        self.share_query(size);
        let mut picture = self.settle(self.view(size).sized(size)).await?;
        if let Some((paint, marks)) = self.annotations(size) {
            paint(&marks, [0, 0, size[0], size[1]], &mut picture.rgba);
        }
        Ok(picture)
    }

    /// Starts on a picture of so many samples. The GPU draws it while the caller goes on, and the inner future gives it.
    pub async fn start_frame(
        &self,
        size: [u32; 2],
        samples: u32,
    ) -> Result<impl Future<Output = Result<Picture, EngineError>> + use<>, EngineError> {
        Renderer::check_size(&self.world.borrow(), size)?;
        self.finish_land().await?;
        let view = self.view(size).sized(size);
        let annotations = self.annotations(size);
        let world = &mut self.world.borrow_mut();
        let reading = self.gpu.read_texture(&self.renderer.borrow_mut().draw_whole(world, &view, samples)?);
        let [width, height] = size;
        Ok(async move {
            let mut rgba = reading.await?;
            if let Some((paint, marks)) = annotations {
                paint(&marks, [0, 0, width, height], &mut rgba);
            }
            Ok(Picture { width, height, rgba })
        })
    }

    fn annotations(&self, size: [u32; 2]) -> Option<(Painter, Vec<Mark>)> {
        let Annotations { marks } = Annotations::of(&self.query(1.0)?, &self.shown(), size);
        self.engine.painter().zip(Some(marks).filter(|marks| !marks.is_empty()))
    }

    /// Where a picture of this size lies on the land's own map.
    pub fn georeference(&self, size: [u32; 2]) -> Result<Georeference, EngineError> {
        let document = self.shown();
        let camera = Some(document.camera()).filter(|camera| camera.is_map()).ok_or(EngineError::NotAMap)?;
        let size = UVec2::from(size).as_dvec2();
        let half = camera.half_extent(0.0, (size.x / size.y) as f32).as_dvec2();
        let [right, down] = [camera.right(), -camera.up()].map(|way| way.xz().as_dvec2());
        let corner = camera.eye().xz().as_dvec2() - right * half.x - down * half.y;
        let steps = [right * half.x * 2.0 / size.x, down * half.y * 2.0 / size.y];
        Footprint::of(document.terrain()).of_picture(corner, steps).ok_or(EngineError::NotOnAMap)
    }

    pub async fn geotiff(&self, picture: &Picture, place: Georeference) -> Result<Vec<u8>, EngineError> {
        let job = FileJob::GeoTiff([picture.width, picture.height], Box::new(place));
        let made = self.engine.loader().pictures.worker.run(job, &picture.rgba).await?;
        Ok(made.map_err(EngineError::Worker)?.1)
    }

    /// The same from another camera than the document's.
    pub async fn render_from(&self, camera: Camera, size: [u32; 2]) -> Result<Picture, EngineError> {
        Renderer::check_size(&self.world.borrow(), size)?;
        self.finish_land().await?;
        let mut editor = Editor::of(self.shown());
        editor.apply(&[Command::set_camera(&camera)], None)?;
        self.settle(View::of(editor.document(), editor.document().time().seconds, size)).await
    }

    async fn settle(&self, view: View) -> Result<Picture, EngineError> {
        let [width, height] = view.size;
        loop {
            let picture = self.draw_sample(&view)?;
            if self.has_settled(&view) {
                self.count_plants().await?;
                return Ok(Picture { width, height, rgba: self.gpu().read_texture(&picture).await? });
            }
            self.gpu().finished().await?;
        }
    }
}
