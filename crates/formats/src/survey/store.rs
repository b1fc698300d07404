//! Reads a survey's files wherever they lie: on their own, gzipped, or in zips.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::rc::Rc;

use burysu_scene::{ZipEntry, zip_entries};

use super::gzip::{self, LARGEST_UNPACKED};
use crate::elevation::GridInfo;
use crate::path::inside_folder;
use crate::readers::read_grid_info;
use crate::text::quoted;
use crate::{Elevation, FormatError, ReadOptions, Sidecars, read_elevation_with};

/// The files that a front end lets an import read.
pub trait Files {
    /// Answers [`ErrorKind::NotFound`] where there is no file.
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>>;

    /// The files in a folder and in those inside it, by their paths from there. `None` if it is no folder.
    fn list(&self, path: &str) -> io::Result<Option<Vec<String>>>;
}

#[derive(Clone, PartialEq)]
pub(super) struct Location {
    /// The zips that it lies in, the outermost first.
    pub zips: Vec<String>,
    pub path: String,
}

/// An elevation file in memory, with the files that belong to it.
pub(super) struct LoadedFile<'a> {
    pub path: String,
    pub bytes: Cow<'a, [u8]>,
    pub sidecars: Sidecars,
}

impl LoadedFile<'_> {
    pub fn info(&self, options: &ReadOptions) -> Result<GridInfo, FormatError> {
        let mut info = read_grid_info(&self.path, &self.bytes, &self.sidecars, options)?;
        // Only the relief tells whether small numbers with no unit are degrees.
        if let Some(place) = &mut info.place
            && place.crs().is_none()
            && place.looks_like_degrees(info.size, Some(f64::INFINITY))
            && let Ok(land) = self.read(&ReadOptions { crop: None, longest_side: Some(2), ..options.clone() })
        {
            place.system = land.georeference.and_then(|json| Some(json["system"].as_str()?.to_owned()));
        }
        Ok(info)
    }

    pub fn read(&self, options: &ReadOptions) -> Result<Elevation, FormatError> {
        read_elevation_with(&self.path, &self.bytes, &self.sidecars, options)
    }
}

struct Zip<'a> {
    path: String,
    bytes: Cow<'a, [u8]>,
    /// By their paths in lower case.
    entries: BTreeMap<String, ZipEntry>,
}

pub(super) struct Store<'a> {
    files: &'a dyn Files,
    /// The zip that was last used, and those that it lies in. No others are held.
    open: RefCell<Vec<Rc<Zip<'a>>>>,
}

impl<'a> Store<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, open: RefCell::default() }
    }

    /// With any gzip undone.
    pub fn bytes(&self, Location { zips, path }: &Location) -> Result<Cow<'a, [u8]>, FormatError> {
        let bytes = self.stored(zips, path).map_err(|error| FormatError::Unopenable(error.to_string()))?;
        Ok(if gzip::is_gzip(&bytes) { gzip::unpack(&bytes)?.into() } else { bytes })
    }

    pub fn load(&self, location: &Location) -> Result<LoadedFile<'a>, FormatError> {
        self.with_sidecars(location, self.bytes(location)?)
    }

    pub fn with_sidecars(
        &self,
        location: &Location,
        bytes: Cow<'a, [u8]>,
    ) -> Result<LoadedFile<'a>, FormatError> {
        let path = gzip::inner_name(&location.path);
        let sidecars = Sidecars::find(path, &bytes, |wanted| match self.stored(&location.zips, wanted) {
            Err(error) if error.kind() == ErrorKind::NotFound && path != location.path => {
                gzip::unpack(&self.stored(&location.zips, &format!("{wanted}.gz"))?).map_err(io::Error::other)
            }
            found => found.map(Cow::into_owned),
        })?;
        Ok(LoadedFile { path: path.into(), bytes, sidecars })
    }

    /// Gives the path and the unpacked size of each file in it.
    pub fn open_zip(
        &self,
        location: &Location,
        bytes: Cow<'a, [u8]>,
    ) -> Result<Vec<(String, u64)>, FormatError> {
        let mut entries = BTreeMap::new();
        for entry in zip_entries(&bytes)? {
            // Nothing is ever written by these names, but no honest survey has one.
            if inside_folder(&entry.path).is_none() {
                let path = quoted(&entry.path);
                return Err(FormatError::Unopenable(format!("the zip names a path outside itself, {path}")));
            }
            entries.insert(entry.path.to_lowercase(), entry);
        }
        let listed = entries.values().map(|entry| (entry.path.clone(), entry.size())).collect();
        let mut open = self.open.borrow_mut();
        open.truncate(location.zips.len());
        open.push(Rc::new(Zip { path: location.path.clone(), bytes, entries }));
        Ok(listed)
    }

    fn stored(&self, zips: &[String], path: &str) -> io::Result<Cow<'a, [u8]>> {
        if zips.is_empty() {
            return self.files.read(path);
        }
        let zip = self.zip(zips).map_err(io::Error::other)?;
        let entry = zip.entries.get(&path.to_lowercase()).ok_or(ErrorKind::NotFound)?;
        if entry.size() > LARGEST_UNPACKED {
            return Err(io::Error::other(gzip::too_large()));
        }
        entry.unpack(&zip.bytes).map(Cow::Owned).map_err(io::Error::other)
    }

    /// The innermost of these.
    fn zip(&self, zips: &[String]) -> Result<Rc<Zip<'a>>, FormatError> {
        let depth = zips.len() - 1;
        let is_open = self.open.borrow().iter().map(|zip| &zip.path).take(zips.len()).eq(zips);
        if !is_open {
            let location = Location { zips: zips[..depth].to_vec(), path: zips[depth].clone() };
            self.open_zip(&location, self.bytes(&location)?)?;
        }
        Ok(self.open.borrow()[depth].clone())
    }
}
