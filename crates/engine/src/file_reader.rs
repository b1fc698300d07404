//! The files that lines name, as the front end lets the engine read them.

use std::cell::RefCell;
use std::io;

/// In the browser the readers of elevation files and models are a later download, so nothing that the first one runs
/// may call them.
pub(crate) const READS_IN_WORKER: bool = cfg!(target_arch = "wasm32");

type Read = Box<dyn Fn(&str, Option<&str>) -> io::Result<Vec<u8>>>;

/// It reads nothing until the front end has said how.
#[derive(Default)]
pub(crate) struct FileReader(RefCell<Option<Read>>);

impl FileReader {
    pub fn set(&self, read: Read) {
        self.0.replace(Some(read));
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

pub(crate) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
