//! Layouts that stay put when the surface changes somewhere else.
//!
//! Candidates arrive over the whole plan in an order that only the seed decides, and keep their distance from those
//! before them whether or not the ground lets these stand. The rules then only sift that pattern. Each point has a
//! rank: the density at which it first appears. A density takes the points ranked below it, and a count the first ones.

use std::f64::consts::{FRAC_PI_4, SQRT_2};
use std::sync::OnceLock;

use glam::{Vec2, Vec3Swizzles};

use super::candidates::{Candidate, EligibleTriangles, TILES, around, in_tiles};
use super::layout::{Layout, Shortfall, check_bounds, lifted, spacing_to_keep};
use super::random::Random;
use super::rays::RayCaster;
use super::spacing::SpacingGrid;
use crate::MAX_POINTS;
use crate::eligibility::Eligibility;
use crate::{Contract, Error, Point, Surface};

/// Candidates in the first round.
const FIRST: f64 = 16.0;
/// From this many candidates in a round, it pays to find the tiles with no eligible ground and skip them.
const MANY: f64 = 131_072.0;
/// Past this many candidates in a round, or places, only eligible triangles are sampled.
const TOO_MANY: f64 = 3e6;
/// Candidates for each square one spacing wide: before only eligible triangles are sampled, and in all.
const DARTS: [f64; 2] = [4.0, 6.0];
/// Points for each square one spacing wide when the last gap is filled.
const FULL: f64 = 0.69;
/// An even pattern keeps a distance whose square is this much ground for each candidate so far.
const ROOM: f64 = 3.0;
/// A relaxed point looks this many times that distance round it, and tries so many steps.
const SEARCH_RADIUS: f64 = 1.4;
const STEPS: usize = 12;
/// The steepest ground whose whole area counts.
const STEEPEST: f64 = 75.0;
/// The share of the plane that disks cover when no more can land at random.
const JAMMING_COVERAGE: f64 = 0.547;
/// Schaaf and Talbot's fit to the free share, in powers of the coverage over that limit.
const FREE_SHARE_FIT: [f64; 3] = [0.812, 0.4258, 0.0716];

/// How [`scatter_stable`] spreads its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// At random, evenly in plan.
    Plan,
    /// At random, evenly over the area of the slopes, up to 75 degrees.
    Area,
    /// Poisson disks, as wide as the number of points allows (McCool and Fiume 1992). It needs no spacing.
    Poisson,
    /// `Poisson`, with each point moved away from those before it.
    Relaxed,
}

/// Places points on the top of a surface, so that a change to the surface or the density in one place moves no
/// distant point.
///
/// With a `density`, in points for each square metre of weight 1, `contract.count` is only the most. Without one,
/// there are that many: if a change makes room for more, as many of the last ones go, and the other way round.
///
/// ```
/// use burysu_scatter::{Contract, Pattern, Surface, scatter_stable};
///
/// let field = Surface::from_heightfield(2, 2, [100.0, 100.0], &[0.0; 4])?;
/// let contract = Contract { count: 1_000_000, ..Contract::default() };
/// let layout = scatter_stable(&field, &contract, Pattern::Poisson, Some(0.1), 1)?;
/// assert!((900..1100).contains(&layout.points.len()));
/// # Ok::<(), burysu_scatter::Error>(())
/// ```
pub fn scatter_stable(
    surface: &Surface,
    contract: &Contract,
    pattern: Pattern,
    density: Option<f64>,
    seed: u64,
) -> Result<Layout, Error> {
    check_bounds(surface)?;
    if let Some(value) = density.filter(|value| !(0.0..=1e12).contains(value)) {
        return Err(Error::OutOfRange { name: "density", rule: "from 0 to 1e12 a square metre", value });
    }
    if contract.count > MAX_POINTS {
        return Err(Error::TooManyPoints(contract.count));
    }
    let rules = &Eligibility::new(surface, contract)?;
    let area = (surface.bounds[1] - surface.bounds[0]).xz().element_product();
    if area == 0.0 {
        return Err(Error::NothingFromAbove);
    }
    let steepest = contract.slope.map_or(STEEPEST, |limit| limit.degrees.min(STEEPEST));
    let mut sampler = StableSampler {
        rules,
        caster: RayCaster::new(rules, true),
        eligible: OnceLock::new(),
        pattern,
        area,
        spacing: spacing_to_keep(surface, contract),
        most_stretch: if pattern == Pattern::Area { libm::cos(steepest.to_radians()).recip() } else { 1.0 },
        count: contract.count,
        density: density.unwrap_or(f64::INFINITY),
        random: Random::new(seed),
        level: 0.0,
        heaviest: 0.0,
        places: Vec::new(),
        ranked: Vec::new(),
    };
    sampler.throw_darts();
    sampler.fill_gaps();
    if sampler.ranked.is_empty() && sampler.eligible().area == 0.0 {
        return Err(Error::NothingEligible);
    }
    let is_thin = sampler.ranked.is_empty() || sampler.level / sampler.heaviest < sampler.density;
    let is_short = !sampler.is_done() && is_thin && sampler.ranked.len() < contract.count;
    let is_crowded = sampler.spacing > 0.0 && !sampler.ranked.is_empty();
    let shortfall = is_short.then_some(if is_crowded { Shortfall::Crowded } else { Shortfall::Scarce });
    let mut ranked = sampler.ranked;
    ranked
        .sort_unstable_by_key(|(rank, point)| [*rank, point.position.x, point.position.z].map(f32::to_bits));
    let points = ranked.iter().take(contract.count).map(|&(_, point)| point).collect();
    Ok(lifted(Layout { points, shortfall }, contract))
}

struct StableSampler<'a> {
    rules: &'a Eligibility<'a>,
    caster: RayCaster<'a>,
    eligible: OnceLock<EligibleTriangles<'a>>,
    pattern: Pattern,
    /// Of the bounds, in plan.
    area: f64,
    spacing: f64,
    /// The most that a slope multiplies a weight by.
    most_stretch: f64,
    count: usize,
    density: f64,
    random: Random,
    /// Points for each square metre that the pattern has so far. It is reckoned, not counted, so no edit changes it.
    level: f64,
    /// The greatest weight that any point had.
    heaviest: f64,
    /// Where candidates keep their distance from, and whether the ground there is eligible.
    places: Vec<(Vec2, bool)>,
    ranked: Vec<(f32, Point)>,
}

impl<'a> StableSampler<'a> {
    fn eligible(&self) -> &EligibleTriangles<'a> {
        self.eligible.get_or_init(|| EligibleTriangles::new(self.rules))
    }

    /// Whether no later point can rank among those that are wanted.
    fn is_done(&self) -> bool {
        let settled = self.level / (self.rules.peak() * self.most_stretch);
        settled >= self.density
            || self.ranked.iter().filter(|(rank, _)| f64::from(*rank) <= settled).count() >= self.count
    }

    /// The distance that a candidate keeps, once there have been `thrown` for each square metre.
    fn distance(&self, thrown: f64) -> f64 {
        match self.pattern {
            Pattern::Plan | Pattern::Area => self.spacing,
            _ => (ROOM / thrown.max(FIRST / self.area)).sqrt().max(self.spacing),
        }
    }

    /// The level after a round, from the share of the plane that is free while disks land on it at random
    /// (Schaaf and Talbot 1989).
    fn level_after(&self, [from, to]: [f64; 2]) -> f64 {
        const SLICES: u32 = 32;
        let [linear, square, cube] = FREE_SHARE_FIT;
        let slice = (to - from) / f64::from(SLICES);
        (0..SLICES).fold(self.level, |level, index| {
            let distance = self.distance(from + slice * (f64::from(index) + 0.5));
            // Disks that have shrunk leave another share free than ones that landed at that size. These are measured.
            let order = match (self.pattern, distance > self.spacing) {
                (Pattern::Poisson, true) => 1.09,
                (Pattern::Relaxed, true) => 1.155,
                (Pattern::Poisson, false) => 1.02,
                (Pattern::Relaxed, false) => 1.06,
                _ => 1.0,
            };
            let full = (order * FRAC_PI_4 * distance * distance * level / JAMMING_COVERAGE).min(1.0);
            level
                + slice
                    * (1.0 - full)
                    * (1.0 - full)
                    * (1.0 - full)
                    * (1.0 + full * (linear + full * (square + full * cube)))
        })
    }

    fn grid(&self, reach: f64, more: usize) -> SpacingGrid {
        let mut grid = SpacingGrid::new(reach, self.places.len() + more);
        self.places.iter().for_each(|&(at, _)| grid.insert(at));
        grid
    }

    /// Ranks a candidate that took its place when the pattern was at `level`.
    fn rank(&mut self, candidate: &Candidate, level: f64) {
        let Some((point, weight)) = candidate.hit else { return };
        let stretch = f64::from(point.normal.y).abs().recip().min(self.most_stretch);
        let weight = f64::from(weight) * self.rules.peak() * stretch.max(1.0);
        self.heaviest = self.heaviest.max(weight);
        let rank = level / weight;
        self.ranked.extend((rank < self.density).then_some((rank as f32, point)));
    }

    /// The tiles in which a round of this many candidates for each square metre is thrown.
    fn open_tiles(&self, rate: f64) -> &[bool] {
        if rate * self.area < MANY { &[true; TILES * TILES] } else { &self.eligible().tiles }
    }

    /// Whether a round would cost too much, or fill too little, unless it keeps to the eligible triangles.
    fn has_outgrown_tiles(&self, [from, to]: [f64; 2]) -> bool {
        let open = self.open_tiles(to - from).iter().filter(|&&is_open| is_open).count();
        let open_area = self.area * open as f64 / (TILES * TILES) as f64;
        let load = ((to - from) * open_area).max(self.places.len() as f64);
        let is_wasteful =
            load > 2.0 * MANY && self.distance(from) == 0.0 && self.eligible().area < open_area / 16.0;
        from * self.spacing * self.spacing >= DARTS[0] || load > TOO_MANY || open == 0 || is_wasteful
    }

    fn throw_darts(&mut self) {
        let most = DARTS[1] / (self.spacing * self.spacing);
        let mut thrown = 0.0;
        let mut is_in_tiles = true;
        // The places, and how far it sees.
        let mut grid: Option<(SpacingGrid, f64)> = None;
        for round in 0.. {
            if thrown >= most || self.is_done() {
                return;
            }
            let span @ [from, to] = [thrown, (thrown * SQRT_2).max(FIRST / self.area).min(most)];
            let rate = to - from;
            let random = self.random.keyed(round);
            if is_in_tiles && self.has_outgrown_tiles(span) {
                (is_in_tiles, grid) = (false, None);
                self.places.retain(|&(_, is_eligible)| is_eligible);
            }
            let affordable = TOO_MANY / 4.0 + 8.0 * self.ranked.len() as f64;
            if !is_in_tiles && !(f64::MIN_POSITIVE..=affordable).contains(&(rate * self.eligible().area)) {
                return;
            }
            let is_nudged =
                self.pattern == Pattern::Relaxed && is_in_tiles && self.distance(from) > self.spacing;
            let reach = self.distance(from) * if is_nudged { SEARCH_RADIUS } else { 1.0 };
            if reach > 0.0 && grid.as_ref().is_none_or(|(_, known)| *known != reach) {
                grid = Some((self.grid(reach, self.places.len() / 2), reach));
            }
            let is_wanted = |each: &mut Candidate| {
                let distance = self.distance(from + rate * f64::from(each.arrival));
                grid.as_ref().is_none_or(|(grid, _)| grid.is_clear_by(each.at, distance))
                    && (is_nudged || each.cast(&self.caster) || (is_in_tiles && grid.is_some()))
            };
            let candidates = match is_in_tiles {
                true => in_tiles(self.rules, self.open_tiles(rate), rate, random, &is_wanted),
                false => self.eligible().candidates(rate, 0, random, &is_wanted),
            };
            let levels = [self.level, self.level_after(span)];
            for mut each in candidates {
                let arrival = f64::from(each.arrival);
                if let Some((grid, _)) = &mut grid {
                    let distance = self.distance(from + rate * arrival);
                    if !grid.is_clear_by(each.at, distance) {
                        continue;
                    }
                    if is_nudged {
                        each.at = nudged(grid, each.at, distance, random);
                        each.cast(&self.caster);
                    }
                    grid.insert(each.at);
                    self.places.push((each.at, each.hit.is_some()));
                }
                self.rank(&each, levels[0] + (levels[1] - levels[0]) * arrival);
            }
            (thrown, self.level) = (to, levels[1]);
        }
    }

    /// Offers each eligible triangle a point, and then searches round every point until no gap is left.
    fn fill_gaps(&mut self) {
        if self.spacing == 0.0 || self.is_done() {
            return;
        }
        self.places.retain(|&(_, is_eligible)| is_eligible);
        let mut grid = self.grid(self.spacing, self.places.len() / 2);
        let mut fresh = Vec::from_iter(self.places.iter().map(|&(at, _)| at));
        let full = FULL / (self.spacing * self.spacing);
        let random = self.random.keyed(u64::MAX);
        for round in 0.. {
            let is_free = |each: &mut Candidate| grid.is_clear(each.at) && each.cast(&self.caster);
            let candidates = match round {
                0 => self.eligible().candidates(0.0, 1, random, &is_free),
                _ => around(std::mem::take(&mut fresh), self.spacing, random, &is_free),
            };
            // On open ground the first search round the points fills most gaps, and its first candidates most of those.
            let rise = (full - self.level).max(0.0) * if round == 0 { 0.15 } else { 0.8 };
            for each in candidates.iter().filter(|each| grid.insert_if_clear(each.at)) {
                self.rank(each, self.level + rise * f64::from(each.arrival).sqrt());
                fresh.push(each.at);
            }
            self.level += rise;
            if fresh.is_empty() || self.is_done() {
                return;
            }
        }
    }
}

/// Takes each of a few random steps that leads farther from the nearest place.
fn nudged(grid: &SpacingGrid, mut at: Vec2, distance: f64, random: Random) -> Vec2 {
    let mut random = random.at(at);
    let mut room = grid.squared_room(at);
    for _ in 0..STEPS {
        let next = at + ((random.pair() - 0.5) * distance * 0.6).as_vec2();
        let next_room = grid.squared_room(next);
        if next_room > room {
            (at, room) = (next, next_room);
        }
    }
    at
}
