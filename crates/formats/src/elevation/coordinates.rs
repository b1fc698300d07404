//! Latitude and longitude, and the coordinate systems that lay them out on a map.

use std::fmt;

use proj4rs::Proj;
use proj4rs::adaptors::transform_xyz;
use serde::{Deserialize, Serialize};

use super::crs::{Crs, Ellipsoid, Projection};
use super::definition;
use super::wkt::Wkt;
use crate::FormatError;
use crate::text::quoted;

pub(crate) const WGS84: &str = "+proj=longlat +datum=WGS84";
pub(crate) const WEB_MERCATOR: &str = "+proj=merc +a=6378137 +b=6378137";

/// Degrees north and east: of WGS 84 on Earth, and of the body's own system elsewhere.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LatLon {
    pub latitude: f64,
    pub longitude: f64,
}

impl LatLon {
    /// Along the surface of a sphere, in the unit of its radius.
    pub fn distance(self, other: Self, radius: f64) -> f64 {
        let haversine = |degrees: f64| libm::sin(degrees.to_radians() / 2.0).powi(2);
        let narrowing = libm::cos(self.latitude.to_radians()) * libm::cos(other.latitude.to_radians());
        let chord = haversine(other.latitude - self.latitude)
            + narrowing * haversine(other.longitude - self.longitude);
        2.0 * radius * libm::asin(chord.sqrt().min(1.0))
    }
}

/// As it is typed: `46.55800,7.83500`.
impl fmt::Display for LatLon {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.5},{:.5}", self.latitude, self.longitude)
    }
}

/// A map's coordinate system. A position on the map is `[x, y]` in its own unit: `[longitude, latitude]` if it is
/// geographic.
#[derive(Clone)]
pub struct CoordinateSystem {
    definition: String,
    map: Proj,
    globe: Proj,
    /// Metres in a unit of the map, or radians if it is geographic.
    unit: f64,
}

impl CoordinateSystem {
    /// From `EPSG:N`, a PROJ string or well-known text. It brings the EPSG table with it, so the page's first module
    /// must not reach it.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        let definition = match epsg_code(text) {
            Some(code) => u16::try_from(code)
                .ok()
                .and_then(definition::of_epsg)
                .ok_or_else(|| "that code is not known; give its PROJ string or well-known text".to_owned()),
            None if text.contains('[') => Wkt::parse(text).and_then(|wkt| wkt.definition()),
            None if text.contains("+proj=") => Ok(definition::without_grids(text)),
            None => Err("write a code such as EPSG:32633, a PROJ string or well-known text".into()),
        };
        definition.and_then(|definition| Self::new(&definition)).map_err(|cause| {
            FormatError::Options(format!("the coordinate system {} cannot be used: {cause}", quoted(text)))
        })
    }

    /// Needs no table.
    pub fn from_proj_string(definition: &str) -> Option<Self> {
        Self::new(definition).ok()
    }

    fn new(definition: &str) -> Result<Self, String> {
        let read = |text| Proj::from_proj_string(text).map_err(|error| error.to_string().to_lowercase());
        let map = read(definition)?;
        if map.is_geocent() || !map.has_inverse() || !map.has_forward() {
            return Err("it is no map".into());
        }
        let is_in_degrees = map.is_latlong() && !definition.contains("+to_meter=");
        let unit = if is_in_degrees { 1f64.to_radians() } else { map.to_meter() };
        if !(unit.is_normal() && unit > 0.0 && map.ellipse_parameters().0.is_normal()) {
            return Err("its unit or its body has no size".into());
        }
        Ok(Self { definition: definition.into(), map, globe: read(WGS84)?, unit })
    }

    pub fn proj_string(&self) -> &str {
        &self.definition
    }

    pub fn is_geographic(&self) -> bool {
        self.map.is_latlong()
    }

    /// Of the body, at its equator.
    pub fn radius_m(&self) -> f64 {
        self.map.ellipse_parameters().0
    }

    pub fn is_earth(&self) -> bool {
        self.ellipsoid().is_earth()
    }

    /// The longitude lies within ±180°. `None` off the map.
    pub fn to_lat_lon(&self, position: [f64; 2]) -> Option<LatLon> {
        let [x, y] = position.map(|value| value * self.radians_per_unit());
        let (longitude, latitude, _) = transform_xyz(&self.map, &self.globe, x, y, 0.0).ok()?;
        let [latitude, longitude] = [latitude, longitude].map(f64::to_degrees);
        (latitude.abs() <= 90.000_001 && longitude.is_finite())
            .then(|| LatLon { latitude: latitude.clamp(-90.0, 90.0), longitude: wrapped(longitude, 360.0) })
    }

    /// `None` where the map cannot show the place.
    pub fn from_lat_lon(&self, place: LatLon) -> Option<[f64; 2]> {
        let [x, y] = [wrapped(place.longitude, 360.0), place.latitude].map(f64::to_radians);
        let (x, y, _) = transform_xyz(&self.globe, &self.map, x, y, 0.0).ok()?;
        (place.latitude.abs() <= 90.0 && x.is_finite() && y.is_finite())
            .then(|| [x, y].map(|value| value / self.radians_per_unit()))
    }

    /// How far x runs once round the body, on a map whose meridians are upright.
    pub(crate) fn period(&self) -> Option<f64> {
        if self.is_geographic() {
            return Some(std::f64::consts::TAU / self.unit);
        }
        ["merc", "webmerc", "eqc", "cea", "mill"].contains(&self.map.projname()).then_some(())?;
        let middle = self.map.longitude_of_origin().to_degrees();
        let x = |east| Some(self.from_lat_lon(LatLon { latitude: 0.0, longitude: middle + east })?[0]);
        Some(4.0 * (x(45.0)? - x(-45.0)?).abs())
    }

    /// What it says about distance on the ground.
    pub(crate) fn crs(&self) -> Crs {
        let origin_latitude = self.map.latitude_of_origin();
        let ellipsoid = self.ellipsoid();
        let projection = match self.map.projname() {
            _ if self.is_geographic() => Projection::Geographic,
            "merc" | "webmerc" if ellipsoid == (Ellipsoid { flattening: 0.0, ..Ellipsoid::WGS84 }) => {
                return Crs::new(Projection::WebMercator, self.unit);
            }
            "merc" => Projection::Mercator,
            "eqc" => Projection::Equirectangular,
            "cea" => Projection::CylindricalEqualArea,
            "stere" | "ups" if origin_latitude.abs() > 1.57 => Projection::PolarStereographic,
            _ => Projection::TrueToScale,
        };
        let true_at = self.definition.split(' ').find_map(|word| word.strip_prefix("+lat_ts=")?.parse().ok());
        let standard_parallel = true_at.filter(|&degrees: &f64| degrees.abs() < 90.0).map(f64::to_radians);
        Crs {
            projection,
            unit: self.unit,
            ellipsoid,
            standard_parallel,
            origin_latitude: Some(origin_latitude),
            scale_factor: if standard_parallel.is_some() { 1.0 } else { self.map.scaling_factor() },
            false_origin: [self.map.false_easting(), self.map.false_northing()],
        }
    }

    /// Well-known text that carries the PROJ string, as GDAL writes a system that has no other form.
    pub(crate) fn to_wkt(&self) -> String {
        let Ellipsoid { radius, flattening } = self.ellipsoid();
        let inverse = if flattening == 0.0 { 0.0 } else { flattening.recip() };
        let body =
            format!(r#"DATUM["unknown",SPHEROID["unknown",{radius},{inverse}]],PRIMEM["Greenwich",0]"#);
        let end = format!(r#"UNIT["unknown",{}],EXTENSION["PROJ4","{}"]"#, self.unit, self.definition);
        match self.is_geographic() {
            true => format!(r#"GEOGCS["unknown",{body},{end}]"#),
            false => format!(
                r#"PROJCS["unknown",GEOGCS["unknown",{body},UNIT["degree",0.0174532925199433]],PROJECTION["custom_proj4"],{end}]"#
            ),
        }
    }

    fn ellipsoid(&self) -> Ellipsoid {
        let (radius, polar) = self.map.ellipse_parameters();
        Ellipsoid { radius, flattening: 1.0 - polar / radius }
    }

    /// `proj4rs` applies a unit of length itself, but takes angles only as radians.
    fn radians_per_unit(&self) -> f64 {
        if self.is_geographic() { self.unit } else { 1.0 }
    }
}

impl fmt::Debug for CoordinateSystem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.definition)
    }
}

impl PartialEq for CoordinateSystem {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}

/// Of `EPSG:32633`, or of the bare number. That of the heights, as in `EPSG:32633+5773`, is left out.
pub(crate) fn epsg_code(text: &str) -> Option<u32> {
    let text = text.trim().to_ascii_lowercase();
    text.trim_start_matches("epsg").trim_start_matches([':', ' ']).split('+').next()?.parse().ok()
}

/// Within half a period of zero.
pub(crate) fn wrapped(value: f64, period: f64) -> f64 {
    if value.abs() <= period / 2.0 { value } else { value - (value / period).round() * period }
}
