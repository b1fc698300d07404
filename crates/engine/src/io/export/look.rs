//! Bakes the light, the tiles and the scenery of an export.

use burysu_export::{
    CloseUp, ExportPlan, GroundTile, Lighting, Look, MaterialMaps, Picture, PointLight, Road,
    SurfacePictures, SurroundRing,
};
use burysu_gpu::Tier;
use burysu_scene::{Body, Camera, Document};
use burysu_tasks::report_progress;
use burysu_terrain::{Earthworks, Grid, SURROUND_SPANS, Window};
use burysu_world::World;
use burysu_world::bake::{self, Daylight, Detail, SurfacePicture, TileSubject};
use burysu_world::surfaces::lamp_light;
use glam::Vec3Swizzles;

use super::ground_cover::ground_cover;
use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::plants::view_of;

/// In the order of [`Detail::ALL`].
const DETAIL_NAMES: [&str; 4] = ["forest_floor", "sand", "snow", "gravel"];

pub(super) struct Baker<'a> {
    pub loader: &'a SceneLoader,
    pub document: &'a Document,
    pub plan: &'a ExportPlan,
    /// Of the heights that are written, or of one tile.
    pub grid: Grid,
    /// It holds the terrain alone, with its material.
    pub world: &'a mut World,
}

fn pictures(name: &str, SurfacePicture { sides, size, colours, relief }: SurfacePicture) -> SurfacePictures {
    SurfacePictures::new(name, sides, size, colours, relief)
}

impl Baker<'_> {
    pub async fn look(
        &mut self,
        material: &MaterialMaps,
        earthworks: &Earthworks,
        warnings: &mut Vec<String>,
    ) -> Result<Look, EngineError> {
        let document = self.document;
        report_progress("Baking the sky and the ground", 0.45);
        let mut look = Look {
            lighting: self.lighting().await?,
            sea: document.water().copied(),
            rivers: document.terrain().rivers,
            ..Look::default()
        };
        if !document.shows_terrain() {
            return Ok(look);
        }
        look.tiles = self.tiles(material).await?;
        look.roads = self.roads(earthworks).await?;
        if self.plan.needs_ground_cover() && self.plan.most_plants() > 0 {
            look.ground_cover = ground_cover(self.world.flora(), document, &look.tiles);
        }
        if self.plan.needs_close_up() {
            look.close_up = self.close_up().await?;
        }
        if self.plan.has_backdrop() {
            look.surround = self.surround().await?;
            warnings.extend(
                look.surround.is_empty().then(|| "the terrain is a block, so it has no backdrop".to_owned()),
            );
        }
        Ok(look)
    }

    fn picture_size(&self) -> u32 {
        self.plan.picture_size(self.grid)
    }

    /// A tile that is `coarser` times smaller than the ground's.
    pub async fn tile(
        &mut self,
        name: &str,
        subject: TileSubject,
        coarser: u32,
    ) -> Result<SurfacePictures, EngineError> {
        let side = (self.picture_size() / 2 / coarser).max(32);
        Ok(pictures(name, bake::tile(self.world, &view_of(self.document), subject, side).await?))
    }

    async fn lighting(&mut self) -> Result<Lighting, EngineError> {
        // A map is lit in a way of its own, which no engine's camera wants.
        let mut view = view_of(self.document);
        (view.sky, view.camera) = (*self.document.sky(), Camera::default().at(view.camera.eye()));
        view.camera.heading = self.document.camera().heading;
        let width = self.picture_size();
        let Daylight { panorama, to_sun, sun, haze, haze_density, cloud_shadows } =
            bake::daylight(self.world, &view, width).await?;
        let lamps =
            self.document.objects().iter().filter(|object| !object.place.hidden).filter_map(|object| {
                let Body::Light { light } = &object.body else { return None };
                let (intensity, radius) = lamp_light(light, 1.0);
                Some(PointLight {
                    name: object.name.clone(),
                    position: object.place.position(),
                    intensity,
                    radius,
                })
            });
        Ok(Lighting {
            panorama,
            to_sun,
            sun,
            haze,
            haze_density,
            cloud_shadows,
            lamps: lamps.collect(),
            tone: *self.document.tone(),
        })
    }

    async fn tiles(&mut self, material: &MaterialMaps) -> Result<Vec<GroundTile>, EngineError> {
        let layers = material
            .layers()
            .enumerate()
            .map(|(channel, (name, title))| (name, title.to_owned(), channel, TileSubject::Layer(channel)));
        let shown = (0..4).filter(|&channel| material.details.iter().any(|shares| shares[channel] > 0));
        let details = shown.map(|channel| {
            let name = DETAIL_NAMES[channel];
            (name.to_owned(), name.replace('_', " "), channel, TileSubject::Detail(Detail::ALL[channel]))
        });
        let mut tiles = Vec::new();
        for (name, title, channel, subject) in layers.chain(details) {
            let pictures = self.tile(&format!("ground_{name}"), subject, 1).await?;
            tiles.push(GroundTile {
                name,
                title,
                is_detail: matches!(subject, TileSubject::Detail(_)),
                channel,
                pictures,
            });
        }
        Ok(tiles)
    }

    async fn roads(&mut self, earthworks: &Earthworks) -> Result<Vec<Road>, EngineError> {
        /// In metres.
        const VERGE: f32 = 1.0;
        let mut roads = Vec::<Road>::new();
        let mut kinds = 0;
        for stretch in earthworks.roads() {
            let (paving, half_width) = (stretch.paving, stretch.half_width);
            let pictures =
                match roads.iter().find(|known| (known.paving, known.half_width) == (paving, half_width)) {
                    Some(known) => known.pictures.clone(),
                    None => {
                        kinds += 1;
                        let subject = TileSubject::Road { paving, half_width, verge: VERGE };
                        self.tile(&format!("road_{}_{kinds}", paving.word()), subject, 1).await?
                    }
                };
            let object = self.document.objects().iter().find(|object| object.id == stretch.id);
            let name = object.map_or("road", |object| &object.name).to_owned();
            roads.push(Road { name, paving, half_width, line: stretch.line.to_vec(), pictures });
        }
        Ok(roads)
    }

    /// `None` unless the camera stands on the terrain.
    async fn close_up(&mut self) -> Result<Option<CloseUp>, EngineError> {
        /// In metres: its side, and the highest camera that gets one. Its middle lies a third of its side ahead.
        const SIDE: f32 = 72.0;
        const HIGHEST: f32 = 25.0;
        let camera = self.document.camera();
        let (place, extent) = (camera.eye().xz(), self.grid.extent());
        if !self.grid.contains(place)
            || camera.is_parallel()
            || camera.y - self.world.land()?.height(place) > HIGHEST
        {
            return Ok(None);
        }
        let size = SIDE.min(extent.min_element());
        let room = (extent - size) * 0.5;
        let centre = (place + camera.forward().xz().normalize_or_zero() * size / 3.0).clamp(-room, room);
        let side = self.picture_size();
        let picture = bake::close_up(self.world, &view_of(self.document), centre, size, side).await?;
        Ok(Some(CloseUp { centre, pictures: pictures("near_ground", picture) }))
    }

    async fn surround(&self) -> Result<Vec<SurroundRing>, EngineError> {
        let query = self.loader.query(self.document).await?;
        let mut world = self.loader.new_world(&self.loader.device.open().await?, Tier::High);
        world.set_land(query.land.clone());
        world.set_scene(query.resources.ground_scene(self.document));
        let mut rings = Vec::new();
        for (number, (ring, span)) in (1..).zip(query.land.surround.iter().flatten().zip(SURROUND_SPANS)) {
            let sides = self.grid.with_resolution(self.picture_size() / number).sides();
            let whole = (sides, Window::whole(sides));
            let colours = bake::splat_map(&world, &view_of(self.document), whole, span, false).await?.colours;
            let colours = Picture::jpeg(Some(&format!("backdrop_{number}")), sides, colours);
            rings.push(SurroundRing { field: ring.field.clone(), colours });
        }
        Ok(rings)
    }
}
