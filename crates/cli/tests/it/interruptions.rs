//! A run that is stopped leaves nothing but finished files.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Folder, burysu};

const FILM: &str = "film small.burysu --size 16x8 --tier low --frames 1 -o a.mp4";

/// Begins its output, the last argument, and then waits for as long as burysu lives.
const STALLED_FFMPEG: &str = r#"#!/bin/sh
[ "$1" = -version ] && exit 0
for output; do :; done
echo begun > "$output"
echo > "$(dirname "$0")/begun"
while kill -0 $PPID 2>/dev/null; do sleep 0.05; done
"#;

/// Sends a signal to a film while its video is half written, and gives the signal that ended it.
fn interrupt_encoding(folder: &Folder, signal: &str) -> Option<i32> {
    let tools = tempfile::TempDir::new().unwrap();
    let ffmpeg = tools.path().join("ffmpeg");
    fs::write(&ffmpeg, STALLED_FFMPEG).unwrap();
    fs::set_permissions(&ffmpeg, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = burysu();
    command.current_dir(&folder.0).args(FILM.split(' ')).args(["-e", "plants off"]).stdout(Stdio::null());
    command.env("PATH", format!("{}:{}", tools.path().display(), std::env::var("PATH").unwrap()));
    let mut film = command.spawn().unwrap();
    while !tools.path().join("begun").exists() {
        assert_eq!(film.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    let kill = format!("kill -{signal} {}", film.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    film.wait().unwrap().signal()
}

#[test]
fn a_stopped_film_leaves_only_the_frames_to_go_on_from() {
    let folder = Folder::new();
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        assert_eq!(interrupt_encoding(&folder, name), Some(number));
        assert_eq!(folder.names(""), ["a.mp4.parts", "small.burysu"]);
        assert_eq!(folder.names("a.mp4.parts"), ["frame_000001.png", "job.json"]);
    }
    assert_eq!(interrupt_encoding(&folder, "KILL"), Some(9));
    assert!(folder.names("")[0].starts_with(".burysu-draft-"));
    let (code, report, errors) = folder.run(FILM, &["plants off"]);
    assert!(code == 0 && report["made"] == 0, "{errors}");
    assert_eq!(folder.names(""), ["a.mp4", "small.burysu"]);
}

#[test]
fn a_film_that_makes_no_frame_leaves_no_folder() {
    let folder = Folder::new();
    let (code, _, errors) = folder.run("film small.burysu --size 5000x8 --frames 1 -o frames", &[]);
    assert_eq!((code, folder.names("")), (2, vec!["small.burysu".to_owned()]), "{errors}");
}
