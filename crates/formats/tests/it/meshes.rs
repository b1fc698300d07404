//! glTF files that are made here, sound and broken.

use burysu_formats::{FormatError, MeshScene, read_mesh_scene};
use serde_json::{Value, json};

/// The corners of a unit square in strip order, then one density for each.
fn buffer() -> Vec<u8> {
    let numbers: [f32; 16] = [0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0., 0.1, 0.2, 0.3, 0.4];
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn square() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "translation": [10_000_000.125, 0, 0], "children": [1] }, { "mesh": 0, "scale": [2, -3, 1] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "_DENSITY": 1 }, "mode": 5 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 64 }],
        "buffers": [{ "uri": "my%20square.bin", "byteLength": 64 }],
    })
}

fn read(gltf: &Value) -> Result<MeshScene, FormatError> {
    read_mesh_scene(gltf.to_string().as_bytes(), |path| match path {
        "my square.bin" => Ok(buffer()),
        "gone.bin" => Err(std::io::ErrorKind::NotFound.into()),
        other => panic!("asked for {other}"),
    })
}

fn changed(pointer: &str, value: Value) -> Value {
    let mut gltf = square();
    *gltf.pointer_mut(pointer).unwrap() = value;
    gltf
}

fn glb() -> Vec<u8> {
    let text = changed("/buffers/0", json!({ "byteLength": 64 })).to_string();
    let number = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", number(2), number(28 + text.len() + 64), number(text.len()), *b"JSON"];
    [header.as_flattened(), text.as_bytes(), &number(64), b"BIN\0", &buffer()].concat()
}

#[test]
fn a_strip_keeps_its_winding_attributes_and_exact_place() {
    let scene = read(&square()).unwrap();
    assert_eq!(scene.meshes[0].triangles, [[0, 1, 2], [1, 3, 2]]);
    assert_eq!(scene.meshes[0].attributes["_DENSITY"], [0.1, 0.2, 0.3, 0.4]);
    let summary = scene.summary();
    assert_eq!(summary.bounds, [[10_000_000.125, -3.0, 0.0], [10_000_002.125, 0.0, 0.0]]);
    assert_eq!((summary.triangles, summary.area), (2, 6.0));
    assert_eq!(read_mesh_scene(&glb(), |_| unreachable!()), Ok(scene));
}

#[test]
fn a_fan_turns_about_its_first_vertex() {
    let scene = read(&changed("/meshes/0/primitives/0/mode", json!(6))).unwrap();
    assert_eq!(scene.meshes[0].triangles, [[1, 2, 0], [2, 3, 0]]);
}

#[test]
fn a_buffer_cannot_leave_the_folder() {
    for uri in ["../a.bin", "a/../../b.bin", "%2e%2e/a.bin", "..\\a.bin", "/a.bin", "C:a.bin", "file:a.bin"] {
        let error = read(&changed("/buffers/0/uri", json!(uri))).unwrap_err().to_string();
        assert!(error.contains("outside"), "{uri}: {error}");
    }
    assert!(read(&changed("/buffers/0/uri", json!("./a/../my square.bin"))).is_ok());
}

#[test]
fn each_fault_is_named() {
    let mut extended = square();
    extended["extensionsRequired"] = json!(["EXT_mesh_primitive_restart"]);
    for (gltf, cause) in [
        (extended, "EXT_mesh_primitive_restart"),
        (changed("/asset/version", json!("1.0")), "version \"1.0\""),
        (changed("/buffers/0/uri", json!("gone.bin")), "\"gone.bin\" is missing"),
        (changed("/buffers/0/byteLength", json!(65)), "truncated"),
        (changed("/bufferViews/0/byteLength", json!(u32::MAX)), "runs past"),
        (changed("/accessors/0/count", json!(6)), "does not fit"),
        (changed("/accessors/0/count", json!(4_000_000_000_u32)), "too large"),
        (changed("/accessors/1/count", json!(3)), "different lengths"),
        (changed("/accessors/0/type", json!("VEC2")), "VEC3"),
        (changed("/nodes/0/children", json!([0])), "own ancestor"),
        (changed("/nodes/1/mesh", json!(7)), "mesh 7"),
        (changed("/nodes/1/scale", json!([1e300, 1, 1])), "not finite"),
        (changed("/meshes/0/primitives/0/mode", json!(1)), "no triangles"),
    ] {
        let error = read(&gltf).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}, not {cause}");
    }
}

#[test]
fn a_cut_file_is_refused_and_a_corrupt_one_never_panics() {
    let whole = glb();
    for at in 0..whole.len() {
        assert!(read_mesh_scene(&whole[..at], |_| unreachable!()).is_err(), "{at}");
        for byte in [0, b'9', 0xFF] {
            let mut corrupt = whole.clone();
            corrupt[at] = byte;
            if let Ok(scene) = read_mesh_scene(&corrupt, |_| unreachable!()) {
                assert!(scene.summary().area.is_finite(), "{at}");
            }
        }
    }
}
