//! Makes a grid of a list of points. Those that already lie on one keep it, and their exact heights.

mod cells;
mod lattice;
mod spacing;

use super::description::Description;
use super::rows::{MOST_SAMPLES, Request, Rows, is_usual_void};
use crate::FormatError;
use cells::Cells;
pub(super) use cells::Pick;
use lattice::Axis;

/// No map's coordinates are larger, and no survey is smaller across.
const FARTHEST: f64 = 1e10;
const NARROWEST: f64 = 1e-6;
/// Points lie on a grid if they fill this share of its cells, where there are any. Otherwise they are only rounded.
const LEAST_FILL: f64 = 0.4;

/// `points` are x, y and a height, which is NaN for a void. `description` gains the grid's transform.
pub(super) fn grid<'a>(
    points: impl Iterator<Item = [f64; 3]> + Clone,
    pick: Pick,
    mut description: Description,
    request: &Request<'a, '_>,
) -> Result<Rows<'a>, FormatError> {
    let (count, bounds) = count_and_bounds(points.clone())?;
    let along = |axis: usize| Axis::through(points.clone().map(|point| point[axis]));
    let lattice = along(0).and_then(|x| Some([x, along(1)?]));
    let lattice = lattice.filter(|[x, y]| x.count as u64 * y.count as u64 <= MOST_SAMPLES);
    if let Some(axes) = lattice.filter(|[x, y]| count as f64 >= LEAST_FILL * (x.count * y.count) as f64) {
        return on_lattice(points, axes, description, request);
    }
    let spacing = spacing::mean_spacing(points.clone(), count, bounds)?;
    // A corridor or an island fills little of its bounds. Blocks overstate its area, hence the half.
    if let Some(axes) = lattice.filter(|[x, y]| x.step * y.step >= LEAST_FILL / 2.0 * spacing * spacing) {
        return on_lattice(points, axes, description, request);
    }

    // About nine cells in ten then hold a point, even of a random scatter. Under trees, more are needed.
    let axes @ [x, y] = spacing::cells(bounds, spacing * if pick == Pick::Mean { 1.5 } else { 2.5 });
    description.warnings.push(format!(
        "The {count} points are scattered, and were gathered into cells {} wide.",
        x.step as f32
    ));
    let mut rows = rows(axes, description, request)?;
    // A marker must not be averaged with heights.
    let marker = request.options.nodata.map(|marker| marker as f32);
    let is_void =
        |height: f32| Some(height) == marker || (is_usual_void(height) && !marker.is_some_and(f32::is_nan));
    let heights = points.filter(|point| (point[2] as f32).is_finite() && !is_void(point[2] as f32));
    let cells = Cells::gather(heights, axes, pick).ok_or(no_room(axes))?;
    for row in (0..y.count).rev() {
        rows.push(&mut Vec::from_iter((0..x.count).map(|column| cells.height(column, row))))?;
    }
    Ok(rows)
}

fn count_and_bounds(points: impl Iterator<Item = [f64; 3]>) -> Result<(usize, spacing::Bounds), FormatError> {
    let mut count = 0;
    let mut bounds = [[f64::MAX, f64::MIN]; 2];
    for point in points {
        count += 1;
        for (range, coordinate) in bounds.iter_mut().zip(point) {
            if !(-FARTHEST..FARTHEST).contains(&coordinate) {
                return Err(FormatError::Ungriddable(format!("{coordinate:e} is no coordinate on a map")));
            }
            *range = [range[0].min(coordinate), range[1].max(coordinate)];
        }
    }
    match count {
        0 => Err(FormatError::Ungriddable("there are none".into())),
        _ if bounds.iter().any(|[low, high]| high - low < NARROWEST * high.abs().max(1e3) / 1e3) => {
            Err(FormatError::Ungriddable("they all lie in one row or column".into()))
        }
        _ => Ok((count, bounds)),
    }
}

fn on_lattice<'a>(
    points: impl Iterator<Item = [f64; 3]>,
    axes @ [x, y]: [Axis; 2],
    description: Description,
    request: &Request<'a, '_>,
) -> Result<Rows<'a>, FormatError> {
    let mut rows = rows(axes, description, request)?;
    let mut heights = Vec::new();
    heights.try_reserve_exact(x.count * y.count).map_err(|_| no_room(axes))?;
    heights.resize(x.count * y.count, f32::NAN);
    let mut disputed = 0;
    for point in points {
        let (kept, height) =
            (&mut heights[y.locate(point[1]).0 * x.count + x.locate(point[0]).0], point[2] as f32);
        disputed += usize::from((*kept - height).abs() > 0.0);
        // Where tiles overlap, one may have a marker and the other a height.
        if kept.is_nan()
            || (!height.is_nan() && (is_usual_void(height), height) < (is_usual_void(*kept), *kept))
        {
            *kept = height;
        }
    }
    rows.warn(
        (disputed > 0).then(|| {
            format!("Some places have more than one height ({disputed} extra); the lowest was used.")
        }),
    );
    heights.chunks_exact_mut(x.count).rev().try_for_each(|row| rows.push(row))?;
    Ok(rows)
}

fn rows<'a>(
    [x, y]: [Axis; 2],
    mut description: Description,
    request: &Request<'a, '_>,
) -> Result<Rows<'a>, FormatError> {
    let north = y.first + (y.count as f64 - 0.5) * y.step;
    description.place.get_or_insert_default().transform =
        [x.first - x.step / 2.0, x.step, 0.0, north, 0.0, -y.step];
    Rows::new([x.count as u64, y.count as u64], description, request)
}

fn no_room([x, y]: [Axis; 2]) -> FormatError {
    FormatError::TooLarge { width: x.count as u64, height: y.count as u64, limit: "the free memory" }
}
