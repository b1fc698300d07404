//! Work on users' files that the page leaves to a worker, since its code is no part of the first download.
//!
//! A job and its result are each a line of JSON followed by bytes.

use std::cell::RefCell;
use std::io::ErrorKind;

use burysu_formats::{
    DrapeRequest, FormatError, Georeference, ShapesRequest, TilingPicture, read_drape, read_mask_image,
    read_shapes, write_exr, write_map_picture,
};
use burysu_scene::PictureRole;
use burysu_tasks::LocalBoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::EngineError;
use crate::file_reader::READS_IN_WORKER;

/// Has [`run_file_job`] called somewhere, and gives its result.
pub type FileJobRunner = Box<dyn Fn(Vec<u8>) -> LocalBoxFuture<'static, Result<Vec<u8>, String>>>;

#[derive(Serialize, Deserialize)]
pub(crate) enum FileJob {
    /// Gives a mask's grid, or a [`TilingPicture`].
    Picture(PictureRole),
    /// With the files that lie beside it. Gives its placement and its asset.
    Drape(Box<DrapeRequest>, Vec<(String, Vec<u8>)>),
    Shapes(Box<ShapesRequest>),
    /// Takes pixels, and gives the file.
    GeoTiff([u32; 2], Box<Georeference>),
    /// Takes the named channels, one after another, and gives the file.
    Exr([u32; 2], Vec<String>),
}

/// What is made of a file, or what is wrong with it.
pub(crate) type Made = Result<(Value, Vec<u8>), String>;

impl FileJob {
    pub fn run(&self, file: &[u8]) -> Made {
        let plain = |bytes| (Value::Null, bytes);
        let made: Result<_, FormatError> = match self {
            Self::Picture(PictureRole::Image) => read_mask_image(file).map(plain),
            Self::Picture(role) => TilingPicture::read(file, *role).map(|picture| plain(picture.to_bytes())),
            Self::Drape(request, sidecars) => {
                let beside = |wanted: &str| {
                    let found = sidecars.iter().find(|(name, _)| name == wanted);
                    found.map(|(_, bytes)| bytes.clone()).ok_or_else(|| ErrorKind::NotFound.into())
                };
                read_drape(request, file, beside).map(|(placement, asset)| (json!(placement), asset))
            }
            Self::Shapes(request) => read_shapes(request, file).map(|shapes| (json!(shapes), Vec::new())),
            Self::Exr([width, height], names) => {
                let planes =
                    file.chunks((file.len() / names.len().max(1)).max(1)).map(bytemuck::pod_collect_to_vec);
                write_exr(*width, *height, names.iter().map(String::as_str).zip(planes).collect()).map(plain)
            }
            Self::GeoTiff([width, height], place) => {
                write_map_picture(*width, *height, file, place).map(plain)
            }
        };
        made.map_err(|error| error.to_string())
    }
}

fn with_header(header: Value, body: &[u8]) -> Vec<u8> {
    [format!("{header}\n").as_bytes(), body].concat()
}

fn split_header<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), String> {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let header =
        serde_json::from_slice(parts.next().unwrap_or_default()).map_err(|error| error.to_string())?;
    Ok((header, parts.next().unwrap_or_default()))
}

/// Does the job that a [`FileJobRunner`] is given. A fault of the file is part of the result.
pub fn run_file_job(job: &[u8]) -> Result<Vec<u8>, String> {
    let (job, file): (FileJob, _) = split_header(job)?;
    Ok(match job.run(file) {
        Ok((value, bytes)) => with_header(json!({ "value": value }), &bytes),
        Err(cause) => with_header(json!({ "fault": cause }), &[]),
    })
}

/// Runs jobs in the front end's worker if it has one, and otherwise here.
#[derive(Default)]
pub(crate) struct FileWorker(RefCell<Option<FileJobRunner>>);

impl FileWorker {
    pub fn set(&self, runner: FileJobRunner) {
        self.0.replace(Some(runner));
    }

    /// Its own error is that of a worker, and says nothing of the file.
    pub async fn run(&self, job: FileJob, file: &[u8]) -> Result<Made, EngineError> {
        let in_worker = self.0.borrow().as_ref().map(|runner| runner(with_header(json!(job), file)));
        match in_worker {
            Some(work) => {
                let answer = work.await.map_err(EngineError::Worker)?;
                let (mut header, bytes): (Value, _) = split_header(&answer).map_err(EngineError::Worker)?;
                let fault = header["fault"].as_str().map(str::to_owned);
                Ok(fault.map_or_else(|| Ok((header["value"].take(), bytes.to_vec())), Err))
            }
            None if READS_IN_WORKER => Err(EngineError::NoReader("pictures")),
            None => Ok(job.run(file)),
        }
    }
}
