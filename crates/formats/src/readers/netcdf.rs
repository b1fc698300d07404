//! NetCDF grids, classic or version 4: those of the CF and COARDS conventions, such as GEBCO and ETOPO, and old GMT.

use netcdf_reader::{Error, NcFile, NcOpenOptions, NcSliceInfo, NcSliceInfoElem, NcType, NcVariable};

use super::description::{Description, Values, WGS84_KEYS};
use super::rows::{LONGEST_SIDE, Request, Rows};
use super::sidecars::prj;
use crate::FormatError;
use crate::elevation::crs::named_unit_m;
use crate::elevation::georeference::Georeference;
use crate::text::quoted;

const FORMAT: &str = "NetCDF file";
/// How many samples are decoded at a time.
const BATCH: u64 = 1 << 22;
/// What the heights are called in a file of several grids, the likeliest first.
const HEIGHT_NAMES: [&str; 10] =
    ["elevation", "z", "band1", "height", "altitude", "topo", "dem", "elev", "surface", "bathymetry"];

/// How a variable's values make rows.
enum AxisOrder {
    /// Its last two dimensions are y and x.
    Rows,
    /// They are x and y.
    Columns,
    /// Old GMT has one dimension, of row after row.
    Flat,
}

pub(super) fn read<'a>(bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let options = NcOpenOptions { max_read_bytes: 8 * BATCH as usize, ..Default::default() };
    let file = NcFile::from_bytes_with_options(bytes, options)?;
    let mut description = Description::of(Values::Numbers);
    let (variable, shape, size @ [width, height]) = match file.variable("z") {
        Ok(z) if z.ndim() == 1 && file.variable("x_range").is_ok() => {
            (z, AxisOrder::Flat, old_gmt_grid(&file, z, &mut description)?)
        }
        _ => {
            let variable = heights(&file, &mut description.warnings)?;
            let (shape, size) = grid(&file, variable, &mut description)?;
            (variable, shape, size)
        }
    };
    let voids = ["_FillValue", "missing_value"].map(|name| number(variable, name));
    description.scale = number(variable, "scale_factor");
    description.offset = number(variable, "add_offset");
    description.unit_m = named_unit_m(&word(variable, "units")).or(description.unit_m);
    if word(variable, "positive") == "down" {
        description.unit_m = Some(-description.unit_m.unwrap_or(1.0).abs());
    }
    // The classic format has only signed integers.
    let wrap = match variable.dtype() {
        NcType::Byte if word(variable, "_Unsigned") == "true" => 256.0,
        NcType::Short if word(variable, "_Unsigned") == "true" => 65_536.0,
        _ => 0.0,
    };
    let sample = |&stored: &f64| {
        let value = if stored < 0.0 { stored + wrap } else { stored } as f32;
        let is_void = voids.iter().flatten().any(|&void| void == stored || void as f32 == value);
        if is_void { f32::NAN } else { value }
    };

    let mut rows = Rows::new(size, description, request)?;
    let batch = BATCH / width;
    let span = |start, end| NcSliceInfoElem::Slice { start, end, step: 1 };
    for first in (0..height).step_by(batch as usize) {
        let end = height.min(first + batch);
        let mut selections = vec![NcSliceInfoElem::Index(0); variable.ndim().saturating_sub(2)];
        selections.extend(match shape {
            AxisOrder::Rows => vec![span(first, end), span(0, width)],
            AxisOrder::Columns => vec![span(0, width), span(first, end)],
            AxisOrder::Flat => vec![span(first * width, end * width)],
        });
        let values = file.read_variable_slice_as_f64(variable.name(), &NcSliceInfo { selections })?;
        let values = if matches!(shape, AxisOrder::Columns) { values.reversed_axes() } else { values };
        let mut samples = Vec::from_iter(values.iter().map(sample));
        if samples.len() as u64 != (end - first) * width {
            return Err(FormatError::Truncated { format: FORMAT });
        }
        samples.chunks_exact_mut(width as usize).try_for_each(|row| rows.push(row))?;
    }
    Ok(rows)
}

/// The variable that most likely holds them.
fn heights<'f>(file: &'f NcFile, warnings: &mut Vec<String>) -> Result<&'f NcVariable, FormatError> {
    let is_grid = |variable: &&NcVariable| {
        let name = variable.name().to_ascii_lowercase();
        matches!(variable.shape()[..], [.., down, across] if down.min(across) >= 2)
            && !matches!(variable.dtype(), NcType::Char | NcType::String)
            && !word(variable, "units").starts_with("degree")
            && !["bnds", "bounds"].iter().any(|ending| name.ends_with(ending))
    };
    let grids = Vec::from_iter(file.variables()?.iter().filter(is_grid));
    let rank = |variable: &&&NcVariable| {
        let by_name = HEIGHT_NAMES.iter().position(|name| name.eq_ignore_ascii_case(variable.name()));
        (by_name.unwrap_or(usize::MAX), named_unit_m(&word(variable, "units")).is_none())
    };
    let none = || FormatError::convertible("a NetCDF or HDF5 file with no grid at its top level");
    let chosen = *grids.iter().min_by_key(rank).ok_or_else(none)?;
    let name = quoted(chosen.name());
    if grids.len() > 1 {
        warnings.push(format!("The file has {} grids; {name} was used.", grids.len()));
    }
    if chosen.shape().iter().rev().skip(2).any(|&layers| layers > 1) {
        warnings.push(format!("{name} has several times or layers; the first was used."));
    }
    Ok(chosen)
}

/// Places a variable by the coordinates of its last two dimensions.
fn grid(
    file: &NcFile,
    variable: &NcVariable,
    description: &mut Description,
) -> Result<(AxisOrder, [u64; 2]), FormatError> {
    let [.., slow, fast] = variable.dimensions() else { return Err(FormatError::Unknown) };
    let coordinates = |name: &str| file.variable(name).ok().filter(|variable| variable.ndim() == 1);
    let is_northward = ["y", "lat", "latitude", "northing"]
        .contains(&fast.name.to_ascii_lowercase().as_str())
        || coordinates(&fast.name)
            .is_some_and(|axis| word(axis, "axis") == "y" || word(axis, "units").ends_with("north"));
    let (shape, x, y) =
        if is_northward { (AxisOrder::Columns, slow, fast) } else { (AxisOrder::Rows, fast, slow) };
    let size = [x.size, y.size];
    let axes = coordinates(&x.name).zip(coordinates(&y.name));
    // A grid that is too large is about to be refused.
    let Some((x, y)) = axes.filter(|_| x.size.max(y.size) <= LONGEST_SIDE) else { return Ok((shape, size)) };
    let [mut west, across] = edge_and_step(file, x, size[0])?;
    let [first_edge, down] = edge_and_step(file, y, size[1])?;
    let is_longitude = |text: &str| text.starts_with("lon") || text.starts_with("degree");
    if is_longitude(&x.name().to_ascii_lowercase())
        || ["units", "long_name"].iter().any(|name| is_longitude(&word(x, name)))
    {
        description.implied_keys = WGS84_KEYS.into();
        west -= if west.min(west + across * size[0] as f64) >= 180.0 { 360.0 } else { 0.0 };
    }
    let transform = [west, across, 0.0, first_edge, 0.0, down];
    description.place = Some(Georeference::new(transform));
    let wkt = file.variables()?.iter().chain([variable]).find_map(|holder| {
        ["crs_wkt", "spatial_ref", "esri_pe_string"]
            .iter()
            .find_map(|name| holder.attribute(name)?.value.as_string())
    });
    if let Some(Err(cause)) = wkt.map(|wkt| prj::read(wkt.trim_end_matches('\0'), description)) {
        description.warnings.push(format!("The file's coordinate system was ignored: {cause}."));
    }
    // Coordinates may be kilometres on a map in metres.
    if named_unit_m(&word(x, "units")) == Some(1000.0) {
        let factor = 1000.0 / description.stated_crs().map_or(1.0, |crs| crs.unit);
        description.place.iter_mut().for_each(|place| place.transform = transform.map(|term| term * factor));
    }
    Ok((shape, size))
}

/// Where the first of `count` cells begins, and how far apart they are.
fn edge_and_step(file: &NcFile, axis: &NcVariable, count: u64) -> Result<[f64; 2], FormatError> {
    let centres = values(file, axis.name(), count)?;
    let (first, last) = (centres[0], centres[centres.len() - 1]);
    let step = (last - first) / (count - 1) as f64;
    let rounding = if *axis.dtype() == NcType::Float {
        first.abs().max(last.abs()) * f64::from(f32::EPSILON)
    } else {
        0.0
    };
    let is_in_step = |(at, centre): (usize, &f64)| {
        (first + at as f64 * step - centre).abs() <= step.abs() / 4.0 + rounding
    };
    if !centres.iter().enumerate().all(is_in_step) {
        let cause = format!("its {} is unevenly spaced; resample it to a regular grid", quoted(axis.name()));
        return Err(FormatError::unsupported(FORMAT, cause));
    }
    Ok([first - step / 2.0, step])
}

/// GMT 3 gives ranges and counts in place of coordinates, and starts in the north.
fn old_gmt_grid(
    file: &NcFile,
    z: &NcVariable,
    description: &mut Description,
) -> Result<[u64; 2], FormatError> {
    let [x, y, counts] =
        [values(file, "x_range", 2)?, values(file, "y_range", 2)?, values(file, "dimension", 2)?];
    let size = [counts[0] as u64, counts[1] as u64];
    if z.shape() != [size[0].saturating_mul(size[1])] {
        return Err(FormatError::damaged(FORMAT, "its dimensions do not match its number of heights"));
    }
    // The ranges reach the cells' edges, or only their centres.
    let margin = if number(z, "node_offset") == Some(1.0) { 0.0 } else { 0.5 };
    let across = (x[1] - x[0]) / (counts[0] - 2.0 * margin);
    let down = (y[1] - y[0]) / (counts[1] - 2.0 * margin);
    let transform = [x[0] - margin * across, across, 0.0, y[1] + margin * down, 0.0, -down];
    description.place = Some(Georeference::new(transform));
    let unit = word(file.variable("x_range")?, "units");
    if unit.contains("lon") || unit.contains("deg") {
        description.implied_keys = WGS84_KEYS.into();
    }
    Ok(size)
}

/// All of a variable that must be a list of this length.
fn values(file: &NcFile, name: &str, count: u64) -> Result<Vec<f64>, FormatError> {
    let fault = || FormatError::damaged(FORMAT, format!("its {} is not {count} numbers", quoted(name)));
    if file.variable(name)?.shape() != [count] {
        return Err(fault());
    }
    let values = Vec::from_iter(file.read_variable_unpacked(name)?);
    if values.len() as u64 == count { Ok(values) } else { Err(fault()) }
}

fn number(variable: &NcVariable, attribute: &str) -> Option<f64> {
    variable.attribute(attribute)?.value.as_f64()
}

/// In lower case, and empty if it is absent.
fn word(variable: &NcVariable, attribute: &str) -> String {
    let text = variable.attribute(attribute).and_then(|attribute| attribute.value.as_string());
    text.unwrap_or_default().trim_matches(|letter| letter <= ' ').to_ascii_lowercase()
}

impl From<Error> for FormatError {
    fn from(error: Error) -> Self {
        match error {
            Error::UnexpectedEof { .. } => Self::Truncated { format: FORMAT },
            Error::UnsupportedFeature(cause) => {
                Self::convertible(format!("NetCDF of a kind that is not read ({cause})"))
            }
            // The crate does not export the type that would tell damage from a filter that it lacks.
            Error::Hdf5(cause) => Self::convertible(format!(
                "NetCDF-4 or HDF5 that is damaged or of a kind that is not read ({cause})"
            )),
            other => Self::damaged(FORMAT, other),
        }
    }
}
