//! Moves the samples to the banks of pads and roads. The true ground does the rest, within its short reach.

use glam::{Vec2, Vec3Swizzles};

use super::network::Network;
use super::work::{Foot, Form, Work};
use crate::Heightfield;
use crate::math::{greater, lesser};

/// How far a bank may reach, against the run in which it would meet level ground. It is straight for half of that.
const PAD_REACH: f32 = 4.0;
const ROAD_REACH: f32 = 3.0;

/// How far a pad's banks reach on this land. `least` is the network's reach.
pub(super) fn pad_reach(pad: &Work, line: &[Vec2], land: &Heightfield, least: f32) -> f32 {
    let depth = line.iter().map(|&place| (land.height(place) - pad.spine[0].y).abs()).fold(0.0, greater);
    2.0 * least + PAD_REACH * depth / pad.bank
}

pub(super) fn bank_pad(land: &mut Heightfield, pad: &Work, reach: f32) {
    land.grid.each_within(pad.corners(&pad.spine, reach), |sample, place| {
        land.heights[sample] = banked(land.heights[sample], pad, &pad.foot_on_pad(place), reach);
    });
}

pub(super) fn bank_roads(land: &mut Heightfield, network: &Network) {
    for road in network.works.iter().filter(|work| work.form == Form::Road) {
        let depths = Vec::from_iter(road.spine.iter().map(|point| (land.height(point.xz()) - point.y).abs()));
        for (ends, depth) in road.spine.windows(2).zip(depths) {
            let reach = network.reach + ROAD_REACH * depth / road.bank;
            land.grid.each_within(road.corners(ends, reach), |sample, place| {
                let foot = Foot::on(ends[0], ends[1], place);
                land.heights[sample] = banked(land.heights[sample], road, &foot, reach);
            });
        }
    }
}

pub(super) fn banked(height: f32, work: &Work, foot: &Foot, reach: f32) -> f32 {
    let leeway = work.leeway(foot, reach);
    lesser(greater(height, foot.y - leeway), foot.y + leeway)
}

/// Where works lie close, one's banks may have buried another. This puts the samples on the true ground.
pub(super) fn settle(land: &mut Heightfield, network: &Network) {
    for corners in network.reached() {
        land.grid.each_within(corners, |sample, place| {
            let height = &mut land.heights[sample];
            *height = network.levels(place, |_| true).map_or(*height, |levels| levels.shaped(*height));
        });
    }
}

/// The most by which the works hold the true ground off the triangles, from probes across each one's spine.
pub(super) fn relief(land: &Heightfield, network: &Network) -> f32 {
    /// Metres between probes along a pad's edge, as shares of the reach beyond a shoulder, and for what they miss.
    const SPACING: f32 = 4.0;
    const OUTWARD: [f32; 3] = [0.0, 0.3, 0.6];
    const MARGIN: f32 = 1.0;
    let mut most = 0.0;
    let mut probe = |work: &Work, edge: Vec2, outward: Vec2, y: f32| {
        for beyond in OUTWARD.map(|share| share * network.reach) {
            most = greater(most, (land.height(edge + outward * beyond) - y).abs() - beyond * work.bank);
        }
    };
    for work in &network.works {
        for ends in work.spine.windows(2) {
            let run = ends[1].xz() - ends[0].xz();
            let length =
                if work.form == Form::Disc { work.half_width * std::f32::consts::PI } else { run.length() };
            let count = if work.form == Form::Road { 1.0 } else { (length / SPACING).ceil() };
            for share in (0..count as u32).map(|probe| probe as f32 / count) {
                let aside =
                    run.perp().try_normalize().unwrap_or(Vec2::from_angle(share * std::f32::consts::PI));
                for outward in [aside, -aside] {
                    probe(work, ends[0].xz() + run * share + outward * work.breadth(), outward, ends[0].y);
                }
            }
        }
    }
    most + MARGIN
}
