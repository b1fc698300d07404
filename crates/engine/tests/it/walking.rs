//! Walking, stepping down from a picture, and zooming and panning about the pointer.

use burysu_engine::Tier;
use burysu_scene::{Datum, direction};
use glam::{Vec2, Vec3, Vec3Swizzles};
use pollster::block_on;
use serde_json::json;

use crate::{Studio, picture};

fn walk(studio: &Studio, step: [f32; 2], turn: [f32; 2]) -> Vec3 {
    studio.ask(json!({ "type": "walk", "step": step, "turn": turn }));
    studio.camera().eye()
}

#[test]
fn a_walk_keeps_eye_height_makes_no_step_and_is_the_same_at_any_frame_rate() {
    let start = "camera stand at 300 -200 heading=40 pitch=0";
    let studio = Studio::new(&["preset alpine", "water off", "plants off"]);
    let ends = [1, 60].map(|frames| {
        studio.run(start);
        for _ in 0..frames {
            walk(&studio, [3.0, 12.0].map(|metres| metres / frames as f32), [60.0 / frames as f32, 0.0]);
            assert!((studio.clearance() - 1.7).abs() < 2e-3);
        }
        studio.camera()
    });
    assert!(ends[0].eye().distance(ends[1].eye()) < 0.15, "{ends:?}");
    assert!(ends.iter().all(|end| (end.heading - 100.0).abs() < 0.01));
    // Its mean heading was 70°, and it bore 14° to the right of that.
    let travel = ends[0].eye().xz() - Vec2::new(300.0, -200.0);
    assert!(
        travel.normalize().dot(direction(84.0, 0.0).xz()) > 0.99 && (6.0..12.0).contains(&travel.length())
    );

    studio.run("sky haze=3");
    let walked = walk(&studio, [0.0, 5.0], [0.0, 500.0]);
    studio.run("undo");
    assert_ne!(studio.number("sky.haze"), 3.0);
    assert_eq!((studio.camera().eye(), studio.camera().pitch), (walked, 85.0));
}

#[test]
fn a_walk_stops_at_the_sea_and_slides_along_the_edge_of_the_land() {
    let studio = Studio::new(&["preset island", "plants off", "camera stand at summit heading=90 pitch=0"]);
    let field = block_on(studio.0.heights()).unwrap();
    let sea = studio.0.document().water().unwrap().level.y(Datum::spanning(field.range()));
    for _ in 0..60 {
        walk(&studio, [0.0, 200.0], [0.0; 2]);
    }
    assert!(studio.camera().y < sea + 10.0 && studio.clearance() < 2.21, "{:?}", studio.camera());

    let edge = field.grid.extent().x * 0.5;
    studio.run("water off");
    studio.run(&format!("camera stand at {} 0 heading=120 pitch=0", edge - 2.0));
    let eye = walk(&studio, [0.0, 40.0], [0.0; 2]);
    assert!((edge - 1.0..=edge).contains(&eye.x) && eye.z > 5.0, "{eye}");

    studio.run("camera x=90km");
    let reply = block_on(studio.0.request_json(r#"{"type": "walk", "step": [0, 1]}"#));
    assert!(reply.error.unwrap().contains("no land under the camera"));
}

#[test]
fn the_pointer_holds_its_point_through_a_pan_and_a_zoom_and_can_stand_on_it() {
    let studio = Studio::new(&["preset alpine", "water off", "plants off", "camera overview"]);
    picture(&studio.viewport(Tier::Low));
    let probe = |place: Vec2| {
        let found = studio.ask(json!({ "type": "probe", "place": place.to_array() }));
        Vec3::from(serde_json::from_value::<[f32; 3]>(found["point"].clone()).unwrap())
    };
    let mut pointer = Vec2::new(0.35, 0.7);
    let grabbed = probe(pointer);
    let distance = grabbed.distance(studio.camera().eye());
    for _ in 0..10 {
        studio.ask(json!({ "type": "navigate", "pan": [0.03, -0.009], "pointer": pointer.to_array() }));
        pointer += Vec2::new(0.03, -0.016);
        assert!(Vec2::from(studio.place_of(grabbed.into())).distance(pointer) < 5e-4);
    }
    studio.ask(json!({ "type": "navigate", "zoom": 2, "pointer": pointer.to_array() }));
    assert!(Vec2::from(studio.place_of(grabbed.into())).distance(pointer) < 2e-3);
    assert!((0.2..0.3).contains(&(grabbed.distance(studio.camera().eye()) / distance)));

    let is_standing = || studio.ask(json!({ "type": "overlay" }))["is_standing"] == true;
    let (aloft, spot) = (studio.camera(), probe(pointer));
    assert!(!is_standing());
    studio.ask(json!({ "type": "stand", "place": pointer.to_array() }));
    assert!(is_standing() && studio.camera().eye().distance(spot + Vec3::Y * 1.7) < 0.1);
    let standing = studio.0.document();
    studio.ask(json!({ "type": "stand" }));
    assert_eq!(studio.0.document(), standing);
    studio.run("undo");
    assert_eq!(studio.camera(), aloft);
    studio.ask(json!({ "type": "stand" }));
    assert!(is_standing());
}
