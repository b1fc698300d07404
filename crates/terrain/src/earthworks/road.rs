//! Builds one road, leg by leg, at its own grade or else the least that will do.
//!
//! A leg is first routed as if there were no other pads or roads than those at its ends. If it then touches some and
//! cannot meet them at their height, it is routed again with those in mind. A road that comes back on itself is split
//! there, and the later stretch meets the earlier as it would any older road.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use burysu_scene::{Exaggeration, Feature, Road};
use burysu_tasks::{Cancelled, Progress};
use glam::Vec2;

use super::built::Summary;
use super::course::{Corridor, Course};
use super::line::{DENSE, LineIndex, dense_line, thinned};
use super::network::Network;
use super::note::Note;
use super::profile::{Peg, profile, reachable};
use super::routes::{Route, Routes};
use super::search::{Advice, Stopped, find_way};
use super::site::{BERTH, Country, Leg, Rules, Site, Span};
use super::work::{Form, Work};
use crate::math::greater;

/// The rise over run of cuttings and embankments.
const BANK: f32 = 0.85;
/// In per cent.
const STEEPEST: f32 = 100.0;
/// In metres. A point in shallower water counts as on the shore.
const SHALLOWS: f32 = 2.0;

pub(super) struct Builder<'a> {
    pub feature: &'a Feature,
    pub road: Road,
    pub exaggeration: Exaggeration,
    pub country: Country<'a>,
    pub course: Option<&'a Course>,
    pub network: &'a mut Network,
    pub routes: &'a mut Routes,
    pub progress: Progress<'a>,
}

/// Why a road could not be laid, and the number of the point that it was leaving.
type Failure = (Stopped, usize);

/// A leg that keeps its grade.
struct Laid {
    line: Arc<[Vec2]>,
    pegs: Vec<Peg>,
    /// The heights at which it can end.
    end: Span,
}

impl Builder<'_> {
    pub fn build(mut self, summary: &mut Summary) -> Result<(), Cancelled> {
        let (id, older) = (self.feature.id, self.network.works.len());
        if let Some(note) = self.misplaced_point() {
            summary.notes.push((id, note));
            return Ok(());
        }
        let overruled = Vec::from_iter(self.overruled_altitudes());
        let failure = match self.lay_at(self.road.grade)? {
            Ok(()) => None,
            Err((Stopped::BySea(near), point)) => Some(Note::NoWay { near, point }),
            Err((Stopped::BySlope(near), point)) => Some(match self.lay_steeper()? {
                Some(would_do) => Note::TooSteep { near, grade: self.road.grade, would_do },
                None => Note::NoWay { near, point },
            }),
        };
        summary.notes.extend(failure.into_iter().chain(overruled).map(|note| (id, note)));
        if let [first, later @ ..] = &self.network.works[older..]
            && !later.is_empty()
        {
            let line = first.spine.iter().chain(later.iter().flat_map(|work| &work.spine[1..]));
            summary.lines.push((id, line.copied().collect()));
        }
        Ok(())
    }

    fn misplaced_point(&self) -> Option<Note> {
        let Country { padded, waters, .. } = self.country;
        (1..).zip(self.feature.positions()).find_map(|(point, place)| match self.country.still_water(place) {
            _ if !padded.grid.contains(place) => Some(Note::OffTheMap { point }),
            Some(level) if padded.height(place) < level - SHALLOWS => Some(match waters.lake_near(place) {
                Some(_) => Note::InALake { point },
                None => Note::InTheSea { point },
            }),
            _ => None,
        })
    }

    fn overruled_altitudes(&self) -> impl Iterator<Item = Note> {
        (1..).zip(&self.feature.points).filter_map(|(point, own)| {
            let wished = self.exaggeration.y(own.altitude?);
            let y = self.tie(self.rules(self.road.grade), own.position(), BERTH)?.nearest(wished);
            ((y - wished).abs() > 0.05)
                .then(|| Note::MeetsLevel { point, altitude: self.exaggeration.altitude(y) })
        })
    }

    /// Lays it at about the least grade that works, in whole per cent, and gives that.
    fn lay_steeper(&mut self) -> Result<Option<f32>, Cancelled> {
        /// Grades are tried that grow by the first factor, and the gap is then halved until it is within the second.
        const STRIDE: f32 = 1.7;
        const PRECISION: f32 = 1.15;
        let older = self.network.works.len();
        let (mut fails, mut works) = (self.road.grade, None);
        // The draft has done this search already, and far more quickly.
        if let Some(course) = self.course.filter(|course| course.grade > fails) {
            if self.lay_at(course.grade)?.is_ok() {
                return Ok(Some(course.grade));
            }
            fails = course.grade;
        }
        loop {
            let grade = match works {
                None if fails >= STEEPEST => return Ok(None),
                None => (fails * STRIDE).ceil().min(STEEPEST),
                Some(works) if works <= (fails * PRECISION).floor().max(fails.floor() + 1.0) => break,
                Some(works) => f32::ceil(0.5 * (fails.floor() + works)),
            };
            // At this grade the draft would take another course, so the advice must hold without one.
            match self.lay(grade, None)? {
                Ok(()) => works = Some(grade),
                Err(_) => fails = grade,
            }
            self.network.truncate(older);
        }
        // Its routes are known by now.
        Ok(self.lay(works.unwrap_or(STEEPEST), None)?.ok().and(works))
    }

    fn rules(&self, grade: f32) -> Rules {
        let Road { width, turn, .. } = self.road;
        let rules =
            Rules { grade: grade / 100.0, radius: turn, width, shoulder: (0.12 * width).clamp(0.15, 1.0) };
        // The two sides of a hairpin must not overlap.
        Rules { radius: greater(turn, 0.55 * rules.spacing()), ..rules }
    }

    /// Along its course, or failing that by any way, unless the draft found none at this grade either.
    fn lay_at(&mut self, grade: f32) -> Result<Result<(), Failure>, Cancelled> {
        match (self.lay(grade, self.course)?, self.course) {
            (Err((Stopped::BySlope(_), _)), Some(course)) if course.grade <= grade => self.lay(grade, None),
            (Err((Stopped::BySea(_), _)), Some(_)) => self.lay(grade, None),
            (laid, _) => Ok(laid),
        }
    }

    /// Adds it to the network, or else leaves that as it was.
    fn lay(&mut self, grade: f32, course: Option<&Course>) -> Result<Result<(), Failure>, Cancelled> {
        let (rules, older) = (self.rules(grade), self.network.works.len());
        let places = Vec::from_iter(self.feature.positions());
        let (mut pegs, mut index, mut along) = (Vec::<Peg>::new(), LineIndex::new(rules), 0.0);
        let (mut start, mut heading) = (self.span_of(rules, 0), None);
        let mut point = 1;
        while let Some(&to) = places.get(point) {
            let from = places[point - 1];
            let bisector = |next: &Vec2| ((to - from).normalize() + (*next - to).normalize()).try_normalize();
            let onward = places.get(point + 1).and_then(bisector);
            let leg = Leg { from, start, heading, to, goal: self.span_of(rules, point), onward };
            let [narrow, wide] = course.map_or([None; 2], |course| course.corridors(point).map(Some));
            let mut laid = self.lay_leg(rules, leg, narrow)?;
            if laid.is_err() && wide.is_some() {
                laid = self.lay_leg(rules, leg, wide)?;
            }
            let laid = match laid {
                Ok(laid) => laid,
                Err(stopped) => {
                    self.network.truncate(older);
                    return Ok(Err((stopped, point)));
                }
            };
            if index.met_by(&laid.line, along).is_some() {
                start = Span::round(self.add_work(rules, &std::mem::take(&mut pegs)), 0.0);
                index = LineIndex::new(rules);
                continue;
            }
            index.add(&laid.line, along);
            along += laid.line[0].distance(laid.line[1]) * (laid.line.len() - 1) as f32;
            pegs.pop();
            pegs.extend(laid.pegs);
            (start, heading) = (laid.end, Some(last_heading(&laid.line)));
            point += 1;
        }
        self.add_work(rules, &pegs);
        Ok(Ok(()))
    }

    /// Gives the Y of its end.
    fn add_work(&mut self, rules: Rules, pegs: &[Peg]) -> f32 {
        let spine = profile(pegs, rules.grade, 2.0 + 2.0 * rules.width);
        let end = spine[spine.len() - 1].y;
        self.network.add(Work {
            id: self.feature.id,
            form: Form::Road,
            paving: self.road.surface,
            half_width: 0.5 * rules.width,
            shoulder: rules.shoulder,
            bank: BANK,
            grade: rules.grade,
            spine,
        });
        end
    }

    /// The heights at which it may pass one of its points. It ends on the ground, and may pass a little off it.
    fn span_of(&self, rules: Rules, point: usize) -> Span {
        /// Of its deepest cut.
        const PASSING: f32 = 0.4;
        let own = self.feature.points[point];
        let is_free = own.altitude.is_none() && point > 0 && point + 1 < self.feature.points.len();
        let y = own.altitude.map_or(self.ground(own.position()), |altitude| self.exaggeration.y(altitude));
        let deepest = rules.deepest(self.network.grid.cell.max_element());
        let wished = Span::round(y, if is_free { PASSING * deepest } else { 0.0 });
        let tie = self.tie(rules, own.position(), BERTH).unwrap_or(Span::ANY);
        Span { low: tie.nearest(wished.low), high: tie.nearest(wished.high) }
    }

    fn ground(&self, place: Vec2) -> f32 {
        greater(self.country.padded.height(place), self.country.above_water(place, 0.5 * self.road.width).0)
    }

    fn tie(&self, rules: Rules, place: Vec2, margin: f32) -> Option<Span> {
        rules.tie(&self.network.levels(place, |_| true)?, margin)
    }

    /// Adds the numbers of the works that it would touch at a place.
    fn note_works(&self, rules: Rules, place: Vec2, numbers: &mut Vec<u32>) {
        for run in self.network.runs_at(place) {
            if let Err(slot) = numbers.binary_search(&run.work)
                && let Some(levels) = self.network.levels(place, |work| work == run.work)
                && rules.tie(&levels, BERTH).is_some()
            {
                numbers.insert(slot, run.work);
            }
        }
    }

    fn lay_leg(
        &mut self,
        rules: Rules,
        leg: Leg,
        corridor: Option<Corridor>,
    ) -> Result<Result<Laid, Stopped>, Cancelled> {
        const ATTEMPTS: usize = 7;
        /// After so many, it stops learning of other roads one by one.
        const PATIENCE: usize = 2;
        let (mut known, mut advice, mut trouble) =
            (Vec::new(), Advice { corridor, ..Advice::default() }, leg.from);
        [leg.from, leg.to].into_iter().for_each(|end| self.note_works(rules, end, &mut known));
        for attempt in 1..=ATTEMPTS {
            self.progress.report(0.0)?;
            let site = Site::new(self.country, self.network, &known, rules, leg);
            let line = match route(&site, self.network, &known, &advice, self.routes) {
                Ok(line) => line,
                Err(stopped) => return Ok(Err(stopped)),
            };
            let mut index = LineIndex::new(rules);
            index.add(&line, 0.0);
            if let Some(place) = index.met_by(&line, 0.0) {
                advice.shunned.push(place);
                trouble = place;
                continue;
            }
            let pegs = self.pegs(&site, &line);
            match reachable(&pegs, rules.grade) {
                Ok(end) => return Ok(Ok(Laid { line, pegs, end })),
                Err(place) => trouble = place,
            }
            let knew = known.len();
            pegs.iter().for_each(|peg| self.note_works(rules, peg.place, &mut known));
            if known.len() == knew && advice.shunned.contains(&trouble) {
                break;
            } else if known.len() == knew {
                advice.shunned.extend(advice.tries_harder.then_some(trouble));
                advice.tries_harder = true;
            } else if attempt >= PATIENCE {
                let pads = self.country.pad_reaches.len() as u32;
                known.retain(|&work| work < pads);
                known.extend(pads..self.network.works.len() as u32);
            }
        }
        Ok(Err(Stopped::BySlope(trouble)))
    }

    fn pegs(&self, site: &Site, line: &[Vec2]) -> Vec<Peg> {
        let ties = Vec::from_iter(line.iter().map(|&place| self.tie(site.rules, place, DENSE)));
        let free = Span { low: site.floor(), ..Span::ANY };
        let peg = |number: usize| Peg {
            place: line[number],
            ground: self.ground(line[number]),
            span: ties[number].unwrap_or(free),
        };
        let mut pegs = Vec::from_iter(thinned(line, |number| ties[number].is_some()).into_iter().map(peg));
        let last = pegs.len() - 1;
        (pegs[0].span, pegs[last].span) = (site.leg.start, site.leg.goal);
        pegs
    }
}

/// From the routes that are kept, or else by a search.
fn route(site: &Site, network: &Network, known: &[u32], advice: &Advice, routes: &mut Routes) -> Route {
    let mut hasher = DefaultHasher::new();
    let works = Vec::from_iter(known.iter().map(|&work| &network.works[work as usize]));
    let asked = (site.rules, site.leg, site.country.sea, advice, &works);
    serde_json::to_vec(&asked).expect("a leg is plain JSON").hash(&mut hasher);
    works.iter().for_each(|work| bytemuck::cast_slice::<_, u8>(&work.spine).hash(&mut hasher));
    routes.get(hasher.finish(), || {
        let (arcs, step) = find_way(site, advice)?;
        let mut line = dense_line(&arcs, step, site.rules);
        let last = line.len() - 1;
        (line[0], line[last]) = (site.leg.from, site.leg.to);
        Ok(line.into())
    })
}

/// That of the circle through the last three places, at the last.
fn last_heading(line: &[Vec2]) -> Vec2 {
    let chord = |back: usize| (line[line.len() - 1] - line[line.len().saturating_sub(back + 1)]).normalize();
    (2.0 * chord(1) - chord(2)).normalize()
}
