//! Gathers what a search for a subject needs of the scene, and turns its result into a camera.

use std::sync::Arc;

use burysu_scene::{Camera, Datum, Document, ObjectId, Shot, Subject};
use burysu_terrain::{Earthworks, Heightfield, Waters};
use glam::Vec3Swizzles;

use super::landscape::{ASPECT, Landscape};
use super::picture::Picture;
use super::scenery::Scenery;
use super::search::Search;
use super::subjects::{Target, lone_trees, recipe, targets};
use crate::environment::{Environment, PlantCover};
use crate::error::MuseError;
use crate::random::Random;

pub(crate) struct Finder<'a> {
    environment: &'a dyn Environment,
    document: &'a Document,
    field: Arc<Heightfield>,
    earthworks: Arc<Earthworks>,
    waters: Arc<Waters>,
    datum: Datum,
    plants: Option<PlantCover>,
}

impl<'a> Finder<'a> {
    pub async fn of(environment: &'a dyn Environment, document: &'a Document) -> Result<Self, MuseError> {
        Ok(Self {
            environment,
            document,
            field: environment.finished(document).await?,
            earthworks: environment.earthworks(document).await?,
            waters: environment.waters(document).await?,
            datum: environment.datum(document).await?,
            plants: environment.plant_cover(document).await?,
        })
    }

    /// The best view of the subject that `request` names.
    pub async fn view(&self, request: Camera) -> Result<Camera, MuseError> {
        const FINALISTS: usize = 4;
        if let Some(picture) = self.search(request, FINALISTS).await? {
            return Ok(picture.camera);
        }
        let id = ObjectId(request.object);
        if request.subject == Subject::Object && self.document.object(id).is_ok() {
            // It may be where no one on the ground can see it.
            let framed = self.environment.framed(self.document, &[id]).await?;
            return Ok(Camera { shot: Shot::Found, ..framed });
        }
        let recipe = recipe(request.subject);
        Err(MuseError::NoSubject { name: recipe.name, cause: recipe.lack })
    }

    /// The same with less care, and only if the subject is plain to see.
    pub async fn good_view(&self, request: Camera) -> Result<Option<Camera>, MuseError> {
        const PLAIN: f32 = 0.5;
        Ok(self
            .search(request, 2)
            .await?
            .filter(|picture| picture.shown > PLAIN)
            .map(|picture| picture.camera))
    }

    /// A view of something else, which still names the document's subject, for land that has it.
    pub async fn stand_in(&self) -> Result<Camera, MuseError> {
        let request = *self.document.camera();
        let camera = match self.search(Camera { subject: Subject::Any, ..request }, 2).await? {
            Some(picture) => picture.camera,
            None => super::frame(self.document, &self.field, self.datum, None),
        };
        Ok(Camera { subject: request.subject, ..camera })
    }

    /// Single trees are known only near a place, so a few of the `meadows` are looked at.
    async fn lone_trees(&self, meadows: &[Target]) -> Result<Vec<Target>, MuseError> {
        const MOST_MEADOWS: usize = 10;
        const ENOUGH: usize = 3;
        let (mut trees, mut random) = (Vec::new(), Random(1));
        for _ in 0..MOST_MEADOWS.min(meadows.len()) {
            let place = meadows[random.index(meadows.len())].point.xz();
            trees.extend(lone_trees(&self.environment.trees_near(self.document, place).await?, place));
            if trees.len() >= ENOUGH {
                break;
            }
        }
        Ok(trees)
    }

    /// Each of the `finalists` is judged again among the very trees that stand round it.
    async fn search(&self, request: Camera, finalists: usize) -> Result<Option<Picture>, MuseError> {
        let document = self.document;
        if !document.shows_terrain() {
            return Ok(None);
        }
        let mut land = Landscape::of(document, &self.field, self.datum, self.plants.as_ref());
        land.fine = land.fine.with(&self.earthworks, &self.waters);
        let scenery = Scenery::of(document, land, &self.waters, self.datum);
        let id = ObjectId(request.object);
        let targets = if request.subject == Subject::Object && document.object(id).is_ok() {
            let framed = self.environment.framed(document, &[id]).await?;
            let size = 2.0 * framed.reach * framed.half_view(ASPECT).y;
            vec![Target { size, ..Target::at(framed.eye() + framed.forward() * framed.reach) }]
        } else if request.subject == Subject::Tree {
            self.lone_trees(&targets(&scenery, Subject::Meadow)).await?
        } else {
            targets(&scenery, request.subject)
        };
        let mut search = Search::new(&scenery, request);
        let mut best: Option<Picture> = None;
        for finalist in search.shortlist(&targets, finalists).await {
            // Plants seldom improve a picture, and are dear to ask for.
            if best.as_ref().is_some_and(|best| best.score > finalist.score - 0.5) {
                break;
            }
            let plants = match self.plants {
                Some(_) => self.environment.trees_near(document, finalist.camera.eye().xz()).await?,
                None => Vec::new(),
            };
            let picture = search.among(&finalist, &plants).await;
            best = best.into_iter().chain(picture).max_by(|one, other| one.score.total_cmp(&other.score));
        }
        Ok(best)
    }
}
