//! The words of an `import` line.

use std::str::FromStr;

use burysu_formats::{ByteOrder, Encoding, ReadOptions};
use burysu_scene::{MaterialPreset, Quantity, RESOLUTIONS, unknown};

use crate::error::EngineError;

const METRES: &str = "a number of metres";
const YES_OR_NO: &str = "yes or no";
/// Each setting's name, and what it takes.
const SETTINGS: [(&str, &str); 15] = [
    ("crop", "COLUMN,ROW,WIDTH,HEIGHT in samples, counted from 0 in the north-west"),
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
            let Some((_, takes)) = SETTINGS.iter().find(|(known, _)| known == name) else {
                return Err(unknown("import setting", name, SETTINGS.map(|(name, _)| name)).into());
            };
            settings.named.push(name.clone());
            if value.eq_ignore_ascii_case("auto") {
                continue;
            }
            let refusal =
                || EngineError::BadImportSetting { name: name.clone(), value: value.clone(), takes };
            settings.set(name, &value.to_lowercase().replace('−', "-")).ok_or_else(refusal)?;
        }
        Ok(settings)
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

fn choice<T, const N: usize>(word: &str, choices: [(&str, T); N]) -> Option<T> {
    choices.into_iter().find(|(known, _)| *known == word).map(|(_, value)| value)
}

fn list<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let numbers: Option<Vec<T>> =
        text.split([',', 'x', '×']).map(|number| number.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}
