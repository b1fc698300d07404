//! Takes the camera to what a sentence is about, if a distant view would not show it.

use burysu_scene::Shot;

use super::intents::{Intent, IntentKind};
use super::runner::Runner;
use super::vocabulary::Topic;
use crate::error::MuseError;

/// "A misty river" is about the river, and "hills with a river" about the hills.
pub(super) fn asked_for(intents: &[Intent]) -> Option<&'static Topic> {
    let aims_camera = |intent: &Intent| intent.topic.section == "camera" || intent.kind == IntentKind::Show;
    let subject = intents.iter().find(|intent| intent.topic.is("sight") || intent.topic.is("replaces"))?;
    let is_new = matches!(subject.kind, IntentKind::Add | IntentKind::AddIfMissing);
    (subject.topic.is("sight") && is_new && !intents.iter().any(aims_camera)).then_some(subject.topic)
}

/// A camera that the user has placed, or that shows the map, stays where it is.
pub(super) async fn go_to(runner: &mut Runner<'_, '_>, topic: &Topic) -> Result<(), MuseError> {
    if !matches!(runner.document().camera().shot, Shot::Free | Shot::Map) {
        match runner.run(&format!("camera stand at {}", topic.landmark)).await {
            Ok(()) => runner.say(format!("Stood the camera by the {}", topic.landmark)),
            Err(missing @ MuseError::NoLandmark { .. }) => runner.note(missing.to_string()),
            Err(other) => return Err(other),
        }
    }
    Ok(())
}
