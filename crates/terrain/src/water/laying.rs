//! Lays one river after another, each as far as the first water that it meets.

use burysu_scene::ObjectId;
use glam::Vec2;

use super::carve::{carve, raise_delta};
use super::channels::{Channels, Foot};
use super::course::{Station, spacing};
use super::parts::{Mouth, RiverCourse, Waterfall};
use super::profile::{Profile, natural_levels};
use crate::math::{greater, lesser, saturate};
use crate::{Grid, Heightfield};

/// Stations by which a river runs on into still water, while its banks and its current die away.
const RUN_OUT: usize = 3;

/// The land and its water so far.
pub(super) struct Laying<'a> {
    pub land: &'a mut Heightfield,
    pub channels: Channels,
    pub falls: Vec<Waterfall>,
    pub sea: f32,
    /// A coarse grid, and whether each of its samples is the open sea. A river runs on through any other low ground.
    pub open_sea: (Grid, Vec<bool>),
    /// The lowest sample of the land, which no river cuts under.
    pub floor: f32,
    /// A survey has its real valleys and falls already, so only a drawn river moves its samples.
    pub is_survey: bool,
}

/// A stretch of river that has yet to be cut.
pub(super) struct Stretch {
    profile: Profile,
    pub mouth: Mouth,
    from_lake: Option<usize>,
    /// How many stations of the line that it was planned on it takes.
    pub taken: usize,
    /// The most by which the water that it ends in stands over the level that it arrives at.
    pub climb: f32,
}

impl Stretch {
    pub fn end(&self) -> Vec2 {
        self.profile.line[self.profile.line.len() - 1].place
    }

    /// Where it lies deepest under the land, and how deep.
    pub fn deepest_cut(&self, land: &Heightfield) -> (Vec2, f32) {
        let stations = self.profile.line.iter().zip(&self.profile.levels);
        let depths = stations.map(|(station, level)| (station.place, land.height(station.place) - level));
        depths.fold((Vec2::ZERO, 0.0), |most, own| if own.1 > most.1 { own } else { most })
    }
}

impl Laying<'_> {
    /// The lake that covers a place.
    pub fn lake_at(&self, place: Vec2) -> Option<usize> {
        self.channels
            .lake_near(place)
            .filter(|&lake| self.land.height(place) < self.channels.lakes[lake].level)
    }

    /// The river that passes each sample of a coarse grid.
    pub fn owners(&self, grid: Grid) -> Vec<Option<u32>> {
        let mut owners = vec![None; grid.samples()];
        for (number, river) in (0..).zip(&self.channels.rivers) {
            river.points.iter().for_each(|point| owners[grid.nearest(point.place())] = Some(number));
        }
        owners
    }

    /// The water that a river meets at a station.
    pub fn water_at(&self, station: Station) -> Option<Mouth> {
        let touches = |(river, point, ends): (usize, usize, &[_])| {
            let foot = Foot::on(&ends[0], &ends[1], station.place);
            let gap = foot.distance - foot.half_width - station.width;
            (gap < self.channels.reach * 0.5)
                .then_some((foot.distance, Mouth::River { river, point: point + 1 }))
        };
        let rivers = self.channels.segments_near(station.place).filter_map(touches);
        let river = rivers.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, mouth)| mouth);
        let (grid, is_sea) = &self.open_sea;
        let around =
            [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| station.place + way * grid.cell);
        let is_at_sea =
            self.land.height(station.place) < self.sea && around.iter().any(|&own| is_sea[grid.nearest(own)]);
        let sea = is_at_sea.then_some(Mouth::Sea);
        self.lake_at(station.place).map(Mouth::Lake).or(sea).or(river)
    }

    fn level_of(&self, mouth: Mouth) -> f32 {
        match mouth {
            Mouth::Sea => self.sea,
            Mouth::Edge => greater(self.sea, self.floor - 1.0),
            Mouth::Lake(lake) => self.channels.lakes[lake].level,
            Mouth::River { river, point } => self.channels.rivers[river].points[point].position.y,
        }
    }

    /// The first stretch of a line. It ends in `otherwise` if it meets no water. `None` if it would be too short.
    pub fn plan(&self, line: &[Station], otherwise: Mouth) -> Option<Stretch> {
        let from_lake = self.lake_at(line.first()?.place);
        let in_source = |station: &Station| from_lake.is_some() && self.lake_at(station.place) == from_lake;
        let shore = line.iter().rposition(in_source).map_or(0, |last| last + 1);
        let met = (shore..line.len()).find_map(|index| Some((index, self.water_at(line[index])?)));
        let (last, mouth) = met.unwrap_or((line.len() - 1, otherwise));
        let first = shore.saturating_sub(RUN_OUT);
        let mut own = line[first..=last].to_vec();
        if shore >= line.len() || (from_lake.is_none() && own.len() < 2 * RUN_OUT) || own.len() < 2 {
            return None;
        }
        let cell = self.channels.grid.cell.max_element();
        if let Mouth::River { river, point } = mouth {
            let (from, to) = (own[own.len() - 1], self.channels.rivers[river].points[point].place());
            let steps = (from.place.distance(to) / spacing(from.width, cell)).ceil().max(1.0);
            own.extend(
                (1..=steps as u32)
                    .map(|step| Station { place: from.place.lerp(to, step as f32 / steps), ..from }),
            );
        }
        let (top, bottom) =
            (from_lake.map_or(f32::MAX, |lake| self.channels.lakes[lake].level), self.level_of(mouth));
        if top < bottom {
            return None;
        }
        // Wherever a lake could cover it, and within another river's banks, it has their level.
        let is_held =
            |station: &Station| from_lake.is_some() && self.channels.lake_near(station.place) == from_lake;
        let held = own.iter().take_while(|station| is_held(station)).count();
        let held = if held > 0 { (held + 1).min(own.len() - 1) } else { 0 };
        let is_joined = |station: &&Station| match mouth {
            Mouth::River { river, point } => {
                let trunk = self.channels.rivers[river].points[point];
                station.place.distance(trunk.place()) < trunk.half_width + 0.5 * station.width
            }
            _ => false,
        };
        let joined =
            own.len() - own.iter().rev().take_while(is_joined).count().max(usize::from(mouth != Mouth::Edge));
        let mut levels = vec![top; held];
        levels.extend(natural_levels(&own[held..], self.land, top));
        let arriving = levels[joined.min(levels.len() - 1).saturating_sub(1)];
        levels.iter_mut().for_each(|level| *level = greater(*level, bottom));
        levels[joined.max(1)..].fill(bottom);
        let profile = Profile { line: own, levels, free: [held, joined] };
        Some(Stretch { profile, mouth, from_lake, taken: last + 1, climb: bottom - arriving })
    }

    pub fn lay(&mut self, stretch: Stretch, id: Option<ObjectId>) {
        /// Stations over which a river swells from its spring.
        const SPRING: f32 = 14.0;
        let Stretch { mut profile, mouth, from_lake, .. } = stretch;
        if from_lake.is_none() {
            for (index, station) in profile.line.iter_mut().enumerate() {
                station.width *= 0.3 + 0.7 * saturate(index as f32 / SPRING);
            }
        }
        let may_carve = id.is_some() || !self.is_survey;
        if may_carve {
            profile.cut_falls();
        }
        profile.cut_steps();
        let is_still = matches!(mouth, Mouth::Sea | Mouth::Lake(_));
        if is_still {
            self.run_out(&mut profile, mouth, may_carve);
        }
        let last = profile.line.len() - 1;
        let points = profile.points(|index| {
            let leaving = if from_lake.is_some() { index as f32 - 1.0 } else { f32::MAX };
            let arriving = if is_still { (last - index) as f32 - 1.0 } else { f32::MAX };
            saturate(lesser(leaving, arriving) / RUN_OUT as f32)
        });
        self.falls.extend(profile.falls());
        if may_carve {
            carve(self.land, &points, &self.channels, self.floor);
        }
        self.channels.add_river(RiverCourse { id, mouth, points });
    }

    /// Carries a river on from the shore, across its delta if it is large enough to build one.
    fn run_out(&mut self, profile: &mut Profile, mouth: Mouth, may_carve: bool) {
        let last = profile.line.len() - 1;
        let (mut end, level) = (profile.line[last], profile.levels[last]);
        let way = (end.place - profile.line[last.saturating_sub(3)].place).normalize_or(Vec2::X);
        let cell = self.channels.grid.cell.max_element();
        let lake = if let Mouth::Lake(lake) = mouth { Some(lake) } else { None };
        let room = lake
            .map(|lake| &self.channels.lakes[lake])
            .map_or(f32::MAX, |lake| if lake.is_surveyed { 0.0 } else { 0.13 * lake.area.sqrt() });
        let radius = lesser(12.0 + 6.0 * end.width, room);
        if may_carve && radius > 2.0 * cell {
            let channels = &self.channels;
            raise_delta(self.land, end.place, way, radius, level, |place| channels.lake_near(place) == lake);
        }
        let is_wet = |place: Vec2| self.land.height(place) < level && self.channels.lake_near(place) == lake;
        let step = way * spacing(end.width, cell);
        let ahead = (1..=(2.0 * radius / step.length()) as usize + RUN_OUT)
            .map(|count| end.place + step * count as f32);
        let ahead = Vec::from_iter(ahead.take_while(|&place| self.land.grid.contains(place)));
        let shore = ahead.iter().position(|&place| is_wet(place)).unwrap_or(0);
        let beyond = ahead[shore..].iter().take(RUN_OUT).take_while(|&&place| is_wet(place)).count();
        for &place in &ahead[..shore + beyond] {
            end = Station::new(place, lesser(end.width * 1.06, profile.line[last].width * 1.5));
            profile.line.push(end);
            profile.levels.push(level);
        }
    }
}
