//! A crown's leaves at each level of detail.
//!
//! The finest level has a card for each twig. Coarser ones gather neighbouring twigs into clusters, and give each
//! cluster one card that hides as much as they did. No corner may leave the crown's own profile, so the outline stays
//! too. The coarsest level is that profile alone, as a hull that is as open as a bough.

use glam::{Vec3, Vec3Swizzles};

use super::picture::{BOUGH_PICTURE, BOUGH_WIDTH, PICTURES, TWIG_PICTURE};
use super::shade::CrownShade;
use super::skeleton::TwigPlace;
use super::twig::{CARD_CENTRE, CARD_REACH, SHOOT_COLOUR};
use crate::mesh::{CardCorner, Part, PlantMesh, PlantVertex};
use crate::random::{Random, outward};

const SLICES: usize = 16;
/// With fewer, a small crown shows much or little by how they happen to face.
const FEWEST_CARDS: usize = 16;

pub(crate) struct Foliage<'a> {
    pub twigs: &'a [TwigPlace],
    pub shade: &'a CrownShade,
    pub part: Part,
    /// Of a twig's card, against its length.
    pub width: f32,
    /// Of each picture.
    pub coverage: [f32; PICTURES],
}

/// A diamond.
struct Card {
    centre: Vec3,
    /// From the centre to its tip, and to one side.
    along: Vec3,
    across: Vec3,
    picture: u8,
    colour: Vec3,
}

/// The area of the card of a twig that is a unit long.
pub(crate) fn card_area(width: f32) -> f32 {
    2.0 * CARD_REACH * CARD_REACH * width
}

impl Foliage<'_> {
    pub fn add_twigs(&self, mesh: &mut PlantMesh) {
        for twig in self.twigs {
            let card = Card {
                centre: twig.place(Vec3::Y * CARD_CENTRE),
                along: twig.axes[1] * CARD_REACH,
                across: twig.axes[0] * CARD_REACH * self.width,
                picture: TWIG_PICTURE + u8::from(twig.is_dead),
                colour: twig.colour,
            };
            self.add_card(mesh, &card, |corner| corner);
        }
    }

    /// So many twigs share a card, on average.
    pub fn add_clusters(&self, mesh: &mut PlantMesh, sharing: f32) {
        let profile = Profile::of(self.twigs);
        let mut random = Random::new(self.twigs.len() as u32);
        for is_dead in [false, true] {
            let mut own = Vec::from_iter(self.twigs.iter().filter(|twig| twig.is_dead == is_dead).copied());
            let count = (own.len() as f32 / sharing).round() as usize;
            let count =
                if own.len() * 2 > self.twigs.len() { count.max(FEWEST_CARDS).min(own.len()) } else { count };
            for_each_cluster(&mut own, count, &mut |cluster| {
                self.add_card(mesh, &self.card_for(cluster, &mut random), |corner| profile.confine(corner));
            });
        }
    }

    fn card_for(&self, cluster: &[TwigPlace], random: &mut Random) -> Card {
        let mean =
            |of: &dyn Fn(&TwigPlace) -> Vec3| cluster.iter().map(of).sum::<Vec3>() / cluster.len() as f32;
        let centre = mean(&TwigPlace::middle);
        let dead = u8::from(cluster[0].is_dead);
        let twig_area = card_area(self.width) * mean(&|twig| Vec3::splat(twig.axes[1].length_squared())).x;
        // The leaves that lie behind others in the cluster hide nothing more (Beer and Lambert).
        let variance = mean(&|twig| (twig.middle() - centre).powf(2.0)).element_sum() / 3.0;
        let spread = 4.0 * std::f32::consts::PI * variance + twig_area;
        let shown = 0.5 * cluster.len() as f32 * twig_area * self.coverage[usize::from(TWIG_PICTURE + dead)];
        let hidden = spread * (1.0 - (-shown / spread).exp());
        let area = (2.0 * hidden / self.coverage[usize::from(BOUGH_PICTURE + dead)]).min(3.0 * spread);
        let reach = (area / (2.0 * BOUGH_WIDTH)).sqrt();

        let normal = (self.shade.at(centre).towards * 0.6 + random.direction()).normalize_or(Vec3::Y);
        let out = centre.with_y(0.0).normalize_or(Vec3::X) * 0.3;
        let heading = mean(&|twig| twig.axes[1].normalize()) + out;
        let along = heading.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
        Card {
            centre,
            along: along * reach,
            across: along.cross(normal) * reach * BOUGH_WIDTH,
            picture: BOUGH_PICTURE + dead,
            colour: mean(&|twig| twig.colour),
        }
    }

    fn add_card(&self, mesh: &mut PlantMesh, card: &Card, confine: impl Fn(Vec3) -> Vec3) {
        /// Its sides drop by this share of its width, so that it never shows only an edge.
        const FOLD: f32 = 0.3;
        let Card { centre, along, across, picture, colour } = *card;
        let facing = across.cross(along).normalize_or(Vec3::Y);
        let facing = if facing.dot(self.shade.at(centre).towards) < 0.0 { -facing } else { facing };
        let drop = -facing * across.length() * FOLD;
        let like = match picture % 2 {
            0 => PlantVertex::tinted(self.part, colour),
            _ => PlantVertex::coloured(self.part, SHOOT_COLOUR),
        };
        let shrink = 1.0 - self.coverage[usize::from(picture)].sqrt();
        let corners = [(0, -along), (1, across + drop), (3, along), (2, drop - across)];
        mesh.fan(corners.map(|(corner, arm)| {
            let position = confine(centre + arm);
            let light = self.shade.at(centre.lerp(position, 0.7));
            PlantVertex {
                openness: light.openness,
                flutter: if corner == 0 { 0.3 } else { 1.0 },
                card: CardCorner { picture: Some(picture), corner, shrink, to_centre: centre - position },
                ..like.at(position, light.towards + facing * 0.6)
            }
        }));
    }

    /// `rings` are shares of the crown's height, and `sides` is even.
    pub fn add_hull(&self, mesh: &mut PlantMesh, sides: u32, rings: &[f32]) {
        /// Its corners stand outside the profile, since its faces cut inside.
        const WIDENING: f32 = 1.32;
        let is_dead = self.twigs.iter().all(|twig| twig.is_dead);
        let shown = Vec::from_iter(self.twigs.iter().filter(|twig| twig.is_dead == is_dead).copied());
        let profile = Profile::of(&shown);
        let like = match is_dead {
            true => PlantVertex::coloured(self.part, SHOOT_COLOUR),
            false => PlantVertex::tinted(self.part, Vec3::ONE),
        };
        let picture = BOUGH_PICTURE + u8::from(is_dead);
        // A ray passes two faces.
        let shrink = (1.0 - self.coverage[usize::from(picture)]).powi(2);
        let vertex = |up: f32, out: Vec3, corner: u8| {
            let (axis, radius) = profile.at(up);
            let position = axis + out * radius * WIDENING;
            PlantVertex {
                openness: 0.3 + 0.55 * up,
                card: CardCorner {
                    picture: Some(picture),
                    corner: corner | 4,
                    shrink,
                    to_centre: axis - position,
                },
                ..like.at(position, out + Vec3::Y * (0.15 + up))
            }
        };
        let first = mesh.vertices.len() as u32;
        for (ring, &up) in rings.iter().enumerate() {
            // No triangle may have one corner of the picture twice.
            let corners = if ring + 1 == rings.len() { [0, 3] } else { [1, 2] };
            let out = |side: u32| outward((side as f32 + 0.5 * ring as f32) / sides as f32);
            mesh.vertices.extend((0..sides).map(|side| vertex(up, out(side), corners[side as usize % 2])));
        }
        let top = mesh.add(vertex(1.0, Vec3::ZERO, 1));
        for ring in (first..top).step_by(sides as usize) {
            for (own, next) in (0..sides).map(|side| (ring + side, ring + (side + 1) % sides)) {
                if ring + sides == top {
                    mesh.triangles.push([own, top, next]);
                } else {
                    mesh.triangles.extend([[own, own + sides, next], [next, own + sides, next + sides]]);
                }
            }
        }
    }
}

/// Halves the twigs along their widest axis until there are so many clusters.
fn for_each_cluster(twigs: &mut [TwigPlace], count: usize, visit: &mut impl FnMut(&[TwigPlace])) {
    match count {
        0 => {}
        1 => visit(twigs),
        _ => {
            let middles = twigs.iter().map(TwigPlace::middle);
            let size = middles.clone().fold(Vec3::MIN, Vec3::max) - middles.fold(Vec3::MAX, Vec3::min);
            let axis = size.max_position();
            let split = twigs.len() * (count / 2) / count;
            twigs.select_nth_unstable_by(split, |one, other| {
                one.middle()[axis].total_cmp(&other.middle()[axis])
            });
            let (first, second) = twigs.split_at_mut(split);
            for_each_cluster(first, count / 2, visit);
            for_each_cluster(second, count - count / 2, visit);
        }
    }
}

/// A crown's middle and radius at each height.
struct Profile {
    bottom: f32,
    top: f32,
    slices: [(Vec3, f32); SLICES],
}

impl Profile {
    fn of(twigs: &[TwigPlace]) -> Self {
        let tips = Vec::from_iter(twigs.iter().flat_map(|twig| [twig.middle(), twig.place(Vec3::Y)]));
        let bottom = tips.iter().map(|tip| tip.y).fold(f32::MAX, f32::min);
        let top = tips.iter().map(|tip| tip.y).fold(bottom + 1e-3, f32::max);
        let slices = std::array::from_fn(|slice| {
            let up = |tip: &Vec3| (tip.y - bottom) / (top - bottom) * (SLICES - 1) as f32;
            let own = Vec::from_iter(tips.iter().filter(|tip| (up(tip) - slice as f32).abs() <= 0.5));
            let count = own.len().max(1) as f32;
            let middle = own.iter().copied().sum::<Vec3>() / count;
            let squares: f32 = own.iter().map(|tip| tip.xz().distance_squared(middle.xz())).sum();
            // That of a disc with the same spread.
            (middle, (2.0 * squares / count).sqrt())
        });
        Self { bottom, top, slices }
    }

    fn at(&self, up: f32) -> (Vec3, f32) {
        let steps = up * (SLICES - 1) as f32;
        let slice = (steps as usize).min(SLICES - 2);
        let [(low, narrow), (high, wide)] = [self.slices[slice], self.slices[slice + 1]];
        let part = steps - slice as f32;
        (
            low.lerp(high, part).with_y(self.bottom + (self.top - self.bottom) * up),
            narrow + (wide - narrow) * part,
        )
    }

    fn confine(&self, point: Vec3) -> Vec3 {
        /// A card's corners are nearly empty, so they may reach farther.
        const MARGIN: f32 = 1.3;
        let (axis, radius) = self.at(((point.y - self.bottom) / (self.top - self.bottom)).clamp(0.0, 1.0));
        axis + (point - axis).with_y(0.0).clamp_length_max(radius * MARGIN)
    }
}
