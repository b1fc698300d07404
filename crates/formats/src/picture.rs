//! Writes rendered pictures and 16-bit heightmaps.

use std::fmt::Display;

use crate::FormatError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    /// With its quality, from 1 to 100.
    Jpeg(u8),
}

/// A 16-bit grey PNG with no colour information, so that no reader bends the heights.
pub fn write_png16(width: u32, height: u32, levels: &[u16]) -> Result<Vec<u8>, FormatError> {
    check_length("PNG", width, height, levels.len(), 1)?;
    let data: Vec<u8> = levels.iter().flat_map(|level| level.to_be_bytes()).collect();
    encode_png(width, height, &data, |encoder| {
        encoder.set_color(png::ColorType::Grayscale);
        encoder.set_depth(png::BitDepth::Sixteen);
    })
}

/// An sRGB picture from rows of RGBA bytes, top row first. Alpha is dropped.
pub fn write_picture(
    format: PictureFormat,
    width: u32,
    height: u32,
    rgba8: &[u8],
) -> Result<Vec<u8>, FormatError> {
    check_length("picture", width, height, rgba8.len(), 4)?;
    match format {
        PictureFormat::Png => {
            let rgb: Vec<[u8; 3]> = rgba8.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
            encode_png(width, height, rgb.as_flattened(), |encoder| {
                encoder.set_color(png::ColorType::Rgb);
                encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
            })
        }
        PictureFormat::Jpeg(quality) => encode_jpeg(width, height, rgba8, quality),
    }
}

fn encode_png(
    width: u32,
    height: u32,
    data: &[u8],
    describe: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Result<Vec<u8>, FormatError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_compression(png::Compression::Fast);
    describe(&mut encoder);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(data).and_then(|()| writer.finish()))
        .map_err(|error| unwritable("PNG", error))?;
    Ok(file)
}

fn encode_jpeg(width: u32, height: u32, rgba8: &[u8], quality: u8) -> Result<Vec<u8>, FormatError> {
    let (Ok(width), Ok(height)) = (u16::try_from(width), u16::try_from(height)) else {
        return Err(unwritable("JPEG", "a side is longer than 65535 pixels"));
    };
    let mut file = Vec::new();
    jpeg_encoder::Encoder::new(&mut file, quality)
        .encode(rgba8, width, height, jpeg_encoder::ColorType::Rgba)
        .map_err(|error| unwritable("JPEG", error))?;
    Ok(file)
}

fn check_length(
    format: &'static str,
    width: u32,
    height: u32,
    length: usize,
    channels: u128,
) -> Result<(), FormatError> {
    if length > 0 && u128::from(width) * u128::from(height) * channels == length as u128 {
        return Ok(());
    }
    Err(unwritable(format, format!("{length} values do not make {width} x {height} pixels")))
}

fn unwritable(format: &'static str, cause: impl Display) -> FormatError {
    FormatError::Unwritable { format, cause: cause.to_string() }
}
