//! Input past the limits of `docs/limits.md`, and a disk that takes no more.

use std::fs;
use std::process::Command;

use burysu_scene::file;

use crate::Folder;

/// Runs the binary under a shell's `ulimit`, and gives its exit code and stderr.
fn capped(folder: &Folder, limits: &str, arguments: &str) -> (Option<i32>, String) {
    let script = format!("trap '' XFSZ; {limits}; exec \"$0\" {arguments}");
    let mut command = Command::new("sh");
    let output =
        command.args(["-c", &script, env!("CARGO_BIN_EXE_burysu")]).current_dir(&folder.0).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn input_past_a_limit_is_refused_within_300_megabytes_and_20_seconds() {
    let folder = Folder::new();
    let small = String::from_utf8(folder.read("small.burysu")).unwrap();
    let stroke = r#"{"brush":"raise","radius":9,"strength":1,"points":[[0,0]]}"#;
    let strokes = format!(r#""strokes": [{}]"#, [stroke; 20_001].join(","));
    let deep = "[".repeat(100_000);
    for (name, text, cause) in [
        ("long.muse", "list\n".repeat(100_001), "100000 lines"),
        ("wide.muse", "x".repeat(2 << 20), "the limit is 1048576"),
        ("talkative.muse", "help sky\n".repeat(100_000), "32 MiB of answers"),
        ("deep.muse", format!(r#"apply {{"type":"set","values":{deep}"#), "recursion limit"),
        ("deep.burysu", format!(r#"{{"format":{deep}"#), "recursion limit"),
        ("deep.gltf", format!(r#"{{"asset":{{"version":"2.0"}},"nodes":{deep}"#), "deep.gltf"),
        ("strokes.burysu", small.replace(r#""strokes": []"#, &strokes), "at most 20000 strokes"),
        ("name.burysu", small.replace(r#""Terrain""#, &format!("{:?}", "x".repeat(201))), "200 characters"),
        ("vast.asc", "ncols 60000\nnrows 60000\ncellsize 1\n1 2 3".to_owned(), "60000"),
        ("huge.burysu", String::new(), "1024 MiB"),
    ] {
        let path = folder.0.path().join(name);
        fs::write(&path, &text).unwrap();
        if text.is_empty() {
            fs::File::create(&path).unwrap().set_len(1 << 32).unwrap();
        }
        let (code, errors) = capped(&folder, "ulimit -d 300000; ulimit -t 20", &format!("run {name}"));
        assert!(code == Some(2) && errors.contains(cause), "{name}: {code:?} {errors}");
    }
}

#[test]
fn a_save_that_does_not_fit_leaves_the_earlier_file_and_no_litter() {
    let folder = Folder::new();
    let before = folder.read("small.burysu");
    let (code, errors) = capped(&folder, "ulimit -f 1", "run small.burysu -e 'sky dusk' -o small.burysu");
    assert!(code == Some(2) && errors.contains("small.burysu: cannot be written"), "{code:?} {errors}");
    assert_eq!((folder.read("small.burysu"), fs::read_dir(&folder.0).unwrap().count()), (before, 1));
}

#[test]
fn a_scene_with_two_models_of_100_mebibytes_opens_again() {
    let folder = Folder::new();
    folder.write_model("barn", "barn.bin", 100 << 20);
    folder.write_model("mill", "mill.bin", 100 << 20);
    let lines = [r#"add model "barn.gltf" at 0 0 0"#, r#"add model "mill.gltf" at 9 0 0"#];
    let (code, _, errors) = folder.run("run small.burysu -o small.burysu", &lines);
    assert_eq!(code, 0, "{errors}");
    let saved = file::read(&folder.read("small.burysu")).unwrap();
    assert!(file::to_parts(&saved).1.iter().map(|asset| asset.bytes().len()).sum::<usize>() > 200 << 20);
    let (code, replies, errors) = folder.run("run small.burysu", &["list"]);
    assert!(code == 0 && ["barn", "mill"].iter().all(|name| replies.to_string().contains(name)), "{errors}");
}

#[test]
fn a_scene_that_would_not_open_again_is_not_saved() {
    let folder = Folder::new();
    let (before, junk) = (folder.read("small.burysu"), burysu_engine::Bundle::digest(b"junk"));
    let body =
        serde_json::json!({ "kind": "model", "model": { "name": "a.glb", "file": junk }, "finish": {} });
    let add =
        serde_json::json!({ "type": "add", "name": "a", "place": {}, "body": body, "assets": ["anVuaw=="] });
    let (code, _, errors) = folder.run("run small.burysu -o small.burysu", &[&format!("apply {add}")]);
    assert!(code == 2 && errors.contains("would not open again"), "{errors}");
    assert_eq!(folder.read("small.burysu"), before);
}
