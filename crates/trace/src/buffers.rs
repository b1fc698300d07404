//! All that the tracing kernel binds, and the switches that it is compiled with.

use burysu_gpu::{Batch, BindGroup, Buffer, GpuError, Kernel, Uniform, Wgsl};
use burysu_gpu::{bind_group, uniform, vec2f, vec2u, vec3f, vec4f, wgsl};
use burysu_world::csg::CSG;
use burysu_world::lighting::{AIR, BLOCK, WATER_LIGHT};
use burysu_world::shading::{NOISE, STONE, TEXTURING};
use burysu_world::sky::clouds::CLOUD_MARCH;
use burysu_world::surfaces::{MOST_MATERIALS, MOST_POOLS, SURFACES, SurfaceMaterial};
use burysu_world::water::Sea;
use bytemuck::cast_slice;

use crate::groves::{GROVES, Grove};
use crate::scene::TraceScene;
use crate::scenery::{INSTANCE, LAMP, Scenery};
use crate::settings::RenderSettings;

pub(super) static SAMPLING: Wgsl = wgsl!("sampling.wgsl", NOISE);
pub(super) static FILM: Wgsl = wgsl!("film.wgsl", NOISE);
static LAND: Wgsl = wgsl!("land.wgsl");
static MESHES: Wgsl = wgsl!("meshes.wgsl", NOISE, TEXTURING);
static OBJECTS: Wgsl = wgsl!("objects.wgsl", CSG, SURFACES, INSTANCE);
static PLANTS: Wgsl = wgsl!("plants.wgsl", GROVES);
pub(super) static SCENE: Wgsl =
    wgsl!("scene.wgsl", AIR, JOB, LAMP, LAND, MESHES, OBJECTS, PLANTS, SCENE_BINDINGS);
static SPOTS: Wgsl = wgsl!("spots.wgsl", SCENE, SAMPLING, WATER_LIGHT, BLOCK, STONE);
static LIGHTS: Wgsl = wgsl!("lights.wgsl", SPOTS);
pub(super) static PATHS: Wgsl = wgsl!("paths.wgsl", LIGHTS, FILM, CLOUD_MARCH, FILM_BINDINGS);

bind_group! {
    struct SceneBindings in SCENE_BINDINGS for Kernels {
        job: Uniform("Job"),
        pyramid: Storage("array<f32>"),
        groves: Storage("array<vec4u>"),
        nodes: Storage("array<Node>"),
        triangles: Storage("array<Triangle>"),
        instances: Storage("array<Instance>"),
        csg: Storage("array<CsgRecord>"),
        lists: Storage("Lists"),
        textures: TextureArray,
    }
}

bind_group! {
    pub(super) struct FilmBindings in FILM_BINDINGS for Kernels {
        sheet: StorageMut("array<Pixel>"),
    }
}

uniform! {
    /// One dispatch of the tracer.
    struct Job in JOB {
        main_pyramid: vec4f,
        near_pyramid: vec4f,
        far_pyramid: vec4f,
        clay_sky: vec3f,
        clay_sun: f32,
        /// Of the whole picture.
        size: vec2f,
        sheet_size: vec2u,
        sheet_corner: vec2u,
        /// Every `stride`th pixel each way is brought up to `samples`, from this row of them on.
        first_row: u32,
        stride: u32,
        samples: f32,
        /// The noise, on a screen's scale, at which a block stops; 0 for never.
        tolerance: f32,
        depth: u32,
        /// The angle that a sample stands for.
        pixel: f32,
        focus: f32,
        /// The lens's radius, over the focus.
        aperture: f32,
        is_all_round: u32,
        root: u32,
        clay_albedo: f32,
        /// A pixel with fewer samples than this has stopped.
        done: f32,
        spare_1: vec2f,
    }
}

pub(super) struct SceneBuffers {
    pub scene: TraceScene,
    /// Without a sheet or a pass.
    pub job: Job,
    pub prelude: String,
    pub scenery: Scenery,
    /// The `Lists` of `scene.wgsl`.
    lists: Buffer,
    pyramid: Buffer,
    groves: Buffer,
}

impl SceneBuffers {
    pub async fn new(scene: TraceScene, settings: &RenderSettings) -> Result<Self, GpuError> {
        let (view, size, is_clay) =
            (scene.view, settings.size.map(|side| side as f32), settings.clay.is_some());
        let angle = if settings.is_all_round {
            std::f32::consts::TAU
        } else {
            2.0 * view.camera.half_view(size[0] / size[1]).x
        } / size[0];
        let has_plants = view.plants.density > 0.0 && !is_clay;
        let (groves, plans) = if has_plants {
            scene.groves(settings, angle)
        } else {
            (scene.gpu.storage("groves", 16), [Grove::default(); 4])
        };
        let (pyramid, [main_pyramid, near_pyramid, far_pyramid]) = scene.pyramids();
        let scenery = scene.scenery(has_plants, is_clay).await?;

        let has_water = scene.uniforms.has_water() && !is_clay;
        let has_pools = !scene.pools.is_empty() && !is_clay;
        let mut waters = [&[scene.uniforms.sea], &scene.pools[..]].concat();
        waters.resize(1 + MOST_POOLS as usize, Sea::default());
        let mut materials = scene.objects.materials.rows.clone();
        materials.resize(MOST_MATERIALS as usize, SurfaceMaterial::default());

        let lists = [
            cast_slice(&plans),
            cast_slice(&waters),
            cast_slice(&materials),
            cast_slice::<_, u8>(&scenery.lamps),
        ]
        .concat();
        let lists = scene.gpu.upload("lists", &lists);

        let is_block = scene.land.surround.is_none();
        let switches = [
            ("IS_HIGH", true),
            ("IS_CLAY", is_clay),
            ("IS_NAN_DROPPED", settings.drops_nan),
            ("MARCHES_CLOUDS", !scene.is_modest && !scene.gpu.adapter.is_software),
            ("IS_STARRY", scene.uniforms.is_starry()),
            ("IS_BLOCK", is_block && view.has_land && !is_clay),
            ("HAS_LAND", view.has_land),
            ("HAS_LAYER_LIST", scene.uniforms.has_layer_list()),
            ("HAS_TINT", false),
            ("HAS_SURROUND", !is_block && !is_clay),
            ("HAS_WATER", has_water),
            ("HAS_ANY_WATER", has_water || has_pools),
            ("HAS_PLANTS", has_plants),
            ("HAS_OBJECTS", scenery.root != 0),
            ("HAS_MODELS", scenery.has_models),
            ("HAS_HOLES", scenery.has_holes),
            ("HAS_LAMPS", scenery.has_lamps),
            ("HAS_BLUR", view.camera.blur > 0.0),
        ];
        let clay = settings.clay.unwrap_or_default();
        let job = Job {
            main_pyramid,
            near_pyramid,
            far_pyramid,
            clay_sky: clay.sky,
            clay_sun: clay.sun,
            clay_albedo: clay.albedo,
            size,
            depth: settings.depth,
            pixel: angle * 0.7,
            focus: settings.focus * scene.shrink,
            aperture: view.camera.blur * view.camera.half_view(1.0).x * 0.04,
            is_all_round: settings.is_all_round.into(),
            root: scenery.root,
            ..Job::default()
        };
        let prelude = burysu_gpu::switches(&switches);
        Ok(Self { scene, job, prelude, scenery, lists, pyramid, groves })
    }

    /// Runs a kernel that needs [`SCENE`], and a group of its own.
    pub fn run(&self, batch: &mut Batch, kernel: &Kernel, size: [u32; 2], job: &Job, own: &BindGroup) {
        let [nodes, triangles, instances, csg] = &self.scenery.buffers;
        let bindings = SceneBindings {
            job: job.bytes(),
            pyramid: &self.pyramid,
            groves: &self.groves,
            nodes,
            triangles,
            instances,
            csg,
            lists: &self.lists,
            textures: &self.scenery.skins,
        };
        batch.dispatch(kernel, size, &[&self.scene.frame, &bindings.bind(&self.scene.gpu), own]);
    }
}
