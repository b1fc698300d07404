//! The network as a list of floats, for shaders. `earthworks.wgsl` reads it.
//!
//! ```text
//! squares   the address of each one's first run, or 0
//! runs      the next run, the first and the last point, half the width, shoulder, bank, grade, style
//! points    x, y, z
//! ```

use super::network::{NO_RUN, Network};
use super::work::Form;

const RUN_LENGTH: usize = 8;
/// Added to the bits of a whole number, which makes it an ordinary float that no GPU flushes to 0.
const WHOLE: u32 = 1 << 30;
// A style is the number of the paving, and these.
const IS_PAD: usize = 4;
const IS_OUTLINE: usize = 8;
const ENDS_WORK: usize = 16;

/// Pads and roads as shaders read them.
#[derive(Default)]
pub struct EarthworkTable {
    pub values: Vec<f32>,
    /// A square of its grid is `1 << shift` cells wide.
    pub shift: u32,
    pub columns: u32,
    /// In metres, beyond a shoulder.
    pub reach: f32,
}

pub(super) fn table_of(network: &Network) -> EarthworkTable {
    let whole = |number: usize| f32::from_bits(WHOLE + number as u32);
    let run_address = |run: u32| network.heads.len() + run as usize * RUN_LENGTH;
    let link = |run: u32| whole(if run == NO_RUN { 0 } else { run_address(run) });
    let mut next_point = run_address(network.runs.len() as u32);
    let spines = Vec::from_iter(network.works.iter().map(|work| {
        next_point += 3 * work.spine.len();
        next_point - 3 * work.spine.len()
    }));
    let mut values = Vec::from_iter(network.heads.iter().copied().map(link));
    for run in &network.runs {
        let work = &network.works[run.work as usize];
        let [first, last] = run.points.map(|point| whole(spines[run.work as usize] + 3 * point as usize));
        let form = match work.form {
            Form::Road => 0,
            Form::Disc => IS_PAD,
            Form::Outline => IS_PAD | IS_OUTLINE,
        };
        let style = whole(work.paving as usize | form | if network.ends_work(run) { ENDS_WORK } else { 0 });
        values.extend([
            link(run.next),
            first,
            last,
            work.half_width,
            work.shoulder,
            work.bank,
            work.grade,
            style,
        ]);
    }
    values.extend(network.works.iter().flat_map(|work| &work.spine).flat_map(|point| point.to_array()));
    EarthworkTable { values, shift: network.shift, columns: network.squares.x, reach: network.reach }
}
