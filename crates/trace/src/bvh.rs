//! Triangles and their bounding volume hierarchies, packed end to end as `bvh.wgsl` reads them.

use burysu_geometry::{AlphaMode, Bvh, Mesh, Node, Texturing, Vertex, Wrap};
use burysu_vegetation::{Assembly, PlantMesh, TwigPlace};
use burysu_world::plants::parts::number_of;
use bytemuck::Zeroable;
use glam::{Vec2, Vec3, Vec3Swizzles};
use half::f16;

const LEAF_TRIANGLES: usize = 3;
/// As in `bvh.wgsl`.
const TWIG_LEAF: u32 = 1 << 31;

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
    part: u32,
}

#[derive(Clone)]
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
        self.add_ordered(mesh, recolour).await.0
    }

    /// Also gives the order in which its triangles now lie.
    async fn add_ordered(&mut self, mesh: &Mesh, recolour: impl Fn(Vertex) -> Vertex) -> (u32, Vec<u32>) {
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
        (root, bvh.order)
    }

    /// Adds a plant's mesh, with solid cards, and gives its root.
    pub async fn add_plant(&mut self, mesh: &PlantMesh, is_bare: bool) -> u32 {
        let mut plain = mesh.to_mesh(is_bare, |vertex| {
            // One card does not shade itself as its many leaves would.
            let shade = if vertex.card.picture.is_some() { 0.75 } else { 1.0 };
            (vertex.colour * 0.5 * shade).min(Vec3::ONE)
        });
        for (vertex, own) in plain.vertices.iter_mut().zip(&mesh.vertices) {
            vertex.colour[3] = own.is_tinted.into();
        }
        let first = self.triangles.len();
        let (root, order) = self.add_ordered(&plain, |vertex| vertex).await;
        for (triangle, index) in self.triangles[first..].iter_mut().zip(order) {
            triangle.part = number_of(mesh.vertices[mesh.triangles[index as usize][0] as usize].part);
        }
        root
    }

    /// Adds a tree's wood and the copies of its twig, whose roots are given with leaves and without.
    pub async fn add_assembly(&mut self, Assembly { wood, twigs }: &Assembly, twig_roots: [u32; 2]) -> u32 {
        let wood = self.add_plant(wood, false).await;
        if twigs.is_empty() {
            return wood;
        }
        let Node { low, high, .. } = self.nodes[twig_roots[0] as usize];
        // A twig is a diamond in its own plane.
        let middle = (low + high) * 0.5;
        let rim = [middle.with_x(low.x), middle.with_x(high.x), middle.with_y(low.y), middle.with_y(high.y)];
        let bounds = |twig: &TwigPlace| {
            let corners = rim.iter().flat_map(|own| [low.z, high.z].map(|z| twig.place(own.with_z(z))));
            corners.fold([Vec3::MAX, Vec3::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
        };
        let mut bvh = Bvh::over(twigs.iter().map(bounds), 1).await;
        bvh.nodes.iter_mut().filter(|node| node.count > 0).for_each(|node| node.count = TWIG_LEAF);
        let crown = self.add(&bvh, self.triangles.len());
        self.triangles
            .extend(bvh.order.iter().map(|&index| Triangle::of_twig(&twigs[index as usize], twig_roots)));
        let children = [wood, crown].map(|root| self.nodes[root as usize]);
        let root = self.nodes.len() as u32;
        let [one, other] = children;
        self.nodes.push(Node {
            low: one.low.min(other.low),
            first: root + 1,
            high: one.high.max(other.high),
            count: 0,
        });
        self.nodes.extend(children);
        root
    }

    /// Whether any triangle lets rays through by its alpha.
    pub fn has_holes(&self) -> bool {
        self.triangles.iter().any(|triangle| triangle.texturing.alpha() != AlphaMode::Opaque)
    }
}

impl Triangle {
    fn of_twig(twig: &TwigPlace, [leafy, bare]: [u32; 2]) -> Self {
        let [corner, along, across] = twig.axes.map(|axis| axis / axis.length_squared());
        Self {
            corner,
            along,
            across,
            first_uv: if twig.is_dead { bare } else { leafy },
            second_uv: bare,
            normals: twig.base.to_array().map(f32::to_bits),
            colours: [Vertex::new(Vec3::ZERO, Vec3::Y, (twig.colour * 0.5).min(Vec3::ONE)).colour; 3],
            ..Self::zeroed()
        }
    }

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
            part: 0,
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
