//! What a file and its sidecars say about its samples, and the guesses that fill the gaps.

use crate::elevation::coordinates::WGS84;
use crate::elevation::crs::{Crs, FOOT_M, Projection};
use crate::elevation::geokeys::{GEOGRAPHIC_SYSTEM, MODEL_GEOGRAPHIC, MODEL_TYPE};
use crate::elevation::georeference::Georeference;
use crate::{FormatError, HeightUnit, Sea};

/// Floats this close to zero are fractions of some range, not metres.
const UNIT_RANGE: f32 = 2.0;
/// 16-bit values above every summit were stretched to fill their range.
const HIGHEST_SUMMIT: f32 = 9000.0;

pub(super) const WGS84_KEYS: [(u16, u16); 2] = [(MODEL_TYPE, MODEL_GEOGRAPHIC), (GEOGRAPHIC_SYSTEM, 4326)];

/// What a format's values are when nothing more is said about them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Values {
    /// A picture's levels.
    Levels { full_scale: u32 },
    /// Lengths, unless they are too small for that and have no place on a map.
    Numbers,
    /// Lengths in the unit of their map.
    Heights,
    /// Metres by the format's own definition.
    Metres,
}

pub(super) struct Description {
    pub values: Values,
    pub void: Option<f64>,
    /// A height is `stored * scale + offset`, in a unit of `unit_m` metres. That is negative for depths.
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub unit_m: Option<f64>,
    /// The altitudes of a picture's lowest and highest possible levels.
    pub level_range_m: Option<[f64; 2]>,
    /// In the file's own order of rows and columns.
    pub place: Option<Georeference>,
    /// GeoTIFF keys for a system that the file only hints at, as by naming an axis "longitude".
    pub implied_keys: Vec<(u16, u16)>,
    pub sea: Sea,
    pub sidecars: Vec<String>,
    pub warnings: Vec<String>,
}

impl Description {
    pub fn of(values: Values) -> Self {
        Self {
            values,
            void: None,
            scale: None,
            offset: None,
            unit_m: None,
            level_range_m: None,
            place: None,
            implied_keys: Vec::new(),
            sea: Sea::Unstated,
            sidecars: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn stated_scale(&self) -> Option<f64> {
        self.scale.filter(|&scale| scale.is_normal() && scale != 1.0)
    }

    fn stated_offset(&self) -> Option<f64> {
        self.offset.filter(|offset| offset.is_normal())
    }

    fn stated_unit_m(&self) -> Option<f64> {
        self.unit_m.or_else(|| self.place.as_ref()?.height_unit_m())
    }

    fn states_lengths(&self) -> bool {
        self.stated_scale().or(self.stated_offset()).or(self.stated_unit_m()).is_some()
    }

    pub fn stated_crs(&self) -> Option<Crs> {
        self.place.as_ref()?.crs()
    }

    /// For when neither the file nor its sidecars have stated a coordinate system.
    pub fn take_implied_system(&mut self) {
        if self.stated_crs().is_none() && !self.implied_keys.is_empty() {
            self.place = self.place.take().map(|place| place.with_codes(&self.implied_keys));
        }
    }

    /// Settles the coordinate system: the one that the user named, or else the file's own.
    pub fn resolve_system(&mut self, named: Option<&str>) -> Result<(), FormatError> {
        self.place = match (self.place.take(), named) {
            (Some(place), Some(named)) => {
                self.unit_m = self.unit_m.or(place.height_unit_m());
                Some(place.in_named_system(named)?)
            }
            (None, Some(_)) => {
                let cause = "the file has no position on a map, so a coordinate system cannot place it";
                return Err(FormatError::Options(format!("{cause}; put a world file beside it")));
            }
            (place, None) => place.map(Georeference::resolved),
        };
        Ok(())
    }

    /// In a plain picture, black and white are heights like any other.
    pub fn may_hide_voids(&self) -> bool {
        !matches!(self.values, Values::Levels { .. })
            || (self.level_range_m.is_none() && (self.place.is_some() || self.states_lengths()))
    }

    /// `range` is that of the stored values. The scale comes out negative for depths.
    pub fn unit(&mut self, range @ [low, high]: [f32; 2]) -> HeightUnit {
        let is_placed = self.place.is_some();
        match self.values {
            Values::Metres => return HeightUnit::Metres { scale: 1.0, offset: 0.0 },
            Values::Levels { full_scale } => {
                let is_survey = is_placed && full_scale == 65535 && high < HIGHEST_SUMMIT;
                self.warnings.extend((full_scale <= 255).then(|| terraces(full_scale.count_ones())));
                if self.level_range_m.is_some() || !(is_survey || self.states_lengths()) {
                    return HeightUnit::Levels { full_scale, range_m: self.level_range_m };
                }
                if !self.states_lengths() {
                    self.warnings
                        .push("The picture lies on a map, so its levels were taken as heights.".into());
                }
            }
            Values::Numbers
                if !is_placed && !self.states_lengths() && low.abs().max(high.abs()) <= UNIT_RANGE =>
            {
                return HeightUnit::Unknown;
            }
            Values::Numbers | Values::Heights => {}
        }
        let crs = self.stated_crs();
        let unit_m = self.stated_unit_m().unwrap_or_else(|| match crs {
            Some(crs) if crs.projection != Projection::Geographic && (crs.unit - FOOT_M).abs() < 1e-4 => {
                self.warnings.push(
                    "The map is in feet and the heights name no unit, so they were taken as feet.".into(),
                );
                crs.unit
            }
            _ => 1.0,
        });
        let scale = unit_m * self.stated_scale().unwrap_or(1.0);
        let mut offset = unit_m * self.stated_offset().unwrap_or(0.0);
        // Maps of the Moon and of Mars often measure from the body's centre.
        if let Some(radius) = crs.filter(|crs| !crs.ellipsoid.is_earth()).map(|crs| crs.ellipsoid.radius)
            && range.iter().all(|&stored| ((f64::from(stored) * scale + offset) / radius - 1.0).abs() < 0.02)
        {
            offset -= radius;
            self.warnings
                .push(format!("The values are radii; heights are counted from the body's {radius} m."));
        }
        HeightUnit::Metres { scale, offset }
    }

    /// The coordinate system of a placed grid of this size, guessed if none is stated.
    pub fn crs(&mut self, size: [u32; 2], unit: HeightUnit, [low, high]: [f32; 2]) -> Option<Crs> {
        let place = self.place.as_ref()?;
        if place.transform[2] != 0.0 || place.transform[4] != 0.0 {
            self.warnings.push("The grid is rotated on its map; its own top edge was taken as north.".into());
        }
        let crs = place.crs().unwrap_or_else(|| {
            let relief = unit.to_metres().map(|[scale, _]| f64::from(high - low) * scale.abs());
            let (crs, name) = match place.looks_like_degrees(size, relief) {
                true => (Crs::DEGREES, "degrees"),
                false => (Crs::METRES, "metres"),
            };
            self.warnings.push(format!(
                "The file names no unit for its cell size and came with no .prj, so it was taken as {name}."
            ));
            crs
        });
        if let Some(place) = self.place.as_mut().filter(|_| crs == Crs::DEGREES) {
            place.system.get_or_insert_with(|| WGS84.into());
        }
        if !crs.ellipsoid.is_earth() && self.sea == Sea::Unstated {
            self.sea = Sea::OffEarth;
        }
        Some(crs)
    }
}

pub(super) fn terraces(bits: u32) -> String {
    format!(
        "The heights are {bits}-bit, only {} levels, so slopes will show terraces unless smoothed.",
        1 << bits
    )
}
