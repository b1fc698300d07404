//! Ground as an engine builds it, in the scene's axes and metres.

use burysu_scatter::Surface;
use glam::{DVec2, DVec3, UVec2};

pub(crate) struct EngineTerrain {
    pub sides: [u32; 2],
    pub cell: DVec2,
    /// Where the engine puts the north-west corner, as x and z.
    pub corner: DVec2,
    /// Row by row from the north.
    pub heights: Vec<f32>,
    /// Metres from one level that the file can store to the next; 0 for floats.
    pub step: f64,
    /// Whether cells are split from north-west to south-east, and not as the scene's are.
    pub is_split_from_north_west: bool,
}

impl EngineTerrain {
    pub fn diagonal(&self) -> &'static str {
        if self.is_split_from_north_west { "north_west_to_south_east" } else { "north_east_to_south_west" }
    }

    fn cells(&self) -> DVec2 {
        UVec2::from(self.sides).as_dvec2() - 1.0
    }

    pub fn extent(&self) -> DVec2 {
        self.cells() * self.cell
    }

    /// Where the engine puts the scene's origin.
    pub fn centre(&self) -> DVec3 {
        let centre = self.corner + self.extent() * 0.5;
        DVec3::new(centre.x, 0.0, centre.y)
    }

    /// At a place measured from the centre.
    pub fn height(&self, place: DVec2) -> f64 {
        let place = (place / self.cell + self.cells() * 0.5).clamp(DVec2::ZERO, self.cells());
        let cell = place.floor().min(self.cells() - 1.0);
        let at = |east: usize, south: usize| {
            f64::from(
                self.heights[(cell.y as usize + south) * self.sides[0] as usize + cell.x as usize + east],
            )
        };
        // Mirrored from north to south, the one split is the other.
        let (within, is_mirrored) = (place - cell, self.is_split_from_north_west);
        let (east, south) = (within.x, if is_mirrored { 1.0 - within.y } else { within.y });
        let [near, far] = if is_mirrored { [1, 0] } else { [0, 1] };
        match east + south <= 1.0 {
            true => at(0, near) * (1.0 - east - south) + at(1, near) * east + at(0, far) * south,
            false => {
                at(1, far) * (east + south - 1.0) + at(0, far) * (1.0 - east) + at(1, near) * (1.0 - south)
            }
        }
    }

    /// Centred on the origin.
    pub fn surface(&self) -> Result<Surface<'_>, burysu_scatter::Error> {
        let surface =
            Surface::from_heightfield(self.sides[0], self.sides[1], self.cell.into(), &self.heights)?;
        Ok(if self.is_split_from_north_west { surface.split_from_north_west() } else { surface })
    }
}
