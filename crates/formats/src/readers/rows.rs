//! Collects the rows of every reader, so that limits, voids and reduction work alike for all formats.

use crate::elevation::georeference::{Georeference, MapUnit};
use crate::elevation::reduce::{Reducer, reduced_size};
use crate::elevation::valid_range;
use crate::{Elevation, FormatError, HeightUnit, ReadOptions, Summary};

const LONGEST_SIDE: u64 = 65_536;
/// 512 MiB of floats: room for a 10,812-square survey tile.
const MOST_SAMPLES: u64 = 1 << 27;
/// The most that a reader may decode in one piece.
const LARGEST_BUFFER: u64 = 1 << 29;
/// No compression that we read shrinks data more than LZW's 2,600 to 1 or so.
const BEST_COMPRESSION: u64 = 4096;
/// Floats this close to zero are fractions of some range, not metres.
const UNIT_RANGE: f32 = 2.0;

/// What a reader knows about its values.
pub(super) enum Scale {
    Stated(HeightUnit),
    /// Metres, unless the values are too small for that.
    Unstated,
}

/// Everything about a file but its samples.
pub(super) struct Description {
    pub scale: Scale,
    /// North up. A missing unit is guessed from the coordinates.
    pub place: Option<(Georeference, Option<MapUnit>)>,
    pub warnings: Vec<String>,
}

impl Description {
    pub(super) fn unplaced(scale: Scale, warnings: Vec<String>) -> Self {
        Self { scale, place: None, warnings }
    }
}

pub(super) struct Rows {
    whole: [u32; 2],
    /// The first column and row of the crop, and its size before and after reduction.
    first: [u32; 2],
    source: [u32; 2],
    size: [u32; 2],
    /// The file's void value and the user's; NaN where there is none.
    void_values: [f32; 2],
    reducer: Option<Reducer>,
    next_row: u32,
    range: Option<[f32; 2]>,
    sum: f64,
    voids: usize,
    corners: [f32; 4],
    samples: Vec<f32>,
}

impl Rows {
    /// Checks the size that a header claims before anything is allocated for it.
    pub(super) fn new(
        [width, height]: [u64; 2],
        declared_void: Option<f64>,
        options: &ReadOptions,
    ) -> Result<Self, FormatError> {
        let too_large = |limit| FormatError::TooLarge { width, height, limit };
        if width.max(height) > LONGEST_SIDE {
            return Err(too_large("65,536 a side"));
        }
        if width.min(height) < 2 {
            return Err(FormatError::TooSmall { width, height });
        }
        let whole = [width as u32, height as u32];
        let [left, top, across, down] = options.crop.unwrap_or([0, 0, whole[0], whole[1]]);
        if across.min(down) < 2
            || left.saturating_add(across) > whole[0]
            || top.saturating_add(down) > whole[1]
        {
            return Err(FormatError::Unclear(format!(
                "the crop {left},{top},{across},{down} must keep at least 2 x 2 of the file's {width} x {height} samples, and none beyond them"
            )));
        }
        let source = [across, down];
        let size = reduced_size(source, options.longest_side.unwrap_or(u32::MAX));
        let total = u64::from(size[0]) * u64::from(size[1]);
        if total > MOST_SAMPLES {
            return Err(too_large("134 million samples (11,585 x 11,585) unless it is reduced"));
        }
        let mut samples = Vec::new();
        samples.try_reserve_exact(total as usize).map_err(|_| too_large("the free memory"))?;
        Ok(Self {
            whole,
            first: [left, top],
            source,
            size,
            void_values: [declared_void, options.nodata].map(|value| value.map_or(f32::NAN, void_marker)),
            reducer: (size != source).then(|| Reducer::new(source, size)),
            next_row: 0,
            range: None,
            sum: 0.0,
            voids: 0,
            corners: [f32::NAN; 4],
            samples,
        })
    }

    /// Refuses data that is stored in pieces too large to decode.
    pub(super) fn check_piece(&self, length: u64) -> Result<(), FormatError> {
        if length > LARGEST_BUFFER {
            let [width, height] = self.whole.map(u64::from);
            return Err(FormatError::TooLarge { width, height, limit: "512 MiB stored in one piece" });
        }
        Ok(())
    }

    /// Zeroed room to decode into, if the limits allow it and `stored` compressed bytes could fill it.
    pub(super) fn buffer(
        &self,
        format: &'static str,
        length: u64,
        stored: usize,
    ) -> Result<Vec<u8>, FormatError> {
        self.check_piece(length)?;
        if length > stored as u64 * BEST_COMPRESSION {
            return Err(FormatError::Truncated { format });
        }
        Ok(vec![0; length as usize])
    }

    /// Takes the next row, from north to south.
    pub(super) fn push(&mut self, row: &mut [f32]) {
        let line = self.next_row.wrapping_sub(self.first[1]);
        self.next_row += 1;
        if line >= self.source[1] {
            return;
        }
        let row = &mut row[self.first[0] as usize..][..self.source[0] as usize];
        let [declared, chosen] = self.void_values;
        for sample in row.iter_mut() {
            let is_void = (*sample == declared) | (*sample == chosen) | !sample.is_finite();
            *sample = if is_void { f32::NAN } else { *sample };
        }
        if let Some([low, high]) = valid_range(row) {
            let [lowest, highest] = self.range.unwrap_or([low, high]);
            self.range = Some([lowest.min(low), highest.max(high)]);
        }
        self.tally(row);
        let side = if line == 0 { 0 } else { 2 };
        (self.corners[side], self.corners[side + 1]) = (row[0], row[row.len() - 1]);
        match &mut self.reducer {
            Some(reducer) => reducer.push_row(row, &mut self.samples),
            None => self.samples.extend_from_slice(row),
        }
    }

    pub(super) fn finish(self, description: Description) -> Result<Elevation, FormatError> {
        let Description { scale, place, mut warnings } = description;
        let [low, high] = self.range.ok_or(FormatError::AllVoid)?;
        let unit = match scale {
            Scale::Stated(unit) => unit,
            Scale::Unstated if low >= -UNIT_RANGE && high <= UNIT_RANGE => HeightUnit::Unknown,
            Scale::Unstated => HeightUnit::Metres(1.0),
        };
        warnings.extend(doubts(unit, low, high));
        let place = place.map(|(place, unit)| (place.starting_at(self.first), unit));
        let cell_m =
            place.as_ref().and_then(|(place, unit)| ground_cell(place, *unit, self.source, &mut warnings));
        let valid = self.source[0] as f64 * self.source[1] as f64 - self.voids as f64;
        let summary = Summary {
            width: self.source[0],
            height: self.source[1],
            min: low.into(),
            max: high.into(),
            mean: self.sum / valid,
            nodata: self.voids,
            cell_m,
            corners: self.corners.map(|corner| (!corner.is_nan()).then_some(corner.into())),
        };
        let stretch = |axis: usize| f64::from(self.source[axis] - 1) / f64::from(self.size[axis] - 1);
        let place = place.filter(|_| cell_m.is_some());
        Ok(Elevation {
            width: self.size[0],
            height: self.size[1],
            samples: self.samples,
            cell_m: cell_m.map(|[east, south]| [east * stretch(0), south * stretch(1)]),
            unit,
            georeference: place.map(|(place, _)| place.respaced(self.source, self.size).to_json()),
            summary,
            whole: self.whole,
            warnings,
        })
    }

    fn tally(&mut self, row: &[f32]) {
        // Independent lanes let the compiler vectorise.
        let mut sums = [0.0; 8];
        let mut add = |group: &[f32]| {
            for (sum, &sample) in sums.iter_mut().zip(group) {
                *sum += f64::from(if sample.is_nan() { 0.0 } else { sample });
            }
        };
        let (groups, rest) = row.as_chunks::<8>();
        groups.iter().for_each(|group| add(group));
        add(rest);
        self.sum += sums.iter().sum::<f64>();
        self.voids += row.iter().map(|sample| u32::from(sample.is_nan())).sum::<u32>() as usize;
    }
}

/// Programs print the extreme floats with too few digits, so anything that near means the extreme itself.
fn void_marker(value: f64) -> f32 {
    let is_extreme = (value.abs() / f64::from(f32::MAX) - 1.0).abs() < 1e-5;
    if is_extreme { f32::MAX.copysign(value as f32) } else { value as f32 }
}

pub(super) fn terraces(bits: u32) -> String {
    format!(
        "The heights are {bits}-bit, only {} levels, so slopes will show terraces unless smoothed.",
        1 << bits
    )
}

fn doubts(unit: HeightUnit, low: f32, high: f32) -> Vec<String> {
    let mut doubts = Vec::new();
    if low == high {
        doubts.push(format!("Every height is {low}, so the land is flat."));
    }
    if let HeightUnit::Levels { full_scale } = unit {
        if full_scale <= 255 {
            doubts.push(terraces(full_scale.count_ones()));
        }
        return doubts;
    }
    let is_marker = |value: &f32| {
        [-9999.0, -32767.0, -32768.0, 32767.0, 65535.0].contains(value) || value.abs() >= 99_999.0
    };
    doubts.extend([low, high].into_iter().filter(is_marker).map(|value| {
        let value = if value.abs() < 1e9 { format!("{value}") } else { format!("{value:e}") };
        format!("The height {value} looks like an undeclared void. If it is one, set nodata to {value}.")
    }));
    doubts
}

fn ground_cell(
    place: &Georeference,
    unit: Option<MapUnit>,
    size: [u32; 2],
    warnings: &mut Vec<String>,
) -> Option<[f64; 2]> {
    let guess = || {
        let (unit, name) = match place.looks_like_degrees(size) {
            true => (MapUnit::Degrees, "degrees"),
            false => (MapUnit::Metres(1.0), "metres"),
        };
        warnings.push(format!("The file names no unit for its cell size, which was taken as {name}."));
        unit
    };
    let cell = place.cell_m(unit.unwrap_or_else(guess), size);
    if cell.is_none() {
        warnings.push("The file's georeferencing gives an impossible cell size, and was ignored.".into());
    }
    cell
}
