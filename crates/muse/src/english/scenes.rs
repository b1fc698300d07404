//! Builds the scene of a description: land that suits all that it names, then its other parts, then the view.

use burysu_scene::{Document, ObjectKind, SkyPreset};

use super::compile::compile;
use super::description::{Description, Mention};
use super::intents::{Intent, IntentKind};
use super::lands::{LANDS, finishing, is_part_of};
use super::mentions::{names, reconcile};
use super::runner::{Runner, provenance};
use super::settings::run_template;
use super::sights::go_to;
use super::subjects::subjects;
use super::vocabulary::Topic;
use crate::error::MuseError;
use crate::interpreter::run_script;
use crate::starters::STARTERS;
use crate::step::UndoStep;

/// The starter whose land this is, if nothing has been added to it.
async fn untouched_starter(step: &UndoStep<'_>) -> Option<&'static str> {
    let land = |document: &Document| {
        let terrain = document.terrain();
        (terrain.basis, terrain.landform, Vec::from_iter(terrain.stages.iter().map(|stage| stage.kind)))
    };
    let (document, terrain) = (step.document(), step.document().terrain());
    let is_bare = document.objects().iter().all(|object| {
        !object.place.locked
            && (object.kind() == ObjectKind::Water || Some(object.id) == document.main(ObjectKind::Terrain))
    });
    if !is_bare
        || !terrain.strokes.is_empty()
        || terrain.source.is_some()
        || terrain.material_layers.len() > Document::default().terrain().material_layers.len()
    {
        return None;
    }
    for starter in STARTERS {
        let mut trial = UndoStep::begin(&step.editor, step.environment);
        if run_script(&mut trial, starter.script).await.is_ok() && land(trial.document()) == land(document) {
            return Some(starter.name);
        }
    }
    None
}

pub(super) async fn build(runner: &mut Runner<'_, '_>, description: Description) -> Result<(), MuseError> {
    let Description { mut mentions, objects, is_planting, .. } = description;
    reconcile(&mut mentions);
    let mut land = LANDS.iter().find(|(wanted, ..)| names(&mentions, wanted));
    let asks_for_land =
        mentions.iter().any(|own| own.intent.topic.is("replaces") && own.intent.kind == IntentKind::Add);
    // "The lake at dawn" is the lake that is there, but few scenes have "the ocean".
    let is_new = |own: &Mention| {
        !own.is_definite
            || matches!(own.intent.topic.subject, "sea" | "beach" | "any")
            || own.intent.topic.is("replaces") && !matches!(own.intent.topic.name, "mountains" | "hills")
    };
    let all_definite = mentions.iter().filter(|own| own.is_sight()).all(|own| own.is_definite);
    if provenance(runner.document().terrain()).is_some()
        || is_planting
        || !mentions.iter().any(|own| own.is_sight() && is_new(own))
    {
        land = None;
    } else if !asks_for_land {
        let present = untouched_starter(runner.step).await;
        land = land
            .filter(|(_, starter, ..)| present.is_some_and(|present| !all_definite || present != *starter));
    }
    let (subject, with) = subjects(&mentions, land.map(|&(_, starter, _, subject)| (starter, subject)));

    let mut intents = Vec::<Intent>::new();
    for mention in &mentions {
        let mut intent = mention.intent.clone();
        let topic = intent.topic;
        if land.is_some_and(|(_, starter, ..)| is_part_of(starter, mention))
            && intent.kind != IntentKind::Remove
        {
            // Only what is said of it is left to do, and one form cannot be built on another.
            intent.kind = IntentKind::Adjust;
            intent.change.quality = None;
            if intent.change.is_empty() {
                continue;
            }
        }
        // On land that stays, a lake is drawn, which floods nothing else.
        let is_drawn = land.is_none()
            && !asks_for_land
            && subject == "lake"
            && topic.name == "water"
            && intent.change.is_empty()
            && provenance(runner.document().terrain()).is_none()
            && runner.document().shows_terrain();
        let is_idle = matches!(
            topic.name,
            "eye level"
                | "scenic"
                | "summit view"
                | "camera"
                | "boulders"
                | "middle"
                | "telephoto"
                | "wide angle"
        ) || topic.is("travels");
        if !is_drawn
            && !is_idle
            && !intents.iter().any(|other| other.topic == topic && intent.change.is_empty())
        {
            intents.push(intent);
        }
    }
    if let Some(&(_, starter, lines, _)) = land {
        new_land(runner, &mentions, starter, lines).await?;
    }
    let is_aimed = intents.iter().any(|intent| matches!(intent.topic.name, "overview" | "top"));
    compile(runner, intents).await?;
    if let Some((_, starter, ..)) = land {
        for line in finishing(&mentions, starter, subject) {
            runner.run(line).await?;
        }
    }
    runner.is_satisfied = true;

    let lens = [("telephoto", " lens=135"), ("wide angle", " lens=20")]
        .into_iter()
        .find(|(name, _)| names(&mentions, name));
    let rest = format!(
        "{}{}",
        with.map_or(String::new(), |with| format!(" with {with}")),
        lens.map_or("", |(_, lens)| lens)
    );
    if !is_aimed && go_to(runner, subject, &rest).await? {
        show_the_sun(runner, &mentions, subject).await?;
    }
    compile(runner, objects).await
}

/// A low sun or a moon that is named comes into the frame, unless that would leave the subject a silhouette.
async fn show_the_sun(
    runner: &mut Runner<'_, '_>,
    mentions: &[Mention],
    subject: &str,
) -> Result<(), MuseError> {
    if subject == "sea_cliff" && names(mentions, "iceberg|icebergs") {
        // Against the light, ice is as dark as rock.
        let behind = (runner.document().camera().heading + 140.0).round().rem_euclid(360.0);
        return runner.run(&format!("sky sun_azimuth={behind}")).await.map(drop);
    }
    let is_named = names(mentions, "dawn|dusk|twilight|moon|night|sunbeams")
        || subject == "wood" && names(mentions, "sun");
    if !is_named || matches!(subject, "peak" | "cliff" | "waterfall" | "valley") {
        return Ok(());
    }
    let (camera, preset) = (*runner.document().camera(), runner.document().sky().preset);
    // About a third of the way to the frame's side. Land keeps its colours only with the sun out of it.
    let is_land = matches!(subject, "ridges" | "meadow" | "trees" | "river" | "dunes");
    let aside = if is_land && !names(mentions, "moon|sunbeams") { 50.0 } else { 380.0 / camera.lens };
    runner.run(&format!("sky sun_azimuth={}", (camera.heading + aside).round().rem_euclid(360.0))).await?;
    if names(mentions, "moon|moonlight|moonlit") && !names(mentions, "star|stars") {
        runner.run("sky cloud_coverage=0.05").await?;
        runner
            .run(&format!("sky moon_elevation={:.0}", (camera.pitch + 380.0 / camera.lens).clamp(5.0, 60.0)))
            .await?;
    } else if preset != SkyPreset::Custom {
        // A preset keeps the sun's bearing.
        runner.run(&format!("sky {}", preset.word())).await?;
    }
    Ok(())
}

async fn new_land(
    runner: &mut Runner<'_, '_>,
    mentions: &[Mention],
    starter: &str,
    lines: &str,
) -> Result<(), MuseError> {
    run_template(runner, &format!("@{starter}")).await?;
    for line in lines.split_terminator("; ") {
        runner.run(line).await?;
    }
    let forms = Vec::from_iter(
        mentions
            .iter()
            .filter(|own| own.is_noun)
            .map(|own| own.intent.topic)
            .filter(|topic| topic.is("replaces")),
    );
    let is_built = |topic: &&&Topic| topic.add.starts_with(&format!("@{starter}"));
    // Once lines have made a marsh or a moor of it, the starter's name would mislead.
    let starter_label = || lines.is_empty().then(|| starter.replace('_', " "));
    let label = forms.iter().find(is_built).or(forms.first()).map(|topic| topic.label.to_owned());
    runner.say(match label.or_else(starter_label) {
        Some(label) => format!("Made new land: {label}"),
        None => "Made new land".to_owned(),
    });
    for lost in forms
        .iter()
        .filter(|topic| topic.there.starts_with("landform") && !is_built(topic) && starter != "waterfall")
    {
        runner.note(format!("land has one form at a time, so the {} was left out", lost.label));
    }
    Ok(())
}
