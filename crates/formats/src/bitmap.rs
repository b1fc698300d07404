//! Decodes and resizes colour pictures: PNG, JPEG and WebP.

use std::io::Cursor;

use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::FormatError;

const LONGEST_SIDE: u32 = 8192;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum AlphaMode {
    #[default]
    Opaque,
    /// There is a hole wherever alpha is less than this.
    Mask(f32),
    Blend,
}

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
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
                webp(bytes).map_err(|cause| FormatError::damaged("WebP", cause))
            }
            [] => Err(FormatError::Empty),
            _ => Err(FormatError::unsupported(
                "picture",
                format!("it is {}; save it as PNG, JPEG or WebP", foreign(bytes)),
            )),
        }?;
        match bitmap.pixels.len() == (bitmap.width * bitmap.height) as usize && !bitmap.pixels.is_empty() {
            true => Ok(bitmap),
            false => Err(FormatError::Truncated { format: "picture" }),
        }
    }

    pub(crate) fn white() -> Self {
        Self { width: 1, height: 1, pixels: vec![[255; 4]] }
    }

    /// Takes its alpha from another picture: that one's own if it has any, and else its brightness.
    pub(crate) fn masked_by(&self, mask: &Self) -> Self {
        let channel = if mask.pixels.iter().any(|pixel| pixel[3] < 255) { 3 } else { 1 };
        let (width, height) = (self.width.max(mask.width), self.height.max(mask.height));
        let pixel = |index: u32| {
            let [colour, mask] = [self, mask].map(|own| {
                let column = index % width * own.width / width;
                let row = index / width * own.height / height;
                own.pixels[(row * own.width + column) as usize]
            });
            [colour[0], colour[1], colour[2], mask[channel]]
        };
        Self { width, height, pixels: (0..width * height).map(pixel).collect() }
    }

    /// Each new pixel is the mean of those that it covers, weighted by alpha so that holes leave no dark fringe.
    pub(crate) fn squared(&self, side: u32, mode: AlphaMode) -> Self {
        let span = |at: u32, length: u32| at * length / side..((at + 1) * length).div_ceil(side);
        let pixel = |index: u32| {
            let mut sum = [0u32; 4];
            let mut count = 0;
            for row in span(index / side, self.height) {
                for column in span(index % side, self.width) {
                    let [red, green, blue, alpha] =
                        self.pixels[(row * self.width + column) as usize].map(u32::from);
                    let weight = if mode == AlphaMode::Opaque { 256 } else { alpha + 1 };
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
        let mut squared = Self { width: side, height: side, pixels: (0..side * side).map(pixel).collect() };
        if let AlphaMode::Mask(cutoff) = mode
            && self.width.max(self.height) > side
        {
            let cutoff = (cutoff * 255.0).ceil().clamp(1.0, 255.0);
            let solid = self.pixels.iter().filter(|pixel| f32::from(pixel[3]) >= cutoff).count();
            squared.keep_cover(solid as f64 / self.pixels.len() as f64, cutoff);
        }
        squared
    }

    /// Averaging takes needles and blades below the cutoff. This remaps alpha so that the same share passes.
    fn keep_cover(&mut self, share: f64, cutoff: f32) {
        // The fraction breaks ties, all over the picture, between pixels of the same alpha.
        let rank = |index: usize, pixel: &[u8; 4]| {
            f32::from(pixel[3]) + ((index as u32).wrapping_mul(0x9e37_79b9) >> 20) as f32 / 4096.0
        };
        let mut ranks =
            Vec::from_iter(self.pixels.iter().enumerate().map(|(index, pixel)| rank(index, pixel)));
        let holes = (((1.0 - share) * ranks.len() as f64) as usize).min(ranks.len() - 1);
        let edge = ranks.select_nth_unstable_by(holes, f32::total_cmp).1.clamp(1.0, 255.0);
        for (index, pixel) in self.pixels.iter_mut().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            pixel[3] = match rank(index, pixel) {
                rank if rank < edge => rank / edge * cutoff,
                rank => cutoff + (rank - edge) / (256.0 - edge) * (256.0 - cutoff),
            } as u8;
        }
    }
}

pub(crate) fn linear_of_srgb(share: f32) -> f32 {
    if share <= 0.04045 { share / 12.92 } else { libm::powf((share + 0.055) / 1.055, 2.4) }
}

/// Of either byte order, or a BigTIFF.
pub(crate) fn is_tiff(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

/// What a picture that is not read is.
fn foreign(bytes: &[u8]) -> &'static str {
    match bytes {
        [0xAB, b'K', b'T', b'X', ..] => "KTX",
        [b'D', b'D', b'S', b' ', ..] => "DDS",
        [b'B', b'M', ..] => "BMP",
        [b'G', b'I', b'F', ..] => "GIF",
        [b'8', b'B', b'P', b'S', ..] => "PSD",
        _ if is_tiff(bytes) => "TIFF",
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => "AVIF or HEIF",
        [_, 0 | 1, 1..=3 | 9..=11, ..] => "TGA",
        _ => "of an unknown format",
    }
}

fn webp(bytes: &[u8]) -> Result<Bitmap, Box<dyn std::error::Error>> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes))?;
    let (width, height) = decoder.dimensions();
    let size = decoder.output_buffer_size().filter(|_| width.max(height) <= LONGEST_SIDE);
    let mut levels = vec![0; size.ok_or_else(|| format!("a side is longer than {LONGEST_SIDE} pixels"))?];
    decoder.read_image(&mut levels)?;
    let pixel = |levels: &[u8]| [levels[0], levels[1], levels[2], levels.get(3).copied().unwrap_or(255)];
    let pixels = levels.chunks_exact(3 + usize::from(decoder.has_alpha())).map(pixel).collect();
    Ok(Bitmap { width, height, pixels })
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
