//! The manifest of one of burysu's own exports, which holds the scale that its heightmap cannot.

use serde::Deserialize;

use crate::readers::description::{Description, Values};
use crate::{Georeference, Sea, text};

const IN_FOLDER: &str = "manifest.json";

#[derive(Deserialize)]
struct Manifest {
    target: String,
    width: u32,
    height: u32,
    cell_m: [f64; 2],
    range_m: [f64; 2],
    level_range_m: Option<[f64; 2]>,
    water_level_m: Option<f64>,
    #[serde(default)]
    tiles: Vec<Tile>,
    #[serde(default)]
    files: Vec<File>,
}

#[derive(Deserialize)]
struct Tile {
    width: u32,
    height: u32,
    /// Its heights, then its maps.
    files: Vec<String>,
}

#[derive(Deserialize)]
struct File {
    name: String,
    sha256: String,
}

/// What a manifest says of one file of heights.
pub(super) struct Export {
    manifest_name: String,
    pub size: [u32; 2],
    cell_m: [f64; 2],
    level_range_m: Option<[f64; 2]>,
    sea: Sea,
    is_south_first: bool,
    is_edited: bool,
}

/// Where the manifest of a file may be: under its own name, that of all its tiles, or that of an engine's folder.
pub(super) fn names(name: &str) -> Vec<String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let tiled = stem.rsplit_once("_x").filter(|(_, place)| {
        place.split_once("_y").is_some_and(|(x, y)| x.parse::<u32>().is_ok() && y.parse::<u32>().is_ok())
    });
    let own = Some(format!("{name}.{IN_FOLDER}"));
    let of_tiles = tiled.map(|(whole, _)| format!("{whole}.{extension}.{IN_FOLDER}"));
    [own, of_tiles, (stem == "heights").then(|| IN_FOLDER.to_owned())].into_iter().flatten().collect()
}

impl Export {
    /// `None` if the manifest is another program's, or is not about this file.
    pub fn read(manifest_name: &str, json: &[u8], name: &str, bytes: &[u8]) -> Result<Option<Self>, String> {
        let text = text::decode(json);
        if !text.contains("\"burysu-export\"") {
            return Ok(None);
        }
        let manifest: Manifest = serde_json::from_str(&text).map_err(|error| error.to_string())?;
        let listed = manifest.files.iter().find(|file| file.name == name);
        let tile =
            manifest.tiles.iter().find(|tile| tile.files.first().is_some_and(|heights| heights == name));
        // A file that was renamed together with its manifest is no longer listed in it.
        let is_own = manifest_name.strip_prefix(name).is_some_and(|rest| rest[1..] == *IN_FOLDER);
        let size = match tile {
            Some(tile) => [tile.width, tile.height],
            None if is_own || (listed.is_some() && manifest.tiles.is_empty()) => {
                [manifest.width, manifest.height]
            }
            None => return Ok(None),
        };
        let [low, high] = manifest.range_m;
        let level_range_m = match manifest.target.as_str() {
            "unreal" | "unity" => Some([low, high.max(low + 1.0)]),
            _ => manifest.level_range_m,
        };
        if level_range_m.is_some_and(|[low, high]| high < low)
            || manifest.cell_m.iter().any(|&side| side <= 0.0)
        {
            return Err("its range or its cell size is impossible".to_owned());
        }
        let digest = burysu_scene::sha256(bytes);
        Ok(Some(Self {
            manifest_name: manifest_name.to_owned(),
            size,
            cell_m: manifest.cell_m,
            level_range_m,
            sea: manifest.water_level_m.map_or(Sea::Absent, Sea::At),
            is_south_first: manifest.target == "unity",
            is_edited: manifest.files.iter().all(|file| file.sha256 != digest),
        }))
    }

    pub fn describe(&self, description: &mut Description, size: [u32; 2]) {
        let name = &self.manifest_name;
        let is_levels = matches!(description.values, Values::Levels { .. });
        if size != self.size || is_levels != self.level_range_m.is_some() {
            description
                .warnings
                .push(format!("{name} describes a grid of another size or type, and was ignored."));
            return;
        }
        if self.is_edited {
            description
                .warnings
                .push(format!("The file has changed since its export; the scale in {name} was kept."));
        }
        description.level_range_m = self.level_range_m;
        if !is_levels {
            description.values = Values::Metres;
        }
        description.sea = self.sea;
        description.place.get_or_insert_with(|| {
            let place = Georeference::local(self.cell_m, size);
            if self.is_south_first { place.reframed([0.0, size[1].into()], [1.0, -1.0]) } else { place }
        });
        description.sidecars.push(name.clone());
    }
}
