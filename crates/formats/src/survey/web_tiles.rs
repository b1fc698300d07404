//! The Terrarium tiles of a web map that cover an area. Fetching them is the front end's business.

use std::f64::consts::TAU;
use std::fmt;

use glam::DVec2;

use super::area::Area;
use super::store::LoadedFile;
use crate::elevation::GridInfo;
use crate::elevation::coordinates::WEB_MERCATOR;
use crate::elevation::crs::Ellipsoid;
use crate::elevation::geokeys::{MODEL_PROJECTED, MODEL_TYPE, PROJECTED_SYSTEM};
use crate::{Encoding, FormatError, Georeference, ReadOptions, Sidecars};

const SIDE: f64 = 256.0;
const HIGHEST_ZOOM: u32 = 15;
/// Samples across an area, unless more are asked for. That is at most 6 x 6 tiles.
const USUAL_SAMPLES: u32 = 1275;
const EQUATOR_M: f64 = TAU * Ellipsoid::WGS84.radius;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TileAddress {
    pub zoom: u32,
    pub column: u32,
    pub row: u32,
}

impl TileAddress {
    pub fn url(self, template: &str) -> String {
        let numbers = [("{z}", self.zoom), ("{x}", self.column), ("{y}", self.row)];
        numbers.iter().fold(template.into(), |url, (key, number)| url.replace(key, &number.to_string()))
    }

    /// Refuses whatever a server may send in place of a whole tile of heights.
    pub fn check(self, bytes: &[u8]) -> Result<(), FormatError> {
        self.info(bytes).map(drop)
    }

    pub(super) fn file(self, bytes: &[u8]) -> LoadedFile<'_> {
        LoadedFile { path: "tile.png".into(), bytes: bytes.into(), sidecars: Sidecars::default() }
    }

    pub(super) fn info(self, bytes: &[u8]) -> Result<GridInfo, FormatError> {
        /// Beyond the deepest trench and the highest summit, with room for the spikes that real tiles have.
        const LIKELY_M: std::ops::Range<f64> = -12_000.0..9_000.0;
        let junk = |what: String| Err(FormatError::Unopenable(format!("the server sent {what}")));
        if !bytes.starts_with(b"\x89PNG") {
            return junk(match bytes.trim_ascii_start().first() {
                None => "nothing, in place of a PNG tile".into(),
                Some(b'<') => "a web page, not a PNG tile".into(),
                _ => "something that is not a PNG tile".into(),
            });
        }
        let options =
            ReadOptions { encoding: Some(Encoding::Terrarium), longest_side: Some(2), ..Default::default() };
        let file = self.file(bytes);
        let size @ [width, height] = file.info(&options)?.size;
        if size != [256; 2] && size != [512; 2] {
            return junk(format!("a picture of {width} x {height} pixels, and a tile has 256 or 512 a side"));
        }
        let mean = file.read(&options)?.summary.mean;
        if !LIKELY_M.contains(&mean) {
            return junk(format!(
                "a picture that is no Terrarium tile: its heights would be about {mean:.0} m"
            ));
        }
        let side = EQUATOR_M / f64::from(1 << self.zoom);
        let [west, north] =
            [f64::from(self.column) * side - EQUATOR_M / 2.0, EQUATOR_M / 2.0 - f64::from(self.row) * side];
        let cell = side / f64::from(width);
        let place = Georeference::new([west, cell, 0.0, north, 0.0, -cell])
            .with_codes(&[(MODEL_TYPE, MODEL_PROJECTED), (PROJECTED_SYSTEM, 3857)]);
        Ok(GridInfo { size, place: Some(Georeference { system: Some(WEB_MERCATOR.into()), ..place }) })
    }
}

/// As `12/2138/1447`.
impl fmt::Display for TileAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}/{}", self.zoom, self.column, self.row)
    }
}

pub struct WebTiles {
    pub area: Area,
    pub addresses: Vec<TileAddress>,
}

impl WebTiles {
    /// The open Terrain Tiles, as Tilezen's Joerd documents them.
    pub const URL: &str = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png";
    /// The wording that Joerd requires, after the name of the set.
    const CREDIT: &str = "Mapzen Terrain Tiles (Tilezen Joerd). ArcticDEM terrain data DEM(s) were created from \
        DigitalGlobe, Inc., imagery and funded under National Science Foundation awards 1043681, 1559691, and 1542736; \
        Australia terrain data © Commonwealth of Australia (Geoscience Australia) 2017; Austria terrain data © offene \
        Daten Österreichs – Digitales Geländemodell (DGM) Österreich; Canada terrain data contains information \
        licensed under the Open Government Licence – Canada; Europe terrain data produced using Copernicus data and \
        information funded by the European Union - EU-DEM layers; Global ETOPO1 terrain data U.S. National Oceanic and \
        Atmospheric Administration; Mexico terrain data source: INEGI, Continental relief, 2016; New Zealand terrain \
        data Copyright 2011 Crown copyright (c) Land Information New Zealand and the New Zealand Government (All \
        rights reserved); Norway terrain data © Kartverket; United Kingdom terrain data © Environment Agency copyright \
        and/or database right 2015. All rights reserved; United States 3DEP (formerly NED) and global GMTED2010 and \
        SRTM terrain data courtesy of the U.S. Geological Survey.";

    /// Another server's address is left out, since it may hold a key.
    pub fn credit(template: &str) -> String {
        let doubt = if template == Self::URL { "" } else { "From another server, taken to be a copy of " };
        format!("{doubt}{}", Self::CREDIT)
    }

    /// At the highest zoom that gives no more than `most_samples` across: never more than 18 x 18 tiles.
    pub fn of(area: Area, most_samples: Option<u32>) -> Result<Self, FormatError> {
        let Area { centre, width_m } = area;
        if !(100.0..=2e6).contains(&width_m) {
            return Err(FormatError::Options(format!("a place is 100 m to 2,000 km wide, not {width_m} m")));
        }
        // As shares of the world's map, from its north-west corner.
        let latitude = centre.latitude.to_radians();
        let middle = DVec2::new(centre.longitude / 360.0 + 0.5, 0.5 - libm::asinh(libm::tan(latitude)) / TAU);
        let width = width_m / (EQUATOR_M * libm::cos(latitude));
        // The ellipsoid's meridians are up to 0.7% shorter than the sphere's.
        let half = DVec2::new(width, width * 1.007) / 2.0;
        if !(half.y..1.0 - half.y).contains(&middle.y) {
            return Err(FormatError::Options("the tiles end at 85° north and south".into()));
        }
        let most = f64::from(most_samples.unwrap_or(USUAL_SAMPLES).min(4097));
        let zoom =
            (0..=HIGHEST_ZOOM).rfind(|zoom| 2.0 * half.y * SIDE * f64::from(1 << zoom) <= most).unwrap_or(0);
        let count = 1 << zoom;
        let margin = half * f64::from(count) + 1.5 / SIDE;
        let [first, last] =
            [-margin, margin].map(|offset| (middle * f64::from(count) + offset).floor().as_ivec2());
        let addresses = (first.y.max(0)..=last.y.min(count - 1)).flat_map(|row| {
            let columns = (first.x..=last.x).take(count as usize);
            columns.map(move |column| TileAddress {
                zoom,
                column: column.rem_euclid(count) as u32,
                row: row as u32,
            })
        });
        Ok(Self { area, addresses: addresses.collect() })
    }
}
