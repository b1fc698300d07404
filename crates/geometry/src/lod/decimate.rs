//! Fewer triangles for opaque surfaces, by meshoptimizer's edge collapses.

use glam::{Vec2, Vec3};
use meshoptimizer_rs::{Positions, SimplifyOptions, SimplifySettings, Workspace, simplify};

use super::nearest::Samples;
use super::raster::{View, facing};
use crate::pieces::welded;
use crate::{Image, Mesh, PICTURE_SIDE, Texturing, Vertex};

const SIDE: usize = PICTURE_SIDE as usize;
/// The outline is compared in bands of height, or a lost trunk would not show beside a crown.
const BANDS: usize = 8;
/// How far a surface that keeps its seams may move, as a share of its size.
const SEAMED_ERROR: f32 = 0.02;
/// How much of the whole outline's cover a level may have. Beyond this, the change of level shows.
const COVER: std::ops::Range<f32> = 0.85..1.15;
/// Each band keeps this share of its cover, less a few pixels of rounding.
const BAND_COVER: f32 = 0.6;
const BAND_SLACK: f32 = 4.0;

/// `None` if so few triangles cannot keep the outline. It may add a picture.
pub(super) fn decimated(source: &Mesh, most: usize, pictures: &mut Vec<Image>) -> Option<Mesh> {
    let outline = Outline::of(source);
    let collapsed = |mesh: &Mesh, target_error| {
        let positions = Vec::from_iter(mesh.vertices.iter().map(|vertex| vertex.position.to_array()));
        let settings =
            SimplifySettings { target_index_count: 3 * most, target_error, options: SimplifyOptions::EMPTY };
        let kept = simplify(
            mesh.triangles.as_flattened(),
            Positions::from_packed(&positions),
            settings,
            &mut Workspace::default(),
        )
        .ok()?;
        Some(mesh.subset(kept.indices.as_chunks().0))
            .filter(|mesh| mesh.triangles.len() <= most && outline.fits(mesh))
    };
    // The first way keeps the seams of pictures and normals, so the pictures still fit. Many seams prevent it.
    collapsed(source, SEAMED_ERROR).or_else(|| {
        let welded = welded(source);
        let seamless = Vec::from_iter(
            source.triangles.iter().map(|triangle| triangle.map(|index| welded[index as usize])),
        );
        Some(repainted(&collapsed(&source.subset(&seamless), 1.0)?, source, pictures))
    })
}

/// How many pixels a mesh covers in each band, from three sides, and last from above.
struct Outline {
    views: [View; 4],
    cover: [f32; BANDS + 1],
}

impl Outline {
    fn of(mesh: &Mesh) -> Self {
        let views = [[15.0, 0.0], [75.0, 0.0], [135.0, 0.0], [0.0, 90.0]].map(|[bearing, elevation]| {
            View::round(
                mesh.vertices.iter().map(|vertex| vertex.position),
                facing(bearing, elevation),
                128,
                0.0,
            )
        });
        Self { cover: Self::cover(&views, mesh), views }
    }

    fn cover(views: &[View; 4], mesh: &Mesh) -> [f32; BANDS + 1] {
        let mut cover = [0.0; BANDS + 1];
        let mut plain = mesh.clone();
        plain.vertices.iter_mut().for_each(|vertex| vertex.texturing = Texturing::default());
        for (number, view) in views.iter().enumerate() {
            let silhouette = view.silhouette(&plain, &[]);
            for (band, pixels) in silhouette.chunks(silhouette.len() / BANDS).enumerate() {
                cover[if number < 3 { band } else { BANDS }] +=
                    pixels.iter().filter(|&&is_covered| is_covered).count() as f32;
            }
        }
        cover
    }

    fn fits(&self, mesh: &Mesh) -> bool {
        let cover = Self::cover(&self.views, mesh);
        let share = cover.iter().sum::<f32>() / self.cover.iter().sum::<f32>();
        COVER.contains(&share)
            && cover.iter().zip(self.cover).all(|(new, old)| *new >= old * BAND_COVER - BAND_SLACK)
    }
}

/// Gives each triangle a cell of a new picture, with the colours of the nearest parts of the source.
fn repainted(shape: &Mesh, source: &Mesh, pictures: &mut Vec<Image>) -> Mesh {
    let across = (shape.triangles.len() as f32).sqrt().ceil() as usize;
    let cell = (SIDE / across.max(1)).min(32);
    let samples = Samples::of(source, pictures, shape.triangles.len() * cell * cell / 3);
    let mut mesh = Mesh::default();
    let mut picture = vec![[255; 4]; SIDE * SIDE];
    // The corners lie on the middles of pixels, so filtering reads nothing of the next cell.
    let span = (cell - 1) as f32;
    for (number, &triangle) in shape.triangles.iter().enumerate() {
        let [a, b, c] = shape.corners(triangle);
        let [left, top] = [number % across * cell, number / across * cell];
        for (column, row) in
            (0..cell).flat_map(|row| (0..cell.min(cell + 1 - row)).map(move |column| (column, row)))
        {
            let point = a + ((b - a) * column as f32 + (c - a) * row as f32) / span;
            picture[(top + row) * SIDE + left + column] = samples.nearest(point).colour;
        }
        let face = (b - a).cross(c - a).normalize_or(Vec3::Y);
        let middle = (a + b + c) / 3.0;
        mesh.triangles.push([0, 1, 2].map(|corner| 3 * number as u32 + corner));
        for (position, place) in [(a, Vec2::ZERO), (b, Vec2::X), (c, Vec2::Y)] {
            let near = samples.nearest(position.lerp(middle, 0.2)).normal;
            let normal = if near.dot(face).abs() > 0.5 { near * near.dot(face).signum() } else { face };
            mesh.vertices.push(Vertex {
                texturing: Texturing::default().with_picture(Some(pictures.len())),
                in_picture: (Vec2::new(left as f32, top as f32) + 0.5 + place * span) / SIDE as f32,
                ..Vertex::new(position, normal, Vec3::ONE)
            });
        }
    }
    pictures.push(picture);
    mesh
}
