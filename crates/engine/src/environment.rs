//! Answers the console's questions about land, objects and files.

use std::sync::Arc;

use burysu_formats::{DrapePlacement, DrapeRequest, Shapes, ShapesRequest};
use burysu_muse::{
    Answer, Environment, FeatureNote, Outcome, PlantCover, SpawnRequest, StampFile, TallPlant,
};
use burysu_scene::{
    Assembly, Asset, Camera, Command, Datum, Document, ObjectId, ObjectKind, PictureRole, Place,
};
use burysu_terrain::{Earthworks, FineGround, Heightfield, Roughness, Waters};
use burysu_world::{LandRing, Quality};
use glam::{Vec2, Vec3};

use crate::file_reader::{FileReader, base_name};
use crate::io::{ElevationImporter, map_files};
use crate::loader::SceneLoader;
use crate::objects::{self, RestingObjects};
use crate::plant_audit::audit_plants;
use crate::plants::PlantSurvey;

pub(crate) struct ConsoleEnvironment<'a> {
    pub loader: &'a SceneLoader,
    pub files: &'a FileReader,
    pub importer: &'a ElevationImporter,
    pub plants: PlantSurvey,
}

impl Environment for ConsoleEnvironment<'_> {
    fn finished<'a>(&'a self, document: &'a Document) -> Answer<'a, Arc<Heightfield>> {
        Box::pin(async move { Ok(self.loader.terrains.heights(document).await?) })
    }

    fn earthworks<'a>(&'a self, document: &'a Document) -> Answer<'a, Arc<Earthworks>> {
        let resolution = document.terrain().basis.resolution;
        Box::pin(
            async move { Ok(self.loader.terrains.at_resolution(document, resolution).await?.earthworks) },
        )
    }

    fn waters<'a>(&'a self, document: &'a Document) -> Answer<'a, Arc<Waters>> {
        let resolution = document.terrain().basis.resolution;
        Box::pin(async move { Ok(self.loader.terrains.at_resolution(document, resolution).await?.waters) })
    }

    fn sketch<'a>(&'a self, document: &'a Document) -> Answer<'a, (Arc<Heightfield>, Datum)> {
        Box::pin(async move { Ok(self.loader.terrains.sketch(document).await?) })
    }

    fn datum<'a>(&'a self, document: &'a Document) -> Answer<'a, Datum> {
        Box::pin(async move { Ok(self.loader.terrains.datum(document).await?) })
    }

    fn height_at<'a>(&'a self, document: &'a Document, place: Vec2) -> Answer<'a, Option<f32>> {
        Box::pin(async move {
            // The usual question needs neither the surround nor the layers to be built.
            if document.has_one_ground() {
                let resolution = document.terrain().basis.resolution;
                let LandRing { field, earthworks, waters, .. } =
                    self.loader.terrains.at_resolution(document, resolution).await?;
                if field.grid.contains(place) {
                    let roughness = Roughness::of(document, self.loader.terrains.datum(document).await?);
                    return Ok(Some(
                        FineGround::new(&field, roughness).with(&earthworks, &waters).footing(place),
                    ));
                }
            }
            Ok(self.loader.query(document).await?.height_at(document, place))
        })
    }

    fn water_at<'a>(&'a self, document: &'a Document, place: Vec2) -> Answer<'a, Option<f32>> {
        Box::pin(async move {
            if document.has_one_ground() && document.main(ObjectKind::Pool).is_none() {
                let resolution = document.terrain().basis.resolution;
                let LandRing { field, earthworks, waters, .. } =
                    self.loader.terrains.at_resolution(document, resolution).await?;
                if field.grid.contains(place) {
                    let roughness = Roughness::of(document, self.loader.terrains.datum(document).await?);
                    return Ok(FineGround::new(&field, roughness).with(&earthworks, &waters).water(place));
                }
            }
            Ok(self.loader.query(document).await?.water_at(document, place))
        })
    }

    fn plant_cover<'a>(&'a self, document: &'a Document) -> Answer<'a, Option<PlantCover>> {
        Box::pin(async move { Ok(self.plants.cover(self.loader, document).await?) })
    }

    fn trees_near<'a>(&'a self, document: &'a Document, place: Vec2) -> Answer<'a, Vec<TallPlant>> {
        Box::pin(async move { Ok(self.plants.trees_near(self.loader, document, place).await?) })
    }

    fn audit<'a>(&'a self, document: &'a Document, is_near: bool) -> Answer<'a, Outcome> {
        Box::pin(async move { Ok(audit_plants(self.loader, document, is_near).await?) })
    }

    fn spawn<'a>(
        &'a self,
        document: &'a Document,
        request: SpawnRequest<'a>,
    ) -> Answer<'a, (Vec<Command>, Vec<String>)> {
        Box::pin(async move { Ok(objects::spawn(self.loader, self.files, document, request).await?) })
    }

    fn import<'a>(
        &'a self,
        document: &'a Document,
        files: &'a [&'a str],
        settings: &'a [(String, String)],
    ) -> Answer<'a, (Vec<Command>, Outcome)> {
        Box::pin(async move {
            let plan = self
                .importer
                .plan(self.files, files, settings)
                .await
                .map_err(|error| error.in_only(files))?;
            Ok(plan.commands(document, &self.loader.terrains).await?)
        })
    }

    fn picture<'a>(&'a self, file: &'a str, role: PictureRole) -> Answer<'a, (String, Asset)> {
        Box::pin(async move {
            let asset = self
                .loader
                .pictures
                .import(self.files, file, role)
                .await
                .map_err(|error| error.in_file(file))?;
            Ok((base_name(file).to_owned(), asset))
        })
    }

    fn drape<'a>(&'a self, request: DrapeRequest) -> Answer<'a, (DrapePlacement, Asset)> {
        Box::pin(async move {
            let name = request.name.clone();
            let read = map_files::drape(&self.loader.pictures.worker, self.files, request);
            Ok(read.await.map_err(|error| error.in_file(name))?)
        })
    }

    fn shapes<'a>(&'a self, file: &'a str, request: ShapesRequest) -> Answer<'a, Shapes> {
        Box::pin(async move {
            let read = map_files::shapes(&self.loader.pictures.worker, self.files, file, request);
            Ok(read.await.map_err(|error| error.in_file(file))?)
        })
    }

    fn dropped<'a>(&'a self, document: &'a Document, assembly: &'a Assembly) -> Answer<'a, Place> {
        Box::pin(async move { Ok(self.loader.query(document).await?.dropped(document, assembly)?) })
    }

    fn path<'a>(&'a self, document: &'a Document, feature: ObjectId) -> Answer<'a, Vec<Vec3>> {
        Box::pin(async move { Ok(self.loader.query(document).await?.path(document, feature)) })
    }

    fn feature_notes<'a>(&'a self, document: &'a Document) -> Answer<'a, Vec<FeatureNote>> {
        Box::pin(async move {
            let land = self.loader.terrains.land(document, Quality::Full).await?;
            let notes = land.main.notes().map(|(feature, note)| FeatureNote {
                feature: *feature,
                text: note.to_string(),
                is_failure: note.is_failure(),
            });
            Ok(notes.collect())
        })
    }

    fn stamp<'a>(&'a self, file: &'a str) -> Answer<'a, StampFile> {
        Box::pin(async move {
            let read = async { self.importer.plan(self.files, &[file], &[]).await?.into_stamp() };
            Ok(read.await.map_err(|error| error.in_file(file))?)
        })
    }

    fn reseated<'a>(&'a self, before: &'a Document, after: &'a Document) -> Answer<'a, Vec<Command>> {
        Box::pin(async move {
            let resting = RestingObjects::of(&self.loader.query(before).await?, before);
            if resting.is_empty() {
                return Ok(Vec::new());
            }
            Ok(resting.reseat(&self.loader.query(after).await?, after)?)
        })
    }

    fn framed<'a>(&'a self, document: &'a Document, objects: &'a [ObjectId]) -> Answer<'a, Camera> {
        Box::pin(async move { Ok(self.loader.query(document).await?.framed(document, objects)?) })
    }

    fn tally<'a>(&'a self, document: &'a Document, layer: ObjectId) -> Answer<'a, String> {
        Box::pin(async move {
            let query = self.loader.query(document).await?;
            Ok(query.resources.placed_layer(layer).map(|placed| placed.tally()).unwrap_or_default())
        })
    }
}
