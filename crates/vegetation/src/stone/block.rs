//! A convex block, made by cutting a box with planes.

use burysu_geometry::{Mesh, Vertex};
use glam::Vec3;

/// Corners nearer than this to a cut count as on it, so that no slivers are made.
const ON_PLANE: f32 = 1e-5;

#[derive(Clone, Copy)]
pub(super) struct Plane {
    /// Of unit length, and pointing out of the stone.
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        let normal = normal.normalize_or(Vec3::Y);
        Self { normal, offset: normal.dot(point) }
    }

    pub fn height_of(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }
}

#[derive(Clone)]
pub(super) struct Face {
    pub plane: Plane,
    /// Anticlockwise, seen from outside.
    pub corners: Vec<Vec3>,
}

impl Face {
    pub fn middle(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }

    pub fn area(&self) -> f32 {
        let first = self.corners[0];
        let fan = self.corners.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first));
        fan.sum::<Vec3>().length() / 2.0
    }

    pub fn triangles(&self) -> usize {
        self.corners.len() - 2
    }

    /// `shade` gives a corner's normal and its openness.
    pub fn add_to(&self, mesh: &mut Mesh, mut shade: impl FnMut(Vec3) -> (Vec3, f32)) {
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(self.corners.iter().map(|&corner| {
            let (normal, openness) = shade(corner);
            Vertex::new(corner, normal, Vec3::splat(openness))
        }));
        mesh.triangles.extend((1..=self.triangles() as u32).map(|n| [first, first + n, first + n + 1]));
    }
}

#[derive(Clone)]
pub(super) struct Block {
    pub faces: Vec<Face>,
}

impl Block {
    pub fn cuboid(low: Vec3, high: Vec3) -> Self {
        let middle = low.midpoint(high);
        let half = (high - low) / 2.0;
        let face = |axis: usize, side: f32| {
            let [out, along, across] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
            let corner = |(a, b): (f32, f32)| middle + (out * side + along * a + across * b * side) * half;
            Face {
                plane: Plane::through(middle + out * side * half, out * side),
                corners: [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner).to_vec(),
            }
        };
        Self { faces: (0..3).flat_map(|axis| [face(axis, -1.0), face(axis, 1.0)]).collect() }
    }

    /// Each corner comes once for each of its faces.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.faces.iter().flat_map(|face| face.corners.iter().copied())
    }

    /// The lowest and the highest corner of its box.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.corners().fold([Vec3::MAX, Vec3::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
    }

    /// A point that is well inside it.
    pub fn middle(&self) -> Vec3 {
        let (sum, area) = self.faces.iter().fold((Vec3::ZERO, 0.0), |(sum, area), face| {
            let own = face.area();
            (sum + face.middle() * own, area + own)
        });
        sum / area
    }

    /// How far it reaches in a direction.
    pub fn reach(&self, direction: Vec3) -> f32 {
        self.corners().map(|corner| corner.dot(direction)).fold(f32::MIN, f32::max)
    }

    /// Negative inside. Beyond an edge it is less than the true distance.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        self.faces.iter().map(|face| face.plane.height_of(point)).fold(f32::MIN, f32::max)
    }

    /// The normal that an edge or a corner would have if it were worn round.
    pub fn normal_at(&self, corner: Vec3) -> Vec3 {
        let touching = self.faces.iter().filter(|face| face.plane.height_of(corner) > -10.0 * ON_PLANE);
        touching.map(|face| face.plane.normal).sum::<Vec3>().normalize_or(Vec3::Y)
    }

    pub fn scale_about(&mut self, point: Vec3, scale: f32) {
        for face in &mut self.faces {
            face.corners.iter_mut().for_each(|corner| *corner = point + (*corner - point) * scale);
            face.plane.offset = face.plane.normal.dot(face.corners[0]);
        }
    }

    /// Takes away what is above a plane, unless that is all of it.
    pub fn cut(&mut self, plane: Plane) {
        if self.reach(plane.normal) < plane.offset + ON_PLANE
            || self.reach(-plane.normal) < ON_PLANE - plane.offset
        {
            return;
        }
        let mut rim = Vec::new();
        for face in &mut self.faces {
            if face.corners.iter().any(|&corner| plane.height_of(corner) > -ON_PLANE) {
                face.corners = clipped(&face.corners, plane, &mut rim);
            }
        }
        self.faces.push(Face { plane, corners: in_order(rim, plane.normal) });
        self.faces.retain(|face| face.corners.len() >= 3);
    }

    /// Cuts off so much of the corner or edge that reaches furthest in a direction.
    pub fn chip(&mut self, direction: Vec3, depth: f32) {
        let normal = direction.normalize_or(Vec3::Y);
        self.cut(Plane { normal, offset: self.reach(normal) - depth });
    }
}

/// Sutherland and Hodgman's clipping. The corners that it leaves on the plane are added to `rim`.
fn clipped(corners: &[Vec3], plane: Plane, rim: &mut Vec<Vec3>) -> Vec<Vec3> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        let [start, end] = [from, to].map(|corner| plane.height_of(corner));
        if start < ON_PLANE {
            kept.push(from);
        }
        if start.abs() < ON_PLANE {
            rim.push(from);
        } else if end.abs() >= ON_PLANE && start * end < 0.0 {
            let crossing = from.lerp(to, start / (start - end));
            kept.push(crossing);
            rim.push(crossing);
        }
    }
    kept
}

/// The corners of a convex polygon, each once, anticlockwise about its normal.
fn in_order(corners: Vec<Vec3>, normal: Vec3) -> Vec<Vec3> {
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let along = normal.any_orthonormal_vector();
    let across = normal.cross(along);
    // It rises with the angle, and needs no arctangent.
    let bearing = |corner: Vec3| {
        let [x, y] = [along, across].map(|axis| axis.dot(corner - middle));
        (1.0 - x / (x.abs() + y.abs())).copysign(y)
    };
    let mut ordered: Vec<Vec3> = Vec::with_capacity(corners.len() / 2);
    for corner in corners {
        if ordered.iter().all(|other| other.distance_squared(corner) > ON_PLANE * ON_PLANE) {
            ordered.insert(ordered.partition_point(|&other| bearing(other) < bearing(corner)), corner);
        }
    }
    ordered
}
