//! What GeoTIFF keys say about the coordinate system and the unit of height.

use super::wkt::Wkt;
use crate::elevation::crs::{Crs, Ellipsoid, Projection};
use crate::elevation::georeference::Georeference;

pub(super) const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
pub(super) const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ELLIPSOID_UNIT: u16 = 2052;
pub(super) const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
pub(super) const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION_METHOD: u16 = 3075;
pub(super) const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const ORIGIN_LATITUDE: u16 = 3081;
const FALSE_EASTING: u16 = 3082;
const FALSE_NORTHING: u16 = 3083;
const CENTRE_LATITUDE: u16 = 3089;
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

pub(super) const MODEL_PROJECTED: u16 = 1;
pub(super) const MODEL_GEOGRAPHIC: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;
const IN_DOUBLES_TAG: u16 = 34736;
const IN_ASCII_TAG: u16 = 34737;
/// How ArcGIS and GDAL begin a citation that holds a whole coordinate system as WKT.
const WKT_CITATION: &str = "ESRI PE String = ";

pub(super) const FOOT_M: f64 = 0.3048;
pub(super) const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;

impl Georeference {
    /// With area pixels and these keys in place of its own.
    pub(super) fn with_codes(self, codes: &[(u16, u16)]) -> Self {
        self.with_entries(codes.iter().map(|&(key, code)| [key, 0, 1, code]), String::new())
    }

    /// With a coordinate system given as WKT in place of its own.
    pub(super) fn with_wkt(self, wkt: &str) -> Self {
        let citation = format!("{WKT_CITATION}{}|", wkt.replace(|letter| letter < ' ' || letter == '|', " "));
        let length = citation.len().try_into().unwrap_or(u16::MAX);
        let entries = [[MODEL_TYPE, 0, 1, USER_DEFINED], [PROJECTED_CITATION, IN_ASCII_TAG, length, 0]];
        self.with_entries(entries.into_iter(), citation)
    }

    fn with_entries(self, entries: impl Iterator<Item = [u16; 4]>, geo_ascii: String) -> Self {
        let mut entries = Vec::from_iter(entries.chain([[RASTER_TYPE, 0, 1, PIXEL_IS_AREA]]));
        entries.sort_unstable();
        let geo_keys = [&[1, 1, 0, entries.len() as u16], entries.as_flattened()].concat();
        Self { transform: self.transform, geo_keys, geo_doubles: Vec::new(), geo_ascii }
    }

    fn cited_wkt(&self) -> Option<Wkt<'_>> {
        let (_, citation) = self.geo_ascii.split_once(WKT_CITATION)?;
        Wkt::parse(citation.split('|').next()?).ok()
    }

    /// The position of a key's value in the directory, and the tag that the value points into.
    fn find(&self, key: u16) -> Option<(usize, u16)> {
        let mut entries = self.geo_keys.as_chunks::<4>().0.iter().enumerate().skip(1);
        entries.find(|(_, entry)| entry[0] == key).map(|(index, entry)| (4 * index + 3, entry[1]))
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.find(key).filter(|&(_, tag)| tag == 0).map(|(at, _)| self.geo_keys[at])
    }

    fn number(&self, key: u16) -> Option<f64> {
        let (at, _) = self.find(key).filter(|&(_, tag)| tag == IN_DOUBLES_TAG)?;
        self.geo_doubles.get(usize::from(self.geo_keys[at])).copied()
    }

    /// Restates a transform that names pixel centres as one that names their corners.
    pub(super) fn with_area_pixels(mut self) -> Self {
        match self.find(RASTER_TYPE) {
            Some((at, 0)) if self.geo_keys[at] == PIXEL_IS_POINT => {
                self.geo_keys[at] = PIXEL_IS_AREA;
                self.reframed([-0.5; 2], [1.0; 2])
            }
            _ => self,
        }
    }

    /// The key directory for heights in metres: it says nothing of heights if it said that they were not.
    pub(crate) fn keys_in_metres(&self) -> Vec<u16> {
        let is_metric = self.height_unit_m().is_none_or(|metres| metres == 1.0);
        let Some((&[version, major, minor, _], entries)) = self.geo_keys.as_chunks::<4>().0.split_first()
        else {
            return Vec::new();
        };
        let kept =
            Vec::from_iter(entries.iter().copied().filter(|entry| is_metric || entry[0] < VERTICAL_SYSTEM));
        [&[version, major, minor, kept.len() as u16], kept.as_flattened()].concat()
    }

    /// The coordinate system, if the keys give at least its unit.
    pub(super) fn crs(&self) -> Option<Crs> {
        if let Some(crs) = self.cited_wkt().and_then(|wkt| wkt.crs().ok()) {
            return Some(crs);
        }
        let (model, projected) = (self.code(MODEL_TYPE), self.code(PROJECTED_SYSTEM));
        let is_geographic = model == Some(MODEL_GEOGRAPHIC)
            || (model.is_none() && projected.is_none() && self.code(GEOGRAPHIC_SYSTEM).is_some());
        let crs = if is_geographic {
            let degrees = match self.code(ANGULAR_UNIT) {
                Some(9101) => 1f64.to_degrees(),
                Some(9103) => 1.0 / 60.0,
                Some(9104) => 1.0 / 3600.0,
                Some(9105 | 9106) => 0.9,
                _ => 1.0,
            };
            Crs::new(Projection::Geographic, degrees.to_radians())
        } else if let Some(crs) = projected.and_then(registered) {
            crs
        } else if names_web_mercator(&self.geo_ascii) {
            return Some(Crs::new(Projection::WebMercator, 1.0));
        } else {
            self.user_defined(self.linear_unit_m()?)
        };
        Some(Crs { ellipsoid: self.ellipsoid().unwrap_or(crs.ellipsoid), ..crs })
    }

    fn ellipsoid(&self) -> Option<Ellipsoid> {
        let major = self.number(SEMI_MAJOR_AXIS).filter(|&major| major > 0.0)?;
        let radius = major * self.code(ELLIPSOID_UNIT).and_then(unit_metres).unwrap_or(1.0);
        Some(match self.number(SEMI_MINOR_AXIS) {
            Some(minor) => Ellipsoid { radius, flattening: 1.0 - minor / major },
            None => {
                Ellipsoid::from_inverse_flattening(radius, self.number(INVERSE_FLATTENING).unwrap_or(0.0))
            }
        })
    }

    fn linear_unit_m(&self) -> Option<f64> {
        let stated = self.code(LINEAR_UNIT).and_then(unit_metres).or_else(|| self.number(LINEAR_UNIT_SIZE));
        // GeoTIFF 1.1 gives only the system's code, but its name still says when it is in feet.
        let citation = self.geo_ascii.to_ascii_lowercase().replace(['_', '-'], " ");
        let map_name = citation.split(['+', '|']).next().unwrap_or_default();
        let named = [("(ftus)", SURVEY_FOOT_M), ("(ft)", FOOT_M), ("utm zone", 1.0)]
            .into_iter()
            .find(|(word, _)| map_name.contains(word));
        let is_utm = matches!(
            self.code(PROJECTED_SYSTEM),
            Some(25828..=25838 | 26901..=26923 | 32601..=32660 | 32701..=32760)
        );
        stated.or(named.map(|(_, metres)| metres)).or(is_utm.then_some(1.0))
    }

    fn user_defined(&self, unit: f64) -> Crs {
        let projection = match self.code(PROJECTION_METHOD) {
            Some(7) => Projection::Mercator,
            Some(15) => Projection::PolarStereographic,
            Some(17) => Projection::Equirectangular,
            Some(28) => Projection::CylindricalEqualArea,
            _ => Projection::TrueToScale,
        };
        let angle = |key| self.number(key).map(f64::to_radians);
        Crs {
            standard_parallel: angle(STANDARD_PARALLEL),
            origin_latitude: angle(ORIGIN_LATITUDE).or(angle(CENTRE_LATITUDE)),
            scale_factor: self.number(SCALE_AT_ORIGIN).unwrap_or(1.0),
            false_origin: [FALSE_EASTING, FALSE_NORTHING].map(|key| self.number(key).unwrap_or(0.0) * unit),
            ..Crs::new(projection, unit)
        }
    }

    /// Metres in a unit of height, where the keys say.
    pub(super) fn height_unit_m(&self) -> Option<f64> {
        self.code(VERTICAL_UNIT).and_then(unit_metres).or_else(|| match self.code(VERTICAL_SYSTEM)? {
            5702 | 6360 | 8052 | 10919 => Some(SURVEY_FOOT_M),
            6130..=6132 | 8050 | 8228 => Some(FOOT_M),
            0 | USER_DEFINED => None,
            _ => Some(1.0),
        })
    }
}

/// The EPSG systems in wide use that are far from true to scale. A file gives only their code.
fn registered(code: u16) -> Option<Crs> {
    let true_at = |projection, degrees: f64| Crs {
        standard_parallel: Some(degrees.to_radians()),
        ..Crs::new(projection, 1.0)
    };
    Some(match code {
        3785 | 3857 => Crs::new(Projection::WebMercator, 1.0),
        3349 | 3395 | 3832 => true_at(Projection::Mercator, 0.0),
        3994 => true_at(Projection::Mercator, 41.0),
        3786 | 4087 | 4088 | 32662 | 32663 => true_at(Projection::Equirectangular, 0.0),
        3410 | 3975 | 6933 => true_at(Projection::CylindricalEqualArea, 30.0),
        3411..=3413 | 3976 => true_at(Projection::PolarStereographic, 70.0),
        3031 | 3995 => true_at(Projection::PolarStereographic, 71.0),
        3996 => true_at(Projection::PolarStereographic, 75.0),
        9354 => true_at(Projection::PolarStereographic, 65.0),
        _ => return None,
    })
}

pub(super) fn names_web_mercator(text: &str) -> bool {
    let text = text.to_ascii_lowercase().replace(['_', '-'], " ");
    ["pseudo mercator", "web mercator", "popular visualisation", "google maps global", "mercator auxiliary"]
        .iter()
        .any(|name| text.contains(name))
}

/// Metres in a unit of height that is given by its name.
pub(super) fn named_unit_m(name: &str) -> Option<f64> {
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

fn unit_metres(epsg_unit: u16) -> Option<f64> {
    match epsg_unit {
        9001 => Some(1.0),
        9002 => Some(FOOT_M),
        9003 => Some(SURVEY_FOOT_M),
        9036 => Some(1000.0),
        _ => None,
    }
}
