//! The folder in which the first shard of an export saves the land for the others.

use std::cell::RefCell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use burysu_engine::{Bundle, LandStore};

use crate::destination::Destination;
use crate::job::Job;

const PREFIX: &str = "land-";

pub struct SharedLand {
    folder: PathBuf,
    /// Held from finding no land until it is there. It dies with its process, and then the next shard builds the land.
    lock: RefCell<Option<File>>,
}

impl SharedLand {
    pub fn beside(out: &Path) -> Self {
        Self { folder: Job::folder_for(&PathBuf::from_iter(out.components())), lock: RefCell::default() }
    }

    /// Another version may build other land.
    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{PREFIX}{}-{key}.bin", env!("CARGO_PKG_VERSION")))
    }

    /// Removes its own files, and the folder if that empties it.
    pub fn clear(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(PREFIX) && (name.ends_with(".bin") || name.ends_with(".bin.lock")) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let _ = fs::remove_dir(&self.folder);
    }
}

// A shard that cannot use the folder, or its locks, builds the land itself.
impl LandStore for SharedLand {
    fn load_or_lock(&self, key: &str) -> Option<Vec<u8>> {
        let _ = fs::create_dir(&self.folder);
        let lock =
            File::create(self.path(key).with_added_extension("lock")).ok().filter(|file| file.lock().is_ok());
        let whole = fs::read(self.path(key)).ok().and_then(|mut land| {
            let digest = land.split_off(land.len().checked_sub(Bundle::digest(&[]).len())?);
            (digest == Bundle::digest(&land).as_bytes()).then_some(land)
        });
        self.lock.replace(lock.filter(|_| whole.is_none()));
        whole
    }

    fn save(&self, key: &str, land: &[u8]) {
        let _ =
            Destination::write_all(&[(self.path(key), &[land, Bundle::digest(land).as_bytes()].concat())]);
        self.lock.take();
    }
}
