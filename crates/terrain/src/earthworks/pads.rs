//! Gives each pad its level. Pads that touch share one.

use std::f32::consts::TAU;

use burysu_scene::{Exaggeration, Feature, FeatureKind, ObjectId, Pad};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::note::Note;
use super::work::{Form, VERGE, Work};
use crate::Heightfield;
use crate::math::tangent;
use crate::segment::segments_cross;

/// A fitted level is the mean of the ground at so many places along each side of a pad's box.
const PROBES: u32 = 32;

/// A pad with its level.
pub(super) struct LevelPad {
    pub work: Work,
    /// Places all round its edge, which end on the first again.
    pub edge: Vec<Vec2>,
    values: Pad,
}

/// Oldest first, without those that lie off the map.
pub(super) fn levelled(
    features: &[Feature],
    land: &Heightfield,
    exaggeration: Exaggeration,
    notes: &mut Vec<(ObjectId, Note)>,
) -> Vec<LevelPad> {
    let mut pads = Vec::from_iter(features.iter().filter_map(unlevelled));
    pads.retain(|pad| {
        let is_on_map =
            pad.edge.iter().any(|&place| land.grid.contains(place)) || pad.covers(Vec2::ZERO, 0.0);
        notes.extend((!is_on_map).then_some((pad.work.id, Note::OffTheMap { point: 1 })));
        is_on_map
    });
    for group in groups(&pads) {
        let newest = group.iter().map(|&pad| &pads[pad]).rfind(|pad| !pad.values.fitted);
        let chosen = newest.map(|pad| (pad.work.id, pad.values.altitude));
        let y = chosen.map_or_else(|| fitted(&pads, &group, land), |(_, altitude)| exaggeration.y(altitude));
        for pad in group {
            let LevelPad { work, values, .. } = &mut pads[pad];
            work.spine.iter_mut().for_each(|point| point.y = y);
            if let Some((with, altitude)) =
                chosen.filter(|chosen| !values.fitted && chosen.1 != values.altitude)
            {
                notes.push((work.id, Note::SharesLevel { with, altitude }));
            }
        }
    }
    pads
}

/// `None` if it is no pad.
pub(super) fn edge_of(feature: &Feature) -> Option<Vec<Vec2>> {
    unlevelled(feature).map(|pad| pad.edge)
}

fn unlevelled(feature: &Feature) -> Option<LevelPad> {
    /// In metres, between the places round an edge, which has from the least to the most of them on each side.
    const SPACING: f32 = 4.0;
    const PLACES: [f32; 2] = [16.0, 512.0];
    let FeatureKind::Pad(values) = feature.kind else { return None };
    let first = feature.positions().next()?;
    let corners = Vec::from_iter(feature.positions().chain([first]));
    let shares = |length: f32| {
        let count = (length / SPACING).ceil().clamp(PLACES[0], PLACES[1]);
        (0..count as u32).map(move |place| place as f32 / count)
    };
    let side = |ends: &[Vec2]| {
        let (from, to) = (ends[0], ends[1]);
        shares(from.distance(to)).map(move |share| from + (to - from) * share)
    };
    let round =
        |share: f32| first + Vec2::new(libm::cosf(share * TAU), libm::sinf(share * TAU)) * values.radius;
    let (form, half_width, mut edge) = match feature.is_closed() {
        true => (Form::Outline, 0.0, Vec::from_iter(corners.windows(2).flat_map(side))),
        false => (Form::Disc, values.radius, Vec::from_iter(shares(TAU * values.radius).map(round))),
    };
    edge.push(edge[0]);
    let work = Work {
        id: feature.id,
        form,
        paving: values.surface,
        half_width,
        shoulder: 0.0,
        bank: tangent(values.bank),
        grade: 0.0,
        spine: corners.iter().map(|corner| Vec3::new(corner.x, 0.0, corner.y)).collect(),
    };
    Some(LevelPad { work, edge, values })
}

impl LevelPad {
    fn covers(&self, place: Vec2, margin: f32) -> bool {
        self.work.foot_on_pad(place).distance <= self.work.half_width + margin
    }

    /// Whether one would lie within the other's verge, where neither could stay level.
    fn touches(&self, other: &Self) -> bool {
        let reaches = |one: &Self, other: &Self| {
            one.work.spine.iter().any(|point| other.covers(point.xz(), one.work.half_width + VERGE))
        };
        let on_map = |side: &[Vec3]| [side[0].xz(), side[1].xz()];
        let crosses = |side: &[Vec3]| {
            other.work.spine.windows(2).any(|other| segments_cross(on_map(side), on_map(other)))
        };
        reaches(self, other) || reaches(other, self) || self.work.spine.windows(2).any(crosses)
    }
}

/// The numbers of the pads that hang together, oldest first.
fn groups(pads: &[LevelPad]) -> Vec<Vec<usize>> {
    let boxes = Vec::from_iter(pads.iter().map(|pad| pad.work.corners(&pad.work.spine, VERGE)));
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (number, pad) in pads.iter().enumerate() {
        let [least, most] = boxes[number];
        let touches = |&other: &usize| {
            least.cmple(boxes[other][1]).all()
                && boxes[other][0].cmple(most).all()
                && pad.touches(&pads[other])
        };
        let joined = groups.extract_if(.., |group| group.iter().any(touches));
        let mut own = Vec::from_iter(joined.flatten().chain([number]));
        own.sort_unstable();
        groups.push(own);
    }
    groups
}

/// The level at which as much is cut from under a group as is filled.
fn fitted(pads: &[LevelPad], group: &[usize], land: &Heightfield) -> f32 {
    let (mut volume, mut area) = (0.0, 0.0);
    for (earlier, pad) in group.iter().map(|&pad| &pads[pad]).enumerate() {
        let [least, most] = pad.work.corners(&pad.work.spine, 0.0);
        let step = (most - least) / PROBES as f32;
        let probe = |number: u32| {
            least + (Vec2::new((number % PROBES) as f32, (number / PROBES) as f32) + 0.5) * step
        };
        let is_own = |place: &Vec2| {
            pad.covers(*place, 0.0) && !group[..earlier].iter().any(|&other| pads[other].covers(*place, 0.0))
        };
        for place in (0..PROBES * PROBES).map(probe).filter(is_own) {
            volume += f64::from(land.height(place)) * f64::from(step.element_product());
            area += f64::from(step.element_product());
        }
    }
    // A sliver may slip between the probes.
    if area > 0.0 { (volume / area) as f32 } else { land.height(pads[group[0]].edge[0]) }
}
