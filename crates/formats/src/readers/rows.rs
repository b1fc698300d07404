//! Collects the rows of every reader, so that limits, voids and reduction work alike for all formats.

use std::cell::OnceCell;

use super::description::Description;
use super::options::ReadOptions;
use super::sidecars::Sidecars;
use super::tiff::Mask;
use crate::elevation::GridInfo;
use crate::elevation::range::valid_range;
use crate::elevation::reduce::{Reducer, reduced_size};
use crate::{Elevation, FormatError, HeightUnit, Summary};

pub(super) const LONGEST_SIDE: u64 = 65_536;
/// 512 MiB of floats: room for a 10,812-square survey tile.
pub(super) const MOST_SAMPLES: u64 = 1 << 27;
/// The most that a reader may decode in one piece.
const LARGEST_BUFFER: u64 = 1 << 29;
/// No compression that we read shrinks data more than LZW's 2,600 to 1 or so.
const BEST_COMPRESSION: u64 = 4096;
/// An undeclared void lies at least this far from every height, in stored units and as a share of their range.
const VOID_GAP: f32 = 500.0;
const VOID_GAP_SHARE: f32 = 0.1;

/// All that a reader is told besides the file's bytes.
pub(super) struct Request<'a, 'v> {
    pub options: &'a ReadOptions,
    pub sidecars: &'a Sidecars,
    /// Values that were found to mark voids.
    pub undeclared_voids: &'v [f32],
    /// If it is there, it takes the header's size and place, and no sample is read.
    pub info: Option<&'v OnceCell<GridInfo>>,
}

/// Until it is finished, everything here is in the file's own order, which may begin at any corner.
pub(super) struct Rows<'a> {
    description: Description,
    whole: [u32; 2],
    /// Whether the file's columns run west, and whether its rows run north.
    reversed: [bool; 2],
    /// The first column and row of the crop, and its size before and after reduction.
    first: [u32; 2],
    source: [u32; 2],
    size: [u32; 2],
    void_values: Vec<f32>,
    mask: Option<Mask<'a>>,
    reducer: Option<Reducer>,
    next_row: u32,
    /// Guesses go by the range of the whole file, so that a crop cannot change them.
    whole_range: Option<[f32; 2]>,
    range: Option<[f32; 2]>,
    sum: f64,
    voids: usize,
    corners: [f32; 4],
    samples: Vec<f32>,
}

impl<'a> Rows<'a> {
    /// Checks the size that a header claims before anything is allocated for it.
    pub(super) fn new(
        [width, height]: [u64; 2],
        mut description: Description,
        &Request { options, sidecars, undeclared_voids, info }: &Request<'a, '_>,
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
            return Err(FormatError::Options(format!(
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
        sidecars.complete(&mut description, whole)?;
        description.take_implied_system();
        description.resolve_system(options.crs.as_deref())?;
        let mask = sidecars.mask(&mut description, whole)?;
        let reversed = description.place.as_ref().map_or([false; 2], |place| place.reversed_axes());
        if let Some(info) = info {
            let place = description.place.map(|place| place.north_up(whole));
            info.get_or_init(|| GridInfo { size: whole, place });
            return Err(FormatError::HeaderOnly);
        }
        let stated_voids = [description.void, options.nodata].into_iter().flatten().map(void_marker);
        description.warnings.extend(undeclared_voids.iter().map(|&value| {
            let value = if value.abs() < 1e9 { format!("{value}") } else { format!("{value:e}") };
            format!("The value {value} lies far from every height, and was taken as an undeclared void.")
        }));
        Ok(Self {
            whole,
            reversed,
            first: mirrored([left, top], source, whole, reversed),
            source,
            size,
            void_values: stated_voids.chain(undeclared_voids.iter().copied()).collect(),
            description,
            mask,
            whole_range: None,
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

    /// For a mask inside the file, which goes before one beside it.
    pub(super) fn set_mask(&mut self, mask: Mask<'a>) {
        self.mask = Some(mask);
    }

    pub(super) fn warn(&mut self, warning: Option<String>) {
        self.description.warnings.extend(warning);
    }

    /// Takes the file's next row.
    pub(super) fn push(&mut self, row: &mut [f32]) -> Result<(), FormatError> {
        if let Some(mask) = &mut self.mask {
            mask.apply(self.next_row, row)?;
        }
        void_where(row, f32::is_infinite);
        for &void in &self.void_values {
            void_where(row, |sample| sample == void);
        }
        let whole_row = valid_range(row);
        widen(&mut self.whole_range, whole_row);
        let line = self.next_row.wrapping_sub(self.first[1]);
        self.next_row += 1;
        if line >= self.source[1] {
            return Ok(());
        }
        let row = &row[self.first[0] as usize..][..self.source[0] as usize];
        widen(&mut self.range, if self.source[0] == self.whole[0] { whole_row } else { valid_range(row) });
        self.tally(row);
        let side = if line == 0 { 0 } else { 2 };
        (self.corners[side], self.corners[side + 1]) = (row[0], row[row.len() - 1]);
        match &mut self.reducer {
            Some(reducer) => reducer.push_row(row, &mut self.samples),
            None => self.samples.extend_from_slice(row),
        }
        Ok(())
    }

    /// The lowest value (`end` 0) or the highest (1), if programs use it to mark voids.
    pub(super) fn suspected_void(&self, end: usize) -> Option<f32> {
        let value = self.whole_range.filter(|_| self.description.may_hide_voids())?[end];
        is_usual_void(value).then_some(value)
    }

    /// Whether a value is too far from all the heights to be one of them, as -9999 is unless they are of a trench.
    pub(super) fn is_far_from(&self, value: f32) -> bool {
        self.whole_range.is_none_or(|[low, high]| {
            // Another marker may still be among them, so the range counts only as far as heights can reach.
            let relief = high.min(VOID_GAP + value.abs()) - low.max(-VOID_GAP - value.abs());
            (low - value).max(value - high) > VOID_GAP.max(VOID_GAP_SHARE * relief)
        })
    }

    pub(super) fn finish(mut self) -> Result<Elevation, FormatError> {
        let (range, whole_range) = self.range.zip(self.whole_range).ok_or(FormatError::AllVoid)?;
        turn_north_up(&mut self.samples, self.size[0], self.reversed);
        turn_north_up(&mut self.corners, 2, self.reversed);
        let mut description = self.description;
        let mut unit = description.unit(whole_range);
        let crs = description.crs(self.whole, unit, whole_range);
        let first = mirrored(self.first, self.source, self.whole, self.reversed);
        let place = description.place.take().map(|place| place.north_up(self.whole).starting_at(first));
        let cell_m = place.as_ref().zip(crs).and_then(|(place, crs)| place.cell_m(&crs, self.source));
        let mut warnings = description.warnings;
        if place.is_some() && cell_m.is_none() {
            warnings.push("The file's georeferencing gives an impossible cell size, and was ignored.".into());
        }

        let [scale, offset] = match unit {
            HeightUnit::Metres { scale, offset } => [scale, offset],
            _ => [1.0, 0.0],
        };
        if scale < 0.0 {
            // The file holds depths.
            self.samples.iter_mut().for_each(|sample| *sample = -*sample);
            unit = HeightUnit::Metres { scale: -scale, offset };
        }
        let height = |stored: f64| stored * scale + offset;
        let [one_end, other_end] = range.map(|stored| height(stored.into()));
        if one_end == other_end {
            warnings.push(format!("Every height is {}, so the land is flat.", one_end as f32));
        }
        let valid = self.source[0] as f64 * self.source[1] as f64 - self.voids as f64;
        let summary = Summary {
            width: self.source[0],
            height: self.source[1],
            min: one_end.min(other_end),
            max: one_end.max(other_end),
            mean: height(self.sum / valid),
            nodata: self.voids,
            cell_m,
            corners: self.corners.map(|corner| (!corner.is_nan()).then(|| height(corner.into()))),
        };
        let stretch = |axis: usize| f64::from(self.source[axis] - 1) / f64::from(self.size[axis] - 1);
        let place = place.filter(|_| cell_m.is_some());
        Ok(Elevation {
            width: self.size[0],
            height: self.size[1],
            samples: self.samples,
            cell_m: cell_m.map(|[east, south]| [east * stretch(0), south * stretch(1)]),
            unit,
            georeference: place.map(|place| place.respaced(self.source, self.size).to_json()),
            summary,
            whole: self.whole,
            sea: description.sea,
            sidecars: description.sidecars,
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

/// Whether programs use this value to mark voids.
pub(super) fn is_usual_void(value: f32) -> bool {
    let nines = [-999.0, -999.9, 9999.0, -9999.0, -9999.9, -9999.99, 99_999.0, -99_999.0, -999_999.0];
    let integer_limits = [-32768.0, -32767.0, 32767.0, 65535.0];
    nines.contains(&value) || integer_limits.contains(&value) || value.abs() >= 9_999_999.0
}

/// Programs print the extreme floats with too few digits, so anything that near means the extreme itself.
fn void_marker(value: f64) -> f32 {
    let is_extreme = (value.abs() / f64::from(f32::MAX) - 1.0).abs() < 1e-5;
    if is_extreme { f32::MAX.copysign(value as f32) } else { value as f32 }
}

fn void_where(row: &mut [f32], is_void: impl Fn(f32) -> bool) {
    for sample in row {
        *sample = if is_void(*sample) { f32::NAN } else { *sample };
    }
}

fn widen(range: &mut Option<[f32; 2]>, by: Option<[f32; 2]>) {
    if let Some([low, high]) = by {
        let [lowest, highest] = range.unwrap_or([low, high]);
        *range = Some([lowest.min(low), highest.max(high)]);
    }
}

/// Where a crop of this size begins when the reversed axes are counted from their other end.
fn mirrored(first: [u32; 2], size: [u32; 2], whole: [u32; 2], reversed: [bool; 2]) -> [u32; 2] {
    [0, 1].map(|axis| if reversed[axis] { whole[axis] - size[axis] - first[axis] } else { first[axis] })
}

fn turn_north_up(samples: &mut [f32], width: u32, [columns, rows]: [bool; 2]) {
    if rows {
        samples.reverse();
    }
    if columns != rows {
        samples.chunks_exact_mut(width as usize).for_each(<[f32]>::reverse);
    }
}
