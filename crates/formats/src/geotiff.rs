//! Writes heights, or a picture of a map, as a GeoTIFF.

use std::io::Cursor;

use tiff::TiffResult;
use tiff::encoder::{
    Compression, DeflateLevel, DirectoryEncoder, Predictor, TiffEncoder, TiffKindStandard, colortype,
};
use tiff::tags::Tag;

use crate::{FormatError, Georeference};

const IN_METRES: &str =
    r#"<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">m</Item></GDALMetadata>"#;

/// 32-bit floats in metres, row by row from the north.
pub fn write_geotiff(
    width: u32,
    height: u32,
    metres: &[f32],
    place: &Georeference,
) -> Result<Vec<u8>, FormatError> {
    encode(width, height, metres, place).map_err(|error| FormatError::unwritable("TIFF", error))
}

fn encode(width: u32, height: u32, metres: &[f32], place: &Georeference) -> TiffResult<Vec<u8>> {
    let mut file = Cursor::new(Vec::with_capacity(size_of_val(metres) + (1 << 16)));
    let mut encoder = TiffEncoder::new(&mut file)?;
    let mut image = encoder.new_image::<colortype::Gray32Float>(width, height)?;
    write_place(image.encoder(), place)?;
    image.encoder().write_tag(Tag::Unknown(42112), IN_METRES)?;
    image.write_data(metres)?;
    Ok(file.into_inner())
}

/// From rows of sRGB and alpha, top row first. Alpha is dropped.
pub fn write_map_picture(
    width: u32,
    height: u32,
    rgba: &[u8],
    place: &Georeference,
) -> Result<Vec<u8>, FormatError> {
    let rgb = Vec::from_iter(rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]));
    let mut file = Cursor::new(Vec::new());
    let mut encode = || {
        let packing = Compression::Deflate(DeflateLevel::Balanced);
        let mut encoder =
            TiffEncoder::new(&mut file)?.with_compression(packing).with_predictor(Predictor::Horizontal);
        let mut image = encoder.new_image::<colortype::RGB8>(width, height)?;
        write_place(image.encoder(), place)?;
        image.write_data(rgb.as_flattened())
    };
    encode().map_err(|error| FormatError::unwritable("TIFF", error))?;
    Ok(file.into_inner())
}

fn write_place(
    tags: &mut DirectoryEncoder<&mut Cursor<Vec<u8>>, TiffKindStandard>,
    place: &Georeference,
) -> TiffResult<()> {
    match place.transform {
        [x, across, 0.0, y, 0.0, down] => {
            tags.write_tag(Tag::ModelPixelScaleTag, &[across, -down, 0.0][..])?;
            tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
        }
        [x, a, b, y, c, d] => {
            let matrix = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
        }
    }
    if !place.geo_keys.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &place.keys_in_metres()[..])?;
    }
    if !place.geo_doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &place.geo_doubles[..])?;
    }
    if !place.geo_ascii.is_empty() {
        // The keys point into this text by bytes, so each byte that TIFF forbids gets one in its place.
        let plain =
            place.geo_ascii.bytes().map(|byte| if (1..128).contains(&byte) { byte.into() } else { '?' });
        tags.write_tag(Tag::GeoAsciiParamsTag, String::from_iter(plain).as_str())?;
    }
    Ok(())
}
