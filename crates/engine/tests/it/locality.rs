//! An edit changes only what it names.

use burysu_engine::Tier;
use burysu_scene::file;
use glam::Vec2;
use pollster::block_on;
use serde_json::json;

use crate::{Studio, picture};

impl Studio {
    pub fn sea(&self) -> f32 {
        self.run("get shore")[1].as_f64().unwrap() as f32
    }
}

#[test]
fn sculpting_moves_neither_the_sea_nor_anything_far_from_it() {
    let studio =
        Studio::new(&["preset fjord", "rivers off", "add layer count=300 from=0.3 to=0.6 method=grid"]);
    let summit = studio.run("get summit");
    let summit = Vec2::from([0, 2].map(|axis| summit[axis].as_f64().unwrap() as f32));
    // The view is away from the summit, with the sun ahead so that its shadow stays out of the picture.
    let heading = (-summit.x).atan2(summit.y).to_degrees().rem_euclid(360.0);
    let eye = summit - summit.normalize() * 3500.0;
    studio.run(&format!("camera x={} y=1700 z={} heading={heading} pitch=-8", eye.x, eye.y));
    studio.run(&format!("sky sun_azimuth={heading} sun_elevation=50"));
    let viewport = studio.viewport(Tier::Low);
    let (sea, field, before) = (studio.sea(), block_on(studio.0.heights()).unwrap(), picture(&viewport));

    for line in ["raise", "raise", "carve", "carve", "carve", "carve", "carve", "carve"].chunks(2) {
        for brush in line {
            studio.run(&format!("brush {brush} radius=1500 strength=1 at {} {}", summit.x, summit.y));
        }
        assert!((studio.sea() - sea).abs() < 1e-3, "{} for {sea}", studio.sea());
        let after = block_on(studio.0.heights()).unwrap();
        assert!((after.height(summit) - field.height(summit)).abs() > 100.0 || line[0] == "carve");
        for (sample, (then, now)) in (0..).zip(field.heights.iter().zip(&after.heights)) {
            let place = field.grid.position(sample % field.grid.columns, sample / field.grid.columns);
            assert!(place.distance(summit) < 2500.0 || then == now, "{place}: {then} became {now}");
        }
        let differences =
            before.rgba.iter().zip(picture(&viewport).rgba).map(|(then, now)| then.abs_diff(now));
        let changed = differences.filter(|&difference| difference > 3).count();
        assert!(changed < before.rgba.len() / 500, "{changed} values of the picture changed");
    }
}

#[test]
fn a_level_keeps_its_meaning_through_a_new_seed() {
    let studio = Studio::new(&["preset fjord", "water level=0.25"]);
    for seed in [2, 3] {
        studio.run(&format!("seed {seed}"));
        let (low, high) = block_on(studio.0.heights()).unwrap().range();
        assert!((studio.sea() - (low + (high - low) * 0.25)).abs() < 0.01);
    }
}

#[test]
fn a_version_1_document_opens_with_its_sea_where_it_was_and_then_keeps_it() {
    let studio =
        Studio::new(&["preset fjord", "water level=0.25", "brush raise radius=1500 strength=1 at summit"]);
    let (low, high) = block_on(studio.0.heights()).unwrap().range();
    let mut document = studio.run("document");
    document["version"] = json!(1);
    let sea_in_1 = low + (high - low) * 0.25;
    assert!(sea_in_1 - studio.sea() > 30.0);

    assert!(block_on(studio.0.open("old.burysu", document.to_string().as_bytes(), &Default::default())).ok);
    assert!((studio.sea() - sea_in_1).abs() < 0.01);
    studio.run("brush raise radius=1500 strength=1 at summit");
    let saved = file::write(&studio.0.document());
    assert!(block_on(studio.0.open("new.burysu", &saved, &Default::default())).ok);
    assert!((studio.sea() - sea_in_1).abs() < 0.01);
}

#[test]
fn flattened_ground_stays_level_at_the_height_that_was_picked() {
    let studio = Studio::new(&[
        "terrain mountains size=4000 height=900",
        "gullies amount=1 scale=0.1",
        "bedding amount=0.6",
        "erosion hydraulic=0.5 thermal=0.5",
    ]);
    let picked = studio.number("height at 250 -500");
    let relief = |algorithm: &str| {
        studio.run("brush clear");
        studio.run(&format!("brush flatten radius=700 strength=1 {algorithm} at 250 -500"));
        let places = (0..25).map(|step| (150 + step % 5 * 50, -600 + step / 5 * 50));
        let gaps = places.map(|(x, z)| (studio.number(&format!("height at {x} {z}")) - picked).abs());
        gaps.max_by(f32::total_cmp).unwrap()
    };
    assert!(relief("") < 0.1, "{}", relief(""));
    assert!(relief("algorithm=1") > 3.0);
}

#[test]
fn a_locked_object_takes_no_change_but_can_be_hidden_and_freed() {
    let studio = Studio::new(&[
        "water level=0.2",
        "add cube",
        "add light",
        "add layer count=5",
        "lock #1 #2 #3 #4 #5",
    ]);
    let locked = studio.0.document();
    let lines = "brush raise at 0 0; brush sow at 0 0; brush clear; seed 9; terrain low=0 high=9; terrain hills; \
        gullies amount=1; material desert; plants off; preset island; water level=0.3; water off; material #3 glass; \
        boolean #3 negative; scale #3 by 2; drop #3; remove #3; light #4 reach=3; layer #5 count=9; brush #5 thin at 0 0";
    for line in lines.split("; ") {
        let error = studio.reply(line).error.unwrap_or_default();
        assert!(error.contains("is locked"), "{line}: {error}");
    }
    assert_eq!(studio.0.document(), locked);
    for line in ["hide #3", "rename #3 \"Box\"", "sky dusk", "unlock #1 #3", "seed 9", "material #3 glass"] {
        studio.run(line);
    }
}

#[test]
fn without_plants_no_forest_is_painted() {
    for terrain in [&["camera overview"][..], &["add terrain resolution=129", "hide #1", "frame #2"]] {
        let studio = Studio::new(&[&["terrain hills", "material forest=0.9"], terrain].concat());
        let viewport = studio.viewport(Tier::Low);
        let wooded = picture(&viewport).rgba;
        studio.run("plants density=0");
        let cleared = picture(&viewport).rgba;
        studio.run(&format!("material #{} forest=0 scrub=0", studio.0.document().objects().len()));
        let bare = picture(&viewport).rgba;
        let apart =
            |one: &[u8]| one.iter().zip(&bare).filter(|(one, other)| one.abs_diff(**other) > 4).count();
        assert!(
            apart(&wooded) > 500 && apart(&cleared) < apart(&wooded) / 20,
            "{} {}",
            apart(&wooded),
            apart(&cleared)
        );
    }
}
