//! Runs `camera find` for a sentence, to which a missing subject is no error.

use super::reply;
use super::runner::Runner;
use crate::error::MuseError;

/// Gives why the subject is missing, if it is. `rest` is the rest of the line.
pub(super) async fn try_to_find(
    runner: &mut Runner<'_, '_>,
    subject: &str,
    rest: &str,
) -> Result<Option<String>, MuseError> {
    let mark = runner.mark();
    match runner.run(&format!("camera find {subject}{rest}")).await {
        Err(missing @ MuseError::NoSubject { .. }) => {
            runner.go_back(mark);
            Ok(Some(missing.to_string()))
        }
        result => result.map(|()| None),
    }
}

/// The same, and tells the user.
pub(super) async fn look_at(runner: &mut Runner<'_, '_>, subject: &str) -> Result<(), MuseError> {
    match try_to_find(runner, subject, "").await? {
        Some(cause) => runner.note(cause),
        None => runner.say(reply::found(subject)),
    }
    Ok(())
}
