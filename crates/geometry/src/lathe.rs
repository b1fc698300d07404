//! Triangles for the exact shapes.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::form::{TORUS_RING, TORUS_TUBE};
use crate::{Form, Mesh, Vertex};

/// How far the triangles of an endless plane reach.
const HORIZON: f32 = 300_000.0;

impl Form {
    pub(crate) fn mesh(self, level: usize) -> Mesh {
        let (mut mesh, sides) = (Mesh::default(), [96, 28, 10][level]);
        // `profile` gives the radius and the height, then the same parts of the normal.
        let mut turn = |steps: u32, profile: &dyn Fn(f32) -> [Vec2; 2]| {
            mesh.sheet([sides + 1, steps + 1], |side, step| {
                let around = Vec2::from_angle((side % sides) as f32 / sides as f32 * TAU);
                let [position, normal] = profile(step as f32 / steps as f32)
                    .map(|part| Vec3::new(part.x * around.x, part.y, part.x * around.y));
                Vertex::new(position, normal, Vec3::ONE)
            });
        };
        let cap = |height: f32, up: f32| move |share: f32| [Vec2::new(share * 0.5, height), Vec2::Y * up];
        let rings = [4, 1, 1][level];
        match self {
            Self::Sphere => turn(sides / 2, &|share| {
                [0.5, 1.0].map(|length| Vec2::from_angle((share - 0.5) * PI) * length)
            }),
            Self::Cylinder => {
                turn(rings, &|share| [Vec2::new(0.5, share - 0.5), Vec2::X]);
                turn(rings, &cap(-0.5, -1.0));
                turn(rings, &cap(0.5, 1.0));
            }
            Self::Cone => {
                // Rings crowd towards the tip, where the normal turns fastest.
                turn(rings * 2, &|share| {
                    [Vec2::new(0.5 * share * share, 0.5 - share * share), Vec2::new(2.0, 1.0)]
                });
                turn(rings, &cap(-0.5, -1.0));
            }
            Self::Torus => turn(sides / 2 / 4 * 4, &|share| {
                let out = Vec2::from_angle(share * TAU);
                [Vec2::X * TORUS_RING as f32 + out * TORUS_TUBE as f32, out]
            }),
            Self::Disc => turn(1, &cap(0.0, 1.0)),
            // Rings of growing width keep depth precise near the middle, which follows the camera.
            Self::Plane => turn(12, &|share| [Vec2::X * (HORIZON.powf(share) - 1.0), Vec2::Y]),
            Self::Cube => {
                for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                    let (along, cells) = (Vec3::new(normal.y, normal.z, normal.x), [8, 1, 1][level]);
                    mesh.sheet([cells + 1; 2], |column, row| {
                        let within = Vec2::new(column as f32, row as f32) / cells as f32 - 0.5;
                        Vertex::new(
                            normal * 0.5 + along * within.x + along.cross(normal) * within.y,
                            normal,
                            Vec3::ONE,
                        )
                    });
                }
            }
        }
        mesh
    }
}
