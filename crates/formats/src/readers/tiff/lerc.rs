//! LERC chunks as libtiff writes them: a blob each, which may be wrapped in Deflate or ZSTD.

use std::borrow::Cow;
use std::io::Read;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use ruzstd::decoding::StreamingDecoder;

use super::decoder::FORMAT;
use crate::FormatError;

/// A tile may reach far below the picture, so its blob may hold this many bytes more than are wanted.
const MOST_PADDING: usize = 64 << 20;

/// Fills `lines`, whose pixels have `stride` samples. The blob's mask stands for NaN, or for a last band of alpha.
pub(super) fn unpack(
    stored: &[u8],
    lines: &mut [u8],
    line_bytes: usize,
    sample_bytes: usize,
    stride: usize,
) -> Result<(), FormatError> {
    let most_bytes = lines.len() + MOST_PADDING;
    let blob = unwrapped(stored, most_bytes)?;
    let info = lerc_reader::inspect_first(&blob).map_err(damaged)?;
    let depth = info.depth as usize;
    let is_float = matches!(info.data_type, lerc_core::DataType::F32 | lerc_core::DataType::F64);
    // Floats whose bands have different voids get a blob for each band, and only the first is wanted.
    let has_bands = depth == stride || (sample_bytes == 1 && depth + 1 == stride) || (is_float && depth == 1);
    if !has_bands
        || info.data_type.byte_len() != sample_bytes
        || info.width as usize != line_bytes / (stride * sample_bytes)
        || !(lines.len() / line_bytes..=most_bytes / line_bytes).contains(&(info.height as usize))
    {
        return Err(damaged("a tile is not of the size or type that the header gives"));
    }
    let decoded = lerc_reader::decode_first(&blob).map_err(damaged)?;
    let values = little_endian(&decoded.pixels);
    let pixels = lines.chunks_exact_mut(stride * sample_bytes).zip(values.chunks_exact(depth * sample_bytes));
    for (at, (pixel, value)) in pixels.enumerate() {
        let is_valid = decoded.mask.as_ref().is_none_or(|mask| mask.get(at) != Some(&0));
        let (bands, rest) = pixel.split_at_mut(value.len());
        bands.copy_from_slice(value);
        rest.fill(if is_valid { 255 } else { 0 });
        if is_float && !is_valid {
            // This is NaN at any width, in either byte order.
            bands.fill(255);
        }
    }
    Ok(())
}

fn unwrapped(stored: &[u8], most_bytes: usize) -> Result<Cow<'_, [u8]>, FormatError> {
    Ok(match stored {
        [b'L', b'e', b'r', b'c', ..] => stored.into(),
        [0x28, 0xB5, 0x2F, 0xFD, ..] => {
            let mut blob = Vec::new();
            let decoder = StreamingDecoder::new(stored).map_err(damaged)?;
            decoder.take(most_bytes as u64).read_to_end(&mut blob).map_err(damaged)?;
            blob.into()
        }
        _ => decompress_to_vec_zlib_with_limit(stored, most_bytes).map_err(damaged)?.into(),
    })
}

fn little_endian(pixels: &lerc_core::PixelData) -> Vec<u8> {
    use lerc_core::PixelData::{F32, F64, I8, I16, I32, U8, U16, U32};
    match pixels {
        U8(values) => values.clone(),
        I8(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        U16(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        I16(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        U32(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        I32(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        F32(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        F64(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
    }
}

fn damaged(cause: impl std::fmt::Display) -> FormatError {
    FormatError::damaged(FORMAT, format!("in its LERC data, {cause}"))
}
