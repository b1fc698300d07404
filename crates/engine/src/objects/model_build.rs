//! From a model's files to its variants, each with its levels of detail. The page runs this in a worker.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use burysu_formats::{self as formats, MeshScene, read_model};
use burysu_geometry::{AlphaMode, Image, Mesh, Model, PictureMaps, Texturing, Vertex, Wrap, bleed};
use burysu_scene::{Body, Colour, Up};
use burysu_world::Shared;
use glam::{DMat3, DMat4, DVec4, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::EngineError;

const MOST_TRIANGLES: usize = 2_000_000;
const MOST_VARIANTS: usize = 32;

/// The triangles of each of a file's nodes.
type Nodes = Vec<Vec<[u32; 3]>>;

/// How a file's triangles are taken.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct ModelOptions {
    pub up: Up,
    /// Whether each thing that stands by itself is a model of its own.
    pub variants: bool,
}

impl ModelOptions {
    pub const WHOLE: Self = Self { up: Up::Y, variants: false };

    pub fn of(body: &Body) -> Self {
        match body {
            Body::Layer(layer) => Self { up: layer.rules.up, variants: layer.rules.variants },
            _ => Self::WHOLE,
        }
    }
}

pub(crate) struct BuiltModel {
    /// At least one.
    pub variants: Vec<Shared<Model>>,
    pub notes: Notes,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Notes {
    /// The paths of the other files that were read.
    pub siblings: Vec<String>,
    pub warnings: Vec<String>,
    /// See [`MeshScene::unsupported`].
    pub unsupported: Vec<String>,
}

pub(super) fn build(
    name: &str,
    bytes: &[u8],
    options: ModelOptions,
    sibling: impl Fn(&str) -> io::Result<Vec<u8>>,
) -> Result<BuiltModel, EngineError> {
    let mut siblings = Vec::new();
    let mut scene =
        read_model(name, bytes, true, |path| sibling(path).inspect(|_| siblings.push(path.to_owned())))?;
    let (whole, nodes) = joined(&scene, options.up)?;
    let pictures = Vec::from_iter(scene.pictures.drain(..).map(sqrt_encoded));
    let maps = Vec::from_iter(scene.maps.drain(..).map(|maps| maps.map(picture_maps)));
    let [low, high] = whole.bounds();
    if !(1e-6..1e9).contains(&low.distance(high)) || low.length().max(high.length()) >= 1e9 {
        return Err(EngineError::DegenerateModel);
    }
    let mut notes = Notes { siblings, warnings: scene.warnings, unsupported: scene.unsupported };
    let meshes = if options.variants { variants(whole, nodes, &mut notes.warnings) } else { vec![whole] };
    let model = |mesh: Mesh| {
        let maps = mesh.pictures().into_iter().map(|picture| maps[picture].clone()).collect();
        Shared::new(Model { maps, ..burysu_geometry::simplified_model(mesh, &pictures) })
    };
    Ok(BuiltModel { variants: meshes.into_iter().map(model).collect(), notes })
}

/// Each with its foot at the origin.
fn variants(whole: Mesh, nodes: Nodes, warnings: &mut Vec<String>) -> Vec<Mesh> {
    let mut meshes = burysu_geometry::split_variants(&whole, nodes);
    meshes.retain(|mesh| mesh.bounds()[0].distance(mesh.bounds()[1]) >= 1e-6);
    if meshes.is_empty() {
        meshes.push(whole);
    }
    if meshes.len() > MOST_VARIANTS {
        warnings.push(format!(
            "It holds {} separate things, and a layer takes {MOST_VARIANTS} of them; 'layer variants=false' keeps it whole.",
            meshes.len()
        ));
        meshes.truncate(MOST_VARIANTS);
    }
    for mesh in &mut meshes {
        let (foot, _) = mesh.foot();
        mesh.vertices.iter_mut().for_each(|vertex| vertex.position -= foot);
    }
    meshes
}

/// All of a file's parts as one mesh with Y up.
fn joined(scene: &MeshScene, up: Up) -> Result<(Mesh, Nodes), EngineError> {
    let size = |mesh: &formats::Mesh| mesh.triangles.len().max(mesh.positions.len() / 3) as u64;
    let count: u64 = scene.instances.iter().map(|instance| size(&scene.meshes[instance.mesh])).sum();
    if count > MOST_TRIANGLES as u64 {
        return Err(EngineError::TooManyTriangles { count, limit: MOST_TRIANGLES });
    }
    let upright = match up {
        Up::Y => DMat4::IDENTITY,
        Up::Z => DMat4::from_cols(DVec4::X, DVec4::NEG_Z, DVec4::Y, DVec4::W),
    };
    let mut whole = Mesh::default();
    let mut nodes = BTreeMap::<usize, Vec<[u32; 3]>>::new();
    for instance in &scene.instances {
        let mesh = &scene.meshes[instance.mesh];
        let material = &scene.materials[instance.mesh];
        let matrix = upright * instance.world_from_local;
        let texturing = texturing(material);
        let for_normals = DMat3::from_mat4(matrix).inverse().transpose();
        let vertex = |index: usize, normal: Vec3| {
            let position = matrix.transform_point3(mesh.positions[index].as_dvec3()).as_vec3();
            let normal = (for_normals * normal.as_dvec3()).normalize_or_zero().as_vec3();
            let mut vertex =
                Vertex { texturing, ..Vertex::new(position, normal, material.colours[index].truncate()) };
            vertex.colour[3] = (material.colours[index].w * 255.0).round() as u8;
            vertex.in_picture =
                material.texture.as_ref().map(|texture| texture.places[index]).unwrap_or_default();
            vertex
        };
        let first = whole.vertices.len() as u32;
        let mut triangles = mesh.triangles.clone();
        match &mesh.normals {
            Some(normals) => whole
                .vertices
                .extend(normals.iter().enumerate().map(|(index, &normal)| vertex(index, normal))),
            // Without normals, glTF asks for flat faces.
            None => {
                for triangle in &mut triangles {
                    let [one, two, three] = triangle.map(|index| mesh.positions[index as usize]);
                    let own = whole.vertices.len() as u32 - first;
                    whole
                        .vertices
                        .extend(triangle.map(|index| vertex(index as usize, (two - one).cross(three - one))));
                    *triangle = [own, own + 1, own + 2];
                }
            }
        }
        let order = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let triangles = triangles.iter().map(|triangle| order.map(|corner| first + triangle[corner]));
        whole.triangles.extend(triangles.clone());
        nodes.entry(instance.node).or_default().extend(triangles);
    }
    Ok((whole, nodes.into_values().collect()))
}

fn texturing(material: &formats::MeshMaterial) -> Texturing {
    let wrap = |wrap| match wrap {
        formats::Wrap::Repeat => Wrap::Repeat,
        formats::Wrap::Clamp => Wrap::Clamp,
        formats::Wrap::Mirror => Wrap::Mirror,
    };
    let alpha = match material.alpha {
        formats::AlphaMode::Opaque => AlphaMode::Opaque,
        formats::AlphaMode::Mask(cutoff) => AlphaMode::Mask(cutoff),
        formats::AlphaMode::Blend => AlphaMode::Blend,
    };
    match &material.texture {
        Some(texture) => Texturing::new(Some(texture.picture), texture.wrap.map(wrap), alpha),
        None => Texturing::new(None, [Wrap::Repeat; 2], alpha),
    }
}

/// From sRGB to the square roots of linear light.
fn sqrt_encoded(picture: formats::Bitmap) -> Image {
    let roots: [u8; 256] =
        std::array::from_fn(|level| (Colour(level as u32).linear()[2].sqrt() * 255.0).round() as u8);
    let encode = |[red, green, blue, alpha]: [u8; 4]| {
        [roots[usize::from(red)], roots[usize::from(green)], roots[usize::from(blue)], alpha]
    };
    picture.pixels.into_iter().map(encode).collect()
}

fn picture_maps(maps: formats::MaterialMaps) -> Arc<PictureMaps> {
    let mut colour = sqrt_encoded(maps.colour);
    bleed(&mut colour);
    Arc::new(PictureMaps {
        colour,
        relief: maps.relief.map(|own| own.pixels),
        emission: maps.emission.map(sqrt_encoded),
    })
}
