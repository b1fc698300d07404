//! What the rest of the way to a leg's end costs, from each node of a coarse grid (Dijkstra, from the end backward).
//!
//! It knows nothing of bends. Where the ground is steeper than the grade, it takes the road to zigzag, so a step
//! costs the length that its rise needs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use super::course::Corridor;
use super::site::Site;
use crate::math::{greater, lesser};

/// A king's moves and a knight's, so that no bearing costs 3% more than another.
const MOVES: [[i32; 2]; 8] = [[1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [-1, 2], [-1, 1], [-2, 1]];
/// What the length that zigzags add costs, against that of an open climb.
const ZIGZAG: f32 = 1.3;
/// What a metre costs more for the square of the slope. It stands for the cut, fill and bends that a hillside needs.
/// If it is too little, the search puts off every climb.
const HILLSIDE: f32 = 10.0;
/// The search may stray to where the rest of the way costs so many times what it does from the start.
const DETOUR: f32 = 1.3;

#[derive(Clone, Copy)]
struct Node {
    y: f32,
    /// For a metre. It is infinite at sea, and outside any corridor.
    rate: f32,
    cost: f32,
}

pub(super) struct Guide {
    corner: Vec2,
    spacing: f32,
    sides: IVec2,
    grade: f32,
    nodes: Vec<Node>,
}

impl Guide {
    /// Over the leg and `margin` round it, with about `side` nodes along the longer side, but none nearer than `least`.
    pub fn new(site: &Site, grade: f32, margin: f32, side: f32, least: f32) -> Self {
        let mut guide = Self::shut(site, grade, &[site.leg.from, site.leg.to], margin, side, least);
        (0..guide.nodes.len()).for_each(|node| guide.open(site, node));
        guide.spread(site);
        guide
    }

    /// The same with no way outside a corridor.
    pub fn within(site: &Site, grade: f32, corridor: Corridor, side: f32, least: f32) -> Self {
        // There must be room for a hairpin, and for a chain of nodes.
        let leeway = greater(corridor.leeway, greater(3.0 * site.rules.radius, 1.5 * least));
        let mut guide = Self::shut(site, grade, corridor.places, leeway, side, least);
        let reach = greater(leeway / guide.spacing, 1.5);
        for &place in corridor.places {
            let middle = (place - guide.corner) / guide.spacing;
            let first = (middle - reach).as_ivec2().max(IVec2::ZERO);
            let last = (middle + reach).as_ivec2().min(guide.sides - 1);
            for node in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
                let number = guide.number(node);
                if guide.nodes[number].rate.is_infinite() && node.as_vec2().distance(middle) <= reach {
                    guide.open(site, number);
                }
            }
        }
        guide.spread(site);
        guide
    }

    /// Over some places and `margin` round them, with no node open yet.
    fn shut(site: &Site, grade: f32, places: &[Vec2], margin: f32, side: f32, least: f32) -> Self {
        let [low, high] =
            places.iter().fold([Vec2::MAX, Vec2::MIN], |[low, high], &at| [low.min(at), high.max(at)]);
        let corner = (low - margin).max(-site.bounds());
        let extent = (high + margin).min(site.bounds()) - corner;
        let spacing = greater(extent.max_element() / side, least);
        let sides = (extent / spacing).as_ivec2() + 2;
        let node = Node { y: 0.0, rate: f32::INFINITY, cost: f32::INFINITY };
        Self { corner, spacing, sides, grade, nodes: vec![node; sides.element_product() as usize] }
    }

    fn open(&mut self, site: &Site, number: usize) {
        let spot = site.spot(self.place(self.node_at(number)));
        let rate = if spot.is_sea { f32::INFINITY } else { 1.0 + HILLSIDE * spot.steepness };
        self.nodes[number] = Node { y: spot.y, rate, cost: f32::INFINITY };
    }

    fn spread(&mut self, site: &Site) {
        let leg = site.leg;
        let end = site.spot(leg.to);
        let mut open = BinaryHeap::new();
        let starts = self.corners(leg.from).map(|corner| self.number(corner));
        for corner in self.corners(leg.to) {
            let (number, run) = (self.number(corner), self.place(corner).distance(leg.to));
            let node = Node { rate: lesser(self.nodes[number].rate, 1.0 + HILLSIDE), ..self.nodes[number] };
            self.nodes[number] = Node { cost: self.length(run, node.y - end.y) * node.rate, ..node };
            open.push(Reverse((self.nodes[number].cost.to_bits(), number as u32)));
        }
        let moves = MOVES.map(IVec2::from).map(|step| (step, step.as_vec2().length() * self.spacing));
        let mut most = f32::INFINITY;
        while let Some(Reverse((bits, number))) = open.pop() {
            let (here, at) = (self.nodes[number as usize], self.node_at(number as usize));
            if here.cost > most {
                break;
            } else if here.cost.to_bits() != bits {
                continue;
            }
            if starts.contains(&(number as usize)) {
                most = lesser(most, DETOUR * here.cost + self.length(0.0, 4.0 * self.spacing));
            }
            for &(step, run) in &moves {
                for next in [at + step, at - step] {
                    if next.min_element() < 0 || next.cmpge(self.sides).any() {
                        continue;
                    }
                    let number = self.number(next);
                    let there = self.nodes[number];
                    let cost =
                        here.cost + self.length(run, there.y - here.y) * 0.5 * (here.rate + there.rate);
                    if cost < there.cost {
                        self.nodes[number].cost = cost;
                        open.push(Reverse((cost.to_bits(), number as u32)));
                    }
                }
            }
        }
    }

    /// For a road that lies at `y`. It is infinite where there is no way, or only a long way round.
    pub fn cost(&self, place: Vec2, y: f32) -> f32 {
        let by = |corner: IVec2| {
            let node = self.nodes[self.number(corner)];
            let run = (self.place(corner) - place).length_squared().sqrt();
            node.cost + (self.length(run, node.y - y) + 1e-3) * node.rate
        };
        self.corners(place).map(by).into_iter().fold(f32::INFINITY, lesser)
    }

    /// The place with a way to the end that lies nearest to another.
    pub fn nearest_reached(&self, place: Vec2) -> Vec2 {
        let reached = (0..self.nodes.len()).filter(|&node| self.nodes[node].cost.is_finite());
        let places = reached.map(|node| self.place(self.node_at(node)));
        places.min_by(|one, other| one.distance(place).total_cmp(&other.distance(place))).unwrap_or(place)
    }

    fn length(&self, run: f32, rise: f32) -> f32 {
        run + ZIGZAG * greater(rise.abs() / self.grade - run, 0.0)
    }

    fn corners(&self, place: Vec2) -> [IVec2; 4] {
        let first = ((place - self.corner) / self.spacing).as_ivec2().max(IVec2::ZERO).min(self.sides - 2);
        [first, first + IVec2::X, first + IVec2::Y, first + 1]
    }

    fn place(&self, node: IVec2) -> Vec2 {
        self.corner + node.as_vec2() * self.spacing
    }

    fn number(&self, node: IVec2) -> usize {
        (node.y * self.sides.x + node.x) as usize
    }

    fn node_at(&self, number: usize) -> IVec2 {
        IVec2::new(number as i32 % self.sides.x, number as i32 / self.sides.x)
    }
}
