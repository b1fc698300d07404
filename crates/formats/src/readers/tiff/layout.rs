//! Where a TIFF keeps its samples. Strips and tiles are both called chunks.

use tiff::decoder::ChunkType;
use tiff::tags::Tag;

use super::codec::Codec;
use super::decoder::{Decoder, FORMAT, LERC, LONGEST_TILE_SIDE, LZW, ZSTD};
use crate::readers::rows::Rows;
use crate::readers::sample_type::SampleType;
use crate::{ByteOrder, FormatError};

pub(super) struct Layout {
    pub size: [u32; 2],
    pub chunk: [u32; 2],
    pub sample_type: SampleType,
    pub bands: usize,
    pub is_rgb: bool,
    /// The band that is zero where there are no data.
    pub alpha: Option<usize>,
    /// Each band has chunks of its own.
    is_planar: bool,
    /// The decoder inverts "white is zero" pictures, but heights are the values as stored.
    is_inverted: bool,
    /// Samples from one pixel to the next in a decoded chunk.
    stride: usize,
    offsets: Vec<u64>,
    stored_lengths: Vec<u64>,
    /// Absent where the `tiff` crate decodes.
    codec: Option<Codec>,
}

impl Layout {
    pub(super) fn read(decoder: &mut Decoder, file: &[u8]) -> Result<Self, FormatError> {
        let mut first = |tag, default: u16| -> Result<u16, FormatError> {
            Ok(decoder.find_tag_unsigned_vec(tag)?.and_then(|all| all.first().copied()).unwrap_or(default))
        };
        let compression = first(Tag::Compression, 1)?;
        let predictor = first(Tag::Predictor, 1)?;
        check_compression(compression)?;
        let has_codec = Codec::COMPRESSIONS.contains(&compression);
        let sample_type = sample_type(first(Tag::SampleFormat, 1)?, first(Tag::BitsPerSample, 1)?)?;
        let bands = usize::from(first(Tag::SamplesPerPixel, 1)?);
        let is_planar = first(Tag::PlanarConfiguration, 1)? == 2;
        let photometric = first(Tag::PhotometricInterpretation, 1)?;
        let is_inverted = photometric == 0;
        if photometric > 2 || (is_inverted && !matches!(sample_type, SampleType::U8 | SampleType::U16)) {
            let cause = "its values are palette, print or inverted colours; save it as plain grey";
            return Err(FormatError::unsupported(FORMAT, cause));
        }
        let decoded_bands = usize::from(decoder.colortype()?.num_samples());
        let stride = if is_planar {
            1
        } else if has_codec {
            bands
        } else {
            decoded_bands
        };
        if stride != bands && !is_planar && predictor != 1 {
            return Err(FormatError::unsupported(FORMAT, "it has RGB with extra bands and a predictor"));
        }
        let extras: Vec<u16> = decoder.find_tag_unsigned_vec(Tag::ExtraSamples)?.unwrap_or_default();
        let alpha = extras.iter().position(|kind| matches!(kind, 1 | 2));
        let alpha = alpha.and_then(|at| (bands + at).checked_sub(extras.len())).filter(|&band| band > 0);
        if !is_planar && alpha.is_some_and(|band| band >= stride) {
            return Err(FormatError::unsupported(FORMAT, "other bands lie between its RGB and its alpha"));
        }

        let (offsets, lengths) = match decoder.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let offsets = decoder.get_tag_u64_vec(offsets)?;
        let stored_lengths = decoder.get_tag_u64_vec(lengths)?;
        if offsets
            .iter()
            .zip(&stored_lengths)
            .any(|(at, &length)| at.saturating_add(length) > file.len() as u64)
        {
            return Err(FormatError::Truncated { format: FORMAT });
        }
        let size = decoder.dimensions()?;
        let chunk = decoder.chunk_dimensions();
        if decoder.get_chunk_type() == ChunkType::Tile && chunk.0.max(chunk.1) > LONGEST_TILE_SIDE {
            return Err(FormatError::damaged(FORMAT, "its tiles are too large"));
        }
        Ok(Self {
            size: size.into(),
            chunk: [chunk.0, chunk.1.min(size.1)],
            sample_type,
            bands,
            is_rgb: photometric == 2,
            alpha,
            is_planar,
            is_inverted: is_inverted && !has_codec,
            stride,
            codec: has_codec.then_some(Codec {
                compression,
                is_big_endian: file[0] == b'M',
                predictor: if compression == LERC { 1 } else { predictor },
                sample_bytes: sample_type.bytes(),
                stride,
            }),
            offsets,
            stored_lengths,
        })
    }

    fn stored<'a>(&self, file: &'a [u8], chunk: usize) -> Result<&'a [u8], FormatError> {
        let place = self.offsets.get(chunk).zip(self.stored_lengths.get(chunk));
        let (&at, &length) = place.ok_or(FormatError::Truncated { format: FORMAT })?;
        Ok(&file[at as usize..][..length as usize])
    }

    /// Room for one row of chunks of the first `bands` bands.
    pub(super) fn chunk_row<'a>(
        &'a self,
        bands: usize,
        rows: &Rows,
        file: &'a [u8],
    ) -> Result<ChunkRow<'a>, FormatError> {
        let planes = if self.is_planar { bands } else { 1 };
        let across = self.size[0].div_ceil(self.chunk[0]) as usize;
        let pixel_bytes = if self.is_planar { 1 } else { self.bands } * self.sample_type.bytes();
        let chunk_bytes = u64::from(self.chunk[0]) * u64::from(self.chunk[1]) * pixel_bytes as u64;
        // Level ground takes next to no room in a sparse file, or under ZSTD or LERC.
        let has_no_floor = self.stored_lengths.contains(&0)
            || self.codec.as_ref().is_some_and(|codec| codec.compression != LZW);
        let stored = if has_no_floor { u32::MAX as usize } else { file.len() };
        let decoded = rows.buffer(FORMAT, chunk_bytes.saturating_mul((planes * across) as u64), stored)?;
        Ok(ChunkRow {
            layout: self,
            file,
            across,
            chunk_bytes: chunk_bytes as usize,
            decoded,
            present: Vec::new(),
            lines: 0,
        })
    }
}

/// The decoded chunks that lie side by side, plane after plane.
pub(super) struct ChunkRow<'a> {
    layout: &'a Layout,
    file: &'a [u8],
    across: usize,
    chunk_bytes: usize,
    decoded: Vec<u8>,
    present: Vec<bool>,
    lines: u32,
}

impl ChunkRow<'_> {
    /// Decodes the `down`th row of chunks.
    pub(super) fn decode(&mut self, decoder: &mut Decoder, down: u32) -> Result<(), FormatError> {
        let Layout { size, chunk, .. } = *self.layout;
        let chunks_in_plane = self.across * size[1].div_ceil(chunk[1]) as usize;
        self.lines = chunk[1].min(size[1] - down * chunk[1]);
        self.present.clear();
        for (slot, buffer) in self.decoded.chunks_exact_mut(self.chunk_bytes).enumerate() {
            let index =
                slot / self.across * chunks_in_plane + down as usize * self.across + slot % self.across;
            let is_present = self.layout.stored_lengths.get(index) != Some(&0);
            self.present.push(is_present);
            match &self.layout.codec {
                _ if !is_present => {}
                Some(codec) => {
                    let line_bytes = self.chunk_bytes / chunk[1] as usize;
                    let lines = &mut buffer[..line_bytes * self.lines as usize];
                    codec.decode(self.layout.stored(self.file, index)?, lines, line_bytes)?;
                }
                None => decoder.read_chunk_bytes(index as u32, buffer)?,
            }
            if self.layout.is_inverted {
                buffer.iter_mut().for_each(|byte| *byte = !*byte);
            }
        }
        Ok(())
    }

    pub(super) fn lines(&self) -> u32 {
        self.lines
    }

    pub(super) fn bytes(&self) -> usize {
        self.decoded.len()
    }

    pub(super) fn copy_line(&self, band: usize, line: u32, absent: f32, values: &mut [f32]) {
        let Layout { sample_type, stride, chunk, is_planar, .. } = *self.layout;
        let (first_slot, within_pixel) = if is_planar { (band * self.across, 0) } else { (0, band) };
        for (slot, values) in (first_slot..).zip(values.chunks_mut(chunk[0] as usize)) {
            // The `tiff` crate drops the padding of the last tile, so its lines are shorter.
            let (width, order) = match self.layout.codec {
                Some(_) => (chunk[0] as usize, ByteOrder::Little),
                None => (values.len(), ByteOrder::NATIVE),
            };
            let start = (line as usize * width * stride + within_pixel) * sample_type.bytes();
            match self.present[slot] {
                true => sample_type.convert(
                    &self.decoded[slot * self.chunk_bytes + start..],
                    order,
                    stride,
                    values,
                ),
                false => values.fill(absent),
            }
        }
    }
}

fn check_compression(code: u16) -> Result<(), FormatError> {
    let name = match code {
        1 | LZW | ZSTD | LERC | 8 | 32773 | 32946 => return Ok(()),
        2..=4 => "fax".into(),
        6 | 7 => "JPEG".into(),
        34712 => "JPEG 2000".into(),
        34925 => "LZMA".into(),
        50001 => "WebP".into(),
        50002 | 52546 => "JPEG XL".into(),
        other => format!("type {other}"),
    };
    Err(FormatError::convertible(format!("a TIFF with {name} compression")))
}

fn sample_type(format: u16, bits: u16) -> Result<SampleType, FormatError> {
    Ok(match (format, bits) {
        (1, 8) => SampleType::U8,
        (1, 16) => SampleType::U16,
        (1, 32) => SampleType::U32,
        (1, 64) => SampleType::U64,
        (2, 8) => SampleType::I8,
        (2, 16) => SampleType::I16,
        (2, 32) => SampleType::I32,
        (2, 64) => SampleType::I64,
        (3, 16) => SampleType::F16,
        (3, 32) => SampleType::F32,
        (3, 64) => SampleType::F64,
        (1..=3, _) => return Err(FormatError::unsupported(FORMAT, format!("its samples have {bits} bits"))),
        _ => return Err(FormatError::unsupported(FORMAT, "its samples are complex or untyped numbers")),
    })
}
