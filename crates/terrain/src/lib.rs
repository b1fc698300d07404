//! Heightfields, and the stages and masks that shape them. No GPU: a stage that has a kernel has its twin here.
//!
//! `plan` turns a terrain into steps, `evaluator` runs those that it lacks, and `step` does one of them as a plain
//! synchronous function. `stages` has a file for each operation.

#[macro_use]
mod twin_struct;

mod amplify;
mod base;
mod blend;
mod blur;
mod curve;
mod derived_maps;
mod drainage;
mod earthworks;
mod error;
mod evaluator;
mod fine_ground;
mod fit;
mod flow;
mod grid;
mod ground;
mod hardness;
mod heightfield;
mod job;
mod landforms;
mod lattice_noise;
mod maps;
mod mask;
mod math;
mod noise;
mod origin;
mod painting;
mod plan;
mod resample;
mod routing;
mod rows;
mod sea;
mod segment;
mod slope_limit;
mod stages;
mod step;
mod stroke_mask;
mod surround;
mod water;
mod window;
mod workspace;

pub use amplify::Subdivision;
pub use base::{Base, BaseParams, DIAMOND_SIDE, Dem, diamond_amplitudes};
pub use blend::{BlendParams, Blending};
pub use blur::Blur;
pub use curve::{Curve, Station};
pub use derived_maps::Horizons;
pub use earthworks::{Bridge, EarthworkTable, Earthworks, Note, Orders, RoadStretch};
pub use error::TerrainError;
pub use evaluator::{Evaluator, Executor};
pub use fine_ground::{FineGround, Roughness};
pub use fit::Fit;
pub use flow::drained_areas;
pub use grid::Grid;
pub use ground::{Brushwork, Ground};
pub use heightfield::Heightfield;
pub use job::{CpuExecutor, InlineRunner, Job, JobRunner, finished};
pub use landforms::Landforms;
pub use maps::TerrainMaps;
pub use mask::MaskGraph;
pub use origin::{MapParams, Origin, grid_of};
pub use painting::{each_painted_sample, painted_density};
pub use plan::{DRAFT_RESOLUTION, Key, Node, Plan, Quality, SURROUND_SPANS};
pub use stages::{BeddingParams, ErosionParams, GullyParams};
pub use step::{Action, Step};
pub use surround::{reflected, stitch};
pub use water::{
    LakeBasin, Mouth, RiverCourse, RiverPoint, Runoff, WaterTable, WaterVertex, Waterfall, Waters,
    ribbon_edges,
};
pub use window::Window;
pub use workspace::Workspace;
