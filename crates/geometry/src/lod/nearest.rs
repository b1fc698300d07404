//! Points spread evenly over a surface, in a k-d tree that finds the nearest.

use glam::Vec3;

use super::random::chance;
use crate::{Image, Mesh};

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    position: Vec3,
    pub normal: Vec3,
    pub colour: [u8; 4],
    /// Along which it parts the samples before it from those after it.
    axis: usize,
}

pub(super) struct Samples(Vec<Sample>);

impl Samples {
    /// About `count` of them.
    pub fn of(mesh: &Mesh, pictures: &[Image], count: usize) -> Self {
        let total: f64 = mesh.triangles.iter().map(|&triangle| f64::from(mesh.area(triangle))).sum();
        let mut samples = Vec::new();
        let mut due = 0.0;
        for &triangle in &mesh.triangles {
            due += f64::from(mesh.area(triangle)) / total * count as f64;
            let vertices = triangle.map(|index| mesh.vertices[index as usize]);
            while (samples.len() as f64) < due {
                let [reach, side] = [0, 1].map(|salt| chance(samples.len() as u32, salt));
                let shares = Vec3::new(1.0 - reach.sqrt(), reach.sqrt() * (1.0 - side), reach.sqrt() * side);
                let mix = |[a, b, c]: [Vec3; 3]| a * shares.x + b * shares.y + c * shares.z;
                let colour = mesh.colour(pictures, triangle, shares).with_w(1.0) * 255.0 + 0.5;
                samples.push(Sample {
                    position: mix(vertices.map(|vertex| vertex.position)),
                    normal: mix(vertices.map(|vertex| vertex.normal)).normalize_or_zero(),
                    colour: colour.to_array().map(|level| level as u8),
                    axis: 0,
                });
            }
        }
        arrange(&mut samples);
        Self(samples)
    }

    pub fn nearest(&self, point: Vec3) -> Sample {
        let mut best = (f32::INFINITY, Sample::default());
        search(&self.0, point, &mut best);
        best.1
    }
}

fn arrange(samples: &mut [Sample]) {
    if samples.len() > 1 {
        let positions = samples.iter().map(|sample| sample.position);
        let axis = (positions.clone().fold(Vec3::MIN, Vec3::max) - positions.fold(Vec3::MAX, Vec3::min))
            .max_position();
        let (before, middle, after) = samples.select_nth_unstable_by(samples.len() / 2, |one, other| {
            one.position[axis].total_cmp(&other.position[axis])
        });
        middle.axis = axis;
        arrange(before);
        arrange(after);
    }
}

fn search(samples: &[Sample], point: Vec3, best: &mut (f32, Sample)) {
    let (before, [middle, after @ ..]) = samples.split_at(samples.len() / 2) else { return };
    let square = middle.position.distance_squared(point);
    let beyond = (point - middle.position)[middle.axis];
    if square < best.0 {
        *best = (square, *middle);
    }
    let [near, far] = if beyond < 0.0 { [before, after] } else { [after, before] };
    search(near, point, best);
    // Within twice the least distance is near enough, and far quicker for a point well off the surface.
    if 4.0 * beyond * beyond < best.0 {
        search(far, point, best);
    }
}
