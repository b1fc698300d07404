//! What a TIFF's samples mean: their place, their unit and which way up they lie.

use tiff::tags::Tag;

use super::layout::Layout;
use super::{Decoder, text};
use crate::elevation::georeference::{Georeference, MapUnit};
use crate::readers::geokeys::{FOOT_M, SURVEY_FOOT_M};
use crate::readers::rows::{Description, Scale, terraces};
use crate::readers::sample_type::SampleType;
use crate::{FormatError, HeightUnit};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// Which axes must be reversed to put the north-west corner first.
#[derive(Default)]
pub(super) struct Flip {
    pub columns: bool,
    pub rows: bool,
}

pub(super) fn describe(decoder: &mut Decoder, layout: &Layout) -> Result<(Description, Flip), FormatError> {
    let mut warnings = Vec::new();
    let metadata = text(decoder, GDAL_METADATA)?;
    let place = georeference(decoder)?;
    let scale = scale(layout, place.as_ref(), &metadata, &mut warnings);
    let Some(place) = place else { return Ok((Description::unplaced(scale, warnings), Flip::default())) };

    let [_, x_by_column, x_by_row, _, y_by_column, y_by_row] = place.transform;
    if x_by_row != 0.0 || y_by_column != 0.0 {
        warnings.push("The grid is rotated on its map; its own top edge was taken as north.".into());
    }
    let flip = Flip { columns: x_by_column < 0.0, rows: y_by_row > 0.0 };
    let axes = [(flip.columns, layout.size[0]), (flip.rows, layout.size[1])];
    let origin = axes.map(|(is_flipped, side)| if is_flipped { side.into() } else { 0.0 });
    let place = place.reframed(origin, axes.map(|(is_flipped, _)| if is_flipped { -1.0 } else { 1.0 }));
    let unit = place.map_unit();
    Ok((Description { scale, place: Some((place, unit)), warnings }, flip))
}

fn georeference(decoder: &mut Decoder) -> Result<Option<Georeference>, FormatError> {
    let mut numbers = |tag| -> Result<Vec<f64>, FormatError> {
        Ok(decoder.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?.unwrap_or_default())
    };
    let (step, tie) = (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?);
    let transform = match (&step[..], &tie[..], &numbers(Tag::ModelTransformationTag)?[..]) {
        // Like GDAL, take a negative step as a writer's slip, not as a south-up grid.
        (&[across, down, ..], &[column, row, _, x, y, ..], _) => {
            [x - column * across, across, 0.0, y + row * down.abs(), 0.0, -down.abs()]
        }
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => [x, a, b, y, c, d],
        (&[across, down, ..], _, _) => [0.0, across, 0.0, 0.0, 0.0, -down.abs()],
        _ => return Ok(None),
    };
    let place = Georeference {
        transform,
        geo_doubles: numbers(Tag::GeoDoubleParamsTag)?,
        geo_keys: decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
        geo_ascii: text(decoder, Tag::GeoAsciiParamsTag)?,
    };
    Ok(Some(place.with_area_pixels()))
}

fn scale(layout: &Layout, place: Option<&Georeference>, metadata: &str, warnings: &mut Vec<String>) -> Scale {
    let number = |role| band_item(metadata, role)?.parse::<f64>().ok().filter(|value| value.is_finite());
    let factor = number("scale").filter(|&factor| factor > 0.0 && factor != 1.0);
    if let Some(offset) = number("offset").filter(|&offset| offset != 0.0) {
        warnings.push(format!("The file adds {offset} to every height; that offset was not applied."));
    }
    let stated = band_item(metadata, "unittype").and_then(named_unit_m).or_else(|| place?.height_unit_m());
    let is_picture = place.is_none() && stated.is_none() && factor.is_none();
    match layout.sample_type {
        SampleType::U8 if is_picture => return Scale::Stated(HeightUnit::Levels { full_scale: 255 }),
        SampleType::U16 if is_picture => return Scale::Stated(HeightUnit::Levels { full_scale: 65535 }),
        _ if is_picture => return Scale::Unstated,
        SampleType::U8 | SampleType::I8 if layout.bands < 3 => warnings.push(terraces(8)),
        _ => {}
    }
    let metres = stated.unwrap_or_else(|| match place.and_then(Georeference::map_unit) {
        Some(MapUnit::Metres(metres)) if (metres - FOOT_M).abs() < 1e-4 => {
            warnings
                .push("The map is in feet and the heights name no unit, so they were taken as feet.".into());
            metres
        }
        _ => 1.0,
    });
    Scale::Stated(HeightUnit::Metres(metres * factor.unwrap_or(1.0)))
}

/// The first band's value in GDAL's `<Item name="SCALE" sample="0" role="scale">0.1</Item>` list.
fn band_item<'a>(metadata: &'a str, role: &str) -> Option<&'a str> {
    let role = format!("role=\"{role}\"");
    metadata.split("<Item").find_map(|item| {
        let (attributes, rest) = item.split_once('>')?;
        let (value, _) = rest.split_once('<')?;
        (attributes.contains(&role) && attributes.contains("sample=\"0\"")).then_some(value.trim())
    })
}

fn named_unit_m(name: &str) -> Option<f64> {
    match name.to_ascii_lowercase().as_str() {
        "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
        "dm" | "decimetre" | "decimeter" => Some(0.1),
        "cm" | "centimetre" | "centimeter" => Some(0.01),
        "mm" | "millimetre" | "millimeter" => Some(0.001),
        "ft" | "foot" | "feet" => Some(FOOT_M),
        "us survey foot" | "us survey feet" | "ftus" | "us-ft" | "foot_us" => Some(SURVEY_FOOT_M),
        _ => None,
    }
}
