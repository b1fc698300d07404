//! Writes the finished land as a heightmap.

use burysu_formats::write_png16;
use burysu_scene::{RESOLUTIONS, Terrain, quoted};
use burysu_terrain::{Grid, Heightfield};
use glam::{UVec2, Vec2};

use crate::{Engine, EngineError};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeightmapFormat {
    /// 16-bit grey.
    Png,
    /// Headerless little-endian 16-bit levels.
    R16,
    /// Headerless little-endian 32-bit floats, in metres.
    R32,
}

impl HeightmapFormat {
    /// The format that a file name's extension asks for.
    pub fn of(name: &str) -> Result<Self, EngineError> {
        match name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).as_deref() {
            Some("png") => Ok(Self::Png),
            Some("r16") => Ok(Self::R16),
            Some("r32") => Ok(Self::R32),
            other => Err(EngineError::Input(format!(
                "a heightmap cannot be written as {}; end its name in .png, .r16 or .r32",
                quoted(other.unwrap_or_default())
            ))),
        }
    }
}

pub struct HeightmapFile {
    pub bytes: Vec<u8>,
    pub columns: u32,
    pub rows: u32,
    /// Metres between samples along x and z.
    pub cell: [f32; 2],
    /// The altitudes of levels 0 and 65535.
    pub range: [f64; 2],
}

impl Engine {
    /// `side` is the number of samples along the longer side; without it, the terrain's own grid is kept.
    pub async fn export_heightmap(
        &self,
        format: HeightmapFormat,
        side: Option<u32>,
    ) -> Result<HeightmapFile, EngineError> {
        let document = self.document();
        let mut terrain = document.terrain().clone();
        if let Some(side) = side {
            if !(2..=RESOLUTIONS[1]).contains(&side) {
                return Err(EngineError::Input(format!(
                    "the size cannot be {side}; it takes 2 to {}",
                    RESOLUTIONS[1]
                )));
            }
            terrain.basis.resolution = side.max(RESOLUTIONS[0]);
        }
        let built = self.0.lands.heights(&document, &terrain).await?;
        let resized = side
            .filter(|&side| side != built.grid.columns.max(built.grid.rows))
            .map(|side| resample(&built, side));
        let field = resized.as_ref().unwrap_or(&built);

        let range @ [low, high] = level_range(document.terrain(), field);
        let per_metre = if high > low { 65_535.0 / (high - low) } else { 0.0 };
        let levels =
            field.heights.iter().map(|&metres| ((f64::from(metres) - low) * per_metre).round() as u16);
        let Grid { columns, rows, cell } = field.grid;
        let bytes = match format {
            HeightmapFormat::Png => write_png16(columns, rows, &levels.collect::<Vec<_>>())?,
            HeightmapFormat::R16 => levels.flat_map(u16::to_le_bytes).collect(),
            HeightmapFormat::R32 => field.heights.iter().flat_map(|metres| metres.to_le_bytes()).collect(),
        };
        Ok(HeightmapFile { bytes, columns, rows, cell: cell.into(), range })
    }
}

/// The land's own range, unless it came from 16-bit levels and still fits them: then each sample gets its level back.
fn level_range(terrain: &Terrain, field: &Heightfield) -> [f64; 2] {
    let (low, high) = field.range();
    let own = [low, high].map(f64::from);
    let sixteen_bit = terrain.source.as_ref().filter(|source| source.full_scale == Some(65_535));
    let Some([scale, offset]) = sixteen_bit.map(|source| source.metres_from_stored(&terrain.basis)) else {
        return own;
    };
    let fits = own[0] > offset - scale * 0.5 && own[1] < offset + scale * 65_535.5;
    if fits { [offset, offset + scale * 65_535.0] } else { own }
}

fn resample(field: &Heightfield, side: u32) -> Heightfield {
    let cells = field.grid.cells();
    let cells = (cells * (side - 1) as f32 / cells.max_element()).round().max(Vec2::ONE);
    let UVec2 { x: columns, y: rows } = cells.as_uvec2() + 1;
    let grid = Grid { columns, rows, cell: field.grid.extent() / cells };
    let heights =
        (0..rows * columns).map(|index| field.height(grid.position(index % columns, index / columns)));
    Heightfield { grid, heights: heights.collect() }
}
