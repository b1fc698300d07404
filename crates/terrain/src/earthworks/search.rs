//! Finds a way for one leg, by hybrid A* (Dolgov, Thrun, Montemerlo and Diebel 2008).
//!
//! A way grows by arcs that are no tighter than the road may turn. Places are not snapped to a grid, but only the best
//! way into each square, in each heading, is carried on. A way also carries two things about its height:
//!
//! - The span of heights that it could have by now, within its grade, its deepest cut and the roads that it crosses.
//!   When that is empty, the way is impossible.
//! - The height of a road that follows the ground as closely as its grade lets it. What that cuts and fills is paid
//!   for, so a way that goes straight uphill soon costs more than one that turns aside. Switchbacks come of that.
//!
//! Ways are sorted into bands by their length, and only so many of each are carried on. So the time grows with the
//! road's length and not with the area round it, and the way is good rather than the best. If all of them come to a
//! dead end, the search goes back a few bands to those that it put aside, and lets them dig deeper.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::f64::consts::TAU;
use std::hash::{BuildHasherDefault, Hasher};

use glam::Vec2;
use serde::Serialize;

use super::arcs::{Arc, unit};
use super::course::Corridor;
use super::guide::Guide;
use super::site::{BERTH, Site, Span};
use crate::math::{floor, greater, lesser};
use crate::segment::{distance_to_segment, segments_cross};

const HEADINGS: usize = 32;
/// The arcs' turns, in headings, and the most of their radius against the road's tightest.
const TURNS: [(i32, f32); 4] = [(1, f32::MAX), (3, f32::MAX), (6, 2.0), (14, 1.0)];
/// No arc is quite as tight as it might be, nor any climb as steep, so that the line can be smoothed.
const RADIUS_MARGIN: f32 = 1.03;
const GRADE_MARGIN: [f32; 2] = [0.92, 0.86];
/// What a bend costs, in metres of road: this, times the tightest radius, its angle and its curvature.
const BENDING: f32 = 30.0;
/// A bend costs this share more for each radian that the road has lately turned, so that hairpins lie far
/// apart. It forgets them over about so many of its tightest radii.
const WINDING: f32 = 1.5;
const MEMORY: f32 = 10.0;
/// What a metre costs more for the square of the ground's slope.
const SIDE_SLOPE: f32 = 1.5;
/// The guide's costs count for this much more, which makes the search much quicker.
const GREED: f32 = 1.3;
/// In steps. From so near, a way tries to reach the end.
const HOMING: f32 = 3.5;
/// Marks the first node of a way.
const NO_NODE: u32 = u32::MAX;

/// Why a leg has no way, and where.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stopped {
    BySea(Vec2),
    BySlope(Vec2),
}

/// What a search is told, after earlier ones have failed.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Advice<'a> {
    pub corridor: Option<Corridor<'a>>,
    pub tries_harder: bool,
    /// Places where a way turned out to be impossible.
    pub shunned: Vec<Vec2>,
}

/// How a way has fared so far.
#[derive(Clone, Copy)]
struct Way {
    place: Vec2,
    y: f32,
    span: Span,
    cost: f32,
    along: f32,
    /// The radians that it has lately turned, either way.
    wound: f32,
}

#[derive(Clone, Copy)]
struct Node {
    way: Way,
    /// Half way along the arc that led here.
    middle: Vec2,
    /// What the guide says is left.
    rest: f32,
    heading: u8,
    parent: u32,
}

impl Node {
    fn estimate(&self) -> f32 {
        self.way.cost + GREED * self.rest
    }
}

/// An arc that sets off along X.
struct Move {
    turn: i32,
    /// Evenly spaced, and ending at its end.
    places: Vec<Vec2>,
    middle: Vec2,
    length: f32,
    angle: f32,
}

/// The standard hasher would take most of the search's time.
#[derive(Default)]
struct Multiplying(u64);

impl Hasher for Multiplying {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = (self.0 ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

struct Search<'a> {
    site: &'a Site<'a>,
    advice: &'a Advice<'a>,
    guide: Guide,
    /// Whether the leg's onward heading is that of a leg that is already laid.
    must_face_onward: bool,
    /// The length of a gentle arc.
    step: f32,
    grade: f32,
    deepest: f32,
    floor: f32,
    bounds: Vec2,
    headings: [Vec2; HEADINGS],
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// The least estimate of any way into each square and heading. It is below 0 once that has been carried on.
    best: HashMap<u64, f32, BuildHasherDefault<Multiplying>>,
    /// How many more ways may be carried on from each band.
    room: Vec<u32>,
    beam: u32,
    /// The nodes of each band that there was no room for.
    put_aside: Vec<Vec<u32>>,
    /// The node with the least left, by the guide.
    nearest: Node,
    /// The cheapest whole way so far: its cost, its last node, and the arcs from there.
    found: Option<(f32, u32, Vec<Arc>)>,
}

/// The arcs of a way, and the length of a gentle one.
pub(super) fn find_way(site: &Site, advice: &Advice) -> Result<(Vec<Arc>, f32), Stopped> {
    let way = |is_backward: bool| match is_backward {
        false => search_from_start(site, advice, false),
        true => search_from_start(&site.reversed(), advice, true)
            .map(|(arcs, step)| (arcs.iter().rev().map(Arc::reversed).collect(), step)),
    };
    // It is far easier to come down from a summit than to hit one.
    let ends_above = site.leg.onward.is_none() && site.leg.goal.low > site.leg.start.high;
    way(ends_above).or_else(|stopped| match stopped {
        Stopped::BySea(_) => Err(stopped),
        Stopped::BySlope(_) => way(!ends_above).map_err(|_| stopped),
    })
}

fn search_from_start(site: &Site, advice: &Advice, is_backward: bool) -> Result<(Vec<Arc>, f32), Stopped> {
    let (leg, rules, grid) = (site.leg, site.rules, site.country.natural.grid);
    let grade = rules.grade * GRADE_MARGIN[usize::from(advice.tries_harder)];
    let [start, end] =
        [(leg.from, leg.start), (leg.to, leg.goal)].map(|(end, span)| span.nearest(site.spot(end).y));
    let (distance, climb) = (leg.from.distance(leg.to), (end - start).abs() / grade);
    let (cell, length) = (grid.cell.max_element(), greater(distance, climb));
    let least_step =
        greater(1.2 * rules.spacing(), RADIUS_MARGIN * rules.radius * TAU as f32 / HEADINGS as f32);
    let step = greater(lesser(1.5 * cell, greater(length / 8.0, 12.0)), greater(least_step, length / 600.0));

    // A coarse grid is a draft's, which must be quick.
    let samples = grid.columns.max(grid.rows).clamp(257, 1025);
    let effort = if advice.tries_harder { 2 } else { 1 };
    let (side, beam) = ((72 + samples / 6) as f32, 30 + samples / 5);
    let margin = (0.5 * distance + 0.2 * climb + 10.0 * step + 4.0 * rules.radius) * effort as f32;
    let mut guide = match advice.corridor {
        Some(corridor) => Guide::within(site, grade, corridor, side, step),
        None => Guide::new(site, grade, margin, side, step),
    };
    if advice.corridor.is_none() && guide.cost(leg.from, start).is_infinite() {
        guide = Guide::new(site, grade, f32::MAX, 2.0 * side, step);
    }
    let rest = guide.cost(leg.from, start);
    if rest.is_infinite() {
        return Err(Stopped::BySea(guide.nearest_reached(leg.from)));
    }
    let first = leg.heading.unwrap_or((leg.to - leg.from).normalize());
    let way = Way { place: leg.from, y: start, span: leg.start, cost: 0.0, along: 0.0, wound: 0.0 };
    let mut search = Search {
        site,
        advice,
        guide,
        must_face_onward: is_backward && leg.onward.is_some(),
        step,
        grade,
        deepest: rules.deepest(cell),
        floor: site.floor(),
        bounds: site.bounds(),
        headings: std::array::from_fn(|turn| {
            first.rotate(unit(TAU * turn as f64 / HEADINGS as f64).as_vec2())
        }),
        nodes: Vec::new(),
        open: BinaryHeap::new(),
        best: HashMap::default(),
        room: Vec::new(),
        beam,
        put_aside: Vec::new(),
        nearest: Node { way, middle: leg.from, rest, heading: 0, parent: NO_NODE },
        found: None,
    };
    // There is room to set off the wrong way, and to turn round.
    search.room = vec![beam; search.band(2.0 * rest + 12.0 * rules.radius) + 40];
    search.put_aside = vec![Vec::new(); search.room.len()];
    for heading in 0..if leg.heading.is_some() { 1 } else { HEADINGS as u8 } {
        search.offer(Node { heading, ..search.nearest });
    }
    search.run().map(|arcs| (arcs, step))
}

impl Search<'_> {
    fn run(&mut self) -> Result<Vec<Arc>, Stopped> {
        /// How many bands it goes back after each dead end, and how much deeper it may then dig.
        const RETREATS: [usize; 3] = [16, 48, 144];
        const DEEPENING: f32 = 1.25;
        let moves = self.moves();
        self.carry_on(&moves);
        for retreat in RETREATS {
            if self.found.is_some() {
                break;
            }
            self.deepest *= DEEPENING;
            self.best.clear();
            for band in self.band(self.nearest.way.along).saturating_sub(retreat)..self.room.len() {
                self.room[band] = self.beam;
                for number in std::mem::take(&mut self.put_aside[band]) {
                    self.open.push(Reverse((self.nodes[number as usize].estimate().to_bits(), number)));
                }
            }
            self.carry_on(&moves);
        }
        let (_, last, ending) = self.found.take().ok_or(Stopped::BySlope(self.nearest.way.place))?;
        let mut arcs = Vec::from_iter(ending.into_iter().rev());
        let mut node = &self.nodes[last as usize];
        while let Some(parent) = self.nodes.get(node.parent as usize) {
            let heading = self.headings[usize::from(parent.heading)].as_dvec2().normalize();
            arcs.push(Arc::to(parent.way.place.as_dvec2(), heading, node.way.place.as_dvec2()));
            node = parent;
        }
        arcs.reverse();
        Ok(arcs)
    }

    /// Until the best whole way is known, or none is left to carry on.
    fn carry_on(&mut self, moves: &[Move]) {
        /// In bands. Ways that have come no nearer in so many are at a dead end.
        const PATIENCE: usize = 60;
        while let Some(Reverse((_, number))) = self.open.pop() {
            let node = self.nodes[number as usize];
            if self.found.as_ref().is_some_and(|(cost, ..)| *cost <= node.estimate()) {
                break;
            }
            let (state, band) = (self.state(node.way.place, node.heading), self.band(node.way.along));
            if node.parent != NO_NODE {
                if self.room[band] == 0 || band > self.band(self.nearest.way.along) + PATIENCE {
                    self.put_aside[band].push(number);
                    continue;
                } else if self.best.get(&state).is_some_and(|&best| best < node.estimate()) {
                    continue;
                } else if self.meets_itself(&node) {
                    self.best.remove(&state);
                    continue;
                }
                self.room[band] -= 1;
            }
            self.best.insert(state, -1.0);
            if node.rest < self.nearest.rest {
                self.nearest = node;
            }
            self.try_to_end(number);
            moves.iter().for_each(|each| self.try_move(number, each));
        }
    }

    fn moves(&self) -> Vec<Move> {
        /// In steps. A longer turn is made of several arcs.
        const LONGEST: f32 = 8.0;
        let tightest = RADIUS_MARGIN * self.site.rules.radius;
        let bends = TURNS.into_iter().flat_map(|(turn, widest)| [(turn, widest), (-turn, widest)]);
        let moves = [(0, 1.0)].into_iter().chain(bends).map(|(turn, widest)| {
            let angle = TAU * f64::from(turn) / HEADINGS as f64;
            let least = tightest * angle.abs() as f32;
            let length =
                if turn == 0 { self.step } else { greater(least, lesser(self.step, least * widest)) };
            let arc =
                Arc { from: glam::DVec2::ZERO, heading: glam::DVec2::X, length: length.into(), turn: angle };
            let places = self.places_on(&arc).collect();
            Move { turn, places, middle: arc.at(0.5).as_vec2(), length, angle: angle as f32 }
        });
        moves.filter(|each| each.length <= LONGEST * self.step).collect()
    }

    /// Where the ground under an arc is looked at.
    fn places_on(&self, arc: &Arc) -> impl ExactSizeIterator<Item = Vec2> + use<> {
        let spacing =
            greater(lesser(0.5 * self.step, self.site.country.natural.grid.cell.x), self.step / 6.0);
        let (arc, count) = (*arc, ((arc.length as f32 / spacing - 0.01).ceil() as u32).max(2));
        (1..count + 1).map(move |place| arc.at(f64::from(place) / f64::from(count)).as_vec2())
    }

    fn try_move(&mut self, parent: u32, each: &Move) {
        let node = &self.nodes[parent as usize];
        let (from, facing) = (node.way.place, self.headings[usize::from(node.heading)]);
        let heading = (i32::from(node.heading) + each.turn).rem_euclid(HEADINGS as i32) as u8;
        let places = each.places.iter().map(|&place| from + facing.rotate(place));
        let end = from + facing.rotate(each.places[each.places.len() - 1]);
        let best = self.best.get(&self.state(end, heading)).copied().unwrap_or(f32::MAX);
        let band = self.band(node.way.along + each.length);
        if best < 0.0 || self.room.get(band).is_none_or(|&room| room == 0) {
            return;
        }
        let Some(way) = self.advanced(node.way, places, each.length, each.angle) else { return };
        let rest = self.guide.cost(end, way.y);
        if way.cost + GREED * rest < best && self.band(way.along) < self.room.len() {
            self.offer(Node { way, middle: from + facing.rotate(each.middle), rest, heading, parent });
        }
    }

    fn offer(&mut self, node: Node) {
        let estimate = node.estimate();
        self.best.insert(self.state(node.way.place, node.heading), estimate);
        self.open.push(Reverse((estimate.to_bits(), self.nodes.len() as u32)));
        self.nodes.push(node);
    }

    /// By one arc, or by two that also face the next leg.
    fn try_to_end(&mut self, number: u32) {
        /// In radians. A longer arc might cross the way that led to it.
        const WIDEST_TURN: f64 = 2.2;
        let (node, leg, radius) = (self.nodes[number as usize], self.site.leg, self.site.rules.radius);
        if node.way.place.distance(leg.to) > HOMING * self.step + radius {
            return;
        }
        let (from, to) = (node.way.place.as_dvec2(), leg.to.as_dvec2());
        let heading = self.headings[usize::from(node.heading)].as_dvec2().normalize();
        let pair =
            leg.onward.map(|onward| Arc::pair_to(from, heading, to, onward.as_dvec2().normalize()).to_vec());
        let single = (!self.must_face_onward).then(|| vec![Arc::to(from, heading, to)]);
        for arcs in single.into_iter().chain(pair) {
            let is_drivable = |arc: &Arc| {
                arc.turn.abs() < WIDEST_TURN
                    && arc.length > f64::from(RADIUS_MARGIN * radius) * arc.turn.abs()
            };
            if !arcs.iter().all(is_drivable) || arcs.iter().any(|arc| arc.length > from.distance(to) * 2.0) {
                continue;
            }
            let follow =
                |way, arc: &Arc| self.advanced(way, self.places_on(arc), arc.length as f32, arc.turn as f32);
            let Some(end) = arcs.iter().try_fold(node.way, follow) else { continue };
            // The height that is left over must be made up by a longer cut or fill.
            let miss = (leg.goal.nearest(end.y) - end.y).abs();
            let last_heading = arcs[arcs.len() - 1].last_heading().as_vec2();
            let askew = leg.onward.map_or(0.0, |onward| onward.distance_squared(last_heading));
            let cost =
                end.cost + miss / self.grade * (2.0 + self.earth_cost(miss)) + askew * (self.step + BENDING);
            let middle = arcs[0].at(0.5 * arcs.len() as f64).as_vec2();
            if !end.span.and(leg.goal).is_empty()
                && self.found.as_ref().is_none_or(|found| cost < found.0)
                && !self.meets_itself(&Node { way: end, middle, parent: number, ..node })
            {
                self.found = Some((cost, number, arcs));
            }
        }
    }

    /// A way that goes on through evenly spaced places. `None` if it cannot.
    fn advanced(
        &self,
        mut way: Way,
        places: impl ExactSizeIterator<Item = Vec2>,
        length: f32,
        angle: f32,
    ) -> Option<Way> {
        /// In metres of road.
        const SHUNNING: f32 = 2000.0;
        let berth = self.site.rules.spacing() + 0.3 * self.step;
        let run = length / places.len() as f32;
        for place in places {
            let spot = self.site.spot(place);
            if spot.is_sea || place.abs().cmpgt(self.bounds + 0.01).any() {
                return None;
            }
            if self.site.is_near_works(place) || self.site.is_near_works(way.place) {
                self.cross_works(&mut way, place, run, spot.y)?;
            } else {
                way.span = way.span.widened(self.grade * run).and(Span::round(spot.y, self.deepest));
                way.span.low = greater(way.span.low, self.floor);
                way.y = way.span.nearest(Span::round(way.y, self.grade * run).nearest(spot.y));
            }
            if way.span.is_empty() {
                return None;
            }
            let is_shunned = |shunned: &Vec2| distance_to_segment(*shunned, way.place, place) < berth;
            way.cost += run * (1.0 + SIDE_SLOPE * spot.steepness + self.earth_cost((way.y - spot.y).abs()))
                + if self.advice.shunned.iter().any(is_shunned) { SHUNNING } else { 0.0 };
            way.place = place;
        }
        let radius = self.site.rules.radius;
        let tightness = radius * angle.abs() / length;
        let bending = BENDING * tightness * angle.abs() * (1.0 + WINDING * way.wound);
        let wound = way.wound / (1.0 + length / (MEMORY * radius)) + tightness * angle.abs();
        Some(Way { cost: way.cost + bending, along: way.along + length, wound, ..way })
    }

    /// Goes on in short strides, so as to miss no road, and meets each at its height.
    fn cross_works(&self, way: &mut Way, to: Vec2, run: f32, ground: f32) -> Option<()> {
        /// In metres.
        const STRIDE: f32 = 3.0;
        let strides = (run / STRIDE).ceil();
        let rise = self.grade * run / strides;
        for stride in 1..=strides as u32 {
            let tie = self.site.tie(way.place + (to - way.place) * (stride as f32 / strides), BERTH);
            way.span = way.span.widened(rise).and(tie.unwrap_or(Span::round(ground, self.deepest + run)));
            if way.span.is_empty() {
                return None;
            }
            let wished = Span::round(way.y, rise).nearest(ground);
            way.y = way.span.nearest(wished);
            let miss = (way.y - wished).abs();
            way.cost += miss / self.grade * self.earth_cost(miss);
        }
        Some(())
    }

    /// What a metre of road costs for so deep a cut or fill. A trail minds more than a highway.
    fn earth_cost(&self, depth: f32) -> f32 {
        let depth = depth / (1.0 + 0.3 * self.site.rules.width);
        depth * (1.0 + 0.4 * depth)
    }

    /// Whether a node's arc comes too near to the last hundred before it.
    fn meets_itself(&self, node: &Node) -> bool {
        const LOOKBACK: usize = 100;
        let Some(parent) = self.nodes.get(node.parent as usize) else { return false };
        let (spacing, half_turn) = (self.site.rules.spacing(), self.site.rules.half_turn());
        let (own, length) =
            ([parent.way.place, node.middle, node.way.place], node.way.along - parent.way.along);
        let mut later = parent;
        for _ in 0..LOOKBACK {
            let Some(earlier) = self.nodes.get(later.parent as usize) else { break };
            let reach = 0.5 * (length + later.way.along - earlier.way.along) + spacing;
            if node.middle.distance_squared(later.middle) < reach * reach {
                let gap = parent.way.along - later.way.along;
                let run = later.way.along - earlier.way.along;
                let theirs = [later.way.place, later.middle, earlier.way.place];
                // Chords lie a little inside their arcs. That must not rule out a hairpin.
                let least = spacing + if gap > 0.0 { 0.02 * self.step } else { 0.0 };
                let is_near = |(mine, other): (usize, usize)| {
                    let (chord, older) = ([own[mine], own[mine + 1]], [theirs[other], theirs[other + 1]]);
                    let between = gap + 0.5 * (length * mine as f32 + run * other as f32);
                    between + 0.5 * length > half_turn
                        && distance_to_segment(chord[1], older[0], older[1]) < least
                        || between + 0.5 * run > half_turn
                            && distance_to_segment(older[1], chord[0], chord[1]) < least
                        || between > 0.0 && segments_cross(chord, older)
                };
                if [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().any(is_near) {
                    return true;
                }
            }
            later = earlier;
        }
        false
    }

    fn state(&self, place: Vec2, heading: u8) -> u64 {
        /// In steps: small enough for every straight move to leave it.
        const SQUARE: f32 = 0.7;
        let square = (place - self.site.leg.from) / (SQUARE * self.step);
        u64::from(floor(square.x) as u32) << 32
            | u64::from((floor(square.y) as u32) << 4 | u32::from(heading / 2))
    }

    fn band(&self, along: f32) -> usize {
        (along / self.step) as usize
    }
}
