//! Boolean groups of shapes: which parts of their surfaces are left.

use burysu_scene::Role;
use glam::{Affine3A, Mat4, Vec3, Vec4};

use crate::uniform::vec4f;
use crate::{Buffer, Gpu, Prop, Wgsl};

pub(crate) static BOOLEANS: Wgsl = wgsl!("joints.wgsl", JOINT);

uniform! {
    /// One shape of a group.
    struct Joint in JOINT {
        /// The rows of the matrix into its own space.
        east: vec4f,
        up: vec4f,
        south: vec4f,
        form: u32,
        role: u32,
        /// The numbers of its group's first shape and of the one after its last.
        first: u32,
        end: u32,
    }
}

/// The shapes that are in groups, group by group. They are numbered from 1.
pub struct Joints(Vec<Prop>);

impl Joints {
    pub fn of(props: &[Prop]) -> Self {
        let mut joined =
            Vec::from_iter(props.iter().filter(|prop| prop.boolean.role != Role::Neutral).cloned());
        joined.sort_by_key(|prop| prop.boolean.group);
        Self(joined)
    }

    fn group(&self, prop: &Prop) -> std::ops::Range<usize> {
        let after = |group: u32| self.0.partition_point(|each| each.boolean.group < group);
        after(prop.boolean.group)..after(prop.boolean.group + 1)
    }

    fn index(&self, prop: &Prop) -> Option<usize> {
        self.group(prop).find(|&index| self.0[index] == *prop)
    }

    /// Whether a point of a prop's surface is on the surface of its group. The twin of `is_kept` in `joints.wgsl`.
    pub fn keeps(&self, prop: &Prop, point: Vec3) -> bool {
        let Some(own) = self.index(prop) else { return true };
        let holds = |prop: &Prop| {
            prop.model.form.is_some_and(|form| {
                form.contains(prop.world_from_local.inverse().transform_point3(point).as_dvec3())
            })
        };
        let others = Vec::from_iter(
            self.group(prop)
                .filter(|&index| index != own)
                .map(|index| (self.0[index].boolean.role, holds(&self.0[index]))),
        );
        let is_cut =
            others.contains(&(Role::Negative, true)) || others.contains(&(Role::Intersecting, false));
        !is_cut && others.contains(&(Role::Positive, true)) != (prop.boolean.role == Role::Positive)
    }

    /// A prop's tint and code, plus 256 times its number. A cut face looks like the group's first positive shape.
    pub(crate) fn dress(&self, prop: &Prop, pool: usize) -> Vec4 {
        let Some(index) = self.index(prop) else { return prop.look.dress(pool) };
        let body = [prop]
            .into_iter()
            .chain(&self.0[self.group(prop)])
            .find(|each| each.boolean.role == Role::Positive);
        body.unwrap_or(prop).look.dress(pool) + Vec4::W * 256.0 * (index + 1) as f32
    }

    pub(crate) fn upload(&self, gpu: &Gpu, shrink: f32) -> Buffer {
        let joint = |prop: &Prop| {
            let [east, up, south, _] =
                Mat4::from((Affine3A::from_scale(Vec3::splat(shrink)) * prop.world_from_local).inverse())
                    .transpose()
                    .to_cols_array_2d();
            let (group, form) = (self.group(prop), prop.model.form.map_or(0, |form| form as u32));
            Joint {
                east,
                up,
                south,
                form,
                role: prop.boolean.role as u32,
                first: group.start as u32 + 1,
                end: group.end as u32 + 1,
            }
        };
        gpu.upload("joints", &Vec::from_iter([Joint::default()].into_iter().chain(self.0.iter().map(joint))))
    }
}
