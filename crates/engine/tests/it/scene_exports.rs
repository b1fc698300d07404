//! What an export of a whole scene has beyond its shapes, and its audit. Real engines open them in the long tests.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use burysu_engine::{Bundle, ExportOptions};
use burysu_export::{PlantDetail, audit_export};
use serde_json::Value;

use crate::exports::{exported, file, lopsided, order};

const NAME: &str = "a\"]\\ @b@ {c}";

fn manifest(bundle: &Bundle) -> Value {
    serde_json::from_slice(&bundle.files.last().unwrap().1).unwrap()
}

/// The names of the checks that fail once a file has been edited. The manifest gets its new digest, so only reading
/// the file can tell.
fn failures(bundle: &Bundle, name: &str, edit: impl Fn(&mut Vec<u8>)) -> Vec<String> {
    let (mut manifest, mut files) = (manifest(bundle), BTreeMap::from_iter(bundle.files.clone()));
    let own = files.get_mut(name).unwrap();
    edit(own);
    let mut entries = manifest["files"].as_array_mut().unwrap().iter_mut();
    entries.find(|entry| entry["name"] == name).unwrap()["sha256"] = Bundle::digest(own).into();
    let audit = audit_export(manifest.to_string().as_bytes(), |name| Ok(files[name].clone())).unwrap();
    audit.checks.iter().filter(|check| !check.ok).map(|check| check.name.to_owned()).collect()
}

/// Makes a 9 the first digit of the second number after `start`, which is a plant's altitude.
fn lift(bytes: &mut [u8], start: &str) {
    let found = bytes.windows(start.len()).position(|own| own == start.as_bytes()).unwrap() + start.len();
    let altitude = found + bytes[found..].iter().position(|&byte| byte == b',').unwrap() + 1;
    bytes[altitude] = b'9';
}

#[test]
fn a_godot_scene_has_all_that_it_names_and_its_audit_finds_a_lifted_plant() {
    let studio = lopsided(&["water level=130m", "add cube at 0 400 0", &format!("rename #3 '{NAME}'")]);
    studio.run("add road along -400 0 400 100");
    let bundle = exported(&studio, ExportOptions { size: Some(128), ..order("godot", "") });
    let scene = str::from_utf8(file(&bundle, "landscape.tscn")).unwrap();
    assert!(
        !scene.contains("res://") && !scene.contains("@b@"),
        "it must work from any folder, with any names"
    );
    let named = Vec::from_iter(scene.split("path=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
    assert!(named.len() > 15 && named.iter().all(|name| !file(&bundle, name).is_empty()));
    assert!(file(&bundle, "landscape_objects.scn").windows(NAME.len()).any(|own| own == NAME.as_bytes()));
    let roads: Value = serde_json::from_slice(file(&bundle, "roads.json")).unwrap();
    assert!(roads.to_string().matches("],[").count() > 10, "{roads}");

    let plants = manifest(&bundle)["plants"][0]["transforms"].as_str().unwrap().to_owned();
    assert_eq!(failures(&bundle, &plants, |_| {}), [""; 0]);
    assert_eq!(failures(&bundle, &plants, |bytes| lift(bytes, "\n")), ["contact"]);
    assert_eq!(failures(&bundle, "heights.exr", |bytes| bytes.truncate(900)), ["reading"]);
}

#[test]
fn usd_keeps_names_as_text_and_its_audit_finds_a_lifted_plant() {
    let studio = lopsided(&["water level=130m", "add cube at 0 400 0", &format!("rename #3 '{NAME}'")]);
    let bundle = exported(&studio, ExportOptions { plants: Some(200), ..order("usd", "a.usdz") });
    let layer = String::from_utf8_lossy(file(&bundle, "a.usdz")).into_owned();
    assert!(layer.contains(r#"displayName = "a\"]\\ @b@ {c}")"#) && layer.matches("@b@").count() == 1);
    for prim in ["PointInstancer", "DistantLight", "DomeLight", "Camera"] {
        assert!(layer.contains(&format!("def {prim} ")), "{prim}");
    }
    assert_eq!(failures(&bundle, "a.usdz", |_| {}), [""; 0]);
    assert_eq!(failures(&bundle, "a.usdz", |bytes| lift(bytes, "point3f[] positions")), ["contact"]);
}

#[test]
fn maps_follow_the_texture_size_tiles_the_material_and_models_the_detail() {
    let studio = lopsided(&["material rock_colour=#c02020 rock_accent=#c02020"]);
    let [low, high] = [(PlantDetail::Low, 32), (PlantDetail::High, 100)].map(|(detail, size)| {
        let options =
            ExportOptions { plant_detail: Some(detail), texture_size: Some(size), ..order("unity", "") };
        exported(&studio, ExportOptions { size: Some(65), plants: Some(20), ..options })
    });
    let width =
        |bundle, name| png::Decoder::new(Cursor::new(file(bundle, name))).read_info().unwrap().info().width;
    assert_eq!([width(&low, "colour.png"), width(&high, "colour.png"), high.manifest.width], [32, 100, 65]);
    let triangles = |bundle| manifest(bundle)["plants"][0]["triangles"][0].as_u64().unwrap();
    assert!(triangles(&high) > 3 * triangles(&low));

    let [red, green] = [0, 1].map(|channel| manifest(&high)["ground"][0]["mean"][channel].as_f64().unwrap());
    assert!(red > 2.0 * green, "{red} and {green}");
    let levels = burysu_formats::read_mask_image(file(&high, "ground_rock_normal.jpg")).unwrap();
    assert!(BTreeSet::from_iter(levels).len() > 10, "its normal map is flat");
}
