//! The 8-bit pictures that go with heights.

use std::io::Cursor;

use burysu_formats::{FormatError, write_png8};
use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3};
use serde_json::json;

use crate::bundle::Bundle;
use crate::options::Map;
use crate::scene::{ExportScene, MaterialMaps};
use crate::water;

/// The pixels of a map, row by row from the north.
pub(crate) fn levels(scene: &ExportScene, map: Map) -> Vec<u8> {
    let mark = |byte: usize| scene.terrain_maps.iter().map(|packed| packed.to_le_bytes()[byte]).collect();
    match map {
        Map::Normal => normals(&scene.field, 1.0),
        Map::Layers => scene.material.weights[0].as_flattened().to_vec(),
        Map::Flow => mark(0),
        Map::Sediment => mark(1),
        Map::Occlusion => mark(3),
        Map::Current => water::flow_map(scene),
        Map::Colour => {
            Vec::from_iter(scene.material.colours.iter().map(|&[red, green, blue, _]| [red, green, blue]))
                .into_flattened()
        }
    }
}

/// What a weight map is called: `layers`, then `layers2`.
pub(crate) fn weight_map_word(index: usize) -> String {
    if index == 0 { Map::Layers.word().to_owned() } else { format!("{}{}", Map::Layers.word(), index + 1) }
}

/// Says in the manifest where each layer's shares are. `place` gives the map and the channel of a layer's number and name.
pub(crate) fn note_layers(
    material: &MaterialMaps,
    bundle: &mut Bundle,
    place: impl Fn(usize, &str) -> (String, usize),
) {
    let entry = |(number, (name, title)): (usize, (String, &str))| {
        let (map, channel) = place(number, &name);
        json!({ "name": name, "title": title, "map": map, "channel": channel })
    };
    bundle.note("layers", material.layers().enumerate().map(entry).collect());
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

    /// Adds `current.png` and the centre lines, if there is any fresh water.
    pub fn add_water(&mut self, bundle: &mut Bundle, scene: &ExportScene) -> Result<(), FormatError> {
        if scene.waters.is_empty() || !scene.shows_land {
            return Ok(());
        }
        bundle.add(water::LINES, water::lines(&scene.waters));
        self.add(bundle, "current.png", scene.field.grid.sides(), &water::flow_map(scene))
    }

    /// Adds `layers.png`, and as many more as the layers need.
    pub fn add_weight_maps(
        &mut self,
        bundle: &mut Bundle,
        material: &MaterialMaps,
    ) -> Result<(), FormatError> {
        let file = |index: usize| format!("{}.png", weight_map_word(index));
        note_layers(material, bundle, |number, _| (file(number / 4), number % 4));
        let mut maps = material.weights.iter().enumerate();
        maps.try_for_each(|(index, map)| self.add(bundle, &file(index), material.sides, map.as_flattened()))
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
        let samples = scene.material.samples();
        if samples > 0 {
            let is_whole = |&sample: &usize| scene.material.shares(sample).map(u32::from).sum::<u32>() == 255;
            let whole = (0..samples).filter(is_whole).count();
            bundle.check("weights", whole == samples, format!("{whole} of {samples} sum to 255"));
        }
    }
}

fn decoded(file: &[u8]) -> Option<Vec<u8>> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let mut levels = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut levels).ok()?;
    Some(levels)
}
