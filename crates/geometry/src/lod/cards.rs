//! Replaces leaves and twigs with a few crossed cards that bear their picture: a billboard cloud.

use glam::{Mat3, Vec2, Vec3};

use super::random::chance;
use super::raster::{View, facing};
use crate::pieces::Piece;
use crate::texture::bleed;
use crate::{AlphaMode, Image, Mesh, PICTURE_SIDE, Texturing, Vertex, Wrap};

/// The bearing and the elevation that each stack of parallel cards faces.
const STACKS: [[f32; 2]; 4] = [[0.0, 0.0], [60.0, 0.0], [120.0, 0.0], [0.0, 90.0]];
/// Where the cover is measured from. Plants are seen mostly from a little above.
const VIEWS: [[f32; 2]; 5] = [[10.0, 5.0], [95.0, 10.0], [200.0, 20.0], [290.0, 35.0], [150.0, 65.0]];
/// A cutoff outside these would swell or thin a trunk too much.
const CUTOFFS: [f32; 2] = [0.1, 0.8];
const SIDE: usize = PICTURE_SIDE as usize;

#[derive(Clone, Copy)]
pub(super) struct Cards {
    /// Cards in each upright stack. It is odd, so that one passes through the trunk.
    pub upright: usize,
    pub level: usize,
    /// Cards along a side of a picture.
    pub across: usize,
}

/// A piece, and whether it is too large to leave off any card.
pub(super) type Part<'a> = (&'a Piece, bool);

impl Cards {
    pub fn triangles(self) -> usize {
        2 * (3 * self.upright + self.level)
    }

    /// Adds the cards' pictures to `pictures`. `foot` is where the trunk stands.
    ///
    /// Each stack shows every part, and several stacks are in sight at once, which would be too dense. So a small
    /// part gets a random alpha on each, and the cutoff is chosen to leave as much cover as the parts had.
    pub fn bake(self, source: &Mesh, parts: &[Part], foot: Vec3, pictures: &mut Vec<Image>) -> Mesh {
        let mut cards = Mesh::default();
        let mut baked = Vec::<Image>::new();
        let side = SIDE / self.across;
        for (stack, [bearing, elevation]) in (0..).zip(STACKS) {
            let axes = facing(bearing, elevation);
            let is_upright = elevation == 0.0;
            // From above, the level stack is seen alone, so it must keep more.
            let spread = if is_upright { 1.0 } else { 0.7 };
            let triangles = (0..).zip(parts).flat_map(|(number, &(piece, is_large))| {
                let alpha = if is_large { 255 } else { 255 - (chance(number, stack) * spread * 247.0) as u8 };
                piece.triangles.iter().map(move |&triangle| (triangle, alpha))
            });
            let (count, pivot) = if is_upright { (self.upright, Some(foot)) } else { (self.level, None) };
            for (depth, slab) in slabs(source, triangles, axes.row(2), count, pivot) {
                let corners = slab.iter().flat_map(|&(triangle, _)| source.corners(triangle));
                let view = View::round(corners, axes, side, 1.0);
                let tile = paint(&view, (source, pictures), &slab);
                if tile.iter().all(|pixel| pixel[3] == 0) {
                    continue;
                }
                let number = cards.vertices.len() / 4;
                let page = number / self.across.pow(2);
                let place = number % self.across.pow(2);
                let [left, top] = [place % self.across * side, place / self.across * side];
                baked.resize(page + 1, vec![[0; 4]; SIDE * SIDE]);
                for (row, pixels) in tile.chunks(side).enumerate() {
                    baked[page][(top + row) * SIDE + left..][..side].copy_from_slice(pixels);
                }
                add_card(&mut cards, &view, depth, pictures.len() + page, Vec2::new(left as f32, top as f32));
            }
        }
        baked.iter_mut().for_each(|picture| bleed(picture));
        pictures.append(&mut baked);
        let cutoff = AlphaMode::Mask(cutoff(source, parts, &cards, pictures));
        for vertex in &mut cards.vertices {
            vertex.texturing = Texturing::new(vertex.texturing.picture(), [Wrap::Repeat; 2], cutoff);
        }
        cards
    }
}

type Slab = Vec<([u32; 3], u8)>;

/// Sorts triangles into equally thick slabs, each with the depth of its card. The middle card passes through any `pivot`.
fn slabs(
    source: &Mesh,
    triangles: impl Iterator<Item = ([u32; 3], u8)> + Clone,
    axis: Vec3,
    count: usize,
    pivot: Option<Vec3>,
) -> Vec<(f32, Slab)> {
    let depth = |triangle| source.corners(triangle).iter().sum::<Vec3>().dot(axis) / 3.0;
    let depths = triangles.clone().map(|(triangle, _)| depth(triangle));
    let [low, high] = depths.fold([f32::MAX, f32::MIN], |[low, high], own| [low.min(own), high.max(own)]);
    let middle = pivot.map_or(low.midpoint(high), |pivot| pivot.dot(axis).clamp(low, high));
    let reach = (high - middle).max(middle - low).max(1e-20);
    let mut slabs = vec![(0.0, 0.0, Slab::new()); count];
    for (triangle, alpha) in triangles {
        let depth = depth(triangle);
        let area = f64::from(source.area(triangle));
        let slab =
            &mut slabs[((((depth - middle) / reach + 1.0) * 0.5 * count as f32) as usize).min(count - 1)];
        (slab.0, slab.1) = (slab.0 + f64::from(depth) * area, slab.1 + area);
        slab.2.push((triangle, alpha));
    }
    let filled = slabs.into_iter().enumerate().filter(|(_, (_, area, _))| *area > 0.0);
    filled
        .map(|(index, (moment, area, slab))| {
            (if pivot.is_some() && index == count / 2 { middle } else { (moment / area) as f32 }, slab)
        })
        .collect()
}

/// The nearest colour and the greatest alpha in each pixel.
fn paint(view: &View, source: (&Mesh, &[Image]), slab: &Slab) -> Vec<[u8; 4]> {
    let mut tile = vec![[0u8; 4]; view.side.pow(2)];
    let mut nearest = vec![f32::MIN; view.side.pow(2)];
    for &(triangle, alpha) in slab {
        view.draw(source, triangle, |pixel, nearness, colour| {
            let alpha = tile[pixel][3].max(alpha);
            if nearness > nearest[pixel] {
                (nearest[pixel], tile[pixel]) =
                    (nearness, (colour * 255.0 + 0.5).to_array().map(|level| level as u8));
            }
            tile[pixel][3] = alpha;
        });
    }
    tile
}

/// `corner` is its tile's first pixel.
fn add_card(cards: &mut Mesh, view: &View, depth: f32, picture: usize, corner: Vec2) {
    let model_from_view: Mat3 = view.view_from_model.transpose();
    cards.sheet([2, 2], |column, row| {
        let share = Vec2::new(column as f32, row as f32);
        let position = model_from_view * (view.low + view.size * share).extend(depth);
        Vertex {
            texturing: Texturing::default().with_picture(Some(picture)),
            in_picture: (corner + share * view.side as f32) / SIDE as f32,
            ..Vertex::new(position, model_from_view.z_axis, Vec3::ONE)
        }
    });
}

/// The alpha above which the cards cover as many pixels as the parts do.
fn cutoff(source: &Mesh, parts: &[Part], cards: &Mesh, pictures: &[Image]) -> f32 {
    let mut alphas = Vec::new();
    let mut wanted = 0;
    if cards.triangles.is_empty() {
        return CUTOFFS[0];
    }
    for [bearing, elevation] in VIEWS {
        let corners = cards.vertices.iter().map(|vertex| vertex.position);
        let view = View::round(corners, facing(bearing, elevation), 128, 4.0);
        let mut covered = vec![false; view.side.pow(2)];
        let mut greatest = vec![0.0f32; view.side.pow(2)];
        for &triangle in parts.iter().flat_map(|(piece, _)| &piece.triangles) {
            view.draw((source, pictures), triangle, |pixel, _, _| covered[pixel] = true);
        }
        for &triangle in &cards.triangles {
            view.draw((cards, pictures), triangle, |pixel, _, colour| {
                greatest[pixel] = greatest[pixel].max(colour.w)
            });
        }
        wanted += covered.iter().filter(|&&is_covered| is_covered).count();
        alphas.extend(greatest);
    }
    let rank = wanted.min(alphas.len() - 1);
    alphas.select_nth_unstable_by(rank, |one, other| other.total_cmp(one)).1.clamp(CUTOFFS[0], CUTOFFS[1])
}
