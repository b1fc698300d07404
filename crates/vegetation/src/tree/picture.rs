//! Pictures of a species' twig and of a bough of many, which the rasteriser cuts out of cards.

use burysu_geometry::halved;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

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

/// Red is half a leaf's brightness, green the share of wood, and blue a random number for each leaf. All three are
/// multiplied by alpha, which is the share of a texel that is covered.
pub struct Picture {
    /// Each is half as wide as the last, down to one texel.
    pub levels: Vec<Vec<[u8; 4]>>,
    /// The same share of the whole.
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
    const TWIGS: u32 = 17;
    const SIZE: f32 = 0.35;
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
            let shade = 0.55 + 0.8 * drawn as f32 / TWIGS as f32;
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
        let mut levels = vec![halved(&self.0)];
        for _ in 0..PICTURE_SIDE.ilog2() {
            levels.push(halved(&levels[levels.len() - 1]));
        }
        let alphas = levels[0].iter().map(|texel| u32::from(texel[3]));
        Picture { coverage: alphas.sum::<u32>() as f32 / (255 * levels[0].len()) as f32, levels }
    }
}
