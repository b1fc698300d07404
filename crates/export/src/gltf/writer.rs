//! Nodes for objects and lights, and the finished file.

use std::collections::HashMap;

use burysu_formats::{MeshScene, read_mesh_scene};
use glam::{Quat, Vec3};
use gltf_json::scene::UnitQuaternion;
use gltf_json::{Extras, Index, Mesh, Node, extensions};
use serde_json::{Value, json};

use super::meshes::Meshes;
use crate::error::ExportError;
use crate::grounding::Solid;
use crate::look::{PointLight, hue_and_strength};
use crate::shape::MeshObject;

const LIGHTS: &str = "KHR_lights_punctual";
/// The standard wants lux and candela, and Blender divides those by this again.
const LUMENS_PER_WATT: f32 = 683.0;
/// How the names of objects' meshes begin.
const OBJECT: &str = "object_";
/// In bytes. With the copies that checking makes, a browser has memory for no more.
const LARGEST_BUFFER: usize = 512 << 20;

#[derive(Default)]
pub(super) struct SceneWriter {
    pub meshes: Meshes,
    roots: Vec<Index<Node>>,
    lights: Vec<Value>,
}

pub(super) fn extras(value: Value) -> Extras {
    serde_json::value::to_raw_value(&value).ok()
}

pub(super) fn placed(position: Vec3, turn: Quat) -> Node {
    Node {
        translation: Some(position.into()),
        rotation: Some(UnitQuaternion(turn.normalize().into())),
        ..Node::default()
    }
}

pub(super) fn instance(mesh: Index<Mesh>, position: Vec3, turn: Quat, scale: Vec3) -> Node {
    Node { mesh: Some(mesh), scale: Some(scale.into()), ..placed(position, turn) }
}

pub(super) fn node_extension(name: &str, value: Value) -> Option<extensions::scene::Node> {
    let mut extensions = extensions::scene::Node::default();
    extensions.others.insert(name.to_owned(), value);
    Some(extensions)
}

impl SceneWriter {
    pub fn add_root(&mut self, name: &str, node: Node) {
        self.roots.push(self.meshes.gltf.root.push(Node { name: Some(name.to_owned()), ..node }));
    }

    /// Nodes bear the user's names. Meshes bear ours, by which the checks find them.
    pub fn add_objects(&mut self, objects: &[MeshObject]) {
        let mut known = HashMap::new();
        for (index, MeshObject { name, place, shape, .. }) in objects.iter().enumerate() {
            let write = || self.meshes.mesh(&format!("{OBJECT}{index}"), shape);
            let mesh = *known.entry(shape.identity()).or_insert_with(write);
            self.add_root(name, instance(mesh, place.position(), place.rotation(), place.scale()));
        }
    }

    pub fn add_lamps(&mut self, lamps: &[PointLight]) {
        for lamp in lamps {
            self.add_light(&lamp.name, "point", lamp.intensity, placed(lamp.position, Quat::IDENTITY));
        }
    }

    pub fn add_light(&mut self, name: &str, kind: &str, light: Vec3, node: Node) {
        let (hue, strength) = hue_and_strength(light);
        let extensions = node_extension(LIGHTS, json!({ "light": self.lights.len() }));
        self.lights.push(json!({ "name": name, "type": kind, "color": hue.to_array(), "intensity": strength * LUMENS_PER_WATT }));
        self.add_root(name, Node { extensions, ..node });
    }

    /// A `.gltf` if `is_text`, and else a `.glb`.
    pub fn finish(mut self, extras: Extras, is_text: bool) -> Result<Vec<u8>, ExportError> {
        if !self.lights.is_empty() {
            self.meshes.use_extension(LIGHTS);
            let all = self.meshes.gltf.root.extensions.get_or_insert_with(Default::default);
            all.others.insert(LIGHTS.to_owned(), json!({ "lights": self.lights }));
        }
        let mut gltf = self.meshes.gltf;
        if gltf.buffer_length() > LARGEST_BUFFER {
            return Err(ExportError::TooLarge { limit: LARGEST_BUFFER });
        }
        gltf.scene(self.roots, extras);
        Ok(if is_text { gltf.into_gltf() } else { gltf.into_glb() })
    }
}

pub(super) fn read(file: &[u8]) -> Result<MeshScene, ExportError> {
    Ok(read_mesh_scene(file, |_| Err(std::io::ErrorKind::NotFound.into()))?)
}

/// Each object as it was read back. Instances come in the order of their nodes, one for each part.
pub(super) fn solids<'a>(read: &'a MeshScene, objects: &[MeshObject]) -> Vec<Solid<'a>> {
    let parts =
        read.instances.iter().map(|instance| (instance.world_from_local, &read.meshes[instance.mesh]));
    let mut parts =
        parts.filter(|(_, mesh)| mesh.name.starts_with(OBJECT)).map(|(at, mesh)| (at, &mesh.positions[..]));
    objects.iter().map(|object| parts.by_ref().take(object.shape.0.len()).collect()).collect()
}
