//! TIFF, BigTIFF and GeoTIFF, decoded a few rows of strips or tiles at a time.

mod crew;
mod layout;
mod lzw;
mod meaning;

use std::io::Cursor;

use tiff::TiffError;
use tiff::decoder::Limits;
use tiff::tags::Tag;

use super::colour::{self, ColourWatch};
use super::rows::{Rows, Scale};
use super::sample_type::SampleType;
use crate::{Elevation, FormatError, HeightUnit, ReadOptions};
use crew::Crew;
use layout::{ChunkRow, Layout};

const FORMAT: &str = "TIFF";

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Elevation, FormatError> {
    let mut decoder = open(bytes)?;
    let (width, height) = decoder.dimensions()?;
    let declared_void = text(&mut decoder, Tag::GdalNodata)?.trim().parse().ok();
    let mut rows = Rows::new([width.into(), height.into()], declared_void, options)?;
    let layout = Layout::read(&mut decoder, bytes)?;
    let (mut description, flip) = meaning::describe(&mut decoder, &layout)?;
    if options.encoding.is_some() {
        if layout.bands < 3 || layout.sample_type != SampleType::U8 {
            return Err(colour::not_a_tile());
        }
        description.scale = Scale::Stated(HeightUnit::Metres(1.0));
    }

    // Colour needs its three bands side by side; anything else needs only the first.
    let watches_colour = layout.is_rgb && layout.sample_type.bytes() <= 2 && options.encoding.is_none();
    let band_count = if watches_colour || options.encoding.is_some() { 3 } else { 1 };
    let mut watch = ColourWatch::new(if layout.sample_type.bytes() == 1 { 255.0 } else { 65535.0 });
    let mut crew = Crew::new(bytes, &layout, band_count, &rows)?;
    let mut bands = vec![vec![0.0; width as usize]; band_count];
    // GDAL leaves out chunks that hold only voids, or only zeros where no void value is declared.
    let absent = if declared_void.is_some() { f32::NAN } else { 0.0 };

    let downs = Vec::from_iter(ordered(height.div_ceil(layout.chunk[1]), flip.rows));
    for downs in downs.chunks(crew.len()) {
        let lines =
            |chunk_row| ordered(ChunkRow::lines(chunk_row), flip.rows).map(move |line| (chunk_row, line));
        for (chunk_row, line) in crew.decode(downs)?.flat_map(lines) {
            for (band, values) in bands.iter_mut().enumerate() {
                chunk_row.copy_line(band, line, absent, values);
            }
            if let [red, green, blue] = &mut bands[..] {
                for ((red, &green), &blue) in red.iter_mut().zip(&*green).zip(&*blue) {
                    let colour = [*red, green, blue];
                    *red = options.encoding.map_or_else(|| watch.level(colour), |tile| tile.metres(colour));
                }
            }
            if flip.columns {
                bands[0].reverse();
            }
            rows.push(&mut bands[0]);
        }
    }
    description.warnings.extend(watch.warning());
    if layout.bands > 1 && band_count == 1 {
        description.warnings.push(format!("The file has {} bands; the first was used.", layout.bands));
    }
    rows.finish(description)
}

fn open(bytes: &[u8]) -> Result<Decoder<'_>, FormatError> {
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = bytes.len();
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(limits))
}

fn ordered(count: u32, backwards: bool) -> impl Iterator<Item = u32> {
    (0..count).map(move |index| if backwards { count - 1 - index } else { index })
}

/// An absent tag reads as no text, and so does one in a legacy character set.
fn text(decoder: &mut Decoder, tag: Tag) -> Result<String, FormatError> {
    match decoder.find_tag(tag) {
        Err(error @ TiffError::IoError(_)) => Err(error.into()),
        found => Ok(found.ok().flatten().and_then(|value| value.into_string().ok()).unwrap_or_default()),
    }
}

impl From<TiffError> for FormatError {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) => Self::from_io(FORMAT, &error),
            TiffError::UnsupportedError(cause) => Self::unsupported(FORMAT, cause),
            TiffError::FormatError(cause) => Self::damaged(FORMAT, cause),
            TiffError::LimitsExceeded | TiffError::IntSizeError => {
                Self::damaged(FORMAT, "its header claims a size that is too large")
            }
            TiffError::UsageError(cause) => Self::damaged(FORMAT, cause),
        }
    }
}
