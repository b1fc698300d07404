//! The edge of an area, which follows its outline as loosely as a real shore or scarp would.

use glam::Vec2;

use super::line::{Near, stations};
use super::site::Site;
use crate::math::{greater, lesser, smoothstep};
use crate::noise::wobble;
use crate::{Curve, Station};

/// How far the edge strays from where it was drawn: over the area's breadth, and at most, over the map's
/// side.
const STRAY: f32 = 0.1;
const MOST_STRAY: f32 = 0.028;
/// The length of its largest bays, in strays.
const BAY: f32 = 4.5;
/// In strays: how far its narrow inlets reach in, and about how far apart they lie.
const INLET: f32 = 1.3;
const INLET_SPACING: f32 = 3.5;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    stray: f32,
    /// In strays. A small area has none, since they would cut it into pinnacles.
    inlet: f32,
    seed: u32,
}

impl Edge {
    /// With the outline's places, its corners rounded.
    pub fn of(curve: &Curve, site: &Site, seed: u32) -> (Self, Vec<Vec2>) {
        let (length, stray) = (curve.length(), lesser(STRAY * breadth(curve), MOST_STRAY * site.size));
        // Where it was drawn off the map, no inlet may bring it back.
        let half = 0.5 * site.land.grid.extent();
        let cleared = |at: Vec2| Vec2::select(at.abs().cmpge(half), at + 2.0 * stray * at.signum(), at);
        let rounded = |station: &Station| {
            let beside =
                |step: f32| cleared(curve.at((station.along + step * stray + length) % length).position);
            [-2.0, -1.0, 0.0, 1.0, 2.0].map(beside).into_iter().sum::<Vec2>() / 5.0
        };
        let mut places = Vec::from_iter(stations(curve, stray).iter().skip(1).map(rounded));
        places.push(places[0]);
        let inlet = INLET * smoothstep(0.01 * site.size, 0.02 * site.size, stray);
        (Self { stray, inlet, seed }, places)
    }

    /// The farthest that it lies from the outline.
    pub fn farthest(&self) -> f32 {
        2.0 * self.stray
    }

    /// How far a sample lies outside it. `lean` is from -1 to 1: the edge bulges where it is low.
    pub fn distance(&self, near: &Near, lean: f32) -> f32 {
        let hold = smoothstep(8.0 * self.stray, self.stray, near.distance.abs());
        if hold == 0.0 {
            return near.distance;
        }
        // Read on the outline itself, so that an inlet runs straight in and never closes into a pit.
        let weakness = wobble(near.knot.position / (INLET_SPACING * self.stray), self.seed ^ 0x400, 2);
        let close = smoothstep(4.0 * self.stray, self.stray, near.distance.abs());
        let inlet = close * (smoothstep(0.35, 0.0, weakness.abs()) - 0.45);
        let out = wobble(near.position / (BAY * self.stray), self.seed, 4) + self.inlet * inlet + lean;
        near.distance + hold * self.stray * out.clamp(-2.0, 2.0)
    }
}

/// The side of a square as large as a closed curve, or less if the curve is narrow.
pub(super) fn breadth(curve: &Curve) -> f32 {
    let start = curve.stations[0].position;
    let swept = |ends: &[Station]| (ends[0].position - start).perp_dot(ends[1].position - start);
    greater(2.0 * curve.stations.windows(2).map(swept).sum::<f32>().abs() / curve.length(), 1e-3)
}
