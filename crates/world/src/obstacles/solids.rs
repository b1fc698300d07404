//! Objects as boxes, cylinders and spheres.
//!
//! Those three shapes are themselves, however they are turned or stretched. Any other is the boxes of its columns,
//! of which a larger one has more.

use std::collections::HashMap;

use burysu_geometry::{Bounds, Form, Model, column_boxes};
use burysu_gpu::{uniform, vec3f};
use burysu_scene::Role;
use glam::{Affine3A, Vec3};

use super::tree::Node;
use crate::scene::MeshInstance;
use crate::shared::Shared;

/// In metres. Finer columns would only be hidden by the grass beside them.
const COLUMN_WIDTH: f32 = 1.0;
/// Along a side of one model.
const MOST_COLUMNS: u32 = 32;
/// Of all the models together, which keeps dragging one of thousands quick.
const MOST_COLUMNS_IN_ALL: usize = 1 << 15;
/// In metres. A wall or a floor may be a single sheet.
const LEAST_HALF_SIDE: f32 = 0.01;

/// The axes round which a solid is round, a bit for each.
const BOX: u8 = 0b000;
const CYLINDER: u8 = 0b101;
const SPHERE: u8 = 0b111;

uniform! {
    /// A node of the objects' tree. A leaf's shape lies in the middle of its bounds.
    struct SolidNode in SOLID_NODE {
        low: vec3f,
        inside: f32,
        high: vec3f,
        round_axes: f32,
        /// Its own axes as unit vectors, each with half its length along it.
        x_axis: vec3f,
        half_x: f32,
        y_axis: vec3f,
        half_y: f32,
        z_axis: vec3f,
        half_z: f32,
    }
}

impl SolidNode {
    /// The shape that fills a box in an object's own space.
    fn leaf(world_from_local: &Affine3A, [low, high]: Bounds, round_axes: u8) -> Self {
        let middle = world_from_local.transform_point3(low.midpoint(high));
        let [(x_axis, half_x), (y_axis, half_y), (z_axis, half_z)] = [0, 1, 2].map(|axis| {
            let (direction, scale) = Vec3::from(world_from_local.matrix3.col(axis)).normalize_and_length();
            (direction, (scale * (high - low)[axis] * 0.5).max(LEAST_HALF_SIDE))
        });
        let reach = x_axis.abs() * half_x + y_axis.abs() * half_y + z_axis.abs() * half_z;
        Self {
            low: (middle - reach).into(),
            inside: 0.0,
            high: (middle + reach).into(),
            round_axes: round_axes.into(),
            x_axis: x_axis.into(),
            half_x,
            y_axis: y_axis.into(),
            half_y,
            z_axis: z_axis.into(),
            half_z,
        }
    }
}

impl Node for SolidNode {
    fn bounds(&self) -> Bounds {
        [self.low.into(), self.high.into()]
    }

    fn around([low, high]: Bounds, inside: f32) -> Self {
        Self { low: low.into(), high: high.into(), inside, ..Self::default() }
    }
}

/// The boxes of each model, by the number of its columns along a side.
pub(super) type Columns = HashMap<(Shared<Model>, u32), Vec<Bounds>>;

/// `columns` spares cutting a model again, and is left with just those that were needed.
pub(super) fn solids(instances: &[MeshInstance], columns: &mut Columns) -> Vec<SolidNode> {
    // What a boolean cuts away still counts as solid.
    let standing =
        instances.iter().filter(|each| matches!(each.boolean.role, Role::Neutral | Role::Positive));
    let models = standing.clone().filter(|instance| exact_shape(instance).is_none()).count();
    let most_columns = ((MOST_COLUMNS_IN_ALL / models.max(1)).isqrt() as u32).clamp(1, MOST_COLUMNS);
    let mut known = std::mem::take(columns);
    let mut leaves = Vec::new();
    for instance @ MeshInstance { model, world_from_local, .. } in standing {
        if let Some((bounds, round_axes)) = exact_shape(instance) {
            leaves.push(SolidNode::leaf(world_from_local, bounds, round_axes));
            continue;
        }
        let size = scale_of(instance) * model.size();
        let wanted = (size.x.max(size.z) / COLUMN_WIDTH).min(MOST_COLUMNS as f32) as u32;
        let side = wanted.next_power_of_two().min(most_columns);
        let boxes = columns.entry((model.clone(), side)).or_insert_with_key(|key| {
            known.remove(key).unwrap_or_else(|| column_boxes(&model.levels[0], side))
        });
        leaves.extend(boxes.iter().map(|&bounds| SolidNode::leaf(world_from_local, bounds, BOX)));
    }
    leaves
}

fn scale_of(instance: &MeshInstance) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| instance.world_from_local.matrix3.col(axis).length()))
}

/// Its box in its own space, and its round axes.
fn exact_shape(instance: &MeshInstance) -> Option<(Bounds, u8)> {
    let unit = [Vec3::splat(-0.5), Vec3::splat(0.5)];
    match instance.model.form? {
        Form::Cube => Some((unit, BOX)),
        Form::Cylinder => Some((unit, CYLINDER)),
        Form::Sphere => Some((unit, SPHERE)),
        Form::Plane => Some((instance.model.bounds, BOX)),
        Form::Disc => {
            // A pool is only a surface. It drowns what lies under it, to the depth of a round basin.
            let scale = scale_of(instance);
            let depth = scale.x.min(scale.z) * 0.5 / scale.y;
            Some(([unit[0].with_y(-depth), unit[1].with_y(0.0)], CYLINDER))
        }
        Form::Cone | Form::Torus => None,
    }
}
