//! The wild plants, placed by the world's own kernel into quadtrees that rays can walk.
//!
//! A picture can hold five million of them. As instances of the objects' BVH they would take 80 bytes each, and a
//! sort on the CPU. But they already lie one to a cell of a grid, so a complete quadtree over the cells is a
//! hierarchy that needs no sorting and no pointers. A kernel fills it in place at 16 bytes a node, and nothing is
//! read back. Under its leaves, plants are ordinary meshes with the same BVHs as any model.

use burysu_gpu::{
    Batch, Buffer, Tier, Uniform, Wgsl, bind_group, constants, uniform, vec2f, vec2i, vec3f, wgsl,
};
use burysu_vegetation::{Flora, Habitat, Part, PlantVertex, SHAPES};
use burysu_world::plants::scatter::{SCATTER, SHAPE, bind_scatter, scatter_prelude};
use burysu_world::shading::NOISE;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::bvh::PackedBvhs;
use crate::scene::TraceScene;

pub(crate) static QUADTREE: Wgsl =
    wgsl!("plant_quadtree.wgsl", NOISE, PLANT_QUADTREE, PLANT_MODEL, MODEL_COUNTS);
static LEAVES: Wgsl = wgsl!("plant_leaves.wgsl", SCATTER, SHAPE, QUADTREE, BUILD_PARAMS, BUILD_BINDINGS);
static BOXES: Wgsl = wgsl!("plant_boxes.wgsl", QUADTREE, BUILD_PARAMS, BUILD_BINDINGS);

const NODE_BYTES: u64 = 16;
/// Rows of cells in one submit.
const ROWS: u32 = 128;
/// The finest models are for plants over this many pixels tall.
const FINE_PIXELS: f32 = 14.0;
/// The traced square is halved for each doubling of a pixel's angle beyond this, and at most so often. Plants
/// beyond it would be smaller than about a pixel.
const FULL_RANGE_ANGLE: f32 = 0.002;
const MOST_HALVINGS: f32 = 3.0;
/// How far the square's middle lies ahead of the camera, as a share of its side.
const AHEAD: f32 = 0.3;
/// In cells, for each unit of `1 + size`: room for the crowns along the square's edge.
const CROWN_MARGIN: f32 = 6.0;

constants! {
    in MODEL_COUNTS {
        /// The coarsest level is too plain for a traced picture.
        TRACED_LEVELS = 2,
        /// The models of one species: each traced level of each shape.
        VARIANTS = 6,
    }
}
const _: () = assert!(VARIANTS as usize == SHAPES * TRACED_LEVELS as usize);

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
        spare_0: u32,
        spare_1: vec2f,
    }
}

uniform! {
    /// One level of one shape of one species.
    struct PlantModel in PLANT_MODEL {
        bark: vec3f,
        /// Of its BVH.
        root: u32,
        /// The radius and the height of a cylinder that holds it.
        extent: vec2f,
        spare: vec2f,
    }
}

uniform! {
    /// One dispatch that fills a quadtree.
    struct QuadtreeBuild in BUILD_PARAMS {
        tree: PlantQuadtree,
        /// For leaves: the cell of the first, the row to begin at, and the angle from which a plant is fine.
        first_cell: vec2i,
        first_row: u32,
        fine_angle: f32,
        /// For boxes: which level.
        depth: u32,
        spare_0: u32,
        spare_1: vec2f,
    }
}

pub(crate) struct TracedPlants {
    pub nodes: Buffer,
    /// One for each habitat.
    pub quadtrees: Vec<PlantQuadtree>,
    pub models: Vec<PlantModel>,
}

impl TracedPlants {
    /// Blanks, since nothing that is bound may be empty.
    pub fn none(scene: &TraceScene) -> Self {
        let nodes = scene.gpu.storage("plant quadtrees", NODE_BYTES);
        Self { nodes, quadtrees: vec![PlantQuadtree::default()], models: vec![PlantModel::default()] }
    }

    /// `pixel_angle` is what a pixel spans.
    pub async fn new(scene: &TraceScene, bvhs: &mut PackedBvhs, pixel_angle: f32, is_panorama: bool) -> Self {
        let habitats = scene.flora.habitats();
        let mut builds = Vec::new();
        let mut start = 0;
        for habitat in &habitats {
            let build = plan(scene, habitat, start, pixel_angle, is_panorama);
            start += (4 + 4u32.pow(build.tree.depth + 1) / 3).next_multiple_of(4);
            builds.push(build);
        }
        let plants = Self {
            nodes: scene.gpu.storage("plant quadtrees", NODE_BYTES * u64::from(start)),
            quadtrees: builds.iter().map(|build| build.tree).collect(),
            models: add_models(&scene.flora, bvhs).await,
        };
        let models = scene.gpu.upload("plant models", &plants.models);
        for (habitat, build) in habitats.into_iter().zip(builds) {
            plants.fill(scene, habitat, build, &models);
        }
        plants
    }

    fn fill(&self, scene: &TraceScene, habitat: &Habitat, build: QuadtreeBuild, plant_models: &Buffer) {
        let gpu = &scene.gpu;
        let bind = |build: QuadtreeBuild| {
            BuildBindings { build: build.bytes(), plant_nodes: &self.nodes, plant_models }.bind(gpu)
        };
        let scatter = bind_scatter(gpu, &scene.flora, habitat, &scene.view);
        let leaves = scene.kernels.get(&LEAVES, "fill_leaves", &scatter_prelude(habitat));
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

/// Picks the square of a habitat's cells that is traced. Its nodes begin at `start`.
fn plan(
    scene: &TraceScene,
    habitat: &Habitat,
    start: u32,
    pixel_angle: f32,
    is_panorama: bool,
) -> QuadtreeBuild {
    let camera = &scene.view.camera;
    let most = if scene.tier == Tier::Low { habitat.traced_cells_in_low_tier } else { habitat.traced_cells };
    let depth =
        most.ilog2() - (pixel_angle / FULL_RANGE_ANGLE).log2().ceil().clamp(0.0, MOST_HALVINGS) as u32;
    let cells = (1 << depth) as f32;
    let ahead = if is_panorama { Vec2::ZERO } else { camera.forward().xz() * AHEAD * cells };
    let first = (camera.eye().xz() / habitat.cell + ahead - cells * 0.5).floor();
    let margin = CROWN_MARGIN * (1.0 + scene.view.plants.size);
    let tree = PlantQuadtree {
        corner: ((first - margin) * habitat.cell * scene.shrink).into(),
        width: (cells + 2.0 * margin) * habitat.cell * scene.shrink,
        start,
        depth,
        ..PlantQuadtree::default()
    };
    let fine_angle = FINE_PIXELS * pixel_angle;
    QuadtreeBuild { tree, first_cell: first.as_ivec2().into(), fine_angle, ..QuadtreeBuild::default() }
}

/// In the order of `model_of` in WGSL.
async fn add_models(flora: &Flora, bvhs: &mut PackedBvhs) -> Vec<PlantModel> {
    // Each plant has its own colour, so its triangles say only how shaded they are and what they are made of.
    let marks = |vertex: &PlantVertex| {
        Vec3::new(
            vertex.openness.min(1.0),
            (vertex.part == Part::Leaf).into(),
            (vertex.part == Part::Bark).into(),
        )
    };
    let mut models = Vec::new();
    for grown in flora.species() {
        for shape in 0..SHAPES {
            for level in &grown.levels[..TRACED_LEVELS as usize] {
                let extent = level.extent(shape);
                models.push(PlantModel {
                    bark: grown.species.bark.into(),
                    root: bvhs.add_mesh(&level.to_mesh(shape, marks), |vertex| vertex).await,
                    extent: [extent.radius, extent.top],
                    spare: [0.0; 2],
                });
            }
        }
    }
    models
}
