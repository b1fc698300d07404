//! All that one import names, read as one land: files, folders and archives, or a web map's tiles.

mod area;
mod canvas;
mod catalogue;
mod frame;
mod gzip;
mod layout;
mod mosaic;
mod statistics;
mod store;
mod web_tiles;

pub use area::Area;
use catalogue::{Catalogue, is_companion, keep_if_any};
use frame::{Frame, Window};
use layout::{Tile, TileGroup};
use mosaic::Mosaic;
pub use store::Files;
use store::{LoadedFile, Location, Store};
pub use web_tiles::{TileAddress, WebTiles};

use crate::elevation::GridInfo;
use crate::path::base_name;
use crate::{Elevation, Encoding, FormatError, ReadOptions};

pub struct Survey<'a> {
    name: String,
    content: Content<'a>,
    warnings: Vec<String>,
}

enum Content<'a> {
    /// With its name, unless it is the input itself.
    One(Box<LoadedFile<'a>>, Option<String>),
    Files(Vec<Tile>, Store<'a>, Vec<Location>),
    Web(Vec<Tile>, &'a WebTiles, &'a [Vec<u8>]),
}

/// What was read of a survey.
pub struct Surveyed {
    pub elevation: Elevation,
    /// The first column and row that were kept, and how many of each.
    pub crop: [u32; 4],
    /// How many files it is made of.
    pub tiles: usize,
}

impl<'a> Survey<'a> {
    /// Finds the tiles and reads their headers. With a single input, errors leave out its name.
    pub fn open(inputs: &[&str], files: &'a dyn Files, options: &ReadOptions) -> Result<Self, FormatError> {
        let is_only = inputs.len() == 1;
        let mut seen = std::collections::BTreeSet::new();
        let mut inputs = Vec::from_iter(inputs.iter().copied().filter(|&path| seen.insert(path)));
        keep_if_any(&mut inputs, |path| !is_companion(path));
        let name = match inputs[..] {
            [] => return Err(FormatError::Unopenable("no file was named".into())),
            [only] => only.trim_end_matches(['/', '\\']).to_owned(),
            [first, ..] => format!("{} and {} more", first.trim_end_matches(['/', '\\']), inputs.len() - 1),
        };
        let store = Store::new(files);
        let mut catalogue = Catalogue::new(&store, options);
        for &path in &inputs {
            let added = catalogue.add_input(files, path, inputs.len() == 1);
            if let Some(file) = added.map_err(|error| if is_only { error } else { error.in_tile(path) })? {
                let content = Content::One(Box::new(file), (!is_only).then(|| path.into()));
                return Ok(Self { name, content, warnings: Vec::new() });
            }
        }
        catalogue.drop_extras();
        let Catalogue { entries, last, mut warnings, .. } = catalogue;
        if let [only] = &entries[..] {
            let path = &only.location.path;
            let last = last.filter(|file| file.path == gzip::inner_name(path) && warnings.is_empty());
            let file =
                last.map_or_else(|| store.load(&only.location), Ok).map_err(|error| error.in_tile(path))?;
            return Ok(Self { name, content: Content::One(Box::new(file), Some(path.clone())), warnings });
        }
        let (mut infos, mut locations) = (Vec::new(), Vec::new());
        for entry in entries {
            let path = &entry.location.path;
            let info = entry.info.map_err(|error| error.in_tile(path))?;
            // A web map's tiles are told apart by their folders.
            let is_number = base_name(path).split('.').next().is_some_and(|stem| stem.parse::<u32>().is_ok());
            infos.push((if is_number { path } else { base_name(path) }.to_owned(), info));
            locations.push(entry.location);
        }
        let (tiles, warning) = layout::tiles(infos)?;
        warnings.extend(warning);
        Ok(Self { name, content: Content::Files(tiles, store, locations), warnings })
    }

    /// `files` has the bytes of each of the addresses.
    pub fn of_web_tiles(web: &'a WebTiles, files: &'a [Vec<u8>]) -> Result<Self, FormatError> {
        let info = |(address, bytes): (&TileAddress, &Vec<u8>)| {
            let name = format!("tile {address}");
            address.info(bytes).map_err(|error| error.in_tile(&name)).map(|info| (name, info))
        };
        let (tiles, _) = layout::tiles(web.addresses.iter().zip(files).map(info).collect::<Result<_, _>>()?)?;
        let name = format!("{:.1} km around {}", web.area.width_m / 1000.0, web.area.centre);
        Ok(Self { name, content: Content::Web(tiles, web, files), warnings: Vec::new() })
    }

    /// The first input as it was given, and how many more there are.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_mosaic(&self) -> bool {
        !matches!(self.content, Content::One(..))
    }

    /// An `area` takes the place of the options' crop. A mosaic is reduced to 4097 samples a side at most.
    pub fn read(&self, options: &ReadOptions, area: Option<Area>) -> Result<Surveyed, FormatError> {
        let mut surveyed = match &self.content {
            Content::One(file, None) => read_one(file, options, area),
            Content::One(file, Some(name)) => {
                read_one(file, options, area).map_err(|error| error.in_tile(name))
            }
            Content::Files(tiles, store, locations) => {
                let groups = layout::groups(tiles, false).or_else(|refusal| {
                    // A folder may hold the tiles of many places.
                    let near = tiles.iter().filter(|tile| area.is_some_and(|area| area.is_near(&tile.frame)));
                    let near = Vec::from_iter(near.cloned());
                    if near.is_empty() { Err(refusal) } else { layout::groups(&near, true) }
                })?;
                join(&groups, &|index| store.load(&locations[index]), options, area)
            }
            Content::Web(tiles, web, files) => {
                let mut groups = layout::groups(tiles, true)?;
                let (window, _) = web.area.window(&groups[0].frame)?;
                groups[0].cut(window);
                let options = ReadOptions {
                    encoding: Some(Encoding::Terrarium),
                    crop: options.crop,
                    longest_side: options.longest_side,
                    nodata: options.nodata,
                    ..ReadOptions::default()
                };
                join(&groups, &|index| Ok(web.addresses[index].file(&files[index])), &options, area)
            }
        }?;
        surveyed.elevation.warnings.splice(..0, self.warnings.iter().cloned());
        Ok(surveyed)
    }
}

fn read_one(file: &LoadedFile, options: &ReadOptions, area: Option<Area>) -> Result<Surveyed, FormatError> {
    let (mut crop, mut warning) = (options.crop, None);
    if let Some(area) = area {
        let GridInfo { size, place } = file.info(options)?;
        let window;
        (window, warning) = area.window(&Frame::new(place.ok_or_else(area::unplaced)?, size))?;
        crop = Some(window.crop());
    }
    let mut elevation = file.read(&ReadOptions { crop, ..options.clone() })?;
    elevation.warnings.extend(warning);
    Ok(Surveyed { crop: crop.unwrap_or(Window::of_size(elevation.whole).crop()), elevation, tiles: 1 })
}

fn join<'f>(
    groups: &[TileGroup],
    load: &dyn Fn(usize) -> Result<LoadedFile<'f>, FormatError>,
    options: &ReadOptions,
    area: Option<Area>,
) -> Result<Surveyed, FormatError> {
    let size @ [width, height] = groups[0].frame.size;
    let whole = Window::of_size(size);
    let (window, warning) = match area {
        Some(area) => area.window(&groups[0].frame)?,
        None => (options.crop.map_or(whole, Window::of_crop), None),
    };
    let crop @ [left, top, across, down] = window.crop();
    if window.shared(whole) != Some(window) || across.min(down) < 2 {
        return Err(FormatError::Options(format!(
            "the crop {left},{top},{across},{down} must keep at least 2 x 2 of the mosaic's {width} x {height} samples, and none beyond them"
        )));
    }
    let mut elevation = Mosaic::new(load, options).join(groups, window)?;
    elevation.warnings.extend(warning);
    Ok(Surveyed { elevation, crop, tiles: groups.iter().map(|group| group.tiles.len()).sum() })
}
