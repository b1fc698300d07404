//! A plant's triangles, about one unit tall with their base at the origin, and the pieces that they are built of.

use std::f32::consts::TAU;

use burysu_geometry::{Mesh, Vertex};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::warp::Warp;

/// Every species has this many shapes.
pub const SHAPES: usize = 3;

/// Which shape a plant has, given its random number: half are as grown. The twin of `shape_of` in WGSL.
pub fn shape_of(random: f32) -> usize {
    let pick = (random * 7.0).fract();
    usize::from(pick > 0.5) + usize::from(pick > 0.78)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Leaf,
    Bark,
    Stone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlantVertex {
    /// In each shape.
    pub positions: [Vec3; SHAPES],
    pub normal: Vec3,
    /// Ambient occlusion: 1 in the open, and less inside a crown. Sunlit tips go a little above 1.
    pub openness: f32,
    pub part: Part,
}

/// One level of detail of one species, in all its shapes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlantMesh {
    pub vertices: Vec<PlantVertex>,
    pub triangles: Vec<[u32; 3]>,
}

/// An upright cylinder that holds a shape however it is turned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub radius: f32,
    pub top: f32,
}

impl PlantMesh {
    pub fn has_trunk(&self) -> bool {
        self.vertices.iter().any(|vertex| vertex.part == Part::Bark)
    }

    /// Only what is above the base counts, since the rest is in the ground.
    pub fn extent(&self, shape: usize) -> Extent {
        self.vertices.iter().map(|vertex| vertex.positions[shape]).fold(Extent::default(), |extent, point| {
            Extent { radius: extent.radius.max(point.xz().length()), top: extent.top.max(point.y) }
        })
    }

    /// One shape as an ordinary mesh.
    pub fn to_mesh(&self, shape: usize, albedo: impl Fn(&PlantVertex) -> Vec3) -> Mesh {
        let vertex = |own: &PlantVertex| Vertex::new(own.positions[shape], own.normal, albedo(own));
        Mesh { vertices: self.vertices.iter().map(vertex).collect(), triangles: self.triangles.clone() }
    }

    pub(crate) fn warp(&mut self, warps: [Warp; SHAPES - 1]) {
        let has_trunk = self.has_trunk();
        for PlantVertex { positions: [grown, others @ ..], part, .. } in &mut self.vertices {
            *others = warps.map(|warp| warp.apply(*grown, *part == Part::Bark, has_trunk));
        }
    }
}

/// How finely a ball is made.
#[derive(Clone, Copy, Debug)]
pub struct Facets {
    pub sides: usize,
    pub rings: usize,
}

/// The level direction so many turns from +X.
pub(crate) fn outward(turns: f32) -> Vec3 {
    let Vec2 { x, y } = Vec2::from_angle(turns * TAU);
    Vec3::new(x, 0.0, y)
}

/// Builds a species' levels one after another, from one sequence of random numbers.
pub(crate) struct MeshBuilder {
    mesh: PlantMesh,
    state: u32,
}

impl MeshBuilder {
    pub fn new(seed: u32) -> Self {
        Self { mesh: PlantMesh::default(), state: seed }
    }

    /// Gives what has been built, and starts on the next.
    pub fn take(&mut self) -> PlantMesh {
        std::mem::take(&mut self.mesh)
    }

    /// From 0 to 1.
    pub fn random(&mut self) -> f32 {
        self.state = self.state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        ((self.state ^ self.state >> 15) >> 8) as f32 / (1 << 24) as f32
    }

    pub fn random_direction(&mut self) -> Vec3 {
        let rise = 2.0 * self.random() - 1.0;
        outward(self.random()) * (1.0 - rise * rise).sqrt() + Vec3::Y * rise
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3, openness: f32, part: Part) -> u32 {
        let normal = normal.normalize_or(Vec3::Y);
        self.mesh.vertices.push(PlantVertex { positions: [position; SHAPES], normal, openness, part });
        self.mesh.vertices.len() as u32 - 1
    }

    pub fn leaf_vertex(&mut self, position: Vec3, normal: Vec3, openness: f32) -> u32 {
        self.vertex(position, normal, openness, Part::Leaf)
    }

    pub fn triangle(&mut self, corners: [u32; 3]) {
        self.mesh.triangles.push(corners);
    }

    pub fn fan(&mut self, hub: u32, rim: &[u32]) {
        for side in 0..rim.len() {
            self.triangle([hub, rim[side], rim[(side + 1) % rim.len()]]);
        }
    }

    /// Joins rings of as many vertices each.
    fn loft(&mut self, rings: &[Vec<u32>]) {
        for (lower, upper) in rings.iter().zip(rings.iter().skip(1)) {
            for side in 0..lower.len() {
                let next = (side + 1) % lower.len();
                self.triangle([lower[side], upper[side], lower[next]]);
                self.triangle([lower[next], upper[side], upper[next]]);
            }
        }
    }

    /// Bark through these centres, each with its radius. Without sides, there is none.
    pub fn trunk(&mut self, path: &[(Vec3, f32)], sides: usize) {
        /// A trunk stands in its crown's shade.
        const OPENNESS: f32 = 0.6;
        let ring = |&(centre, radius): &(Vec3, f32)| {
            let around = (0..sides).map(|side| outward(side as f32 / sides as f32));
            around.map(|out| self.vertex(centre + out * radius, out, OPENNESS, Part::Bark)).collect()
        };
        let rings = Vec::from_iter(path.iter().map(ring));
        self.loft(&rings);
    }

    /// A lumpy ball, darker underneath and open below its last ring.
    pub fn ball(&mut self, centre: Vec3, radii: Vec3, facets: Facets, openness: f32, part: Part) {
        let Facets { sides, rings } = facets;
        let point = |builder: &mut Self, direction: Vec3| {
            let swell = 0.8 + 0.35 * builder.random();
            let openness = openness * (0.7 + 0.3 * direction.y);
            builder.vertex(centre + direction * radii * swell, direction + Vec3::Y * 0.3, openness, part)
        };
        let top = point(self, Vec3::Y * 0.88);
        let ring = |ring: usize| {
            let from_top = if rings == 1 { 1.9 } else { 0.85 + 1.4 * ring as f32 / (rings - 1) as f32 };
            let (level, rise) = from_top.sin_cos();
            let around = (0..sides).map(|side| outward((side as f32 + 0.5 * ring as f32) / sides as f32));
            around.map(|out| point(self, out * level + Vec3::Y * rise)).collect()
        };
        let rings: Vec<Vec<u32>> = (0..rings).map(ring).collect();
        if let Some(first) = rings.first() {
            self.fan(top, first);
        }
        self.loft(&rings);
    }

    /// Loose sprays of leaves over a ball, a triangle each.
    pub fn sprays(&mut self, centre: Vec3, radii: Vec3, count: usize, size: f32) {
        for _ in 0..count {
            let out = self.random_direction();
            let middle = centre + out * radii * (0.8 + 0.4 * self.random());
            let normal = out + self.random_direction() * 0.7 + Vec3::Y * 0.4;
            let openness = 0.7 + 0.2 * out.y + 0.2 * self.random();
            let corners = [(); 3].map(|()| {
                let corner = middle + self.random_direction() * size;
                self.leaf_vertex(corner, normal, openness)
            });
            self.triangle(corners);
        }
    }
}
