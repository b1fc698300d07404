//! Triangles from glTF, GLB and OBJ files.
//!
//! The `gltf` crate is not used: it panics on offsets that lie outside a buffer, and does not read instancing.

mod accessor;
mod container;
mod draco;
mod json;
mod material;
mod meshopt;
mod mtl;
mod obj;
mod paint;
mod scene;

use std::collections::BTreeMap;
use std::io;

use glam::{DMat4, DVec3, Vec3};
use serde::Serialize;

pub use self::paint::{AlphaMode, Paint, Texture, Wrap};
use crate::readers::extension;
use crate::{Bitmap, FormatError};

const FORMAT: &str = "glTF";

/// One glTF primitive or part of an OBJ, in its own space.
#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    pub name: String,
    pub positions: Vec<Vec3>,
    pub normals: Option<Vec<Vec3>>,
    /// The first component, for each vertex, of every custom attribute (`_DENSITY`) and colour (`COLOR_0`).
    pub attributes: BTreeMap<String, Vec<f32>>,
    /// Indices into `positions`, anticlockwise seen from the front.
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MeshInstance {
    /// An index into [`MeshScene::meshes`].
    pub mesh: usize,
    /// Shared by the instances that one glTF node or OBJ object places.
    pub node: usize,
    /// It may be mirrored, sheared or singular.
    pub world_from_local: DMat4,
}

/// A file's default scene, without skinning, morphing or animation. All its numbers are finite.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MeshScene {
    pub meshes: Vec<Mesh>,
    pub instances: Vec<MeshInstance>,
    /// One for each mesh, if they were asked for.
    pub paints: Vec<Paint>,
    /// All 512 pixels square.
    pub pictures: Vec<Bitmap>,
    /// What was left out, each a sentence for the user.
    pub warnings: Vec<String>,
    /// Why it would not look as it should: extensions and kinds of picture that are not read. Its triangles are right.
    pub unsupported: Vec<String>,
}

/// What `burysu inspect` reports: world space, with every instance counted.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct MeshSummary {
    pub triangles: u64,
    /// The lowest and the highest corner of the box round all triangles.
    pub bounds: [[f64; 3]; 2],
    pub area: f64,
}

impl MeshScene {
    pub fn summary(&self) -> MeshSummary {
        let (mut triangles, mut area, mut low, mut high) = (0, 0.0, DVec3::MAX, DVec3::MIN);
        let mut world = Vec::new();
        for instance in &self.instances {
            let mesh = &self.meshes[instance.mesh];
            world.clear();
            world.extend(
                mesh.positions.iter().map(|at| instance.world_from_local.transform_point3(at.as_dvec3())),
            );
            for corners in &mesh.triangles {
                let [a, b, c] = corners.map(|corner| world[corner as usize]);
                area += (b - a).cross(c - a).length() / 2.0;
                (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
            }
            triangles += mesh.triangles.len() as u64;
        }
        MeshSummary { triangles, bounds: [low.into(), high.into()], area }
    }
}

/// Whether a file's first bytes or its extension claim a model, even of a format that is not read.
pub fn is_mesh_file(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(container::MAGIC)
        || matches!(extension(name).as_str(), "gltf" | "glb" | "obj")
        || foreign(name, bytes).is_some()
}

/// The formats of model that people bring, and that are not read.
fn foreign(name: &str, bytes: &[u8]) -> Option<&'static str> {
    Some(match extension(name).as_str() {
        _ if bytes.starts_with(container::MAGIC) => return None,
        _ if bytes.starts_with(b"Kaydara FBX") => "FBX",
        _ if bytes.starts_with(b"BLENDER") => "Blender",
        "fbx" => "FBX",
        "blend" => "Blender",
        "usd" | "usda" | "usdc" | "usdz" => "USD",
        "dae" => "COLLADA",
        "stl" => "STL",
        "ply" => "PLY",
        "3ds" | "max" => "3ds Max",
        "skp" => "SketchUp",
        _ => return None,
    })
}

/// Reads a glTF or GLB file that has at least one triangle.
///
/// `sibling` fetches a buffer's file. It is given a relative path, with `/` between its parts, that never climbs
/// out of the glTF's folder. Where there are symbolic links, it must check them itself.
pub fn read_mesh_scene(
    bytes: &[u8],
    mut sibling: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<MeshScene, FormatError> {
    let (root, embedded) = container::open(bytes)?;
    scene::read(&root, &mut accessor::Accessors::new(&root, embedded, &mut sibling), None)
}

/// Like [`read_mesh_scene`], for any format of model. With `is_painted`, it reads colours and pictures too.
pub fn read_model(
    name: &str,
    bytes: &[u8],
    is_painted: bool,
    mut sibling: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<MeshScene, FormatError> {
    let is_gltf = bytes.is_empty() || bytes.starts_with(container::MAGIC) || bytes.starts_with(b"{");
    if !is_gltf {
        if let Some(format) = foreign(name, bytes) {
            return Err(FormatError::Unclear(format!(
                "{format} files are not read; export it as glTF or OBJ"
            )));
        }
        if extension(name) == "obj" {
            return obj::read(bytes, &mut sibling, is_painted);
        }
    }
    let (root, embedded) = container::open(bytes)?;
    let accessors = &mut accessor::Accessors::new(&root, embedded, &mut sibling);
    scene::read(&root, accessors, is_painted.then(Default::default))
}

/// The page's first download has this, so it decodes no compression.
pub(crate) fn read_points(bytes: &[u8]) -> Result<Vec<crate::LayoutPoint>, FormatError> {
    let (root, embedded) = container::open(bytes)?;
    if let Some(name) =
        root.extensions_required.iter().find(|name| container::COMPRESSIONS.contains(&name.as_str()))
    {
        return Err(FormatError::unsupported(FORMAT, container::needs(name)));
    }
    let mut sibling = |_: &str| Err(io::Error::other("a layout must be one file"));
    scene::points(&root, &mut accessor::Accessors::new(&root, embedded, &mut sibling))
}

fn damaged(cause: impl std::fmt::Display) -> FormatError {
    FormatError::damaged(FORMAT, cause)
}

fn entry<'a, T>(list: &'a [T], kind: &str, index: usize) -> Result<&'a T, FormatError> {
    list.get(index).ok_or_else(|| damaged(format!("it refers to {kind} {index}, which it does not have")))
}
