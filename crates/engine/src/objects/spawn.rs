//! Brings new objects into view, at a size that suits it.

use burysu_formats::{LayoutFormat, LayoutPoint};
use burysu_geometry::Model;
use burysu_muse::SpawnRequest;
use burysu_scene::{
    Asset, Body, Colour, Command, Document, Finish, Group, Gullies, LONGEST_NAME, LandformShape, Layer,
    MOST_IN_LAYER, ObjectId, ObjectKind, Operation, Place, Rules, Specimen, Terrain, quoted, roughly, tidy,
};
use glam::{Vec2, Vec3};

use super::model_build::ModelOptions;
use super::models::Imported;
use super::scene_query::{SceneQuery, rounded};
use crate::error::EngineError;
use crate::file_reader::{FileReader, base_name};
use crate::loader::SceneLoader;

/// Places in the frame that new objects take in turn, so that they do not hide one another.
const SPOTS: [[f32; 2]; 7] =
    [[0.5, 0.66], [0.35, 0.69], [0.65, 0.69], [0.22, 0.74], [0.78, 0.74], [0.42, 0.82], [0.58, 0.82]];

/// How many a new layer puts on a model: enough to show the layout, and quick to place.
const FIRST_COUNT: usize = 1000;
/// In metres. A new layer's usual size suits trees, and would make rocks as large as houses.
const LARGEST_FIRST_ROCK: f32 = 2.0;

fn titled(document: &Document, kind: ObjectKind) -> String {
    let (initial, rest) = kind.word().split_at(1);
    match document.objects_of(kind).len() {
        0 => initial.to_uppercase() + rest,
        count => format!("{}{rest} {}", initial.to_uppercase(), count + 1),
    }
}

fn stem(file: &str) -> String {
    let name = base_name(file);
    name.rsplit_once('.')
        .map(|(stem, _)| stem.trim())
        .filter(|stem| !stem.is_empty())
        .unwrap_or("Model")
        .chars()
        .take(LONGEST_NAME)
        .collect()
}

fn model_body(imported: &Imported) -> Body {
    Body::Model {
        model: imported.file.clone(),
        finish: Finish { colour: Colour::WHITE, ..Finish::default() },
    }
}

/// A point of the ground that is in view, and a tenth of the picture's width there.
fn landing(query: &SceneQuery, document: &Document) -> (Vec3, f32) {
    let camera = query.camera(document);
    let turn = document.movable_count();
    let spot =
        Vec2::from(SPOTS[turn % SPOTS.len()]) + Vec2::new(0.031, -0.023) * (turn / SPOTS.len() % 5) as f32;
    let kinds = [ObjectKind::Terrain, ObjectKind::Water, ObjectKind::Ground, ObjectKind::Pool];
    // Where the terrain is hidden, a model that is being viewed takes its place.
    let viewed = document.objects_of(ObjectKind::Model).take(usize::from(!document.shows_terrain()));
    let grounds = kinds.into_iter().flat_map(|kind| document.objects_of(kind)).chain(viewed);
    let rays = [0.0, 0.08, 0.16].map(|lower| camera.ray(spot + Vec2::Y * lower, query.aspect));
    let origin = camera.origin(spot, query.aspect);
    let found =
        rays.iter().find_map(|&ray| Some((ray, query.first_hit(document, origin, ray, grounds.clone())?.1)));
    let (ray, away) = found
        .filter(|(_, away)| *away < document.terrain().basis.size * 2.0 || camera.is_map())
        .unwrap_or((rays[0], camera.reach));
    (origin + ray * away, roughly((camera.half_extent(away, query.aspect).x * 0.2).max(0.01)))
}

fn plain_object(query: &SceneQuery, document: &Document, kind: ObjectKind) -> Option<(Place, Body)> {
    let (point, size) = landing(query, document);
    let camera = query.camera(document);
    let standing = |height: f32| Place::default().at(rounded(point + Vec3::Y * size * height));
    let mut body = Body::plain(kind)?;
    let place = match &mut body {
        Body::Terrain(terrain) => {
            let Terrain { basis, material, .. } = *document.terrain();
            **terrain = Terrain { material, ..Terrain::default() };
            let gullies = document.terrain().first_stage(Gullies::WORD);
            for stage in &mut terrain.stages {
                match (&mut stage.kind, gullies) {
                    (Operation::Drainage(drainage), _) => drainage.amount = 0.7,
                    (own @ Operation::Gullies(_), Some(main)) => *own = main.kind,
                    _ => {}
                }
            }
            terrain.basis.seed = basis.seed.wrapping_add(document.objects().len() as u32);
            terrain.basis.resolution = 513;
            terrain.basis.size = 4000.0;
            terrain.basis.height = 1100.0;
            terrain.landform.shape = LandformShape::Dome;
            terrain.landform.width = 1.0;
            standing(-0.15).scaled_to(Vec3::splat(roughly(size * 5.0 / 4000.0).max(1e-4)))
        }
        Body::Water { .. } => Place::default(),
        Body::Pool { water } => {
            *water = document.water().copied().unwrap_or(*water);
            standing(0.03).scaled_to(Vec3::new(3.0 * size, 1.0, 3.0 * size))
        }
        Body::Ground { .. } => standing(0.02),
        Body::Light { light } => {
            light.reach = size.min(1e6);
            standing(0.7)
        }
        Body::Camera { viewpoint } => {
            viewpoint.lens = camera.lens;
            Place { heading: camera.heading, pitch: camera.pitch, ..Place::default().at(camera.eye()) }
        }
        Body::Torus(_) => Place {
            pitch: 90.0,
            heading: (camera.heading + 25.0).round() % 360.0,
            ..standing(0.45).scaled_to(Vec3::splat(size))
        },
        Body::Cube(_) => Place {
            heading: (camera.heading + 35.0).round() % 360.0,
            ..standing(0.35).scaled_to(Vec3::splat(roughly(size * 0.8)))
        },
        _ => standing(0.45).scaled_to(Vec3::splat(size)),
    };
    Some((place, body))
}

fn fitted_place(query: &SceneQuery, document: &Document, model: &Model) -> Place {
    let (point, size) = landing(query, document);
    let scale = roughly(size * 1.3 / model.size().max_element()).clamp(1e-4, 1e7);
    let base = model.bounds[0].midpoint(model.bounds[1]).with_y(model.bounds[0].y);
    Place::default().at(rounded(point - base * scale)).scaled_to(Vec3::splat(scale))
}

/// On a mesh, a layer starts as small things that show its layout.
fn first_rules(
    query: &SceneQuery,
    document: &Document,
    on: Option<ObjectId>,
    count: usize,
) -> Result<Rules, EngineError> {
    let Some(host) = on else { return Ok(Rules { size: 12.0, ..Rules::default() }) };
    let size = query.bounding_sphere(document, document.object(host)?).1 * 0.4
        / (count.max(FIRST_COUNT) as f32).sqrt();
    Ok(Rules { count: count as u32, size: roughly(size).clamp(0.001, 1e4), slope: 60.0, ..Rules::default() })
}

/// The commands that add what a line asks for, and any warnings about its file.
pub(crate) async fn spawn(
    loader: &SceneLoader,
    files: &FileReader,
    document: &Document,
    request: SpawnRequest<'_>,
) -> Result<(Vec<Command>, Vec<String>), EngineError> {
    let import = async |file: &str, options| {
        loader.models.import(files, file, options).await.map_err(|error| named(file, error))
    };
    let add_layer = |name, layer, assets| Command::Add {
        name,
        place: Place::default(),
        body: Body::Layer(layer),
        assets,
    };
    let (command, warnings) = match request {
        SpawnRequest::View(file) => {
            let imported = import(file, ModelOptions::WHOLE).await?;
            return Ok((viewer(&imported), imported.warnings));
        }
        SpawnRequest::Plain(kind) => {
            let query = loader.query(document).await?;
            let (place, body) = plain_object(&query, document, kind).ok_or(EngineError::ModelNeedsFile)?;
            (Command::Add { name: titled(document, kind), place, body, assets: Vec::new() }, Vec::new())
        }
        SpawnRequest::Model(file) => {
            let query = loader.query(document).await?;
            let imported = import(file, ModelOptions::WHOLE).await?;
            let place = fitted_place(&query, document, &imported.model);
            let body = model_body(&imported);
            (Command::Add { name: stem(file), place, body, assets: imported.assets }, imported.warnings)
        }
        SpawnRequest::Layer { file: None, on, .. } => {
            let first = first_rules(&loader.query(document).await?, document, on, FIRST_COUNT)?;
            let rules = Rules {
                specimen: Specimen::Rocks,
                aligned: true,
                size: first.size.min(LARGEST_FIRST_ROCK),
                ..first
            };
            let layer = Layer { rules, on, ..Layer::default() };
            (add_layer(titled(document, ObjectKind::Layer), layer, Vec::new()), Vec::new())
        }
        SpawnRequest::Layer { file: Some(file), on, is_row } => {
            let mut rules = first_rules(&loader.query(document).await?, document, on, FIRST_COUNT)?;
            let imported = import(file, ModelOptions { up: rules.up, variants: rules.variants }).await?;
            if is_row {
                rules.size = imported.model.size().y.clamp(0.001, 1e4);
            }
            let layer = Layer { rules, on, model: Some(imported.file), ..Layer::default() };
            (add_layer(stem(file), layer, imported.assets), imported.warnings)
        }
        SpawnRequest::Layout { file, on } => {
            let query = loader.query(document).await?;
            let points = read_layout(files, file).map_err(|error| named(file, error))?;
            let first = first_rules(&query, document, on, points.len())?;
            let rules = Rules { specimen: Specimen::Mixed, count: 0, ..first };
            let asset = Asset::new(bytemuck::cast_slice(&points).to_vec());
            let layer = Layer { rules, on, layout: Some(asset.id().clone()), ..Layer::default() };
            (add_layer(stem(file), layer, vec![asset]), Vec::new())
        }
    };
    Ok((vec![command], warnings))
}

fn named(file: &str, error: EngineError) -> EngineError {
    error.in_file(quoted(base_name(file)))
}

fn read_layout(files: &FileReader, file: &str) -> Result<Vec<LayoutPoint>, EngineError> {
    let points = LayoutFormat::of(file)?.read(&files.read(file, None)?)?;
    if let Some(index) = points.iter().position(|point| !point.iter().all(|value| value.abs() < 1e9)) {
        return Err(EngineError::BadLayoutPoint { index });
    }
    if !(1..=MOST_IN_LAYER as usize).contains(&points.len()) {
        return Err(EngineError::BadLayoutSize { points: points.len() });
    }
    Ok(points)
}

/// A fresh scene of one mesh at its own coordinates, on a floor. The hidden terrain only sets the pace of the camera.
fn viewer(imported: &Imported) -> Vec<Command> {
    let floor = imported.model.bounds[0].y;
    let size = imported.model.size().max_element();
    let set = |group, values: &[(&'static str, f32)]| {
        Command::set(group, values.iter().map(|&(name, value)| (name, tidy(value).into())))
    };
    let ground = Body::Ground { finish: Finish { colour: Colour(0x77726a), ..Finish::default() } };
    let side =
        (imported.model.corners().map(Vec3::length).into_iter().fold(size, f32::max) * 4.0).clamp(1.0, 1e7);
    vec![
        Command::Open { document: Box::default() },
        Command::Set {
            group: Group::Place,
            object: Some(ObjectId(1)),
            values: [("hidden".to_owned(), true.into())].into_iter().collect(),
        },
        set(
            Group::Terrain,
            &[
                ("resolution", 129.0),
                ("size", side),
                ("height", size.min(4000.0)),
                ("base", floor.clamp(-2e4, 2e4)),
            ],
        ),
        set(
            Group::Sky,
            &[("sun_elevation", 32.0), ("sun_azimuth", 250.0), ("cloud_coverage", 0.0), ("mist", 0.0)],
        ),
        set(Group::Camera, &[("pitch", -28.0), ("heading", 340.0), ("lens", 45.0)]),
        Command::Add {
            name: stem(&imported.file.name),
            place: Place { locked: true, ..Place::default() },
            body: model_body(imported),
            assets: imported.assets.clone(),
        },
        Command::Add {
            name: "Floor".to_owned(),
            place: Place { y: floor - size * 0.002, locked: true, ..Place::default() },
            body: ground,
            assets: Vec::new(),
        },
    ]
}
