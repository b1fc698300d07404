//! What the console needs to know of a scene's geometry and files. The engine provides it.

use std::sync::Arc;

use burysu_formats::{DrapePlacement, DrapeRequest, Shapes, ShapesRequest};
use burysu_scene::{
    Assembly, Asset, Camera, Command, Datum, Document, ObjectId, ObjectKind, PictureRole, Place,
};
use burysu_tasks::LocalBoxFuture;
use burysu_terrain::{Earthworks, Heightfield, Waters};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::error::EnvironmentError;
use crate::outcome::Outcome;

/// An answer that may have to wait for the land to be built, or for a file to be read.
pub type Answer<'a, T> = LocalBoxFuture<'a, Result<T, EnvironmentError>>;

/// Something that a line asks to have added.
#[derive(Clone, Copy)]
pub enum SpawnRequest<'a> {
    /// Any kind that needs no file.
    Plain(ObjectKind),
    Model(&'a str),
    /// A layer with rules, of a model or of flowers, on a model or on the main terrain.
    Layer {
        file: Option<&'a str>,
        on: Option<ObjectId>,
        /// Models in a row keep their file's own size.
        is_row: bool,
    },
    /// A layer of baked points.
    Layout {
        file: &'a str,
        on: Option<ObjectId>,
    },
    /// A scene of nothing but this mesh.
    View(&'a str),
}

/// What grows on the main terrain, as shares of the ground from 0 to 1.
pub struct PlantCover {
    /// Under the crowns of trees.
    pub woods: Heightfield,
    /// In open grass.
    pub grass: Heightfield,
    /// Of a full-grown wood, in metres.
    pub tree_height: f32,
}

/// A plant or a rock that can block a view. Lengths are in metres.
pub struct TallPlant {
    pub foot: Vec3,
    /// Of its foot.
    pub radius: f32,
    pub height: f32,
}

impl TallPlant {
    /// Going by its shape: no plant has so wide a foot.
    pub(crate) fn is_rock(&self) -> bool {
        self.radius > 0.25 * self.height
    }
}

/// An elevation file, ready to be stamped on the land.
pub struct StampFile {
    /// Without any folder.
    pub name: String,
    pub grid: Asset,
    /// Its own longer side and relief, in metres.
    pub size: f32,
    pub height: f32,
    pub warnings: Vec<String>,
}

/// Something that the user should know about how a feature was built.
pub struct FeatureNote {
    pub feature: ObjectId,
    pub text: String,
    /// Whether it could not be built as it was asked for.
    pub is_failure: bool,
}

/// Answers questions about a document's land and models. Words such as `valley_floor` wait for it.
pub trait Environment {
    /// The terrain after every stage, at its full resolution.
    fn finished<'a>(&'a self, document: &'a Document) -> Answer<'a, Arc<Heightfield>>;

    /// The pads and roads that are built into that.
    fn earthworks<'a>(&'a self, document: &'a Document) -> Answer<'a, Arc<Earthworks>>;

    /// Its rivers and lakes.
    fn waters<'a>(&'a self, document: &'a Document) -> Answer<'a, Arc<Waters>>;

    /// A quick, coarse likeness of the terrain which is the same on every machine, and its datum.
    fn sketch<'a>(&'a self, document: &'a Document) -> Answer<'a, (Arc<Heightfield>, Datum)>;

    /// What the terrain's levels are measured against.
    fn datum<'a>(&'a self, document: &'a Document) -> Answer<'a, Datum>;

    /// The Y of the highest ground at a place, if there is any.
    fn height_at<'a>(&'a self, document: &'a Document, place: Vec2) -> Answer<'a, Option<f32>>;

    /// The Y of the sea, or of a river, a lake or a pool, that covers the ground at a place.
    fn water_at<'a>(&'a self, document: &'a Document, place: Vec2) -> Answer<'a, Option<f32>>;

    /// Where the woods and the meadows are, if there are any plants.
    fn plant_cover<'a>(&'a self, document: &'a Document) -> Answer<'a, Option<PlantCover>>;

    /// The plants and rocks round a place that are tall enough to block a view.
    fn trees_near<'a>(&'a self, document: &'a Document, place: Vec2) -> Answer<'a, Vec<TallPlant>>;

    /// Checks that every plant stands on the ground: all within reach, or only those near the camera.
    fn audit<'a>(&'a self, document: &'a Document, is_near: bool) -> Answer<'a, Outcome>;

    /// The commands that bring something new into view, and any warnings about its file.
    fn spawn<'a>(
        &'a self,
        document: &'a Document,
        request: SpawnRequest<'a>,
    ) -> Answer<'a, (Vec<Command>, Vec<String>)>;

    /// The commands that bring in the land of elevation files or of a place, and what to tell the user.
    fn import<'a>(
        &'a self,
        document: &'a Document,
        files: &'a [&'a str],
        settings: &'a [(String, String)],
    ) -> Answer<'a, (Vec<Command>, Outcome)>;

    /// A picture's file as an asset, and its name without any folder.
    fn picture<'a>(&'a self, file: &'a str, role: PictureRole) -> Answer<'a, (String, Asset)>;

    /// A picture that is laid on the land, and the asset for its role.
    fn drape<'a>(&'a self, request: DrapeRequest) -> Answer<'a, (DrapePlacement, Asset)>;

    /// The points, lines and outlines of a GPX or GeoJSON file, in the scene's metres.
    fn shapes<'a>(&'a self, file: &'a str, request: ShapesRequest) -> Answer<'a, Shapes>;

    /// Where an assembly's root comes to rest, straight above or below where it is.
    fn dropped<'a>(&'a self, document: &'a Document, assembly: &'a Assembly) -> Answer<'a, Place>;

    /// A feature's finished centre line or outline, on the true ground.
    fn path<'a>(&'a self, document: &'a Document, feature: ObjectId) -> Answer<'a, Vec<Vec3>>;

    fn feature_notes<'a>(&'a self, document: &'a Document) -> Answer<'a, Vec<FeatureNote>>;

    fn stamp<'a>(&'a self, file: &'a str) -> Answer<'a, StampFile>;

    /// The commands that bring what rested on the land `before` to rest on the land `after`.
    fn reseated<'a>(&'a self, before: &'a Document, after: &'a Document) -> Answer<'a, Vec<Command>>;

    /// The camera moved, but not turned, so that these objects fill its view.
    fn framed<'a>(&'a self, document: &'a Document, objects: &'a [ObjectId]) -> Answer<'a, Camera>;

    /// How many a layer placed, and why if that is too few.
    fn tally<'a>(&'a self, document: &'a Document, layer: ObjectId) -> Answer<'a, String>;
}

/// [`Environment::trees_near`], which takes a while, and so is asked only where trees are likely.
pub(crate) async fn trees_round(
    environment: &dyn Environment,
    document: &Document,
    plants: Option<&PlantCover>,
    place: Vec2,
) -> Result<Vec<Vec2>, EnvironmentError> {
    const LEAST_COVER: f32 = 0.01;
    let is_wooded = plants.is_some_and(|plants| plants.woods.height(place) > LEAST_COVER);
    let near = if is_wooded { environment.trees_near(document, place).await? } else { Vec::new() };
    Ok(near.iter().map(|plant| plant.foot.xz()).collect())
}
