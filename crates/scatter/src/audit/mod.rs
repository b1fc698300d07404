//! Measures a layout against a surface and a contract, trusting nothing that a sampler worked out.

mod index;
mod report;

use glam::{DVec3, Vec3Swizzles};
use index::TriangleIndex;
pub use report::{Audit, Fault, Histogram, Neighbours};

use crate::eligibility::Eligibility;
use crate::nearest::KdTree;
use crate::point::{check_finite, float32_step};
use crate::{Contract, Error, MAX_POINTS, Point, Surface, parallel};

/// What the ground says about one point.
#[derive(Clone, Copy, Default)]
struct Contact {
    distance: f32,
    normal_error: f32,
    ray_missed: bool,
    faults: u8,
}

/// Checks any layout, from this crate or elsewhere. A breach is a finding in the report, not an error.
///
/// ```
/// use burysu_scatter::{Contract, Fault, Point, Surface, audit};
/// use glam::Vec3;
///
/// let floor = Surface::from_heightfield(2, 2, [10.0, 10.0], &[0.0; 4])?;
/// let points = [Vec3::ZERO, Vec3::new(2.0, 0.01, 0.0)].map(|position| Point { position, normal: Vec3::Y });
/// let report = audit(&floor, &points, &Contract::default())?;
/// assert!(!report.passed());
/// assert_eq!(report.with_fault(Fault::OffSurface).collect::<Vec<_>>(), [1]);
/// # Ok::<(), burysu_scatter::Error>(())
/// ```
pub fn audit(surface: &Surface, points: &[Point], contract: &Contract) -> Result<Audit, Error> {
    audit_displaced(surface, points, contract, |_| 0.0)
}

/// Like [`audit`], for ground that lies `displacement([x, z])` above the surface. Slopes, normals and altitudes are
/// still those of the surface's triangles.
///
/// ```
/// use burysu_scatter::{Contract, Point, Surface, audit_displaced};
/// use glam::Vec3;
///
/// let floor = Surface::from_heightfield(2, 2, [10.0, 10.0], &[0.0; 4])?;
/// let points = [Point { position: Vec3::new(2.0, 0.2, 0.0), normal: Vec3::Y }];
/// assert!(audit_displaced(&floor, &points, &Contract::default(), |[x, _]| x * 0.1)?.passed());
/// assert!(!audit_displaced(&floor, &points, &Contract::default(), |[x, _]| x * 0.11)?.passed());
/// # Ok::<(), burysu_scatter::Error>(())
/// ```
pub fn audit_displaced(
    surface: &Surface,
    points: &[Point],
    contract: &Contract,
    displacement: impl Fn([f64; 2]) -> f64 + Sync,
) -> Result<Audit, Error> {
    let rules = Eligibility::new(surface, contract)?;
    if points.len() > MAX_POINTS {
        return Err(Error::TooManyPoints(points.len()));
    }
    check_finite(points.iter().copied())?;
    let ground = TriangleIndex::new(surface);
    let mut contacts = vec![Contact::default(); points.len()];
    parallel::fill(&mut contacts, 1024, |index| {
        let anchor = contract.anchor(&points[index]);
        let anchor = anchor - DVec3::Y * displacement(anchor.xz().into());
        contact(&ground, &rules, contract, anchor, &points[index])
    });
    let largest = |value: fn(&Contact) -> f32| f64::from(contacts.iter().map(value).fold(0.0, f32::max));
    let farthest = points.iter().map(|point| point.position.abs().max_element()).fold(0.0, f32::max);
    let mut report = Audit {
        missing: contract.count.saturating_sub(points.len()),
        max_distance: largest(|contact| contact.distance),
        ray_misses: contacts.iter().filter(|contact| contact.ray_missed).count(),
        max_normal_error: largest(|contact| contact.normal_error),
        coarse_float32: Some(float32_step(farthest.into())).filter(|&step| step > contract.tolerance),
        neighbours: None,
        faults: contacts.iter().map(|contact| contact.faults).collect(),
    };
    drop(contacts);
    report.neighbours = (points.len() > 1).then(|| neighbours(points, contract, &mut report.faults));
    Ok(report)
}

fn contact(
    ground: &TriangleIndex,
    rules: &Eligibility,
    contract: &Contract,
    anchor: DVec3,
    point: &Point,
) -> Contact {
    let mut distance = f64::INFINITY;
    let mut normal_error = 180.0f64;
    let mut steep = true;
    let mut barren = true;
    let mut ray_hit = false;
    // A point on an edge may belong to either side, so it is given the best of the triangles within reach.
    let mut look = |reach: f64| {
        ground.visit_near(anchor, reach, |index| {
            let triangle = rules.surface.triangle(index);
            let gap = triangle.closest_to(anchor).distance(anchor);
            if gap <= reach {
                distance = distance.min(gap);
                normal_error = normal_error.min(degrees_between(triangle.cross(), point.normal.as_dvec3()));
                steep &= rules.too_steep(index, &triangle);
                barren &= rules.density(index, &triangle, anchor) <= 0.0;
                ray_hit |= triangle.height_at(anchor.xz()).is_some();
            }
        });
        distance.is_finite()
    };
    if !look(contract.tolerance) {
        let far = ground.distance(anchor);
        // The slope and normal of ground that is metres away say nothing about the point.
        if far > 1.0 || !look(far + contract.tolerance) {
            (distance, normal_error, steep, barren) = (far, 0.0, false, false);
        }
    }
    let faults = [
        (Fault::OffSurface, distance > contract.tolerance),
        (Fault::WrongNormal, normal_error > contract.normal_tolerance),
        (Fault::TooSteep, steep),
        (Fault::ZeroDensity, barren),
    ];
    Contact {
        distance: distance as f32,
        normal_error: normal_error as f32,
        ray_missed: !ray_hit && !ground.is_in_line_with(anchor),
        faults: faults.iter().map(|&(fault, found)| if found { fault.bit() } else { 0 }).sum(),
    }
}

/// A zero vector is as wrong as can be.
fn degrees_between(a: DVec3, b: DVec3) -> f64 {
    if b == DVec3::ZERO { 180.0 } else { libm::atan2(a.cross(b).length(), a.dot(b)).to_degrees() }
}

fn neighbours(points: &[Point], contract: &Contract, faults: &mut [u8]) -> Neighbours {
    let tree = KdTree::new(points.iter().map(|point| contract.anchor(point).xz().to_array()));
    let mut distances = vec![0.0; points.len()];
    parallel::fill(&mut distances, 1024, |site| tree.nearest::<1>(site)[0].0.sqrt());
    for (site, _) in tree.sites.iter().zip(&distances).filter(|&(_, &distance)| distance < contract.spacing) {
        faults[site.index as usize] |= Fault::TooClose.bit();
    }
    Neighbours::of(distances)
}
