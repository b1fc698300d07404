//! PNG heightmaps. Samples are taken as stored: gamma and colour profiles are ignored.

use std::io::Cursor;

use png::{ColorType, DecodingError};

use super::colour::ColourWatch;
use super::rows::{Description, Rows, Scale};
use crate::{Elevation, Encoding, FormatError, HeightUnit, ReadOptions};

const FORMAT: &str = "PNG";

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Elevation, FormatError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(explain)?.size();
    let mut rows = Rows::new([width.into(), height.into()], None, options)?;
    let mut reader = decoder.read_info().map_err(explain)?;
    let mut pixels = Pixels::new(reader.info(), options.encoding)?;

    let mut heights = vec![0.0; width as usize];
    if reader.info().interlaced {
        let line_bytes = reader.info().raw_row_length() - 1;
        let mut frame = rows.buffer(FORMAT, line_bytes as u64 * u64::from(height), bytes.len())?;
        reader.next_frame(&mut frame).map_err(explain)?;
        for line in frame.chunks_exact(line_bytes) {
            pixels.decode(line, &mut heights)?;
            rows.push(&mut heights);
        }
    } else {
        for _ in 0..height {
            let line =
                reader.next_row().map_err(explain)?.ok_or(FormatError::Truncated { format: FORMAT })?;
            pixels.decode(line.data(), &mut heights)?;
            rows.push(&mut heights);
        }
    }
    reader.finish().map_err(explain)?;
    rows.finish(pixels.describe())
}

fn explain(error: DecodingError) -> FormatError {
    match error {
        DecodingError::IoError(error) => FormatError::from_io(FORMAT, &error),
        other => FormatError::damaged(FORMAT, other),
    }
}

/// Turns one line of stored pixels into heights.
struct Pixels {
    colour_type: ColorType,
    bits: usize,
    full_scale: u32,
    palette: Vec<[u8; 3]>,
    /// The grey level that the file calls transparent, which is how GDAL declares a PNG's voids.
    void_level: Option<f32>,
    encoding: Option<Encoding>,
    watch: ColourWatch,
    has_transparency: bool,
}

impl Pixels {
    fn new(info: &png::Info, encoding: Option<Encoding>) -> Result<Self, FormatError> {
        let (colour_type, bits) = (info.color_type, info.bit_depth as usize);
        let full_scale = if colour_type == ColorType::Indexed { 255 } else { (1 << bits) - 1 };
        let is_grey = matches!(colour_type, ColorType::Grayscale | ColorType::GrayscaleAlpha);
        if encoding.is_some() && (is_grey || full_scale != 255) {
            return Err(super::colour::not_a_tile());
        }
        let transparent = info.trns.as_deref().filter(|_| is_grey);
        Ok(Self {
            colour_type,
            bits,
            full_scale,
            palette: info.palette.as_deref().unwrap_or_default().as_chunks().0.to_vec(),
            void_level: transparent
                .map(|key| key.iter().fold(0.0, |sum, &byte| sum * 256.0 + f32::from(byte))),
            encoding,
            watch: ColourWatch::new(full_scale as f32),
            has_transparency: false,
        })
    }

    fn decode(&mut self, line: &[u8], heights: &mut [f32]) -> Result<(), FormatError> {
        let (bits, channels) = (self.bits, self.colour_type.samples());
        let has_alpha = matches!(self.colour_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
        for (x, height) in heights.iter_mut().enumerate() {
            let channel = |channel: usize| stored_value(line, bits, x * channels + channel);
            *height = match self.colour_type {
                ColorType::Grayscale | ColorType::GrayscaleAlpha => channel(0).into(),
                ColorType::Rgb | ColorType::Rgba => self.height_of([0, 1, 2].map(|at| channel(at).into())),
                ColorType::Indexed => match self.palette.get(usize::from(channel(0))) {
                    Some(entry) => self.height_of(entry.map(f32::from)),
                    None => return Err(FormatError::damaged(FORMAT, "a pixel lies outside the palette")),
                },
            };
            let is_transparent = has_alpha && channel(channels - 1) == 0;
            self.has_transparency |= is_transparent;
            if (is_transparent && self.encoding.is_some()) || self.void_level == Some(*height) {
                *height = f32::NAN;
            }
        }
        Ok(())
    }

    fn height_of(&mut self, colour: [f32; 3]) -> f32 {
        match self.encoding {
            Some(encoding) => encoding.metres(colour),
            None => self.watch.level(colour),
        }
    }

    fn describe(&self) -> Description {
        if self.encoding.is_some() {
            return Description::unplaced(Scale::Stated(HeightUnit::Metres(1.0)), Vec::new());
        }
        let mut warnings = Vec::from_iter(self.watch.warning());
        if self.has_transparency {
            warnings.push("Transparency was ignored: transparent pixels keep their stored heights.".into());
        }
        Description::unplaced(Scale::Stated(HeightUnit::Levels { full_scale: self.full_scale }), warnings)
    }
}

fn stored_value(line: &[u8], bits: usize, index: usize) -> u16 {
    match bits {
        16 => u16::from_be_bytes([line[2 * index], line[2 * index + 1]]),
        8 => line[index].into(),
        _ => u16::from(line[index * bits / 8] << (index * bits % 8) >> (8 - bits)),
    }
}
