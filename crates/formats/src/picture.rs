//! Writes rendered pictures and 16-bit heightmaps.

use crate::FormatError;

/// Ancillary, private, and unsafe to copy, so that editors drop it with the picture that it belongs to.
const SCENE_CHUNK: [u8; 4] = *b"brSU";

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
    encode_png(
        width,
        height,
        &data,
        |encoder| {
            encoder.set_color(png::ColorType::Grayscale);
            encoder.set_depth(png::BitDepth::Sixteen);
        },
        None,
    )
}

/// An 8-bit PNG of data, with no colour information: grey, RGB or RGBA by the number of `levels`.
pub fn write_png8(width: u32, height: u32, levels: &[u8]) -> Result<Vec<u8>, FormatError> {
    let colour = match levels.len() / (width as usize * height as usize).max(1) {
        3 => png::ColorType::Rgb,
        4 => png::ColorType::Rgba,
        _ => png::ColorType::Grayscale,
    };
    check_length("PNG", width, height, levels.len(), colour.samples() as u128)?;
    encode_png(width, height, levels, |encoder| encoder.set_color(colour), None)
}

/// Full floats, bit for bit, in each of red, green and blue, since some engines read no grey EXR.
pub fn write_exr32(width: u32, height: u32, values: &[f32]) -> Result<Vec<u8>, FormatError> {
    use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};

    check_length("EXR", width, height, values.len(), 1)?;
    let size = (width as usize, height as usize);
    let channels = SpecificChannels::rgb(|Vec2(x, y): Vec2<usize>| {
        let value = values[y * size.0 + x];
        (value, value, value)
    });
    let mut file = std::io::Cursor::new(Vec::new());
    let image = Image::from_encoded_channels(size, Encoding::SMALL_LOSSLESS, channels);
    image.write().to_buffered(&mut file).map_err(|error| FormatError::unwritable("EXR", error))?;
    Ok(file.into_inner())
}

/// An sRGB picture from rows of RGBA bytes, top row first. Alpha is dropped. A PNG can carry a scene's file.
pub fn write_picture(
    format: PictureFormat,
    width: u32,
    height: u32,
    rgba8: &[u8],
    scene: Option<&[u8]>,
) -> Result<Vec<u8>, FormatError> {
    check_length("picture", width, height, rgba8.len(), 4)?;
    match format {
        PictureFormat::Png => {
            let rgb: Vec<[u8; 3]> = rgba8.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
            encode_png(
                width,
                height,
                rgb.as_flattened(),
                |encoder| {
                    encoder.set_color(png::ColorType::Rgb);
                    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
                },
                scene.map(deflated),
            )
        }
        PictureFormat::Jpeg(quality) => encode_jpeg(width, height, rgba8, quality),
    }
}

/// A scene's JSON shrinks to a fifth. Its zip is packed already, and is only wrapped.
fn deflated(scene: &[u8]) -> Vec<u8> {
    let level = if scene.starts_with(b"PK") { 0 } else { 6 };
    miniz_oxide::deflate::compress_to_vec_zlib(scene, level)
}

/// Whether a file is a PNG that carries a scene. Its first hundred bytes tell.
pub fn carries_scene(file: &[u8]) -> bool {
    scene_chunk(file).is_some()
}

/// The file of the scene that a PNG carries, if it has at most `limit` bytes.
pub fn carried_scene(file: &[u8], limit: usize) -> Result<Vec<u8>, FormatError> {
    let inflated =
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(scene_chunk(file).unwrap_or_default(), limit);
    inflated.map_err(|_| FormatError::damaged("PNG", "the scene that it carries is cut short or corrupt"))
}

fn scene_chunk(file: &[u8]) -> Option<&[u8]> {
    let mut rest = file.strip_prefix(b"\x89PNG\r\n\x1a\n")?;
    loop {
        let (&[a, b, c, d, ref kind @ ..], body) = rest.split_first_chunk::<8>()?;
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        if *kind == SCENE_CHUNK {
            return Some(&body[..length.min(body.len())]);
        }
        rest = body.get(length.checked_add(4)?..)?;
    }
}

/// Linear channels, each with its name and a value for every pixel. Only `Z` is kept as more than a half float.
pub fn write_exr(width: u32, height: u32, channels: Vec<(&str, Vec<f32>)>) -> Result<Vec<u8>, FormatError> {
    use exr::prelude::{AnyChannel, AnyChannels, Encoding, FlatSamples, Image, WritableImage, f16};

    let channel = |(name, values): (&str, Vec<f32>)| match name {
        "Z" => AnyChannel::new(name, FlatSamples::F32(values)),
        _ => AnyChannel::new(name, FlatSamples::F16(values.into_iter().map(f16::from_f32).collect())),
    };
    let channels = AnyChannels::sort(channels.into_iter().map(channel).collect());
    let mut file = std::io::Cursor::new(Vec::new());
    let image =
        Image::from_encoded_channels((width as usize, height as usize), Encoding::SMALL_LOSSLESS, channels);
    image.write().to_buffered(&mut file).map_err(|error| FormatError::unwritable("EXR", error))?;
    Ok(file.into_inner())
}

/// Linear light as a Radiance picture, in which three levels share an exponent. Its rows are not compressed.
pub fn write_hdr(width: u32, height: u32, pixels: &[[f32; 3]]) -> Result<Vec<u8>, FormatError> {
    check_length("HDR", width, height, pixels.len(), 1)?;
    let mut file = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n").into_bytes();
    for pixel in pixels {
        let (_, exponent) = libm::frexpf(pixel.iter().copied().fold(1e-30, f32::max));
        file.extend(pixel.map(|light| libm::ldexpf(light, 8 - exponent) as u8));
        file.push((exponent + 128) as u8);
    }
    Ok(file)
}

fn encode_png(
    width: u32,
    height: u32,
    data: &[u8],
    describe: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
    scene: Option<Vec<u8>>,
) -> Result<Vec<u8>, FormatError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_compression(png::Compression::Fast);
    describe(&mut encoder);
    encoder
        .write_header()
        .and_then(|mut writer| {
            scene
                .iter()
                .try_for_each(|bytes| writer.write_chunk(png::chunk::ChunkType(SCENE_CHUNK), bytes))?;
            writer.write_image_data(data).and_then(|()| writer.finish())
        })
        .map_err(|error| FormatError::unwritable("PNG", error))?;
    Ok(file)
}

fn encode_jpeg(width: u32, height: u32, rgba8: &[u8], quality: u8) -> Result<Vec<u8>, FormatError> {
    let (Ok(width), Ok(height)) = (u16::try_from(width), u16::try_from(height)) else {
        return Err(FormatError::unwritable("JPEG", "a side is longer than 65535 pixels"));
    };
    let mut file = Vec::new();
    jpeg_encoder::Encoder::new(&mut file, quality)
        .encode(rgba8, width, height, jpeg_encoder::ColorType::Rgba)
        .map_err(|error| FormatError::unwritable("JPEG", error))?;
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
    Err(FormatError::unwritable(format, format!("{length} values do not make {width} x {height} pixels")))
}
