//! The 8-bit pictures that go with heights.

use std::io::Cursor;

use burysu_formats::{FormatError, write_png8};
use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3};

use crate::bundle::Bundle;
use crate::options::Map;
use crate::scene::ExportScene;

/// The pixels of a map, row by row from the north.
pub(crate) fn levels(scene: &ExportScene, map: Map) -> Vec<u8> {
    let mark = |byte: usize| scene.terrain_maps.iter().map(|packed| packed.to_le_bytes()[byte]).collect();
    match map {
        Map::Normal => normals(&scene.field, 1.0),
        Map::Layers => scene.material.weights.as_flattened().to_vec(),
        Map::Flow => mark(0),
        Map::Sediment => mark(1),
        Map::Occlusion => mark(3),
        Map::Colour => {
            Vec::from_iter(scene.material.colours.iter().map(|&[red, green, blue, _]| [red, green, blue]))
                .into_flattened()
        }
    }
}

/// Red is east and blue is up. Green is north, or with a `north` of -1, south.
pub(crate) fn normals(field: &Heightfield, north: f32) -> Vec<u8> {
    let grid = field.grid;
    let mut levels = Vec::with_capacity(3 * field.heights.len());
    let around = |at: u32, count: u32| (at.saturating_sub(1), (at + 1).min(count - 1));
    for row in 0..grid.rows {
        let (above, below) = around(row, grid.rows);
        for column in 0..grid.columns {
            let (left, right) = around(column, grid.columns);
            let rise = Vec2::new(
                field.at(right, row) - field.at(left, row),
                field.at(column, below) - field.at(column, above),
            );
            let slope = rise / (Vec2::new((right - left) as f32, (below - above) as f32) * grid.cell);
            let normal = Vec3::new(-slope.x, slope.y * north, 1.0).normalize();
            levels.extend((normal * 127.5 + 128.0).to_array().map(|level| level as u8));
        }
    }
    levels
}

/// Writes pictures, and counts those that read back as they were meant.
#[derive(Default)]
pub(crate) struct MapWriter {
    written: usize,
    faithful: usize,
}

impl MapWriter {
    pub fn add(
        &mut self,
        bundle: &mut Bundle,
        name: &str,
        [width, height]: [u32; 2],
        levels: &[u8],
    ) -> Result<(), FormatError> {
        let file = write_png8(width, height, levels)?;
        self.tally(decoded(&file).is_some_and(|read| read == levels));
        bundle.add(name, file);
        Ok(())
    }

    pub fn tally(&mut self, is_faithful: bool) {
        self.written += 1;
        self.faithful += usize::from(is_faithful);
    }

    pub fn close(self, scene: &ExportScene, bundle: &mut Bundle) {
        if self.written > 0 {
            let found = format!("{} of {} read back exactly", self.faithful, self.written);
            bundle.check("maps", self.faithful == self.written, found);
        }
        let weights = &scene.material.weights;
        if !weights.is_empty() {
            let is_whole =
                |shares: &&[u8; 4]| shares.iter().map(|&share| u32::from(share)).sum::<u32>() == 255;
            let whole = weights.iter().filter(is_whole).count();
            bundle.check(
                "weights",
                whole == weights.len(),
                format!("{whole} of {} sum to 255", weights.len()),
            );
        }
    }
}

fn decoded(file: &[u8]) -> Option<Vec<u8>> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let mut levels = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut levels).ok()?;
    Some(levels)
}
