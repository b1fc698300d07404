//! The numbers of GeoTIFF's keys, and what EPSG's codes stand for.

use super::crs::{Crs, FOOT_M, Projection, SURVEY_FOOT_M};

pub(crate) const MODEL_TYPE: u16 = 1024;
pub(crate) const RASTER_TYPE: u16 = 1025;
pub(crate) const GEOGRAPHIC_SYSTEM: u16 = 2048;
pub(crate) const DATUM: u16 = 2050;
pub(crate) const ELLIPSOID_UNIT: u16 = 2052;
pub(crate) const ANGULAR_UNIT: u16 = 2054;
pub(crate) const SEMI_MAJOR_AXIS: u16 = 2057;
pub(crate) const SEMI_MINOR_AXIS: u16 = 2058;
pub(crate) const INVERSE_FLATTENING: u16 = 2059;
pub(crate) const PRIME_MERIDIAN: u16 = 2061;
pub(crate) const TO_WGS84: u16 = 2062;
pub(crate) const PROJECTED_SYSTEM: u16 = 3072;
pub(crate) const PROJECTED_CITATION: u16 = 3073;
pub(crate) const PROJECTION: u16 = 3074;
pub(crate) const PROJECTION_METHOD: u16 = 3075;
pub(crate) const LINEAR_UNIT: u16 = 3076;
pub(crate) const LINEAR_UNIT_SIZE: u16 = 3077;
pub(crate) const STANDARD_PARALLEL: u16 = 3078;
pub(crate) const SECOND_PARALLEL: u16 = 3079;
pub(crate) const ORIGIN_LATITUDE: u16 = 3081;
pub(crate) const FALSE_EASTING: u16 = 3082;
pub(crate) const FALSE_NORTHING: u16 = 3083;
pub(crate) const CENTRE_LATITUDE: u16 = 3089;
pub(crate) const SCALE_AT_ORIGIN: u16 = 3092;
pub(crate) const AZIMUTH: u16 = 3094;
pub(crate) const GRID_ANGLE: u16 = 3096;
pub(crate) const VERTICAL_SYSTEM: u16 = 4096;
pub(crate) const VERTICAL_UNIT: u16 = 4099;

// By its method, a projection gives these for its natural origin, its false origin or its centre.
pub(crate) const LATITUDES: [u16; 3] = [ORIGIN_LATITUDE, 3085, CENTRE_LATITUDE];
pub(crate) const LONGITUDES: [u16; 4] = [3095, 3080, 3084, 3088];
pub(crate) const EASTINGS: [u16; 3] = [FALSE_EASTING, 3086, 3090];
pub(crate) const NORTHINGS: [u16; 3] = [FALSE_NORTHING, 3087, 3091];
pub(crate) const SCALES: [u16; 2] = [SCALE_AT_ORIGIN, 3093];

pub(crate) const MODEL_PROJECTED: u16 = 1;
pub(crate) const MODEL_GEOGRAPHIC: u16 = 2;
pub(crate) const PIXEL_IS_AREA: u16 = 1;
pub(crate) const PIXEL_IS_POINT: u16 = 2;
pub(crate) const USER_DEFINED: u16 = 32767;
pub(crate) const IN_DOUBLES_TAG: u16 = 34736;
pub(crate) const IN_ASCII_TAG: u16 = 34737;
/// How ArcGIS and GDAL begin a citation that holds a whole coordinate system as WKT.
pub(crate) const WKT_CITATION: &str = "ESRI PE String = ";

/// The EPSG systems in wide use that are far from true to scale. A file gives only their code.
pub(crate) fn registered(code: u16) -> Option<Crs> {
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

/// As [`super::definition::Parameters::projection`] takes it.
pub(crate) fn method_name(code: u16) -> Option<&'static str> {
    Some(match code {
        1 => "tmerc",
        3 => "hotine",
        7 => "merc",
        8 | 9 => "lcc",
        10 => "laea",
        11 => "aea",
        12 => "aeqd",
        13 => "eqdc",
        14 => "stere",
        15 => "polar",
        16 => "sterea",
        17 => "eqc",
        18 => "cass",
        19 => "gnom",
        20 => "mill",
        21 => "ortho",
        22 => "poly",
        23 => "robin",
        24 => "sinu",
        26 => "nzmg",
        28 => "cea",
        9815 => "omerc",
        _ => return None,
    })
}

pub(crate) fn unit_metres(epsg_unit: u16) -> Option<f64> {
    match epsg_unit {
        9001 => Some(1.0),
        9002 => Some(FOOT_M),
        9003 => Some(SURVEY_FOOT_M),
        9036 => Some(1000.0),
        _ => None,
    }
}
