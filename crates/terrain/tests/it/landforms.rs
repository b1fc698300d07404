//! Drawn landforms and stamps: that they meet their figures, and leave land that drains.

use burysu_formats::pack_grid;
use burysu_scene::{Asset, Feature, PictureFile, Terrain};
use burysu_terrain::{CpuExecutor, Curve, Evaluator, Heightfield, Quality, TerrainError, finished};
use glam::{Vec2, vec2};
use serde_json::{Value, json};

use crate::pits::deep_pits;
use crate::{changes, mean, mean_gap, terrain};

const SUMMIT: Vec2 = vec2(-3000.0, -3000.0);
const PASS: Vec2 = vec2(2812.5, 0.0);
const SQUARE: [[f32; 2]; 4] = [[-1500.0, -1500.0], [1500.0, -1500.0], [1500.0, 1500.0], [-1500.0, 1500.0]];

fn feature(kind: &str, points: &[[f32; 2]], values: Value) -> Feature {
    let points = Vec::from_iter(points.iter().map(|[x, z]| json!({ "x": x, "z": z })));
    let feature =
        json!({ "id": 1, "kind": { kind: values }, "points": points, "file": null, "is_hidden": false });
    serde_json::from_value(feature).unwrap()
}

fn drawn(groups: Value, features: &[Feature]) -> Terrain {
    Terrain { features: features.to_vec(), ..terrain(groups) }
}

fn shaped(groups: Value, features: &[Feature]) -> Heightfield {
    finished(&drawn(groups, features), &[]).unwrap().land
}

fn mountains(seed: u32) -> Value {
    json!({ "terrain": { "seed": seed }, "drainage": { "amount": 1 } })
}

fn plain() -> Value {
    json!({ "terrain": { "generator": "fbm", "height": 20 } })
}

/// A valley from north to south, a ridge with a pass in the east, and a peak in the north-west.
fn sketch(summit: f32) -> [Feature; 3] {
    let valley = [[0.0, -2000.0], [-250.0, -600.0], [200.0, 700.0], [0.0, 2000.0]];
    let crest = [[2625.0, -2625.0], [3000.0, -1312.5], PASS.to_array(), [3000.0, 1312.5], [2625.0, 2625.0]];
    let mut ridge = feature("Ridge", &crest, json!({ "altitude": 0.8 * summit }));
    ridge.points[2].altitude = Some(0.55 * summit);
    [
        feature("Valley", &valley, json!({})),
        ridge,
        feature("Peak", &[SUMMIT.to_array()], json!({ "altitude": summit })),
    ]
}

fn round(land: &Heightfield, centre: Vec2, radius: f32) -> impl Iterator<Item = f32> {
    (0..24).map(move |step| land.height(centre + Vec2::from_angle(step as f32 * 15f32.to_radians()) * radius))
}

fn floor_of(land: &Heightfield, valley: &Feature) -> Vec<f32> {
    Curve::of(valley).divided(200.0).map(|station| land.height(station.position)).collect()
}

/// `y` is the height of an altitude.
fn check_sketch(land: &Heightfield, summit: f32, y: impl Fn(f32) -> f32, case: &str) {
    let [valley, ridge, _] = sketch(summit);
    let is_near = |place: Vec2, altitude: f32| (land.height(place) / y(altitude) - 1.0).abs() < 0.01;
    assert!(is_near(SUMMIT, summit), "{case}: the summit is at {}", land.height(SUMMIT));
    let mut nearby = [100.0, 300.0, 700.0].into_iter().flat_map(|radius| round(land, SUMMIT, radius));
    assert!(nearby.all(|height| height < land.height(SUMMIT)), "{case}: the summit is overlooked");
    for point in &ridge.points {
        let altitude = point.altitude.unwrap_or(0.8 * summit);
        assert!(
            is_near(point.position(), altitude),
            "{case}: {point:?} is at {}",
            land.height(point.position())
        );
    }

    for side in [-1.0, 1.0] {
        let mut across = (-6..=6).map(|step| land.height(PASS + vec2(step as f32 * 100.0, side * 600.0)));
        assert!(across.any(|height| height > land.height(PASS)), "{case}: no crest beside the pass");
        let mut beyond = round(land, PASS + vec2(side * 350.0, 0.0), 150.0);
        assert!(beyond.any(|height| height < land.height(PASS)), "{case}: no way down from the pass");
    }
    let floor = floor_of(land, &valley);
    let climb = (0..floor.len()).flat_map(|at| floor[at..].iter().map(move |&lower| (at, lower)));
    let climb = climb.map(|(at, lower)| lower - floor[at]).fold(0.0, f32::max);
    assert!(climb < 0.001 * y(summit) && floor[0] > floor[floor.len() - 1], "{case}: the floor is {floor:?}");
}

#[test]
fn a_sketch_meets_its_figures_through_any_seed_and_still_drains() {
    // The lower summit is put among higher mountains.
    for (seed, summit) in [(1, 2200.0), (2, 1200.0), (3, 2200.0), (4, 1200.0)] {
        let land = shaped(mountains(seed), &sketch(summit));
        check_sketch(&land, summit, |altitude| altitude, &format!("seed {seed}"));
        assert!(deep_pits(&land) < 0.005, "seed {seed}: {}", deep_pits(&land));
    }
}

#[test]
fn altitudes_hold_through_later_stages_and_an_exact_range() {
    let mut groups = mountains(5);
    groups["terrain"]["exact"] = json!(true);
    groups["bedding"] = json!({ "amount": 0.5 });
    groups["gullies"] = json!({ "amount": 1, "scale": 0.06 });
    check_sketch(&shaped(groups, &sketch(2000.0)), 2000.0, |altitude| altitude, "exact");
}

#[test]
fn altitudes_are_true_ones_on_an_exaggerated_survey() {
    let survey = shaped(mountains(6), &[]);
    let ((low, high), grid) = (survey.range(), Asset::new(pack_grid(129, 129, &survey.heights)));
    let groups = json!({
        "terrain": { "base": 0, "height": 1500 },
        "source": {
            "grid": grid.id(), "name": "survey", "columns": 129, "rows": 129, "cell": [90, 90], "low": low,
            "high": high, "altitudes": [0, 1000], "full_scale": null, "georeference": null,
        },
    });
    let land = finished(&drawn(groups, &sketch(1200.0)), &[grid]).unwrap().land;
    check_sketch(&land, 1200.0, |altitude| 1.5 * altitude, "survey");
}

#[test]
fn every_quality_shows_the_same_forms() {
    let mut groups = plain();
    groups["terrain"]["resolution"] = json!(513);
    let terrain = drawn(groups, &sketch(1000.0));
    let [sketch, draft, full] = [Quality::Sketch, Quality::Draft, Quality::Full].map(|quality| {
        let evaluator = Evaluator::new(quality);
        let (plan, executor) = (evaluator.plan(&terrain), CpuExecutor::default());
        pollster::block_on(evaluator.evaluate(&[&plan.terrain], &executor)).unwrap().remove(0).land.clone()
    });
    assert!(sketch == draft);
    let gap = mean_gap(&draft, &full.resampled(draft.grid));
    assert!(gap < 0.05 * mean(draft.heights.clone()), "{gap}");
}

#[test]
fn far_land_stays_as_it_was() {
    let old = shaped(mountains(1), &[]);
    let hill = feature("Peak", &[SUMMIT.to_array()], json!({ "altitude": old.height(SUMMIT) + 300.0 }));
    let new = shaped(mountains(1), &[hill]);
    let mut far =
        old.grid.positions().zip(changes(&old, &new)).filter(|(at, _)| at.distance(SUMMIT) > 5000.0);
    assert!(old != new && far.all(|(_, change)| change == 0.0));
}

#[test]
fn a_brush_can_still_carve_a_summit() {
    let mut groups = plain();
    groups["strokes"] =
        json!([{ "brush": "carve", "item": 3, "radius": 600, "strength": 0.3, "points": [SUMMIT] }]);
    let summit = shaped(groups, &sketch(1000.0)[2..]).height(SUMMIT);
    assert!((600.0..990.0).contains(&summit), "{summit}");
}

#[test]
fn each_parameter_of_a_crest_does_what_it_says() {
    let flank = |values: Value, radius: f32| {
        mean(round(&shaped(plain(), &[feature("Peak", &[[0.0, 0.0]], values)]), Vec2::ZERO, radius))
    };
    assert!(flank(json!({ "radius": 4000 }), 2000.0) > flank(json!({ "radius": 700 }), 2000.0) + 100.0);
    assert!(flank(json!({ "sharpness": 0 }), 500.0) > flank(json!({ "sharpness": 1 }), 500.0) + 100.0);
    let ridge = |values: Value, end_width: Option<f32>| {
        let mut ridge = feature("Ridge", &[[-3000.0, 0.0], [3000.0, 0.0]], values);
        ridge.points[1].width = end_width;
        shaped(plain(), &[ridge])
    };
    let crest = |land: Heightfield| {
        mean((-5..=5).map(|at| round(&land, vec2(at as f32 * 400.0, 0.0), 150.0).fold(0.0, f32::max)))
    };
    assert!(
        crest(ridge(json!({ "jaggedness": 0 }), None))
            > crest(ridge(json!({ "jaggedness": 1 }), None)) + 80.0
    );
    let widened = ridge(json!({ "altitude": 400 }), Some(6000.0));
    assert!(widened.height(vec2(3000.0, 1300.0)) > widened.height(vec2(-3000.0, 1300.0)) + 50.0);
}

#[test]
fn a_valley_has_its_widths_and_its_altitudes() {
    let level_samples = |values: Value| {
        let land = shaped(mountains(2), &[feature("Valley", &[[0.0, -3000.0], [0.0, 3000.0]], values)]);
        let is_level = |at: &Vec2| (land.height(*at) - land.height(vec2(0.0, at.y))).abs() < 15.0;
        land.grid.positions().filter(|at| at.x.abs() < 1000.0 && at.y.abs() < 2500.0).filter(is_level).count()
    };
    let wide = level_samples(json!({ "width": 1500, "floor": 0.8 }));
    assert!(wide > 2 * level_samples(json!({ "width": 400, "floor": 0.8 })));
    assert!(wide > 2 * level_samples(json!({ "width": 1500, "floor": 0.1 })));

    // Its head is above the land, so shoulders must carry it.
    let mut valley = feature("Valley", &[[0.0, -3000.0], [0.0, 0.0], [0.0, 3000.0]], json!({}));
    (valley.points[0].altitude, valley.points[1].altitude) = (Some(400.0), Some(200.0));
    let land = shaped(plain(), &[valley]);
    for (z, altitude) in [(-3000.0, 400.0), (0.0, 200.0)] {
        assert!((land.height(vec2(0.0, z)) - altitude).abs() < 5.0, "{}", land.height(vec2(0.0, z)));
        let bank = |side: f32| round(&land, vec2(side * 300.0, z), 100.0).fold(0.0, f32::max);
        assert!(bank(-1.0).min(bank(1.0)) > altitude + 5.0, "banks of {} and {}", bank(-1.0), bank(1.0));
    }
}

#[test]
fn areas_lie_at_their_altitudes_with_edges_as_steep_as_asked() {
    let area = |groups: Value, form: &str, altitude: f32, steepness: f32| {
        shaped(
            groups,
            &[feature(
                "Area",
                &SQUARE,
                json!({ "form": form, "altitude": altitude, "steepness": steepness }),
            )],
        )
    };
    for (form, altitude) in [("plateau", 1400.0), ("plateau", 500.0), ("basin", 100.0)] {
        let land = area(mountains(3), form, altitude, 0.5);
        let mut inside = round(&land, Vec2::ZERO, 900.0).chain([land.height(Vec2::ZERO)]);
        assert!(inside.all(|height| (height - altitude).abs() < 15.0), "a {form} at {altitude}");
        let around = mean(round(&land, Vec2::ZERO, 2400.0)) as f32;
        assert_eq!(around < altitude, form == "plateau", "{around} round a {form} at {altitude}");
    }
    let sea = area(mountains(3), "coast", -50.0, 0.5);
    assert!(round(&sea, Vec2::ZERO, 1000.0).all(|height| height < -50.0));
    assert!(round(&sea, Vec2::ZERO, 2500.0).all(|height| height > -50.0));
    for (form, altitude) in [("plateau", 400.0), ("basin", -400.0), ("coast", -400.0)] {
        let edge =
            |steepness| mean(round(&area(plain(), form, altitude, steepness), Vec2::ZERO, 2400.0)).abs();
        assert!(edge(0.0) > edge(1.0) + 80.0, "{form}");
    }
}

#[test]
fn a_stamp_is_moved_turned_scaled_and_blended() {
    // Level, with a hill east of its middle and a pit as deep to the west.
    let bump = |at: Vec2, x: f32| (1.0 - at.distance(vec2(x, 16.0)) / 4.0).max(0.0);
    let places = (0..33 * 33).map(|sample| vec2((sample % 33) as f32, (sample / 33) as f32));
    let samples = Vec::from_iter(places.map(|at| 0.5 + 0.5 * (bump(at, 24.0) - bump(at, 8.0))));
    let file = Asset::new(pack_grid(33, 33, &samples));
    let stamped = |mut values: Value, file: &Asset| {
        (values["form"], values["size"], values["height"]) = (json!("file"), json!(6000), json!(600));
        let mut stamp = feature("Stamp", &[[750.0, 0.0]], values);
        stamp.file = Some(PictureFile { name: "hill".into(), asset: file.id().clone() });
        finished(&drawn(plain(), &[stamp]), std::slice::from_ref(file)).map(|ground| ground.land)
    };
    // In hundreds of metres, to the east, the south and the west of its middle.
    for (values, expected) in [
        (json!({}), [3, 0, -3]),
        (json!({ "heading": 90 }), [0, 3, 0]),
        (json!({ "lift": 100 }), [4, 1, -2]),
        (json!({ "blend": "add" }), [3, 0, -3]),
        (json!({ "blend": "raise" }), [3, 0, 0]),
        (json!({ "blend": "lower" }), [0, 0, -3]),
    ] {
        let land = stamped(values.clone(), &file).unwrap();
        let hundreds = |step: Vec2| (land.height(vec2(750.0, 0.0) + step * 1500.0) / 100.0).round() as i32;
        assert_eq!([Vec2::X, Vec2::Y, -Vec2::X].map(hundreds), expected, "{values}");
    }
    assert!(stamped(json!({ "edge": 1 }), &file).unwrap().range().1 < 260.0);
    let strip = Asset::new(pack_grid(2, 1, &[0.0, 1.0]));
    assert!(matches!(stamped(json!({}), &strip), Err(TerrainError::DamagedGrid(_))));
}

#[test]
fn ready_made_stamps_have_their_height_and_a_crater_stays_hollow() {
    let stamped = |form: &str, seed: u32| {
        shaped(
            plain(),
            &[feature("Stamp", &[[0.0, 0.0]], json!({ "form": form, "size": 8000, "seed": seed }))],
        )
    };
    for form in ["volcano", "crater", "dome", "mesas", "mountains"] {
        let land = stamped(form, 1);
        let (low, high) = land.range();
        assert!((250.0..430.0).contains(&(high - low)), "{form}: {low} to {high}");
        assert!(form != "crater" || deep_pits(&land) > 0.05);
    }
    assert!(mean_gap(&stamped("mesas", 1), &stamped("mesas", 2)) > 3.0);
}

#[test]
fn curves_that_cross_or_leave_the_map_give_no_spike_or_pit() {
    let mut state = 17u32;
    let mut random = |from: f32, to: f32| {
        state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        from + (to - from) * (state >> 8) as f32 / (1 << 24) as f32
    };
    for seed in 1..13 {
        let mut any = |kind: &str| {
            let reach = if random(0.0, 1.0) < 0.1 { 1e6 } else { 8000.0 };
            let points = [(); 4].map(|()| [random(-reach, reach), random(-reach, reach)]);
            let (altitude, width) = (random(300.0, 2200.0), random(50.0, 2000.0));
            match kind {
                "Peak" => feature(kind, &points[..1], json!({ "altitude": altitude, "radius": width })),
                "Ridge" => feature(kind, &points, json!({ "altitude": altitude, "width": width })),
                "Valley" => feature(kind, &points[..3], json!({ "width": width })),
                _ => feature(kind, &points[..3], json!({ "form": "plateau", "altitude": altitude })),
            }
        };
        let land =
            shaped(mountains(seed), &["Ridge", "Valley", "Peak", "Ridge", "Valley", "Area"].map(&mut any));
        assert!(
            land.heights.iter().all(|height| (-500.0..2300.0).contains(height)),
            "seed {seed}: {:?}",
            land.range()
        );
        assert!(deep_pits(&land) < 0.005, "seed {seed}: {}", deep_pits(&land));
        for (column, row) in (1..128).flat_map(|row| (1..128).map(move |column| (column, row))) {
            let beside = [0, 1, 2, 3, 5, 6, 7, 8].map(|at| (column + at % 3 - 1, row + at / 3 - 1));
            let slopes = beside.map(|(x, z)| (land.at(column, row) - land.at(x, z)) / land.grid.cell.x);
            let is_lone = slopes.iter().all(|&slope| slope > 2.0) || slopes.iter().all(|&slope| slope < -0.3);
            assert!(!is_lone, "seed {seed}: slopes of {slopes:?} at {column}, {row}");
        }
    }
}

#[test]
fn a_coast_that_runs_off_the_map_goes_on_to_the_horizon_and_an_inland_one_does_not() {
    let far_land = |features: &[Feature]| {
        let evaluator = Evaluator::new(Quality::Draft);
        let (plan, executor) = (evaluator.plan(&drawn(mountains(1), features)), CpuExecutor::default());
        pollster::block_on(evaluator.evaluate(&[&plan.surround[1]], &executor))
            .unwrap()
            .remove(0)
            .land
            .clone()
    };
    let coast = |points: &[[f32; 2]]| [feature("Area", points, json!({ "form": "coast", "altitude": 50 }))];
    let east = [[3000.0, -7000.0], [7000.0, -7000.0], [7000.0, 7000.0], [3000.0, 7000.0]];
    let (plain, open) = (far_land(&[]), far_land(&coast(&east)));
    let highest = |land: &Heightfield, x: f32| round(land, vec2(x, 0.0), 12_000.0).fold(f32::MIN, f32::max);
    assert!(highest(&plain, 25_000.0) > 300.0 && highest(&open, 25_000.0) < 50.0);
    assert_eq!(highest(&open, -25_000.0), highest(&plain, -25_000.0));
    assert!(far_land(&coast(&SQUARE)) == plain);
}
