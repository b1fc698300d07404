//! Carries a layout over to another version of its surface.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::layout::check_bounds;
use super::random::Random;
use super::rays::RayCaster;
use super::spacing::SpacingGrid;
use crate::eligibility::Eligibility;
use crate::{Contract, Error, Point, Surface, parallel};

/// Tries in circles that widen to the whole surface, and then anywhere on it.
const TRIES: [u32; 2] = [400, 1200];
/// After so many points in a row find no place, there is none.
const MOST_FAILURES: usize = 256;

/// Gives an anchor for each of `places`, which are x and z, so that together they keep the contract on this surface.
///
/// Where the rules and the spacing allow it, the anchor is at that place, on top of the surface. Otherwise it is at
/// the nearest allowed place that a search finds, and `None` if that finds none. The rules hold for half a millimetre
/// round each anchor too, so that a file may round it.
///
/// ```
/// use burysu_scatter::{Contract, Surface, reseat};
/// use glam::Vec2;
///
/// let ramp = Surface::from_heightfield(2, 2, [10.0, 10.0], &[0.0, 10.0, 0.0, 10.0])?;
/// let low = Contract { altitude: Some([0.0, 5.0]), ..Contract::default() };
/// let points = reseat(&ramp, &low, &[Vec2::new(-2.0, 0.0), Vec2::new(2.0, 0.0)])?;
/// assert_eq!(points[0].unwrap().position.to_array(), [-2.0, 3.0, 0.0]);
/// assert!(points[1].unwrap().position.x < 0.0);
/// # Ok::<(), burysu_scatter::Error>(())
/// ```
pub fn reseat(surface: &Surface, contract: &Contract, places: &[Vec2]) -> Result<Vec<Option<Point>>, Error> {
    check_bounds(surface)?;
    let rules = &Eligibility::new(surface, contract)?;
    let caster = RayCaster::new(rules, true);
    let margin = (5e-4 + surface.float32_step()) as f32;
    let corners =
        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|signs| Vec2::from(signs) * margin);
    let anchor = |at: Vec2| {
        let (point, _) = caster.cast(at)?;
        (rules.is_uniform() || corners.iter().all(|&step| caster.cast(at + step).is_some())).then_some(point)
    };
    let mut points = vec![None; places.len()];
    parallel::fill(&mut points, 1024, |index| anchor(places[index]));
    let mut grid = (contract.spacing > 0.0).then(|| SpacingGrid::new(contract.spacing, places.len()));
    if let Some(grid) = &mut grid {
        for point in &mut points {
            *point = point.filter(|point| grid.insert_if_clear(point.position.xz()));
        }
    }

    let [low, high] = surface.bounds.map(|corner| corner.xz());
    let widest = low.distance(high);
    let narrowest = widest / f64::from(surface.triangles()).sqrt() * 0.1;
    let widening = libm::pow(widest / narrowest, f64::from(TRIES[0]).recip());
    let mut failures = 0;
    for (point, &home) in points.iter_mut().zip(places).filter(|(point, _)| point.is_none()) {
        let mut random = Random::new(0).at(home);
        let mut radius = narrowest;
        *point = (0..TRIES[0] + TRIES[1]).find_map(|attempt| {
            radius *= widening;
            let at = match attempt < TRIES[0] {
                true => home.as_dvec2() + (random.pair() - 0.5).normalize_or(DVec2::X) * radius,
                false => low + random.pair() * (high - low),
            };
            grid.as_ref().is_none_or(|grid| grid.is_clear(at.as_vec2())).then(|| anchor(at.as_vec2()))?
        });
        if let (Some(grid), Some(point)) = (&mut grid, &point) {
            grid.insert(point.position.xz());
        }
        failures = if point.is_some() { 0 } else { failures + 1 };
        if failures == MOST_FAILURES {
            break;
        }
    }
    Ok(points)
}
