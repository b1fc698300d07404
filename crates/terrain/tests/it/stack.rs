//! The list of stages: its order, each stage's options, and what runs again after a change.

use std::cell::RefCell;
use std::sync::Arc;

use burysu_tasks::{Cancelled, Progress};
use burysu_terrain::{
    Action, CpuExecutor, Evaluator, Executor, Ground, Heightfield, Quality, Step, TerrainError, Workspace,
};
use glam::Vec2;
use serde_json::{Value, json};

use crate::{changes, items, land, mean, mean_gap, terrain};

fn stacked(stages: &[(&str, Value)]) -> Heightfield {
    land(json!({ "stages": items(1, stages) }))
}

fn dab(item: u32, brush: &str, x: i32) -> Value {
    json!({ "brush": brush, "item": item, "radius": 2000, "strength": 0.8, "points": [[x, 0]] })
}

#[test]
fn order_and_repetition_count() {
    let [terrace, gullies] =
        [("terrace", json!({ "step": 100 })), ("gullies", json!({ "amount": 1, "scale": 0.1 }))];
    let level = |land: Heightfield| land.heights.iter().filter(|&&height| height % 100.0 == 0.0).count();
    assert!(
        level(stacked(&[gullies.clone(), terrace.clone()]))
            > level(stacked(&[terrace, gullies.clone()])) + 2000
    );
    let plain = stacked(&[]);
    let once = mean_gap(&plain, &stacked(std::slice::from_ref(&gullies)));
    assert!(mean_gap(&plain, &stacked(&[gullies.clone(), gullies])) > 1.4 * once);
}

#[test]
fn drainage_works_on_what_comes_before_it() {
    let drainage = ("drainage", json!({ "amount": 1, "age": 0.1 }));
    let cliff = ("terrace", json!({ "step": 1000, "tread": 0.9 }));
    let [plain, stepped] = [stacked(&[]), stacked(std::slice::from_ref(&cliff))];
    let drained = stacked(&[cliff, drainage.clone()]);
    assert!(mean_gap(&drained, &stepped) > 5.0);
    assert!(mean_gap(&drained, &stacked(&[drainage])) > 0.5 * mean_gap(&plain, &stepped));
}

#[test]
fn strength_blend_and_bypass_keep_their_share_of_the_change() {
    let plain = stacked(&[]);
    let change = |values: Value| Vec::from_iter(changes(&plain, &stacked(&[("terrace", values)])));
    let whole = change(json!({}));
    assert!(whole.iter().any(|&change| change > 20.0) && whole.iter().any(|&change| change < -20.0));
    type Share = fn(f32) -> f32;
    let kept: [(Value, Share); 5] = [
        (json!({ "strength": 0.25 }), |change| change * 0.25),
        (json!({ "blend": "raise" }), |change| change.max(0.0)),
        (json!({ "blend": "lower", "strength": 0.5 }), |change| change.min(0.0) * 0.5),
        (json!({ "blend": "invert" }), |change| -change),
        (json!({ "bypass": true }), |_| 0.0),
    ];
    for (values, share) in kept {
        let is_right = |(found, &whole): (f32, &f32)| (found - share(whole)).abs() < 1e-3;
        assert!(change(values.clone()).into_iter().zip(&whole).all(is_right), "{values}");
    }
}

#[test]
fn a_mountain_raised_before_drainage_grows_valleys_and_moves_nothing_else() {
    for amount in [0, 1] {
        let build = |strokes: Value| {
            let basis = json!({ "resolution": 257, "generator": "fbm", "height": 100 });
            land(json!({ "terrain": basis, "drainage": { "amount": amount }, "strokes": strokes }))
        };
        let [plain, grown, loaf] =
            [json!([]), json!([dab(1, "raise", 0)]), json!([dab(3, "raise", 0)])].map(build);
        // How far the ground rises and falls on a walk round the flank.
        let climb = |land: &Heightfield| {
            let at = |step: i32| land.height(Vec2::from_angle(step as f32 * 0.05) * 800.0);
            (0..125).map(|step| (at(step + 1) - at(step)).abs()).sum::<f32>()
        };
        assert!(climb(&grown) > 1000.0 && climb(&grown) > 4.0 * climb(&loaf), "{} m", climb(&grown));
        assert!((grown.range().1 / loaf.range().1 - 1.0).abs() < 0.05, "{:?}", grown.range());
        let outside =
            plain.grid.positions().zip(changes(&plain, &grown)).filter(|(place, _)| place.length() > 2000.0);
        assert_eq!(outside.filter(|(_, change)| *change != 0.0).count(), 0);
    }
}

#[test]
fn flattened_ground_stays_level_through_every_later_stage() {
    let stages = items(
        1,
        &[("sculpt", json!({})), ("terrace", json!({})), ("gullies", json!({ "amount": 1, "scale": 0.1 }))],
    );
    let mut stroke = dab(1, "flatten", 0);
    stroke["strength"] = json!(1);
    let picked = land(json!({ "stages": stages })).height(Vec2::ZERO);
    let flat = land(json!({ "stages": stages, "strokes": [stroke] }));
    assert!(mean((-7..=7).map(|step| (flat.height(Vec2::X * step as f32 * 100.0) - picked).abs())) < 0.01);
}

/// Notes the steps that it runs on the terrain itself.
#[derive(Default)]
struct Recorder(RefCell<Vec<String>>);

impl Executor for Recorder {
    type Value = Arc<Ground>;
    type Error = TerrainError;

    async fn execute(
        &self,
        step: &Step,
        inputs: Vec<Arc<Ground>>,
        span: [f32; 2],
    ) -> Result<Arc<Ground>, TerrainError> {
        self.0.borrow_mut().push(match &step.action {
            Action::Strokes(strokes) => format!("{} strokes", strokes.len()),
            Action::Stage(operation) => burysu_scene::Kinds::word(operation).to_owned(),
            other => format!("{other:?}").split('(').next().unwrap().to_owned(),
        });
        CpuExecutor::default().execute(step, inputs, span).await
    }
}

#[test]
fn only_what_follows_a_change_runs_again() {
    let stages = [
        ("drainage", json!({ "amount": 1 })),
        ("sculpt", json!({})),
        ("terrace", json!({})),
        ("dunes", json!({})),
    ];
    let mut groups =
        json!({ "stages": items(1, &stages), "masks": items(11, &[("slope", json!({}))]), "strokes": [] });
    let evaluator = Evaluator::new(Quality::Full);
    let [one, two, three, four] = [-3000, -1000, 1000, 3000].map(|x| dab(2, "raise", x));
    for (path, value, expected) in [
        ("/stages/0/name", json!("First"), "DrainBase terrace dunes DeriveMaps"),
        ("/stages/2/name", json!("Steps"), ""),
        ("/stages/3/values", json!({ "wind": 10 }), "dunes DeriveMaps"),
        ("/stages/2/values", json!({ "step": 50, "mask": 11 }), "terrace Mask Blend dunes DeriveMaps"),
        ("/masks/0/values", json!({ "from": 10 }), "Mask Blend dunes DeriveMaps"),
        ("/stages/2/values", json!({ "bypass": true }), "dunes DeriveMaps"),
        ("/strokes", json!([one, two, three]), "2 strokes 1 strokes dunes DeriveMaps"),
        ("/strokes", json!([one, two, three, four]), "1 strokes dunes DeriveMaps"),
        ("/strokes/3/points", json!([[3000, 0], [3000, 900]]), "1 strokes dunes DeriveMaps"),
    ] {
        *groups.pointer_mut(path).unwrap() = value;
        let (recorder, plan) = (Recorder::default(), evaluator.plan(&terrain(groups.clone())));
        let built = pollster::block_on(evaluator.evaluate(&[&plan.terrain], &recorder)).unwrap();
        assert_eq!(recorder.0.borrow().join(" "), expected, "{path}");
        assert!(built[0].land == land(groups.clone()), "{path}");
    }
}

#[test]
fn a_job_reports_its_progress_and_stops_when_told() {
    let plan = Evaluator::<()>::new(Quality::Full)
        .plan(&terrain(json!({ "terrain": { "resolution": 257 }, "drainage": { "amount": 1 } })));
    let run = |limit: f32| {
        let shares = RefCell::new(Vec::new());
        let listener = |share| {
            shares.borrow_mut().push(share);
            if share > limit { Err(Cancelled) } else { Ok(()) }
        };
        let result =
            plan.datum.step.run(Vec::new(), &[], &mut Workspace::default(), Progress::new(&listener));
        (result, shares.take())
    };
    let (finished, shares) = run(1.0);
    assert!(finished.is_ok() && shares.len() > 2 && shares.is_sorted(), "{shares:?}");
    let (stopped, shares) = run(0.0);
    assert!(matches!(stopped, Err(TerrainError::Cancelled(_))) && shares.len() == 2);
}

#[test]
fn drainage_keeps_the_relief_that_earlier_stages_made() {
    let dunes = ("dunes", json!({ "spacing": 2000, "height": 200 }));
    let build =
        |stages: &[_]| land(json!({ "terrain": { "height": 0 }, "stages": items(1, stages) })).range().1;
    let drained = build(&[dunes.clone(), ("drainage", json!({ "amount": 1 }))]);
    assert!((drained / build(&[dunes]) - 1.0).abs() < 0.25, "{drained} m");
}

#[test]
fn the_finest_settings_on_the_widest_land_give_numbers() {
    let stages =
        items(1, &[("dunes", json!({ "spacing": 0.1 })), ("terrace", json!({ "step": 0.01, "mask": 11 }))]);
    let masks = items(11, &[("noise", json!({ "size": 0.01 }))]);
    let plan = Evaluator::new(Quality::Full);
    let far = &plan
        .plan(&terrain(json!({ "terrain": { "size": 5e7 }, "stages": stages, "masks": masks })))
        .surround[1];
    let far = pollster::block_on(plan.evaluate(&[far], &CpuExecutor::default())).unwrap();
    assert!(far[0].land.heights.iter().all(|height| height.abs() < 4000.0));
}
