//! Every method keeps the contract, and the same seed gives the same bytes.

use burysu_scatter::{Align, Contract, Method, Point, Surface, audit, scatter};
use glam::{DMat4, DVec3, Vec3};
use proptest::prelude::*;

use crate::brute_force::{closest, least_gap};
use crate::fixtures::*;

fn assert_on_ground(model: &Model, points: &[Point], method: Method) {
    for point in points {
        let (distance, normal) = closest(model, point);
        assert!(distance < 2e-5, "{method:?}: {point:?} is {distance} m away");
        assert!(normal.distance(point.normal.as_dvec3()) < 1e-5, "{method:?}: {point:?}, not {normal}");
    }
}

#[test]
fn every_method_holds_under_uneven_mirrored_and_sheared_transforms() {
    for matrix in awkward_transforms() {
        let model = Model::hills().under(matrix);
        for method in METHODS {
            let contract = contract(500, 0.8);
            let points = place(&model.surface(), &contract, method);
            assert_on_ground(&model, &points, method);
            assert!(
                points.iter().all(|point| point.normal.y > 0.0),
                "a mirror must not turn the ground over"
            );
            assert!(least_gap(&points) >= 0.8, "{method:?}");
            assert!(audit(&model.surface(), &points, &contract).unwrap().passed(), "{method:?}");
        }
    }
}

#[test]
fn a_heightfield_is_its_triangles() {
    let model = Model::hills();
    let heights = model.heights();
    let field = Surface::from_heightfield(17, 17, [2.0, 2.0], &heights).unwrap();
    for method in METHODS {
        let points = place(&field, &contract(500, 0.8), method);
        assert_on_ground(&model, &points, method);
        assert!(least_gap(&points) >= 0.8, "{method:?}");
    }
}

#[test]
fn a_cell_is_split_from_north_east_to_south_west_and_never_bilinear() {
    let cell = Surface::from_heightfield(2, 2, [1.0, 1.0], &[0.0, 0.0, 0.0, 1.0]).unwrap();
    for Point { position, .. } in place(&cell, &contract(300, 0.0), Method::Grid) {
        assert!((position.y - (position.x + position.z).max(0.0)).abs() < 1e-6, "{position}");
    }
}

#[test]
fn rays_stop_at_the_highest_of_several_parts() {
    let (floor, roof) =
        (Model::floor(20.0), Model::floor(10.0).under(DMat4::from_translation(DVec3::Y * 3.0)));
    let house = Surface::from_parts(&[floor.part(), roof.part()]).unwrap();
    for method in [Method::Ray, Method::Bvh, Method::Grid, Method::Poisson] {
        for Point { position, .. } in place(&house, &contract(400, 0.3), method) {
            let covered = position.x.abs().max(position.z.abs()) <= 5.0;
            assert_eq!(position.y, if covered { 3.0 } else { 0.0 }, "{method:?}");
        }
    }
}

#[test]
fn rays_stop_at_the_top_of_a_tall_pile() {
    let storeys = Vec::from_iter((0..500).map(|storey| {
        Model::sheet(1, 10.0, |_, _| 0.0)
            .under(DMat4::from_translation(DVec3::Y * f64::from(storey * 7 % 500)))
    }));
    let pile = Surface::from_parts(&Vec::from_iter(storeys.iter().map(Model::part))).unwrap();
    assert!(place(&pile, &contract(100, 0.0), Method::Bvh).iter().all(|point| point.position.y == 499.0));
}

/// Documents and scripts store a seed in place of the points, so these sums must never change.
#[test]
fn a_seed_gives_the_points_that_it_gave_in_version_1() {
    let surface = Model::hills().under(stretched()).surface();
    let sums = METHODS.map(|method| {
        let contract = if method == Method::Reject { contract(60_000, 0.1) } else { contract(1000, 0.5) };
        let points = place(&surface, &contract, method);
        bytemuck::cast_slice(&points).iter().fold(0u32, |sum, &word| sum.wrapping_mul(31).wrapping_add(word))
    });
    assert_eq!(sums, [3499174943, 3499174943, 3499174943, 2528022347, 97576376, 3518676969, 3663195414]);
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    // Large enough that every build and every draw is shared out.
    let large = Model::sheet(192, 100.0, |x, z| libm::sinf(x) * libm::cosf(z)).under(stretched()).surface();
    let small = Model::hills().surface();
    for method in METHODS {
        let spaced = matches!(method, Method::Reject | Method::Poisson | RELAX);
        let surface = if method == Method::Ray { &small } else { &large };
        let contract = contract(40_000, if spaced { 0.35 } else { 0.0 });
        let [one, three, eight] = [1, 3, 8].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| place(surface, &contract, method))
        });
        let bytes = bytemuck::cast_slice::<Point, u8>;
        assert!(bytes(&one) == bytes(&three) && bytes(&one) == bytes(&eight), "{method:?}");
    }
}

#[test]
fn another_seed_gives_other_points() {
    let surface = Model::hills().surface();
    for method in METHODS {
        let [first, second] = [1, 2].map(|seed| scatter(&surface, &contract(50, 0.5), method, seed).unwrap());
        assert!(first.points.iter().all(|point| !second.points.contains(point)), "{method:?}");
    }
}

#[test]
fn a_higher_count_leaves_the_first_points_where_they_were() {
    let surface = Model::hills().surface();
    for (method, spacing) in [(Method::Bvh, 0.0), (Method::Area, 0.0), (Method::Reject, 0.1)] {
        let [few, many] = [300, 40_000].map(|count| place(&surface, &contract(count, spacing), method));
        assert_eq!(few, many[..300], "{method:?}");
    }
}

#[test]
fn a_pivot_lifts_each_origin_along_its_models_axis() {
    let surface = Model::hills().surface();
    let anchors = place(&surface, &contract(200, 0.0), Method::Area);
    for align in [Align::Upright, Align::Normal] {
        let centred = Contract { pivot: 0.4, align, ..contract(200, 0.0) };
        for (origin, anchor) in place(&surface, &centred, Method::Area).iter().zip(&anchors) {
            let axis = if align == Align::Upright { Vec3::Y } else { anchor.normal };
            assert!(origin.position.abs_diff_eq(anchor.position + 0.4 * axis, 1e-5));
            assert!((align.rotation(origin) * Vec3::Y).abs_diff_eq(axis, 1e-3));
        }
        let spaced = Contract { count: 2000, spacing: 0.5, ..centred };
        assert!(audit(&surface, &place(&surface, &spaced, Method::Reject), &spaced).unwrap().passed());
    }
}

#[test]
fn the_contract_holds_for_the_rounded_values_fifty_kilometres_out() {
    let model = Model::hills().under(DMat4::from_translation(DVec3::new(5e4, 0.0, -5e4)));
    for method in METHODS {
        let points = place(&model.surface(), &contract(500, 0.8), method);
        assert!(points.iter().all(|point| closest(&model, point).0 < 1e-3), "{method:?}");
        assert!(least_gap(&points) >= 0.8, "{method:?}");
    }
}

/// Loose triangles that overlap, of every size and tilt.
pub fn soup() -> impl Strategy<Value = Model> {
    let vector = || prop::array::uniform3(-1.0f32..1.0).prop_map(Vec3::from);
    let triangle = (vector(), prop::array::uniform3(vector()), 0.1f32..6.0)
        .prop_map(|(centre, corners, size)| corners.map(|corner| centre * 10.0 + corner * size));
    (prop::collection::vec(triangle, 1..150), 0..3usize).prop_map(|(corners, transform)| {
        let triangles: Vec<_> = (0..corners.len() as u32).map(|at| [0, 1, 2].map(|k| 3 * at + k)).collect();
        Model::new(corners.as_flattened(), &triangles).under(awkward_transforms()[transform])
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn bvh_and_grid_give_the_oracles_points(model in soup(), seed: u64) {
        let run = |method| scatter(&model.surface(), &contract(300, 0.0), method, seed).unwrap();
        let oracle = run(Method::Ray);
        prop_assert_eq!(oracle.points.len(), 300);
        prop_assert_eq!(&run(Method::Bvh), &oracle);
        prop_assert_eq!(&run(Method::Grid), &oracle);
    }

    #[test]
    fn so_they_do_on_heightfields(columns in 2u32..20, rows in 2u32..20, cell in prop::array::uniform2(0.1..30.0)) {
        let heights: Vec<_> = (0..columns * rows).map(|index| (index * 37 % 11) as f32).collect();
        let field = Surface::from_heightfield(columns, rows, cell, &heights).unwrap();
        let [oracle, bvh, grid] =
            [Method::Ray, Method::Bvh, Method::Grid].map(|method| place(&field, &contract(300, 0.0), method));
        prop_assert!(bvh == oracle && grid == oracle);
    }

    #[test]
    fn whatever_is_placed_keeps_the_contract(model in soup(), method in 0..7usize, spacing in 0.05..2.0, seed: u64) {
        let points = scatter(&model.surface(), &contract(100, spacing), METHODS[method], seed).unwrap().points;
        prop_assert!(!points.is_empty() && least_gap(&points) >= spacing);
        prop_assert!(points.iter().all(|point| closest(&model, point).0 < 1e-4));
    }
}
