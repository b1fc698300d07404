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
use crate::resting::{self, Solid};
use crate::shape::Part;
use crate::stands::{self, Ground};
use crate::tin::{Finder, Tin};
use crate::{Bundle, ExportError, Order, Picture, Plant, Shape, Stand, Thing, World};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// Instances are grouped into this many cells a side, so that a viewer can skip those out of sight.
const CELLS: f32 = 4.0;
const LAND: &str = "terrain";
const OBJECT: &str = "object_";

pub(crate) fn write(
    mut world: World,
    order: &Order,
    name: &str,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    let (field, mut writer, mut roots) = (world.field.clone(), Writer::default(), Vec::new());
    let tin = world.shows_land.then(|| Tin::of(&field, order)).transpose()?;
    let finder = tin.as_ref().map(|tin| Finder::new(&tin.positions, &tin.triangles, field.grid));
    let height = |place| finder.as_ref().map_or(0.0, |finder| finder.height(place));
    let poses = if tin.is_some() { resting::settle(&mut world, &height, bundle) } else { Vec::new() };
    let surface = tin.as_ref().filter(|_| world.stands.iter().any(Stand::is_on_land));
    let surface = surface.map(|tin| surface_of(&tin.positions, &tin.triangles)).transpose()?;
    let ground = surface.as_ref().map(|surface| Ground { surface, height: &height, stretch: Vec2::ONE });
    stands::seat(&mut world, ground.as_ref(), bundle)?;
    drop(surface);
    if let Some(tin) = &tin {
        let mesh = writer.mesh(LAND, &land(tin, &world)?, true);
        roots.push(writer.push("nodes", json!({ "name": LAND, "mesh": mesh })));
    }
    roots.extend(things(&mut writer, &world.things));
    for stand in &world.stands {
        let children = match order.no_instancing {
            true => one_by_one(&mut writer, stand),
            false => instanced(&mut writer, stand, field.grid.extent()),
        };
        let group = json!({ "name": stand.name, "children": children, "extras": { "layer": stand.layer } });
        roots.push(writer.push("nodes", group));
    }
    if roots.is_empty() {
        return Err(ExportError::Order(
            "everything in the scene is hidden, so there is nothing to write".into(),
        ));
    }
    if !world.stands.is_empty() && !order.no_instancing {
        writer.push("extensionsUsed", INSTANCING.into());
    }
    roots.push(camera(&mut writer, &world.camera, field.grid.extent().length()));
    let extras = json!({ "sun": world.sun.to_array(), "orbit_distance": world.camera.reach });
    let file = writer
        .finish(json!({ "nodes": roots, "extras": extras }), !name.to_lowercase().ends_with(".gltf"))?;

    let read = read(&file)?;
    let ground = read.meshes.iter().find(|mesh| mesh.name == LAND);
    let (positions, triangles) =
        ground.map_or((&[][..], &[][..]), |mesh| (&mesh.positions[..], &mesh.triangles[..]));
    if let Some(tin) = &tin {
        let finder = Finder::new(positions, triangles, field.grid);
        tin.check(&field, &finder, bundle);
        resting::check(
            &poses,
            &solids(&read, &world.things),
            field.grid,
            &|place| finder.height(place),
            bundle,
        );
    }
    let surface = surface_of(positions, triangles);
    let origins = Vec::from_iter(world.stands.iter().map(|stand| origins(&read, &stand.name)));
    stands::check(&world.stands, &origins, surface.as_ref().ok(), bundle);
    let entry =
        |stand: &Stand| json!({ "name": stand.name, "layer": stand.layer, "count": stand.plants.len() });
    bundle.note("plants", world.stands.iter().map(entry).collect());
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
fn solids<'a>(read: &'a MeshScene, things: &[Thing]) -> Vec<Solid<'a>> {
    let parts =
        read.instances.iter().map(|instance| (instance.world_from_local, &read.meshes[instance.mesh]));
    let mut parts =
        parts.filter(|(_, mesh)| mesh.name.starts_with(OBJECT)).map(|(at, mesh)| (at, &mesh.positions[..]));
    things.iter().map(|thing| parts.by_ref().take(thing.shape.0.len()).collect()).collect()
}

/// A `.glb` of some things, and whether it reads back with all their triangles. `check` sees them as they were read.
pub(crate) fn model(all: &[Thing], check: impl FnOnce(&[Solid])) -> Result<(Vec<u8>, bool), ExportError> {
    let mut writer = Writer::default();
    let roots = things(&mut writer, all);
    let file = writer.finish(json!({ "nodes": roots }), true)?;
    let triangles: usize =
        all.iter().flat_map(|thing| thing.shape.0.iter()).map(|part| part.triangles.len()).sum();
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

fn land(tin: &Tin, world: &World) -> Result<Shape, ExportError> {
    let mut normals = vec![Vec3::ZERO; tin.positions.len()];
    for triangle in &tin.triangles {
        let [a, b, c] = triangle.map(|at| tin.positions[at as usize]);
        triangle.iter().for_each(|&at| normals[at as usize] += (b - a).cross(c - a));
    }
    // The corners lie at the centres of the corner pixels.
    let pixels = Vec2::from(world.paint.sides.map(|side| side as f32));
    let in_picture =
        |position: &Vec3| position.xz() / world.field.grid.extent() * (pixels - 1.0) / pixels + 0.5;
    Ok(Shape(Rc::new([Part {
        positions: tin.positions.clone(),
        normals: normals.into_iter().map(|normal| normal.normalize_or(Vec3::Y)).collect(),
        in_picture: tin.positions.iter().map(in_picture).collect(),
        triangles: tin.triangles.clone(),
        picture: Some(Picture::opaque(world.paint.sides, &world.paint.colours)?),
        ..Part::default()
    }])))
}

fn node(mesh: usize, position: Vec3, turn: Quat, scale: Vec3) -> Value {
    let (translation, rotation, scale) = (position.to_array(), turn.normalize().to_array(), scale.to_array());
    json!({ "mesh": mesh, "translation": translation, "rotation": rotation, "scale": scale })
}

/// Nodes bear the user's names. Meshes bear ours, by which the checks find them.
fn things(writer: &mut Writer, things: &[Thing]) -> Vec<usize> {
    let mut meshes = HashMap::new();
    let add = |(index, Thing { name, place, shape, .. }): (usize, &Thing)| {
        let write = || writer.mesh(&format!("{OBJECT}{index}"), shape, false);
        let mesh = *meshes.entry(shape.0.as_ptr()).or_insert_with(write);
        let mut node = node(mesh, place.position(), place.rotation(), place.scale());
        node["name"] = name.as_str().into();
        writer.push("nodes", node)
    };
    things.iter().enumerate().map(add).collect()
}

fn one_by_one(writer: &mut Writer, stand: &Stand) -> Vec<usize> {
    let mesh = writer.mesh(&stand.name, &stand.shape, false);
    let add = |plant: &Plant| {
        writer.push("nodes", node(mesh, plant.position, plant.turn, Vec3::splat(plant.scale)))
    };
    stand.plants.iter().map(add).collect()
}

fn instanced(writer: &mut Writer, stand: &Stand, extent: Vec2) -> Vec<usize> {
    let (mesh, mut cells) =
        (writer.mesh(&stand.name, &stand.shape, false), BTreeMap::<_, Vec<&Plant>>::new());
    for plant in &stand.plants {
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
            (format!("{}_x{x}_y{y}", stand.name), json!({ INSTANCING: { "attributes": attributes } }));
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
