//! Work that is cut into pieces, each a file in one folder, so that it can be resumed or shared among machines.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use burysu_engine::{Bundle, Document, Embedding};
use burysu_scene::{file, shared_copy};
use serde::{Deserialize, Serialize};

use crate::destination::{Destination, probe_folder, provide_folder, refusal};
use crate::picture_file::FileArgs;
use crate::{CliError, files, inputs, staging, tile_file};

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
    /// The region of a traced picture, and the AOVs that its tiles hold.
    Picture {
        region: [u32; 4],
        #[serde(rename = "guides")]
        aovs: Vec<String>,
        file: FileArgs,
    },
}

/// What `job.json` holds. Pieces go together only if their plans are equal.
#[derive(PartialEq, Serialize, Deserialize)]
struct Plan {
    version: u32,
    #[serde(flatten)]
    work: Work,
    /// Whatever else the pixels depend on.
    settings: String,
    /// Of the whole document. It tells one scene from another without giving away any of it.
    #[serde(default)]
    scene_sha256: String,
}

/// The files that describe a job. They are written with its first piece, so that a run that made none leaves nothing.
struct Description {
    plan: String,
    scene: Option<Vec<u8>>,
    /// The scene with its files and without them, either of which an earlier run may have been asked for.
    own_scenes: [Document; 2],
}

pub struct Job {
    pub folder: PathBuf,
    pub work: Work,
    unwritten: Mutex<Option<Description>>,
}

impl Job {
    /// Where the pieces of a file are gathered.
    pub fn folder_for(out: &Path) -> PathBuf {
        out.with_added_extension("parts")
    }

    /// Begins a job in a folder, or joins the same job there. `embedding` is how much of the scene the folder is to hold.
    pub fn join(
        folder: &Path,
        work: Work,
        settings: &str,
        document: &Document,
        embedding: Embedding,
    ) -> Result<Self, CliError> {
        probe_folder(folder)?;
        // The JSON names each asset by its SHA-256, so it stands for them too.
        let (json, _) = file::to_parts(document);
        let plan = Plan {
            version: 1,
            work,
            settings: format!("burysu {}, {settings}", env!("CARGO_PKG_VERSION")),
            scene_sha256: Bundle::digest(json.as_bytes()),
        };
        let description = Description {
            plan: serde_json::to_string_pretty(&plan).unwrap_or_default() + "\n",
            scene: embedding.file(document)?,
            own_scenes: [document.clone(), shared_copy(document)],
        };
        let job = Self { folder: folder.to_owned(), work: plan.work, unwritten: Mutex::default() };
        job.check_is_same(&description)?;
        Ok(Self { unwritten: Mutex::new(Some(description)), ..job })
    }

    fn check_is_same(&self, description: &Description) -> Result<(), CliError> {
        // Another shard may be at work, and it writes the plan before any piece.
        let has_pieces = self.missing().len() < self.pieces();
        let is_same_plan = match fs::read(self.folder.join(PLAN)) {
            Ok(earlier) => earlier == description.plan.as_bytes(),
            Err(_) => !has_pieces,
        };
        if !is_same_plan {
            return Err(CliError::in_file(
                &self.folder,
                "it holds the pieces of another scene or other settings; remove it, or choose another name",
            ));
        }
        let scene = self.folder.join(SCENE);
        let is_own = |file: &[u8]| file::read(file).is_ok_and(|read| description.own_scenes.contains(&read));
        let is_foreign = fs::read(&scene).is_ok_and(|file| !is_own(&file));
        match is_foreign && !self.holds_input() {
            true => Err(refusal(&scene, "it holds another scene; move it, or choose another folder")),
            false => Ok(()),
        }
    }

    /// Whether the scene in the folder is one that this run read, which stays as it is.
    pub fn holds_input(&self) -> bool {
        inputs::contains(&self.folder.join(SCENE))
    }

    /// Makes the folder and describes the job there, if that is still to do.
    pub fn describe(&self) -> Result<(), CliError> {
        // Other threads wait for the folder.
        let mut unwritten = self.unwritten.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(description) = unwritten.take() else { return Ok(()) };
        let _folder = provide_folder(&self.folder)?;
        self.check_is_same(&description)?;
        let scene = self.folder.join(SCENE);
        let mut files = vec![(self.folder.join(PLAN), description.plan.as_bytes())];
        match &description.scene {
            _ if self.holds_input() => {}
            Some(file) => files.push((scene, file)),
            None => drop(fs::remove_file(scene)),
        }
        files.retain(|(path, text)| !fs::read(path).is_ok_and(|earlier| earlier == *text));
        Destination::write_all(&files)
    }

    /// `None` if the folder holds no job.
    pub fn open(folder: &Path) -> Result<Option<Self>, CliError> {
        let path = folder.join(PLAN);
        let Ok(bytes) = fs::read(&path) else { return Ok(None) };
        staging::sweep(folder);
        let plan: Plan = serde_json::from_slice(&bytes).map_err(|error| CliError::in_file(&path, error))?;
        let is_sane = match &plan.work {
            Work::Frames { frames, fps, .. } => (1..=MOST_FRAMES).contains(frames) && *fps > 0,
            Work::Picture { region, .. } => {
                region.iter().all(|&side| side <= 1 << 14) && region[2].min(region[3]) > 0
            }
        };
        match plan.version == 1 && is_sane {
            true => {
                Ok(Some(Self { folder: folder.to_owned(), work: plan.work, unwritten: Mutex::default() }))
            }
            false => Err(CliError::in_file(&path, "it is damaged, or from a newer burysu")),
        }
    }

    /// As much of the scene as the folder holds.
    pub fn scene(&self) -> Result<Option<Document>, CliError> {
        let path = self.folder.join(SCENE);
        let read = || file::read(&files::read(&path)?).map_err(|error| CliError::in_file(&path, error));
        path.exists().then(read).transpose()
    }

    pub fn pieces(&self) -> usize {
        match self.work {
            Work::Frames { frames, .. } => frames as usize,
            Work::Picture { region, .. } => tile_file::regions(region).len(),
        }
    }

    pub fn path(&self, piece: usize) -> PathBuf {
        self.folder.join(match self.work {
            Work::Frames { .. } => format!("frame_{:06}.png", piece + 1),
            Work::Picture { .. } => format!("tile_{:02}.gz", piece + 1),
        })
    }

    pub fn missing(&self) -> Vec<usize> {
        (0..self.pieces())
            .filter(|&piece| !self.path(piece).metadata().is_ok_and(|file| file.len() > 0))
            .collect()
    }

    /// Whether a piece reads back to its end. A full disk, a crash or a copy between machines can damage one.
    pub fn is_whole(&self, piece: usize) -> bool {
        let path = self.path(piece);
        match &self.work {
            Work::Frames { size, .. } => is_whole_frame(&path, *size).unwrap_or(false),
            Work::Picture { region, aovs, .. } => {
                tile_file::read(&path, tile_file::regions(*region)[piece], aovs.len()).is_some()
            }
        }
    }

    /// The shard's pieces that are missing or damaged.
    pub fn due(&self, shard: Shard) -> Vec<usize> {
        (0..self.pieces()).filter(|&piece| shard.takes(piece) && !self.is_whole(piece)).collect()
    }

    pub fn write(&self, piece: usize, bytes: &[u8]) -> Result<(), CliError> {
        self.describe()?;
        Destination::write_all(&[(self.path(piece), bytes)])
    }

    /// Removes the job's own files, and the folder if that empties it.
    pub fn clear(&self) {
        let files = (0..self.pieces())
            .map(|piece| self.path(piece))
            .chain([PLAN, SCENE].map(|name| self.folder.join(name)));
        files.filter(|path| !inputs::contains(path)).for_each(|path| drop(fs::remove_file(path)));
        let _ = fs::remove_dir(&self.folder);
    }
}

fn is_whole_frame(path: &Path, [width, height]: [u32; 2]) -> Result<bool, png::DecodingError> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    if reader.info().size() != (width, height) {
        return Ok(false);
    }
    while reader.next_row()?.is_some() {}
    reader.finish().map(|()| true)
}

/// As many as their names can number.
pub const MOST_FRAMES: u32 = 999_999;

/// A failed check that names the first few faulty pieces, if there are any.
pub fn require(faulty: &[PathBuf], pieces: usize, fault: &str) -> Result<(), CliError> {
    let names =
        Vec::from_iter(faulty.iter().take(8).filter_map(|path| path.file_name()?.to_str())).join(", ");
    let more = if faulty.len() > 8 { ", and more" } else { "" };
    match faulty.len() {
        0 => Ok(()),
        count => Err(CliError::BadPieces(format!("{count} of {pieces} pieces are {fault}: {names}{more}"))),
    }
}
