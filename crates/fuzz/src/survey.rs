//! Two tiles and their coordinate systems, each of which may be an archive.

use std::borrow::Cow;
use std::io::{self, ErrorKind};

use burysu_formats::{Area, Files, LatLon, ReadOptions, Survey};

const NAMES: [&str; 4] = ["a.asc", "a.prj", "b.asc", "b.prj"];

struct Parts<'a>(Vec<&'a [u8]>);

impl Files for Parts<'_> {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        let found = NAMES.iter().zip(&self.0).find(|(name, _)| **name == path);
        found.map(|(_, &bytes)| bytes.into()).ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, _: &str) -> io::Result<Option<Vec<String>>> {
        Ok(None)
    }
}

/// The files follow each other, with `<END>` between.
pub fn read(mut bytes: &[u8]) {
    let mut parts = Vec::new();
    while let Some(at) = bytes.windows(5).position(|mark| mark == b"<END>") {
        parts.push(&bytes[..at]);
        bytes = &bytes[at + 5..];
    }
    parts.push(bytes);
    let inputs = &NAMES[..parts.len().min(NAMES.len())];
    let (files, options) = (Parts(parts), ReadOptions { longest_side: Some(48), ..Default::default() });
    let Ok(survey) = Survey::open(inputs, &files, &options) else { return };
    let area = Area { centre: LatLon { latitude: 36.14, longitude: -112.11 }, width_m: 300.0 };
    let lands = [None, Some(area)].map(|area| survey.read(&options, area));
    for land in lands.iter().flatten().map(|surveyed| &surveyed.elevation) {
        assert_eq!(land.samples.len(), (land.width * land.height) as usize);
    }
}
