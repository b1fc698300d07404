//! The lossless encoding in which documents store imported land.
//!
//! Saved documents depend on every detail, so none may change.

use std::io::Write;

use burysu_tasks::parallel;
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::{MZ_ADLER32_INIT, deflate, inflate, mz_adler32_oxide};

use crate::FormatError;

const FORMAT: &str = "stored grid";
const MAGIC: &[u8; 4] = b"BYHG";
const VERSION: u8 = 1;
const HEADER_BYTES: usize = 13;
const LONGEST_SIDE: u32 = 4097;
/// Residuals are mostly noise, so a harder search for matches gains little.
const DEFLATE_LEVEL: u8 = 2;

/// How a row turns its samples into 32-bit codes that are close when the heights are.
#[derive(Clone, Copy)]
enum Coding {
    Whole = 0,
    Float = 1,
}

impl Coding {
    fn code(self, sample: f32) -> i32 {
        match self {
            Self::Whole => sample as i32,
            Self::Float => order_bits(sample.to_bits() as i32),
        }
    }

    fn sample(self, code: i32) -> f32 {
        match self {
            Self::Whole => code as f32,
            Self::Float => f32::from_bits(order_bits(code) as u32),
        }
    }

    /// The step in code from the previous sample to the one at `x`; beyond the grid, codes are zero.
    fn step(self, row: &[f32], x: usize) -> i32 {
        let code = |x: usize| row.get(x).map_or(0, |&sample| self.code(sample));
        code(x).wrapping_sub(code(x.wrapping_sub(1)))
    }
}

/// Makes float bits sort as integers do. It is its own inverse.
fn order_bits(bits: i32) -> i32 {
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

/// Encodes a grid bit for bit. The same grid always gives the same bytes.
pub fn pack_grid(width: u32, height: u32, samples: &[f32]) -> Vec<u8> {
    let rows = samples.chunks(width.max(1) as usize);
    let row_count = rows.len();
    let total = samples.len();
    let mut payload = vec![0; row_count + 4 * total];
    let (codings, planes) = payload.split_at_mut(row_count);
    let (mut above, mut at): (&[f32], usize) = (&[], 0);
    for (row, flag) in rows.zip(codings) {
        let is_whole = |&sample: &f32| (sample as i32 as f32).to_bits() == sample.to_bits();
        let coding = if row.iter().all(is_whole) { Coding::Whole } else { Coding::Float };
        *flag = coding as u8;
        for x in 0..row.len() {
            let residual = coding.step(row, x).wrapping_sub(coding.step(above, x));
            let zigzag = (residual << 1) ^ (residual >> 31);
            for (plane, byte) in zigzag.to_le_bytes().into_iter().enumerate() {
                planes[plane * total + at] = byte;
            }
            at += 1;
        }
        above = row;
    }
    let stream = zlib_stream(&payload);
    [MAGIC, &[VERSION][..], &width.to_le_bytes(), &height.to_le_bytes(), &stream].concat()
}

/// Each block is compressed by itself and ends on a whole byte, so threads can share them.
fn zlib_stream(payload: &[u8]) -> Vec<u8> {
    const BLOCK: usize = 1 << 23;
    let block = |start: usize| {
        let end = payload.len().min(start + BLOCK);
        let flush = if end == payload.len() { TDEFLFlush::Finish } else { TDEFLFlush::Sync };
        let mut compressor =
            CompressorOxide::new(create_comp_flags_from_zip_params(DEFLATE_LEVEL.into(), 0, 0));
        let mut packed = Vec::new();
        compress_to_output(&mut compressor, &payload[start..end], flush, |bytes| {
            packed.write_all(bytes).is_ok()
        });
        packed
    };
    let blocks = parallel::map((0..payload.len().max(1)).step_by(BLOCK), block);
    let header = deflate::compress_to_vec_zlib(&[], DEFLATE_LEVEL);
    let checksum = mz_adler32_oxide(MZ_ADLER32_INIT, payload).to_be_bytes();
    Vec::from_iter([&header[..2]].into_iter().chain(blocks.iter().map(Vec::as_slice)).chain([&checksum[..]]))
        .concat()
}

/// Decodes [`pack_grid`]'s bytes to a width, a height and finite samples.
pub fn unpack_grid(bytes: &[u8]) -> Result<(u32, u32, Vec<f32>), FormatError> {
    let (width, height, stream) = split_header(bytes)?;
    let (columns, rows) = (width as usize, height as usize);
    let total = columns * rows;
    let payload = inflate_exactly(stream, rows + 4 * total)?;
    let (codings, planes) = payload.split_at(rows);
    let mut samples = vec![0.0; total];
    let (mut above, mut at): (&[f32], usize) = (&[], 0);
    for (row, flag) in samples.chunks_exact_mut(columns).zip(codings) {
        let coding = match flag {
            0 => Coding::Whole,
            1 => Coding::Float,
            _ => return Err(FormatError::damaged(FORMAT, format!("a row has the unknown coding {flag}"))),
        };
        let mut code = 0_i32;
        for (x, sample) in row.iter_mut().enumerate() {
            let zigzag = u32::from_le_bytes(std::array::from_fn(|plane| planes[plane * total + at]));
            let residual = (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32);
            code = code.wrapping_add(coding.step(above, x)).wrapping_add(residual);
            *sample = coding.sample(code);
            at += 1;
        }
        above = row;
    }
    if !samples.iter().all(|sample| sample.is_finite()) {
        return Err(FormatError::damaged(FORMAT, "a height is not a finite number"));
    }
    Ok((width, height, samples))
}

fn split_header(bytes: &[u8]) -> Result<(u32, u32, &[u8]), FormatError> {
    let (header, stream) =
        bytes.split_first_chunk::<HEADER_BYTES>().ok_or(FormatError::Truncated { format: FORMAT })?;
    if !header.starts_with(MAGIC) {
        return Err(FormatError::damaged(FORMAT, "its signature is missing"));
    }
    if header[4] != VERSION {
        let cause = format!("it is version {}, and this burysu reads version {VERSION}", header[4]);
        return Err(FormatError::unsupported(FORMAT, cause));
    }
    let [width, height] = [5, 9].map(|at| u32::from_le_bytes(std::array::from_fn(|byte| header[at + byte])));
    if width.min(height) < 2 {
        return Err(FormatError::TooSmall { width: width.into(), height: height.into() });
    }
    if width.max(height) > LONGEST_SIDE {
        return Err(FormatError::TooLarge {
            width: width.into(),
            height: height.into(),
            limit: "4097 a side",
        });
    }
    Ok((width, height, stream))
}

fn inflate_exactly(stream: &[u8], length: usize) -> Result<Vec<u8>, FormatError> {
    use inflate::TINFLStatus::{FailedCannotMakeProgress, HasMoreOutput, NeedsMoreInput};
    match inflate::decompress_to_vec_zlib_with_limit(stream, length).map_err(|error| error.status) {
        Ok(payload) if payload.len() == length => Ok(payload),
        Ok(_) | Err(FailedCannotMakeProgress | NeedsMoreInput) => {
            Err(FormatError::Truncated { format: FORMAT })
        }
        Err(HasMoreOutput) => Err(FormatError::damaged(FORMAT, "it holds more data than its size allows")),
        Err(_) => Err(FormatError::damaged(FORMAT, "its compressed data is corrupt")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_make_one_stream_and_a_single_block_is_the_librarys_own() {
        let bytes = |count: usize| Vec::from_iter((0..count).map(|at| (at * at / 977 % 5) as u8));
        assert_eq!(zlib_stream(&bytes(70_000)), deflate::compress_to_vec_zlib(&bytes(70_000), DEFLATE_LEVEL));
        let long = bytes((1 << 23) + 999);
        assert!(inflate_exactly(&zlib_stream(&long), long.len()).unwrap() == long);
    }
}
