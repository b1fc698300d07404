//! One step in building land, as plain data that can be sent to a worker, and how the CPU runs it.

use std::sync::Arc;

use burysu_scene::{Asset, AssetId, Drainage, Feature, Operation, Stroke};
use burysu_tasks::Progress;
use serde::{Deserialize, Serialize};

use crate::blur::smoothed;
use crate::drainage::regrow;
use crate::landforms::{open_sea, true_up};
use crate::stages::{lay_strokes, shaping};
use crate::water::with_water_of;
use crate::workspace::Context;
use crate::{
    Blending, Blur, Fit, Grid, Ground, Horizons, Landforms, MapParams, MaskGraph, Orders, Origin, Runoff,
    TerrainError, Workspace, flow, surround,
};

/// What a step does. Each comment begins with the inputs that it takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// None. The heights of the noise or the survey, with the landform.
    Base,
    /// Heights. Adds the rivers that their slopes would carry.
    FindRivers,
    /// None. Drainage as the first stage, which can sample the base far beyond the map.
    DrainBase(Drainage),
    /// The terrain. Carries imported land on over the surround.
    Reflect,
    /// The ground before a stage.
    Stage(Operation),
    /// The ground, and if a stroke flattens it, the [`Action::Difference`] that the later stages make.
    Strokes(Vec<Arc<Stroke>>),
    /// Drained ground, and the same with strokes. Drains what they have raised.
    Regrow(Drainage),
    /// Drained ground, the same at the size of a draft, and for an exact range, a sketch of the datum.
    Landforms(Landforms),
    /// The fitted ground. Brings these landforms back to their altitudes.
    TrueUp(Vec<Feature>),
    /// A fitted ring of the surround. Carries these coasts on over it.
    OpenSea(Vec<Feature>),
    /// The ground, and an [`Action::Difference`] to add to it.
    Sum,
    /// Two grounds. The second's heights less the first's.
    Difference,
    /// The ground, if the mask reads it. Gives weights in place of heights.
    Mask(MaskGraph),
    /// The ground before a stage, the ground after it, and any mask's weights.
    Blend(Blending),
    /// The ground. Does what the soften and sharpen brushes asked for.
    BrushRelief,
    /// The ground, and the datum's. Stretches the first as the second needs for an exact range.
    Fit,
    /// The ground, and the datum's if the sea's level is measured on it. Adds the rivers and lakes.
    Water(Runoff),
    /// The ground, and the same land at another size with its rivers and lakes. Gives it just those.
    CopyWater,
    /// The ground, the datum's if the sea's level is measured on it, and any draft. Builds the pads and
    /// roads.
    Earthworks(Orders),
    /// The ground, and the same land at another size with its pads and roads. Builds just those again.
    CopyEarthworks(Orders),
    /// The ground. Adds curvature and occlusion to its maps.
    DeriveMaps,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub origin: Arc<Origin>,
    /// Of its result.
    pub grid: Grid,
    pub action: Action,
    /// Whether its result must be the same to the bit on every machine, which rules out the GPU.
    pub is_exact: bool,
}

impl Step {
    pub fn map(&self) -> MapParams {
        MapParams::of(&self.origin.basis, self.grid)
    }

    /// What the user is told while it runs.
    pub fn task(&self) -> &'static str {
        match self.action {
            _ if self.grid.extent().max_element() > self.origin.basis.size * 1.5 => "Raising the far land",
            Action::Base | Action::FindRivers => "Raising the land",
            Action::DrainBase(_) | Action::Regrow(_) | Action::Stage(Operation::Drainage(_)) => {
                "Cutting the valleys"
            }
            Action::Stage(Operation::Refine(_)) => "Inventing finer detail",
            Action::Landforms(_) | Action::TrueUp(_) => "Shaping the landforms",
            Action::Strokes(_) => "Laying the strokes",
            Action::Water(_) | Action::CopyWater => "Filling the rivers",
            Action::Earthworks(_) | Action::CopyEarthworks(_) => "Building the roads",
            Action::Mask(_) => "Working out a mask",
            _ => "Weathering the rock",
        }
    }

    /// Whether it routes water over the whole grid, which takes about ten times as long as any other step.
    pub(crate) fn is_slow(&self) -> bool {
        matches!(
            self.action,
            Action::FindRivers
                | Action::DrainBase(_)
                | Action::Regrow(_)
                | Action::Landforms(_)
                | Action::Stage(Operation::Drainage(_) | Operation::Refine(_))
        )
    }

    /// The files that it reads.
    pub fn assets(&self) -> Vec<&AssetId> {
        match &self.action {
            Action::Base | Action::DrainBase(_) | Action::Stage(Operation::Drainage(_)) => {
                self.origin.source.iter().map(|source| &source.grid).collect()
            }
            Action::Landforms(landforms) => {
                landforms.features.iter().filter_map(|feature| Some(&feature.file.as_ref()?.asset)).collect()
            }
            Action::Mask(mask) => mask.assets().collect(),
            _ => Vec::new(),
        }
    }

    pub fn run(
        &self,
        inputs: Vec<Arc<Ground>>,
        assets: &[Asset],
        workspace: &mut Workspace,
        progress: Progress,
    ) -> Result<Ground, TerrainError> {
        progress.report(0.0)?;
        let Self { origin, grid, .. } = self;
        let mut context = Context { origin, map: self.map(), assets, workspace, progress };
        let mut inputs = inputs.into_iter();
        let [first, second, third] = std::array::from_fn(|_| inputs.next());
        let given =
            |input: Option<Arc<Ground>>| input.expect("the plan gives a step the inputs that it takes");
        let owned = |input| Arc::unwrap_or_clone(given(input));
        Ok(match &self.action {
            Action::Base => context.base()?.field(*grid).into(),
            Action::FindRivers => flow::with_own_rivers(owned(first).land, origin.basis.size),
            Action::DrainBase(drainage) => {
                context.rivers(drainage)?.cut(&*context.base()?, *grid, progress)?
            }
            Action::Reflect => surround::reflected(&given(first), *grid),
            Action::Stage(operation) => match shaping(operation) {
                Some(shaping) => shaping.apply(owned(first), &mut context)?,
                None => owned(first),
            },
            Action::Strokes(strokes) => {
                let mut ground = owned(first);
                lay_strokes(&mut ground, strokes, second.as_ref().map(|change| &change.land), progress)?;
                ground
            }
            Action::Regrow(drainage) => {
                regrow(&context.map, drainage, &given(first).land, owned(second), progress)?
            }
            Action::Landforms(landforms) => {
                let fit = third.and_then(|datum| Fit::of(origin, datum.land.range()));
                landforms.shape(owned(first), owned(second), fit, &mut context)?
            }
            Action::TrueUp(features) => {
                let mut ground = owned(first);
                true_up(&mut ground.land, features, |altitude| origin.exaggeration().y(altitude));
                ground
            }
            Action::OpenSea(coasts) => {
                let (mut ground, map) = (owned(first), origin.grid(origin.basis.resolution));
                open_sea(&mut ground.land, coasts, map, origin.exaggeration(), context.map.seed);
                ground
            }
            Action::Sum => {
                let (mut ground, change) = (owned(first), given(second));
                ground.land.update(|height, sample| height + change.land.heights[sample]);
                ground
            }
            Action::Difference => {
                let before = given(first);
                let mut change = given(second).land.clone();
                change.update(|height, sample| height - before.land.heights[sample]);
                change.into()
            }
            Action::Mask(mask) => mask.weights(*grid, first.as_deref(), &context)?.into(),
            Action::Blend(blending) => {
                blending.apply(&given(first), owned(second), third.as_ref().map(|mask| &mask.land))
            }
            Action::BrushRelief => {
                let mut ground = owned(first);
                let smooth = smoothed(&ground.land, Blur::for_relief(&context.map));
                let gain = &ground.brushwork.relief_gain;
                ground
                    .land
                    .update(|height, sample| height + (height - smooth.heights[sample]) * gain[sample]);
                ground
            }
            Action::Fit => {
                let fit = Fit::of(origin, given(second).land.range());
                let mut ground = owned(first);
                ground.land.update(|height, _| fit.map_or(height, |fit| fit.apply(height)));
                ground
            }
            Action::Water(runoff) => runoff.build(owned(first), second.as_deref(), origin, progress)?,
            Action::CopyWater => with_water_of(owned(first), &given(second)),
            Action::Earthworks(orders) => orders.build(
                owned(first),
                [second.as_deref(), third.as_deref()],
                origin,
                &mut context.workspace.routes,
                progress,
            )?,
            Action::CopyEarthworks(orders) => orders.copy(owned(first), &given(second).earthworks),
            Action::DeriveMaps => {
                let mut ground = owned(first);
                Horizons::of(&context.map).derive_maps(&mut ground);
                ground
            }
        })
    }
}
