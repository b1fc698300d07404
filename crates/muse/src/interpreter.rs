//! Runs scripts line by line, and hands each line to the function for its first word.
//!
//! A new word takes an arm in [`run_line`], and a row in `verbs.rs` for help, completion and the reference page.

use std::sync::Arc;

use burysu_scene::{Command, Document, Editor, Group, List, unknown};
use burysu_tasks::yield_if_due;

use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::starters::DEFAULT_STARTER;
use crate::step::UndoStep;
use crate::verbs::{VERBS, usage};
use crate::words::{MOST_SCRIPT_LINES, Word, first_word, nothing_in, script_lines, split};
use crate::{
    arrange, brush, camera, create, drape, draw, edit, find, fly, help, import, items, landmarks, lat_lon,
    materials, points, query, refine, select, shape_masks, sky_dice, species, stand, starters, transcript,
};

/// What the lines of one script may say and find, as text.
const MOST_ANSWER_BYTES: usize = 32 << 20;

/// The words that read or set where objects are, which must by then have followed the land.
const USES_PLACES: [&str; 14] = [
    "add",
    "apply",
    "combine",
    "document",
    "drop",
    "duplicate",
    "frame",
    "get",
    "list",
    "look",
    "move",
    "place",
    "rotate",
    "scale",
];

/// `None` unless the line is `undo` or `redo`, which make no step.
pub(crate) fn undo_or_redo(editor: &mut Editor, words: &[Word]) -> Option<Result<Outcome, MuseError>> {
    let verb = words.first()?.bare().ok()?.to_lowercase();
    match (verb.as_str(), words.get(1)) {
        ("undo" | "redo", Some(extra)) => Some(Err(extra.unexpected())),
        ("undo", None) => Some(editor.undo().map(|()| Outcome::saying("undone")).map_err(Into::into)),
        ("redo", None) => Some(editor.redo().map(|()| Outcome::saying("redone")).map_err(Into::into)),
        _ => None,
    }
}

/// Rebuilds the document that a transcript of version 1 stands for, and then migrates it.
pub(crate) async fn replay_version_1(
    step: &mut UndoStep<'_>,
    script: &str,
) -> Result<Vec<Outcome>, MuseError> {
    let blank = Editor::of(Arc::new(Document::blank_in_version_1()));
    let present = std::mem::replace(&mut step.editor, blank);
    step.is_replaying = true;
    let outcomes = run_script(step, script).await?;
    step.frame().await?;
    let replayed = std::mem::replace(&mut step.editor, present);
    step.apply(&[Command::Open { document: Box::new(Document::clone(replayed.document())) }])?;
    step.editor.select(&replayed.selection())?;
    Ok(outcomes)
}

pub(crate) async fn run_script(step: &mut UndoStep<'_>, script: &str) -> Result<Vec<Outcome>, MuseError> {
    let may_undo = script_lines(script).any(|(_, line)| {
        first_word(line).is_ok_and(|word| ["undo", "redo"].iter().any(|verb| word.eq_ignore_ascii_case(verb)))
    });
    let outer = std::mem::replace(&mut step.is_in_place, !may_undo);
    let outcomes = run_lines(step, script).await;
    step.is_in_place = outer;
    outcomes
}

async fn run_lines(step: &mut UndoStep<'_>, script: &str) -> Result<Vec<Outcome>, MuseError> {
    if script_lines(script).nth(MOST_SCRIPT_LINES).is_some() {
        return Err(MuseError::TooManyLines { limit: MOST_SCRIPT_LINES });
    }
    let mut outcomes = Vec::new();
    let mut answer_bytes = 0;
    for (number, line) in script_lines(script) {
        yield_if_due().await;
        let at_line = |cause| MuseError::AtLine { number, cause: Box::new(cause) };
        let words = split(line).map_err(at_line)?;
        let created_before = step.created.len();
        let outcome = match undo_or_redo(&mut step.editor, &words) {
            Some(result) => result.map_err(at_line)?,
            None if step.is_in_place => Box::pin(run_line(step, &words)).await.map_err(at_line)?,
            None => {
                // A line may take several batches, and an `undo` below it must take back them all.
                let fork = step.editor.fork();
                let mut outer = std::mem::replace(&mut step.editor, fork);
                let outcome = Box::pin(run_line(step, &words)).await.map_err(at_line)?;
                step.reseat().await.map_err(at_line)?;
                outer.merge(std::mem::take(&mut step.editor));
                step.editor = outer;
                outcome
            }
        };
        // The last answer may be of any size, as a single line's may.
        if answer_bytes > MOST_ANSWER_BYTES {
            return Err(at_line(MuseError::TooMuchOutput { limit: MOST_ANSWER_BYTES }));
        }
        answer_bytes +=
            outcome.message.len() + outcome.value.as_ref().map_or(0, |value| value.to_string().len());
        outcomes.push(Outcome {
            created: step.created.get(created_before..).unwrap_or_default().to_vec(),
            ..outcome
        });
    }
    Ok(outcomes)
}

async fn start_again(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let is_blank = words.first().is_some_and(|word| word.is("blank"));
    nothing_in(&words[usize::from(is_blank)..])?;
    step.apply(&[Command::Open { document: Box::default() }])?;
    if !is_blank {
        run_script(step, DEFAULT_STARTER.script).await?;
        // A view from the air is the one to work in, and need not wait for the finished land.
        run_script(step, "camera reset").await?;
    }
    step.created.clear();
    Ok(Outcome::saying("a new scene"))
}

fn apply_json(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let [Word::Bare(json)] = words else { return Err(usage("apply")) };
    let command = serde_json::from_slice(json.as_bytes()).map_err(MuseError::BadCommand)?;
    step.apply(&[command]).map(|()| Outcome::saying("done"))
}

pub(crate) async fn run_line(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let Some((first, rest)) = words.split_first() else {
        return Ok(Outcome::saying("nothing to do"));
    };
    let verb = first.bare()?.to_lowercase();
    let spelt = shape_masks::spell_masks(step, rest)?;
    let rest = spelt.as_deref().unwrap_or(rest);
    let rest = &lat_lon::joined(step.document(), rest, step.is_replaying)[..];
    let feature = rest.first().filter(|_| verb == "add").and_then(draw::feature_kind);
    let adds_item =
        verb == "add" && rest.first().is_some_and(|word| List::WORDS.iter().any(|list| word.is(list)));
    if USES_PLACES.contains(&verb.as_str()) && feature.is_none() && !adds_item {
        step.reseat().await?;
    }
    let reads_view = matches!(verb.as_str(), "add" | "look" | "remember") && feature.is_none() && !adds_item;
    if reads_view && !step.is_replaying {
        step.frame().await?;
    }
    match verb.as_str() {
        "add" if let Some(kind) = feature => draw::add(step, kind, rest).await,
        "point" => points::point(step, rest).await,
        "get" if let Some(outcome) = points::get(step, rest).await? => Ok(outcome),
        "get" if let Some(outcome) = crate::water_query::get(step, rest).await? => Ok(outcome),
        "get" if matches!(rest, [word] if word.is("views")) => find::views(step).await,
        "get" => query::get_line(step, rest).await,
        "list" if rest.is_empty() => Ok(query::list(step.document())),
        "list" => items::list(step.document(), rest),
        "stage" | "mask" => items::edit(step, &verb, rest),
        "species" if items::names_item(rest) => items::edit(step, &verb, rest),
        "species" => species::species(step, rest),
        "move" | "remove" | "delete" | "rename" | "duplicate" if items::names_item(rest) => {
            items::arrange(step, &verb, rest)
        }
        "add" if let Some(list) = rest.first().and_then(|word| List::from_word(word.bare().ok()?)) => {
            materials::add_item(step, list, &rest[1..]).await
        }
        "document" => nothing_in(rest).map(|()| query::document(step.document())),
        "audit" => {
            let is_near = rest.first().is_some_and(|word| word.is("near"));
            nothing_in(&rest[usize::from(is_near)..])?;
            Ok(step.environment.audit(step.document(), is_near).await?)
        }
        "help" => help::help(rest),
        "preset" => {
            let starter = starters::named(rest)?;
            step.editor.begin_scene();
            arrange::set_flag(step, "show", &[Word::Bare("terrain".to_owned())])?;
            run_script(step, starter.script).await?;
            items::reset_materials_and_masks(step)?;
            Ok(Outcome::saying(format!("{}, seed {}", starter.title, step.document().terrain().basis.seed)))
        }
        "seed" => edit::seed(step, rest).await,
        "new" => start_again(step, rest).await,
        "format" => {
            step.is_replaying = true;
            transcript::check_format(rest)
        }
        "apply" => apply_json(step, rest),
        "transcript" => Err(MuseError::TranscriptNotAlone),
        "orbit" | "fly" => fly::fly(step, &verb, rest).await,
        "brush" => {
            let (spelt, _) = landmarks::spell_landmarks(step, rest, false).await?;
            brush::brush(step, &spelt)
        }
        "add" => create::add(step, rest).await,
        "move" => arrange::move_objects(step, rest).await,
        "import" => import::import(step, rest).await,
        "drape" => drape::drape(step, rest).await,
        "view" => create::view_mesh(step, rest).await,
        "remove" | "delete" => create::remove(step, rest),
        "rename" => create::rename(step, rest),
        "duplicate" => create::duplicate(step, rest),
        "rotate" | "scale" => arrange::transform(step, &verb, rest),
        "place" if rest.first().is_some_and(|word| word.is("group")) => {
            arrange::place_group(step, rest).await
        }
        "combine" => arrange::combine(step, rest),
        "drop" => arrange::drop_to_ground(step, rest).await,
        "hide" | "show" | "lock" | "unlock" | "solo" => arrange::set_flag(step, &verb, rest),
        "picture" => materials::picture(step, rest).await,
        "tint" => materials::tint(step, rest),
        "select" => select::select(step, rest),
        "camera" if rest.first().is_some_and(|word| word.is("stand")) => stand::stand(step, &rest[1..]).await,
        "camera" if rest.first().is_some_and(|word| word.is("find")) => find::find(step, &rest[1..]).await,
        "sky" if rest.first().is_some_and(|word| word.is("dice")) => sky_dice::roll(step, &rest[1..]).await,
        "frame" => camera::frame_objects(step, rest).await,
        "look" => {
            let (spelt, _) = landmarks::spell_landmarks(step, rest, true).await?;
            camera::look(step, &spelt).await
        }
        "remember" | "recall" | "forget" => camera::memory(step, &verb, rest),
        _ => match Group::from_word(&verb) {
            Some(group) if (group.is_operation() || group == Group::Material) && items::names_item(rest) => {
                items::edit(step, &verb, rest)
            }
            Some(Group::Refine) => refine::refine(step, rest).await,
            Some(group) => edit::edit(step, group, rest).await,
            None => {
                let groups = Group::ALL.iter().map(|group| group.word());
                Err(unknown("word", &verb, VERBS.iter().map(|verb| verb.word).chain(groups)).into())
            }
        },
    }
}
