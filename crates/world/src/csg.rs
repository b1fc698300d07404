//! Boolean groups of shapes: which parts of their surfaces are left, and in which material.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use burysu_geometry::{Form, Mesh};
use burysu_scene::Role;
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use crate::uniform::vec4f;
use crate::{Buffer, Gpu, Look, Prop, Wgsl};

pub(crate) static BOOLEANS: Wgsl = wgsl!("joints.wgsl", JOINT);

/// A face's number shares a float with its code, which leaves it 16 bits. The rest are for positive shapes.
const MOST_CUT_FACES: usize = 50_000;
/// The material of a point that is in no positive shape.
const NO_MATERIAL: u32 = u32::MAX;

uniform! {
    /// A [`Face`] or a [`Node`].
    struct Joint in JOINT {
        /// The rows of the matrix into a node's own space.
        east: vec4f,
        up: vec4f,
        south: vec4f,
        form: u32,
        role: u32,
        /// A face's first node.
        first: u32,
        /// The node after the last of a face's group, or after the last inside a node.
        end: u32,
        /// A face's own node.
        own: u32,
        first_material: u32,
        last_material: u32,
        spare: u32,
    }
}

/// A prop as it is drawn. A shape that cuts has a face for each material that it cuts through.
pub struct Face {
    pub prop: Prop,
    /// Which of the props it comes from.
    pub index: usize,
    /// Counted from 1; 0 if it is in no group.
    number: usize,
    own: usize,
    /// It shows where the first positive shape round a point has a material from the one to the other.
    materials: [u32; 2],
}

/// A shape, or with a neutral role a box round the nodes that follow it.
struct Node {
    local_from_world: Affine3A,
    bounds: [Vec3; 2],
    form: Form,
    role: Role,
    end: usize,
    /// The number of a positive shape's look among those of its group.
    material: u32,
    /// The length in metres of the edges that follow its outline closely.
    detail: f32,
}

/// Each group is a bounding volume hierarchy in depth-first order, so that a point is tried only against the
/// shapes near it.
#[derive(Default)]
pub struct Joints {
    faces: Vec<Face>,
    nodes: Vec<Node>,
    groups: HashMap<u32, Range<usize>>,
    node_of: HashMap<[u32; 15], usize>,
}

impl Face {
    /// Its tint and code, plus 256 times its number.
    pub(crate) fn dress(&self, pool: usize) -> Vec4 {
        self.prop.look.dress(pool) + Vec4::W * 256.0 * self.number as f32
    }
}

impl Node {
    fn of(prop: &Prop, material: u32) -> Self {
        let corners = prop.model.corners().map(|corner| prop.world_from_local.transform_point3(corner));
        let [low, high] = enclosing(corners.into_iter().map(|corner| [corner; 2]));
        // The exact shape bulges a little beyond its triangles.
        let slack = (high - low) * 0.002 + low.abs().max(high.abs()) * 1e-6 + 1e-6;
        let mut sides = [0, 1, 2].map(|axis| prop.world_from_local.matrix3.col(axis).length());
        sides.sort_by(f32::total_cmp);
        Self {
            local_from_world: prop.world_from_local.inverse(),
            bounds: [low - slack, high + slack],
            form: prop.model.form.unwrap_or(Form::Plane),
            role: prop.boolean.role,
            end: 0,
            material,
            detail: (sides[1] / 48.0).min(sides[0] / 2.0).max(sides[2] / 16_384.0),
        }
    }

    fn round(nodes: &[(Self, usize)]) -> Self {
        let bounds @ [low, high] = enclosing(nodes.iter().map(|(node, _)| node.bounds));
        let cube = Affine3A::from_scale_rotation_translation(high - low, Quat::IDENTITY, low.midpoint(high));
        let (form, role) = (Form::Cube, Role::Neutral);
        Self { local_from_world: cube.inverse(), bounds, form, role, end: 0, material: 0, detail: 0.0 }
    }

    fn touches(&self, [low, high]: [Vec3; 2]) -> bool {
        self.bounds[0].cmple(high).all() && self.bounds[1].cmpge(low).all()
    }

    /// It may say so of a triangle that only comes near.
    fn crosses(&self, corners: [Vec3; 3]) -> bool {
        let corners = corners.map(|corner| self.local_from_world.transform_point3(corner));
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        let radius = corners.iter().map(|corner| corner.distance(middle)).fold(0.0, f32::max);
        self.form.distance(middle.as_dvec3()).abs() <= f64::from(radius)
    }
}

fn enclosing(boxes: impl Iterator<Item = [Vec3; 2]>) -> [Vec3; 2] {
    boxes.fold([Vec3::MAX, Vec3::MIN], |[low, high], each| [low.min(each[0]), high.max(each[1])])
}

fn key(prop: &Prop) -> [u32; 15] {
    let matrix = prop.world_from_local.to_cols_array().map(f32::to_bits);
    let rest = [prop.boolean.group, prop.boolean.role as u32, prop.model.form.map_or(0, |form| form as u32)];
    std::array::from_fn(|at| if at < 12 { matrix[at] } else { rest[at - 12] })
}

impl Joints {
    pub fn of(props: &[Prop]) -> Self {
        let (mut joints, mut groups) = (Self::default(), BTreeMap::<_, Vec<(usize, &Prop)>>::new());
        for (index, prop) in props.iter().enumerate() {
            match prop.boolean.role {
                Role::Neutral => joints.faces.push(Face {
                    prop: prop.clone(),
                    index,
                    number: 0,
                    own: 0,
                    materials: [0; 2],
                }),
                _ => groups.entry(prop.boolean.group).or_default().push((index, prop)),
            }
        }
        let alone = joints.faces.len();
        let most_faces = (MOST_CUT_FACES / (props.len() - alone).max(1)).max(1);
        for (group, shapes) in groups {
            joints.add_group(group, &shapes, most_faces);
        }
        (1..).zip(&mut joints.faces[alone..]).for_each(|(number, face)| face.number = number);
        joints
    }

    /// Those in no group come first, in their own order.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    fn add_group(&mut self, group: u32, shapes: &[(usize, &Prop)], most_faces: usize) {
        let mut looks: Vec<&Look> = Vec::new();
        let (mut flat, mut nested) = (Vec::new(), Vec::new());
        for (index, (_, prop)) in shapes.iter().enumerate() {
            let material = looks.iter().position(|look| **look == prop.look).unwrap_or(looks.len());
            if prop.boolean.role == Role::Positive && material == looks.len() {
                looks.push(&prop.look);
            }
            // An intersecting shape cuts whatever is outside it, so no box can hold its effect.
            let list = if prop.boolean.role == Role::Intersecting { &mut flat } else { &mut nested };
            list.push((Node::of(prop, material as u32), index));
        }
        let (first, mut owns) = (self.nodes.len(), vec![0; shapes.len()]);
        flat.into_iter().for_each(|shape| self.add_nodes(vec![shape], &mut owns));
        self.add_nodes(nested, &mut owns);
        self.groups.insert(group, first..self.nodes.len());

        for (&(index, prop), own) in shapes.iter().zip(owns) {
            self.node_of.insert(key(prop), own);
            if prop.boolean.role == Role::Positive {
                self.faces.push(Face {
                    prop: prop.clone(),
                    index,
                    number: 0,
                    own,
                    materials: [NO_MATERIAL; 2],
                });
                continue;
            }
            let mut cut = Vec::new();
            self.walk(group, |_, node| {
                let is_near = node.touches(self.nodes[own].bounds);
                cut.extend((is_near && node.role == Role::Positive).then_some(node.material));
                is_near
            });
            cut.sort_unstable();
            cut.dedup();
            cut.truncate(most_faces);
            for &material in &cut {
                let last = if cut.last() == Some(&material) { NO_MATERIAL - 1 } else { material };
                let prop = Prop { look: looks[material as usize].clone(), ..prop.clone() };
                self.faces.push(Face { prop, index, number: 0, own, materials: [material, last] });
            }
        }
    }

    /// Halves the shapes along their widest spread. `owns` gets each one's node.
    fn add_nodes(&mut self, mut shapes: Vec<(Node, usize)>, owns: &mut [usize]) {
        if shapes.len() <= 3 {
            for (node, index) in shapes {
                owns[index] = self.nodes.len();
                self.nodes.push(Node { end: self.nodes.len() + 1, ..node });
            }
            return;
        }
        let middle = |(node, _): &(Node, usize)| node.bounds[0].midpoint(node.bounds[1]);
        let [low, high] = enclosing(shapes.iter().map(|shape| [middle(shape); 2]));
        let (axis, half, own) = ((high - low).max_position(), shapes.len() / 2, self.nodes.len());
        self.nodes.push(Node::round(&shapes));
        shapes.select_nth_unstable_by(half, |one, other| middle(one)[axis].total_cmp(&middle(other)[axis]));
        let far = shapes.split_off(half);
        self.add_nodes(shapes, owns);
        self.add_nodes(far, owns);
        self.nodes[own].end = self.nodes.len();
    }

    /// Visits a group's nodes, but for those inside a box of which `enters` says no.
    fn walk(&self, group: u32, mut enters: impl FnMut(usize, &Node) -> bool) {
        let Range { start: mut index, end } = self.groups[&group];
        while index < end {
            let node = &self.nodes[index];
            index = if enters(index, node) { index + 1 } else { node.end };
        }
    }

    /// The first material of the other positive shapes round a point; `None` if another shape cuts it away.
    fn material_at(&self, group: u32, own: usize, point: Vec3) -> Option<u32> {
        let (mut material, mut is_cut) = (NO_MATERIAL, false);
        self.walk(group, |index, node| {
            let is_inside = node.form.contains(node.local_from_world.transform_point3(point).as_dvec3());
            match (node.role, is_inside) {
                _ if index == own => {}
                (Role::Positive, true) => material = material.min(node.material),
                (Role::Negative, true) | (Role::Intersecting, false) => is_cut = true,
                _ => {}
            }
            is_inside && !is_cut
        });
        (!is_cut).then_some(material)
    }

    /// Whether a point of a prop's surface is on the surface of its group.
    pub fn keeps(&self, prop: &Prop, point: Vec3) -> bool {
        let Some(&own) = self.node_of.get(&key(prop)) else { return true };
        let material = self.material_at(prop.boolean.group, own, point);
        material.is_some_and(|material| (material == NO_MATERIAL) == (prop.boolean.role == Role::Positive))
    }

    /// What is left of a face that is in a group, in its own space and facing outward.
    /// The twin of `is_kept` in `joints.wgsl`.
    pub fn mesh(&self, face: &Face) -> Mesh {
        let Face { prop, own, materials: [first, last], .. } = face;
        let detail = |corners: [Vec3; 3]| {
            let (bounds, mut detail) = (enclosing(corners.into_iter().map(|corner| [corner; 2])), None);
            self.walk(prop.boolean.group, |index, node| {
                let is_near = node.touches(bounds);
                if is_near && index != *own && node.role != Role::Neutral && node.crosses(corners) {
                    detail = Some(node.detail.min(detail.unwrap_or(self.nodes[*own].detail)));
                }
                is_near
            });
            detail
        };
        let keeps = |point| {
            let material = self.material_at(prop.boolean.group, *own, point);
            material.is_some_and(|material| (*first..=*last).contains(&material))
        };
        let mut kept = burysu_geometry::trimmed(&prop.model.levels[0], &prop.world_from_local, detail, keeps);
        if prop.boolean.role == Role::Negative {
            kept.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        }
        kept
    }

    /// A blank, the faces by their numbers, and then the nodes.
    pub(crate) fn upload(&self, gpu: &Gpu, shrink: f32) -> Buffer {
        let joined = self.faces.iter().filter(|face| face.number > 0);
        let before = 1 + joined.clone().count();
        let number = |node: usize| (before + node) as u32;
        let faces = joined.map(|Face { prop, own, materials, .. }| Joint {
            role: prop.boolean.role as u32,
            first: number(self.groups[&prop.boolean.group].start),
            end: number(self.groups[&prop.boolean.group].end),
            own: number(*own),
            first_material: materials[0],
            last_material: materials[1],
            ..Joint::default()
        });
        let nodes = self.nodes.iter().map(|node| {
            let matrix = node.local_from_world * Affine3A::from_scale(Vec3::splat(shrink.recip()));
            let [east, up, south, _] = Mat4::from(matrix).transpose().to_cols_array_2d();
            let (form, role, end) = (node.form as u32, node.role as u32, number(node.end));
            Joint { east, up, south, form, role, end, first_material: node.material, ..Joint::default() }
        });
        gpu.upload("joints", &Vec::from_iter([Joint::default()].into_iter().chain(faces).chain(nodes)))
    }
}
