//! All that the tracing kernel binds of a scene, and the switches that it is compiled with.

use std::f32::consts::TAU;

use burysu_gpu::{
    BindGroup, GpuError, Wgsl, bind_group, padded, switches, uniform, vec2f, vec2u, vec3f, wgsl,
};
use burysu_world::csg::CSG;
use burysu_world::lighting::AIR;
use burysu_world::plants::parts::PARTS;
use burysu_world::shading::{NOISE, TEXTURING};
use burysu_world::surfaces::{MOST_MATERIALS, MOST_POOLS, SURFACES};
use bytemuck::{Zeroable, cast_slice};

use crate::bvh::PackedBvhs;
use crate::heightfield::MaxMipmaps;
use crate::objects::{INSTANCE, LAMP, TracedObjects};
use crate::plants::{QUADTREE, TracedPlants};
use crate::scene::TraceScene;
use crate::settings::RenderSettings;

static RAY: Wgsl = wgsl!("ray.wgsl");
static HEIGHTFIELD: Wgsl = wgsl!("heightfield.wgsl", RAY);
static BVH: Wgsl = wgsl!("bvh.wgsl", RAY, NOISE, TEXTURING);
static SHAPES: Wgsl = wgsl!("shapes.wgsl", RAY, CSG);
static OBJECTS: Wgsl = wgsl!("objects.wgsl", BVH, SHAPES, SURFACES, INSTANCE);
static PLANTS: Wgsl = wgsl!("plants.wgsl", BVH, QUADTREE, PARTS);
/// `cast_ray`.
pub(crate) static SCENE: Wgsl =
    wgsl!("scene.wgsl", AIR, SCENE_BINDINGS, TRACE_PARAMS, LAMP, HEIGHTFIELD, OBJECTS, PLANTS);

/// A sample shades detail down to this share of a pixel, since the pixel's other samples average it.
const SAMPLE_WIDTH: f32 = 0.7;
/// At full blur, the horizon's circle of confusion has this radius, as a share of half the frame.
const WIDEST_BLUR: f32 = 0.04;

bind_group! {
    struct SceneBindings in SCENE_BINDINGS for Kernels {
        max_heights: Storage("array<f32>"),
        plant_nodes: Storage("array<vec4u>"),
        nodes: Storage("array<Node>"),
        triangles: Storage("array<Triangle>"),
        instances: Storage("array<Instance>"),
        csg: Storage("array<CsgRecord>"),
        tables: Storage("SceneTables"),
        textures: TextureArray,
    }
}

uniform! {
    /// One dispatch of the tracer.
    struct TraceParams in TRACE_PARAMS {
        clay_sky: vec3f,
        clay_sun: f32,
        /// As [`MaxMipmaps::layouts`].
        main_mipmap: vec2u,
        near_mipmap: vec2u,
        far_mipmap: vec2u,
        /// Of the whole picture.
        size: vec2f,
        tile_size: vec2u,
        tile_corner: vec2u,
        /// Every `stride`th pixel each way is brought from `done` up to `samples`, from this row of them on.
        /// A pixel with fewer than `done` has stopped.
        first_row: u32,
        stride: u32,
        done: f32,
        samples: f32,
        /// The noise, on a screen's scale, at which a block stops; 0 for never.
        tolerance: f32,
        depth: u32,
        /// The angle that a sample stands for.
        pixel_angle: f32,
        focus: f32,
        /// The lens's radius, over the focus.
        aperture: f32,
        is_panorama: u32,
        objects_root: u32,
        clay_albedo: f32,
    }
}

pub(crate) struct SceneBuffers {
    /// What [`SCENE`] needs beside the frame's group, and its prelude.
    pub group: BindGroup,
    pub prelude: String,
    /// Without a tile or a pass.
    pub params: TraceParams,
    pub plants: TracedPlants,
    /// What had to be left out.
    pub warnings: Vec<String>,
}

impl SceneBuffers {
    pub async fn new(scene: &TraceScene, settings: &RenderSettings) -> Result<Self, GpuError> {
        let TraceScene { gpu, view, .. } = scene;
        let size = settings.size.map(|side| side as f32);
        let frame = &scene.uniforms.frame;
        let across = match () {
            () if settings.is_panorama => TAU,
            () if view.camera.is_parallel() => frame.pixel * frame.size[0],
            () => 2.0 * view.camera.half_view(size[0] / size[1]).x,
        };
        let pixel_angle = across / size[0];
        let is_clay = settings.clay.is_some();
        let has_plants = view.plants.density > 0.0
            && !scene.flora.species().is_empty()
            && settings.clay.is_none_or(|clay| clay.has_trees);

        let mut bvhs = PackedBvhs::new();
        let plants = match has_plants {
            true => TracedPlants::new(scene, &mut bvhs, pixel_angle, settings).await,
            false => TracedPlants::none(scene),
        };
        let mipmaps = MaxMipmaps::new(scene);
        let objects = TracedObjects::new(scene, &mut bvhs, is_clay).await?;

        let is_block = scene.land.surround.is_none();
        let has_water = scene.uniforms.has_water() && !is_clay;
        let cuts = scene.uniforms.cuts(view);
        let is_among_trees = view.is_among_trees(&scene.land) && !view.camera.is_parallel() && !is_clay;
        let prelude = switches(&[
            ("IS_HIGH", true),
            ("IS_CLAY", is_clay),
            ("IS_NAN_DROPPED", settings.drops_nan),
            (
                "MARCHES_CLOUDS",
                !is_clay
                    && view.sky.has_clouds()
                    && (!scene.is_slow_device() || scene.uniforms.has_near_clouds()),
            ),
            ("IS_STARRY", scene.uniforms.is_starry()),
            ("IS_BLOCK", is_block && view.has_land && !is_clay),
            ("HAS_LAND", view.has_land),
            ("HAS_LAYER_LIST", scene.uniforms.has_layer_list()),
            ("HAS_SWELL", has_water && scene.uniforms.has_swell()),
            ("HAS_TINT", false),
            ("HAS_MAP_STYLE", scene.uniforms.has_map_style()),
            ("HAS_RELIEF", !is_clay),
            ("HAS_SURROUND", !is_block && !is_clay),
            ("HAS_WATER", has_water),
            ("HAS_ANY_WATER", has_water || ((!scene.pools.is_empty() || cuts.has_rivers) && !is_clay)),
            ("HAS_POOLS", !scene.pools.is_empty() && !is_clay),
            ("HAS_PLANTS", has_plants),
            ("IS_AMONG_TREES", has_plants && is_among_trees),
            ("HAS_OBJECTS", !objects.instances.is_empty()),
            ("HAS_MODELS", objects.has_models),
            ("HAS_MAPS", !is_clay && scene.objects.source.models().any(|model| model.has_surface_maps())),
            ("HAS_HOLES", bvhs.has_holes()),
            ("HAS_LAMPS", !objects.lamps.is_empty()),
            ("HAS_BLUR", view.camera.blur > 0.0),
        ]) + &cuts.prelude()
            + &format!(
                "const HABITATS = {}u; const PLANT_MODELS = {}u;",
                plants.quadtrees.len(),
                plants.models.len()
            );

        let [main_mipmap, near_mipmap, far_mipmap] = mipmaps.layouts;
        let clay = settings.clay.unwrap_or_default();
        let params = TraceParams {
            clay_sky: clay.sky,
            clay_sun: clay.sun,
            clay_albedo: clay.albedo,
            main_mipmap,
            near_mipmap,
            far_mipmap,
            size,
            depth: settings.depth,
            pixel_angle: pixel_angle * SAMPLE_WIDTH,
            focus: settings.focus * scene.shrink,
            aperture: view.camera.blur * view.camera.half_view(1.0).x * WIDEST_BLUR,
            is_panorama: settings.is_panorama.into(),
            objects_root: objects.root,
            ..TraceParams::default()
        };

        // The `SceneTables` of `scene.wgsl`.
        let tables: [&[u8]; 6] = [
            cast_slice(&plants.quadtrees),
            cast_slice(&plants.models),
            &padded(&scene.objects.materials.rows, MOST_MATERIALS as usize),
            &padded(&[scene.uniforms.sea], 1),
            &padded(&scene.pools, MOST_POOLS as usize),
            &padded(&objects.lamps, objects.lamps.len() + 1),
        ];
        let bindings = SceneBindings {
            max_heights: &mipmaps.max_heights,
            plant_nodes: &plants.nodes,
            nodes: &gpu.upload("nodes", &bvhs.nodes),
            triangles: &gpu.upload("triangles", &never_empty(bvhs.triangles)),
            instances: &gpu.upload("instances", &never_empty(objects.instances)),
            csg: &scene.objects.csg.upload(gpu, scene.shrink),
            tables: &gpu.upload("tables", &tables.concat()),
            textures: &objects.textures,
        };
        Ok(Self { group: bindings.bind(gpu), prelude, params, plants, warnings: objects.warnings })
    }
}

/// No buffer that is bound may be empty.
fn never_empty<T: Zeroable>(mut items: Vec<T>) -> Vec<T> {
    items.resize_with(items.len().max(1), T::zeroed);
    items
}
