//! What is sunk into the land: valleys, basins, seas, and the gorges that drain them.

use burysu_scene::{Area, AreaForm, Feature, Valley};
use glam::Vec2;

use super::crest::Crest;
use super::envelope::Envelope;
use super::line::{Knot, Line, breadth, natural_outline, stations};
use super::site::{Site, ring};
use crate::math::{greater, lesser, mix, saturate, smooth_min, smoothstep};
use crate::noise::wobble;
use crate::{Curve, Heightfield, Station};

/// The least fall of a valley's floor, and its rise from the middle to the sides.
const LEAST_FALL: f32 = 0.004;
const CROSS_FALL: f32 = 0.015;
/// How deep a valley lies in level land, and how high its shoulders stand, over its half width.
const DEPTH: f32 = 0.12;
/// The rise over run of a gorge's wall where it cuts through a crest.
const CLIFF: f32 = 1.8;
/// Tributaries are deepened this many times as far back as the sides run.
const HEADWARD: f32 = 1.7;
/// The depth that the sea tends to, over its breadth.
const SEA_DEPTH: f32 = 0.04;

#[derive(Clone, Copy, PartialEq)]
enum Bottom {
    Stream,
    Basin,
    Sea { depth: f32 },
}

pub(super) struct Trough {
    pub line: Line,
    bottom: Bottom,
    /// The rise over run of its sides.
    slope: f32,
    /// The distance over which the floor curves up into them, besides this share of the floor's half width.
    toe: f32,
    toe_share: f32,
    seed: u32,
}

impl Trough {
    /// `land` is the site's with the crests and the earlier troughs.
    pub fn valley(
        feature: &Feature,
        valley: Valley,
        land: &Heightfield,
        site: &Site,
    ) -> (Self, Option<Crest>) {
        let stations = stations(&Curve::of(feature), greater(0.25 * valley.width, site.cell()));
        let asked = |station: &Station| {
            let point = feature.points.get(station.index as usize).filter(|_| station.index.fract() == 0.0);
            Some(site.height_of(point?.altitude?))
        };
        let fixed = Vec::from_iter(stations.iter().map(asked));
        let floor = floor_profile(&stations, &fixed, land, site);
        let share = greater(valley.floor, 0.02);
        let knot = |(station, &height): (&Station, &f32)| Knot {
            position: station.position,
            height,
            level: station.radius * share,
            run: 0.0,
        };
        let line = Line { knots: stations.iter().zip(&floor).map(knot).collect(), is_closed: false };
        let length = stations[stations.len() - 1].along;
        let shoulder = |(knot, station): (&Knot, &Station)| {
            let lowest = ring(knot.position, station.radius).map(|place| land.height(place));
            let fill = knot.height - lowest.into_iter().fold(land.height(knot.position), lesser);
            let most = DEPTH * station.radius * saturate((length - station.along) / (3.0 * station.radius));
            Knot {
                height: knot.height + lesser(fill, most),
                level: station.radius,
                run: station.radius,
                ..*knot
            }
        };
        let seed = site.seed_of(feature);
        let shoulders = fixed.iter().any(Option::is_some).then(|| {
            let knots = line.knots.iter().zip(&stations).map(shoulder).collect();
            Crest::shoulders(Line { knots, is_closed: false }, site, seed)
        });
        let toe_share = (1.0 - share) / share;
        (
            Self { line, bottom: Bottom::Stream, slope: site.slope, toe: 0.0, toe_share, seed }.fitted(land),
            shoulders,
        )
    }

    /// A basin or a sea.
    pub fn area(feature: &Feature, area: Area, land: &Heightfield, site: &Site) -> (Self, Option<Crest>) {
        let (curve, seed) = (Curve::of(feature), site.seed_of(feature));
        let (height, breadth) = (site.height_of(area.altitude), lesser(breadth(&curve), site.size));
        let knot = |position| Knot { position, height, ..Knot::default() };
        let line = Line {
            knots: natural_outline(&curve, site.size, seed).into_iter().map(knot).collect(),
            is_closed: true,
        };
        let slope = mix(0.1, 1.2, area.steepness * mix(1.0, area.steepness, 0.7));
        if area.form == AreaForm::Coast {
            let bottom = Bottom::Sea { depth: SEA_DEPTH * breadth };
            return (Self { line, bottom, slope, toe: 0.0, toe_share: 0.0, seed }.fitted(land), None);
        }
        let toe = 0.1 * breadth;
        let rim = |knot: &Knot| Knot { height: height + DEPTH * toe, level: toe, run: toe, ..*knot };
        let shoulders = Crest::shoulders(
            Line { knots: line.knots.iter().map(rim).collect(), is_closed: true },
            site,
            seed,
        );
        (Self { line, bottom: Bottom::Basin, slope, toe, toe_share: 0.0, seed }.fitted(land), Some(shoulders))
    }

    pub fn gorge(knots: Vec<Knot>, land: &Heightfield, site: &Site) -> Self {
        let line = Line { knots, is_closed: false };
        Self {
            line,
            bottom: Bottom::Stream,
            slope: 1.15 * site.slope,
            toe: 0.0,
            toe_share: 1.0,
            seed: site.seed,
        }
        .fitted(land)
    }

    /// The last knot of a valley.
    pub fn mouth(&self) -> Option<Knot> {
        self.line.knots.last().copied().filter(|_| self.bottom == Bottom::Stream)
    }

    /// With sides that run far enough to meet the land.
    fn fitted(mut self, land: &Heightfield) -> Self {
        for knot in &mut self.line.knots {
            let toe = self.toe + self.toe_share * knot.level + land.grid.cell.max_element();
            let mut top = land.height(knot.position);
            for _ in 0..4 {
                knot.run = toe + greater(top - knot.height, 0.0) / self.slope;
                top = ring(knot.position, knot.level + knot.run)
                    .map(|place| land.height(place))
                    .into_iter()
                    .fold(top, greater);
            }
        }
        self
    }

    pub fn lay(&self, envelope: &mut Envelope) {
        let Self { line, bottom, slope, seed, .. } = self;
        let (cell, scale) = (envelope.grid.cell.max_element(), line.mean_run());
        line.each_near(envelope.grid, HEADWARD * line.reach(), &mut envelope.bounds, |bounds, near| {
            let Knot { height, level, run, .. } = near.knot;
            if near.distance - level >= HEADWARD * run || (height >= bounds.highest && near.distance > level)
            {
                return;
            }
            let toe = self.toe + self.toe_share * level + 1e-3;
            let (floor, out) = match *bottom {
                Bottom::Stream => {
                    let swing = 1.0 + 0.55 * wobble(near.position / (1.5 * (level + toe)), *seed, 2);
                    // A stream needs a way through even the coarsest grid.
                    let level = greater(level * swing, 0.75 * cell);
                    (height + CROSS_FALL * lesser(near.distance, level), near.distance - level)
                }
                Bottom::Basin => {
                    (height + CROSS_FALL * toe * saturate(1.0 + near.distance / toe), near.distance)
                }
                Bottom::Sea { depth } => {
                    let fall = 0.4 * slope * greater(-near.distance, 0.0);
                    (height - depth * fall / (depth + fall), near.distance)
                }
            };
            let (is_inside, out) = (out <= 0.0, greater(out, 0.0));
            let side = if out < toe { out * out / (2.0 * toe) } else { out - 0.5 * toe } * slope;
            let side = side * mix(1.3, 0.75, line.hollowness(&near, 0.8 * scale, *seed));
            let far = out / (HEADWARD * run);
            let (hold, spared) = (smoothstep(1.0, 0.7, far), lesser(bounds.core, floor + CLIFF * out));
            let cut = |own: f32, side: f32| match greater(floor + side, spared) {
                to if to < own => mix(own, to, hold),
                _ => own,
            };
            let aim = cut(bounds.aim, side);
            if aim < bounds.aim || !bounds.is_free() {
                bounds.slope = greater(1.6 * slope, bounds.slope);
                bounds.catchment = greater(0.11 * run, 0.5 * cell);
            }
            if floor < bounds.highest {
                bounds.floor = greater(bounds.floor, smoothstep(0.5 * toe + cell, 0.0, out));
                bounds.floor *= f32::from(is_inside || !bounds.is_crest || aim == bounds.aim);
            }
            bounds.is_crest &= aim == bounds.aim;
            bounds.is_sink |= is_inside && *bottom != Bottom::Stream;
            bounds.highest = cut(bounds.highest, smooth_min(1.6 * side, side + 0.5 * run, 1e-3));
            bounds.aim = lesser(aim, bounds.highest);
            bounds.lowest = lesser(cut(bounds.lowest, side * mix(0.25, 0.6, far)), bounds.aim);
            bounds.core = lesser(bounds.core, bounds.lowest);
        });
    }
}

/// Heights that fall all the way, ever less steeply, and lie under the land except where `fixed` ones forbid it.
fn floor_profile(stations: &[Station], fixed: &[Option<f32>], land: &Heightfield, site: &Site) -> Vec<f32> {
    let last = stations.len() - 1;
    let ground = |(at, station): (usize, &Station)| {
        let beside = ring(station.position, 0.6 * station.radius).map(|place: Vec2| land.height(place));
        let depth = lesser(DEPTH * station.radius, 0.03 * site.size)
            * lesser(3.0 * (last - at) as f32 / last as f32, 1.0);
        beside.into_iter().fold(land.height(station.position), lesser) - depth
    };
    let mut floor = Vec::from_iter(stations.iter().enumerate().map(ground));
    // Beyond the map there is no land to fit to, and so no reason to fall more than on it.
    let run = |at: usize| {
        let is_on_map = stations[at - 1..=at].iter().any(|station| land.grid.contains(station.position));
        lesser(stations[at].along - stations[at - 1].along, if is_on_map { site.size } else { site.cell() })
    };
    let mut along = vec![0.0; last + 1];
    (1..=last).for_each(|at| along[at] = along[at - 1] + run(at));
    let mut start = 0;
    for end in (1..=last).filter(|&at| at == last || fixed[at].is_some()) {
        let length = greater(along[end] - along[start], 1e-6);
        let fall = fixed[start]
            .zip(fixed[end])
            .map_or(LEAST_FALL, |(from, to)| lesser(LEAST_FALL, (from - to) / length));
        for at in start..=end {
            let above =
                if at > start { floor[at - 1] - fall * (along[at] - along[at - 1]) } else { f32::MAX };
            let below = fixed[end].map_or(f32::MIN, |to| to + fall * (along[end] - along[at]));
            floor[at] = fixed[at].unwrap_or(greater(lesser(floor[at], above), below));
        }
        lower_hull(&along[start..=end], &mut floor[start..=end]);
        start = end;
    }
    floor
}

/// Lowers heights on to a string that is pulled tight under them.
fn lower_hull(along: &[f32], heights: &mut [f32]) {
    let mut from = 0;
    while from + 1 < heights.len() {
        let slope = |to: usize| (heights[to] - heights[from]) / greater(along[to] - along[from], 1e-6);
        let to = (from + 1..heights.len()).min_by(|&a, &b| slope(a).total_cmp(&slope(b))).unwrap_or(from + 1);
        let slope = slope(to);
        (from + 1..to).for_each(|at| heights[at] = heights[from] + slope * (along[at] - along[from]));
        from = to;
    }
}
