//! Ground that answers at once and needs no GPU, so that the time goes to the parsers.

use std::sync::Arc;

use burysu_muse::{Environment, SpawnRequest, Outcome};
use burysu_scene::{
    Assembly, Body, Camera, Command, Datum, Document, ObjectId, ObjectKind, Place, SceneError,
};
use burysu_terrain::{Heightfield, grid_of};
use glam::Vec2;

pub struct TinyLand;

impl Environment for TinyLand {
    async fn finished(&self, document: &Document) -> Result<Arc<Heightfield>, SceneError> {
        let (terrain, grid) = (document.terrain(), grid_of(document.terrain(), 5));
        let height = |at: usize| terrain.basis.base + terrain.basis.height * (at * 7 % 11) as f32 / 10.0;
        Ok(Arc::new(Heightfield { grid, heights: (0..grid.samples()).map(height).collect() }))
    }

    async fn sketch(&self, document: &Document) -> Result<(Arc<Heightfield>, Datum), SceneError> {
        Ok((self.finished(document).await?, self.datum(document).await?))
    }

    async fn datum(&self, document: &Document) -> Result<Datum, SceneError> {
        Ok(Datum { range: self.finished(document).await?.range(), exaggeration: document.exaggeration() })
    }

    async fn height_at(&self, document: &Document, place: Vec2) -> Result<Option<f32>, SceneError> {
        Ok(Some(self.finished(document).await?.height(place)))
    }

    async fn canopy(&self, _: &Document) -> Result<Option<Heightfield>, SceneError> {
        Ok(None)
    }

    async fn audit(&self, _: &Document, _: bool) -> Result<Outcome, SceneError> {
        Ok(Outcome::default())
    }

    async fn spawn(
        &self,
        _: &Document,
        _: SpawnRequest<'_>,
    ) -> Result<(Vec<Command>, Vec<String>), SceneError> {
        let body = Body::plain(ObjectKind::Sphere).unwrap();
        Ok((
            vec![Command::Add { name: "Ball".into(), place: Place::default(), body, assets: Vec::new() }],
            Vec::new(),
        ))
    }

    async fn import(
        &self,
        _: &Document,
        _: &str,
        _: &[(String, String)],
    ) -> Result<(Vec<Command>, Outcome), SceneError> {
        Err(SceneError("there are no files".into()))
    }

    async fn dropped(&self, document: &Document, assembly: &Assembly) -> Result<Place, SceneError> {
        Ok(document.object(assembly.root)?.place)
    }

    async fn framed(&self, document: &Document, _: &[ObjectId]) -> Result<Camera, SceneError> {
        Ok(*document.camera())
    }

    async fn tally(&self, _: &Document, _: ObjectId) -> Result<String, SceneError> {
        Ok(String::new())
    }
}
