use burysu_terrain::{FineGround, Grid, Heightfield, Roughness};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use crate::{land, mean};

const ROUGH: Roughness = Roughness { grain: 1.0, sea: None };

/// With cells of 12 m.
fn mountains() -> Heightfield {
    land(json!({ "terrain": { "size": 1536, "height": 700, "octaves": 9 } }))
}

/// Spread evenly over a square of this side.
fn places(count: u16, side: f32) -> impl Iterator<Item = Vec2> + Clone {
    let steps = Vec2::new(0.754_877_7, 0.569_840_3);
    (0..count).map(move |index| ((steps * f32::from(index)).fract() - 0.5) * side)
}

fn ramp(cell: f32, slope: f32) -> Heightfield {
    let grid = Grid::square(65, cell * 64.0);
    Heightfield::from_fn(grid, |column, row, _| grid.position(column, row).x * slope)
}

fn mean_lift(field: &Heightfield, roughness: Roughness) -> f64 {
    let ground = FineGround::new(field, roughness);
    mean(places(4000, field.grid.extent().x * 0.9).map(|place| ground.lift(place.as_dvec2()).abs()))
}

#[test]
fn the_true_ground_passes_through_every_sample_and_has_no_step_between_cells() {
    let field = mountains();
    let ground = FineGround::new(&field, ROUGH);
    for (place, &height) in field.grid.positions().zip(&field.heights) {
        assert!((ground.height(place) - height).abs() < 1e-4, "{place}");
        for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
            let [before, after] =
                [-1e-3, 1e-3].map(|step| ground.height(place + along * 4.7 + across * step));
            assert!((before - after).abs() < 0.05, "{place}: {before} and {after}");
        }
    }
}

#[test]
fn rounding_gives_a_cliff_no_rim_and_a_pad_stays_level_however_rough() {
    let grid = Grid::square(33, 384.0);
    let mesa = Heightfield::from_fn(grid, |column, row, _| {
        let out = (column.abs_diff(16) as f32).hypot(row.abs_diff(16) as f32);
        ((10.0 - out) * 40.0).clamp(0.0, 90.0)
    });
    let rounded = FineGround::new(&mesa, Roughness::default());
    assert!(places(20_000, 384.0).all(|place| (-1e-4..90.0001).contains(&rounded.height(place))));
    assert!(mean_lift(&mesa, Roughness::default()) > 0.05);
    assert!(places(2000, 120.0).all(|place| FineGround::new(&mesa, ROUGH).height(place) == 90.0));
}

#[test]
fn relief_grows_with_grain_and_slope_and_fades_where_the_cells_are_fine() {
    let gentle = mean_lift(&ramp(12.0, 0.1), ROUGH);
    assert!((0.1..0.4).contains(&gentle), "{gentle}");
    assert!((mean_lift(&ramp(12.0, 0.1), Roughness { grain: 0.5, sea: None }) / gentle - 0.5).abs() < 0.01);
    assert!(mean_lift(&ramp(12.0, 0.1), Roughness::default()) < 1e-4);
    assert!(mean_lift(&ramp(12.0, 1.5), ROUGH) > gentle * 3.0);
    assert!(mean_lift(&ramp(1.0, 0.1), ROUGH) < gentle * 0.2);
    assert!(mean_lift(&ramp(0.15, 0.1), ROUGH) < 1e-5);
}

#[test]
fn a_gentle_shore_has_no_islets_or_puddles() {
    let beach = ramp(12.0, 0.012);
    let strays = |sea| {
        let ground = FineGround::new(&beach, Roughness { grain: 1.0, sea });
        places(20_000, 200.0)
            .filter(|place| place.x.abs() > 0.01 && ground.height(*place) * place.x < 0.0)
            .count()
    };
    assert_eq!(strays(Some(0.0)), 0);
    assert!(strays(None) > 100);
}

#[test]
fn a_ray_stops_where_it_first_meets_the_true_ground() {
    let field = mountains();
    let ground = FineGround::new(&field, ROUGH);
    let mut hits = 0;
    for (index, place) in places(200, 1000.0).enumerate() {
        let eye = ground.point(place) + Vec3::Y * [1.7, 300.0][index % 2];
        let ray = Vec2::from_angle(index as f32).extend(-0.02 * index as f32).xzy().normalize();
        let Some(point) = ground.hit(eye, ray) else { continue };
        assert!((point.y - ground.height(point.xz())).abs() < 0.005, "{point}");
        let on_the_way = (1..500u16).map(|step| eye.lerp(point, f32::from(step) / 500.0));
        assert!(on_the_way.into_iter().all(|point| point.y > ground.height(point.xz()) - 0.02), "{point}");
        hits += 1;
    }
    assert!(hits > 150, "{hits}");
    let from_afar = ground.hit(Vec3::new(3.0, 1e9, 4.0), Vec3::NEG_Y).unwrap();
    assert!(from_afar.distance(ground.point(Vec2::new(3.0, 4.0))) < 1e-3);
    for ray in [Vec3::Y, Vec3::ZERO, Vec3::NAN] {
        assert_eq!(ground.hit(Vec3::Y * 1e4, ray), None);
    }
}
