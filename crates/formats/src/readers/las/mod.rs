//! LAS and LAZ point clouds, whose ground points become a grid.

mod compressed;
mod ground_filter;
mod header;

use super::description::{Description, Values};
use super::points::{self, Pick};
use super::rows::{Request, Rows};
use super::sidecars::prj;
use crate::FormatError;
use crate::elevation::georeference::Georeference;
use ground_filter::GroundFilter;
use header::{Header, TRUNCATED};

const UNCLASSIFIED: &str = "No point is classed as ground, so the lowest return in each cell was used; roofs and thick woods remain.";

pub(super) fn read<'a>(bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let header = Header::read(bytes)?;
    let filter = if header.is_compressed {
        compressed::read_points(bytes, &header)?
    } else {
        read_points(bytes, &header)?
    };
    let mut description = describe(&header);
    description.warnings.extend((!filter.is_ground).then(|| UNCLASSIFIED.into()));
    let Header { scale, offset, .. } = header;
    let points = filter
        .points
        .iter()
        .map(|stored| [0, 1, 2].map(|axis| f64::from(stored[axis]) * scale[axis] + offset[axis]));
    points::grid(points, if filter.is_ground { Pick::Mean } else { Pick::Lowest }, description, request)
}

fn read_points(file: &[u8], header: &Header) -> Result<GroundFilter, FormatError> {
    let records = file[header.start..].chunks_exact(header.point_bytes);
    if (records.len() as u64) < header.count {
        return Err(TRUNCATED);
    }
    let mut filter = GroundFilter::default();
    records.take(header.count as usize).try_for_each(|record| filter.add(record, header.point_format))?;
    Ok(filter)
}

/// The coordinate system is well-known text, or else the three tags of a GeoTIFF.
fn describe(header: &Header) -> Description {
    let record = |number| header.record("LASF_Projection", number).unwrap_or_default();
    let text = |number| String::from_utf8_lossy(record(number)).trim_end_matches('\0').to_owned();
    let place = Georeference {
        geo_keys: record(34735).as_chunks().0.iter().copied().map(u16::from_le_bytes).collect(),
        geo_doubles: record(34736).as_chunks().0.iter().copied().map(f64::from_le_bytes).collect(),
        geo_ascii: text(34737).replace('\0', "|"),
        ..Default::default()
    };
    let keys_unit_m = place.height_unit_m();
    let mut description =
        Description { place: Some(place.with_area_pixels()), ..Description::of(Values::Heights) };
    let wkt = text(2112);
    if wkt.contains('[')
        && let Err(cause) = prj::read(&wkt, &mut description)
    {
        description.warnings.push(format!("The file's coordinate system was ignored: {cause}."));
    }
    description.unit_m = description.unit_m.or(keys_unit_m);
    description
}
