//! What is drawn on the land, as a layer meets it: ground to keep off, and a curve to stand along in rows.

use burysu_scene::{Feature, FeatureKind, MOST_IN_LAYER, Rules, Sides};
use burysu_terrain::Curve;
use burysu_world::{Land, LandRing};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::paths::path;

/// In metres: the most that anything keeps from a river, and how far over a lake its samples must be.
const RIVERSIDE: f32 = 3.0;
const LAKESIDE: f32 = 0.5;

/// What is drawn on the land, as one layer must heed it.
#[derive(Default)]
pub(crate) struct Surroundings {
    pub guide: Option<Guide>,
    /// With the corners of the box round each.
    clear_areas: Vec<(Curve, [Vec2; 2])>,
    land: Option<LandRing>,
}

impl Surroundings {
    /// `features` are the areas that are kept clear, and the one that the layer follows.
    pub fn of(rules: &Rules, features: &[Feature], land: &Land) -> Self {
        let (followed, areas): (Vec<_>, Vec<_>) =
            features.iter().partition(|own| Some(own.id) == rules.along);
        let guide = |feature: &Feature| Guide {
            path: path(feature, land),
            half_width: match feature.kind {
                FeatureKind::Road(road) => road.width * 0.5,
                FeatureKind::River(river) => river.width * 0.75,
                _ => 0.0,
            },
        };
        let boxed = |area: &Feature| {
            let corners =
                [area.positions().fold(Vec2::MAX, Vec2::min), area.positions().fold(Vec2::MIN, Vec2::max)];
            (Curve::of(area), corners)
        };
        Self {
            guide: followed.first().copied().map(guide),
            clear_areas: areas.into_iter().map(boxed).collect(),
            land: Some(land.main.clone()),
        }
    }

    /// Whether something may stand here that must keep `margin` metres from roads, pads and rivers. Nothing stands in a lake.
    pub(super) fn allow(&self, place: Vec2, margin: f32) -> bool {
        let holds = |(outline, [least, most]): &(Curve, [Vec2; 2])| {
            place.cmpge(*least).all() && place.cmple(*most).all() && outline.encloses(place)
        };
        let is_free = |LandRing { field, earthworks, waters, .. }: &LandRing| {
            earthworks.clearance(place) >= margin
                && waters.river_near(place).is_none_or(|(outside, _)| outside >= margin.clamp(0.0, RIVERSIDE))
                && waters.lake_near(place).is_none_or(|level| field.height(place) > level + LAKESIDE)
        };
        self.land.as_ref().is_none_or(is_free) && !self.clear_areas.iter().any(holds)
    }
}

/// The line that a layer follows.
pub(crate) struct Guide {
    path: Vec<Vec3>,
    /// Of a road or a river, from whose edge the rows are measured.
    half_width: f32,
}

/// Where one model stands, and the step from its one end to its other.
pub(super) struct Post {
    pub place: Vec2,
    pub span: Vec2,
    /// Whether it is meant to stand on the curve itself, even if that is a road.
    pub is_on_curve: bool,
}

impl Guide {
    /// `length` is that of a model. Without a spacing they stand end to end.
    pub(super) fn posts(&self, rules: &Rules, length: f32) -> Vec<Post> {
        let offset = self.half_width + rules.offset;
        let offsets = match rules.sides {
            Sides::Both if offset > 0.0 => &[-offset, offset][..],
            Sides::Left => &[-offset],
            Sides::Right => &[offset],
            Sides::Both | Sides::Middle => &[0.0],
        };
        let mut posts = Vec::new();
        for &offset in offsets {
            let row = self.beside(offset);
            let spacing = if rules.spacing > 0.0 { rules.spacing } else { length };
            let count = (row.length() / spacing).round().min(MOST_IN_LAYER as f32 / offsets.len() as f32);
            // The spacing gives a little, so that the row ends where its curve does.
            let at = |posts: f32| row.at(row.length() * posts / count).position;
            posts.extend((0..count as u32).map(|post| {
                let [from, middle, to] = [0.0, 0.5, 1.0].map(|share| at(post as f32 + share));
                // Models that join must cut across a bend.
                let place = if rules.spacing > 0.0 { middle } else { from.midpoint(to) };
                Post { place, span: to - from, is_on_curve: offset == 0.0 }
            }));
        }
        posts
    }

    /// The line so far to the right of the path. It cuts across the inside of a bend that is tighter than that.
    fn beside(&self, offset: f32) -> Curve {
        let line = Vec::from_iter(self.path.iter().map(|point| point.xz()));
        let is_closed = line.len() > 2 && line.first() == line.last();
        let ways = Vec::from_iter(line.windows(2).map(|ends| (ends[1] - ends[0]).normalize_or_zero()));
        let mut row = Curve::default();
        for (index, &point) in line.iter().enumerate().filter(|_| !ways.is_empty()) {
            let last = ways.len() - 1;
            let before = ways[index.checked_sub(1).unwrap_or(if is_closed { last } else { 0 })];
            let after = ways[if index > last && is_closed { 0 } else { index.min(last) }];
            let mitre = (before + after).perp() / (1.0 + before.dot(after)).max(0.25);
            let place = point + mitre * offset;
            // Points are a few metres apart, so these are all that it could have come too near.
            let reach = offset.abs() as usize + 2;
            let near = (index + line.len() - reach.min(line.len())
                ..=index + line.len() + reach.min(line.len()))
                .filter(|other| is_closed || (line.len()..2 * line.len()).contains(other));
            if near.into_iter().all(|other| line[other % line.len()].distance(place) >= offset.abs() * 0.98) {
                row.push(place, 0.0, 0.0);
            }
        }
        row
    }
}
