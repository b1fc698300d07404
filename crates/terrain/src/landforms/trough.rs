//! What is sunk into the land: valleys, basins, seas, and the gorges that drain them.

use burysu_scene::{Area, AreaForm, Feature, Valley};

use super::crest::Crest;
use super::envelope::{Bounds, Envelope};
use super::floor::{DEPTH, floor_profile};
use super::line::{Knot, Line, Near, stations};
use super::outline::{Edge, breadth};
use super::site::{Site, ring};
use crate::math::{greater, lesser, mix, saturate, smoothstep};
use crate::noise::wobble;
use crate::{Curve, Heightfield, Station};

/// The rise of a floor from its middle to its sides.
const CROSS_FALL: f32 = 0.015;
/// The rise over run of a gorge's wall where it cuts through a crest.
const CLIFF: f32 = 1.8;
/// Tributaries are deepened this many times as far back as the sides run.
const HEADWARD: f32 = 1.6;
/// The slope of a hillside over that of the whole side. Tributaries make up the difference.
const HILLSIDE: f32 = 1.3;
/// [`Bounds::catchment`]: in runs of the side, and besides that in sides of the map, so that low banks stay
/// smooth.
const CATCHMENT: f32 = 0.16;
const LEAST_CATCHMENT: f32 = 0.004;
/// How much a floor's width varies.
const SWING: f32 = 0.8;
/// The depth that the sea tends to, over its breadth.
const SEA_DEPTH: f32 = 0.04;

#[derive(Clone, Copy)]
enum Bottom {
    Stream,
    Basin(Edge),
    /// With the depth that it tends to.
    Sea(Edge, f32),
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
        // The floor narrows to its head, unless that has a width of its own.
        let narrowest = if feature.points[0].width.is_some() { 1.0 } else { 0.35 };
        let head = |station: &Station| mix(narrowest, 1.0, saturate(station.along / (4.0 * station.radius)));
        let knot = |(station, &height): (&Station, &f32)| Knot {
            position: station.position,
            height,
            level: station.radius * share * head(station),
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
        let (edge, places) = Edge::of(&curve, site, seed);
        let line = Line { knots: places.into_iter().map(knot).collect(), is_closed: true };
        let slope = mix(0.1, 1.2, area.steepness * mix(1.0, area.steepness, 0.7));
        if area.form == AreaForm::Coast {
            let bottom = Bottom::Sea(edge, SEA_DEPTH * breadth);
            return (Self { line, bottom, slope, toe: 0.0, toe_share: 0.0, seed }.fitted(land), None);
        }
        let toe = 0.1 * breadth;
        let rim = |knot: &Knot| Knot {
            height: height + DEPTH * toe,
            level: toe + edge.farthest(),
            run: toe,
            ..*knot
        };
        let shoulders = Crest::shoulders(
            Line { knots: line.knots.iter().map(rim).collect(), is_closed: true },
            site,
            seed,
        );
        (
            Self { line, bottom: Bottom::Basin(edge), slope, toe, toe_share: 0.0, seed }.fitted(land),
            Some(shoulders),
        )
    }

    pub fn gorge(knots: Vec<Knot>, land: &Heightfield, site: &Site) -> Self {
        let line = Line { knots, is_closed: false };
        Self {
            line,
            bottom: Bottom::Stream,
            slope: 1.3 * site.slope,
            toe: 0.0,
            toe_share: 1.0,
            seed: site.seed,
        }
        .fitted(land)
    }

    /// The last knot of a valley.
    pub fn mouth(&self) -> Option<Knot> {
        self.line.knots.last().copied().filter(|_| !self.line.is_closed)
    }

    /// With sides that run far enough to meet the land.
    fn fitted(mut self, land: &Heightfield) -> Self {
        let around = |knot: &Knot| {
            ring(knot.position, knot.level + 2.0 * land.grid.cell.x).map(|place| land.slope(place))
        };
        if !self.line.is_closed {
            let slopes = self.line.knots.iter().flat_map(around);
            self.slope = greater(self.slope, slopes.sum::<f32>() / (8 * self.line.knots.len()) as f32);
        }
        for knot in &mut self.line.knots {
            let toe = self.toe + self.toe_share * knot.level + land.grid.cell.max_element();
            let mut top = land.height(knot.position);
            // Looking farther would flatten a mountain that only stands near.
            for _ in 0..3 {
                let around = ring(knot.position, knot.level + 0.6 * greater(knot.run, toe));
                top = around.map(|place| land.height(place)).into_iter().fold(top, greater);
                knot.run = toe + greater(top - knot.height, 0.0) / self.slope;
            }
        }
        self
    }

    pub fn lay(&self, envelope: &mut Envelope, site: &Site) {
        let cell = envelope.grid.cell.max_element();
        let widest = self.line.knots.iter().map(|knot| knot.level).fold(0.25 * cell, greater);
        let stray = match self.bottom {
            Bottom::Stream => 0.0,
            Bottom::Basin(edge) | Bottom::Sea(edge, _) => edge.farthest(),
        };
        let (reach, scale) = (HEADWARD * self.line.reach() + stray, self.line.mean_run());
        self.line.each_near(envelope.grid, reach, &mut envelope.bounds, |bounds, near| {
            let Knot { height, level, run, .. } = near.knot;
            let out = near.distance - level - stray;
            if out < HEADWARD * run && (out < 0.0 || height < bounds.highest) {
                let (floor, out) = self.floor(&near, widest, cell, site);
                bounds.is_sink |= out <= 0.0 && self.line.is_closed;
                let steepening = if out > 0.0 {
                    mix(1.3, 0.75, self.line.hollowness(&near, 0.8 * scale, self.seed))
                } else {
                    1.0
                };
                self.cut(bounds, Knot { height: floor, ..near.knot }, greater(out, 0.0), steepening, site);
            }
        });
    }

    fn toe_beside(&self, level: f32) -> f32 {
        self.toe + self.toe_share * level + 1e-3
    }

    /// The floor's height at a sample or nearest to it, and how far the sample lies beyond its edge.
    fn floor(&self, near: &Near, widest: f32, cell: f32, site: &Site) -> (f32, f32) {
        let Knot { height, level, .. } = near.knot;
        match self.bottom {
            Bottom::Stream => {
                let hold = smoothstep(12.0, 3.0, near.distance / level);
                let swing = if hold > 0.0 {
                    hold * wobble(near.position / (4.0 * widest), self.seed, 3)
                } else {
                    0.0
                };
                // Even on the coarsest grid, the samples on both sides of the line lie on the floor.
                let level = greater(level * greater(1.0 + SWING * swing, 0.3), cell);
                (height + CROSS_FALL * lesser(near.distance, level), near.distance - level)
            }
            Bottom::Basin(edge) => {
                let out = edge.distance(near, site.prominence(near.position));
                (height + CROSS_FALL * self.toe * saturate(1.0 + out / self.toe), out)
            }
            Bottom::Sea(edge, depth) => {
                let out = edge.distance(near, site.prominence(near.position));
                let fall = 0.4 * self.slope * greater(-out, 0.0);
                (height - depth * fall / (depth + fall), out)
            }
        }
    }

    /// Lowers a sample that lies `out` beyond the edge of the floor.
    fn cut(&self, bounds: &mut Bounds, floor: Knot, out: f32, steepening: f32, site: &Site) {
        let (toe, far) = (self.toe_beside(floor.level), out / (HEADWARD * floor.run));
        let side =
            self.slope * steepening * if out < toe { out * out / (2.0 * toe) } else { out - 0.5 * toe };
        let (hold, cliff) = (smoothstep(1.0, 0.35, far), floor.height + CLIFF * out);
        let lowered = |own: f32, side: f32, spared: f32| {
            let to = greater(floor.height + side, lesser(spared, cliff));
            if to < own { mix(own, to, hold) } else { own }
        };
        // Round a crest's core too, streams need room between the bounds.
        let (core, room) = (bounds.core, bounds.rise * (1.0 - bounds.share));
        let aim = lowered(bounds.aim, side, core);
        let on_floor = smoothstep(0.5 * toe + 0.003 * site.size, 0.0, out);
        if aim < bounds.aim || !bounds.is_free() {
            bounds.slope =
                greater(bounds.slope, if core > floor.height + side { CLIFF } else { HILLSIDE * self.slope });
            bounds.catchment = CATCHMENT * floor.run + LEAST_CATCHMENT * site.size;
        }
        if aim < bounds.aim {
            (bounds.floor, bounds.is_crest) = (greater(on_floor, bounds.floor * (1.0 - hold)), false);
            bounds.share *= 1.0 - on_floor;
        }
        bounds.highest =
            lowered(bounds.highest, lesser(1.8 * side, side + 0.5 * floor.run), core + 0.7 * room);
        bounds.aim = lesser(aim, bounds.highest);
        bounds.lowest =
            lesser(lowered(bounds.lowest, side * mix(0.15, 0.5, far), core - 2.0 * room), bounds.aim);
        bounds.core = lesser(core, bounds.aim);
    }
}
