//! What goes out with a picture.

use std::path::Path;

use serde_json::{Value, json};

use crate::Folder;

const TINY: &str = "--size 16x8 --tier low";
/// Names, and the start of the survey's easting.
const SECRETS: [&str; 6] = ["claim", "rig", "spoil", "wells", "adit", "512345"];

/// It holds `site.burysu`: a survey, a model, a hidden model, a layout, a hidden cube, and a sphere.
fn site() -> Folder {
    let folder = Folder::new();
    let heights = Vec::from_iter((0..64).map(|at| (900 + at * 37 % 50).to_string())).join(" ");
    folder.write(
        "claim.asc",
        format!("ncols 8\nnrows 8\nxllcorner 512345\nyllcorner 4800000\ncellsize 30\n{heights}"),
    );
    folder.write("wells.csv", "x,y,z,nx,ny,nz\n0,920,0,0,1,0\n");
    folder.write_model("rig", "rig.bin", 64);
    folder.write_model("spoil", "spoil.bin", 64);
    let lines = [
        r#"import "claim.asc""#,
        "plants off",
        r#"add model "rig.gltf" at 0 950 0"#,
        r#"add model "spoil.gltf" at 9 950 9"#,
        "hide #3",
        r#"add layout "wells.csv""#,
        "add cube at 5 950 5",
        "rename #5 adit",
        "hide #5",
        "add sphere at 20 950 20",
    ];
    let (code, _, errors) = folder.run("run small.burysu -o site.burysu", &lines);
    assert_eq!(code, 0, "{errors}");
    folder
}

fn carried(folder: &Folder, picture: &str) -> Vec<u8> {
    burysu_formats::carried_scene(&folder.read(picture), 1 << 20).unwrap()
}

#[track_caller]
fn assert_keeps_secrets(scene: &[u8]) {
    let document: Value = serde_json::from_slice(scene).unwrap();
    let kinds = Vec::from_iter(document["objects"].as_array().unwrap().iter().map(|object| &object["kind"]));
    assert_eq!((json!(kinds), &document["assets"]), (json!(["terrain", "sphere"]), &json!({})));
    assert_eq!(document["objects"][0]["source"], Value::Null);
    let text = document.to_string();
    let words = Vec::from_iter(text.split(|letter: char| !letter.is_alphanumeric()));
    assert!(SECRETS.iter().all(|secret| !words.contains(secret)), "{text}");
}

#[test]
fn a_picture_carries_files_and_hidden_objects_only_when_asked() {
    let folder = site();
    let (_, report, errors) = folder.run(&format!("render site.burysu {TINY} -o plain.png"), &[]);
    let left_out = json!({ "land": true, "imported_objects": 2, "hidden_objects": 2 });
    assert_eq!(
        (&report["carries"]["left_out"], &report["carries"]["files"]),
        (&left_out, &json!([])),
        "{errors}"
    );
    assert_keeps_secrets(&carried(&folder, "plain.png"));

    let (code, _, errors) = folder.run("run plain.png", &["list"]);
    let warning = "saved without its imported land, 2 imported objects and 2 hidden objects";
    assert!(code == 0 && errors.contains(warning), "{errors}");
    for arguments in ["render plain.png -o b.png", "export plain.png --target heightmap -o b.png"] {
        let (code, _, errors) = folder.run(arguments, &[]);
        assert!(code == 2 && errors.contains("imported land is missing"), "{errors}");
    }

    let (_, report, _) = folder.run(&format!("render site.burysu {TINY} --with-files -o whole.png"), &[]);
    assert_eq!(report["carries"]["files"], json!(["claim.asc", "rig.gltf", "spoil.gltf", "wells"]));
    assert_eq!(report["carries"]["hidden_objects"], 2);
    let (code, _, errors) = folder.run("run whole.png -o again.burysu", &[]);
    assert_eq!((code, errors.as_str()), (0, ""));
    assert!(folder.read("again.burysu") == folder.read("site.burysu"));

    let (code, _, errors) = folder.run("render site.burysu --with-files -o a.jpg", &[]);
    assert!(code == 2 && errors.contains("only a .png"), "{errors}");
}

#[test]
fn a_picture_of_generated_land_opens_whole() {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("render small.burysu {TINY} -o a.png"), &[]).0, 0);
    assert!(carried(&folder, "a.png") == folder.read("small.burysu"));
}

#[test]
fn the_folders_of_films_and_shards_carry_no_more_than_a_picture() {
    let folder = site();
    let film = |options: &str| {
        let (code, _, errors) =
            folder.run(&format!("film site.burysu {TINY} --frames 1 {options}-o frames"), &[]);
        assert_eq!(code, 0, "{errors}");
    };
    film("");
    assert_eq!(folder.names("frames"), ["frame_000001.png", "job.json", "scene.burysu"]);
    assert!(!burysu_formats::carries_scene(&folder.read("frames/frame_000001.png")));
    assert_keeps_secrets(&folder.read("frames/scene.burysu"));
    film("--with-files ");
    assert!(folder.read("frames/scene.burysu") == folder.read("site.burysu"));
    film("--no-scene ");
    assert_eq!(folder.names("frames"), ["frame_000001.png", "job.json"]);
    // These two scenes differ only in what the folder does not hold.
    let other = folder.run(&format!("film site.burysu {TINY} --frames 1 -o frames"), &["place #2 x=30"]);
    assert!(other.2.contains("another scene"), "{}", other.2);

    assert_eq!(
        folder.run(&format!("render site.burysu {TINY} --clay --samples 1 --shard 1/1 -o a.png"), &[]).0,
        0
    );
    assert_keeps_secrets(&folder.read("a.png.parts/scene.burysu"));
    assert!(folder.run("merge a.png --with-files", &[]).2.contains("were not run with --with-files"));
    assert_eq!(folder.run("merge a.png", &[]).0, 0);
    assert_keeps_secrets(&carried(&folder, "a.png"));
}

#[test]
fn so_do_the_pictures_of_an_mcp_client() {
    let folder = site();
    let results = folder.call_tools(&[
        ("open", json!({ "file": "site.burysu" })),
        ("render", json!({ "width": 16, "file": "plain.png" })),
        ("render", json!({ "width": 16, "file": "whole.png", "with_files": true })),
        ("open", json!({ "file": "plain.png" })),
    ]);
    assert_keeps_secrets(&carried(&folder, "plain.png"));
    assert!(carried(&folder, "whole.png") == folder.read("site.burysu"));
    for (result, words) in
        results[1..].iter().zip(["carries the scene without", "claim.asc", "saved without"])
    {
        assert!(result.to_string().contains(words), "{result}");
    }
}

#[test]
fn an_export_names_no_source_and_holds_no_hidden_object() {
    let folder = site();
    let (code, _, errors) =
        folder.run("export site.burysu --target godot --texture-size 16 --plants 0 -o out", &["remove #4"]);
    assert_eq!(code, 0, "{errors}");
    for name in folder.names("out") {
        let text = String::from_utf8_lossy(&folder.read(&format!("out/{name}"))).into_owned();
        assert!(
            ["claim.asc", "rig.gltf", "spoil", "\"adit"].iter().all(|secret| !text.contains(secret)),
            "{name}"
        );
    }
}

#[test]
fn a_picture_from_version_1_is_shared_without_its_files() {
    let folder = Folder::new();
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../frozen/1/everything.png");
    folder.write("old.png", std::fs::read(old).unwrap());
    let assets =
        |picture| serde_json::from_slice::<Value>(&carried(&folder, picture)).unwrap()["assets"].take();
    let (code, _, errors) = folder.run(&format!("render old.png {TINY} -o new.png"), &[]);
    assert!(code == 0 && !errors.contains("saved without"), "{errors}");
    assert!(assets("old.png") != json!({}) && assets("new.png") == json!({}));
}
