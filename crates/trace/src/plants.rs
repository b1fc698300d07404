//! The wild plants, placed by the world's own kernel into quadtrees that rays can walk.
//!
//! A picture can hold five million of them. As instances of the objects' BVH they would take 80 bytes each, and a
//! sort on the CPU. But they already lie one to a cell of a grid, so a complete quadtree over the cells is a
//! hierarchy that needs no sorting and no pointers. A kernel fills it in place at 16 bytes a node, and nothing is
//! read back. Under its leaves are the [models](crate::plant_models).

use std::rc::Rc;

use burysu_gpu::{Batch, Buffer, Tier, Uniform, Wgsl, bind_group, switches, uniform, vec2f, vec2i, wgsl};
use burysu_vegetation::{GrownSpecies, Habitat};
use burysu_world::plants::parts::POSED;
use burysu_world::plants::scatter::{SCATTER, bind_scatter, can_grow, scatter_prelude};
use glam::{Vec2, Vec3Swizzles};

use crate::bvh::PackedBvhs;
use crate::plant_models::{FINE_CONE, Need, PLANT_MODEL, PlantModel, PlantModels};
use crate::scene::TraceScene;
use crate::settings::RenderSettings;

pub(crate) static QUADTREE: Wgsl = wgsl!("plant_quadtree.wgsl", POSED, PLANT_QUADTREE, PLANT_MODEL);
static LEAVES: Wgsl = wgsl!("plant_leaves.wgsl", SCATTER, QUADTREE, BUILD_PARAMS, BUILD_BINDINGS);
static BOXES: Wgsl = wgsl!("plant_boxes.wgsl", QUADTREE, BUILD_PARAMS, BUILD_BINDINGS);

const NODE_BYTES: u64 = 16;
/// Rows of cells in one submit.
const ROWS: u32 = 128;
/// The traced square is halved for each doubling of a pixel's angle beyond this, and at most so often. Plants
/// beyond it would be smaller than about a pixel.
const FULL_RANGE_ANGLE: f32 = 0.002;
const MOST_HALVINGS: f32 = 3.0;
/// How far the square's middle lies ahead of the camera, as a share of its side.
const AHEAD: f32 = 0.3;
/// Room for the crowns along the square's edge, against the habitat's usual size.
const CROWN_MARGIN: f32 = 4.0;

bind_group! {
    struct BuildBindings in BUILD_BINDINGS for Kernels {
        build: Uniform("QuadtreeBuild"),
        plant_nodes: StorageMut("array<vec4u>"),
        plant_models: Storage("array<PlantModel>"),
    }
}

uniform! {
    /// Where one habitat's quadtree lies, on the ground and in the buffer.
    struct PlantQuadtree in PLANT_QUADTREE {
        corner: vec2f,
        width: f32,
        start: u32,
        /// Of its leaves.
        depth: u32,
        first_plant: u32,
        spare: vec2f,
    }
}

uniform! {
    /// One dispatch that fills a quadtree.
    struct QuadtreeBuild in BUILD_PARAMS {
        tree: PlantQuadtree,
        /// For leaves: the cell of the first, and the row to begin at.
        first_cell: vec2i,
        first_row: u32,
        /// For boxes: which level.
        depth: u32,
    }
}

pub(crate) struct TracedPlants {
    pub nodes: Buffer,
    /// One for each habitat, so that the kernel need not be compiled again. Those out of sight are empty.
    pub quadtrees: Vec<PlantQuadtree>,
    pub models: Vec<PlantModel>,
}

impl TracedPlants {
    /// Blanks, since nothing that is bound may be empty.
    pub fn none(scene: &TraceScene) -> Self {
        let nodes = scene.gpu.storage("plant quadtrees", NODE_BYTES);
        Self { nodes, quadtrees: vec![PlantQuadtree::default()], models: vec![PlantModel::default()] }
    }

    /// `pixel_angle` is what a pixel spans. The plants' hierarchies replace `bvhs`.
    pub async fn new(
        scene: &TraceScene,
        bvhs: &mut PackedBvhs,
        pixel_angle: f32,
        settings: &RenderSettings,
    ) -> Self {
        let habitats = scene.flora.habitats();
        let is_clay = settings.clay.is_some();
        let depth = |habitat: &&Habitat| match is_clay {
            true if **habitat != Habitat::WOODLAND => 0,
            // The same trees at any size of picture.
            true => depth_of(scene, habitat, FULL_RANGE_ANGLE),
            false => depth_of(scene, habitat, pixel_angle),
        };
        let mut depths = Vec::from_iter(habitats.iter().map(depth));
        let bytes = |depths: &[u32]| {
            depths.iter().map(|&depth| u64::from(rows_of(depth)[1]) * NODE_BYTES).sum::<u64>()
        };
        while bytes(&depths) > scene.gpu.largest_buffer() {
            *depths.iter_mut().max().expect("something takes the room") -= 1;
        }
        let mut builds = Vec::new();
        let mut start = 0;
        for (habitat, &depth) in habitats.iter().zip(&depths) {
            builds.push(plan(scene, habitat, start, depth, settings.is_panorama));
            start += rows_of(depth)[1];
        }

        let need_of = |grown: &GrownSpecies| {
            let habitat = grown.species.habitat;
            let largest = habitats
                .iter()
                .filter(|own| own.takes_from(habitat))
                .map(|own| own.usual_size)
                .fold(0.0, f32::max)
                * scene.view.largest_in(habitat)
                * 2.0;
            let is_in_sight =
                habitats.iter().zip(&depths).any(|(own, depth)| own.takes_from(habitat) && *depth > 0);
            match scene.tier {
                _ if !can_grow(grown, &scene.view) || !is_in_sight => Need::Nothing,
                _ if is_clay || scene.clearance * pixel_angle > largest * FINE_CONE => Need::Coarse,
                Tier::Low => Need::Middling,
                Tier::High => Need::Fine,
            }
        };
        let needs = Vec::from_iter(scene.flora.species().iter().map(need_of));
        let models = match scene.plant_models.0.take().filter(|models| models.serves(&scene.flora, &needs)) {
            Some(models) => models,
            None => Rc::new(PlantModels::new(&scene.flora, needs).await),
        };
        scene.plant_models.0.set(Some(models.clone()));
        *bvhs = models.bvhs.clone();

        let plants = Self {
            nodes: scene.gpu.storage("plant quadtrees", bytes(&depths)),
            quadtrees: builds.iter().map(|build| build.tree).collect(),
            models: models.table.clone(),
        };
        let table = scene.gpu.upload("plant models", &plants.models);
        for (habitat, build) in habitats.into_iter().zip(builds).filter(|(_, build)| build.tree.depth > 0) {
            plants.fill(scene, habitat, build, &table, is_clay);
        }
        plants
    }

    fn fill(
        &self,
        scene: &TraceScene,
        habitat: &Habitat,
        build: QuadtreeBuild,
        plant_models: &Buffer,
        is_clay: bool,
    ) {
        let gpu = &scene.gpu;
        let bind = |build: QuadtreeBuild| {
            BuildBindings { build: build.bytes(), plant_nodes: &self.nodes, plant_models }.bind(gpu)
        };
        let scatter = bind_scatter(gpu, &scene.flora, habitat, &scene.view, &scene.obstacles);
        let prelude =
            scatter_prelude(&scene.flora, scene.uniforms.rings.cuts()) + &switches(&[("IS_CLAY", is_clay)]);
        let leaves = scene.kernels.get(&LEAVES, "fill_leaves", &prelude);
        let side = 1 << build.tree.depth;
        let mut batch = Batch::new(gpu);
        for first_row in (0..side).step_by(ROWS as usize) {
            let own = bind(QuadtreeBuild { first_row, ..build });
            batch.dispatch(&leaves, [side, ROWS.min(side)], &[&scene.frame, &scatter, &own]);
            batch.flush();
        }
        let boxes = scene.kernels.get(&BOXES, "fill_boxes", "");
        for depth in (0..build.tree.depth).rev() {
            batch.dispatch(&boxes, [1 << depth; 2], &[&bind(QuadtreeBuild { depth, ..build })]);
        }
        batch.submit();
    }
}

/// The rows of the buffer that a quadtree's nodes take, and that it takes with its plants.
fn rows_of(depth: u32) -> [u32; 2] {
    let nodes = (4 + 4u32.pow(depth + 1) / 3).next_multiple_of(4);
    [nodes, nodes + (2 * 4u32.pow(depth)).next_multiple_of(4)]
}

/// Of a habitat's leaves, or 0 if the camera is too high to see any of its plants.
fn depth_of(scene: &TraceScene, habitat: &Habitat, pixel_angle: f32) -> u32 {
    let most = if scene.tier == Tier::Low { habitat.traced_cells_in_low_tier } else { habitat.traced_cells };
    let depth =
        most.ilog2() - (pixel_angle / FULL_RANGE_ANGLE).log2().ceil().clamp(0.0, MOST_HALVINGS) as u32;
    if scene.clearance < habitat.cell * (1 << depth) as f32 { depth.max(3) } else { 0 }
}

/// Picks the square of a habitat's cells that is traced. Its nodes begin at `start`.
fn plan(scene: &TraceScene, habitat: &Habitat, start: u32, depth: u32, is_panorama: bool) -> QuadtreeBuild {
    let camera = &scene.view.camera;
    let cells = (1 << depth) as f32;
    let ahead = if is_panorama { Vec2::ZERO } else { camera.forward().xz() * AHEAD * cells };
    let first = (camera.eye().xz() / habitat.cell + ahead - cells * 0.5).floor();
    let margin = CROWN_MARGIN * habitat.usual_size * scene.view.largest_in(habitat) + habitat.cell;
    let tree = PlantQuadtree {
        corner: ((first * habitat.cell - margin) * scene.shrink).into(),
        width: (cells * habitat.cell + 2.0 * margin) * scene.shrink,
        start,
        depth,
        first_plant: start + rows_of(depth)[0],
        ..PlantQuadtree::default()
    };
    QuadtreeBuild { tree, first_cell: first.as_ivec2().into(), ..QuadtreeBuild::default() }
}
