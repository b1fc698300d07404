//! Makes a print's files in any format, and says what they hold.

use burysu_scene::quoted;
use burysu_tasks::parallel;
use glam::{DVec2, UVec2};
use serde::Serialize;
use serde_json::json;

use super::checks::{Facet, ReadTile, TileEntry, check_files, check_heights};
use super::layout::{Layout, PrintSize};
use super::mesh::{PrintMesh, rounded};
use super::surface::Surface;
use super::{land, objects};
use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::grounding;
use crate::options::ExportOptions;
use crate::saved::SavedExport;
use crate::scene::ExportScene;

/// The manifest's key for the size and the contents of a print.
pub(crate) const KEY: &str = "print";
/// In millimetres: the usual tolerance, or this share of the longer side where that is more; and the least.
const USUAL_ERROR: f64 = 0.05;
const ERROR_SHARE: f64 = 1e-4;
const LEAST_ERROR: f64 = 0.002;

pub(crate) struct PrintFormat {
    pub is_coloured: bool,
    pub encode: fn(&PrintMesh) -> Vec<u8>,
    pub decode: fn(&[u8]) -> Result<Vec<Facet>, String>,
}

#[derive(Serialize)]
struct LeftOut {
    name: String,
    reason: &'static str,
}

/// Which parts of the scene are in a print, beside the land.
#[derive(Default)]
struct Contents {
    included: Vec<String>,
    left_out: Vec<LeftOut>,
}

impl Contents {
    fn add(&mut self, name: String, fault: Option<&'static str>) {
        match fault {
            Some(reason) => self.left_out.push(LeftOut { name, reason }),
            None => self.included.push(name),
        }
    }

    /// One for each reason.
    fn warnings(&self) -> Vec<String> {
        let mut by_reason = Vec::from_iter(&self.left_out);
        by_reason.sort_by_key(|own| own.reason);
        let warning = |alike: &[&LeftOut]| {
            let names = Vec::from_iter(alike.iter().map(|own| own.name.clone()));
            format!("the print leaves out {}: {}", listed(&names), alike[0].reason)
        };
        by_reason.chunk_by(|one, other| one.reason == other.reason).map(warning).collect()
    }
}

/// The first few, and how many more there are.
pub(crate) fn listed(names: &[String]) -> String {
    const NAMED: usize = 8;
    match names {
        _ if names.len() > NAMED => format!("{} and {} more", names[..NAMED].join(", "), names.len() - NAMED),
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

pub(crate) fn write(
    mut scene: ExportScene,
    options: &ExportOptions,
    format: &PrintFormat,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    let layout = Layout::of(scene.field.grid, &options.print)?;
    let field = scene.field.clone();
    grounding::settle(&mut scene, &|place| field.height(place.as_vec2()).into(), bundle);
    let mut surface = Surface::of(&scene, layout, &options.print)?;
    surface.cut_rivers();
    let tracks = surface.raise_tracks(&scene.tracks);
    let shells = objects::shells(&scene.objects, &surface, layout);

    let mut contents =
        Contents { included: surface.waters().map(str::to_owned).collect(), ..Default::default() };
    for (track, is_on) in scene.tracks.iter().zip(tracks) {
        contents.add(quoted(&track.name), (!is_on).then_some("beyond the land"));
    }
    shells.iter().for_each(|shell| contents.add(quoted(&shell.name), shell.pieces.as_ref().err().copied()));
    scene
        .left_out
        .iter()
        .for_each(|name| contents.add(name.clone(), Some("plants, paving and labels are never printed")));

    let max_error = match options.max_error {
        Some(metres) => (f64::from(metres) * surface.mm_per_y).max(LEAST_ERROR),
        None => USUAL_ERROR.max(layout.size.max_element() * ERROR_SHARE),
    };
    let lands = land::tiles(&surface, layout, max_error, format.is_coloured)?;
    let tiles = layout.each_tile().zip(lands).enumerate();
    let written = parallel::map(tiles, |(number, (tile, mut solid))| {
        let land_triangles = solid.triangles.len();
        objects::add_pieces(
            &mut solid,
            shells.iter().filter_map(|shell| shell.pieces.as_ref().ok()?.get(number)),
        );
        let [origin, end] = layout.corners(tile);
        solid.shift(-origin.extend(0.0));
        let entry = TileEntry {
            file: tile_name(&options.name, tile, layout),
            row: tile.y + 1,
            column: tile.x + 1,
            origin_mm: origin.into(),
            size_mm: DVec2::map(end - origin, rounded).extend(solid.bounds()[1].z).into(),
            land_triangles,
        };
        (entry, (format.encode)(&solid))
    });

    let mut read = Vec::new();
    for (entry, file) in written {
        let tile = read_tile(entry, &file, format)?;
        bundle.add(&tile.entry.file, file);
        read.push(tile);
    }
    check_heights(&read, &surface.field, max_error, bundle);
    check_files(&read, options.print.bed_mm, bundle);

    let entries = Vec::from_iter(read.iter().map(|tile| &tile.entry));
    let height = entries.iter().map(|entry| entry.size_mm[2]).fold(0.0, f64::max);
    let mut print = json!(PrintSize {
        size_mm: layout.size.extend(height).into(),
        exaggeration: rounded(surface.size.exaggeration),
        ..surface.size
    });
    print["max_error_mm"] = rounded(max_error).into();
    print["bed_mm"] = json!(options.print.bed_mm);
    print["included"] = json!(contents.included);
    print["left_out"] = json!(contents.left_out);
    print["tiles"] = json!(entries);
    bundle.note(KEY, print);
    bundle.note("terrain_triangles", entries.iter().map(|entry| entry.land_triangles).sum::<usize>().into());
    bundle.manifest.warnings.extend(contents.warnings());
    bundle.manifest.warnings.extend(flatness_warning(&surface.size));
    Ok(())
}

/// Wide land is nearly flat at its true proportions, which is seldom what was wanted.
fn flatness_warning(&PrintSize { relief_mm, .. }: &PrintSize) -> Option<String> {
    (0.001..2.0).contains(&relief_mm).then(|| {
        format!("the land rises only {relief_mm:.2} mm; give an exaggeration or a relief to make more of it")
    })
}

fn tile_name(name: &str, tile: UVec2, layout: Layout) -> String {
    match name.rsplit_once('.').filter(|_| layout.tile_count() > 1) {
        Some((stem, extension)) => format!("{stem}_r{}_c{}.{extension}", tile.y + 1, tile.x + 1),
        None => name.to_owned(),
    }
}

fn read_tile(entry: TileEntry, file: &[u8], format: &PrintFormat) -> Result<ReadTile, ExportError> {
    match (format.decode)(file) {
        Ok(facets) => Ok(ReadTile { entry, facets }),
        Err(cause) => Err(ExportError::Unreadable { name: entry.file, cause }),
    }
}

pub(crate) fn audit(
    saved: &SavedExport,
    format: &PrintFormat,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    #[derive(serde::Deserialize)]
    struct Print {
        bed_mm: Option<[f64; 2]>,
        tiles: Vec<TileEntry>,
    }
    let Print { bed_mm, tiles } = saved.get(KEY)?;
    if tiles.is_empty() {
        return Err(ExportError::NotAManifest("its print has no tiles".to_owned()));
    }
    let read = tiles.into_iter().map(|entry| {
        let file = saved.file(&entry.file)?;
        read_tile(entry, file, format)
    });
    check_files(&read.collect::<Result<Vec<_>, _>>()?, bed_mm, bundle);
    Ok(())
}
