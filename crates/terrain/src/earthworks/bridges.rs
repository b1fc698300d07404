//! Where roads cross rivers. A channel is cut through whatever lies over it, so a road has a ford there unless it
//! gets a bridge.

use burysu_scene::Paving;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::network::Network;
use super::work::{Foot, Form, Work};
use crate::Waters;

/// In metres: how high over a river a road would like to lie, and the least height at which it can be a bridge.
pub(super) const HEADROOM: f32 = 1.6;
const LOWEST: f32 = 0.3;
/// In metres. A trail fords a stream that is narrower than this.
const WIDEST_FORD: f32 = 2.5;

/// A deck that carries a road on at its own level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bridge {
    /// The middle of its top, in steps of about a metre. Both ends lie in the road.
    pub deck: Vec<Vec3>,
    pub half_width: f32,
    pub paving: Paving,
}

impl Bridge {
    /// The Y of the deck, if it is over this place.
    pub(super) fn over(&self, place: Vec2) -> Option<f32> {
        let feet = self.deck.windows(2).map(|ends| Foot::on(ends[0], ends[1], place));
        let nearest = feet.min_by(|one, other| one.distance.total_cmp(&other.distance))?;
        (nearest.distance <= self.half_width && nearest.overshoot < 0.5).then_some(nearest.y)
    }
}

pub(super) fn bridges(network: &Network, waters: &Waters) -> Vec<Bridge> {
    let roads = network.works.iter().filter(|work| work.form == Form::Road && !waters.rivers().is_empty());
    roads.flat_map(|road| bridges_of(road, waters)).collect()
}

fn bridges_of(road: &Work, waters: &Waters) -> Vec<Bridge> {
    /// Points by which a deck rests on the road at either end.
    const BEARING: usize = 2;
    let half_width = road.half_width + 0.25;
    let points = road.spine.windows(2).flat_map(|ends| {
        let (steps, right) =
            (ends[0].distance(ends[1]).ceil(), (ends[1] - ends[0]).xz().normalize_or_zero().perp());
        (0..steps as u32)
            .map(move |step| (ends[0].lerp(ends[1], step as f32 / steps), right * road.half_width))
    });
    let points = Vec::from_iter(points);
    let is_cut = Vec::from_iter(points.iter().map(|&(point, right)| {
        let sinking = |place: Vec2| waters.shaped(place.as_dvec2(), point.y, 0.0).unwrap_or(0.0);
        [-right, Vec2::ZERO, right].iter().any(|aside| sinking(point.xz() + aside) < -0.01)
    }));
    let near = |index: usize| index.saturating_sub(BEARING)..(index + BEARING + 1).min(points.len());
    let is_carried = Vec::from_iter((0..points.len()).map(|index| is_cut[near(index)].contains(&true)));
    let indices = Vec::from_iter(0..points.len());
    let spans = indices.chunk_by(|&one, &next| is_carried[one] == is_carried[next]);
    let decks = spans
        .filter(|span| is_carried[span[0]])
        .map(|span| Vec::from_iter(span.iter().map(|&own| points[own].0)));
    let is_bridge = |deck: &Vec<Vec3>| {
        let over_water = |point: &Vec3| {
            waters.river_near(point.xz()).filter(|side| side.0 < 0.0).map(|side| point.y - side.1)
        };
        let heights = Vec::from_iter(deck.iter().filter_map(over_water));
        let is_stride = road.paving == Paving::Trail && (1.0..WIDEST_FORD).contains(&(heights.len() as f32));
        deck.len() > 1 && !is_stride && heights.iter().all(|&height| height > LOWEST)
    };
    decks.filter(is_bridge).map(|deck| Bridge { deck, half_width, paving: road.paving }).collect()
}
