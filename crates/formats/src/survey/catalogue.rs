//! Finds the elevation files among the files, folders and archives that the user names.

use burysu_scene::is_zip;

use super::gzip;
use super::store::{Files, LoadedFile, Location, Store};
use crate::elevation::GridInfo;
use crate::path::{base_name, extension};
use crate::readers::is_colour_picture;
use crate::text::listed;
use crate::{ElevationFormat, FormatError, ReadOptions};

const MOST_TILES: usize = 10_000;
/// Some surveys come as a zip of zips.
const DEEPEST_ZIP: usize = 3;
/// Of all the archives in one import together.
const MOST_UNPACKED: u64 = 16 << 30;

/// Endings of what lies beside elevation files and holds no heights, which a shell's `*` catches too.
const COMPANIONS: &str = "aux blw cpg dbf doc docx gif hdr htm html jgw jpeg jpg json kml kmz lax md md5 msk num ovr \
    pdf pgw pngw prj qml qpj rrd sbn sbx sha256 shp shx stx tfw tiffw tifw wld xml xsd";
/// Words in the names of previews, and of the layers of quality that ASTER, ALOS and Copernicus ship.
const EXTRAS: &str = "acm browse edm flm hem hillshade msk num preview quicklook stk thumb thumbnail wbm";

pub(super) struct Entry {
    pub location: Location,
    pub info: Result<GridInfo, FormatError>,
    /// Whether the user named it, and did not merely name what it lies in.
    is_named: bool,
    is_picture: bool,
}

pub(super) struct Catalogue<'a, 's> {
    store: &'s Store<'a>,
    options: &'s ReadOptions,
    pub entries: Vec<Entry>,
    /// That of the last entry, since most archives hold only one.
    pub last: Option<LoadedFile<'a>>,
    pub warnings: Vec<String>,
    unpacked: u64,
}

impl<'a, 's> Catalogue<'a, 's> {
    pub fn new(store: &'s Store<'a>, options: &'s ReadOptions) -> Self {
        Self { store, options, entries: Vec::new(), last: None, warnings: Vec::new(), unpacked: 0 }
    }

    /// Adds a file, a folder or an archive. If it is the only input and no container, gives it back instead.
    pub fn add_input(
        &mut self,
        files: &dyn Files,
        path: &str,
        is_only: bool,
    ) -> Result<Option<LoadedFile<'a>>, FormatError> {
        if let Some(inside) = files.list(path).map_err(|error| FormatError::Unopenable(error.to_string()))? {
            let folder = path.trim_end_matches(['/', '\\']);
            let paths = inside.iter().map(|name| (format!("{folder}/{name}"), 0));
            return self.add_contents("folder", &[], paths.collect()).map(|()| None);
        }
        self.add_file(Location { zips: Vec::new(), path: path.into() }, true, is_only)
    }

    fn add_file(
        &mut self,
        location: Location,
        is_named: bool,
        is_only: bool,
    ) -> Result<Option<LoadedFile<'a>>, FormatError> {
        self.last = None;
        let bytes = self.store.bytes(&location)?;
        if is_zip(&bytes) {
            if location.zips.len() == DEEPEST_ZIP {
                return Err(FormatError::Unopenable(format!("zips lie more than {DEEPEST_ZIP} deep in it")));
            }
            let contents = self.store.open_zip(&location, bytes)?;
            let zips = [location.zips, vec![location.path]].concat();
            return self.add_contents("zip", &zips, contents).map(|()| None);
        }
        if bytes.get(257..262) == Some(b"ustar") {
            return Err(FormatError::Foreign("a tar archive; unpack it, and name the folder"));
        }
        if !location.zips.is_empty() && gzip::inner_name(&location.path) != location.path {
            self.count_unpacked(bytes.len() as u64)?;
        }
        let file = self.store.with_sidecars(&location, bytes)?;
        if is_only {
            return Ok(Some(file));
        }
        if self.entries.len() == MOST_TILES {
            return Err(FormatError::Unopenable(format!("an import joins at most {MOST_TILES} tiles")));
        }
        let is_picture = self.options.encoding.is_none() && is_colour_picture(&file.bytes);
        self.entries.push(Entry { location, info: file.info(self.options), is_named, is_picture });
        self.last = Some(file);
        Ok(None)
    }

    /// `contents` has each file's path, and its size if it is packed.
    fn add_contents(
        &mut self,
        kind: &str,
        zips: &[String],
        mut contents: Vec<(String, u64)>,
    ) -> Result<(), FormatError> {
        contents.sort();
        let names = listed(contents.iter().map(|(path, _)| base_name(path)));
        contents.retain(|(path, _)| !is_companion(path));
        keep_if_any(&mut contents, |(path, _)| is_known(path));
        self.count_unpacked(contents.iter().fold(0, |sum, (_, size)| size.saturating_add(sum)))?;
        let before = self.entries.len();
        let mut refusal = None;
        for (path, _) in contents {
            let count = self.entries.len();
            let location = Location { zips: zips.to_vec(), path: path.clone() };
            self.add_file(location, false, false).map_err(|error| error.in_tile(&path))?;
            // A file whose name says nothing was only worth a try.
            let is_dud = |entry: &mut Entry| !is_known(&path) && entry.info.is_err();
            if self.entries.len() > count
                && let Some(Entry { info: Err(error), .. }) = self.entries.pop_if(is_dud)
                && !matches!(error, FormatError::Unknown | FormatError::Empty)
            {
                refusal.get_or_insert(error.in_tile(&path));
            }
        }
        if self.entries.len() > before {
            return Ok(());
        }
        Err(refusal.unwrap_or(FormatError::Unopenable(match names.is_empty() {
            true => format!("the {kind} is empty"),
            false => format!("the {kind} holds no elevation file and no scene, only {names}"),
        })))
    }

    fn count_unpacked(&mut self, size: u64) -> Result<(), FormatError> {
        self.unpacked = self.unpacked.saturating_add(size);
        if self.unpacked > MOST_UNPACKED {
            let limit = MOST_UNPACKED >> 30;
            let cause = format!("it would unpack to more than the limit of {limit} GiB; unpack it first");
            return Err(FormatError::Unopenable(cause));
        }
        Ok(())
    }

    /// Leaves out the photographs, previews and layers of quality that came among tiles.
    pub fn drop_extras(&mut self) {
        let is_loose_png = |entry: &Entry| {
            let is_unplaced = entry.info.as_ref().is_ok_and(|info| info.place.is_none());
            is_unplaced && !entry.is_named && extension(&entry.location.path) == "png"
        };
        let mut dropped = keep_if_any(&mut self.entries, |entry| !is_extra(&entry.location.path));
        dropped.extend(keep_if_any(&mut self.entries, |entry| !entry.is_picture));
        dropped.extend(keep_if_any(&mut self.entries, |entry| !is_loose_png(entry)));
        if !dropped.is_empty() {
            let names = listed(dropped.iter().map(|entry| base_name(&entry.location.path)));
            self.warnings.push(format!("These seem to hold no heights, and were left out: {names}."));
        }
    }
}

/// Keeps those that are wanted and gives the rest, unless none is wanted.
pub(super) fn keep_if_any<T>(items: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) -> Vec<T> {
    let is_any = items.iter().any(&is_wanted);
    items.extract_if(.., |item| is_any && !is_wanted(item)).collect()
}

pub(super) fn is_companion(path: &str) -> bool {
    let name = base_name(gzip::inner_name(path)).to_ascii_lowercase();
    let ending = extension(&name);
    let is_note =
        ["readme", "read_me", "licen"].iter().any(|start| name.starts_with(start)) && !is_known(path);
    is_note || COMPANIONS.split(' ').any(|known| known == ending)
}

fn is_known(path: &str) -> bool {
    let name = gzip::inner_name(path);
    ElevationFormat::of_name(name).is_some() || extension(name) == "zip"
}

fn is_extra(path: &str) -> bool {
    let name = base_name(path).to_ascii_lowercase();
    name.split(['_', '-', '.', ' ']).any(|word| EXTRAS.split(' ').any(|extra| extra == word))
}
