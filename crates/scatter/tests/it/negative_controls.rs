//! The usual mistakes. Each starts from a layout that passes, and the audit must catch it.

use burysu_scatter::{Audit, Contract, Fault, Method, Point, audit, transform};
use glam::Vec3;

use crate::fixtures::*;

/// A layout baked in the mesh's own space.
fn baked() -> Vec<Point> {
    place(&Model::hills().surface(), &contract(1000, 0.0), Method::Area)
}

fn moved_properly() -> Vec<Point> {
    let mut points = baked();
    transform(&mut points, stretched()).unwrap();
    points
}

fn raised(by: f32) -> Vec<Point> {
    moved_properly().iter().map(|&point| Point { position: point.position + Vec3::Y * by, ..point }).collect()
}

fn check(points: &[Point], contract: &Contract) -> Audit {
    audit(&Model::hills().under(stretched()).surface(), points, contract).unwrap()
}

#[test]
fn a_baked_layout_passes_when_it_is_moved_with_its_mesh() {
    for matrix in awkward_transforms() {
        let mut points = baked();
        transform(&mut points, matrix).unwrap();
        let report = audit(&Model::hills().under(matrix).surface(), &points, &contract(1000, 0.0)).unwrap();
        assert!(
            report.passed() && report.max_distance < 1e-5 && report.max_normal_error < 1e-3,
            "{report:?}"
        );
    }
}

#[test]
fn a_missing_world_matrix() {
    let report = check(&baked(), &Contract::default());
    assert!(report.with_fault(Fault::OffSurface).count() >= 995);
    assert!(!report.passed() && report.ray_misses > 0);
}

#[test]
fn normals_transformed_as_directions() {
    let mut points = moved_properly();
    for (point, local) in points.iter_mut().zip(baked()) {
        point.normal = stretched().as_mat4().transform_vector3(local.normal).normalize();
    }
    let report = check(&points, &Contract::default());
    assert_eq!(report.with_fault(Fault::OffSurface).count(), 0);
    assert!(report.with_fault(Fault::WrongNormal).count() > 900);
    assert!(
        !report.passed() && (8.0..13.0).contains(&report.max_normal_error),
        "{}",
        report.max_normal_error
    );
}

#[test]
fn a_centred_pivot_unless_the_contract_declares_it() {
    for offset in [0.4, -0.4] {
        let points = raised(offset);
        assert_eq!(check(&points, &Contract::default()).with_fault(Fault::OffSurface).count(), 1000);
        assert!(check(&points, &Contract { pivot: offset.into(), ..Contract::default() }).passed());
    }
}

#[test]
fn a_float_of_one_centimetre() {
    let report = check(&raised(0.01), &Contract::default());
    assert_eq!((report.with_fault(Fault::OffSurface).count(), report.ray_misses), (1000, 0));
    assert!((0.0095..0.0101).contains(&report.max_distance));
    assert!(check(&raised(0.0009), &Contract::default()).passed());

    let mut one = moved_properly();
    one[617].position.y += 0.01;
    assert_eq!(check(&one, &Contract::default()).offenders().collect::<Vec<_>>(), [617]);
}

#[test]
fn clumps_on_the_ground_and_a_short_count() {
    let report = check(&moved_properly(), &contract(1001, 0.5));
    assert!(report.with_fault(Fault::TooClose).count() > 400);
    assert_eq!((report.with_fault(Fault::OffSurface).count(), report.missing), (0, 1));
    assert!(!check(&moved_properly(), &contract(1001, 0.0)).passed());
}
