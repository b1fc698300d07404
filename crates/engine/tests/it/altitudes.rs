//! Metres mean true metres, however they are typed and however the land is stretched.

use burysu_engine::Tier;
use pollster::block_on;
use serde_json::json;

use crate::{Studio, colour_at, picture};

/// A ramp 3,200 m wide that climbs eastward from 1,500 m to 3,100 m.
fn ramp(settings: &str) -> Studio {
    let row = Vec::from_iter((0..33).map(|column| (1500 + column * 50).to_string())).join(" ") + "\n";
    let file = "ncols 33\nnrows 33\nxllcorner 400000\nyllcorner 4000000\ncellsize 100\n".to_owned()
        + &row.repeat(33);
    let studio = Studio::new(&[]);
    studio.0.read_files_with(move |name, beside| match (name, beside) {
        ("ramp.asc", None) => Ok(file.clone().into_bytes()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    });
    studio.run(&format!("import \"ramp.asc\" {settings}"));
    studio
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.05, "{found} for {expected}");
}

#[test]
fn altitudes_stay_true_under_exaggeration() {
    let studio = ramp("exaggeration=2");
    assert_eq!(block_on(studio.0.heights()).unwrap().range(), (1500.0, 4700.0));
    assert_near(studio.number("height at 0 300"), 2300.0);
    assert_near(studio.number("height at summit"), 3100.0);
    assert_near(studio.number("terrain.high"), 3100.0);
    studio.run("water level=2000m");
    assert_near(studio.run("get shore")[0].as_f64().unwrap() as f32, -600.0);
    studio.run("move water by 0 100 0");
    assert_near(studio.sea(), 2100.0);

    studio.run("add sphere size=20 at 0 2500 0");
    studio.run("move by 0 100 0");
    assert_near(studio.number("#3.y"), 2600.0);
    studio.run("look from 0 2600 900 at 0 2600 0");
    assert_near(studio.number("camera.y"), 2600.0);
    assert_eq!(studio.0.document().objects()[2].place.y, 3700.0);
    assert_eq!(studio.0.document().camera().y, 3700.0);

    let replayed = Studio::new(&[]);
    assert!(block_on(replayed.0.open("a.muse", studio.0.transcript().as_bytes(), &Default::default())).ok);
    assert_eq!(replayed.0.document(), studio.0.document());
    assert!(studio.reply("water level=100m").warnings[0].contains("under all of the land"));
}

#[test]
fn a_material_edge_in_metres_lies_at_that_altitude() {
    let studio = ramp("exaggeration=1.5 material=verdant");
    for line in ["plants off", "sky sun_elevation=80 cloud_coverage=0", "material cap_slope=90", "camera top"]
    {
        studio.run(line);
    }
    let viewport = studio.viewport(Tier::Low);
    for snow_line in [2000.0, 2700.0] {
        studio.run(&format!("material cap_from={snow_line}m"));
        let picture = picture(&viewport);
        let is_snow = |altitude: f32| {
            let point = [(altitude - 2300.0) * 2.0, 1500.0 + (altitude - 1500.0) * 1.5, 0.0];
            colour_at(&picture, studio.place_of(point))[2] > 170
        };
        assert!(is_snow(snow_line + 250.0) && !is_snow(snow_line - 250.0), "{snow_line}");
    }
}

#[test]
fn a_version_1_sea_in_metres_stays_where_it_was_drawn() {
    let studio = ramp("exaggeration=2");
    studio.run("water level=2000m");
    let mut document = studio.run("document");
    document["version"] = json!(1);
    assert!(block_on(studio.0.open("old.burysu", document.to_string().as_bytes(), &Default::default())).ok);
    assert_near(studio.sea(), 1750.0);
}

#[test]
fn lengths_are_read_with_their_units_wherever_one_is_taken() {
    let studio = Studio::new(&["add cube"]);
    for text in ["1400", "1400m", "1,400 m", "1.4km", "1.4 km", "\"1 400 m\""] {
        studio.run(&format!("water level={text} clarity=3"));
        studio.run(&format!("material cover_to={text}"));
        studio.run(&format!("terrain size={text}"));
        studio.run(&format!("move #2 to {text} {text} {text}"));
        assert_eq!(studio.run("get water")["level"], "1400m", "{text}");
        assert_eq!(studio.run("get material.cover_to"), "1400m", "{text}");
        assert_eq!(
            ["#2.x", "#2.y", "#2.z", "terrain.size"].map(|path| studio.number(path)),
            [1400.0; 4],
            "{text}"
        );
    }
    studio.run("move #2 to 100,200,300");
    assert_eq!(studio.number("#2.z"), 300.0);
    for line in ["water level=5kg", "terrain size=12°", "terrain low=deep", "move #2 to 1 2 3 kg"] {
        assert!(studio.reply(line).error.is_some(), "{line}");
    }
}

#[test]
fn low_and_high_are_met_exactly_through_new_seeds_and_sizes() {
    for preset in ["island", "alpine", "moonscape"] {
        let studio =
            Studio::new(&[&format!("preset {preset}"), "brush raise at summit", "terrain low=-40 high=360"]);
        for line in ["camera free", "seed 5", "terrain resolution=200"] {
            studio.run(line);
            let (low, high) = block_on(studio.0.heights()).unwrap().range();
            assert_near(low, -40.0);
            assert_near(high, 360.0);
        }
        studio.run("terrain high=1 km");
        assert_near(studio.number("terrain.low"), -40.0);
        assert_near(studio.number("terrain.high"), 1000.0);
    }
    let survey = ramp("");
    survey.run("terrain low=0 high=800");
    assert_near(survey.number("height at 0 0"), 400.0);
    assert!(survey.reply("terrain low=900").error.unwrap().contains("under low"));
    assert!(survey.reply("terrain low=0 height=5").error.unwrap().contains("not both"));
}

#[test]
fn the_ground_has_a_height_beyond_the_map_and_on_further_terrains() {
    let studio = Studio::new(&["terrain mountains"]);
    let before = studio.number("height at 0 0");
    assert!((studio.number("height at 5999 0") - studio.number("height at 6001 0")).abs() < 20.0);
    studio.run("add terrain resolution=129 at 0 3000 0");
    assert!(studio.number("height at 0 0") > before.max(3000.0));
    studio.run("surround block");
    assert!(studio.reply("get height at 90000 0").error.unwrap().contains("no ground"));
}

#[test]
fn a_further_terrain_is_built_at_its_own_resolution() {
    let studio = Studio::new(&["hide #1", "add terrain blank", "terrain #2 octaves=12 roughness=0.7"]);
    let heights = [1025, 1300].map(|resolution| {
        studio.run(&format!("terrain #2 resolution={resolution}"));
        Vec::from_iter((0..20).map(|step| studio.number(&format!("height at {} 5", step * 7))))
    });
    let widest = heights[0].iter().zip(&heights[1]).map(|(coarse, fine)| (coarse - fine).abs());
    assert!((0.5..100.0).contains(&widest.max_by(f32::total_cmp).unwrap()));
}
