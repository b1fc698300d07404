//! Elevation files on their way in.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::rc::Rc;

use burysu_engine::{ImportPlan, ImportSettings, ImportSource, TileServer};
use burysu_formats::{Files, TileAddress, WebTiles};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::hillshade::shade;

/// Of the hillshade's longer side, in pixels.
const SHADE_SIDE: u32 = 512;
/// A file is copied in pieces of this many bytes, so that it is in memory only once.
const PIECE: usize = 1 << 24;

/// Each is read only when it is needed.
struct UploadedFiles {
    /// By its path in lower case, each one's path, index and length.
    files: BTreeMap<String, (String, usize, f64)>,
    read: Function,
}

impl Files for UploadedFiles {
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
    files: Rc<UploadedFiles>,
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
        let files = Rc::new(UploadedFiles { files, read });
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

    /// Of all the land, whatever the crop.
    pub fn hillshade(&self, settings: &str) -> Result<Hillshade, JsError> {
        let settings = parse(settings)?.uncropped();
        let mut land =
            self.with_source(|source| source.read(&settings, Some(SHADE_SIDE)))?.surveyed.elevation;
        let is_void = Vec::from_iter(land.samples.iter().map(|sample| sample.is_nan()));
        land.fill_voids();
        Ok(Hillshade { width: land.width, pixels: shade(&land.samples, land.width as usize, &is_void) })
    }
}
