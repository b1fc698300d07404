//! Bad input ends promptly, with its cause.

use burysu_scatter::{
    Contract, Density, Error, Fault, Method, Shortfall, SlopeLimit, Space, Surface, audit, picture, scatter,
    transform,
};
use glam::{DMat4, DVec3, Vec3};

use crate::brute_force::least_gap;
use crate::fixtures::*;

fn refusal(model: &Model) -> Error {
    Surface::from_parts(&[model.part()]).err().unwrap()
}

#[test]
fn a_count_that_cannot_fit_gives_what_did_and_the_cause() {
    for method in METHODS {
        let layout = scatter(&Model::floor(20.0).surface(), &contract(usize::MAX, 1.0), method, 1).unwrap();
        assert_eq!(layout.shortfall, Some(Shortfall::Crowded), "{method:?}");
        assert!((240..400).contains(&layout.points.len()), "{method:?}: {}", layout.points.len());
        assert!(least_gap(&layout.points) >= 1.0);
    }
}

#[test]
fn a_count_beyond_the_limit_is_refused_before_memory_is_taken() {
    let result = scatter(&Model::floor(20.0).surface(), &contract(usize::MAX, 0.0), Method::Area, 1);
    assert_eq!(result, Err(Error::TooManyPoints(usize::MAX)));
}

#[test]
fn an_empty_eligible_region_is_named() {
    let steep = Model::sheet(4, 10.0, |x, _| x).surface();
    let gentle =
        Contract { slope: Some(SlopeLimit { degrees: 30.0, space: Space::World }), ..contract(9, 0.1) };
    let black = Contract { density: Density::Image { width: 1, values: vec![0.0] }, ..contract(9, 0.1) };
    for method in METHODS {
        assert_eq!(scatter(&steep, &gentle, method, 1), Err(Error::NothingEligible));
        assert_eq!(scatter(&steep, &black, method, 1), Err(Error::NothingEligible));
    }
}

#[test]
fn ground_that_rays_cannot_reach_is_named() {
    let wall = Model::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]]).surface();
    for method in [Method::Ray, Method::Bvh, Method::Grid, Method::Poisson] {
        assert_eq!(scatter(&wall, &contract(3, 0.1), method, 1), Err(Error::NothingFromAbove));
    }
    assert!(audit(&wall, &place(&wall, &contract(3, 0.1), RELAX), &contract(3, 0.1)).unwrap().passed());

    let (floor, roof) = (Model::floor(10.0), Model::sheet(1, 12.0, |x, _| 20.0 + x));
    let shed = Surface::from_parts(&[floor.part(), roof.part()]).unwrap();
    let level =
        Contract { slope: Some(SlopeLimit { degrees: 5.0, space: Space::World }), ..contract(9, 0.1) };
    for method in [Method::Bvh, Method::Poisson] {
        let layout = scatter(&shed, &level, method, 1).unwrap();
        assert_eq!((layout.points.len(), layout.shortfall), (0, Some(Shortfall::Scarce)));
    }
}

#[test]
fn broken_meshes_are_named() {
    let corners = [Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::X * 2.0];
    assert_eq!(refusal(&Model::new(&corners, &[])), Error::NoTriangles);
    assert_eq!(refusal(&Model::new(&corners, &[[0, 0, 1], [0, 2, 3]])), Error::Degenerate(2));
    let missing = Error::MissingVertex { part: 0, vertex: 4, vertices: 4 };
    assert_eq!(refusal(&Model::new(&corners, &[[0, 1, 4]])), missing);
    let not_finite = Error::NonFiniteVertex { part: 0, vertex: 2 };
    assert_eq!(refusal(&Model::new(&[Vec3::ZERO, Vec3::Z, Vec3::NAN], &[[0, 1, 2]])), not_finite);
    for scale in [0.0, f64::NAN, f64::INFINITY] {
        let matrix = DMat4::from_diagonal(glam::DVec4::new(1.0, scale, 1.0, 1.0));
        assert_eq!(refusal(&Model::hills().under(matrix)), Error::SingularPart(0));
        assert_eq!(transform(&mut [upright(0.0, 0.0, 0.0)], matrix), Err(Error::SingularTransform));
    }
}

#[test]
fn broken_heightfields_are_named() {
    let refusal =
        |columns, rows, cell, heights| Surface::from_heightfield(columns, rows, cell, heights).err();
    assert_eq!(refusal(1, 4, [1.0; 2], &[0.0; 4]), Some(Error::HeightfieldShape));
    assert_eq!(refusal(u32::MAX, u32::MAX, [1.0; 2], &[0.0; 4]), Some(Error::HeightfieldShape));
    assert_eq!(refusal(2, 2, [1.0, f64::NAN], &[0.0; 4]), Some(Error::HeightfieldShape));
    let void = Error::NonFiniteHeight { column: 0, row: 1 };
    assert_eq!(refusal(2, 2, [1.0; 2], &[0.0, 0.0, f32::NAN, 0.0]), Some(void));
}

#[test]
fn nan_points_are_named_and_left_as_they_were() {
    let mut points = [upright(1.0, 0.0, 0.0), upright(0.0, f32::NAN, 0.0)];
    let report = audit(&Model::floor(4.0).surface(), &points, &Contract::default());
    assert_eq!(report, Err(Error::NonFinitePoint(1)));
    assert_eq!(transform(&mut points, stretched()), Err(Error::NonFinitePoint(1)));
    assert_eq!(points[0], upright(1.0, 0.0, 0.0));
}

#[test]
fn senseless_contracts_are_named() {
    let surface = Model::floor(4.0).surface();
    let message = |contract, method| scatter(&surface, &contract, method, 1).unwrap_err().to_string();
    for spacing in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(message(contract(1, spacing), Method::Area).contains("spacing must be"));
    }
    assert!(message(contract(1, 0.0), Method::Poisson).contains("poisson method needs a spacing"));
    assert!(message(contract(1, 0.0), Method::Relax { iterations: 1001 }).contains("iterations"));
    let weighted = |density| message(Contract { density, ..contract(1, 0.0) }, Method::Area);
    assert!(weighted(Density::Attribute).contains("attribute is missing"));
    assert!(weighted(Density::Image { width: 0, values: vec![1.0] }).contains("whole rows"));
    assert!(weighted(Density::Image { width: 1, values: vec![-1.0] }).contains("negative"));
    assert!(weighted(Density::Slope { full: 5.0, none: 5.0 }).contains("two different slopes"));
}

#[test]
fn extreme_sizes_and_tiny_counts_keep_the_spacing() {
    let vast = Model::floor(20.0).under(DMat4::from_scale(DVec3::splat(1e37))).surface();
    assert_eq!(scatter(&vast, &contract(1, 1.0), METHODS[0], 1), Err(burysu_scatter::Error::SurfaceTooFar));
    for scale in [1e-30, 1e-6, 1e12] {
        let surface = Model::floor(20.0).under(DMat4::from_scale(DVec3::splat(scale))).surface();
        for method in METHODS {
            for (count, spacing) in [(0, 1.0), (1, 1e9), (2, 1e-300), (20, 1.0)] {
                let points = scatter(&surface, &contract(count, spacing), method, 1).unwrap().points;
                assert_eq!(points.is_empty(), count == 0, "{method:?} {scale} {count}");
                let report = audit(&surface, &points, &contract(0, spacing)).unwrap();
                assert_eq!(report.with_fault(Fault::TooClose).count(), 0, "{method:?} {scale} {count}");
                assert_eq!(picture(&surface, &points, &report, 64).width, 64);
            }
        }
    }
}
