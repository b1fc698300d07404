//! Folders for game engines. Each engine's rules turn the written heights back into ground, and the plants stand on that.

mod godot;
mod terrain;
mod transforms;
mod unity;
mod unreal;

use burysu_formats::FormatError;
use burysu_scene::Place;
use burysu_terrain::Heightfield;
use glam::{DVec3, Quat};
use serde::Serialize;
use serde_json::json;

pub(crate) use self::godot::Godot;
use self::terrain::EngineTerrain;
pub(crate) use self::unity::Unity;
pub(crate) use self::unreal::Unreal;
use crate::bundle::{greatest_error, rounding};
use crate::maps::{self, MapWriter};
use crate::plants::{self, WrittenTerrain};
use crate::{Bundle, ExportError, ExportScene, Map, MeshObject, Support, gltf, grounding};

const OBJECTS: &str = "objects.glb";

/// The numbers to type into an engine, and its rules.
pub(crate) trait GameEngine: Serialize + Sized {
    /// The name of the file of heights.
    const HEIGHTS: &str;
    /// The import script's name and text.
    const SCRIPT: (&str, &str);
    /// 1 if a normal map's green is north, and -1 if it is south.
    const GREEN: f32;

    /// The settings, and the file of heights.
    fn of(field: &Heightfield) -> Result<(Self, Vec<u8>), FormatError>;
    /// The ground that the engine makes of that file with these settings.
    fn rebuild(&self, file: &[u8]) -> Result<EngineTerrain, FormatError>;
    /// From the scene's axes and metres.
    fn to_engine(position: DVec3) -> DVec3;
    fn from_engine(position: DVec3) -> DVec3;
    /// The turn that a model needs once the engine has imported it.
    fn turn(turn: Quat) -> Quat;
    fn add_layers(scene: &ExportScene, maps: &mut MapWriter, bundle: &mut Bundle) -> Result<(), FormatError>;
    /// What the user has to do.
    fn instructions(&self) -> String;

    fn warnings(&self) -> Option<String> {
        None
    }
}

/// The lowest ground and the relief. Flat land still needs a range to scale its levels by.
fn span(field: &Heightfield) -> (f64, f64) {
    let (low, high) = field.range();
    (low.into(), (f64::from(high) - f64::from(low)).max(1.0))
}

/// Few enough digits to type.
fn typable(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

fn listed(numbers: &[f64]) -> String {
    Vec::from_iter(numbers.iter().map(f64::to_string)).join(", ")
}

pub(crate) fn write<E: GameEngine>(mut scene: ExportScene, bundle: &mut Bundle) -> Result<(), ExportError> {
    let field = scene.field.clone();
    let (engine, file) = E::of(&field)?;
    let ground = engine.rebuild(&file)?;
    let error = greatest_error(&field.heights, ground.heights.iter().map(|&height| height.into()));
    bundle.check_heights(error, ground.step * 0.5 + rounding(bundle.manifest.range_m));
    bundle.add(E::HEIGHTS, file);
    bundle.note("settings", json!(engine));
    bundle.note("diagonal", ground.diagonal().into());
    bundle.manifest.warnings.extend(engine.warnings());

    let mut maps = MapWriter::default();
    E::add_layers(&scene, &mut maps, bundle)?;
    maps.add(bundle, "colour.png", scene.material.sides, &maps::levels(&scene, Map::Colour))?;
    maps.add(bundle, "normal.png", field.grid.sides(), &maps::normals(&field, E::GREEN))?;
    maps.close(&scene, bundle);
    scene.material = Default::default();

    let (centre, stretch) = (ground.centre(), ground.extent() / field.grid.extent().as_dvec2());
    let (surface, height) = (ground.surface()?, |place| ground.height(place));
    let poses = grounding::settle(&mut scene, &height, bundle);
    plants::seat(
        &mut scene,
        Some(&WrittenTerrain { surface: &surface, height: &height, stretch: stretch.as_vec2() }),
        bundle,
    )?;
    let (mut entries, mut origins, mut models) = (Vec::new(), Vec::new(), Vec::new());
    for batch in &scene.batches {
        let [model, table] = ["glb", "csv"].map(|extension| format!("plant_{}.{extension}", batch.name));
        let text = transforms::write::<E>(&batch.plants, centre);
        origins.push(transforms::read::<E>(&text, centre));
        entries.push(json!({
            "name": batch.name,
            "layer": batch.layer,
            "count": batch.plants.len(),
            "model": model,
            "transforms": table,
        }));
        bundle.add(&table, text);
        let (name, shape) = (batch.name.clone(), batch.shape.clone());
        let object = MeshObject { name, place: Place::default(), shape, support: Support::None };
        models.push((model, gltf::model(&[object], |_| ())?));
    }
    plants::check(&scene.batches, &origins, Some(&surface), bundle);
    bundle.note("plants", entries.into());

    if !scene.objects.is_empty() {
        let check = |read: &[grounding::Solid]| grounding::check(&poses, read, field.grid, &height, bundle);
        models.push((OBJECTS.to_owned(), gltf::model(&scene.objects, check)?));
        let (position, rotation) =
            (E::to_engine(centre).to_array().map(typable), E::turn(Quat::IDENTITY).to_array());
        bundle.note("objects", json!({ "model": OBJECTS, "position": position, "rotation": rotation }));
    }
    let whole = models.iter().filter(|(_, (_, is_whole))| *is_whole).count();
    bundle.check("models", whole == models.len(), format!("{whole} of {} read back whole", models.len()));
    models.into_iter().for_each(|(name, (file, _))| bundle.add(&name, file));

    let (script, text) = E::SCRIPT;
    bundle.add(script, text);
    bundle.add(
        "README.txt",
        format!("{}\n{}", engine.instructions(), include_str!("readme.txt").replace("SCRIPT", script)),
    );
    Ok(())
}
