//! Points, lines and outlines from GPX and GeoJSON, brought into the scene's metres and cut to the land.

mod fit;
mod geojson;
mod gpx;
mod shape;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::elevation::coordinates::{CoordinateSystem, LatLon};
use crate::error::FormatError;
use crate::locator::Footprint;
use crate::text;
pub use shape::{Figure, Shape, Shapes};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShapesRequest {
    pub land: Footprint,
    /// A line with more points keeps those that matter most to its course.
    pub most_points: usize,
    /// In metres: how far it may stray from the file's, even with fewer.
    pub tolerance: f64,
    /// Names or overrules the file's coordinate system.
    pub system: Option<String>,
}

/// At least one, or an error.
pub fn read_shapes(request: &ShapesRequest, bytes: &[u8]) -> Result<Shapes, FormatError> {
    let text = text::decode(bytes);
    let mut read = Shapes::default();
    let mut named = None;
    match text.trim_start() {
        "" => return Err(FormatError::Empty),
        xml if xml.starts_with('<') => read.shapes = gpx::read(xml)?,
        json if json.starts_with('{') => (read, named) = geojson::read(json)?,
        _ => return Err(FormatError::foreign_shapes("neither GPX nor GeoJSON")),
    }
    read.shapes.retain(|shape| !shape.points.is_empty());
    let Some(&first) = read.shapes.first().and_then(|shape| shape.points.first()) else {
        return Err(FormatError::Options("the file holds no points, lines or outlines".into()));
    };
    let system =
        request.system.as_ref().or(named.as_ref()).map(|name| CoordinateSystem::parse(name)).transpose()?;
    let is_degrees = |[x, y]: &[f64; 2]| x.abs() <= 360.0 && y.abs() <= 90.0;
    // A drawing in the land's own projection is often saved with no word of it.
    let is_on_own_map =
        system.is_none() && !read.shapes.iter().flat_map(|shape| &shape.points).all(is_degrees);
    let locator = request.land.on_globe();
    if !request.land.is_on_a_map() || (locator.is_none() && !is_on_own_map) {
        let cause =
            "this land has no known place on the globe; import a survey that has one, or give it with crs=";
        return Err(FormatError::Options(cause.into()));
    }
    let lat_lon = |[x, y]: [f64; 2]| match &system {
        Some(system) => system.to_lat_lon([x, y]),
        None => (!is_on_own_map).then_some(LatLon { latitude: y, longitude: x }),
    };
    let place = |position: [f64; 2]| match is_on_own_map {
        true => request.land.from_map(position),
        false => locator.as_ref()?.place(lat_lon(position)?),
    };

    let reach = DVec2::from(request.land.extent) * 0.5;
    let mut shapes = Vec::new();
    let mut cut = 0;
    for shape in &read.shapes {
        let points = Vec::from_iter(shape.points.iter().filter_map(|&point| place(point)));
        let is_whole =
            points.len() == shape.points.len() && points.iter().all(|at| at.abs().cmple(reach).all());
        cut += usize::from(!is_whole);
        let pieces = fit::to_land(shape.figure, &points, reach, request.tolerance, request.most_points);
        shapes.extend(pieces.map(|piece| Shape {
            figure: shape.figure,
            name: shape.name.clone(),
            points: piece.into_iter().map(Into::into).collect(),
        }));
    }
    if shapes.is_empty() && cut == 0 {
        return Err(FormatError::Options("its lines and outlines are too small to show on this land".into()));
    } else if shapes.is_empty() {
        let place = lat_lon(first).map_or(format!("{} {}", first[0], first[1]), |at| at.to_string());
        return Err(request.land.missed_by("drawing", &place));
    } else if cut > 0 {
        let count = read.shapes.len();
        read.warnings
            .push(format!("what lies beyond the land was cut off, from {cut} of the file's {count} shapes"));
    }
    Ok(Shapes { shapes, ..read })
}
