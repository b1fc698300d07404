use burysu_engine::Tier;
use burysu_scene::file;
use burysu_terrain::{FineGround, Roughness};
use glam::Vec2;
use pollster::block_on;
use serde_json::json;

use crate::{Studio, colour_at, picture};

#[test]
fn every_kind_lands_in_view_and_survives_saving_and_undo() {
    let studio = Studio::new(&["camera scenic"]);
    let start = studio.run("document");
    let kinds = [
        "sphere",
        "cube",
        "cylinder",
        "cone",
        "torus",
        "light",
        "pool",
        "terrain resolution=129",
        "camera",
        "ground",
    ];
    for kind in kinds {
        let [id] = studio.reply(&format!("add {kind}")).created[..] else {
            panic!("{kind} made no one object")
        };
        let place = studio.0.document().object(id).unwrap().place;
        if !["camera", "terrain"].iter().any(|word| kind.starts_with(word)) {
            assert!(
                studio.place_of(place.position().into()).iter().all(|share| (0.1..0.95).contains(share)),
                "{kind}"
            );
        }
    }
    let (saved, other) = (file::write(&studio.0.document()), Studio::new(&[]));
    assert!(block_on(other.0.open("all.burysu", &saved, &Default::default())).ok);
    assert_eq!(file::write(&other.0.document()), saved);
    kinds.iter().for_each(|_| drop(studio.run("undo")));
    assert_eq!(studio.run("document"), start);
}

#[test]
fn words_arrange_objects_and_a_refusal_changes_nothing() {
    let studio = Studio::on_a_floor(&[
        "add sphere",
        "move #3 to 1 0 2",
        "move by 1, 2, 3",
        "scale to 2",
        "scale sphere by 1 2 1",
        "rotate #3 by -30",
    ]);
    assert_eq!(
        ["x", "y", "z", "height", "heading"].map(|name| studio.number(&format!("#3.{name}"))),
        [2.0, 2.0, 5.0, 4.0, 330.0]
    );
    studio.run("material mirror");
    assert_eq!(studio.reply("duplicate #3").created.len(), 1);
    assert_eq!((studio.run("get #4.stuff"), studio.run("select")), (json!("mirror"), json!([4])));
    studio.run("lock #3");
    let before = studio.run("document");
    for (line, cause) in [
        ("move #4 #3 by 1 0 0", "#3 is locked"),
        ("remove #3", "#3 is locked"),
        ("move #1 to 1 0 0", "main terrain"),
        ("remove #1", "hide #1"),
        ("scale #4 to 0", "cannot be 0"),
        ("move #4 to 1 2", "write it as"),
        ("move #4 to 1 nan 2", "not a number"),
        ("rotate #2 to 0 10 0", "lies level"),
        ("light #4 reach=2", "has no light"),
        ("add spehre", "did you mean 'sphere'"),
        ("add cube shiny=1", "unknown"),
        ("add model \"gone.glb\"", "gone.glb"),
        ("recall sky 2", "empty"),
    ] {
        assert!(
            studio.reply(line).error.is_some_and(|error| error.contains(cause)),
            "{line}: {:?}",
            studio.reply(line)
        );
    }
    assert_eq!(studio.run("document"), before);
}

#[test]
fn a_dropped_shape_touches_the_ground_and_is_nowhere_under_it() {
    let studio =
        Studio::new(&["terrain size=2000 height=500", "add sphere at 100 3000 -200 size=80", "drop"]);
    let (field, centre) =
        (block_on(studio.0.heights()).unwrap(), studio.0.document().objects()[1].place.position());
    let around = (0..6400)
        .map(|step| Vec2::new(100.0, -200.0) + Vec2::new((step % 80) as f32, (step / 80) as f32) - 40.0);
    let ground = FineGround::new(&field, Roughness { grain: studio.number("material.grain"), sea: None });
    let nearest = around.map(|position| ground.point(position).distance(centre)).fold(f32::MAX, f32::min);
    assert!((nearest - 40.0).abs() < 0.1, "{nearest}");
}

#[test]
fn cameras_and_memories_give_their_views_back() {
    let studio = Studio::on_a_floor(&["add camera", "remember camera 2", "remember sky 6"]);
    let before = studio.0.document();
    for line in ["look through #3", "recall camera 2"] {
        studio.run("camera x=9 heading=50 lens=80");
        studio.run(line);
        assert_eq!(studio.0.document().camera(), before.camera(), "{line}");
    }
    studio.run("sky night");
    studio.run("recall sky 6");
    assert_eq!(studio.0.document().sky(), before.sky());
}

#[test]
fn picking_is_exact_and_a_drag_is_one_undo_step() {
    let studio = Studio::on_a_floor(&[
        "add torus at 0 1 0 size=2 pitch=90 heading=0",
        "add cube at 2.5 1 0 size=1.5 heading=0",
        "add cylinder at 2.5 1 0 pitch=73 heading=23",
        "scale to 0.6 4 0.6",
        "combine #4 #5",
        "select #3",
    ]);
    picture(&studio.viewport(Tier::Low));
    let pick = |point| studio.ask(json!({ "type": "pick", "place": studio.place_of(point) }));
    // The ring, the floor through its hole, the floor within its box's corner, the cube, and the floor through its bore.
    assert_eq!(
        [[0.75, 1.0, 0.0], [0.0, 1.0, 0.0], [0.9, 1.9, 0.0], [3.1, 1.5, 0.75], [2.5, 1.0, 0.0]].map(pick),
        [3, 2, 2, 4, 2]
    );

    let (before, from) = (studio.run("document"), studio.place_of([0.5, 1.0, 0.0]));
    let drag = |handle, to, snap| {
        studio.ask(json!({ "type": "drag", "handle": handle, "from": from, "to": studio.place_of(to), "snap": snap }))
    };
    for x in [0.9, 1.73] {
        drag(json!({ "tool": "move", "axis": 0 }), [x, 1.0, 0.0], false);
    }
    assert!((studio.number("#3.x") - 1.23).abs() < 0.002 && studio.number("#3.y") == 1.0);
    drag(json!({ "tool": "move", "axis": 0 }), [1.73, 1.0, 0.0], true);
    assert!([1.2, 1.25].contains(&studio.number("#3.x")));
    drag(json!({ "tool": "scale", "axis": 0 }), [1.0, 1.0, 0.0], true);
    assert_eq!([studio.number("#3.width"), studio.number("#3.depth")], [4.0, 2.0]);
    drag(json!({ "tool": "rotate", "axis": 2 }), [0.0, 1.5, 0.0], true);
    let east = studio.0.document().objects()[2].place.rotation() * glam::Vec3::X;
    assert!(east.abs_diff_eq(glam::Vec3::Y, 1e-3), "{east}");
    studio.run("undo");
    assert_eq!(studio.run("document"), before);
}

#[test]
fn objects_show_cast_shadows_and_are_lit_by_lamps_in_both_tiers() {
    for tier in [Tier::Low, Tier::High] {
        let studio = Studio::on_a_floor(&["add sphere at 0 1.5 0 size=1.5 colour=#d02010"]);
        let viewport = studio.viewport(tier);
        let look = |point| colour_at(&picture(&viewport), studio.place_of(point));
        let ([red, green, _], shadow, open) =
            (look([-0.3, 1.8, 0.5]), look([1.5, 0.0, 0.0]), look([-1.5, 0.0, 0.0]));
        assert!(red > green + 60 && shadow[0] < open[0] - 50, "{tier:?}: {shadow:?} {open:?}");
        studio.run("hide #3");
        assert!((look([1.5, 0.0, 0.0])[0] - open[0]).abs() < 5);
        studio.run("sky night");
        let dark = look([1.5, 0.0, 0.0]);
        studio.run("add light at 1.5 1 0 reach=1 colour=#00ff00");
        assert!(look([1.5, 0.0, 0.0])[1] > dark[1] + 60 && look([-3.0, 0.0, 0.0])[1] < dark[1] + 25);
    }
}

#[test]
#[ignore = "long"]
fn two_hundred_objects_keep_the_low_tier_within_its_budget() {
    let studio = Studio::new(&["camera scenic"]);
    let script = String::from_iter(
        (0..200).map(|index| format!("add {}\n", ["sphere", "torus", "cube", "cone", "cylinder"][index % 5])),
    );
    studio.ask(json!({ "type": "script", "text": script }));
    let viewport = studio.viewport(Tier::Low);
    block_on(viewport.render([1280, 720])).unwrap();
    assert!(viewport.stats().triangles <= 250_000 && viewport.stats().draws <= 100, "{:?}", viewport.stats());
}
