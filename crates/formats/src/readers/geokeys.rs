//! What GeoTIFF keys say about units on the map and in height.

use crate::elevation::georeference::{Georeference, MapUnit};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_UNIT: u16 = 4099;

const MODEL_PROJECTED: u16 = 1;
const MODEL_GEOGRAPHIC: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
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
        match stated {
            Some(metres) => Some(MapUnit::Metres(metres)),
            None if model == Some(MODEL_PROJECTED) || projected.is_some() => Some(MapUnit::Metres(1.0)),
            None => self.code(GEOGRAPHIC_SYSTEM).map(|_| MapUnit::Degrees),
        }
    }

    /// Metres in a unit of height, where the keys say.
    pub(super) fn height_unit_m(&self) -> Option<f64> {
        self.code(VERTICAL_UNIT).and_then(unit_metres)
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
