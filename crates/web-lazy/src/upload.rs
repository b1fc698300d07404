//! An elevation file on its way in.

use std::io::ErrorKind;

use burysu_engine::{ImportPlan, ImportSettings};
use burysu_formats::{FormatError, ReadOptions, Sidecars, read_elevation_with};
use wasm_bindgen::prelude::*;

/// Of the hillshade's longer side, in pixels.
const SHADE_SIDE: u32 = 512;
/// The mean slope at which the land is shaded, whatever its own is.
const SHADE_SLOPE: f32 = 0.45;

/// It is filled piece by piece, so that a large file is in memory only once.
#[wasm_bindgen]
pub struct Upload {
    name: String,
    bytes: Vec<u8>,
    /// The files that came with it, by name.
    others: Vec<(String, Vec<u8>)>,
}

#[wasm_bindgen]
pub struct Hillshade {
    pub width: u32,
    /// RGBA.
    #[wasm_bindgen(getter_with_clone)]
    pub pixels: Vec<u8>,
}

fn parse(settings: &str) -> Result<ImportSettings, JsError> {
    Ok(ImportSettings::parse(&serde_json::from_str::<Vec<_>>(settings)?)?)
}

#[wasm_bindgen]
impl Upload {
    pub fn begin(name: String, length: usize) -> Result<Self, JsError> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length).map_err(|_| JsError::new("there is not enough memory for it"))?;
        Ok(Self { name, bytes, others: Vec::new() })
    }

    pub fn push(&mut self, piece: &[u8]) {
        self.bytes.extend_from_slice(piece);
    }

    /// Offers a file that may belong to it, such as a `.prj`.
    #[wasm_bindgen(js_name = addSidecar)]
    pub fn add_sidecar(&mut self, name: String, bytes: Vec<u8>) {
        self.others.push((name, bytes));
    }

    fn sidecars(&self) -> Result<Sidecars, FormatError> {
        Sidecars::find(&self.name, &self.bytes, |wanted| {
            let found = self.others.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
            found.map(|(_, bytes)| bytes.clone()).ok_or_else(|| ErrorKind::NotFound.into())
        })
    }

    /// As JSON. It ends the upload's life.
    pub fn plan(self, settings: &str) -> Result<String, JsError> {
        let plan = ImportPlan::of(&self.name, &self.bytes, &self.sidecars()?, &parse(settings)?)?;
        drop(self);
        Ok(serde_json::to_string(&plan)?)
    }

    /// The whole file, lit from the north-west and tinted by height. Voids are clear.
    pub fn hillshade(&self, settings: &str) -> Result<Hillshade, JsError> {
        let options = ReadOptions { crop: None, longest_side: Some(SHADE_SIDE), ..parse(settings)?.read };
        let mut land = read_elevation_with(&self.name, &self.bytes, &self.sidecars()?, &options)?;
        let is_void = Vec::from_iter(land.samples.iter().map(|sample| sample.is_nan()));
        land.fill_voids();
        let width = land.width as usize;
        let heights = &land.samples;
        let rise = |at: usize| {
            let west = at - usize::from(!at.is_multiple_of(width));
            let east = at + usize::from(at % width + 1 < width);
            let north = at.checked_sub(width).unwrap_or(at);
            let south = if at + width < heights.len() { at + width } else { at };
            [heights[east] - heights[west], heights[south] - heights[north]]
        };
        let steepness =
            (0..heights.len()).map(rise).map(|[east, south]| east.hypot(south)).filter(|&each| each > 0.0);
        let (sum, count) = steepness.fold((0.0, 0.0), |(sum, count), each| (sum + each, count + 1.0));
        let gain = if sum > 0.0 { SHADE_SLOPE * count / sum } else { 0.0 };
        let low = heights.iter().copied().fold(f32::MAX, f32::min);
        let relief = (heights.iter().copied().fold(f32::MIN, f32::max) - low).max(1e-20);
        let pixel = |at: usize| {
            let [east, south] = rise(at).map(|each| each * gain);
            let light = (0.5 * (east + south) + 0.7) / (1.0 + east * east + south * south).sqrt();
            let altitude = ((heights[at] - low) / relief).clamp(0.0, 1.0);
            let [red, green, blue] =
                [(168.0, 255.0), (186.0, 243.0), (146.0, 222.0)].map(|(valley, summit)| {
                    ((valley + (summit - valley) * altitude) * (0.28 + 0.8 * light.max(0.0))) as u8
                });
            [red, green, blue, if is_void[at] { 0 } else { 255 }]
        };
        Ok(Hillshade { width: land.width, pixels: (0..heights.len()).flat_map(pixel).collect() })
    }
}
