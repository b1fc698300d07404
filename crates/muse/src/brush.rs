//! The `brush` line.

use burysu_scene::{Brush, Canvas, Command, Stroke, unknown};

use crate::error::MuseError;
use crate::items::{ItemPath, names_item};
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, measure, nothing_in, target};

pub(crate) fn brush(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let (object, item, words) = match names_item(words) {
        true => ItemPath::take(step.document(), "brush", words)
            .map(|(path, rest)| (path.object, Some(path.item), rest))?,
        false => (target(words).0, None, target(words).1),
    };
    let (name, rest) = words.split_first().ok_or_else(|| usage("brush"))?;
    let name = name.bare()?;
    if name.eq_ignore_ascii_case("clear") {
        let only = rest.first().and_then(|word| Canvas::from_word(word.bare().ok()?));
        nothing_in(&rest[usize::from(only.is_some())..])?;
        step.apply(&[Command::ClearStrokes { object, only, item }])?;
        return Ok(Outcome::saying("strokes cleared"));
    }
    let known = Brush::WORDS.iter().copied().chain(["clear"]);
    let brush = Brush::from_word(name).ok_or_else(|| unknown("brush", name, known))?;
    let radius = step.document().terrain().basis.size / 25.0;
    let mut stroke =
        Stroke { brush, item, radius, strength: 0.5, points: Vec::new(), algorithm: Stroke::ALGORITHM };
    let mut path = Vec::new();
    for word in rest {
        match word {
            Word::Setting(name, text) if name == "radius" => stroke.radius = measure(text)?,
            Word::Setting(name, text) if name == "strength" => stroke.strength = measure(text)?,
            Word::Setting(name, text) if name == "algorithm" => stroke.algorithm = measure(text)? as u32,
            Word::Setting(name, _) => {
                return Err(unknown("brush parameter", name, ["radius", "strength"]).into());
            }
            Word::Bare(text) if ["at", "to"].iter().any(|filler| filler.eq_ignore_ascii_case(text)) => {}
            other => path.push(measure(other.bare()?)?),
        }
    }
    let (points @ [_, ..], []) = path.as_chunks() else { return Err(usage("brush")) };
    stroke.points = points.to_vec();
    step.apply(&[Command::Paint { object, stroke, before_drainage: false }])?;
    Ok(Outcome::saying(format!("{} stroke painted", brush.word())))
}
