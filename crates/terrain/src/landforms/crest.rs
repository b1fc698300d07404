//! What stands up from the land: peaks, ridges and plateaus.

use burysu_scene::{Area, Feature, Peak, Ridge};
use glam::Vec2;

use super::envelope::{Bounds, Envelope};
use super::line::{Knot, Line, Near, stations};
use super::outline::Edge;
use super::site::{Site, ring};
use crate::math::{greater, lesser, mix, saturate, smoothstep};
use crate::noise::wobble;
use crate::{Curve, Grid, Station};

/// How far a spur runs, and how far the hollow beside it does, in runs of the slope.
const SPUR: f32 = 1.35;
const HOLLOW: f32 = 0.9;
/// The slope of a hillside near the crest and at the foot, over the mountain's own. Valleys make up the
/// difference.
const HILLSIDES: [f32; 2] = [1.8, 0.75];
/// [`Bounds::catchment`], in runs.
const CATCHMENT: f32 = 0.12;
/// The deepest saddle of a wholly jagged ridge, as a share of its rise.
const DEEPEST_SADDLE: f32 = 0.55;
/// The rise over run of the rock that holds up a crest.
const CORE_SLOPE: f32 = 1.1;
/// The height of the fans round a mountain that stands in a plain, as a share of its rise.
const APRON: f32 = 0.14;
/// The swell of a plateau's top, as a share of its rise, and the length of that in sides of the map.
const SWELL: f32 = 0.03;
const SWELL_LENGTH: f32 = 0.05;

pub(super) struct Crest {
    pub line: Line,
    /// From 0 for straight sides to 1 for hollow ones.
    concavity: f32,
    /// The share of the run over which the top is rounded.
    rounding: f32,
    /// A plateau has one.
    edge: Option<Edge>,
    /// How far its spurs may stand above its sides, from 0 to 1.
    looseness: f32,
    seed: u32,
}

impl Crest {
    pub fn peak(feature: &Feature, peak: Peak, site: &Site) -> Self {
        let knot = spread(
            feature.points[0].position(),
            site.height_of(peak.altitude),
            peak.radius,
            site.steepest,
            site,
        );
        let bluntness = (1.0 - peak.sharpness) * (1.0 - peak.sharpness);
        Self {
            line: Line { knots: vec![knot], is_closed: false },
            concavity: mix(0.1, 0.8, peak.sharpness),
            rounding: bluntness * bluntness * (0.6 + 0.3 * site.soil),
            edge: None,
            looseness: mix(0.7, 0.25, peak.sharpness),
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
            spread(point.position, height, point.radius, site.steepest, site).run
        };
        let scale = points.iter().zip(&heights).map(run_at).sum::<f32>() / points.len() as f32;
        let knot = |station: Station| {
            let from = (station.index as usize).min(heights.len() - 2);
            let (share, ends) = (station.index - from as f32, [heights[from], heights[from + 1]]);
            let height = mix(ends[0], ends[1], mix(share, smoothstep(0.0, 1.0, share), 0.6));
            let from_point =
                lesser(station.along - points[from].along, points[from + 1].along - station.along);
            let freedom = saturate(from_point / (0.3 * scale));
            let place = Vec2::new(station.along / scale, 0.0);
            let stray = Vec2::new(wobble(place * 1.7, seed ^ 0x100, 3), wobble(place * 1.7, seed ^ 0x200, 3));
            let position = station.position + stray * (0.22 * scale * freedom);
            let rise = greater(height - site.base_level.height(position), 0.0);
            let saddle = saturate(0.5 + 1.1 * wobble(place * 1.5, seed ^ 0x300, 3))
                * saturate(from_point / (0.5 * scale));
            let mut dip = ridge.jaggedness * DEEPEST_SADDLE * lesser(rise, 0.7 * scale) * saddle;
            // A pass must stay the lowest place on the crest beside it.
            let lower = if ends[0] < ends[1] { from } else { from + 1 };
            if ends[0] != ends[1] && feature.points[lower].altitude.is_some() {
                dip = lesser(dip, 0.6 * (height - heights[lower]));
            }
            spread(position, height - dip, station.radius, site.steepest, site)
        };
        Self {
            line: Line {
                knots: stations(&curve, 0.11 * scale).into_iter().map(knot).collect(),
                is_closed: false,
            },
            concavity: 0.35,
            rounding: 0.08 * site.soil,
            edge: None,
            looseness: 0.5,
            seed,
        }
    }

    pub fn plateau(feature: &Feature, area: Area, site: &Site) -> Self {
        let (height, seed) = (site.height_of(area.altitude), site.seed_of(feature));
        let slope = mix(0.12, 1.2, area.steepness * mix(1.0, area.steepness, 0.6));
        let knot = |position| spread(position, height, 2.0 * site.cell(), slope, site);
        let (edge, places) = Edge::of(&Curve::of(feature), site, seed);
        let knots = places.into_iter().map(knot).collect();
        Self {
            line: Line { knots, is_closed: true },
            concavity: 0.5,
            rounding: 0.05 * site.soil,
            edge: Some(edge),
            looseness: 0.4,
            seed,
        }
    }

    /// The ground that carries a floor which lies above the land.
    pub fn shoulders(mut line: Line, site: &Site, seed: u32) -> Self {
        for knot in &mut line.knots {
            knot.run = spread(knot.position, knot.height, knot.run, 0.6 * site.slope, site).run;
        }
        Self { line, concavity: 0.3, rounding: 0.2, edge: None, looseness: 0.5, seed }
    }

    pub fn lay(&self, envelope: &mut Envelope, site: &Site) {
        let (grid, scale) = (envelope.grid, self.line.mean_run());
        let stray = self.edge.map_or(0.0, |edge| edge.farthest());
        let reach = SPUR * self.line.reach() + grid.cell.max_element() + stray;
        self.line.each_near(grid, reach, &mut envelope.bounds, |bounds, near| {
            self.raise(bounds, &near, grid, scale, site)
        });
    }

    /// The share of the rise that is left, so far down the run.
    fn profile(&self, down: f32) -> f32 {
        let rounded = |down: f32| (down * down + self.rounding * self.rounding).sqrt() - self.rounding;
        let left = saturate(1.0 - rounded(down) / rounded(1.0));
        left * mix(1.0, left, self.concavity) * smoothstep(-0.05, 0.35, left)
    }

    /// `scale` is the line's mean run.
    fn raise(&self, bounds: &mut Bounds, near: &Near, grid: Grid, scale: f32, site: &Site) {
        let (cell, height) = (grid.cell.max_element(), near.knot.height);
        let run = greater(near.knot.run, cell);
        let out = match self.edge {
            Some(edge) => edge.distance(near, -site.prominence(near.position)),
            None => near.distance - near.knot.level,
        };
        let is_top = self.edge.is_some() && out < 0.0;
        if out >= SPUR * run || (height <= bounds.old && !is_top) {
            return;
        }
        let (footing, old) = (site.footing_under(near.position, height), bounds.old);
        let (rise, foot) = (height - footing, 1.0 - greater(out, 0.0) / (SPUR * run));
        // At its foot it lies under the old land, so it comes out of that without a step.
        let over =
            |share: f32| mix(mix(lesser(old, footing), footing, smoothstep(0.0, 0.5, share)), height, share);
        let loosened = |share: f32| share * (1.0 + self.looseness * (1.0 - share));
        if out > 0.0 && over(loosened(foot)) <= bounds.lowest {
            return;
        }
        let down =
            greater(out, 0.0) / (run * mix(SPUR, HOLLOW, self.line.hollowness(near, scale, self.seed)));
        let share = self.profile(down);
        let (mut notched, mut top, mut swell) = (share, 0.0, 0.0);
        if self.edge.is_some() {
            // Streams may notch a plateau's rim. Its top is highest in the middle, so that it drains.
            let rim = 0.3 * lesser(run, SWELL_LENGTH * site.size);
            notched = self.profile(down + 0.1 * smoothstep(-rim, 0.0, out));
            top = smoothstep(0.0, -rim, out);
            let dome = saturate(-out / (SWELL_LENGTH * site.size + out.abs()));
            let waves = 0.25 * wobble(near.position / (SWELL_LENGTH * site.size), self.seed, 2);
            swell = SWELL * top * lesser(rise, SWELL_LENGTH * site.size) * (dome - 0.4 + waves);
        }
        let apron = APRON * foot * foot * saturate(1.0 - site.relief / rise);
        let deepest = notched * notched * mix(0.08, 1.0, notched * notched * notched);
        let [lowest, aim, highest] =
            [deepest, share, loosened(share)].map(|share| over(greater(share, apron)) + swell);
        if is_top && aim < old && bounds.aim == old {
            (bounds.lowest, bounds.aim, bounds.highest, bounds.floor) = (aim, aim, aim, top);
            return;
        }
        if aim > bounds.aim || (highest > bounds.highest && bounds.aim == old) {
            bounds.slope =
                greater(rise / run, 0.02) * mix(HILLSIDES[0], HILLSIDES[1], smoothstep(0.2, 1.0, down));
            bounds.catchment = CATCHMENT * run;
            (bounds.crest, bounds.rise, bounds.share) =
                (grid.nearest(near.knot.position) as u32, rise, share);
            bounds.is_crest = out.abs() < 0.8 * cell;
            bounds.floor = top;
        }
        bounds.lowest = greater(bounds.lowest, lowest);
        bounds.aim = greater(bounds.aim, aim);
        bounds.highest = greater(bounds.highest, highest);
        if near.knot.level == 0.0 {
            bounds.core = greater(bounds.core, lesser(aim, height - CORE_SLOPE * out));
        }
    }
}

/// A knot whose run is at least `radius`, and long enough to come down to the land at `slope`.
fn spread(position: Vec2, height: f32, radius: f32, slope: f32, site: &Site) -> Knot {
    let ground = |place: Vec2| site.footing_under(place, height);
    let mut run = radius;
    for _ in 0..3 {
        let foot = ring(position, run).map(ground).iter().sum::<f32>() / 8.0;
        run = greater(radius, (height - foot) / slope);
    }
    Knot { position, height, level: 0.0, run }
}
