//! Takes the camera to what a sentence is about, if a distant view would not show it.

use burysu_scene::{Shot, Sky};

use super::intents::{Intent, IntentKind};
use super::looking::try_to_find;
use super::making::make;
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

/// Makes the subject if the land lacks it, and gives whether the camera went there. One that the user has placed, or
/// that shows the map, stays where it is. `rest` is the rest of the `camera find` line.
pub(super) async fn go_to(runner: &mut Runner<'_, '_>, subject: &str, rest: &str) -> Result<bool, MuseError> {
    if !runner.document().shows_terrain() {
        return Ok(false);
    }
    if matches!(runner.document().camera().shot, Shot::Free | Shot::Map | Shot::Isometric) {
        // It is looked for all the same, to learn whether it must be made.
        let mark = runner.mark();
        let missing = try_to_find(runner, subject, "").await?;
        runner.go_back(mark);
        if let Some(cause) = missing
            && !make(runner, subject).await?
        {
            runner.note(cause);
        }
        return Ok(false);
    }
    let Some(missing) = try_to_find(runner, subject, rest).await? else {
        runner.say(super::reply::found(subject));
        return Ok(true);
    };
    let mark = runner.mark();
    if make(runner, subject).await? && try_to_find(runner, subject, rest).await?.is_none() {
        runner.say(super::reply::found(subject));
        return Ok(true);
    }
    runner.go_back(mark);
    runner.note(missing);
    Ok(false)
}

/// A rainbow, lightning and the Milky Way lie opposite the sun or the moon, so a new one puts that behind the camera.
pub(super) async fn face_new_lights(runner: &mut Runner<'_, '_>, before: &Sky) -> Result<(), MuseError> {
    let (sky, camera) = (*runner.document().sky(), *runner.document().camera());
    let is_new = |before: f32, now: f32| before == 0.0 && now > 0.0;
    let turn = match () {
        () if is_new(before.rainbow, sky.rainbow) => 200.0,
        () if is_new(before.lightning, sky.lightning) => 188.0,
        () if is_new(before.milky_way, sky.milky_way) => 185.0,
        () => return Ok(()),
    };
    runner.run(&format!("sky sun_azimuth={}", (camera.heading + turn).round().rem_euclid(360.0))).await
}
