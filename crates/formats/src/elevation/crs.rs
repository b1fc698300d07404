//! What a coordinate reference system says about distance on the ground.
//!
//! The formulas are those of Snyder, "Map Projections: A Working Manual" (1987).

use std::f64::consts::FRAC_PI_2;

use libm::{atan, atanh, cos, sin, sinh};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ellipsoid {
    /// At the equator, in metres.
    pub radius: f64,
    pub flattening: f64,
}

impl Ellipsoid {
    pub const WGS84: Self = Self { radius: 6_378_137.0, flattening: 1.0 / 298.257_223_563 };

    /// An inverse flattening of 0 stands for a sphere.
    pub fn from_inverse_flattening(radius: f64, inverse: f64) -> Self {
        Self { radius, flattening: if inverse == 0.0 { 0.0 } else { 1.0 / inverse } }
    }

    pub fn is_earth(self) -> bool {
        (self.radius / Self::WGS84.radius - 1.0).abs() < 0.01
    }

    fn eccentricity_squared(self) -> f64 {
        self.flattening * (2.0 - self.flattening)
    }

    /// Along the parallel and the meridian.
    fn metres_per_radian(self, latitude: f64) -> [f64; 2] {
        let squash = 1.0 - self.eccentricity_squared() * sin(latitude) * sin(latitude);
        let prime_vertical = self.radius / squash.sqrt();
        [prime_vertical * cos(latitude), prime_vertical * (1.0 - self.eccentricity_squared()) / squash]
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Projection {
    /// Longitude and latitude.
    Geographic,
    /// UTM, national grids and the like, which keep close to true scale where they are used.
    TrueToScale,
    Equirectangular,
    Mercator,
    /// Mercator's formula for a sphere, used on the ellipsoid's latitudes.
    WebMercator,
    CylindricalEqualArea,
    PolarStereographic,
}

/// Angles are radians.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Crs {
    pub projection: Projection,
    /// Metres in a unit of the map, or radians if it is geographic.
    pub unit: f64,
    pub ellipsoid: Ellipsoid,
    /// The latitude of true scale.
    pub standard_parallel: Option<f64>,
    pub origin_latitude: Option<f64>,
    pub scale_factor: f64,
    /// The false easting and northing, in metres.
    pub false_origin: [f64; 2],
}

impl Crs {
    pub const DEGREES: Self = Self::new(Projection::Geographic, 1f64.to_radians());
    pub const METRES: Self = Self::new(Projection::TrueToScale, 1.0);

    /// On the Earth, with no further parameters.
    pub const fn new(projection: Projection, unit: f64) -> Self {
        Self {
            projection,
            unit,
            ellipsoid: Ellipsoid::WGS84,
            standard_parallel: None,
            origin_latitude: None,
            scale_factor: 1.0,
            false_origin: [0.0; 2],
        }
    }

    /// Ground metres in one unit of the map's x and of its y, at a place on the map. `None` beyond a pole.
    pub fn ground_per_unit(&self, place: [f64; 2]) -> Option<[f64; 2]> {
        let [x, y] = [0, 1].map(|axis| place[axis] * self.unit - self.false_origin[axis]);
        let Ellipsoid { radius, .. } = self.ellipsoid;
        let eccentricity_squared = self.ellipsoid.eccentricity_squared();
        let per_radian =
            |latitude: f64| (latitude.abs() < FRAC_PI_2).then(|| self.ellipsoid.metres_per_radian(latitude));
        // A cylinder cuts the body at its standard parallel.
        let parallel = self.standard_parallel.unwrap_or(0.0);
        let cylinder = self.scale_factor * self.ellipsoid.metres_per_radian(parallel)[0];
        let ground = match self.projection {
            Projection::Geographic => per_radian(y)?,
            Projection::TrueToScale => [1.0; 2],
            Projection::Equirectangular => {
                let [east, north] = per_radian(y / radius + self.origin_latitude.unwrap_or(0.0))?;
                [east / (radius * cos(parallel)), north / radius]
            }
            Projection::WebMercator => {
                let latitude = atan(sinh(y / radius));
                let [east, north] = per_radian(latitude)?;
                [east / radius, north * cos(latitude) / radius]
            }
            Projection::Mercator => {
                let eccentricity = eccentricity_squared.sqrt();
                let latitude = settled(|latitude| {
                    atan(sinh(y / cylinder + eccentricity * atanh(eccentricity * sin(latitude))))
                });
                [per_radian(latitude)?[0] / cylinder; 2]
            }
            Projection::CylindricalEqualArea => {
                let on_sphere = y * cylinder / (radius * radius * (1.0 - eccentricity_squared));
                let sine = settled(|sine| on_sphere / (1.0 + eccentricity_squared * sine * sine * 2.0 / 3.0));
                let east = per_radian(libm::asin(sine))?[0] / cylinder;
                [east, 1.0 / east]
            }
            Projection::PolarStereographic => {
                let true_at = self.standard_parallel.or(self.origin_latitude).unwrap_or(FRAC_PI_2);
                let at_pole = self.scale_factor * (1.0 + sin(true_at.abs())) / 2.0;
                let outwards = libm::hypot(x, y) / (2.0 * radius * at_pole);
                [1.0 / (at_pole * (1.0 + outwards * outwards)); 2]
            }
        };
        Some(ground.map(|metres| metres * self.unit))
    }
}

/// The fixed point of a correction for flattening. Each round gains two digits.
fn settled(step: impl Fn(f64) -> f64) -> f64 {
    (0..6).fold(0.0, |value, _| step(value))
}
