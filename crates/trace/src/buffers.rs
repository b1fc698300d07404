//! All that the tracing kernel binds, and the switches that it is compiled with.

use bytemuck::{bytes_of, cast_slice};

use super::groves::{GROVES, Grove};
use super::scenery::{INSTANCE, LAMP, Scenery};
use super::{Shoot, Studio};
use crate::cast::MOST_POOLS;
use crate::joints::BOOLEANS;
use crate::raster::passes::{AIR, BLOCK, WATER_LIGHT};
use crate::shading::{KINDS, NOISE, STONE, Sea};
use crate::uniform::{vec2f, vec3f, vec4f};
use crate::{Batch, Binding, Buffer, GpuError, Kernel, Look, Wgsl};

pub(super) static SAMPLING: Wgsl = wgsl!("sampling.wgsl", NOISE);
pub(super) static FILM: Wgsl = wgsl!("film.wgsl", NOISE);
static LAND: Wgsl = wgsl!("land.wgsl");
static MESHES: Wgsl = wgsl!("meshes.wgsl", NOISE, crate::shading::TEXTURING);
static OBJECTS: Wgsl = wgsl!("objects.wgsl", BOOLEANS, KINDS, INSTANCE);
static PLANTS: Wgsl = wgsl!("plants.wgsl", GROVES);
pub(super) static WORLD: Wgsl = wgsl!("world.wgsl", AIR, JOB, LAMP, LAND, MESHES, OBJECTS, PLANTS);
static SPOTS: Wgsl = wgsl!("spots.wgsl", WORLD, SAMPLING, WATER_LIGHT, BLOCK, STONE);
static LIGHTS: Wgsl = wgsl!("lights.wgsl", SPOTS);
pub(super) static PATHS: Wgsl = wgsl!("paths.wgsl", LIGHTS, FILM, crate::sky::CLOUD_MARCH);

#[allow(non_camel_case_types, reason = "WGSL's name")]
pub(super) type vec2u = [u32; 2];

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

pub(super) struct World {
    pub studio: Studio,
    /// Without a sheet or a pass.
    pub job: Job,
    pub prelude: String,
    pub scenery: Scenery,
    /// The `Lists` of `world.wgsl`.
    lists: Buffer,
    pyramid: Buffer,
    groves: Buffer,
}

impl World {
    pub async fn new(studio: Studio, shoot: &Shoot) -> Result<Self, GpuError> {
        let (view, size, is_clay) = (studio.view, shoot.size.map(|side| side as f32), shoot.clay.is_some());
        let angle = if shoot.is_all_round {
            std::f32::consts::TAU
        } else {
            2.0 * view.camera.half_view(size[0] / size[1]).x
        } / size[0];
        let has_plants = view.plants.density > 0.0 && !is_clay;
        let (groves, plans) = if has_plants {
            studio.groves(shoot, angle)
        } else {
            (studio.gpu.storage("groves", 16), [Grove::default(); 4])
        };
        let (pyramid, [main_pyramid, near_pyramid, far_pyramid]) = studio.pyramids();
        let scenery = studio.scenery(has_plants, is_clay).await?;

        let sea = view.water.map(|water| (water, water.level.y(studio.land.datum)));
        let pools = studio.cast.props.iter().filter_map(|prop| {
            if let Look::Pool(water) = prop.look {
                Some((water, prop.world_from_local.translation.y))
            } else {
                None
            }
        });
        let mut waters = Vec::from_iter(
            [sea.unwrap_or_default()]
                .into_iter()
                .chain(pools)
                .map(|(water, level)| Sea::of(&water, level * studio.shrink, &view, studio.shrink)),
        );
        let (has_water, has_pools) = (studio.has_water && !is_clay, waters.len() > 1 && !is_clay);
        waters.resize(1 + MOST_POOLS, Sea::default());

        let lists = [cast_slice(&plans), cast_slice(&waters), cast_slice::<_, u8>(&scenery.lamps)].concat();
        let lists = studio.gpu.upload("lists", &lists);

        let is_block = studio.land.surround.is_none();
        let switches = [
            ("IS_HIGH", true),
            ("IS_CLAY", is_clay),
            ("IS_NAN_DROPPED", shoot.drops_nan),
            ("MARCHES_CLOUDS", !studio.is_modest && !studio.gpu.adapter.is_software),
            ("IS_STARRY", studio.is_starry),
            ("IS_BLOCK", is_block && view.has_land && !is_clay),
            ("HAS_LAND", view.has_land),
            ("HAS_SURROUND", !is_block && !is_clay),
            ("HAS_WATER", has_water),
            ("HAS_LAKES", has_water || has_pools),
            ("HAS_PLANTS", has_plants),
            ("HAS_OBJECTS", scenery.root != 0),
            ("HAS_MODELS", scenery.has_models),
            ("HAS_HOLES", scenery.has_holes),
            ("HAS_LAMPS", scenery.has_lamps),
            ("HAS_BLUR", view.camera.blur > 0.0),
        ];
        let clay = shoot.clay.unwrap_or_default();
        let job = Job {
            main_pyramid,
            near_pyramid,
            far_pyramid,
            clay_sky: clay.sky,
            clay_sun: clay.sun,
            clay_albedo: clay.albedo,
            size,
            depth: shoot.depth,
            pixel: angle * 0.7,
            focus: shoot.focus * studio.shrink,
            aperture: view.camera.blur * view.camera.half_view(1.0).x * 0.04,
            is_all_round: shoot.is_all_round.into(),
            root: scenery.root,
            ..Job::default()
        };
        let prelude = switches.map(|(name, is_on)| format!("const {name} = {is_on};")).concat();
        Ok(Self { studio, job, prelude, scenery, lists, pyramid, groves })
    }

    /// Runs a kernel that binds the world, and `own` in slot 16.
    pub fn run(&self, batch: &mut Batch, kernel: &Kernel, size: [u32; 2], job: &Job, own: &Buffer) {
        let buffers = [own, &self.pyramid, &self.groves]
            .into_iter()
            .chain(&self.scenery.buffers)
            .chain([&self.lists])
            .map(Binding::Buffer);
        let bindings = self
            .studio
            .stage()
            .into_iter()
            .chain([Binding::Uniform(bytes_of(job))])
            .chain(buffers)
            .chain([Binding::Texture(&self.scenery.skins)]);
        batch.run_in_order(kernel, size, &Vec::from_iter(bindings));
    }
}
