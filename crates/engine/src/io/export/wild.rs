//! The wild plants and stones that were gathered, as batches of models.

use std::collections::BTreeMap;
use std::sync::Arc;

use burysu_export::{Footing, Look, Plant, PlantBatch, SpeciesLook, bark_of};
use burysu_scatter::Contract;
use burysu_vegetation::Nature;
use burysu_world::bake::TileSubject;
use burysu_world::plants::gather::{GatheredPlants, PlantInstance};
use glam::{DVec4, Quat, Vec3, Vec4};

use super::look::Baker;
use crate::error::EngineError;

/// A file has one scale for each copy, so crags come in these girths. Each takes the next that is narrower.
const GIRTHS: [(&str, f32); 3] = [("_narrow", 0.5), ("", 0.9), ("_broad", 1.35)];

/// Keeps at most so many, picked by their places alone, and says so if that leaves any out. Large things are likelier
/// to stay, and so is what stands near `eye`.
pub(super) fn thin(
    wild: &mut [GatheredPlants],
    most: usize,
    shore: Option<f32>,
    eye: Option<Vec3>,
) -> Option<String> {
    /// In metres. What stands this far from the eye is twice as likely to stay as what stands much farther.
    const NEAR: f32 = 1500.0;
    // A crag may stand in the shallows, but no plant of an export does.
    for gathered in wild.iter_mut().filter(|gathered| gathered.habitat.nature == Nature::Bedrock) {
        gathered.plants.retain(|crag| shore.is_none_or(|shore| crag.anchor[1] > shore));
    }
    let grown: f32 = wild.iter().map(|gathered| gathered.plants.len() as f32 / gathered.share).sum();
    let sizes = Vec::from_iter(wild.iter().map(|gathered| gathered.habitat.usual_size));
    let rank = |layer: usize, plant: &PlantInstance| {
        let place = u64::from(plant.anchor[0].to_bits()) << 32 | u64::from(plant.anchor[2].to_bits());
        let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let nearness = eye.map_or(0.0, |eye| (NEAR / eye.distance(plant.anchor.into()).max(1.0)).powi(2));
        mix(mix(mix(place) ^ layer as u64)) as f64 / f64::from(sizes[layer].sqrt() * (1.0 + nearness))
    };
    let layers = wild.iter().enumerate();
    let mut ranks = Vec::from_iter(
        layers.flat_map(|(layer, gathered)| gathered.plants.iter().map(move |each| rank(layer, each))),
    );
    if ranks.len() > most {
        let limit = *ranks.select_nth_unstable_by(most, f64::total_cmp).1;
        for (layer, gathered) in wild.iter_mut().enumerate() {
            gathered.plants.retain(|plant| rank(layer, plant) < limit);
        }
    }
    let kept: usize = wild.iter().map(|gathered| gathered.plants.len()).sum();
    let near = if eye.is_some() { " and of those near the camera" } else { "" };
    ((kept as f32) < grown).then(|| {
        format!(
            "about {grown:.0} plants and rocks grow here; {kept} were kept, with more of the large ones{near}"
        )
    })
}

/// What tells one batch from another within a habitat: the model, whether it is bare, and a crag's girth.
type Variant = (usize, bool, Option<usize>);

/// In the order of the habitats, and then of the flora's models.
pub(super) async fn wild_batches(
    baker: &mut Baker<'_>,
    look: &Look,
    wild: &[GatheredPlants],
    shore: Option<f32>,
) -> Result<Vec<PlantBatch>, EngineError> {
    let flora = baker.world.flora().clone();
    let species_of = |model: usize| {
        let number = flora.species().iter().position(|grown| grown.models.contains(&model));
        number.expect("the kernel places only the flora's models")
    };
    let stands = Vec::from_iter(wild.iter().map(stands));
    let detail = baker.plan.plant_detail();
    let mut wanted = Vec::new();
    let mut by_species = BTreeMap::<usize, Vec<&PlantInstance>>::new();
    for (&(model, ..), plants) in stands.iter().flatten() {
        let (species, grown) = (species_of(model), &flora.species()[species_of(model)]);
        let levels = SpeciesLook::levels(grown, detail);
        wanted
            .extend([levels.start, levels.end - 1].map(|level| [species, model - grown.models.start, level]));
        by_species.entry(species).or_default().extend(plants);
    }
    flora.grow_ahead(&wanted);

    let snow_colour = baker.document.terrain().material.cap_colour.linear().into();
    let mut looks = BTreeMap::new();
    for (species, plants) in by_species {
        let grown = &flora.species()[species];
        let surface = match bark_of(grown) {
            Some((part, albedo)) => Some(
                baker
                    .tile(&format!("bark_{}", grown.species.name), TileSubject::Bark(part, albedo), 4)
                    .await?,
            ),
            None => look.tiles.first().map(|rock| rock.pictures.clone()),
        };
        let traits = |plant: &&PlantInstance| Vec3::from(plant.colour).extend(plant.snow);
        let in_leaf = Vec::from_iter(plants.iter().filter(|plant| plant.is_bare == 0).map(traits));
        let all = mean(plants.iter().map(traits));
        let colour = if in_leaf.is_empty() { all } else { mean(in_leaf.into_iter()) }.truncate();
        looks.insert(species, (SpeciesLook::new(grown, colour, (snow_colour, all.w), surface), colour));
    }

    let mut batches = Vec::new();
    for (number, (gathered, stands)) in wild.iter().zip(&stands).enumerate() {
        let altitude = shore.map(|shore| [f64::from(shore), f64::INFINITY]);
        let rules = Arc::new(Contract { spacing: gathered.spacing.into(), altitude, ..Contract::default() });
        for (&(model, is_bare, girth), plants) in stands {
            let (grown, (look, colour)) = (&flora.species()[species_of(model)], &looks[&species_of(model)]);
            let (individual, levels) = (model - grown.models.start, SpeciesLook::levels(grown, detail));
            let usual = mean(plants.iter().map(|plant| Vec4::new(plant.height, plant.sink, 0.0, 0.0)));
            let suffix = girth.map_or(if is_bare { "_bare" } else { "" }, |girth| GIRTHS[girth].0);
            // Buttresses are crags too, and need names of their own.
            let size = if gathered.habitat.species_from.is_some() { "large_" } else { "" };
            batches.push(PlantBatch {
                name: format!("{size}{}_{}{suffix}", grown.species.name, individual + 1),
                layer: gathered.habitat.name.to_owned(),
                layer_number: number,
                rules: rules.clone(),
                footing: if grown.has_trunk() || girth.is_some() { Footing::Upright } else { Footing::Slope },
                model: match girth {
                    Some(girth) => look.crag(individual, usual.x, [GIRTHS[girth].1, usual.y], levels),
                    None => look.model(individual, is_bare, usual.x, levels),
                },
                plants: plants.iter().map(|plant| copy_of(plant, girth.is_some(), *colour)).collect(),
            });
        }
    }
    Ok(batches)
}

fn mean(values: impl ExactSizeIterator<Item = Vec4>) -> Vec4 {
    let count = values.len() as f64;
    (values.map(Vec4::as_dvec4).sum::<DVec4>() / count).as_vec4()
}

fn stands(gathered: &GatheredPlants) -> BTreeMap<Variant, Vec<&PlantInstance>> {
    let mut stands = BTreeMap::<_, Vec<_>>::new();
    for plant in &gathered.plants {
        let girth = || GIRTHS.iter().rposition(|&(_, girth)| girth <= plant.girth * 1.1).unwrap_or(0);
        let girth = (gathered.habitat.nature == Nature::Bedrock).then(girth);
        stands.entry((plant.model as usize, plant.is_bare != 0, girth)).or_default().push(plant);
    }
    stands
}

/// `colour` is its species' mean.
fn copy_of(plant: &PlantInstance, is_crag: bool, colour: Vec3) -> Plant {
    // A crag is sheared along its slope. Half of that as a turn keeps its walls steep.
    let up = if is_crag { Vec3::new(-plant.tilt[0], 2.0, -plant.tilt[1]).normalize() } else { Vec3::Y };
    Plant {
        position: plant.anchor.into(),
        turn: Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(plant.yaw()),
        // A narrow block must not grow wider.
        scale: plant.height * if is_crag { 1.0 } else { plant.girth.min(1.0) },
        tint: if plant.is_bare == 0 {
            Vec3::from(plant.colour) / colour.max(Vec3::splat(1e-4))
        } else {
            Vec3::ONE
        },
    }
}
