//! The scene as one glTF file, and single models for the engines.

mod writer;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use burysu_formats::{MeshScene, read_mesh_scene};
use burysu_scatter::{MeshPart, Surface};
use burysu_scene::Camera;
use glam::{DMat4, Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use serde_json::{Value, json};

use self::writer::Writer;
use crate::grounding::{self, Solid};
use crate::plants::{self, WrittenTerrain};
use crate::shape::Part;
use crate::tin::{HeightLookup, Tin};
use crate::{Bundle, ExportError, ExportOptions, ExportScene, MeshObject, Picture, Plant, PlantBatch, Shape};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// Instances are grouped into this many cells a side, so that a viewer can skip those out of sight.
const CELLS: f32 = 4.0;
const LAND: &str = "terrain";
const OBJECT: &str = "object_";

pub(crate) fn write(
    mut scene: ExportScene,
    options: &ExportOptions,
    name: &str,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    let (field, mut writer, mut roots) = (scene.field.clone(), Writer::default(), Vec::new());
    let tin = scene.shows_land.then(|| Tin::of(&field, options)).transpose()?;
    let lookup = tin.as_ref().map(|tin| HeightLookup::new(&tin.positions, &tin.triangles, field.grid));
    let height = |place| lookup.as_ref().map_or(0.0, |lookup| lookup.height(place));
    let poses = if tin.is_some() { grounding::settle(&mut scene, &height, bundle) } else { Vec::new() };
    let surface = tin.as_ref().filter(|_| scene.batches.iter().any(PlantBatch::is_on_land));
    let surface = surface.map(|tin| surface_of(&tin.positions, &tin.triangles)).transpose()?;
    let ground =
        surface.as_ref().map(|surface| WrittenTerrain { surface, height: &height, stretch: Vec2::ONE });
    plants::seat(&mut scene, ground.as_ref(), bundle)?;
    drop(surface);
    if let Some(tin) = &tin {
        let mesh = writer.mesh(LAND, &land(tin, &scene)?, true);
        roots.push(writer.push("nodes", json!({ "name": LAND, "mesh": mesh })));
    }
    roots.extend(objects(&mut writer, &scene.objects));
    for batch in &scene.batches {
        let children = match options.no_instancing {
            true => one_by_one(&mut writer, batch),
            false => instanced(&mut writer, batch, field.grid.extent()),
        };
        let group = json!({ "name": batch.name, "children": children, "extras": { "layer": batch.layer } });
        roots.push(writer.push("nodes", group));
    }
    if roots.is_empty() {
        return Err(ExportError::Order(
            "everything in the scene is hidden, so there is nothing to write".into(),
        ));
    }
    if !scene.batches.is_empty() && !options.no_instancing {
        writer.push("extensionsUsed", INSTANCING.into());
    }
    roots.push(camera(&mut writer, &scene.camera, field.grid.extent().length()));
    let extras = json!({ "sun": scene.sun.to_array(), "orbit_distance": scene.camera.reach });
    let file = writer
        .finish(json!({ "nodes": roots, "extras": extras }), !name.to_lowercase().ends_with(".gltf"))?;

    let read = read(&file)?;
    let ground = read.meshes.iter().find(|mesh| mesh.name == LAND);
    let (positions, triangles) =
        ground.map_or((&[][..], &[][..]), |mesh| (&mesh.positions[..], &mesh.triangles[..]));
    if let Some(tin) = &tin {
        let lookup = HeightLookup::new(positions, triangles, field.grid);
        tin.check(&field, &lookup, bundle);
        grounding::check(
            &poses,
            &solids(&read, &scene.objects),
            field.grid,
            &|place| lookup.height(place),
            bundle,
        );
    }
    let surface = surface_of(positions, triangles);
    let origins = Vec::from_iter(scene.batches.iter().map(|batch| origins(&read, &batch.name)));
    plants::check(&scene.batches, &origins, surface.as_ref().ok(), bundle);
    let entry =
        |batch: &PlantBatch| json!({ "name": batch.name, "layer": batch.layer, "count": batch.plants.len() });
    bundle.note("plants", scene.batches.iter().map(entry).collect());
    bundle.add(name, file);
    Ok(())
}

fn surface_of(positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<Surface<'static>, burysu_scatter::Error> {
    Surface::from_parts(&[MeshPart {
        positions,
        triangles,
        world_from_local: DMat4::IDENTITY,
        density: None,
    }])
}

/// Each thing as it was read back. Instances come in the order of their nodes, one for each part.
fn solids<'a>(read: &'a MeshScene, objects: &[MeshObject]) -> Vec<Solid<'a>> {
    let parts =
        read.instances.iter().map(|instance| (instance.world_from_local, &read.meshes[instance.mesh]));
    let mut parts =
        parts.filter(|(_, mesh)| mesh.name.starts_with(OBJECT)).map(|(at, mesh)| (at, &mesh.positions[..]));
    objects.iter().map(|object| parts.by_ref().take(object.shape.0.len()).collect()).collect()
}

/// A `.glb` of some things, and whether it reads back with all their triangles. `check` sees them as they were read.
pub(crate) fn model(
    all: &[MeshObject],
    check: impl FnOnce(&[Solid]),
) -> Result<(Vec<u8>, bool), ExportError> {
    let mut writer = Writer::default();
    let roots = objects(&mut writer, all);
    let file = writer.finish(json!({ "nodes": roots }), true)?;
    let triangles: usize =
        all.iter().flat_map(|object| object.shape.0.iter()).map(|part| part.triangles.len()).sum();
    let read = read(&file)?;
    check(&solids(&read, all));
    let is_whole = read.summary().triangles == triangles as u64;
    Ok((file, is_whole))
}

fn read(file: &[u8]) -> Result<MeshScene, ExportError> {
    Ok(read_mesh_scene(file, |_| Err(std::io::ErrorKind::NotFound.into()))?)
}

/// Of each copy of the mesh with this name.
fn origins(scene: &MeshScene, name: &str) -> Vec<Vec3> {
    let first_part = scene.meshes.iter().position(|mesh| mesh.name == name);
    let copies = scene.instances.iter().filter(|instance| Some(instance.mesh) == first_part);
    copies.map(|instance| instance.world_from_local.w_axis.truncate().as_vec3()).collect()
}

fn land(tin: &Tin, scene: &ExportScene) -> Result<Shape, ExportError> {
    let mut normals = vec![Vec3::ZERO; tin.positions.len()];
    for triangle in &tin.triangles {
        let [a, b, c] = triangle.map(|at| tin.positions[at as usize]);
        triangle.iter().for_each(|&at| normals[at as usize] += (b - a).cross(c - a));
    }
    // The corners lie at the centres of the corner pixels.
    let pixels = Vec2::from(scene.material.sides.map(|side| side as f32));
    let in_picture =
        |position: &Vec3| position.xz() / scene.field.grid.extent() * (pixels - 1.0) / pixels + 0.5;
    Ok(Shape(Rc::new([Part {
        positions: tin.positions.clone(),
        normals: normals.into_iter().map(|normal| normal.normalize_or(Vec3::Y)).collect(),
        in_picture: tin.positions.iter().map(in_picture).collect(),
        triangles: tin.triangles.clone(),
        picture: Some(Picture::opaque(scene.material.sides, &scene.material.colours)?),
        ..Part::default()
    }])))
}

fn node(mesh: usize, position: Vec3, turn: Quat, scale: Vec3) -> Value {
    let (translation, rotation, scale) = (position.to_array(), turn.normalize().to_array(), scale.to_array());
    json!({ "mesh": mesh, "translation": translation, "rotation": rotation, "scale": scale })
}

/// Nodes bear the user's names. Meshes bear ours, by which the checks find them.
fn objects(writer: &mut Writer, objects: &[MeshObject]) -> Vec<usize> {
    let mut meshes = HashMap::new();
    let add = |(index, MeshObject { name, place, shape, .. }): (usize, &MeshObject)| {
        let write = || writer.mesh(&format!("{OBJECT}{index}"), shape, false);
        let mesh = *meshes.entry(shape.0.as_ptr()).or_insert_with(write);
        let mut node = node(mesh, place.position(), place.rotation(), place.scale());
        node["name"] = name.as_str().into();
        writer.push("nodes", node)
    };
    objects.iter().enumerate().map(add).collect()
}

fn one_by_one(writer: &mut Writer, batch: &PlantBatch) -> Vec<usize> {
    let mesh = writer.mesh(&batch.name, &batch.shape, false);
    let add = |plant: &Plant| {
        writer.push("nodes", node(mesh, plant.position, plant.turn, Vec3::splat(plant.scale)))
    };
    batch.plants.iter().map(add).collect()
}

fn instanced(writer: &mut Writer, batch: &PlantBatch, extent: Vec2) -> Vec<usize> {
    let (mesh, mut cells) =
        (writer.mesh(&batch.name, &batch.shape, false), BTreeMap::<_, Vec<&Plant>>::new());
    for plant in &batch.plants {
        let cell = ((plant.position.xz() / extent + 0.5) * CELLS).clamp(Vec2::ZERO, Vec2::splat(CELLS - 1.0));
        cells.entry(cell.as_uvec2().to_array()).or_default().push(plant);
    }
    let add = |([x, y], plants): ([u32; 2], Vec<&Plant>)| {
        let attributes = json!({
            "TRANSLATION": writer.for_instances(plants.iter().map(|plant| plant.position)),
            "ROTATION": writer.for_instances(plants.iter().map(|plant| plant.turn.normalize().to_array())),
            "SCALE": writer.for_instances(plants.iter().map(|plant| [plant.scale; 3])),
        });
        let (name, extensions) =
            (format!("{}_x{x}_y{y}", batch.name), json!({ INSTANCING: { "attributes": attributes } }));
        writer.push("nodes", json!({ "name": name, "mesh": mesh, "extensions": extensions }))
    };
    cells.into_iter().map(add).collect()
}

fn camera(writer: &mut Writer, camera: &Camera, span: f32) -> usize {
    let (field_of_view, far) =
        (2.0 * camera.half_view(16.0 / 9.0).y.atan(), (span + camera.eye().length()) * 4.0);
    let lens = json!({ "yfov": field_of_view, "znear": (camera.reach * 0.002).min(far * 1e-4), "zfar": far });
    let lens = writer.push("cameras", json!({ "type": "perspective", "perspective": lens }));
    let turn = Quat::from_mat3(&Mat3::from_cols(camera.right(), camera.up(), -camera.forward())).normalize();
    let (translation, rotation) = (camera.eye().to_array(), turn.to_array());
    writer.push(
        "nodes",
        json!({ "name": "camera", "camera": lens, "translation": translation, "rotation": rotation }),
    )
}
