//! GeoJSON (RFC 7946), and the `crs` member of its first version, which GDAL and QGIS still write.

use serde_json::Value;

use super::shape::{Figure, Shape, Shapes};
use crate::error::FormatError;

/// With the coordinate system that the file names, if that is not the usual degrees.
pub(super) fn read(text: &str) -> Result<(Shapes, Option<String>), FormatError> {
    let root: Value = serde_json::from_str(text).map_err(|error| FormatError::damaged("GeoJSON", error))?;
    let mut shapes = Vec::new();
    let mut holes = 0;
    gather(&root, None, &mut shapes, &mut holes)?;
    let name = root["crs"]["properties"]["name"].as_str().filter(|name| !name.ends_with("CRS84"));
    let system = name.and_then(|name| name.rsplit(':').next()).map(|code| format!("EPSG:{code}"));
    let warnings =
        Vec::from_iter((holes > 0).then(|| format!("an outline has no holes, so {holes} were filled")));
    Ok((Shapes { shapes, warnings }, system))
}

fn list(value: &Value) -> Result<&[Value], FormatError> {
    let items = value.as_array().map(Vec::as_slice);
    items.ok_or_else(|| FormatError::damaged("GeoJSON", "a list of features or of positions is missing"))
}

fn positions(items: &[Value]) -> Result<Vec<[f64; 2]>, FormatError> {
    let position = |item: &Value| Some([item[0].as_f64()?, item[1].as_f64()?]);
    let all = items.iter().map(position).collect::<Option<_>>();
    all.ok_or_else(|| FormatError::damaged("GeoJSON", "a position is not a list of two numbers"))
}

fn gather(
    value: &Value,
    name: Option<&str>,
    shapes: &mut Vec<Shape>,
    holes: &mut usize,
) -> Result<(), FormatError> {
    let kind = value["type"].as_str().unwrap_or_default();
    let coordinates = &value["coordinates"];
    let parts =
        if kind.starts_with("Multi") { list(coordinates)? } else { std::slice::from_ref(coordinates) };
    for part in parts {
        let (figure, points) = match kind.trim_start_matches("Multi") {
            "FeatureCollection" | "GeometryCollection" => {
                let members = &value[if kind == "FeatureCollection" { "features" } else { "geometries" }];
                return list(members)?.iter().try_for_each(|member| gather(member, name, shapes, holes));
            }
            "Feature" if value["geometry"].is_null() => return Ok(()),
            "Feature" => {
                let mut properties = value["properties"].as_object().into_iter().flatten();
                let is_name = |key: &str| ["name", "title"].iter().any(|word| key.eq_ignore_ascii_case(word));
                let name = properties.find_map(|(key, text)| text.as_str().filter(|_| is_name(key)));
                return gather(&value["geometry"], name, shapes, holes);
            }
            "Point" => (Figure::Point, std::slice::from_ref(part)),
            "LineString" => (Figure::Line, list(part)?),
            "Polygon" => {
                let Some((outer, inner)) = list(part)?.split_first() else { continue };
                *holes += inner.len();
                (Figure::Outline, list(outer)?)
            }
            "Topology" => return Err(FormatError::foreign_shapes("TopoJSON")),
            _ => return Err(FormatError::foreign_shapes("JSON, but not GeoJSON")),
        };
        shapes.push(Shape { figure, name: name.map(str::to_owned), points: positions(points)? });
    }
    Ok(())
}
