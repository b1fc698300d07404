//! What the `refine` stage promises of the detail that it invents for a survey.

use std::cell::Cell;
use std::sync::Arc;

use burysu_formats::pack_grid;
use burysu_scene::{Asset, Operation, Refine, Terrain};
use burysu_tasks::{Cancelled, Progress};
use burysu_terrain::{Action, Grid, Heightfield, Origin, Step, Workspace, finished, grid_of};
use serde_json::{Value, json};

use crate::{changes, ground, items, land, mean, mean_gap, terrain};

const LAKE: f32 = 420.0;

/// Drained mountains of 65 by 49 samples, with a sea and a level lake.
fn survey(cell: [f32; 2]) -> Heightfield {
    let mountains = land(json!({
        "terrain": { "size": 12_000, "height": 1500, "base": -200 },
        "stages": items(1, &[("drainage", json!({ "amount": 1 }))]),
    }));
    let grid = Grid { columns: 65, rows: 49, cell: cell.into() };
    let corner = Heightfield::from_fn(grid, |column, row, _| mountains.at(column, row));
    let shore = corner.percentile(0.1);
    Heightfield::from_fn(grid, |column, row, sample| match (column, row) {
        (30..=36, 20..=25) => LAKE,
        _ => corner.heights[sample] - shore,
    })
}

fn imported(survey: &Heightfield, resolution: u32, stages: &[(&str, Value)]) -> (Terrain, Asset) {
    let (Grid { columns, rows, cell }, (low, high)) = (survey.grid, survey.range());
    let asset = Asset::new(pack_grid(columns, rows, &survey.heights));
    let size = survey.grid.extent().max_element();
    let terrain = terrain(json!({
        "terrain": { "resolution": resolution, "size": size, "base": low, "height": high - low },
        "source": {
            "grid": asset.id(), "name": "survey.tif", "columns": columns, "rows": rows, "cell": [cell.x, cell.y],
            "low": low, "high": high, "altitudes": [low, high], "algorithm": 2,
        },
        "stages": items(1, stages),
    }));
    (terrain, asset)
}

/// Resampled, and refined.
fn both(survey: &Heightfield, resolution: u32) -> [Heightfield; 2] {
    [&[][..], &[("refine", json!({}))]].map(|stages| {
        let (terrain, asset) = imported(survey, resolution, stages);
        finished(&terrain, &[asset]).unwrap().land
    })
}

/// Each sample off the border, with the heights of its eight neighbours.
fn neighbourhoods(land: &Heightfield) -> impl Iterator<Item = (usize, [f32; 8])> + '_ {
    let Grid { columns, rows, .. } = land.grid;
    (1..rows - 1).flat_map(move |row| {
        (1..columns - 1).map(move |column| {
            let around = [0, 1, 2, 3, 5, 6, 7, 8].map(|at| land.at(column + at % 3 - 1, row + at / 3 - 1));
            ((row * columns + column) as usize, around)
        })
    })
}

fn roughness(land: &Heightfield) -> f64 {
    mean(neighbourhoods(land).map(|(at, around)| (land.heights[at] - around.iter().sum::<f32>() / 8.0).abs()))
}

fn pits(land: &Heightfield) -> Vec<usize> {
    let is_pit = |(at, around): &(usize, [f32; 8])| around.iter().all(|&other| other > land.heights[*at]);
    neighbourhoods(land).filter(is_pit).map(|(at, _)| at).collect()
}

#[test]
fn detail_is_added_and_the_survey_stays() {
    for (cell, resolution) in [([90.0, 90.0], 257), ([66.0, 93.0], 193), ([90.0, 90.0], 222)] {
        let survey = survey(cell);
        let [plain, refined] = both(&survey, resolution);
        assert!(roughness(&refined) > 1.2 * roughness(&plain), "{cell:?}");
        let from_afar = mean_gap(&plain.resampled(survey.grid), &refined.resampled(survey.grid));
        assert!(from_afar < 3.0 && from_afar < 0.6 * mean_gap(&plain, &refined), "{from_afar} m");
        assert_eq!(refined.range(), plain.range());

        let mut summits = 0;
        for (at, around) in neighbourhoods(&survey) {
            let nearest = plain.grid.nearest(survey.grid.position_of(at));
            let is_summit = around.iter().all(|&other| other < survey.heights[at]);
            if is_summit && survey.heights[at] > 0.0 && (resolution - 1) % 64 == 0 {
                assert!((refined.heights[nearest] - survey.heights[at]).abs() <= 3.2, "summit {at}");
                summits += 1;
            }
        }
        assert!(summits > 5 || resolution == 222);

        for (&before, &after) in plain.heights.iter().zip(&refined.heights) {
            assert!(if before <= 0.0 { after == before } else { after > 0.0 }, "{before} to {after}");
        }
        let lake = neighbourhoods(&plain).filter(|(_, around)| *around == [LAKE; 8]);
        let lake = Vec::from_iter(lake.map(|(at, _)| refined.heights[at]));
        assert!(lake.len() > 100 && lake.iter().all(|&height| height == LAKE));

        // A pit is either untouched or at one of the survey's own.
        let own = pits(&survey);
        for pit in pits(&refined) {
            let is_surveyed = own.contains(&survey.grid.nearest(plain.grid.position_of(pit)));
            assert!(is_surveyed || refined.heights[pit] == plain.heights[pit], "pit {pit}");
        }
    }
}

#[test]
fn gullies_run_downhill_and_spare_the_plain() {
    let grid = Grid { columns: 49, rows: 49, cell: [90.0; 2].into() };
    let ramp = |_, row: u32, _| 100.0 + row as f32 + 50.0 * row.saturating_sub(16) as f32;
    let [plain, refined] = both(&Heightfield::from_fn(grid, ramp), 193);
    let change = Heightfield { grid: plain.grid, heights: changes(&plain, &refined).collect() };
    assert!(change.heights[..193 * 50].iter().all(|&change| change == 0.0));
    let slopes = Vec::from_iter((80..150).flat_map(|row| (9..184).map(move |column| (column, row))));
    let [across, down] =
        [0, 1].map(|axis| mean(slopes.iter().map(|&(column, row)| change.gradient(column, row)[axis].abs())));
    assert!(across > 0.02 && across > 2.0 * down, "{across} across and {down} down");
}

#[test]
fn a_higher_resolution_has_the_same_larger_gullies() {
    let survey = survey([90.0; 2]);
    let [coarse, fine, other] = [(193, 1), (385, 1), (385, 2)].map(|(resolution, seed)| {
        let (mut terrain, asset) = imported(&survey, resolution, &[("refine", json!({}))]);
        terrain.basis.seed = seed;
        finished(&terrain, &[asset]).unwrap().land
    });
    // Another seed shows how unlike the large ones could be.
    let [same, unlike] = [fine, other].map(|fine| {
        let gap = Heightfield::from_fn(coarse.grid, |column, row, at| {
            fine.at(2 * column, 2 * row) - coarse.heights[at]
        });
        mean(gap.heights.iter().map(|gap| gap * gap))
    });
    assert!(same < 0.8 * unlike, "{same} against {unlike}");
}

#[test]
fn land_with_no_room_for_detail_is_left_alone() {
    let generated = |stages: &[(&str, Value)]| ground(json!({ "stages": items(1, stages) }));
    assert!(generated(&[("refine", json!({}))]) == generated(&[]));
    let [plain, refined] = both(&land(json!({})), 129);
    assert!(plain == refined);
    for (columns, rows, cell) in [(2, 2, [30.0, 30.0]), (40, 2, [30.0, 30.0]), (3, 40, [900.0, 1.0])] {
        let grid = Grid { columns, rows, cell: cell.into() };
        let [plain, refined] = both(&Heightfield::from_fn(grid, |_, _, at| (at * 37 % 23) as f32), 257);
        assert!(refined.range() == plain.range() && refined.heights.iter().all(|height| height.is_finite()));
    }
}

#[test]
fn refining_can_be_cancelled() {
    let (terrain, asset) = imported(&survey([90.0; 2]), 257, &[]);
    let step = Step {
        origin: Arc::new(Origin::of(&terrain)),
        grid: grid_of(&terrain, 257),
        action: Action::Stage(Operation::Refine(Refine::default())),
        is_exact: true,
    };
    let before = Arc::new(finished(&terrain, &[asset]).unwrap());
    let reached = Cell::new(0.0);
    let listener = |share: f32| {
        assert!(share >= reached.replace(share));
        if share > 0.5 { Err(Cancelled) } else { Ok(()) }
    };
    assert!(step.run(vec![before], &[], &mut Workspace::default(), Progress::new(&listener)).is_err());
    assert!(reached.get() < 0.8);
}
