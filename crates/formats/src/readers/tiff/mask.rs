//! GDAL's masks, which are zero where there are no data: a further image in the TIFF, or a `.msk` file.
//!
//! The `tiff` crate, as of 0.11.3, reads a mask's tags but refuses its pixels, so they are decoded here.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use tiff::decoder::ChunkType;
use tiff::tags::Tag;

use super::codec::Codec;
use super::decoder::{Decoder, LONGEST_TILE_SIDE, LZW, ZSTD, open};
use crate::FormatError;

const FORMAT: &str = "mask";
/// The `NewSubfileType` of a mask at full resolution.
const FULL_MASK: u32 = 4;
/// Overviews and their masks may come before it.
const MOST_IMAGES: usize = 64;
const LARGEST_CHUNK_ROW: u64 = 1 << 29;

pub(in crate::readers) struct Mask<'a> {
    file: &'a [u8],
    chunk: [usize; 2],
    across: usize,
    /// From one pixel to the next.
    pixel_bits: usize,
    compression: u16,
    offsets: Vec<u64>,
    stored_lengths: Vec<u64>,
    height: usize,
    /// The chunks that the last row lay in.
    decoded: Vec<Vec<u8>>,
}

impl<'a> Mask<'a> {
    /// The mask in a TIFF whose first image is of this size.
    pub(super) fn inside(file: &'a [u8], size: [u32; 2]) -> Result<Option<Self>, FormatError> {
        let mut decoder = open(file)?;
        for _ in 0..MOST_IMAGES {
            if !decoder.more_images() {
                break;
            }
            match decoder.next_image() {
                Ok(()) if decoder.find_tag_unsigned(Tag::NewSubfileType)? == Some(FULL_MASK) => {
                    return Self::read(&mut decoder, file, size).map(Some);
                }
                // What is cut off may be the mask.
                Err(error @ tiff::TiffError::IoError(_)) => return Err(error.into()),
                // A thumbnail of a kind that is not read does no harm.
                Ok(()) | Err(_) => {}
            }
        }
        Ok(None)
    }

    /// A `.msk` file.
    pub fn beside(file: &'a [u8], size: [u32; 2]) -> Result<Self, FormatError> {
        Self::read(&mut open(file)?, file, size)
    }

    fn read(decoder: &mut Decoder, file: &'a [u8], size: [u32; 2]) -> Result<Self, FormatError> {
        let (width, height) = decoder.dimensions()?;
        if [width, height] != size {
            let cause =
                format!("it has {width} x {height} samples, and the heights have {} x {}", size[0], size[1]);
            return Err(FormatError::damaged(FORMAT, cause));
        }
        let mut first = |tag| -> Result<u16, FormatError> {
            Ok(decoder.find_tag_unsigned_vec(tag)?.and_then(|all| all.first().copied()).unwrap_or(1))
        };
        let bits = first(Tag::BitsPerSample)?;
        let compression = first(Tag::Compression)?;
        let bands = if first(Tag::PlanarConfiguration)? == 2 { 1 } else { first(Tag::SamplesPerPixel)? };
        let is_plain = first(Tag::Predictor)? == 1 && first(Tag::FillOrder)? == 1;
        if !is_plain
            || !matches!((bits, bands), (1, 1) | (8, 1..))
            || !matches!(compression, 1 | LZW | ZSTD | 8 | 32946)
        {
            let cause = "it is not 1 or 8 bits under Deflate, LZW, ZSTD or no compression";
            return Err(FormatError::unsupported(FORMAT, cause));
        }
        let (offsets, lengths) = match decoder.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let (chunk_width, chunk_height) = decoder.chunk_dimensions();
        let chunk = [chunk_width, chunk_height.min(height)];
        let across = width.div_ceil(chunk[0].max(1));
        let pixel_bits = u64::from(bits) * u64::from(bands);
        let line_bytes = (u64::from(chunk[0]) * pixel_bits).div_ceil(8);
        if !chunk.iter().all(|side| (1..=LONGEST_TILE_SIDE).contains(side))
            || line_bytes * u64::from(chunk[1]) * u64::from(across) > LARGEST_CHUNK_ROW
        {
            return Err(FormatError::damaged(FORMAT, "its tiles are of an impossible size"));
        }
        Ok(Self {
            file,
            chunk: chunk.map(|side| side as usize),
            across: across as usize,
            pixel_bits: pixel_bits as usize,
            compression,
            offsets: decoder.get_tag_u64_vec(offsets)?,
            stored_lengths: decoder.get_tag_u64_vec(lengths)?,
            height: height as usize,
            decoded: Vec::new(),
        })
    }

    fn line_bytes(&self) -> usize {
        (self.chunk[0] * self.pixel_bits).div_ceil(8)
    }

    /// Turns the masked samples of a row into NaN. Rows must come in order.
    pub fn apply(&mut self, row: u32, heights: &mut [f32]) -> Result<(), FormatError> {
        let down = row as usize / self.chunk[1];
        let line = row as usize % self.chunk[1];
        if line == 0 {
            let length = self.line_bytes() * self.chunk[1].min(self.height - row as usize);
            let chunks = (down * self.across..).take(self.across).map(|index| self.decode(index, length));
            self.decoded = chunks.collect::<Result<_, _>>()?;
        }
        for (heights, chunk) in heights.chunks_mut(self.chunk[0]).zip(&self.decoded) {
            let line = &chunk[line * self.line_bytes()..];
            for (x, height) in heights.iter_mut().enumerate() {
                let bits = if self.pixel_bits == 1 { 0x80 >> (x % 8) } else { 0xFF };
                if line[x * self.pixel_bits / 8] & bits == 0 {
                    *height = f32::NAN;
                }
            }
        }
        Ok(())
    }

    /// The first `length` bytes of a chunk.
    fn decode(&self, index: usize, length: usize) -> Result<Vec<u8>, FormatError> {
        const TRUNCATED: FormatError = FormatError::Truncated { format: FORMAT };
        let (&at, &stored_length) =
            self.offsets.get(index).zip(self.stored_lengths.get(index)).ok_or(TRUNCATED)?;
        if at.saturating_add(stored_length) > self.file.len() as u64 {
            return Err(TRUNCATED);
        }
        let stored = &self.file[at as usize..][..stored_length as usize];
        let decoded = match self.compression {
            // A sparse file leaves out the chunks that are all zero.
            _ if stored.is_empty() => vec![0; length],
            1 => stored.to_vec(),
            LZW | ZSTD => {
                let mut lines = vec![0; length];
                Codec::plain(self.compression).decode(stored, &mut lines, self.line_bytes())?;
                lines
            }
            _ => match decompress_to_vec_zlib_with_limit(stored, length) {
                Ok(lines) => lines,
                // The last tiles are padded.
                Err(error) if error.status == TINFLStatus::HasMoreOutput => error.output,
                Err(error) => return Err(FormatError::damaged(FORMAT, error)),
            },
        };
        if decoded.len() < length { Err(TRUNCATED) } else { Ok(decoded) }
    }
}
