//! No output replaces an input, or anything else that the user made.

use std::fs;

use serde_json::json;

use crate::Folder;

const HEIGHTMAP: &str = "export small.burysu --target heightmap";

/// The run must exit with 2, name the file and the cause, and change nothing in the folder.
#[track_caller]
fn assert_kept(folder: &Folder, file: &str, arguments: &str, lines: &[&str], cause: &str) {
    let before = (folder.read(file), folder.names(""));
    let (code, _, errors) = folder.run(arguments, lines);
    assert!(
        code == 2 && errors.contains("cannot be written") && errors.contains(cause),
        "{arguments}: {errors}"
    );
    assert!(before == (folder.read(file), folder.names("")), "{arguments}");
}

#[test]
fn no_output_replaces_a_file_that_the_run_read() {
    let folder = Folder::new();
    for arguments in [
        &format!("{HEIGHTMAP} -o s.tif"),
        &format!("{HEIGHTMAP} -o grey.png"),
        &format!("{HEIGHTMAP} -o other_flow.png"),
        "scatter small.burysu --count 5 -o points.csv",
        "scatter small.burysu --count 5 -o points.json",
    ] {
        assert_eq!(folder.run(arguments, &[]).0, 0);
    }
    folder.write("import.muse", "import \"grey.png\"");
    folder.write_model("tent", "tent.r32", 64);
    let (model, survey) = (r#"add model "tent.gltf" at 0 0 0"#, r#"import "s.tif" resolution=129"#);
    let cases: [(&str, &str, &[&str]); 9] = [
        ("s.tif", "export small.burysu --target heightmap -o ./s.tif", &[survey]),
        ("grey.png", "render import.muse --size 8x8 -o grey.png", &[]),
        (
            "tent.gltf",
            "export small.burysu --target gltf --texture-size 16 --plants 0 -o tent.gltf",
            &[model],
        ),
        ("tent.r32", "export small.burysu --target heightmap -o tent.r32", &[model]),
        ("other_flow.png", "export other_flow.png --target heightmap --maps flow -o other.png", &[]),
        ("grey.png", "audit small.burysu points.csv --density-image grey.png --picture grey.png", &[]),
        ("points.csv", "audit small.burysu points.csv -o points.csv", &[]),
        ("tent.gltf", "export tent.gltf --target gltf --texture-size 16 -o tent.gltf", &[]),
        ("s.tif", "export s.tif --target heightmap -o s.tif", &[]),
    ];
    for (file, arguments, lines) in cases {
        assert_kept(&folder, file, arguments, lines, "it is an input");
    }
    let layout = [r#"add layout "points.json""#];
    assert_kept(&folder, "points.json", "run small.burysu -o points.json", &layout, "not a burysu document");
}

#[test]
fn the_files_that_belong_to_an_input_are_inputs_too() {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("{HEIGHTMAP} -o bark.png"), &[]).0, 0);
    folder.write("tree.mtl", "newmtl bark\nmap_Kd bark.png\n");
    folder.write(
        "tree.obj",
        "mtllib tree.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 1\nvt 0 0\nusemtl bark\nf 1/1 2/1 3/1\n",
    );
    let tree = [r#"add model "tree.obj" at 0 0 0"#];
    assert_kept(&folder, "bark.png", "render small.burysu --size 8x8 -o bark.png", &tree, "it is an input");

    // Without its manifest, this heightmap would lose its scale.
    let manifest = "bark.png.manifest.json";
    let scatter = format!("scatter bark.png --count 5 -o {manifest}");
    assert_kept(&folder, manifest, &scatter, &[], "it is an input");
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_its_other_names() {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("{HEIGHTMAP} -o grey.png"), &[]).0, 0);
    let path = |name: &str| folder.0.path().join(name);
    std::os::unix::fs::symlink("grey.png", path("soft.png")).unwrap();
    fs::hard_link(path("grey.png"), path("hard.png")).unwrap();
    for name in ["soft.png", "hard.png"] {
        let arguments = format!("render small.burysu --size 8x8 -o {name}");
        assert_kept(&folder, name, &arguments, &[r#"import "grey.png""#], "it is an input");
    }
}

#[test]
fn an_mcp_client_cannot_replace_what_it_opened_or_a_stranger() {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("{HEIGHTMAP} -o grey.png"), &[]).0, 0);
    folder.write("notes.txt", "mine");
    let before = folder.read("grey.png");
    let results = folder.call_tools(&[
        ("open", json!({ "file": "grey.png" })),
        ("render", json!({ "width": 16, "file": "grey.png" })),
        ("save", json!({ "file": "notes.txt" })),
        ("open", json!({ "file": "small.burysu" })),
        ("save", json!({ "file": "small.burysu" })),
    ]);
    let failures = Vec::from_iter(results.iter().map(|result| result["isError"] == true));
    assert_eq!(failures, [false, true, true, false, false], "{results:?}");
    assert!(folder.read("grey.png") == before && folder.read("notes.txt") == b"mine");
}

#[test]
fn a_scene_is_saved_only_over_a_document_or_an_unedited_transcript() {
    let folder = Folder::new();
    for (name, text) in [("notes.txt", "mine"), ("package.json", r#"{"name": "mine"}"#)] {
        folder.write(name, text);
        assert_kept(&folder, name, &format!("run small.burysu -o {name}"), &[], "not a burysu document");
    }
    folder.write("my.muse", "new blank\n# A quiet evening\nsky dusk\n");
    assert_kept(&folder, "my.muse", "run my.muse -o my.muse", &[], "by hand");
    assert_kept(&folder, "my.muse", "run small.burysu -o my.muse", &[], "by hand");

    assert_eq!(folder.run("run small.burysu -o log.muse", &[]).0, 0);
    assert_eq!(folder.run("run log.muse -o log.muse", &["terrain seed=77"]).0, 0);
    let replies = folder.run("run log.muse", &["get terrain.seed"]).1;
    assert_eq!(replies.as_array().unwrap().last().unwrap()["value"], 77);
    folder.write("log.muse", [folder.read("log.muse"), b"sky night\n".to_vec()].concat());
    assert_kept(&folder, "log.muse", "run small.burysu -o log.muse", &[], "by hand");
}

#[test]
fn a_second_export_keeps_what_the_user_has_edited() {
    let folder = Folder::new();
    let export =
        |target: &str| format!("export small.burysu --target {target} --texture-size 16 --plants 0 -o out");
    assert_eq!(folder.run(&export("unity"), &[]).0, 0);
    assert_eq!(folder.run(&export("unity"), &["terrain seed=2"]).0, 0);
    folder.write("out/heights.raw", "retouched");
    let manifest = folder.read("out/manifest.json");
    assert_kept(&folder, "out/heights.raw", &export("unity"), &[], "has been edited");
    assert_eq!(folder.read("out/manifest.json"), manifest);

    let (code, _, errors) = folder.run(&export("godot"), &[]);
    assert!(code == 0 && errors.contains("heights.raw is no part of this export"), "{errors}");
    assert_eq!(folder.read("out/heights.raw"), b"retouched");
}

#[test]
fn the_files_beside_a_heightmap_replace_only_their_own_earlier_selves() {
    let folder = Folder::new();
    let with_flow = format!("{HEIGHTMAP} --maps flow -o land.png");
    for name in ["land_flow.png", "land.png.manifest.json"] {
        folder.write(name, "mine");
        assert_kept(&folder, name, &with_flow, &[], "not from an earlier export");
        fs::remove_file(folder.0.path().join(name)).unwrap();
    }
    let runs = [&with_flow, &format!("{HEIGHTMAP} -o land.png"), &with_flow];
    for (seed, arguments) in runs.into_iter().enumerate() {
        let (code, _, errors) = folder.run(arguments, &[&format!("terrain seed={seed}")]);
        assert_eq!(code, 0, "{errors}");
    }
    folder.write("land.png", "retouched");
    assert_kept(&folder, "land.png", &with_flow, &[], "has been edited");
}

#[test]
fn a_zip_is_saved_over_unless_that_would_lose_a_file_that_was_added_to_it() {
    let folder = Folder::new();
    folder.write_model("barn", "barn.bin", 1000);
    for out in ["barn.burysu", "barn.json"] {
        assert_eq!(
            folder.run(&format!("run small.burysu -o {out}"), &[r#"add model "barn.gltf" at 0 0 0"#]).0,
            0
        );
    }
    assert!(folder.read("barn.burysu").starts_with(b"PK") && folder.read("barn.json").starts_with(b"{"));
    assert_eq!(folder.run("run barn.burysu -o barn.burysu", &["sky dusk"]).0, 0);

    let zip =
        burysu_scene::write_zip([("document.json", folder.read("barn.json")), ("notes.txt", vec![b'!'])]);
    std::fs::write(folder.0.path().join("barn.zip"), &zip).unwrap();
    let (code, _, errors) = folder.run("run barn.zip -o barn.zip", &[]);
    assert!(code == 2 && errors.contains("also holds 'notes.txt'"), "{errors}");
    assert_eq!(folder.read("barn.zip"), zip);
    assert_eq!(folder.run("run barn.zip -o other.burysu", &[]).0, 0);

    let with_mark = ["\u{feff}".as_bytes(), &folder.read("barn.json")].concat();
    std::fs::write(folder.0.path().join("barn.json"), with_mark).unwrap();
    assert_eq!(folder.run("run barn.json -o again.burysu", &[]).0, 0);
    assert!(folder.read("again.burysu") == folder.read("other.burysu"));
}
