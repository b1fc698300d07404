//! The exact shapes, and triangles for them. Each is 1 m across and centred on its origin.

use std::f32::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::{Mesh, Vertex};

/// An exact shape. Shaders know each by its position here, in `csg.wgsl`, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Sphere,
    Cube,
    Cylinder,
    /// Its tip is up.
    Cone,
    /// It lies flat, and its tube is a quarter of a metre thick.
    Torus,
    /// Level and round.
    Disc,
    /// Level, and without end.
    Plane,
}

const TORUS_RING: f64 = 0.375;
const TORUS_TUBE: f64 = 0.125;
/// How far the triangles of an endless plane reach.
const HORIZON: f32 = 300_000.0;

impl Form {
    pub fn contains(self, point: DVec3) -> bool {
        self.distance(point) < 0.0
    }

    /// No more than the distance to the surface, and negative inside. A disc and a plane have no inside.
    pub fn distance(self, point: DVec3) -> f64 {
        let out = point.xz().length();
        match self {
            Self::Sphere => point.length() - 0.5,
            Self::Cube => point.abs().max_element() - 0.5,
            Self::Cylinder => out.max(point.y.abs()) - 0.5,
            Self::Cone => (-0.5 - point.y).max((out - (0.5 - point.y) * 0.5) / 1.25_f64.sqrt()),
            Self::Torus => DVec2::new(out - TORUS_RING, point.y).length() - TORUS_TUBE,
            Self::Disc | Self::Plane => point.y.abs(),
        }
    }

    /// How many lengths of `direction` a ray travels to the surface.
    pub fn hit(self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let at = |travel: f64| origin + direction * travel;
        let cap = |level: f64| {
            Some((level - origin.y) / direction.y).filter(|&travel| at(travel).xz().length() <= 0.5)
        };
        let wall =
            |roots: [f64; 2]| roots.map(|travel| Some(travel).filter(|&travel| at(travel).y.abs() <= 0.5));
        let place = origin.xz();
        let pace = direction.xz();
        let crossings = match self {
            Self::Sphere => {
                roots(direction.length_squared(), origin.dot(direction), origin.length_squared() - 0.25)
                    .map(Some)
                    .to_vec()
            }
            Self::Cube => {
                let one = (-0.5 - origin) / direction;
                let other = (0.5 - origin) / direction;
                let enter = one.min(other).max_element();
                let leave = one.max(other).min_element();
                [enter, leave].map(|travel| (enter <= leave).then_some(travel)).to_vec()
            }
            Self::Cylinder => [
                wall(roots(pace.length_squared(), place.dot(pace), place.length_squared() - 0.25)),
                [cap(-0.5), cap(0.5)],
            ]
            .concat(),
            Self::Cone => {
                let radius = (0.5 - origin.y) * 0.5;
                let narrowing = -direction.y * 0.5;
                let squares = [
                    pace.dot(pace) - narrowing * narrowing,
                    place.dot(pace) - radius * narrowing,
                    place.dot(place) - radius * radius,
                ];
                [wall(roots(squares[0], squares[1], squares[2])), [cap(-0.5), None]].concat()
            }
            Self::Torus => vec![torus(origin, direction)],
            Self::Disc => vec![cap(0.0)],
            Self::Plane => vec![Some(-origin.y / direction.y)],
        };
        crossings
            .into_iter()
            .flatten()
            .filter(|travel| travel.is_finite() && *travel >= 0.0)
            .min_by(f64::total_cmp)
    }

    /// Its triangles at a level of detail. All but the cube are a profile turned about the upright axis.
    pub(crate) fn mesh(self, level: usize) -> Mesh {
        let mut mesh = Mesh::default();
        let sides = [96, 28, 10][level];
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
                    let along = Vec3::new(normal.y, normal.z, normal.x);
                    let cells = [8, 1, 1][level];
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

/// Of `a t² + 2 half_b t + c`; NaN if there are none.
fn roots(a: f64, half_b: f64, c: f64) -> [f64; 2] {
    let far = -half_b - (half_b * half_b - a * c).sqrt().copysign(half_b);
    [far / a, c / far]
}

/// Steps by the distance to the surface, which never overshoots it.
fn torus(origin: DVec3, direction: DVec3) -> Option<f64> {
    let mut travel = 0.0;
    for _ in 0..2000 {
        let point = origin + direction * travel;
        let gap = Form::Torus.distance(point).abs();
        if gap < 1e-7 {
            return Some(travel);
        }
        if point.length() > 1.0 && point.dot(direction) > 0.0 {
            break;
        }
        travel += gap / direction.length();
    }
    None
}
