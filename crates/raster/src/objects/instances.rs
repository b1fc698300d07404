//! Objects as a view places them, and their instanced draws.

use burysu_geometry::{Form, LEVELS, Model};
use burysu_gpu::{Buffer, Gpu};
use burysu_world::surfaces::{FaceShading, GLASS, GRIT, MATTE, SurfaceMaterial, UNWEATHERED};
use burysu_world::view::CameraUniforms;
use burysu_world::{MeshInstance, Shared};
use glam::{Affine3A, Mat4, Vec3};

use super::shaders::{Features, Instance};
use crate::lighting::cascades::Caster;

/// Below each of these radii, in pixels, an object takes the next coarser level.
const COARSER_BELOW: [f32; 2] = [50.0, 7.0];

/// An object in the picture's metres.
pub struct Placed<'a> {
    pub source: &'a MeshInstance,
    /// Of a ball round it.
    pub middle: Vec3,
    pub radius: f32,
    /// The middle one of a shape's three sizes.
    thickness: f32,
    level: usize,
    features: Features,
    instance: Instance,
}

impl<'a> Placed<'a> {
    pub fn of(source: &'a MeshInstance, shading: &FaceShading, frame: &CameraUniforms, shrink: f32) -> Self {
        let form = source.model.form;
        let mut matrix = Affine3A::from_scale(Vec3::splat(shrink)) * source.world_from_local;
        // A ground plane follows the eye, so that it never ends.
        if form == Some(Form::Plane) {
            matrix = Affine3A::from_translation(Vec3::from(frame.eye).with_y(matrix.translation.y));
        }
        let (middle, radius) = source.model.ball(&matrix);
        let rows = Mat4::from(matrix).transpose();
        let FaceShading { material, tint, is_cut } = *shading;
        let is_wide = matches!(form, Some(Form::Plane | Form::Disc));
        let own_eye = matrix.inverse().transform_point3(frame.eye.into()).as_dvec3();
        let is_outside = form.is_some_and(|form| !form.contains(own_eye));
        let features = Features {
            has_material: material != SurfaceMaterial::plain(MATTE),
            is_stone: material.weathering != UNWEATHERED,
            is_grit: material.weathering == GRIT,
            is_mirror: material.mirrors(),
            is_glass: material.kind == GLASS,
            is_cut,
            has_texture: form.is_none(),
            has_maps: false,
            is_wide,
            is_closed: is_outside && !is_wide && !is_cut && matrix.matrix3.determinant() > 0.0,
        };
        let mut sizes = [0, 1, 2].map(|axis| matrix.matrix3.col(axis).length());
        sizes.sort_by(f32::total_cmp);
        Self {
            source,
            middle,
            radius,
            thickness: if form.is_some() && !is_wide { sizes[1] } else { radius },
            level: 0,
            features,
            instance: [rows.x_axis, rows.y_axis, rows.z_axis, tint],
        }
    }

    /// Whether it is in view. A shape far thinner than a pixel is not, as a driver may find no area to interpolate over.
    pub fn shows_in(&self, frame: &CameraUniforms) -> bool {
        const LEAST_PIXELS: f32 = 1e-3;
        let nearest = self.middle.distance(frame.eye.into()) - self.radius;
        frame.sees(self.middle, self.radius) && self.thickness >= nearest * frame.pixel * LEAST_PIXELS
    }

    /// Planes and water cast no shadow.
    pub fn caster(&self) -> Option<Caster> {
        (!self.features.is_wide).then_some(Caster { middle: self.middle, radius: self.radius })
    }

    fn triangles(&self) -> usize {
        self.source.model.levels[self.level].triangles.len()
    }
}

/// Gives each the level that its size in the picture needs, then coarsens the smallest until the triangles fit.
pub fn choose_levels(placed: &mut [Placed], frame: &CameraUniforms, triangles: usize) {
    let pixels = |each: &Placed| each.radius / (each.middle.distance(frame.eye.into()) * frame.pixel);
    placed.sort_by(|one, other| pixels(one).total_cmp(&pixels(other)));
    for each in placed.iter_mut() {
        each.level = COARSER_BELOW.into_iter().filter(|&limit| pixels(each) < limit).count();
    }
    let mut total: usize = placed.iter().map(Placed::triangles).sum();
    for level in 1..LEVELS {
        for each in placed.iter_mut() {
            if total > triangles {
                total -= each.triangles();
                each.level = each.level.max(level);
                total += each.triangles();
            }
        }
    }
}

/// The objects that one draw takes: those of one level of one model, with the same features.
pub struct InstancedDraw {
    pub model: Shared<Model>,
    pub level: usize,
    pub features: Features,
    /// Where its instances begin, in bytes.
    pub start: u64,
    pub count: u32,
}

pub struct DrawList {
    pub instances: Buffer,
    pub draws: Vec<InstancedDraw>,
}

impl DrawList {
    pub fn new(gpu: &Gpu, mut waiting: Vec<&Placed>) -> Self {
        let mut instances = Vec::new();
        let mut draws = Vec::new();
        while let Some(&Placed { source, level, features, .. }) = waiting.last().copied() {
            let first = instances.len();
            let alike = waiting.extract_if(.., |each| {
                each.source.model == source.model && each.level == level && each.features == features
            });
            instances.extend(alike.map(|each| each.instance));
            draws.push(InstancedDraw {
                model: source.model.clone(),
                level,
                features,
                start: (first * size_of::<Instance>()) as u64,
                count: (instances.len() - first) as u32,
            });
        }
        // A buffer cannot be empty.
        instances.push(Instance::default());
        Self { instances: gpu.filled("objects", &instances, wgpu::BufferUsages::VERTEX), draws }
    }
}
