//! The pictures that users lay on the ground: a material layer's tiling pictures, and an image mask's weights.
//!
//! Any PNG, JPEG or WebP is first turned the way that its camera was held. A tiling picture is then resampled to one
//! square size, so that all of a terrain's fit one array texture, and halved again and again into mip levels. All of
//! that filtering is done on linear values, or a fine pattern would darken with distance.

use std::io::Cursor;

use burysu_scene::PictureRole;
use glam::{Vec3, Vec4, Vec4Swizzles};

use crate::bitmap::{Bitmap, linear_of_srgb};
use crate::error::FormatError;
use crate::packed_grid::pack_grid;

/// The most samples along a side of an image mask. No weight map is finer.
const MASK_SIDE: u32 = 2049;
/// The mean tilt, as a sine, beyond which a picture cannot be of a flat surface's normals.
const MOST_MEAN_TILT: f32 = 0.4;
/// A pixel is grey if its channels lie within so many levels, which leaves room for a JPEG's errors.
const GREY_LEVELS: u8 = 4;

/// A material layer's picture, ready for the GPU.
#[derive(Clone, Debug, PartialEq)]
pub struct TilingPicture {
    /// The width of the file's picture over its height.
    pub aspect: f32,
    /// Squares of [`Self::SIDE`] texels, of half that, and so on down to one, each row by row from the top.
    /// Colours are the square roots of linear light. Normals and roughness are the file's own numbers.
    /// A drape keeps its alpha, and may begin at two or four times that side.
    pub levels: Vec<Vec<[u8; 4]>>,
}

impl TilingPicture {
    pub const SIDE: u32 = 1024;

    pub fn read(bytes: &[u8], role: PictureRole) -> Result<Self, FormatError> {
        let bitmap = upright(bytes)?;
        if role == PictureRole::Drape {
            return Ok(Self::of_drape(&bitmap));
        }
        let is_colour = role == PictureRole::Colour;
        let decoded: [f32; 256] = std::array::from_fn(|level| match level as f32 / 255.0 {
            share if is_colour => linear_of_srgb(share),
            share => share,
        });
        let linear = |&[red, green, blue, alpha]: &[u8; 4]| {
            let colour = Vec3::from([red, green, blue].map(|level| decoded[usize::from(level)]));
            colour.extend(1.0) * (f32::from(alpha) / 255.0)
        };
        let mut texels = resampled(&bitmap, linear, [Self::SIDE; 2], Edge::Wraps);
        let sum = texels.iter().fold(glam::DVec4::ZERO, |sum, texel| sum + texel.as_dvec4());
        if sum.w == 0.0 {
            return Err(FormatError::TransparentPicture);
        }
        let mean = (sum / sum.w).as_vec4();
        if role == PictureRole::Normal {
            check_normals(&bitmap, mean.xyz())?;
        }
        // The ground has no holes, so what is transparent takes the mean of the rest.
        texels.iter_mut().for_each(|texel| *texel += mean * (1.0 - texel.w));
        let encoded = |texel: &Vec4| {
            let texel = if is_colour { texel.max(Vec4::ZERO).map(f32::sqrt) } else { *texel };
            (texel * 255.0 + 0.5).as_u8vec4().to_array()
        };
        let levels = std::iter::successors(Some(texels), |level| halved(level, |texel| *texel, |mean| mean));
        Ok(Self {
            aspect: bitmap.width as f32 / bitmap.height as f32,
            levels: levels.map(|level| level.iter().map(encoded).collect()).collect(),
        })
    }

    /// It is filtered in bytes, since floats would take a quarter of a gigabyte.
    fn of_drape(bitmap: &Bitmap) -> Self {
        let side = bitmap.width.max(bitmap.height).next_power_of_two().clamp(Self::SIDE, Self::SIDE * 4);
        let roots: [f32; 256] = std::array::from_fn(|level| linear_of_srgb(level as f32 / 255.0).sqrt());
        let weighted = |roots: Vec3, alpha: u8| (roots * roots).extend(1.0) * f32::from(alpha);
        let packed = |mean: Vec4| {
            let roots = (mean.xyz() / mean.w.max(1e-6)).map(f32::sqrt);
            ((roots * 255.0).extend(mean.w) + 0.5).as_u8vec4().to_array()
        };
        let [across, down] = [bitmap.width, bitmap.height].map(|from| tent_taps(from, side, Edge::Ends));
        let mut finest = Vec::with_capacity((side * side) as usize);
        for rows in &down {
            let mut line = vec![Vec4::ZERO; bitmap.width as usize];
            for &(row, weight) in rows {
                for (sum, &[red, green, blue, alpha]) in
                    line.iter_mut().zip(&bitmap.pixels[row * bitmap.width as usize..])
                {
                    *sum += weighted([red, green, blue].map(|level| roots[usize::from(level)]).into(), alpha)
                        * weight;
                }
            }
            finest.extend(
                across.iter().map(|taps| packed(taps.iter().map(|&(at, weight)| line[at] * weight).sum())),
            );
        }
        let unpacked = |&[red, green, blue, alpha]: &[u8; 4]| {
            weighted(Vec3::from([red, green, blue].map(f32::from)) / 255.0, alpha)
        };
        let levels = std::iter::successors(Some(finest), |level| halved(level, unpacked, packed));
        Self { aspect: bitmap.width as f32 / bitmap.height as f32, levels: levels.collect() }
    }

    /// How many squares of [`Self::SIDE`] lie along a side of it.
    pub fn squares(&self) -> usize {
        self.levels[0].len().isqrt() / Self::SIDE as usize
    }

    /// Of a colour picture, in linear light.
    pub fn mean_colour(&self) -> [f32; 3] {
        let texel = self.levels[self.levels.len() - 1][0];
        [0, 1, 2].map(|channel| (f32::from(texel[channel]) / 255.0).powi(2))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.aspect.to_le_bytes(), self.levels.concat().as_flattened()].concat()
    }

    /// Takes what [`Self::to_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (aspect, mut texels) = bytes.as_chunks().0.split_first()?;
        // All the levels together are a third more than the first.
        let side = (texels.len() * 3 / 4 + 1).isqrt().max(Self::SIDE as usize);
        let level = |halvings: u32| Some(texels.split_off(..(side >> halvings).pow(2))?.to_vec());
        let levels = (0..=side.ilog2()).map(level).collect::<Option<_>>()?;
        Some(Self { aspect: f32::from_le_bytes(*aspect), levels })
    }
}

/// A picture's brightness from 0 to 1, as a packed grid. What is transparent counts as black.
pub fn read_mask_image(bytes: &[u8]) -> Result<Vec<u8>, FormatError> {
    /// Of sRGB values, as in Rec. 709.
    const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
    let bitmap = upright(bytes)?;
    let brightness = |pixel: &[u8; 4]| {
        let pixel = Vec4::from(pixel.map(f32::from)) / 255.0;
        pixel.xyz().dot(LUMA) * pixel.w
    };
    let sides @ [columns, rows] = [bitmap.width, bitmap.height].map(|side| side.clamp(2, MASK_SIDE));
    // Whole levels pack far smaller than the filter's own fractions.
    let level = |weight: f32| (weight * 255.0).round() / 255.0;
    let weights = Vec::from_iter(resampled(&bitmap, brightness, sides, Edge::Ends).into_iter().map(level));
    match weights.iter().any(|&weight| weight > 0.0) {
        true => Ok(pack_grid(columns, rows, &weights)),
        false => Err(FormatError::BlackMask),
    }
}

/// Bump maps and colour pictures are easily picked in a normal map's place, and would tilt all the light.
fn check_normals(bitmap: &Bitmap, mean: Vec3) -> Result<(), FormatError> {
    let is_grey =
        |&[red, green, blue, _]: &[u8; 4]| red.abs_diff(green).max(green.abs_diff(blue)) <= GREY_LEVELS;
    if bitmap.pixels.iter().all(is_grey) {
        Err(FormatError::NotANormalMap("it is grey, as a bump or height map is"))
    } else if (mean.truncate() * 2.0 - 1.0).length() > MOST_MEAN_TILT {
        Err(FormatError::NotANormalMap("its red and green do not lie around half brightness"))
    } else {
        Ok(())
    }
}

/// The picture as a viewer shows it.
pub(crate) fn upright(bytes: &[u8]) -> Result<Bitmap, FormatError> {
    let stored = Bitmap::read(bytes)?;
    if is_cut_jpeg(bytes) {
        return Err(FormatError::Truncated { format: "JPEG" });
    }
    let exif = exif::Reader::new().read_from_container(&mut Cursor::new(bytes)).ok();
    let orientation =
        exif.and_then(|exif| exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0));
    let Some(orientation @ 2..=8) = orientation else { return Ok(stored) };
    let is_transposed = orientation >= 5;
    let flips_columns = matches!(orientation, 2 | 3 | 7 | 8);
    let flips_rows = matches!(orientation, 3 | 4 | 6 | 7);
    let [width, height] =
        if is_transposed { [stored.height, stored.width] } else { [stored.width, stored.height] };
    let pixel = |index: u32| {
        let [column, row] =
            if is_transposed { [index / width, index % width] } else { [index % width, index / width] };
        let column = if flips_columns { stored.width - 1 - column } else { column };
        let row = if flips_rows { stored.height - 1 - row } else { row };
        stored.pixels[(row * stored.width + column) as usize]
    };
    Ok(Bitmap { width, height, pixels: (0..width * height).map(pixel).collect() })
}

/// The decoder fills in what is missing without a word. A whole file ends its last scan with a marker.
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: u8 = 0xd9;
    // Phones append a video or a second picture, whose bytes may look like any marker. So one whole scan is enough,
    // if it comes after the headers, where a thumbnail has its own.
    let mut rest = bytes.strip_prefix(&[0xff, 0xd8]).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest {
        if marker == START_OF_SCAN {
            return !rest.windows(2).any(|pair| pair == [0xff, END_OF_IMAGE]);
        }
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    false
}

/// What lies beyond a picture's edge.
#[derive(Clone, Copy)]
enum Edge {
    Wraps,
    Ends,
}

/// For each new pixel along one side, the old pixels under its tent filter, with their weights.
fn tent_taps(from: u32, to: u32, edge: Edge) -> Vec<Vec<(usize, f32)>> {
    let scale = from as f32 / to as f32;
    let radius = scale.max(1.0);
    let taps = |target: u32| {
        let centre = (target as f32 + 0.5) * scale - 0.5;
        let sources = (centre - radius).floor() as i32 + 1..(centre + radius).ceil() as i32;
        let weight = |source: i32| 1.0 - (source as f32 - centre).abs() / radius;
        let total: f32 = sources.clone().map(weight).sum();
        let index = |source: i32| match edge {
            Edge::Wraps => source.rem_euclid(from as i32),
            Edge::Ends => source.clamp(0, from as i32 - 1),
        };
        sources.map(|source| (index(source) as usize, weight(source) / total)).collect()
    };
    (0..to).map(taps).collect()
}

fn resampled<T>(
    bitmap: &Bitmap,
    value: impl Fn(&[u8; 4]) -> T,
    [width, height]: [u32; 2],
    edge: Edge,
) -> Vec<T>
where
    T: Copy + Default + std::ops::AddAssign + std::ops::Mul<f32, Output = T>,
{
    let across = tent_taps(bitmap.width, width, edge);
    let filtered_row = |pixels: &[[u8; 4]]| {
        let values = Vec::from_iter(pixels.iter().map(&value));
        let filtered = |taps: &Vec<(usize, f32)>| {
            let mut sum = T::default();
            taps.iter().for_each(|&(source, weight)| sum += values[source] * weight);
            sum
        };
        Vec::from_iter(across.iter().map(filtered))
    };
    let rows = Vec::from_iter(bitmap.pixels.chunks_exact(bitmap.width as usize).map(filtered_row));
    let mut result = vec![T::default(); (width * height) as usize];
    for (line, taps) in result.chunks_exact_mut(width as usize).zip(tent_taps(bitmap.height, height, edge)) {
        for (source, weight) in taps {
            line.iter_mut().zip(&rows[source]).for_each(|(sum, &value)| *sum += value * weight);
        }
    }
    result
}

/// The next mip level of a square, unless it is one texel.
fn halved<T>(level: &[T], linear: impl Fn(&T) -> Vec4, stored: impl Fn(Vec4) -> T) -> Option<Vec<T>> {
    let side = level.len().isqrt();
    let mean = |index: usize| {
        let corner = index / (side / 2) * 2 * side + index % (side / 2) * 2;
        stored([0, 1, side, side + 1].iter().map(|step| linear(&level[corner + step])).sum::<Vec4>() * 0.25)
    };
    (side > 1).then(|| (0..level.len() / 4).map(mean).collect())
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};

    use super::*;
    use crate::unpack_grid;

    fn png([width, height]: [u32; 2], kind: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(kind);
        encoder.set_depth(depth);
        if kind == ColorType::Indexed {
            encoder.set_palette(&[0, 0, 0, 255, 255, 255]);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        file
    }

    fn weights(file: &[u8]) -> (u32, u32, Vec<f32>) {
        unpack_grid(&read_mask_image(file).unwrap()).unwrap()
    }

    /// 32 by 16 and grey, with only its top left quarter white.
    fn jpeg(orientation: u8) -> Vec<u8> {
        let levels = Vec::from_iter((0..512).map(|at| if at % 32 < 16 && at < 256 { 255 } else { 0 }));
        let tiff =
            [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation, 0, 0, 0, 0, 0, 0, 0][..]];
        let mut file = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut file, 100);
        encoder.add_exif_metadata(&tiff.concat()).unwrap();
        encoder.encode(&levels, 32, 16, jpeg_encoder::ColorType::Luma).unwrap();
        file
    }

    #[test]
    fn every_kind_of_picture_gives_the_same_mask() {
        let mut webp = Vec::new();
        let grey = [255, 0, 0, 0, 255, 255];
        image_webp::WebPEncoder::new(&mut webp).encode(&grey, 3, 2, image_webp::ColorType::L8).unwrap();
        let files = [
            webp,
            png([3, 2], ColorType::Grayscale, BitDepth::Eight, &grey),
            png([3, 2], ColorType::Grayscale, BitDepth::One, &[0b1000_0000, 0b0110_0000]),
            png([3, 2], ColorType::Indexed, BitDepth::Eight, &grey.map(|level| level & 1)),
            png([3, 2], ColorType::Rgb, BitDepth::Sixteen, grey.map(|level| [level; 6]).as_flattened()),
            png(
                [3, 2],
                ColorType::GrayscaleAlpha,
                BitDepth::Eight,
                grey.map(|level| [255, level]).as_flattened(),
            ),
        ];
        for file in files {
            assert_eq!(weights(&file), (3, 2, vec![1.0, 0.0, 0.0, 0.0, 1.0, 1.0]));
        }
    }

    #[test]
    fn a_photograph_is_turned_as_its_camera_was_held() {
        // The corner that is white: top left, top right, bottom left or bottom right.
        for (orientation, corner) in (1..).zip([0, 1, 3, 2, 0, 1, 3, 2]) {
            let (columns, rows, samples) = weights(&jpeg(orientation));
            assert_eq!([columns, rows], if orientation < 5 { [32, 16] } else { [16, 32] });
            let corners = [0, columns - 1, columns * (rows - 1), columns * rows - 1];
            let found = corners.map(|at| samples[at as usize] > 0.5);
            assert_eq!(found, std::array::from_fn(|each| each == corner), "{orientation}");
        }
    }

    #[test]
    fn mip_levels_keep_the_light_and_holes_take_the_mean() {
        let pixels = [[255; 4], [0, 0, 0, 255], [255, 0, 0, 0]];
        let file = png([3, 1], ColorType::Rgba, BitDepth::Eight, pixels.as_flattened());
        let picture = TilingPicture::read(&file, PictureRole::Colour).unwrap();
        assert_eq!((picture.aspect, picture.levels.len()), (3.0, 11));
        assert!(picture.mean_colour().iter().all(|light| (light - 0.5).abs() < 0.01));
        assert_eq!(picture.levels[0][853], [180, 180, 180, 255]);
        assert!(TilingPicture::from_bytes(&picture.to_bytes()) == Some(picture));
    }

    #[test]
    fn a_bad_picture_is_refused_with_its_cause() {
        let grey = png([2, 1], ColorType::Grayscale, BitDepth::Eight, &[100, 150]);
        let whole = jpeg(1);
        let wide = png([8193, 1], ColorType::Grayscale, BitDepth::Eight, &[9; 8193]);
        let cases = [
            (&b""[..], "empty"),
            (b"GIF89a", "it is GIF"),
            (&grey[..grey.len() - 20], "PNG is damaged"),
            (&whole[..whole.len() - 12], "JPEG is truncated"),
            (&wide, "longer than 8192"),
            (&png([1, 1], ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 255]), "black or transparent"),
        ];
        for (file, cause) in cases {
            let message = read_mask_image(file).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
        let message = TilingPicture::read(&grey, PictureRole::Normal).err().unwrap().to_string();
        assert!(message.contains("bump"), "{message}");
    }
}
