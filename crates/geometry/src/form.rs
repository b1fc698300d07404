//! The exact shapes. Each is 1 m across and centred on its origin.

use glam::{DVec2, DVec3, Vec3Swizzles};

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

pub(crate) const TORUS_RING: f64 = 0.375;
pub(crate) const TORUS_TUBE: f64 = 0.125;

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
        let (place, pace) = (origin.xz(), direction.xz());
        let crossings = match self {
            Self::Sphere => {
                roots(direction.length_squared(), origin.dot(direction), origin.length_squared() - 0.25)
                    .map(Some)
                    .to_vec()
            }
            Self::Cube => {
                let (one, other) = ((-0.5 - origin) / direction, (0.5 - origin) / direction);
                let (enter, leave) = (one.min(other).max_element(), one.max(other).min_element());
                [enter, leave].map(|travel| (enter <= leave).then_some(travel)).to_vec()
            }
            Self::Cylinder => [
                wall(roots(pace.length_squared(), place.dot(pace), place.length_squared() - 0.25)),
                [cap(-0.5), cap(0.5)],
            ]
            .concat(),
            Self::Cone => {
                let (radius, narrowing) = ((0.5 - origin.y) * 0.5, -direction.y * 0.5);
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
        let gap = (DVec2::new(point.xz().length() - TORUS_RING, point.y).length() - TORUS_TUBE).abs();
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
