//! Files in and out, as they land on the disk.

use std::fs;

use serde_json::Value;

use crate::Folder;

#[test]
fn a_folder_replaces_an_earlier_export_and_nothing_else() {
    let (folder, small) = (Folder::new(), ["terrain size=900 height=100"]);
    let (code, report, errors) =
        folder.run("export small.burysu --target unity --texture-size 16 --plants 500 -o out", &small);
    assert!(code == 0 && report["plant_count"].as_u64() > Some(400), "{errors}");
    let manifest: Value = serde_json::from_slice(&folder.read("out/manifest.json")).unwrap();
    assert_eq!((&manifest["ok"], &manifest["files"]), (&report["ok"], &report["files"]));

    fs::write(folder.0.path().join("out/index.html"), "mine").unwrap();
    let before = folder.names("out");
    let (code, _, errors) =
        folder.run("export small.burysu --target three --texture-size 16 --plants 0 -o out", &small);
    assert!(code == 2 && errors.contains("index.html") && folder.names("out") == before, "{errors}");

    assert_eq!(
        folder.run("export small.burysu --target godot --texture-size 16 --plants 0 -o out", &small).0,
        0
    );
    let after = folder.names("out");
    assert!(
        after
            .iter()
            .all(|name| !name.starts_with('.') && !name.starts_with("plant_") && name != "heights.raw"),
        "{after:?}"
    );
    assert_eq!(folder.read("out/index.html"), b"mine");

    // Godot rewrites its settings for each picture, which must stop neither an audit nor another export.
    fs::write(folder.0.path().join("out/sky.hdr.import"), "rewritten").unwrap();
    assert_eq!(folder.run("audit out", &[]).0, 0);
    assert_eq!(
        folder.run("export small.burysu --target godot --texture-size 16 --plants 0 -o out", &small).0,
        0
    );
    assert_eq!(folder.read("out/sky.hdr.import"), b"rewritten");
    fs::remove_file(folder.0.path().join("out/control.exr")).unwrap();
    let (code, _, errors) = folder.run("audit out", &[]);
    assert!(code == 1 && errors.contains("files"), "{errors}");
}

#[test]
fn a_failed_export_leaves_earlier_files_intact() {
    let folder = Folder::new();
    let export = "export small.burysu --target heightmap --maps flow -o land.png";
    assert_eq!(folder.run(export, &[]).0, 0);
    fs::remove_file(folder.0.path().join("land_flow.png")).unwrap();
    fs::create_dir(folder.0.path().join("land_flow.png")).unwrap();
    let before = (folder.read("land.png"), folder.names(""));
    let (code, _, errors) = folder.run(export, &["seed 9"]);
    assert!(code == 2 && errors.contains("land_flow.png"), "{errors}");
    assert!(before == (folder.read("land.png"), folder.names("")));
}

#[test]
fn a_failed_check_exits_with_1_and_writes_nothing() {
    let folder = Folder::new();
    // Float32 steps by 4 mm at this altitude, so no plant can be held within 1 mm of the ground.
    let lines = ["terrain size=900000 height=30000 base=20000", "add layer count=300 slope=90"];
    let (code, report, errors) =
        folder.run("export small.burysu --target gltf --texture-size 16 --plants 0 -o a.glb", &lines);
    let lines = report["checks"].as_array().unwrap();
    assert!(
        code == 1 && lines.iter().any(|check| check["name"] == "contact" && check["ok"] == false),
        "{errors}"
    );
    assert_eq!(folder.names(""), ["small.burysu"]);
}

#[test]
fn bad_options_exit_with_2_and_name_the_cause() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("heightmap -o a.bmp", ".png, .r16"),
        ("heightmap -o a.png --size 8194", "2 to 8193"),
        ("heightmap -o a.png --tiles 0x2", "1 to 64"),
        ("heightmap -o a.png --tiles 9x9 --size 5", "too few"),
        ("heightmap -o a.png --shard 1/2", "needs tiles"),
        ("heightmap -o a.png --tiles 2x2 --shard 0/2", "from 1 to N"),
        ("stl -o a.stl --tiles 2x2", "only with the heightmap, unreal"),
        ("heightmap -o a.png --tiles 2x2 --size 32769", "8x8 tiles or more"),
        ("godot -o a --tiles 2x2 --backdrop", "in one piece"),
        ("unity -o small.burysu", "not a folder"),
        ("unity -o nowhere/a", "does not exist"),
        ("usd -o a.usdz --texture-size 9000", "16 to 8192"),
        ("stl -o a.stl --backdrop", "goes only with"),
        ("stl -o a.stl --max-error 0", "0.001 m"),
        ("stl -o a.stl --width-mm -5", "10 to 2000 mm"),
        ("3mf -o a.3mf --bed-mm wide", "such as 250x210"),
        ("gltf -o a.glb --width-mm 150", "only with the stl and 3mf targets"),
    ] {
        let (code, _, errors) = folder.run(&format!("export small.burysu --target {arguments}"), &[]);
        assert!(code == 2 && errors.contains(cause), "{arguments}: {code} {errors}");
    }
    assert_eq!(folder.names(""), ["small.burysu"]);
}

#[test]
fn a_script_imports_from_its_own_folder() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("maps")).unwrap();
    fs::write(folder.0.path().join("maps/a b.asc"), "ncols 3\nnrows 2\ncellsize 50\n1 2 3\n4 5 9").unwrap();
    fs::write(folder.0.path().join("maps/land.muse"), "import \"a b.asc\" exaggeration=3").unwrap();
    assert_eq!(folder.run("run maps/land.muse", &["get terrain.height"]).1[1]["value"], 24.0);
}

#[test]
fn every_way_of_importing_reads_the_files_beside_it() {
    let folder = Folder::new();
    let maps = folder.0.path().join("maps");
    fs::create_dir(&maps).unwrap();
    fs::write(maps.join("a.asc"), "ncols 3\nnrows 2\ncellsize 1000\n0 500 1000\n0 500 1000").unwrap();
    fs::write(maps.join("a.prj"), r#"LOCAL_CS["Site",UNIT["Foot",0.3048]]"#).unwrap();
    fs::write(maps.join("a.muse"), "import a.asc").unwrap();
    for (arguments, first) in
        [("run maps/a.asc", "list"), ("run maps/a.muse", "list"), ("run", "import maps/a.asc")]
    {
        let (_, replies, errors) = folder.run(arguments, &[first, "get terrain.size"]);
        assert_eq!(replies.as_array().unwrap().last().unwrap()["value"], 609.6, "{arguments}: {errors}");
    }
    let results = folder.call_tools(&[
        ("open", serde_json::json!({ "file": "maps/a.asc" })),
        ("run", serde_json::json!({ "lines": "import maps/a.asc" })),
    ]);
    assert!(results.iter().all(|result| result.to_string().contains("610 m across")), "{results:?}");
    let (_, report, _) = folder.run("inspect maps/a.asc", &[]);
    assert_eq!([&report["max"], &report["scale"]], [304.8, 0.3048]);
    assert_eq!(report["sidecars"][0], "a.prj");
}

#[test]
fn a_scene_without_terrain_is_scattered_on_what_it_shows_and_has_no_heights_to_export() {
    let folder = Folder::new();
    let lines = ["hide #1", "add cube at 0 5000 0 size=10 heading=0"];
    assert_eq!(folder.run("run small.burysu -o cube.burysu", &lines).0, 0);
    assert_eq!(folder.run("scatter cube.burysu --count 50 --max-slope 10 -o a.f32", &[]).0, 0);
    let heights = Vec::from_iter(folder.read("a.f32").chunks(24).map(|point| point[4..8].to_vec()));
    assert_eq!(heights, vec![5005.0_f32.to_le_bytes(); 50]);

    assert_eq!(folder.run("export cube.burysu --target gltf --texture-size 16 -o cube.glb", &[]).0, 0);
    let (code, _, errors) = folder.run("export cube.glb --target stl -o cube.stl", &[]);
    assert!(code == 2 && errors.contains("the scene shows none"), "{errors}");
}
