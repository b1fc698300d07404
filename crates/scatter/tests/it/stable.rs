//! Layouts that stay put, layouts that are full, and layouts carried to another surface.

use std::collections::HashSet;

use burysu_scatter::{
    Contract, Density, Error, Method, Pattern, Point, Shortfall, SlopeLimit, Space, Surface, audit, reseat,
    scatter, scatter_stable,
};
use glam::{Vec2, Vec3Swizzles};

use crate::fixtures::*;

const PATTERNS: [Pattern; 4] = [Pattern::Plan, Pattern::Area, Pattern::Poisson, Pattern::Relaxed];
const SIDE: u32 = 129;
const CELL: f32 = 8.0;

/// Rough ground 1,024 m wide, flattened for 60 m round a site.
fn rough(site: Option<Vec2>) -> Vec<f32> {
    let height = |index: u32| {
        let at = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) - 64.0) * CELL;
        let is_flat = site.is_some_and(|site| site.distance(at) < 60.0);
        let noise = (index.wrapping_mul(index).wrapping_mul(0x9e37_79b1) >> 24) as f32 / 256.0;
        if is_flat { 6.0 } else { noise * 12.0 }
    };
    (0..SIDE * SIDE).map(height).collect()
}

fn ground(heights: &[f32]) -> Surface<'_> {
    Surface::from_heightfield(SIDE, SIDE, [CELL.into(); 2], heights).unwrap()
}

fn gentle(degrees: f64, count: usize, spacing: f64) -> Contract {
    Contract { slope: Some(SlopeLimit { degrees, space: Space::World }), ..contract(count, spacing) }
}

fn far_from_the_middle(points: &[Point]) -> HashSet<[u32; 3]> {
    let far = points.iter().filter(|point| point.position.xz().length() > 200.0);
    far.map(|point| point.position.to_array().map(f32::to_bits)).collect()
}

#[test]
fn at_a_density_a_local_edit_changes_no_distant_point() {
    let lands = [-50.0, 50.0].map(|x| rough(Some(Vec2::new(x, 0.0))));
    for pattern in PATTERNS {
        // The last is more than fits.
        for (density, spacing) in [(0.004, 0.0), (0.004, 9.0), (0.1, 9.0)] {
            let [before, after] = lands.each_ref().map(|land| {
                let points =
                    scatter_stable(&ground(land), &gentle(30.0, 1 << 20, spacing), pattern, Some(density), 1);
                let points = points.unwrap().points;
                assert!(audit(&ground(land), &points, &gentle(30.0, 500, spacing)).unwrap().passed());
                points
            });
            assert!(
                before != after && far_from_the_middle(&before) == far_from_the_middle(&after),
                "{pattern:?}"
            );
        }
    }
}

#[test]
fn at_a_count_only_as_many_distant_points_go_as_the_edit_gained() {
    let lands = [rough(None), rough(Some(Vec2::ZERO))];
    for pattern in PATTERNS {
        let [before, after] = lands.each_ref().map(|land| {
            let layout = scatter_stable(&ground(land), &gentle(30.0, 2000, 4.0), pattern, None, 1).unwrap();
            assert_eq!((layout.points.len(), layout.shortfall), (2000, None));
            far_from_the_middle(&layout.points)
        });
        assert!(after.is_subset(&before) && (1..100).contains(&(before.len() - after.len())), "{pattern:?}");
    }
}

#[test]
fn a_density_is_met_whatever_the_spacing_and_follows_its_weights() {
    let floor = Model::floor(600.0).surface();
    for pattern in PATTERNS {
        for (density, spacing) in [(0.02, 0.0), (0.02, 3.0), (0.02, 4.0), (0.02, 5.0)] {
            let layout =
                scatter_stable(&floor, &contract(1 << 20, spacing), pattern, Some(density), 1).unwrap();
            let share = layout.points.len() as f64 / (density * 360_000.0);
            assert!(
                (share - 1.0).abs() < 0.04 && layout.shortfall.is_none(),
                "{pattern:?} {spacing}: {share}"
            );
        }
        let halves = |values: [f32; 2]| {
            let density = Density::Image { width: 2, values: values.into() };
            let layout = scatter_stable(
                &floor,
                &Contract { density, ..contract(1 << 20, 0.0) },
                pattern,
                Some(0.01),
                1,
            );
            layout.unwrap().points.into_iter().partition::<Vec<_>, _>(|point| point.position.x < 0.0)
        };
        let ((west, east), (still_west, sown)) = (halves([1.0, 1.0]), halves([1.0, 4.0]));
        assert!(
            west == still_west && (3.7..4.3).contains(&(sown.len() as f64 / east.len() as f64)),
            "{pattern:?}"
        );
    }
}

#[test]
fn poisson_needs_no_spacing_to_be_even_and_relaxing_is_evener() {
    let (floor, free) = (Model::floor(100.0).surface(), contract(2500, 0.0));
    let [random, _, poisson, relaxed] = PATTERNS.map(|pattern| {
        audit(&floor, &scatter_stable(&floor, &free, pattern, None, 1).unwrap().points, &free)
            .unwrap()
            .neighbours
            .unwrap()
    });
    // On a square lattice they would be 2 m apart.
    assert!(random.minimum < 0.2 && poisson.minimum > 1.1 && relaxed.median > poisson.median * 1.04);
}

#[test]
fn area_counts_the_slopes_and_plan_does_not() {
    let ramp = Model::sheet(4, 20.0, |x, _| x.max(0.0) * 3f32.sqrt()).surface();
    for (pattern, expected) in [(Pattern::Plan, 5000), (Pattern::Area, 6667)] {
        let points = scatter_stable(&ramp, &contract(10_000, 0.0), pattern, None, 1).unwrap().points;
        assert!(points.iter().filter(|point| point.position.x > 0.0).count().abs_diff(expected) < 200);
    }
}

#[test]
fn when_no_more_fit_no_patch_of_eligible_ground_is_left_bare() {
    let (heights, rules) = (rough(None), gentle(8.0, 1 << 20, 10.0));
    let land = ground(&heights);
    let probes = scatter(&land, &gentle(8.0, 2000, 0.0), Method::Grid, 9).unwrap().points;
    let scattered =
        [Method::Grid, Method::Area, Method::Poisson].map(|method| scatter(&land, &rules, method, 1));
    let strewn = PATTERNS.map(|pattern| scatter_stable(&land, &rules, pattern, None, 1));
    for (index, layout) in scattered.into_iter().chain(strewn).map(Result::unwrap).enumerate() {
        assert_eq!(layout.shortfall, Some(Shortfall::Crowded));
        assert!(audit(&land, &layout.points, &Contract { count: 0, ..rules.clone() }).unwrap().passed());
        let is_bare = |probe: &&Point| {
            layout.points.iter().all(|point| point.position.xz().distance(probe.position.xz()) > 10.0)
        };
        assert!(
            probes.iter().filter(is_bare).count() < 6,
            "{index}: {}",
            probes.iter().filter(is_bare).count()
        );
    }
}

#[test]
fn a_large_count_that_cannot_fit_is_packed_tighter_than_darts_pack() {
    let floor = Model::floor(150.0).surface();
    let layout = scatter(&floor, &contract(100_000, 1.0), Method::Reject, 1).unwrap();
    // Darts give up at about 0.65 a square metre, or 14,700.
    assert!(
        layout.points.len() > 15_200 && layout.shortfall == Some(Shortfall::Crowded),
        "{}",
        layout.points.len()
    );
    assert!(audit(&floor, &layout.points, &contract(0, 1.0)).unwrap().passed());
}

#[test]
fn ground_that_is_not_there_is_named() {
    let steep = Model::sheet(4, 10.0, |x, _| x).surface();
    for density in [None, Some(1.0)] {
        let layout = scatter_stable(&steep, &gentle(30.0, 9, 0.0), Pattern::Poisson, density, 1);
        assert_eq!(layout, Err(Error::NothingEligible));
    }
    assert!(scatter_stable(&steep, &contract(9, 0.0), Pattern::Plan, Some(f64::NAN), 1).is_err());
}

#[test]
fn reseating_moves_only_what_the_new_surface_refuses() {
    let (heights, rules) = (rough(None), gentle(30.0, 2000, 5.0));
    let old = scatter_stable(&ground(&heights), &rules, Pattern::Plan, None, 1).unwrap().points;
    let other = ground(&heights).split_from_north_west();
    let places = Vec::from_iter(old.iter().map(|point| point.position.xz()));
    let new = Vec::from_iter(reseat(&other, &rules, &places).unwrap().into_iter().flatten());
    assert!(audit(&other, &new, &rules).unwrap().passed() && !audit(&other, &old, &rules).unwrap().passed());
    let moves =
        Vec::from_iter(new.iter().zip(&places).map(|(point, &place)| point.position.xz().distance(place)));
    let stayed = moves.iter().filter(|&&metres| metres == 0.0).count();
    assert!((500..1900).contains(&stayed) && moves.iter().all(|&metres| metres < 30.0), "{stayed}");

    let nowhere = Contract { altitude: Some([50.0, 60.0]), ..rules };
    assert!(reseat(&other, &nowhere, &places).unwrap().iter().all(Option::is_none));
}
