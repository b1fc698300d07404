//! The words of an `import` line.

use std::str::FromStr;

use burysu_formats::{Area, ByteOrder, CoordinateSystem, Encoding, LatLon, ReadOptions, WebTiles};
use burysu_scene::{MaterialPreset, Quantity, RESOLUTIONS, unknown};

use crate::error::EngineError;

const METRES: &str = "a number of metres";
const YES_OR_NO: &str = "yes or no";
/// Each setting's name, and what it takes.
const SETTINGS: &[(&str, &str)] = &[
    ("crop", "COLUMN,ROW,WIDTH,HEIGHT in samples, counted from 0 in the north-west"),
    ("centre", "LAT,LON in degrees north and east, such as 46.56,7.96"),
    ("width", "a length above 0, such as 12km"),
    ("place", "LAT,LON,WIDTH in degrees north and east, such as 46.56,7.96,12km"),
    ("crs", "a code such as EPSG:32633, a PROJ string or well-known text"),
    ("credit", "any text"),
    ("resolution", "2 to 4097 samples"),
    ("size", "a number of metres above 0"),
    ("cell", "metres above 0, as one number or as EAST,SOUTH"),
    ("low", METRES),
    ("high", METRES),
    ("exaggeration", "a factor above 0"),
    ("smooth", YES_OR_NO),
    ("material", "the name of a material preset, such as verdant or desert"),
    ("sea", YES_OR_NO),
    ("keep", YES_OR_NO),
    ("nodata", "a number"),
    ("encoding", "terrarium, mapbox or gsi"),
    ("raw_size", "WIDTHxHEIGHT"),
    ("byte_order", "little or big"),
];

/// Whatever is left out is read from the file, or guessed.
#[derive(Default)]
pub struct ImportSettings {
    pub read: ReadOptions,
    /// Of the square to keep. Both are given, or neither.
    pub(super) centre: Option<LatLon>,
    pub(super) width_m: Option<f64>,
    /// The land to fetch, in place of files.
    pub(super) place: Option<Area>,
    pub(super) credit: Option<String>,
    /// Metres along the longer side of what is kept.
    pub(super) size: Option<f32>,
    /// Metres between the file's samples, eastwards and southwards.
    pub(super) cell: Option<[f64; 2]>,
    /// The altitudes of the lowest and the highest ground that is kept.
    pub(super) low: Option<f32>,
    pub(super) high: Option<f32>,
    pub(super) exaggeration: Option<f32>,
    pub(super) smooth: bool,
    pub(super) material: Option<MaterialPreset>,
    pub(super) sea: Option<bool>,
    /// Whether the land goes under the present scene.
    pub(super) keep: bool,
    /// The settings that were given, if only as `auto`.
    pub(super) named: Vec<String>,
}

impl ImportSettings {
    pub fn parse(words: &[(String, String)]) -> Result<Self, EngineError> {
        let mut settings = Self::default();
        for (name, value) in words {
            let name = &if name == "center" { "centre".to_owned() } else { name.clone() };
            let Some((_, takes)) = SETTINGS.iter().find(|(known, _)| known == name) else {
                return Err(unknown("import setting", name, SETTINGS.iter().map(|&(name, _)| name)).into());
            };
            settings.named.push(name.clone());
            if value.eq_ignore_ascii_case("auto") {
                continue;
            }
            let refusal =
                || EngineError::BadImportSetting { name: name.clone(), value: value.clone(), takes };
            match name.as_str() {
                "crs" => settings.read.crs = Some(CoordinateSystem::parse(value).map(|_| value.clone())?),
                "credit" => settings.credit = Some(value.clone()),
                _ => settings.set(name, &value.to_lowercase().replace('−', "-")).ok_or_else(refusal)?,
            }
        }
        let has_centre = settings.centre.is_some();
        if has_centre != settings.width_m.is_some() || (has_centre && settings.read.crop.is_some()) {
            return Err(EngineError::HalfAnArea);
        }
        Ok(settings)
    }

    /// The same, for all of the land.
    pub fn uncropped(self) -> Self {
        Self { read: ReadOptions { crop: None, ..self.read }, centre: None, width_m: None, ..self }
    }

    /// What `place=` needs fetched.
    pub fn web_tiles(&self) -> Result<Option<WebTiles>, EngineError> {
        Ok(self.place.map(|area| WebTiles::of(area, self.read.longest_side)).transpose()?)
    }

    pub(super) fn area(&self) -> Option<Area> {
        Some(Area { centre: self.centre?, width_m: self.width_m? })
    }

    fn set(&mut self, name: &str, value: &str) -> Option<()> {
        let metres =
            || Some(Quantity::parse(value)?.in_unit("m")? as f32).filter(|number| number.is_finite());
        let positive = || metres().filter(|&number| number > 0.0);
        let switch = || {
            choice(
                value,
                [
                    ("yes", true),
                    ("true", true),
                    ("on", true),
                    ("no", false),
                    ("false", false),
                    ("off", false),
                ],
            )
        };
        match name {
            "crop" => self.read.crop = Some(list(value)?),
            "centre" => self.centre = Some(value.split_once(',').and_then(lat_lon)?),
            "width" => self.width_m = Some(width(value)?),
            "place" => {
                let (latitude, rest) = value.split_once(',')?;
                let (longitude, across) = rest.split_once(',')?;
                self.place = Some(Area { centre: lat_lon((latitude, longitude))?, width_m: width(across)? });
            }
            "resolution" => {
                self.read.longest_side =
                    Some(value.parse().ok().filter(|side| (2..=RESOLUTIONS[1]).contains(side))?);
            }
            "size" => self.size = Some(positive()?),
            "cell" => {
                let cell = list(value).or_else(|| Some([Quantity::parse(value)?.in_unit("m")?; 2]));
                self.cell =
                    Some(cell.filter(|cell| cell.iter().all(|side| side.is_normal() && *side > 0.0))?);
            }
            "low" => self.low = Some(metres()?),
            "high" => self.high = Some(metres()?),
            "exaggeration" => self.exaggeration = Some(positive()?),
            "smooth" => self.smooth = switch()?,
            "material" => {
                self.material = Some(
                    MaterialPreset::from_word(value).filter(|&preset| preset != MaterialPreset::Custom)?,
                );
            }
            "sea" => self.sea = Some(switch()?),
            "keep" => self.keep = switch()?,
            "nodata" => self.read.nodata = Some(value.parse().ok()?),
            "encoding" => {
                self.read.encoding = Some(choice(
                    value,
                    [
                        ("terrarium", Encoding::Terrarium),
                        ("mapbox", Encoding::Mapbox),
                        ("gsi", Encoding::Gsi),
                    ],
                )?);
            }
            "raw_size" => self.read.raw_size = Some(list(value)?),
            _ => {
                self.read.byte_order =
                    Some(choice(value, [("little", ByteOrder::Little), ("big", ByteOrder::Big)])?)
            }
        }
        Some(())
    }
}

/// Degrees, with a sign or with a letter of the compass.
fn lat_lon((latitude, longitude): (&str, &str)) -> Option<LatLon> {
    let degrees = |text: &str, [positive, negative]: [char; 2], most: f64| {
        let number: f64 = text.trim_matches([positive, negative, '°', ' ']).parse().ok()?;
        (number.abs() <= most).then_some(if text.contains(negative) { -number.abs() } else { number })
    };
    Some(LatLon {
        latitude: degrees(latitude, ['n', 's'], 90.0)?,
        longitude: degrees(longitude, ['e', 'w'], 360.0)?,
    })
}

/// In metres. Nobody means a landscape of 12 m by a bare 12.
fn width(text: &str) -> Option<f64> {
    let kilometres = text.trim().parse::<f64>().ok().filter(|&number| number < 100.0);
    let metres =
        kilometres.map(|number| number * 1000.0).or_else(|| Quantity::parse(text.trim())?.in_unit("m"));
    metres.filter(|&metres| metres > 0.0 && metres.is_finite())
}

fn choice<T, const N: usize>(word: &str, choices: [(&str, T); N]) -> Option<T> {
    choices.into_iter().find(|(known, _)| *known == word).map(|(_, value)| value)
}

fn list<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let numbers: Option<Vec<T>> =
        text.split([',', 'x', '×']).map(|number| number.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}
