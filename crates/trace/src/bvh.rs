//! Triangles and their bounding volume hierarchies, packed end to end as `bvh.wgsl` reads them.

use burysu_geometry::{AlphaMode, Bvh, Mesh, Node, Texturing, Vertex, Wrap};
use glam::{Vec2, Vec3, Vec3Swizzles};
use half::f16;

const LEAF_TRIANGLES: usize = 3;

/// The `Triangle` of `bvh.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Triangle {
    corner: Vec3,
    texturing: Texturing,
    along: Vec3,
    first_uv: u32,
    across: Vec3,
    second_uv: u32,
    normals: [u32; 3],
    third_uv: u32,
    colours: [[u8; 4]; 3],
    padding: u32,
}

pub(crate) struct PackedBvhs {
    /// The first is a blank, so that 0 can mean no node.
    pub nodes: Vec<Node>,
    pub triangles: Vec<Triangle>,
}

impl PackedBvhs {
    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], triangles: Vec::new() }
    }

    /// Adds a hierarchy whose items start at `first_item`, and gives its root.
    pub fn add(&mut self, bvh: &Bvh, first_item: usize) -> u32 {
        let root = self.nodes.len() as u32;
        let first = |node: &Node| node.first + if node.count == 0 { root } else { first_item as u32 };
        self.nodes.extend(bvh.nodes.iter().map(|node| Node { first: first(node), ..*node }));
        root
    }

    /// Adds a mesh with its vertices changed by `recolour`, and gives its root.
    pub async fn add_mesh(&mut self, mesh: &Mesh, recolour: impl Fn(Vertex) -> Vertex) -> u32 {
        let bounds = |&triangle: &[u32; 3]| {
            let [one, two, three] = mesh.corners(triangle);
            [one.min(two).min(three), one.max(two).max(three)]
        };
        let bvh = Bvh::over(mesh.triangles.iter().map(bounds), LEAF_TRIANGLES).await;
        let root = self.add(&bvh, self.triangles.len());
        let corners = |index: &u32| {
            mesh.triangles[*index as usize].map(|corner| recolour(mesh.vertices[corner as usize]))
        };
        self.triangles.extend(bvh.order.iter().map(corners).map(Triangle::of));
        root
    }

    /// Whether any triangle lets rays through by its alpha.
    pub fn has_holes(&self) -> bool {
        self.triangles.iter().any(|triangle| triangle.texturing.alpha() != AlphaMode::Opaque)
    }
}

impl Triangle {
    fn of(corners: [Vertex; 3]) -> Self {
        let [first, second, third] = corners;
        // Half floats are fine only near 0, so whole repeats of the picture are taken off.
        let repeats = Vec2::from([0, 1].map(|axis| match first.texturing.wrap()[axis] {
            Wrap::Repeat => first.in_picture[axis].floor(),
            Wrap::Mirror => (first.in_picture[axis] * 0.5).round() * 2.0,
            Wrap::Clamp => 0.0,
        }));
        let uv = |corner: Vertex| {
            word((corner.in_picture - repeats).to_array().map(|value| f16::from_f32(value).to_bits()))
        };
        Self {
            corner: first.position,
            texturing: first.texturing,
            along: second.position - first.position,
            first_uv: uv(first),
            across: third.position - first.position,
            second_uv: uv(second),
            normals: corners.map(|corner| octahedral_encode(corner.normal)),
            third_uv: uv(third),
            colours: corners.map(|corner| corner.colour),
            padding: 0,
        }
    }
}

fn word([low, high]: [u16; 2]) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

/// What `octahedral_decode` reads in WGSL.
fn octahedral_encode(normal: Vec3) -> u32 {
    let flat = (normal / normal.abs().element_sum()).xz();
    let folded = if normal.y < 0.0 { (1.0 - Vec2::new(flat.y, flat.x).abs()) * flat.signum() } else { flat };
    word(folded.to_array().map(|value| ((value * 32_767.0) as i16).cast_unsigned()))
}
