//! What a TIFF's samples mean: their place and their unit.

use tiff::tags::Tag;

use super::decoder::{Decoder, text};
use super::layout::Layout;
use crate::FormatError;
use crate::elevation::crs::named_unit_m;
use crate::elevation::georeference::Georeference;
use crate::readers::description::{Description, Values, terraces};
use crate::readers::sample_type::SampleType;

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub(super) fn describe(decoder: &mut Decoder, layout: &Layout) -> Result<Description, FormatError> {
    let place = georeference(decoder)?;
    let values = match layout.sample_type {
        _ if place.is_some() => Values::Heights,
        SampleType::U8 => Values::Levels { full_scale: 255 },
        SampleType::U16 => Values::Levels { full_scale: 65535 },
        _ => Values::Numbers,
    };
    let is_terraced = place.is_some() && layout.sample_type.bytes() == 1 && layout.bands < 3;
    let metadata = text(decoder, GDAL_METADATA)?;
    let number = |role| band_item(&metadata, role)?.parse().ok();
    Ok(Description {
        void: text(decoder, Tag::GdalNodata)?.trim().parse().ok(),
        scale: number("scale"),
        offset: number("offset"),
        unit_m: band_item(&metadata, "unittype").and_then(named_unit_m),
        place,
        warnings: Vec::from_iter(is_terraced.then(|| terraces(8))),
        ..Description::of(values)
    })
}

pub(super) fn georeference(decoder: &mut Decoder) -> Result<Option<Georeference>, FormatError> {
    let mut numbers = |tag| -> Result<Vec<f64>, FormatError> {
        Ok(decoder.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?.unwrap_or_default())
    };
    let step = numbers(Tag::ModelPixelScaleTag)?;
    let tie = numbers(Tag::ModelTiepointTag)?;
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
        system: None,
    };
    Ok(Some(place.with_area_pixels()))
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
