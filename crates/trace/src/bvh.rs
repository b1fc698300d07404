//! Triangles and their hierarchies, packed end to end as `meshes.wgsl` reads them.

use burysu_geometry::{Bvh, Mesh, Node, Vertex, Wrap};
use glam::{Vec2, Vec3, Vec3Swizzles};
use half::f16;

type Triangle = [[u32; 4]; 5];

#[derive(Default)]
pub(super) struct Hierarchies {
    pub nodes: Vec<Node>,
    pub triangles: Vec<Triangle>,
}

impl Hierarchies {
    /// Adds a hierarchy whose items start at `first_item`, with its root in a node that was set aside.
    pub fn graft(&mut self, root: usize, bvh: &Bvh, first_item: usize) {
        let first_child = self.nodes.len() as u32 - 1;
        let first = |node: &Node| node.first + if node.count == 0 { first_child } else { first_item as u32 };
        let mut moved = bvh.nodes.iter().map(|node| Node { first: first(node), ..*node });
        self.nodes[root] = moved.next().unwrap_or_default();
        self.nodes.extend(moved);
    }

    pub fn new_root(&mut self) -> usize {
        self.nodes.push(Node::default());
        self.nodes.len() - 1
    }

    pub async fn add(&mut self, root: usize, mesh: &Mesh, dressed: impl Fn(Vertex) -> Vertex) {
        let bounds = |&triangle: &[u32; 3]| {
            let [one, two, three] = mesh.corners(triangle);
            [one.min(two).min(three), one.max(two).max(three)]
        };
        let bvh = Bvh::over(mesh.triangles.iter().map(bounds), 3).await;
        self.graft(root, &bvh, self.triangles.len());
        let corners = |index: &u32| {
            mesh.triangles[*index as usize].map(|corner| dressed(mesh.vertices[corner as usize]))
        };
        self.triangles.extend(bvh.order.iter().map(corners).map(packed));
    }
}

fn packed(corners: [Vertex; 3]) -> Triangle {
    let pair = |[x, y]: [u16; 2]| u32::from(x) | u32::from(y) << 16;
    let with = |vector: Vec3, last: u32| [vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits(), last];
    // Half floats are fine only near 0, so whole repeats of the picture are taken off.
    let repeats = Vec2::from([0, 1].map(|axis| match corners[0].texturing.wrap()[axis] {
        Wrap::Repeat => corners[0].in_picture[axis].floor(),
        Wrap::Mirror => (corners[0].in_picture[axis] * 0.5).round() * 2.0,
        Wrap::Clamp => 0.0,
    }));
    let places = corners.map(|corner| {
        pair((corner.in_picture - repeats).to_array().map(|value| f16::from_f32(value).to_bits()))
    });
    let normals = corners.map(|Vertex { normal, .. }| {
        let flat = (normal / normal.abs().element_sum()).xz();
        let folded =
            if normal.y < 0.0 { (1.0 - Vec2::new(flat.y, flat.x).abs()) * flat.signum() } else { flat };
        pair(folded.to_array().map(|value| (value * 32_767.0) as i16 as u16))
    });
    let ([first, second, third], roots) = (corners, corners.map(|corner| u32::from_le_bytes(corner.colour)));
    [
        with(first.position, bytemuck::cast(first.texturing)),
        with(second.position - first.position, places[0]),
        with(third.position - first.position, places[1]),
        [normals[0], normals[1], normals[2], places[2]],
        [roots[0], roots[1], roots[2], 0],
    ]
}
