//! Carries a coast that reaches the map's edge on over the surround, to the horizon.

use burysu_scene::{AreaForm, Exaggeration, Feature, FeatureKind};
use glam::Vec2;

use crate::math::{lesser, mix};
use crate::noise::wobble;
use crate::{Curve, Grid, Heightfield};

// Lengths are in sides of the terrain.

/// An outline that comes this near to the edge is taken to run off it.
const NEAR_EDGE: f32 = 0.02;
/// How far the land takes to come down to the shore, and the sea to reach its depth.
const RUN: f32 = 0.12;
const DEPTH: f32 = 0.015;
/// The length of the bays, and the most that they move the shore.
const BAY: f32 = 0.4;
const STRAY: f32 = 0.2;

/// The altitude of its shore, if it is a coast.
pub(crate) fn shore_of(feature: &Feature) -> Option<f32> {
    match feature.kind {
        FeatureKind::Area(area) if area.form == AreaForm::Coast && feature.is_landform() => {
            Some(area.altitude)
        }
        _ => None,
    }
}

/// Each place of the ring is sea if the terrain's nearest edge is. `map` is the terrain's grid.
pub(crate) fn open_sea(
    ring: &mut Heightfield,
    coasts: &[Feature],
    map: Grid,
    exaggeration: Exaggeration,
    seed: u32,
) {
    let (grid, size) = (ring.grid, map.extent().max_element());
    let edge = map.extent() * (0.5 - NEAR_EDGE);
    for (coast, altitude) in coasts.iter().filter_map(|coast| Some((coast, shore_of(coast)?))) {
        let shore = exaggeration.y(altitude);
        let distances = Curve::of(coast).distances(map.at_most(129), RUN * size);
        let is_open = |at: Vec2| at.abs().cmpge(edge).any() && distances.height(at.clamp(-edge, edge)) < 0.0;
        if !distances.grid.positions().any(is_open) {
            continue;
        }
        ring.update(|height, sample| {
            let place = grid.position_of(sample);
            let stray = lesser(place.distance(place.clamp(-edge, edge)), STRAY * size);
            let bend = Vec2::from([0x7100, 0x7200].map(|salt| wobble(place / (BAY * size), seed ^ salt, 4)));
            let out = distances.height((place + stray * bend).clamp(-edge, edge)) / (RUN * size);
            let lowered =
                if out < 0.0 { shore + out * DEPTH * size } else { mix(shore, height, out * (2.0 - out)) };
            lesser(height, lowered)
        });
    }
}
