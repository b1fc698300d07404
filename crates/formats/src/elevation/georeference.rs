//! A grid's place on Earth, and the ground distance between its samples.

use serde::{Deserialize, Serialize};

use super::crs::Crs;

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
}

impl Georeference {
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
}
