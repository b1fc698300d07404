//! Objects, the user's layers and lamps as the tracer reads them.
//!
//! The hierarchy has two levels. Each model has one BVH over its triangles, however many copies there are, and one
//! more BVH holds the boxes of all the instances. An exact shape is an instance without a model.

use std::collections::HashMap;

use burysu_geometry::{Bvh, Form, Model, Texturing, Vertex};
use burysu_gpu::{GpuError, Texture, uniform, vec3f, vec4f};
use burysu_world::surfaces::{FaceShading, GLOWING, MATTE, WATER, lamp_light};
use burysu_world::{MeshInstance, PictureStack, Shared, Slot};
use glam::{Affine3A, Mat4, UVec2, Vec3, Vec4};

use crate::bvh::PackedBvhs;
use crate::scene::TraceScene;

/// What fits a storage binding.
const MOST_TRIANGLES: usize = 1_600_000;
const MOST_INSTANCES: usize = 1_600_000;
/// Every light sample weighs them all.
const MOST_LAMPS: usize = 256;
/// No lamp, or no instance.
const NONE: u32 = u32::MAX;
/// How much red, green and blue differ between the plants of a layer.
const HUE_SPREAD: Vec3 = Vec3::new(0.6, 0.4, 0.25);

uniform! {
    /// One object, or one plant of a layer.
    struct Instance in INSTANCE {
        /// The rows of the matrix into its own space.
        east: vec4f,
        up: vec4f,
        south: vec4f,
        /// As [`FaceShading::tint`].
        tint: vec4f,
        /// The root of its model's hierarchy, or 0 if it is an exact shape.
        root: u32,
        form: u32,
        /// Which lamp it is, if it glows.
        lamp: u32,
        spare: u32,
    }
}

uniform! {
    /// A point of light, or the ball round a glowing object.
    struct Lamp in LAMP {
        position: vec3f,
        radius: f32,
        intensity: vec3f,
        /// Of the glowing object, with its radiance.
        instance: u32,
        glow: vec3f,
        spare: f32,
    }
}

/// The lowest and the highest corner.
type Bounds = [Vec3; 2];

pub(crate) struct TracedObjects {
    /// In the order of their hierarchy's leaves.
    pub instances: Vec<Instance>,
    /// Of that hierarchy; 0 if there are none.
    pub root: u32,
    pub lamps: Vec<Lamp>,
    pub textures: Texture,
    pub has_models: bool,
    /// What had to be left out.
    pub warnings: Vec<String>,
}

impl TracedObjects {
    pub async fn new(scene: &TraceScene, bvhs: &mut PackedBvhs, is_clay: bool) -> Result<Self, GpuError> {
        let source = &scene.objects.source;
        let mut models = Models::default();
        for model in source.models() {
            models.add(scene, bvhs, model).await?;
        }

        let mut lamps = point_lamps(scene);
        let mut placed = Vec::new();
        for (face, shading) in scene.objects.faces() {
            if !(is_clay && shading.material.kind == WATER) {
                placed.push(place_object(scene, &models, &face.instance, shading, &mut lamps));
            }
        }
        let shrink = Affine3A::from_scale(Vec3::splat(scene.shrink));
        for batch in &source.batches {
            placed.extend(batch.placements.iter().map(|each| {
                let scale = Vec3::splat(each.scale);
                let own = Affine3A::from_scale_rotation_translation(
                    scale,
                    each.rotation().normalize(),
                    each.position,
                );
                models.place(&batch.model, shrink * own, (1.0 + each.hue * HUE_SPREAD).extend(MATTE as f32))
            }));
        }
        let mut warnings = std::mem::take(&mut models.warnings);
        if placed.len() > MOST_INSTANCES {
            let count = placed.len();
            warnings.push(format!(
                "only the first {MOST_INSTANCES} of {count} objects and plants in layers are traced"
            ));
            placed.truncate(MOST_INSTANCES);
        }

        let bvh = Bvh::over(placed.iter().map(|(bounds, _)| *bounds), 1).await;
        let instances = Vec::from_iter(bvh.order.iter().map(|&index| placed[index as usize].1));
        for (index, instance) in (0..).zip(&instances).filter(|(_, instance)| instance.lamp != NONE) {
            lamps[instance.lamp as usize].instance = index;
        }
        Ok(Self {
            root: if instances.is_empty() { 0 } else { bvhs.add(&bvh, 0) },
            instances,
            lamps,
            textures: models.pictures.upload(&scene.gpu, false),
            has_models: !models.roots.is_empty(),
            warnings,
        })
    }
}

/// The models that have been added to the BVHs, and their pictures.
#[derive(Default)]
struct Models<'a> {
    roots: HashMap<Shared<Model>, u32>,
    pictures: PictureStack<'a>,
    warnings: Vec<String>,
}

impl<'a> Models<'a> {
    /// It does nothing for an exact shape, or for a model that it has already.
    async fn add(
        &mut self,
        scene: &TraceScene,
        bvhs: &mut PackedBvhs,
        model: &'a Shared<Model>,
    ) -> Result<(), GpuError> {
        if model.form.is_some() || self.roots.contains_key(model) {
            return Ok(());
        }
        let triangles = model.levels[0].triangles.len();
        let fits = bvhs.triangles.len() + triangles <= MOST_TRIANGLES;
        if !fits {
            self.warnings
                .push(format!("a model of {triangles} triangles is traced more coarsely, to fit the device"));
        }
        let mesh = &model.levels[usize::from(!fits)];
        let root = if let Some(albedo) = scene.objects.land_albedo(model) {
            // A secondary terrain's colours are larger than a picture can be, so they go to its vertices.
            let sides = UVec2::from(albedo.sides());
            let bytes = scene.gpu.read_texture(albedo).await?;
            let recolour = |vertex: Vertex| {
                let texel = (vertex.in_picture * sides.as_vec2()).as_uvec2().min(sides - 1);
                let colour = bytes.as_chunks().0[(texel.y * sides.x + texel.x) as usize];
                Vertex { colour, texturing: Texturing::default(), ..vertex }
            };
            bvhs.add_mesh(mesh, recolour).await
        } else {
            let used = mesh.pictures().into_iter().map(|own| (own, self.pictures.add(model, own, true)));
            let slots = HashMap::<_, _>::from_iter(used);
            if slots.values().any(Option::is_none) {
                self.warnings
                    .push("the tracer holds 256 pictures, so a model lacks some of its own".to_owned());
            }
            let renumber = |vertex: Vertex| {
                let slot = vertex.texturing.picture().and_then(|own| slots[&own]);
                Vertex { texturing: Slot::texturing(slot, vertex.texturing), ..vertex }
            };
            bvhs.add_mesh(mesh, renumber).await
        };
        self.roots.insert(model.clone(), root);
        Ok(())
    }

    fn place(&self, model: &Shared<Model>, world_from_local: Affine3A, tint: Vec4) -> (Bounds, Instance) {
        let [east, up, south, _] = Mat4::from(world_from_local.inverse()).transpose().to_cols_array_2d();
        let corners = model.corners().map(|corner| world_from_local.transform_point3(corner));
        let low = corners.into_iter().fold(Vec3::MAX, Vec3::min);
        let high = corners.into_iter().fold(Vec3::MIN, Vec3::max);
        // The exact shape bulges a little beyond its triangles.
        let slack = (high - low) * 0.002 + low.abs().max(high.abs()) * 1e-6 + 1e-6;
        let root = self.roots.get(model).copied().unwrap_or(0);
        let form = model.form.map_or(0, |form| form as u32);
        let instance = Instance { east, up, south, tint: tint.into(), root, form, lamp: NONE, spare: 0 };
        ([low - slack, high + slack], instance)
    }
}

fn point_lamps(scene: &TraceScene) -> Vec<Lamp> {
    let lamps = scene.objects.source.lamps.iter().take(MOST_LAMPS).map(|(position, lamp)| {
        let (intensity, radius) = lamp_light(lamp, scene.shrink);
        Lamp {
            position: (position * scene.shrink).into(),
            radius,
            intensity: intensity.into(),
            instance: NONE,
            ..Lamp::default()
        }
    });
    lamps.collect()
}

/// If it glows, it adds a lamp too.
fn place_object(
    scene: &TraceScene,
    models: &Models,
    object: &MeshInstance,
    shading: &FaceShading,
    lamps: &mut Vec<Lamp>,
) -> (Bounds, Instance) {
    let is_plane = object.model.form == Some(Form::Plane);
    let mut matrix = Affine3A::from_scale(Vec3::splat(scene.shrink)) * object.world_from_local;
    if is_plane {
        matrix = Affine3A::from_translation(Vec3::Y * matrix.translation.y);
    }
    let ([low, high], mut instance) = models.place(&object.model, matrix, shading.tint);
    if shading.material.kind == GLOWING && lamps.len() < MOST_LAMPS {
        let (middle, mut radius) = object.model.ball(&matrix);
        if object.model.form == Some(Form::Sphere) {
            radius = (high - low).max_element().min(radius * 2.0) * 0.5;
        }
        // A model's own colours tint its glow, so only the rays that happen on it can know that.
        let is_sampled = instance.root == 0 && !is_plane;
        if is_sampled {
            instance.lamp = lamps.len() as u32;
        }
        // About that of its outline. It only sets how often the lamp is picked.
        let area = if is_sampled { radius * radius * 3.0 } else { 0.0 };
        let glow = shading.tint.truncate() * shading.material.glow;
        lamps.push(Lamp {
            position: middle.into(),
            radius,
            intensity: (glow * area).into(),
            instance: NONE,
            glow: glow.into(),
            spare: 0.0,
        });
    }
    ([low, high], instance)
}
