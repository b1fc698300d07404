//! Shapes drained land to the peaks, ridges, valleys, areas and stamps that are drawn on it.
//!
//! ```text
//! lay the stamps                                                        stamps.rs
//! plan, on 129 samples a side                                           site.rs
//!   crests, and the old land that must be lowered for them              crest.rs, press.rs
//!   floors, and gorges for whatever would not drain                     trough.rs, floor.rs, hollows.rs
//! from 33 samples a side to the wanted number, doubling
//!   each landform bounds the heights within its reach                   line.rs, envelope.rs
//!   rivers carve the land between those bounds, once for all of them    carve.rs
//! round it with soil, silt up the hollows, draw the maps                finish.rs
//! ... and after all the stages, true up the altitudes                   true_up.rs
//! ```
//!
//! The plan and the coarse levels read a guide, which is the same land at the size of a draft. So a draft and
//! the full land have the same spurs and streams. Beyond every landform's reach both bounds are the old
//! land's height.

mod carve;
mod crest;
mod envelope;
mod finish;
mod floor;
mod hollows;
mod layout;
mod line;
mod open_sea;
mod outline;
mod press;
mod site;
mod stamps;
mod trough;
mod true_up;

use burysu_scene::{Drainage, Feature};
use serde::{Deserialize, Serialize};

use self::layout::Layout;
pub(crate) use self::open_sea::{open_sea, shore_of};
use self::site::Site;
use self::stamps::Placed;
pub(crate) use self::true_up::{has_pins, true_up};
use crate::workspace::Context;
use crate::{Fit, Grid, Ground, TerrainError};

/// Samples along the longer side: of the plan, of the coarsest level, and of the finest.
const PLAN_RESOLUTION: u32 = 129;
const COARSEST: u32 = 33;
const FINEST: u32 = 2049;

/// The old land keeps those of its hollows that are deeper than this share of its relief, even near a
/// landform.
const KEPT_HOLLOW: f32 = 0.015;

/// What is drawn on a terrain, and the drainage whose rock and soil it takes after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landforms {
    pub features: Vec<Feature>,
    pub drainage: Drainage,
}

impl Landforms {
    /// `fit` is the stretch that the land will get later.
    pub(crate) fn shape(
        &self,
        mut ground: Ground,
        mut guide: Ground,
        fit: Option<Fit>,
        context: &mut Context,
    ) -> Result<Ground, TerrainError> {
        let (grid, seed) = (ground.land.grid, context.map.seed);
        let plan_grid = guide.land.grid.at_most(PLAN_RESOLUTION);
        let mut sinks = hollows::bottoms(&guide.land.resampled(plan_grid), KEPT_HOLLOW);
        let before = ground.land.clone();
        for stamp in Placed::all(&self.features, &mut guide, context)? {
            stamp.lay(&mut ground, seed);
            sinks.retain(|sink| !stamp.covers(sink.position));
            sinks.extend(stamp.sinks().filter(|sink| grid.contains(sink.position)));
        }
        // Water cannot be routed over a strip that is all border.
        if plan_grid.columns.min(plan_grid.rows) < 3 {
            return Ok(ground);
        }
        let site = Site::new(
            guide.land.resampled(plan_grid),
            &self.drainage,
            seed,
            context.origin.exaggeration(),
            fit,
        );
        let layout = Layout::new(&self.features, &site, &sinks);

        let finest = grid.at_most(FINEST);
        let coarser = std::iter::successors(Some(COARSEST), |samples| Some(2 * samples - 1))
            .take_while(|samples| 4 * samples < 3 * finest.columns.max(finest.rows))
            .map(|samples| grid.at_most(samples))
            .filter(|level| level.columns.min(level.rows) >= 3);
        let carve = |coarser, level: Grid| {
            let is_guided = level.samples() <= guide.land.grid.samples();
            let old = if is_guided { &guide.land } else { &ground.land }.resampled(level);
            carve::carve(layout.envelope(old, &site), coarser, &layout.sinks, seed)
        };
        let mut carved = None;
        for level in coarser {
            carved = Some(carve(carved, level));
            context.progress.report(0.7 * level.samples() as f32 / finest.samples() as f32)?;
        }
        let mut carved = carve(carved, finest);
        // Done now, this leaves little for the last step, which could no longer fill what it dams.
        true_up(&mut carved.land, &self.features, |altitude| site.height_of(altitude));
        context.progress.report(0.8)?;
        finish::finish(&mut ground, &before, carved, &layout.sinks, &site);

        Ok(ground)
    }
}
