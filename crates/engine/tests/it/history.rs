//! Looking round is no edit, and stopping slow work takes back only what asked for it.

use burysu_engine::Revision;
use pollster::block_on;
use serde_json::{Value, json};

use crate::Studio;
use crate::transcripts::assert_replays;

/// Gives the camera that results.
fn look_round(studio: &Studio) -> Value {
    let before = studio.run("get camera");
    studio.ask(json!({ "type": "navigate", "orbit": [25, 3], "zoom": 0.2 }));
    studio.ask(json!({ "type": "end_gesture" }));
    let after = studio.run("get camera");
    assert_ne!(after, before);
    after
}

fn revision(studio: &Studio) -> Revision {
    studio.0.checkpoint().revision
}

#[test]
fn looking_round_makes_no_step_keeps_redo_and_stays_through_undo() {
    let studio = Studio::new(&["sky haze=2"]);
    look_round(&studio);
    studio.run("sky haze=3");
    let view = look_round(&studio);
    studio.run("undo");
    assert_eq!((studio.number("sky.haze"), studio.run("get camera")), (2.0, view));
    assert!(!studio.0.transcript().contains("haze=3"));
    assert_replays(&studio, &Studio::new(&[]));

    let view = look_round(&studio);
    studio.run("redo");
    assert_eq!((studio.number("sky.haze"), studio.run("get camera")), (3.0, view));
    assert_replays(&studio, &Studio::new(&[]));
}

#[test]
fn a_typed_camera_line_is_an_edit_and_undo_takes_back_only_what_it_set() {
    let studio = Studio::new(&["camera heading=10", "camera heading=80"]);
    look_round(&studio);
    studio.run("undo");
    assert_eq!(studio.number("camera.heading"), 10.0);

    studio.run("camera lens=90");
    let view = look_round(&studio);
    studio.run("undo");
    assert_eq!(
        (studio.number("camera.lens"), studio.run("get camera.heading")),
        (35.0, view["heading"].clone())
    );
}

#[test]
fn a_chosen_shot_can_be_undone_and_yet_keeps_redo() {
    let studio = Studio::new(&["sky haze=2", "sky haze=3", "undo"]);
    let before = studio.run("get camera");
    studio.run("camera top");
    let top = studio.run("get camera");
    studio.run("redo");
    assert_eq!((studio.number("sky.haze"), studio.run("get camera")), (3.0, top));
    assert_replays(&studio, &Studio::new(&[]));
    studio.run("undo");
    studio.run("undo");
    assert_eq!((studio.number("sky.haze"), studio.run("get camera")), (2.0, before));
}

#[test]
fn a_lab_is_one_step_or_none_and_keeps_the_view() {
    let studio = Studio::new(&["sky haze=2"]);
    let start = studio.0.checkpoint();
    let work = || {
        studio.run("sky haze=3");
        let view = look_round(&studio);
        studio.run("sky haze=4");
        view
    };
    let view = work();
    block_on(studio.0.roll_back(&start));
    assert_eq!((studio.number("sky.haze"), studio.run("get camera")), (2.0, view));

    let view = work();
    block_on(studio.0.squash(&start));
    assert_eq!(studio.number("sky.haze"), 4.0);
    studio.run("undo");
    assert_eq!((studio.number("sky.haze"), studio.run("get camera")), (2.0, view));

    (0..300).for_each(|seconds| drop(studio.run(&format!("time seconds={}", seconds + 1))));
    block_on(studio.0.roll_back(&start));
    assert_eq!(studio.number("time.seconds"), 0.0);
}

#[test]
fn stopping_takes_back_the_slow_edit_and_keeps_the_view_and_later_quick_ones() {
    let studio = Studio::new(&["camera free"]);
    let built = revision(&studio);
    studio.run("terrain resolution=4097");
    studio.run("sky haze=3");
    studio.run("seed 9");
    let view = look_round(&studio);
    block_on(studio.0.stop_building(built));
    let values = ["terrain.resolution", "terrain.seed", "sky.haze"].map(|path| studio.number(path));
    assert_eq!((values, studio.run("get camera")), ([129.0, 1.0, 3.0], view));

    // Slow work that an undo asked for is stopped by going forward again.
    studio.run("terrain resolution=4097");
    studio.run("terrain resolution=257");
    let built = revision(&studio);
    studio.run("undo");
    block_on(studio.0.stop_building(built));
    assert_eq!(studio.number("terrain.resolution"), 257.0);
}

#[test]
fn new_and_presets_begin_another_scene_and_undo_returns_to_the_last() {
    let studio = Studio::new(&[]);
    let scene = || studio.ask(json!({ "type": "state" }))["scene"].clone();
    let first = scene();
    studio.run("seed 4");
    assert_eq!(scene(), first);
    for line in ["new blank", "preset moonscape"] {
        studio.run(line);
        assert_ne!(scene(), first, "{line}");
        studio.run("undo");
        assert_eq!(scene(), first, "{line}");
    }
}
