//! Keeps a mesh that lies on the terrain from dipping under it.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// Raises the corners of these triangles until they lie `clearance` over the ground, at them and between them.
pub(super) fn lift_clear(
    positions: &mut [Vec3],
    triangles: &[[u32; 3]],
    ground: &dyn Fn(Vec2) -> f32,
    clearance: f32,
) {
    /// A triangle is probed at the corners of so many smaller ones a side.
    const STEPS: u8 = 4;
    let lack = |point: Vec3| (ground(point.xz()) + clearance - point.y).max(0.0);
    for &corner in triangles.as_flattened() {
        positions[corner as usize].y += lack(positions[corner as usize]);
    }
    let mut lifts = vec![0.0_f32; positions.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|at| positions[at as usize]);
        let probes = (0..=STEPS)
            .flat_map(|one| (0..=STEPS - one).map(move |other| (f32::from(one), f32::from(other))));
        let most = probes
            .map(|(one, other)| lack(a + ((b - a) * one + (c - a) * other) / f32::from(STEPS)))
            .fold(0.0, f32::max);
        triangle.iter().for_each(|&at| lifts[at as usize] = lifts[at as usize].max(most));
    }
    positions.iter_mut().zip(lifts).for_each(|(position, lift)| position.y += lift);
}
