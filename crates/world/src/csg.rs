//! Constructive solid geometry: which parts of the shapes in a boolean group are left, and in which material.
//!
//! No new mesh is cut for drawing. Every shape is drawn or traced whole, and each point of its surface is tried against
//! the other shapes of its group. A point of a positive shape stays if nothing cuts it away and no other positive shape
//! holds it. A point of a cutting shape stays only inside a positive shape, where it is the wall of the cut and takes
//! that shape's material. So a boolean costs nothing to edit, and its edges are exact.
//!
//! `csg.wgsl` makes that test on the GPU. The same test here serves picking, and the meshes of exports.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use burysu_geometry::{Form, Mesh, enclosing};
use burysu_gpu::{Buffer, Gpu, Wgsl, uniform, vec4f, wgsl};
use burysu_scene::Role;
use glam::{Affine3A, Mat4, Quat, Vec3};

use crate::scene::{MeshInstance, ObjectMaterial};

pub static CSG: Wgsl = wgsl!("csg.wgsl", CSG_RECORD);

/// A face's number shares a float with its row in the material table, which leaves it 16 bits. The rest are for positive shapes.
const MOST_CUT_FACES: usize = 50_000;
/// The material of a point that is in no positive shape.
const NO_MATERIAL: u32 = u32::MAX;
/// So few shapes are quicker to try than a box round them.
const LEAF_SHAPES: usize = 3;
/// An exported cut follows a shape with this many edges across its middle side, which looks round.
const EDGES_ACROSS: f32 = 48.0;
/// Along its longest side, so that a needle cannot make an endless mesh.
const MOST_EDGES_ALONG: f32 = 16_384.0;

uniform! {
    /// A [`CsgFace`] or a [`Node`].
    struct CsgRecord in CSG_RECORD {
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

/// An instance as it is drawn. A shape that cuts has a face for each material that it cuts through.
pub struct CsgFace {
    pub instance: MeshInstance,
    /// Which of the instances it comes from.
    pub index: usize,
    /// Counted from 1; 0 if it is in no group.
    pub(crate) number: usize,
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
    /// The number of a positive shape's material among those of its group.
    material: u32,
    /// The length in metres of the edges that follow its outline closely.
    detail: f32,
}

/// Each group is a bounding volume hierarchy in depth-first order, so that a point is tried only against the
/// shapes near it.
#[derive(Default)]
pub struct CsgGroups {
    faces: Vec<CsgFace>,
    nodes: Vec<Node>,
    groups: HashMap<u32, Range<usize>>,
    node_of: HashMap<[u32; 15], usize>,
}

impl Node {
    fn of(instance: &MeshInstance, material: u32) -> Self {
        let corners =
            instance.model.corners().map(|corner| instance.world_from_local.transform_point3(corner));
        let [low, high] = enclosing(corners.into_iter().map(|corner| [corner; 2]));
        // The exact shape bulges a little beyond its triangles.
        let slack = (high - low) * 0.002 + low.abs().max(high.abs()) * 1e-6 + 1e-6;
        let mut sides = [0, 1, 2].map(|axis| instance.world_from_local.matrix3.col(axis).length());
        sides.sort_by(f32::total_cmp);
        Self {
            local_from_world: instance.world_from_local.inverse(),
            bounds: [low - slack, high + slack],
            form: instance.model.form.unwrap_or(Form::Plane),
            role: instance.boolean.role,
            end: 0,
            material,
            detail: (sides[1] / EDGES_ACROSS).min(sides[0] / 2.0).max(sides[2] / MOST_EDGES_ALONG),
        }
    }

    fn around(nodes: &[(Self, usize)]) -> Self {
        let bounds @ [low, high] = enclosing(nodes.iter().map(|(node, _)| node.bounds));
        let cube = Affine3A::from_scale_rotation_translation(high - low, Quat::IDENTITY, low.midpoint(high));
        Self {
            local_from_world: cube.inverse(),
            bounds,
            form: Form::Cube,
            role: Role::Neutral,
            end: 0,
            material: 0,
            detail: 0.0,
        }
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

fn key(instance: &MeshInstance) -> [u32; 15] {
    let matrix = instance.world_from_local.to_cols_array().map(f32::to_bits);
    let rest = [
        instance.boolean.group,
        instance.boolean.role as u32,
        instance.model.form.map_or(0, |form| form as u32),
    ];
    std::array::from_fn(|at| if at < 12 { matrix[at] } else { rest[at - 12] })
}

impl CsgGroups {
    pub fn of(instances: &[MeshInstance]) -> Self {
        let mut csg = Self::default();
        let mut groups = BTreeMap::<_, Vec<(usize, &MeshInstance)>>::new();
        for (index, instance) in instances.iter().enumerate() {
            match instance.boolean.role {
                Role::Neutral => csg.faces.push(CsgFace {
                    instance: instance.clone(),
                    index,
                    number: 0,
                    own: 0,
                    materials: [0; 2],
                }),
                _ => groups.entry(instance.boolean.group).or_default().push((index, instance)),
            }
        }
        let alone = csg.faces.len();
        let most_faces = (MOST_CUT_FACES / (instances.len() - alone).max(1)).max(1);
        for (group, shapes) in groups {
            csg.add_group(group, &shapes, most_faces);
        }
        (1..).zip(&mut csg.faces[alone..]).for_each(|(number, face)| face.number = number);
        csg
    }

    /// Those in no group come first, in their own order.
    pub fn faces(&self) -> &[CsgFace] {
        &self.faces
    }

    fn add_group(&mut self, group: u32, shapes: &[(usize, &MeshInstance)], most_faces: usize) {
        let mut materials: Vec<&ObjectMaterial> = Vec::new();
        let mut flat = Vec::new();
        let mut nested = Vec::new();
        for (index, (_, instance)) in shapes.iter().enumerate() {
            let material =
                materials.iter().position(|known| **known == instance.material).unwrap_or(materials.len());
            if instance.boolean.role == Role::Positive && material == materials.len() {
                materials.push(&instance.material);
            }
            // An intersecting shape cuts whatever is outside it, so no box can hold its effect.
            let list = if instance.boolean.role == Role::Intersecting { &mut flat } else { &mut nested };
            list.push((Node::of(instance, material as u32), index));
        }
        let first = self.nodes.len();
        let mut owns = vec![0; shapes.len()];
        flat.into_iter().for_each(|shape| self.add_nodes(vec![shape], &mut owns));
        self.add_nodes(nested, &mut owns);
        self.groups.insert(group, first..self.nodes.len());

        for (&(index, instance), own) in shapes.iter().zip(owns) {
            self.node_of.insert(key(instance), own);
            if instance.boolean.role == Role::Positive {
                self.faces.push(CsgFace {
                    instance: instance.clone(),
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
                let instance =
                    MeshInstance { material: materials[material as usize].clone(), ..instance.clone() };
                self.faces.push(CsgFace { instance, index, number: 0, own, materials: [material, last] });
            }
        }
    }

    /// Halves the shapes along their widest spread. `owns` gets each one's node.
    fn add_nodes(&mut self, mut shapes: Vec<(Node, usize)>, owns: &mut [usize]) {
        if shapes.len() <= LEAF_SHAPES {
            for (node, index) in shapes {
                owns[index] = self.nodes.len();
                self.nodes.push(Node { end: self.nodes.len() + 1, ..node });
            }
            return;
        }
        let middle = |(node, _): &(Node, usize)| node.bounds[0].midpoint(node.bounds[1]);
        let [low, high] = enclosing(shapes.iter().map(|shape| [middle(shape); 2]));
        let axis = (high - low).max_position();
        let half = shapes.len() / 2;
        let own = self.nodes.len();
        self.nodes.push(Node::around(&shapes));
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
        let mut material = NO_MATERIAL;
        let mut is_cut = false;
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

    /// Whether a point of an instance's surface is on the surface of its group.
    pub fn keeps(&self, instance: &MeshInstance, point: Vec3) -> bool {
        let Some(&own) = self.node_of.get(&key(instance)) else { return true };
        let material = self.material_at(instance.boolean.group, own, point);
        material
            .is_some_and(|material| (material == NO_MATERIAL) == (instance.boolean.role == Role::Positive))
    }

    /// What is left of a face that is in a group, in its own space and facing outward.
    /// The twin of `is_kept` in `csg.wgsl`.
    pub fn mesh(&self, face: &CsgFace) -> Mesh {
        let CsgFace { instance, own, materials: [first, last], .. } = face;
        let detail = |corners: [Vec3; 3]| {
            let bounds = enclosing(corners.into_iter().map(|corner| [corner; 2]));
            let mut detail = None;
            self.walk(instance.boolean.group, |index, node| {
                let is_near = node.touches(bounds);
                if is_near && index != *own && node.role != Role::Neutral && node.crosses(corners) {
                    detail = Some(node.detail.min(detail.unwrap_or(self.nodes[*own].detail)));
                }
                is_near
            });
            detail
        };
        let keeps = |point| {
            let material = self.material_at(instance.boolean.group, *own, point);
            material.is_some_and(|material| (*first..=*last).contains(&material))
        };
        let mut kept =
            burysu_geometry::trimmed(&instance.model.levels[0], &instance.world_from_local, detail, keeps);
        if instance.boolean.role == Role::Negative {
            kept.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        }
        kept
    }

    /// A blank, the faces by their numbers, and then the nodes.
    pub fn upload(&self, gpu: &Gpu, shrink: f32) -> Buffer {
        let joined = self.faces.iter().filter(|face| face.number > 0);
        let before = 1 + joined.clone().count();
        let number = |node: usize| (before + node) as u32;
        let faces = joined.map(|CsgFace { instance, own, materials, .. }| CsgRecord {
            role: instance.boolean.role as u32,
            first: number(self.groups[&instance.boolean.group].start),
            end: number(self.groups[&instance.boolean.group].end),
            own: number(*own),
            first_material: materials[0],
            last_material: materials[1],
            ..CsgRecord::default()
        });
        let nodes = self.nodes.iter().map(|node| {
            let matrix = node.local_from_world * Affine3A::from_scale(Vec3::splat(shrink.recip()));
            let [east, up, south, _] = Mat4::from(matrix).transpose().to_cols_array_2d();
            CsgRecord {
                east,
                up,
                south,
                form: node.form as u32,
                role: node.role as u32,
                end: number(node.end),
                first_material: node.material,
                ..CsgRecord::default()
            }
        });
        gpu.upload("csg", &Vec::from_iter([CsgRecord::default()].into_iter().chain(faces).chain(nodes)))
    }
}
