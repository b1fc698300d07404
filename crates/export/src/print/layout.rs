//! A print's size, its scale and its tiles.

use burysu_terrain::Grid;
use glam::{DVec2, UVec2};
use serde::Serialize;

use super::mesh::rounded;
use super::options::{MOST_TILES, PrintError, PrintOptions, SIDES_MM};

/// The print seen from above, with its south-west corner at the origin.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub size: DVec2,
    pub mm_per_metre: f64,
    /// Columns and rows, all of one size.
    pub tiles: UVec2,
}

/// What is said of a print's size, in the manifest and ahead of an export.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PrintSize {
    /// West to east, south to north, and up.
    pub size_mm: [f64; 3],
    /// The map's scale is 1 to this.
    pub scale: f64,
    /// Against the true altitudes.
    pub exaggeration: f64,
    pub base_mm: f64,
    pub relief_mm: f64,
    pub columns: u32,
    pub rows: u32,
}

impl Layout {
    pub fn of(grid: Grid, options: &PrintOptions) -> Result<Self, PrintError> {
        let extent = grid.extent().as_dvec2();
        let mm_per_metre = options.width_mm.unwrap_or(PrintOptions::USUAL_WIDTH_MM) / extent.x;
        let size = (extent * mm_per_metre).map(rounded);
        if !(1.0..=*SIDES_MM.end()).contains(&size.y) {
            return Err(PrintError::Depth { depth: size.y });
        }
        let tiles = options.bed_mm.map_or(Ok(UVec2::ONE), |bed| tiles_for(size, bed))?;
        Ok(Self { size, mm_per_metre, tiles })
    }

    /// For land and water that span `relief` of the scene's Y, in which a true metre is `drawn` high.
    pub fn sized(&self, relief: f64, drawn: f64, options: &PrintOptions) -> Result<PrintSize, PrintError> {
        let true_relief_mm = relief / drawn * self.mm_per_metre;
        let exaggeration = match options.relief_mm {
            Some(_) if relief <= 0.0 => return Err(PrintError::NoRelief),
            Some(relief_mm) => relief_mm / true_relief_mm,
            None => options.exaggeration.unwrap_or(drawn),
        };
        let base_mm = options.base_mm.unwrap_or(PrintOptions::USUAL_BASE_MM);
        let relief_mm = rounded(true_relief_mm * exaggeration);
        let height = rounded(base_mm + relief_mm);
        if height > *SIDES_MM.end() {
            return Err(PrintError::TooHigh { height });
        }
        Ok(PrintSize {
            size_mm: [self.size.x, self.size.y, height],
            scale: (1e5 / self.mm_per_metre).round() / 100.0,
            exaggeration,
            base_mm,
            relief_mm,
            columns: self.tiles.x,
            rows: self.tiles.y,
        })
    }

    /// Of a place in the scene.
    pub fn place(&self, scene: DVec2) -> DVec2 {
        scene * DVec2::new(1.0, -1.0) * self.mm_per_metre + self.size * 0.5
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.element_product() as usize
    }

    /// The column and the row of each tile, row by row from the north-west.
    pub fn each_tile(self) -> impl Iterator<Item = UVec2> {
        (0..self.tiles.y).flat_map(move |row| (0..self.tiles.x).map(move |column| UVec2::new(column, row)))
    }

    /// The number of the tile that holds a place.
    pub fn tile_at(&self, place: DVec2) -> usize {
        let [column, from_south] =
            [0, 1].map(|axis| self.cuts(axis).take_while(|&cut| cut < place[axis]).count());
        (self.tiles.y as usize - 1 - from_south) * self.tiles.x as usize + column
    }

    /// A tile's south-west and north-east corners.
    pub fn corners(&self, tile: UVec2) -> [DVec2; 2] {
        let first = UVec2::new(tile.x, self.tiles.y - 1 - tile.y);
        [first, first + 1].map(|index| DVec2::new(self.edge(0, index.x), self.edge(1, index.y)))
    }

    /// Where tiles meet along an axis, in rising order.
    pub fn cuts(&self, axis: usize) -> impl Iterator<Item = f64> {
        (1..self.tiles[axis]).map(move |index| self.edge(axis, index))
    }

    fn edge(&self, axis: usize, index: u32) -> f64 {
        rounded(self.size[axis] * f64::from(index) / f64::from(self.tiles[axis]))
    }
}

/// The fewest that fit, if need be by lying across the bed.
fn tiles_for(size: DVec2, bed: [f64; 2]) -> Result<UVec2, PrintError> {
    let [along, across] = [bed, [bed[1], bed[0]]].map(|bed| (size / DVec2::from(bed)).ceil().as_uvec2());
    let tiles = if across.element_product() < along.element_product() { across } else { along };
    match tiles.element_product() as usize {
        ..=MOST_TILES => Ok(tiles),
        tiles => Err(PrintError::BedTooSmall { bed, tiles }),
    }
}
