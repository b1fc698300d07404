//! The step that gives a terrain its rivers and lakes.

use std::sync::Arc;

use burysu_scene::{Feature, Terrain};
use burysu_tasks::{Cancelled, Progress};
use serde::{Deserialize, Serialize};

use super::catchments::Catchments;
use super::lakes::LakeFinder;
use super::laying::Laying;
use super::parts::Waterfall;
use super::rivers::RiverPlanner;
use super::waters::{Summary, Waters};
use crate::sea::Sea;
use crate::{Ground, Origin};

/// The water that is asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Runoff {
    amount: f32,
    finds_level_water: bool,
    /// The drawn rivers and lakes, oldest first.
    features: Vec<Feature>,
    sea: Sea,
}

impl Runoff {
    /// `None` if there is none.
    pub(crate) fn of(terrain: &Terrain) -> Option<Self> {
        terrain.has_waters().then(|| Self {
            amount: terrain.rivers.amount,
            finds_level_water: terrain.rivers.surveyed_lakes && terrain.source.is_some(),
            features: terrain.features.iter().filter(|each| each.is_water()).cloned().collect(),
            sea: Sea::of(terrain),
        })
    }

    pub(crate) fn reads_datum(&self) -> bool {
        self.sea.reads_datum()
    }

    pub(crate) fn build(
        &self,
        mut ground: Ground,
        datum: Option<&Ground>,
        origin: &Origin,
        progress: Progress,
    ) -> Result<Ground, Cancelled> {
        let sea = self.sea.y(datum, origin).unwrap_or(f32::MIN);
        let (land, mut notes) = (&mut ground.land, Vec::new());
        let (floor, top) = land.range();
        let is_routed = (self.amount > 0.0 && top > floor.max(sea)) || !self.features.is_empty();
        let mut catchments = is_routed.then(|| Catchments::of(land, sea, |_| false));
        let finder = LakeFinder { features: &self.features, amount: self.amount, origin, sea };
        let wanted = finder.dig(land, catchments.as_ref(), &mut notes);
        if wanted.iter().any(|lake| lake.dug.is_some()) {
            catchments = Some(Catchments::of(land, sea, |_| false));
        }
        progress.report(0.3)?;

        let (mut basins, channels, closed) =
            finder.fill(land, &wanted, catchments.as_ref(), self.finds_level_water, &mut notes);
        progress.report(0.5)?;

        let open_sea = (
            Catchments::grid_of(land),
            catchments.as_ref().map(|own| own.is_sea.clone()).unwrap_or_default(),
        );
        let mut laying = Laying {
            land,
            channels,
            falls: Vec::new(),
            sea,
            open_sea,
            floor,
            is_survey: origin.source.is_some(),
        };
        if let Some(mut catchments) = catchments {
            let planner = RiverPlanner { features: &self.features, amount: self.amount };
            let mut drained = planner.lay_drawn_rivers(&mut laying, &catchments, &mut notes);
            if !laying.channels.rivers.is_empty() || !closed.is_empty() {
                // The rest of the water ends in those rivers and lakes.
                let grid = catchments.coarse.grid;
                let owners = laying.owners(grid);
                let is_closed =
                    |own| laying.lake_at(grid.position_of(own)).is_some_and(|lake| closed.contains(&lake));
                catchments = Catchments::of(laying.land, sea, |own| owners[own].is_some() || is_closed(own));
                basins.follow(laying.land);
            }
            if self.amount > 0.0 {
                finder.fill_hollows(&catchments, &mut basins, &mut laying.channels);
            }
            drained.extend(closed);
            planner.lay_natural_rivers(&mut laying, &catchments, &drained, progress)?;
        }
        let Laying { channels, mut falls, .. } = laying;
        let grandeur = |fall: &Waterfall| fall.height() * fall.width.sqrt();
        falls.sort_by(|one, other| grandeur(other).total_cmp(&grandeur(one)));
        notes.sort_by_key(|(id, _)| *id);
        let channels = (!channels.rivers.is_empty() || !channels.lakes.is_empty()).then_some(channels);
        ground.waters = Arc::new(Waters { channels, summary: Summary { falls, notes } });
        Ok(ground)
    }
}
