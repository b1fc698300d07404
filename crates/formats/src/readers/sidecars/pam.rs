//! GDAL's `.aux.xml`, which holds whatever a format has no room for.

use roxmltree::{Document, Node};

use super::prj;
use crate::elevation::crs::named_unit_m;
use crate::readers::description::Description;

/// Says whether it held anything of use: most hold only statistics.
pub(super) fn read(text: &str, description: &mut Description) -> Result<bool, String> {
    if text.trim().is_empty() {
        return Ok(false);
    }
    let document = Document::parse(text).map_err(|error| error.to_string())?;
    let dataset = document.root_element();
    let mut is_used = false;
    if let Some(text) = content(dataset, "GeoTransform") {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let transform = numbers.and_then(|numbers| numbers.try_into().ok());
        description.place.get_or_insert_default().transform =
            transform.ok_or("its GeoTransform is not six numbers")?;
        is_used = true;
    }
    if let Some(wkt) = content(dataset, "SRS").filter(|wkt| !wkt.is_empty() && description.place.is_some()) {
        // The file's own keys may give the unit of height, and are about to be replaced.
        let own_unit = description.place.as_ref().and_then(|place| place.height_unit_m());
        is_used |= prj::read(wkt, description)?;
        description.unit_m = description.unit_m.or(own_unit);
    }
    let is_first_band =
        |node: &Node| node.has_tag_name("PAMRasterBand") && node.attribute("band") == Some("1");
    let Some(band) = dataset.children().find(is_first_band) else { return Ok(is_used) };
    let number = |name| {
        let parse = |text: &str| text.parse::<f64>().map_err(|_| format!("its {name} is not a number"));
        content(band, name).map(parse).transpose()
    };
    for (field, value) in [
        (&mut description.void, number("NoDataValue")?),
        (&mut description.scale, number("Scale")?),
        (&mut description.offset, number("Offset")?),
        (&mut description.unit_m, content(band, "UnitType").and_then(named_unit_m)),
    ] {
        is_used |= value.is_some();
        *field = value.or(*field);
    }
    Ok(is_used)
}

fn content<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    parent.children().find(|child| child.has_tag_name(name))?.text().map(str::trim)
}
