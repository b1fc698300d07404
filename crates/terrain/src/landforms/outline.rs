//! The edge of an area, which follows its outline as loosely as a real shore or scarp would.

use glam::Vec2;

use super::line::{Near, stations};
use super::site::Site;
use crate::math::{greater, lesser, smoothstep};
use crate::noise::wobble;
use crate::{Curve, Station};

/// How far the edge strays from where it was drawn: over the area's breadth, and at most, over the map's
/// side.
const STRAY: f32 = 0.07;
const MOST_STRAY: f32 = 0.02;
/// The length of its largest bays, in strays.
const BAY: f32 = 4.5;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    stray: f32,
    seed: u32,
}

impl Edge {
    /// With the outline's places, its corners rounded.
    pub fn of(curve: &Curve, site: &Site, seed: u32) -> (Self, Vec<Vec2>) {
        let (length, stray) = (curve.length(), lesser(STRAY * breadth(curve), MOST_STRAY * site.size));
        let rounded = |station: &Station| {
            let beside = |step: f32| curve.at((station.along + step * stray + length) % length).position;
            [-2.0, -1.0, 0.0, 1.0, 2.0].map(beside).into_iter().sum::<Vec2>() / 5.0
        };
        let mut places = Vec::from_iter(stations(curve, stray).iter().skip(1).map(rounded));
        places.push(places[0]);
        (Self { stray, seed }, places)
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
        near.distance + hold * self.stray * (wobble(near.position / (BAY * self.stray), self.seed, 4) + lean)
    }
}

/// The side of a square as large as a closed curve, or less if the curve is narrow.
pub(super) fn breadth(curve: &Curve) -> f32 {
    let start = curve.stations[0].position;
    let swept = |ends: &[Station]| (ends[0].position - start).perp_dot(ends[1].position - start);
    greater(2.0 * curve.stations.windows(2).map(swept).sum::<f32>().abs() / curve.length(), 1e-3)
}
