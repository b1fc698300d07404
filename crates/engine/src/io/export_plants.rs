//! The wild plants and the user's layers, as an export takes them.

use std::collections::BTreeMap;
use std::rc::Rc;

use burysu_export::{ExportMesh, ExportPlan, Footing, PbrMaterial, Plant, PlantBatch, Support};
use burysu_geometry::Form;
use burysu_scatter::{Align, Contract};
use burysu_scene::{Body, Datum, Document, Object};
use burysu_tasks::report_progress;
use burysu_terrain::Heightfield;
use burysu_vegetation::{Flora, GrownSpecies, LEVELS};
use burysu_world::plants::gather::{GatheredPlants, PlantInstance, gather_plants};
use burysu_world::{InstanceBatch, Placement, RenderScene, Shared};
use glam::{DVec4, FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};

use super::export_objects::pictures;
use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::objects::{PlacedLayer, SHORE, is_aligned};
use crate::plants::{self, view_of};

/// The level before it is for standing under a tree, and would make each model megabytes long.
const FINEST_LEVEL: usize = 1;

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
        let scene = query.resources.render_scene(document, None);
        world.keep_clear_of(&carried_onto(scene, &query.land.main.field, &world.land()?.main.field));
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
    let stands = Vec::from_iter(wild.iter().map(|gathered| stands(world.flora(), gathered)));
    let level = level_within(&stands, plan.most_plant_triangles());
    let snow_colour = document.terrain().material.cap_colour.linear().into();
    for (number, (gathered, stands)) in wild.iter().zip(&stands).enumerate() {
        let altitude = sea.map(|level| [f64::from(level + SHORE), f64::INFINITY]);
        let rules = Rc::new(Contract { spacing: gathered.spacing.into(), altitude, ..Contract::default() });
        batches.extend(stands.iter().map(|stand| PlantBatch {
            name: stand.name(),
            layer: gathered.habitat.name.to_owned(),
            layer_number: number,
            rules: rules.clone(),
            footing: if stand.grown.has_trunk() { Footing::Upright } else { Footing::Slope },
            shape: stand.mesh(level, snow_colour),
            plants: stand.transforms(),
        }));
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

/// The plants of one model, either in leaf or bare.
struct Stand<'a> {
    grown: &'a GrownSpecies,
    individual: usize,
    is_bare: bool,
    plants: Vec<&'a PlantInstance>,
}

/// In the order of the flora's models.
fn stands<'a>(flora: &'a Flora, gathered: &'a GatheredPlants) -> Vec<Stand<'a>> {
    let mut stands = BTreeMap::new();
    for plant in &gathered.plants {
        let (model, is_bare) = (plant.model as usize, plant.is_bare != 0);
        let stand = stands.entry((model, is_bare)).or_insert_with(|| {
            let grown = flora.species().iter().find(|grown| grown.models.contains(&model));
            let grown = grown.expect("the kernel places only the flora's models");
            Stand { grown, individual: model - grown.models.start, is_bare, plants: Vec::new() }
        });
        stand.plants.push(plant);
    }
    stands.into_values().collect()
}

/// The finest level of detail at which all the plants come to no more than so many triangles.
fn level_within(stands: &[Vec<Stand>], most_triangles: usize) -> usize {
    let triangles = |level: usize| {
        let of = |stand: &Stand| {
            stand.grown.mesh(stand.individual, level).triangles.len() as u64 * stand.plants.len() as u64
        };
        stands.iter().flatten().map(of).sum::<u64>()
    };
    let fitting = (FINEST_LEVEL..LEVELS).rev().take_while(|&level| triangles(level) <= most_triangles as u64);
    fitting.last().unwrap_or(LEVELS - 1)
}

impl Stand<'_> {
    fn name(&self) -> String {
        let suffix = if self.is_bare { "_bare" } else { "" };
        format!("{}_{}{suffix}", self.grown.species.name, self.individual + 1)
    }

    /// In the mean colour of its plants, and under their mean snow.
    fn mesh(&self, level: usize, snow_colour: Vec3) -> ExportMesh {
        /// Snow begins to lie where a normal rises this much, and hides what faces straight up.
        const STEEPEST_SNOW: f32 = 0.45;
        let traits = self.plants.iter().map(|plant| Vec3::from(plant.colour).extend(plant.snow).as_dvec4());
        let mean = (traits.sum::<DVec4>() / self.plants.len() as f64).as_vec4();
        let mut mesh = self.grown.export_mesh(self.individual, level, mean.truncate(), self.is_bare);
        for vertex in &mut mesh.vertices {
            let lying = ((vertex.normal.y - STEEPEST_SNOW) / (1.0 - STEEPEST_SNOW)).max(0.0) * mean.w;
            for (root, snow) in vertex.colour.iter_mut().zip(snow_colour.to_array()) {
                *root = f32::from(*root).lerp(snow.sqrt() * 255.0, lying).round() as u8;
            }
        }
        ExportMesh::of(&mesh, PbrMaterial::default(), &[])
    }

    fn transforms(&self) -> Vec<Plant> {
        let plant = |each: &&PlantInstance| Plant {
            position: each.anchor.into(),
            turn: Quat::from_rotation_y(each.yaw()),
            // Engines take one scale, and a narrow block must not grow wider.
            scale: each.height * each.girth.min(1.0),
        };
        self.plants.iter().map(plant).collect()
    }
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
