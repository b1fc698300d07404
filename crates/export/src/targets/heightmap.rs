//! Heights and their maps, whole or in tiles.

use std::borrow::Cow;

use burysu_formats::{Georeference, write_exr32, write_geotiff, write_png16};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::heights::{greatest_error, level, rounding, stored};
use crate::maps::{self, MapWriter};
use crate::options::{ExportOptions, Map};
use crate::saved::SavedExport;
use crate::scene::ExportScene;
use crate::scenery::water;
use crate::target::{Ground, Prints, Sides, Target};

pub(super) const TARGET: Target = Target {
    name: "heightmap",
    title: "Heightmap",
    icon: "Grid3x3",
    about: "The heights. PNG and R16 hold 16-bit levels. R32, EXR and TIF hold metres, and TIF keeps an \
        import’s place on Earth.",
    next: "Row 0 is north. Where a program asks for a range of heights, give it the altitudes of level 0 and \
        level 65535.",
    extensions: &["png", "r16", "r32", "exr", "tif", "tiff"],
    suffix: "-heights",
    sides: Sides::Any,
    plants: None,
    needs_terrain: true,
    takes_tiles_and_maps: true,
    takes_no_instancing: false,
    prints: Prints::Never,
    spacing: None,
    ground: Ground::Bare,
    needs_sampled_material: false,
    material_sides: |grid, options| {
        let has_true_normals = options.texture_size.is_some() && options.has_any(&[Map::Normal]);
        (has_true_normals || options.has_any(&[Map::Layers, Map::Colour])).then(|| grid.sides())
    },
    write: |scene, options, bundle| write(&scene, options, bundle),
    audit,
};

/// A rectangle of samples. Neighbours share their edge.
#[derive(Serialize, Deserialize)]
struct Tile {
    x: u32,
    y: u32,
    /// Its first sample in the whole grid.
    column: u32,
    row: u32,
    width: u32,
    height: u32,
    /// Its heights, then its maps.
    files: Vec<String>,
}

impl Tile {
    /// The same part of a picture with other sides than the heights'. `None` if its edges fall between pixels.
    fn scaled(&self, from: [u32; 2], to: [u32; 2]) -> Option<Self> {
        let scale = |axis: usize, cells: u32| {
            let scaled = cells * (to[axis] - 1);
            scaled.is_multiple_of(from[axis] - 1).then_some(scaled / (from[axis] - 1))
        };
        let (column, width) = (scale(0, self.column)?, scale(0, self.width - 1)? + 1);
        let (row, height) = (scale(1, self.row)?, scale(1, self.height - 1)? + 1);
        Some(Self { column, row, width, height, files: self.files.clone(), ..*self })
    }

    fn cut<'a, T: Clone>(&self, whole: &'a [T], [columns, rows]: [u32; 2]) -> Cow<'a, [T]> {
        if [self.width, self.height] == [columns, rows] {
            return whole.into();
        }
        let line = whole.len() / rows as usize;
        let channels = line / columns as usize;
        let lines = whole.chunks_exact(line).skip(self.row as usize).take(self.height as usize);
        let part = |line: &'a [T]| &line[self.column as usize * channels..][..self.width as usize * channels];
        Vec::from_iter(lines.map(part)).concat().into()
    }
}

fn write(scene: &ExportScene, options: &ExportOptions, bundle: &mut Bundle) -> Result<(), ExportError> {
    let grid = scene.field.grid;
    let extension = options.extension();
    let range @ [low, high] = scene.level_range;
    let maps = Vec::from_iter(Map::ALL.into_iter().filter(|map| options.maps.contains(map)));
    let more_weights =
        scene.material.weights.get(1..).filter(|_| maps.contains(&Map::Layers)).unwrap_or_default();
    let words = maps.iter().map(|map| map.word().to_owned());
    let words = Vec::from_iter(words.chain((1..=more_weights.len()).map(maps::weight_map_word)));
    let tiles = tiles(options, &words, grid.sides(), bundle);
    let [shard, shards] = options.shard.unwrap_or([1, 1]).map(|number| number as usize);
    let own = || tiles.iter().skip(shard - 1).step_by(shards);
    let is_levels = matches!(extension.as_str(), "png" | "r16");
    let (offset, step) = if is_levels { (low, (high - low) / 65_535.0) } else { (0.0, 1.0) };
    let place = scene.georeference.clone();
    let place = place.unwrap_or_else(|| Georeference::local(grid.cell.as_dvec2().into(), grid.sides()));

    let mut error: f64 = 0.0;
    for tile in own() {
        let &Tile { width, height, .. } = tile;
        let metres = tile.cut(&scene.field.heights, grid.sides());
        let levels = metres.iter().map(|&metres| level(metres, range));
        let file = match extension.as_str() {
            "png" => write_png16(width, height, &Vec::from_iter(levels))?,
            "r16" => Vec::from_iter(levels.map(u16::to_le_bytes)).into_flattened(),
            "r32" => Vec::from_iter(metres.iter().map(|metres| metres.to_le_bytes())).into_flattened(),
            "exr" => write_exr32(width, height, &metres)?,
            _ => write_geotiff(width, height, &metres, &place.clone().starting_at([tile.column, tile.row]))?,
        };
        let read = stored(&tile.files[0], &file, [width, height])?;
        error =
            error.max(greatest_error(&metres, read.iter().map(|&value| offset + f64::from(value) * step)));
        bundle.add(&tile.files[0], file);
    }
    bundle.check_heights(error, if is_levels { step * 0.5 + rounding(range) } else { 0.0 });

    let sides = options.texture_size.map_or(grid.sides(), |size| grid.with_resolution(size).sides());
    let parts: Option<Vec<_>> = own().map(|tile| tile.scaled(grid.sides(), sides)).collect();
    let parts = parts.expect("the plan has checked that the tiles end on pixels");
    let mut writer = MapWriter::default();
    let pictures = maps.iter().map(|&map| maps::levels(scene, options, map, sides));
    let pictures = pictures.chain(more_weights.iter().map(|map| map.as_flattened().to_vec()));
    for (index, levels) in pictures.enumerate() {
        for tile in &parts {
            let own = tile.cut(&levels, sides).into_owned();
            writer.add(&tile.files[index + 1], [tile.width, tile.height], own);
        }
        drop(levels);
        writer.write(bundle)?;
    }
    writer.close(&scene.material, bundle)?;
    if maps.contains(&Map::Layers) {
        maps::note_layers(&scene.material, bundle, |number, _| {
            (maps::weight_map_word(number / 4), number % 4)
        });
    }
    if maps.contains(&Map::Current) && shard == 1 {
        bundle.add(&(options.prefix() + water::LINES), water::lines(&scene.waters));
    }
    if is_levels {
        bundle.note("level_range_m", json!(range));
    }
    if options.tiles.is_some() {
        // Shards fit together only if they were cut from the same land.
        bundle.note("land_sha256", Bundle::digest(bytemuck::cast_slice(&scene.field.heights)).into());
        bundle.note("shard", json!([shard, shards]));
        bundle.note("tiles", json!(tiles));
    }
    Ok(())
}

fn audit(saved: &SavedExport, bundle: &mut Bundle) -> Result<(), ExportError> {
    let names = Vec::from_iter(saved.list("files").iter().filter_map(|file| file["name"].as_str()));
    let whole = || -> Result<_, ExportError> {
        let (width, height) = (saved.get("width")?, saved.get("height")?);
        let files = names.iter().map(|&name| name.to_owned()).collect();
        Ok(vec![Tile { x: 0, y: 0, column: 0, row: 0, width, height, files }])
    };
    let tiles = saved.get::<Option<Vec<Tile>>>("tiles")?.map_or_else(whole, Ok)?;
    // A shard lists every tile, but holds only some.
    let own = Vec::from_iter(
        tiles.iter().filter(|tile| tile.files.first().is_some_and(|name| names.contains(&name.as_str()))),
    );
    let levels: Option<[f64; 2]> = saved.get("level_range_m")?;
    let (offset, step) = levels.map_or((0.0, 1.0), |[low, high]| (low, (high - low) / 65_535.0));
    let mut values = Vec::new();
    for tile in &own {
        let read = stored(&tile.files[0], saved.file(&tile.files[0])?, [tile.width, tile.height])?;
        values.extend(if read.is_empty() { vec![f32::NAN] } else { read });
    }
    let heights = values.into_iter().map(|value| offset + f64::from(value) * step);
    saved.check_range(heights, levels.map_or(0.0, |_| step), own.len() == tiles.len(), bundle)
}

/// Row by row from the north-west. Without tiles, there is one that is the whole grid.
fn tiles(options: &ExportOptions, map_words: &[String], sides: [u32; 2], bundle: &mut Bundle) -> Vec<Tile> {
    let counts @ [across, down] = options.tiles.unwrap_or([1, 1]);
    let cells = sides.map(|side| side - 1);
    if cells[0] % across + cells[1] % down > 0 {
        bundle.manifest.warnings.push(format!(
            "{}x{} cells do not divide into {across}x{down} equal tiles, so some tiles have one sample more",
            cells[0], cells[1]
        ));
    }
    let (stem, extension) = options.name.rsplit_once('.').unwrap_or_default();
    let edge = |axis: usize, index: u32| index * cells[axis] / counts[axis];
    let tile = |index: u32| {
        let (x, y) = (index % across, index / across);
        let ending = options.tiles.map(|_| format!("_x{x}_y{y}")).unwrap_or_default();
        let pictures = map_words.iter().map(|word| format!("{stem}_{word}{ending}.png"));
        Tile {
            x,
            y,
            column: edge(0, x),
            row: edge(1, y),
            width: edge(0, x + 1) - edge(0, x) + 1,
            height: edge(1, y + 1) - edge(1, y) + 1,
            files: [format!("{stem}{ending}.{extension}")].into_iter().chain(pictures).collect(),
        }
    };
    (0..across * down).map(tile).collect()
}
