//! What every sampler gives, and what each does before and after placing.

use std::fmt;

use crate::point::float32_step;
use crate::{Align, Contract, Error, Point, Surface};

/// In metres. Beyond it, squared distances overflow float32.
const FARTHEST: f64 = 1e15;

/// What was placed.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// In random order, so that any prefix is a thinner layout.
    pub points: Vec<Point>,
    /// Why there are fewer points than the count, if there are. They keep the rest of the contract.
    pub shortfall: Option<Shortfall>,
}

/// Why placing stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// No gap was left that is a spacing away from every placed point.
    Crowded,
    /// Almost no candidate landed on eligible ground.
    Scarce,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Crowded => "no more points fit at this spacing",
            Self::Scarce => "the eligible region is empty, hidden or too small to find",
        })
    }
}

pub fn check_bounds(surface: &Surface) -> Result<(), Error> {
    let is_near = surface.bounds.iter().all(|corner| corner.abs().max_element() <= FARTHEST);
    is_near.then_some(()).ok_or(Error::SurfaceTooFar)
}

/// From anchors to the models' origins.
pub fn lifted(mut layout: Layout, contract: &Contract) -> Layout {
    if contract.pivot != 0.0 {
        for point in &mut layout.points {
            point.position = (point.position.as_dvec3() + contract.lift(point)).as_vec3();
        }
    }
    layout
}

/// The spacing, widened by the rounding of positions that are lifted sideways afterwards.
pub fn spacing_to_keep(surface: &Surface, contract: &Contract) -> f64 {
    if contract.spacing > 0.0 && contract.pivot != 0.0 && contract.align == Align::Normal {
        contract.spacing + 3.0 * surface.float32_step().max(float32_step(contract.pivot.abs()))
    } else {
        contract.spacing
    }
}
