//! Stems, trunks and branches: rings of vertices along a path.

use glam::{Vec2, Vec3};

use crate::mesh::{PlantMesh, PlantVertex};
use crate::random::outward;

/// A point of a tube's axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub position: Vec3,
    pub radius: f32,
}

/// A vertex of a tube, before it is shaped.
pub(crate) struct Girth {
    pub node: Node,
    /// Away from the axis.
    pub out: Vec3,
    /// How far round the ring, from 0 to 1.
    pub turn: f32,
}

impl Girth {
    /// The vertex, with the radius there multiplied by `swell`.
    pub fn vertex(&self, like: PlantVertex, swell: f32) -> PlantVertex {
        like.at(self.node.position + self.out * self.node.radius * swell, self.out)
    }

    /// From -1 to 1, so many times round the ring.
    pub fn wave(&self, times: f32, phase: f32) -> f32 {
        Vec2::from_angle((self.turn * times + phase) * std::f32::consts::TAU).x
    }
}

/// Adds a tube that ends in a point at its last node.
pub(crate) fn add_tube(
    mesh: &mut PlantMesh,
    nodes: &[Node],
    sides: u32,
    mut vertex: impl FnMut(&Girth) -> PlantVertex,
) {
    let [body @ .., tip] = nodes else { return };
    let first = mesh.vertices.len() as u32;
    let mut across = Vec3::X;
    let mut along = Vec3::Y;
    for (index, &node) in body.iter().enumerate() {
        along = (nodes[index + 1].position - nodes[index.saturating_sub(1)].position).normalize_or(along);
        // Carrying the last ring's frame on keeps the tube from twisting.
        across = across.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
        for turn in (0..sides).map(|side| side as f32 / sides as f32) {
            let round = outward(turn);
            mesh.add(vertex(&Girth { node, out: across * round.x + across.cross(along) * round.z, turn }));
        }
    }
    let point = mesh.add(vertex(&Girth { node: Node { radius: 0.0, ..*tip }, out: along, turn: 0.0 }));
    for ring in (first..point).step_by(sides as usize) {
        for (own, next) in (0..sides).map(|side| (ring + side, ring + (side + 1) % sides)) {
            if ring + sides == point {
                mesh.triangles.push([own, point, next]);
            } else {
                mesh.triangles.extend([[own, own + sides, next], [next, own + sides, next + sides]]);
            }
        }
    }
}

/// Gives the vertices from `first` on the normals of their triangles, as a tube with ribs or lumps needs.
pub(crate) fn smooth_normals(mesh: &mut PlantMesh, first: usize) {
    let mut sums = vec![Vec3::ZERO; mesh.vertices.len() - first];
    for triangle in mesh.triangles.iter().filter(|triangle| triangle[0] as usize >= first) {
        let [one, two, three] = triangle.map(|index| mesh.vertices[index as usize].position);
        triangle.iter().for_each(|&index| sums[index as usize - first] += (two - one).cross(three - one));
    }
    for (vertex, sum) in mesh.vertices[first..].iter_mut().zip(sums) {
        vertex.normal = sum.normalize_or(vertex.normal);
    }
}

/// Every `stride`th node, and the last.
pub(crate) fn thinned(nodes: &[Node], stride: usize) -> Vec<Node> {
    let [body @ .., tip] = nodes else { return Vec::new() };
    body.iter().step_by(stride).chain([tip]).copied().collect()
}
