//! Brings new objects into view, at a size that suits it.

use burysu_formats::LayoutFormat;
use burysu_geometry::Model;
use burysu_muse::SpawnRequest;
use burysu_scene::{
    Asset, Body, Colour, Command, Document, Finish, Group, Layer, MOST_IN_LAYER, ObjectId, ObjectKind, Place,
    Rules, Shape, Specimen, Terrain, quoted, tidy,
};
use glam::{Vec2, Vec3};

use super::models::{Files, Imported, base_name};
use super::scene_query::rounded;
use super::{ModelOptions, SceneQuery};
use crate::EngineError;
use crate::lands::Lands;

/// Places in the frame that new objects take in turn, so that they do not hide one another.
const SPOTS: [[f32; 2]; 7] =
    [[0.5, 0.66], [0.35, 0.69], [0.65, 0.69], [0.22, 0.74], [0.78, 0.74], [0.42, 0.82], [0.58, 0.82]];

/// To two digits.
fn roughly(value: f32) -> f32 {
    format!("{value:.1e}").parse().unwrap_or(value)
}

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
        .take(200)
        .collect()
}

fn model_body(imported: &Imported) -> Body {
    Body::Model {
        model: imported.file.clone(),
        finish: Finish { colour: Colour::WHITE, ..Finish::default() },
    }
}

impl SceneQuery {
    /// A point of the ground that is in view, and a tenth of the picture's width there.
    fn landing(&self, document: &Document) -> (Vec3, f32) {
        let camera = self.camera(document);
        let fixed =
            1 + document.objects_of(ObjectKind::Water).len() + document.objects_of(ObjectKind::Layer).len();
        let turn = document.objects().len() - fixed;
        let spot = Vec2::from(SPOTS[turn % SPOTS.len()])
            + Vec2::new(0.031, -0.023) * (turn / SPOTS.len() % 5) as f32;
        let kinds = [ObjectKind::Terrain, ObjectKind::Water, ObjectKind::Ground, ObjectKind::Pool];
        // Where the terrain is hidden, a model that is being viewed takes its place.
        let viewed = document.objects_of(ObjectKind::Model).take(usize::from(!document.shows_terrain()));
        let grounds = kinds.into_iter().flat_map(|kind| document.objects_of(kind)).chain(viewed);
        let rays = [0.0, 0.08, 0.16].map(|lower| camera.ray(spot + Vec2::Y * lower, self.aspect));
        let found = rays
            .iter()
            .find_map(|&ray| Some((ray, self.first_hit(document, camera.eye(), ray, grounds.clone())?.1)));
        let (ray, away) = found
            .filter(|(_, away)| *away < document.terrain().basis.size * 2.0)
            .unwrap_or((rays[0], camera.reach));
        (camera.eye() + ray * away, roughly((away * camera.half_view(self.aspect).x * 0.2).max(0.01)))
    }

    fn plain(&self, document: &Document, kind: ObjectKind) -> Option<(Place, Body)> {
        let ((point, size), camera) = (self.landing(document), self.camera(document));
        let standing = |height: f32| Place::default().at(rounded(point + Vec3::Y * size * height));
        let mut body = Body::plain(kind)?;
        let place = match &mut body {
            Body::Terrain(terrain) => {
                let Terrain { basis, material, gullies, .. } = *document.terrain();
                **terrain = Terrain { material, gullies, ..Terrain::default() };
                terrain.basis.seed = basis.seed.wrapping_add(document.objects().len() as u32);
                (terrain.basis.resolution, terrain.basis.size, terrain.basis.height) = (513, 4000.0, 1100.0);
                (terrain.landform.shape, terrain.landform.width, terrain.drainage.amount) =
                    (Shape::Dome, 1.0, 0.7);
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

    fn fitted(&self, document: &Document, model: &Model) -> Place {
        let (point, size) = self.landing(document);
        let scale = roughly(size * 1.3 / model.size().max_element()).clamp(1e-4, 1e7);
        let base = model.bounds[0].midpoint(model.bounds[1]).with_y(model.bounds[0].y);
        Place::default().at(rounded(point - base * scale)).scaled_to(Vec3::splat(scale))
    }

    /// On a mesh, a layer starts as small things that show its layout.
    fn first_rules(
        &self,
        document: &Document,
        on: Option<ObjectId>,
        count: usize,
    ) -> Result<Rules, EngineError> {
        let Some(host) = on else { return Ok(Rules { size: 12.0, ..Rules::default() }) };
        let size =
            self.bounding_sphere(document, document.object(host)?).1 * 0.4 / (count.max(1000) as f32).sqrt();
        Ok(Rules {
            count: count as u32,
            size: roughly(size).clamp(0.001, 1e4),
            slope: 60.0,
            ..Rules::default()
        })
    }
}

impl Lands {
    pub(crate) async fn spawn(
        &self,
        document: &Document,
        request: SpawnRequest<'_>,
    ) -> Result<(Vec<Command>, Vec<String>), EngineError> {
        let add = |name, place, body, assets| Command::Add { name, place, body, assets };
        let layer = |name, layer, assets| add(name, Place::default(), Body::Layer(layer), assets);
        if let SpawnRequest::View(file) = request {
            return self
                .import_named(file, ModelOptions::WHOLE)
                .await
                .map(|imported| (viewer(&imported), imported.warnings));
        }
        let query = self.query(document).await?;
        Ok(match request {
            SpawnRequest::Plain(kind) => {
                let (place, body) = query
                    .plain(document, kind)
                    .ok_or_else(|| EngineError::Input("a model needs a file".to_owned()))?;
                (vec![add(titled(document, kind), place, body, Vec::new())], Vec::new())
            }
            SpawnRequest::Model(file) | SpawnRequest::View(file) => {
                let imported = self.import_named(file, ModelOptions::WHOLE).await?;
                (
                    vec![add(
                        stem(file),
                        query.fitted(document, &imported.model),
                        model_body(&imported),
                        imported.assets,
                    )],
                    imported.warnings,
                )
            }
            SpawnRequest::Layer { file: None, on } => {
                let rules = Rules {
                    specimen: Specimen::Rocks,
                    aligned: true,
                    ..query.first_rules(document, on, 1000)?
                };
                let rules = Rules { size: rules.size.min(2.0), ..rules };
                (
                    vec![layer(
                        titled(document, ObjectKind::Layer),
                        Layer { rules, on, ..Layer::default() },
                        Vec::new(),
                    )],
                    Vec::new(),
                )
            }
            SpawnRequest::Layer { file: Some(file), on } => {
                let rules = query.first_rules(document, on, 1000)?;
                let options = ModelOptions { up: rules.up, variants: rules.variants };
                let Imported { file: model, assets, warnings, .. } = self.import_named(file, options).await?;
                (
                    vec![layer(
                        stem(file),
                        Layer { rules, on, model: Some(model), ..Layer::default() },
                        assets,
                    )],
                    warnings,
                )
            }
            SpawnRequest::Layout { file, on } => {
                let points = self.read(file, read_layout)?;
                let rules = Rules {
                    specimen: Specimen::Mixed,
                    count: 0,
                    ..query.first_rules(document, on, points.len())?
                };
                let asset = Asset::new(bytemuck::cast_slice(&points).to_vec());
                (
                    vec![layer(
                        stem(file),
                        Layer { rules, on, layout: Some(asset.id().clone()), ..Layer::default() },
                        vec![asset],
                    )],
                    Vec::new(),
                )
            }
        })
    }

    async fn import_named(&self, file: &str, options: ModelOptions) -> Result<Imported, EngineError> {
        self.import_model(file, options).await.map_err(|error| named(file, &error))
    }

    fn read<T>(
        &self,
        file: &str,
        read: fn(&str, &Files) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let files = self.files.borrow();
        let read = files
            .as_ref()
            .ok_or_else(|| EngineError::Input("no files can be read here".to_owned()))
            .and_then(|files| read(file, files));
        read.map_err(|error| named(file, &error))
    }
}

fn named(file: &str, error: &EngineError) -> EngineError {
    EngineError::Input(format!("{}: {error}", quoted(base_name(file))))
}

fn read_layout(file: &str, files: &Files) -> Result<Vec<burysu_formats::LayoutPoint>, EngineError> {
    let points = LayoutFormat::of(file)?
        .read(&files(file, None).map_err(|error| EngineError::Input(error.to_string()))?)?;
    let fault = match points.iter().position(|point| !point.iter().all(|value| value.abs() < 1e9)) {
        Some(index) => format!("point {index} is NaN, infinite or too far out"),
        None if !(1..=MOST_IN_LAYER as usize).contains(&points.len()) => {
            format!("it has {} points, and a layer takes 1 to {MOST_IN_LAYER}", points.len())
        }
        None => return Ok(points),
    };
    Err(EngineError::Input(fault))
}

/// A fresh scene of one mesh at its own coordinates, on a floor. The hidden terrain only sets the pace of the camera.
fn viewer(imported: &Imported) -> Vec<Command> {
    let (floor, size) = (imported.model.bounds[0].y, imported.model.size().max_element());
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
