//! The ground in front of a camera that stands on it, as a thin skin with a fine picture.

use burysu_geometry::{AlphaMode, Texturing, Wrap};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::drape::lift_clear;
use crate::look::CloseUp;
use crate::picture::{Picture, linear, srgb};
use crate::scene::MaterialMaps;
use crate::shape::{ExportMesh, MeshObject, Part, Purpose};

const CELLS: u32 = 96;
/// In metres.
const CLEARANCE: f32 = 0.01;

/// `extent` is the terrain's.
pub(super) fn object(
    close_up: &CloseUp,
    material: &MaterialMaps,
    ground: &dyn Fn(Vec2) -> f32,
    extent: Vec2,
) -> MeshObject {
    let place_of = |share: Vec2| close_up.centre + (share - 0.5) * close_up.pictures.size;
    let mut pictures = close_up.pictures.of_part();
    pictures.colour =
        Some(faded(&close_up.pictures.colour, |share| colour_at(material, place_of(share) / extent + 0.5)));
    let mut part = Part {
        pictures,
        texturing: Texturing::new(None, [Wrap::Clamp; 2], AlphaMode::Opaque),
        is_ground: true,
        ..Part::default()
    };
    for at in 0..(CELLS + 1).pow(2) {
        let share = UVec2::new(at % (CELLS + 1), at / (CELLS + 1)).as_vec2() / CELLS as f32;
        part.positions.push(place_of(share).extend(ground(place_of(share))).xzy());
        part.in_picture.push(share);
    }
    part.join_rows(0, CELLS + 1);
    lift_clear(&mut part.positions, &part.triangles, ground, CLEARANCE);
    part.smooth();
    MeshObject::in_place("near ground", ExportMesh::of_parts([part]), Purpose::Scenery)
}

/// The picture, turning towards its rim into the colours that lie beyond.
fn faded(picture: &Picture, beyond: impl Fn(Vec2) -> Vec3) -> Picture {
    /// Of its radius.
    const RIM: f32 = 0.4;
    let [side, _] = picture.sides();
    let pixel = |(at, &own): (u32, &[u8; 4])| {
        let share = (UVec2::new(at % side, at / side).as_vec2() + 0.5) / side as f32;
        let out = ((share.distance(Vec2::splat(0.5)) * 2.0 - 1.0) / RIM + 1.0).min(1.0);
        if out > 0.0 { srgb(linear(own).lerp(beyond(share), out), 255) } else { own }
    };
    Picture::jpeg(None, picture.sides(), (0..).zip(picture.pixels()).map(pixel).collect())
}

/// Of the terrain, at a share of its width and its length.
fn colour_at(material: &MaterialMaps, share: Vec2) -> Vec3 {
    let cells = UVec2::from(material.sides) - 1;
    let place = share.clamp(Vec2::ZERO, Vec2::ONE) * cells.as_vec2();
    let cell = place.as_uvec2().min(cells - 1);
    let within = place - cell.as_vec2();
    let at = |east: u32, south: u32| {
        linear(material.colours[((cell.y + south) * material.sides[0] + cell.x + east) as usize])
    };
    at(0, 0).lerp(at(1, 0), within.x).lerp(at(0, 1).lerp(at(1, 1), within.x), within.y)
}
