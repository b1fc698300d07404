//! The files that lines name, as the front end lets the engine read them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io;

use burysu_formats::Files;

/// In the browser the readers of elevation files and models are a later download, so nothing that the first one runs
/// may call them.
pub(crate) const READS_IN_WORKER: bool = cfg!(target_arch = "wasm32");

type Read = Box<dyn Fn(&str, Option<&str>) -> io::Result<Vec<u8>>>;

type List = Box<dyn Fn(&str) -> io::Result<Option<Vec<String>>>>;

/// It reads nothing until the front end has said how.
#[derive(Default)]
pub(crate) struct FileReader(RefCell<Option<Read>>, RefCell<Option<List>>);

impl FileReader {
    pub fn set(&self, read: Read) {
        self.0.replace(Some(read));
    }

    pub fn set_lister(&self, list: List) {
        self.1.replace(Some(list));
    }

    pub fn is_available(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// The bytes of a file that a line names, or of a sibling that this file names.
    pub fn read(&self, name: &str, sibling: Option<&str>) -> io::Result<Vec<u8>> {
        match self.0.borrow().as_ref() {
            Some(read) => read(name, sibling),
            None => Err(io::Error::other("no files can be read here")),
        }
    }
}

/// The files of an import.
pub(crate) struct SurveyFiles<'a> {
    pub reader: &'a FileReader,
    /// The name and the bytes of one that has been read already. It may have been a pipe.
    pub held: Option<(&'a str, &'a [u8])>,
}

impl Files for SurveyFiles<'_> {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        match self.held {
            Some((name, bytes)) if name == path => Ok(bytes.into()),
            Some(_) if !self.reader.is_available() => Err(io::ErrorKind::NotFound.into()),
            _ => self.reader.read(path, None).map(Cow::Owned),
        }
    }

    fn list(&self, path: &str) -> io::Result<Option<Vec<String>>> {
        self.reader.1.borrow().as_ref().filter(|_| self.held.is_none()).map_or(Ok(None), |list| list(path))
    }
}

pub(crate) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
