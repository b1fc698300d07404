//! What the landforms ask of each sample, within which the rivers are free.

use crate::rows::tabulate;
use crate::{Grid, Heightfield};

/// Far from every landform, all the heights are the old land's.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub old: f32,
    /// The deepest that a stream may cut.
    pub lowest: f32,
    /// About where the spurs should stand.
    pub aim: f32,
    pub highest: f32,
    /// The rock that holds up a crest, which only a valley's own floor may cut through.
    pub core: f32,
    /// The rise over run of a hillside with no stream.
    pub slope: f32,
    /// The side of a catchment whose stream is half as steep as that.
    pub catchment: f32,
    /// How far it is level ground that was asked for, from 0 to 1.
    pub floor: f32,
    /// The sample of the crest that it lies under, how high that stands over the old land, and its own share
    /// of that.
    pub crest: u32,
    pub rise: f32,
    pub share: f32,
    pub is_crest: bool,
    /// Whether water ends here, in a basin or the sea.
    pub is_sink: bool,
}

impl Bounds {
    /// Whether the rivers work on it. They do on a crest too, to find how far they fall short of it.
    pub fn is_free(&self) -> bool {
        self.lowest < self.highest || self.is_crest
    }
}

pub(super) struct Envelope {
    pub grid: Grid,
    pub bounds: Vec<Bounds>,
}

impl Envelope {
    /// One that asks for no change.
    pub fn of(land: &Heightfield) -> Self {
        let bounds = tabulate(land.grid, |_, _, sample| {
            let old = land.heights[sample];
            Bounds {
                old,
                lowest: old,
                aim: old,
                highest: old,
                core: f32::MIN,
                catchment: 1.0,
                ..Bounds::default()
            }
        });
        Self { grid: land.grid, bounds }
    }

    pub fn field(&self, value: impl Fn(&Bounds) -> f32 + Sync) -> Heightfield {
        Heightfield::from_fn(self.grid, |_, _, sample| value(&self.bounds[sample]))
    }
}
