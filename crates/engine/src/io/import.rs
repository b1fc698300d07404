//! Plans the commands that turn elevation files into a scene.

use std::cell::RefCell;

use burysu_formats::{Elevation, HeightUnit, Sea, Surveyed, pack_grid, unpack_grid};
use burysu_muse::{Outcome, StampFile};
use burysu_scene::{Asset, Command, Document, Group, MaterialPreset, RESOLUTIONS, Source, tidy};
use burysu_tasks::LocalBoxFuture;
use burysu_terrain::{Grid, Heightfield};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::import_body::OtherBody;
use super::import_settings::ImportSettings;
use super::import_source::{ImportSource, ImportedLand, TileServer};
use super::reimport::{Fit, Reimport};
use crate::error::EngineError;
use crate::file_reader::{FileReader, READS_IN_WORKER, SurveyFiles, base_name};
use crate::terrains::Terrains;

/// The longer side assumed for a file that does not say how large it is.
const ASSUMED_SIDE: f64 = 12_000.0;
/// The relief assumed for heights without a unit, as a share of the longer side.
const ASSUMED_RELIEF: f64 = 0.125;
/// Land with less relief than this share of its side is best seen from above.
const SCENIC_RELIEF: f32 = 0.012;
/// Metres above which rugged land is taken to have snow.
const ALPINE_SUMMIT: f32 = 2800.0;
/// The share of samples at or under sea level that makes a coast. Fewer are pits, and more are a basin or a seabed.
const COASTAL: std::ops::Range<f32> = 0.002..0.98;

/// Plans the import of files by their names, with the settings of an `import` line.
pub type ImportWorker =
    Box<dyn Fn(&[&str], &[(String, String)]) -> LocalBoxFuture<'static, Result<ImportPlan, String>>>;

/// Plans imports in the front end's worker if it has one, and otherwise here.
#[derive(Default)]
pub(crate) struct ElevationImporter {
    worker: RefCell<Option<ImportWorker>>,
    server: RefCell<Option<TileServer>>,
}

impl ElevationImporter {
    pub fn set_worker(&self, worker: ImportWorker) {
        self.worker.replace(Some(worker));
    }

    pub fn set_server(&self, server: Option<TileServer>) {
        self.server.replace(server);
    }

    pub async fn plan(
        &self,
        files: &FileReader,
        inputs: &[&str],
        settings: &[(String, String)],
    ) -> Result<ImportPlan, EngineError> {
        let in_worker = self.worker.borrow().as_ref().map(|worker| worker(inputs, settings));
        match in_worker {
            Some(plan) => plan.await.map_err(EngineError::Worker),
            None if READS_IN_WORKER || !files.is_available() => Err(EngineError::NoReader("files")),
            None => self.plan_here(files, inputs, None, &ImportSettings::parse(settings)?),
        }
    }

    /// `bytes` are those of the first input, if it has been read already.
    pub fn plan_here(
        &self,
        reader: &FileReader,
        inputs: &[&str],
        bytes: Option<&[u8]>,
        settings: &ImportSettings,
    ) -> Result<ImportPlan, EngineError> {
        let files = &SurveyFiles { reader, held: inputs.first().copied().zip(bytes) };
        ImportPlan::of(&ImportSource { inputs, files, server: self.server.borrow().as_ref() }, settings)
    }
}

/// An import, ready to apply. It can be made in one engine and applied in another.
#[derive(Serialize, Deserialize)]
pub struct ImportPlan {
    change: Change,
    message: String,
    warnings: Vec<String>,
    /// Warnings of a size or a height that the file did not give.
    assumptions: Vec<String>,
    /// What was read or guessed for each setting, and the file's own size.
    value: Value,
}

#[derive(Serialize, Deserialize)]
enum Change {
    Fresh(Vec<Command>),
    Keeping(Box<Reimport>),
}

impl ImportPlan {
    /// What to do to a document, and what to tell the user.
    pub(crate) async fn commands(
        self,
        document: &Document,
        terrains: &Terrains,
    ) -> Result<(Vec<Command>, Outcome), EngineError> {
        let Self { change, message, mut warnings, assumptions, value } = self;
        warnings.extend(assumptions);
        let commands = match change {
            Change::Fresh(commands) => commands,
            Change::Keeping(reimport) => reimport.commands(document, terrains).await?,
        };
        for command in &commands {
            if let Command::Import { source, .. } = command {
                terrains.trust(source);
            }
        }
        Ok((commands, Outcome { message, warnings, value: Some(value), ..Outcome::default() }))
    }

    /// The same land as a stamp: with square cells, no more of them than a stamp can show, and heights from 0 to 1.
    pub(crate) fn into_stamp(self) -> Result<StampFile, EngineError> {
        const MOST_SAMPLES: u32 = 1025;
        let Change::Fresh(commands) = self.change else { unreachable!("a stamp keeps no scene") };
        let imported = commands.into_iter().find_map(|command| match command {
            Command::Import { source, grid, .. } => Some((source, grid)),
            _ => None,
        });
        let (source, packed) = imported.expect("every import has its command");
        let (columns, rows, heights) = unpack_grid(packed.bytes())?;
        let own = Grid { columns, rows, cell: source.cell.into() };
        let cell = own.cell.min_element().max(own.extent().max_element() / (MOST_SAMPLES - 1) as f32);
        let cells = (own.extent() / cell).round().max(Vec2::ONE).as_uvec2();
        let field =
            Heightfield { grid: own, heights }.resampled_within(own.with_samples(cells.x + 1, cells.y + 1));
        let (low, high) = field.range();
        let shares = field.heights.iter().map(|height| (height - low) / (high - low).max(f32::MIN_POSITIVE));
        let measure = |name: &str| self.value[name].as_f64().unwrap_or_default() as f32;
        Ok(StampFile {
            name: source.name,
            grid: Asset::new(pack_grid(cells.x + 1, cells.y + 1, &Vec::from_iter(shares))),
            size: measure("size"),
            height: measure("high") - measure("low"),
            // A stamp has its own size and height, so nothing is assumed of them.
            warnings: self.warnings,
        })
    }

    /// Unless the present one is kept, a fresh scene with every stage at rest, so that the samples arrive untouched.
    pub fn of(from: &ImportSource, settings: &ImportSettings) -> Result<Self, EngineError> {
        let ImportedLand { name, surveyed: Surveyed { mut elevation, crop, tiles }, credit } =
            from.read(settings, settings.read.longest_side.or(Some(RESOLUTIONS[1])))?;
        let warnings = repair(&mut elevation, settings);
        let mut assumptions = Vec::new();
        let grid = Asset::new(pack_grid(elevation.width, elevation.height, &elevation.samples));
        let (cell, whole_side) = file_cell(&elevation, settings);
        let mut source = Source { credit, ..source(&name, &elevation, &grid, cell, crop) };
        let size = source.extent().max_element();
        if elevation.cell_m.is_none() && settings.cell.is_none() && settings.size.is_none() {
            assumptions.push(format!(
                "the file has no ground scale, so {size:.0} m across is assumed; set 'terrain size='"
            ));
        }

        let stored_low = source.low;
        let stored_relief = source.high - source.low;
        let (low, relief) = match elevation.unit.to_metres() {
            Some([scale, offset]) => {
                ((f64::from(stored_low) * scale + offset) as f32, (f64::from(stored_relief) * scale) as f32)
            }
            _ if stored_relief == 0.0 => (0.0, 0.0),
            _ => (0.0, (whole_side * ASSUMED_RELIEF).min(4000.0).round() as f32),
        };
        let low = settings.low.unwrap_or(low);
        let relief = settings.high.map_or(relief, |high| high - low);
        if relief < 0.0 {
            return Err(EngineError::HighUnderLow { low });
        }
        match elevation.unit.to_metres().is_some() || settings.high.is_some() {
            true => source.altitudes = Some([low, low + relief]),
            false => assumptions.push(format!(
                "the heights have no unit, so {relief} m of relief is assumed; set 'terrain height='"
            )),
        }

        let body = OtherBody::of(&elevation);
        let material = settings.material.or(body.map(OtherBody::material));
        let material = material.unwrap_or_else(|| guess_material(&elevation, &source, low + relief));
        let has_sea = settings.sea.unwrap_or_else(|| has_sea(&elevation));
        let notes = notes(&elevation, tiles, &source);
        let message = format!(
            "imported {name}: {}x{} samples, {size:.0} m across, {low:.0} to {:.0} m high; {}material {}{}{notes}",
            source.columns,
            source.rows,
            low + relief,
            if settings.material.is_none() { "guessed " } else { "" },
            material.word(),
            if has_sea { " and a sea" } else { "" },
        );
        let value = json!({
            "name": source.name,
            "file_size": elevation.whole,
            "voids": elevation.summary.nodata,
            "resolution": source.columns.max(source.rows),
            "cell": cell.map(|metres| tidy(metres as f32)),
            "size": tidy(size),
            "low": tidy(low),
            "high": tidy(low + relief),
            "material": material.word(),
            "sea": has_sea,
            "sidecars": elevation.sidecars,
            "tiles": tiles,
            "crop": crop,
            "centre": elevation.centre().map(|place| place.to_string()),
            "credit": source.credit,
        });
        let exaggeration = settings.exaggeration.unwrap_or(1.0);
        let fit = Fit::exaggerated(size, low, relief, exaggeration);
        let level = if let Sea::At(metres) = elevation.sea { metres } else { 0.5 };
        let sea = [("level", format!("{level}m").into()), ("clarity", 0.2.into()), ("surf", 0.into())];
        let sea = has_sea.then(|| Command::set(Group::Water, sea));
        if settings.keep {
            let columns = source.columns;
            let rows = source.rows;
            let message = format!("imported {name} under the present scene: {columns}x{rows} samples{notes}");
            let material = set_material(material);
            let named = settings.named.clone();
            let reimport = Reimport { source, grid, fit, exaggeration, material, sea, named };
            return Ok(Self {
                change: Change::Keeping(Box::new(reimport)),
                message,
                warnings,
                assumptions,
                value,
            });
        }
        let mut commands = scene(fit, source.own_resolution(), material);
        commands.extend(body.map(OtherBody::sky));
        commands.extend(body.filter(|_| settings.material.is_none()).and_then(OtherBody::barren));
        commands.push(Command::Import { object: None, source, grid });
        commands.extend(sea);
        // Lava has left level floors on the Moon and Mars.
        let lakes = Command::set(Group::Rivers, [("surveyed_lakes", true.into())]);
        commands.extend((elevation.sea != Sea::OffEarth).then_some(lakes));
        Ok(Self { change: Change::Fresh(commands), message, warnings, assumptions, value })
    }
}

/// What else went into the land, to end a message with.
fn notes(elevation: &Elevation, tiles: usize, source: &Source) -> String {
    let read = match tiles {
        1 => String::from_iter(elevation.sidecars.iter().map(|name| format!("; also read {name}"))),
        _ => format!("; joined {tiles} tiles"),
    };
    if source.credit.is_some() { read + "; exports will carry its credit" } else { read }
}

/// Fills and smooths, and gives all that the user should hear of the samples.
fn repair(elevation: &mut Elevation, settings: &ImportSettings) -> Vec<String> {
    let mut warnings = std::mem::take(&mut elevation.warnings);
    elevation.fill_voids();
    if settings.smooth {
        elevation.smooth_terraces();
        warnings.retain(|warning| !warning.contains("terraces"));
    } else if let Some(warning) = warnings.iter_mut().find(|warning| warning.contains("terraces")) {
        *warning += " To smooth them, import with smooth=yes.";
    }
    let Elevation { width, height, summary, .. } = elevation;
    if summary.nodata > 0 {
        warnings.push(format!("{} voids were filled", summary.nodata));
    }
    if (*width, *height) != (summary.width, summary.height) {
        warnings
            .push(format!("{}x{} samples were reduced to {width}x{height}", summary.width, summary.height));
    }
    warnings
}

/// The metres between the file's own samples, and along the longer side of all of them.
fn file_cell(elevation: &Elevation, settings: &ImportSettings) -> ([f64; 2], f64) {
    let side = |cell: [f64; 2], [columns, rows]: [u32; 2]| {
        (cell[0] * f64::from(columns - 1)).max(cell[1] * f64::from(rows - 1))
    };
    let assumed = [ASSUMED_SIDE / side([1.0; 2], elevation.whole); 2];
    let cell = settings.cell.or(elevation.summary.cell_m).unwrap_or(assumed);
    let kept = side(cell, [elevation.summary.width, elevation.summary.height]);
    let cell = settings.size.map_or(cell, |size| cell.map(|metres| metres * f64::from(size) / kept));
    (cell, side(cell, elevation.whole))
}

fn source(
    name: &str,
    elevation: &Elevation,
    grid: &Asset,
    [east, south]: [f64; 2],
    crop: [u32; 4],
) -> Source {
    let samples = elevation.samples.iter().copied();
    let Elevation { width, height, summary, .. } = elevation;
    let reduced = |metres: f64, before: u32, after: u32| {
        (metres * (f64::from(before - 1) / f64::from(after - 1))) as f32
    };
    Source {
        grid: grid.id().clone(),
        name: base_name(name).to_owned(),
        columns: *width,
        rows: *height,
        cell: [reduced(east, summary.width, *width), reduced(south, summary.height, *height)],
        low: samples.clone().fold(f32::MAX, f32::min),
        high: samples.fold(f32::MIN, f32::max),
        full_scale: match elevation.unit {
            HeightUnit::Levels { full_scale, .. } => Some(full_scale),
            HeightUnit::Metres { .. } | HeightUnit::Unknown => None,
        },
        altitudes: None,
        georeference: elevation.georeference.clone(),
        credit: None,
        crop: Some(crop),
        algorithm: Source::ALGORITHM,
    }
}

/// An empty scene of this size, with a view and a light that suit it.
fn scene(fit: Fit, resolution: u32, material: MaterialPreset) -> Vec<Command> {
    let shot = if fit.height > fit.size * SCENIC_RELIEF && material != MaterialPreset::Desert {
        "scenic"
    } else {
        "overview"
    };
    let sky = [("sun_elevation", 19.0), ("cloud_coverage", 0.22), ("haze", 2.0), ("mist", 0.03)];
    vec![
        Command::Open { document: Box::default() },
        fit.command(resolution),
        set_material(material),
        Command::set(Group::Camera, [("shot", shot.into())]),
        Command::set(Group::Sky, sky.map(|(name, value)| (name, value.into()))),
    ]
}

fn set_material(preset: MaterialPreset) -> Command {
    Command::set(Group::Material, [("preset", preset.word().into())])
}

/// Land that is mostly near its own top is a plateau with canyons; high, rugged land has snow.
fn guess_material(elevation: &Elevation, source: &Source, summit: f32) -> MaterialPreset {
    let middle = source.low.midpoint(source.high);
    let upper = elevation.samples.iter().filter(|&&sample| sample > middle).count();
    match () {
        () if upper * 20 > elevation.samples.len() * 11 => MaterialPreset::Desert,
        () if summit > ALPINE_SUMMIT && is_rugged(elevation, source) => MaterialPreset::Alpine,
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
    let (Sea::Unstated, Some([scale, offset])) = (elevation.sea, elevation.unit.to_metres()) else {
        return matches!(elevation.sea, Sea::At(_));
    };
    let sea_level = (-offset / scale) as f32;
    let submerged = elevation.samples.iter().filter(|&&sample| sample <= sea_level).count();
    let share = submerged as f32 / elevation.samples.len() as f32;
    elevation.cell_m.is_some() && COASTAL.contains(&share)
}
