use glam::{Vec2, Vec3};

use super::raster::{View, facing};
use super::*;
use crate::{Form, PICTURE_SIDE, Texturing, Vertex, Wrap};

const GREEN: [u8; 4] = [60, 140, 40, 255];
const BROWN: [u8; 4] = [120, 80, 50, 255];

/// A round leaf on clear black, and bark.
fn pictures() -> [Image; 2] {
    let side = PICTURE_SIDE as usize;
    let is_leaf =
        |at: usize| Vec2::new((at % side) as f32, (at / side) as f32).distance(Vec2::splat(256.0)) < 220.0;
    [(0..side * side).map(|at| if is_leaf(at) { GREEN } else { [0; 4] }).collect(), vec![BROWN; side * side]]
}

/// 10 m tall, with a bare trunk up to 3 m. Opaque leaves take their colour from the middle of the picture.
fn tree(leaves: u32, alpha: AlphaMode) -> Mesh {
    let mut mesh = Form::Cylinder.mesh(1);
    for vertex in &mut mesh.vertices {
        vertex.position = (vertex.position + Vec3::Y * 0.5) * Vec3::new(0.5, 6.0, 0.5);
        vertex.texturing = Texturing::default().with_picture(Some(1));
    }
    let width = 12.0 / (leaves as f32).sqrt();
    for leaf in 0..leaves {
        let random =
            |salt: u32| Vec3::from([0, 1, 2].map(|axis| chance(leaf, 10 + 3 * salt + axis))) * 2.0 - 1.0;
        let middle = Vec3::Y * 6.8 + random(0).normalize() * chance(leaf, 9).cbrt() * 2.8;
        let normal = random(1).normalize();
        let (along, across) = normal.any_orthonormal_pair();
        mesh.sheet([2, 2], |column, row| {
            let place = Vec2::new(column as f32, row as f32);
            Vertex {
                texturing: Texturing::new(Some(0), [Wrap::Clamp; 2], alpha),
                in_picture: if alpha == AlphaMode::Opaque { Vec2::splat(0.5) } else { place },
                ..Vertex::new(
                    middle + (along * (place.x - 0.5) + across * (place.y - 0.5)) * width,
                    normal,
                    Vec3::ONE,
                )
            }
        });
    }
    mesh
}

/// The pixels covered and their mean colour, from where the cards were not fitted, in a range of heights.
fn measure(model: &Model, level: usize, elevation: f32, heights: std::ops::Range<f32>) -> (f32, Vec3) {
    let mut count = 0.0;
    let mut sum = Vec3::ZERO;
    for bearing in [25.0, 170.0, 250.0] {
        let view = View::round(model.corners().into_iter(), facing(bearing, elevation), 160, 8.0);
        let mut nearest = vec![None::<(f32, Vec3)>; view.side.pow(2)];
        for &triangle in &model.levels[level].triangles {
            view.draw((&model.levels[level], &model.pictures), triangle, |pixel, nearness, colour| {
                let height = view.low.y + view.size.y * (pixel / view.side) as f32 / view.side as f32;
                if heights.contains(&height) && nearest[pixel].is_none_or(|(other, _)| other < nearness) {
                    nearest[pixel] = Some((nearness, colour.truncate()));
                }
            });
        }
        nearest.into_iter().flatten().for_each(|(_, colour)| (count, sum) = (count + 1.0, sum + colour));
    }
    (count, sum / count * 255.0)
}

#[track_caller]
fn assert_alike(model: &Model, name: &str, views: &[(f32, std::ops::Range<f32>, f32)]) {
    for (level, (most, _)) in (1..).zip(COARSER) {
        assert!(model.levels[level].triangles.len() <= most, "{name}, level {level}");
        for (elevation, heights, slack) in views {
            let [(cover, colour), (true_cover, true_colour)] =
                [level, 0].map(|at| measure(model, at, *elevation, heights.clone()));
            let place = format!("{name}, level {level}, from {elevation}° over {heights:?}");
            assert!((cover / true_cover - 1.0).abs() < *slack, "{place}: {cover} pixels, not {true_cover}");
            assert!(colour.abs_diff_eq(true_colour, 8.0), "{place}: {colour}, not {true_colour}");
        }
    }
}

#[test]
fn every_level_of_a_tree_keeps_its_colour_cover_and_trunk() {
    let cut = AlphaMode::Mask(0.5);
    for (leaves, alpha) in
        [(300, cut), (2500, cut), (20_000, cut), (2500, AlphaMode::Blend), (2500, AlphaMode::Opaque)]
    {
        let model = simplified_model(tree(leaves, alpha), &pictures());
        let views =
            [(0.0, -1.0..11.0, 0.2), (30.0, -9.0..19.0, 0.2), (80.0, -9.0..19.0, 0.3), (0.0, 0.2..2.8, 0.35)];
        assert_alike(&model, &format!("{leaves} leaves, {alpha:?}"), &views);
    }
}

#[test]
fn a_solid_keeps_its_outline_and_its_paint_with_or_without_seams() {
    let side = PICTURE_SIDE as usize;
    let halves = (0..side * side).map(|at| if at < side * side / 2 { GREEN } else { BROWN }).collect();
    let mut ball = Form::Sphere.mesh(0);
    let pictures = [halves];
    for vertex in &mut ball.vertices {
        vertex.texturing = Texturing::new(Some(0), [Wrap::Clamp; 2], AlphaMode::Opaque);
        vertex.in_picture = Vec2::new(0.5, 0.5 - vertex.position.y);
    }
    let mut faceted = Mesh::default();
    ball.triangles.iter().for_each(|&triangle| faceted.append(ball.subset(&[triangle])));
    for (name, mesh) in [("smooth", ball), ("faceted", faceted)] {
        let model = simplified_model(mesh, &pictures);
        assert!(model.levels[1].vertices.iter().all(|vertex| vertex.texturing.alpha() == AlphaMode::Opaque));
        assert_alike(&model, name, &[(0.0, 0.1..1.0, 0.25), (0.0, -1.0..-0.1, 0.25)]);
    }
}

#[test]
fn clear_pixels_lend_no_colour() {
    let model = simplified_model(tree(10, AlphaMode::Mask(0.5)), &pictures());
    assert!(model.pictures[0].iter().all(|pixel| pixel[..3] == GREEN[..3]));
    assert_eq!(model.pictures[0][0][3], 0);
}
