//! One point of a layout.

/// x, y and z of the position, then of the normal. A file without normals gives zeros.
pub type LayoutPoint = [f32; 6];
