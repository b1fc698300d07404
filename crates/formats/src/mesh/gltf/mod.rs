//! Reads glTF and GLB: walks the nodes, and gathers the meshes that they place.
//!
//! A small file can name a buffer's bytes any number of times, so all that is allocated is counted, by
//! [`Accessors::spend`]. A mesh is decoded once, however many nodes place it.

mod accessor;
mod compression;
pub(super) mod container;
mod json;
mod material;

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use glam::{DMat4, DQuat, DVec3};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;

use self::accessor::Accessors;
use self::container::Container;
use self::json::{FORMAT, Instancing, Node, Root, damaged, entry, extension};
use self::material::Materials;
use super::scene::{Mesh, MeshInstance, MeshScene};
use crate::path::Sibling;
use crate::{FormatError, LayoutPoint};

/// Without `with_materials`, no colours or pictures are read.
pub(super) fn read(bytes: &[u8], sibling: Sibling, with_materials: bool) -> Result<MeshScene, FormatError> {
    let Container { ref root, text, embedded } = container::open(bytes)?;
    let accessors = &mut Accessors::new(root, embedded, sibling);
    let mut materials = with_materials.then(|| container::parse(text).map(Materials::new)).transpose()?;
    let mut scene = MeshScene::default();
    scene.unsupported.extend(container::unsupported(root).map(container::needs));
    if materials.is_some() && root.extensions_required.iter().any(|name| name == container::LIGHTS) {
        scene.warn("Its lights were left out.".into());
    }
    compression::decode_meshopt(root, accessors)?;
    let mut loaded: BTreeMap<usize, Range<usize>> = BTreeMap::new();
    for (index, world_from_node) in placed_nodes(root)? {
        let node = &root.nodes[index];
        let Some(mesh) = node.mesh else { continue };
        let parts = match loaded.get(&mesh) {
            Some(parts) => parts.clone(),
            None => load(root, mesh, accessors, materials.as_mut(), &mut scene)?,
        };
        loaded.insert(mesh, parts.clone());
        let copies = match extension::<Instancing>(Some(&node.extensions), "EXT_mesh_gpu_instancing")? {
            Some(instancing) => node_from_instances(&instancing.attributes, accessors)?,
            None => vec![DMat4::IDENTITY],
        };
        accessors.spend::<MeshInstance>(copies.len().saturating_mul(parts.len()))?;
        for world_from_local in copies.into_iter().map(|copy| world_from_node * copy) {
            if !world_from_local.as_mat4().is_finite() {
                return Err(damaged(format!("the transform of node {index} is not finite")));
            }
            let node = scene.instances.len();
            scene.instances.extend(parts.clone().map(|mesh| MeshInstance { mesh, node, world_from_local }));
        }
    }
    let size = |mesh: &Mesh| mesh.triangles.len().max(mesh.positions.len() / 3) as u64;
    match scene.instances.iter().map(|instance| size(&scene.meshes[instance.mesh])).sum::<u64>() {
        0 => Err(FormatError::NoTriangles),
        1..=0xFFFF_FFFF => Ok(scene),
        _ => Err(FormatError::unsupported(FORMAT, "it is too large: it places over 4 billion triangles")),
    }
}

/// The points of every primitive of points, in world space. The page's first download has this, so it decodes no
/// compression.
pub(crate) fn read_points(bytes: &[u8]) -> Result<Vec<LayoutPoint>, FormatError> {
    let Container { ref root, embedded, .. } = container::open(bytes)?;
    if let Some(name) =
        root.extensions_required.iter().find(|name| container::COMPRESSIONS.contains(&name.as_str()))
    {
        return Err(FormatError::unsupported(FORMAT, container::needs(name)));
    }
    let mut sibling = |_: &str| Err(io::Error::other("a layout must be one file"));
    let mut accessors = Accessors::new(root, embedded, &mut sibling);
    let mut points = Vec::new();
    for (index, matrix) in placed_nodes(root)? {
        let Some(mesh) = root.nodes[index].mesh else { continue };
        let for_normals = matrix.inverse().transpose();
        for primitive in entry(&root.meshes, "mesh", mesh)?
            .primitives
            .iter()
            .filter(|each| each.mode == Valid(Mode::Points))
        {
            let [positions, normals] = [Semantic::Positions, Semantic::Normals].map(|semantic| {
                attribute(primitive, semantic)
                    .map_or(Ok(Vec::new()), |index| accessors.read(index, DVec3::from_array))
            });
            let normals = normals?.into_iter().chain(std::iter::repeat(DVec3::ZERO));
            points.extend(positions?.into_iter().zip(normals).map(|(position, normal)| {
                let position = matrix.transform_point3(position);
                let normal = for_normals.transform_vector3(normal);
                [position.x, position.y, position.z, normal.x, normal.y, normal.z].map(|value| value as f32)
            }));
        }
    }
    Ok(points)
}

/// Each node of the scene, with its world transform.
fn placed_nodes(root: &Root) -> Result<Vec<(usize, DMat4)>, FormatError> {
    let mut placed = Vec::new();
    let mut is_placed = vec![false; root.nodes.len()];
    let mut waiting = Vec::from_iter(top_nodes(root)?.into_iter().rev().map(|node| (node, DMat4::IDENTITY)));
    while let Some((index, world_from_parent)) = waiting.pop() {
        let node = entry(&root.nodes, "node", index)?;
        if std::mem::replace(&mut is_placed[index], true) {
            return Err(damaged(format!("node {index} has two parents, or is its own ancestor")));
        }
        let world_from_node = world_from_parent * parent_from_node(node);
        waiting.extend(node.children.iter().rev().map(|&child| (child, world_from_node)));
        placed.push((index, world_from_node));
    }
    Ok(placed)
}

/// The default scene's; in a file without scenes, every node that is nobody's child.
fn top_nodes(root: &Root) -> Result<Vec<usize>, FormatError> {
    if !root.scenes.is_empty() {
        return Ok(entry(&root.scenes, "scene", root.scene.unwrap_or(0))?.nodes.clone());
    }
    let children = std::collections::BTreeSet::from_iter(root.nodes.iter().flat_map(|node| &node.children));
    Ok((0..root.nodes.len()).filter(|node| !children.contains(node)).collect())
}

fn parent_from_node(node: &Node) -> DMat4 {
    match node.matrix {
        Some(columns) => DMat4::from_cols_array(&columns),
        None => transform(node.translation, node.rotation, node.scale),
    }
}

fn transform(translation: [f64; 3], rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DMat4 {
    // Not normalised, as in other readers: a rounded rotation must put things where they do.
    let rotation = rotation.map_or(DQuat::IDENTITY, DQuat::from_array);
    DMat4::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation,
        translation.into(),
    )
}

fn node_from_instances(
    attributes: &BTreeMap<String, usize>,
    accessors: &mut Accessors,
) -> Result<Vec<DMat4>, FormatError> {
    fn optional<const N: usize>(
        accessors: &mut Accessors,
        at: Option<&usize>,
    ) -> Result<Vec<[f64; N]>, FormatError> {
        at.map_or(Ok(Vec::new()), |&index| accessors.read(index, |values| values))
    }
    let translations = optional(accessors, attributes.get("TRANSLATION"))?;
    let rotations = optional(accessors, attributes.get("ROTATION"))?;
    let scales = optional(accessors, attributes.get("SCALE"))?;
    let counts = [translations.len(), rotations.len(), scales.len()];
    let count = counts.into_iter().max().unwrap_or(0);
    if counts.iter().any(|&each| each != 0 && each != count) {
        return Err(damaged("its instances have different numbers of translations, rotations and scales"));
    }
    accessors.spend::<DMat4>(count)?;
    let instance = |at: usize| {
        transform(
            translations.get(at).copied().unwrap_or_default(),
            rotations.get(at).copied(),
            scales.get(at).copied(),
        )
    };
    Ok((0..count.max(1)).map(instance).collect())
}

/// Adds a glTF mesh's primitives to the scene, and says where they went.
fn load(
    root: &Root,
    index: usize,
    accessors: &mut Accessors,
    mut materials: Option<&mut Materials>,
    scene: &mut MeshScene,
) -> Result<Range<usize>, FormatError> {
    let mesh = entry(&root.meshes, "mesh", index)?;
    let first = scene.meshes.len();
    let name =
        mesh.name.as_ref().map_or_else(|| format!("mesh {index}"), |name| name.chars().take(200).collect());
    for primitive in &mesh.primitives {
        let Some(mesh) = read_primitive(&name, primitive, accessors)? else { continue };
        if let Some(materials) = &mut materials {
            let material = materials.material(root, (primitive, &mesh), accessors, scene)?;
            scene.materials.push(material);
        }
        scene.meshes.push(mesh);
    }
    if scene.meshes.len() - first < mesh.primitives.len() {
        scene.warn("Points, lines and other parts without triangles were left out.".into());
    }
    Ok(first..scene.meshes.len())
}

/// The index of its accessor.
fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<usize> {
    primitive.attributes.get(&Valid(semantic)).map(|index| index.value())
}

fn read_primitive(
    name: &str,
    primitive: &Primitive,
    accessors: &mut Accessors,
) -> Result<Option<Mesh>, FormatError> {
    let (Some(positions), Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan))) =
        (attribute(primitive, Semantic::Positions), primitive.mode)
    else {
        return Ok(None);
    };
    let decoded = compression::decode_draco(primitive, accessors)?;
    let mode = if decoded.is_some() { Mode::Triangles } else { mode };
    let vector = |values: [f64; 3]| DVec3::from(values).as_vec3();
    let positions = accessors.read(positions, vector)?;
    let normals =
        attribute(primitive, Semantic::Normals).map(|index| accessors.read(index, vector)).transpose()?;
    let mut attributes = BTreeMap::new();
    for (semantic, index) in &primitive.attributes {
        if matches!(semantic, Valid(Semantic::Extras(_) | Semantic::Colors(_))) {
            attributes.insert(semantic.to_string(), accessors.read(index.value(), |[value]| value as f32)?);
        }
    }
    if attributes
        .values()
        .map(Vec::len)
        .chain(normals.as_ref().map(Vec::len))
        .any(|count| count != positions.len())
    {
        return Err(damaged(format!("the attributes of {name:?} have different lengths")));
    }
    let corners = match (decoded, primitive.indices) {
        (Some(corners), _) => corners,
        (None, Some(index)) => accessors.indices(index.value())?,
        (None, None) => (0..positions.len() as u32).collect(),
    };
    if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= positions.len()) {
        return Err(damaged(format!("{name:?} uses vertex {corner} but has only {}", positions.len())));
    }
    accessors.spend::<[u32; 3]>(if mode == Mode::Triangles { 0 } else { corners.len() })?;
    let runs = corners.array_windows();
    let triangles: Vec<[u32; 3]> = match mode {
        Mode::TriangleStrip => {
            runs.enumerate().map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
        }
        Mode::TriangleFan => runs.map(|&[_, b, c]| [b, c, corners[0]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    };
    Ok((!triangles.is_empty()).then(|| Mesh {
        name: name.to_owned(),
        positions,
        normals,
        attributes,
        triangles,
    }))
}
