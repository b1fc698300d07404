//! The wild plants and the user's layers, as an export takes them.

use std::rc::Rc;

use burysu_export::{ExportMesh, ExportPlan, Footing, PbrMaterial, Plant, PlantBatch, Support};
use burysu_scatter::{Align, Contract};
use burysu_scene::{Body, Datum, Document, Object};
use burysu_tasks::report_progress;
use burysu_vegetation::Flora;
use burysu_world::plants::gather::{GatheredPlants, PlantInstance, gather_plants};
use burysu_world::{InstanceBatch, Placement};
use glam::{DVec3, Quat, Vec3};

use super::export_objects::pictures;
use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::objects::{PlacedLayer, SHORE, is_aligned};
use crate::plants::{self, view_of};

/// The wild plants are those that grow on the land at `resolution`.
pub(super) async fn plant_batches(
    loader: &SceneLoader,
    document: &Document,
    plan: &ExportPlan,
    (resolution, datum): (u32, Datum),
    warnings: &mut Vec<String>,
) -> Result<Vec<PlantBatch>, EngineError> {
    let (mut world, query) = plants::ground_world(loader, document).await?;
    let most = plan.most_plants();
    if most > 0 && resolution != document.terrain().basis.resolution {
        world = plants::ground_world_at(loader, document, (resolution, datum)).await?;
        world.keep_clear_of(&query.resources.render_scene(document, None));
    }
    report_progress("Gathering the plants", 0.3);
    let mut wild = if most > 0 { gather_plants(&world, &view_of(document)).await? } else { Vec::new() };
    let grown: f32 = wild.iter().map(|gathered| gathered.plants.len() as f32 / gathered.share).sum();
    let kept = thin(&mut wild, most);
    if (kept as f32) < grown {
        warnings
            .push(format!("about {grown:.0} plants and rocks grow here; an even share of {kept} was kept"));
    }
    let mut batches = Vec::new();
    let sea = document.water().map(|water| water.level.y(datum));
    for (number, gathered) in wild.iter().enumerate() {
        let altitude = sea.map(|level| [f64::from(level + SHORE), f64::INFINITY]);
        let rules = Rc::new(Contract { spacing: gathered.spacing.into(), altitude, ..Contract::default() });
        batches.extend(wild_batches(world.flora(), gathered, number, plan.plant_level(), rules));
    }
    let shown = query.resources.render_scene(document, None).batches;
    for (number, object) in document.objects().iter().enumerate() {
        let Some(placed) = query.resources.placed_layer(object.id) else { continue };
        let is_shown = placed.batches.iter().all(|batch| shown.contains(batch));
        if placed.shortfall.is_some() && is_shown && !object.place.hidden {
            warnings.push(format!("{}: {}", object.name, placed.tally()));
        }
        for kind in (0..placed.batches.len())
            .filter(|&kind| !object.place.hidden && shown.contains(&placed.batches[kind]))
        {
            batches.push(layer_batch(object, placed, kind, wild.len() + number)?);
        }
    }
    batches.retain(|stand| !stand.shape.is_empty());
    Ok(batches)
}

/// Keeps at most so many, picked by their places alone, and says how many that is.
fn thin(wild: &mut [GatheredPlants], most: usize) -> usize {
    let rank = |layer: usize, plant: &PlantInstance| {
        let place = u64::from(plant.anchor[0].to_bits()) << 32 | u64::from(plant.anchor[2].to_bits());
        let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mix(mix(mix(place) ^ layer as u64))
    };
    let layers = wild.iter().enumerate();
    let mut ranks = Vec::from_iter(
        layers.flat_map(|(layer, gathered)| gathered.plants.iter().map(move |each| rank(layer, each))),
    );
    if ranks.len() > most {
        let limit = *ranks.select_nth_unstable(most).1;
        for (layer, gathered) in wild.iter_mut().enumerate() {
            gathered.plants.retain(|plant| rank(layer, plant) < limit);
        }
    }
    wild.iter().map(|gathered| gathered.plants.len()).sum()
}

/// One for each shape of each species, in the mean colour of its plants.
fn wild_batches(
    flora: &Flora,
    gathered: &GatheredPlants,
    layer_number: usize,
    level: usize,
    rules: Rc<Contract>,
) -> Vec<PlantBatch> {
    let plant = |each: &PlantInstance| Plant {
        position: each.anchor.into(),
        turn: Quat::from_rotation_y(each.yaw()),
        scale: each.height,
    };
    let mut batches = Vec::new();
    for grown in flora.species() {
        for (shape, model) in grown.models.clone().enumerate() {
            let own = gathered.plants.iter().filter(|each| each.model == model as u32);
            let plants = Vec::from_iter(own.clone().map(plant));
            if plants.is_empty() {
                continue;
            }
            let colour =
                own.map(|each| Vec3::from(each.colour).as_dvec3()).sum::<DVec3>() / plants.len() as f64;
            batches.push(PlantBatch {
                name: format!("{}_{}", grown.species.name, shape + 1),
                layer: gathered.habitat.name.to_owned(),
                layer_number,
                rules: rules.clone(),
                footing: if grown.has_trunk() { Footing::Upright } else { Footing::Slope },
                shape: ExportMesh::of(
                    &grown.export_mesh(shape, level + 1, colour.as_vec3(), false),
                    PbrMaterial::default(),
                    &[],
                ),
                plants,
            });
        }
    }
    batches
}

/// The model moves so that its origin is the anchor: its foot is there, sunk by as much as suits most of its copies.
fn layer_batch(
    object: &Object,
    placed: &PlacedLayer,
    kind: usize,
    layer_number: usize,
) -> Result<PlantBatch, EngineError> {
    let InstanceBatch { model, placements, is_on_land } = &placed.batches[kind];
    let own = placed.batch_points[kind].iter().copied().zip(placements.iter());
    let sinks = own.clone().map(|(index, member)| f64::from(placed.seats[index].1 / member.scale));
    let origin = model.foot().0 + Vec3::Y * (sinks.sum::<f64>() / placements.len() as f64) as f32;
    let mut mesh = model.levels[0].clone();
    mesh.vertices.iter_mut().for_each(|vertex| vertex.position -= origin);
    let Body::Layer(layer) = &object.body else { unreachable!("only a layer has a planting") };
    // No rule placed a baked layout, so none binds it, and its normals are its own.
    let is_baked = layer.layout.is_some();
    let footing = match layer.on.filter(|_| !is_on_land) {
        Some(host) => Footing::Object(Support::Object(host)),
        None if is_aligned(&layer.rules, kind) && !is_baked => Footing::Normal,
        None => Footing::Upright,
    };
    let plant = |(index, &Placement { turn, scale, .. }): (usize, &Placement)| {
        let point = placed.points[index];
        let turn = Quat::from_vec4(turn.extend((1.0 - turn.length_squared()).max(0.0).sqrt()));
        // The export leans it again, on its own ground.
        let turn =
            if footing == Footing::Normal { Align::Normal.rotation(&point).inverse() * turn } else { turn };
        Plant { position: point.position, turn, scale }
    };
    Ok(PlantBatch {
        name: format!("layer{}_{}", object.id.0, kind + 1),
        layer: object.name.clone(),
        layer_number,
        rules: Rc::new(if is_baked { Contract::default() } else { placed.contract.clone() }),
        footing,
        shape: ExportMesh::of(&mesh, PbrMaterial::default(), &pictures(model)?),
        plants: own.map(plant).collect(),
    })
}
