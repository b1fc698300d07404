//! The wild plants and the user's layers, as an export takes them.

use std::sync::Arc;

use burysu_export::{
    ExportMesh, Footing, Look, PartPictures, PbrMaterial, Plant, PlantBatch, PlantModel, Support,
};
use burysu_geometry::Form;
use burysu_scatter::{Align, Contract};
use burysu_scene::{Body, Datum, Object};
use burysu_tasks::report_progress;
use burysu_terrain::Heightfield;
use burysu_world::plants::gather::gather_plants;
use burysu_world::{InstanceBatch, Placement, RenderScene, Shared};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::look::Baker;
use super::wild::{thin, wild_batches};
use crate::error::EngineError;
use crate::objects::{PlacedLayer, SHORE, is_aligned};
use crate::plants::{self, view_of};

/// The wild plants are those that grow on the land at `resolution`, which is the baker's.
pub(super) async fn plant_batches(
    baker: &mut Baker<'_>,
    look: &Look,
    (resolution, datum): (u32, Datum),
    warnings: &mut Vec<String>,
) -> Result<Vec<PlantBatch>, EngineError> {
    let Baker { loader, document, plan, .. } = *baker;
    let (own_world, query) = plants::ground_world(loader, document).await?;
    let shown = query.resources.render_scene(document, None);
    let is_rebuilt = resolution != document.terrain().basis.resolution;
    if is_rebuilt {
        let carried = carried_onto(shown.clone(), &query.land.main.field, &baker.world.land()?.main.field);
        baker.world.keep_clear_of(&carried);
    }
    report_progress("Gathering the plants", 0.6);
    let most = plan.most_plants();
    let world = if is_rebuilt { &*baker.world } else { &own_world };
    let mut wild = if most > 0 { gather_plants(world, &view_of(document)).await? } else { Vec::new() };
    drop(own_world);
    let shore = document.water().map(|water| water.level.y(datum) + SHORE);
    warnings.extend(thin(&mut wild, most, shore, plan.is_for_one_view().then(|| document.camera().eye())));
    let mut batches = wild_batches(baker, look, &wild, shore).await?;
    for (number, object) in document.objects().iter().enumerate() {
        let Some(placed) = query.resources.placed_layer(object.id).filter(|_| !object.place.hidden) else {
            continue;
        };
        let is_shown = |kind: &usize| shown.batches.contains(&placed.batches[*kind]);
        if placed.shortfall.is_some() && (0..placed.batches.len()).all(|kind| is_shown(&kind)) {
            warnings.push(format!("{}: {}", object.name, placed.tally()));
        }
        let kinds = (0..placed.batches.len()).filter(is_shown);
        batches.extend(kinds.filter_map(|kind| layer_batch(object, placed, kind, wild.len() + number)));
    }
    Ok(batches)
}

/// The objects and layers as they lie on land that was built anew, whose heights differ a little.
fn carried_onto(mut scene: RenderScene, before: &Heightfield, after: &Heightfield) -> RenderScene {
    let rise = |place: Vec2| after.height(place) - before.height(place);
    for instance in &mut scene.instances {
        // Pools and ground planes keep their altitude.
        if !matches!(instance.model.form, Some(Form::Disc | Form::Plane)) {
            instance.world_from_local.translation.y += rise(instance.world_from_local.translation.xz());
        }
    }
    for batch in &mut scene.batches {
        let carried = |own: &Placement| Placement {
            position: own.position + Vec3::Y * rise(own.position.xz()),
            ..*own
        };
        batch.placements = Shared::new(batch.placements.iter().map(carried).collect());
    }
    scene
}

/// The model moves so that its origin is the anchor: its foot is there, sunk by as much as suits most of its copies.
fn layer_batch(
    object: &Object,
    placed: &PlacedLayer,
    kind: usize,
    layer_number: usize,
) -> Option<PlantBatch> {
    let InstanceBatch { model, placements, is_on_land } = &placed.batches[kind];
    let own = placed.batch_points[kind].iter().copied().zip(placements.iter());
    let sinks = own.clone().map(|(index, member)| f64::from(placed.seats[index].1 / member.scale));
    let origin = model.foot().0 + Vec3::Y * (sinks.sum::<f64>() / placements.len() as f64) as f32;
    let pictures = PartPictures::of_model(model, true);
    let levels = model.levels.clone().map(|mut mesh| {
        mesh.vertices.iter_mut().for_each(|vertex| vertex.position -= origin);
        ExportMesh::of(&mesh, PbrMaterial::default(), &pictures)
    });
    let Body::Layer(layer) = &object.body else { unreachable!("only a layer has a planting") };
    // No rule placed a baked layout, so none binds it, and its normals are its own.
    let is_baked = layer.layout.is_some();
    let footing = match layer.on.filter(|_| !is_on_land) {
        Some(host) => Footing::Object(Support::Object(host)),
        None if is_aligned(&layer.rules, kind) && !is_baked => Footing::Normal,
        None => Footing::Upright,
    };
    let plant = |(index, placement): (usize, &Placement)| {
        let (point, turn) = (placed.points[index], placement.rotation());
        // The export leans it again, on its own ground.
        let turn =
            if footing == Footing::Normal { Align::Normal.rotation(&point).inverse() * turn } else { turn };
        Plant { position: point.position, turn, scale: placement.scale, tint: Vec3::ONE }
    };
    Some(PlantBatch {
        name: format!("layer{}_{}", object.id.0, kind + 1),
        layer: object.name.clone(),
        layer_number,
        rules: Arc::new(if is_baked { Contract::default() } else { placed.contract.clone() }),
        footing,
        model: PlantModel::of_users(levels)?,
        plants: own.map(plant).collect(),
    })
}
