//! An environment that answers at once and needs no GPU, so that the time goes to the parsers.

use std::sync::Arc;

use burysu_formats::{DrapePlacement, DrapeRequest, Shapes, ShapesRequest};
use burysu_muse::{
    Answer, Environment, FeatureNote, Outcome, PlantCover, SpawnRequest, StampFile, TallPlant,
};
use burysu_scene::{
    Assembly, Asset, Body, Camera, Command, Datum, Document, ObjectId, ObjectKind, PictureRole, Place,
};
use burysu_terrain::{Earthworks, Heightfield, Waters, grid_of};
use glam::{Vec2, Vec3};

pub struct TinyLand;

impl Environment for TinyLand {
    fn finished<'a>(&'a self, document: &'a Document) -> Answer<'a, Arc<Heightfield>> {
        Box::pin(async move {
            let (terrain, grid) = (document.terrain(), grid_of(document.terrain(), 5));
            let height = |at: usize| terrain.basis.base + terrain.basis.height * (at * 7 % 11) as f32 / 10.0;
            Ok(Arc::new(Heightfield { grid, heights: (0..grid.samples()).map(height).collect() }))
        })
    }

    fn earthworks<'a>(&'a self, _: &'a Document) -> Answer<'a, Arc<Earthworks>> {
        Box::pin(async move { Ok(Arc::default()) })
    }

    fn waters<'a>(&'a self, _: &'a Document) -> Answer<'a, Arc<Waters>> {
        Box::pin(async move { Ok(Arc::default()) })
    }

    fn water_at<'a>(&'a self, _: &'a Document, _: Vec2) -> Answer<'a, Option<f32>> {
        Box::pin(async move { Ok(None) })
    }

    fn sketch<'a>(&'a self, document: &'a Document) -> Answer<'a, (Arc<Heightfield>, Datum)> {
        Box::pin(async move { Ok((self.finished(document).await?, self.datum(document).await?)) })
    }

    fn datum<'a>(&'a self, document: &'a Document) -> Answer<'a, Datum> {
        Box::pin(async move {
            Ok(Datum { range: self.finished(document).await?.range(), exaggeration: document.exaggeration() })
        })
    }

    fn height_at<'a>(&'a self, document: &'a Document, place: Vec2) -> Answer<'a, Option<f32>> {
        Box::pin(async move { Ok(Some(self.finished(document).await?.height(place))) })
    }

    fn plant_cover<'a>(&'a self, _: &'a Document) -> Answer<'a, Option<PlantCover>> {
        Box::pin(async move { Ok(None) })
    }

    fn trees_near<'a>(&'a self, _: &'a Document, _: Vec2) -> Answer<'a, Vec<TallPlant>> {
        Box::pin(async move { Ok(Vec::new()) })
    }

    fn audit<'a>(&'a self, _: &'a Document, _: bool) -> Answer<'a, Outcome> {
        Box::pin(async move { Ok(Outcome::default()) })
    }

    fn spawn<'a>(&'a self, _: &'a Document, _: SpawnRequest<'a>) -> Answer<'a, (Vec<Command>, Vec<String>)> {
        Box::pin(async move {
            let body = Body::plain(ObjectKind::Sphere).unwrap();
            Ok((
                vec![Command::Add { name: "Ball".into(), place: Place::default(), body, assets: Vec::new() }],
                Vec::new(),
            ))
        })
    }

    fn import<'a>(
        &'a self,
        _: &'a Document,
        _: &'a [&'a str],
        _: &'a [(String, String)],
    ) -> Answer<'a, (Vec<Command>, Outcome)> {
        Box::pin(async move { Err("there are no files".into()) })
    }

    fn picture<'a>(&'a self, _: &'a str, _: PictureRole) -> Answer<'a, (String, Asset)> {
        Box::pin(async move { Err("there are no files".into()) })
    }

    fn drape<'a>(&'a self, _: DrapeRequest) -> Answer<'a, (DrapePlacement, Asset)> {
        Box::pin(async move { Err("there are no files".into()) })
    }

    fn shapes<'a>(&'a self, _: &'a str, _: ShapesRequest) -> Answer<'a, Shapes> {
        Box::pin(async move { Err("there are no files".into()) })
    }

    fn dropped<'a>(&'a self, document: &'a Document, assembly: &'a Assembly) -> Answer<'a, Place> {
        Box::pin(async move { Ok(document.object(assembly.root)?.place) })
    }

    fn path<'a>(&'a self, document: &'a Document, feature: ObjectId) -> Answer<'a, Vec<Vec3>> {
        Box::pin(async move {
            let field = self.finished(document).await?;
            let points = document.object(feature)?.body.points().unwrap_or_default();
            Ok(points.iter().map(|point| field.point(point.position())).collect())
        })
    }

    fn feature_notes<'a>(&'a self, _: &'a Document) -> Answer<'a, Vec<FeatureNote>> {
        Box::pin(async move { Ok(Vec::new()) })
    }

    fn stamp<'a>(&'a self, _: &'a str) -> Answer<'a, StampFile> {
        Box::pin(async move { Err("there are no files".into()) })
    }

    fn reseated<'a>(&'a self, _: &'a Document, _: &'a Document) -> Answer<'a, Vec<Command>> {
        Box::pin(async move { Ok(Vec::new()) })
    }

    fn framed<'a>(&'a self, document: &'a Document, _: &'a [ObjectId]) -> Answer<'a, Camera> {
        Box::pin(async move { Ok(*document.camera()) })
    }

    fn tally<'a>(&'a self, _: &'a Document, _: ObjectId) -> Answer<'a, String> {
        Box::pin(async move { Ok(String::new()) })
    }
}
