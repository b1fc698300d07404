//! The true ground is one and the same for whatever asks.

use burysu_engine::Tier;
use glam::{Vec2, Vec3, Vec3Swizzles};
use pollster::block_on;
use serde_json::json;

use crate::{Studio, picture};

fn hills(lines: &[&str]) -> Studio {
    Studio::new(&[&["terrain hills size=1500 height=200", "water off", "plants off"], lines].concat())
}

fn height_at(studio: &Studio, place: Vec2) -> f32 {
    studio.number(&format!("height at {} {}", place.x, place.y))
}

#[test]
fn the_console_the_pointer_and_the_camera_find_the_same_ground_as_the_grain_changes() {
    let studio = hills(&["camera x=103 y=-500 z=-211 heading=40 pitch=-50"]);
    let (viewport, field) = (studio.viewport(Tier::Low), block_on(studio.0.heights()).unwrap());
    let heights = ["0", "1"].map(|grain| {
        studio.run(&format!("material grain={grain}"));
        picture(&viewport);
        for place in [[0.2, 0.3], [0.5, 0.5], [0.9, 0.8]] {
            let found = studio.ask(json!({ "type": "probe", "place": place }));
            let point = Vec3::from(serde_json::from_value::<[f32; 3]>(found["point"].clone()).unwrap());
            assert!((point.y - height_at(&studio, point.xz())).abs() < 2e-3, "{grain}: {point}");
        }
        assert!((height_at(&studio, field.grid.position(40, 70)) - field.at(40, 70)).abs() < 1e-3);
        [5.0, 17.0, 30.0].map(|x| height_at(&studio, Vec2::new(x, 6.0)))
    });
    assert!(Vec3::from(heights[0]).distance(heights[1].into()) > 0.05, "{heights:?}");
    assert!(studio.heights() == field.heights);
}

#[test]
fn a_layer_follows_the_grain_and_passes_the_audit() {
    let studio = hills(&["add layer count=400 size=3"]);
    let sinks = ["0", "1"].map(|grain| {
        studio.run(&format!("material grain={grain}"));
        let report = studio.run("audit near");
        assert_eq!(report["passed"], true, "{grain}: {report}");
        let mut layers = report["layers"].as_object().unwrap().values();
        layers.find(|layer| layer["points"] == 400).unwrap()["max_sink"].clone()
    });
    assert_ne!(sinks[0], sinks[1]);
}
