//! Draws objects and the user's layers, and casts their shadows.

use burysu_geometry::Form;
use burysu_gpu::{Batch, BindGroup, Buffer, Extent, Gpu, Key, Texture, Uniform};
use burysu_scene::Stuff;
use burysu_world::{GpuScene, MeshInstance, ObjectMaterial, RenderScene};
use glam::Vec3;

use super::batches::{BatchCuller, DrawBatch};
use super::instances::{DrawList, Placed, choose_levels};
use super::meshes::{GpuModel, GpuModels};
use super::shaders::{CascadeBindings, Features, MeshBindings, ObjectPass};
use crate::drawable::{Drawable, FrameContext, Phase};
use crate::lighting::cascades::Cascade;
use crate::lighting::lights::{Lights, PointLight};
use crate::pass::Pass;
use crate::pipelines::DEPTH;

pub struct ObjectRenderer {
    /// The revision of the world that `models`, `materials` and `csg` are for.
    uploaded: Key<u64>,
    models: GpuModels,
    pub materials: Buffer,
    csg: Buffer,
    culler: BatchCuller,
    has_objects: bool,
    /// What the present view draws.
    singles: DrawList,
    batches: Vec<DrawBatch>,
    /// A single texel until there are objects.
    pub shadows: Texture,
    pub lights: Lights,
}

impl ObjectRenderer {
    pub fn new(gpu: &Gpu) -> Self {
        let empty = GpuScene::default();
        Self {
            uploaded: Key::default(),
            models: GpuModels::default(),
            materials: gpu.upload("materials", &empty.materials.rows),
            csg: empty.csg.upload(gpu, 1.0),
            culler: BatchCuller::new(),
            has_objects: false,
            singles: DrawList::new(gpu, Vec::new()),
            batches: Vec::new(),
            shadows: shadow_map(gpu, [1; 2]),
            lights: Lights::upload(gpu, &[], &[], &[]),
        }
    }

    /// The cascades lie two to a row.
    fn cast_shadows(
        &mut self,
        batch: &mut Batch,
        context: &mut FrameContext,
        placed: &[Placed],
        cascades: &[Cascade],
    ) {
        let gpu = context.world.gpu();
        let budget = context.world.budget();
        let side = budget.object_shadow_side / 2;
        if self.shadows.width() != 2 * side {
            self.shadows = shadow_map(gpu, [2 * side, side * budget.cascades.div_ceil(2) as u32]);
        }
        let mut pass = context.shadow_pass(batch, &self.shadows);
        for (index, cascade) in cascades.iter().enumerate() {
            let inner = index.checked_sub(1).map(|index| &cascades[index]);
            let is_needed =
                |each: &&Placed| each.caster().is_some_and(|caster| cascade.needs(&caster, inner));
            let singles = DrawList::new(gpu, placed.iter().filter(is_needed).collect());
            let group = CascadeBindings { cascade: cascade.bytes() }.bind(gpu);
            pass.set_viewport([index % 2, index / 2].map(|squares| squares as u32 * side), side);
            self.draw_into(&mut pass, ObjectPass::ShadowMap, &singles, Some(&group));
        }
    }

    fn draw_into(
        &self,
        pass: &mut Pass,
        target: ObjectPass,
        singles: &DrawList,
        cascade: Option<&BindGroup>,
    ) {
        let set_pipeline = |pass: &mut Pass, model: &GpuModel, features: Features| {
            let mesh = MeshBindings { pictures: &model.pictures, materials: &self.materials, csg: &self.csg };
            let mesh = mesh.bind(pass.gpu);
            let features = Features { has_maps: model.has_maps, ..features };
            features.set_pipeline(pass, target, &Vec::from_iter([&mesh].into_iter().chain(cascade)));
        };
        for draw in &singles.draws {
            let model = self.models.get(&draw.model);
            set_pipeline(pass, model, draw.features);
            let indices = model.set_level(pass, draw.level);
            pass.set_vertices(1, &singles.instances, draw.start);
            pass.draw(indices, draw.count);
        }
        for batch in &self.batches {
            let model = self.models.get(&batch.model);
            set_pipeline(pass, model, Features { has_texture: true, ..Features::default() });
            batch.draw(pass, model, target == ObjectPass::ShadowMap);
        }
    }
}

impl Drawable for ObjectRenderer {
    fn prepare(&mut self, batch: &mut Batch, context: &mut FrameContext) {
        let FrameContext { world, view, uniforms, .. } = *context;
        let gpu = world.gpu();
        let scene = world.scene();
        let frame = &uniforms.frame;
        let shrink = uniforms.rings.shrink;
        if self.uploaded.changes_to(world.revision()) {
            self.models.update(gpu, scene, world.tier());
            self.materials = gpu.upload("materials", &scene.materials.rows);
            self.csg = scene.csg.upload(gpu, shrink);
        }
        self.batches = self.culler.cull(batch, context);
        self.has_objects = context.variant.has_objects;
        if !self.has_objects {
            return;
        }

        let faces = scene.faces();
        let mut placed =
            Vec::from_iter(faces.map(|(face, shading)| Placed::of(&face.instance, shading, frame, shrink)));
        choose_levels(&mut placed, frame, world.budget().object_triangles);
        self.singles = DrawList::new(gpu, placed.iter().filter(|each| each.shows_in(frame)).collect());

        let casters = placed.iter().filter_map(Placed::caster);
        let casters = Vec::from_iter(casters.chain(self.batches.iter().flat_map(|batch| batch.casters)));
        let cascades =
            Cascade::around(&casters, frame.eye.into(), uniforms.weather.to_sun.into(), world.budget());
        let mut lights = point_lights(&scene.source, &placed, frame.eye.into(), shrink);
        lights.truncate(world.budget().most_lamps);
        self.lights = Lights::upload(gpu, &cascades, &lights, &world.pools(view, uniforms));
        self.cast_shadows(batch, context, &placed, &cascades);
    }

    fn draws_in(&self, phase: Phase) -> bool {
        self.has_objects && phase != Phase::GroundDepth
    }

    fn draw(&self, pass: &mut Pass, phase: Phase) {
        let target = if phase == Phase::Forward { ObjectPass::Colours } else { ObjectPass::GBuffer };
        self.draw_into(pass, target, &self.singles, None);
    }
}

/// The lamps and the glowing objects, with those first that are brightest at the eye.
fn point_lights(scene: &RenderScene, placed: &[Placed], eye: Vec3, shrink: f32) -> Vec<PointLight> {
    let lamps = scene.lamps.iter().map(|(position, lamp)| PointLight::of_lamp(*position, lamp, shrink));
    let glowing = placed.iter().filter_map(|each| match &each.source.material {
        ObjectMaterial::Finish(finish) if finish.stuff == Stuff::Glowing && each.caster().is_some() => {
            Some(PointLight::of_glow(each.middle, each.radius, finish))
        }
        _ => None,
    });
    let mut lights = Vec::from_iter(lamps.chain(glowing));
    lights.sort_by(|one, other| other.brightness_at(eye).total_cmp(&one.brightness_at(eye)));
    lights
}

/// About how far the nearest object is, in the picture's metres. OpenGL's depth is coarse unless it starts there.
pub fn clearance(scene: &RenderScene, eye: Vec3, shrink: f32) -> f32 {
    /// Within an object's ball, its surface is taken to be this share of the radius away.
    const WITHIN_BALL: f32 = 0.004;
    let gap = |instance: &MeshInstance| {
        let (middle, radius) = instance.model.ball(&instance.world_from_local);
        match instance.model.form {
            Some(Form::Plane | Form::Disc) => (middle.y - eye.y / shrink).abs() * 0.3,
            _ => (middle.distance(eye / shrink) - radius).max(radius * WITHIN_BALL),
        }
    };
    (scene.instances.iter().map(gap).fold(1e9, f32::min) * shrink).max(1e-3)
}

fn shadow_map(gpu: &Gpu, sides: [u32; 2]) -> Texture {
    gpu.texture("object shadows", Extent::Flat(sides), DEPTH, wgpu::TextureUsages::RENDER_ATTACHMENT)
}
