//! Where on a surface a contract lets points stand, and with what weight.

use glam::{DVec3, UVec2, Vec3, Vec3Swizzles};

use crate::contract::check_angle;
use crate::triangle::Triangle;
use crate::{Contract, Density, Error, Space, Surface};

/// A checked contract's slope limit and density, on one surface. Weights run from 0 to 1.
pub struct Eligibility<'a> {
    pub surface: &'a Surface<'a>,
    density: &'a Density,
    /// The least upward part of a normal.
    slope: Option<(f64, Space)>,
    altitude: Option<[f64; 2]>,
    /// The greatest value of the attribute or image.
    peak: f64,
}

impl<'a> Eligibility<'a> {
    pub fn new(surface: &'a Surface<'a>, contract: &'a Contract) -> Result<Self, Error> {
        contract.check()?;
        let peak = match &contract.density {
            Density::Uniform => 1.0,
            Density::Attribute => match surface.mesh() {
                Some(mesh) if !mesh.density.is_empty() => peak(&mesh.density)?,
                _ => return Err(Error::Density("attribute is missing from the surface")),
            },
            Density::Image { width, values } => {
                if values.is_empty() || !values.len().is_multiple_of(*width as usize) {
                    return Err(Error::Density("image needs whole rows of pixels"));
                }
                peak(values)?
            }
            Density::Slope { full, none } => {
                check_angle("slope of full density", *full)?;
                check_angle("slope of no density", *none)?;
                if full == none {
                    return Err(Error::Density("ramp needs two different slopes"));
                }
                1.0
            }
        };
        // The slack admits a ramp of exactly the limit, however its cosine rounds.
        let slope = contract.slope.map(|limit| (libm::cos(limit.degrees.to_radians()) - 1e-12, limit.space));
        Ok(Self { surface, density: &contract.density, slope, altitude: contract.altitude, peak })
    }

    /// What weights were divided by.
    pub fn peak(&self) -> f64 {
        self.peak
    }

    pub fn is_uniform(&self) -> bool {
        self.slope.is_none() && self.altitude.is_none() && matches!(self.density, Density::Uniform)
    }

    pub fn too_steep(&self, index: u32, triangle: &Triangle) -> bool {
        self.slope.is_some_and(|(least, space)| match (space, self.surface.mesh()) {
            (Space::Local, Some(mesh)) => mesh.local_normal(index, triangle.normal()).y < least,
            _ => triangle.normal().y < least,
        })
    }

    /// A weight that no place on the triangle exceeds.
    #[inline(always)]
    pub fn ceiling(&self, index: u32) -> f64 {
        if self.is_uniform() { 1.0 } else { self.varied_ceiling(index) }
    }

    fn varied_ceiling(&self, index: u32) -> f64 {
        let triangle = &self.surface.triangle(index);
        let heights = DVec3::from(triangle.0.map(|corner| corner.y));
        let is_outside = self
            .altitude
            .is_some_and(|[low, high]| heights.max_element() < low || heights.min_element() > high);
        if is_outside || self.too_steep(index, triangle) {
            return 0.0;
        }
        match (self.density, self.surface.mesh()) {
            (Density::Attribute, Some(mesh)) => mesh.corner_densities(index).max_element() / self.peak,
            (Density::Image { .. }, _) => 1.0,
            _ => self.density_at_any_altitude(index, triangle, triangle.0[0]),
        }
    }

    /// The weight of a place, slope limit included.
    #[inline(always)]
    pub fn weight(&self, index: u32, place: Vec3) -> f64 {
        if self.is_uniform() { 1.0 } else { self.varied_weight(index, place) }
    }

    fn varied_weight(&self, index: u32, place: Vec3) -> f64 {
        let triangle = &self.surface.triangle(index);
        if self.too_steep(index, triangle) { 0.0 } else { self.density(index, triangle, place.as_dvec3()) }
    }

    pub fn density(&self, index: u32, triangle: &Triangle, place: DVec3) -> f64 {
        // The height is judged as it will be written.
        let height = f64::from(place.y as f32);
        match self.altitude {
            Some([low, high]) if !(low..=high).contains(&height) => 0.0,
            _ => self.density_at_any_altitude(index, triangle, place),
        }
    }

    fn density_at_any_altitude(&self, index: u32, triangle: &Triangle, place: DVec3) -> f64 {
        match (self.density, self.surface.mesh()) {
            (Density::Attribute, Some(mesh)) => {
                mesh.corner_densities(index).dot(triangle.weights(place).max(DVec3::ZERO)) / self.peak
            }
            (Density::Image { width, values }, _) => {
                let [low, high] = self.surface.bounds.map(|corner| corner.xz());
                let size = UVec2::new(*width, (values.len() / *width as usize) as u32);
                let pixel = ((place.xz() - low) / (high - low) * size.as_dvec2()).as_uvec2().min(size - 1);
                f64::from(values[pixel.y as usize * *width as usize + pixel.x as usize]) / self.peak
            }
            (Density::Slope { full, none }, _) => {
                let degrees = libm::acos(triangle.normal().y.clamp(-1.0, 1.0)).to_degrees();
                ((degrees - none) / (full - none)).clamp(0.0, 1.0)
            }
            _ => 1.0,
        }
    }
}

fn peak(values: &[f32]) -> Result<f64, Error> {
    if !values.iter().all(|value| value.is_finite() && *value >= 0.0) {
        return Err(Error::Density("has a negative, NaN or infinite value"));
    }
    let peak = values.iter().copied().fold(0.0, f32::max);
    if peak > 0.0 { Ok(peak.into()) } else { Err(Error::NothingEligible) }
}
