//! The map view, and the handles by which features are dragged in it and in perspective.

use burysu_engine::{Picture, RenderSettings, Tier};
use glam::Vec2;
use pollster::block_on;
use serde_json::{Value, json};

use crate::{Studio, picture};

const SIZE: [u32; 2] = [160, 90];
const LAND: &str = "terrain size=4500 height=900";

/// Where a true map has a place, in pixels: the land's side fills the picture's height.
fn pixel_of(position: [f32; 2]) -> Vec2 {
    Vec2::from(position) / 4500.0 * 90.0 + Vec2::new(80.0, 45.0)
}

fn place_of(position: [f32; 2]) -> [f32; 2] {
    (pixel_of(position) / Vec2::new(160.0, 90.0)).into()
}

/// The middle of the red pixels.
fn red_spot(picture: &Picture) -> Vec2 {
    let is_red = |pixel: &[u8; 4]| i32::from(pixel[0]) - i32::from(pixel[1].max(pixel[2])) > 60;
    let red = (0..).zip(picture.rgba.as_chunks().0).filter(|(_, pixel)| is_red(pixel));
    let places = Vec::from_iter(red.map(|(at, _): (u32, _)| Vec2::new((at % 160) as f32, (at / 160) as f32)));
    places.iter().sum::<Vec2>() / places.len() as f32 + 0.5
}

fn numbers<const N: usize>(value: &Value) -> [f32; N] {
    std::array::from_fn(|index| value[index].as_f64().unwrap() as f32)
}

#[test]
#[ignore = "long"]
fn a_map_shows_what_is_high_where_it_stands_through_any_weather() {
    let studio = Studio::new(&[
        LAND,
        "plants off",
        "sky fog_density=1 cloud_coverage=1 haze=40 sun_elevation=60",
        "add sphere at 1900 1500 -1700",
        "place width=300 height=300 depth=300",
        "finish colour=#ff0000",
        "camera map",
    ]);
    let viewport = studio.viewport(Tier::Low);
    let settings = RenderSettings { is_denoised: false, ..RenderSettings::of(SIZE, 2) };
    let mut render = block_on(viewport.trace(settings, &[], None)).unwrap();
    while !render.is_done() {
        block_on(render.step()).unwrap();
    }
    let traced = red_spot(&render.framebuffer().picture);
    drop(render);
    let drawn = [viewport, studio.viewport(Tier::High)].map(|viewport| red_spot(&picture(&viewport)));
    for spot in [drawn[0], drawn[1], traced] {
        assert!(spot.distance(pixel_of([1900.0, -1700.0])) < 0.5, "{drawn:?} and {traced}");
    }
    let picked = studio.ask(json!({ "type": "pick", "place": place_of([1900.0, -1700.0]) }));
    assert_eq!(picked, json!(studio.0.document().objects().last().unwrap().id));
}

#[test]
fn a_map_is_panned_zoomed_and_drawn_on_until_it_is_orbited() {
    let studio = Studio::new(&[LAND, "plants off", "add ridge along -1000 0 1000 0 altitude=700 width=600"]);
    let object = studio.0.document().features()[0].id;
    studio.run(&format!("select {object}"));
    studio.run("camera map");
    picture(&studio.viewport(Tier::Low));
    let points = || studio.0.document().features()[0].points.clone();
    let drag = |handle: Value, from: [f32; 2], to: [f32; 2]| {
        // It passes somewhere else on its way.
        for to in [[0.3, 0.8], to] {
            studio.ask(
                json!({ "type": "drag_feature", "object": object, "handle": handle, "from": from, "to": to }),
            );
        }
        studio.ask(json!({ "type": "end_gesture" }));
    };
    let selected = || studio.ask(json!({ "type": "drawing" }))["selected"].clone();

    assert_eq!(selected()["profile"]["length"], 2000.0);
    let straight = points();
    drag(
        json!({ "part": "midpoint", "index": 0 }),
        numbers(&selected()["midpoints"][0]),
        place_of([0.0, 500.0]),
    );
    assert!(points()[1].position().distance(Vec2::new(0.0, 500.0)) < 1.0, "{:?}", points());
    let handle = numbers(&selected()["points"][1]["width_place"]);
    drag(json!({ "part": "width", "index": 1 }), handle, place_of([0.0, 1000.0]));
    drag(json!({ "part": "height", "index": 1 }), [0.5, 0.5], [0.5, 0.6]);
    assert!((points()[1].width.unwrap() - 1000.0).abs() < 2.0, "{:?}", points());
    assert_eq!(points()[1].altitude, Some(475.0));
    (0..3).for_each(|_| drop(studio.run("undo")));
    assert_eq!(points(), straight);

    let under = |place: [f32; 2]| {
        let [x, _, z] = numbers(&studio.ask(json!({ "type": "probe", "place": place }))["point"]);
        Vec2::new(x, z)
    };
    let held = under([0.7, 0.2]);
    assert!(pixel_of(held.into()).distance(Vec2::new(112.0, 18.0)) < 0.01, "{held}");
    studio.ask(json!({ "type": "navigate", "pan": [-0.1, 0.0], "zoom": 2.0, "pointer": [0.7, 0.2] }));
    assert!(under([0.6, 0.2]).distance(held) < 0.1);
    assert!((under([0.7, 0.2]).distance(held) - 200.0).abs() < 0.1);
    assert_eq!(studio.run("get camera.shot"), "map");
    studio.ask(json!({ "type": "navigate", "orbit": [0.0, -50.0] }));
    assert_eq!(studio.ask(json!({ "type": "overlay" }))["map_width"], Value::Null);

    studio.run("camera x=0 y=4000 z=4000 heading=0 pitch=-42");
    let to = [0.55, 0.45];
    drag(json!({ "part": "point", "index": 1 }), numbers(&selected()["points"][1]["place"]), to);
    let [x, z] = points()[1].position().into();
    // A crest's point slides at its own level.
    studio.run("undo");
    let y = block_on(studio.0.heights()).unwrap().height(straight[1].position());
    assert!(Vec2::from(studio.place_of([x, y, z])).distance(to.into()) < 0.002);
}
