//! Work that is resumed, or shared among processes.

use std::fs;

use serde_json::json;

use crate::Folder;

#[test]
fn frames_resume_and_shards_make_the_same_ones() {
    let folder = Folder::new();
    let film = |rest: &str, line| {
        folder.run(&format!("film small.burysu --size 64x36 --tier low --frames 4 {rest}"), &[line])
    };
    let flight = "orbit the scene sun_turn=90";
    assert_eq!(film("-o whole.mp4 --shard 1/1", flight).1["made"], 4);
    assert_eq!(film("-o split --shard 2/2", flight).1["made"], 2);
    let (code, _, errors) = folder.run("merge split", &[]);
    assert!(
        code == 1 && errors.contains("2 of 4 pieces are missing: frame_000001.png, frame_000003.png"),
        "{errors}"
    );
    assert!(film("-o split", "fly through the valley").2.contains("another scene"));
    assert_eq!(film("-o split --antialias 4", flight).1["made"], 2);
    let frames =
        |name: &str| [1, 2, 3, 4].map(|frame| folder.read(&format!("{name}/frame_00000{frame}.png")));
    assert!(frames("split") == frames("whole.mp4.parts") && frames("split")[0] != frames("split")[1]);
    assert_eq!(folder.run("merge split -o 50%.webm", &[]).1["pieces"], json!(4));
    assert!(folder.read("50%.webm").starts_with(b"\x1a\x45\xdf\xa3"));
    assert!(film("-o split --antialias 1", flight).2.contains("other settings"));
    assert_eq!(film("-o rough --antialias 1", flight).1["made"], 4);
    assert!(frames("rough")[0] != frames("split")[0]);
    assert!(film("-o x.mp4 --shard 3/2", flight).2.contains("I/N"));
}

#[test]
#[ignore = "long"]
fn a_picture_traced_in_shards_is_the_one_traced_whole() {
    let folder = Folder::new();
    let plain = |rest: &str| {
        folder.run(&format!("render small.burysu --size 150x70 --samples 2 {rest}"), &["plants off"]).0
    };
    let render = |rest: &str| plain(&format!("--with depth {rest}"));
    assert_eq!(["-o whole.exr", "-o cut.exr --shard 1/2", "-o cut.exr --shard 2/2"].map(render), [0; 3]);
    assert_eq!(folder.run("merge cut.exr", &[]).0, 0);
    assert!(folder.read("cut.exr") == folder.read("whole.exr"));
    assert_eq!(["-o a.png", "-o b.png --shard 1/1"].map(|rest| plain(&format!("--no-scene {rest}"))), [0; 2]);
    assert!(folder.run("merge b.png", &[]).0 == 0 && folder.read("a.png") == folder.read("b.png"));
    let tile = "cut.exr.parts/tile_02.gz";
    fs::write(folder.0.path().join(tile), &folder.read(tile)[..99]).unwrap();
    let (code, _, errors) = folder.run("merge cut.exr.parts -o cut.exr", &[]);
    assert!(code == 1 && errors.contains("tile_02.gz is damaged"), "{errors}");
}

#[test]
fn export_tiles_are_merged_only_when_all_are_there_whole_and_of_one_land() {
    let folder = Folder::new();
    let export = |shard: &str, line| {
        let arguments =
            format!("export small.burysu --target heightmap --tiles 2x2 --size 161 -o a.png --shard {shard}");
        assert_eq!(folder.run(&arguments, &[line]).0, 0);
    };
    let refusal = |cause: &str| {
        let (code, _, errors) = folder.run("merge a.png", &[]);
        assert!(code == 1 && errors.contains(cause), "{errors}");
    };
    export("1/2", "seed 1");
    refusal("2 of 4 pieces are missing or damaged: a_x1_y0.png, a_x1_y1.png");
    export("2/2", "seed 2");
    refusal("other land");
    export("2/2", "seed 1");
    let shared = folder.0.path().join("a.png.parts");
    assert_eq!(fs::read_dir(&shared).unwrap().count(), 4, "a land and a lock for each seed");
    assert_eq!(folder.run("merge a.png", &[]).1["pieces"], 4);
    assert!(!shared.exists());
    fs::write(folder.0.path().join("a_x0_y1.png"), "cut").unwrap();
    refusal("a_x0_y1.png");
}

#[test]
#[ignore = "long"]
fn the_shards_of_an_engines_tiles_share_their_land_and_merge_into_a_world_that_passes_its_audit() {
    let folder = Folder::new();
    let export = |shard: &str| {
        let arguments =
            "export small.burysu --target godot --tiles 2x2 --size 255 --texture-size 32 --plants 0";
        let (code, _, errors) = folder.run(&format!("{arguments} -o world --shard {shard}"), &[]);
        assert_eq!(code, 0, "{errors}");
    };
    let path = |name: &str| folder.0.path().join(name);
    let shared = || {
        let paths = fs::read_dir(path("world.parts")).unwrap().map(|entry| entry.unwrap().path());
        let lands = paths.filter(|path| path.extension().is_some_and(|ending| ending == "bin"));
        Vec::from_iter(lands.map(|path| path.metadata().unwrap().modified().unwrap()))
    };
    export("2/2");
    let left = shared();
    export("1/2");
    assert!(left.len() == 1 && shared() == left);
    let scene = fs::read_to_string(path("world/landscape.tscn")).unwrap();
    assert!(scene.contains("x1_y1/landscape_terrain.scn"));

    let heights = fs::read(path("world/x1_y0/heights.exr")).unwrap();
    fs::write(path("world/x1_y0/heights.exr"), "cut").unwrap();
    let (code, _, errors) = folder.run("merge world", &[]);
    assert!(code == 1 && errors.contains("damaged: x1_y0"), "{errors}");
    fs::write(path("world/x1_y0/heights.exr"), heights).unwrap();
    assert_eq!([folder.run("merge world", &[]).0, folder.run("audit world", &[]).0], [0, 0]);
    assert!(!path("world.parts").exists());
    fs::write(path("world/x0_y1/colour.png"), "cut").unwrap();
    let (code, _, errors) = folder.run("audit world", &[]);
    assert!(code == 1 && errors.contains("in x0_y1"), "{errors}");

    let fewer = "export small.burysu --target godot --tiles 2x1 --size 255 --texture-size 32 --plants 0";
    let (code, _, errors) = folder.run(&format!("{fewer} -o world"), &[]);
    assert!(code == 0 && errors.contains("colour.png is no part of this export"), "{errors}");
    assert!(path("world/x1_y0").exists() && !path("world/x1_y1").exists());
    assert_eq!(fs::read_dir(path("world/x0_y1")).unwrap().count(), 1);
    assert_eq!(folder.run("audit world", &[]).0, 0);
}

#[test]
fn resuming_remakes_damaged_frames_and_tiles() {
    let folder = Folder::new();
    let film = || {
        let lines = ["plants off", "orbit the scene"];
        folder.run("film small.burysu --size 32x18 --tier low --frames 4 -o frames", &lines).1["made"].take()
    };
    assert_eq!(film(), 4);
    let names = [1, 2, 3, 4].map(|frame| format!("frames/frame_00000{frame}.png"));
    let good = names.each_ref().map(|name| folder.read(name));
    let mut flipped = good[1].clone();
    flipped[good[1].len() / 2] ^= 1;
    folder.write(&names[0], &good[0][..good[0].len() - 5]);
    folder.write(&names[1], flipped);
    folder.write(&names[2], vec![0; good[2].len()]);
    let (code, _, errors) = folder.run("merge frames", &[]);
    assert!(code == 1 && errors.contains("3 of 4 pieces"), "{errors}");
    assert_eq!(film(), 3);
    assert!(names.each_ref().map(|name| folder.read(name)) == good);

    let trace = || {
        folder
            .run("render small.burysu --size 16x9 --clay --samples 1 --shard 1/1 -o a.png", &["plants off"])
            .1
    };
    assert_eq!(trace()["made"], 1);
    let tile = "a.png.parts/tile_01.gz";
    let good = folder.read(tile);
    folder.write(tile, &good[..good.len() - 3]);
    assert_eq!((trace()["made"].take(), folder.read(tile)), (json!(1), good));
}
