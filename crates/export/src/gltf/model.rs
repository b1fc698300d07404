//! The `.glb` files in an engine's folder. Pictures that have a name are files beside them.

use gltf_json::Node;

use super::writer::{SceneWriter, read, solids};
use crate::error::ExportError;
use crate::grounding::Solid;
use crate::shape::{ExportMesh, MeshObject};

/// A file, and whether it read back with all its triangles.
pub(crate) type CheckedFile = (Vec<u8>, bool);

fn linking_writer() -> SceneWriter {
    let mut writer = SceneWriter::default();
    writer.meshes.links_pictures = true;
    writer
}

/// One mesh, which engines name their asset after.
pub(crate) fn of_mesh(name: &str, shape: &ExportMesh) -> Result<CheckedFile, ExportError> {
    let mut writer = linking_writer();
    let mesh = writer.meshes.mesh(name, shape);
    writer.add_root(name, Node { mesh: Some(mesh), ..Node::default() });
    let file = writer.finish(None, false)?;
    let is_whole = triangles_in(&file)? == shape.triangles();
    Ok((file, is_whole))
}

/// `check` sees the objects as they were read back.
pub(crate) fn of_objects(
    objects: &[MeshObject],
    check: impl FnOnce(&[Solid]),
) -> Result<CheckedFile, ExportError> {
    let mut writer = linking_writer();
    writer.add_objects(objects);
    let file = writer.finish(None, false)?;
    let read = read(&file)?;
    check(&solids(&read, objects));
    let triangles: usize = objects.iter().map(|object| object.shape.triangles()).sum();
    Ok((file, read.summary().triangles == triangles as u64))
}

pub(crate) fn triangles_in(file: &[u8]) -> Result<usize, ExportError> {
    Ok(read(file)?.summary().triangles as usize)
}
