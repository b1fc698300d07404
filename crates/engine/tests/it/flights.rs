use burysu_engine::{FlightPath, Tier, Viewport};
use burysu_muse::STARTERS;
use glam::{Vec3, Vec3Swizzles};
use pollster::block_on;

use crate::Studio;

const FLIGHTS: [&str; 4] =
    ["orbit the scene", "fly over the mountains", "fly through the valley", "fly through the cameras"];

fn eyes(course: &FlightPath, count: u16) -> Vec<Vec3> {
    (0..=count).map(|step| course.camera_at(f32::from(step) / f32::from(count)).eye()).collect()
}

fn fly(studio: &Studio, line: &str) -> FlightPath {
    studio.run(line);
    block_on(studio.0.flight_path()).unwrap()
}

#[test]
#[ignore = "long"]
fn every_flight_on_every_starter_clears_land_water_and_trees_at_an_even_speed() {
    let studio = Studio::new(&[]);
    for (seed, starter) in (3..).zip(STARTERS) {
        let size = [1, 4][seed % 2];
        // Two cameras in the low ground, with whatever stands between them.
        let cameras = [
            "look from valley_floor",
            "remember camera 1",
            "camera x=2000 y=-99 z=-1500 heading=200",
            "remember camera 2",
        ];
        studio.script(&format!("preset {}\nseed {seed}\nplants size={size}\ncamera reset", starter.name));
        cameras.iter().for_each(|line| drop(studio.run(line)));
        let field = block_on(studio.0.heights()).unwrap();
        let level = studio
            .0
            .document()
            .water()
            .map_or(f32::MIN, |water| water.level.y(burysu_scene::Datum::spanning(field.range())));
        let tallest = if seed < 5 {
            let layers = block_on(studio.0.plants()).unwrap();
            // A trunk's radius is 0.035 of its height, and the slimmest shape stands a fifth taller.
            layers[0].plants.iter().map(|tree| tree.radius / 0.035 * 1.2).fold(0.0, f32::max)
        } else {
            0.0
        };
        assert!(seed >= 5 || tallest > 20.0);
        for (line, height) in FLIGHTS.into_iter().flat_map(|line| [(line, 0.1), (line, 1.0)]) {
            let eyes = eyes(&fly(&studio, &format!("{line} height={height}")), 20_000);
            for eye in eyes.iter().filter(|eye| field.grid.contains(eye.xz())) {
                let ground = field.height(eye.xz());
                let top = if ground > level { ground + tallest } else { level };
                assert!(eye.y > top, "{} {line}: {eye} is not above {top}", starter.name);
            }
            let steps = Vec::from_iter(eyes.windows(41).step_by(40).map(|some| some[0].distance(some[40])));
            let (least, most) = steps
                .iter()
                .fold((f32::MAX, 0.0f32), |(least, most), &step| (least.min(step), most.max(step)));
            assert!(least > most * 0.9, "{} {line}: steps of {least} to {most} m", starter.name);
        }
    }
}

#[test]
fn the_valley_flight_keeps_to_low_ground_and_the_other_to_high() {
    let studio = Studio::new(&["preset alpine"]);
    let field = block_on(studio.0.heights()).unwrap();
    let ground =
        |line| eyes(&fly(&studio, line), 100).iter().map(|eye| field.height(eye.xz())).sum::<f32>() / 101.0;
    assert!(ground(FLIGHTS[2]) < field.percentile(0.25));
    assert!(ground(FLIGHTS[1]) > field.percentile(0.5));
}

#[test]
fn a_flight_passes_through_its_cameras_and_over_objects() {
    let studio = Studio::on_a_floor(&[]);
    assert!(studio.reply(FLIGHTS[3]).error.unwrap().contains("two or more"));
    let stops = [[-50.0, 5.0, 0.0], [0.0, 9.0, 30.0], [60.0, 5.0, 0.0]];
    for (slot, [x, y, z]) in (1..).zip(stops) {
        studio.run(&format!("camera x={x} y={y} z={z} heading={}", [350, 10, 30][slot - 1]));
        studio.run(&format!("remember camera {slot}"));
    }
    let course = fly(&studio, FLIGHTS[3]);
    let nearest = |course: &FlightPath, point: [f32; 3]| {
        eyes(course, 5000).iter().map(|eye| eye.distance(point.into())).fold(f32::MAX, f32::min)
    };
    assert!(stops.iter().all(|&stop| nearest(&course, stop) < 0.05));
    assert!((course.camera_at(0.25).heading - 180.0).abs() > 165.0, "it turns the short way");
    studio.run("add sphere at 0 9 30 size=10");
    assert!(nearest(&fly(&studio, FLIGHTS[3]), stops[1]) > 5.0);
}

#[test]
fn playing_moves_the_picture_and_the_sun_but_not_the_document() {
    let studio = Studio::new(&["sky sun_elevation=20", "orbit the scene sun_rise=-10 seconds=8"]);
    let (before, viewport) =
        (studio.0.document(), block_on(Viewport::new(&studio.0, Some(Tier::Low))).unwrap());
    block_on(viewport.finish_land()).unwrap();
    let start = viewport.shown().camera().eye();
    studio.run("fly to 4s");
    let half = viewport.shown();
    assert_eq!((half.sky().sun_elevation, half.time().seconds), (15.0, 4.0));
    assert!((half.camera().eye() + start).xz().length() < 5.0);
    assert_eq!(studio.0.document(), before);
    studio.run("camera heading=12");
    assert_eq!(viewport.shown(), studio.0.document());
}

#[test]
fn landmarks_are_found_on_the_real_land() {
    let studio = Studio::new(&["preset alpine", "water off", "rivers off"]);
    let place = |word: &str| {
        Vec3::from(serde_json::from_value::<[f32; 3]>(studio.run(&format!("get {word}"))).unwrap())
    };
    assert!(studio.reply("add cube at the shore").error.unwrap().contains("no water"));
    studio.run("water level=valley_floor");
    let field = block_on(studio.0.heights()).unwrap();
    assert_eq!(place("summit").y, field.range().1);
    assert!((field.height(place("shore").xz()) - field.percentile(0.3)).abs() < 0.1);
    studio.run("add sphere at the summit size=20");
    assert!(place("selection").distance(place("summit") + Vec3::Y * 10.0) < 3.0);
    studio.run("look at selection");
    let middle = studio.0.document().camera().project(place("selection"), 1.0).unwrap();
    assert!((middle - 0.5).length() < 1e-3);
}
