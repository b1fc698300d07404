//! The blades and stalks of grasses, reeds, fronds and the forest floor.

use glam::{Vec3, vec3};

use crate::mesh::{PlantMesh, PlantVertex};

pub(crate) const STRAW: Vec3 = vec3(0.31, 0.255, 0.14);

/// A stalk or a blade, as a parabola.
#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub foot: Vec3,
    /// Where it would end if it were straight, from its foot, and how far its end is from there.
    pub aim: Vec3,
    pub bend: Vec3,
}

impl Arc {
    pub fn at(&self, along: f32) -> Vec3 {
        self.foot + (self.aim + self.bend * along) * along
    }

    pub fn heading(&self, along: f32) -> Vec3 {
        (self.aim + self.bend * 2.0 * along).normalize_or(Vec3::Y)
    }
}

/// `half` runs from its middle to one edge. The grass round it, of this height, shades its foot.
pub(crate) fn add_blade(
    mesh: &mut PlantMesh,
    like: PlantVertex,
    arc: &Arc,
    half: Vec3,
    joints: u32,
    height: f32,
) {
    let vertex = |along: f32, side: f32| {
        let position = arc.at(along) + half * side * (1.0 - along.powi(3));
        let facing = half.cross(arc.heading(along)).normalize_or(Vec3::Y);
        let up = (position.y / (height * 0.6)).clamp(0.0, 1.0);
        let normal = facing * facing.y.signum() + Vec3::Y * 0.7;
        PlantVertex { openness: 0.3 + 0.7 * up, flutter: along * up, ..like.at(position, normal) }
    };
    let first = mesh.vertices.len() as u32;
    for along in (0..joints).map(|joint| joint as f32 / joints as f32).map(|along| along.powf(0.7)) {
        mesh.vertices.extend([vertex(along, -1.0), vertex(along, 1.0)]);
    }
    let tip = mesh.add(vertex(1.0, 0.0));
    mesh.triangles.extend((first + 2..=tip).map(|last| [last - 2, last - 1, last]));
}
