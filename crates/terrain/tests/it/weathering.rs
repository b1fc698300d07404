//! The stages that vary drained land: divides, geology, floodplains and ravines.

use burysu_scene::Group;
use burysu_terrain::{Heightfield, TerrainMaps};
use glam::Vec2;
use serde_json::{Value, json};

use crate::pits::deep_pits;
use crate::{changes, ground, items, land, mean, mean_gap};

const GROUPS: [Group; 4] = [Group::Divides, Group::Geology, Group::Floodplains, Group::Ravines];

/// Drained land, with strokes in stage 2 and then these stages.
fn scene(basis: Value, stages: &[(&str, Value)]) -> Value {
    let first = [("drainage", json!({ "amount": 1 })), ("sculpt", json!({}))];
    json!({ "terrain": basis, "stages": items(1, &[&first, stages].concat()) })
}

fn all() -> [(&'static str, Value); 4] {
    GROUPS.map(|group| (group.word(), json!({})))
}

#[test]
fn the_land_still_drains_and_keeps_its_summit() {
    for seed in 1..4 {
        let basis = json!({ "seed": seed, "resolution": 257 });
        let [plain, varied] = [&[][..], &all()].map(|stages| land(scene(basis.clone(), stages)));
        assert!(mean_gap(&plain, &varied) > 8.0, "seed {seed}");
        assert!(deep_pits(&varied) < deep_pits(&plain) + 0.002, "seed {seed}");
        assert!((varied.range().1 / plain.range().1 - 1.0).abs() < 0.06, "seed {seed}");
    }
}

#[test]
fn a_draft_has_the_same_forms() {
    let [coarse, fine] = [257, 513].map(|resolution| {
        let basis = json!({ "resolution": resolution });
        let [plain, varied] = [&[][..], &all()].map(|stages| land(scene(basis.clone(), stages)));
        let change = Heightfield { grid: plain.grid, heights: changes(&plain, &varied).collect() };
        change.resampled(plain.grid.at_most(129)).heights
    });
    let product = |one: &[f32], other: &[f32]| mean(one.iter().zip(other).map(|(one, other)| one * other));
    let likeness = product(&coarse, &fine) / (product(&coarse, &coarse) * product(&fine, &fine)).sqrt();
    assert!(likeness > 0.85, "{likeness}");
}

#[test]
fn a_stroke_moves_nothing_beyond_an_eighth_of_the_side() {
    let mut scene = scene(json!({ "resolution": 257, "size": 12_000 }), &all());
    let before = land(scene.clone());
    for (brush, centre) in [("raise", [-2000.0, 1000.0]), ("carve", [2500.0, -2500.0]), ("carve", [0.0; 2])] {
        scene["strokes"] =
            json!([{ "brush": brush, "item": 2, "radius": 1000, "strength": 1, "points": [centre] }]);
        let after = land(scene.clone());
        let moved =
            before.grid.positions().zip(changes(&before, &after)).filter(|(_, change)| *change != 0.0);
        let farthest = moved.map(|(place, _)| place.distance(centre.into())).fold(0.0, f32::max);
        assert!((900.0..2500.0).contains(&farthest), "{brush}: {farthest} m");
    }
}

#[test]
fn every_slider_matters_over_each_half_of_its_range() {
    for group in GROUPS {
        for parameter in group.parameters().iter().filter(|each| !each.hidden) {
            let [least, most] = parameter.slider;
            let lands = [0.0, 0.5, 1.0].map(|share| {
                let values = json!({ parameter.name: least + share * (most - least) });
                land(scene(json!({ "resolution": 161 }), &[(group.word(), values)]))
            });
            for pair in lands.windows(2) {
                let gap = changes(&pair[0], &pair[1]).map(f32::abs).fold(0.0, f32::max);
                assert!(gap > 1.0, "{}.{} moves the land {gap} m", group.word(), parameter.name);
            }
        }
    }
}

#[test]
fn cirques_favour_the_shady_side() {
    let plain = land(scene(json!({}), &[]));
    for (shade, facing) in [(0, Vec2::NEG_Y), (90, Vec2::X)] {
        let hollowed = land(scene(json!({}), &[("divides", json!({ "saddles": 0, "shade": shade }))]));
        let cut = |side: f32| {
            let faces = |place: Vec2| plain.height(place + facing * side * 200.0) < plain.height(place);
            let on_side =
                plain.grid.positions().zip(changes(&plain, &hollowed)).filter(|(place, _)| faces(*place));
            -on_side.map(|(_, change)| change).sum::<f32>()
        };
        assert!(cut(1.0) > 1.5 * cut(-1.0), "{} and {}", cut(1.0), cut(-1.0));
    }
}

#[test]
fn ravines_cut_more_of_the_rock_that_the_hardness_mask_calls_soft() {
    let basis = json!({ "resolution": 257 });
    let plain = land(scene(basis.clone(), &[]));
    let ravined = land(scene(basis.clone(), &[("ravines", json!({ "contrast": 1 }))]));
    let [soft, hard] = [[0.0, 0.3], [0.7, 1.0]].map(|[from, to]| {
        // A stage that moves all the ground shows where its mask lies.
        let mut marked = scene(basis.clone(), &[("terrace", json!({ "mask": 11 }))]);
        marked["masks"] = items(11, &[("hardness", json!({ "from": from, "to": to, "falloff": 0 }))]);
        let marked = land(marked);
        let within = changes(&plain, &ravined).zip(changes(&plain, &marked)).filter(|(_, mark)| *mark != 0.0);
        -mean(within.map(|(change, _)| change))
    });
    assert!(soft > 1.5 * hard, "{soft} m and {hard} m");
}

#[test]
fn level_tiny_and_vast_land_stays_within_its_relief() {
    for (size, height, base) in [(10.0, 0.0, 9000.0), (10.0, 2000.0, 0.0), (1e6, 1.0, -500.0)] {
        let basis = json!({ "size": size, "height": height, "base": base });
        let [plain, varied] = [&[][..], &all()].map(|stages| land(scene(basis.clone(), stages)));
        let room = 0.3 * height + 0.01;
        assert!(changes(&plain, &varied).all(|change| change.abs() < room), "{basis}");
    }
}

#[test]
fn ravines_sink_the_upland_streams_into_rock_and_leave_the_lowest_ground() {
    let basis = json!({ "resolution": 257, "height": 2000 });
    let plain = ground(scene(basis.clone(), &[]));
    let cut = land(scene(basis, &[("ravines", json!({ "amount": 1 }))]));
    let is_stream = |sample: usize| {
        let TerrainMaps { flow, sediment, .. } = TerrainMaps::unpack(plain.maps[sample]);
        flow > 0.78 && sediment < 0.1 && plain.land.heights[sample] > 400.0
    };
    let depth = -mean(changes(&plain.land, &cut).enumerate().filter(|own| is_stream(own.0)).map(|own| own.1));
    assert!(depth > 45.0, "{depth}");
    assert!(cut.range().0 > plain.land.range().0 - 10.0);
}
