//! A boolean group acts as one object, and the gizmo's rings follow the pointer.

use burysu_engine::Tier;
use burysu_scene::{ObjectId, Place};
use glam::{Affine3A, Quat, Vec3};
use serde_json::json;

use crate::{Studio, picture};

/// A block, #3, with a bore, #4, that is off its centre and sticks out below it.
fn bored_block() -> Studio {
    Studio::on_a_floor(&[
        "add cube at 0 1.5 0 size=1.5 heading=0",
        "add cylinder at 0.2 0.9 0 pitch=90 heading=0",
        "scale to 0.6 3 0.9",
        "combine #3 #4",
    ])
}

fn place(studio: &Studio, id: u32) -> Place {
    studio.0.document().object(ObjectId(id)).unwrap().place
}

/// Where a part lies within its root, which is all that the group's form depends on.
fn fit(studio: &Studio, root: u32, part: u32) -> Affine3A {
    place(studio, root).world_from_local().inverse() * place(studio, part).world_from_local()
}

#[test]
fn a_group_keeps_its_form_whatever_moves_it() {
    let studio = bored_block();
    picture(&studio.viewport(Tier::Low));
    let form = fit(&studio, 3, 4);
    let cut_face = studio.place_of([0.2, 1.34, 0.7]);
    assert_eq!(studio.ask(json!({ "type": "pick", "place": cut_face })), 3);
    assert_eq!(studio.run("select #3"), json!([3, 4]));

    let line = |line: &str| json!({ "type": "line", "line": line });
    let drag = |handle| json!({ "type": "drag", "handle": handle, "from": [0.6, 0.4], "to": [0.66, 0.33] });
    for request in [
        drag(json!({ "tool": "move" })),
        drag(json!({ "tool": "rotate", "axis": 2 })),
        drag(json!({ "tool": "scale", "axis": 1 })),
        json!({ "type": "nudge", "steps": [1, 2, 0] }),
        line("move #3 by 1 2 3"),
        line("rotate #3 by 40 20 10"),
        line("scale #3 by 2 1 3"),
        line("move to 2 5 1"),
        line("scale to 1"),
        line("rotate group #4 to 10"),
        line("place group #3 x=-4 height=3 roll=15"),
        line("move #3 to centre"),
        line("drop #3"),
        json!({ "type": "prompt", "text": "make it bigger" }),
        json!({ "type": "prompt", "text": "move the cube left" }),
    ] {
        studio.run("move #3 by 0 0.1 0");
        let before = place(&studio, 3);
        studio.ask(request.clone());
        studio.ask(json!({ "type": "end_gesture" }));
        assert_ne!(place(&studio, 3), before, "{request}");
        assert!(fit(&studio, 3, 4).abs_diff_eq(form, 2e-3), "{request}");
    }
}

#[test]
fn one_shape_of_a_group_can_still_be_placed() {
    let studio = bored_block();
    for (line, stays) in [
        ("move #4 by 0 1 0", 3),
        ("scale #4 to 2", 3),
        ("move #3 to 1 4 1", 4),
        ("scale #3 to 1 2 3", 4),
        ("place #3 heading=20", 4),
        ("move only #3 by 1 0 0", 4),
        ("drop only #3", 4),
    ] {
        let before = [stays, 7 - stays].map(|id| place(&studio, id));
        studio.run(line);
        assert_eq!(place(&studio, stays), before[0], "{line}");
        assert_ne!(place(&studio, 7 - stays), before[1], "{line}");
    }
    assert_eq!(studio.run("select only #3"), json!([3]));
}

#[test]
fn a_dropped_group_rests_on_what_is_left_of_it() {
    let studio = bored_block();
    studio.run("drop #3");
    assert!((studio.number("#3.y") - 0.75).abs() < 0.002, "the bore, which is not there, holds nothing up");

    let dome =
        Studio::on_a_floor(&["add sphere at 0 5 0 size=2", "add cube at 0 3.7 0 size=3", "combine #3 #4"]);
    dome.run("drop #3");
    assert!((dome.number("#3.y") + 0.2).abs() < 0.002, "the cut is 0.2 above the sphere's centre");
}

#[test]
fn a_copy_is_a_group_of_its_own_and_a_group_is_removed_whole() {
    let studio = bored_block();
    assert_eq!(studio.reply("duplicate #3").created, [ObjectId(5), ObjectId(6)]);
    assert!(fit(&studio, 5, 6).abs_diff_eq(fit(&studio, 3, 4), 1e-5));
    assert_eq!([3, 4, 5, 6].map(|id| studio.number(&format!("#{id}.group"))), [1.0, 1.0, 2.0, 2.0]);

    // A copy of one cut, or a shape combined with the selected group, is a further cut in it.
    for line in ["duplicate #4", "add sphere", "select #3 #8", "combine"] {
        studio.run(line);
    }
    assert_eq!(studio.run("select #3"), json!([3, 4, 7, 8]));

    studio.run("lock #4");
    assert!(studio.reply("move #3 by 1 0 0").error.is_some_and(|error| error.contains("#4 is locked")));
    studio.run("unlock #3");
    // A transcript removes shapes one by one.
    studio.run("remove #3");
    assert_eq!(studio.0.document().objects().len(), 7);
    studio.run("undo");
    studio.run("remove group #3");
    assert_eq!(Vec::from_iter(studio.0.document().objects().iter().map(|each| each.id.0)), [1, 2, 5, 6]);
}

#[test]
fn the_point_held_on_a_ring_stays_under_the_pointer() {
    // From above, from low down, and from the height of the object, where its level ring is a line.
    for camera in ["x=3 y=5 z=5 heading=-30 pitch=-35", "x=1 y=2 z=6 pitch=-8", "x=0 y=1 z=6 pitch=0"] {
        let studio = Studio::on_a_floor(&["add cube at 0 1 0 heading=0", &format!("camera {camera}")]);
        picture(&studio.viewport(Tier::Low));
        let view = *studio.0.document().camera();
        let radius = (Vec3::Y - view.eye()).dot(view.forward()) * view.half_view(16.0 / 9.0).y * 0.3;
        for (index, axis) in Vec3::AXES.into_iter().enumerate() {
            let nearest = (view.eye() - Vec3::Y).reject_from(axis).normalize_or(Vec3::X) * radius;
            let turn = |degrees: f32| Quat::from_axis_angle(axis, degrees.to_radians());
            let [from, to] =
                [-20.0, 35.0].map(|degrees| studio.place_of((Vec3::Y + turn(degrees) * nearest).into()));
            studio.ask(json!({ "type": "drag", "handle": { "tool": "rotate", "axis": index }, "from": from, "to": to }));
            let miss = place(&studio, 3).rotation().angle_between(turn(55.0)).to_degrees();
            assert!(miss < 0.5, "{camera}, axis {index}: {miss}° off");
            studio.run("undo");
        }
    }
}
