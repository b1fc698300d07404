//! Layouts: lists of points, each a world position and a normal.

mod csv;
pub(crate) mod point;

use std::borrow::Cow;
use std::fmt::Write;

use glam::Vec3;
use gltf_json::Node;
use gltf_json::mesh::Mode;
use serde::Deserialize;

use self::point::LayoutPoint;
use crate::gltf_writer::GltfWriter;
use crate::{FormatError, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LayoutFormat {
    /// Six little-endian floats a point, and no header.
    F32,
    Json,
    Csv,
    /// One glTF primitive of points.
    Glb,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum JsonLayout {
    Named { points: Vec<JsonPoint> },
    Bare(Vec<JsonPoint>),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum JsonPoint {
    Whole(LayoutPoint),
    Position([f32; 3]),
    Named { position: [f32; 3], normal: Option<[f32; 3]> },
}

fn joined([x, y, z]: [f32; 3], [east, up, south]: [f32; 3]) -> LayoutPoint {
    [x, y, z, east, up, south]
}

impl LayoutFormat {
    /// The format that a file name's extension asks for.
    pub fn of(name: &str) -> Result<Self, FormatError> {
        match crate::path::extension(name).as_str() {
            "f32" => Ok(Self::F32),
            "json" => Ok(Self::Json),
            "csv" => Ok(Self::Csv),
            "glb" => Ok(Self::Glb),
            _ => Err(FormatError::UnknownLayout),
        }
    }

    /// Every format gives back the very floats that were written.
    pub fn write(self, points: &[LayoutPoint]) -> Result<Cow<'_, [u8]>, FormatError> {
        let mut out = String::new();
        match self {
            Self::F32 => return Ok(bytemuck::cast_slice(points).into()),
            Self::Glb => return write_glb(points).map(Cow::Owned),
            Self::Csv => {
                out += "x,y,z,nx,ny,nz\n";
                for [x, y, z, east, up, south] in points {
                    let _ = writeln!(out, "{x},{y},{z},{east},{up},{south}");
                }
            }
            Self::Json => {
                out += "{\"points\": [";
                for (index, [x, y, z, east, up, south]) in points.iter().enumerate() {
                    let comma = if index == 0 { "" } else { "," };
                    let _ = write!(
                        out,
                        "{comma}\n{{\"position\": [{x}, {y}, {z}], \"normal\": [{east}, {up}, {south}]}}"
                    );
                }
                out += "\n]}\n";
            }
        }
        Ok(out.into_bytes().into())
    }

    pub fn read(self, bytes: &[u8]) -> Result<Vec<LayoutPoint>, FormatError> {
        match self {
            _ if bytes.is_empty() => Err(FormatError::Empty),
            Self::F32 if !bytes.len().is_multiple_of(size_of::<LayoutPoint>()) => {
                Err(FormatError::Truncated { format: "layout" })
            }
            Self::F32 => Ok(bytemuck::pod_collect_to_vec(bytes)),
            Self::Glb => crate::mesh::read_points(bytes),
            Self::Csv => csv::read(&text::decode(bytes)),
            Self::Json => {
                let layout =
                    serde_json::from_str(&text::decode(bytes)).map_err(|error| match error.is_data() {
                        true => FormatError::damaged(
                            "layout",
                            "each point needs a \"position\" of three finite numbers",
                        ),
                        false => FormatError::damaged("layout", error),
                    });
                let (JsonLayout::Named { points } | JsonLayout::Bare(points)) = layout?;
                let point = |point| match point {
                    JsonPoint::Whole(point) => point,
                    JsonPoint::Position(position) => joined(position, [0.0; 3]),
                    JsonPoint::Named { position, normal } => joined(position, normal.unwrap_or_default()),
                };
                Ok(points.into_iter().map(point).collect())
            }
        }
    }
}

fn write_glb(points: &[LayoutPoint]) -> Result<Vec<u8>, FormatError> {
    if points.is_empty() {
        return Err(FormatError::unwritable("GLB", "it cannot hold an empty layout"));
    }
    let vectors = |first: usize| Vec::from_iter(points.iter().map(|point| Vec3::from_slice(&point[first..])));
    let mut writer = GltfWriter::default();
    let primitive = writer.primitive(Mode::Points, &vectors(0), &vectors(3));
    let mesh = writer.mesh("layout", vec![primitive]);
    let node =
        writer.root.push(Node { name: Some("layout".to_owned()), mesh: Some(mesh), ..Node::default() });
    writer.scene(vec![node], None);
    Ok(writer.into_glb())
}
