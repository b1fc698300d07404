//! Worlds that are made a window at a time.

use burysu_terrain::{Ground, Heightfield, Roughness, Subdivision, Window};
use glam::UVec2;
use serde_json::json;

use crate::{changes, ground, mean};

fn coarse() -> Ground {
    ground(json!({ "drainage": { "amount": 1 } }))
}

fn heights(
    coarse: &Ground,
    side: u32,
    seed: Option<u32>,
    [column, row, width, height]: [u32; 4],
) -> Heightfield {
    let subdivision = Subdivision {
        coarse: &coarse.land,
        range: coarse.land.range(),
        cuts: (&coarse.earthworks, &coarse.waters),
        roughness: Roughness { grain: 0.5, sea: Some(300.0) },
        grid: coarse.land.grid.with_resolution(side),
        seed,
    };
    subdivision.heights(Window { first: UVec2::new(column, row), sides: UVec2::new(width, height) })
}

#[test]
fn windows_agree_to_the_bit_however_the_world_is_cut() {
    let coarse = coarse();
    for side in [300, 1025] {
        let whole = heights(&coarse, side, Some(7), [0, 0, 300, 280]);
        for part @ [column, row, width, height] in [[0, 0, 2, 2], [101, 50, 77, 130], [150, 151, 150, 129]] {
            let window = Window { first: UVec2::new(column, row), sides: UVec2::new(width, height) };
            let expected = window.cut(&whole.heights, [300, 280]);
            assert!(heights(&coarse, side, Some(7), part).heights == *expected, "{side}: {part:?}");
        }
    }
}

#[test]
fn gullies_add_relief_and_leave_the_shore_and_the_mass() {
    let coarse = coarse();
    let [plain, cut] = [None, Some(7)].map(|seed| heights(&coarse, 513, seed, [0, 0, 513, 513]));
    let (moved, lost) = (mean(changes(&plain, &cut).map(f32::abs)), mean(changes(&plain, &cut)));
    assert!(moved > 0.3 && lost.abs() < 0.1 * moved, "moved {moved} m, lost {lost} m");
    assert!(plain.heights.iter().zip(&cut.heights).all(|(&plain, &cut)| (plain < 300.0) == (cut < 300.0)));
}
