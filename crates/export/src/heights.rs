//! Heights as files hold them, and how far they may stray on the way there and back.

use burysu_formats::{ByteOrder, FormatError, ReadOptions, read_elevation};

/// Two units in the last place of a float32.
const FLOAT_ROUNDING: f64 = 2.5e-7;
/// In metres. An engine's settings are rounded to six decimals.
const SETTINGS_ROUNDING: f64 = 1e-5;

/// The 16-bit level of an altitude, where `range` is that of levels 0 and 65535.
pub(crate) fn level(metres: f32, [low, high]: [f64; 2]) -> u16 {
    ((f64::from(metres) - low) / (high - low) * 65_535.0).round() as u16
}

/// A file's values as any reader finds them.
pub(crate) fn stored(name: &str, bytes: &[u8], size: [u32; 2]) -> Result<Vec<f32>, FormatError> {
    let options =
        ReadOptions { raw_size: Some(size), byte_order: Some(ByteOrder::Little), ..Default::default() };
    let read = read_elevation(name, bytes, &options)?;
    Ok(if [read.width, read.height] == size { read.samples } else { Vec::new() })
}

/// The greatest difference between two lists of heights; infinite if one is short or holds a NaN.
pub(crate) fn greatest_error(land: &[f32], read: impl ExactSizeIterator<Item = f64>) -> f64 {
    let start = if land.len() == read.len() { 0.0 } else { f64::INFINITY };
    let errors = land.iter().zip(read).map(|(&own, read)| (f64::from(own) - read).abs());
    errors.fold(start, |most, error| if error.is_nan() { f64::INFINITY } else { most.max(error) })
}

/// What float32 and rounded settings may add to the error of heights in this range.
pub(crate) fn rounding([low, high]: [f64; 2]) -> f64 {
    low.abs().max(high.abs()) * FLOAT_ROUNDING + SETTINGS_ROUNDING
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_and_broken_heights_are_infinitely_wrong() {
        assert_eq!(greatest_error(&[1.0, 2.0], [1.0, 2.5].into_iter()), 0.5);
        assert_eq!(greatest_error(&[1.0, 2.0], [1.0].into_iter()), f64::INFINITY);
        assert_eq!(greatest_error(&[1.0, 2.0], [f64::NAN, 2.0].into_iter()), f64::INFINITY);
    }
}
