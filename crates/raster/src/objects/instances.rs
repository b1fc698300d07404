//! Objects as a view places them, and their instanced draws.

use burysu_geometry::{Form, LEVELS, Model, Vertex};
use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::cascades::Caster;
use super::painters::Needs;
use crate::raster::view::Frame;
use crate::{Buffer, Face, Gpu, Prop, Shared};

pub(super) const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Float32x3, 8 => Uint32, 3 => Float32x2],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4],
    }),
];

/// The rows of its matrix, then its tint and its code.
pub(super) type Instance = [Vec4; 4];

/// A prop in the picture's metres.
pub(super) struct Placed<'a> {
    pub prop: &'a Prop,
    pub middle: Vec3,
    pub radius: f32,
    level: usize,
    needs: Needs,
    instance: Instance,
}

impl<'a> Placed<'a> {
    pub fn of(face: &'a Face, frame: &Frame, shrink: f32, pool: usize) -> Self {
        let prop = &face.prop;
        let mut matrix = Affine3A::from_scale(Vec3::splat(shrink)) * prop.world_from_local;
        if prop.model.form == Some(Form::Plane) {
            matrix = Affine3A::from_translation(Vec3::from(frame.eye).with_y(matrix.translation.y));
        }
        let (middle, radius) = prop.model.ball(&matrix);
        let rows = Mat4::from(matrix).transpose();
        let dress = face.dress(pool);
        // The kinds of `kinds.wgsl`.
        let (kind, detail, is_joined) = (dress.w as u32 >> 5 & 7, dress.w as u32 & 31, dress.w >= 256.0);
        let is_wide = matches!(prop.model.form, Some(Form::Plane | Form::Disc));
        let own_eye = matrix.inverse().transform_point3(frame.eye.into()).as_dvec3();
        let is_outside = prop.model.form.is_some_and(|form| !form.contains(own_eye));
        let needs = Needs {
            is_stone: kind == 3 && detail > 0,
            is_mirror: kind == 4 || kind == 5,
            is_glass: kind == 5,
            is_joined,
            has_skin: prop.model.form.is_none(),
            is_wide,
            is_closed: is_outside && !is_wide && !is_joined && matrix.matrix3.determinant() > 0.0,
        };
        Self {
            prop,
            middle,
            radius,
            level: 0,
            needs,
            instance: [rows.x_axis, rows.y_axis, rows.z_axis, dress],
        }
    }

    /// Planes and water cast no shadow.
    pub fn caster(&self) -> Option<Caster> {
        (!self.needs.is_wide).then_some(Caster { middle: self.middle, radius: self.radius })
    }

    fn triangles(&self) -> usize {
        self.prop.model.levels[self.level].triangles.len()
    }
}

/// Gives each the level that its size in the picture needs, then coarsens the smallest until the triangles fit.
pub(super) fn within_budget<'a>(
    mut placed: Vec<Placed<'a>>,
    frame: &Frame,
    triangles: usize,
) -> Vec<Placed<'a>> {
    let pixels = |each: &Placed| each.radius / (each.middle.distance(frame.eye.into()) * frame.pixel);
    placed.sort_by(|one, other| pixels(one).total_cmp(&pixels(other)));
    placed
        .iter_mut()
        .for_each(|each| each.level = usize::from(pixels(each) < 50.0) + usize::from(pixels(each) < 7.0));
    let mut total: usize = placed.iter().map(Placed::triangles).sum();
    for (level, index) in
        (1..LEVELS).flat_map(|level| (0..placed.len()).map(move |index| (level, index))).collect::<Vec<_>>()
    {
        if total > triangles {
            total -= placed[index].triangles();
            placed[index].level = placed[index].level.max(level);
            total += placed[index].triangles();
        }
    }
    placed
}

pub(super) struct Run {
    pub model: Shared<Model>,
    pub level: usize,
    pub needs: Needs,
    pub first: u32,
    pub count: u32,
}

/// One draw for each level of each model, with each kind of surface.
pub(super) struct Runs {
    pub instances: Buffer,
    pub runs: Vec<Run>,
}

impl Runs {
    pub fn new(gpu: &Gpu, mut waiting: Vec<&Placed>) -> Self {
        let (mut instances, mut runs) = (Vec::new(), Vec::new());
        while let Some(&Placed { prop, level, needs, .. }) = waiting.last().copied() {
            let first = instances.len() as u32;
            let alike = waiting.extract_if(.., |each| {
                each.prop.model == prop.model && (each.level, each.needs) == (level, needs)
            });
            instances.extend(alike.map(|each| each.instance));
            runs.push(Run {
                model: prop.model.clone(),
                level,
                needs,
                first,
                count: instances.len() as u32 - first,
            });
        }
        // A buffer cannot be empty.
        instances.push(Instance::default());
        Self { instances: gpu.filled("objects", &instances, wgpu::BufferUsages::VERTEX), runs }
    }
}
