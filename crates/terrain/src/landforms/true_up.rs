//! Brings summits, ridge points and plateau tops back to their altitudes, once the stages have weathered
//! them.

use burysu_scene::{AreaForm, Feature, FeatureKind};
use glam::Vec2;

use super::outline::breadth;
use super::site::ring;
use crate::math::{greater, lesser, mix, saturate, smooth_min, smoothstep};
use crate::segment::distance_to_segment;
use crate::{Curve, Heightfield, Station};

/// The most that a point is moved, over the distance at which the change dies away. One that is farther out
/// lies under another landform.
const MOST_SHIFT: f32 = 0.45;
/// The least slope at which the ground falls away from a summit, over the slope that it has on the whole.
const SUMMIT_FALL: f32 = 0.25;

struct Pin {
    position: Vec2,
    height: f32,
    radius: f32,
    is_summit: bool,
}

/// Whether it has any altitude to true up.
pub(crate) fn has_pins(feature: &Feature) -> bool {
    feature.is_landform()
        && (is_plateau(feature) || matches!(feature.kind, FeatureKind::Peak(_) | FeatureKind::Ridge(_)))
}

fn is_plateau(feature: &Feature) -> bool {
    matches!(feature.kind, FeatureKind::Area(area) if area.form == AreaForm::Plateau)
}

/// `height_of` gives the land's height for a true altitude.
pub(crate) fn true_up(land: &mut Heightfield, features: &[Feature], height_of: impl Fn(f32) -> f32) {
    let grid = land.grid;
    let is_trough = |feature: &&Feature| {
        matches!(feature.kind, FeatureKind::Valley(_) | FeatureKind::Area(_)) && !is_plateau(feature)
    };
    let troughs = Vec::from_iter(features.iter().filter(is_trough).map(Curve::of));
    let mut pins = Vec::new();
    for feature in features {
        let pin = |position, altitude, radius, is_summit| Pin {
            position,
            height: height_of(altitude),
            radius,
            is_summit,
        };
        match feature.kind {
            FeatureKind::Peak(peak) => {
                pins.push(pin(feature.points[0].position(), peak.altitude, 0.7 * peak.radius, true))
            }
            FeatureKind::Ridge(ridge) => pins.extend(feature.points.iter().map(|point| {
                let radius = 0.4 * point.width.unwrap_or(ridge.width);
                pin(point.position(), point.altitude.unwrap_or(ridge.altitude), radius, false)
            })),
            FeatureKind::Area(area) if is_plateau(feature) => {
                level_top(land, &Curve::of(feature), height_of(area.altitude))
            }
            _ => {}
        }
    }
    pins.retain(|pin| grid.contains(pin.position));
    for pin in &mut pins {
        let room = troughs.iter().map(|curve| clearance(curve, pin.position)).fold(f32::MAX, lesser);
        pin.radius = lesser(greater(pin.radius, 3.0 * grid.cell.max_element()), room);
    }
    pins.retain(|pin| pin.radius > grid.cell.max_element());
    // The higher of two pins in one place has the last word. Each round leaves less for neighbours to
    // disturb.
    pins.sort_by(|a, b| a.height.total_cmp(&b.height));
    for narrowing in [1.0, 0.6] {
        pins.iter()
            .for_each(|pin| shift(land, pin, greater(pin.radius * narrowing, grid.cell.max_element())));
    }
}

/// How far a place lies outside a valley's width or an outline.
fn clearance(curve: &Curve, position: Vec2) -> f32 {
    let away = |ends: &[Station]| {
        distance_to_segment(position, ends[0].position, ends[1].position) - 0.5 * ends[0].radius
    };
    if curve.encloses(position) { 0.0 } else { curve.stations.windows(2).map(away).fold(f32::MAX, lesser) }
}

fn shift(land: &mut Heightfield, pin: &Pin, radius: f32) {
    let grid = land.grid;
    let sample = grid.nearest(pin.position);
    let (centre, gap) = (grid.position_of(sample), pin.height - land.heights[sample]);
    let around = ring(centre, radius).map(|place| land.height(place));
    // Lowering it must leave a way down at every distance.
    let is_shut_in = |out: f32| {
        let lowered =
            ring(centre, out * radius).map(|place| land.height(place) + gap * smoothstep(1.0, 0.0, out));
        lowered.iter().all(|&height| height >= pin.height)
    };
    let is_buried = gap < 0.0 && [0.35, 0.7, 1.0].into_iter().any(is_shut_in);
    if is_buried || gap.abs() > MOST_SHIFT * radius {
        return;
    }
    let drop = pin.height - around.iter().sum::<f32>() / 8.0;
    let is_highest = pin.is_summit && around.iter().all(|&height| height < pin.height);
    grid.each_within([centre - radius, centre + radius], |sample, position| {
        let out = saturate(position.distance(centre) / radius);
        let mut height = land.heights[sample] + gap * smoothstep(1.0, 0.0, out);
        if is_highest && out > 0.0 && out < 1.0 {
            let capped = smooth_min(height, pin.height - SUMMIT_FALL * drop * out * out, 0.05 * drop * out);
            height = mix(height, capped, smoothstep(1.0, 0.7, out));
        }
        land.heights[sample] = height;
    });
}

/// Moves a plateau's top as a whole, by what its middle height is out.
fn level_top(land: &mut Heightfield, outline: &Curve, height: f32) {
    let (grid, fade) = (land.grid, 0.2 * breadth(outline));
    let distances = outline.distances(grid.at_most(129), fade);
    let inside = distances.grid.positions().zip(&distances.heights).filter(|(_, away)| **away < -0.5 * fade);
    let mut gaps = Vec::from_iter(inside.map(|(position, _)| height - land.height(position)));
    gaps.sort_by(f32::total_cmp);
    let Some(&gap) = gaps.get(gaps.len() / 2).filter(|gap| gap.abs() < 0.25 * fade) else { return };
    let corners = outline.stations.iter().fold([Vec2::MAX, Vec2::MIN], |[least, most], station| {
        [least.min(station.position - fade), most.max(station.position + fade)]
    });
    grid.each_within(corners, |sample, position| {
        land.heights[sample] += gap * smoothstep(fade, 0.0, distances.height(position));
    });
}
