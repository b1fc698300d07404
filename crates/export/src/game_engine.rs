//! What the game engines' targets share.
//!
//! An engine does not get our terrain, but a file of heights and some numbers to type in. It rounds the heights, may
//! stretch the cells, and splits them its own way, so plants that stood on our ground would float or sink on its.
//! Each [`GameEngine`] therefore states its published rules, by which the written file is turned back into the
//! [`EngineTerrain`] that the engine will build. Plants and objects are put on that, and checked against it.

use std::fmt::Write;

use burysu_formats::FormatError;
use burysu_scatter::Surface;
use burysu_scene::tidy;
use burysu_tasks::parallel;
use burysu_terrain::Heightfield;
use glam::{DVec2, DVec3, Quat, UVec2, Vec3};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::gltf::model::{self, CheckedFile};
use crate::grounding::{self, Pose};
use crate::heights::{greatest_error, rounding};
use crate::maps::{self, MapWriter};
use crate::options::ExportOptions;
use crate::plants::batch::{Plant, PlantBatch};
use crate::plants::billboards::Billboards;
use crate::plants::checks::{self, PlantEntry};
use crate::plants::seating::{WrittenTerrain, seat};
use crate::saved::SavedExport;
use crate::scene::{ExportScene, MaterialMaps};
use crate::scenery;
use crate::shape::ExportMesh;
use crate::target::{GroundDetail, Prints, Sides, Target, Tiling};
use crate::tiles::layout::{Tile, TilePlacement};

const OBJECTS: &str = "objects.glb";

/// A scene whose plants and objects lie on an engine's terrain.
pub(crate) struct EngineScene<'a> {
    pub scene: &'a ExportScene,
    pub options: &'a ExportOptions,
    pub terrain: &'a EngineTerrain,
    pub billboards: Option<&'a Billboards>,
}

/// The numbers to type into an engine, and its rules.
pub(crate) trait GameEngine: Send + Serialize + DeserializeOwned + Sync {
    /// The name of the file of heights.
    const HEIGHTS: &str;
    /// Whether each coarser level of a plant needs a file.
    const HAS_LEVEL_FILES: bool = true;
    /// 1 if a normal map's green is north, and -1 if it is south.
    const GREEN: f32;

    /// The settings, and the file of heights. A tile is put where it meets its neighbours.
    fn of(field: &Heightfield, placement: Option<&TilePlacement>) -> Result<(Self, Vec<u8>), FormatError>;
    /// The ground that the engine makes of that file with these settings.
    fn rebuild(&self, file: &[u8]) -> Result<EngineTerrain, FormatError>;
    /// From the scene's axes and metres.
    fn to_engine(position: DVec3) -> DVec3;
    fn from_engine(position: DVec3) -> DVec3;
    /// The turn that a model needs once the engine has imported it.
    fn turn(turn: Quat) -> Quat;
    /// Adds the shares of the layers and the details, and the tiles.
    fn add_layers<'a>(
        scene: &'a ExportScene,
        options: &ExportOptions,
        maps: &mut MapWriter<'a>,
        bundle: &mut Bundle,
    ) -> Result<(), FormatError>;
    /// Adds its script, and whatever else it has of its own.
    fn add_own_files(scene: &EngineScene, bundle: &mut Bundle) -> Result<(), ExportError>;
    /// What the user has to do.
    fn instructions(&self) -> String;

    /// Adds whatever joins its tiles, and says what the user has to do.
    fn join_tiles(_whole: &EngineScene, _: &[Tile], _: &mut Bundle) -> Result<&'static str, ExportError> {
        Ok("Import the folders that you want, one by one.")
    }

    /// What `colour.png` is made from.
    fn colours<'a>(scene: &'a ExportScene, _: &ExportOptions) -> &'a MaterialMaps {
        &scene.material
    }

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
        next: "",
        extensions: &[],
        suffix: "",
        sides,
        plants: Some(1_000_000),
        needs_terrain: true,
        takes_maps: false,
        tiling: Some(Tiling {
            files: |_, _, tile| vec![format!("{}/{}", tile.name(), Bundle::MANIFEST)],
            write_whole: write_whole::<E>,
        }),
        takes_no_instancing: false,
        prints: Prints::Never,
        spacing: None,
        ground: GroundDetail::Tiled,
        needs_sampled_material: false,
        material_sides: |grid, _| Some(grid.sides()),
        write: write::<E>,
        audit: audit::<E>,
    }
}

/// The lowest ground and the relief. Flat land still needs a range to scale its levels by.
pub(crate) fn span(field: &Heightfield, placement: Option<&TilePlacement>) -> (f64, f64) {
    let (low, high) = placement.map_or_else(|| field.range(), |placement| placement.range);
    (low.into(), (f64::from(high) - f64::from(low)).max(1.0))
}

/// The north-west corner, in cells from the middle of the scene.
pub(crate) fn corner(field: &Heightfield, placement: Option<&TilePlacement>) -> DVec2 {
    placement.map_or(field.grid.cells().as_dvec2() * -0.5, TilePlacement::corner)
}

/// Few enough digits to type.
pub(crate) fn typable(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

pub(crate) fn listed(numbers: &[f64]) -> String {
    Vec::from_iter(numbers.iter().map(f64::to_string)).join(", ")
}

/// Eight letters and digits that tell one export from another in a project. Writing the same land under the same
/// name again gives the same, so a script can replace what it made before.
pub(crate) fn identity(EngineScene { scene, terrain, options, .. }: &EngineScene) -> String {
    let land = Bundle::digest(bytemuck::cast_slice(&terrain.heights));
    let tile = scene.placement.as_ref().map(|placement| placement.tile.name()).unwrap_or_default();
    Bundle::digest((land + &options.name + &tile).as_bytes())[..8].to_owned()
}

fn write<E: GameEngine>(
    mut scene: ExportScene,
    options: &ExportOptions,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    let field = scene.field.clone();
    let heights = || {
        let (engine, file) = E::of(&field, scene.placement.as_ref())?;
        let terrain = engine.rebuild(&file)?;
        let error = greatest_error(&field.heights, terrain.heights.iter().map(|&height| height.into()));
        Ok::<_, FormatError>((engine, file, terrain, error))
    };
    let (heights, maps) = parallel::join(heights, || add_maps::<E>(&scene, options, bundle));
    let (engine, file, terrain, error) = maps.and(heights)?;
    let (low, relief) = span(&field, scene.placement.as_ref());
    bundle.check_heights(error, terrain.step * 0.5 + rounding([low, low + relief]));
    bundle.add(E::HEIGHTS, file);
    bundle.note("settings", json!(engine));
    bundle.note("diagonal", terrain.diagonal().into());
    bundle.manifest.warnings.extend(engine.warnings());

    let stretch = terrain.extent() / field.grid.extent().as_dvec2();
    let surface = terrain.surface()?;
    let height = |place| terrain.height(place);
    let poses = grounding::settle(&mut scene, &height, bundle);
    scenery::add(&mut scene, &height, terrain.extent().as_vec2());
    seat(
        &mut scene,
        Some(&WrittenTerrain { surface: &surface, height: &height, stretch: stretch.as_vec2() }),
        bundle,
    )?;
    let billboards = Billboards::add_to(&mut scene.batches, maps::picture_size(field.grid, options));

    let mut models = add_plants::<E>(&scene.batches, terrain.centre(), &surface, bundle)?;
    models.extend(objects::<E>(&scene, &terrain, &poses, bundle)?);
    check_models(models.iter().map(|(_, (_, is_whole))| *is_whole), bundle);
    models.into_iter().for_each(|(name, (file, _))| bundle.add(&name, file));
    add_view::<E>(&scene, terrain.centre(), bundle)?;
    E::add_own_files(
        &EngineScene { scene: &scene, options, terrain: &terrain, billboards: billboards.as_ref() },
        bundle,
    )?;
    bundle
        .add("README.txt", format!("{}\n{}", engine.instructions(), include_str!("game_engine_readme.txt")));
    Ok(())
}

/// What goes with the folders of the tiles.
fn write_whole<E: GameEngine>(
    mut scene: ExportScene,
    options: &ExportOptions,
    tiles: &[Tile],
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    let (grid, heights) = (scene.field.grid, scene.field.heights.clone());
    let terrain = EngineTerrain {
        sides: grid.sides(),
        cell: grid.cell.as_dvec2(),
        corner: grid.extent().as_dvec2() * -0.5,
        heights,
        step: 0.0,
        // As Godot does, whose walker starts on it.
        is_split_from_north_west: true,
    };
    scenery::add(&mut scene, &|place| terrain.height(place), grid.extent());
    maps::add_centre_lines(bundle, &scene, "");
    let whole = EngineScene { scene: &scene, options, terrain: &terrain, billboards: None };
    let next = E::join_tiles(&whole, tiles, bundle)?;
    bundle.add("README.txt", format!("{}\n{next}\n", include_str!("tiles_readme.txt")));
    Ok(())
}

fn add_maps<E: GameEngine>(
    scene: &ExportScene,
    options: &ExportOptions,
    bundle: &mut Bundle,
) -> Result<(), FormatError> {
    let mut maps = MapWriter::default();
    let colours = E::colours(scene, options);
    let (layers, (levels, (sides, normals))) = parallel::join(
        || E::add_layers(scene, options, &mut maps, bundle),
        || parallel::join(|| maps::colours(colours), || maps::normal_map(scene, options, E::GREEN)),
    );
    layers?;
    maps.add("colour.png", colours.sides, levels);
    maps.add("normal.png", sides, normals);
    maps.add_lines(bundle, scene, "");
    maps.close(&scene.material, bundle)
}

/// Adds their tables and pictures, and gives their models.
fn add_plants<E: GameEngine>(
    batches: &[PlantBatch],
    centre: DVec3,
    surface: &Surface,
    bundle: &mut Bundle,
) -> Result<Vec<(String, CheckedFile)>, ExportError> {
    fn levels<E: GameEngine>(batch: &PlantBatch) -> &[ExportMesh] {
        if E::HAS_LEVEL_FILES { &batch.model.levels } else { &batch.model.levels[..1] }
    }
    let written = parallel::map(batches, |batch| {
        let model = |(level, shape)| {
            let name = batch.level_name(level);
            Ok((format!("plant_{name}.glb"), model::of_mesh(&name, shape)?))
        };
        let models: Result<Vec<_>, ExportError> = levels::<E>(batch).iter().enumerate().map(model).collect();
        let table = write_transforms::<E>(&batch.plants, centre);
        (read_transforms::<E>(&table, centre), table, models)
    });
    let (mut entries, mut origins, mut all_models) = (Vec::new(), Vec::new(), Vec::new());
    for (batch, (read, table, models)) in batches.iter().zip(written) {
        let models = models?;
        let mut entry = PlantEntry::of(batch);
        entry.levels = models.iter().map(|(name, _)| name.clone()).collect();
        entry.model.clone_from(&entry.levels[0]);
        entry.transforms = format!("plant_{}.csv", batch.name);
        bundle.add(&entry.transforms, table);
        entries.push(entry);
        origins.push(read);
        all_models.extend(models);
    }
    bundle.add_pictures(batches.iter().flat_map(levels::<E>).flat_map(ExportMesh::pictures));
    checks::check(&entries, &origins, Some(surface), bundle);
    bundle.note("plants", json!(entries));
    Ok(all_models)
}

/// Adds their pictures, and gives their file if there are any.
fn objects<E: GameEngine>(
    scene: &ExportScene,
    terrain: &EngineTerrain,
    poses: &[Pose],
    bundle: &mut Bundle,
) -> Result<Option<(String, CheckedFile)>, ExportError> {
    if scene.objects.is_empty() {
        return Ok(None);
    }
    let height = |place| terrain.height(place);
    let check = |read: &[grounding::Solid]| grounding::check(poses, read, scene.field.grid, &height, bundle);
    let file = model::of_objects(&scene.objects, check)?;
    bundle.add_pictures(scene.objects.iter().flat_map(|object| object.shape.pictures()));
    let position = E::to_engine(terrain.centre()).to_array().map(typable);
    let rotation = E::turn(Quat::IDENTITY).to_array();
    bundle.note("objects", json!({ "model": OBJECTS, "position": position, "rotation": rotation }));
    Ok(Some((OBJECTS.to_owned(), file)))
}

fn check_models(are_whole: impl ExactSizeIterator<Item = bool>, bundle: &mut Bundle) {
    let count = are_whole.len();
    let whole = are_whole.filter(|&is_whole| is_whole).count();
    bundle.check("models", whole == count, format!("{whole} of {count} read back whole"));
}

/// Adds the sky, and says in the manifest where the lights and the camera are.
fn add_view<E: GameEngine>(
    scene: &ExportScene,
    centre: DVec3,
    bundle: &mut Bundle,
) -> Result<(), FormatError> {
    let ExportScene { camera, look, .. } = scene;
    let point = |own: Vec3| E::to_engine(own.as_dvec3() + centre).to_array().map(typable);
    let way = |own: Vec3| E::to_engine(own.as_dvec3()).normalize().as_vec3();
    let degrees = tidy(2.0 * camera.half_view(16.0 / 9.0).x.atan().to_degrees());
    let forward = way(camera.forward()).to_array().map(tidy);
    bundle.note(
        "camera",
        json!({ "position": point(camera.eye()), "forward": forward, "horizontal_fov_deg": degrees }),
    );
    let lamps = look.lighting.lamps.iter().map(|lamp| {
        json!({ "name": lamp.name, "position": point(lamp.position), "intensity": lamp.intensity.to_array().map(tidy) })
    });
    bundle.note("lamps", lamps.collect());
    maps::add_lighting(&look.lighting, way(look.lighting.to_sun), maps::SKY, bundle)
}

fn audit<E: GameEngine>(saved: &SavedExport, bundle: &mut Bundle) -> Result<(), ExportError> {
    let terrain = saved.get::<E>("settings")?.rebuild(saved.file(E::HEIGHTS)?)?;
    saved.check_range(terrain.heights.iter().map(|&height| height.into()), terrain.step, true, bundle)?;
    maps::audit_weights(
        saved,
        saved.list("layers").iter().filter_map(|layer| layer["map"].as_str()),
        bundle,
    )?;
    let entries: Vec<PlantEntry> = saved.get("plants")?;
    let table = |entry: &PlantEntry| {
        saved.file(&entry.transforms).map(burysu_formats::decode_text).unwrap_or_default()
    };
    let origins = parallel::map(&entries, |entry| read_transforms::<E>(&table(entry), terrain.centre()));
    checks::check(&entries, &origins, terrain.surface().as_ref().ok(), bundle);
    let names = saved
        .list("files")
        .iter()
        .filter_map(|file| file["name"].as_str())
        .filter(|name| name.ends_with(".glb"));
    let are_whole = parallel::map(names, |name| saved.file(name).and_then(model::triangles_in).is_ok());
    check_models(are_whole.into_iter(), bundle);
    Ok(())
}

/// A CSV table of plants. It holds only numbers.
fn write_transforms<E: GameEngine>(plants: &[Plant], centre: DVec3) -> String {
    let mut text = String::from("x,y,z,qx,qy,qz,qw,scale\n");
    for Plant { position, turn, scale, .. } in plants {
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
