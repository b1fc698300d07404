//! Godot's binary scene format, as `resource_format_binary.cpp` and `packed_scene.cpp` read it.
//!
//! A million plants would take Godot minutes to parse as text. Paths are relative, so a file works in any folder.

use std::collections::{HashMap, HashSet};

use glam::{Affine3A, Vec2, Vec3, Vec4};

/// A `Variant`.
#[derive(Clone)]
pub(super) enum Value {
    Bool(bool),
    Int(i64),
    Float(f32),
    Text(String),
    Vector2(Vec2),
    Vector3(Vec3),
    /// The lowest and the highest corner.
    Aabb([Vec3; 2]),
    Transform(Affine3A),
    /// sRGB, and alpha.
    Colour(Vec4),
    /// One of the file's own resources.
    Internal(u32),
    /// The class and the name of a file in the same folder. It is written where it is used, as in Godot 2, because
    /// Godot takes a relative path in the table of dependencies to start at the project's root.
    External(&'static str, String),
    Array(Vec<Value>),
    Dictionary(Properties),
    Bytes(Vec<u8>),
    Ints(Vec<i32>),
    Floats(Vec<f32>),
    Texts(Vec<String>),
    Points(Vec<Vec3>),
}

/// They are set in this order.
pub(super) type Properties = Vec<(&'static str, Value)>;

macro_rules! values_from {
    ($($kind:ty => $make:expr,)*) => {
        $(impl From<$kind> for Value {
            fn from(own: $kind) -> Self {
                $make(own)
            }
        })*
    };
}

values_from! {
    bool => Value::Bool,
    usize => |number| Value::Int(number as i64),
    f32 => Value::Float,
    &str => |text: &str| Value::Text(text.to_owned()),
    Vec2 => Value::Vector2,
    Vec3 => Value::Vector3,
    Affine3A => Value::Transform,
}

/// `properties!["name" => value, ...]`, where each value converts to a [`Value`].
macro_rules! properties {
    ($($name:literal => $value:expr),* $(,)?) => { vec![$(($name, $crate::targets::godot::scene_file::Value::from($value))),*] };
}
pub(super) use properties;

fn put_words(out: &mut Vec<u8>, words: &[u32]) {
    out.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

fn put_text(out: &mut Vec<u8>, text: &str) {
    put_words(out, &[text.len() as u32 + 1]);
    out.extend(text.bytes().chain([0]));
}

impl Value {
    fn put(&self, out: &mut Vec<u8>) {
        let mut tagged = |tag: u32, count: Option<usize>, bytes: &[u8]| {
            put_words(out, &[tag]);
            count.iter().for_each(|&count| put_words(out, &[count as u32]));
            out.extend_from_slice(bytes);
            out.extend(&[0; 3][..bytes.len().next_multiple_of(4) - bytes.len()]);
        };
        match self {
            Self::Bool(own) => tagged(2, Some(usize::from(*own)), &[]),
            Self::Int(own) => tagged(40, None, &own.to_le_bytes()),
            Self::Float(own) => tagged(4, None, &own.to_le_bytes()),
            Self::Vector2(own) => tagged(10, None, bytemuck::bytes_of(own)),
            Self::Vector3(own) => tagged(12, None, bytemuck::bytes_of(own)),
            Self::Aabb([low, high]) => tagged(15, None, bytemuck::cast_slice(&[*low, high - low])),
            Self::Transform(own) => {
                let rows = own.matrix3.transpose().to_cols_array();
                tagged(17, None, bytemuck::cast_slice(&[&rows[..], &own.translation.to_array()].concat()));
            }
            Self::Colour(own) => tagged(20, None, bytemuck::bytes_of(own)),
            Self::Internal(index) => put_words(out, &[24, 2, *index]),
            Self::External(class, name) => {
                put_words(out, &[24, 1]);
                [*class, name].iter().for_each(|text| put_text(out, text));
            }
            Self::Bytes(own) => tagged(31, Some(own.len()), own),
            Self::Ints(own) => tagged(32, Some(own.len()), bytemuck::cast_slice(own)),
            Self::Floats(own) => tagged(33, Some(own.len()), bytemuck::cast_slice(own)),
            Self::Points(own) => tagged(35, Some(own.len()), bytemuck::cast_slice(own)),
            Self::Text(own) => {
                tagged(5, None, &[]);
                put_text(out, own);
            }
            Self::Texts(own) => {
                tagged(34, Some(own.len()), &[]);
                own.iter().for_each(|text| put_text(out, text));
            }
            Self::Array(own) => {
                tagged(30, Some(own.len()), &[]);
                own.iter().for_each(|item| item.put(out));
            }
            Self::Dictionary(own) => {
                tagged(26, Some(own.len()), &[]);
                own.iter().for_each(|(key, value)| {
                    [&Self::from(*key), value].iter().for_each(|each| each.put(out))
                });
            }
        }
    }
}

/// Texts that are each stored once, and known by their number.
#[derive(Default)]
struct Names {
    all: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Names {
    fn number_of(&mut self, name: &str) -> u32 {
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            self.all.push(name.to_owned());
            self.all.len() as u32 - 1
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NodeId(i32);

#[derive(Default)]
pub(super) struct SceneFile {
    /// Of the resources' properties.
    property_names: Names,
    resources: Vec<u8>,
    starts: Vec<usize>,
    /// Of the nodes, their classes and their properties.
    names: Names,
    variants: Vec<Value>,
    nodes: Vec<i32>,
    children: HashSet<(NodeId, String)>,
}

impl SceneFile {
    pub const ROOT: NodeId = NodeId(0);

    /// Its root is a `Node3D` at this place.
    pub fn new(name: &str, position: Vec3) -> Self {
        let mut file = Self::default();
        file.node(
            NodeId(-1),
            "Node3D",
            name,
            properties!["transform" => Affine3A::from_translation(position)],
        );
        file
    }

    pub fn resource(&mut self, class: &str, properties: Properties) -> Value {
        self.starts.push(self.resources.len());
        put_text(&mut self.resources, class);
        put_words(&mut self.resources, &[properties.len() as u32]);
        for (name, value) in properties {
            put_words(&mut self.resources, &[self.property_names.number_of(name)]);
            value.put(&mut self.resources);
        }
        Value::Internal(self.starts.len() as u32 - 1)
    }

    /// `name` may be the user's. What Godot forbids in one is replaced, and the whole is then kept as `title` metadata.
    pub fn node(&mut self, parent: NodeId, class: &str, name: &str, mut properties: Properties) -> NodeId {
        let plain = name.replace(|letter: char| letter.is_control() || ".:@/\"%".contains(letter), "_");
        let id = NodeId(self.children.len() as i32);
        let mut own = if plain.trim().is_empty() { "unnamed".to_owned() } else { plain };
        while !self.children.insert((parent, own.clone())) {
            own = format!("{own} {}", id.0);
        }
        if own != name {
            properties.push(("metadata/title", name.into()));
        }
        let [class, name] = [class, &own].map(|text| self.names.number_of(text) as i32);
        // Its parent, owner, class and name, and no scene that it is an instance of.
        self.nodes.extend([parent.0, parent.0.min(Self::ROOT.0), class, name, -1, properties.len() as i32]);
        for (name, value) in properties {
            self.nodes.extend([self.names.number_of(name) as i32, self.variants.len() as i32]);
            self.variants.push(value);
        }
        // It is in no group.
        self.nodes.push(0);
        id
    }

    pub fn finish(mut self) -> Vec<u8> {
        /// Little-endian, with single floats, from Godot 4.4, in its format.
        const VERSION: [u32; 5] = [0, 0, 4, 4, 6];
        const NAMED_SCENE_IDS: u32 = 1;
        /// The words of a unique id, and those that are reserved.
        const BLANK: usize = 2 + 11;
        let bundled = properties![
            "names" => Value::Texts(std::mem::take(&mut self.names.all)),
            "variants" => Value::Array(std::mem::take(&mut self.variants)),
            "node_count" => self.children.len(),
            "nodes" => Value::Ints(std::mem::take(&mut self.nodes)),
            "conn_count" => 0_usize,
            "conns" => Value::Ints(Vec::new()),
            "node_paths" => Value::Array(Vec::new()),
            "editable_instances" => Value::Array(Vec::new()),
            "version" => 3_usize,
        ];
        self.resource("PackedScene", vec![("_bundled", Value::Dictionary(bundled))]);

        let mut head = b"RSRC".to_vec();
        put_words(&mut head, &VERSION);
        put_text(&mut head, "PackedScene");
        put_words(&mut head, &[0, 0, NAMED_SCENE_IDS]);
        put_words(&mut head, &[0; BLANK]);
        put_words(&mut head, &[self.property_names.all.len() as u32]);
        self.property_names.all.iter().for_each(|name| put_text(&mut head, name));
        // It lists no dependencies.
        put_words(&mut head, &[0]);
        put_words(&mut head, &[self.starts.len() as u32]);
        let path = |index: usize| format!("local://r{index:07}");
        let body = head.len() + self.starts.len() * (4 + path(0).len() + 1 + 8);
        for (index, start) in self.starts.iter().enumerate() {
            put_text(&mut head, &path(index));
            head.extend(((body + start) as u64).to_le_bytes());
        }
        self.resources.splice(..0, head);
        self.resources.extend(b"RSRC");
        self.resources
    }
}
