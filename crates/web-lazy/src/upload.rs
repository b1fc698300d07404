//! Elevation files on their way in.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::rc::Rc;

use burysu_engine::{ImportPlan, ImportSettings, ImportSource, TileServer};
use burysu_formats::{Files, TileAddress, WebTiles};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

/// Of the hillshade's longer side, in pixels.
const SHADE_SIDE: u32 = 512;
/// The mean slope at which the land is shaded, whatever its own is.
const SHADE_SLOPE: f32 = 0.45;
/// A file is copied in pieces of this many bytes, so that it is in memory only once.
const PIECE: usize = 1 << 24;

/// The files that the user has brought. Each is read only when it is needed.
struct Brought {
    /// By its path in lower case, each one's path, index and length.
    files: BTreeMap<String, (String, usize, f64)>,
    read: Function,
}

impl Files for Brought {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        let &(_, index, length) = self.files.get(&path.to_lowercase()).ok_or(ErrorKind::NotFound)?;
        if length > f64::from(i32::MAX) {
            return Err(io::Error::other("the file is too large: the limit is 2 GiB"));
        }
        let mut bytes = Vec::new();
        bytes
            .try_reserve_exact(length as usize)
            .map_err(|_| io::Error::other("there is not enough memory for it"))?;
        for start in (0..length as usize).step_by(PIECE) {
            let piece =
                self.read.call3(&JsValue::NULL, &index.into(), &start.into(), &(start + PIECE).into());
            let piece =
                piece.map_err(|_| io::Error::other("the browser can no longer read it; open it again"))?;
            bytes.extend(Uint8Array::new(&piece).to_vec());
        }
        Ok(bytes.into())
    }

    fn list(&self, path: &str) -> io::Result<Option<Vec<String>>> {
        let folder = format!("{}/", path.trim_end_matches('/'));
        let inside =
            self.files.values().filter_map(|(path, ..)| Some(path.strip_prefix(&folder)?.to_owned()));
        Ok(Some(Vec::from_iter(inside)).filter(|inside| !inside.is_empty()))
    }
}

#[wasm_bindgen]
pub struct Upload {
    inputs: Vec<String>,
    files: Rc<Brought>,
    server: Option<TileServer>,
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

/// The tiles that the settings' `place=` needs, as JSON: for each, its numbers and its URL.
#[wasm_bindgen(js_name = wantedTiles)]
pub fn wanted_tiles(settings: &str, template: &str) -> Result<String, JsError> {
    let addresses = parse(settings)?.web_tiles()?.map(|web| web.addresses).unwrap_or_default();
    let entry = |address: &TileAddress| [address.to_string(), address.url(or_usual(template))];
    Ok(serde_json::to_string(&Vec::from_iter(addresses.iter().map(entry)))?)
}

/// It throws unless the bytes are a whole tile of heights.
#[wasm_bindgen(js_name = checkTile)]
pub fn check_tile(bytes: &[u8]) -> Result<(), JsError> {
    Ok(TileAddress { zoom: 0, column: 0, row: 0 }.check(bytes)?)
}

fn or_usual(template: &str) -> &str {
    if template.is_empty() { WebTiles::URL } else { template }
}

#[wasm_bindgen]
impl Upload {
    /// `inputs` are the files and folders to import, and `files` each file's path and length, both as JSON. `read`
    /// takes a file's index and a range of bytes, and gives an `ArrayBuffer`. With the `template` that they were
    /// fetched by, the files are tiles, named by their numbers.
    #[wasm_bindgen(constructor)]
    pub fn new(inputs: &str, files: &str, read: Function, template: Option<String>) -> Result<Self, JsError> {
        let files = serde_json::from_str::<Vec<(String, f64)>>(files)?.into_iter().enumerate();
        let files =
            files.map(|(index, (path, length))| (path.to_lowercase(), (path, index, length))).collect();
        let files = Rc::new(Brought { files, read });
        let fetched = files.clone();
        let tile = move |address: &TileAddress| {
            fetched.read(&address.to_string()).map(Cow::into_owned).map_err(|error| error.to_string())
        };
        let server = template.map(|template| TileServer {
            template: or_usual(&template).into(),
            fetch: Box::new(move |addresses| addresses.iter().map(&tile).collect()),
        });
        Ok(Self { inputs: serde_json::from_str(inputs)?, files, server })
    }

    fn with_source<T>(&self, work: impl FnOnce(&ImportSource) -> T) -> T {
        let inputs = &Vec::from_iter(self.inputs.iter().map(String::as_str));
        work(&ImportSource { inputs, files: &*self.files, server: self.server.as_ref() })
    }

    /// As JSON.
    pub fn plan(&self, settings: &str) -> Result<String, JsError> {
        let settings = parse(settings)?;
        Ok(serde_json::to_string(&self.with_source(|source| ImportPlan::of(source, &settings))?)?)
    }

    /// All of the land, lit from the north-west and tinted by height. Voids and gaps are clear.
    pub fn hillshade(&self, settings: &str) -> Result<Hillshade, JsError> {
        let settings = parse(settings)?.uncropped();
        let mut land =
            self.with_source(|source| source.read(&settings, Some(SHADE_SIDE)))?.surveyed.elevation;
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
