//! Walks a glTF's nodes, and gathers the meshes that they place.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DMat4, DQuat, DVec3};

use super::accessor::Accessors;
use super::json::{Attributes, Node, Primitive, Root};
use super::material::Materials;
use super::{FORMAT, Mesh, MeshInstance, MeshScene, container, damaged, draco, entry, meshopt};
use crate::{FormatError, LayoutPoint};

const POINTS: u32 = 0;
const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub(super) fn read(
    root: &Root,
    accessors: &mut Accessors,
    mut materials: Option<Materials>,
) -> Result<MeshScene, FormatError> {
    let mut scene = MeshScene::default();
    scene.unsupported.extend(container::unsupported(root).map(container::needs));
    if materials.is_some() && root.extensions_required.iter().any(|name| name == container::LIGHTS) {
        scene.warn("Its lights were left out.".into());
    }
    meshopt::decode(root, accessors)?;
    let mut loaded: BTreeMap<usize, Range<usize>> = BTreeMap::new();
    for (index, world_from_node) in placed_nodes(root)? {
        let node = &root.nodes[index];
        let Some(mesh) = node.mesh else { continue };
        let parts = match loaded.get(&mesh) {
            Some(parts) => parts.clone(),
            None => load(root, mesh, accessors, materials.as_mut(), &mut scene)?,
        };
        loaded.insert(mesh, parts.clone());
        let copies = match &node.extensions.instancing {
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
        0 => Err(FormatError::Unclear("the glTF's scene has no triangles".into())),
        1..=0xFFFF_FFFF => Ok(scene),
        _ => Err(FormatError::unsupported(FORMAT, "it is too large: it places over 4 billion triangles")),
    }
}

/// The points of every primitive of points, in world space.
pub(super) fn points(root: &Root, accessors: &mut Accessors) -> Result<Vec<LayoutPoint>, FormatError> {
    let mut points = Vec::new();
    for (index, matrix) in placed_nodes(root)? {
        let Some(mesh) = root.nodes[index].mesh else { continue };
        let for_normals = matrix.inverse().transpose();
        for Primitive { attributes, .. } in
            entry(&root.meshes, "mesh", mesh)?.primitives.iter().filter(|each| each.mode == Some(POINTS))
        {
            let [positions, normals] = ["POSITION", "NORMAL"].map(|name| {
                attributes.get(name).map_or(Ok(Vec::new()), |&index| accessors.read(index, DVec3::from_array))
            });
            let normals = normals?.into_iter().chain(std::iter::repeat(DVec3::ZERO));
            points.extend(positions?.into_iter().zip(normals).map(|(position, normal)| {
                let (position, normal) =
                    (matrix.transform_point3(position), for_normals.transform_vector3(normal));
                [position.x, position.y, position.z, normal.x, normal.y, normal.z].map(|value| value as f32)
            }));
        }
    }
    Ok(points)
}

/// Each node of the scene, with its world transform.
fn placed_nodes(root: &Root) -> Result<Vec<(usize, DMat4)>, FormatError> {
    let (mut placed, mut is_placed) = (Vec::new(), vec![false; root.nodes.len()]);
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
    attributes: &Attributes,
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
    let (mesh, first) = (entry(&root.meshes, "mesh", index)?, scene.meshes.len());
    let name =
        mesh.name.as_ref().map_or_else(|| format!("mesh {index}"), |name| name.chars().take(200).collect());
    for primitive in &mesh.primitives {
        let Some(mesh) = read_primitive(&name, primitive, accessors)? else { continue };
        if let Some(materials) = &mut materials {
            let paint = materials.paint(root, (primitive, &mesh), accessors, scene)?;
            scene.paints.push(paint);
        }
        scene.meshes.push(mesh);
    }
    if scene.meshes.len() - first < mesh.primitives.len() {
        scene.warn("Points, lines and other parts without triangles were left out.".into());
    }
    Ok(first..scene.meshes.len())
}

fn read_primitive(
    name: &str,
    primitive: &Primitive,
    accessors: &mut Accessors,
) -> Result<Option<Mesh>, FormatError> {
    let mode = primitive.mode.unwrap_or(TRIANGLES);
    let (Some(&positions), TRIANGLES..=FAN) = (primitive.attributes.get("POSITION"), mode) else {
        return Ok(None);
    };
    let compressed = primitive.extensions.draco.as_ref();
    let decoded = compressed.map(|own| draco::decode(own, &primitive.attributes, accessors)).transpose()?;
    let mode = if decoded.is_some() { TRIANGLES } else { mode };
    let vector = |values: [f64; 3]| DVec3::from(values).as_vec3();
    let positions = accessors.read(positions, vector)?;
    let normals =
        primitive.attributes.get("NORMAL").map(|&index| accessors.read(index, vector)).transpose()?;
    let mut attributes = BTreeMap::new();
    for (name, &index) in &primitive.attributes {
        if name.starts_with('_') || name.starts_with("COLOR_") {
            attributes.insert(name.clone(), accessors.read(index, |[value]| value as f32)?);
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
        (None, Some(index)) => accessors.indices(index)?,
        (None, None) => (0..positions.len() as u32).collect(),
    };
    if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= positions.len()) {
        return Err(damaged(format!("{name:?} uses vertex {corner} but has only {}", positions.len())));
    }
    accessors.spend::<[u32; 3]>(if mode == TRIANGLES { 0 } else { corners.len() })?;
    let runs = corners.array_windows();
    let triangles: Vec<[u32; 3]> = match mode {
        STRIP => {
            runs.enumerate().map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
        }
        FAN => runs.map(|&[_, b, c]| [b, c, corners[0]]).collect(),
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
