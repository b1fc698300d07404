//! What stands up from the land: peaks, ridges and plateaus.

use burysu_scene::{Area, Feature, Peak, Ridge};
use glam::Vec2;

use super::envelope::Envelope;
use super::line::{Knot, Line, natural_outline, stations};
use super::site::{Site, ring};
use crate::math::{greater, lesser, mix, saturate, smoothstep};
use crate::noise::{noise, wobble};
use crate::{Curve, Station};

/// The steepest that a mountain may be from foot to crest, 30°. A higher one spreads.
const STEEPEST: f32 = 0.58;
/// The share of a crest's height above the base level that the old land round it may keep.
pub(super) const OLD_SHARE: f32 = 0.68;
/// How far a spur runs, and how far the hollow beside it does, in runs of the slope.
const SPUR: f32 = 1.4;
const HOLLOW: f32 = 0.8;
/// The deepest saddle of a wholly jagged ridge, as a share of its rise.
const DEEPEST_SADDLE: f32 = 0.45;
/// The rise over run of the rock that holds up a crest.
const CORE_SLOPE: f32 = 1.1;
/// The swell of a plateau's top, as a share of its rise.
const SWELL: f32 = 0.012;

pub(super) struct Crest {
    pub line: Line,
    /// From 0 for straight sides to 1 for hollow ones.
    concavity: f32,
    /// The share of the run over which the top is rounded.
    rounding: f32,
    seed: u32,
}

impl Crest {
    pub fn peak(feature: &Feature, peak: Peak, site: &Site) -> Self {
        let knot =
            spread(feature.points[0].position(), site.height_of(peak.altitude), peak.radius, STEEPEST, site);
        let bluntness = (1.0 - peak.sharpness) * (1.0 - peak.sharpness);
        Self {
            line: Line { knots: vec![knot], is_closed: false },
            concavity: mix(0.2, 0.75, peak.sharpness),
            rounding: bluntness * (0.6 * bluntness + 0.3 * site.soil),
            seed: site.seed_of(feature),
        }
    }

    pub fn ridge(feature: &Feature, ridge: Ridge, site: &Site) -> Self {
        let (curve, seed) = (Curve::of(feature), site.seed_of(feature));
        let heights = Vec::from_iter(
            feature.points.iter().map(|point| site.height_of(point.altitude.unwrap_or(ridge.altitude))),
        );
        let at_point = |station: &&Station| station.index.fract() == 0.0;
        let points = Vec::from_iter(curve.stations.iter().filter(at_point));
        let run_at = |(point, &height): (&&Station, &f32)| {
            spread(point.position, height, point.radius, STEEPEST, site).run
        };
        let scale = points.iter().zip(&heights).map(run_at).sum::<f32>() / points.len() as f32;
        let knot = |station: Station| {
            let from = (station.index as usize).min(heights.len() - 2);
            let (share, ends) = (station.index - from as f32, [heights[from], heights[from + 1]]);
            let height = mix(ends[0], ends[1], mix(share, smoothstep(0.0, 1.0, share), 0.6));
            let from_point =
                lesser(station.along - points[from].along, points[from + 1].along - station.along);
            let freedom = saturate(from_point / (0.45 * scale));
            let place = Vec2::new(station.along / scale, 0.0);
            let stray = Vec2::new(wobble(place * 1.2, seed ^ 0x100, 3), wobble(place * 1.2, seed ^ 0x200, 3));
            let position = station.position + stray * (0.2 * scale * freedom);
            let rise = greater(height - site.base_level.height(position), 0.0);
            let saddle = lesser(0.15 + 1.8 * wobble(place * 1.1, seed ^ 0x300, 2).abs(), 1.0);
            let mut dip = ridge.jaggedness * DEEPEST_SADDLE * lesser(rise, 0.7 * scale) * saddle * freedom;
            // A pass must stay the lowest place on the crest beside it.
            let lower = if ends[0] < ends[1] { from } else { from + 1 };
            if ends[0] != ends[1] && feature.points[lower].altitude.is_some() {
                dip = lesser(dip, 0.6 * (height - heights[lower]));
            }
            spread(position, height - dip, station.radius, STEEPEST, site)
        };
        Self {
            line: Line {
                knots: stations(&curve, 0.15 * scale).into_iter().map(knot).collect(),
                is_closed: false,
            },
            concavity: 0.45,
            rounding: 0.12 * site.soil,
            seed,
        }
    }

    pub fn plateau(feature: &Feature, area: Area, site: &Site) -> Self {
        let (height, seed) = (site.height_of(area.altitude), site.seed_of(feature));
        let slope = mix(0.12, 1.2, area.steepness * mix(1.0, area.steepness, 0.6));
        let knot = |position| spread(position, height, 2.0 * site.cell(), slope, site);
        let knots = natural_outline(&Curve::of(feature), site.size, seed).into_iter().map(knot).collect();
        Self { line: Line { knots, is_closed: true }, concavity: 0.7, rounding: 0.05 * site.soil, seed }
    }

    /// The ground that carries a floor which lies above the land.
    pub fn shoulders(mut line: Line, site: &Site, seed: u32) -> Self {
        for knot in &mut line.knots {
            knot.run = spread(knot.position, knot.height, knot.run, 0.6 * site.slope, site).run;
        }
        Self { line, concavity: 0.4, rounding: 0.2, seed }
    }

    pub fn lay(&self, envelope: &mut Envelope) {
        let Self { line, concavity, rounding, seed } = self;
        let (cell, scale) = (envelope.grid.cell.max_element(), line.mean_run());
        let whole = (1.0 + rounding * rounding).sqrt() - rounding;
        // The share of the rise that is left, so far down the run.
        let profile = |down: f32| {
            let left = saturate(1.0 - ((down * down + rounding * rounding).sqrt() - rounding) / whole);
            left * mix(1.0, left, *concavity) * mix(0.3, 1.0, smoothstep(0.0, 0.25, left))
        };
        line.each_near(envelope.grid, SPUR * line.reach() + cell, &mut envelope.bounds, |bounds, near| {
            let (run, out) = (greater(near.knot.run, cell), near.distance - near.knot.level);
            let mut rise = near.knot.height - bounds.old;
            if out >= SPUR * run || (rise <= 0.0 && !(line.is_closed && near.knot.level == 0.0 && out < 0.0))
            {
                return;
            }
            let down = greater(out, 0.0) / (run * mix(SPUR, HOLLOW, line.hollowness(&near, scale, *seed)));
            let share = profile(down);
            // Streams may notch the rim of a plateau, but not a crest.
            let notched =
                if line.is_closed { profile(down + saturate(1.0 + out / run) * 0.12) } else { share };
            let top = if line.is_closed { smoothstep(0.0, -0.6 * run, out) } else { 0.0 };
            if top > 0.0 {
                let swell = noise(near.position / (0.7 * scale), *seed) * lesser(rise.abs(), scale);
                rise += SWELL * top * swell;
            }
            let [lowest, aim, highest] = [notched * notched, share, share * (1.45 - 0.45 * share)]
                .map(|share| bounds.old + rise * share);
            if aim > bounds.aim {
                bounds.slope = greater(rise / run, 0.02) * mix(2.1, 1.3, saturate(down));
                bounds.catchment = 0.11 * run;
                bounds.is_crest = out < 0.8 * cell;
                bounds.floor = top;
            }
            if rise < 0.0 && bounds.aim == bounds.old {
                (bounds.lowest, bounds.aim, bounds.highest) = (aim, aim, aim);
            }
            bounds.lowest = greater(bounds.lowest, lesser(lowest, aim));
            bounds.aim = greater(bounds.aim, aim);
            bounds.highest = greater(bounds.highest, highest);
            if near.knot.level == 0.0 {
                bounds.core = greater(bounds.core, lesser(lowest, near.knot.height - CORE_SLOPE * out));
            }
        });
    }
}

/// A knot whose run is at least `radius`, and long enough to come down to the land at `slope`.
fn spread(position: Vec2, height: f32, radius: f32, slope: f32, site: &Site) -> Knot {
    let ground =
        |place: Vec2| lesser(site.land.height(place), mix(site.base_level.height(place), height, OLD_SHARE));
    let mut run = radius;
    for _ in 0..3 {
        let foot = ring(position, run).map(ground).iter().sum::<f32>() / 8.0;
        run = greater(radius, (height - foot) / slope);
    }
    Knot { position, height, level: 0.0, run }
}
