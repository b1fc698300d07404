//! The `refine` line, which builds imported land on finer cells than its survey's and invents what lies between.

use burysu_scene::{
    Command, Group, List, ObjectId, Operation, Quantity, RESOLUTIONS, Refine, Source, Stage, Terrain,
};
use serde_json::{Map, Value};

use crate::edit::edit;
use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::words::{Word, target};

pub(crate) const REFINE_USAGE: &str = "refine [#ID] [cell=M] [NAME=VALUE]... | refine [#ID] off";
pub(crate) const REFINE_HELP: &str = "Raises the resolution of imported land, to cells of that width if one is \
    given, and adds this stage before all others. 'off' removes it, and returns to the survey's own samples.";

/// Cells must be this many times finer than the survey's to have room for a gully.
const LEAST_GAIN: f32 = 1.5;
/// Unless a cell is given, each of the survey's is divided evenly, at most this often, to come near so many cells.
const MOST_DIVISIONS: u32 = 8;
const USUAL_CELLS: u32 = 2048;

pub(crate) async fn refine(step: &mut UndoStep<'_>, line: &[Word]) -> Result<Outcome, MuseError> {
    let (object, words) = target(line);
    let terrain = step.document().terrain_at(object)?;
    let has_stage = terrain.first_stage(Group::Refine.word()).is_some();
    let is_cell = |word: &&Word| matches!(word, Word::Setting(name, _) if name == "cell");
    let cell = words.iter().rfind(is_cell).map(width).transpose()?;
    if words.iter().any(|word| word.is("off")) {
        let own = terrain.source.as_ref().filter(|_| has_stage).map(Source::own_resolution);
        let mut outcome = edit(step, Group::Refine, line).await?;
        if let Some(own) = own {
            step.apply(&[set(Group::Terrain, object, "resolution", own.into())])?;
            outcome.message += ": the land has the survey's own samples again";
        }
        return Ok(outcome);
    }
    // Settings for a stage that is there leave the resolution alone, as every line of a transcript must.
    if has_stage && cell.is_none() && !words.is_empty() {
        return edit(step, Group::Refine, line).await;
    }

    let survey = SurveyCells::of(terrain)?;
    let resolution = match cell {
        Some(cell) => survey.resolution_for(cell)?,
        None if has_stage && survey.has_room_at(terrain.basis.resolution) => terrain.basis.resolution,
        None => survey.usual_resolution().max(terrain.basis.resolution),
    };
    let mut commands = vec![set(Group::Terrain, object, "resolution", resolution.into())];
    match terrain.first_stage(Group::Refine.word()) {
        Some(_) if terrain.has_invented_detail() => {}
        Some(stage) => commands.push(enabled(object, stage)),
        None => {
            let kind = Group::Refine.word().to_owned();
            // At the head of the list it reads the survey itself, and no stroke makes it run again.
            commands.extend([
                Command::AddItem { object, list: List::Stage, kind, name: None },
                Command::MoveItem { object, item: terrain.next_item, position: 0 },
            ]);
            // Without a sea, altitude 0 is a contour like any other.
            let is_dry = step.document().water().is_none();
            commands.extend(is_dry.then(|| set(Group::Refine, object, "keep_shore", false.into())));
        }
    }
    step.apply(&commands)?;
    if !words.iter().all(|word| is_cell(&word)) {
        edit(step, Group::Refine, &Vec::from_iter(line.iter().filter(|word| !is_cell(word)).cloned()))
            .await?;
    }
    Ok(Outcome::saying(format!(
        "refined the survey's cells of {} m to {} m, at resolution {resolution}; the finer detail is invented, not measured",
        rounded(survey.cell),
        rounded(survey.cell_at(resolution)),
    )))
}

fn set(group: Group, object: Option<ObjectId>, name: &str, value: Value) -> Command {
    Command::Set { group, object, values: Map::from_iter([(name.to_owned(), value)]) }
}

/// Puts a stage that is bypassed or turned down to nothing back to work.
fn enabled(object: Option<ObjectId>, stage: &Stage) -> Command {
    let mut values = Map::from_iter([("bypass".to_owned(), false.into())]);
    if stage.options.strength == 0.0 {
        values.insert("strength".to_owned(), 1.into());
    }
    if matches!(stage.kind, Operation::Refine(refine) if refine.amount == 0.0) {
        values.insert("amount".to_owned(), Refine::default().amount.into());
    }
    Command::SetItem { object, item: stage.id, values }
}

fn width(word: &Word) -> Result<f32, MuseError> {
    let Word::Setting(name, text) = word else { return Err(word.unexpected()) };
    let metres = Quantity::parse(text).and_then(|quantity| quantity.in_unit("m"));
    metres.map(|metres| metres as f32).filter(|&metres| metres > 0.0).ok_or_else(|| MuseError::BadValue {
        name: name.clone(),
        text: text.clone(),
        takes: "a width such as 10m".to_owned(),
    })
}

/// To three digits.
fn rounded(metres: f32) -> f32 {
    format!("{metres:.2e}").parse().unwrap_or(metres)
}

/// An import's cells along the side that has more, and the metres across the wider side of one.
struct SurveyCells {
    cells: u32,
    cell: f32,
}

impl SurveyCells {
    /// It fails unless the land can be built finer.
    fn of(terrain: &Terrain) -> Result<Self, MuseError> {
        let Some(source) = &terrain.source else {
            return Err(MuseError::Unrefinable(
                "this land is generated, and 'refine' is for imported land; raise 'terrain resolution' instead"
                    .to_owned(),
            ));
        };
        let [across, down] = [source.columns, source.rows].map(|samples| samples.max(2) - 1);
        let side = (across as f32 * source.cell[0]).max(down as f32 * source.cell[1]);
        let cell = source.cell[0].max(source.cell[1]) * (terrain.basis.size / side);
        let survey = Self { cells: across.max(down), cell };
        if !survey.has_room_at(RESOLUTIONS[1]) {
            return Err(MuseError::Unrefinable(format!(
                "the survey has {} samples a side and land has at most {}, which leaves no room for finer detail; import a smaller crop",
                survey.cells + 1,
                RESOLUTIONS[1]
            )));
        }
        Ok(survey)
    }

    fn has_room_at(&self, resolution: u32) -> bool {
        resolution > RESOLUTIONS[0] && (resolution - 1) as f32 >= LEAST_GAIN * self.cells as f32
    }

    /// At the least resolution a small survey keeps its own samples, so it is divided further than that.
    fn allowed(&self, resolution: u32) -> u32 {
        match resolution > RESOLUTIONS[0] {
            true => resolution.min(RESOLUTIONS[1]),
            false => RESOLUTIONS[0].next_multiple_of(self.cells) + 1,
        }
    }

    fn cell_at(&self, resolution: u32) -> f32 {
        self.cell * self.cells as f32 / (resolution - 1) as f32
    }

    /// A whole number of divisions keeps every sample of the survey among the land's.
    fn usual_resolution(&self) -> u32 {
        let divisions = ((USUAL_CELLS + self.cells / 2) / self.cells).clamp(2, MOST_DIVISIONS);
        self.allowed(self.cells * divisions + 1)
    }

    fn resolution_for(&self, cell: f32) -> Result<u32, MuseError> {
        let finest = self.cell_at(RESOLUTIONS[1]);
        let resolution = (self.cells as f32 * self.cell / cell + 1.5) as u32;
        // The limits are told to three digits, and those numbers must be taken.
        let cause = match cell {
            _ if cell < finest.min(rounded(finest)) => format!(
                "land has at most {} samples a side, so its finest cells are {} m; import a smaller crop for finer ones",
                RESOLUTIONS[1],
                rounded(finest)
            ),
            _ if cell > (self.cell / LEAST_GAIN).max(rounded(self.cell / LEAST_GAIN)) => format!(
                "the survey's own cells are {} m, so finer detail needs cells of {} m or less",
                rounded(self.cell),
                rounded(self.cell / LEAST_GAIN)
            ),
            _ => return Ok(self.allowed(resolution)),
        };
        Err(MuseError::Unrefinable(cause))
    }
}
