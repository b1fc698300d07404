//! The channels as a list of floats, for shaders. `waterside.wgsl` reads it.
//!
//! ```text
//! squares   the number of each one's first run, and in the bits from 22 up that of its lake; 0 for none
//! lakes     level, depth gain
//! runs      the number of the next, the addresses of the first and the last point
//! points    x, y, z, half the width, and the bytes of its traits
//! ```

use super::channels::Channels;
use crate::Grid;

/// Added to the bits of a whole number, which makes it an ordinary float that no GPU flushes to 0.
const WHOLE: u32 = 1 << 30;
const LAKE_SHIFT: u32 = 22;
const POINT_LENGTH: u32 = 5;

/// Rivers and lakes as shaders read them.
#[derive(Default)]
pub struct WaterTable {
    pub values: Vec<f32>,
    /// Its cells are the squares.
    pub grid: Option<Grid>,
    /// The address of the first run. The lakes follow the squares.
    pub runs_start: u32,
    /// In metres, beyond a bar.
    pub reach: f32,
}

pub(super) fn table_of(channels: &Channels) -> WaterTable {
    let whole = |number: u32| f32::from_bits(WHOLE + number);
    let squares = channels.heads.iter().zip(&channels.lake_numbers);
    let mut values = Vec::from_iter(squares.map(|(head, &lake)| whole(head | u32::from(lake) << LAKE_SHIFT)));
    values.extend(channels.lakes.iter().flat_map(|lake| [lake.level, lake.depth_gain()]));
    let runs_start = values.len() as u32;
    let mut next_point = runs_start + 3 * channels.runs.len() as u32;
    let sources = Vec::from_iter(channels.rivers.iter().map(|river| {
        let source = next_point;
        next_point += POINT_LENGTH * river.points.len() as u32;
        source
    }));
    for run in &channels.runs {
        let [first, last] = run.points.map(|point| sources[run.river as usize] + POINT_LENGTH * point);
        values.extend([run.next, first, last].map(whole));
    }
    for point in channels.rivers.iter().flat_map(|river| &river.points) {
        values.extend(point.position.to_array());
        values.extend([point.half_width, whole(u32::from_le_bytes(point.traits))]);
    }
    WaterTable { values, grid: Some(channels.grid), runs_start, reach: channels.reach }
}
