//! A language model as adviser. It picks actions from the vocabulary, and they become wishes like any other.

use burysu_scene::Stuff;
use serde_json::{Value, json};

use super::vocabulary::{Meaning, VOCABULARY};
use super::wishes::{Wish, in_order};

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
const DEGREES: [(&str, Option<f32>); 3] = [("normal", None), ("slight", Some(0.45)), ("strong", Some(2.2))];

/// Each field of an action, and the words that it may hold.
pub(super) fn fields() -> [(&'static str, Vec<&'static str>); 4] {
    let colours = VOCABULARY
        .words
        .iter()
        .copied()
        .filter(|word| matches!(VOCABULARY.meanings[word], Meaning::Colour(_)));
    [
        ("topic", VOCABULARY.topics.iter().map(|topic| topic.name).collect()),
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
pub(super) fn wishes(answer: &Value) -> Result<Vec<Wish>, String> {
    let actions = answer
        .as_object()
        .filter(|answer| answer.len() == 1)
        .and_then(|answer| answer.get("actions")?.as_array());
    let actions = actions.filter(|actions| actions.len() <= MOST_ACTIONS);
    let actions = actions
        .ok_or(format!("it must be an object with only a list of up to {MOST_ACTIONS} \"actions\""))?;
    let (fields, mut wishes) = (fields(), Vec::new());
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
        let (topic, change, degree, look) = (topic?, change?, degree?, look?);
        if action.as_object().is_none_or(|action| action.len() != fields.len()) {
            return Err("an action has a field too many".to_owned());
        }
        let turn = TURNS.iter().find(|(word, ..)| *word == change).map(|&(_, aspect, sign)| (aspect, sign));
        let wish = Wish {
            topic: VOCABULARY.topic(topic).unwrap_or_default(),
            is_addition: change == "add",
            is_removal: change == "remove",
            is_definite: change != "add",
            turn,
            degree: DEGREES.iter().find(|(word, _)| *word == degree).and_then(|(_, degree)| *degree),
            stuff: Stuff::WORDS.contains(&look).then_some(look),
            colour: if let Some(Meaning::Colour(code)) = VOCABULARY.meanings.get(look) {
                Some(code)
            } else {
                None
            },
            ..Wish::default()
        };
        // Small models stutter.
        if !wishes.contains(&wish) {
            wishes.push(wish);
        }
    }
    Ok(in_order(wishes))
}
