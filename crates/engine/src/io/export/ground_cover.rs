//! The small plants that an engine repeats round the camera.

use burysu_export::{GroundCover, GroundTile, SpeciesLook};
use burysu_scene::Document;
use burysu_vegetation::{Age, Colour, Flora, GrownSpecies, LEVELS, Share};
use glam::Vec3;

/// Grass, flowers and ferns, as the habitats' rules would have them on ordinary ground.
pub(super) fn ground_cover(flora: &Flora, document: &Document, tiles: &[GroundTile]) -> Vec<GroundCover> {
    /// A material with this much scrub is dry country, where grass is down to lone tussocks.
    const ARID_SCRUB: f32 = 0.3;
    let (material, plants) = (document.terrain().material, document.terrain().plants);
    let turf = tiles.iter().find(|tile| tile.name == "cover").map_or(Vec3::ZERO, |tile| tile.pictures.mean());
    // Each with the metres between its places.
    let lush = [
        ("grass", Age::Young, 0.5),
        ("grass", Age::Mature, 0.8),
        ("grass", Age::OpenGrown, 1.1),
        ("fern", Age::Mature, 1.4),
        ("daisy", Age::Mature, 1.3),
        ("buttercup", Age::Mature, 1.4),
        ("lupin", Age::Mature, 1.8),
    ];
    let kinds = if material.scrub > ARID_SCRUB { &[("grass", Age::Dead, 2.0)] } else { &lush[..] };
    let cover = |&(name, age, spacing): &(&str, Age, f32)| {
        let grown: &GrownSpecies = flora.species().iter().find(|grown| grown.species.name == name)?;
        let individual = grown.species.individuals.iter().position(|own| own.age == age)?;
        let is_in_woods = name == "fern";
        let colour = match grown.species.colour {
            Colour::Painted(factor) => {
                factor * if is_in_woods { material.forest_colour.linear().into() } else { turf }
            }
            Colour::Own(colour) => colour,
        };
        let height = grown.species.individuals[individual].height * plants.size;
        let model = SpeciesLook::new(grown, colour, (Vec3::ONE, 0.0), None).model(
            individual,
            false,
            height,
            0..LEVELS,
        );
        let share = match grown.species.share {
            Share::Chance(chance) => {
                chance.seasons[plants.season as usize]
                    * chance.control.map_or(1.0, |own| (own.read)(&material))
            }
            _ => 1.0,
        };
        (share > 0.0).then(|| GroundCover {
            name: format!("{name}_{}", individual + 1),
            levels: model.into_levels(height),
            spacing,
            density: (plants.density * 1.25 * share).min(1.0),
            is_in_beds: name != "grass",
            is_in_woods,
        })
    };
    kinds.iter().filter(|_| plants.density > 0.0).filter_map(cover).collect()
}
