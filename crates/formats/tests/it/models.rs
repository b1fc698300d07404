//! Models as users bring them: compressed, as OBJ, and with pictures of every size.

use burysu_formats::{AlphaMode, FormatError, MeshScene, Wrap, read_model, write_png8};
use glam::{Vec2, Vec4};
use serde_json::Value;

use crate::shared_data::folder;

#[test]
fn every_model_in_the_cases_matches_its_answers() {
    let Some(folder) = folder("cases") else { return };
    let read = |name: &str| std::fs::read(folder.join(name));
    let answers: serde_json::Map<_, Value> = serde_json::from_slice(&read("expected.json").unwrap()).unwrap();
    let models = Vec::from_iter(answers.iter().filter(|(_, answer)| answer["triangles"].is_u64()));
    assert!(models.len() >= 13);
    for (name, answer) in models {
        let scene = read_model(name, &read(name).unwrap(), true, read)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        let (summary, bounds) =
            (scene.summary(), serde_json::from_value::<[[f64; 3]; 2]>(answer["bounds"].clone()).unwrap());
        let slack = if answer["obtained"].as_str().unwrap().contains("allow 1 cm") { 0.01 } else { 1e-4 };
        assert_eq!(summary.triangles, answer["triangles"], "{name}");
        for (got, expected) in summary.bounds.as_flattened().iter().zip(bounds.as_flattened()) {
            assert!((got - expected).abs() <= slack, "{name}: {:?}", summary.bounds);
        }
        assert!(scene.warnings.is_empty() && scene.unsupported.is_empty(), "{name}: {:?}", scene.warnings);
        assert_eq!(scene.pictures.len(), usize::from(name != "pine_tree.glb"), "{name}");
    }
}

#[test]
fn damage_to_compressed_models_never_panics() {
    let Some(folder) = folder("cases") else { return };
    for name in ["tree_draco.glb", "tree_meshopt.glb"] {
        let whole = std::fs::read(folder.join(name)).unwrap();
        let refused = (whole.len() / 2..whole.len()).step_by(97).filter(|&at| {
            let mut damaged = whole.clone();
            damaged[at] ^= 0xA5;
            read_model(name, &damaged, false, |_| unreachable!()).is_err()
        });
        assert!(refused.count() > 0, "{name}");
    }
}

const SQUARE: &str = "mtllib parts/my tree.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\n\
    vt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\nusemtl leaf\r\nf -4/1 -3/2 -2/3 -1/4\r\n";

fn png(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    write_png8(
        side,
        side,
        Vec::from_iter((0..side * side).map(|at| pixel(at % side, at / side))).as_flattened(),
    )
    .unwrap()
}

fn square(material: &str) -> MeshScene {
    let read = read_model("a.OBJ", SQUARE.as_bytes(), true, |path| match path {
        "parts/my tree.mtl" => Ok(format!("\u{feff}newmtl leaf\r\n{material}").into()),
        "parts/green leaf.png" => Ok(png(2, |_, _| [0, 200, 0, 255])),
        "parts/mask.png" => Ok(png(2, |column, _| [255 * column as u8, 255 * column as u8, 0, 255])),
        "parts/needles.png" => Ok(png(2048, |column, _| [0, 200, 0, 255 * u8::from(column % 4 == 0)])),
        "parts/leaf.tga" => Ok(vec![0, 0, 2, 0, 0, 0]),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    });
    read.unwrap()
}

#[test]
fn an_obj_takes_its_colour_and_holes_from_its_library() {
    let scene =
        square("Kd 0 0 0\nd 0\nmap_Kd -s 2 3 1 -clamp on C:\\Users\\me\\green leaf.png\nmap_d mask.png");
    let (paint, pixels) = (&scene.materials[0], &scene.pictures[0].pixels);
    let texture = paint.texture.as_ref().unwrap();
    assert_eq!(
        (paint.colours[0], paint.alpha, texture.wrap),
        (Vec4::ONE, AlphaMode::Mask(0.5), [Wrap::Clamp; 2])
    );
    assert_eq!([texture.places[0], texture.places[2]], [Vec2::new(0.0, 1.0), Vec2::new(2.0, -2.0)]);
    assert_eq!([pixels[0], pixels[511]], [[0, 200, 0, 0], [0, 200, 0, 255]]);

    let glass = square("Kd 0.1 0.2 0.3\nTr 0.75").materials.remove(0);
    assert_eq!((glass.colours[0], glass.alpha), (Vec4::new(0.1, 0.2, 0.3, 0.25), AlphaMode::Blend));
}

#[test]
fn a_concave_face_is_not_filled_in() {
    let chevron = "v 0 0 0\nv 2 0 1\nv 4 0 0\nv 2 0 3\nf 1 2 3 4\n";
    assert_eq!(
        read_model("a.obj", chevron.as_bytes(), false, |_| unreachable!()).unwrap().summary().area,
        4.0
    );
}

#[test]
fn needles_finer_than_the_reduced_picture_keep_their_cover() {
    let scene = square("map_Kd needles.png");
    let solid = scene.pictures[0].pixels.iter().filter(|pixel| pixel[3] >= 128).count();
    assert!((solid as f32 / 512.0 / 512.0 - 0.25).abs() < 0.01, "{solid}");
}

#[test]
fn what_is_not_read_is_named() {
    assert!(square("map_Kd leaf.tga").unsupported[0].contains("\"leaf.tga\" cannot be read: it is TGA"));
    let lost = square("map_Kd gone.png");
    assert!(lost.warnings[0].contains("gone.png") && lost.materials[0].colours[0].x < 0.5);
    for (name, bytes, cause) in [
        ("a.fbx", &b"; FBX 7.3.0 project file"[..], "FBX files are not read"),
        ("a.glb", b"Kaydara FBX Binary  \0", "FBX files are not read"),
        ("a.usdz", b"PK\x03\x04", "USD files are not read"),
        ("a.obj", b"v 0 0 0\nf 1 2 3\n", "the OBJ is damaged"),
        ("a.obj", b"v 0 0 nan\nv 0 1 0\nv 1 0 0\nf 1 2 3\n", "NaN"),
        ("a.obj", b"\x64\x86\x01\0", "no faces"),
    ] {
        let error: FormatError = read_model(name, bytes, true, |_| unreachable!()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_obj_and_its_library_read_alike_with_any_line_ending() {
    let read = |ending: &str| {
        let library = format!("newmtl leaf{ending}Kd 0.1 0.2 0.3{ending}");
        let obj = format!("# A square{ending}{}", SQUARE.replace("\r\n", ending));
        read_model("a.obj", obj.as_bytes(), true, |_| Ok(library.clone().into())).unwrap()
    };
    assert_eq!(read("\n").materials[0].colours[0], Vec4::new(0.1, 0.2, 0.3, 1.0));
    assert_eq!([read("\r"), read("\r\n")], [read("\n"), read("\n")]);
}

#[test]
fn a_gltf_keeps_far_coordinates_and_may_be_wrong_in_parts_that_are_not_read() {
    let mut tent: Value = serde_json::from_str(include_str!("../../../../frozen/1/tent.gltf")).unwrap();
    tent["nodes"][0]["translation"] = serde_json::json!([4_000_000.01, 0, 0]);
    tent["scenes"].as_array_mut().unwrap().push(serde_json::json!({}));
    tent["animations"] =
        serde_json::json!([{ "channels": [{ "sampler": 0, "target": { "path": "pointer" } }] }]);
    tent["materials"] = serde_json::json!([{ "normalTexture": { "index": -1 }, "emissiveTexture": { "index": 9 }, "emissiveFactor": [0, 0, 0, 1] }]);
    tent["meshes"][0]["primitives"][0]["material"] = 0.into();
    let scene = read_model("a.gltf", tent.to_string().as_bytes(), true, |_| unreachable!()).unwrap();
    assert_eq!(scene.instances[0].world_from_local.w_axis.x, 4_000_000.01);
}
