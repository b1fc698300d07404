//! The scene as one glTF file, and single models for the engines.
//!
//! The terrain is simplified first, and the objects and plants are put on those triangles. The finished file is then
//! read back by the importer, and the checks see only what that found.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use burysu_formats::{GltfWriter, MeshScene, read_mesh_scene};
use burysu_scatter::{MeshPart, Surface};
use burysu_scene::Camera;
use burysu_terrain::Grid;
use glam::{DMat4, Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use gltf_json::scene::UnitQuaternion;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Extras, Index, Mesh, Node, camera, extensions};
use serde_json::{Value, json};

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::gltf_mesh::mesh;
use crate::grounding::{self, Solid};
use crate::options::ExportOptions;
use crate::plants::{self, WrittenTerrain};
use crate::scene::{ExportScene, MeshObject, Plant, PlantBatch};
use crate::shape::{EncodedImage, ExportMesh, Part};
use crate::tin::{HeightLookup, Tin};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// Instances are grouped into this many cells a side, so that a viewer can skip those out of sight.
const CELLS: f32 = 4.0;
const LAND: &str = "terrain";
const OBJECT: &str = "object_";
/// In bytes. With the copies that checking makes, a browser has memory for no more.
const LARGEST_BUFFER: usize = 512 << 20;
/// The least and the most pixels along the terrain's picture. Phones take a texture of 2048.
const TEXTURE_SIDES: [u32; 2] = [256, 2048];

/// Of the terrain's picture, which has two pixels for each sample where it may.
pub(crate) fn texture_sides(grid: Grid) -> [u32; 2] {
    let [least, most] = TEXTURE_SIDES;
    grid.with_resolution((grid.columns.max(grid.rows) * 2).clamp(least, most)).sides()
}

pub(crate) fn write(
    mut scene: ExportScene,
    options: &ExportOptions,
    name: &str,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    let field = scene.field.clone();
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
    let mut writer = GltfWriter::default();
    let mut roots = Vec::new();
    if let Some(tin) = &tin {
        let mesh = mesh(&mut writer, LAND, &land(tin, &scene)?, true);
        roots.push(writer.root.push(Node {
            name: Some(LAND.to_owned()),
            mesh: Some(mesh),
            ..Node::default()
        }));
    }
    roots.extend(objects(&mut writer, &scene.objects));
    for batch in &scene.batches {
        let children = match options.no_instancing {
            true => one_by_one(&mut writer, batch),
            false => instanced(&mut writer, batch, field.grid.extent()),
        };
        roots.push(writer.root.push(Node {
            name: Some(batch.name.clone()),
            children: Some(children),
            extras: extras(json!({ "layer": batch.layer })),
            ..Node::default()
        }));
    }
    if roots.is_empty() {
        return Err(ExportError::NothingShown);
    }
    if !scene.batches.is_empty() && !options.no_instancing {
        writer.root.extensions_used.push(INSTANCING.to_owned());
    }
    roots.push(camera(&mut writer, &scene.camera, field.grid.extent().length()));
    writer.scene(roots, extras(json!({ "sun": scene.sun.to_array(), "orbit_distance": scene.camera.reach })));
    check_size(&writer)?;
    let file = if name.to_lowercase().ends_with(".gltf") { writer.into_gltf() } else { writer.into_glb() };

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

/// Each object as it was read back. Instances come in the order of their nodes, one for each part.
fn solids<'a>(read: &'a MeshScene, objects: &[MeshObject]) -> Vec<Solid<'a>> {
    let parts =
        read.instances.iter().map(|instance| (instance.world_from_local, &read.meshes[instance.mesh]));
    let mut parts =
        parts.filter(|(_, mesh)| mesh.name.starts_with(OBJECT)).map(|(at, mesh)| (at, &mesh.positions[..]));
    objects.iter().map(|object| parts.by_ref().take(object.shape.0.len()).collect()).collect()
}

/// A `.glb` of some objects, and whether it reads back with all their triangles. `check` sees them as they were read.
pub(crate) fn model(
    all: &[MeshObject],
    check: impl FnOnce(&[Solid]),
) -> Result<(Vec<u8>, bool), ExportError> {
    let mut writer = GltfWriter::default();
    let roots = objects(&mut writer, all);
    writer.scene(roots, None);
    check_size(&writer)?;
    let file = writer.into_glb();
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

fn land(tin: &Tin, scene: &ExportScene) -> Result<ExportMesh, ExportError> {
    let mut normals = vec![Vec3::ZERO; tin.positions.len()];
    for triangle in &tin.triangles {
        let [a, b, c] = triangle.map(|at| tin.positions[at as usize]);
        triangle.iter().for_each(|&at| normals[at as usize] += (b - a).cross(c - a));
    }
    // The corners lie at the centres of the corner pixels.
    let pixels = Vec2::from(scene.material.sides.map(|side| side as f32));
    let in_picture =
        |position: &Vec3| position.xz() / scene.field.grid.extent() * (pixels - 1.0) / pixels + 0.5;
    Ok(ExportMesh(Rc::new([Part {
        positions: tin.positions.clone(),
        normals: normals.into_iter().map(|normal| normal.normalize_or(Vec3::Y)).collect(),
        in_picture: tin.positions.iter().map(in_picture).collect(),
        triangles: tin.triangles.clone(),
        picture: Some(EncodedImage::opaque(scene.material.sides, &scene.material.colours)?),
        ..Part::default()
    }])))
}

fn check_size(writer: &GltfWriter) -> Result<(), ExportError> {
    match writer.buffer_length() > LARGEST_BUFFER {
        true => Err(ExportError::TooLarge { limit: LARGEST_BUFFER }),
        false => Ok(()),
    }
}

fn extras(value: Value) -> Extras {
    serde_json::value::to_raw_value(&value).ok()
}

fn placed(position: Vec3, turn: Quat) -> Node {
    Node {
        translation: Some(position.into()),
        rotation: Some(UnitQuaternion(turn.normalize().into())),
        ..Node::default()
    }
}

fn instance(mesh: Index<Mesh>, position: Vec3, turn: Quat, scale: Vec3) -> Node {
    Node { mesh: Some(mesh), scale: Some(scale.into()), ..placed(position, turn) }
}

/// Nodes bear the user's names. Meshes bear ours, by which the checks find them.
fn objects(writer: &mut GltfWriter, objects: &[MeshObject]) -> Vec<Index<Node>> {
    let mut meshes = HashMap::new();
    let add = |(index, MeshObject { name, place, shape, .. }): (usize, &MeshObject)| {
        let write = || mesh(writer, &format!("{OBJECT}{index}"), shape, false);
        let mesh = *meshes.entry(shape.0.as_ptr()).or_insert_with(write);
        let node = instance(mesh, place.position(), place.rotation(), place.scale());
        writer.root.push(Node { name: Some(name.clone()), ..node })
    };
    objects.iter().enumerate().map(add).collect()
}

fn one_by_one(writer: &mut GltfWriter, batch: &PlantBatch) -> Vec<Index<Node>> {
    let mesh = mesh(writer, &batch.name, &batch.shape, false);
    let add = |plant: &Plant| {
        writer.root.push(instance(mesh, plant.position, plant.turn, Vec3::splat(plant.scale)))
    };
    batch.plants.iter().map(add).collect()
}

fn instanced(writer: &mut GltfWriter, batch: &PlantBatch, extent: Vec2) -> Vec<Index<Node>> {
    let mesh = mesh(writer, &batch.name, &batch.shape, false);
    let mut cells = BTreeMap::<_, Vec<&Plant>>::new();
    for plant in &batch.plants {
        let cell = ((plant.position.xz() / extent + 0.5) * CELLS).clamp(Vec2::ZERO, Vec2::splat(CELLS - 1.0));
        cells.entry(cell.as_uvec2().to_array()).or_default().push(plant);
    }
    let add = |([x, y], plants): ([u32; 2], Vec<&Plant>)| {
        let positions = Vec::from_iter(plants.iter().map(|plant| plant.position));
        let turns = Vec::from_iter(plants.iter().map(|plant| plant.turn.normalize().to_array()));
        let scales = Vec::from_iter(plants.iter().map(|plant| [plant.scale; 3]));
        let attributes = json!({
            "TRANSLATION": writer.instance_attribute(&positions),
            "ROTATION": writer.instance_attribute(&turns),
            "SCALE": writer.instance_attribute(&scales),
        });
        let mut extensions = extensions::scene::Node::default();
        extensions.others.insert(INSTANCING.to_owned(), json!({ "attributes": attributes }));
        writer.root.push(Node {
            name: Some(format!("{}_x{x}_y{y}", batch.name)),
            mesh: Some(mesh),
            extensions: Some(extensions),
            ..Node::default()
        })
    };
    cells.into_iter().map(add).collect()
}

/// `span` is the terrain's diagonal.
fn camera(writer: &mut GltfWriter, camera: &Camera, span: f32) -> Index<Node> {
    /// The far plane leaves room to pull back, and the near one to close in on what is orbited.
    const FAR_PER_SPAN: f32 = 4.0;
    const NEAR_PER_REACH: f32 = 0.002;
    const NEAR_PER_FAR: f32 = 1e-4;
    let far = (span + camera.eye().length()) * FAR_PER_SPAN;
    let perspective = camera::Perspective {
        yfov: 2.0 * camera.half_view(16.0 / 9.0).y.atan(),
        znear: (camera.reach * NEAR_PER_REACH).min(far * NEAR_PER_FAR),
        zfar: Some(far),
        aspect_ratio: None,
        extensions: None,
        extras: None,
    };
    let lens = writer.root.push(gltf_json::Camera {
        type_: Valid(camera::Type::Perspective),
        perspective: Some(perspective),
        orthographic: None,
        name: None,
        extensions: None,
        extras: None,
    });
    let turn = Quat::from_mat3(&Mat3::from_cols(camera.right(), camera.up(), -camera.forward()));
    writer.root.push(Node {
        name: Some("camera".to_owned()),
        camera: Some(lens),
        ..placed(camera.eye(), turn)
    })
}
