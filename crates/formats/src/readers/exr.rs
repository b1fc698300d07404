//! OpenEXR: one channel of the first layer, at full resolution.

use std::io::Cursor;

use exr::block::reader::ChunksReader;
use exr::error::Error;
use exr::math::Vec2;
use exr::meta::attribute::{self, ChannelList};

use super::colour::NOT_GREY;
use super::description::{Description, Values};
use super::rows::{Request, Rows};
use super::sample_type::SampleType;
use crate::{ByteOrder, FormatError};

const FORMAT: &str = "EXR";

pub(super) fn read<'a>(bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let reader = exr::block::read(Cursor::new(bytes), false).map_err(explain)?;
    let header =
        reader.headers().first().ok_or_else(|| FormatError::damaged(FORMAT, "it has no layer"))?.clone();
    let Vec2(width, height) = header.layer_size;
    let mut rows = Rows::new([width as u64, height as u64], Description::of(Values::Numbers), request)?;
    let channels = &header.channels;
    let chosen = height_channel(channels).ok_or_else(|| FormatError::damaged(FORMAT, "it has no channel"))?;
    let type_of = |channel: usize| match channels.list[channel].sample_type {
        attribute::SampleType::F16 => SampleType::F16,
        attribute::SampleType::F32 => SampleType::F32,
        attribute::SampleType::U32 => SampleType::U32,
    };
    let sample_type = type_of(chosen);
    let alpha = named(channels, "A").filter(|&alpha| alpha != chosen);
    let Vec2(block_width, block_height) = header.max_block_pixel_size();
    let block_pixels = (block_width as u64).saturating_mul(block_height as u64);
    rows.check_piece(block_pixels.saturating_mul(channels.bytes_per_pixel as u64))?;

    // Blocks come in any order, so the channel is gathered whole.
    let line_bytes = width * sample_type.bytes();
    let mut plane = rows.buffer(FORMAT, line_bytes as u64 * height as u64, bytes.len())?;
    let mut is_opaque = vec![false; if alpha.is_some() { width * height } else { 0 }];
    let mut filled = 0;
    let mut channels_differ = false;
    let green = named(channels, "G").filter(|_| named(channels, "R") == Some(chosen));
    let chunks = reader.filter_chunks(true, |_, _, block| block.layer == 0 && block.level == Vec2(0, 0));
    for block in chunks.map_err(explain)?.sequential_decompressor(true) {
        let block = block.map_err(explain)?;
        let lines =
            |channel| block.lines(channels).filter(move |line| Some(line.location.channel) == channel);
        for line in lines(Some(chosen)) {
            let Vec2(x, y) = line.location.position;
            let start = y * line_bytes + x * sample_type.bytes();
            let place = plane.get_mut(start..start + line.value.len());
            place
                .ok_or_else(|| FormatError::damaged(FORMAT, "a block lies outside it"))?
                .copy_from_slice(line.value);
            filled += line.value.len();
        }
        for line in lines(alpha) {
            let Vec2(x, y) = line.location.position;
            let mut opacities = vec![0.0; line.location.sample_count];
            type_of(line.location.channel).convert(line.value, ByteOrder::NATIVE, 1, &mut opacities);
            for (is_opaque, opacity) in is_opaque.iter_mut().skip(y * width + x).zip(opacities) {
                *is_opaque = opacity != 0.0;
            }
        }
        channels_differ |= lines(green).zip(lines(Some(chosen))).any(|(green, red)| green.value != red.value);
    }
    if filled != plane.len() {
        return Err(FormatError::damaged(FORMAT, "its blocks do not cover the picture"));
    }

    // Renderers often leave the alpha of a data pass at zero throughout.
    if !is_opaque.contains(&true) {
        is_opaque.clear();
    }
    let mut heights = vec![0.0; width];
    let mut is_opaque = is_opaque.into_iter();
    for line in plane.chunks_exact(line_bytes) {
        sample_type.convert(line, ByteOrder::NATIVE, 1, &mut heights);
        for (height, _) in heights.iter_mut().zip(&mut is_opaque).filter(|(_, is_opaque)| !is_opaque) {
            *height = f32::NAN;
        }
        rows.push(&mut heights)?;
    }
    rows.warn(channels_differ.then(|| NOT_GREY.into()));
    Ok(rows)
}

fn height_channel(channels: &ChannelList) -> Option<usize> {
    let usual = ["height", "R", "Y", "Z"].into_iter().find_map(|name| named(channels, name));
    let indices = 0..channels.list.len();
    usual.or_else(|| indices.min_by_key(|&index| Some(index) == named(channels, "A")))
}

/// Finds `R` also as `r` or `Layer.R`.
fn named(channels: &ChannelList, wanted: &str) -> Option<usize> {
    channels.list.iter().position(|channel| {
        let last_word = channel.name.as_slice().rsplit(|&byte| byte == b'.').next();
        last_word.is_some_and(|word| word.eq_ignore_ascii_case(wanted.as_bytes()))
    })
}

fn explain(error: Error) -> FormatError {
    match error {
        Error::NotSupported(cause) => FormatError::unsupported(FORMAT, cause),
        Error::Io(error) => FormatError::from_io(FORMAT, &error),
        Error::Invalid(cause) if cause.contains("missing bytes") => FormatError::Truncated { format: FORMAT },
        other => FormatError::damaged(FORMAT, other),
    }
}
