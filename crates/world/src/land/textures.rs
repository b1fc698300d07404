//! The land as textures: its heights, its relief and its cover.
//!
//! Land comes in up to three rings: the terrain, and a near and a far surround, each coarser than the last. A shader
//! must reach all three through one binding of each kind, so they are packed together, and [`Rings`] says where.
//!
//! ```text
//! heights        far | near | terrain | crests | earthworks | waters     end to end in rows of 2048
//! other maps     layer 0: terrain         layer 1: near, with far to its right
//! ```
//!
//! `rings.wgsl` reads both layouts.

use std::rc::Rc;

use burysu_gpu::{Batch, BindGroup, Extent, Gpu, Kernel, Texture, Uniform, Wgsl, switches};
use burysu_gpu::{bind_group, uniform, vec2f, vec2u, vec4f, wgsl};
use burysu_terrain::{EarthworkTable, Grid, Heightfield, Roughness, WaterTable};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use wgpu::TextureFormat::{R8Snorm, R32Float, Rgba8Unorm};

use super::crests::crest_levels;
use crate::budget::Budget;
use crate::shading::{LAYERS, SURFACE};
use crate::terrain::Land;

pub(crate) static RING_LOOKUP: Wgsl = wgsl!("rings.wgsl", RINGS, LAYERS);
static EARTHWORKS: Wgsl = wgsl!("earthworks.wgsl", RING_LOOKUP);
static WATERSIDE: Wgsl = wgsl!("waterside.wgsl", EARTHWORKS);
static PAVING: Wgsl = wgsl!("paving.wgsl", EARTHWORKS, SURFACE);
/// The look of pads, roads and the water's edge.
pub(crate) static BANKS: Wgsl = wgsl!("banks.wgsl", PAVING, WATERSIDE);
/// Whatever includes it begins with [`GroundCuts::prelude`].
pub(crate) static FINE_GROUND: Wgsl = wgsl!("fine_ground.wgsl", WATERSIDE);
pub(super) static REGION: Wgsl = wgsl!("region.wgsl", RING_LOOKUP, ATLAS_REGION, REGION_BINDINGS);
static STORE_HEIGHTS: Wgsl = wgsl!("store_heights.wgsl", REGION, HEIGHT_BINDINGS);
static BAKE_MAPS: Wgsl = wgsl!("bake_maps.wgsl", REGION, MAP_BINDINGS);

/// Land wider than this many metres is drawn as a model of that width, or haze would swallow it.
const WIDEST: f32 = 20_000.0;
/// The sides of one layer of the heights, as `sample_texel` in `rings.wgsl` has them.
const HEIGHT_LAYER: [u32; 2] = [2048, 512];
/// How far the plain lies under the lowest ground, as a share of the terrain's width, so that the two never flicker.
const PLAIN_DROP: f32 = 1e-3;

uniform! {
    /// Where the terrain and its surround lie, on the ground and in the textures.
    pub struct Rings in RINGS {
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
        /// Where the heights of [`crest_levels`] begin, or 0 if there are none.
        crests_start: i32,
        /// The land's [`burysu_terrain::Roughness`], and each ring's cell, in its own metres.
        grain: f32,
        sea: f32,
        main_cell: vec2f,
        near_cell: vec2f,
        far_cell: vec2f,
        /// The ground is seen without the forms that are narrower than this, since its triangles are too.
        least_detail: f32,
        /// Where the [`EarthworkTable`] begins, or 0 if there is none, and its measures.
        works_start: i32,
        works_shift: i32,
        works_columns: i32,
        works_reach: f32,
        /// [`burysu_terrain::Earthworks::relief`], in the picture's metres.
        works_relief: f32,
        /// The [`WaterTable`]'s squares for each of the land's own metres, and their number.
        waters_grid: vec4f,
        /// Where it begins, or 0 if there is none, and its measures.
        waters_start: i32,
        waters_runs: i32,
        waters_reach: f32,
        spare: f32,
    }
}

uniform! {
    /// One ring's part of the maps.
    struct AtlasRegion in ATLAS_REGION {
        texels: vec2f,
        left: i32,
        ring: i32,
        /// The texel at which a dispatch begins, where only a part is baked again.
        first: vec2u,
        spare: vec2u,
    }
}

bind_group! {
    struct RegionBindings in REGION_BINDINGS for Kernels {
        rings: Uniform("Rings"),
        region: Uniform("AtlasRegion"),
    }
}

bind_group! {
    struct HeightBindings in HEIGHT_BINDINGS for Kernels {
        samples: Storage("array<f32>"),
        heights_out: OutputArray(R32Float),
    }
}

bind_group! {
    struct MapBindings in MAP_BINDINGS for Kernels {
        /// Flow, sediment, ridge and occlusion, a byte each.
        terrain_maps: Storage("array<u32>"),
        heights: UnfilteredArray,
        relief_out: OutputArray(Rgba8Unorm),
    }
}

/// The kernels that fill the textures, compiled once for every land.
pub(crate) struct MapBaker {
    /// The most texels along a side of a ring's maps.
    map_side: u32,
    keeps_crests: bool,
    store_heights: Kernel,
    bake_maps: Kernel,
}

impl MapBaker {
    pub fn new(budget: &Budget) -> Self {
        Self {
            map_side: budget.map_side,
            keeps_crests: budget.keeps_crests,
            store_heights: Kernel::new(&STORE_HEIGHTS, "store_heights"),
            bake_maps: Kernel::new(&BAKE_MAPS, "bake_maps"),
        }
    }
}

/// One land, as shaders read it.
pub struct LandTextures {
    pub land: Rc<Land>,
    pub rings: Rings,
    /// The lowest and the highest ground of any ring, in the picture's metres.
    pub bounds: (f32, f32),
    pub(crate) heights: Texture,
    /// Normal, ridge and occlusion; and in two more layers the cover map: flow, sediment and two noises.
    pub(crate) relief: Texture,
    /// Plant density as it was painted.
    pub(crate) density_mask: Texture,
    pub(super) regions: Vec<AtlasRegion>,
}

impl LandTextures {
    pub(crate) fn new(gpu: &Gpu, baker: &MapBaker, land: Rc<Land>) -> Self {
        let regions = regions_for(&land, baker.map_side);
        let corners = regions.iter().map(|region| UVec2::from(region.size()) + UVec2::X * region.left as u32);
        let atlas = corners.fold(UVec2::ONE, UVec2::max);
        let ranges = land.layers().map(|ring| ring.field.range());
        let (low, high) = ranges.fold(land.range, |(low, high), range| (low.min(range.0), high.max(range.1)));
        let mut rings = Rings::of(&land, &regions, atlas.as_vec2(), low);

        let [width, height] = HEIGHT_LAYER;
        let mut samples = rings.main_start as u32 + land.main.field.grid.samples() as u32;
        let mut crests = Vec::new();
        if baker.keeps_crests {
            crests = crest_levels(&land.main.field);
            crests.iter_mut().for_each(|height| *height *= rings.shrink);
            crests.resize(crests.len().next_multiple_of(width as usize), 0.0);
            rings.crests_start = samples.next_multiple_of(width) as i32;
            samples = rings.crests_start as u32 + crests.len() as u32;
        }
        let EarthworkTable { values: mut works, shift, columns, reach } = land.main.earthworks.table();
        if !works.is_empty() {
            works.resize(works.len().next_multiple_of(width as usize), 0.0);
            rings.works_start = samples.next_multiple_of(width) as i32;
            (rings.works_shift, rings.works_columns, rings.works_reach) =
                (shift as i32, columns as i32, reach);
            rings.works_relief = land.main.earthworks.relief() * rings.shrink;
            samples = rings.works_start as u32 + works.len() as u32;
        }
        let WaterTable { values: mut waters, grid, runs_start, reach } = land.main.waters.table();
        if let Some(grid) = grid {
            waters.resize(waters.len().next_multiple_of(width as usize), 0.0);
            rings.waters_start = samples.next_multiple_of(width) as i32;
            rings.waters_grid = [1.0 / grid.cell.x, 1.0 / grid.cell.y, grid.cells().x, grid.cells().y];
            (rings.waters_runs, rings.waters_reach) = (runs_start as i32, reach);
            samples = rings.waters_start as u32 + waters.len() as u32;
        }
        let extent = Extent::Layers([width, height, samples.div_ceil(width * height).max(2)]);
        let textures = Self {
            land,
            rings,
            bounds: (rings.plain, high * rings.shrink + rings.works_relief),
            heights: gpu.target("heights", extent, R32Float),
            relief: gpu.target("relief", Extent::Layers([atlas.x, atlas.y, 4]), Rgba8Unorm),
            density_mask: density_texture(gpu, None),
            regions,
        };
        textures.write_heights(gpu, rings.crests_start as u32 / width, &crests);
        textures.write_heights(gpu, rings.works_start as u32 / width, &works);
        textures.write_heights(gpu, rings.waters_start as u32 / width, &waters);
        textures.fill(gpu, baker);
        textures
    }

    /// Whole rows, which may run on into further layers.
    fn write_heights(&self, gpu: &Gpu, mut row: u32, mut heights: &[f32]) {
        let [width, height] = HEIGHT_LAYER;
        while !heights.is_empty() {
            let (own, rest) = heights.split_at(heights.len().min(((height - row % height) * width) as usize));
            gpu.write_region(&self.heights, 0, [0, row % height, row / height], width, own);
            (row, heights) = (row + own.len() as u32 / width, rest);
        }
    }

    /// The same land with another roughness, which no texture depends on.
    pub(crate) fn set_roughness(&mut self, land: Rc<Land>) {
        self.rings = self.rings.with_roughness(land.roughness);
        self.land = land;
    }

    /// All the heights go first, since a ring's normals fade into those of the next.
    fn fill(&self, gpu: &Gpu, baker: &MapBaker) {
        let mut batch = Batch::new(gpu);
        let groups = Vec::from_iter(self.regions.iter().map(|region| region.bind(gpu, &self.rings)));
        for (ring, region) in self.land.layers().zip(&groups) {
            let own = HeightBindings { samples: &ring.heights, heights_out: &self.heights }.bind(gpu);
            batch.dispatch(&baker.store_heights, ring.field.grid.sides(), &[region, &own]);
        }
        for ((ring, region), group) in self.land.layers().zip(&self.regions).zip(&groups) {
            let own =
                MapBindings { terrain_maps: &ring.maps, heights: &self.heights, relief_out: &self.relief };
            batch.dispatch(&baker.bake_maps, region.size(), &[group, &own.bind(gpu)]);
        }
        batch.submit();
    }

    pub(crate) fn set_density_mask(&mut self, gpu: &Gpu, mask: Option<&Heightfield>) {
        self.density_mask = density_texture(gpu, mask);
    }

    /// A little less than the distance from a point to the ground, if that is within `range`.
    pub fn clearance(&self, point: Vec3, range: f32) -> f32 {
        // The probes lie on a sunflower's spiral, closest together under the point.
        const PROBES: u8 = 200;
        const GOLDEN_ANGLE: f32 = 2.4;
        /// For ground that rises between two probes.
        const CAUTION: f32 = 0.85;
        let probes = (0..PROBES).map(f32::from).map(|probe| {
            let share = (probe / f32::from(PROBES)).powi(2);
            let position = point.xz() + Vec2::from_angle(probe * GOLDEN_ANGLE) * range * share;
            let height = self.land.height(position / self.rings.shrink) * self.rings.shrink;
            point.distance(Vec3::new(position.x, height, position.y))
        });
        probes.fold(f32::MAX, f32::min) * CAUTION
    }
}

/// What is cut into the true ground. Shaders are compiled for it, so that land pays nothing for what it lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct GroundCuts {
    pub has_earthworks: bool,
    /// Or lakes.
    pub has_rivers: bool,
}

impl GroundCuts {
    pub fn prelude(self) -> String {
        switches(&[("HAS_EARTHWORKS", self.has_earthworks), ("HAS_RIVERS", self.has_rivers)])
    }

    /// One of something for each, in the order of [`Self::number`].
    pub fn each<T>(make: impl Fn(Self) -> T) -> [T; 4] {
        std::array::from_fn(|number| {
            make(Self { has_earthworks: number & 1 != 0, has_rivers: number & 2 != 0 })
        })
    }

    pub fn number(self) -> usize {
        usize::from(self.has_earthworks) + 2 * usize::from(self.has_rivers)
    }
}

fn density_texture(gpu: &Gpu, mask: Option<&Heightfield>) -> Texture {
    let (sides, values) = mask.map_or(([1, 1], &[0.0][..]), |field| (field.grid.sides(), &field.heights));
    let texture = gpu.texture("density mask", Extent::Flat(sides), R8Snorm, wgpu::TextureUsages::empty());
    gpu.write_layer(&texture, 0, &Vec::from_iter(values.iter().map(|value| (value * 127.0).round() as i8)));
    texture
}

impl AtlasRegion {
    fn size(&self) -> [u32; 2] {
        self.texels.map(|side| side as u32)
    }

    pub(super) fn bind(&self, gpu: &Gpu, rings: &Rings) -> BindGroup {
        RegionBindings { rings: rings.bytes(), region: self.bytes() }.bind(gpu)
    }
}

fn regions_for(land: &Land, map_side: u32) -> Vec<AtlasRegion> {
    let mut regions: Vec<AtlasRegion> = Vec::new();
    for (ring, own) in (0..).zip(land.layers()) {
        let Grid { columns, rows, .. } = own.field.grid.at_most(map_side);
        let left = if ring == 2 { regions[1].texels[0] as i32 } else { 0 };
        regions.push(AtlasRegion {
            texels: [columns as f32, rows as f32],
            left,
            ring,
            ..AtlasRegion::default()
        });
    }
    regions
}

impl Rings {
    pub fn cuts(&self) -> GroundCuts {
        GroundCuts { has_earthworks: self.works_start > 0, has_rivers: self.waters_start > 0 }
    }

    fn of(land: &Land, regions: &[AtlasRegion], atlas: Vec2, lowest: f32) -> Self {
        let main = land.main.field.grid;
        let shrink = (WIDEST / main.extent().max_element()).min(1.0);
        let grids: Vec<Grid> = land.layers().map(|ring| ring.field.grid.scaled(shrink)).collect();
        let grid = |ring: usize| {
            let grid = grids.get(ring).unwrap_or(&grids[0]);
            [1.0 / grid.cell.x, 1.0 / grid.cell.y, grid.cells().x, grid.cells().y]
        };
        let fit = |ring: usize| {
            let Some(region) = regions.get(ring) else { return [0.0; 4] };
            let texels = Vec2::from(region.texels);
            let scale = (texels - 1.0) / grids[ring].extent() / atlas;
            let centre = (texels * 0.5 + Vec2::X * region.left as f32) / atlas;
            [scale.x, scale.y, centre.x, centre.y]
        };
        let cell = |ring: usize| land.layers().nth(ring).unwrap_or(&land.main).field.grid.cell.into();
        let samples = |ring: usize| grids.get(ring).map_or(0, Grid::samples) as i32;
        let plain = match &land.surround {
            Some(_) => lowest - main.extent().max_element() * PLAIN_DROP,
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
            near_span: burysu_terrain::SURROUND_SPANS[0],
            far_span: burysu_terrain::SURROUND_SPANS[1],
            near_start: samples(2),
            main_start: samples(2) + samples(1),
            plain: plain * shrink,
            is_block: land.surround.is_none().into(),
            shrink,
            main_cell: cell(0),
            near_cell: cell(1),
            far_cell: cell(2),
            ..Self::default()
        }
        .with_roughness(land.roughness)
    }

    fn with_roughness(self, Roughness { grain, sea }: Roughness) -> Self {
        /// Far from any ground.
        const NO_SEA: f32 = -1e9;
        Self { grain, sea: sea.unwrap_or(NO_SEA), ..self }
    }
}
