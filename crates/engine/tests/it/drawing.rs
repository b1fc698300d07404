//! Landforms, pads and roads, as the console and sentences draw them.

use burysu_engine::{Embedding, Reply, Request};
use burysu_formats::write_png16;
use burysu_scene::{ObjectId, file, shared_copy};
use glam::{Vec2, Vec3, Vec3Swizzles};
use pollster::block_on;
use serde_json::json;

use crate::Studio;
use crate::pits::deep_pits;
use crate::transcripts::assert_replays;

/// Hills 2 km across, with a camera that no edit moves.
fn hills(lines: &[&str]) -> Studio {
    let land = ["terrain hills size=2000 height=150", "camera x=0 y=300 z=0"];
    Studio::new(&[&land, lines].concat())
}

fn path(studio: &Studio, id: u32) -> Vec<Vec3> {
    let points: Vec<[f32; 3]> = serde_json::from_value(studio.run(&format!("get #{id}.path"))).unwrap();
    points.into_iter().map(Vec3::from).collect()
}

fn ground(studio: &Studio, place: Vec2) -> f32 {
    studio.number(&format!("height at {} {}", place.x, place.y))
}

fn distance_to(path: &[Vec3], place: Vec2) -> f32 {
    let to_piece = |ends: &[Vec3]| {
        let (offset, run) = (place - ends[0].xz(), (ends[1] - ends[0]).xz());
        offset.distance(run * (offset.dot(run) / run.length_squared()).clamp(0.0, 1.0))
    };
    path.windows(2).map(to_piece).fold(f32::MAX, f32::min)
}

fn say(studio: &Studio, text: &str) -> Reply {
    block_on(studio.0.request(Request::Prompt { text: text.to_owned(), advice: None }))
}

#[test]
fn drawn_land_meets_its_figures_through_a_new_seed_and_replays() {
    let studio = hills(&[
        "add peak at -500 -500 altitude=0.33km radius=300",
        "add pad at 400 400 radius=30 altitude=70",
        "add road along #3 -500 500 width=5 grade=12",
    ]);
    for seed in [1, 7] {
        studio.run(&format!("seed {seed}"));
        assert!((ground(&studio, Vec2::splat(-500.0)) - 330.0).abs() < 10.0);
        assert!((ground(&studio, Vec2::new(385.0, 380.0)) - 70.0).abs() < 0.01);
        let road = path(&studio, 4);
        assert!(road[0].distance(Vec3::new(400.0, 70.0, 400.0)) < 0.05);
        assert!(road[road.len() - 1].xz().distance(Vec2::new(-500.0, 500.0)) < 0.05);
        for ends in road.windows(2) {
            let step = ends[1] - ends[0];
            assert!(step.length() <= 5.0 && step.y.abs() <= step.xz().length() * 0.12 + 1e-3, "{ends:?}");
        }
        for point in road.iter().step_by(9) {
            assert!((ground(&studio, point.xz()) - point.y).abs() < 0.05, "{point}");
        }
    }
    for line in [
        "add ridge along 200,-800 500,-500 800,-100 altitude=260 name=Divide",
        "point #5 2 altitude=210 width=300",
        "point #5 last insert at 900 100",
        "move #5 by -20 5 0",
        "duplicate #2",
        "scale #6 by 0.5",
        "add area clear along 0 0 200 0 200 200 0 0",
        "erosion thermal=0.2 mask=#7",
        "erosion mask=none",
        "remove #7",
        "hide #4",
    ] {
        studio.run(line);
    }
    assert_eq!(
        studio.run("get #5.points")[1],
        json!({ "x": 480.0, "z": -500.0, "altitude": 215.0, "width": 300.0 })
    );
    assert_eq!([studio.number("#5.altitude"), studio.number("#6.radius")], [265.0, 150.0]);
    assert!(path(&studio, 5).windows(2).all(|ends| ends[0].distance(ends[1]) <= 5.0));
    assert_replays(&studio, &Studio::new(&[]));
    assert!(!studio.0.transcript().contains(r#""type":"open""#));
    assert_eq!(file::read(&file::write(&studio.0.document())).unwrap(), *studio.0.document());
}

#[test]
fn what_cannot_be_drawn_is_refused_by_its_cause() {
    let studio = hills(&["add area along 0 0 200 0 200 200", "plants mask=#2", "add sphere at 0 500 0"]);
    let before = studio.0.document();
    for (line, cause) in [
        ("add ridge along 0 0", "at least 2 points"),
        ("add road along 0 0 0 0", "lie at one place"),
        ("add road along 0 0 100", "an X and a Z"),
        ("add road along 0 0 5000 0", "off the land"),
        ("add valley along 3000 0 4000 0", "off the land"),
        ("add area along 0 0 100 100 100 0 0 100", "cross itself"),
        ("add valley along 0 0 100 100 100 0 0 100", "cross itself"),
        ("add peak at 0 0 100 100", "one place"),
        ("add peak at 0 0 altitude=high", "peak.altitude"),
        ("add stamp missing.tif at 0 0", "missing.tif"),
        ("point #2 4 to 0 0", "1 to 3"),
        ("point #2 1 remove", "at least 3 points"),
        ("point #2 1 altitude=5", "takes no altitude"),
        ("place #2 x=5", "drawn on the land"),
        ("remove #2", "in use by the plants"),
        ("plants mask=#3", "#3 is none of those"),
        ("fly along #3", "#3 is none of those"),
    ] {
        let error = studio.reply(line).error.unwrap_or_default();
        assert!(error.contains(cause), "{line}: {error}");
        assert_eq!(studio.0.document(), before, "{line}");
    }
    studio.run("add peak at -500 -500 altitude=900 radius=200");
    let error = studio.reply("add road along 500 500 #4 grade=1").error.unwrap_or_default();
    assert!(error.contains("near") && error.contains('%'), "{error}");
    studio.run("add track along 0 0 100 0");
    assert!(studio.reply("move #5 by 0 9 0").error.unwrap().contains("altitude from the land"));
}

#[test]
fn a_stamped_file_is_turned_and_scaled_and_stays_out_of_a_shared_copy() {
    // A bump in the north of a level square.
    let level = |at: u32| {
        let away = Vec2::new((at % 65) as f32 - 32.0, (at / 65) as f32 - 20.0).length();
        (60_000.0 * (1.0 - away / 10.0).max(0.0)) as u16
    };
    let studio = Studio::new(&["terrain plains size=2000 height=1", "camera x=0 y=300 z=0"]);
    studio.offer([(
        "bump.png".to_owned(),
        write_png16(65, 65, &Vec::from_iter((0..65 * 65).map(level))).unwrap(),
    )]);
    studio.run("add stamp bump.png at 100 0 size=1280 height=100 heading=90");
    assert!((ground(&studio, Vec2::new(340.0, 0.0)) - 100.0).abs() < 10.0);
    assert!(ground(&studio, Vec2::new(100.0, -240.0)) < 3.0);
    assert_replays(&studio, &Studio::new(&[]));
    let shared = shared_copy(&studio.0.document());
    assert!(shared.left_out().land && !shared.to_json().contains("bump"));
    assert!(Embedding::SceneWithFiles.contents(&studio.0.document()).files.contains("bump.png"));
}

#[test]
fn objects_follow_the_ground_in_the_same_undo_step_unless_they_float() {
    let studio = hills(&["add cube at 0 0 0 size=4", "drop #2", "add sphere at 20 600 0 size=4"]);
    let before = studio.0.document();
    let rests_at = |altitude: f32| (studio.number("#2.y") - 2.0 - altitude).abs() < 0.02;
    studio.run("add pad at 0 0 radius=40 altitude=120");
    assert!(rests_at(120.0) && studio.number("#3.y") == 600.0);

    crate::picture(&studio.viewport(burysu_engine::Tier::Low));
    for altitude in [110, 100] {
        let set = json!({ "type": "set", "group": "pad", "object": 4, "values": { "altitude": altitude } });
        studio.ask(json!({ "type": "apply", "commands": [set], "gesture": "slide" }));
    }
    studio.ask(json!({ "type": "end_gesture" }));
    assert!(rests_at(100.0));
    assert_replays(&studio, &Studio::new(&[]));
    studio.run("undo");
    assert!(rests_at(120.0));
    studio.run("undo");
    assert_eq!(studio.0.document(), before);

    studio.ask(
        json!({ "type": "script", "text": "add pad at 0 0 altitude=90\nmove #2 by 5 0 0\npad altitude=95" }),
    );
    assert!(rests_at(95.0));
}

fn layer_places(studio: &Studio, id: u32) -> Vec<Vec2> {
    block_on(studio.0.layer_anchors(ObjectId(id))).unwrap().iter().map(|anchor| anchor.xz()).collect()
}

#[test]
fn nothing_grows_on_a_road_or_in_a_clear_area_and_rows_follow_a_curve() {
    let studio = hills(&[
        "terrain size=600 height=30",
        "material verdant forest=0.7",
        "add road along -250 100 250 150 width=6",
        "add area clear along -200 -200 100 -200 100 -50 -200 -50",
        "add layer count=2000",
        "add layer along=#2 spacing=10 offset=3",
    ]);
    let road = path(&studio, 2);
    let is_clear = |place: Vec2| {
        (place.cmpgt(Vec2::splat(-200.0)) & place.cmplt(Vec2::new(100.0, -50.0))).all()
            || distance_to(&road, place) < 3.0
    };
    let wild = block_on(studio.0.plants()).unwrap();
    let wild = Vec::from_iter(wild.iter().flat_map(|list| &list.plants).map(|plant| plant.anchor.xz()));
    assert!(wild.len() > 5000 && wild.iter().filter(|&&place| distance_to(&road, place) < 12.0).count() > 20);
    assert_eq!(wild.iter().find(|&&place| is_clear(place)), None);

    let strewn = layer_places(&studio, 4);
    assert_eq!((strewn.len(), strewn.iter().find(|&&place| is_clear(place))), (2000, None));
    let rows = layer_places(&studio, 5);
    assert!((rows.len() as f32 - studio.number("#2.length") / 5.0).abs() < 4.0);
    assert!(rows.iter().all(|&place| (distance_to(&road, place) - 6.0).abs() < 0.3));
    assert_eq!(studio.run("audit near")["passed"], true);

    studio.run("fly along #2");
    let flight = block_on(studio.0.flight_path()).unwrap();
    for eye in (0..=50u8).map(|step| flight.camera_at(f32::from(step) / 50.0).eye()) {
        assert!(distance_to(&road, eye.xz()) < 0.5 && (eye.y - ground(&studio, eye.xz()) - 2.5).abs() < 0.2);
    }
}

#[test]
fn a_sentence_draws_in_the_part_of_the_land_that_it_names() {
    let studio = hills(&["water level=0.1"]);
    let before = studio.heights();
    assert_eq!(say(&studio, "a tall peak in the north-west and some fog").warnings, [""; 0]);
    let summit: [f32; 3] = serde_json::from_value(studio.run("get summit")).unwrap();
    assert!(
        Vec3::from(summit).xz().distance(Vec2::splat(-500.0)) < 30.0
            && studio.number("sky.fog_density") > 0.0
    );
    assert!((studio.heights()[120 * 129 + 120] - before[120 * 129 + 120]).abs() < 0.01);

    assert_eq!(say(&studio, "a road from the shore to the summit").error, None);
    let road = path(&studio, 4);
    assert!(road[road.len() - 1].distance(summit.into()) < 20.0 && road[0].y < 40.0);

    assert_eq!(say(&studio, "birches only on the west side").error, None);
    let plants = block_on(studio.0.plants()).unwrap();
    let birches = plants.iter().flat_map(|list| &list.plants).filter(|plant| plant.species == "birch");
    let eastings = Vec::from_iter(birches.map(|plant| plant.anchor.x));
    assert!(eastings.len() > 500 && eastings.iter().all(|&x| x < 60.0));

    for (sentence, line) in [
        ("add a wide valley running north to south", "add valley along 0 -800 "),
        ("put a 400 m hill in the southeastern corner", "altitude=400"),
        ("a village site by the shore, please", "add pad at "),
        ("a jagged ridge between the east and the south", "jaggedness=1"),
        ("no trees in the middle", "plants mask="),
    ] {
        let lines = say(&studio, sentence).value.unwrap_or_default()["lines"].to_string();
        assert!(lines.contains(line), "{sentence}: {lines}");
        studio.run("undo");
    }
    let before = studio.0.document();
    for sentence in
        ["don't add a peak in the east", "a road from the house to the summit", "a peak in the east wind"]
    {
        say(&studio, sentence);
        assert_eq!(studio.0.document().features(), before.features(), "{sentence}");
    }
}

#[test]
fn the_starters_and_the_manuals_sketch_drain() {
    let manual = include_str!("../../../../docs/drawing.md");
    let sketch = manual.split("```").nth(1).unwrap().strip_prefix("muse").unwrap();
    let starters = ["alpine", "foothills", "fjord", "red_canyon"].map(|name| format!("preset {name}"));
    for script in starters.iter().map(String::as_str).chain([sketch]) {
        // The manual's ids count the sea of the default scene.
        let studio = Studio::new(&["terrain resolution=257", "water reset"]);
        studio.ask(json!({ "type": "script", "text": script }));
        let pits = deep_pits(&block_on(studio.0.heights()).unwrap());
        assert!(pits < 0.005, "{script}: {pits}");
    }
}
