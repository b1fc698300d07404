//! Writes points as a binary glTF.

use glam::Vec3;
use serde_json::json;

use super::LayoutPoint;
use crate::FormatError;

const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const POINTS: u32 = 0;

pub(super) fn write(points: &[LayoutPoint]) -> Result<Vec<u8>, FormatError> {
    if points.is_empty() {
        return Err(FormatError::Unwritable {
            format: "GLB",
            cause: "it cannot hold an empty layout".into(),
        });
    }
    let data: &[u8] = bytemuck::cast_slice(points);
    let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
        points.iter().map(|point| Vec3::from_slice(point)).reduce(pick).map(<[f32; 3]>::from)
    };
    let count = points.len();
    let root = json!({
        "asset": { "version": "2.0", "generator": "burysu" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "layout", "mesh": 0 }],
        "meshes": [{ "primitives": [{ "mode": POINTS, "attributes": { "POSITION": 0, "NORMAL": 1 } }] }],
        "accessors": [
            { "bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": count, "min": bound(Vec3::min), "max": bound(Vec3::max) },
            { "bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": count, "byteOffset": 12 },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": data.len(), "byteStride": size_of::<LayoutPoint>(), "target": ARRAY_BUFFER }],
        "buffers": [{ "byteLength": data.len() }],
    });
    let mut root = root.to_string().into_bytes();
    root.resize(root.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let length = 28 + root.len() + data.len();
    Ok([
        b"glTF",
        &word(2)[..],
        &word(length),
        &word(root.len()),
        b"JSON",
        &root,
        &word(data.len()),
        b"BIN\0",
        data,
    ]
    .concat())
}
