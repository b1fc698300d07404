//! What GeoTIFF keys say about units on the map and in height.

use crate::elevation::georeference::{Georeference, MapUnit};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const MODEL_GEOGRAPHIC: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;
const IN_DOUBLES_TAG: u16 = 34736;

pub(super) const FOOT_M: f64 = 0.3048;
pub(super) const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;

impl Georeference {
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

    pub(super) fn map_unit(&self) -> Option<MapUnit> {
        let (model, projected) = (self.code(MODEL_TYPE), self.code(PROJECTED_SYSTEM));
        if model == Some(MODEL_GEOGRAPHIC) {
            return Some(MapUnit::Degrees);
        }
        let citation = self.geo_ascii.to_ascii_lowercase().replace(['_', '-'], " ");
        let names =
            ["pseudo mercator", "web mercator", "popular visualisation", "google maps global mercator"];
        if matches!(projected, Some(3857 | 3785 | 3395)) || names.iter().any(|name| citation.contains(name)) {
            return Some(MapUnit::WebMercator);
        }
        let stated = self.code(LINEAR_UNIT).and_then(unit_metres).or_else(|| self.number(LINEAR_UNIT_SIZE));
        // GeoTIFF 1.1 gives only the system's code, but its name still says when it is in feet.
        let map_name = citation.split(['+', '|']).next().unwrap_or_default();
        let named = [("(ftus)", SURVEY_FOOT_M), ("(ft)", FOOT_M), ("utm zone", 1.0)]
            .into_iter()
            .find(|(word, _)| map_name.contains(word));
        let is_utm = matches!(projected, Some(25828..=25838 | 26901..=26923 | 32601..=32660 | 32701..=32760));
        let is_geographic = model.is_none() && projected.is_none() && self.code(GEOGRAPHIC_SYSTEM).is_some();
        let metres = stated.or(named.map(|(_, metres)| metres)).or(is_utm.then_some(1.0));
        metres.map(MapUnit::Metres).or(is_geographic.then_some(MapUnit::Degrees))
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

fn unit_metres(epsg_unit: u16) -> Option<f64> {
    match epsg_unit {
        9001 => Some(1.0),
        9002 => Some(FOOT_M),
        9003 => Some(SURVEY_FOOT_M),
        9036 => Some(1000.0),
        _ => None,
    }
}
