//! A flower and a rock, for layers that have no model of their own.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::{Mesh, Model, Vertex};

const GREEN: Vec3 = Vec3::new(0.07, 0.16, 0.03);

fn outward(turns: f32) -> Vec3 {
    let Vec2 { x, y } = Vec2::from_angle(turns * TAU);
    Vec3::new(x, 0.0, y)
}

pub fn flower_model() -> Model {
    Model::of_levels([(9, 2), (6, 1), (4, 0)].map(|(petals, leaves)| {
        let mut mesh = Mesh::default();
        let mut blade = |root: Vec3, along: Vec3, width: f32, albedo: Vec3| {
            let side = along.cross(Vec3::Y).normalize() * width;
            let corners = [root, root + along * 0.6 + side, root + along * 0.6 - side, root + along];
            mesh.sheet([2, 2], |column, row| {
                Vertex::new(corners[(2 * row + column) as usize], side.cross(along), albedo)
            });
        };
        for out in (0..petals).map(|petal| outward(petal as f32 / petals as f32)) {
            blade(Vec3::Y * 0.9, out * 0.3 + Vec3::Y * 0.1, 0.6 / petals as f32, Vec3::new(0.75, 0.1, 0.12));
        }
        for leaf in 0..leaves {
            blade(
                Vec3::Y * (0.2 + 0.15 * leaf as f32),
                outward(leaf as f32 * 0.45) * 0.28 + Vec3::Y * 0.2,
                0.06,
                GREEN,
            );
        }
        let stem = [
            (0.0, 0.018, GREEN),
            (0.88, 0.014, GREEN),
            (0.94, 0.07, Vec3::new(0.8, 0.55, 0.05)),
            (0.98, 0.0, Vec3::new(0.8, 0.55, 0.05)),
        ];
        mesh.sheet([4, 2 + leaves], |side, ring| {
            let (height, radius, albedo) = stem[ring as usize];
            let out = outward(side as f32 / 3.0);
            Vertex::new(out * radius + Vec3::Y * height, out + Vec3::Y * 0.5, albedo)
        });
        mesh
    }))
}

pub fn rock_model() -> Model {
    Model::of_levels([[12, 5], [7, 3], [5, 1]].map(|[sides, rings]| {
        let mut mesh = Mesh::default();
        mesh.sheet([sides + 1, rings + 1], |side, ring| {
            let (level, rise) = (ring as f32 / rings as f32 * PI * 0.5).sin_cos();
            let out = outward(side as f32 / sides as f32) * level.powf(0.6) + Vec3::Y * rise.max(0.0);
            let lumps = (out * 4.1 + Vec3::new(1.0, 2.0, 4.0)).map(f32::sin);
            let normal = out + lumps * 0.35;
            Vertex::new(
                out * Vec3::new(1.0, 0.9, 0.75) * (1.0 + 0.09 * lumps.element_sum()),
                normal,
                Vec3::new(0.23, 0.21, 0.19),
            )
        });
        mesh
    }))
}
