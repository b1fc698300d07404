//! Reading with limits. Every input is read here, so that [`crate::inputs`] knows of it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use burysu_engine::InputKind;
use burysu_formats::{MeshScene, read_model};

use crate::CliError;

/// Enough of a file to tell what it is.
const HEAD_BYTES: u64 = 4096;
const LARGEST_LAYOUT: u64 = 2 << 30;
const LARGEST_MESH: u64 = 1 << 30;

/// A whole input file, unless it is larger than its kind may be.
pub fn read(path: &Path) -> Result<Vec<u8>, CliError> {
    let name = path.to_string_lossy();
    let limit = |head: &[u8]| InputKind::of(&name, head).largest();
    read_within(path, limit).map_err(|error| CliError::in_file(path, plain(&error)))
}

pub fn read_layout(path: &Path) -> Result<Vec<u8>, CliError> {
    read_within(path, |_| LARGEST_LAYOUT).map_err(|error| CliError::in_file(path, plain(&error)))
}

fn read_within(path: &Path, limit: impl FnOnce(&[u8]) -> u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    crate::inputs::record(path);
    let length = file.metadata()?.len();
    (&file).take(HEAD_BYTES).read_to_end(&mut bytes)?;
    let limit = limit(&bytes);
    if length <= limit {
        bytes.try_reserve_exact((length as usize).saturating_sub(bytes.len()))?;
        // A pipe states no length.
        file.take(limit).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > limit {
        return Err(io::Error::other(format!(
            "the file is too large: the limit for its kind is {} MiB",
            limit >> 20
        )));
    }
    Ok(bytes)
}

/// The model whose `bytes` came from `path`, with its buffers from the same folder.
pub fn read_mesh(path: &Path, bytes: &[u8]) -> Result<MeshScene, CliError> {
    let scene = read_model(&path.to_string_lossy(), bytes, false, |name| read_part(path, Some(name)));
    scene.map_err(|error| CliError::in_file(path, error))
}

/// A model or a layout, or a file that it names and that lies in its folder.
pub fn read_part(path: &Path, sibling: Option<&str>) -> io::Result<Vec<u8>> {
    let read = || {
        let folder = folder_of(path).canonicalize()?;
        let part = sibling.map_or(Ok(path.to_owned()), |name| folder.join(name).canonicalize())?;
        match sibling.is_none() || (part.starts_with(&folder) && part.is_file()) {
            true => read_within(&part, |_| LARGEST_MESH),
            false => Err(io::Error::other("it is not a file inside the model's folder")),
        }
    };
    read().map_err(|error| io::Error::new(error.kind(), plain(&error)))
}

/// The files in a folder and in those inside it, without hidden ones. `None` if it is no folder.
pub fn list(folder: &Path) -> io::Result<Option<Vec<String>>> {
    const MOST_FILES: usize = 50_000;
    if !folder.is_dir() {
        return Ok(None);
    }
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    let mut seen = 0;
    while let Some(inner) = folders.pop() {
        for entry in folder.join(&inner).read_dir()? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            seen += 1;
            match () {
                () if seen > MOST_FILES => {
                    return Err(io::Error::other(format!("the folder holds more than {MOST_FILES} files")));
                }
                () if name.starts_with('.') || name == "__MACOSX" => {}
                // A link to a folder is not followed, since it may lead in a circle.
                () if entry.file_type()?.is_dir() => folders.push(format!("{inner}{name}/")),
                () if entry.path().is_file() => files.push(format!("{inner}{name}")),
                () => {}
            }
        }
    }
    Ok(Some(files))
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn plain(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "no such file".to_owned(),
        ErrorKind::IsADirectory => "it is a folder, not a file".to_owned(),
        _ => error.to_string(),
    }
}
