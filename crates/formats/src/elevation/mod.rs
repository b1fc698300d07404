//! A grid of heights as a file stored it, and what can be done to it before it becomes terrain.

pub(crate) mod coordinates;
pub(crate) mod crs;
mod definition;
pub(crate) mod geokeys;
pub(crate) mod georeference;
pub(crate) mod globe_grid;
pub(crate) mod range;
pub(crate) mod reduce;
mod smooth;
mod voids;
pub(crate) mod wkt;

use serde::Serialize;

/// What a stored value measures.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HeightUnit {
    /// A stored value `v` is `v * scale + offset` metres. The scale is above zero.
    Metres { scale: f64, offset: f64 },
    /// Integer picture levels from 0 to `full_scale`, with the altitudes of those two if a manifest gives them.
    Levels { full_scale: u32, range_m: Option<[f64; 2]> },
    /// Values with no scale, such as floats from 0 to 1.
    Unknown,
}

impl HeightUnit {
    /// The scale and the offset that turn a stored value into metres, where they are known.
    pub fn to_metres(self) -> Option<[f64; 2]> {
        match self {
            Self::Metres { scale, offset } => Some([scale, offset]),
            Self::Levels { full_scale, range_m } => {
                range_m.map(|[low, high]| [(high - low) / f64::from(full_scale), low])
            }
            Self::Unknown => None,
        }
    }
}

/// What a file says about the sea.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Sea {
    #[default]
    Unstated,
    /// The land was exported without one.
    Absent,
    /// The land lies on another body, where 0 m is no shore.
    OffEarth,
    /// Its altitude in metres.
    At(f64),
}

/// What a file's header says of its grid.
#[derive(Debug, Clone)]
pub(crate) struct GridInfo {
    pub size: [u32; 2],
    /// With its north-west corner first.
    pub place: Option<georeference::Georeference>,
}

/// The heights in an elevation file. N samples span N - 1 cells.
#[derive(Debug, Clone)]
pub struct Elevation {
    pub width: u32,
    pub height: u32,
    /// The first band's stored values, row 0 north, NaN for a void.
    pub samples: Vec<f32>,
    /// True ground metres between samples, eastwards then southwards.
    pub cell_m: Option<[f64; 2]>,
    pub unit: HeightUnit,
    /// The grid's place on Earth, as a GeoTIFF would state it.
    pub georeference: Option<serde_json::Value>,
    /// The part that was read, before any reduction.
    pub summary: Summary,
    /// Samples across and down in the whole file, before any crop.
    pub whole: [u32; 2],
    pub sea: Sea,
    /// The names of the files beside it that were used.
    pub sidecars: Vec<String>,
    /// Guesses and doubts, each a sentence for the user.
    pub warnings: Vec<String>,
}

/// What `burysu inspect` reports. Heights are metres where the unit is [`HeightUnit::Metres`], and otherwise as
/// stored. Voids are left out of the range and the mean.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Summary {
    pub width: u32,
    pub height: u32,
    pub min: f64,
    pub max: f64,
    pub mean: f64,
    /// The number of voids.
    pub nodata: usize,
    pub cell_m: Option<[f64; 2]>,
    /// North-west, north-east, south-west, south-east; `None` for a void.
    pub corners: [Option<f64>; 4],
}

impl Elevation {
    /// Replaces every void. Other samples are untouched.
    ///
    /// Open sea becomes a floor just under the lowest land; any other hole is closed smoothly from its rim.
    pub fn fill_voids(&mut self) {
        if self.summary.nodata > 0 && self.is_whole_grid() {
            if self.sea != Sea::OffEarth {
                voids::lay_floor(&mut self.samples, self.width as usize, self.unit.to_metres());
            }
            voids::close_holes(&mut self.samples, self.width as usize);
        }
    }

    /// Smooths away the terraces of coarse levels. No sample moves by more than half a level.
    pub fn smooth_terraces(&mut self) {
        if self.is_whole_grid() {
            smooth::remove_terraces(&mut self.samples, self.width as usize);
        }
    }

    /// `None` if it lies nowhere on a globe.
    pub fn centre(&self) -> Option<coordinates::LatLon> {
        let place = georeference::Georeference::from_json(self.georeference.as_ref()?)?;
        place.system()?.to_lat_lon(place.locate(f64::from(self.width) / 2.0, f64::from(self.height) / 2.0))
    }

    /// The fields are public, so they may disagree.
    fn is_whole_grid(&self) -> bool {
        self.width.min(self.height) >= 2
            && self.samples.len() as u64 == u64::from(self.width) * u64::from(self.height)
    }
}
