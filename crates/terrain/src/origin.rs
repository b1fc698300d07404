//! What a terrain's stages start from, and the numbers that all of them share.

use burysu_scene::{Basis, Exaggeration, Landform, LandformShape, Source, Terrain};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Grid;
use crate::noise::hash;
use crate::twin_struct::vec2f;

/// The part of a terrain that comes before its stages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub basis: Basis,
    pub landform: Landform,
    pub source: Option<Source>,
}

impl Origin {
    pub fn of(terrain: &Terrain) -> Self {
        // These change no height.
        let basis = Basis { datum_strokes: 0, ..terrain.basis };
        let source =
            terrain.source.clone().map(|source| Source { georeference: None, credit: None, ..source });
        Self { basis, landform: terrain.landform, source }
    }

    /// The terrain's grid with `resolution` samples along its longer side.
    pub fn grid(&self, resolution: u32) -> Grid {
        let size = self.basis.size;
        let Some(source) = &self.source else { return Grid::square(resolution, size) };
        let own =
            Grid { columns: source.columns.max(2), rows: source.rows.max(2), cell: Vec2::from(source.cell) };
        let own = own.scaled(size / own.extent().max_element());
        if resolution == source.own_resolution() && own.columns.max(own.rows) <= resolution {
            own
        } else {
            own.with_resolution(resolution)
        }
    }

    pub(crate) fn exaggeration(&self) -> Exaggeration {
        self.basis.exaggeration(self.source.as_ref())
    }

    /// Whether its landform is one that has a shore at altitude 0.
    pub(crate) fn has_shore(&self) -> bool {
        matches!(self.landform.shape, LandformShape::Island | LandformShape::Coast)
    }

    /// Whether the land is to have a shore at altitude 0, and a seabed down to its base.
    pub(crate) fn keeps_shore(&self) -> bool {
        let Self { basis, landform, source } = self;
        let has_shore = self.has_shore() && landform.amount > 0.0;
        basis.exact && has_shore && source.is_none() && basis.base < 0.0 && basis.base + basis.height > 0.0
    }
}

/// The grid of a terrain with `resolution` samples along its longer side.
pub fn grid_of(terrain: &Terrain, resolution: u32) -> Grid {
    Origin::of(terrain).grid(resolution)
}

twin_struct! {
    /// A grid, and the terrain's measures as the document gives them. A stage that went by the land's true range
    /// instead would let a stroke in one place change another. Lengths are in metres.
    pub struct MapParams {
        cells: vec2f,
        cell: vec2f,
        size: f32,
        low: f32,
        relief: f32,
        seed: u32,
    }
}

impl MapParams {
    pub fn of(basis: &Basis, grid: Grid) -> Self {
        Self {
            cells: grid.cells(),
            cell: grid.cell,
            size: basis.size,
            low: basis.base,
            relief: basis.height.max(basis.size * 1e-6),
            seed: hash(3, 4, basis.seed),
        }
    }
}
