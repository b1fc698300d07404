//! What a thread keeps from one job to the next, because the terrain, its draft and its surround all need it.

use std::sync::Arc;

use burysu_formats::unpack_grid;
use burysu_scene::{Asset, AssetId, Drainage, StampForm};
use burysu_tasks::Progress;

use crate::drainage::Rivers;
use crate::earthworks::Routes;
use crate::{Base, Dem, Ground, MapParams, Origin, TerrainError};

/// The most samples that the stamps' forms may keep among them.
const ROOM_FOR_STAMPS: usize = 1 << 22;

/// What a stamp's form is made from: a file, or a kind and a seed.
#[derive(Clone, PartialEq)]
pub(crate) enum StampKey {
    File(AssetId),
    Form(StampForm, u32),
}

/// The last result of each slow preparation, with what it was made from. Results do not depend on it.
#[derive(Default)]
pub struct Workspace {
    dem: Option<(AssetId, Arc<Dem>)>,
    base: Option<(Origin, Arc<Base>)>,
    rivers: Option<((Origin, Drainage), Arc<Rivers>)>,
    pub(crate) routes: Routes,
    /// The newest first.
    stamps: Vec<(StampKey, Arc<Ground>)>,
}

/// All that a stage may use besides the ground.
pub(crate) struct Context<'a> {
    pub origin: &'a Origin,
    pub map: MapParams,
    pub assets: &'a [Asset],
    pub workspace: &'a mut Workspace,
    pub progress: Progress<'a>,
}

impl Context<'_> {
    pub fn unpack(&self, id: &AssetId) -> Result<Dem, TerrainError> {
        let asset = self.assets.iter().find(|asset| asset.id() == id);
        let (columns, rows, samples) = unpack_grid(asset.map_or(&[], Asset::bytes))?;
        Ok(Dem { columns, rows, samples })
    }

    pub fn base(&mut self) -> Result<Arc<Base>, TerrainError> {
        if let Some(base) = kept(&mut self.workspace.base, self.origin) {
            return Ok(base);
        }
        let base = Arc::new(Base::new(self.origin, self.dem()?.as_deref()));
        Ok(self.workspace.base.insert((self.origin.clone(), base)).1.clone())
    }

    /// The main rivers of the base as it is.
    pub fn rivers(&mut self, drainage: &Drainage) -> Result<Arc<Rivers>, TerrainError> {
        let key = (self.origin.clone(), *drainage);
        if let Some(rivers) = kept(&mut self.workspace.rivers, &key) {
            return Ok(rivers);
        }
        let rivers = Arc::new(Rivers::new(&*self.base()?, drainage));
        Ok(self.workspace.rivers.insert((key, rivers)).1.clone())
    }

    /// A stamp's form, made only if it is not at hand.
    pub fn stamp(
        &mut self,
        key: &StampKey,
        make: impl FnOnce(&Self) -> Result<Ground, TerrainError>,
    ) -> Result<Arc<Ground>, TerrainError> {
        if let Some((_, form)) = self.workspace.stamps.iter().find(|(known, _)| known == key) {
            return Ok(form.clone());
        }
        let (form, mut samples) = (Arc::new(make(self)?), 0);
        self.workspace.stamps.retain(|(_, form)| {
            samples += form.maps.len();
            samples <= ROOM_FOR_STAMPS
        });
        self.workspace.stamps.insert(0, (key.clone(), form.clone()));
        Ok(form)
    }

    fn dem(&mut self) -> Result<Option<Arc<Dem>>, TerrainError> {
        let Some(source) = &self.origin.source else { return Ok(None) };
        let dem = match kept(&mut self.workspace.dem, &source.grid) {
            Some(dem) => dem,
            None => Arc::new(self.unpack(&source.grid)?),
        };
        if [dem.columns, dem.rows] != [source.columns, source.rows] {
            return Err(TerrainError::WrongSize);
        }
        self.workspace.dem = Some((source.grid.clone(), dem.clone()));
        Ok(Some(dem))
    }
}

/// A stale result goes at once, so that two never need room together.
fn kept<K: PartialEq, T>(slot: &mut Option<(K, Arc<T>)>, key: &K) -> Option<Arc<T>> {
    slot.take_if(|(known, _)| known != key);
    slot.as_ref().map(|(_, result)| result.clone())
}
