//! Model files into a document's assets, and out of them as models.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use burysu_geometry::Model;
use burysu_scene::{Asset, AssetId, Document, ModelFile};
use burysu_tasks::report_progress;
use burysu_world::Shared;

use super::model_build::{BuiltModel, ModelOptions, build};
use super::model_job::{ModelBuilder, ModelJob, unpack_model};
use crate::error::EngineError;
use crate::file_reader::{FileReader, READS_IN_WORKER, base_name};

/// A document must stay small enough to be opened again.
const MOST_BYTES: usize = 128 << 20;

pub(crate) struct Imported {
    pub file: ModelFile,
    pub assets: Vec<Asset>,
    /// Its first variant.
    pub model: Shared<Model>,
    pub warnings: Vec<String>,
}

/// A model, or what is wrong with its file.
type ModelResult = Result<Rc<BuiltModel>, String>;

/// Builds each of a document's models once, in the front end's worker if it has one.
#[derive(Default)]
pub(crate) struct ModelStore {
    builder: RefCell<Option<ModelBuilder>>,
    built: RefCell<Vec<(ModelFile, ModelOptions, ModelResult)>>,
}

impl ModelStore {
    pub fn set_builder(&self, builder: ModelBuilder) {
        self.builder.replace(Some(builder));
    }

    fn get(&self, file: &ModelFile, options: ModelOptions) -> Option<ModelResult> {
        let built = self.built.borrow();
        let (.., result) =
            built.iter().find(|(own, own_options, _)| own == file && *own_options == options)?;
        Some(result.clone())
    }

    fn keep(&self, file: &ModelFile, options: ModelOptions, result: ModelResult) -> ModelResult {
        self.built.borrow_mut().push((file.clone(), options, result.clone()));
        result
    }

    /// Frees what the document does not use.
    pub fn trim(&self, document: &Document) {
        self.built
            .borrow_mut()
            .retain(|(file, options, _)| models_of(document).any(|used| used == (file, *options)));
    }

    /// Reads a new model, with the files that it names.
    pub async fn import(
        &self,
        files: &FileReader,
        name: &str,
        options: ModelOptions,
    ) -> Result<Imported, EngineError> {
        let read = |sibling: Option<&str>| files.read(name, sibling);
        let asset = |sibling: Option<&str>| read(sibling).map(Asset::new);
        let main = asset(None)?;
        let job = ModelJob { name, file: main.bytes(), options, siblings: None };
        let built = self.build_model(job, |path| read(Some(path))).await?.map_err(EngineError::BadModel)?;
        // Only a new file is refused for its looks, since a document that holds one must still open.
        if let Some(cause) = built.notes.unsupported.first() {
            return Err(EngineError::BadModel(cause.clone()));
        }
        let mut siblings = BTreeMap::new();
        let mut assets = vec![main.clone()];
        for path in &built.notes.siblings {
            if !siblings.contains_key(path) {
                let asset = asset(Some(path))?;
                siblings.insert(path.clone(), asset.id().clone());
                assets.push(asset);
            }
        }
        if assets.iter().map(|asset| asset.bytes().len()).sum::<usize>() > MOST_BYTES {
            return Err(EngineError::ModelTooLarge { limit: MOST_BYTES });
        }
        let file = ModelFile { name: base_name(name).to_owned(), file: main.id().clone(), siblings };
        self.built.borrow_mut().push((file.clone(), options, Ok(built.clone())));
        Ok(Imported {
            file,
            assets,
            model: built.variants[0].clone(),
            warnings: built.notes.warnings.clone(),
        })
    }

    /// Its own error is that of a worker, and says nothing of the file.
    pub async fn load(
        &self,
        document: &Document,
        file: &ModelFile,
        options: ModelOptions,
    ) -> Result<ModelResult, EngineError> {
        if let Some(known) = self.get(file, options) {
            return Ok(known);
        }
        let job = stored(document, file, options);
        let result = self.build_model(job, |path| stored_sibling(document, file, path)).await?;
        Ok(self.keep(file, options, result))
    }

    pub async fn load_all(&self, document: &Document) -> Result<(), EngineError> {
        for (file, options) in models_of(document) {
            self.load(document, file, options).await?.map_err(EngineError::BadModel)?;
        }
        Ok(())
    }

    /// Whether its models can be read. The page cannot wait for its worker here, so it judges those that it has tried.
    pub fn check_all(&self, document: &Document) -> Result<(), EngineError> {
        for (file, options) in models_of(document) {
            let result = self.get(file, options).or_else(|| {
                let result = build_here(&stored(document, file, options), |path| {
                    stored_sibling(document, file, path)
                })?;
                Some(self.keep(file, options, result))
            });
            result.transpose().map_err(EngineError::BadModel)?;
        }
        Ok(())
    }

    async fn build_model(
        &self,
        job: ModelJob<'_>,
        sibling: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<ModelResult, EngineError> {
        report_progress("Reading a model", 0.5);
        let in_worker = self.builder.borrow().as_ref().map(|builder| builder(&job));
        match in_worker {
            Some(work) => Ok(unpack_model(&work.await.map_err(EngineError::Worker)?).map(Rc::new)),
            None => build_here(&job, sibling).ok_or(EngineError::NoReader("models")),
        }
    }
}

fn build_here(job: &ModelJob, sibling: impl Fn(&str) -> io::Result<Vec<u8>>) -> Option<ModelResult> {
    if READS_IN_WORKER {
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
