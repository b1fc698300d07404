use burysu_scene::{Group, Kind};
use burysu_terrain::Heightfield;
use glam::Vec2;
use serde_json::{Value, json};

use crate::{changes, land, mean, mean_gap};

#[test]
fn a_stage_at_amount_0_changes_nothing() {
    let resting = json!({
        "landform": { "shape": "rift", "amount": 0 },
        "drainage": { "age": 0.2, "glaciers": 1 },
        "bedding": { "count": 3 },
        "gullies": { "scale": 0.1 },
        "erosion": { "talus": 10 },
    });
    assert_eq!(land(resting), land(json!({})));
}

#[test]
fn every_slider_matters_over_each_quarter_of_its_range() {
    let working = json!({
        "terrain": { "resolution": 193, "height": 3000 },
        "gullies": { "amount": 0.6, "scale": 0.12 },
        "bedding": { "amount": 0.5 },
        "erosion": { "thermal": 0.5 },
        "drainage": { "amount": 1 },
    });
    for group in [Group::Gullies, Group::Bedding, Group::Erosion, Group::Drainage] {
        for parameter in group.parameters().iter().filter(|each| !each.hidden) {
            let lands = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
                let value = parameter.slider[0] + share * (parameter.slider[1] - parameter.slider[0]);
                let mut groups =
                    json!({ "terrain": working["terrain"], group.word(): working[group.word()] });
                groups[group.word()][parameter.name] =
                    json!(if parameter.kind == Kind::Integer { value.round() } else { value });
                land(groups)
            });
            for (quarter, pair) in lands.windows(2).enumerate() {
                let gap = mean_gap(&pair[0], &pair[1]);
                assert!(
                    gap > 0.1,
                    "{}.{} moves the land {gap} m in quarter {quarter}",
                    group.word(),
                    parameter.name
                );
            }
        }
    }
}

#[test]
fn gullies_spare_the_flats_and_concentration_spares_mid_slope() {
    let hills = json!({ "generator": "fbm", "height": 150 });
    assert_eq!(
        land(json!({ "terrain": hills, "gullies": { "amount": 1, "protect_flats": 20 } })),
        land(json!({ "terrain": hills }))
    );

    let plain = land(json!({}));
    let [foot, top] =
        [-1, 1].map(|end| land(json!({ "gullies": { "amount": 1, "scale": 0.1, "concentration": end } })));
    let depth = |land: &Heightfield, altitudes: std::ops::Range<f32>| {
        let band = changes(&plain, land).zip(&plain.heights).filter(|(_, height)| altitudes.contains(height));
        mean(band.map(|(change, _)| change.abs()))
    };
    assert!(depth(&top, 1400.0..1800.0) > 3.0 * depth(&foot, 1400.0..1800.0));
    assert!(depth(&foot, 0.0..400.0) > 3.0 * depth(&top, 0.0..400.0));
    assert!((depth(&foot, 890.0..910.0) / depth(&top, 890.0..910.0) - 1.0).abs() < 0.02);
}

#[test]
fn the_simulations_keep_their_mass() {
    let steep = json!({ "height": 5000, "scale": 0.2 });
    let before = land(json!({ "terrain": steep }));
    for erosion in [
        json!({ "thermal": 1 }),
        json!({ "hydraulic": 1 }),
        json!({ "thermal": 1, "talus": 5, "hydraulic": 1 }),
    ] {
        let after = land(json!({ "terrain": steep, "erosion": erosion }));
        let (moved, lost) = (mean_gap(&before, &after), mean(changes(&before, &after)));
        assert!(moved > 1.0 && lost.abs() < moved * 1e-4, "{erosion}: moved {moved} m, lost {lost} m");
        assert!(after.range().1 <= before.range().1 + 0.01 && after.range().0 >= before.range().0 - 0.01);
    }
}

#[test]
fn rock_rests_below_the_talus_angle() {
    let gentle = json!({ "generator": "fbm", "height": 400 });
    let after = land(json!({ "terrain": gentle, "erosion": { "thermal": 1, "talus": 45 } }));
    assert!(mean_gap(&land(json!({ "terrain": gentle })), &after) < 1e-4);
}

fn brushed(brush: &str, points: Value) -> Heightfield {
    land(json!({ "strokes": [{ "brush": brush, "radius": 1500, "strength": 1, "points": points }] }))
}

#[test]
fn each_brush_does_its_work_along_its_path_and_nowhere_else() {
    let plain = land(json!({}));
    let [raised, carved, flat, soft, sharp] = ["raise", "carve", "flatten", "soften", "sharpen"]
        .map(|brush| brushed(brush, json!([[-3000, 0], [3000, 0]])));
    for land in [&raised, &carved, &flat, &soft, &sharp] {
        assert_eq!(land.heights[..129 * 48], plain.heights[..129 * 48]);
    }
    let middle = Vec2::ZERO;
    assert!((raised.height(middle) - plain.height(middle) - 900.0).abs() < 0.01);
    assert!((carved.height(middle) - plain.height(middle) + 900.0).abs() < 0.01);
    assert!((flat.height(middle) - plain.height(Vec2::X * -3000.0)).abs() < 0.01);
    let bumpiness = |land: &Heightfield| {
        mean((35..94).map(|x| (land.at(x - 1, 64) + land.at(x + 1, 64) - 2.0 * land.at(x, 64)).abs()))
    };
    assert!(bumpiness(&soft) < 0.6 * bumpiness(&plain) && bumpiness(&sharp) > 1.3 * bumpiness(&plain));
    assert_eq!(brushed("raise", json!([[9e4, -4e7], [4e7, 2e5]])), plain);
}
