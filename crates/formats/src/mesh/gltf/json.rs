//! A glTF's JSON, in `gltf-json`'s types wherever those will do.
//!
//! Its own root is not used, since it refuses a file for faults in parts that we never look at, such as an animation
//! of a material. Its nodes would round a surveyed model's coordinates to float32. It has no types for the
//! extensions at the end of this file.

use std::collections::BTreeMap;

use gltf_json::buffer::View;
use gltf_json::extensions::material::Material as MaterialExtensions;
use gltf_json::material::{AlphaCutoff, AlphaMode, PbrMetallicRoughness};
use gltf_json::mesh::Semantic;
use gltf_json::texture::{Info, Sampler};
use gltf_json::validation::{Checked, USize64};
use gltf_json::{Accessor, Buffer, Image, Index, Mesh, Texture};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::FormatError;

pub(super) const FORMAT: &str = "glTF";

/// Read first and alone, since other versions are laid out differently.
#[derive(Deserialize)]
pub(super) struct Preamble {
    pub asset: gltf_json::Asset,
}

/// What shapes and places triangles.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    pub extensions_required: Vec<String>,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Buffer>,
}

/// What colours them. It is read only if colours are wanted.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Appearance {
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    pub images: Vec<Image>,
    pub samplers: Vec<Sampler>,
}

/// An empty one may leave out its nodes.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub matrix: Option<[f64; 16]>,
    pub translation: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extensions: Map<String, Value>,
}

/// What is used of it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub pbr_metallic_roughness: PbrMetallicRoughness,
    #[serde(deserialize_with = "unless_wrong")]
    pub normal_texture: Option<NormalTexture>,
    #[serde(deserialize_with = "unless_wrong")]
    pub emissive_texture: Option<Info>,
    #[serde(deserialize_with = "unless_wrong")]
    pub emissive_factor: [f32; 3],
    pub alpha_mode: Option<Checked<AlphaMode>>,
    pub alpha_cutoff: Option<AlphaCutoff>,
    pub extensions: MaterialExtensions,
}

/// Some exporters write an index of -1 for a map that they lack, and the model is whole without it.
fn unless_wrong<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(from: D) -> Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(from)?).unwrap_or_default())
}

/// `gltf-json`'s own has no place for a transform.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NormalTexture {
    pub index: Index<Texture>,
    #[serde(default)]
    pub tex_coord: u32,
    pub scale: Option<f32>,
    pub extensions: Option<gltf_json::extensions::texture::Info>,
}

/// `KHR_materials_emissive_strength`
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EmissiveStrength {
    pub emissive_strength: Option<f32>,
}

/// `EXT_mesh_gpu_instancing`
#[derive(Deserialize)]
pub(super) struct Instancing {
    pub attributes: BTreeMap<String, usize>,
}

/// `KHR_draco_mesh_compression`
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Draco {
    pub buffer_view: usize,
    /// Draco's own ids, not accessors.
    pub attributes: BTreeMap<Checked<Semantic>, u32>,
}

/// `EXT_meshopt_compression` and `KHR_meshopt_compression`
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meshopt {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: usize,
    pub count: usize,
    pub mode: String,
    pub filter: Option<String>,
}

/// `EXT_texture_webp`
#[derive(Deserialize)]
pub(super) struct Webp {
    pub source: usize,
}

/// The extension with this name, if an object has it.
pub(super) fn extension<'a, T: Deserialize<'a>>(
    extensions: Option<&'a Map<String, Value>>,
    name: &str,
) -> Result<Option<T>, FormatError> {
    let Some(value) = extensions.and_then(|all| all.get(name)) else { return Ok(None) };
    Option::deserialize(value).map_err(|error| damaged(format!("its {name} is wrong: {error}")))
}

/// A count or an offset. One that a browser cannot address fits no buffer.
pub(super) fn size(number: USize64) -> usize {
    number.0.try_into().unwrap_or(usize::MAX)
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> FormatError {
    FormatError::damaged(FORMAT, cause)
}

pub(super) fn entry<'a, T>(list: &'a [T], kind: &str, index: usize) -> Result<&'a T, FormatError> {
    list.get(index).ok_or_else(|| damaged(format!("it refers to {kind} {index}, which it does not have")))
}
