//! Colour pictures, as models carry them.

use std::io::Cursor;

use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::FormatError;

const LONGEST_SIDE: u32 = 8192;

/// sRGB with straight alpha, row by row from the top.
#[derive(Debug, Clone, PartialEq)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        let bitmap = match bytes {
            [0x89, b'P', b'N', b'G', ..] => png(bytes).map_err(|cause| FormatError::damaged("PNG", cause)),
            [0xff, 0xd8, ..] => jpeg(bytes).map_err(|cause| FormatError::damaged("JPEG", cause)),
            _ => Err(FormatError::Unclear("it is neither PNG nor JPEG".into())),
        }?;
        match bitmap.pixels.len() == (bitmap.width * bitmap.height) as usize && !bitmap.pixels.is_empty() {
            true => Ok(bitmap),
            false => Err(FormatError::Truncated { format: "picture" }),
        }
    }

    /// Each new pixel is the mean of those that it covers, weighted by alpha so that holes leave no dark fringe.
    pub(crate) fn squared(&self, side: u32) -> Self {
        let span = |at: u32, length: u32| at * length / side..((at + 1) * length).div_ceil(side);
        let pixel = |index: u32| {
            let (mut sum, mut count) = ([0u32; 4], 0);
            for row in span(index / side, self.height) {
                for column in span(index % side, self.width) {
                    let [red, green, blue, alpha] =
                        self.pixels[(row * self.width + column) as usize].map(u32::from);
                    let weight = alpha + 1;
                    sum = [
                        sum[0] + red * weight,
                        sum[1] + green * weight,
                        sum[2] + blue * weight,
                        sum[3] + weight,
                    ];
                    count += 1;
                }
            }
            [sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3], sum[3] / count - 1].map(|level| level as u8)
        };
        Self { width: side, height: side, pixels: (0..side * side).map(pixel).collect() }
    }
}

fn png(bytes: &[u8]) -> Result<Bitmap, Box<dyn std::error::Error>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    let size = reader.output_buffer_size().filter(|_| width.max(height) <= LONGEST_SIDE);
    let mut levels = vec![0; size.ok_or_else(|| format!("a side is longer than {LONGEST_SIDE} pixels"))?];
    let channels = reader.next_frame(&mut levels)?.color_type.samples();
    let pixel = |levels: &[u8]| match *levels {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [levels[0], levels[1], levels[2], levels.get(3).copied().unwrap_or(255)],
    };
    Ok(Bitmap { width, height, pixels: levels.chunks_exact(channels).map(pixel).collect() })
}

fn jpeg(bytes: &[u8]) -> Result<Bitmap, Box<dyn std::error::Error>> {
    let options = DecoderOptions::default()
        .set_max_width(LONGEST_SIDE as usize)
        .set_max_height(LONGEST_SIDE as usize)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(
        zune_jpeg::zune_core::bytestream::ZCursor::new(bytes),
        options,
    );
    let levels = decoder.decode()?;
    let (width, height) = decoder.dimensions().ok_or("it has no size")?;
    let pixels = levels.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    Ok(Bitmap { width: width as u32, height: height as u32, pixels })
}
