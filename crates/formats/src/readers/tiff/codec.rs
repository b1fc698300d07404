//! The chunks that the `tiff` crate, as of 0.11.3, cannot decode for us. It has no LERC, its ZSTD is a C library, and
//! it takes some sound LZW edge tiles for truncated ones.

use std::io::Read;

use ruzstd::decoding::StreamingDecoder;
use weezl::decode::Configuration;

use super::decoder::{FORMAT, LERC, LZW, ZSTD};
use super::lerc;
use crate::FormatError;

/// How the samples of a line were compressed, and prepared for that.
pub(super) struct Codec {
    pub compression: u16,
    pub is_big_endian: bool,
    /// 1 for none, 2 for differences of integers, and 3 for differences of the bytes of floats.
    pub predictor: u16,
    pub sample_bytes: usize,
    /// Samples from one pixel to the next.
    pub stride: usize,
}

impl Codec {
    pub const COMPRESSIONS: [u16; 3] = [LZW, ZSTD, LERC];

    /// For bytes that had no preparation.
    pub fn plain(compression: u16) -> Self {
        Self { compression, is_big_endian: false, predictor: 1, sample_bytes: 1, stride: 1 }
    }

    /// Fills `lines` with little-endian samples. What follows them is ignored.
    pub fn decode(&self, stored: &[u8], lines: &mut [u8], line_bytes: usize) -> Result<(), FormatError> {
        match self.compression {
            LZW => unpack_lzw(stored, lines)?,
            ZSTD => StreamingDecoder::new(stored)
                .map_err(|cause| FormatError::damaged(FORMAT, cause))?
                .read_exact(lines)
                .map_err(|error| FormatError::from_io(FORMAT, &error))?,
            _ => lerc::unpack(stored, lines, line_bytes, self.sample_bytes, self.stride)?,
        }
        let mut planes = Vec::new();
        for line in lines.chunks_exact_mut(line_bytes) {
            match self.sample_bytes {
                1 => self.restore::<1>(line, &mut planes),
                2 => self.restore::<2>(line, &mut planes),
                4 => self.restore::<4>(line, &mut planes),
                _ => self.restore::<8>(line, &mut planes),
            }
        }
        Ok(())
    }

    fn restore<const BYTES: usize>(&self, line: &mut [u8], planes: &mut Vec<u8>) {
        if self.predictor == 3 {
            // All the most significant bytes come first, whatever the file's byte order.
            accumulate::<1>(line.as_chunks_mut().0, self.stride);
            line.clone_into(planes);
            let samples = line.as_chunks_mut::<BYTES>().0;
            for (byte, plane) in planes.chunks_exact(samples.len()).rev().enumerate() {
                samples.iter_mut().zip(plane).for_each(|(sample, &value)| sample[byte] = value);
            }
            return;
        }
        let samples = line.as_chunks_mut::<BYTES>().0;
        if self.is_big_endian {
            samples.iter_mut().for_each(|sample| sample.reverse());
        }
        if self.predictor == 2 {
            accumulate(samples, self.stride);
        }
    }
}

/// The end code is never read.
fn unpack_lzw(mut stored: &[u8], lines: &mut [u8]) -> Result<(), FormatError> {
    let settings = Configuration::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    let mut decoder = settings.with_yield_on_full_buffer(true).build();
    let mut filled = 0;
    while filled < lines.len() {
        let step = decoder.decode_bytes(stored, &mut lines[filled..]);
        (stored, filled) = (&stored[step.consumed_in..], filled + step.consumed_out);
        match step.status {
            Err(cause) if filled < lines.len() => return Err(FormatError::damaged(FORMAT, cause)),
            _ if step.consumed_in + step.consumed_out == 0 => {
                return Err(FormatError::Truncated { format: FORMAT });
            }
            _ => {}
        }
    }
    Ok(())
}

/// Turns little-endian differences back into values.
fn accumulate<const BYTES: usize>(samples: &mut [[u8; BYTES]], stride: usize) {
    for band in 0..stride {
        let mut sum = 0_u64;
        for sample in samples.iter_mut().skip(band).step_by(stride) {
            let mut wide = [0; 8];
            wide[..BYTES].copy_from_slice(sample);
            sum = sum.wrapping_add(u64::from_le_bytes(wide));
            sample.copy_from_slice(&sum.to_le_bytes()[..BYTES]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_needs_all_its_samples_but_no_end_code() {
        let stored = weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8)
            .encode(&[1, 0, 0, 2, 255, 255])
            .unwrap();
        let lzw = Codec { compression: LZW, is_big_endian: true, predictor: 2, sample_bytes: 2, stride: 1 };
        let mut line = [0; 6];
        lzw.decode(&stored[..stored.len() - 1], &mut line, 6).unwrap();
        assert_eq!(line, [0, 1, 2, 1, 1, 1]);
        assert!(lzw.decode(&stored[..4], &mut line, 6).is_err());
    }
}
