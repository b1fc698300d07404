//! Checks the plants that the GPU places, and the user's layers, with the same audit as any other layout.

use std::f32::consts::TAU;
use std::rc::Rc;
use std::time::Duration;

use burysu_gpu::Tier;
use burysu_muse::{Outcome, PlantCover, TallPlant};
use burysu_scatter::{Contract, Point, audit_displaced};
use burysu_scene::{Datum, Document};
use burysu_tasks::{report_progress, yield_if_due};
use burysu_terrain::Roughness;
use burysu_vegetation::{Habitat, Nature};
use burysu_world::plants::canopy::woods_and_grass;
use burysu_world::plants::list::{self, PlantList, list_plants};
use burysu_world::{Land, View, World};
use glam::{Vec2, Vec3Swizzles};
use serde_json::{Map, json};

use crate::audit::AuditReport;
use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::objects::{HostSurface, PlacedLayer, ResourceCache, SceneQuery};

/// Cells along a side of what an audit covers: in full, and near the camera.
const FULL_SIDE: u32 = 1400;
const NEAR_SIDE: u32 = 160;
/// In full, for crags, whose cells are wide, and for grass and the like, which fill nearly every cell.
const LESSER_SIDE: u32 = 400;

fn full_side(habitat: &Habitat) -> u32 {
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
    let mut world = loader.new_world(&*loader.device.open().await?, Tier::Low);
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
    let mut world = loader.new_world(&*loader.device.open().await?, Tier::High);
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
    let lists = list_plants(&world, &view, |_| SIDE).await?;
    let tall = lists.iter().flat_map(|list| &list.plants).filter(|plant| plant.height > LOWEST);
    Ok(tall
        .map(|plant| TallPlant { foot: plant.anchor, radius: plant.radius, height: plant.height })
        .collect())
}

pub(crate) async fn audit_plants(
    loader: &SceneLoader,
    document: &Document,
    is_near: bool,
) -> Result<Outcome, EngineError> {
    let (world, query) = ground_world(loader, document).await?;
    let grown = list_plants(
        &world,
        &view_of(document),
        |habitat| if is_near { NEAR_SIDE } else { full_side(habitat) },
    )
    .await?;
    let grown = Vec::from_iter(grown.into_iter().filter(|_| document.shows_terrain()).map(
        |PlantList { habitat, plants }| {
            let placed = PlacedLayer {
                host: HostSurface::of(&query.land, query.land.roughness),
                contract: Contract { spacing: habitat.spacing().into(), ..Contract::default() },
                points: plants
                    .iter()
                    .map(|plant| Point { position: plant.anchor, normal: plant.normal })
                    .collect(),
                seats: plants.iter().map(|plant| (plant.radius, plant.sink)).collect(),
                shortfall: None,
                batches: Vec::new(),
                batch_points: Vec::new(),
            };
            (habitat.name.to_owned(), placed)
        },
    ));
    let own = document
        .objects()
        .iter()
        .filter_map(|object| Some((object.id.to_string(), &**query.resources.placed_layer(object.id)?)));
    let mut lines = Vec::new();
    let mut layers = Map::new();
    let mut is_sound = true;
    for (name, placed) in grown.iter().map(|(name, placed)| (name.clone(), placed)).chain(own) {
        report_progress("Auditing the plants", 0.3 + 0.7 * layers.len() as f32 / (layers.len() + 2) as f32);
        yield_if_due().await;
        let ground = placed.host.ground();
        let lift = |place: [f64; 2]| ground.map_or(0.0, |ground| ground.lift(place.into()).into());
        let audit = |surface| audit_displaced(&surface, &placed.points, &placed.contract, lift);
        let findings = placed.host.surface().and_then(audit);
        let findings = findings.map_err(|cause| EngineError::Audit { layer: name.clone(), cause })?;
        let report = AuditReport::of(&findings, placed.points.len());
        let unseated = unseated(placed);
        let deepest = placed.seats.iter().map(|(_, sink)| *sink).fold(0.0, f32::max);
        is_sound &= findings.passed() && unseated == 0;
        lines.push(format!(
            "{name}: {report}\nseating  sunk by at most {deepest:.2} m; daylight under {unseated}"
        ));
        lines.extend(placed.shortfall.as_ref().map(|_| placed.tally()));
        let mut report = json!(report);
        report["unseated"] = json!(unseated);
        report["max_sink"] = json!(deepest);
        report["shortfall"] = json!(placed.shortfall);
        layers.insert(name, report);
    }
    Ok(Outcome {
        value: Some(json!({ "passed": is_sound, "layers": layers })),
        ..Outcome::saying(lines.join("\n"))
    })
}

/// Looks round each foot on the terrain, at other points than those that seated it.
fn unseated(placed: &PlacedLayer) -> usize {
    let Some(ground) = placed.host.ground() else { return 0 };
    let arms: [Vec2; 11] = std::array::from_fn(|step| Vec2::from_angle(step as f32 * TAU / 11.0 + 0.1));
    let shows_daylight = |(point, (radius, sink)): &(&Point, &(f32, f32))| {
        *radius > 0.0
            && arms
                .iter()
                .any(|arm| ground.height(point.position.xz() + arm * radius) < point.position.y - sink)
    };
    placed.points.iter().zip(&placed.seats).filter(shows_daylight).count()
}
