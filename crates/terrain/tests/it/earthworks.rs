//! Pads and roads, on ground of simple shapes and on generated land.

use std::sync::Arc;

use burysu_scene::{ControlPoint, Feature, FeatureKind, Level, ObjectId, Pad, Road, Terrain};
use burysu_tasks::Progress;
use burysu_terrain::{
    Earthworks, Evaluator, FineGround, Grid, Ground, Heightfield, Note, Quality, Roughness, Workspace,
    finished,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use crate::{changes, land, terrain};

const ROAD: Road =
    Road { width: 6.0, grade: 10.0, turn: 12.0, surface: burysu_scene::Paving::Gravel, algorithm: 1 };

fn feature(id: u32, kind: FeatureKind, points: &[[f32; 2]]) -> Feature {
    let points = points.iter().map(|&point| ControlPoint::at(point.into())).collect();
    Feature { id: ObjectId(id), kind, points, file: None, is_hidden: false }
}

fn road(id: u32, points: &[[f32; 2]]) -> Feature {
    feature(id, FeatureKind::Road(ROAD), points)
}

fn pad(id: u32, altitude: Option<f32>, points: &[[f32; 2]]) -> Feature {
    let values = Pad { fitted: altitude.is_none(), altitude: altitude.unwrap_or(0.0), ..Pad::default() };
    feature(id, FeatureKind::Pad(values), points)
}

/// 1536 m wide, with the usual cells.
fn field(height: impl Fn(Vec2) -> f32) -> Heightfield {
    let grid = Grid::square(129, 1536.0);
    Heightfield { grid, heights: grid.positions().map(height).collect() }
}

fn hills() -> Heightfield {
    land(json!({ "terrain": { "size": 1536, "height": 130 }, "drainage": { "amount": 1, "slope": 22 } }))
}

fn built_by(land: &Heightfield, features: &[Feature], sea: Option<f32>, workspace: &mut Workspace) -> Ground {
    let terrain = Terrain { features: features.to_vec(), sea: sea.map(Level::Metres), ..terrain(json!({})) };
    let plan = Evaluator::<()>::new(Quality::Full).plan(&terrain);
    let step = &plan.terrain.inputs[0].step;
    step.run(vec![Arc::new(land.clone().into())], &[], workspace, Progress::UNWATCHED).unwrap()
}

fn built(land: &Heightfield, features: &[Feature]) -> Ground {
    built_by(land, features, None, &mut Workspace::default())
}

fn true_ground(ground: &Ground) -> FineGround<'_> {
    FineGround::new(&ground.land, Roughness { grain: 1.0, sea: None })
        .with(&ground.earthworks, &ground.waters)
}

fn line(ground: &Ground, id: u32) -> &[Vec3] {
    ground.earthworks.line(ObjectId(id)).unwrap_or_else(|| panic!("{:?}", ground.earthworks.notes()))
}

fn length(line: &[Vec3]) -> f32 {
    line.windows(2).map(|ends| ends[0].xz().distance(ends[1].xz())).sum()
}

/// It passes through its points, keeps its grade and its radius, and lies on the true ground.
fn assert_sound(ground: &Ground, feature: &Feature, grade: f32) {
    let FeatureKind::Road(road) = feature.kind else { panic!("it is no road") };
    let (line, fine) = (line(ground, feature.id.0), true_ground(ground));
    for point in feature.positions() {
        assert!(line.iter().any(|own| own.xz().distance(point) < 0.01), "it misses {point}");
    }
    for ends in line.windows(2) {
        let run = ends[0].xz().distance(ends[1].xz());
        assert!(run <= 5.0 && (ends[1].y - ends[0].y).abs() <= run * grade / 100.0, "{ends:?}");
        for point in [ends[0], ends[0].lerp(ends[1], 0.4)] {
            let height = fine.height(point.xz());
            assert!((height - point.y).abs() < 0.02, "{point} is off the ground at {height}");
        }
    }
    for three in line.windows(3) {
        let (before, after) = ((three[1] - three[0]).xz(), (three[2] - three[1]).xz());
        // A chord may cut a bend, so one corner may take the turn of both its chords.
        assert!(before.angle_to(after).abs() * road.turn <= before.length() + after.length(), "{three:?}");
    }
    for stretch in line.windows(12) {
        let turned = (stretch[1] - stretch[0]).xz().angle_to((stretch[11] - stretch[10]).xz()).abs();
        assert!(turned * road.turn <= length(stretch), "{stretch:?}");
    }
}

#[test]
fn a_road_climbs_a_mountain_by_switchbacks_and_reaches_its_summit() {
    let mountain = field(|place| (260.0 - 0.5 * place.length()).max(0.0));
    let climb = road(1, &[[0.0, 600.0], [0.0, 0.0]]);
    let ground = built(&mountain, std::slice::from_ref(&climb));
    assert_eq!(ground.earthworks.notes(), []);
    assert_sound(&ground, &climb, 10.0);
    let line = line(&ground, 1);
    assert!((line[line.len() - 1].y - 260.0).abs() < 0.01);
    assert!(length(line) < 1.4 * 2600.0, "{}", length(line));
    let depth = line.iter().map(|point| (point.y - mountain.height(point.xz())).abs()).sum::<f32>();
    assert!(depth / (line.len() as f32) < 3.0, "{}", depth / line.len() as f32);
}

#[test]
fn a_road_on_gentle_ground_runs_nearly_straight_and_has_its_width() {
    let plain = field(|place| 0.02 * place.x + (place.y / 90.0).sin());
    let wide = feature(
        1,
        FeatureKind::Road(Road { width: 11.0, turn: 80.0, ..ROAD }),
        &[[-600.0, -200.0], [600.0, 150.0]],
    );
    let ground = built(&plain, std::slice::from_ref(&wide));
    assert_sound(&ground, &wide, 10.0);
    let line = line(&ground, 1);
    assert!(length(line) < 1.02 * 1250.0, "{}", length(line));
    let (middle, aside) = (line[100], (line[101] - line[99]).xz().perp().normalize());
    assert!((ground.earthworks.clearance(middle.xz() + aside * 8.0) - 2.5).abs() < 0.05);
    assert!((true_ground(&ground).height(middle.xz() + aside * 5.4) - middle.y).abs() < 0.01);
    assert_eq!(ground.earthworks.clearance(middle.xz() + aside * 30.0), Earthworks::CLEAR);
}

#[test]
fn a_road_that_cannot_keep_its_grade_says_where_and_what_would_do() {
    let level = field(|_| 0.0);
    let ramp = |grade| {
        let mut ramp = feature(1, FeatureKind::Road(Road { grade, ..ROAD }), &[[0.0, 0.0], [150.0, 0.0]]);
        ramp.points[1].altitude = Some(60.0);
        ramp
    };
    let ground = built(&level, &[ramp(5.0)]);
    let [(_, note @ Note::TooSteep { near, would_do, .. })] = ground.earthworks.notes() else {
        panic!("{:?}", ground.earthworks.notes());
    };
    assert!(note.is_failure() && near.length() < 300.0 && *would_do <= 46.0, "{note}");
    assert_sound(&ground, &ramp(*would_do), *would_do);
    let again = built(&level, &[ramp(*would_do)]);
    assert_eq!(again.earthworks.notes(), []);
    assert!((line(&again, 1).last().unwrap().y - 60.0).abs() < 0.01);
}

#[test]
fn a_road_goes_round_the_sea_or_says_why_it_cannot() {
    let bay = field(|place| ((place - Vec2::new(0.0, 300.0)).length() - 450.0).clamp(-50.0, 50.0) * 0.08);
    let strait = field(|place| (place.x.abs() - 100.0).min(50.0) * 0.08);
    let by = |land, points| built_by(land, &[road(1, points)], Some(0.0), &mut Workspace::default());
    let shores = [[-550.0, 300.0], [550.0, 300.0]];
    assert!(line(&by(&bay, &shores), 1).iter().all(|point| bay.height(point.xz()) > -0.2 && point.y > 0.5));
    for (land, points, words) in [
        (&strait, &shores, "finds no way from point 1 to point 2"),
        (&bay, &[[-550.0, 300.0], [0.0, 300.0]], "point 2 in the sea"),
        (&bay, &[[-900.0, 0.0], [550.0, 300.0]], "point 1 off the map"),
    ] {
        let ground = by(land, points);
        let note = &ground.earthworks.notes()[0].1;
        assert!(note.is_failure() && note.to_string().contains(words), "{note}");
        assert!(ground.earthworks.is_empty() && ground.land == *land);
    }
}

#[test]
fn pads_are_level_with_banks_of_their_own_slope_and_share_a_level_where_they_overlap() {
    let slope = field(|place| 100.0 + 0.1 * place.x);
    let outline = [[300.0, 300.0], [400.0, 300.0], [340.0, 340.0], [300.0, 400.0]];
    let features = [
        pad(1, None, &[[-400.0, 0.0]]),
        pad(2, Some(90.0), &[[0.0, -400.0]]),
        pad(3, Some(125.0), &[[40.0, -400.0]]),
        pad(4, Some(120.0), &outline),
    ];
    let ground = built(&slope, &features);
    let fine = true_ground(&ground);
    for (centre, reach, y) in
        [([-400.0, 0.0], 29.9, 60.0), ([0.0, -400.0], 29.9, 125.0), ([320.0, 320.0], 19.9, 120.0)]
    {
        for step in 0..200u8 {
            let place =
                Vec2::from(centre) + Vec2::from_angle(f32::from(step)) * reach * f32::from(step) / 199.0;
            assert!((fine.height(place) - y).abs() < 1e-3, "{} at {place}", fine.height(place));
        }
    }
    assert_eq!(
        ground.earthworks.notes(),
        [(ObjectId(2), Note::SharesLevel { with: ObjectId(3), altitude: 125.0 })]
    );
    assert!(ground.earthworks.clearance(Vec2::new(360.0, 360.0)) > 5.0);
    let fall = ground.land.height(Vec2::new(0.0, -444.0)) - ground.land.height(Vec2::new(0.0, -456.0));
    assert!((fall / 12.0 - 30f32.to_radians().tan()).abs() < 0.15, "{fall}");
}

#[test]
fn roads_end_on_pads_and_meet_each_other_and_themselves() {
    let features = [
        pad(1, None, &[[-400.0, 0.0]]),
        road(2, &[[-400.0, 0.0], [500.0, 50.0]]),
        road(3, &[[0.0, -500.0], [50.0, 500.0]]),
        road(4, &[[200.0, 200.0], [600.0, 600.0], [600.0, 250.0], [200.0, 600.0]]),
    ];
    let ground = built(&hills(), &features);
    assert_eq!(ground.earthworks.notes(), []);
    features[1..].iter().for_each(|road| assert_sound(&ground, road, 10.0));
    assert!((line(&ground, 2)[0].y - line(&ground, 1)[0].y).abs() < 0.01);
    assert_eq!(Earthworks::from_bytes(&ground.earthworks.to_bytes()), *ground.earthworks);
}

#[test]
fn moving_a_pad_or_a_road_changes_nothing_far_from_it() {
    let (land, mut workspace) = (hills(), Workspace::default());
    let features = |shift: f32| {
        [
            pad(1, None, &[[-500.0 + shift, -500.0]]),
            road(2, &[[-300.0, -600.0], [100.0 + shift, -550.0]]),
            road(3, &[[-500.0, 450.0], [500.0, 500.0]]),
        ]
    };
    let [before, after] = [0.0, 60.0].map(|shift| built_by(&land, &features(shift), None, &mut workspace));
    assert_eq!(after, built(&land, &features(60.0)));
    assert_eq!(line(&before, 3), line(&after, 3));
    let moved = Vec::from_iter(
        [&before, &after].into_iter().flat_map(|ground| [line(ground, 1), line(ground, 2)]).flatten(),
    );
    let changed =
        land.grid.positions().zip(changes(&before.land, &after.land)).filter(|(_, change)| *change != 0.0);
    let distances = Vec::from_iter(
        changed
            .map(|(place, _)| moved.iter().map(|point| point.xz().distance(place)).fold(f32::MAX, f32::min)),
    );
    assert!(distances.len() > 20 && distances.iter().all(|&distance| distance < 80.0), "{distances:?}");
}

/// A road across mountains, from a pad.
fn crossing(resolution: u32) -> Terrain {
    let basis = json!({ "resolution": resolution, "size": 6000, "height": 500, "seed": 3 });
    let features =
        vec![pad(1, None, &[[-2200.0, -2000.0]]), road(2, &[[-2200.0, -2000.0], [2200.0, 2000.0]])];
    Terrain { features, ..terrain(json!({ "terrain": basis, "drainage": { "amount": 1, "slope": 28 } })) }
}

#[test]
fn a_road_on_finer_land_keeps_to_the_course_of_its_draft() {
    let [draft, full] = [257, 513].map(|resolution| finished(&crossing(resolution), &[]).unwrap());
    assert_sound(&full, &crossing(513).features[1], 10.0);
    let drafted = Vec::from_iter(line(&draft, 2).iter().step_by(3));
    for point in line(&full, 2).iter().step_by(10) {
        let stray = drafted.iter().map(|own| own.xz().distance(point.xz())).fold(f32::MAX, f32::min);
        assert!(stray < 4.0 * draft.land.grid.cell.x, "{point} lies {stray} m from the draft");
    }
}

#[test]
fn another_size_of_the_same_scene_has_the_very_same_pads_and_roads() {
    let seen = finished(&crossing(161), &[]).unwrap();
    for resolution in [129, 257] {
        let terrain = Terrain { seen_at: Some(161), ..crossing(resolution) };
        let copy = finished(&terrain, &[]).unwrap();
        assert_eq!(copy.land.grid.columns, resolution);
        assert!([1, 2].iter().all(|&id| line(&copy, id) == line(&seen, id)));
        assert_sound(&copy, &terrain.features[1], 10.0);
    }
}

#[test]
fn earthworks_come_last_and_leave_the_datum_and_the_sketch_alone() {
    let plain = terrain(json!({ "terrain": { "size": 1536, "height": 60 } }));
    let worked = Terrain { features: vec![pad(1, Some(70.0), &[[0.0, 0.0]])], ..plain.clone() };
    let [full, sketch] = [Quality::Full, Quality::Sketch]
        .map(|quality| [&plain, &worked].map(|terrain| Evaluator::<()>::new(quality).plan(terrain)));
    assert_eq!((full[0].datum.key, sketch[0].terrain.key), (full[1].datum.key, sketch[1].terrain.key));
    assert_eq!(true_ground(&finished(&worked, &[]).unwrap()).height(Vec2::new(7.0, 20.0)), 70.0);
}

#[test]
fn any_pads_and_roads_are_sound_or_refused_and_make_no_spike_or_pit() {
    let land = hills();
    let (low, high) = land.range();
    let mut state = 17u32;
    let mut random = move |from: f32, to: f32| {
        state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        from + (to - from) * (state >> 8) as f32 / (1 << 24) as f32
    };
    let mut sound = 0;
    for _ in 0..12 {
        let spread = random(60.0, 700.0);
        let features = Vec::from_iter((1..=5).map(|id| {
            let count = if id <= 2 { 1 } else { random(2.0, 4.5) as usize };
            let points =
                Vec::from_iter((0..count).map(|_| [random(-spread, spread), random(-spread, spread)]));
            let kind = match id {
                ..=2 => FeatureKind::Pad(Pad {
                    radius: random(1.0, 60.0),
                    bank: random(15.0, 60.0),
                    ..Pad::default()
                }),
                _ => FeatureKind::Road(Road {
                    width: random(0.5, 9.0),
                    grade: random(8.0, 25.0),
                    turn: random(2.0, 25.0),
                    ..ROAD
                }),
            };
            feature(id, kind, &points)
        }));
        let ground = built(&land, &features);
        for feature in &features {
            let FeatureKind::Road(road) = feature.kind else { continue };
            match ground.earthworks.notes().iter().find(|(id, _)| *id == feature.id) {
                Some((_, Note::TooSteep { would_do, .. })) => assert_sound(&ground, feature, *would_do),
                Some(_) => assert_eq!(ground.earthworks.line(feature.id), None),
                None => {
                    assert_sound(&ground, feature, road.grade);
                    sound += 1;
                }
            }
        }
        let fine = true_ground(&ground);
        for point in features.iter().filter_map(|each| ground.earthworks.line(each.id)).flatten().step_by(3) {
            let place = point.xz() + Vec2::new(random(-20.0, 20.0), random(-20.0, 20.0));
            let height = fine.height(place);
            let around =
                [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|step| fine.height(place + step) - height);
            let stands_out = around.iter().all(|&rise| rise > 1.5) || around.iter().all(|&rise| rise < -1.5);
            assert!(
                !stands_out && height > low - 10.0 && height < high + 10.0,
                "{height} at {place}: {around:?}"
            );
            assert!(fine.lift(place.as_dvec2()).abs() < ground.earthworks.relief() + 4.0, "at {place}");
        }
    }
    assert!(sound >= 27, "{sound} of 36");
}
