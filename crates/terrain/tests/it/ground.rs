use burysu_terrain::{Grid, Heightfield};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use crate::{ground, land};

#[test]
fn cells_are_split_from_north_east_to_south_west() {
    let cell = Heightfield { grid: Grid::square(2, 2.0), heights: vec![8.0, 0.0, 0.0, 0.0] };
    assert_eq!([-1.0, -0.5, 0.0, 0.5].map(|along| cell.height(Vec2::splat(along))), [8.0, 4.0, 0.0, 0.0]);
}

#[test]
fn a_ray_stops_at_the_first_ground_that_it_meets() {
    let land = land(json!({}));
    let origin = Vec3::new(-5000.0, 2500.0, 1000.0);
    for step in 0..40 {
        let direction = Vec3::new(1.0, -0.3 - step as f32 * 0.03, step as f32 * 0.02 - 0.4);
        let hit = land.hit(origin, direction).unwrap();
        assert!((hit.y - land.height(hit.xz())).abs() < 0.01);
        assert!(
            (0..500)
                .map(|share| origin.lerp(hit, share as f32 / 500.0))
                .all(|at| at.y > land.height(at.xz()))
        );
    }
    assert_eq!(land.hit(origin, Vec3::Y), None);
}

#[test]
fn the_surround_meets_the_land_along_its_whole_edge() {
    let inner = ground(json!({}));
    let mut outer = burysu_terrain::reflected(&inner, Grid::square(97, 36_000.0)).land;
    outer.heights.iter_mut().for_each(|height| *height += 300.0);
    burysu_terrain::stitch(&mut outer, &inner.land);
    for along in (-16..=16).map(|step| step as f32 * 375.0) {
        for position in [Vec2::new(along, 6000.0), Vec2::new(-6000.0, along)] {
            assert!((outer.height(position) - inner.land.height(position)).abs() < 0.01);
        }
    }
}
