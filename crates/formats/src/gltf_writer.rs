//! Puts a glTF or a GLB file together, from `gltf-json`'s types and one buffer.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use glam::Vec3;
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Target, View};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Extras, Index, Mesh, Node, Root, Scene};
use serde_json::json;

/// Everything in a buffer, and each chunk of a GLB, begins at a multiple of this.
const ALIGNMENT: usize = 4;

#[derive(Default)]
pub struct GltfWriter {
    /// Nodes, materials and the like are pushed straight on to it.
    pub root: Root,
    data: Vec<u8>,
}

impl GltfWriter {
    /// How many bytes the buffer holds so far.
    pub fn buffer_length(&self) -> usize {
        self.data.len()
    }

    /// Appends bytes to the buffer.
    pub fn view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let view = View {
            buffer: Index::new(0),
            byte_offset: Some(self.data.len().into()),
            byte_length: bytes.len().into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: None,
        };
        self.data.extend_from_slice(bytes);
        self.data.resize(self.data.len().next_multiple_of(ALIGNMENT), 0);
        self.root.push(view)
    }

    /// A vector of 2 to 4 floats for each vertex.
    pub fn attribute<T: bytemuck::Pod>(&mut self, vectors: &[T]) -> Index<Accessor> {
        self.vectors(vectors, Some(Target::ArrayBuffer))
    }

    /// Likewise for each instance.
    pub fn instance_attribute<T: bytemuck::Pod>(&mut self, vectors: &[T]) -> Index<Accessor> {
        self.vectors(vectors, None)
    }

    /// Vertices with no indices and no material. Further attributes may be added to it.
    pub fn primitive(&mut self, mode: Mode, positions: &[Vec3], normals: &[Vec3]) -> Primitive {
        let bound =
            |pick: fn(Vec3, Vec3) -> Vec3| Some(json!(positions.iter().copied().reduce(pick)?.to_array()));
        let position = self.attribute(positions);
        let accessor = &mut self.root.accessors[position.value()];
        accessor.min = bound(Vec3::min);
        accessor.max = bound(Vec3::max);
        let normal = self.attribute(normals);
        Primitive {
            attributes: [(Valid(Semantic::Positions), position), (Valid(Semantic::Normals), normal)].into(),
            mode: Valid(mode),
            indices: None,
            material: None,
            targets: None,
            extensions: None,
            extras: None,
        }
    }

    pub fn indices(&mut self, triangles: &[[u32; 3]]) -> Index<Accessor> {
        let view = self.view(bytemuck::cast_slice(triangles), Some(Target::ElementArrayBuffer));
        self.accessor(view, ComponentType::U32, Type::Scalar, triangles.len() * 3)
    }

    pub fn mesh(&mut self, name: &str, primitives: Vec<Primitive>) -> Index<Mesh> {
        let name = Some(name.to_owned());
        self.root.push(Mesh { name, primitives, weights: None, extensions: None, extras: None })
    }

    /// Makes these nodes the file's one scene.
    pub fn scene(&mut self, nodes: Vec<Index<Node>>, extras: Extras) {
        self.root.scene = Some(self.root.push(Scene { nodes, extras, name: None, extensions: None }));
    }

    /// A `.gltf` that holds its buffer as text.
    pub fn into_gltf(mut self) -> Vec<u8> {
        let uri = format!("data:application/octet-stream;base64,{}", BASE64.encode(&self.data));
        self.json(Some(uri))
    }

    /// A `.glb`, which is a header, a chunk of JSON and a chunk with the buffer.
    pub fn into_glb(mut self) -> Vec<u8> {
        const VERSION: usize = 2;
        const HEADER_BYTES: usize = 12 + 8 + 8;
        let mut json = self.json(None);
        json.resize(json.len().next_multiple_of(ALIGNMENT), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(VERSION), word(HEADER_BYTES + json.len() + self.data.len())];
        let json_header = [word(json.len()), *b"JSON"];
        let data_header = [word(self.data.len()), *b"BIN\0"];
        [header.as_flattened(), json_header.as_flattened(), &json, data_header.as_flattened(), &self.data]
            .concat()
    }

    fn json(&mut self, uri: Option<String>) -> Vec<u8> {
        let byte_length = self.data.len().into();
        self.root.push(Buffer { uri, byte_length, name: None, extensions: None, extras: None });
        self.root.asset.generator = Some("burysu".to_owned());
        self.root.to_vec().expect("only an invalid `Checked` cannot be written")
    }

    fn vectors<T: bytemuck::Pod>(&mut self, vectors: &[T], target: Option<Target>) -> Index<Accessor> {
        let shape = [Type::Vec2, Type::Vec3, Type::Vec4][size_of::<T>() / size_of::<f32>() - 2];
        let view = self.view(bytemuck::cast_slice(vectors), target);
        self.accessor(view, ComponentType::F32, shape, vectors.len())
    }

    fn accessor(
        &mut self,
        view: Index<View>,
        component: ComponentType,
        shape: Type,
        count: usize,
    ) -> Index<Accessor> {
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: count.into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            normalized: false,
            min: None,
            max: None,
            sparse: None,
            name: None,
            extensions: None,
            extras: None,
        })
    }
}
