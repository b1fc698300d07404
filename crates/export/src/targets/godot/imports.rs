//! The pictures that the scenes use, and the `.import` files that tell Godot how to take each file.
//!
//! Left to itself, it would give a picture no mipmaps, change the colours under clear pixels, which are data in a map
//! of shares, and take every CSV for a translation.

use std::collections::{BTreeMap, HashMap};

use burysu_formats::FormatError;
use glam::{Vec2, Vec3};

use super::scene_file::{Properties, Value, properties};
use crate::bundle::Bundle;
use crate::maps::{self, MapWriter, weight_map_file};
use crate::picture::Picture;
use crate::scene::ExportScene;

pub(super) const RELIEF: &str = "landscape_relief.png";
const CLOUD_SHADOWS: &str = "landscape_cloud_shadows.png";
/// The shaders have room for so many tiles.
const MOST_TILES: usize = 20;

#[derive(Clone, Copy)]
pub(super) enum Use {
    /// One picture.
    Texture,
    /// So many pictures, one under another.
    Stack(usize),
}

impl Use {
    fn class(self) -> &'static str {
        if matches!(self, Self::Stack(_)) { "CompressedTexture2DArray" } else { "Texture2D" }
    }
}

pub(super) struct Textures<'a> {
    scene: &'a ExportScene,
    /// How the names begin of the maps of colour and of layers, where the scene needs its own.
    prefix: &'static str,
    /// The tiles' colours, and their normals with their roughness.
    stacks: [Picture; 2],
    /// Each tile's mean colour, and its channel among the maps of shares.
    tile_means: Vec<f32>,
    uses: BTreeMap<String, Use>,
    /// By [`Picture::identity`].
    pictures: HashMap<usize, (String, Picture)>,
}

impl<'a> Textures<'a> {
    /// Adds the maps that only the scene needs. `has_shared_maps` says that the folder's usual ones will do for it.
    pub fn new(
        scene: &'a ExportScene,
        has_shared_maps: bool,
        bundle: &mut Bundle,
    ) -> Result<Self, FormatError> {
        const FIRST_DETAIL: usize = 16;
        let ExportScene { material, look, .. } = scene;
        let prefix = if has_shared_maps { "" } else { "landscape_" };
        let mut maps = MapWriter::default();
        if !has_shared_maps {
            maps.add(&format!("{prefix}colour.png"), material.sides, maps::colours(material));
            for (index, map) in material.weights.iter().enumerate() {
                maps.add(&format!("{prefix}{}", weight_map_file(index)), material.sides, map.as_flattened());
            }
        }
        let shadows = &look.lighting.cloud_shadows;
        maps.add(CLOUD_SHADOWS, [shadows.len().isqrt() as u32; 2], &shadows[..]);
        maps.write(bundle)?;

        let tiles = || look.tiles.iter().map(|tile| &tile.pictures);
        let [side, _] = look.tiles[0].pictures.colour.sides();
        // Godot cuts a stack by its settings, which outlive the export, so its name says how many it holds.
        let stack = |word: &str, pixels| {
            let count = look.tiles.len();
            Picture::jpeg(Some(&format!("landscape_{count}_{word}")), [side, side * count as u32], pixels)
        };
        let reliefs = tiles().flat_map(|own| own.normal.pixels().iter().zip(own.roughness.pixels()));
        let stacks = [
            stack("tiles", tiles().flat_map(|own| own.colour.pixels()).copied().collect()),
            stack(
                "reliefs",
                reliefs.map(|(normal, roughness)| [normal[0], normal[1], roughness[0], 255]).collect(),
            ),
        ];
        let tile_means = look.tiles.iter().flat_map(|tile| {
            let channel = tile.channel + if tile.is_detail { FIRST_DETAIL } else { 0 };
            tile.pictures.mean().extend(channel as f32).to_array()
        });
        Ok(Self {
            scene,
            prefix,
            stacks,
            tile_means: tile_means.collect(),
            uses: BTreeMap::new(),
            pictures: HashMap::new(),
        })
    }

    fn file(&mut self, name: &str, how: Use) -> Value {
        self.uses.insert(name.to_owned(), how);
        Value::External(how.class(), name.to_owned())
    }

    pub fn picture(&mut self, picture: &Picture, how: Use) -> Value {
        let unnamed = format!("landscape_picture_{}.{}", self.pictures.len() + 1, picture.extension());
        let new = || (picture.file_name().unwrap_or(unnamed), picture.clone());
        let name = self.pictures.entry(picture.identity()).or_insert_with(new).0.clone();
        self.file(&name, how)
    }

    /// The parameters of `light.gdshaderinc`. `centre` and `extent` are the terrain's.
    pub fn light(&mut self, centre: Vec3, extent: Vec2) -> Properties {
        properties![
            "shader_parameter/cloud_shadows" => self.file(CLOUD_SHADOWS, Use::Texture),
            "shader_parameter/land_centre" => centre,
            "shader_parameter/land_size" => extent,
        ]
    }

    /// The parameters of `land.gdshaderinc`, but for the heights.
    pub fn maps(&mut self) -> Properties {
        const LAYERS: [&str; 4] = [
            "shader_parameter/layers",
            "shader_parameter/layers2",
            "shader_parameter/layers3",
            "shader_parameter/layers4",
        ];
        let prefix = self.prefix;
        let mut all = properties![
            "shader_parameter/colour_map" => self.file(&format!("{prefix}colour.png"), Use::Texture),
            "shader_parameter/details" => self.file(maps::DETAILS, Use::Texture),
            "shader_parameter/relief_map" => self.file(RELIEF, Use::Texture),
        ];
        for (index, name) in LAYERS.into_iter().enumerate().take(self.scene.material.weights.len()) {
            all.push((name, self.file(&format!("{prefix}{}", weight_map_file(index)), Use::Texture)));
        }
        all
    }

    /// The parameters of `tiles.gdshaderinc`.
    pub fn tiles(&mut self) -> Properties {
        let tiles = &self.scene.look.tiles;
        let [colours, reliefs] =
            self.stacks.clone().map(|stack| self.picture(&stack, Use::Stack(tiles.len())));
        let padded = |mut numbers: Vec<f32>, each: usize| {
            numbers.resize(each * MOST_TILES, 1.0);
            Value::Floats(numbers)
        };
        properties![
            "shader_parameter/tiles" => colours,
            "shader_parameter/tile_reliefs" => reliefs,
            "shader_parameter/tile_count" => tiles.len(),
            "shader_parameter/tile_means" => padded(self.tile_means.clone(), 4),
            "shader_parameter/tile_sizes" => padded(tiles.iter().flat_map(|tile| tile.pictures.size.to_array()).collect(), 2),
        ]
    }

    /// The class and the name of each that a scene has asked for.
    pub fn used(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.uses.iter().map(|(name, how)| (how.class(), name.as_str()))
    }

    /// Adds the pictures that the folder lacks, and the settings of all its files that need any.
    pub fn finish(self, bundle: &mut Bundle) {
        const KEEP: &str = "[remap]\n\nimporter=\"keep\"\n";
        let new = BTreeMap::from_iter(self.pictures.into_values().filter(|(name, _)| !bundle.has(name)));
        Picture::encode(new.values());
        new.iter().for_each(|(name, picture)| bundle.add(name, picture.file()));
        let tables = bundle
            .files
            .iter()
            .map(|(name, _)| name)
            .filter(|name| name.ends_with(".csv") || name.ends_with(".exr"));
        let kept = tables.map(|name| (name.clone(), KEEP.to_owned()));
        let textures = self.uses.into_iter().map(|(name, how)| (name, settings(how)));
        for (name, text) in Vec::from_iter(kept.chain(textures)) {
            bundle.add(&format!("{name}.import"), text);
        }
        add_sky_settings(bundle);
    }
}

pub(super) fn add_sky_settings(bundle: &mut Bundle) {
    bundle.add(&format!("{}.import", maps::SKY), settings(Use::Texture));
}

/// Without loss, since block compression stains leaves and shares.
fn settings(how: Use) -> String {
    let (importer, class, own) = match how {
        Use::Stack(count) => (
            "2d_array_texture",
            "CompressedTexture2DArray",
            format!("slices/horizontal=1\nslices/vertical={count}"),
        ),
        _ => (
            "texture",
            "CompressedTexture2D",
            "process/fix_alpha_border=false\ndetect_3d/compress_to=0".to_owned(),
        ),
    };
    format!(
        "[remap]\n\nimporter=\"{importer}\"\ntype=\"{class}\"\n\n[params]\n\ncompress/mode=0\nmipmaps/generate=true\n{own}\n"
    )
}
