//! `import`: real land from elevation files, or by its place.

use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::Word;

pub(crate) async fn import(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let mut files = Vec::new();
    let mut settings = Vec::new();
    for word in words {
        match word {
            Word::Setting(name, value) => settings.push((name.clone(), value.clone())),
            _ => files.push(word.bare()?),
        }
    }
    if files.is_empty() && !settings.iter().any(|(name, _)| name == "place") {
        return Err(usage("import"));
    }
    let (commands, outcome) = step.environment.import(step.document(), &files, &settings).await?;
    step.apply(&commands)?;
    Ok(outcome)
}
