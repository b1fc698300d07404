//! Users' pictures into a document's assets, and out of them as the GPU takes them.
//!
//! A material layer's asset is the user's own file, which is decoded whenever the document is opened. An image mask's
//! is a grid that was made from the file once, so that the land's heights never depend on a decoder.

use std::cell::RefCell;
use std::collections::BTreeMap;

use burysu_formats::TilingPicture;
use burysu_scene::{Asset, AssetId, Body, Document, ObjectKind, PictureRole, Terrain};
use burysu_tasks::report_progress;
use burysu_world::Shared;

use crate::error::EngineError;
use crate::file_reader::{FileReader, READS_IN_WORKER};
use crate::file_worker::{FileJob, FileWorker};

/// One terrain may have 48 pictures, and its document must stay small enough to be opened again.
const MOST_BYTES: usize = 32 << 20;

/// What is made of a file, or what is wrong with it.
type Decoded<T> = Result<T, String>;

fn tiling(bytes: Vec<u8>) -> Decoded<Shared<TilingPicture>> {
    TilingPicture::from_bytes(&bytes).map(Shared::new).ok_or_else(|| "its decoder broke off".to_owned())
}

type DecodedPictures = BTreeMap<(AssetId, PictureRole), Decoded<Shared<TilingPicture>>>;

/// Decodes each of a document's tiling pictures once, in the front end's worker if it has one.
#[derive(Default)]
pub(crate) struct PictureStore {
    pub worker: FileWorker,
    decoded: RefCell<DecodedPictures>,
}

impl PictureStore {
    /// Reads a new picture, and gives the asset that stands for it.
    pub async fn import(
        &self,
        files: &FileReader,
        name: &str,
        role: PictureRole,
    ) -> Result<Asset, EngineError> {
        let file = files.read(name, None)?;
        if file.len() > MOST_BYTES {
            return Err(EngineError::PictureFileTooLarge { limit: MOST_BYTES });
        }
        let bytes = self.decode(&file, role).await?.map_err(EngineError::BadPicture)?;
        if role == PictureRole::Image {
            return Ok(Asset::new(bytes));
        }
        let asset = Asset::new(file);
        self.decoded.borrow_mut().insert((asset.id().clone(), role), tiling(bytes));
        Ok(asset)
    }

    /// Its own error is that of a worker, and says nothing of the file.
    pub async fn load(
        &self,
        document: &Document,
        id: &AssetId,
        role: PictureRole,
    ) -> Result<Decoded<Shared<TilingPicture>>, EngineError> {
        let key = (id.clone(), role);
        if let Some(known) = self.decoded.borrow().get(&key) {
            return Ok(known.clone());
        }
        let picture = self.decode(bytes_of(document, id), role).await?.and_then(tiling);
        Ok(self.decoded.borrow_mut().entry(key).or_insert(picture).clone())
    }

    pub async fn load_all(&self, document: &Document) -> Result<(), EngineError> {
        for (id, role) in all_pictures(document) {
            self.load(document, id, role).await?.map_err(EngineError::BadPicture)?;
        }
        Ok(())
    }

    /// Whether its pictures can be read. The page cannot wait for its worker here, so it judges those that it has tried.
    pub fn check_all(&self, document: &Document) -> Result<(), EngineError> {
        let mut decoded = self.decoded.borrow_mut();
        for (id, role) in all_pictures(document) {
            let key = (id.clone(), role);
            if !READS_IN_WORKER && !decoded.contains_key(&key) {
                let made = FileJob::Picture(role).run(bytes_of(document, id));
                decoded.insert(key.clone(), made.and_then(|(_, bytes)| tiling(bytes)));
            }
            decoded.get(&key).cloned().transpose().map_err(EngineError::BadPicture)?;
        }
        Ok(())
    }

    /// Frees what the document does not use.
    pub fn trim(&self, document: &Document) {
        self.decoded
            .borrow_mut()
            .retain(|(id, role), _| all_pictures(document).any(|used| used == (id, *role)));
    }

    async fn decode(&self, file: &[u8], role: PictureRole) -> Result<Decoded<Vec<u8>>, EngineError> {
        report_progress("Reading a picture", 0.5);
        Ok(self.worker.run(FileJob::Picture(role), file).await?.map(|(_, bytes)| bytes))
    }
}

fn bytes_of<'a>(document: &'a Document, id: &AssetId) -> &'a [u8] {
    document.asset(id).map_or(&[], Asset::bytes)
}

/// Those of a terrain's material layers.
pub(crate) fn tiling_pictures(terrain: &Terrain) -> impl Iterator<Item = (&AssetId, PictureRole)> {
    terrain
        .material_layers
        .iter()
        .flat_map(|layer| &layer.pictures)
        .map(|(&role, picture)| (&picture.asset, role))
}

fn all_pictures(document: &Document) -> impl Iterator<Item = (&AssetId, PictureRole)> {
    let terrains = document.objects_of(ObjectKind::Terrain).filter_map(|object| match &object.body {
        Body::Terrain(terrain) => Some(&**terrain),
        _ => None,
    });
    terrains.flat_map(tiling_pictures)
}
