//! Model files into a document's assets, and out of them as models.

use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use burysu_geometry::Model;
use burysu_gpu::Shared;
use burysu_scene::{Asset, AssetId, Document, ModelFile};
use burysu_tasks::report_progress;

use super::model_build::{BuiltModel, ModelOptions, build};
use super::model_job::{ModelBuilder, ModelJob};
use crate::io::READS_ELSEWHERE;
use crate::lands::Lands;
use crate::{Engine, EngineError};

/// Gives the bytes of a file that a line names, or of a sibling that this file names.
pub(crate) type Files = Box<dyn Fn(&str, Option<&str>) -> io::Result<Vec<u8>>>;

/// A document must stay small enough to be opened again.
const MOST_BYTES: usize = 128 << 20;

pub(crate) struct Imported {
    pub file: ModelFile,
    pub assets: Vec<Asset>,
    /// Its first variant.
    pub model: Shared<Model>,
    pub warnings: Vec<String>,
}

pub(super) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A model, or what is wrong with its file.
type Reading = Result<Rc<BuiltModel>, String>;

#[derive(Default)]
pub(crate) struct ModelCache {
    builder: Option<ModelBuilder>,
    built: Vec<(ModelFile, ModelOptions, Reading)>,
}

impl ModelCache {
    fn get(&self, file: &ModelFile, options: ModelOptions) -> Option<Reading> {
        self.built.iter().find(|known| known.0 == *file && known.1 == options).map(|known| known.2.clone())
    }

    fn keep(&mut self, file: &ModelFile, options: ModelOptions, reading: Reading) -> Reading {
        self.built.push((file.clone(), options, reading.clone()));
        reading
    }

    /// Frees what the document does not use.
    pub fn trim(&mut self, document: &Document) {
        self.built.retain(|known| models_of(document).any(|used| used == (&known.0, known.1)));
    }
}

impl Engine {
    /// Has models read somewhere else, as the page does in a worker.
    pub fn build_models_with(&self, builder: ModelBuilder) {
        self.0.lands.models.borrow_mut().builder = Some(builder);
    }
}

impl Lands {
    pub(super) async fn import_model(
        &self,
        name: &str,
        options: ModelOptions,
    ) -> Result<Imported, EngineError> {
        let read = |sibling: Option<&str>| match self.files.borrow().as_ref() {
            Some(files) => files(name, sibling),
            None => Err(io::Error::other("no files can be read here")),
        };
        let asset = |sibling: Option<&str>| {
            read(sibling).map(Asset::new).map_err(|error| EngineError::Input(error.to_string()))
        };
        let main = asset(None)?;
        let job = ModelJob { name, file: main.bytes(), options, siblings: None };
        let built = self.build_model(job, |path| read(Some(path))).await?.map_err(EngineError::Input)?;
        // Only a new file is refused for its looks, since a document that holds one must still open.
        if let Some(cause) = built.notes.unsupported.first() {
            return Err(EngineError::Input(cause.clone()));
        }
        let (mut siblings, mut assets) = (BTreeMap::new(), vec![main.clone()]);
        for path in &built.notes.siblings {
            if !siblings.contains_key(path) {
                let asset = asset(Some(path))?;
                siblings.insert(path.clone(), asset.id().clone());
                assets.push(asset);
            }
        }
        if assets.iter().map(|asset| asset.bytes().len()).sum::<usize>() > MOST_BYTES {
            return Err(EngineError::Input(format!(
                "a scene takes models of up to {} MiB",
                MOST_BYTES >> 20
            )));
        }
        let file = ModelFile { name: base_name(name).to_owned(), file: main.id().clone(), siblings };
        self.models.borrow_mut().built.push((file.clone(), options, Ok(built.clone())));
        Ok(Imported {
            file,
            assets,
            model: built.variants[0].clone(),
            warnings: built.notes.warnings.clone(),
        })
    }

    /// Its own error is that of a worker, and says nothing of the file.
    pub(super) async fn load_model(
        &self,
        document: &Document,
        file: &ModelFile,
        options: ModelOptions,
    ) -> Result<Reading, EngineError> {
        if let Some(known) = self.models.borrow().get(file, options) {
            return Ok(known);
        }
        let job = stored(document, file, options);
        let reading = self.build_model(job, |path| stored_sibling(document, file, path)).await?;
        Ok(self.models.borrow_mut().keep(file, options, reading))
    }

    pub(crate) async fn load_models(&self, document: &Document) -> Result<(), EngineError> {
        for (file, options) in models_of(document) {
            self.load_model(document, file, options).await?.map_err(EngineError::Input)?;
        }
        Ok(())
    }

    /// Whether its models can be read. The page cannot wait for its worker here, so it judges those that it has tried.
    pub(crate) fn check_models(&self, document: &Document) -> Result<(), EngineError> {
        let mut cache = self.models.borrow_mut();
        for (file, options) in models_of(document) {
            let reading = cache.get(file, options).or_else(|| {
                let reading = build_here(&stored(document, file, options), |path| {
                    stored_sibling(document, file, path)
                })?;
                Some(cache.keep(file, options, reading))
            });
            reading.transpose().map_err(EngineError::Input)?;
        }
        Ok(())
    }

    async fn build_model(
        &self,
        job: ModelJob<'_>,
        sibling: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Reading, EngineError> {
        report_progress("Reading a model", 0.5);
        let elsewhere = self.models.borrow().builder.as_ref().map(|builder| builder(&job));
        match elsewhere {
            Some(work) => work.await.map(|bytes| BuiltModel::from_bytes(&bytes).map(Rc::new)),
            None => build_here(&job, sibling).ok_or_else(|| "models cannot be read here".to_owned()),
        }
        .map_err(EngineError::Input)
    }
}

fn build_here(job: &ModelJob, sibling: impl Fn(&str) -> io::Result<Vec<u8>>) -> Option<Reading> {
    if READS_ELSEWHERE {
        return None;
    }
    Some(build(job.name, job.file, job.options, sibling).map(Rc::new).map_err(|error| error.to_string()))
}

fn models_of(document: &Document) -> impl Iterator<Item = (&ModelFile, ModelOptions)> {
    document
        .objects()
        .iter()
        .filter_map(|object| Some((object.body.model()?, ModelOptions::of(&object.body))))
}

fn stored<'a>(document: &'a Document, file: &'a ModelFile, options: ModelOptions) -> ModelJob<'a> {
    let bytes = |id: &AssetId| document.asset(id).map(Asset::bytes);
    let siblings = file.siblings.iter().filter_map(|(path, id)| Some((path.as_str(), bytes(id)?)));
    ModelJob {
        name: &file.name,
        file: bytes(&file.file).unwrap_or_default(),
        options,
        siblings: Some(siblings.collect()),
    }
}

fn stored_sibling(document: &Document, file: &ModelFile, path: &str) -> io::Result<Vec<u8>> {
    let asset = file.siblings.get(path).and_then(|id| document.asset(id));
    asset.map(|asset| asset.bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
}
