//! Decides which lakes there are: the drawn ones, a survey's, and those in the land's own hollows.

use burysu_scene::{Feature, FeatureKind, Lake, ObjectId};
use glam::Vec2;

use super::basins::{Basins, Flood};
use super::catchments::Catchments;
use super::channels::Channels;
use super::dug_lake::{FARTHEST_SHORE, dig};
use super::level_water::level_water;
use super::waters::Notes;
use crate::math::greater;
use crate::{Heightfield, Note, Origin};

/// The most lakes that fill hollows unasked.
const MOST_NATURAL_LAKES: usize = 48;

pub(super) struct LakeFinder<'a> {
    pub features: &'a [Feature],
    pub amount: f32,
    pub origin: &'a Origin,
    pub sea: f32,
}

/// A drawn lake on its way.
pub(super) struct WantedLake {
    id: ObjectId,
    place: Vec2,
    altitude: Option<f32>,
    /// Its radius and its level, once it has been dug.
    pub dug: Option<(f32, f32)>,
}

impl LakeFinder<'_> {
    /// The drawn lakes that can be had, dug where they must be.
    pub fn dig(
        &self,
        land: &mut Heightfield,
        catchments: Option<&Catchments>,
        notes: &mut Notes,
    ) -> Vec<WantedLake> {
        /// Samples. A smaller hollow is only a puddle.
        const LEAST_HOLLOW: usize = 12;
        let Self { origin, sea, .. } = *self;
        let (mut wanted, mut basins) = (Vec::new(), None);
        for (feature, catchments) in self.features.iter().zip(catchments.iter().cycle()) {
            let FeatureKind::Lake(Lake { radius, fitted, altitude, .. }) = feature.kind else { continue };
            let (id, place) = (feature.id, feature.points[0].position());
            let altitude = (!fitted).then(|| origin.exaggeration().y(altitude));
            if !land.grid.contains(place) {
                notes.push((id, Note::OffTheMap { point: 1 }));
                continue;
            } else if altitude.unwrap_or_else(|| land.height(place)) <= sea {
                notes.push((id, Note::InTheSea { point: 1 }));
                continue;
            }
            let mut lake = WantedLake { id, place, altitude, dug: None };
            let fills_hollow = radius == 0.0 && {
                let basins = basins.get_or_insert_with(|| Basins::of(land, sea));
                let (flood, _) = lake.flood(basins, catchments);
                flood.samples.len() >= LEAST_HOLLOW
                    && flood.level > land.height(place) + 0.5
                    && altitude.is_none_or(|altitude| flood.level == altitude)
            };
            if !fills_hollow {
                let side = land.grid.extent().max_element();
                let radius = if radius > 0.0 { radius } else { burysu_scene::Lake::USUAL_RADIUS * side };
                // One that is narrower than the grid would fall between its samples.
                let radius = greater(radius, 1.5 * greater(land.grid.cell.max_element(), side / 1024.0));
                lake.dug = Some((radius, dig(land, place, radius, altitude, id.0)));
            }
            wanted.push(lake);
        }
        wanted
    }

    /// Channels that hold the drawn and the surveyed lakes, and the numbers of those that stand under their spill points.
    pub fn fill(
        &self,
        land: &Heightfield,
        wanted: &[WantedLake],
        catchments: Option<&Catchments>,
        finds_level_water: bool,
        notes: &mut Notes,
    ) -> (Basins, Channels, Vec<usize>) {
        let Self { origin, sea, .. } = *self;
        let mut basins = Basins::of(land, sea);
        let mut channels = Channels::new(basins.floor.grid);
        let mut closed = Vec::new();
        for (lake, catchments) in wanted.iter().zip(catchments.iter().cycle()) {
            let (flood, brim) = lake.flood(&mut basins, catchments);
            if !basins.add(&mut channels, &flood, Some(lake.id), false) {
                notes.push((lake.id, Note::HoldsNoWater));
            } else if lake.dug.is_none() && lake.altitude.is_some_and(|altitude| altitude < brim) {
                closed.push(channels.lakes.len() - 1);
            }
        }
        if let Some(source) = origin.source.as_ref().filter(|_| finds_level_water) {
            let cell = land.grid.extent().element_product() / (source.columns as f32 * source.rows as f32);
            for flood in level_water(&basins, cell) {
                basins.add(&mut channels, &flood, None, true);
            }
        }
        (basins, channels, closed)
    }

    pub fn fill_hollows(&self, catchments: &Catchments, basins: &mut Basins, channels: &mut Channels) {
        /// In square metres. A small map's hollows are not all ponds.
        const LEAST_AREA: f32 = 2000.0;
        let grid = catchments.coarse.grid;
        // A survey dams every gorge that is narrower than its cells, so its hollows must be plainer.
        let doubt = if self.origin.source.is_some() { 3.0 } else { 1.0 };
        let least_depth = doubt * greater(0.08 * grid.cell.max_element(), 0.1).min(6.0);
        let least_samples =
            doubt * (100.0 - 80.0 * self.amount) * greater(grid.samples() as f32 / 263_000.0, 0.3);
        let least_samples = greater(least_samples, LEAST_AREA / grid.cell.element_product());
        let hollows =
            catchments.hollows().into_iter().take_while(|hollow| hollow.samples as f32 >= least_samples);
        for hollow in hollows.filter(|hollow| hollow.mean_depth > least_depth).take(MOST_NATURAL_LAKES) {
            let place = grid.position_of(hollow.deepest);
            let flood = basins.flood(place, catchments.brim[hollow.deepest], beyond_brim(catchments));
            let area = flood.samples.len() as f32 * basins.floor.grid.cell.element_product();
            if area > 0.5 * least_samples * grid.cell.element_product() {
                basins.add(channels, &flood, None, false);
            }
        }
    }
}

impl WantedLake {
    /// With the level at which its hollow spills.
    fn flood(&self, basins: &mut Basins, catchments: &Catchments) -> (Flood, f32) {
        let brim = catchments.brim[catchments.coarse.grid.nearest(self.place)];
        let flood = match self.dug {
            Some((radius, level)) => {
                let farthest = radius * FARTHEST_SHORE * 1.5;
                basins.flood(self.place, level, |place, _| place.distance(self.place) > farthest)
            }
            None => {
                basins.flood(self.place, self.altitude.unwrap_or(brim).min(brim), beyond_brim(catchments))
            }
        };
        (flood, brim)
    }
}

/// Whether water that stands at a level has reached a place from which it would run away.
fn beyond_brim(catchments: &Catchments) -> impl Fn(Vec2, f32) -> bool {
    |place, level| catchments.brim[catchments.coarse.grid.nearest(place)] < level - 0.01
}
