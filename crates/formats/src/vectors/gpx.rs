//! GPX: tracks, routes and waypoints.

use roxmltree::{Document, Node};

use super::shape::{Figure, Shape};
use crate::error::FormatError;

fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.tag_name().name() == tag)
}

/// With each point as its longitude and latitude.
pub(super) fn read(text: &str) -> Result<Vec<Shape>, FormatError> {
    let document = Document::parse(text).map_err(|error| FormatError::damaged("GPX", error))?;
    let root = document.root_element();
    match root.tag_name().name() {
        "gpx" => {}
        "kml" => return Err(FormatError::foreign_shapes("KML")),
        _ => return Err(FormatError::foreign_shapes("XML, but not GPX")),
    }
    let point = |node: Node| {
        let degrees = |name, most: f64| {
            // Some programs write the decimal comma of their user's language.
            let number =
                node.attribute(name).and_then(|text| text.trim().replace(',', ".").parse::<f64>().ok());
            number.filter(|number| number.abs() <= most).ok_or_else(|| {
                let line = document.text_pos_at(node.range().start).row;
                FormatError::damaged("GPX", format!("the point on line {line} has no {name} within ±{most}°"))
            })
        };
        Ok::<_, FormatError>([degrees("lon", 180.0)?, degrees("lat", 90.0)?])
    };
    let name = |node| Some(children(node, "name").next()?.text()?.trim().to_owned());
    let mut shapes = Vec::new();
    let segments = children(root, "trk")
        .flat_map(|track| children(track, "trkseg").map(move |own| (track, own, "trkpt")));
    for (named, holder, tag) in segments.chain(children(root, "rte").map(|route| (route, route, "rtept"))) {
        let points = children(holder, tag).map(point).collect::<Result<_, _>>()?;
        shapes.push(Shape { figure: Figure::Line, name: name(named), points });
    }
    for waypoint in children(root, "wpt") {
        shapes.push(Shape { figure: Figure::Point, name: name(waypoint), points: vec![point(waypoint)?] });
    }
    Ok(shapes)
}
