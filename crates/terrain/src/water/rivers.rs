//! Decides where rivers run: the drawn ones, then the lakes' outlets, and then the land's own.

use burysu_scene::{Feature, FeatureKind, River};
use burysu_tasks::{Cancelled, Progress};
use glam::Vec2;

use super::catchments::Catchments;
use super::course::{Station, meandered, on_valley_floor};
use super::laying::Laying;
use super::parts::Mouth;
use super::waters::Notes;
use crate::math::greater;
use crate::noise::hash;
use crate::{Curve, Note};

/// In metres. A drawn river says so when it cuts deeper than the first, and may end in water the second above it.
const DEEP_CUT: f32 = 25.0;
const MOST_CLIMB: f32 = 4.0;

pub(super) struct RiverPlanner<'a> {
    pub features: &'a [Feature],
    pub amount: f32,
}

impl RiverPlanner<'_> {
    /// In metres, of a river that drains so many square metres. It grows in steps, which a stroke upstream seldom crosses.
    fn width(&self, area: f32) -> f32 {
        let area = f32::from_bits(area.to_bits() & 0x7fe0_0000);
        greater((1.5 + 3.3 * self.amount) * libm::powf(area * 1e-6, 0.47), 0.8)
    }

    /// Gives the lakes that they flow out of.
    pub fn lay_drawn_rivers(
        &self,
        laying: &mut Laying,
        catchments: &Catchments,
        notes: &mut Notes,
    ) -> Vec<usize> {
        let mut drained = Vec::new();
        for feature in self.features {
            if let FeatureKind::River(river) = feature.kind {
                let note = self.lay_drawn(laying, catchments, feature, river, &mut drained);
                notes.extend(note.map(|note| (feature.id, note)));
            }
        }
        drained
    }

    /// The lakes that are `drained` need no outlet.
    pub fn lay_natural_rivers(
        &self,
        laying: &mut Laying,
        catchments: &Catchments,
        drained: &[usize],
        progress: Progress,
    ) -> Result<(), Cancelled> {
        let grid = catchments.coarse.grid;
        let mut owners = laying.owners(grid);
        let lakes = laying.channels.lakes.iter().enumerate();
        let spilling = lakes
            .filter(|(number, lake)| !drained.contains(number) && (self.amount > 0.0 || !lake.is_surveyed));
        let mut starts = Vec::from_iter(spilling.map(|(_, lake)| (lake.middle, true)));
        if self.amount > 0.0 {
            let least = grid.extent().element_product() * libm::exp2f(-4.5 - 6.0 * self.amount);
            let sources = catchments.sources(greater(least, 40.0 * grid.cell.element_product()));
            starts.extend(sources.into_iter().map(|sample| (grid.position_of(sample), false)));
        }
        for (number, &(start, is_outlet)) in starts.iter().enumerate() {
            progress.report(0.5 + 0.5 * number as f32 / starts.len() as f32)?;
            if is_outlet || laying.lake_at(start).is_none() {
                self.lay_natural(laying, catchments, &mut owners, start, is_outlet);
            }
        }
        Ok(())
    }

    /// The line that water takes from a place, along the floors of the valleys. `samples` are its coarse way down.
    fn line_down(
        &self,
        laying: &Laying,
        catchments: &Catchments,
        start: Station,
        samples: &[usize],
    ) -> Vec<Station> {
        let grid = catchments.coarse.grid;
        let station = |&sample: &usize| Station {
            place: grid.position_of(sample),
            width: greater(self.width(catchments.area[sample]), start.width),
            is_anchor: hash(sample as i32, 0, 0).is_multiple_of(9),
        };
        let mut line = Vec::from_iter(samples.iter().map(station));
        line[0].place = start.place;
        // A coarse sample of the sea may lie on the shore, but then one of the land's round it does not.
        let mut end = line[line.len() - 1];
        if catchments.is_sea[samples[samples.len() - 1]] {
            let reach = grid.cell * 0.5 + laying.land.grid.cell * 0.51;
            laying.land.grid.each_within([end.place - reach, end.place + reach], |sample, place| {
                if laying.land.heights[sample] < laying.land.height(end.place) {
                    end.place = place;
                }
            });
        }
        line.push(end);
        on_valley_floor(&line, laying.land, grid.cell.max_element())
    }

    fn lay_natural(
        &self,
        laying: &mut Laying,
        catchments: &Catchments,
        owners: &mut [Option<u32>],
        start: Vec2,
        is_outlet: bool,
    ) {
        /// Coarse samples. A shorter stream is left out, and a line runs on for the second past where it should end,
        /// since the water that it meets has bends of its own.
        const SHORTEST: usize = 7;
        const OVERRUN: usize = 14;
        let grid = catchments.coarse.grid;
        let mut samples = Vec::from_iter(catchments.way_down(grid.nearest(start)));
        let source = laying.lake_at(start);
        let lake_at = |sample: usize| laying.lake_at(grid.position_of(sample));
        let shore = samples.iter().rposition(|&own| source.is_some() && lake_at(own) == source).unwrap_or(0);
        let met = (shore..samples.len()).find(|&index| {
            owners[samples[index]].is_some()
                || lake_at(samples[index]).is_some_and(|lake| Some(lake) != source)
        });
        let own = met.unwrap_or(samples.len() - 1);
        if own < SHORTEST && !is_outlet {
            return;
        }
        samples.truncate(own + OVERRUN);
        let line = self.line_down(laying, catchments, Station::new(start, 0.0), &samples);
        let mut line = meandered(&line, laying.land, laying.channels.grid.cell.max_element(), 1.0);
        let meeting = grid.position_of(samples[own]);
        let otherwise = match (owners[samples[own]], lake_at(samples[own])) {
            (_, Some(lake)) if Some(lake) != source => Mouth::Lake(lake),
            (Some(river), _) => {
                let points = laying.channels.rivers[river as usize].points.iter();
                Mouth::River { river: river as usize, point: nearest(points.map(|own| own.place()), meeting) }
            }
            _ if catchments.is_sea[samples[own]] => Mouth::Sea,
            _ => Mouth::Edge,
        };
        if met.is_some()
            && !line.iter().skip(1).any(|&own| {
                laying.water_at(own).is_some_and(|water| source.is_none_or(|lake| water != Mouth::Lake(lake)))
            })
        {
            // It slipped past, so it is led straight there.
            line.truncate(nearest(line.iter().map(|station| station.place), meeting) + 1);
            if let Mouth::Lake(_) = otherwise {
                line.push(Station { place: meeting, ..line[line.len() - 1] });
            }
        }
        if let Some(stretch) = laying.plan(&line, otherwise) {
            let number = laying.channels.rivers.len() as u32;
            let taken =
                nearest(samples[..=own].iter().map(|&sample| grid.position_of(sample)), stretch.end());
            for &sample in &samples[shore..=taken.max(shore)] {
                owners[sample].get_or_insert(number);
            }
            laying.lay(stretch, None);
        }
    }

    /// Adds the lakes that it leaves to `drained`, and gives what the user should know.
    fn lay_drawn(
        &self,
        laying: &mut Laying,
        catchments: &Catchments,
        feature: &Feature,
        river: River,
        drained: &mut Vec<usize>,
    ) -> Option<Note> {
        let (grid, cell) = (laying.land.grid, laying.channels.grid.cell.max_element());
        if let Some(point) = feature.positions().position(|place| !grid.contains(place)) {
            return Some(Note::OffTheMap { point: point + 1 });
        }
        let station =
            |place: Vec2| Station::new(place.clamp(grid.extent() * -0.5, grid.extent() * 0.5), river.width);
        let mut line = Vec::from_iter(Curve::of(feature).stations.iter().map(|own| station(own.position)));
        let [source, mouth] = [line[0], line[line.len() - 1]];
        let surface = |place: Vec2| {
            laying.lake_at(place).map_or(laying.land.height(place), |lake| laying.channels.lakes[lake].level)
        };
        let rise = surface(mouth.place) - surface(source.place);
        match laying.water_at(source) {
            Some(Mouth::Sea) => return Some(Note::InTheSea { point: 1 }),
            Some(Mouth::River { .. }) => return Some(Note::StartsInRiver),
            _ if rise > MOST_CLIMB => return Some(Note::RunsUphill { near: mouth.place, rise }),
            _ => {}
        }
        let mut otherwise = Mouth::Edge;
        if laying.water_at(mouth).is_none() {
            let samples = Vec::from_iter(catchments.way_down(catchments.coarse.grid.nearest(mouth.place)));
            line.extend(&self.line_down(laying, catchments, mouth, &samples)[1..]);
            if catchments.is_sea[samples[samples.len() - 1]] {
                otherwise = Mouth::Sea;
            }
        }
        let line = meandered(&line, laying.land, cell, river.meanders * 1.4);
        let (mut rest, mut deepest, mut is_laid) = (&line[..], (Vec2::ZERO, 0.0), false);
        // Past its last point, the first lake ends it.
        let beyond = line.len() - nearest(line.iter().map(|own| own.place), mouth.place);
        while let Some(stretch) = laying.plan(rest, otherwise) {
            if stretch.climb > MOST_CLIMB {
                return Some(Note::RunsUphill { near: stretch.end(), rise: stretch.climb });
            }
            let cut = stretch.deepest_cut(laying.land);
            deepest = if cut.1 > deepest.1 { cut } else { deepest };
            drained.extend(laying.lake_at(rest[0].place));
            let goes_on = matches!(stretch.mouth, Mouth::Lake(_)) && rest.len() - stretch.taken >= beyond;
            // The next stretch starts where the line is still in the lake, whatever the delta covers.
            let next = &rest[stretch.taken - 1..];
            let lake = laying.lake_at(next[0].place);
            rest = &next[next
                .iter()
                .rposition(|own| laying.lake_at(own.place) == lake)
                .unwrap_or(0)
                .saturating_sub(2)..];
            laying.lay(stretch, Some(feature.id));
            is_laid = true;
            if !goes_on || laying.lake_at(rest[0].place).is_none() {
                break;
            }
        }
        match is_laid {
            true => (deepest.1 > DEEP_CUT).then_some(Note::CutsThrough { near: deepest.0, depth: deepest.1 }),
            false => Some(Note::HasNoLength),
        }
    }
}

fn nearest(places: impl Iterator<Item = Vec2>, to: Vec2) -> usize {
    let distances = places.map(|place| place.distance_squared(to)).enumerate();
    distances.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(index, _)| index)
}
