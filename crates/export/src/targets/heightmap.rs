//! Heights and their maps, whole or in tiles.

use burysu_formats::{Georeference, write_exr32, write_geotiff, write_png16};
use burysu_terrain::Window;
use serde_json::json;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::heights::{greatest_error, level, rounding, stored};
use crate::maps::{self, MapWriter};
use crate::options::{ExportOptions, Map};
use crate::saved::SavedExport;
use crate::scene::ExportScene;
use crate::scenery::water;
use crate::target::{GroundDetail, Prints, Sides, Target, Tiling};
use crate::tiles::layout::Tile;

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
    takes_maps: true,
    tiling: Some(Tiling {
        files: |scene, options, tile| file_names(scene, options, Some(tile)),
        write_whole: |scene, options, _, bundle| {
            describe(&scene, options, bundle);
            Ok(())
        },
    }),
    takes_no_instancing: false,
    prints: Prints::Never,
    spacing: None,
    ground: GroundDetail::Bare,
    needs_sampled_material: false,
    material_sides: |grid, options| {
        let has_true_normals = options.texture_size.is_some() && options.has_any(&[Map::Normal]);
        (has_true_normals || options.has_any(&[Map::Layers, Map::Colour])).then(|| grid.sides())
    },
    write: |scene, options, bundle| write(&scene, options, bundle),
    audit,
};

fn is_levels(options: &ExportOptions) -> bool {
    matches!(options.extension().as_str(), "png" | "r16")
}

fn wanted_maps(options: &ExportOptions) -> impl Iterator<Item = Map> {
    Map::ALL.into_iter().filter(|map| options.maps.contains(map))
}

/// The maps of the layers that follow the first four.
fn more_weights<'a>(scene: &'a ExportScene, options: &ExportOptions) -> &'a [Vec<[u8; 4]>] {
    scene.material.weights.get(1..).filter(|_| options.has_any(&[Map::Layers])).unwrap_or_default()
}

/// Of the heights, and then of the maps.
fn file_names(scene: &ExportScene, options: &ExportOptions, tile: Option<&Tile>) -> Vec<String> {
    let (stem, extension) = options.name.rsplit_once('.').unwrap_or_default();
    let ending = tile.map(|tile| format!("_{}", tile.name())).unwrap_or_default();
    let words = wanted_maps(options).map(|map| map.word().to_owned());
    let words = words.chain((1..=more_weights(scene, options).len()).map(maps::weight_map_word));
    let pictures = words.map(|word| format!("{stem}_{word}{ending}.png"));
    [format!("{stem}{ending}.{extension}")].into_iter().chain(pictures).collect()
}

fn write(scene: &ExportScene, options: &ExportOptions, bundle: &mut Bundle) -> Result<(), ExportError> {
    let own = (scene.field.grid, Window::whole(scene.field.grid.sides()));
    let (whole, window) =
        scene.placement.as_ref().map_or(own, |placement| (placement.whole, placement.tile.window()));
    let names = file_names(scene, options, scene.placement.as_ref().map(|placement| &placement.tile));
    let (range @ [low, high], metres) = (scene.level_range, &scene.field.heights);
    let (offset, step) = if is_levels(options) { (low, (high - low) / 65_535.0) } else { (0.0, 1.0) };
    let [width, height] = window.sides.into();
    let levels = metres.iter().map(|&metres| level(metres, range));
    let file = match options.extension().as_str() {
        "png" => write_png16(width, height, &Vec::from_iter(levels))?,
        "r16" => Vec::from_iter(levels.map(u16::to_le_bytes)).into_flattened(),
        "r32" => Vec::from_iter(metres.iter().map(|metres| metres.to_le_bytes())).into_flattened(),
        "exr" => write_exr32(width, height, metres)?,
        _ => {
            let local = || Georeference::local(whole.cell.as_dvec2().into(), whole.sides());
            let place = scene.georeference.clone().unwrap_or_else(local);
            write_geotiff(width, height, metres, &place.starting_at(window.first.into()))?
        }
    };
    let read = stored(&names[0], &file, [width, height])?.into_iter();
    let error = greatest_error(metres, read.map(|value| offset + f64::from(value) * step));
    bundle.check_heights(error, if is_levels(options) { step * 0.5 + rounding(range) } else { 0.0 });
    bundle.add(&names[0], file);

    let pixels = options.texture_size.map_or(whole.sides(), |size| whole.with_resolution(size).sides());
    let pixels =
        window.scaled(whole.sides(), pixels).expect("the plan has checked that the tiles end on pixels");
    let mut writer = MapWriter::default();
    let pictures = wanted_maps(options).map(|map| maps::levels(scene, options, map, pixels.sides.into()));
    let pictures = pictures.chain(more_weights(scene, options).iter().map(|map| map.as_flattened().to_vec()));
    for (name, levels) in names[1..].iter().zip(pictures) {
        writer.add(name, pixels.sides.into(), levels);
        writer.write(bundle)?;
    }
    writer.close(&scene.material, bundle)?;
    if scene.placement.is_none() {
        describe(scene, options, bundle);
    }
    Ok(())
}

/// Adds what holds for all of the land.
fn describe(scene: &ExportScene, options: &ExportOptions, bundle: &mut Bundle) {
    if options.has_any(&[Map::Layers]) {
        maps::note_layers(&scene.material, bundle, |number, _| {
            (maps::weight_map_word(number / 4), number % 4)
        });
    }
    if options.has_any(&[Map::Current]) {
        bundle.add(&(options.prefix() + water::LINES), water::lines(&scene.waters));
    }
    if is_levels(options) {
        bundle.note("level_range_m", json!(scene.level_range));
    }
}

fn audit(saved: &SavedExport, bundle: &mut Bundle) -> Result<(), ExportError> {
    let levels: Option<[f64; 2]> = saved.get("level_range_m")?;
    let (offset, step) = levels.map_or((0.0, 1.0), |[low, high]| (low, (high - low) / 65_535.0));
    let (own, count) = saved.own_tiles()?;
    let mut pieces =
        Vec::from_iter(own.iter().map(|tile| (tile.files[0].as_str(), [tile.width, tile.height])));
    if count == 0 {
        let name = saved.list("files")[0]["name"].as_str().unwrap_or_default();
        pieces.push((name, [saved.get("width")?, saved.get("height")?]));
    }
    let mut extremes = Vec::new();
    for (name, sides) in pieces {
        let read = stored(name, &saved.read(name)?, sides)?;
        let ends = [read.iter().min_by(|a, b| a.total_cmp(b)), read.iter().max_by(|a, b| a.total_cmp(b))];
        extremes.extend(ends.map(|value| offset + f64::from(value.copied().unwrap_or(f32::NAN)) * step));
    }
    // Subdivided samples need not meet the coarser land's extremes.
    let is_whole = own.len() == count && saved.manifest["subdivided_from"].is_null();
    saved.check_range(extremes.into_iter(), levels.map_or(0.0, |_| step), is_whole, bundle)
}
