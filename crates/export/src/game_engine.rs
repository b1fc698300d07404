//! What the game engines' targets share.
//!
//! An engine does not get our terrain, but a file of heights and some numbers to type in. It rounds the heights, may
//! stretch the cells, and splits them its own way, so plants that stood on our ground would float or sink on its.
//! Each [`GameEngine`] therefore states its published rules, by which the written file is turned back into the
//! [`EngineTerrain`] that the engine will build. Plants and objects are put on that, and checked against it.

use std::fmt::Write;

use burysu_formats::FormatError;
use burysu_scatter::Surface;
use burysu_scene::Place;
use burysu_terrain::Heightfield;
use glam::{DVec2, DVec3, Quat, UVec2, Vec3};
use serde::Serialize;
use serde_json::json;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::heights::{greatest_error, rounding};
use crate::maps::{self, MapWriter};
use crate::options::Map;
use crate::plants::{self, WrittenTerrain};
use crate::scene::{ExportScene, MeshObject, Plant, Support};
use crate::target::{Sides, Target};
use crate::{gltf_scene, grounding};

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

/// An engine's target, but for its name and description.
pub(crate) const fn target<E: GameEngine>(sides: Sides) -> Target {
    Target {
        name: "",
        title: "",
        icon: "",
        about: "",
        extensions: &[],
        suffix: "",
        sides,
        plants: Some(1_000_000),
        needs_terrain: true,
        takes_tiles_and_maps: false,
        takes_no_instancing: false,
        material_sides: |grid, _| Some(grid.sides()),
        write: |scene, _, bundle| write::<E>(scene, bundle),
    }
}

/// The lowest ground and the relief. Flat land still needs a range to scale its levels by.
pub(crate) fn span(field: &Heightfield) -> (f64, f64) {
    let (low, high) = field.range();
    (low.into(), (f64::from(high) - f64::from(low)).max(1.0))
}

/// Few enough digits to type.
pub(crate) fn typable(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

pub(crate) fn listed(numbers: &[f64]) -> String {
    Vec::from_iter(numbers.iter().map(f64::to_string)).join(", ")
}

fn write<E: GameEngine>(mut scene: ExportScene, bundle: &mut Bundle) -> Result<(), ExportError> {
    let field = scene.field.clone();
    let (engine, file) = E::of(&field)?;
    let terrain = engine.rebuild(&file)?;
    let error = greatest_error(&field.heights, terrain.heights.iter().map(|&height| height.into()));
    bundle.check_heights(error, terrain.step * 0.5 + rounding(bundle.manifest.range_m));
    bundle.add(E::HEIGHTS, file);
    bundle.note("settings", json!(engine));
    bundle.note("diagonal", terrain.diagonal().into());
    bundle.manifest.warnings.extend(engine.warnings());

    let mut maps = MapWriter::default();
    E::add_layers(&scene, &mut maps, bundle)?;
    maps.add(bundle, "colour.png", scene.material.sides, &maps::levels(&scene, Map::Colour))?;
    maps.add(bundle, "normal.png", field.grid.sides(), &maps::normals(&field, E::GREEN))?;
    maps.add_water(bundle, &scene)?;
    maps.close(&scene, bundle);
    scene.material = Default::default();

    let centre = terrain.centre();
    let stretch = terrain.extent() / field.grid.extent().as_dvec2();
    let surface = terrain.surface()?;
    let height = |place| terrain.height(place);
    let poses = grounding::settle(&mut scene, &height, bundle);
    plants::seat(
        &mut scene,
        Some(&WrittenTerrain { surface: &surface, height: &height, stretch: stretch.as_vec2() }),
        bundle,
    )?;
    let mut entries = Vec::new();
    let mut origins = Vec::new();
    let mut models = Vec::new();
    for batch in &scene.batches {
        let [model, table] = ["glb", "csv"].map(|extension| format!("plant_{}.{extension}", batch.name));
        let text = write_transforms::<E>(&batch.plants, centre);
        origins.push(read_transforms::<E>(&text, centre));
        entries.push(json!({
            "name": batch.name,
            "layer": batch.layer,
            "count": batch.plants.len(),
            "model": model,
            "transforms": table,
        }));
        bundle.add(&table, text);
        let name = batch.name.clone();
        let shape = batch.shape.clone();
        let object = MeshObject { name, place: Place::default(), shape, support: Support::None };
        models.push((model, gltf_scene::model(&[object], |_| ())?));
    }
    plants::check(&scene.batches, &origins, Some(&surface), bundle);
    bundle.note("plants", entries.into());

    if !scene.objects.is_empty() {
        let check = |read: &[grounding::Solid]| grounding::check(&poses, read, field.grid, &height, bundle);
        models.push((OBJECTS.to_owned(), gltf_scene::model(&scene.objects, check)?));
        let position = E::to_engine(centre).to_array().map(typable);
        let rotation = E::turn(Quat::IDENTITY).to_array();
        bundle.note("objects", json!({ "model": OBJECTS, "position": position, "rotation": rotation }));
    }
    let whole = models.iter().filter(|(_, (_, is_whole))| *is_whole).count();
    bundle.check("models", whole == models.len(), format!("{whole} of {} read back whole", models.len()));
    models.into_iter().for_each(|(name, (file, _))| bundle.add(&name, file));

    let (script, text) = E::SCRIPT;
    bundle.add(script, text);
    bundle.add(
        "README.txt",
        format!(
            "{}\n{}",
            engine.instructions(),
            include_str!("game_engine_readme.txt").replace("SCRIPT", script)
        ),
    );
    Ok(())
}

/// A CSV table of plants. It holds only numbers.
fn write_transforms<E: GameEngine>(plants: &[Plant], centre: DVec3) -> String {
    let mut text = String::from("x,y,z,qx,qy,qz,qw,scale\n");
    for Plant { position, turn, scale } in plants {
        let DVec3 { x, y, z } = E::to_engine(position.as_dvec3() + centre);
        // Rounded first, since the shortest spelling of a number is quicker to write than a fixed one, and shorter.
        let [x, y, z] = [x, y, z].map(|length| (length * 1e4).round() / 1e4);
        let [qx, qy, qz, qw] = E::turn(*turn).to_array().map(|part| (part * 1e5).round() / 1e5 + 0.0);
        let _ = writeln!(text, "{x},{y},{z},{qx},{qy},{qz},{qw},{scale}");
    }
    text
}

/// The positions, measured from the centre. A line that is not eight numbers is left out.
fn read_transforms<E: GameEngine>(text: &str, centre: DVec3) -> Vec<Vec3> {
    let position = |line: &str| {
        let mut fields =
            line.split(',').map(|field| field.parse().ok().filter(|number: &f64| number.is_finite()));
        let position = DVec3::new(fields.next()??, fields.next()??, fields.next()??);
        (fields.flatten().count() == 5).then(|| (E::from_engine(position) - centre).as_vec3())
    };
    text.lines().skip(1).filter_map(position).collect()
}

/// Ground as an engine builds it, in the scene's axes and metres.
pub(crate) struct EngineTerrain {
    pub sides: [u32; 2],
    pub cell: DVec2,
    /// Where the engine puts the north-west corner, as x and z.
    pub corner: DVec2,
    /// Row by row from the north.
    pub heights: Vec<f32>,
    /// Metres from one level that the file can store to the next; 0 for floats.
    pub step: f64,
    /// Whether cells are split from north-west to south-east, and not as the scene's are.
    pub is_split_from_north_west: bool,
}

impl EngineTerrain {
    pub fn diagonal(&self) -> &'static str {
        if self.is_split_from_north_west { "north_west_to_south_east" } else { "north_east_to_south_west" }
    }

    fn cells(&self) -> DVec2 {
        UVec2::from(self.sides).as_dvec2() - 1.0
    }

    pub fn extent(&self) -> DVec2 {
        self.cells() * self.cell
    }

    /// Where the engine puts the scene's origin.
    pub fn centre(&self) -> DVec3 {
        let centre = self.corner + self.extent() * 0.5;
        DVec3::new(centre.x, 0.0, centre.y)
    }

    /// At a place measured from the centre.
    pub fn height(&self, place: DVec2) -> f64 {
        let place = (place / self.cell + self.cells() * 0.5).clamp(DVec2::ZERO, self.cells());
        let cell = place.floor().min(self.cells() - 1.0);
        let at = |east: usize, south: usize| {
            f64::from(
                self.heights[(cell.y as usize + south) * self.sides[0] as usize + cell.x as usize + east],
            )
        };
        // Mirrored from north to south, the one split is the other.
        let within = place - cell;
        let is_mirrored = self.is_split_from_north_west;
        let (east, south) = (within.x, if is_mirrored { 1.0 - within.y } else { within.y });
        let [near, far] = if is_mirrored { [1, 0] } else { [0, 1] };
        match east + south <= 1.0 {
            true => at(0, near) * (1.0 - east - south) + at(1, near) * east + at(0, far) * south,
            false => {
                at(1, far) * (east + south - 1.0) + at(0, far) * (1.0 - east) + at(1, near) * (1.0 - south)
            }
        }
    }

    /// Centred on the origin.
    pub fn surface(&self) -> Result<Surface<'_>, burysu_scatter::Error> {
        let surface =
            Surface::from_heightfield(self.sides[0], self.sides[1], self.cell.into(), &self.heights)?;
        Ok(if self.is_split_from_north_west { surface.split_from_north_west() } else { surface })
    }
}
