//! How to know a GSI tile, and where it lies.

use std::f64::consts::PI;

use crate::elevation::crs::Ellipsoid;
use crate::elevation::geokeys::{MODEL_PROJECTED, MODEL_TYPE, PROJECTED_SYSTEM};
use crate::elevation::georeference::Georeference;
use crate::text;

pub(in crate::readers) const SIDE: usize = 256;

/// Metres, or NaN for the `e` of a void.
pub(super) fn height(word: &str) -> Option<f32> {
    match word.trim() {
        "e" => Some(f32::NAN),
        number => number.parse().ok(),
    }
}

/// Whether the first line is a row of a text tile.
pub(in crate::readers) fn is_text(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(32 * SIDE)]);
    let first = text::lines(&start).next().map_or("", |(_, line)| line);
    first.split(',').count() == SIDE && first.split(',').all(|word| height(word).is_some())
}

/// From the zoom, column and row that end a path such as `14/14547/6463.txt` or `dem_14_14547_6463.png`.
pub(in crate::readers) fn place(path: &str) -> Option<Georeference> {
    let mut numbers =
        path.rsplit_once('.')?.0.rsplit(['/', '\\', '_', '-']).map(|word| word.parse::<u32>().ok());
    let [row, column, zoom] = [numbers.next()??, numbers.next()??, numbers.next()??];
    let tiles = f64::from(1_u32.checked_shl(zoom)?);
    let [x, y] = [column, row].map(|index| f64::from(index) / tiles);
    // As shares of the world's map. Numbers that lead elsewhere mean something else, such as a date.
    let is_in_japan = x < 0.94 && x + 1.0 / tiles > 0.83 && y < 0.45 && y + 1.0 / tiles > 0.34;
    let world = 2.0 * PI * Ellipsoid::WGS84.radius;
    let cell = world / tiles / SIDE as f64;
    let transform = [(x - 0.5) * world, cell, 0.0, (0.5 - y) * world, 0.0, -cell];
    let keys = [(MODEL_TYPE, MODEL_PROJECTED), (PROJECTED_SYSTEM, 3857)];
    is_in_japan.then(|| Georeference::new(transform).with_codes(&keys))
}
