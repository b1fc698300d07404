//! The light that leaves the sky, the land and the water. The rasteriser and the tracer both shade with it.
//!
//! These modules read the frame's bindings. Whatever includes them sets `IS_HIGH`, `IS_STARRY`, `IS_BLOCK`,
//! `HAS_WATER`, `HAS_SWELL` and the ground's cuts in its prelude.

use burysu_gpu::{Wgsl, wgsl};

use crate::frame::FRAME;
use crate::land::textures::BANKS;
use crate::sky::clouds::SKY_MARCH;
use crate::sky::light::CELESTIAL;
use crate::swatches::SWATCH_LOOKUP;

pub static AIR: Wgsl = wgsl!("air.wgsl", FRAME, CELESTIAL);
static PRECIPITATION: Wgsl = wgsl!("precipitation.wgsl", FRAME);
pub static SCENE_CLOUDS: Wgsl = wgsl!("scene_clouds.wgsl", FRAME, SKY_MARCH, PRECIPITATION);
static CLOSE_UP: Wgsl = wgsl!("close_up.wgsl", FRAME, SWATCH_LOOKUP);
static QUICK_CLOSE_UP: Wgsl = wgsl!("quick_close_up.wgsl", CLOSE_UP);
pub(crate) static LAND_LIGHT: Wgsl = wgsl!("land_light.wgsl", QUICK_CLOSE_UP, BANKS);
static FRESH_WATER: Wgsl = wgsl!("fresh_water.wgsl", FRAME);
static SURF: Wgsl = wgsl!("surf.wgsl", FRAME);
pub static WATER_LIGHT: Wgsl = wgsl!("water_light.wgsl", LAND_LIGHT, FRESH_WATER, SURF);
pub static BLOCK: Wgsl = wgsl!("block.wgsl", LAND_LIGHT);
