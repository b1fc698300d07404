//! The samplers.
//!
//! A [`sampler::Sampler`] turns a candidate's number into a point, by downward rays or by area, with random numbers
//! that depend only on the seed and that number. [`Darts`] draws candidates in parallel and keeps, in their order,
//! those that are a spacing apart. When few still land, the gaps are searched for directly. So the layout is the same
//! on any number of threads, and a smaller count gives the start of a larger one.

mod area;
mod bins;
mod bvh;
mod candidates;
mod darts;
mod gaps;
mod layout;
mod lookup;
mod poisson;
mod random;
mod rays;
mod relax;
mod reseat;
mod sampler;
mod spacing;
mod stable;
mod strips;

use area::AreaSampler;
use bins::Bins;
use bvh::Bvh;
use darts::Darts;
use glam::Vec3Swizzles;
pub use layout::{Layout, Shortfall};
use layout::{check_bounds, lifted, spacing_to_keep};
use lookup::EveryTriangle;
use random::Random;
use rays::RaySampler;
pub use reseat::reseat;
pub use stable::{Pattern, scatter_stable};

use crate::eligibility::Eligibility;
use crate::surface::SurfaceData;
use crate::{Contract, Error, MAX_POINTS, Surface};

/// How candidates are drawn. Given a spacing, every method discards those that come too close.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Downward rays, even in plan, each tried against every triangle: the slow oracle.
    Ray,
    /// The same points as `Ray`, found through a bounding volume hierarchy.
    Bvh,
    /// The same points as `Ray`, from the triangles of the cell under each. A mesh is sorted into cells first.
    Grid,
    /// Even over the area of the whole surface, walls and undersides included.
    Area,
    /// `Area`, insisting on a spacing.
    Reject,
    /// Bridson's Poisson disks: fills the surface in plan, shuffles, and selects. Needs a spacing.
    Poisson,
    /// `Area`, evened out. With a spacing, points still too close are replaced.
    Relax {
        /// How many times each point is pushed away from its neighbours, up to 1,000.
        iterations: u32,
    },
}

/// Places `contract.count` points. The same seed gives the same bytes, on any number of threads.
///
/// ```
/// use burysu_scatter::{Contract, Method, Shortfall, Surface, scatter};
///
/// let yard = Surface::from_heightfield(2, 2, [4.0, 4.0], &[0.0; 4])?;
/// let contract = Contract { count: 1_000_000, spacing: 1.0, ..Contract::default() };
/// let layout = scatter(&yard, &contract, Method::Poisson, 1)?;
/// assert!(layout.points.len() < 25);
/// assert_eq!(layout.shortfall, Some(Shortfall::Crowded));
/// # Ok::<(), burysu_scatter::Error>(())
/// ```
pub fn scatter(surface: &Surface, contract: &Contract, method: Method, seed: u64) -> Result<Layout, Error> {
    check_bounds(surface)?;
    let rules = &Eligibility::new(surface, contract)?;
    let darts = Darts {
        rules,
        is_from_above: matches!(method, Method::Ray | Method::Bvh | Method::Grid | Method::Poisson),
        gaps: Default::default(),
        count: count_to_try(surface, contract)?,
        spacing: spacing_to_keep(surface, contract),
        span: surface.bounds.map(|corner| corner.z),
        random: Random::new(seed),
    };
    let spaced = |name| if darts.spacing > 0.0 { Ok(&darts) } else { Err(Error::NeedsSpacing(name)) };
    let layout = match (method, &surface.shape) {
        (Method::Ray, _) => darts.throw(&RaySampler::new(rules, &EveryTriangle::new(surface))?),
        (Method::Bvh, _) => darts.throw(&RaySampler::new(rules, &Bvh::new(surface))?),
        (Method::Grid, SurfaceData::Heightfield(field)) => darts.throw(&RaySampler::new(rules, field)?),
        (Method::Grid, SurfaceData::Mesh(_)) => darts.throw(&RaySampler::new(rules, &Bins::new(surface))?),
        (Method::Area, _) => darts.throw(&AreaSampler::new(rules)?),
        (Method::Reject, _) => spaced("reject")?.throw(&AreaSampler::new(rules)?),
        (Method::Poisson, SurfaceData::Heightfield(field)) => {
            poisson::place(spaced("poisson")?, &RaySampler::new(rules, field)?)
        }
        (Method::Poisson, SurfaceData::Mesh(_)) => {
            poisson::place(spaced("poisson")?, &RaySampler::new(rules, &Bvh::new(surface))?)
        }
        (Method::Relax { iterations }, SurfaceData::Heightfield(field)) => {
            relax::place(&darts, rules, field, iterations)?
        }
        (Method::Relax { iterations }, SurfaceData::Mesh(_)) => {
            relax::place(&darts, rules, &Bvh::new(surface), iterations)?
        }
    };
    Ok(lifted(layout, contract))
}

/// The count, or a smaller one that cannot fit either.
fn count_to_try(surface: &Surface, contract: &Contract) -> Result<usize, Error> {
    // Disks as wide as the spacing do not overlap, and lie within half of it around the bounds.
    let room = ((surface.bounds[1] - surface.bounds[0]).xz() / contract.spacing + 1.0).element_product();
    let too_many = (room / std::f64::consts::FRAC_PI_4 + 1.0).min(usize::MAX as f64);
    let count = contract.count.min(too_many as usize);
    if count <= MAX_POINTS { Ok(count) } else { Err(Error::TooManyPoints(contract.count)) }
}
