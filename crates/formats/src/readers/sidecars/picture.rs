//! The place of a picture that is not read as heights, such as an aerial photograph.

use std::io::{self, ErrorKind};

use super::{pam, prj, world_file};
use crate::bitmap::is_tiff;
use crate::path::{base_name, extension};
use crate::readers::description::{Description, Values};
use crate::readers::tiff;
use crate::{FormatError, Georeference, text};

/// From a GeoTIFF's tags, or from a world file, a `.prj` and an `.aux.xml` beside a picture of any format. The
/// transform is in the picture's own order of rows. `read` is as for [`crate::Sidecars::find`].
pub fn read_georeference(
    path: &str,
    bytes: &[u8],
    read: impl Fn(&str) -> io::Result<Vec<u8>>,
) -> Result<Option<Georeference>, FormatError> {
    let mut description = Description::of(Values::Numbers);
    if is_tiff(bytes) {
        description.place = tiff::place(bytes)?;
    }
    type Apply = fn(&str, &mut Description) -> Result<bool, String>;
    let apply_first = |start: &str, endings: &[&str], description: &mut Description, apply: Apply| {
        for ending in endings.iter().flat_map(|&ending| [ending.to_owned(), ending.to_ascii_uppercase()]) {
            let path = format!("{start}.{ending}");
            let applied = match read(&path) {
                Ok(bytes) => apply(&text::decode(&bytes), description),
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) => {
                    continue;
                }
                Err(error) => Err(error.to_string()),
            };
            return applied.map_err(|cause| FormatError::Sidecar { name: base_name(&path).into(), cause });
        }
        Ok(false)
    };
    let kind = extension(base_name(path));
    let stem = if kind.is_empty() { path } else { &path[..path.len() - kind.len() - 1] };
    if description.place.is_none() {
        let short = String::from_iter(kind.chars().take(1).chain(kind.chars().last()).chain(['w']));
        apply_first(stem, &[&short, &format!("{kind}w"), "wld"], &mut description, |text, description| {
            description.place = Some(Georeference::new(world_file::transform(text)?));
            Ok(true)
        })?;
    }
    apply_first(path, &["aux.xml"], &mut description, pam::read)?;
    if description.place.clone().is_some_and(|place| place.resolved().crs().is_none()) {
        apply_first(stem, &["prj"], &mut description, prj::read)?;
    }
    Ok(description.place.map(Georeference::resolved))
}
