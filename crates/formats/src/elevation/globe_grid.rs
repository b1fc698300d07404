//! Between a grid's samples and latitude and longitude.

use super::coordinates::{CoordinateSystem, LatLon, wrapped};
use super::georeference::Georeference;

/// A grid whose coordinate system is known. Sample (0, 0) is the centre of its first pixel.
#[derive(Debug, Clone)]
pub struct GlobeGrid {
    place: Georeference,
    system: CoordinateSystem,
    period: Option<f64>,
    middle_x: f64,
}

impl GlobeGrid {
    /// `size` is the samples across and down. `None` if the grid lies nowhere on a globe.
    pub fn new(place: &Georeference, size: [u32; 2]) -> Option<Self> {
        Some(Self::in_system(place, size, place.system()?))
    }

    /// For a grid that names no system of its own.
    pub fn in_system(place: &Georeference, size: [u32; 2], system: CoordinateSystem) -> Self {
        let [middle_x, _] = place.to_map(size.map(|side| (f64::from(side) - 1.0) / 2.0));
        Self { place: place.clone(), period: system.period(), system, middle_x }
    }

    pub fn system(&self) -> &CoordinateSystem {
        &self.system
    }

    pub fn to_lat_lon(&self, sample: [f64; 2]) -> Option<LatLon> {
        self.system.to_lat_lon(self.place.to_map(sample))
    }

    /// A fractional column and row, which may lie outside the grid. The grid may cross the antimeridian, or count
    /// its longitudes up to 360°.
    pub fn to_sample(&self, place: LatLon) -> Option<[f64; 2]> {
        let [x, y] = self.system.from_lat_lon(place)?;
        let x = self.period.map_or(x, |period| self.middle_x + wrapped(x - self.middle_x, period));
        self.place.to_sample([x, y])
    }
}
