//! Pictures of a species' twig and of a bough of many, which the rasteriser cuts out of cards.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::twig::{CARD_CENTRE, in_picture, outwardness};
use crate::mesh::PlantMesh;
use crate::random::Random;

/// Texels along a side of a picture.
pub const PICTURE_SIDE: usize = 256;
/// A twig's, a bough's, and after each the same without leaves.
pub const PICTURES: usize = 4;
pub(crate) const TWIG_PICTURE: u8 = 0;
pub(crate) const BOUGH_PICTURE: u8 = 2;
/// Of a bough's card, against its length.
pub(crate) const BOUGH_WIDTH: f32 = 0.85;
/// Twice the picture's side, so that edges are smooth.
const SAMPLES: usize = 2 * PICTURE_SIDE;

/// Red is half a leaf's brightness, green the share of wood, and blue a random number for each leaf. Alpha is over a
/// half where there is anything, for the same share of the picture at every level.
pub struct Picture {
    /// Each is half as wide as the last, down to one texel.
    pub levels: Vec<Vec<[u8; 4]>>,
    /// That share.
    pub coverage: f32,
}

/// `twigs` is the twig with its leaves and without, on a card of this width.
pub(crate) fn draw_pictures(twigs: &[PlantMesh; 2], width: f32, seed: u32) -> [Picture; PICTURES] {
    let [[twig, bough], [bare_twig, bare_bough]] = twigs.each_ref().map(|twig| {
        let mut canvas = Canvas::new();
        canvas.draw(twig, 1.0, |point| in_picture(point.xy(), width));
        [canvas.finish(), draw_bough(twig, seed)]
    });
    [twig, bare_twig, bough, bare_bough]
}

/// Small twigs that fan out from the card's foot, with a ragged edge.
fn draw_bough(twig: &PlantMesh, seed: u32) -> Picture {
    const TWIGS: u32 = 24;
    const SIZE: f32 = 0.36;
    let mut random = Random::new(seed);
    let mut canvas = Canvas::new();
    let mut drawn = 0;
    while drawn < TWIGS {
        let base = Vec3::new(random.within(0.45), random.between(-0.05, 0.9), 0.0);
        let heading = Quat::from_rotation_z(-base.x * 3.0 + random.within(0.7));
        let turn = heading * Quat::from_rotation_y(random.within(0.9));
        let place = |own: Vec3| base + turn * own * SIZE;
        let rim =
            [Vec3::ZERO, Vec3::Y, Vec3::new(0.25, CARD_CENTRE, 0.0), Vec3::new(-0.25, CARD_CENTRE, 0.0)];
        if rim.iter().all(|&own| outwardness(place(own), BOUGH_WIDTH) < 1.0) {
            // Those that are drawn first lie underneath, in the others' shade.
            let shade = 0.75 + 0.4 * drawn as f32 / TWIGS as f32;
            canvas.draw(twig, shade, |own| in_picture(place(own).xy(), BOUGH_WIDTH));
            drawn += 1;
        }
    }
    canvas.finish()
}

struct Canvas(Vec<[u8; 4]>);

impl Canvas {
    fn new() -> Self {
        Self(vec![[0; 4]; SAMPLES * SAMPLES])
    }

    fn draw(&mut self, mesh: &PlantMesh, shade: f32, place: impl Fn(Vec3) -> Vec2) {
        let places =
            Vec::from_iter(mesh.vertices.iter().map(|vertex| place(vertex.position) * SAMPLES as f32));
        for triangle in &mesh.triangles {
            let first = &mesh.vertices[triangle[0] as usize];
            let brightness = if first.is_tinted { first.colour.y } else { 1.0 } * shade;
            // A leaf's triangles share their first corner, and so their number.
            let number = (triangle[0].wrapping_mul(0x9e37_79b1) >> 24) as u8;
            let texel = [(brightness * 127.5) as u8, if first.is_tinted { 0 } else { 255 }, number, 255];
            self.fill(triangle.map(|index| places[index as usize]), texel);
        }
    }

    fn fill(&mut self, [one, two, three]: [Vec2; 3], texel: [u8; 4]) {
        let low = one.min(two).min(three).round().max(Vec2::ZERO).as_uvec2();
        let high = one.max(two).max(three).round().min(Vec2::splat(SAMPLES as f32)).as_uvec2();
        let winding = (two - one).perp_dot(three - one);
        for y in low.y..high.y {
            for x in low.x..high.x {
                let point = Vec2::new(x as f32, y as f32) + 0.5;
                let is_within = |from: Vec2, to: Vec2| (to - from).perp_dot(point - from) * winding > 0.0;
                if is_within(one, two) && is_within(two, three) && is_within(three, one) {
                    self.0[y as usize * SAMPLES + x as usize] = texel;
                }
            }
        }
    }

    fn finish(self) -> Picture {
        let texel = |index: usize| Vec4::from(self.0[index].map(f32::from));
        let mut sums = halved(SAMPLES, texel);
        let mean = sums.iter().sum::<Vec4>() / sums.len() as f32;
        let coverage = mean.w / 255.0;
        let mut levels = vec![level_of(&sums, mean, coverage)];
        for side in (0..PICTURE_SIDE.ilog2()).map(|level| PICTURE_SIDE >> level) {
            sums = halved(side, |index| sums[index]);
            levels.push(level_of(&sums, mean, coverage));
        }
        Picture { levels, coverage }
    }
}

fn halved(side: usize, texel: impl Fn(usize) -> Vec4) -> Vec<Vec4> {
    let corners = (0..side * side / 4).map(|index| index / (side / 2) * 2 * side + index % (side / 2) * 2);
    corners.map(|at| (texel(at) + texel(at + 1) + texel(at + side) + texel(at + side + 1)) * 0.25).collect()
}

/// Scales alpha so that the same share passes the test, or far trees would go bald (Castaño 2010).
fn level_of(sums: &[Vec4], mean: Vec4, coverage: f32) -> Vec<[u8; 4]> {
    let mut alphas = Vec::from_iter(sums.iter().map(|sum| sum.w));
    let rank = ((alphas.len() as f32 * (1.0 - coverage)) as usize).min(alphas.len() - 1);
    let threshold = alphas.select_nth_unstable_by(rank, f32::total_cmp).1.max(1.0);
    let texel = |sum: &Vec4| {
        // Empty texels take the mean colour, so that filtering leaves no dark fringe.
        let known = if sum.w > 0.0 { *sum } else { mean };
        (known.xyz() * 255.0 / known.w).extend(sum.w * 132.0 / threshold).to_array().map(|level| level as u8)
    };
    sums.iter().map(texel).collect()
}
