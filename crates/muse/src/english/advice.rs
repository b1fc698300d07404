//! A language model as adviser. It picks actions from the vocabulary, and they become wishes like any other.

use burysu_scene::{Document, Stuff, quoted};
use serde_json::{Value, json};

use super::LONGEST_SENTENCE;
use super::vocabulary::{Meaning, VOCABULARY};
use super::wishes::{Wish, in_order};

const MOST_ACTIONS: usize = 8;
const LONGEST_ECHO: usize = 1000;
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
fn fields() -> [(&'static str, Vec<&'static str>); 4] {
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

fn schema() -> Value {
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

/// Two lines, with no name or other text of the user's.
fn summary(document: &Document) -> String {
    let (terrain, sky) = (document.terrain(), document.sky());
    format!(
        "Land: {}, {:.0} m high, {}, plant density {:.1}.\nSky: sun at {:.0} degrees, cloud cover {:.1}; {} objects.",
        terrain.material.preset.word(),
        terrain.basis.height,
        if document.water().is_some() { "with water" } else { "no water" },
        terrain.plants.density,
        sky.sun_elevation,
        sky.cloud_coverage,
        document.objects().iter().filter(|object| !document.is_fixed(object)).count(),
    )
}

fn briefing() -> Vec<Value> {
    let lists = fields().map(|(name, words)| format!("{name}: {}", words.join(", "))).join("\n");
    let task = "Turn a request about a landscape into JSON actions, one for each thing that it asks for. \
                If it is not about a landscape, give no actions. Use only these words.";
    let example = |sentence: &str, actions: &[[&str; 4]]| {
        let actions = actions.iter().map(|[topic, change, degree, look]| json!({ "topic": topic, "change": change, "degree": degree, "look": look }));
        [
            message("user", sentence),
            message("assistant", &json!({ "actions": Vec::from_iter(actions) }).to_string()),
        ]
    };
    let examples = [
        example(
            "a volcano at dawn",
            &[["volcano", "add", "normal", "any"], ["dawn", "add", "normal", "any"]],
        ),
        example("far fewer trees", &[["trees", "less", "strong", "any"]]),
        example(
            "no fog, and a glass cube",
            &[["fog", "remove", "normal", "any"], ["cube", "add", "normal", "glass"]],
        ),
    ];
    [message("system", &format!("{task}\n{lists}"))]
        .into_iter()
        .chain(examples.into_iter().flatten())
        .collect()
}

fn message(role: &str, content: &str) -> Value {
    json!({ "role": role, "content": content })
}

/// Asks a model, with one chance to repair its answer. `post` sends a body to an OpenAI-compatible
/// `chat/completions` and gives the response's text. No error quotes the server, which may echo a key.
pub async fn consult(
    document: &Document,
    sentence: &str,
    model: &str,
    mut post: impl AsyncFnMut(String) -> Result<String, String>,
) -> Result<Value, String> {
    let passed_over = |cause: &str| format!("the model {} was passed over: {cause}", quoted(model));
    if sentence.len() > LONGEST_SENTENCE {
        return Err(passed_over("the sentence is too long"));
    }
    let (mut messages, mut fault) = (briefing(), String::new());
    messages.push(message("user", &format!("{}\nRequest: {sentence}", summary(document))));
    for _ in 0..2 {
        let format = json!({ "type": "json_schema", "json_schema": { "name": "actions", "strict": true, "schema": schema() } });
        let body = json!({ "model": model, "stream": false, "temperature": 0, "max_tokens": 512, "messages": messages, "response_format": format });
        let response = post(body.to_string()).await.map_err(|cause| passed_over(&cause))?;
        let response: Value = serde_json::from_slice(response.as_bytes()).unwrap_or_default();
        let content = response["choices"][0]["message"]["content"].as_str();
        let content = content.ok_or_else(|| passed_over("its server's response is no chat completion"))?;
        let answer =
            serde_json::from_slice(content.as_bytes()).map_err(|_| "it is not whole JSON".to_owned());
        match answer.and_then(|answer| wishes(&answer).map(|_| answer)) {
            Ok(answer) => return Ok(answer),
            Err(cause) => fault = cause,
        }
        messages.push(message("assistant", &String::from_iter(content.chars().take(LONGEST_ECHO))));
        messages.push(message("user", &format!("That answer is invalid: {fault}. Answer again.")));
    }
    Err(passed_over(&format!("it twice gave an invalid answer; {fault}")))
}
