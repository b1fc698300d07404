//! Points fall where area, slope and density say they should.

use burysu_scatter::{Contract, Density, Method, Point, SlopeLimit, Space, Surface, audit};
use glam::{DMat4, DVec3, Vec3};

use crate::fixtures::*;

/// The share of points that pass a test is the expected one, to four standard deviations.
#[track_caller]
fn assert_share(points: &[Point], expected: f64, test: impl Fn(Vec3) -> bool) {
    let count = points.len() as f64;
    let share = points.iter().filter(|point| test(point.position)).count() as f64 / count;
    assert!((share - expected).abs() <= 4.0 * (expected * (1.0 - expected) / count).sqrt(), "{share}");
}

/// Level in the west, and rising at 60 degrees in the east, which so has twice the area.
fn ramp() -> Model {
    Model::sheet(4, 20.0, |x, _| x.max(0.0) * 3f32.sqrt())
}

#[test]
fn area_follows_world_area_and_rays_follow_the_plan() {
    let many = contract(30_000, 0.0);
    assert_share(&place(&ramp().surface(), &many, Method::Area), 2.0 / 3.0, |at| at.x > 0.0);
    assert_share(&place(&ramp().surface(), &many, Method::Bvh), 0.5, |at| at.x > 0.0);
    let flattened = ramp().under(DMat4::from_scale(DVec3::new(1.0, 1e-3, 1.0)));
    assert_share(&place(&flattened.surface(), &many, Method::Area), 0.5, |at| at.x > 0.0);
}

#[test]
fn a_floor_of_uneven_triangles_is_covered_evenly() {
    let mut model = Model::sheet(9, 2.0, |_, _| 0.0);
    model.positions.iter_mut().for_each(|at| *at = *at * *at * *at);
    for method in [Method::Area, Method::Bvh] {
        let mut counts = [0.0f64; 256];
        for point in place(&model.surface(), &contract(256 * 200, 0.0), method) {
            let cell = ((point.position + 1.0) * 8.0).as_usizevec3().min(glam::USizeVec3::splat(15));
            counts[cell.z * 16 + cell.x] += 1.0;
        }
        let chi_square: f64 = counts.iter().map(|count| (count - 200.0).powi(2) / 200.0).sum();
        assert!((165.0..345.0).contains(&chi_square), "{method:?}: {chi_square} for 255 degrees of freedom");
    }
}

#[test]
fn area_weights_hold_beyond_a_million_triangles() {
    let height = |index: u32| (index % 801).saturating_sub(400) as f32 * 3f32.sqrt();
    let heights: Vec<_> = (0..801 * 801).map(height).collect();
    let field = Surface::from_heightfield(801, 801, [1.0, 1.0], &heights).unwrap();
    assert_share(&place(&field, &contract(30_000, 0.0), Method::Area), 2.0 / 3.0, |at| at.x > 0.0);
}

#[test]
fn a_slope_limit_is_local_or_world_as_asked() {
    // The 60-degree ramp is 30 degrees in the world.
    let surface = ramp().under(DMat4::from_scale(DVec3::new(-1.0, 1.0 / 3.0, 1.0))).surface();
    let limit = |space| Contract { slope: Some(SlopeLimit { degrees: 45.0, space }), ..contract(300, 0.3) };
    for method in METHODS {
        assert_share(&place(&surface, &limit(Space::Local), method), 0.0, |at| at.x < 0.0);
        let points = place(&surface, &limit(Space::World), method);
        assert!(points.iter().filter(|point| point.position.x < 0.0).count() > 100, "{method:?}");
        assert!(audit(&surface, &points, &limit(Space::World)).unwrap().passed());
        assert!(!audit(&surface, &points, &limit(Space::Local)).unwrap().passed());
    }
}

#[test]
fn density_comes_from_an_attribute_an_image_or_the_slope() {
    let mut floor = Model::floor(20.0);
    floor.density = Some(floor.positions.iter().map(|at| at.x + 10.0).collect());
    let weighted = |density| Contract { density, ..contract(20_000, 0.0) };
    let image = weighted(Density::Image { width: 2, values: vec![0.0, 3.0, 1.0, 0.0] });
    for method in [Method::Area, Method::Bvh] {
        assert_share(&place(&floor.surface(), &weighted(Density::Attribute), method), 0.75, |at| at.x > 0.0);
        let points = place(&floor.surface(), &image, method);
        assert_share(&points, 0.75, |at| at.x >= 0.0 && at.z < 0.0);
        assert_share(&points, 0.0, |at| at.x * at.z > 0.0);
    }
    let gentle = weighted(Density::Slope { full: 0.0, none: 80.0 });
    assert_share(&place(&ramp().surface(), &gentle, Method::Bvh), 0.2, |at| at.x > 0.0);
    assert_share(&place(&ramp().surface(), &gentle, Method::Area), 1.0 / 3.0, |at| at.x > 0.0);
}

#[test]
fn no_method_stands_on_zero_density() {
    let values = (0..25).map(|pixel| (pixel % 2) as f32).collect();
    let chequered = Contract { density: Density::Image { width: 5, values }, ..contract(600, 0.3) };
    for method in METHODS {
        let points = place(&Model::floor(20.0).surface(), &chequered, method);
        assert_share(&points, 1.0, |at| ((at + 10.0) / 4.0).floor().with_y(0.0).element_sum() % 2.0 == 1.0);
    }
}

#[test]
fn poisson_selects_from_the_whole_domain_islands_included() {
    let (west, east) =
        (Model::floor(20.0), Model::floor(20.0).under(DMat4::from_translation(DVec3::X * 500.0)));
    let islands = Surface::from_parts(&[west.part(), east.part()]).unwrap();
    let points = place(&islands, &contract(400, 0.3), Method::Poisson);
    assert_share(&points, 0.5, |at| at.x > 100.0);
    assert_share(&points, 0.5, |at| at.z > 0.0);
}

#[test]
fn relaxing_evens_points_out_and_keeps_them_on_the_ground() {
    let (surface, free) = (Model::hills().under(stretched()).surface(), contract(2000, 0.0));
    let [rough, even] = [0, 10].map(|iterations| {
        let report = audit(&surface, &place(&surface, &free, Method::Relax { iterations }), &free).unwrap();
        assert!(report.passed());
        report.neighbours.unwrap().median
    });
    assert!(even > 1.7 * rough, "{rough} became {even}");
}
