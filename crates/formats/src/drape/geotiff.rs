//! The colours of a TIFF, a strip or a tile at a time.

use std::io::Cursor;

use glam::UVec2;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError, TiffResult};

use super::region::Region;
use crate::error::FormatError;

const CONVERT: &str = "convert it with: gdal_translate -ot Byte -scale -co COMPRESS=DEFLATE -co INTERLEAVE=PIXEL IN.tif OUT.tif";
const EXPAND: &str = "convert it with: gdal_translate -expand rgba IN.tif OUT.tif";

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

fn explain(error: TiffError) -> FormatError {
    match error {
        TiffError::IoError(error) => FormatError::from_io("TIFF", &error),
        TiffError::UnsupportedError(cause) => FormatError::unsupported("TIFF", format!("{cause}; {CONVERT}")),
        TiffError::LimitsExceeded => FormatError::unsupported(
            "TIFF",
            "one strip is too large; convert it with: gdal_translate -co TILED=YES IN.tif OUT.tif",
        ),
        other => FormatError::damaged("TIFF", other),
    }
}

fn open(bytes: &[u8]) -> TiffResult<Reader<'_>> {
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(Limits::default()))
}

pub(super) fn size(bytes: &[u8]) -> Result<UVec2, FormatError> {
    let size = UVec2::from(open(bytes).and_then(|mut reader| reader.dimensions()).map_err(explain)?);
    if size.min_element() == 0 { Err(FormatError::Empty) } else { Ok(size) }
}

/// What the bands of a pixel mean.
struct Bands {
    count: usize,
    is_colour: bool,
    is_ycbcr: bool,
    /// A fourth band that is not declared as alpha is infrared.
    alpha: Option<usize>,
    /// A pixel with this in every band of colour is clear.
    void: Option<u16>,
}

impl Bands {
    fn of(reader: &mut Reader) -> Result<Self, FormatError> {
        const PALETTE: u16 = 3;
        let mut tag = |tag| reader.find_tag_unsigned_vec::<u16>(tag).ok().flatten().unwrap_or_default();
        if tag(Tag::PhotometricInterpretation) == [PALETTE] {
            return Err(FormatError::unsupported("TIFF", format!("its colours are a palette; {EXPAND}")));
        }
        let count = usize::from(tag(Tag::SamplesPerPixel).first().copied().unwrap_or(1));
        if count > 1 && tag(Tag::PlanarConfiguration) == [2] {
            return Err(FormatError::unsupported("TIFF", format!("its bands are stored apart; {CONVERT}")));
        }
        let extra = tag(Tag::ExtraSamples);
        let alpha = extra.iter().position(|kind| matches!(kind, 1 | 2));
        let void =
            reader.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse().ok());
        Ok(Self {
            count,
            is_colour: count >= 3,
            is_ycbcr: matches!(reader.colortype().map_err(explain)?, ColorType::YCbCr(_)),
            alpha: alpha.and_then(|index| (count + index).checked_sub(extra.len())),
            void,
        })
    }

    /// `white` is the level that shows as white.
    fn pixel(&self, levels: &[u16], white: f32) -> [u8; 4] {
        let colour = if self.is_colour { [levels[0], levels[1], levels[2]] } else { [levels[0]; 3] };
        let is_void = colour.iter().all(|&level| Some(level) == self.void);
        let alpha = self.alpha.and_then(|band| levels.get(band)).map_or(255, |&level| level.min(255) as u8);
        let [red, green, blue] = match colour.map(|level| f32::from(level) * 255.0 / white) {
            [luma, blue, red] if self.is_ycbcr => {
                let [blue, red] = [blue - 128.0, red - 128.0];
                [luma + 1.402 * red, luma - 0.344_136 * blue - 0.714_136 * red, luma + 1.772 * blue]
            }
            rgb => rgb,
        }
        .map(|level| (level + 0.5) as u8);
        [red, green, blue, if is_void { 0 } else { alpha }]
    }
}

fn levels_of(reader: &mut Reader, chunk: u32) -> Result<Vec<u16>, FormatError> {
    match reader.read_chunk(chunk).map_err(explain)? {
        DecodingResult::U8(levels) => Ok(levels.into_iter().map(u16::from).collect()),
        DecodingResult::U16(levels) => Ok(levels),
        _ => {
            Err(FormatError::unsupported("TIFF", format!("it holds measurements and not colours; {CONVERT}")))
        }
    }
}

pub(super) fn read(bytes: &[u8], region: &mut Region, warnings: &mut Vec<String>) -> Result<(), FormatError> {
    let size = size(bytes)?;
    let mut reader = open(bytes).map_err(explain)?;
    let bands = Bands::of(&mut reader)?;
    let chunk = UVec2::from(reader.chunk_dimensions()).max(UVec2::ONE);
    let [across, down] = [size.x.div_ceil(chunk.x), size.y.div_ceil(chunk.y)];
    // Each chunk takes some bytes of the file, whatever its header claims.
    let count = across.checked_mul(down).filter(|&count| count as usize <= bytes.len());
    let corner = |index: u32| UVec2::new(index % across, index / across) * chunk;
    let chunks = 0..count.ok_or(FormatError::Truncated { format: "TIFF" })?;
    let wanted = Vec::from_iter(chunks.filter(|&index| region.meets(corner(index), chunk)));
    let white = match reader.colortype().map_err(explain)?.bit_depth() {
        8 => 255.0,
        16 => {
            let white = brightest(&mut reader, &wanted, &bands)?;
            warnings.push(format!("the picture has 16 bits, and level {white} is taken as white"));
            white
        }
        bits => {
            return Err(FormatError::unsupported("TIFF", format!("it has {bits} bits a band; {CONVERT}")));
        }
    };
    for index in wanted {
        let levels = levels_of(&mut reader, index)?;
        let pixels =
            Vec::from_iter(levels.chunks_exact(bands.count.max(1)).map(|own| bands.pixel(own, white)));
        region.add(corner(index), reader.chunk_data_dimensions(index).0.max(1), &pixels);
    }
    Ok(())
}

/// The level that one in a thousand exceeds. A satellite's numbers seldom fill their 16 bits.
fn brightest(reader: &mut Reader, chunks: &[u32], bands: &Bands) -> Result<f32, FormatError> {
    let mut counts = vec![0u64; 1 << 16];
    for &chunk in chunks.iter().step_by(chunks.len() / 64 + 1) {
        let levels = levels_of(reader, chunk)?;
        let colours = levels
            .chunks_exact(bands.count.max(1))
            .flat_map(|own| &own[..if bands.is_colour { 3 } else { 1 }]);
        colours
            .filter(|&&level| Some(level) != bands.void)
            .for_each(|&level| counts[usize::from(level)] += 1);
    }
    let mut spare = counts.iter().sum::<u64>() / 1000;
    let level = counts.iter().rposition(|&count| spare.checked_sub(count).map(|left| spare = left).is_none());
    Ok(level.unwrap_or_default().max(1) as f32)
}
