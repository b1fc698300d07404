//! Bends a grown mesh into another shape of its species. The triangles stay the same, so one draw serves them all.

use glam::Vec3;

/// Lengths are in heights of the plant. All but bark is widened by `girth` at the ground, and by `flare` more
/// at the top.
#[derive(Clone, Copy, Debug)]
pub enum Warp {
    Scale {
        girth: f32,
        flare: f32,
        height: f32,
    },
    /// Holds the crown higher on a longer trunk, and then scales.
    LiftCrown {
        girth: f32,
        flare: f32,
        lift: f32,
        height: f32,
    },
    /// Draws the crown out and lowers it, on the same trunk.
    StretchCrown {
        girth: f32,
        flare: f32,
        stretch: f32,
        drop: f32,
    },
    /// Curves the trunk sideways, and carries along whatever is above `up_to`.
    Lean {
        by: f32,
        up_to: f32,
    },
    /// Takes a share out of whatever is below `up_to`.
    Shorten {
        by: f32,
        up_to: f32,
    },
}

impl Warp {
    /// In a level of detail without a trunk, a crown must stay on the ground.
    pub(crate) fn apply(self, point: Vec3, is_bark: bool, has_trunk: bool) -> Vec3 {
        let rise = point.y;
        let widened = |girth: f32, flare: f32| if is_bark { point } else { point * (girth + flare * rise) };
        match self {
            Self::Scale { girth, flare, height } => widened(girth, flare).with_y(rise * height),
            Self::LiftCrown { girth, flare, lift, height } => {
                let lifted = match (is_bark, has_trunk) {
                    (true, _) => rise * (1.0 + lift),
                    (false, true) => rise + (1.0 - rise) * lift,
                    (false, false) => rise,
                };
                widened(girth, flare).with_y(lifted * height)
            }
            Self::StretchCrown { .. } if is_bark => point,
            Self::StretchCrown { girth, flare, stretch, drop } => {
                widened(girth, flare).with_y(rise * stretch - drop)
            }
            Self::Lean { by, up_to } => point + Vec3::X * by * rise.min(up_to).powi(2),
            Self::Shorten { by, up_to } => point.with_y(rise - by * rise.min(up_to)),
        }
    }
}
