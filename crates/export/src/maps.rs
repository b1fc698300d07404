//! The pictures that go with heights, and what the manifest says of them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Cursor;

use burysu_formats::{FormatError, write_hdr, write_png8};
use burysu_scene::tidy;
use burysu_tasks::parallel;
use burysu_terrain::{Grid, Heightfield};
use glam::{FloatExt, UVec2, Vec2, Vec3};
use serde_json::json;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::look::{GroundTile, Lighting, Look};
use crate::options::{ExportOptions, LONGEST_SIDE, Map};
use crate::picture::Picture;
use crate::saved::SavedExport;
use crate::scene::{ExportScene, MaterialMaps};
use crate::scenery::{roads, water};
use crate::tiles::layout::TilePlacement;

/// The details' shares, four to a pixel.
pub(crate) const DETAILS: &str = "details.png";
pub(crate) const SKY: &str = "sky.hdr";

/// About two pixels for each sample, within what a phone takes.
pub(crate) fn usual_texture_size(grid: Grid) -> u32 {
    ((grid.columns.max(grid.rows) - 1) * 2).next_power_of_two().clamp(256, 2048)
}

/// The power of two that the sky, the tiles and other pictures are sized by.
pub(crate) fn picture_size(grid: Grid, options: &ExportOptions) -> u32 {
    let size = options.texture_size.unwrap_or_else(|| usual_texture_size(grid));
    (size * 3 / 4).next_power_of_two().clamp(64, 4096)
}

/// The pixels of a map with these sides, row by row from the north.
pub(crate) fn levels(scene: &ExportScene, options: &ExportOptions, map: Map, sides: [u32; 2]) -> Vec<u8> {
    let channel = |byte: usize| scene.terrain_maps.iter().map(|packed| packed.to_le_bytes()[byte]).collect();
    let sampled = match map {
        Map::Layers => return scene.material.weights[0].as_flattened().to_vec(),
        Map::Colour => return colours(&scene.material),
        Map::Normal => return normal_map(scene, options, 1.0).1,
        Map::Flow => channel(0),
        Map::Sediment => channel(1),
        Map::Occlusion => channel(3),
        Map::Current => water::flow_map(scene),
    };
    resampled(sampled, scene.field.grid.sides(), sides)
}

pub(crate) fn colours(material: &MaterialMaps) -> Vec<u8> {
    Vec::from_iter(material.colours.iter().map(|&[red, green, blue, _]| [red, green, blue])).into_flattened()
}

/// Bilinear, from corner to corner.
fn resampled(levels: Vec<u8>, from: [u32; 2], to: [u32; 2]) -> Vec<u8> {
    if from == to {
        return levels;
    }
    let channels = levels.len() / (from[0] * from[1]) as usize;
    let cells = UVec2::from(from) - 1;
    let pixel = |(column, row): (u32, u32)| {
        let place = Vec2::new(column as f32, row as f32) * cells.as_vec2() / (UVec2::from(to) - 1).as_vec2();
        let cell = place.as_uvec2().min(cells - 1);
        let (within, levels) = (place - cell.as_vec2(), &levels);
        (0..channels).map(move |channel| {
            let at = |east: u32, south: u32| {
                f32::from(levels[((cell.y + south) * from[0] + cell.x + east) as usize * channels + channel])
            };
            (at(0, 0).lerp(at(1, 0), within.x).lerp(at(0, 1).lerp(at(1, 1), within.x), within.y) + 0.5) as u8
        })
    };
    (0..to[1]).flat_map(|row| (0..to[0]).map(move |column| (column, row))).flat_map(pixel).collect()
}

/// With its sides. At a texture size it shows the true ground, and otherwise the heights that are written.
pub(crate) fn normal_map(scene: &ExportScene, options: &ExportOptions, north: f32) -> ([u32; 2], Vec<u8>) {
    match options.texture_size {
        Some(_) => (scene.material.sides, true_normals(&scene.material, north)),
        None => (scene.field.grid.sides(), sampled_normals(scene, north)),
    }
}

fn sampled_normals(scene: &ExportScene, north: f32) -> Vec<u8> {
    let Some(TilePlacement { tile, whole, with_border, .. }) = &scene.placement else {
        return normals(&scene.field, north);
    };
    let own = tile.window().within(&tile.window().grown(*whole));
    own.cut(&normals(with_border, north), with_border.grid.sides()).into()
}

pub(crate) fn true_normals(material: &MaterialMaps, north: f32) -> Vec<u8> {
    let normals = (0..material.relief.len()).map(|pixel| material.normal(pixel));
    normals.flat_map(|normal| normal_levels(Vec3::new(normal.x, -normal.z * north, normal.y))).collect()
}

pub(crate) fn normal_levels(normal: Vec3) -> [u8; 3] {
    (normal * 127.5 + 128.0).to_array().map(|level| level as u8)
}

/// What a weight map is called: `layers`, then `layers2`.
pub(crate) fn weight_map_word(index: usize) -> String {
    if index == 0 { Map::Layers.word().to_owned() } else { format!("{}{}", Map::Layers.word(), index + 1) }
}

pub(crate) fn weight_map_file(index: usize) -> String {
    format!("{}.png", weight_map_word(index))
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
fn normals(field: &Heightfield, north: f32) -> Vec<u8> {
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
            levels.extend(normal_levels(Vec3::new(-slope.x, slope.y * north, 1.0).normalize()));
        }
    }
    levels
}

/// Gathers pictures, writes them side by side, and counts those that read back as they were meant.
#[derive(Default)]
pub(crate) struct MapWriter<'a> {
    waiting: Vec<(String, [u32; 2], Cow<'a, [u8]>)>,
    written: usize,
    faithful: usize,
}

impl<'a> MapWriter<'a> {
    pub fn add(&mut self, name: &str, sides: [u32; 2], levels: impl Into<Cow<'a, [u8]>>) {
        self.waiting.push((name.to_owned(), sides, levels.into()));
    }

    /// Adds the flow map of any fresh water, and unless the scene is a tile, the centre lines. Their names begin
    /// with `prefix`.
    pub fn add_lines(&mut self, bundle: &mut Bundle, scene: &ExportScene, prefix: &str) {
        if scene.placement.is_none() {
            add_centre_lines(bundle, scene, prefix);
        }
        if !scene.waters.is_empty() && scene.shows_land {
            self.add(&format!("{prefix}current.png"), scene.field.grid.sides(), water::flow_map(scene));
        }
    }

    /// Adds `layers.png`, and as many more as the layers need.
    pub fn add_weight_maps(&mut self, bundle: &mut Bundle, material: &'a MaterialMaps) {
        note_layers(material, bundle, |number, _| (weight_map_file(number / 4), number % 4));
        for (index, map) in material.weights.iter().enumerate() {
            self.add(&weight_map_file(index), material.sides, map.as_flattened());
        }
    }

    pub fn tally(&mut self, is_faithful: bool) {
        self.written += 1;
        self.faithful += usize::from(is_faithful);
    }

    pub fn write(&mut self, bundle: &mut Bundle) -> Result<(), FormatError> {
        let files = parallel::map(std::mem::take(&mut self.waiting), |(name, [width, height], levels)| {
            let file = write_png8(width, height, &levels)?;
            Ok::<_, FormatError>((name, decoded(&file).is_some_and(|(_, read)| read == *levels), file))
        });
        for file in files {
            let (name, is_faithful, file) = file?;
            self.tally(is_faithful);
            bundle.add(&name, file);
        }
        Ok(())
    }

    /// Writes what is left, and adds the checks. `material` is what any weights came from.
    pub fn close(mut self, material: &MaterialMaps, bundle: &mut Bundle) -> Result<(), FormatError> {
        self.write(bundle)?;
        if self.written > 0 {
            let found = format!("{} of {} read back exactly", self.faithful, self.written);
            bundle.check("maps", self.faithful == self.written, found);
        }
        let totals = (0..material.samples()).map(|sample| material.shares(sample).map(u32::from).sum());
        check_weights(totals, bundle);
        Ok(())
    }
}

/// Those of any roads and fresh water.
pub(crate) fn add_centre_lines(bundle: &mut Bundle, scene: &ExportScene, prefix: &str) {
    if !scene.look.roads.is_empty() {
        bundle.add(&format!("{prefix}{}", roads::LINES), roads::lines(&scene.look.roads));
    }
    if !scene.waters.is_empty() && scene.shows_land {
        bundle.add(&format!("{prefix}{}", water::LINES), water::lines(&scene.waters));
    }
}

fn check_weights(totals: impl ExactSizeIterator<Item = u32>, bundle: &mut Bundle) {
    let samples = totals.len();
    if samples > 0 {
        let whole = totals.filter(|&total| total == 255).count();
        bundle.check("weights", whole == samples, format!("{whole} of {samples} sum to 255"));
    }
}

/// Checks that the shares in these files of an earlier export sum to 255.
pub(crate) fn audit_weights<'a>(
    saved: &SavedExport,
    names: impl IntoIterator<Item = &'a str>,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    let mut totals = Vec::new();
    for name in BTreeSet::from_iter(names) {
        let damaged =
            || ExportError::Unreadable { name: name.to_owned(), cause: "it is no whole PNG".to_owned() };
        let (channels, levels) = decoded(saved.file(name)?).ok_or_else(damaged)?;
        totals.resize(totals.len().max(levels.len() / channels), 0);
        for (total, shares) in totals.iter_mut().zip(levels.chunks(channels)) {
            *total += shares.iter().copied().map(u32::from).sum::<u32>();
        }
    }
    check_weights(totals.into_iter(), bundle);
    Ok(())
}

/// The number of its channels, and its levels.
fn decoded(file: &[u8]) -> Option<(usize, Vec<u8>)> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let is_possible = reader.info().width.max(reader.info().height) <= LONGEST_SIDE;
    let mut levels = vec![0; reader.output_buffer_size().filter(|_| is_possible)?];
    let channels = reader.next_frame(&mut levels).ok()?.color_type.samples();
    Some((channels, levels))
}

/// Adds the ground's tiles as files, and says in the manifest what each is and where its shares are.
pub(crate) fn add_tiles(look: &Look, bundle: &mut Bundle) {
    bundle.add_pictures(look.tiles.iter().flat_map(|tile| tile.pictures.all()));
    let entry = |tile: &GroundTile| {
        let map = if tile.is_detail { DETAILS.to_owned() } else { weight_map_file(tile.channel / 4) };
        let channel = tile.channel % 4;
        let [colour, normal, roughness] = tile.pictures.all().map(Picture::file_name);
        json!({
            "name": tile.name, "title": tile.title, "is_detail": tile.is_detail, "map": map, "channel": channel,
            "size_m": tile.pictures.size.to_array().map(tidy), "mean": tile.pictures.mean().to_array().map(tidy),
            "colour": colour, "normal": normal, "roughness": roughness,
        })
    };
    bundle.note("ground", look.tiles.iter().map(entry).collect());
}

/// Says in the manifest what the light is, with `to_sun` in the target's axes. `sky` names the panorama.
pub(crate) fn note_lighting(lighting: &Lighting, to_sun: Vec3, sky: &str, bundle: &mut Bundle) {
    let [to_sun, sun, haze] = [to_sun, lighting.sun, lighting.haze].map(|vector| vector.to_array().map(tidy));
    let density = tidy(lighting.haze_density);
    let grade = lighting.tone.grade();
    let [balance, grey, black, white] =
        [grade.balance, grade.grey, grade.black, grade.white].map(|own| own.to_array().map(tidy));
    let [colour, contrast] = [grade.colour, grade.contrast].map(tidy);
    let tone = json!({ "balance": balance, "grey": grey, "colour": colour, "contrast": contrast, "black": black, "white": white });
    bundle.note(
        "lighting",
        json!({ "to_sun": to_sun, "sun": sun, "sky": sky, "haze": haze, "haze_per_m": density, "tone": tone }),
    );
}

/// The same, and adds the panorama as a Radiance picture.
pub(crate) fn add_lighting(
    lighting: &Lighting,
    to_sun: Vec3,
    sky: &str,
    bundle: &mut Bundle,
) -> Result<(), FormatError> {
    let [width, height] = lighting.panorama_sides();
    bundle.add(sky, write_hdr(width, height, &lighting.panorama)?);
    note_lighting(lighting, to_sun, sky, bundle);
    Ok(())
}
