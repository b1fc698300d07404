//! `camera find`, `get views`, `sky dice`, and the sentences that build a subject and look at it.

use burysu_scene::{Camera, Shot, Subject};
use glam::{Vec2, Vec3, Vec3Swizzles};
use pollster::block_on;
use serde_json::json;

use crate::Studio;

const ASPECT: f32 = 16.0 / 9.0;

impl Studio {
    /// The share of the frame whose rays end on true ground that passes a test, which also gets any water's Y.
    fn share_of_frame(&self, test: impl Fn(Vec3, Option<f32>) -> bool) -> f32 {
        let (field, camera) = (block_on(self.0.heights()).unwrap(), self.camera());
        let ground = self.ground(&field);
        let frame = (0..144u8).map(|at| (Vec2::new((at % 12).into(), (at / 12).into()) + 0.5) / 12.0);
        let seen = frame.filter_map(|at| ground.hit(camera.eye(), camera.ray(at, ASPECT)));
        seen.filter(|&point| test(point, ground.water(point.xz()))).count() as f32 / 144.0
    }

    #[track_caller]
    fn assert_stands_on_dry_ground(&self) {
        let Camera { x, z, .. } = self.camera();
        assert!((self.clearance() - 1.7).abs() < 0.01, "the eye is {} m up", self.clearance());
        assert!(self.run(&format!("get water at {x} {z}")).is_null());
    }

    #[track_caller]
    fn assert_sees(&self, point: Vec3) {
        let (field, camera) = (block_on(self.0.heights()).unwrap(), self.camera());
        let place = camera.project(point, ASPECT).expect("it is behind the camera");
        assert!((place - 0.5).abs().max_element() < 0.4, "it is at {place}");
        let hit = self.ground(&field).hit(camera.eye(), (point - camera.eye()).normalize());
        assert!(hit.is_none_or(|hit| hit.distance(camera.eye()) > 0.8 * point.distance(camera.eye())));
    }
}

#[test]
fn a_found_lake_is_found_again_for_each_seed() {
    let studio = Studio::new(&["preset alpine", "plants off", "rivers off", "camera find lake with peak"]);
    let mut eyes = Vec::new();
    for seed in [2, 3] {
        studio.run(&format!("seed {seed}"));
        assert_eq!((studio.camera().shot, studio.camera().subject), (Shot::Found, Subject::Lake));
        studio.assert_stands_on_dry_ground();
        assert!(studio.share_of_frame(|_, water| water.is_some()) > 0.15, "seed {seed}");
        assert!(studio.share_of_frame(|point, _| point.y > 1000.0) > 0.02, "seed {seed}");
        eyes.push(studio.camera().eye());
    }
    assert_ne!(eyes[0], eyes[1]);

    studio.run("camera find peak lens=200");
    studio.run("seed 4");
    assert_eq!(studio.camera().lens, 200.0);
    studio.run("camera find ridges");
    assert!(studio.camera().lens >= 85.0);
    studio.run("camera overview");
    assert_eq!(studio.camera().lens, 35.0);
}

#[test]
fn a_missing_subject_is_named_and_kept() {
    let studio = Studio::new(&["preset alpine", "plants off", "rivers off", "camera find lake", "water off"]);
    let before = studio.0.document();
    for (line, cause) in [
        ("camera find waterfall", "a waterfall"),
        ("camera find wood", "no trees"),
        ("camera find cloud_sea", "a sea of clouds"),
        ("camera find dunes", "dunes"),
        ("camera find rivr", "did you mean 'river'"),
        ("camera find lake peak", "write it as"),
        ("camera find #9", "#9"),
    ] {
        let error = studio.reply(line).error.unwrap_or_default();
        assert!(error.contains(cause), "{line}: {error}");
    }
    assert_eq!(studio.0.document(), before);
    assert!(studio.reply("seed 2").warnings[0].contains("a lake"));
    assert_eq!(studio.camera().subject, Subject::Lake);
    studio.assert_stands_on_dry_ground();
}

#[test]
fn an_object_is_found_and_the_eye_keeps_out_of_cloud() {
    let studio =
        Studio::new(&["preset alpine", "plants off", "rivers off", "add sphere size=40 at valley_floor"]);
    studio.run("camera find #3");
    studio.assert_stands_on_dry_ground();
    studio.assert_sees(Vec3::from(["x", "y", "z"].map(|axis| studio.number(&format!("#3.{axis}")))));

    studio.run("sky stratus=0.9 stratus_top=1100m stratus_depth=800");
    studio.run("camera find cloud_sea");
    assert!(studio.camera().y > 1150.0);
    for view in studio.run("get views").as_array().unwrap() {
        assert!(!(300.0..1150.0).contains(&view["camera"]["y"].as_f64().unwrap()), "{view}");
    }
}

#[test]
fn views_differ_and_change_nothing_until_one_is_taken() {
    let studio = Studio::new(&["preset alpine", "plants off"]);
    let before = studio.0.document();
    let views = studio.run("get views");
    assert_eq!(studio.0.document(), before);
    let mut eyes = Vec::new();
    for view in views.as_array().unwrap() {
        studio.ask(json!({ "type": "apply", "commands": [{ "type": "set", "group": "camera", "values": view["camera"] }] }));
        assert_eq!(studio.run("camera"), view["camera"]);
        studio.assert_stands_on_dry_ground();
        assert!(!eyes.contains(&studio.camera().eye()));
        eyes.push(studio.camera().eye());
    }
    assert!((4..=6).contains(&eyes.len()), "{views}");
}

#[test]
fn about_half_of_the_dice_give_few_clouds_and_a_seed_gives_one_sky() {
    let studio = Studio::new(&["camera heading=40"]);
    let roll = |seed: u32| (studio.run(&format!("sky dice {seed}")), *studio.0.document().sky()).1;
    let skies = Vec::from_iter((0..100).map(roll));
    let clear = skies.iter().filter(|sky| sky.cloud_coverage < 0.15).count();
    assert!((40..70).contains(&clear) && skies.iter().any(|sky| sky.rain > 0.0), "{clear}");
    assert!(skies.iter().all(|sky| (sky.sun_azimuth - 40.0).to_radians().cos() > -0.5));
    assert_eq!(roll(7), skies[7]);
    studio.run("sky air=0 cloud_coverage=0");
    assert!((0..10).map(roll).all(|sky| sky.air == 0.0 && sky.cloud_coverage == 0.0));
}

#[test]
fn a_description_takes_fitting_land_in_place_of_an_untouched_starter() {
    let studio = Studio::new(&["preset alpine"]);
    let say = |text: &str| studio.ask(json!({ "type": "prompt", "text": text }));
    let before = studio.0.document();
    say("Waves crashing against tall cliffs under a stormy sky");
    assert_eq!(studio.camera().subject, Subject::SeaCliff);
    assert!(studio.number("sky.rain") > 0.0 && studio.share_of_frame(|_, water| water.is_some()) > 0.05);
    studio.run("undo");
    assert_eq!(studio.0.document(), before);

    say("an autumn wood by a lake");
    assert_eq!((studio.camera().subject, studio.camera().with), (Subject::Lake, Subject::Trees));
    assert_eq!((studio.run("get plants.season"), studio.number("material.conifers")), (json!("autumn"), 0.0));
    assert!(studio.share_of_frame(|_, water| water.is_some()) > 0.15);
}

#[test]
fn what_a_thing_does_is_no_part_of_the_scene_and_a_named_sky_is_looked_at() {
    let studio = Studio::new(&["preset alpine"]);
    let say = |text: &str| studio.ask(json!({ "type": "prompt", "text": text }));
    let land = studio.0.document().terrain().basis;
    for sentence in ["The northern lights ripple across the sky", "The Milky Way stretches overhead"] {
        say(sentence);
        assert_eq!(
            (studio.camera().subject, studio.0.document().terrain().basis),
            (Subject::Sky, land),
            "{sentence}"
        );
        studio.run("undo");
    }
    say("White salt flats to the horizon");
    assert_eq!(studio.run("get material.soil_colour"), "#d8d6d0");
    studio.run("undo");
    let wind = studio.number("sky.wind_speed");
    say("A river winds through the moor");
    assert_eq!((studio.camera().subject, studio.number("sky.wind_speed")), (Subject::River, wind));
}

#[test]
fn a_description_draws_its_subject_on_other_land_but_not_on_sculpted_land() {
    let studio = Studio::new(&["terrain plains size=2000 height=30", "plants off", "water off"]);
    let say = |text: &str| {
        block_on(studio.0.request(burysu_engine::Request::Prompt { text: text.to_owned(), advice: None }))
    };
    let basis = studio.0.document().terrain().basis;
    assert!(say("a quiet lake").message.unwrap().contains("Drew a lake"));
    assert_eq!(studio.run("get lakes").as_array().unwrap().len(), 1);
    studio.run("undo");
    let reply = say("a waterfall");
    assert!(reply.message.as_ref().unwrap().contains("Found a view of a waterfall"), "{reply:?}");
    assert_eq!(studio.0.document().terrain().basis, basis);
    studio.run("undo");

    studio.run("brush raise at 0 0");
    let shape = studio.0.document().shape();
    let reply = say("a waterfall at dusk");
    assert!(reply.warnings.iter().any(|warning| warning.contains("a waterfall")), "{reply:?}");
    assert_eq!(studio.0.document().shape(), shape);
}

#[test]
#[ignore = "long"]
fn every_starter_has_its_subject_on_other_seeds() {
    let studio = Studio::new(&["terrain resolution=513"]);
    for (seed, starter) in (20..).step_by(7).zip(burysu_muse::STARTERS) {
        studio.script(&format!("seed {seed}\npreset {}\ncamera shot=free", starter.name));
        let subject = studio.camera().subject.word();
        studio.run(&format!("camera find {subject}"));
        if !["island", "sea_cliff"].contains(&subject) {
            studio.assert_stands_on_dry_ground();
        }
    }
}
