//! Wavefront OBJ files.

use std::cell::RefCell;
use std::collections::BTreeMap;

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::{DMat4, Vec3};

use super::mtl::Libraries;
use super::scene::{Mesh, MeshInstance, MeshScene};
use crate::path::Sibling;
use crate::{FormatError, text};

const FORMAT: &str = "OBJ";

/// Without `with_materials`, no other file is read.
pub(super) fn read(bytes: &[u8], sibling: Sibling, with_materials: bool) -> Result<MeshScene, FormatError> {
    let libraries = RefCell::new(Libraries::new(sibling));
    let mut scene = MeshScene::default();
    let options =
        tobj::LoadOptions { single_index: true, ignore_points: true, ignore_lines: true, triangulate: false };
    let loaded = tobj::load_obj_buf(&mut text::decode_with_line_feeds(bytes).as_bytes(), &options, |path| {
        match with_materials {
            true => Ok(libraries.borrow_mut().load(&path.to_string_lossy())),
            false => Ok(Default::default()),
        }
    });
    let (parts, materials) = loaded.map_err(|error| FormatError::damaged(FORMAT, error))?;
    let mut libraries = libraries.into_inner();
    let materials = materials.unwrap_or_default();
    scene.warnings.append(&mut libraries.warnings);
    // An object with several materials comes as several parts of one name.
    let mut nodes = BTreeMap::new();
    for tobj::Model { mesh: part, name } in &parts {
        if ![&part.positions, &part.normals, &part.texcoords, &part.vertex_color]
            .iter()
            .all(|values| values.iter().all(|value| value.is_finite()))
        {
            return Err(FormatError::damaged(
                FORMAT,
                format!("{} holds NaN or an infinity", text::quoted(name)),
            ));
        }
        let vectors =
            |values: &[f32]| Vec::from_iter(values.as_chunks().0.iter().copied().map(Vec3::from_array));
        let mesh = Mesh {
            name: name.chars().take(200).collect(),
            positions: vectors(&part.positions),
            normals: (part.normals.len() == part.positions.len()).then(|| vectors(&part.normals)),
            attributes: BTreeMap::new(),
            triangles: triangles(part),
        };
        if mesh.triangles.is_empty() {
            continue;
        }
        if with_materials {
            let material = libraries.material(part, &materials, &mut scene);
            scene.materials.push(material);
        }
        let node = *nodes.entry(name).or_insert(scene.meshes.len());
        scene.instances.push(MeshInstance {
            mesh: scene.meshes.len(),
            node,
            world_from_local: DMat4::IDENTITY,
        });
        scene.meshes.push(mesh);
    }
    match scene.meshes.is_empty() {
        true => Err(FormatError::NoFaces),
        false => Ok(scene),
    }
}

/// Faces may be concave, so a fan will not do.
fn triangles(part: &tobj::Mesh) -> Vec<[u32; 3]> {
    if part.face_arities.is_empty() {
        return part.indices.as_chunks().0.to_vec();
    }
    let mut triangles = Vec::new();
    let mut rest = &part.indices[..];
    let mut earcut = Earcut::new();
    let mut flat = Vec::new();
    let mut corners = Vec::<u32>::new();
    for &arity in &part.face_arities {
        let face;
        (face, rest) = rest.split_at(arity as usize);
        let outline =
            Vec::from_iter(face.iter().map(|&at| part.positions.as_chunks().0[at as usize].map(f64::from)));
        if let &[a, b, c] = face {
            triangles.push([a, b, c]);
        } else if face.len() > 3 && project3d_to_2d(&outline, face.len(), &mut flat) {
            earcut.earcut(flat.iter().copied(), &[], &mut corners);
            triangles.extend(corners.as_chunks().0.iter().map(|own| own.map(|at| face[at as usize])));
        }
    }
    triangles
}
