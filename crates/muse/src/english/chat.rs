//! Asks a language model for its actions, through an OpenAI-compatible `chat/completions`.

use burysu_scene::Document;
use serde_json::{Value, json};

use super::model_actions;
use super::tokens::LONGEST_SENTENCE;
use crate::error::MuseError;

const LONGEST_ECHO: usize = 1000;
/// For a server whose own limit ends a model's thinking before its answer.
const AMPLE_TOKENS: u32 = 16_384;

/// Why a request got no response to read.
#[derive(Clone, Debug, PartialEq)]
pub enum PostError {
    /// The server refused it with this HTTP status.
    Status(u16),
    /// Any other cause, in words that hold nothing that was sent or received.
    Failed(String),
}

/// The optional parts of a request. No set of them suits every server, and a model's name does not tell which
/// does, so a refused request is sent again in a plainer form.
struct Options {
    /// Small models do better at 0, and hosted reasoning models refuse any but their own.
    has_temperature: bool,
    has_schema: bool,
    /// The name under which a token limit is sent. At first none is, since thinking counts against it.
    limit: Option<&'static str>,
}

impl Options {
    fn body(&self, model: &str, messages: &[Value]) -> String {
        let mut body = json!({ "model": model, "stream": false, "messages": messages });
        if self.has_temperature {
            body["temperature"] = 0.into();
        }
        if self.has_schema {
            let schema = json!({ "name": "actions", "strict": true, "schema": model_actions::schema() });
            body["response_format"] = json!({ "type": "json_schema", "json_schema": schema });
        }
        if let Some(name) = self.limit {
            body[name] = AMPLE_TOKENS.into();
        }
        body.to_string()
    }

    /// Gives up the part that was most likely refused. False if there is none left to give up.
    fn fall_back(&mut self) -> bool {
        match self.limit {
            Some("max_tokens") => self.limit.replace("max_completion_tokens").is_some(),
            Some(_) => false,
            None => std::mem::take(&mut self.has_temperature) || std::mem::take(&mut self.has_schema),
        }
    }
}

/// Asks a model, with one chance to repair its answer. `post` sends a body and gives the response's text.
/// No error quotes the server, which may echo a key.
pub async fn query_model(
    document: &Document,
    sentence: &str,
    model: &str,
    mut post: impl AsyncFnMut(String) -> Result<String, PostError>,
) -> Result<Value, MuseError> {
    let passed_over =
        |cause: &str| Err(MuseError::ModelPassedOver { model: model.to_owned(), cause: cause.to_owned() });
    if sentence.len() > LONGEST_SENTENCE {
        return passed_over("the sentence is too long");
    }
    let mut messages = opening_messages();
    messages.push(message("user", &format!("{}\nRequest: {sentence}", summary(document))));
    let mut options = Options { has_temperature: true, has_schema: true, limit: None };
    let mut may_repair = true;
    loop {
        let response = match post(options.body(model, &messages)).await {
            Ok(response) => serde_json::from_slice::<Value>(response.as_bytes()).unwrap_or_default(),
            Err(PostError::Status(400 | 422)) if options.fall_back() => continue,
            Err(PostError::Status(status)) => return passed_over(&format!("its server answered {status}")),
            Err(PostError::Failed(cause)) => return passed_over(&cause),
        };
        let choice = &response["choices"][0];
        if !choice["message"].is_object() {
            return passed_over("its server's response is no chat completion");
        }
        if choice["finish_reason"] == "length" {
            if options.limit.replace("max_tokens").is_some() {
                return passed_over("it ran out of tokens before it answered");
            }
            continue;
        }
        let text = answer_in(&choice["message"]["content"]);
        let fault = match actions_in(&text) {
            Ok(actions) => return Ok(actions),
            Err(fault) => fault,
        };
        if !std::mem::take(&mut may_repair) {
            return passed_over(&format!("it twice gave an invalid answer; {fault}"));
        }
        messages.push(message("assistant", &String::from_iter(text.chars().take(LONGEST_ECHO))));
        messages.push(message("user", &format!("That answer is invalid: {fault}. Answer again.")));
    }
}

/// A message's text without the thinking, which some servers leave in it and some send as a part of its own.
fn answer_in(content: &Value) -> String {
    let text = match content {
        Value::Array(parts) => parts
            .iter()
            .filter(|part| part["type"] == "text")
            .filter_map(|part| part["text"].as_str())
            .collect(),
        _ => content.as_str().unwrap_or_default().to_owned(),
    };
    text.rsplit("</think>").next().unwrap_or_default().to_owned()
}

/// A model that is not held to the schema may put a remark or a code fence round its JSON.
fn actions_in(text: &str) -> Result<Value, String> {
    let object = text.find('{').zip(text.rfind('}')).and_then(|(first, last)| text.get(first..=last));
    let actions = serde_json::from_slice(object.unwrap_or_default().as_bytes())
        .map_err(|_| "it is not whole JSON".to_owned())?;
    model_actions::intents(&actions)?;
    Ok(actions)
}

/// Two lines, with no name or other text of the user's.
fn summary(document: &Document) -> String {
    let terrain = document.terrain();
    let sky = document.sky();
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

fn opening_messages() -> Vec<Value> {
    let lists =
        model_actions::fields().map(|(name, words)| format!("{name}: {}", words.join(", "))).join("\n");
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
