//! A grid of heights as a file stored it, and what can be done to it before it becomes terrain.

mod fill;
pub(crate) mod georeference;
pub(crate) mod reduce;
mod sea;

use serde::Serialize;

use georeference::Georeference;
use reduce::Reducer;

/// What a stored value measures.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HeightUnit {
    /// Metres per stored unit: 1, or 0.3048 for feet.
    Metres(f64),
    /// Integer picture levels from 0 to `full_scale`.
    Levels { full_scale: u32 },
    /// Values with no scale, such as floats from 0 to 1.
    Unknown,
}

/// The heights in an elevation file. N samples span N - 1 cells.
#[derive(Debug, Clone)]
pub struct Elevation {
    pub width: u32,
    pub height: u32,
    /// The first band's stored values, row 0 north, NaN for a void.
    pub samples: Vec<f32>,
    /// True ground metres between samples, eastwards then southwards.
    pub cell_m: Option<[f64; 2]>,
    pub unit: HeightUnit,
    /// The grid's place on Earth, as a GeoTIFF would state it.
    pub georeference: Option<serde_json::Value>,
    /// Guesses and doubts, each a sentence for the user.
    pub warnings: Vec<String>,
}

/// What `burysu inspect` reports. Voids are left out of the range and the mean.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Summary {
    pub width: u32,
    pub height: u32,
    pub min: f64,
    pub max: f64,
    pub mean: f64,
    /// The number of voids.
    pub nodata: usize,
    pub cell_m: Option<[f64; 2]>,
    /// North-west, north-east, south-west, south-east; `None` for a void.
    pub corners: [Option<f64>; 4],
}

impl Elevation {
    pub fn summary(&self) -> Summary {
        let (count, sum) = self
            .samples
            .iter()
            .filter(|sample| !sample.is_nan())
            .fold((0, 0.0), |(count, sum), &sample| (count + 1, sum + f64::from(sample)));
        let [min, max] = valid_range(&self.samples).unwrap_or_default().map(f64::from);
        let (width, total) = (self.width as usize, self.samples.len());
        let corners = [0, width.wrapping_sub(1), total.wrapping_sub(width), total.wrapping_sub(1)]
            .map(|at| self.samples.get(at).filter(|sample| !sample.is_nan()).map(|&sample| sample.into()));
        Summary {
            width: self.width,
            height: self.height,
            min,
            max,
            mean: sum / count.max(1) as f64,
            nodata: total - count,
            cell_m: self.cell_m,
            corners,
        }
    }

    /// Replaces every void and returns how many there were. Other samples are untouched.
    ///
    /// Open sea becomes a floor just under the lowest land; any other hole is closed smoothly from its rim.
    pub fn fill_voids(&mut self) -> usize {
        let voids = self.samples.iter().filter(|sample| sample.is_nan()).count();
        if voids > 0 && self.is_whole_grid() {
            sea::lay_floor(&mut self.samples, self.width as usize);
            fill::close_holes(&mut self.samples, self.width as usize);
        }
        voids
    }

    /// Averages the grid down until no side exceeds `longest_side`, keeping its ground extent and corners.
    pub fn reduce_to(&mut self, longest_side: u32) {
        let source = [self.width, self.height];
        let size = reduce::reduced_size(source, longest_side);
        if size == source || !self.is_whole_grid() {
            return;
        }
        let mut reducer = Reducer::new(source, size);
        let mut reduced = Vec::with_capacity(size[0] as usize * size[1] as usize);
        for row in self.samples.chunks_exact(self.width as usize) {
            reducer.push_row(row, &mut reduced);
        }
        self.samples = reduced;
        self.respace(size);
    }

    /// Takes a new number of samples over the same ground.
    pub(crate) fn respace(&mut self, [width, height]: [u32; 2]) {
        let stretch = [(self.width, width), (self.height, height)]
            .map(|(before, after)| f64::from(before - 1) / f64::from(after - 1));
        (self.width, self.height) = (width, height);
        self.cell_m = self.cell_m.map(|[x, y]| [x * stretch[0], y * stretch[1]]);
        self.georeference = self
            .georeference
            .as_ref()
            .and_then(Georeference::from_json)
            .map(|place| place.stretched(stretch).to_json());
    }

    /// The fields are public, so they may disagree.
    fn is_whole_grid(&self) -> bool {
        self.width.min(self.height) >= 2
            && self.samples.len() as u64 == u64::from(self.width) * u64::from(self.height)
    }
}

/// The lowest and highest samples that are not voids.
pub(crate) fn valid_range(samples: &[f32]) -> Option<[f32; 2]> {
    // Independent lanes let the compiler vectorise; a comparison with NaN is false.
    let (mut lows, mut highs) = ([f32::INFINITY; 8], [f32::NEG_INFINITY; 8]);
    let mut widen = |group: &[f32]| {
        for ((low, high), &sample) in lows.iter_mut().zip(&mut highs).zip(group) {
            *low = if sample < *low { sample } else { *low };
            *high = if sample > *high { sample } else { *high };
        }
    };
    let (groups, rest) = samples.as_chunks::<8>();
    groups.iter().for_each(|group| widen(group));
    widen(rest);
    let (low, high) = (lows.into_iter().reduce(f32::min)?, highs.into_iter().reduce(f32::max)?);
    (low <= high).then_some([low, high])
}

/// The indices beside `at` in a row-major grid of `total` samples.
fn neighbours(at: usize, width: usize, total: usize) -> impl Iterator<Item = usize> {
    let x = at % width;
    let west = (x > 0).then(|| at - 1);
    let east = (x + 1 < width).then_some(at + 1);
    let south = (at + width < total).then_some(at + width);
    [west, east, at.checked_sub(width), south].into_iter().flatten()
}
