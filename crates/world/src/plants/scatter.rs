//! Which cells of each layer of plants a frame looks at.

use burysu_gpu::{uniform, vec2f};
use burysu_scene::Plants;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::budget::Budget;
use crate::land::textures::LandTextures;
use crate::view::Frame;

/// A kind of plant with a grid of its own. A cell holds one plant at most.
pub struct ScatterGrid {
    pub name: &'static str,
    /// In metres.
    pub cell: f32,
    /// How far a plant strays from the middle of its cell, in cells.
    pub jitter: f32,
    /// How far it is drawn, against trees.
    reach: f32,
}

/// In the order of `placing.wgsl`. The shrubs' grid is the one of the material's scrub.
pub const LAYERS: [ScatterGrid; 4] = [
    ScatterGrid { name: "trees", cell: 6.5, jitter: 0.35, reach: 1.0 },
    ScatterGrid { name: "shrubs", cell: 7.0, jitter: 0.22, reach: 0.3 },
    ScatterGrid { name: "rocks", cell: 5.0, jitter: 0.35, reach: 0.2 },
    ScatterGrid { name: "grass", cell: 0.33, jitter: 0.45, reach: 0.02 },
];

uniform! {
    /// One block of one layer's cells.
    pub struct ScatterParams in SCATTER_PARAMS {
        first: vec2f,
        cell: f32,
        jitter: f32,
        layer: i32,
        density: f32,
        size: f32,
        /// In the picture's metres.
        range: f32,
        /// The shares of the range where the coarser levels of detail begin.
        levels: vec2f,
        /// The terrain's cell, split into its leading bits and the rest.
        land_cell: vec2f,
        land_cell_rest: vec2f,
        spare: vec2f,
    }
}

impl ScatterParams {
    pub fn of(plants: &Plants, layer: usize) -> Self {
        let ScatterGrid { cell, jitter, .. } = LAYERS[layer];
        Self {
            cell,
            jitter,
            layer: layer as i32,
            density: plants.density,
            size: plants.size,
            ..Self::default()
        }
    }

    /// How far trees are drawn, in the picture's metres: until they are a few pixels tall, or too many.
    pub fn tree_range(frame: &Frame, plants: &Plants, shrink: f32, budget: &Budget) -> f32 {
        let seen = 18.0 * plants.size / (frame.pixel * budget.tree_pixels);
        let wedge = Vec2::from(frame.half_view).max_element().min(1.5);
        seen.min(LAYERS[0].cell * (budget.most_plants as f32 / wedge).sqrt()) * shrink
    }

    /// Each layer that can be in view, with its cells a side.
    pub fn in_view(frame: &Frame, plants: &Plants, ground: &LandTextures) -> Vec<(Self, [u32; 2])> {
        if plants.density == 0.0 {
            return Vec::new();
        }
        let (shrink, clearance) =
            (ground.rings.shrink, ground.clearance(frame.eye.into(), frame.plant_range));
        let [eye, right, up, forward] = [frame.eye, frame.right, frame.up, frame.forward].map(Vec3::from);
        let [wide, tall] = frame.half_view;
        let rays = [-1.0, 0.0, 1.0]
            .map(|x| [-1.0, 0.0, 1.0].map(|y| (forward + right * wide * x + up * tall * y).normalize().xz()));
        let extreme =
            |pick: fn(Vec2, Vec2) -> Vec2| rays.as_flattened().iter().copied().fold(Vec2::ZERO, pick) * 1.06;
        let sowing = |(index, layer): (usize, &ScatterGrid)| {
            let (range, cell) = (frame.plant_range * layer.reach, layer.cell * shrink);
            let [first, last] = [extreme(Vec2::min), extreme(Vec2::max)]
                .map(|corner| ((eye.xz() + corner * range) / cell).floor());
            let margin = (4.0 * (1.0 + plants.size)).ceil();
            let levels = if layer.reach < 0.1 { [0.15, 0.4] } else { [0.05, 0.16] };
            let sowing = Self { first: (first - margin).into(), range, levels, ..Self::of(plants, index) };
            (range > clearance)
                .then(|| (sowing, (last - first + 2.0 * margin).min(Vec2::splat(4096.0)).as_uvec2().into()))
        };
        LAYERS.iter().enumerate().filter_map(sowing).collect()
    }
}
