//! Why a command or a document was refused, in words for the user.

/// A refusal. The document is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct SceneError(pub String);

/// The user's text in quotes, cut short and with control characters escaped so that a message stays readable.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    let ellipsis = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("'{shown}{ellipsis}'")
}

/// Refuses a word that is not among `known`, and offers the nearest one or else the choice.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> SceneError {
    const MOST_LISTED: usize = 12;
    let known: Vec<&str> = known.into_iter().collect();
    let typed = word.chars().take(64).collect::<String>().to_lowercase();
    let distance = |candidate: &str| {
        let edits = strsim::osa_distance(&typed, candidate);
        let is_part = typed.len() >= 3 && candidate.contains(&typed);
        if is_part { edits.min(2) } else { edits }
    };
    let nearest = known.iter().min_by_key(|candidate| distance(candidate));
    let advice = match nearest {
        Some(nearest) if distance(nearest) <= (typed.len() / 3).max(2) => {
            format!("did you mean '{nearest}'?")
        }
        Some(nearest) if known.len() > MOST_LISTED => format!("the nearest is '{nearest}'"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none".to_owned(),
    };
    SceneError(format!("unknown {what} {}; {advice}", quoted(word)))
}
