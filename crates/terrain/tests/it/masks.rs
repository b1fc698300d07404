//! Each kind of mask, on land whose right answers are known.

use std::sync::Arc;

use burysu_formats::pack_grid;
use burysu_scene::{Asset, Command, Editor, ItemId, List, PictureRole, Shift};
use burysu_tasks::Progress;
use burysu_terrain::{Action, Grid, Ground, Heightfield, MaskGraph, Origin, Step, TerrainMaps, Workspace};
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::{changes, items, land, mean, terrain};

const NORTH: Vec2 = Vec2::new(0.0, -1500.0);
const EAST: Vec2 = Vec2::new(1500.0, 0.0);
const PLAIN: Vec2 = Vec2::new(-4500.0, 4500.0);

/// The last mask's weights on a cone of 45° and 3000 m in a plain, with a river along its western edge.
fn weights_with(groups: Value, assets: &[Asset]) -> Heightfield {
    let terrain = terrain(groups);
    let grid = Grid::square(129, 12_000.0);
    let cone =
        Heightfield::from_fn(grid, |column, row, _| (3000.0 - grid.position(column, row).length()).max(0.0));
    let maps = grid
        .positions()
        .map(|place| TerrainMaps { flow: f32::from(place.x < -5500.0), ..TerrainMaps::NONE }.pack());
    let ground = Arc::new(Ground::new(cone, maps.collect()));
    let graph = MaskGraph::of(&terrain, terrain.masks.last().map_or(ItemId(0), |mask| mask.id));
    let step =
        Step { origin: Arc::new(Origin::of(&terrain)), grid, action: Action::Mask(graph), is_exact: true };
    step.run(vec![ground], assets, &mut Workspace::default(), Progress::UNWATCHED).unwrap().land
}

fn weights(masks: &[(&str, Value)]) -> Heightfield {
    weights_with(json!({ "masks": items(11, masks) }), &[])
}

fn at<const N: usize>(weights: &Heightfield, places: [Vec2; N]) -> [f32; N] {
    places.map(|place| (weights.height(place) * 100.0).round() / 100.0)
}

#[test]
fn each_reading_of_the_land_selects_what_it_names() {
    let altitude = weights(&[("altitude", json!({ "from": "1km", "to": 2000, "falloff": 500 }))]);
    assert_eq!(at(&altitude, [EAST, EAST * 1.5, EAST * 0.5, Vec2::ZERO, PLAIN]), [1.0, 0.5, 0.5, 0.0, 0.0]);
    assert_eq!(
        at(&weights(&[("slope", json!({ "from": 44, "to": 46, "falloff": 0 }))]), [NORTH, PLAIN]),
        [1.0, 0.0]
    );
    assert_eq!(at(&weights(&[("slope", json!({ "from": 0, "to": 5 }))]), [NORTH, PLAIN]), [0.0, 1.0]);
    for (direction, facing) in [(0, NORTH), (90, EAST), (-90, -EAST)] {
        let aspect = weights(&[("aspect", json!({ "direction": direction }))]);
        assert_eq!(at(&aspect, [facing, facing.perp(), -facing, PLAIN]), [1.0, 0.0, 0.0, 0.0]);
    }
    let places = [Vec2::ZERO, EAST * 2.0, PLAIN];
    assert_eq!(at(&weights(&[("curvature", json!({}))]), places), [1.0, 0.0, 0.0]);
    assert_eq!(at(&weights(&[("curvature", json!({ "from": -1, "to": -0.25 }))]), places), [0.0, 1.0, 0.0]);
    assert_eq!(at(&weights(&[("flow", json!({}))]), [Vec2::X * -5900.0, PLAIN]), [1.0, 0.0]);
}

#[test]
fn noise_covers_the_share_that_is_asked() {
    for coverage in [0.0, 0.2, 0.5, 0.8, 1.0] {
        let covered = mean(
            weights(&[("noise", json!({ "size": 300, "coverage": coverage, "falloff": 0.05 }))]).heights,
        );
        assert!((covered - coverage).abs() < 0.04, "{covered} for {coverage}");
    }
}

#[test]
fn an_image_lies_north_up_and_paint_can_be_erased() {
    let asset = Asset::new(pack_grid(2, 2, &[1.0, 0.0, 0.0, 0.0]));
    let mut masks = items(11, &[("image", json!({}))]);
    masks[0]["pictures"] = json!({ "image": { "name": "a.png", "asset": asset.id() } });
    let corners = [Vec2::splat(-6000.0), Vec2::new(6000.0, -6000.0), Vec2::splat(6000.0), Vec2::ZERO];
    assert_eq!(at(&weights_with(json!({ "masks": masks }), &[asset]), corners), [1.0, 0.0, 0.0, 0.25]);

    let stroke =
        |brush, points| json!({ "brush": brush, "item": 11, "radius": 800, "strength": 1, "points": points });
    let strokes = [stroke("paint", json!([[-1500, 0], [1500, 0]])), stroke("erase", json!([[1500, 0]]))];
    let painted =
        weights_with(json!({ "masks": items(11, &[("painted", json!({}))]), "strokes": strokes }), &[]);
    assert_eq!(at(&painted, [-EAST, EAST, NORTH]), [1.0, 0.0, 0.0]);
}

#[test]
fn masks_invert_combine_and_soften() {
    let high = ("altitude", json!({ "from": 1000, "falloff": 0 }));
    let places = [NORTH, NORTH * 1.7, EAST, PLAIN];
    for (values, expected) in [
        (json!({ "with": 11 }), [1.0, 0.0, 0.0, 0.0]),
        (json!({ "with": 11, "combine": "or" }), [1.0, 1.0, 1.0, 0.0]),
        (json!({ "with": 11, "combine": "minus" }), [0.0, 1.0, 0.0, 0.0]),
        (json!({ "with": 11, "invert": true }), [0.0, 0.0, 1.0, 0.0]),
    ] {
        assert_eq!(at(&weights(&[high.clone(), ("aspect", values.clone())]), places), expected, "{values}");
    }
    let soft = weights(&[high, ("copy", json!({ "of": 11, "soften": 800 }))]);
    let [inside, within, beyond, far] = at(&soft, [0.0, 1750.0, 2250.0, 3600.0].map(|x| Vec2::X * x));
    assert!(inside == 1.0 && (0.6..0.9).contains(&within) && (0.1..0.4).contains(&beyond) && far == 0.0);
}

#[test]
fn a_chain_in_which_each_mask_uses_the_last_twice_is_worked_out_once() {
    let mut masks = vec![("slope", json!({}))];
    masks.extend((11..42).map(|last| ("copy", json!({ "of": last, "with": last, "combine": "or" }))));
    assert_eq!(weights(&masks), weights(&masks[..1]));
}

#[test]
fn a_stage_works_only_within_its_mask() {
    let masks = items(11, &[("altitude", json!({ "from": 900, "falloff": 0 }))]);
    let [plain, whole, masked] = [json!({ "bypass": true }), json!({}), json!({ "mask": 11 })]
        .map(|values| land(json!({ "stages": items(1, &[("terrace", values)]), "masks": masks })));
    for ((height, whole), masked) in
        plain.heights.iter().zip(changes(&plain, &whole)).zip(changes(&plain, &masked))
    {
        assert_eq!(masked, if *height >= 900.0 { whole } else { 0.0 });
    }
}

#[test]
fn an_image_stays_on_its_ground_when_the_land_is_cropped_elsewhere() {
    let asset = Asset::new(pack_grid(2, 2, &[1.0, 0.0, 1.0, 0.0]));
    let mut editor = Editor::default();
    let commands = [
        Command::AddItem { object: None, list: List::Mask, kind: "image".to_owned(), name: None },
        Command::SetPicture {
            object: None,
            item: ItemId(11),
            role: PictureRole::Image,
            name: "a.png".to_owned(),
            asset: asset.clone(),
        },
    ];
    editor.apply(&commands, None).unwrap();
    let carried = Shift { scale: Vec3::ONE, offset: Vec3::X * 3000.0 }.carry(editor.document());
    let weights = weights_with(json!({ "masks": carried.terrain().masks }), &[asset]);
    assert_eq!(at(&weights, [-4500.0, -3000.0, 0.0, 3000.0].map(|x| Vec2::X * x)), [0.0, 1.0, 0.75, 0.5]);
}
