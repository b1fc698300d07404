//! The land as textures: its heights, its relief and cover, and its baked colours.

use std::rc::Rc;

use burysu_terrain::{Grid, Heightfield};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use wgpu::TextureFormat;

use crate::memory::Extent;
use crate::shading::{LAYERS, Palette, SURFACE};
use crate::uniform::{Key, Uniform, vec2f, vec4f};
use crate::{Batch, Binding, Gpu, Kernel, Land, Layer, Texture, Wgsl};

pub(super) static RING_LOOKUP: Wgsl = wgsl!("rings.wgsl", RINGS, LAYERS);
static MAPS: Wgsl = wgsl!("maps.wgsl", RING_LOOKUP, TILE, SURFACE);

/// Land wider than this many metres is drawn as a model of that width, or haze would swallow it.
const WIDEST: f32 = 20_000.0;

uniform! {
    /// Where the terrain and its surround lie, on the ground and in the textures.
    struct Rings in RINGS {
        /// Cells a metre, and cells a side.
        main_grid: vec4f,
        near_grid: vec4f,
        far_grid: vec4f,
        /// Scale and offset from the ground to the maps.
        main_fit: vec4f,
        near_fit: vec4f,
        far_fit: vec4f,
        /// Half the terrain's extent, and the surround's as multiples of it.
        reach: vec2f,
        near_span: f32,
        far_span: f32,
        /// Each ring's first sample; the far ring's is 0.
        near_start: i32,
        main_start: i32,
        /// The altitude of the level ground beyond all rings, or under a block.
        plain: f32,
        is_block: f32,
        /// The picture's metres for each of the land's.
        shrink: f32,
        spare_0: f32,
        spare_1: vec2f,
    }
}

uniform! {
    /// One ring's part of the maps.
    struct Tile in TILE {
        texels: vec2f,
        left: i32,
        ring: i32,
    }
}

pub(super) struct Bakery {
    store_heights: Kernel,
    bake_maps: Kernel,
    bake_paint: Kernel,
    linear: wgpu::Sampler,
}

impl Bakery {
    pub fn new(gpu: &Gpu) -> Self {
        let kernel = |entry| Kernel::new(&MAPS, entry);
        Self {
            store_heights: kernel("store_heights"),
            bake_maps: kernel("bake_maps"),
            bake_paint: kernel("bake_paint"),
            linear: gpu.sampler(wgpu::AddressMode::ClampToEdge),
        }
    }
}

pub(super) struct Ground {
    pub land: Rc<Land>,
    pub rings: Rings,
    /// The lowest and the highest ground of any ring, in the picture's metres.
    pub bounds: (f32, f32),
    pub heights: Texture,
    /// Normal, ridge and occlusion.
    pub relief: Texture,
    /// Flow, sediment and two noises.
    pub cover: Texture,
    /// The colours as they look from afar, once something has needed them.
    pub paint: Option<Texture>,
    /// Plant density as it was painted.
    pub tending: Texture,
    painted: Key<Palette>,
    tiles: Vec<Tile>,
}

impl Ground {
    pub fn new(gpu: &Gpu, bakery: &Bakery, land: Rc<Land>, map_side: u32) -> Self {
        let layers: Vec<&Layer> = land.layers().collect();
        let tiles = tiles_for(&layers, map_side);
        let corners =
            tiles.iter().map(|tile| Vec2::from(tile.texels).as_uvec2() + UVec2::X * tile.left as u32);
        let atlas = corners.fold(UVec2::ONE, UVec2::max);
        let ranges = layers.iter().map(|layer| layer.field.range());
        let (low, high) = ranges.fold(land.range, |(low, high), range| (low.min(range.0), high.max(range.1)));
        let rings = Rings::of(&land, &tiles, atlas.as_vec2(), low);
        let bounds = (rings.plain, high * rings.shrink);
        let samples = rings.main_start as u32 + land.main.field.grid.samples() as u32;
        let sheets = Extent::Layers([2048, 512, samples.div_ceil(1 << 20).max(2)]);
        let heights = gpu.target("heights", sheets, TextureFormat::R32Float);
        let map = |label| gpu.target(label, Extent::Layers([atlas.x, atlas.y, 2]), TextureFormat::Rgba8Unorm);
        let (relief, cover) = (map("relief"), map("cover"));

        let mut batch = gpu.batch();
        for (layer, tile) in layers.iter().zip(&tiles) {
            let (from, to) = (Binding::Buffer(&layer.heights), Binding::Texture(&heights));
            batch.run_in_order(
                &bakery.store_heights,
                layer.field.grid.sides(),
                &[rings.bound(), tile.bound(), from, to],
            );
        }
        for (layer, tile) in layers.iter().zip(&tiles) {
            let bindings = [
                (0, rings.bound()),
                (1, tile.bound()),
                (4, Binding::Buffer(&layer.maps)),
                (5, Binding::Texture(&heights)),
                (6, Binding::Texture(&relief)),
                (7, Binding::Texture(&cover)),
            ];
            batch.run(&bakery.bake_maps, tile.size(), &bindings);
        }
        batch.submit();
        Self {
            land,
            rings,
            bounds,
            heights,
            relief,
            cover,
            paint: None,
            tending: tending_map(gpu, None),
            painted: Key::default(),
            tiles,
        }
    }

    pub fn tend(&mut self, gpu: &Gpu, tending: Option<&Heightfield>) {
        (self.tending, self.painted) = (tending_map(gpu, tending), Key::default());
    }

    /// Bakes the paint again if the palette is new.
    pub fn repaint(&mut self, batch: &mut Batch, bakery: &Bakery, palette: &Palette) {
        let extent = Extent::Layers([self.relief.width(), self.relief.height(), 2]);
        let paint =
            self.paint.get_or_insert_with(|| batch.gpu.target("paint", extent, TextureFormat::Rgba8Unorm));
        if self.painted.changes_to(*palette) {
            for tile in &self.tiles {
                let bindings = [
                    (0, self.rings.bound()),
                    (1, tile.bound()),
                    (5, Binding::Texture(&self.heights)),
                    (8, palette.bound()),
                    (9, Binding::Texture(&self.relief)),
                    (10, Binding::Texture(&self.cover)),
                    (11, Binding::Texture(paint)),
                    (12, Binding::Texture(&self.tending)),
                    (13, Binding::Sampler(&bakery.linear)),
                ];
                batch.run(&bakery.bake_paint, tile.size(), &bindings);
            }
        }
    }

    /// A little less than the distance from a point to the ground, if that is within `range`.
    pub fn clearance(&self, point: Vec3, range: f32) -> f32 {
        let probes = (0..200).map(|probe| {
            let position =
                point.xz() + Vec2::from_angle(probe as f32 * 2.4) * range * (probe as f32 / 200.0).powi(2);
            let height = self.land.height(position / self.rings.shrink) * self.rings.shrink;
            point.distance(Vec3::new(position.x, height, position.y))
        });
        probes.fold(f32::MAX, f32::min) * 0.85
    }
}

fn tending_map(gpu: &Gpu, tending: Option<&Heightfield>) -> Texture {
    let (sides, values) = tending.map_or(([1, 1], &[0.0][..]), |field| (field.grid.sides(), &field.heights));
    let map =
        gpu.texture("tending", Extent::Flat(sides), TextureFormat::R8Snorm, wgpu::TextureUsages::empty());
    gpu.write_layer(&map, 0, &Vec::from_iter(values.iter().map(|value| (value * 127.0).round() as i8)));
    map
}

impl Tile {
    fn size(&self) -> [u32; 2] {
        self.texels.map(|side| side as u32)
    }
}

/// The terrain has the maps' first layer; the two rings of the surround lie side by side in the second.
fn tiles_for(layers: &[&Layer], map_side: u32) -> Vec<Tile> {
    let mut tiles: Vec<Tile> = Vec::new();
    for (ring, layer) in (0..).zip(layers) {
        let Grid { columns, rows, .. } = layer.field.grid.at_most(map_side);
        let left = if ring == 2 { tiles[1].texels[0] as i32 } else { 0 };
        tiles.push(Tile { texels: [columns as f32, rows as f32], left, ring });
    }
    tiles
}

impl Rings {
    fn of(land: &Land, tiles: &[Tile], atlas: Vec2, lowest: f32) -> Self {
        let main = land.main.field.grid;
        let shrink = (WIDEST / main.extent().max_element()).min(1.0);
        let grids: Vec<Grid> = land.layers().map(|layer| layer.field.grid.scaled(shrink)).collect();
        let grid = |ring: usize| {
            let grid = grids.get(ring).unwrap_or(&grids[0]);
            [1.0 / grid.cell.x, 1.0 / grid.cell.y, grid.cells().x, grid.cells().y]
        };
        let fit = |ring: usize| {
            let Some(tile) = tiles.get(ring) else { return [0.0; 4] };
            let texels = Vec2::from(tile.texels);
            let scale = (texels - 1.0) / grids[ring].extent() / atlas;
            let centre = (texels * 0.5 + Vec2::X * tile.left as f32) / atlas;
            [scale.x, scale.y, centre.x, centre.y]
        };
        let samples = |ring: usize| grids.get(ring).map_or(0, Grid::samples) as i32;
        let plain = match &land.surround {
            Some(_) => lowest - main.extent().max_element() * 1e-3,
            None => land.block_floor(),
        };
        Self {
            main_grid: grid(0),
            near_grid: grid(1),
            far_grid: grid(2),
            main_fit: fit(0),
            near_fit: fit(1),
            far_fit: fit(2),
            reach: (grids[0].extent() * 0.5).into(),
            near_span: Land::SPANS[0],
            far_span: Land::SPANS[1],
            near_start: samples(2),
            main_start: samples(2) + samples(1),
            plain: plain * shrink,
            is_block: land.surround.is_none().into(),
            shrink,
            ..Self::default()
        }
    }
}
