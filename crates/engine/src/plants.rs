//! Reads back the wild plants that the GPU places, from a world of the ground alone.

use std::rc::Rc;
use std::time::Duration;

use burysu_gpu::Tier;
use burysu_muse::{PlantCover, TallPlant};
use burysu_scene::{Datum, Document};
use burysu_terrain::Roughness;
use burysu_vegetation::{Habitat, Nature};
use burysu_world::plants::canopy::woods_and_grass;
use burysu_world::plants::list::{self, PlantList, list_plants};
use burysu_world::{Land, View, World};
use glam::Vec2;

use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::objects::{ResourceCache, SceneQuery};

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
    let mut world = loader.new_world(&loader.device.open().await?, Tier::Low);
    let query = loader.query(document).await?;
    world.set_land(query.land.clone());
    world.set_scene(query.resources.ground_scene(document));
    world.keep_clear_of(&query.resources.render_scene(document, None));
    Ok((world, query))
}

/// It holds the main terrain, built at that resolution.
pub(crate) async fn ground_world_at(
    loader: &SceneLoader,
    document: &Document,
    (resolution, datum): (u32, Datum),
) -> Result<World, EngineError> {
    let main = loader.terrains.ring_for_export(document, resolution).await?;
    let land = Rc::new(Land {
        range: main.field.range(),
        datum,
        main,
        surround: None,
        roughness: Roughness::of(document, datum),
    });
    let resources = ResourceCache::of_ground(document, &land, loader.sources()).await?;
    let mut world = loader.new_world(&loader.device.open().await?, Tier::High);
    world.set_land(land);
    world.set_scene(resources.ground_scene(document));
    Ok(world)
}

/// Where the woods and the meadows are, if there are any plants.
pub(crate) async fn plant_cover(
    loader: &SceneLoader,
    document: &Document,
) -> Result<Option<PlantCover>, EngineError> {
    /// Of a full-grown wood at the usual size, in metres.
    const TREE_HEIGHT: f32 = 20.0;
    let plants = document.terrain().plants;
    if plants.density == 0.0 {
        return Ok(None);
    }
    let (world, _) = ground_world(loader, document).await?;
    let [woods, grass] = woods_and_grass(&world, &view_of(document)).await?;
    Ok(Some(PlantCover { woods, grass, tree_height: TREE_HEIGHT * plants.size }))
}

/// Where the plants stand round a place that are tall enough to block a view.
pub(crate) async fn trees_near(
    loader: &SceneLoader,
    document: &Document,
    place: Vec2,
) -> Result<Vec<TallPlant>, EngineError> {
    const SIDE: u32 = 32;
    /// In metres. Reeds are taller, and ferns are not.
    const LOWEST: f32 = 1.1;
    let (world, _) = ground_world(loader, document).await?;
    let mut view = view_of(document);
    (view.camera.x, view.camera.z) = place.into();
    let lists = list::list_plants_roughly(&world, &view, SIDE).await?;
    let tall = lists.iter().flat_map(|list| &list.plants).filter(|plant| plant.height > LOWEST);
    Ok(tall
        .map(|plant| TallPlant { foot: plant.anchor, radius: plant.radius, height: plant.height })
        .collect())
}
