//! Work that is cut into pieces, each a file in one folder, so that it can be resumed or shared among machines.

use std::fs;
use std::path::{Path, PathBuf};

use burysu_engine::Document;
use serde::{Deserialize, Serialize};

use crate::Failure;
use crate::files::Destination;
use crate::picture_file::FileArgs;

const PLAN: &str = "job.json";
const SCENE: &str = "scene.burysu";

/// One of several machines' shares of the pieces.
#[derive(Clone, Copy, PartialEq)]
pub struct Shard {
    pub number: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let parsed = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        });
        parsed
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("write it as I/N with I from 1 to N, such as 2/8")
    }

    pub fn takes(self, piece: usize) -> bool {
        piece % self.count as usize == self.number as usize - 1
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Work {
    Frames {
        size: [u32; 2],
        frames: u32,
        fps: u32,
    },
    /// The region of a traced picture, and the guides that its tiles hold.
    Picture {
        region: [u32; 4],
        guides: Vec<String>,
        file: FileArgs,
    },
}

/// What `job.json` holds. Pieces go together only if their plans and scenes are equal.
#[derive(PartialEq, Serialize, Deserialize)]
struct Plan {
    version: u32,
    #[serde(flatten)]
    work: Work,
    /// Whatever else the pixels depend on.
    settings: String,
}

pub struct Job {
    pub folder: PathBuf,
    pub work: Work,
}

impl Job {
    /// Where the pieces of a file are gathered.
    pub fn folder_for(out: &Path) -> PathBuf {
        out.with_added_extension("parts")
    }

    /// Begins a job in a folder, or joins the same job there.
    pub fn join(folder: &Path, work: Work, settings: &str, document: &Document) -> Result<Self, Failure> {
        let plan =
            Plan { version: 1, work, settings: format!("burysu {}, {settings}", env!("CARGO_PKG_VERSION")) };
        if let Err(error) = fs::create_dir(folder)
            && !folder.is_dir()
        {
            return Err(Failure::in_file(folder, format!("the folder cannot be made: {error}")));
        }
        let files = [
            (PLAN, serde_json::to_string_pretty(&plan).unwrap_or_default() + "\n"),
            (SCENE, document.to_file()),
        ];
        let job = Self { folder: folder.to_owned(), work: plan.work };
        let differs = |(name, text): &(&str, String)| {
            fs::read(folder.join(name)).is_ok_and(|earlier| earlier != text.as_bytes())
        };
        let has_pieces = job.missing().len() < job.pieces();
        if files.iter().any(differs) || (has_pieces && !folder.join(PLAN).exists()) {
            return Err(Failure::in_file(
                folder,
                "it holds the pieces of another scene or other settings; remove it, or choose another name",
            ));
        }
        for (name, text) in files.iter().filter(|(name, _)| !folder.join(name).exists()) {
            Destination::new(&folder.join(name), None)?.write(text.as_bytes())?;
        }
        Ok(job)
    }

    /// `None` if the folder holds no job.
    pub fn open(folder: &Path) -> Result<Option<Self>, Failure> {
        let path = folder.join(PLAN);
        let Ok(bytes) = fs::read(&path) else { return Ok(None) };
        let plan: Plan = serde_json::from_slice(&bytes).map_err(|error| Failure::in_file(&path, error))?;
        let is_sane = match &plan.work {
            Work::Frames { frames, fps, .. } => (1..=MOST_FRAMES).contains(frames) && *fps > 0,
            Work::Picture { region, .. } => {
                region.iter().all(|&side| side <= 1 << 14) && region[2].min(region[3]) > 0
            }
        };
        match plan.version == 1 && is_sane {
            true => Ok(Some(Self { folder: folder.to_owned(), work: plan.work })),
            false => Err(Failure::in_file(&path, "it is damaged, or from a newer burysu")),
        }
    }

    pub fn scene(&self) -> Result<Document, Failure> {
        let path = self.folder.join(SCENE);
        Document::from_file(&crate::files::read(&path)?).map_err(|error| Failure::in_file(&path, error))
    }

    pub fn pieces(&self) -> usize {
        match self.work {
            Work::Frames { frames, .. } => frames as usize,
            Work::Picture { region, .. } => crate::tiles::of(region).len(),
        }
    }

    pub fn path(&self, piece: usize) -> PathBuf {
        self.folder.join(match self.work {
            Work::Frames { .. } => format!("frame_{:06}.png", piece + 1),
            Work::Picture { .. } => format!("tile_{:02}.gz", piece + 1),
        })
    }

    /// A piece is there whole or not at all, since it is written under another name first.
    pub fn missing(&self) -> Vec<usize> {
        (0..self.pieces())
            .filter(|&piece| !self.path(piece).metadata().is_ok_and(|file| file.len() > 0))
            .collect()
    }

    pub fn write(&self, piece: usize, bytes: &[u8]) -> Result<(), Failure> {
        Destination::new(&self.path(piece), None)?.write(bytes)
    }

    /// Removes the job's own files, and the folder if that empties it.
    pub fn clear(&self) {
        let files = (0..self.pieces())
            .map(|piece| self.path(piece))
            .chain([PLAN, SCENE].map(|name| self.folder.join(name)));
        files.for_each(|path| drop(fs::remove_file(path)));
        let _ = fs::remove_dir(&self.folder);
    }
}

/// As many as their names can number.
pub const MOST_FRAMES: u32 = 999_999;

/// A failed check that names the first few faulty pieces, if there are any.
pub fn require(faulty: &[PathBuf], pieces: usize, fault: &str) -> Result<(), Failure> {
    let names =
        Vec::from_iter(faulty.iter().take(8).filter_map(|path| path.file_name()?.to_str())).join(", ");
    let more = if faulty.len() > 8 { ", and more" } else { "" };
    match faulty.len() {
        0 => Ok(()),
        count => Err(Failure::Check(format!("{count} of {pieces} pieces are {fault}: {names}{more}"))),
    }
}
