//! What a coordinate reference system says about distance on the ground.
//!
//! Only the size of a cell is wanted, not a reprojection. So `proj4rs` takes a short step each way on the map back to
//! the body's surface, and the step is measured there. That needs no datum and no central meridian.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};
use libm::{cos, sin};
use proj4rs::Proj;
use proj4rs::adaptors::transform_xyz;

/// Of the step, in radii of the body. A shorter one would show the tolerance of the inverse projections, and a
/// longer one the body's curve.
const STEP: f64 = 1e-4;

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

    pub fn proj_string(self) -> String {
        format!("+a={} +b={}", self.radius, self.radius * (1.0 - self.flattening))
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
        let place = DVec2::from(place) * self.unit - DVec2::from(self.false_origin);
        let ground = match self.proj_string() {
            Some(map) => self.measure(&map, place / self.scale_factor)? / self.scale_factor,
            None if self.projection == Projection::TrueToScale => DVec2::ONE,
            None if place.y.abs() < FRAC_PI_2 => self.ellipsoid.metres_per_radian(place.y).into(),
            None => return None,
        };
        Some((ground * self.unit).into())
    }

    /// In metres, and without the scale factor and the false origin. `None` if there is nothing to invert.
    fn proj_string(&self) -> Option<String> {
        let body = self.ellipsoid.proj_string();
        let sphere = Ellipsoid { flattening: 0.0, ..self.ellipsoid }.proj_string();
        let parallel = self.standard_parallel.unwrap_or(0.0).to_degrees();
        Some(match self.projection {
            Projection::Geographic | Projection::TrueToScale => return None,
            Projection::Equirectangular => {
                let origin = self.origin_latitude.unwrap_or(0.0).to_degrees();
                format!("+proj=eqc +lat_ts={parallel} +lat_0={origin} {sphere}")
            }
            Projection::Mercator => format!("+proj=merc +lat_ts={parallel} {body}"),
            Projection::WebMercator => format!("+proj=merc {sphere}"),
            Projection::CylindricalEqualArea => format!("+proj=cea +lat_ts={parallel} {body}"),
            Projection::PolarStereographic => {
                // The two poles measure alike.
                let true_at = self.standard_parallel.or(self.origin_latitude).unwrap_or(FRAC_PI_2);
                format!("+proj=stere +lat_0=90 +lat_ts={} {body}", true_at.abs().min(FRAC_PI_2).to_degrees())
            }
        })
    }

    /// Ground metres in a metre of the map along each of its axes.
    fn measure(&self, map: &str, place: DVec2) -> Option<DVec2> {
        let body = self.ellipsoid.proj_string();
        let map = Proj::from_proj_string(map).ok()?;
        let angles = Proj::from_proj_string(&format!("+proj=latlong {body}")).ok()?;
        let space = Proj::from_proj_string(&format!("+proj=geocent {body}")).ok()?;
        let on_body = |at: DVec2| {
            let (longitude, latitude, _) = transform_xyz(&map, &angles, at.x, at.y, 0.0).ok()?;
            let point = transform_xyz(&angles, &space, longitude, latitude, 0.0).ok()?;
            (latitude.abs() <= FRAC_PI_2).then(|| DVec3::from(point))
        };
        let step = self.ellipsoid.radius * STEP;
        let along = |axis: DVec2| {
            let half = axis * step / 2.0;
            Some(on_body(place - half)?.distance(on_body(place + half)?) / step)
        };
        Some(DVec2::new(along(DVec2::X)?, along(DVec2::Y)?))
    }
}

pub(crate) const FOOT_M: f64 = 0.3048;
pub(crate) const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;

pub(crate) fn names_web_mercator(text: &str) -> bool {
    let text = text.to_ascii_lowercase().replace(['_', '-'], " ");
    ["pseudo mercator", "web mercator", "popular visualisation", "google maps global", "mercator auxiliary"]
        .iter()
        .any(|name| text.contains(name))
}

/// Metres in a unit of height that is given by its name.
pub(crate) fn named_unit_m(name: &str) -> Option<f64> {
    match name.trim().to_ascii_lowercase().as_str() {
        "km" | "kilometre" | "kilometres" | "kilometer" | "kilometers" => Some(1000.0),
        "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
        "dm" | "decimetre" | "decimetres" | "decimeter" | "decimeters" => Some(0.1),
        "cm" | "centimetre" | "centimetres" | "centimeter" | "centimeters" => Some(0.01),
        "mm" | "millimetre" | "millimetres" | "millimeter" | "millimeters" => Some(0.001),
        "ft" | "foot" | "feet" => Some(FOOT_M),
        "us survey foot" | "us survey feet" | "ftus" | "us-ft" | "foot_us" => Some(SURVEY_FOOT_M),
        _ => None,
    }
}
