//! The actions that a language model may pick from the vocabulary, and the intents that they become.

use burysu_scene::Stuff;
use serde_json::{Value, json};

use super::intents::{Intent, IntentKind, Interpretation};
use super::permission::Permission;
use super::vocabulary::{Direction, Meaning, SLIGHT, STRONG, Topic, VOCABULARY};

const MOST_ACTIONS: usize = 8;
/// Beside `add` and `remove`: the aspect that each change turns, and which way.
const TURNS: [(&str, &str, f32); 8] = [
    ("more", "amount", 1.0),
    ("less", "amount", -1.0),
    ("higher", "height", 1.0),
    ("lower", "height", -1.0),
    ("bigger", "size", 1.0),
    ("smaller", "size", -1.0),
    ("brighter", "light", 1.0),
    ("darker", "light", -1.0),
];
const DEGREES: [(&str, Option<f32>); 3] =
    [("normal", None), ("slight", Some(SLIGHT)), ("strong", Some(STRONG))];

/// Each field of an action, and the words that it may hold.
pub(super) fn fields() -> [(&'static str, Vec<&'static str>); 4] {
    let colours = VOCABULARY
        .words
        .iter()
        .copied()
        .filter(|word| matches!(VOCABULARY.entries[word].meaning, Meaning::Colour(_)));
    [
        (
            "topic",
            VOCABULARY
                .topics
                .iter()
                .filter(|topic| topic.section != "places")
                .map(|topic| topic.name)
                .collect(),
        ),
        ("change", ["add", "remove"].into_iter().chain(TURNS.map(|(word, ..)| word)).collect()),
        ("degree", DEGREES.map(|(word, _)| word).to_vec()),
        ("look", ["any"].into_iter().chain(Stuff::WORDS.iter().copied()).chain(colours).collect()),
    ]
}

pub(super) fn schema() -> Value {
    let object = |properties: Vec<(&str, Value)>| {
        let names = Vec::from_iter(properties.iter().map(|(name, _)| *name));
        json!({ "type": "object", "properties": Value::from_iter(properties), "required": names, "additionalProperties": false })
    };
    let action =
        object(fields().map(|(name, words)| (name, json!({ "type": "string", "enum": words }))).to_vec());
    object(vec![("actions", json!({ "type": "array", "items": action, "maxItems": MOST_ACTIONS }))])
}

/// Checks an answer against the schema.
pub(super) fn intents(answer: &Value) -> Result<Vec<Intent>, String> {
    let actions = answer
        .as_object()
        .filter(|answer| answer.len() == 1)
        .and_then(|answer| answer.get("actions")?.as_array());
    let actions = actions.filter(|actions| actions.len() <= MOST_ACTIONS);
    let actions = actions
        .ok_or(format!("it must be an object with only a list of up to {MOST_ACTIONS} \"actions\""))?;
    let fields = fields();
    let mut intents = Vec::new();
    for action in actions {
        let [topic, change, degree, look] = fields.each_ref().map(|(name, words)| {
            let word =
                action.get(name).and_then(Value::as_str).ok_or(format!("an action lacks its \"{name}\""))?;
            words
                .iter()
                .copied()
                .find(|known| *known == word)
                .ok_or(format!("an action's \"{name}\" is not one of those listed"))
        });
        let topic = topic?;
        let change = change?;
        let degree = degree?;
        let look = look?;
        if action.as_object().is_none_or(|action| action.len() != fields.len()) {
            return Err("an action has a field too many".to_owned());
        }
        let Some(topic) = Topic::named(topic) else { continue };
        let kind = match change {
            "add" => IntentKind::Add,
            "remove" => IntentKind::Remove,
            _ => IntentKind::Adjust,
        };
        let mut intent = Intent::new(topic, kind);
        let turn = TURNS.iter().find(|(word, ..)| *word == change);
        intent.change.comparative = turn.map(|&(_, aspect, sign)| Direction { aspect, sign, usual: None });
        intent.change.degree =
            DEGREES.iter().find(|(word, _)| *word == degree).and_then(|(_, degree)| *degree);
        intent.change.look.stuff = Stuff::WORDS.contains(&look).then_some(look);
        if let Some(Meaning::Colour(colour)) = VOCABULARY.entries.get(look).map(|entry| entry.meaning) {
            intent.change.look.colour = Some((colour, look.to_owned()));
        }
        // Small models stutter.
        if !intents.contains(&intent) {
            intents.push(intent);
        }
    }
    Ok(intents)
}

/// A model's intents, held to the sentence as it was read offline.
///
/// A model cannot order what the sentence names only as a place, nor give leave to change the user's own land. Its
/// actions hold no numbers or places either, so what was read with those stands in place of its own. So does what it
/// would turn the other way.
pub(super) fn reconciled(
    mut intents: Vec<Intent>,
    offline: Interpretation,
) -> Result<Interpretation, String> {
    let are_kin = |one: &Topic, other: &Topic| {
        let is_level =
            |topic: &Topic| topic.dials("amount").first().is_some_and(|(path, _)| *path == "water.level");
        one == other || (one.shapes_land() && other.shapes_land()) || (is_level(one) && is_level(other))
    };
    intents.retain(|intent| {
        !offline.mentioned.iter().any(|named| are_kin(named, intent.topic))
            || offline
                .intents
                .iter()
                .any(|own| own.kind != IntentKind::Show && are_kin(own.topic, intent.topic))
    });
    if intents.is_empty() {
        return Err("it has no action for what the sentence asks".to_owned());
    }
    let is_exact = |intent: &Intent| {
        intent.particulars().next().is_some()
            || intent.place.is_some()
            || intents.iter().any(|other| are_opposed(intent, other))
            || (intent.topic.shapes_land() && intent.permission > Permission::None)
    };
    let exact = Vec::from_iter(offline.intents.into_iter().filter(is_exact));
    intents.retain(|intent| !exact.iter().any(|own| are_kin(own.topic, intent.topic)));
    let unmet = offline
        .unmet
        .into_iter()
        .filter(|text| intents.iter().flat_map(Intent::particulars).all(|held| held != text));
    Ok(Interpretation {
        unmet: unmet.collect(),
        intents: [exact, intents].concat(),
        kept: offline.kept,
        ..Interpretation::default()
    })
}

fn are_opposed(one: &Intent, other: &Intent) -> bool {
    let turn = |intent: &Intent| match intent.kind {
        IntentKind::Remove => Some(("amount", -1.0)),
        IntentKind::Add => Some(("amount", 1.0)),
        _ => intent.change.comparative.map(|direction| (direction.aspect, direction.sign)),
    };
    one.topic == other.topic
        && turn(one).zip(turn(other)).is_some_and(|(one, other)| one.0 == other.0 && one.1 * other.1 < 0.0)
}
