//! Reads what is laid on real land: drapes, and the shapes of GPX and GeoJSON files.

use std::io::ErrorKind;

use burysu_formats::{DrapePlacement, DrapeRequest, Shapes, ShapesRequest};
use burysu_scene::Asset;
use burysu_tasks::report_progress;
use serde::de::DeserializeOwned;

use crate::error::EngineError;
use crate::file_reader::FileReader;
use crate::file_worker::{FileJob, FileWorker};

async fn run<T: DeserializeOwned>(
    worker: &FileWorker,
    job: FileJob,
    file: &[u8],
) -> Result<(T, Vec<u8>), EngineError> {
    let (value, bytes) = worker.run(job, file).await?.map_err(EngineError::BadMapFile)?;
    // Through text, whose reader the page has already.
    let value = serde_json::from_slice(value.to_string().as_bytes());
    Ok((value.map_err(|error| EngineError::Worker(error.to_string()))?, bytes))
}

pub(crate) async fn drape(
    worker: &FileWorker,
    files: &FileReader,
    request: DrapeRequest,
) -> Result<(DrapePlacement, Asset), EngineError> {
    report_progress("Laying a picture on the land", 0.5);
    let name = &request.name;
    let file = files.read(name, None)?;
    let (stem, kind) = name.rsplit_once('.').unwrap_or((name, ""));
    let kind = kind.to_lowercase();
    let short = String::from_iter(kind.chars().take(1).chain(kind.chars().last()).chain(['w']));
    let endings =
        [(stem, &*short), (stem, &format!("{kind}w")), (stem, "wld"), (stem, "prj"), (name, "aux.xml")];
    let mut sidecars = Vec::new();
    for (start, ending) in endings {
        for path in [ending.to_owned(), ending.to_uppercase()].map(|ending| format!("{start}.{ending}")) {
            match files.read(&path, None) {
                Ok(bytes) => sidecars.push((path, bytes)),
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) => {}
                Err(error) => return Err(EngineError::from(error).in_file(path)),
            }
        }
    }
    let (placement, bytes) = run(worker, FileJob::Drape(Box::new(request), sidecars), &file).await?;
    Ok((placement, Asset::new(bytes)))
}

pub(crate) async fn shapes(
    worker: &FileWorker,
    files: &FileReader,
    name: &str,
    request: ShapesRequest,
) -> Result<Shapes, EngineError> {
    Ok(run(worker, FileJob::Shapes(Box::new(request)), &files.read(name, None)?).await?.0)
}
