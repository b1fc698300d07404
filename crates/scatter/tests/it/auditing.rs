//! The audit's figures, against brute force.

use burysu_scatter::{Contract, Density, Fault, Method, Point, Surface, audit, picture};
use glam::{DMat4, DVec3};
use proptest::prelude::*;

use crate::brute_force::{closest, nearest_in_plan};
use crate::fixtures::*;
use crate::placing::soup;

fn cloud(reach: f32, most: usize) -> impl Strategy<Value = Vec<Point>> {
    let point = (prop::array::uniform3(-1.0f32..1.0), 0..4)
        .prop_map(move |(at, clump)| at.map(|value| value * reach / 4f32.powi(clump)))
        .prop_map(|[x, y, z]| upright(x, y, z));
    prop::collection::vec(point, 2..most)
}

fn distance(surface: &Surface, point: Point) -> f64 {
    audit(surface, &[point], &Contract::default()).unwrap().max_distance
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn distances_to_a_mesh_are_the_closest(model in soup(), points in cloud(40.0, 20)) {
        let surface = model.surface();
        for point in points {
            prop_assert!((distance(&surface, point) - closest(&model, &point).0).abs() < 1e-5);
        }
    }

    #[test]
    fn so_are_distances_to_a_heightfield(points in cloud(60.0, 20)) {
        let model = Model::sheet(40, 40.0, |x, z| 6.0 * libm::sinf(x * z));
        let heights = model.heights();
        let field = Surface::from_heightfield(41, 41, [1.0, 1.0], &heights).unwrap();
        for point in points {
            prop_assert!((distance(&field, point) - closest(&model, &point).0).abs() < 1e-4);
        }
    }

    #[test]
    fn neighbours_agree_with_all_pairs(points in cloud(30.0, 700), spacing in 0.01..2.0) {
        let report = audit(&Model::floor(60.0).surface(), &points, &contract(0, spacing)).unwrap();
        let mut gaps = nearest_in_plan(&points);
        let close = (0..gaps.len()).filter(|&index| gaps[index] < spacing);
        prop_assert!(report.with_fault(Fault::TooClose).eq(close));
        gaps.sort_by(f64::total_cmp);
        let neighbours = report.neighbours.unwrap();
        prop_assert_eq!(neighbours.minimum, gaps[0]);
        prop_assert_eq!(neighbours.median, gaps[(gaps.len() - 1) / 2].midpoint(gaps[gaps.len() / 2]));
        prop_assert_eq!(neighbours.histogram.counts.iter().sum::<usize>(), points.len());
    }
}

#[test]
fn a_ray_miss_is_counted_apart_from_contact() {
    let points = [upright(5.0005, 0.0, 0.0), upright(6.0, 0.0, 0.0), upright(0.0, 2.0, 0.0)];
    let field = Surface::from_heightfield(2, 2, [10.0, 10.0], &[0.0; 4]).unwrap();
    for surface in [Model::floor(10.0).surface(), field] {
        let report = audit(&surface, &points, &Contract::default()).unwrap();
        assert_eq!((report.ray_misses, report.offenders().collect::<Vec<_>>()), (2, vec![1, 2]));
    }
}

#[test]
fn spacing_is_measured_in_plan_and_twins_break_it() {
    let mut points = vec![upright(1.0, 0.0, 1.0); 5000];
    points[0].position.y = 9.0;
    let report = audit(&Model::floor(10.0).surface(), &points, &contract(0, 0.1)).unwrap();
    assert_eq!(report.with_fault(Fault::TooClose).count(), 5000);
    assert_eq!(report.neighbours.unwrap().median, 0.0);
}

#[test]
fn a_point_on_zero_density_is_an_offender() {
    let eastern =
        Contract { density: Density::Image { width: 2, values: vec![0.0, 1.0] }, ..contract(0, 0.0) };
    let points = [upright(1.0, 0.0, 0.0), upright(-1.0, 0.0, 0.0)];
    let report = audit(&Model::floor(10.0).surface(), &points, &eastern).unwrap();
    assert_eq!(report.with_fault(Fault::ZeroDensity).collect::<Vec<_>>(), [1]);
}

#[test]
fn the_audit_says_where_float32_cannot_hold_a_millimetre() {
    let step_at = |height| {
        let surface = Model::hills().under(DMat4::from_translation(DVec3::Y * height)).surface();
        let points = place(&surface, &contract(200, 0.0), Method::Area);
        let report = audit(&surface, &points, &Contract::default()).unwrap();
        (report.coarse_float32, report.passed())
    };
    assert_eq!(step_at(9e3), (None, true));
    assert_eq!(step_at(1e6), (Some(0.0625), false));
}

#[test]
fn the_picture_marks_an_offender_where_it_stands() {
    let surface = Model::floor(10.0).surface();
    let points = [upright(-2.5, 0.0, 2.5), upright(2.5, 0.01, -2.5)];
    let drawn = picture(&surface, &points, &audit(&surface, &points, &Contract::default()).unwrap(), 224);
    assert_eq!((drawn.width, drawn.height), (224, 224));
    let pixel = |column: usize, row: usize| &drawn.rgba[4 * (row * 224 + column)..][..3];
    assert_eq!(pixel(162, 62), Fault::OffSurface.colour(), "north is up and east is right");
    assert_ne!(pixel(62, 162), Fault::OffSurface.colour());
    assert_ne!(pixel(62, 162), pixel(112, 112));
}
