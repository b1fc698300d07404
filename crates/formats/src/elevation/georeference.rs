//! A grid's place on Earth, and the ground distance between its samples.
//!
//! Whatever a file had (a world file, a `.prj`, an SRTM name) is restated as a GeoTIFF would have it: an affine
//! transform and a directory of keys. So there is one form to measure, to store in a document and to export again.

use serde::{Deserialize, Serialize};

use super::coordinates::{CoordinateSystem, WEB_MERCATOR, WGS84, epsg_code};
use super::crs::{Crs, Ellipsoid, FOOT_M, Projection, SURVEY_FOOT_M, names_web_mercator};
use super::definition::{self, Parameters};
use super::geokeys::*;
use super::wkt::Wkt;
use crate::FormatError;

/// A grid's place on a map, as a GeoTIFF states it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Georeference {
    /// GDAL's affine transform: x = `[0] + column * [1] + row * [2]` and y = `[3] + column * [4] + row * [5]`,
    /// where (0, 0) is the outer corner of the first sample's pixel.
    pub(crate) transform: [f64; 6],
    /// GeoTIFF's key directory and its two parameter tags; empty where the file named no coordinate system.
    pub(crate) geo_keys: Vec<u16>,
    pub(crate) geo_doubles: Vec<f64>,
    pub(crate) geo_ascii: String,
    /// The keys as a PROJ string, worked out when the file was read, since that takes the EPSG table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) system: Option<String>,
}

impl Georeference {
    /// With GDAL's affine transform, and no coordinate system.
    pub fn new(transform: [f64; 6]) -> Self {
        Self { transform, ..Self::default() }
    }

    /// For land that lies nowhere on Earth: plain metres east and north of its centre.
    pub fn local([east, south]: [f64; 2], [width, height]: [u32; 2]) -> Self {
        let [west, north] = [-east * f64::from(width) / 2.0, south * f64::from(height) / 2.0];
        // Area pixels, and metres as the linear unit.
        let geo_keys = vec![1, 1, 0, 2, 1025, 0, 1, 1, 3076, 0, 1, 9001];
        Self { transform: [west, east, 0.0, north, 0.0, -south], geo_keys, ..Self::default() }
    }

    /// From the form in which [`crate::Elevation`] and documents hold it.
    pub fn from_json(json: &serde_json::Value) -> Option<Self> {
        Self::deserialize(json).ok()
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }

    /// The map position of a fractional column and row. Sample (0, 0) is the centre of the first pixel.
    pub fn to_map(&self, [column, row]: [f64; 2]) -> [f64; 2] {
        self.locate(column + 0.5, row + 0.5)
    }

    /// The inverse of [`Self::to_map`]. `None` if the cells have no area.
    pub fn to_sample(&self, position: [f64; 2]) -> Option<[f64; 2]> {
        let [x, x_by_column, x_by_row, y, y_by_column, y_by_row] = self.transform;
        let [x, y] = [position[0] - x, position[1] - y];
        let area = x_by_column * y_by_row - x_by_row * y_by_column;
        let pixel = [(x * y_by_row - y * x_by_row) / area, (y * x_by_column - x * y_by_column) / area];
        pixel.iter().all(|value| value.is_finite()).then(|| pixel.map(|value| value - 0.5))
    }

    /// `None` if the grid lies nowhere on a globe. It needs no table, so the page's first module may call it.
    pub fn system(&self) -> Option<CoordinateSystem> {
        CoordinateSystem::from_proj_string(&self.system.clone().or_else(|| self.plain_definition())?)
    }

    /// Of the body that the file names, even where its projection is not known.
    pub fn radius_m(&self) -> Option<f64> {
        Some(self.crs()?.ellipsoid.radius)
    }

    /// For what 1.0 stored, which is only the keys: degrees, UTM and Web Mercator.
    fn plain_definition(&self) -> Option<String> {
        let utm = |zone, is_south| Some(definition::utm(zone, is_south) + " +datum=WGS84");
        let citation = self.geo_ascii.to_ascii_lowercase().replace('_', " ");
        let is_wgs84_text = citation.contains("6378137");
        match self.code(PROJECTED_SYSTEM).unwrap_or(USER_DEFINED) {
            _ if self.code(MODEL_TYPE) == Some(MODEL_GEOGRAPHIC) => {
                matches!(self.code(ANGULAR_UNIT), None | Some(9102)).then(|| {
                    self.ellipsoid()
                        .map_or(WGS84.into(), |body| format!("+proj=longlat {}", body.proj_string()))
                })
            }
            _ if self.code(LINEAR_UNIT).is_some_and(|unit| unit != 9001) => None,
            code @ (25828..=25838 | 26901..=26923 | 32601..=32660) => utm(code % 100, false),
            code @ 32701..=32760 => utm(code % 100, true),
            3785 | 3857 => Some(WEB_MERCATOR.into()),
            _ if names_web_mercator(&citation) => Some(WEB_MERCATOR.into()),
            _ if is_wgs84_text && citation.contains("= geogcs[") => Some(WGS84.into()),
            _ if is_wgs84_text && !citation.contains("foot") => {
                let (_, rest) = citation.split_once("utm zone ")?;
                let end = rest.find(['n', 's'])?;
                utm(rest[..end].parse().ok()?, rest[end..].starts_with('s'))
            }
            _ => None,
        }
    }

    /// With its keys worked out as a PROJ string, where they name a system that can be used.
    pub(crate) fn resolved(self) -> Self {
        let by_text = self.cited_wkt().and_then(|wkt| wkt.definition().ok());
        let is_usable = |definition: &String| CoordinateSystem::from_proj_string(definition).is_some();
        Self { system: by_text.or_else(|| self.definition_of_keys()).filter(is_usable), ..self }
    }

    /// With another coordinate system, as [`CoordinateSystem::parse`] takes it. The numbers stay as they are.
    pub fn in_named_system(self, text: &str) -> Result<Self, FormatError> {
        let system = CoordinateSystem::parse(text)?;
        let place = match epsg_code(text).map(|code| code as u16) {
            Some(code) if system.is_geographic() => {
                self.with_codes(&[(MODEL_TYPE, MODEL_GEOGRAPHIC), (GEOGRAPHIC_SYSTEM, code)])
            }
            Some(code) => self.with_codes(&[(MODEL_TYPE, MODEL_PROJECTED), (PROJECTED_SYSTEM, code)]),
            None if text.contains('[') => self.with_wkt(text),
            None => self.with_wkt(&system.to_wkt()),
        };
        Ok(Self { system: Some(system.proj_string().into()), ..place })
    }

    fn definition_of_keys(&self) -> Option<String> {
        if let Some(crs) = self.crs_of_keys().filter(|crs| crs.projection == Projection::Geographic) {
            return Some(definition::in_unit(&format!("+proj=longlat {}", self.datum()), crs.unit));
        }
        let unit = self.code(LINEAR_UNIT).and_then(unit_metres).or_else(|| self.number(LINEAR_UNIT_SIZE));
        if let Some(registered) = self.code(PROJECTED_SYSTEM).and_then(definition::of_epsg) {
            // As in GDAL, a stated unit overrules the code's own.
            return Some(unit.map(|unit| definition::in_unit(&registered, unit)).unwrap_or(registered));
        }
        if names_web_mercator(&self.geo_ascii) {
            return Some(WEB_MERCATOR.into());
        }
        let unit = unit.unwrap_or(1.0);
        let projection = match self.code(PROJECTION) {
            Some(code @ (16001..=16060 | 16101..=16160)) => definition::utm(code % 100, code > 16100),
            _ => {
                let first = |keys: &[u16]| keys.iter().find_map(|&key| self.number(key));
                let parameters = Parameters {
                    latitude: first(&LATITUDES),
                    longitude: first(&LONGITUDES),
                    parallels: [STANDARD_PARALLEL, SECOND_PARALLEL].map(|key| self.number(key)),
                    scale: first(&SCALES),
                    false_origin: [EASTINGS, NORTHINGS].map(|keys| Some(first(&keys)? * unit)),
                    azimuth: self.number(AZIMUTH),
                    grid_angle: self.number(GRID_ANGLE),
                };
                parameters.projection(method_name(self.code(PROJECTION_METHOD)?)?)
            }
        };
        Some(definition::in_unit(&format!("{projection} {}", self.datum()), unit))
    }

    /// The words of a PROJ string that give the body and its datum.
    fn datum(&self) -> String {
        // A datum's code is 2000 above that of its longitude and latitude.
        let by_datum = self.code(DATUM).filter(|code| (6000..7000).contains(code)).map(|code| code - 2000);
        let mut codes = [self.code(GEOGRAPHIC_SYSTEM), by_datum].into_iter().flatten();
        codes.find_map(definition::datum_of_epsg).unwrap_or_else(|| {
            let body = self.ellipsoid().unwrap_or(Ellipsoid::WGS84).proj_string();
            let shift = self.numbers(TO_WGS84).and_then(definition::shift).unwrap_or_default();
            let meridian = self.number(PRIME_MERIDIAN).filter(|&degrees| degrees != 0.0);
            body + &shift + &meridian.map(|degrees| format!(" +pm={degrees}")).unwrap_or_default()
        })
    }

    pub(crate) fn locate(&self, column: f64, row: f64) -> [f64; 2] {
        let [x, x_by_column, x_by_row, y, y_by_column, y_by_row] = self.transform;
        [x + column * x_by_column + row * x_by_row, y + column * y_by_column + row * y_by_row]
    }

    /// Moves the origin to a pixel position and multiplies the steps along each axis.
    pub(crate) fn reframed(mut self, [column, row]: [f64; 2], [across, down]: [f64; 2]) -> Self {
        let [x, y] = self.locate(column, row);
        let old = self.transform;
        self.transform = [x, old[1] * across, old[2] * down, y, old[4] * across, old[5] * down];
        self
    }

    /// The part of the grid that begins at a column and a row.
    pub fn starting_at(self, sample: [u32; 2]) -> Self {
        self.reframed(sample.map(f64::from), [1.0; 2])
    }

    /// Another number of samples, with the corner samples' centres where they were.
    pub fn respaced(self, before: [u32; 2], after: [u32; 2]) -> Self {
        let stretch = [0, 1].map(|axis| f64::from(before[axis] - 1) / f64::from(after[axis] - 1));
        self.reframed(stretch.map(|factor| 0.5 - factor / 2.0), stretch)
    }

    /// Whether the columns run west, and whether the rows run north.
    pub(crate) fn reversed_axes(&self) -> [bool; 2] {
        [self.transform[1] < 0.0, self.transform[5] > 0.0]
    }

    /// The same grid with its north-west corner first.
    pub(crate) fn north_up(self, size: [u32; 2]) -> Self {
        let reversed = self.reversed_axes();
        let origin = [0, 1].map(|axis| if reversed[axis] { size[axis].into() } else { 0.0 });
        self.reframed(origin, reversed.map(|is_reversed| if is_reversed { -1.0 } else { 1.0 }))
    }

    /// Ground metres along a row and a column at the grid's centre, if the numbers make sense.
    pub(crate) fn cell_m(&self, crs: &Crs, [width, height]: [u32; 2]) -> Option<[f64; 2]> {
        let [east, north] =
            crs.ground_per_unit(self.locate(f64::from(width) / 2.0, f64::from(height) / 2.0))?;
        let step = |axis: usize| libm::hypot(self.transform[axis] * east, self.transform[axis + 3] * north);
        let cell = [step(1), step(2)];
        cell.iter().all(|side| (1e-6..1e7).contains(side)).then_some(cell)
    }

    /// For files that name no coordinate system. `relief` is in metres, where that is known.
    ///
    /// A degree is 111 km, so the wrong unit makes either a needle or a plain that is flatter than any on Earth.
    pub(crate) fn looks_like_degrees(&self, [width, height]: [u32; 2], relief: Option<f64>) -> bool {
        /// No site is this many times as high as it is wide, and hardly any land has so few metres to a degree.
        const NEEDLE: f64 = 5.0;
        let cell = libm::hypot(self.transform[1], self.transform[4]);
        let [[west, north], [east, south]] =
            [self.locate(0.0, 0.0), self.locate(width.into(), height.into())];
        let is_on_globe = west.abs().max(east.abs()) <= 360.5 && north.abs().max(south.abs()) <= 90.5;
        let is_at_origin = west.abs() <= cell && north.abs().min(south.abs()) <= cell;
        let is_needle = relief.map(|relief| relief > NEEDLE * cell * f64::from(width.max(height)));
        is_on_globe
            && match cell {
                ..0.001 => true,
                ..0.1 => is_needle.unwrap_or(!is_at_origin),
                ..=1.0 => is_needle == Some(true) && !is_at_origin,
                _ => false,
            }
    }

    /// With area pixels and these keys in place of its own.
    pub(crate) fn with_codes(self, codes: &[(u16, u16)]) -> Self {
        self.with_entries(codes.iter().map(|&(key, code)| [key, 0, 1, code]), String::new())
    }

    /// With a coordinate system given as WKT in place of its own.
    pub(crate) fn with_wkt(self, wkt: &str) -> Self {
        let citation = format!("{WKT_CITATION}{}|", wkt.replace(|letter| letter < ' ' || letter == '|', " "));
        let length = citation.len().try_into().unwrap_or(u16::MAX);
        let entries = [[MODEL_TYPE, 0, 1, USER_DEFINED], [PROJECTED_CITATION, IN_ASCII_TAG, length, 0]];
        self.with_entries(entries.into_iter(), citation)
    }

    fn with_entries(self, entries: impl Iterator<Item = [u16; 4]>, geo_ascii: String) -> Self {
        let mut entries = Vec::from_iter(entries.chain([[RASTER_TYPE, 0, 1, PIXEL_IS_AREA]]));
        entries.sort_unstable();
        let geo_keys = [&[1, 1, 0, entries.len() as u16], entries.as_flattened()].concat();
        Self { transform: self.transform, geo_keys, geo_ascii, ..Self::default() }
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
        self.numbers(key)?.first().copied()
    }

    fn numbers(&self, key: u16) -> Option<&[f64]> {
        let (at, _) = self.find(key).filter(|&(_, tag)| tag == IN_DOUBLES_TAG)?;
        self.geo_doubles.get(self.geo_keys[at].into()..)?.get(..self.geo_keys[at - 1].into())
    }

    /// Restates a transform that names pixel centres as one that names their corners.
    pub(crate) fn with_area_pixels(mut self) -> Self {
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

    /// How to measure the map, if at least its unit is known.
    pub(crate) fn crs(&self) -> Option<Crs> {
        let by_keys = self.crs_of_keys();
        // The keys may hold only a code, which hides the unit, the body and a scale that is far from true.
        let by_system = || Some(CoordinateSystem::from_proj_string(self.system.as_ref()?)?.crs());
        by_keys.filter(|crs| crs.projection != Projection::TrueToScale).or_else(by_system).or(by_keys)
    }

    fn crs_of_keys(&self) -> Option<Crs> {
        if let Some(crs) = self.cited_wkt().and_then(|wkt| wkt.crs().ok()) {
            return Some(crs);
        }
        let model = self.code(MODEL_TYPE);
        let projected = self.code(PROJECTED_SYSTEM);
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
    pub(crate) fn height_unit_m(&self) -> Option<f64> {
        self.code(VERTICAL_UNIT).and_then(unit_metres).or_else(|| match self.code(VERTICAL_SYSTEM)? {
            5702 | 6360 | 8052 | 10919 => Some(SURVEY_FOOT_M),
            6130..=6132 | 8050 | 8228 => Some(FOOT_M),
            0 | USER_DEFINED => None,
            _ => Some(1.0),
        })
    }
}
