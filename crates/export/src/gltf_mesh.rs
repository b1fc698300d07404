//! Puts a glTF file together.

use std::collections::BTreeMap;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use burysu_geometry::{AlphaMode, Wrap};
use glam::Vec3;
use serde_json::{Value, json};

use crate::shape::Part;
use crate::{ExportError, Shape};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

#[derive(Default)]
pub(crate) struct Writer {
    data: Vec<u8>,
    /// The file's top-level lists, by their keys.
    lists: BTreeMap<&'static str, Vec<Value>>,
}

impl Writer {
    /// Gives its index in the list.
    pub fn push(&mut self, list: &'static str, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.data.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.data.extend_from_slice(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn floats<T: bytemuck::Pod>(&mut self, vectors: &[T], target: Option<u32>) -> Value {
        let (view, kind) =
            (self.view(bytemuck::cast_slice(vectors), target), format!("VEC{}", size_of::<T>() / 4));
        json!({ "bufferView": view, "componentType": FLOAT, "type": kind, "count": vectors.len() })
    }

    /// An accessor of one vector of floats for each instance.
    pub fn for_instances<T: bytemuck::Pod>(&mut self, vectors: impl Iterator<Item = T>) -> usize {
        let accessor = self.floats(&Vec::from_iter(vectors), None);
        self.push("accessors", accessor)
    }

    /// `is_land` says that its picture must not repeat, and that it has no underside.
    pub fn mesh(&mut self, name: &str, shape: &Shape, is_land: bool) -> usize {
        let primitives = Vec::from_iter(shape.0.iter().map(|part| self.primitive(name, part, is_land)));
        self.push("meshes", json!({ "name": name, "primitives": primitives }))
    }

    fn primitive(&mut self, name: &str, part: &Part, is_land: bool) -> Value {
        let bound = |pick| json!(part.positions.iter().copied().reduce(pick).map(<[f32; 3]>::from));
        let mut positions = self.floats(&part.positions, Some(ARRAY_BUFFER));
        (positions["min"], positions["max"]) = (bound(Vec3::min as fn(_, _) -> _), bound(Vec3::max));
        let accessors = [
            ("POSITION", Some(positions)),
            ("NORMAL", Some(self.floats(&part.normals, Some(ARRAY_BUFFER)))),
            ("COLOR_0", (!part.colours.is_empty()).then(|| self.floats(&part.colours, Some(ARRAY_BUFFER)))),
            ("TEXCOORD_0", part.picture.as_ref().map(|_| self.floats(&part.in_picture, Some(ARRAY_BUFFER)))),
        ];
        let attributes = accessors
            .into_iter()
            .filter_map(|(key, accessor)| Some((key, self.push("accessors", accessor?))));
        let attributes = Value::from_iter(attributes);
        let view = self.view(bytemuck::cast_slice(&part.triangles), Some(ELEMENT_ARRAY_BUFFER));
        let count = part.triangles.len() * 3;
        let indices =
            json!({ "bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": count });
        json!({
            "attributes": attributes,
            "indices": self.push("accessors", indices),
            "material": self.material(name, part, is_land),
        })
    }

    fn material(
        &mut self,
        name: &str,
        Part { material, picture, texturing, .. }: &Part,
        is_land: bool,
    ) -> usize {
        let mut surface = json!({
            "baseColorFactor": material.colour.to_array(),
            "metallicFactor": material.metal,
            "roughnessFactor": material.roughness,
        });
        if let Some(picture) = picture {
            let kind = if picture.0.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
            let image = json!({ "bufferView": self.view(&picture.0, None), "mimeType": kind });
            let [across, down] =
                if is_land { [Wrap::Clamp; 2] } else { texturing.wrap() }.map(|wrap| match wrap {
                    Wrap::Repeat => REPEAT,
                    Wrap::Clamp => CLAMP_TO_EDGE,
                    Wrap::Mirror => MIRRORED_REPEAT,
                });
            let sampler = json!({ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": across, "wrapT": down });
            let texture =
                json!({ "source": self.push("images", image), "sampler": self.push("samplers", sampler) });
            surface["baseColorTexture"] = json!({ "index": self.push("textures", texture) });
        }
        let alpha = if material.colour.w < 1.0 { AlphaMode::Blend } else { texturing.alpha() };
        let mode = match alpha {
            AlphaMode::Opaque => "OPAQUE",
            AlphaMode::Mask(_) => "MASK",
            AlphaMode::Blend => "BLEND",
        };
        let mut material = json!({
            "name": name,
            "pbrMetallicRoughness": surface,
            "emissiveFactor": (material.colour.truncate() * f32::from(material.glows)).to_array(),
            "alphaMode": mode,
            "doubleSided": !is_land,
        });
        if let AlphaMode::Mask(cutoff) = alpha {
            material["alphaCutoff"] = cutoff.into();
        }
        self.push("materials", material)
    }

    /// A `.glb`, or else a `.gltf` that holds its data as text.
    pub fn finish(mut self, scene: Value, is_binary: bool) -> Result<Vec<u8>, ExportError> {
        if self.data.len() > 1 << 29 {
            return Err(ExportError::Order(
                "the glTF would be over 512 MiB; allow more error or fewer plants".into(),
            ));
        }
        let mut buffer = json!({ "byteLength": self.data.len() });
        if !is_binary {
            buffer["uri"] =
                format!("data:application/octet-stream;base64,{}", BASE64.encode(&self.data)).into();
        }
        self.push("buffers", buffer);
        let mut root =
            json!({ "asset": { "version": "2.0", "generator": "burysu" }, "scene": 0, "scenes": [scene] });
        self.lists.into_iter().for_each(|(key, list)| root[key] = list.into());
        let mut text = root.to_string().into_bytes();
        if !is_binary {
            return Ok(text);
        }
        text.resize(text.len().next_multiple_of(4), b' ');
        let [version, length, text_length, data_length] =
            [2, 28 + text.len() + self.data.len(), text.len(), self.data.len()]
                .map(|number| (number as u32).to_le_bytes());
        Ok([b"glTF", &version[..], &length, &text_length, b"JSON", &text, &data_length, b"BIN\0", &self.data]
            .concat())
    }
}
