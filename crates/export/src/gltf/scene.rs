//! The scene as one glTF file.

use std::collections::{BTreeMap, HashMap};

use burysu_formats::MeshScene;
use burysu_geometry::Wrap;
use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Mesh, Node, camera};
use serde_json::{Value, json};

use super::writer::{SceneWriter, extras, instance, node_extension, placed, read, solids};
use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::look::GroundTile;
use crate::mesh_scene::{LAND, ReadScene, SettledScene};
use crate::options::ExportOptions;
use crate::picture::Picture;
use crate::plants::batch::{Drawing, Plant, PlantBatch};
use crate::plants::checks::PlantEntry;
use crate::saved::SavedExport;
use crate::scene::ExportScene;
use crate::shape::Part;

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// Instances are grouped into this many cells a side, so that a viewer can skip those out of sight.
const CELLS: f32 = 4.0;

/// Who will read it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reader {
    /// It holds the ground's tiles too, and only the levels of detail that its plants use.
    Any,
    /// Our page, which finds the tiles beside it and picks the plants' levels as the camera moves.
    Page,
}

pub(crate) fn write(
    settled: &SettledScene,
    options: &ExportOptions,
    name: &str,
    reader: Reader,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    let SettledScene { scene, land, .. } = settled;
    let lighting = &scene.look.lighting;
    let mut writer = SceneWriter::default();
    if let Some(land) = land {
        let mesh = Some(writer.meshes.mesh(LAND, land));
        let layers = (reader == Reader::Any).then(|| json!({ "layers": add_tiles(&mut writer, scene) }));
        writer.add_root(LAND, Node { mesh, extras: layers.and_then(extras), ..Node::default() });
    }
    writer.add_objects(&scene.objects);
    scene.batches.iter().for_each(|batch| add_batch(&mut writer, batch, scene, options, reader));
    if !scene.batches.is_empty() && !options.no_instancing {
        writer.meshes.use_extension(INSTANCING);
        // A reader that lacks it must refuse the file, and not show one plant where there are thousands.
        writer.meshes.gltf.root.extensions_required.push(INSTANCING.to_owned());
    }
    add_camera(&mut writer, settled);
    let shining = Quat::from_rotation_arc(Vec3::Z, lighting.to_sun.normalize_or(Vec3::Y));
    writer.add_light("sun", "directional", lighting.sun, placed(Vec3::ZERO, shining));
    writer.add_lamps(&lighting.lamps);
    let own = json!({ "sun": lighting.to_sun.to_array(), "orbit_distance": scene.camera.reach });
    let file = writer.finish(extras(own), name.to_lowercase().ends_with(".gltf"))?;

    let read = read(&file)?;
    settled.check(&found_in(&read, &settled.entries()), &solids(&read, &scene.objects), bundle);
    bundle.add(name, file);
    Ok(())
}

pub(crate) fn audit(saved: &SavedExport, bundle: &mut Bundle) -> Result<(), ExportError> {
    let entries: Vec<PlantEntry> = saved.get("plants")?;
    found_in(&read(saved.file_ending(&[".glb", ".gltf"])?.1)?, &entries).audit(saved, &entries, bundle)
}

fn found_in(read: &MeshScene, entries: &[PlantEntry]) -> ReadScene {
    let batches =
        HashMap::<_, _>::from_iter(entries.iter().enumerate().map(|(at, entry)| (entry.name.as_str(), at)));
    // A mesh is read as its parts, of which the first stands for all.
    let batch_of = Vec::from_iter(read.meshes.iter().enumerate().map(|(index, mesh)| {
        let is_first = index.checked_sub(1).is_none_or(|before| read.meshes[before].name != mesh.name);
        batches.get(mesh.name.split("_lod").next()?).filter(|_| is_first).copied()
    }));
    let mut found = ReadScene { origins: vec![Vec::new(); entries.len()], ..ReadScene::default() };
    for instance in &read.instances {
        let (mesh, matrix) = (&read.meshes[instance.mesh], instance.world_from_local);
        if let Some(batch) = batch_of[instance.mesh] {
            found.origins[batch].push(matrix.w_axis.truncate().as_vec3());
        } else if mesh.name == LAND {
            found.positions =
                mesh.positions.iter().map(|at| matrix.transform_point3(at.as_dvec3()).as_vec3()).collect();
            found.triangles.clone_from(&mesh.triangles);
        }
    }
    found
}

/// glTF cannot mix materials, so each tile is one that no mesh uses. Gives what mixing them takes.
fn add_tiles(writer: &mut SceneWriter, scene: &ExportScene) -> Vec<Value> {
    let material = &scene.material;
    let maps = material.weights.iter().chain([&material.details]);
    let maps = Vec::from_iter(maps.map(|pixels| Picture::png(None, material.sides, pixels.clone())));
    Picture::encode(&maps);
    let entry = |tile: &GroundTile| {
        let part = Part { pictures: tile.pictures.of_part(), is_ground: true, ..Part::default() };
        let map = if tile.is_detail { maps.len() - 1 } else { tile.channel / 4 };
        json!({
            "title": tile.title,
            "material": writer.meshes.material(&tile.name, &part),
            "size_m": tile.pictures.size.to_array(),
            "shares_texture": writer.meshes.texture(&maps[map], [Wrap::Clamp; 2]).index,
            "channel": tile.channel % 4,
        })
    };
    scene.look.tiles.iter().map(entry).collect()
}

fn add_batch(
    writer: &mut SceneWriter,
    batch: &PlantBatch,
    scene: &ExportScene,
    options: &ExportOptions,
    reader: Reader,
) {
    let levels = batch.levels_from(
        scene.camera.eye(),
        options.plant_detail.unwrap_or_default(),
        if reader == Reader::Page { Drawing::WithOwnLevels } else { Drawing::Rasterised },
    );
    let mut cells = BTreeMap::<_, Vec<&Plant>>::new();
    for (plant, level) in batch.plants.iter().zip(levels) {
        let cell = (plant.position.xz() / scene.field.grid.extent() + 0.5) * CELLS;
        let cell = cell.clamp(Vec2::ZERO, Vec2::splat(CELLS - 1.0)).as_uvec2();
        cells.entry((level, cell.x, cell.y)).or_default().push(plant);
    }
    let mesh = |(level, shape)| {
        let is_used = reader == Reader::Page || cells.keys().any(|key| key.0 == level);
        is_used.then(|| writer.meshes.mesh(&batch.level_name(level), shape))
    };
    let meshes = Vec::from_iter(batch.model.levels.iter().enumerate().map(mesh));
    let mut children = Vec::new();
    for ((level, x, y), plants) in cells {
        let Some(mesh) = meshes[level] else { continue };
        if options.no_instancing {
            let nodes = plants
                .iter()
                .map(|plant| instance(mesh, plant.position, plant.turn, Vec3::splat(plant.scale)));
            children.extend(nodes.map(|node| writer.meshes.gltf.root.push(node)));
        } else {
            let name = format!("{}_x{x}_y{y}", batch.level_name(level));
            children.push(instanced(writer, name, mesh, &plants, reader));
        }
    }
    let mut own = json!({ "layer": batch.layer });
    if reader == Reader::Page {
        own["levels"] = json!(meshes);
    }
    writer.add_root(&batch.name, Node { children: Some(children), extras: extras(own), ..Node::default() });
}

fn instanced(
    writer: &mut SceneWriter,
    name: String,
    mesh: Index<Mesh>,
    plants: &[&Plant],
    reader: Reader,
) -> Index<Node> {
    let gltf = &mut writer.meshes.gltf;
    let turns = Vec::from_iter(plants.iter().map(|plant| plant.turn.normalize().to_array()));
    let mut attributes = json!({
        "TRANSLATION": gltf.instance_attribute(&Vec::from_iter(plants.iter().map(|plant| plant.position))),
        "ROTATION": gltf.instance_attribute(&turns),
        "SCALE": gltf.instance_attribute(&Vec::from_iter(plants.iter().map(|plant| [plant.scale; 3]))),
    });
    if reader == Reader::Page {
        attributes["_COLOR_0"] =
            json!(gltf.instance_attribute(&Vec::from_iter(plants.iter().map(|plant| plant.tint))));
    }
    let extensions = node_extension(INSTANCING, json!({ "attributes": attributes }));
    gltf.root.push(Node { name: Some(name), mesh: Some(mesh), extensions, ..Node::default() })
}

fn add_camera(writer: &mut SceneWriter, settled: &SettledScene) {
    const ASPECT: f32 = 16.0 / 9.0;
    let camera = &settled.scene.camera;
    let [znear, far] = settled.clipping();
    let yfov = 2.0 * camera.half_view(ASPECT).y.atan();
    let perspective = camera::Perspective {
        yfov,
        znear,
        zfar: Some(far),
        aspect_ratio: None,
        extensions: None,
        extras: None,
    };
    let lens = writer.meshes.gltf.root.push(gltf_json::Camera {
        type_: Valid(camera::Type::Perspective),
        perspective: Some(perspective),
        orthographic: None,
        name: None,
        extensions: None,
        extras: None,
    });
    let turn = Quat::from_mat3(&Mat3::from_cols(camera.right(), camera.up(), -camera.forward()));
    writer.add_root("camera", Node { camera: Some(lens), ..placed(camera.eye(), turn) });
}
