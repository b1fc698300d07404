//! Reads back the wild plants that the GPU places, from a world of the ground alone.

use std::cell::Cell;
use std::time::Duration;

use burysu_gpu::Tier;
use burysu_muse::{PlantCover, TallPlant};
use burysu_scene::Document;
use burysu_vegetation::{Habitat, Nature};
use burysu_world::plants::canopy::woods_and_grass;
use burysu_world::plants::list::{self, PlantList, list_plants};
use burysu_world::{View, World};
use glam::Vec2;

use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::objects::SceneQuery;

/// Cells along a side of what a full list covers.
const FULL_SIDE: u32 = 1400;
/// The same for crags, whose cells are wide, and for grass and the like, which fill nearly every cell.
const LESSER_SIDE: u32 = 400;

pub(crate) fn full_side(habitat: &Habitat) -> u32 {
    if habitat.is_exported && habitat.nature != Nature::Bedrock { FULL_SIDE } else { LESSER_SIDE }
}

pub(crate) async fn wild_plants(
    loader: &SceneLoader,
    document: &Document,
) -> Result<Vec<PlantList>, EngineError> {
    let (world, _) = ground_world(loader, document).await?;
    Ok(list_plants(&world, &view_of(document), full_side).await?)
}

pub(crate) async fn time_planting(
    loader: &SceneLoader,
    document: &Document,
    runs: usize,
) -> Result<Vec<(usize, Duration)>, EngineError> {
    let (world, _) = ground_world(loader, document).await?;
    Ok(list::time_planting(&world, &view_of(document), FULL_SIDE, runs).await?)
}

pub(crate) fn view_of(document: &Document) -> View {
    View::of(document, 0.0, [1, 1])
}

/// A world with the land and what was painted on it, whose plants keep clear of the objects.
pub(crate) async fn ground_world(
    loader: &SceneLoader,
    document: &Document,
) -> Result<(World, SceneQuery), EngineError> {
    updated_ground_world(loader, document, None).await
}

async fn updated_ground_world(
    loader: &SceneLoader,
    document: &Document,
    earlier: Option<World>,
) -> Result<(World, SceneQuery), EngineError> {
    let gpu = loader.device.open().await?;
    let mut world = earlier.unwrap_or_else(|| loader.new_world(&gpu, Tier::Low));
    let query = loader.query(document).await?;
    world.set_land(query.land.clone());
    world.set_scene(query.resources.ground_scene(document));
    world.keep_clear_of(&query.resources.render_scene(document, None));
    Ok((world, query))
}

/// Answers one request's questions about plants from one world, since a search for a view asks many.
#[derive(Default)]
pub(crate) struct PlantSurvey {
    world: Cell<Option<World>>,
}

impl PlantSurvey {
    /// Where the woods and the meadows are, if there are any plants.
    pub async fn cover(
        &self,
        loader: &SceneLoader,
        document: &Document,
    ) -> Result<Option<PlantCover>, EngineError> {
        /// Of a full-grown wood at the usual size, in metres.
        const TREE_HEIGHT: f32 = 20.0;
        let plants = document.terrain().plants;
        if plants.density == 0.0 {
            return Ok(None);
        }
        let (world, _) = updated_ground_world(loader, document, self.world.take()).await?;
        let [woods, grass] = woods_and_grass(&world, &view_of(document)).await?;
        self.world.set(Some(world));
        Ok(Some(PlantCover { woods, grass, tree_height: TREE_HEIGHT * plants.size }))
    }

    /// Where the plants stand round a place that are tall enough to block a view.
    pub async fn trees_near(
        &self,
        loader: &SceneLoader,
        document: &Document,
        place: Vec2,
    ) -> Result<Vec<TallPlant>, EngineError> {
        const SIDE: u32 = 32;
        /// In metres. Reeds are taller, and ferns are not.
        const LOWEST: f32 = 1.1;
        let (world, _) = updated_ground_world(loader, document, self.world.take()).await?;
        let mut view = view_of(document);
        (view.camera.x, view.camera.z) = place.into();
        let lists = list::list_plants_roughly(&world, &view, SIDE).await?;
        self.world.set(Some(world));
        let tall = lists.iter().flat_map(|list| &list.plants).filter(|plant| plant.height > LOWEST);
        Ok(tall
            .map(|plant| TallPlant { foot: plant.anchor, radius: plant.radius, height: plant.height })
            .collect())
    }
}
