//! Carries the rivers and lakes that the user saw over to the same land at another size.

use crate::math::{mix, saturate};
use crate::{Ground, Heightfield};

/// The land round the water is that of `seen` too, or the water would not fit it.
pub(crate) fn with_water_of(mut ground: Ground, seen: &Ground) -> Ground {
    /// In squares: how far beyond the water the one land turns into the other.
    const FADING: f32 = 4.0;
    let Some(channels) = &seen.waters.channels else { return ground };
    let (grid, [columns, rows]) = (channels.grid, channels.grid.sides());
    let is_wet = Heightfield::from_fn(grid, |column, row, _| {
        let square = (row.min(rows - 2) * (columns - 1) + column.min(columns - 2)) as usize;
        f32::from(channels.heads[square] != 0 || channels.lake_numbers[square] != 0)
    });
    let near = is_wet.blurred(FADING * grid.cell.max_element());
    let own = ground.land.grid;
    ground.land.update(|height, sample| {
        let place = own.position_of(sample);
        match saturate(near.height(place) * 6.0 - 0.1) {
            0.0 => height,
            share => mix(height, seen.land.height(place), share),
        }
    });
    Ground { waters: seen.waters.clone(), ..ground }
}
