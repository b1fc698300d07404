//! TIFF, BigTIFF and GeoTIFF, decoded a few rows of strips or tiles at a time.

mod codec;
mod decoder;
mod layout;
mod lerc;
mod mask;
mod meaning;
mod pool;

use super::colour::{self, ColourDetector};
use super::description::Values;
use super::rows::{Request, Rows};
use super::sample_type::SampleType;
use crate::FormatError;
use decoder::open;
use layout::Layout;
pub(super) use mask::Mask;
use pool::DecoderPool;

pub(super) fn read<'a>(bytes: &'a [u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let mut decoder = open(bytes)?;
    let encoding = request.options.encoding;
    let layout = Layout::read(&mut decoder, bytes)?;
    let [width, height] = layout.size;
    let mut description = meaning::describe(&mut decoder, &layout)?;
    if encoding.is_some() {
        if layout.bands < 3 || layout.sample_type != SampleType::U8 {
            return Err(colour::not_a_tile());
        }
        description.values = Values::Metres;
    }
    // GDAL leaves out chunks that hold only voids, or only zeros where no void value is declared.
    let absent = if description.void.is_some() { f32::NAN } else { 0.0 };
    let mut rows = Rows::new([width.into(), height.into()], description, request)?;
    if let Some(mask) = Mask::inside(bytes, layout.size)? {
        rows.set_mask(mask);
    }

    // Colour needs its three bands side by side; anything else needs only the first.
    let is_colour = encoding.is_some() || (layout.is_rgb && layout.sample_type.bytes() <= 2);
    let band_count = if is_colour { 3 } else { 1 };
    let mut detector = ColourDetector::new(if layout.sample_type.bytes() == 1 { 255.0 } else { 65535.0 });
    let planes = layout.alpha.map_or(0, |alpha| alpha + 1).max(band_count);
    let mut pool = DecoderPool::new(bytes, &layout, planes, &rows)?;
    let mut bands = vec![vec![0.0; width as usize]; band_count];
    let mut opacities = vec![0.0; width as usize];

    let downs = Vec::from_iter(0..height.div_ceil(layout.chunk[1]));
    for downs in downs.chunks(pool.len()) {
        for (chunk_row, line) in
            pool.decode(downs)?.flat_map(|row| (0..row.lines()).map(move |line| (row, line)))
        {
            for (band, values) in bands.iter_mut().enumerate() {
                chunk_row.copy_line(band, line, absent, values);
            }
            if let [red, green, blue] = &mut bands[..] {
                for ((red, &green), &blue) in red.iter_mut().zip(&*green).zip(&*blue) {
                    let colour = [*red, green, blue];
                    *red = encoding.map_or_else(|| detector.level(colour), |tile| tile.metres(colour));
                }
            }
            if let Some(alpha) = layout.alpha {
                chunk_row.copy_line(alpha, line, 0.0, &mut opacities);
                for (height, _) in bands[0].iter_mut().zip(&opacities).filter(|(_, opacity)| **opacity == 0.0)
                {
                    *height = f32::NAN;
                }
            }
            rows.push(&mut bands[0])?;
        }
    }
    rows.warn(detector.warning());
    let has_others = layout.bands > 1 + usize::from(layout.alpha.is_some()) && !is_colour;
    rows.warn(has_others.then(|| format!("The file has {} bands; the first was used.", layout.bands)));
    Ok(rows)
}

/// From the tags alone, whatever the samples are.
pub(super) fn place(bytes: &[u8]) -> Result<Option<crate::Georeference>, FormatError> {
    meaning::georeference(&mut open(bytes)?)
}

/// Whether its samples are RGB, a palette's or YCbCr.
pub(super) fn is_colour(bytes: &[u8]) -> bool {
    let kind = open(bytes).map(|mut file| file.get_tag_u32(::tiff::tags::Tag::PhotometricInterpretation));
    matches!(kind, Ok(Ok(2 | 3 | 6)))
}
