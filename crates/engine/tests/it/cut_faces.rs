//! Cut faces, in the viewport, the tracer and exports alike.

use burysu_engine::{Aov, RenderSettings, Tier};
use burysu_formats::read_mesh_scene;
use pollster::block_on;
use serde_json::Value;

use crate::exports::{exported, file, order};
use crate::{Studio, colour_at, picture};

/// A red block and a green one side by side, with a blue cutter's step across the top front edge of both.
fn stepped() -> Studio {
    Studio::on_a_floor(&[
        "add cube at -1 1 0 size=2 heading=0 colour=#ff0000",
        "add cube at 1.01 1 0 size=2 heading=0 colour=#00ff00",
        "add cube at 0 2 1 heading=0 colour=#0000ff",
        "scale to 3 2 2",
        "combine #3 #4 #5",
        "boolean #4 role=positive",
        "select none",
    ])
}

fn strongest<T: PartialOrd + Copy>(colour: [T; 3]) -> usize {
    (0..3).fold(0, |best, channel| if colour[channel] > colour[best] { channel } else { best })
}

#[test]
#[ignore = "long"]
fn a_cut_face_shows_the_material_of_the_shape_that_it_cuts() {
    let studio = stepped();
    let treads = [-0.7, 0.7].map(|x| studio.place_of([x, 1.0, 0.6]));
    for tier in [Tier::Low, Tier::High] {
        let drawn = picture(&studio.viewport(tier));
        assert_eq!(treads.map(|place| strongest(colour_at(&drawn, place))), [0, 1], "{tier:?}");
    }
    let settings = RenderSettings { is_denoised: false, ..RenderSettings::of([96, 54], 4) };
    let mut render = block_on(studio.viewport(Tier::High).trace(settings, &[Aov::Light], None)).unwrap();
    while !render.is_done() {
        block_on(render.step()).unwrap();
    }
    let light = render.framebuffer().aov(Aov::Light).unwrap();
    let traced = treads.map(|[x, y]| light[(y * 54.0) as usize * 96 + (x * 96.0) as usize]);
    assert_eq!(traced.map(|pixel| strongest([pixel[0], pixel[1], pixel[2]])), [0, 1]);

    let bundle = exported(&studio, order("gltf", "a.gltf"));
    let root: Value = serde_json::from_slice(file(&bundle, "a.gltf")).unwrap();
    let faces =
        root["nodes"].as_array().unwrap().iter().filter(|node| node["name"] == "Cube 3").map(|node| {
            let part = &root["meshes"][node["mesh"].as_u64().unwrap() as usize]["primitives"][0];
            let entry = |list: &str, index: &Value| &root[list][index.as_u64().unwrap() as usize];
            let colour = &entry("materials", &part["material"])["pbrMetallicRoughness"]["baseColorFactor"];
            let is_west = entry("accessors", &part["attributes"]["POSITION"])["max"][0].as_f64() < Some(0.01);
            (strongest([0, 1, 2].map(|channel| colour[channel].as_f64().unwrap())), is_west)
        });
    assert_eq!(Vec::from_iter(faces), [(0, true), (1, false)]);
}

#[test]
fn many_small_holes_in_a_wall_are_all_exported_and_seen_through() {
    let studio = Studio::on_a_floor(&["hide #2", "add cube at 0 1 0 heading=0", "scale to 40 40 0.5"]);
    let hole = |at: u32| [(at % 6) as f32 * 0.7 - 1.7, (at / 6) as f32 * 0.7 + 0.1, 0.0];
    for [x, y, z] in (0..24).map(hole) {
        studio.run(&format!("add cylinder at {x} {y} {z} pitch=90 heading=0"));
        studio.run("scale to 0.4 2 0.4");
    }
    studio.run(&format!("combine {}", Vec::from_iter((3..28).map(|id| format!("#{id}"))).join(" ")));
    let bundle = exported(&studio, order("gltf", "a.glb"));
    let read = read_mesh_scene(file(&bundle, "a.glb"), |_| unreachable!()).unwrap().summary();
    // Each hole takes two discs away, and adds its lining.
    let expected = 3280.0 + 24.0 * std::f64::consts::PI * (0.4 * 0.5 - 2.0 * 0.04);
    assert!((read.area - expected).abs() < 0.03, "{} m², not {expected}", read.area);

    studio.run("camera x=0 y=1.15 z=30 pitch=0 lens=200");
    picture(&studio.viewport(Tier::Low));
    let pick = |point| studio.ask(serde_json::json!({ "type": "pick", "place": studio.place_of(point) }));
    assert!((0..24).all(|at| pick(hole(at)).is_null()) && pick([0.05, 1.15, 0.0]) == 3);
}
