//! PNG heightmaps. Samples are taken as stored: gamma and colour profiles are ignored.

use std::io::Cursor;

use png::{ColorType, DecodingError};

use super::colour::ColourDetector;
use super::description::{Description, Values};
use super::gsi::tile;
use super::rows::{Request, Rows};
use crate::{Encoding, FormatError};

const FORMAT: &str = "PNG";

pub(super) fn read<'a>(path: &str, bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(explain)?;
    let encoding = request.options.encoding;
    let (width, height) = header.size();
    let values = encoding.map_or(Values::Levels { full_scale: full_scale(header) }, |_| Values::Metres);
    let is_gsi = encoding == Some(Encoding::Gsi) && [width, height] == [tile::SIDE as u32; 2];
    let description = Description { place: tile::place(path).filter(|_| is_gsi), ..Description::of(values) };
    let mut rows = Rows::new([width.into(), height.into()], description, request)?;
    let mut reader = decoder.read_info().map_err(explain)?;
    let mut pixels = Pixels::new(reader.info(), encoding)?;

    let mut heights = vec![0.0; width as usize];
    if reader.info().interlaced {
        let line_bytes = reader.info().raw_row_length() - 1;
        let mut frame = rows.buffer(FORMAT, line_bytes as u64 * u64::from(height), bytes.len())?;
        reader.next_frame(&mut frame).map_err(explain)?;
        for line in frame.chunks_exact(line_bytes) {
            pixels.decode(line, &mut heights)?;
            rows.push(&mut heights)?;
        }
    } else {
        for _ in 0..height {
            let line =
                reader.next_row().map_err(explain)?.ok_or(FormatError::Truncated { format: FORMAT })?;
            pixels.decode(line.data(), &mut heights)?;
            rows.push(&mut heights)?;
        }
    }
    reader.finish().map_err(explain)?;
    rows.warn(pixels.detector.warning());
    Ok(rows)
}

fn full_scale(info: &png::Info) -> u32 {
    if info.color_type == ColorType::Indexed { 255 } else { (1 << info.bit_depth as u32) - 1 }
}

fn explain(error: DecodingError) -> FormatError {
    match error {
        DecodingError::IoError(error) => FormatError::from_io(FORMAT, &error),
        other => FormatError::damaged(FORMAT, other),
    }
}

/// Turns one line of stored pixels into heights. A transparent pixel is a void.
struct Pixels {
    colour_type: ColorType,
    bits: usize,
    palette: Vec<[u8; 3]>,
    /// The opacity of each palette entry, or else the one grey or colour that is transparent.
    transparency: Vec<u16>,
    encoding: Option<Encoding>,
    detector: ColourDetector,
}

impl Pixels {
    fn new(info: &png::Info, encoding: Option<Encoding>) -> Result<Self, FormatError> {
        let colour_type = info.color_type;
        let bits = info.bit_depth as usize;
        let is_grey = matches!(colour_type, ColorType::Grayscale | ColorType::GrayscaleAlpha);
        if encoding.is_some() && (is_grey || full_scale(info) != 255) {
            return Err(super::colour::not_a_tile());
        }
        let transparency = info.trns.as_deref().unwrap_or_default().chunks(bits.div_ceil(8));
        Ok(Self {
            colour_type,
            bits,
            palette: info.palette.as_deref().unwrap_or_default().as_chunks().0.to_vec(),
            transparency: transparency
                .map(|bytes| bytes.iter().fold(0, |sum, &byte| sum << 8 | u16::from(byte)))
                .collect(),
            encoding,
            detector: ColourDetector::new(full_scale(info) as f32),
        })
    }

    fn decode(&mut self, line: &[u8], heights: &mut [f32]) -> Result<(), FormatError> {
        let bits = self.bits;
        let channels = self.colour_type.samples();
        for (x, height) in heights.iter_mut().enumerate() {
            let channel = |channel: usize| stored_value(line, bits, x * channels + channel);
            let is_transparent = match self.colour_type {
                ColorType::GrayscaleAlpha | ColorType::Rgba => channel(channels - 1) == 0,
                ColorType::Indexed => self.transparency.get(usize::from(channel(0))) == Some(&0),
                ColorType::Grayscale | ColorType::Rgb => {
                    self.transparency.len() == channels
                        && (0..channels).all(|at| channel(at) == self.transparency[at])
                }
            };
            *height = match self.colour_type {
                _ if is_transparent => f32::NAN,
                ColorType::Grayscale | ColorType::GrayscaleAlpha => channel(0).into(),
                ColorType::Rgb | ColorType::Rgba => self.height_of([0, 1, 2].map(|at| channel(at).into())),
                ColorType::Indexed => match self.palette.get(usize::from(channel(0))) {
                    Some(entry) => self.height_of(entry.map(f32::from)),
                    None => return Err(FormatError::damaged(FORMAT, "a pixel lies outside the palette")),
                },
            };
        }
        Ok(())
    }

    fn height_of(&mut self, colour: [f32; 3]) -> f32 {
        match self.encoding {
            Some(encoding) => encoding.metres(colour),
            None => self.detector.level(colour),
        }
    }
}

fn stored_value(line: &[u8], bits: usize, index: usize) -> u16 {
    match bits {
        16 => u16::from_be_bytes([line[2 * index], line[2 * index + 1]]),
        8 => line[index].into(),
        _ => u16::from(line[index * bits / 8] << (index * bits % 8) >> (8 - bits)),
    }
}
