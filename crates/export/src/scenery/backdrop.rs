//! The land round the terrain, as one coarse mesh.

use burysu_geometry::{AlphaMode, Texturing, Wrap};
use glam::{Vec2, Vec3Swizzles};

use crate::look::SurroundRing;
use crate::shape::{ExportMesh, MeshObject, Part, Purpose};

/// Vertices along each side of a loop round the terrain.
const ALONG: u32 = 128;
/// Each loop is this much wider than the last, which keeps the cells about square.
const GROWTH: f32 = 1.02;

/// It begins at the edge of the terrain as that is written, and has a part for each ring.
pub(super) fn object(
    rings: &[SurroundRing],
    ground: &dyn Fn(Vec2) -> f32,
    extent: Vec2,
) -> Option<MeshObject> {
    let mut inner = 1.0;
    let mut parts = Vec::new();
    for (number, ring) in rings.iter().enumerate() {
        let covered = ring.field.grid.extent();
        let outer = (covered / extent).min_element();
        let loops = ((outer / inner).ln() / GROWTH.ln()).ceil() as u32;
        let mut part = Part {
            pictures: ring.colours.clone().into(),
            texturing: Texturing::new(None, [Wrap::Clamp; 2], AlphaMode::Opaque),
            is_ground: true,
            ..Part::default()
        };
        // One more loop is tucked under what lies within, so that no crack shows the sky.
        for step in -1..=loops as i32 {
            let span = inner * (outer / inner).powf(step as f32 / loops as f32);
            for place in (0..=4 * ALONG).map(|at| on_square(at) * extent * span) {
                let within = || {
                    number.checked_sub(1).map_or_else(|| ground(place), |at| rings[at].field.height(place))
                };
                let y = match step {
                    -1 => within() - extent.max_element() * 0.01,
                    0 => within(),
                    _ => ring.field.height(place),
                };
                part.positions.push(place.extend(y).xzy());
                part.in_picture.push(place / covered + 0.5);
            }
        }
        part.join_rows(0, 4 * ALONG + 1);
        part.smooth();
        // The tuck is no part of the ground's slope.
        part.normals
            .copy_within(2 * (4 * ALONG as usize + 1)..3 * (4 * ALONG as usize + 1), 4 * ALONG as usize + 1);
        parts.push(part);
        inner = outer;
    }
    (!parts.is_empty())
        .then(|| MeshObject::in_place("backdrop", ExportMesh::of_parts(parts), Purpose::Scenery))
}

/// Round a square that is one wide, eastward along its south side first.
fn on_square(step: u32) -> Vec2 {
    let along = Vec2::new((step % ALONG) as f32 / ALONG as f32 - 0.5, 0.5);
    (0..step / ALONG).fold(along, |place, _| -place.perp())
}
