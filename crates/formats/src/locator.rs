//! Where a scene's land lies on its map, and on the globe.

use burysu_scene::Terrain;
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::elevation::coordinates::{CoordinateSystem, LatLon};
use crate::elevation::georeference::Georeference;
use crate::elevation::globe_grid::GlobeGrid;
use crate::error::FormatError;

/// The extent of a terrain, and its survey's grid if it has one that lies on a map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Footprint {
    /// In the scene's metres.
    pub extent: [f64; 2],
    samples: [u32; 2],
    georeference: Option<Georeference>,
}

impl Footprint {
    pub fn new(extent: [f64; 2], samples: [u32; 2], georeference: Option<Georeference>) -> Self {
        Self { extent, samples, georeference }
    }

    pub fn of(terrain: &Terrain) -> Self {
        let size = f64::from(terrain.basis.size);
        let Some(source) = &terrain.source else {
            return Self::new([size; 2], [2; 2], None);
        };
        let samples = [source.columns, source.rows];
        let sides = Vec2::from(source.cell).as_dvec2() * (DVec2::from(samples.map(f64::from)) - 1.0);
        let georeference = source.georeference.as_ref().and_then(Georeference::from_json);
        Self::new((sides * size / sides.max_element()).into(), samples, georeference)
    }

    pub fn is_on_a_map(&self) -> bool {
        self.georeference.is_some()
    }

    /// `None` unless its map has a known coordinate system.
    pub fn on_globe(&self) -> Option<Locator> {
        Some(Locator {
            grid: GlobeGrid::new(self.georeference.as_ref()?, self.samples)?,
            footprint: self.clone(),
        })
    }

    /// Of a place in the scene, in the unit of the land's own map.
    pub fn to_map(&self, place: DVec2) -> Option<[f64; 2]> {
        Some(self.georeference.as_ref()?.to_map(self.sample_at(place)))
    }

    pub fn from_map(&self, position: [f64; 2]) -> Option<DVec2> {
        Some(self.place_of(self.georeference.as_ref()?.to_sample(position)?))
    }

    /// For a picture whose top left corner lies at `corner`, and whose pixels step so far across and down.
    pub fn of_picture(&self, corner: DVec2, [across, down]: [DVec2; 2]) -> Option<Georeference> {
        let origin = DVec2::from(self.to_map(corner)?);
        let step = |way: DVec2| Some(DVec2::from(self.to_map(corner + way)?) - origin);
        let (across, down) = (step(across)?, step(down)?);
        let transform = [origin.x, across.x, down.x, origin.y, across.y, down.y];
        Some(Georeference { transform, ..self.georeference.clone()? })
    }

    /// The refusal of something that lies at `place`, and not over the land.
    pub(crate) fn missed_by(&self, noun: &str, place: &str) -> FormatError {
        let [x, y] = self.to_map(DVec2::ZERO).unwrap_or_default();
        let centre = self.on_globe().and_then(|locator| locator.lat_lon(DVec2::ZERO));
        let centre = centre.map_or(format!("{x:.0} {y:.0} of its map"), |at| at.to_string());
        let [east, south] = self.extent.map(|metres| metres / 1000.0);
        FormatError::Options(format!(
            "the {noun} misses the land: it lies at {place}, and the land spans {east:.1} by {south:.1} km round {centre}"
        ))
    }

    fn cells(&self) -> DVec2 {
        DVec2::from(self.samples.map(f64::from)) - 1.0
    }

    fn sample_at(&self, place: DVec2) -> [f64; 2] {
        ((place / DVec2::from(self.extent) + 0.5) * self.cells()).into()
    }

    fn place_of(&self, sample: [f64; 2]) -> DVec2 {
        (DVec2::from(sample) / self.cells() - 0.5) * DVec2::from(self.extent)
    }
}

/// Turns places in the scene, in metres east and south of its centre, into latitude and longitude and back.
pub struct Locator {
    footprint: Footprint,
    grid: GlobeGrid,
}

impl Locator {
    pub fn of(terrain: &Terrain) -> Option<Self> {
        Footprint::of(terrain).on_globe()
    }

    pub fn system(&self) -> &CoordinateSystem {
        self.grid.system()
    }

    /// Half the land's extent.
    pub fn reach(&self) -> DVec2 {
        DVec2::from(self.footprint.extent) * 0.5
    }

    pub fn lat_lon(&self, place: DVec2) -> Option<LatLon> {
        self.grid.to_lat_lon(self.footprint.sample_at(place))
    }

    pub fn place(&self, at: LatLon) -> Option<DVec2> {
        self.grid.to_sample(at).map(|sample| self.footprint.place_of(sample))
    }

    /// The bearing in the scene of true north at its centre, in degrees. A map's grid points there only along one
    /// meridian.
    pub fn north(&self) -> Option<f64> {
        const STEP: f64 = 1e-3;
        let centre = self.lat_lon(DVec2::ZERO)?;
        let beside = |step: f64| {
            self.place(LatLon { latitude: (centre.latitude + step).clamp(-90.0, 90.0), ..centre })
        };
        let way = beside(STEP)? - beside(-STEP)?;
        Some(libm::atan2(way.x, -way.y).to_degrees())
    }
}
