//! Rounds of candidates in plan. Each comes from its own tile, triangle or point, whatever the others offer.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::area::inside;
use super::random::Random;
use super::rays::RayCaster;
use crate::eligibility::Eligibility;
use crate::{Point, parallel};

/// Tries on the circle round a point.
const AROUND: usize = 24;
/// Sources in one thread's share of the work.
const RUN: usize = 512;

pub struct Candidate {
    /// When it arrives within its round, from 0 up to 1.
    pub arrival: f32,
    pub at: Vec2,
    /// The point under it and its weight, if the ground there is eligible.
    pub hit: Option<(Point, f32)>,
}

impl Candidate {
    /// Finds its hit, and says whether it has one.
    pub fn cast(&mut self, caster: &RayCaster) -> bool {
        self.hit = caster.cast(self.at).map(|(point, weight)| (point, weight as f32));
        self.hit.is_some()
    }
}

/// Whether a candidate is worth keeping until its turn. It is the time to cast one, while its ground is in the cache.
pub type Filter<'a> = &'a (dyn Fn(&mut Candidate) -> bool + Sync);
type Offer<'a> = &'a mut dyn FnMut(DVec2, &mut Random);

/// What each of so many sources offers, in order of arrival.
fn gather(sources: usize, filter: Filter, offers: &(dyn Fn(usize, Offer) + Sync)) -> Vec<Candidate> {
    let mut runs = Vec::from_iter((0..sources.div_ceil(RUN)).map(|_| Vec::new()));
    parallel::fill(&mut runs, 4, |run| {
        let mut kept = Vec::new();
        for source in run * RUN..sources.min((run + 1) * RUN) {
            offers(source, &mut |at, random| {
                let arrival = (random.bits() >> 40) as f32 / (1 << 24) as f32;
                let mut candidate = Candidate { arrival, at: at.as_vec2(), hit: None };
                if filter(&mut candidate) {
                    kept.push(candidate);
                }
            });
        }
        kept
    });
    let mut all = Vec::from_iter(runs.into_iter().flatten());
    all.sort_unstable_by_key(|each| [each.arrival, each.at.x, each.at.y].map(f32::to_bits));
    all
}

/// Rounds up or down at random, so that the mean is kept.
fn whole(mean: f64, random: &mut Random) -> usize {
    (mean + random.pair().x) as usize
}

/// The surface's bounds, cut into this many tiles each way.
pub const TILES: usize = 128;

/// `rate` candidates for each square metre of the tiles that are `open`, row by row.
pub fn in_tiles(
    rules: &Eligibility,
    open: &[bool],
    rate: f64,
    random: Random,
    filter: Filter,
) -> Vec<Candidate> {
    let [low, high] = rules.surface.bounds.map(|corner| corner.xz());
    let size = (high - low) / TILES as f64;
    gather(open.len(), filter, &|tile, offer| {
        let mut random = random.keyed(tile as u64);
        let corner = DVec2::new((tile % TILES) as f64, (tile / TILES) as f64);
        for _ in 0..if open[tile] { whole(rate * size.element_product(), &mut random) } else { 0 } {
            offer(low + (corner + random.pair()) * size, &mut random);
        }
    })
}

/// The triangles on some part of which the rules may let a point stand.
pub struct EligibleTriangles<'a> {
    rules: &'a Eligibility<'a>,
    flags: Vec<bool>,
    /// In plan.
    pub area: f64,
    /// Which tiles they reach.
    pub tiles: Vec<bool>,
    pub has_walls: bool,
}

impl<'a> EligibleTriangles<'a> {
    pub fn new(rules: &'a Eligibility<'a>) -> Self {
        let surface = rules.surface;
        let mut flags = vec![false; surface.triangles() as usize];
        parallel::fill(&mut flags, 1 << 15, |index| rules.ceiling(index as u32) > 0.0);
        let [low, high] = surface.bounds.map(|corner| corner.xz());
        let per_metre = TILES as f64 / (high - low);
        let mut area = 0.0;
        let mut tiles = vec![false; TILES * TILES];
        let mut has_walls = false;
        for (index, _) in (0..).zip(&flags).filter(|&(_, &flag)| flag) {
            let triangle = surface.triangle(index);
            let tile_of = |corner: DVec2| {
                ((corner - low) * per_metre).to_array().map(|at| (at as usize).min(TILES - 1))
            };
            let [[west, north], [east, south]] = triangle.bounds().map(|corner| tile_of(corner.xz()));
            (north..=south).for_each(|row| tiles[row * TILES..][west..=east].fill(true));
            area += triangle.cross().y.abs() / 2.0;
            has_walls |= triangle.is_vertical();
        }
        Self { rules, flags, area, tiles, has_walls }
    }

    /// `rate` candidates for each square metre, and at least `least` on each triangle.
    pub fn candidates(&self, rate: f64, least: usize, random: Random, filter: Filter) -> Vec<Candidate> {
        gather(self.flags.len(), filter, &|index, offer| {
            if self.flags[index] {
                let mut random = random.keyed(index as u64);
                let triangle = self.rules.surface.triangle(index as u32);
                for _ in 0..whole(rate * triangle.cross().y.abs() / 2.0, &mut random).max(least) {
                    offer(triangle.at(inside(&mut random)).xz(), &mut random);
                }
            }
        })
    }
}

/// Candidates just beyond the spacing from each place. Every gap that is left borders on one of these circles.
pub fn around(mut places: Vec<Vec2>, spacing: f64, random: Random, filter: Filter) -> Vec<Candidate> {
    // Neighbours in a row share their part of the cache.
    places.sort_unstable_by_key(|at| [at.y, at.x].map(|metres| (f64::from(metres) / spacing / 16.0) as i32));
    let step = DVec2::from_angle(std::f64::consts::TAU / AROUND as f64);
    gather(places.len(), filter, &|index, offer| {
        let centre = places[index];
        let mut random = random.at(centre);
        let radius = spacing * 1.001 + f64::from(centre.abs().max_element()) * 2.5e-7;
        let mut arm = (random.pair() - 0.5).normalize_or(DVec2::X) * radius;
        for _ in 0..AROUND {
            offer(centre.as_dvec2() + arm, &mut random);
            arm = step.rotate(arm);
        }
    })
}
