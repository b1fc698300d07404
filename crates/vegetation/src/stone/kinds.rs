//! The kinds of stone that the land has. The figures were tuned by eye.

use glam::vec2;

use super::{Fractured, Patch, Stone, StoneForm, Worn};

const CRAG_TRIANGLES: [usize; 5] = [8000, 2200, 420, 150, 14];

const MASSIVE: Fractured = Fractured {
    radii: vec2(0.55, 0.45),
    taper: 0.42,
    root: 0.5,
    block_height: 1.4,
    joint_scatter: 0.3,
    bed_scatter: 0.45,
    side_relief: 0.11,
    top_relief: 0.18,
    squareness: 0.25,
    chipping: 0.14,
};

/// Buttresses and pinnacles, as of granite or thick limestone.
pub const MASSIVE_CRAG: Stone = Stone { form: StoneForm::Fractured(MASSIVE), triangles: CRAG_TRIANGLES };

/// Level ledges and overhangs, as of sandstone.
pub const BEDDED_CRAG: Stone = Stone {
    form: StoneForm::Fractured(Fractured {
        radii: vec2(0.6, 0.5),
        taper: 0.36,
        block_height: 0.5,
        joint_scatter: 0.3,
        bed_scatter: 0.02,
        side_relief: 0.06,
        top_relief: 0.1,
        squareness: 0.3,
        chipping: 0.1,
        ..MASSIVE
    }),
    triangles: CRAG_TRIANGLES,
};

/// An angular block that has fallen from a cliff.
pub const FALLEN_BLOCK: Stone = Stone {
    form: StoneForm::Fractured(Fractured {
        radii: vec2(0.85, 0.6),
        taper: 0.15,
        root: 0.35,
        block_height: 0.8,
        joint_scatter: 0.3,
        bed_scatter: 0.2,
        side_relief: 0.02,
        top_relief: 0.02,
        squareness: 0.0,
        chipping: 0.1,
    }),
    triangles: [1000, 320, 110, 60, 14],
};

pub const BOULDER: Stone = Stone {
    form: StoneForm::Worn(Worn { radii: vec2(1.0, 0.75), sunk: 0.3, sharpness: 26, lumps: 0.025 }),
    triangles: [1500, 400, 110, 40, 14],
};

/// Angular stones, close together.
pub const SCREE: Stone = Stone {
    form: StoneForm::Patch(Patch { count: 110, radius: 4.5, grading: 0.3, wear: 0.0 }),
    triangles: [1600, 640, 220, 70, 14],
};

/// Worn stones, scattered.
pub const PEBBLES: Stone = Stone {
    form: StoneForm::Patch(Patch { count: 40, radius: 4.5, grading: 0.5, wear: 0.75 }),
    triangles: [900, 360, 130, 50, 14],
};
