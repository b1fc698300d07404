use burysu_geometry::Mesh;
use glam::{Vec2, Vec3};

use super::block::{Block, Face, Plane};
use super::{Stone, kinds};
use crate::random::Random;

const SOLIDS: [Stone; 4] = [kinds::MASSIVE_CRAG, kinds::BEDDED_CRAG, kinds::FALLEN_BLOCK, kinds::BOULDER];
const PATCHES: [Stone; 2] = [kinds::SCREE, kinds::PEBBLES];

fn volume(block: &Block) -> f32 {
    block.faces.iter().map(|face| face.area() * face.plane.offset / 3.0).sum()
}

#[test]
fn a_cut_shares_a_block_between_two_closed_halves() {
    let mut random = Random::new(1);
    for _ in 0..50 {
        let mut whole = Block::cuboid(Vec3::NEG_ONE, Vec3::ONE);
        for _ in 0..6 {
            let plane = Plane::through(whole.middle(), random.direction());
            let halves = [plane, plane.flipped()].map(|plane| {
                let mut half = whole.clone();
                half.cut(plane);
                half
            });
            assert!((volume(&halves[0]) + volume(&halves[1]) - volume(&whole)).abs() < 1e-3);
            [whole, _] = halves;
            let unclosed: Vec3 = whole.faces.iter().map(|face: &Face| face.plane.normal * face.area()).sum();
            assert!(unclosed.length() < 1e-3);
        }
    }
}

#[test]
fn every_level_keeps_to_its_triangles_and_is_the_same_each_time() {
    for stone in SOLIDS.iter().chain(&PATCHES) {
        for (level, most) in stone.triangles.into_iter().enumerate() {
            let mesh = stone.grow(7, level);
            assert!((most / 3..=most).contains(&mesh.triangles.len()), "{stone:?}, level {level}");
            assert!(mesh.vertices.iter().all(|vertex| vertex.position.is_finite()));
            assert_eq!(mesh.vertices, stone.grow(7, level).vertices);
        }
        assert_ne!(stone.grow(7, 3).vertices, stone.grow(8, 3).vertices);
    }
}

const SIDE: usize = 48;

/// What is seen of a mesh above the ground, looking along X or Z: for each pixel that it covers, whether the nearest
/// triangle faces the eye.
fn seen(mesh: &Mesh, towards_eye: Vec3) -> Vec<Option<bool>> {
    let right = Vec3::Y.cross(towards_eye);
    let mut nearest = vec![(f32::MIN, None); SIDE * SIDE];
    for &triangle in &mesh.triangles {
        let corners = mesh.corners(triangle);
        let flat = corners.map(|at| Vec2::new(at.dot(right) / 3.0 + 0.5, at.y / 1.5) * SIDE as f32);
        let area = (flat[1] - flat[0]).perp_dot(flat[2] - flat[0]);
        let [low, high] = [flat[0].min(flat[1]).min(flat[2]), flat[0].max(flat[1]).max(flat[2])];
        let span = |axis: usize| low[axis] as usize..(high[axis] as usize + 1).min(SIDE);
        for (x, y) in span(0).flat_map(|x| span(1).map(move |y| (x, y))) {
            let from = flat.map(|corner| corner - Vec2::new(x as f32 + 0.5, y as f32 + 0.5));
            let shares = Vec3::from([1, 2, 0].map(|n| from[n].perp_dot(from[(n + 1) % 3]) / area));
            let depth = shares.dot(corners.map(|at| at.dot(towards_eye)).into());
            if shares.min_element() >= 0.0 && depth > nearest[y * SIDE + x].0 {
                nearest[y * SIDE + x] = (depth, Some(area > 0.0));
            }
        }
    }
    nearest.into_iter().map(|(_, is_facing)| is_facing).collect()
}

#[test]
fn solid_stones_show_no_holes_and_keep_their_outline_from_level_to_level() {
    for (stone, seed) in SOLIDS.iter().flat_map(|stone| [(stone, 1), (stone, 2)]) {
        let levels = [0, 1, 2, 3, 4].map(|level| stone.grow(seed, level));
        assert!((0.8..1.3).contains(&levels[0].bounds()[1].y), "{stone:?} is not one unit tall");
        for towards_eye in [Vec3::X, Vec3::NEG_Z] {
            let views = levels.each_ref().map(|mesh| seen(mesh, towards_eye));
            for view in &views {
                assert!(!view.contains(&Some(false)), "{stone:?} shows its inside");
            }
            for (level, pair) in views.windows(2).enumerate() {
                let pixels = || {
                    pair[0]
                        .iter()
                        .zip(&pair[1])
                        .map(|(fine, coarse)| fine.is_some() as u8 + coarse.is_some() as u8)
                };
                let shared =
                    pixels().filter(|&n| n == 2).count() as f32 / pixels().filter(|&n| n > 0).count() as f32;
                assert!(shared > 0.7, "{stone:?}: levels from {level} share {shared}");
            }
        }
    }
}
