//! Evens points out by pushing each away from its nearest neighbours, along the surface.

use glam::{DVec3, Vec3Swizzles};

use super::area::{AreaSampler, seat};
use super::darts::Darts;
use super::layout::Layout;
use super::lookup::RangeLookup;
use crate::eligibility::Eligibility;
use crate::nearest::KdTree;
use crate::{Error, Point, parallel};

const MOST_ITERATIONS: u32 = 1000;
const NEIGHBOURS: usize = 6;
/// The share of each overlap by which a point gives way.
const YIELD: f64 = 0.25;

pub fn place(
    darts: &Darts,
    rules: &Eligibility,
    lookup: &impl RangeLookup,
    iterations: u32,
) -> Result<Layout, Error> {
    if iterations > MOST_ITERATIONS {
        let value = iterations.into();
        return Err(Error::OutOfRange { name: "number of iterations", rule: "at most 1,000", value });
    }
    let sampler = AreaSampler::new(rules)?;
    let mut layout = darts.throw_freely(&sampler);
    let mut moved = layout.points.clone();
    for _ in 0..iterations {
        let tree = KdTree::new(layout.points.iter().map(|point| point.position.as_dvec3().to_array()));
        parallel::fill(&mut moved, 512, |site| {
            let point = layout.points[tree.sites[site].index as usize];
            slide(rules, lookup, point, push(&tree, site)).unwrap_or(point)
        });
        tree.sites.iter().zip(&moved).for_each(|(site, point)| layout.points[site.index as usize] = *point);
    }
    Ok(if darts.spacing > 0.0 { darts.throw_spaced(&sampler, layout.points) } else { layout })
}

/// The room that a point wants comes from its own neighbours, so dense and sparse ground stay as they are.
fn push(tree: &KdTree<3>, site: usize) -> DVec3 {
    let from = DVec3::from(tree.sites[site].at);
    let found = tree.nearest::<NEIGHBOURS>(site).map(|(squared, other)| (squared.sqrt(), other));
    let found = &found[..NEIGHBOURS.min(tree.sites.len() - 1)];
    let room = found.last().map_or(0.0, |&(farthest, _)| farthest);
    let away = |&(distance, other): &(f64, usize)| {
        (from - DVec3::from(tree.sites[other].at)).normalize_or_zero() * (room - distance)
    };
    found.iter().map(away).sum::<DVec3>() * YIELD
}

/// Where a push takes a point, unless that is off the edge or on ground that the rules refuse.
fn slide(rules: &Eligibility, lookup: &impl RangeLookup, point: Point, push: DVec3) -> Option<Point> {
    let step = push.reject_from_normalized(point.normal.as_dvec3());
    let target = point.position.as_dvec3() + step;
    let reach = 0.5 * step.length();
    let mut least = (reach * reach, 0);
    let mut nearest = None;
    lookup.visit_around(target.xz().as_vec2(), reach as f32, |index| {
        let triangle = rules.surface.triangle(index);
        let weights = triangle.weights(target);
        let place = triangle.at(weights.yz());
        // Only a foot inside a triangle counts: sliding to the closest edge would line points up along borders.
        if weights.min_element() >= 0.0 && (place.distance_squared(target), index) < least {
            (least, nearest) = ((place.distance_squared(target), index), Some((triangle, place)));
        }
    });
    let (triangle, place) = nearest?;
    let position = seat(&triangle, place).unwrap_or(place.as_vec3());
    let held = triangle.closest_to(position.as_dvec3()).distance(position.as_dvec3()) < 5e-4;
    let allowed = held && rules.weight(least.1, position) > 0.0;
    allowed.then(|| Point { position, normal: triangle.normal().as_vec3() })
}
