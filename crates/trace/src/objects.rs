//! Models, objects and lamps as the tracer reads them: hierarchies over triangles, and one over instances.

use std::collections::HashMap;

use burysu_geometry::{AlphaMode, Bvh, Form, Model, Node, PICTURE_SIDE, Texturing, Vertex};
use burysu_gpu::{Buffer, Extent, GpuError, Texture, uniform, vec3f, vec4f};
use burysu_world::Shared;
use burysu_world::plants::meshes::{Models, SPECIES};
use burysu_world::surfaces::{GLOWING, MATTE, NOON_IRRADIANCE, WATER};
use bytemuck::Zeroable;
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};

use crate::hierarchies::Hierarchies;
use crate::scene::TraceScene;

/// What fits a storage binding.
const MOST_TRIANGLES: usize = 1_600_000;
const MOST_INSTANCES: usize = 1_600_000;
const MOST_PICTURES: usize = 256;
const MOST_LAMPS: usize = 256;
const NONE: u32 = u32::MAX;

uniform! {
    /// One object, or one member of a crowd.
    struct Instance in INSTANCE {
        /// The rows of the matrix into its own space.
        east: vec4f,
        up: vec4f,
        south: vec4f,
        /// As in `FaceShading`.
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
        instance: u32,
        glow: vec3f,
        spare: f32,
    }
}

pub(super) struct Scenery {
    /// Nodes, triangles, instances and joints.
    pub buffers: [Buffer; 4],
    /// The last is a blank.
    pub lamps: Vec<Lamp>,
    pub skins: Texture,
    /// Of the instances' hierarchy; 0 if there are none.
    pub root: u32,
    pub has_models: bool,
    pub has_holes: bool,
    pub has_lamps: bool,
    pub warnings: Vec<String>,
}

impl TraceScene {
    pub(super) async fn scenery(&self, has_plants: bool, is_clay: bool) -> Result<Scenery, GpuError> {
        let (mut all, mut warnings) =
            (Hierarchies { nodes: vec![Node::default(); 1 + 6 * SPECIES], ..Default::default() }, Vec::new());
        let plants = has_plants.then(Models::new);
        for (model, plants) in (0..6 * SPECIES).filter_map(|model| Some((model, plants.as_ref()?))) {
            all.add(model + 1, &plants.mesh(model / 6, model / 2 % 3, model % 2), |vertex| vertex).await;
        }
        let (roots, pictures) = self.add_models(&mut all, &mut warnings).await?;
        let (mut placed, mut lamps) = self.instances(&roots, is_clay);
        if placed.len() > MOST_INSTANCES {
            warnings.push(format!(
                "only the first {MOST_INSTANCES} of {} objects and plants in layers are traced",
                placed.len()
            ));
            placed.truncate(MOST_INSTANCES);
        }
        let bvh = Bvh::over(placed.iter().map(|(bounds, _)| *bounds), 1).await;
        let root = if placed.is_empty() { 0 } else { all.new_root() };
        all.graft(root, &bvh, 0);
        let mut instances = Vec::from_iter(bvh.order.iter().map(|&index| placed[index as usize].1));
        for (index, instance) in (0..).zip(&instances).filter(|(_, instance)| instance.lamp != NONE) {
            lamps[instance.lamp as usize].instance = index;
        }
        let alpha = |triangle: &[[u32; 4]; 5]| bytemuck::cast::<_, Texturing>(triangle[0][3]).alpha();
        let (has_lamps, has_holes) =
            (!lamps.is_empty(), all.triangles.iter().any(|triangle| alpha(triangle) != AlphaMode::Opaque));
        // No buffer may be empty.
        instances.push(Zeroable::zeroed());
        lamps.push(Zeroable::zeroed());
        all.triangles.push(Zeroable::zeroed());

        let (gpu, side) = (&self.gpu, if pictures.is_empty() { 1 } else { PICTURE_SIDE });
        let extent = Extent::Layers([side, side, pictures.len().max(2) as u32]);
        let skins =
            gpu.texture("skins", extent, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::empty());
        (0..).zip(pictures).for_each(|(layer, pixels)| gpu.write_layer(&skins, layer, pixels));
        let buffers = [
            gpu.upload("nodes", &all.nodes),
            gpu.upload("triangles", &all.triangles),
            gpu.upload("instances", &instances),
            self.objects.csg.upload(gpu, self.shrink),
        ];
        Ok(Scenery {
            buffers,
            skins,
            root: root as u32,
            has_models: !roots.is_empty(),
            has_holes,
            lamps,
            has_lamps,
            warnings,
        })
    }

    /// Gives each model's root, and all their pictures.
    async fn add_models(
        &self,
        all: &mut Hierarchies,
        warnings: &mut Vec<String>,
    ) -> Result<(HashMap<Shared<Model>, u32>, Vec<&[[u8; 4]]>), GpuError> {
        let (mut roots, mut pictures) = (HashMap::new(), Vec::<&[[u8; 4]]>::new());
        let models = self
            .objects
            .source
            .instances
            .iter()
            .map(|prop| &prop.model)
            .chain(self.objects.source.batches.iter().map(|crowd| &crowd.model));
        for model in models.filter(|model| model.form.is_none()) {
            if roots.contains_key(model) {
                continue;
            }
            let fits = all.triangles.len() + model.levels[0].triangles.len() <= MOST_TRIANGLES;
            if !fits {
                warnings.push(format!(
                    "a model of {} triangles is traced more coarsely, to fit the device",
                    model.levels[0].triangles.len()
                ));
            }
            let paint = match self.objects.land_albedo(model) {
                Some(paint) => Some((paint.sides(), self.gpu.read_texture(paint).await?)),
                None => None,
            };
            let (root, mesh) = (all.new_root(), &model.levels[usize::from(!fits)]);
            // The variants of one file have the same pictures.
            let mut layers = HashMap::new();
            for (own, pixels) in
                mesh.pictures().into_iter().filter_map(|own| Some((own, model.pictures.get(own)?)))
            {
                let layer = pictures.iter().position(|known| *known == &pixels[..]).unwrap_or(pictures.len());
                if layer == MOST_PICTURES {
                    warnings.push(format!(
                        "the tracer holds {MOST_PICTURES} pictures, so a model lacks some of its own"
                    ));
                    break;
                }
                pictures.extend((layer == pictures.len()).then_some(&pixels[..]));
                layers.insert(own, layer);
            }
            let dressed = |vertex: Vertex| match &paint {
                Some(([width, height], bytes)) => {
                    let texel = (vertex.in_picture * Vec2::new(*width as f32, *height as f32)).as_uvec2();
                    let colour = bytes.as_chunks().0
                        [(texel.y.min(height - 1) * width + texel.x.min(width - 1)) as usize];
                    Vertex { colour, texturing: Texturing::default(), ..vertex }
                }
                None => {
                    let layer = vertex.texturing.picture().and_then(|own| layers.get(&own).copied());
                    Vertex { texturing: vertex.texturing.with_picture(layer), ..vertex }
                }
            };
            all.add(root, mesh, dressed).await;
            roots.insert(model.clone(), root as u32);
        }
        Ok((roots, pictures))
    }

    /// Each with its box.
    fn instances(
        &self,
        roots: &HashMap<Shared<Model>, u32>,
        is_clay: bool,
    ) -> (Vec<([Vec3; 2], Instance)>, Vec<Lamp>) {
        let shrink = Affine3A::from_scale(Vec3::splat(self.shrink));
        let instance = |model: &Shared<Model>, matrix: Affine3A, tint: Vec4| {
            let [east, up, south, _] = Mat4::from(matrix.inverse()).transpose().to_cols_array_2d();
            let corners = model.corners().map(|corner| matrix.transform_point3(corner));
            let [low, high] = corners
                .iter()
                .fold([Vec3::MAX, Vec3::MIN], |[low, high], &corner| [low.min(corner), high.max(corner)]);
            // The exact shape bulges a little beyond its triangles.
            let slack = (high - low) * 0.002 + low.abs().max(high.abs()) * 1e-6 + 1e-6;
            let (root, form) =
                (roots.get(model).copied().unwrap_or(0), model.form.map_or(0, |form| form as u32));
            (
                [low - slack, high + slack],
                Instance { east, up, south, tint: tint.into(), root, form, lamp: NONE, spare: 0 },
            )
        };
        let mut lamps =
            Vec::from_iter(self.objects.source.lamps.iter().take(MOST_LAMPS).map(|(position, lamp)| {
                let (reach, position) = (lamp.reach * self.shrink, (position * self.shrink).into());
                let intensity =
                    Vec3::from(lamp.colour.linear()) * NOON_IRRADIANCE * lamp.brightness * reach * reach;
                Lamp {
                    position,
                    radius: reach * 0.05,
                    intensity: intensity.into(),
                    instance: NONE,
                    ..Lamp::default()
                }
            }));
        let mut placed = Vec::new();
        for (face, shading) in
            self.objects.faces().filter(|(_, shading)| !(is_clay && shading.material.kind == WATER))
        {
            let prop = &face.instance;
            let is_plane = prop.model.form == Some(Form::Plane);
            let matrix = shrink * prop.world_from_local;
            let matrix =
                if is_plane { Affine3A::from_translation(Vec3::Y * matrix.translation.y) } else { matrix };
            let (bounds, mut own) = instance(&prop.model, matrix, shading.tint);
            if shading.material.kind == GLOWING && lamps.len() < MOST_LAMPS {
                let (middle, radius) = prop.model.ball(&matrix);
                let radius = if prop.model.form == Some(Form::Sphere) {
                    (bounds[1] - bounds[0]).max_element().min(radius * 2.0) * 0.5
                } else {
                    radius
                };
                let glow = shading.tint.truncate() * shading.material.glow;
                // A model's own colours tint its glow, so only the rays that happen on it can know that.
                own.lamp = if own.root == 0 && !is_plane { lamps.len() as u32 } else { NONE };
                let weight = if own.lamp == NONE { 0.0 } else { radius * radius * 3.0 };
                lamps.push(Lamp {
                    position: middle.into(),
                    radius,
                    intensity: (glow * weight).into(),
                    instance: NONE,
                    glow: glow.into(),
                    spare: 0.0,
                });
            }
            placed.push((bounds, own));
        }
        for (crowd, member) in self
            .objects
            .source
            .batches
            .iter()
            .flat_map(|crowd| crowd.placements.iter().map(move |member| (crowd, member)))
        {
            let matrix = shrink
                * Affine3A::from_scale_rotation_translation(
                    Vec3::splat(member.scale),
                    member.rotation().normalize(),
                    member.position,
                );
            placed.push(instance(
                &crowd.model,
                matrix,
                (1.0 + member.hue * Vec3::new(0.6, 0.4, 0.25)).extend(MATTE as f32),
            ));
        }
        (placed, lamps)
    }
}
