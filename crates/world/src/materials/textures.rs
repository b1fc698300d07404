//! A [`LayerList`] as three textures, of which an edit writes only what it changed.
//!
//! ```text
//! table      a TableHeader, a LayerRow for each layer from the top down, and a SpeciesRow for each named species
//! maps       a slice of bytes for each mask, and for each layer's paint and erasures:   +---------+------+
//! pictures   a mipmapped slice for each colour picture, and for each relief:            |         | near |
//!            a normal's x and y with roughness                                          | terrain +------+
//!            a drape takes up to 4 by 4 of them, row by row                             |         | far  |
//!                                                                                       +---------+------+
//! ```
//!
//! The table is a texture because the Pi's driver cannot index a uniform, and the tracer has no storage binding to spare.
//! Its counts are in it too: lavapipe 22.3 would compile a shader again in each frame if a loop ended on a uniform.

use std::collections::BTreeSet;

use burysu_formats::TilingPicture;
use burysu_gpu::{Extent, Gpu, Texture, Wgsl, wgsl};
use burysu_scene::{Kinds, MaterialLayerKind, PictureRole};
use burysu_terrain::Grid;
use glam::{UVec2, Vec2};
use wgpu::TextureFormat::{R8Unorm, Rgba8Unorm, Rgba32Float};
use wgpu::TextureUsages;

use super::list::{LayerList, ListedLayer, ListedSpecies, MaskWeights};
use super::paint::{PaintMap, PaintTiles, as_bytes};
use crate::budget::Budget;
use crate::land::textures::RING_LOOKUP;
use crate::shading::{Palette, SURFACE};
use crate::shared::Shared;

static LIST: Wgsl = wgsl!("list.wgsl", RING_LOOKUP);
static TILING: Wgsl = wgsl!("tiling.wgsl", RING_LOOKUP);
/// Whatever needs it declares `layer_table`, `layer_maps`, `layer_pictures`, `linear` and `mipmapped`.
pub(crate) static OVERLAY: Wgsl = wgsl!("overlay.wgsl", LIST, TILING, SURFACE);

/// Paint is this fine even on coarse land.
const LEAST_MAP_SIDE: u32 = 1025;

/// A row of the table. Slices are counted from 1, and 0 is none.
type Texels = [[f32; 4]; 6];

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct TableHeader {
    rows: f32,
    /// How many of the layers' rows to search for paint.
    painted_rows: f32,
    species_rows: f32,
    plant_mask_slice: f32,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct SpeciesRow {
    /// That of its [`SpeciesName`](burysu_scene::SpeciesName).
    number: f32,
    amount: f32,
    size: f32,
    mask_slice: f32,
    /// 1 in the place of evergreens, birch, beech or oak, which the painted woods tell apart.
    tree_kind: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct LayerRow {
    mask_slice: f32,
    paint_slice: f32,
    erasure_slice: f32,
    opacity: f32,
    /// 1 in the place of rock, soil, cover or cap.
    named: [f32; 4],
    colour: [f32; 3],
    roughness: f32,
    accent: [f32; 3],
    channel: f32,
    colour_slice: f32,
    relief_slice: f32,
    /// The metres that one copy of its pictures covers, across and down.
    tile: [f32; 2],
    /// Of a drape, whose `tile` is all that it covers and whose `colour_slice` is its first. Other layers have no squares.
    middle: [f32; 2],
    squares: f32,
    brightness: f32,
}

#[derive(Clone, PartialEq)]
enum MapSlice {
    Painted(PaintMap),
    Mask(MaskWeights),
}

#[derive(Clone, PartialEq)]
enum PictureSlice {
    Colour(Shared<TilingPicture>),
    Relief {
        normal: Option<Shared<TilingPicture>>,
        roughness: Option<Shared<TilingPicture>>,
    },
    /// One square of a drape, by its number.
    Square(Shared<TilingPicture>, usize),
}

/// An array texture, and what each of its slices holds.
struct Slices<T> {
    texture: Texture,
    held: Vec<T>,
}

/// The part of the ground whose look an edit has changed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stale {
    Nowhere,
    /// Two corners, from (0, 0) at the terrain's north-west to (1, 1) at its south-east.
    Within([Vec2; 2]),
    Everywhere,
}

impl Stale {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nowhere, either) | (either, Self::Nowhere) => either,
            (Self::Within(one), Self::Within(other)) => {
                Self::Within([one[0].min(other[0]), one[1].max(other[1])])
            }
            _ => Self::Everywhere,
        }
    }
}

pub(crate) struct MaterialTextures {
    list: LayerList,
    most_map_side: u32,
    picture_side: u32,
    table: Texture,
    maps: Option<Slices<MapSlice>>,
    paint: Option<PaintTiles>,
    pictures: Option<Slices<PictureSlice>>,
}

impl MaterialTextures {
    pub fn new(gpu: &Gpu, budget: &Budget) -> Self {
        Self {
            list: LayerList::default(),
            most_map_side: budget.weight_side,
            picture_side: budget.picture_side,
            table: table_of(gpu, &[Texels::default()]),
            maps: None,
            paint: None,
            pictures: None,
        }
    }

    pub fn list(&self) -> &LayerList {
        &self.list
    }

    /// The table, the maps and the pictures. Where there are none nothing reads them, and any `array` will do.
    pub fn textures_or<'a>(&'a self, array: &'a Texture) -> [&'a Texture; 3] {
        [
            &self.table,
            self.maps.as_ref().map_or(array, |maps| &maps.texture),
            self.pictures.as_ref().map_or(array, |pictures| &pictures.texture),
        ]
    }

    /// A palette that knows of these textures.
    pub fn complete(&self, mut palette: Palette) -> Palette {
        let list = &self.list;
        list.recolour(&mut palette);
        Palette { has_layer_list: (!list.is_plain()).into(), tint: self.mask_slice(&list.tint), ..palette }
    }

    pub fn set(&mut self, gpu: &Gpu, list: &LayerList) -> Stale {
        if *list == self.list {
            return Stale::Nowhere;
        }
        let before = std::mem::replace(&mut self.list, list.clone());
        if before.grid != list.grid {
            self.maps = None;
        }
        let repainted = self.write_maps(gpu);
        self.write_pictures(gpu);
        self.write_table(gpu);
        let is_alike = before.layers == list.layers
            && before.species == list.species
            && before.plant_mask == list.plant_mask;
        if is_alike { repainted } else { Stale::Everywhere }
    }

    fn write_maps(&mut self, gpu: &Gpu) -> Stale {
        let list = &self.list;
        let painted = BTreeSet::from_iter(list.strokes.iter().filter_map(|stroke| PaintMap::of(stroke)));
        let masks = list.layers.iter().map(|layer| &layer.mask).chain([&list.plant_mask, &list.tint]);
        let masks = masks.chain(list.species.iter().map(|species| &species.mask));
        let masks = masks.flatten().cloned().map(MapSlice::Mask);
        let wanted = distinct(painted.iter().copied().map(MapSlice::Painted).chain(masks));
        let Some(grid) = list.grid.filter(|_| !wanted.is_empty()) else {
            self.maps = None;
            return Stale::Nowhere;
        };
        let side = grid.columns.max(grid.rows).clamp(LEAST_MAP_SIDE, self.most_map_side);
        let grid = grid.with_samples(side, side);
        let small = side / 2;

        // Paint is written only where there is some, so it needs slices that begin blank.
        let is_same_kind = |(held, wanted): (&MapSlice, &MapSlice)| {
            held == wanted || matches!((held, wanted), (MapSlice::Mask(_), MapSlice::Mask(_)))
        };
        self.maps.take_if(|maps| {
            maps.held.len() != wanted.len() || !maps.held.iter().zip(&wanted).all(is_same_kind)
        });
        let is_new = self.maps.is_none();
        let maps = self.maps.get_or_insert_with(|| {
            let extent = Extent::Layers([side + small, side, wanted.len().max(2) as u32]);
            Slices {
                texture: gpu.texture("weight maps", extent, R8Unorm, TextureUsages::empty()),
                held: Vec::new(),
            }
        });
        for (slice, map) in maps.replace(wanted) {
            let MapSlice::Mask(rings) = map else { continue };
            let squares =
                [(UVec2::ZERO, side), (UVec2::new(side, 0), small), (UVec2::new(side, small), small)];
            for (ring, (corner, side)) in squares.into_iter().enumerate() {
                let weights = match rings.get(ring) {
                    Some(own) => as_bytes(&own.resampled(own.grid.with_samples(side, side)).heights),
                    None => vec![0; (side * side) as usize],
                };
                gpu.write_region(&maps.texture, 0, corner.extend(slice).into(), side, &weights);
            }
        }

        self.paint.take_if(|_| is_new);
        let mut stale = if is_new { Stale::Everywhere } else { Stale::Nowhere };
        for tile in self.paint.get_or_insert_with(|| PaintTiles::blank(grid)).repaint(&list.strokes) {
            let blank = vec![0; tile.size.element_product() as usize];
            for (slice, map) in (0..).zip(&painted) {
                let weights = tile.weights.get(map).unwrap_or(&blank);
                gpu.write_region(&maps.texture, 0, tile.corner.extend(slice).into(), tile.size.x, weights);
            }
            stale = stale.and(Stale::Within(reach_of(tile.corner, tile.size, grid)));
        }
        stale
    }

    fn write_pictures(&mut self, gpu: &Gpu) {
        let layers = self.list.layers.iter();
        let squares = layers.clone().filter_map(ListedLayer::drape).flat_map(|drape| {
            (0..drape.squares().pow(2)).map(|number| PictureSlice::Square(drape.clone(), number))
        });
        let wanted = distinct(layers.flat_map(picture_slices).flatten().chain(squares));
        self.pictures.take_if(|pictures| pictures.held.len() != wanted.len());
        if wanted.is_empty() {
            return;
        }
        let side = self.picture_side;
        let pictures = self.pictures.get_or_insert_with(|| {
            let extent = Extent::Mipmapped([side, side, wanted.len().max(2) as u32]);
            Slices {
                texture: gpu.texture("layer pictures", extent, Rgba8Unorm, TextureUsages::empty()),
                held: Vec::new(),
            }
        });
        let skipped = (TilingPicture::SIDE / side).ilog2();
        for (slice, picture) in pictures.replace(wanted) {
            for level in 0..=side.ilog2() {
                let texels = picture.texels((skipped + level) as usize);
                gpu.write_region(&pictures.texture, level, [0, 0, slice], side >> level, &texels);
            }
        }
    }

    fn write_table(&mut self, gpu: &Gpu) {
        let LayerList { layers, species, plant_mask, .. } = &self.list;
        let is_painted = |layer: &ListedLayer| self.paint_slice(layer, false) > 0.0;
        let header = TableHeader {
            rows: layers.len() as f32,
            painted_rows: layers.iter().rposition(is_painted).map_or(0.0, |row| row as f32 + 1.0),
            species_rows: species.len() as f32,
            plant_mask_slice: self.mask_slice(plant_mask),
        };
        let mut rows = vec![padded(header)];
        rows.extend(layers.iter().map(|layer| padded(self.row(layer))));
        rows.extend(species.iter().map(|species| padded(self.species_row(species))));
        self.table = table_of(gpu, &rows);
    }

    fn species_row(&self, ListedSpecies { name, options, mask }: &ListedSpecies) -> SpeciesRow {
        const TREE_KINDS: [&[&str]; 4] = [
            &["spruce", "pine", "palm", "redwood", "bamboo"],
            &["birch", "willow"],
            &["beech", "maple", "cherry"],
            &["oak", "acacia"],
        ];
        SpeciesRow {
            tree_kind: TREE_KINDS.map(|kind| kind.contains(&name.word()).into()),
            number: name.number() as f32,
            amount: options.amount,
            size: options.size,
            mask_slice: self.mask_slice(mask),
        }
    }

    fn row(&self, layer: &ListedLayer) -> LayerRow {
        let [colour, accent] = layer.colours();
        let [colour_slice, relief_slice] =
            picture_slices(layer).map(|slice| number_in(&self.pictures, slice));
        let row = LayerRow {
            mask_slice: self.mask_slice(&layer.mask),
            paint_slice: self.paint_slice(layer, false),
            // Nothing lies beneath the rock, so only its paint can be erased.
            erasure_slice: if layer.channel == 0 { 0.0 } else { self.paint_slice(layer, true) },
            opacity: layer.options.opacity,
            named: std::array::from_fn(|channel| f32::from(channel == layer.channel)),
            colour,
            roughness: layer.roughness(),
            accent,
            channel: layer.channel as f32,
            colour_slice,
            relief_slice,
            tile: layer.tile_size(),
            middle: [0.0; 2],
            squares: 0.0,
            brightness: 0.0,
        };
        match (layer.kind, layer.drape()) {
            (MaterialLayerKind::Drape(own), Some(picture)) => LayerRow {
                colour_slice: number_in(&self.pictures, Some(PictureSlice::Square(picture.clone(), 0))),
                tile: [own.width, own.depth],
                middle: [own.x, own.z],
                squares: picture.squares() as f32,
                brightness: own.brightness,
                ..row
            },
            _ => row,
        }
    }

    fn mask_slice(&self, mask: &Option<MaskWeights>) -> f32 {
        number_in(&self.maps, mask.clone().map(MapSlice::Mask))
    }

    fn paint_slice(&self, layer: &ListedLayer, is_erasure: bool) -> f32 {
        number_in(&self.maps, Some(MapSlice::Painted(PaintMap { layer: layer.id, is_erasure })))
    }
}

impl<T: Clone + PartialEq> Slices<T> {
    /// Gives the slices that must be written.
    fn replace(&mut self, wanted: Vec<T>) -> Vec<(u32, T)> {
        let before = std::mem::replace(&mut self.held, wanted.clone());
        (0..).zip(wanted).filter(|(slice, own)| before.get(*slice as usize) != Some(own)).collect()
    }
}

impl PictureSlice {
    fn texels(&self, level: usize) -> Vec<[u8; 4]> {
        const FLAT: [u8; 4] = [128; 4];
        const MATTE: [u8; 4] = [255; 4];
        match self {
            Self::Colour(picture) => picture.levels[level].clone(),
            Self::Square(picture, number) => {
                let (side, squares) = (TilingPicture::SIDE as usize >> level, picture.squares());
                let rows = picture.levels[level].chunks_exact(side * squares).skip(number / squares * side);
                rows.take(side).flat_map(|row| &row[number % squares * side..][..side]).copied().collect()
            }
            Self::Relief { normal, roughness } => {
                let [normal, roughness] =
                    [normal, roughness].map(|own| own.as_ref().map(|own| &own.levels[level]));
                let texel = |index: usize| {
                    let [x, y, ..] = normal.map_or(FLAT, |texels| texels[index]);
                    // Green serves for a grey picture, and is where glTF's packed ones have their roughness.
                    [x, y, roughness.map_or(MATTE, |texels| texels[index])[1], 0]
                };
                (0..(TilingPicture::SIDE as usize >> level).pow(2)).map(texel).collect()
            }
        }
    }
}

fn padded(row: impl bytemuck::Pod) -> Texels {
    let mut texels = Texels::default();
    bytemuck::bytes_of_mut(&mut texels)[..size_of_val(&row)].copy_from_slice(bytemuck::bytes_of(&row));
    texels
}

fn table_of(gpu: &Gpu, rows: &[Texels]) -> Texture {
    let extent = Extent::Flat([rows[0].len(), rows.len()].map(|side| side as u32));
    let table = gpu.texture("layer table", extent, Rgba32Float, TextureUsages::empty());
    gpu.write_layer(&table, 0, rows.as_flattened());
    table
}

/// A layer's colour and its relief.
fn picture_slices(layer: &ListedLayer) -> [Option<PictureSlice>; 2] {
    let [colour, normal, roughness] = [PictureRole::Colour, PictureRole::Normal, PictureRole::Roughness]
        .map(|role| layer.pictures.get(&role).cloned());
    let has_relief = normal.is_some() || roughness.is_some();
    [colour.map(PictureSlice::Colour), has_relief.then_some(PictureSlice::Relief { normal, roughness })]
}

fn number_in<T: PartialEq>(slices: &Option<Slices<T>>, wanted: Option<T>) -> f32 {
    let mut held = slices.iter().flat_map(|slices| &slices.held);
    held.position(|own| Some(own) == wanted.as_ref()).map_or(0.0, |index| index as f32 + 1.0)
}

fn distinct<T: PartialEq>(all: impl Iterator<Item = T>) -> Vec<T> {
    all.fold(Vec::new(), |mut kept, each| {
        if !kept.contains(&each) {
            kept.push(each);
        }
        kept
    })
}

/// The corners of the ground whose look depends on some texels.
fn reach_of(corner: UVec2, size: UVec2, grid: Grid) -> [Vec2; 2] {
    /// In texels: `list.wgsl` filters the maps, and looks a little to the side.
    const MARGIN: f32 = 4.0;
    [corner.as_vec2() - MARGIN, (corner + size).as_vec2() + MARGIN].map(|texel| texel / grid.cells())
}
