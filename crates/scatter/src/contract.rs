//! The promises that a layout makes.

use glam::{DVec3, Quat, Vec3};

use crate::{Error, Point};

/// What [`crate::scatter`] must deliver and [`crate::audit`] checks. The default asks only that each anchor be
/// within 1 mm of the surface, with a normal within 1 degree of the surface's.
#[derive(Clone, Debug, PartialEq)]
pub struct Contract {
    /// How many points to place. An audit accepts more.
    pub count: usize,
    /// The least distance between two anchors, in plan and in world space; 0 for none.
    pub spacing: f64,
    /// The steepest ground that a point may stand on.
    pub slope: Option<SlopeLimit>,
    /// The lowest and the highest ground that a point may stand on. Elsewhere the density counts as 0.
    pub altitude: Option<[f64; 2]>,
    /// Where points are likelier. None may stand where it is 0.
    pub density: Density,
    /// Which way the models point.
    pub align: Align,
    /// How far a model's origin is above its base: 0 for a base pivot, half its height for a centred one.
    /// The base is the anchor, and each position is this far above it along the model's axis.
    pub pivot: f64,
    /// How far an anchor may be from the surface.
    pub tolerance: f64,
    /// How far a normal may be from its triangle's, in degrees.
    pub normal_tolerance: f64,
}

/// A limit on the angle between a triangle's normal and straight up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlopeLimit {
    /// 0 is level and 90 a wall; overhangs go up to 180.
    pub degrees: f64,
    /// Where the angle is measured. The two differ under a tilt or a non-uniform scale.
    pub space: Space,
}

/// Before or after a mesh part's transform. They are the same on a heightfield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// After the transform.
    World,
    /// Before the transform.
    Local,
}

/// Where a model's +Y axis points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Straight up, like a flower.
    Upright,
    /// Along the surface's normal, like a rock.
    Normal,
}

/// Relative weights: twice the value draws twice the points, as far as the spacing allows.
#[derive(Clone, Debug, PartialEq)]
pub enum Density {
    /// The same everywhere.
    Uniform,
    /// [`crate::MeshPart::density`], interpolated across each triangle.
    Attribute,
    /// Pixels stretched over the surface's bounds in plan, without filtering.
    Image {
        /// Pixels from west to east.
        width: u32,
        /// Values of 0 or more, row by row from the north.
        values: Vec<f32>,
    },
    /// A straight ramp over the world slope. Either end may be the steeper.
    Slope {
        /// The slope in degrees with full density.
        full: f64,
        /// The slope in degrees with none.
        none: f64,
    },
}

impl Align {
    /// The turn that stands a model on a point.
    pub fn rotation(self, point: &Point) -> Quat {
        Quat::from_rotation_arc(Vec3::Y, self.axis(point).as_vec3()).normalize()
    }

    fn axis(self, point: &Point) -> DVec3 {
        match self {
            Self::Upright => DVec3::Y,
            Self::Normal => point.normal.as_dvec3().normalize_or(DVec3::Y),
        }
    }
}

impl Default for Contract {
    fn default() -> Self {
        Self {
            count: 0,
            spacing: 0.0,
            slope: None,
            altitude: None,
            density: Density::Uniform,
            align: Align::Upright,
            pivot: 0.0,
            tolerance: 0.001,
            normal_tolerance: 1.0,
        }
    }
}

impl Contract {
    /// From the base of a point's model to its origin.
    pub(crate) fn lift(&self, point: &Point) -> DVec3 {
        self.align.axis(point) * self.pivot
    }

    pub(crate) fn anchor(&self, point: &Point) -> DVec3 {
        point.position.as_dvec3() - self.lift(point)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_length("spacing", self.spacing)?;
        check_length("tolerance", self.tolerance)?;
        check_length("size of the pivot", self.pivot.abs())?;
        check_angle("normal tolerance", self.normal_tolerance)?;
        self.slope.map_or(Ok(()), |limit| check_angle("slope limit", limit.degrees))
    }
}

fn check_length(name: &'static str, value: f64) -> Result<(), Error> {
    let rule = "from 0 to 1e9 metres";
    (0.0..=1e9).contains(&value).then_some(()).ok_or(Error::OutOfRange { name, rule, value })
}

pub(crate) fn check_angle(name: &'static str, value: f64) -> Result<(), Error> {
    let rule = "from 0 to 180 degrees";
    (0.0..=180.0).contains(&value).then_some(()).ok_or(Error::OutOfRange { name, rule, value })
}
