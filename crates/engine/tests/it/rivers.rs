//! Rivers, lakes and waterfalls, on every kind of land.

use burysu_engine::{ExportOptions, Map, Request, Tier};
use burysu_formats::write_png8;
use burysu_muse::STARTERS;
use burysu_scene::{Datum, ObjectKind};
use burysu_terrain::{FineGround, Ground, Mouth, Roughness, Waters, finished};
use glam::{Vec2, Vec3, Vec3Swizzles};
use pollster::block_on;
use serde_json::Value;

use crate::exports::{exported, file, order};
use crate::imports::with_real_files;
use crate::transcripts::assert_replays;
use crate::{Studio, colour_at, picture};

/// Checks all that must hold of any water, and gives the land.
#[track_caller]
fn sound(studio: &Studio, case: &str) -> Ground {
    let document = studio.0.document();
    let assets = document.assets_of(document.object(document.main(ObjectKind::Terrain).unwrap()).unwrap());
    let ground = finished(&document.shape(), &assets).unwrap();
    let (waters, grid) = (&*ground.waters, ground.land.grid);
    let datum = || Datum::spanning(finished(&document.shape().datum_shape(), &assets).unwrap().land.range());
    let sea = document.water().map(|sea| sea.level.y(datum()));
    let fine = FineGround::new(&ground.land, Roughness { grain: 1.0, sea }).with(&ground.earthworks, waters);
    // The true ground fades into the triangles along the edge.
    let is_inland = |place: Vec2| grid.contains(place.abs() + grid.cell * 1.5);
    let surface = |place: Vec2| fine.water(place).unwrap_or_else(|| fine.height(place));
    assert_eq!(&Waters::from_bytes(&waters.to_bytes()), waters, "{case}");

    for (number, river) in waters.rivers().iter().enumerate() {
        let (points, end) = waters.downstream(river);
        let mouth = points[points.len() - 1].position;
        let rise = points.windows(2).find(|ends| ends[1].position.y > ends[0].position.y);
        assert_eq!(rise, None, "{case}: river {number} rises");
        let has_arrived = match end {
            Mouth::Sea => {
                sea.is_some_and(|sea| (mouth.y - sea).abs() < 0.01 && fine.height(mouth.xz()) < sea + 0.01)
            }
            Mouth::Lake(lake) => {
                waters.lake_near(mouth.xz()) == Some(mouth.y) && waters.lakes()[lake].level == mouth.y
            }
            _ => !grid.contains(mouth.xz().abs() + 0.01),
        };
        assert!(has_arrived, "{case}: river {number} ends at {mouth}, which is not its {end:?}");

        for ends in river.points.windows(2).step_by(5).filter(|ends| is_inland(ends[0].place())) {
            let [from, to] = [ends[0].position, ends[1].position];
            let (middle, right) = (from.midpoint(to).xz(), (to - from).xz().normalize().perp());
            let level = fine.water(middle).unwrap_or(f32::NAN);
            let is_plain = ends[0].banked() == 1.0 && from.y - to.y < 0.3;
            assert!(!is_plain || (level - from.y).abs() < 1.5, "{case}: {level} for {from} at {middle}");
            for way in [right, -right].into_iter().filter(|_| is_plain) {
                // Wherever the water ends, the ground is there to meet it.
                let places = (1..2000).map(|step| middle + way * (step as f32 * 0.04 * ends[0].half_width));
                let Some(dry) = places.take(40).find(|&place| fine.water(place).is_none()) else { continue };
                let step = surface(dry - way * 0.04 * ends[0].half_width) - fine.height(dry);
                assert!(
                    step < 0.3 + 0.02 * ends[0].half_width || !is_inland(dry),
                    "{case}: a wall of {step} m at {dry}"
                );
            }
        }
    }
    for lake in waters.lakes() {
        assert_eq!(fine.water(lake.middle), Some(lake.level), "{case}: at {}", lake.middle);
        for way in (0..12u8).map(|step| Vec2::from_angle(f32::from(step) * 0.52) * grid.cell.x * 0.05) {
            let places =
                (0..).map(|step| lake.middle + way * step as f32).take_while(|&place| is_inland(place));
            let Some(shore) = places.into_iter().find(|&place| fine.water(place) != Some(lake.level)) else {
                continue;
            };
            let step = lake.level - surface(shore);
            assert!(
                step < 0.3 + 0.03 * grid.cell.x || lake.is_surveyed,
                "{case}: a lake's wall of {step} m at {shore}"
            );
        }
    }
    ground
}

/// Hills 2 km across, with a camera that no edit moves.
fn hills(lines: &[&str]) -> Studio {
    Studio::new(&[&["terrain hills size=2000 height=150", "camera x=0 y=300 z=0"], lines].concat())
}

fn list(studio: &Studio, what: &str) -> Vec<Value> {
    studio.run(&format!("get {what}")).as_array().unwrap().clone()
}

fn points(path: &Value) -> Vec<Vec3> {
    serde_json::from_value::<Vec<[f32; 3]>>(path.clone()).unwrap().into_iter().map(Vec3::from).collect()
}

/// A survey with cells of 10 m.
fn surveyed(height: impl Fn(Vec2) -> f32) -> Studio {
    let heights =
        (0..129 * 129).map(|at| height(Vec2::new((at % 129) as f32, (at / 129) as f32) * 10.0 - 640.0));
    let text = Vec::from_iter(heights.map(|height| height.to_string())).join(" ");
    let studio = Studio::new(&[]);
    studio.offer([("land.asc".to_owned(), format!("ncols 129\nnrows 129\ncellsize 10\n{text}").into())]);
    studio.run("import land.asc material=verdant sea=no");
    studio
}

#[test]
fn the_water_of_every_starter_runs_downhill_between_its_banks_to_a_lake_the_sea_or_the_edge() {
    let studio = Studio::new(&["terrain resolution=257"]);
    let (mut rivers, mut lakes, mut falls) = (0, 0, 0);
    for (seed, starter) in (11..).zip(STARTERS) {
        let amount = [0.5, 0.8][seed % 2];
        studio.script(&format!("preset {}\nseed {seed}\nrivers amount={amount}\ncamera free", starter.name));
        let waters = sound(&studio, starter.name).waters;
        assert!(!waters.rivers().is_empty(), "{}", starter.name);
        (rivers, lakes, falls) =
            (rivers + waters.rivers().len(), lakes + waters.lakes().len(), falls + waters.falls().len());
    }
    assert!(rivers > 100 && lakes > 3 && falls > 10, "{rivers} {lakes} {falls}");
}

#[test]
fn so_does_that_of_real_surveys() {
    let Some(studio) = with_real_files() else { return };
    for name in [
        "N44W072.hgt",
        "grand_canyon.tif",
        "hawaii.tif",
        "mackay_idaho.tif",
        "new_zealand.tif",
        "sf_bay_degrees.tif",
        "front_range_srtm.asc",
    ] {
        studio.run(&format!("import {name}"));
        studio.run("terrain resolution=257");
        studio.run("rivers amount=0.6");
        assert!(!sound(&studio, name).waters.rivers().is_empty(), "{name}");
    }
}

#[test]
fn flat_drowned_and_pitted_land_and_a_lake_on_a_summit_stay_sensible() {
    let flat = surveyed(|_| 7.0);
    flat.run("rivers amount=1");
    assert!(sound(&flat, "flat").waters.is_empty());
    assert!(sound(&hills(&["rivers amount=1", "water level=500m"]), "drowned").waters.is_empty());

    let pitted = Studio::new(&[]);
    let level = |at: u32| {
        (at % 257 / 4
            + at / 257 / 6
            + (at.wrapping_mul(0x9e37_79b9).rotate_left(9).wrapping_mul(0x85eb_ca6b) >> 29)) as u8
    };
    pitted.offer([(
        "pits.png".to_owned(),
        write_png8(257, 257, &Vec::from_iter((0..257 * 257).map(level))).unwrap(),
    )]);
    pitted.run("import pits.png");
    pitted.run("rivers amount=0.5");
    let waters = sound(&pitted, "pitted").waters;
    assert!(!waters.rivers().is_empty() && waters.lakes().len() < 5, "{}", waters.lakes().len());

    let summit = hills(&["add peak at 0 0 altitude=400 radius=500", "add lake at 0 0 radius=60"]);
    let waters = sound(&summit, "summit").waters;
    assert!((300.0..400.0).contains(&waters.lakes()[0].level) && waters.rivers().len() == 1);
}

#[test]
fn a_lake_fills_its_hollow_to_the_notch_or_to_its_altitude() {
    // A bowl whose rim is at 60 m, but for a notch at 50 m in the east.
    let bowl = surveyed(|place| {
        let notch = 10.0 * (1.0 - place.y.abs() / 60.0).max(0.0) * f32::from(place.x > 0.0);
        (60.0 - (place.length() - 300.0).abs() * 0.1).min(60.0 - notch)
    });
    bowl.run("add lake at 50 0");
    sound(&bowl, "bowl");
    let lake = &list(&bowl, "lakes")[0];
    assert!((lake["altitude"].as_f64().unwrap() - 50.0).abs() < 0.2, "{lake}");
    assert!((lake["area"].as_f64().unwrap() / (std::f64::consts::PI * 4e4) - 1.0).abs() < 0.1, "{lake}");
    assert_eq!(bowl.run("get water at -100 0"), lake["altitude"]);
    assert_eq!(bowl.run("get water at -400 0"), Value::Null);
    let outlet = points(&list(&bowl, "rivers")[0]["path"]);
    assert!(outlet.iter().any(|point| point.xz().distance(Vec2::X * 300.0) < 30.0));

    bowl.run("lake #2 altitude=40");
    assert_eq!(bowl.number("water at 0 0"), 40.0);
    assert!(list(&bowl, "rivers").is_empty());
    assert_replays(&bowl, &Studio::new(&[]));
}

#[test]
fn level_water_in_a_survey_is_a_lake_and_keeps_its_heights_but_a_summit_plain_is_none() {
    let land = |place: Vec2| (place.distance(Vec2::X * -300.0) * 0.2 + place.y * 0.01).clamp(30.0, 130.0);
    let studio = surveyed(land);
    let lakes = list(&studio, "lakes");
    assert_eq!(lakes.len(), 1);
    assert!(
        (studio.number("water at -300 0") - 30.1).abs() < 0.01
            && (studio.number("height at -300 0") - 30.0).abs() < 0.01
    );
    assert!(list(&studio, "rivers").is_empty());
}

#[test]
fn a_drawn_river_cuts_through_a_ridge_or_is_refused_where_it_would_climb() {
    let studio = surveyed(|place| {
        100.0 - place.x * 0.05 + 60.0 * (1.0 - place.x.abs() / 150.0).max(0.0) + place.y.abs() * 0.04
    });
    let error = studio.reply("add river along 500 0 -500 0").error.unwrap();
    assert!(error.contains("climb 50 m") && error.contains("near -500 0"), "{error}");
    studio.run("add lake at -450 0 radius=60");
    let reply = studio.reply("add river along #2 0 0 450 50 width=10");
    assert!(reply.warnings.concat().contains("deep through higher ground"), "{:?}", reply.warnings);
    studio.run("rivers amount=0.5");
    let waters = sound(&studio, "drawn").waters;
    assert!(waters.rivers().iter().any(|river| matches!(river.mouth, Mouth::River { river: 0, .. })));

    let path = points(&studio.run("get #3.path"));
    assert!(path.windows(2).all(|ends| ends[1].y <= ends[0].y && ends[0].distance(ends[1]) <= 5.0));
    assert_eq!((path[0].y, path[path.len() - 1].x), (waters.lakes()[0].level, 640.0));
    let in_gorge = path.iter().min_by(|one, other| one.x.abs().total_cmp(&other.x.abs())).unwrap();
    let (water, bed) = ["water", "height"]
        .map(|what| studio.number(&format!("{what} at {} {}", in_gorge.x, in_gorge.z)))
        .into();
    assert!(water < 125.0 && (0.3..2.0).contains(&(water - bed)), "{water} {bed}");
    assert_replays(&studio, &Studio::new(&[]));
}

#[test]
#[ignore = "long"]
fn one_can_stand_by_the_water_see_it_run_in_both_tiers_and_fly_down_it() {
    let studio = hills(&["drainage amount=1", "rivers amount=0.4 colour=#ff0000 clarity=0.1", "plants off"]);
    studio.run("add river along summit valley_floor width=14");
    studio.run("add lake at 500 500 radius=80");
    for landmark in ["lake", "river"] {
        studio.run(&format!("camera stand at {landmark}"));
        let eye = studio.0.document().camera().eye();
        assert_eq!(studio.run(&format!("get water at {} {}", eye.x, eye.z)), Value::Null, "{landmark}");
        let [x, y, z]: [f32; 3] = serde_json::from_value(studio.run(&format!("get {landmark}"))).unwrap();
        studio.run(&format!("camera x={x} y={} z={} heading=0 pitch=-89", y + 25.0, z));
        for tier in [Tier::Low, Tier::High] {
            let viewport = studio.viewport(tier);
            let before = picture(&viewport);
            let [red, green, _] = colour_at(&before, [0.5, 0.5]);
            assert!(red > green + 40, "{landmark}, {tier:?}: {red} {green}");
            studio.run(&format!("time seconds={}", studio.number("time.seconds") + 0.5));
            assert!(picture(&viewport).rgba != before.rgba, "{landmark}, {tier:?}");
        }
    }
    studio.run("fly along the river");
    let flight = block_on(studio.0.flight_path()).unwrap();
    let river = points(&studio.run("get #2.path"));
    for eye in [0.2, 0.5, 0.8].map(|share| flight.camera_at(share).eye()) {
        let below = river
            .iter()
            .min_by(|a, b| a.xz().distance(eye.xz()).total_cmp(&b.xz().distance(eye.xz())))
            .unwrap();
        assert!(below.xz().distance(eye.xz()) < 80.0 && eye.y > below.y + 2.0, "{eye} {below}");
    }
}

#[test]
fn a_road_crosses_a_river_on_a_bridge_and_goes_round_a_lake_and_a_pad_covers_it() {
    let studio = surveyed(|place| 100.0 - place.x * 0.02 + place.y.abs() * 0.04);
    studio.run("add river along -600 0 600 0 width=12 meanders=0");
    studio.run("add lake at 0 300 radius=70");
    studio.run("add road along 0 -300 0 550");
    let road = points(&studio.run("get #4.path"));
    let at =
        |what: &str, point: &Vec3| studio.run(&format!("get {what} at {} {}", point.x, point.z)).as_f64();
    let over_water =
        Vec::from_iter(road.iter().filter_map(|point| Some((point, at("water", point)? as f32))));
    assert!((2..8).contains(&over_water.len()), "{over_water:?}");
    for (point, level) in over_water {
        assert!(point.z.abs() < 10.0 && point.y > level + 0.5, "{point} over {level}");
        assert!((at("height", point).unwrap() as f32 - point.y).abs() < 0.01);
    }
    let bundle = exported(&studio, ExportOptions { plants: Some(0), ..order("gltf", "land.glb") });
    assert!(String::from_utf8_lossy(file(&bundle, "land.glb")).contains("\"bridge\""));
    assert!(studio.reply("add road along 0 300 300 300").error.unwrap().contains("in a lake"));

    studio.run("add pad at 300 0 radius=30 altitude=97");
    for place in ["300 0", "272 0", "310 -20"] {
        assert!((studio.number(&format!("height at {place}")) - 97.0).abs() < 0.01, "{place}");
        assert_eq!(studio.run(&format!("get water at {place}")), Value::Null);
    }
    assert!(studio.number("water at 380 0") < 97.0);
}

#[test]
fn a_stroke_on_a_hillside_leaves_the_far_rivers_where_they_were() {
    let studio = Studio::new(&["preset foothills", "terrain resolution=257", "camera free"]);
    let before = block_on(studio.0.heights()).unwrap();
    let summit: [f32; 3] = serde_json::from_value(studio.run("get summit")).unwrap();
    studio.run("brush raise radius=200 strength=0.5 at summit");
    let after = studio.heights();
    let far = before
        .grid
        .positions()
        .enumerate()
        .filter(|(_, place)| place.distance(Vec3::from(summit).xz()) > 1500.0);
    let moved = far.filter(|&(sample, _)| before.heights[sample] != after[sample]).count();
    assert!(moved < 30 && before.heights != after, "{moved}");
}

#[test]
fn an_export_of_another_size_has_the_rivers_that_were_seen() {
    let studio = hills(&["drainage amount=1", "rivers amount=0.5"]);
    let [own, finer] = [129, 193].map(|size| {
        let options =
            ExportOptions { maps: vec![Map::Current], size: Some(size), ..order("heightmap", "land.r32") };
        file(&exported(&studio, options), "land_water.json").to_vec()
    });
    assert!(own.len() > 10_000 && own == finer);
}

#[test]
fn sentences_draw_rivers_and_lakes() {
    let studio = hills(&["drainage amount=1"]);
    for (text, kind) in
        [("a lake in the north", ObjectKind::Lake), ("a river from the west to the east", ObjectKind::River)]
    {
        let reply = block_on(studio.0.request(Request::Prompt { text: text.to_owned(), advice: None }));
        assert!(studio.0.document().main(kind).is_some(), "{text}: {:?}", reply.error);
    }
    assert!(list(&studio, "lakes")[0]["at"][1].as_f64().unwrap() < -250.0);
}

#[test]
fn a_sentence_about_a_river_shows_it_unless_the_camera_was_placed() {
    let says = |line: &str, text: &str| {
        let studio = Studio::new(&["preset foothills", "rivers off", "plants off", line]);
        let before = studio.camera();
        let reply = block_on(studio.0.request(Request::Prompt { text: text.to_owned(), advice: None }));
        assert!(reply.error.is_none() && !list(&studio, "rivers").is_empty(), "{text}");
        let (camera, waters) = (studio.camera(), sound(&studio, text).waters);
        let is_shown = |point: &burysu_terrain::RiverPoint| {
            let place = camera.project(point.position, 16.0 / 9.0);
            point.position.distance(camera.eye()) < 400.0
                && place.is_some_and(|place| (place - 0.5).abs().max_element() < 0.5)
        };
        (waters.rivers().iter().flat_map(|river| &river.points).any(is_shown), camera == before)
    };
    assert_eq!(says("camera overview", "A river winding through a green valley"), (true, false));
    assert!(says("camera free", "add a river").1);
}

#[test]
fn exports_carry_the_water_as_meshes_a_flow_map_and_lines() {
    let studio = surveyed(|place| 100.0 - place.x * 0.02 + place.y.abs() * 0.04);
    studio.run("add river along -500 0 500 0 width=30 meanders=0");
    studio.run("add lake at 0 400 radius=80");
    let bundle =
        exported(&studio, ExportOptions { maps: vec![Map::Current], ..order("heightmap", "land.r32") });
    let lines: Value = serde_json::from_slice(file(&bundle, "land_water.json")).unwrap();
    assert_eq!(
        (lines["rivers"][0]["mouth"].as_str(), lines["lakes"].as_array().unwrap().len()),
        (Some("edge"), 1)
    );
    let middle = 64 * 129 + 40;
    let height = bytemuck::pod_read_unaligned::<f32>(&file(&bundle, "land.r32")[4 * middle..][..4]);
    assert!(
        (height - studio.number("height at -240 0")).abs() < 0.01
            && height < studio.number("water at -240 0")
    );

    let bundle = exported(&studio, ExportOptions { plants: Some(0), ..order("unity", "") });
    let mut flow = vec![[0u8; 3]; 129 * 129];
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(file(&bundle, "current.png"))).read_info().unwrap();
    reader.next_frame(flow.as_flattened_mut()).unwrap();
    assert!(
        flow[middle][0] > 150 && flow[middle][1].abs_diff(128) < 8 && flow[middle][2] == 255,
        "{:?}",
        flow[middle]
    );
    assert_eq!(flow[10 * 129 + 40][..3], [128, 128, 0]);
    let objects = String::from_utf8_lossy(file(&bundle, "objects.glb"));
    assert!(objects.contains("\"rivers\"") && objects.contains("\"lakes\""));
}
