//! Reading with limits, and writing that never damages an earlier file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use burysu_engine::InputKind;
use burysu_formats::{MeshScene, read_mesh_scene};
use tempfile::TempPath;

use crate::Failure;

/// Enough of a file to tell what it is.
const HEAD_BYTES: u64 = 4096;
const LARGEST_LAYOUT: u64 = 2 << 30;
const LARGEST_MESH: u64 = 1 << 30;

/// A whole input file, unless it is larger than its kind may be.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let name = path.to_string_lossy();
    let limit = |head: &[u8]| InputKind::of(&name, head).largest();
    read_within(path, limit).map_err(|error| Failure::in_file(path, plain(&error)))
}

pub fn read_layout(path: &Path) -> Result<Vec<u8>, Failure> {
    read_within(path, |_| LARGEST_LAYOUT).map_err(|error| Failure::in_file(path, plain(&error)))
}

fn read_within(path: &Path, limit: impl FnOnce(&[u8]) -> u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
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

/// The glTF whose `bytes` came from `path`, with its buffers from the same folder.
pub fn read_mesh(path: &Path, bytes: &[u8]) -> Result<MeshScene, Failure> {
    let scene = read_mesh_scene(bytes, |name| read_part(path, Some(name)));
    scene.map_err(|error| Failure::in_file(path, error))
}

/// A model or a layout, or a file that it names and that lies in its folder.
pub fn read_part(path: &Path, sibling: Option<&str>) -> io::Result<Vec<u8>> {
    let read = || {
        let folder = folder_of(path).canonicalize()?;
        let part = sibling.map_or(Ok(path.to_owned()), |name| folder.join(name).canonicalize())?;
        match sibling.is_none() || (part.starts_with(&folder) && part.is_file()) {
            true => read_within(&part, |_| LARGEST_MESH),
            false => Err(io::Error::other("it is not a file inside the glTF's folder")),
        }
    };
    read().map_err(|error| io::Error::other(plain(&error)))
}

/// A path that was found writable before the slow work began.
pub struct Destination<'a> {
    path: &'a Path,
    /// Where any symbolic link leads, so that the link survives.
    target: PathBuf,
}

impl<'a> Destination<'a> {
    /// `input` is a file that must not be replaced.
    pub fn new(path: &'a Path, input: Option<&Path>) -> Result<Self, Failure> {
        let this = Self { path, target: path.canonicalize().unwrap_or_else(|_| path.to_owned()) };
        let earlier = fs::metadata(path).ok();
        let fault = match &earlier {
            _ if input.is_some_and(|input| input.canonicalize().is_ok_and(|input| input == this.target)) => {
                "it is the input; choose another name"
            }
            Some(earlier) if !earlier.is_file() => "it is a folder or a device",
            Some(earlier) if earlier.permissions().readonly() => "it is read-only",
            None if !folder_of(path).is_dir() => "its folder does not exist",
            _ => return this.draft().map(drop).map_err(|error| this.refusal(&plain(&error))).map(|()| this),
        };
        Err(this.refusal(fault))
    }

    /// Writes beside the target and then renames, so that the target is always whole: old or new.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.commit(self.stage(bytes)?)
    }

    /// Like [`Destination::write`], but no file is replaced until all are safely on the disk.
    pub fn write_all(files: &[(Self, &[u8])]) -> Result<(), Failure> {
        let drafts: Result<Vec<_>, _> =
            files.iter().map(|(destination, bytes)| destination.stage(bytes)).collect();
        files.iter().zip(drafts?).try_for_each(|((destination, _), draft)| destination.commit(draft))
    }

    fn stage(&self, bytes: &[u8]) -> Result<TempPath, Failure> {
        let write = || {
            let mut draft = self.draft()?;
            draft.as_file_mut().write_all(bytes)?;
            if let Ok(earlier) = fs::metadata(&self.target) {
                // Some file systems have no permissions to copy.
                let _ = draft.as_file().set_permissions(earlier.permissions());
            }
            draft.as_file().sync_all()?;
            Ok(draft.into_temp_path())
        };
        write().map_err(|error| self.refusal(&plain(&error)))
    }

    fn commit(&self, draft: TempPath) -> Result<(), Failure> {
        draft.persist(&self.target).map_err(|failed| self.refusal(&plain(&failed.error)))
    }

    fn draft(&self) -> io::Result<tempfile::NamedTempFile> {
        // Unlike tempfile's own files, this one gets the user's usual permissions.
        tempfile::Builder::new()
            .prefix(".burysu-")
            .make_in(folder_of(&self.target), |path| File::create_new(path))
    }

    fn refusal(&self, cause: &str) -> Failure {
        Failure::in_file(self.path, format!("cannot be written: {cause}"))
    }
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
