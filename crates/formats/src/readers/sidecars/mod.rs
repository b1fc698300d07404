//! The files beside an elevation file that say what it cannot: its place, its units and its voids.

mod manifest;
mod pam;
mod picture;
pub(super) mod prj;
mod world_file;

use std::io::{self, ErrorKind};

use super::description::Description;
use super::format::{ElevationFormat, sniff};
use super::hdr_grid::entries::is_header;
use super::tiff::Mask;
use crate::elevation::georeference::Georeference;
use crate::path::{base_name, extension};
use crate::{FormatError, text};
use manifest::Export;
pub use picture::read_georeference;

struct Sidecar {
    name: String,
    bytes: Vec<u8>,
}

impl Sidecar {
    fn fault(&self, cause: impl ToString) -> FormatError {
        FormatError::Sidecar { name: self.name.clone(), cause: cause.to_string() }
    }

    /// Reads it as text, and notes that it was used if `read` says so.
    fn apply(
        &self,
        description: &mut Description,
        read: impl FnOnce(&str, &mut Description) -> Result<bool, String>,
    ) -> Result<(), FormatError> {
        if read(&text::decode(&self.bytes), description).map_err(|cause| self.fault(cause))? {
            description.sidecars.push(self.name.clone());
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Sidecars {
    header: Option<Sidecar>,
    world_file: Option<Sidecar>,
    prj: Option<Sidecar>,
    pam: Option<Sidecar>,
    mask: Option<Sidecar>,
    export: Option<Export>,
}

impl Sidecars {
    /// Looks beside the file at `path`, whose contents are `bytes`. `read` is given paths in the same folder,
    /// and answers [`ErrorKind::NotFound`] where there is no file.
    pub fn find(
        path: &str,
        bytes: &[u8],
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, FormatError> {
        let name = base_name(path);
        let folder = &path[..path.len() - name.len()];
        let first = |names: &[String]| {
            for name in names {
                match read(&format!("{folder}{name}")) {
                    Ok(bytes) => return Ok(Some(Sidecar { name: name.clone(), bytes })),
                    Err(error)
                        if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) => {}
                    Err(error) => return Err(Sidecar { name: name.clone(), bytes: Vec::new() }.fault(error)),
                }
            }
            Ok(None)
        };
        let ending = |start: &str, endings: &[&str]| {
            let spellings =
                endings.iter().flat_map(|&ending| [ending.to_owned(), ending.to_ascii_uppercase()]);
            first(&Vec::from_iter(
                spellings.map(|ending| format!("{start}.{ending}")).filter(|other| other != name),
            ))
        };
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let header = match sniff(name, bytes, true) {
            // Radiance pictures end in `.hdr` too.
            Some(ElevationFormat::HdrGrid) => match ending(stem, &["hdr"])? {
                None => ending(name, &["hdr"])?,
                found => found,
            }
            .filter(|file| {
                is_header(&file.bytes) || ElevationFormat::of_name(name) == Some(ElevationFormat::HdrGrid)
            }),
            _ => None,
        };
        let Some(format) = sniff(name, bytes, header.is_some()) else { return Ok(Self::default()) };
        let long = format!("{}w", extension(name));
        let world_endings: &[&str] = match format {
            ElevationFormat::Tiff => &["tfw", &long, "wld"],
            ElevationFormat::Png => &["pgw", &long, "wld"],
            ElevationFormat::Exr | ElevationFormat::Raw => &[&long, "wld"],
            ElevationFormat::HdrGrid => &["blw", &long, "wld"],
            ElevationFormat::GsiText => &["wld"],
            _ => &[],
        };
        let export = first(&manifest::names(name))?.map(|manifest| {
            Export::read(&manifest.name, &manifest.bytes, name, bytes).map_err(|cause| manifest.fault(cause))
        });
        Ok(Self {
            header,
            world_file: ending(stem, world_endings)?,
            prj: ending(stem, &["prj"])?,
            pam: ending(name, &["aux.xml"])?,
            mask: ending(name, &["msk"])?,
            export: export.transpose()?.flatten(),
        })
    }

    pub(super) fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// What `read` makes of the text of the `.hdr` file.
    pub(super) fn read_header<T>(
        &self,
        description: &mut Description,
        read: impl FnOnce(&str, &mut Description) -> Result<T, String>,
    ) -> Result<T, FormatError> {
        let file = self.header.as_ref().ok_or(FormatError::MissingHeader)?;
        description.sidecars.push(file.name.clone());
        read(&text::decode(&file.bytes), description).map_err(|cause| file.fault(cause))
    }

    /// The samples across and down that a manifest gives, if a file of this length can hold them.
    pub(super) fn exported_size(&self, length: usize) -> Option<[u32; 2]> {
        let size @ [width, height] = self.export.as_ref()?.size;
        let samples = u128::from(width) * u128::from(height);
        [2 * samples, 4 * samples].contains(&(length as u128)).then_some(size)
    }

    /// As in GDAL, an `.aux.xml` overrules the file, and the others only supply what it lacks.
    pub(super) fn complete(&self, description: &mut Description, size: [u32; 2]) -> Result<(), FormatError> {
        if let Some(world_file) = self.world_file.as_ref().filter(|_| description.place.is_none()) {
            world_file.apply(description, |text, description| {
                let transform = world_file::transform(text)?;
                description.place = Some(Georeference::new(transform));
                Ok(true)
            })?;
        }
        if let Some(pam) = &self.pam {
            pam.apply(description, pam::read)?;
        }
        if let Some(prj) = &self.prj
            && description.place.is_some()
            && description.stated_crs().is_none()
        {
            prj.apply(description, prj::read)?;
        }
        if let Some(export) = &self.export {
            export.describe(description, size);
        }
        Ok(())
    }

    pub(super) fn mask(
        &self,
        description: &mut Description,
        size: [u32; 2],
    ) -> Result<Option<Mask<'_>>, FormatError> {
        let Some(file) = &self.mask else { return Ok(None) };
        description.sidecars.push(file.name.clone());
        Mask::beside(&file.bytes, size).map(Some).map_err(|error| file.fault(error))
    }
}
