//! Turns a sentence's intents into console lines, in an order in which none undoes another.
//!
//! Each intent is first held against what the sentence says to keep, and against its permission to change the user's
//! own land. What passes goes to `objects` or to `settings`, which write the lines and have the `Runner` run them.

use burysu_scene::quoted;

use super::intents::{Intent, IntentKind, Location};
use super::objects::change_objects;
use super::permission::Permission;
use super::qualifiers::Change;
use super::reply;
use super::runner::{Runner, provenance};
use super::settings::change_settings;
use super::vocabulary::{Link, Topic};
use crate::error::MuseError;

pub(super) async fn compile(runner: &mut Runner<'_, '_>, intents: Vec<Intent>) -> Result<(), MuseError> {
    let is_alone = intents.len() == 1;
    let lands = intents.iter().filter(|intent| intent.kind == IntentKind::Add && intent.topic.is("replaces"));
    let forms =
        Vec::from_iter(lands.map(|intent| intent.topic).filter(|topic| topic.there.starts_with("landform")));
    if let Some(lost) = forms.iter().find(|form| forms.iter().any(|other| other.rank > form.rank)) {
        runner.note(format!("land has one form at a time, so the {} was left out", lost.label));
    }
    for intent in in_order(intents) {
        runner.permission = intent.permission;
        if let Some(kept) = runner.kept.iter().find(|kept| would_lose(&intent, kept)) {
            runner.note(format!(
                "the {} was left out, to keep the {}",
                if intent.kind == IntentKind::Remove { "removal" } else { "new land" },
                kept.label
            ));
        } else if intent.topic.is_object() {
            change_objects(runner, &intent).await?;
        } else {
            let intent = permitted(runner, intent).await?;
            change_settings(runner, &intent, is_alone).await?;
        }
    }
    Ok(())
}

/// The intent, without any change of the land that must not be made. Half of a new land would be no use.
async fn permitted(runner: &mut Runner<'_, '_>, intent: Intent) -> Result<Intent, MuseError> {
    let topic = intent.topic;
    let change = &intent.change;
    let is_resized = change.steps().is_some_and(|(aspect, _)| !topic.dials_for(aspect).is_empty())
        || !change.measures.is_empty();
    let needed = match intent.kind {
        _ if !topic.shapes_land() => return Ok(intent),
        IntentKind::Add | IntentKind::AddIfMissing if topic.add.is_empty() && !is_resized => {
            return Ok(intent);
        }
        IntentKind::Add | IntentKind::AddIfMissing | IntentKind::Remove
            if topic.is("replaces") || topic.is("broad") =>
        {
            Permission::Replace
        }
        IntentKind::Add | IntentKind::AddIfMissing | IntentKind::Remove => Permission::Reshape,
        IntentKind::Adjust if is_resized => Permission::Reshape,
        IntentKind::Adjust | IntentKind::Show => return Ok(intent),
    };
    let terrain = runner.document().terrain();
    // "Add cliffs to the hills" is for all of the land, and "add a volcano to the hills" is not.
    let is_everywhere = |place: &Location| {
        matches!(place.link, Link::At | Link::To | Link::From)
            && place.topic.is_some_and(Topic::is_whole_land)
            && !topic.is("replaces")
    };
    let place = intent.place.as_ref().filter(|place| place.is_exclusive && !is_everywhere(place));
    // "Flatten the land in the north", or "above 900 m".
    let bound = change.measures.iter().find(|measure| {
        ["side", "above", "below"].contains(&measure.aspect) && measure.path(topic).is_none()
    });
    let part = place.map(|place| &place.text).or(bound.map(|measure| &measure.text));
    match (provenance(terrain), part) {
        (_, Some(part)) => runner
            .note(format!("a sentence shapes all of the land or none; for {}, use a brush", quoted(part))),
        (Some(_), _) if intent.kind == IntentKind::AddIfMissing => {}
        (Some(_), _) if terrain.source.is_some() && topic.add == "seed next" => {
            runner.note("imported land has no seed to change".to_owned())
        }
        (Some(provenance), _) if intent.permission < needed => {
            if !runner.notes.iter().any(|note| note.contains("land was kept")) {
                let new = Some(topic).filter(|topic| topic.is("replaces") && intent.kind == IntentKind::Add);
                runner.note(reply::land_kept(provenance, new));
            }
        }
        (Some(_), _)
            if topic.is("replaces")
                && intent.kind == IntentKind::Add
                && terrain.land_strokes().next().is_some() =>
        {
            runner.run("brush clear land").await?;
            return Ok(intent);
        }
        _ => return Ok(intent),
    }
    for measure in &change.measures {
        runner.unmet(&measure.text, "the land was not changed");
    }
    let change = Change { look: change.look.clone(), ..Change::default() };
    Ok(Intent { kind: IntentKind::Adjust, change, place: None, ..intent })
}

fn would_lose(intent: &Intent, kept: &Topic) -> bool {
    let topic = intent.topic;
    match intent.kind {
        IntentKind::Remove => {
            topic == kept
                || (topic.is_object() && kept.is_object() && [topic.name, kept.name].contains(&"thing"))
        }
        IntentKind::Add => topic.is("replaces") && kept.section == "land",
        _ => false,
    }
}

/// In the order in which they are to be done. Of two new lands, only the more particular is built.
fn in_order(mut intents: Vec<Intent>) -> Vec<Intent> {
    let is_new_land = |intent: &Intent| intent.topic.is("replaces") && intent.kind == IntentKind::Add;
    if let Some(last) =
        intents.iter().filter(|intent| is_new_land(intent)).map(|intent| intent.topic.rank).max()
    {
        intents.retain(|intent| !(intent.topic.is("replaces") && intent.kind == IntentKind::Remove));
        for intent in intents.iter_mut().filter(|intent| is_new_land(intent) && intent.topic.rank < last) {
            // What was asked of it is asked of the land that is built, and so comes after that.
            intent.kind = IntentKind::Adjust;
        }
    }
    intents.sort_by_key(|intent| {
        let topic = intent.topic;
        // What stands in for "not night" is a whole preset, which must not undo the rest.
        let resets = intent.kind == IntentKind::Remove
            && topic.section != "water"
            && !topic.is_object()
            && !topic.remove.contains('=');
        let rank = if is_new_land(intent) {
            0
        } else if topic.is_object() || intent.kind == IntentKind::Show {
            usize::MAX
        } else {
            topic.rank + 1
        };
        (!resets, rank, !topic.is_object() && intent.kind == IntentKind::Adjust)
    });
    intents
}
