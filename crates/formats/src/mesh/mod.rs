//! Triangles from glTF, GLB and OBJ files.

mod gltf;
mod maps;
mod mtl;
mod obj;
mod scene;

use std::io;

use self::gltf::container::MAGIC;
pub(crate) use self::gltf::read_points;
pub use self::maps::MaterialMaps;
pub use self::scene::{Mesh, MeshInstance, MeshMaterial, MeshScene, MeshSummary, Texture, Wrap};
use crate::FormatError;
use crate::path::extension;

/// Whether a file's first bytes or its extension claim a model, even of a format that is not read.
pub fn is_mesh_file(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
        || matches!(extension(name).as_str(), "gltf" | "glb" | "obj")
        || foreign(name, bytes).is_some()
}

/// The formats of model that people bring, and that are not read.
fn foreign(name: &str, bytes: &[u8]) -> Option<&'static str> {
    Some(match extension(name).as_str() {
        _ if bytes.starts_with(MAGIC) => return None,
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
    gltf::read(bytes, &mut sibling, false)
}

/// Like [`read_mesh_scene`], for any format of model. With `with_materials`, it reads colours and pictures too.
pub fn read_model(
    name: &str,
    bytes: &[u8],
    with_materials: bool,
    mut sibling: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<MeshScene, FormatError> {
    let is_gltf = bytes.is_empty() || bytes.starts_with(MAGIC) || bytes.starts_with(b"{");
    if !is_gltf {
        if let Some(format) = foreign(name, bytes) {
            return Err(FormatError::ForeignModel(format));
        }
        if extension(name) == "obj" {
            return obj::read(bytes, &mut sibling, with_materials);
        }
    }
    gltf::read(bytes, &mut sibling, with_materials)
}
