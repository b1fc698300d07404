//! What the console needs to know of a scene's geometry and files.

use std::sync::Arc;

use burysu_scene::{Assembly, Camera, Command, Datum, Document, ObjectId, Place, SceneError};
use burysu_terrain::Heightfield;
use glam::Vec2;

use crate::{Outcome, SpawnRequest};

/// Answers questions about a document's land and models. Words such as `valley_floor` wait for it.
pub trait Environment {
    /// The terrain after every stage, at its full resolution.
    fn finished(&self, document: &Document) -> impl Future<Output = Result<Arc<Heightfield>, SceneError>>;

    /// What the terrain's levels are measured against.
    fn datum(&self, document: &Document) -> impl Future<Output = Result<Datum, SceneError>>;

    /// The Y of the highest ground at a place, if there is any.
    fn height_at(
        &self,
        document: &Document,
        place: Vec2,
    ) -> impl Future<Output = Result<Option<f32>, SceneError>>;

    /// The height of the woods above the ground, if there are any.
    fn canopy(&self, document: &Document) -> impl Future<Output = Result<Option<Heightfield>, SceneError>>;

    /// Checks that every plant stands on the ground: all within reach, or only those near the camera.
    fn audit(&self, document: &Document, is_near: bool) -> impl Future<Output = Result<Outcome, SceneError>>;

    /// The commands that bring something new into view, and any warnings about its file.
    fn spawn(
        &self,
        document: &Document,
        request: SpawnRequest,
    ) -> impl Future<Output = Result<(Vec<Command>, Vec<String>), SceneError>>;

    /// The commands that bring in an elevation file's land, and what to tell the user.
    fn import(
        &self,
        document: &Document,
        file: &str,
        settings: &[(String, String)],
    ) -> impl Future<Output = Result<(Vec<Command>, Outcome), SceneError>>;

    /// Where an assembly's root comes to rest, straight above or below where it is.
    fn dropped(
        &self,
        document: &Document,
        assembly: &Assembly,
    ) -> impl Future<Output = Result<Place, SceneError>>;

    /// The camera moved, but not turned, so that these objects fill its view.
    fn framed(
        &self,
        document: &Document,
        objects: &[ObjectId],
    ) -> impl Future<Output = Result<Camera, SceneError>>;

    /// How many a layer placed, and why if that is too few.
    fn tally(&self, document: &Document, layer: ObjectId)
    -> impl Future<Output = Result<String, SceneError>>;

    /// A quick, coarse likeness that is the same on every machine, and its datum.
    fn sketch(
        &self,
        document: &Document,
    ) -> impl Future<Output = Result<(Arc<Heightfield>, Datum), SceneError>>;
}
