//! Tells what a file is, and plans the commands that turn an elevation file into a scene.

use std::borrow::Cow;

use burysu_formats::{Elevation, HeightUnit, ReadOptions, pack_grid, read_elevation};
use burysu_scene::{Asset, Command, Group, MaterialPreset, RESOLUTIONS, Source, tidy};

use crate::EngineError;

/// The longer side assumed for a file that does not say how large it is.
const ASSUMED_SIDE: f64 = 12_000.0;
/// The relief assumed for heights without a unit, as a share of the longer side.
const ASSUMED_RELIEF: f32 = 0.125;

/// What a file that the user opens holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputKind {
    Document,
    Script,
    Mesh,
    /// Also whatever is not recognised, since the elevation readers explain that best.
    Elevation,
}

impl InputKind {
    /// The most bytes that a file of this kind may have.
    pub fn largest(self) -> u64 {
        match self {
            Self::Script => 16 << 20,
            Self::Document => 256 << 20,
            Self::Mesh => 1 << 30,
            Self::Elevation => 2 << 30,
        }
    }

    pub fn of(name: &str, bytes: &[u8]) -> Self {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        let looks_like_json =
            bytes.trim_ascii_start().starts_with(b"{") && burysu_formats::sniff(name, bytes).is_none();
        match extension.as_deref() {
            Some("muse") => Self::Script,
            Some("burysu") => Self::Document,
            _ if burysu_formats::is_mesh_file(name, bytes) => Self::Mesh,
            _ if looks_like_json || burysu_formats::carries_scene(bytes) => Self::Document,
            _ => Self::Elevation,
        }
    }
}

pub(crate) fn script_text(bytes: &[u8]) -> Result<Cow<'_, str>, EngineError> {
    let text = burysu_formats::decode_text(bytes);
    match () {
        () if text.contains('\0') => Err(EngineError::Input("the script is not text".to_owned())),
        () if text.trim().is_empty() => Err(EngineError::Input("the script is empty".to_owned())),
        () => Ok(text),
    }
}

pub(crate) struct Plan {
    pub commands: Vec<Command>,
    pub message: String,
    pub warnings: Vec<String>,
}

/// A fresh scene of the file's land, with every stage at rest so that the samples arrive untouched.
pub(crate) fn plan(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Plan, EngineError> {
    let mut elevation = read_elevation(name, bytes, options)?;
    let mut warnings = std::mem::take(&mut elevation.warnings);
    let voids = elevation.fill_voids();
    if voids > 0 {
        warnings.push(format!("{voids} voids were filled"));
    }
    let (width, height) = (elevation.width, elevation.height);
    elevation.reduce_to(RESOLUTIONS[1]);
    if width.max(height) > RESOLUTIONS[1] {
        warnings.push(format!(
            "{width}x{height} samples were reduced to {}x{}",
            elevation.width, elevation.height
        ));
    }

    let grid = Asset::new(pack_grid(elevation.width, elevation.height, &elevation.samples));
    let source = source(name, &elevation, &grid);
    let size = (source.cell[0] * (source.columns - 1) as f32).max(source.cell[1] * (source.rows - 1) as f32);
    if elevation.cell_m.is_none() {
        warnings.push(format!(
            "the file has no ground scale, so {size:.0} m across is assumed; set 'terrain size='"
        ));
    }
    let (base, relief) = match elevation.unit {
        HeightUnit::Metres(unit) => (source.low * unit as f32, (source.high - source.low) * unit as f32),
        HeightUnit::Levels { .. } | HeightUnit::Unknown => {
            let relief =
                if source.high > source.low { (size * ASSUMED_RELIEF).min(4000.0).round() } else { 0.0 };
            warnings.push(format!(
                "the heights have no unit, so {relief} m of relief is assumed; set 'terrain height='"
            ));
            (0.0, relief)
        }
    };

    let material = guess_material(&elevation, &source, base + relief);
    let mut message = format!(
        "imported {name}: {}x{} samples, {size:.0} m across, {base:.0} to {:.0} m high; guessed material {}",
        source.columns,
        source.rows,
        base + relief,
        material.word()
    );
    let basis = [("size", size), ("height", relief), ("base", base)]
        .map(|(name, metres)| (name, tidy(metres).into()));
    let mut commands = vec![
        Command::Open { document: Box::default() },
        Command::set(
            Group::Terrain,
            basis.into_iter().chain([("resolution", source.own_resolution().into())]),
        ),
        Command::set(Group::Material, [("preset", material.word().into())]),
        Command::set(
            Group::Camera,
            [(
                "shot",
                if relief > size * 0.012 && material != MaterialPreset::Desert {
                    "scenic"
                } else {
                    "overview"
                }
                .into(),
            )],
        ),
        Command::set(
            Group::Sky,
            [
                ("sun_elevation", 19.into()),
                ("cloud_coverage", 0.22.into()),
                ("haze", 2.into()),
                ("mist", 0.03.into()),
            ],
        ),
        Command::Import { object: None, source, grid },
    ];
    if has_sea(&elevation) {
        message += " and a sea";
        commands.push(Command::set(
            Group::Water,
            [("level", "0.5m".into()), ("clarity", 0.2.into()), ("surf", 0.into())],
        ));
    }
    Ok(Plan { commands, message, warnings })
}

fn source(name: &str, elevation: &Elevation, grid: &Asset) -> Source {
    let assumed_cell = ASSUMED_SIDE / f64::from(elevation.width.max(elevation.height) - 1);
    let samples = elevation.samples.iter().copied();
    Source {
        grid: grid.id().clone(),
        name: name.rsplit(['/', '\\']).next().unwrap_or(name).to_owned(),
        columns: elevation.width,
        rows: elevation.height,
        cell: elevation.cell_m.unwrap_or([assumed_cell; 2]).map(|metres| metres as f32),
        low: samples.clone().fold(f32::MAX, f32::min),
        high: samples.fold(f32::MIN, f32::max),
        full_scale: match elevation.unit {
            HeightUnit::Levels { full_scale } => Some(full_scale),
            HeightUnit::Metres(_) | HeightUnit::Unknown => None,
        },
        georeference: elevation.georeference.clone(),
    }
}

/// Land that is mostly near its own top is a plateau with canyons; high, rugged land has snow.
fn guess_material(elevation: &Elevation, source: &Source, summit: f32) -> MaterialPreset {
    let middle = source.low.midpoint(source.high);
    let upper = elevation.samples.iter().filter(|&&sample| sample > middle).count();
    match () {
        () if upper * 20 > elevation.samples.len() * 11 => MaterialPreset::Desert,
        () if summit > 2800.0 && is_rugged(elevation, source) => MaterialPreset::Alpine,
        () => MaterialPreset::Verdant,
    }
}

/// Whether the land climbs and falls through its whole relief at least twice along an average row.
fn is_rugged(elevation: &Elevation, source: &Source) -> bool {
    let rows = elevation.samples.chunks_exact(elevation.width as usize);
    let travel: f32 = rows.map(|row| row.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f32>()).sum();
    travel / elevation.height as f32 > 2.0 * (source.high - source.low)
}

fn has_sea(elevation: &Elevation) -> bool {
    let submerged = elevation.samples.iter().filter(|&&sample| sample <= 0.0).count();
    let share = submerged as f32 / elevation.samples.len() as f32;
    matches!(elevation.unit, HeightUnit::Metres(_))
        && elevation.cell_m.is_some()
        && (0.002..0.98).contains(&share)
}
