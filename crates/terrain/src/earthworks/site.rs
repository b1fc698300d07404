//! The ground as one leg of a road sees it.
//!
//! That is the natural ground, with only those pads and roads that the leg is known to touch. So moving any other
//! cannot change its way.

use glam::Vec2;
use serde::Serialize;

use super::banks::banked;
use super::bridges::HEADROOM;
use super::network::{Levels, Network};
use super::work::{VERGE, Work};
use crate::math::{greater, lesser, mix};
use crate::{Heightfield, Waters};

/// In metres. A road lies at least this far above the sea, where its ends do.
pub(super) const FREEBOARD: f32 = 0.6;

/// In metres. The search takes older works to be so much wider, for what its strides miss and what smoothing moves.
pub(super) const BERTH: f32 = 3.0;

/// The least and the most Y that a road may have somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Span {
    pub low: f32,
    pub high: f32,
}

impl Span {
    pub const ANY: Self = Self { low: f32::MIN, high: f32::MAX };

    pub fn round(y: f32, leeway: f32) -> Self {
        Self { low: y - leeway, high: y + leeway }
    }

    pub fn widened(self, by: f32) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn and(self, other: Self) -> Self {
        Self { low: greater(self.low, other.low), high: lesser(self.high, other.high) }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn nearest(self, y: f32) -> f32 {
        lesser(greater(y, self.low), self.high)
    }
}

/// What a road is held to. Lengths are in metres.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Rules {
    /// Rise over run.
    pub grade: f32,
    pub radius: f32,
    pub width: f32,
    pub shoulder: f32,
}

impl Rules {
    /// How far apart the middles of two stretches must be for neither to disturb the other.
    pub fn spacing(&self) -> f32 {
        self.width + 2.0 * self.shoulder + VERGE + 1.0
    }

    /// How far apart along it two places must be to belong to two stretches: a little over half a turn.
    pub fn half_turn(&self) -> f32 {
        1.7 * self.spacing()
    }

    /// The deepest cut or fill, on cells of this width.
    pub fn deepest(&self, cell: f32) -> f32 {
        6.0 + 1.5 * self.width + 0.4 * cell
    }

    /// Where it must lie to meet older works, if it touches any. `margin` widens them.
    pub fn tie(&self, levels: &Levels, margin: f32) -> Option<Span> {
        /// On another's deck, and for each metre by which only its own edge is.
        const TOLERANCE: f32 = 0.005;
        const CROSSFALL: f32 = 0.4;
        let off = greater(levels.beyond - VERGE - margin, 0.0);
        (off < 0.5 * self.width + self.shoulder)
            .then(|| Span::round(levels.level(), TOLERANCE + CROSSFALL * off))
    }
}

/// The way from one of a road's points to the next.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Leg {
    pub from: Vec2,
    pub start: Span,
    /// That in which the last leg ended.
    pub heading: Option<Vec2>,
    pub to: Vec2,
    pub goal: Span,
    /// That in which it would best end, for the sake of the next leg.
    pub onward: Option<Vec2>,
}

/// What all roads are built on.
#[derive(Clone, Copy)]
pub(super) struct Country<'a> {
    pub natural: &'a Heightfield,
    /// With the pads and their banks.
    pub padded: &'a Heightfield,
    pub sea: Option<f32>,
    pub waters: &'a Waters,
    /// Of the banks of each pad. Pads are the first works of the network.
    pub pad_reaches: &'a [f32],
}

impl Country<'_> {
    /// The level of the sea, or of a lake that may cover a place.
    pub fn still_water(&self, place: Vec2) -> Option<f32> {
        self.waters.lake_near(place).or(self.sea)
    }

    /// The least Y that a road would like at a place, and whether a river is in its way there.
    pub fn above_water(&self, place: Vec2, half_width: f32) -> (f32, bool) {
        /// In metres, from the waterline to the road's edge.
        const BANK: f32 = 3.0;
        let river = self.waters.river_near(place).filter(|(outside, _)| *outside < half_width + BANK);
        let still = self.still_water(place).map_or(f32::MIN, |level| level + FREEBOARD);
        (greater(still, river.map_or(f32::MIN, |(_, level)| level + HEADROOM)), river.is_some())
    }
}

/// The ground at one place.
pub(super) struct Spot {
    /// Where the road would lie if it could.
    pub y: f32,
    /// The square of the slope.
    pub steepness: f32,
    /// Or a lake.
    pub is_sea: bool,
}

pub(super) struct Site<'a> {
    pub country: Country<'a>,
    pub rules: Rules,
    pub leg: Leg,
    network: &'a Network,
    /// The numbers of the works that count, in order.
    known: &'a [u32],
    /// The pads among them, with their banks' reach and the corners of that.
    pads: Vec<(&'a Work, f32, [Vec2; 2])>,
    /// Each end that is held above or below the ground, and by how much.
    ramps: Vec<(Vec2, f32)>,
}

impl<'a> Site<'a> {
    pub fn new(country: Country<'a>, network: &'a Network, known: &'a [u32], rules: Rules, leg: Leg) -> Self {
        let pad = |&number: &u32| {
            let (work, reach) = (&network.works[number as usize], *country.pad_reaches.get(number as usize)?);
            Some((work, reach, work.corners(&work.spine, reach)))
        };
        let pads = known.iter().filter_map(pad).collect();
        let mut site = Self { country, rules, leg, network, known, pads, ramps: Vec::new() };
        let ramps = [(leg.from, leg.start), (leg.to, leg.goal)].map(|(end, span)| {
            let y = site.spot(end).y;
            (end, span.nearest(y) - y)
        });
        site.ramps.extend(ramps.into_iter().filter(|(_, lift)| lift.abs() > 1.0));
        site
    }

    /// The same leg from its end to its start.
    pub fn reversed(&self) -> Self {
        let Leg { from, start, heading, to, goal, .. } = self.leg;
        let leg = Leg {
            from: to,
            start: goal,
            heading: None,
            to: from,
            goal: start,
            onward: heading.map(|way| -way),
        };
        Self::new(self.country, self.network, self.known, self.rules, leg)
    }

    pub fn spot(&self, place: Vec2) -> Spot {
        /// Of the grade. The way to an end that is held off the ground is a ramp as steep as this.
        const RAMP: f32 = 0.8;
        /// In metres. An end on the shore may have to be reached through the shallows.
        const WADING: f32 = 20.0;
        /// A river costs as much as ground that is this steep, so it is crossed seldom, and squarely.
        const BRIDGING: f32 = 3.0;
        let (mut y, mut steepness) = height_and_steepness(self.country.natural, place);
        for &(pad, reach, [least, most]) in &self.pads {
            if place.cmpgt(least).all() && place.cmplt(most).all() {
                let foot = pad.foot_on_pad(place);
                let banked = banked(y, pad, &foot, reach);
                if banked != y {
                    (y, steepness) = (banked, if banked == foot.y { 0.0 } else { pad.bank * pad.bank });
                }
            }
        }
        let is_near = |end: Vec2| end.distance(place) < WADING + self.country.natural.grid.cell.x;
        let is_sea = self.country.still_water(place).is_some_and(|level| y < level)
            && !is_near(self.leg.from)
            && !is_near(self.leg.to);
        let (lowest, is_river) = self.country.above_water(place, 0.5 * self.rules.width);
        (y, steepness) = (greater(y, lowest), steepness + if is_river { BRIDGING } else { 0.0 });
        let (mut fill, mut cut) = (0.0, 0.0);
        for &(end, lift) in &self.ramps {
            let fall = RAMP * self.rules.grade * end.distance(place);
            (fill, cut) = (greater(fill, lift - fall), lesser(cut, lift + fall));
        }
        Spot { y: y + fill + cut, steepness, is_sea }
    }

    /// Whether a work that counts may lie near.
    pub fn is_near_works(&self, place: Vec2) -> bool {
        !self.known.is_empty() && self.network.runs_at(place).any(|run| self.counts(run.work))
    }

    pub fn tie(&self, place: Vec2, margin: f32) -> Option<Span> {
        self.rules.tie(&self.network.levels(place, |work| self.counts(work))?, margin)
    }

    fn counts(&self, work: u32) -> bool {
        self.known.binary_search(&work).is_ok()
    }

    /// The least Y of the road.
    pub fn floor(&self) -> f32 {
        self.country
            .sea
            .map_or(f32::MIN, |sea| lesser(sea + FREEBOARD, lesser(self.leg.start.high, self.leg.goal.high)))
    }

    /// How far east and south of the centre it may go. The true ground fades out in the outermost cells.
    pub fn bounds(&self) -> Vec2 {
        let grid = self.country.natural.grid;
        let inner = grid.extent() * 0.5 - grid.cell - self.rules.spacing();
        inner.max(self.leg.from.abs()).max(self.leg.to.abs())
    }
}

fn height_and_steepness(land: &Heightfield, place: Vec2) -> (f32, f32) {
    let grid = land.grid;
    let place = grid.locate(place).max(Vec2::ZERO).min(grid.cells());
    let (column, row) = ((place.x as u32).min(grid.columns - 2), (place.y as u32).min(grid.rows - 2));
    let within = place - Vec2::new(column as f32, row as f32);
    let [north, south] = [row, row + 1].map(|row| [land.at(column, row), land.at(column + 1, row)]);
    let [upper, lower] = [north, south].map(|[west, east]| mix(west, east, within.x));
    let rise = Vec2::new(mix(north[1] - north[0], south[1] - south[0], within.y), lower - upper);
    (mix(upper, lower, within.y), (rise / grid.cell).length_squared())
}
