//! The model tier, against a mock for each way in which a server can fail.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::channel;

use serde_json::{Value, json};

use crate::{Folder, burysu};

const KEY: &str = "sk-very-secret";

fn completion(content: &str) -> (u16, String) {
    (200, json!({ "choices": [{ "message": { "content": content } }] }).to_string())
}

fn advice(topic: &str, change: &str) -> (u16, String) {
    completion(
        &json!({ "actions": [{ "topic": topic, "change": change, "degree": "normal", "look": "any" }] })
            .to_string(),
    )
}

/// What comes back when thinking has used up the tokens.
fn cut_short() -> (u16, String) {
    let message = json!({ "content": null, "reasoning_content": "The user wants" });
    (200, json!({ "choices": [{ "message": message, "finish_reason": "length" }] }).to_string())
}

fn body_of(request: &str) -> Value {
    serde_json::from_str(request.split_once("\r\n\r\n").unwrap().1).unwrap()
}

/// Says "dusk" to a server with these responses, of which status 0 is silence and 1 a hang-up.
/// Gives the sky that results, stderr, and the requests that the server saw.
fn query_model(responses: Vec<(u16, String)>) -> (Value, String, Vec<String>) {
    let mut responses = responses.into_iter();
    query_model_with(move |_| responses.next().unwrap())
}

/// The same, for a server that answers each request by its body.
fn query_model_with(
    mut respond: impl FnMut(&Value) -> (u16, String) + Send + 'static,
) -> (Value, String, Vec<String>) {
    let (listener, (seen, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let (mut stream, mut head) = (BufReader::new(stream.unwrap()), String::new());
            while stream.read_line(&mut head).unwrap() > 2 {}
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
            (&mut stream).take(length.parse().unwrap()).read_to_string(&mut head).unwrap();
            let (status, body) = respond(&body_of(&head));
            seen.send(head).unwrap();
            let _ = match status {
                0 => stream.read_line(&mut String::new()).map(drop),
                1 => Ok(()),
                _ => write!(
                    stream.get_mut(),
                    "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                    body.len()
                ),
            };
        }
    });
    let folder = Folder::new();
    assert_eq!(folder.run("run small.burysu -o small.burysu", &["rename #1 Private"]).0, 0);
    let arguments =
        format!("run small.burysu --prompt dusk --model-url {url} --model-timeout 2 -o out.muse --json -e");
    let mut command = burysu();
    let output = command
        .current_dir(&folder.0)
        .args(arguments.split(' '))
        .arg("get sky.preset")
        .env("BURYSU_MODEL_KEY", KEY)
        .output()
        .unwrap();
    let [stdout, stderr, transcript] = [output.stdout, output.stderr, folder.read("out.muse")]
        .map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!format!("{stdout}{stderr}{transcript}").contains(KEY));
    (
        serde_json::from_str::<Value>(&stdout).unwrap()[1]["value"].take(),
        stderr,
        requests.try_iter().collect(),
    )
}

#[test]
fn a_model_is_told_little_and_is_followed_after_one_repair() {
    let (sky, _, requests) = query_model(vec![advice("zeppelin", "add"), advice("night", "add")]);
    assert_eq!((sky, requests.len()), (json!("night"), 2));
    assert!(
        requests[0].starts_with("POST /v1/chat/completions ")
            && requests[0].contains(&format!("Bearer {KEY}"))
    );
    let body = body_of(&requests[0]);
    let said = body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap();
    assert!(said.lines().count() == 3 && said.ends_with("dusk") && !requests[0].contains("Private"));
    assert_eq!(body["response_format"]["json_schema"]["schema"]["required"], json!(["actions"]));
    assert!(requests[1].contains("That answer is invalid"));
}

#[test]
fn whatever_a_model_does_wrong_the_sentence_is_read_offline() {
    let always = |response: (u16, String)| vec![response; 3];
    for (responses, cause, asked) in [
        (always((0, String::new())), "within 2 s", 1),
        (always((1, String::new())), "could not be reached", 1),
        (always((401, format!("bad key {KEY}"))), "answered 401", 1),
        (always((400, format!("bad key {KEY}"))), "answered 400", 3),
        (always(cut_short()), "ran out of tokens", 2),
        (always((500, String::new())), "answered 500", 1),
        (always((200, "<html>".to_owned())), "no chat completion", 1),
        (always((200, "x".repeat(2 << 20))), "over 1 MiB", 1),
        (always(completion(KEY)), "not whole JSON", 2),
        (always(completion(r#"{"actions": [{"topic": "ni"#)), "not whole JSON", 2),
        (always(completion(r#"{"lines": ["remove all"]}"#)), "only a list", 2),
        (always(advice("night", "add; remove all")), "not one of those listed", 2),
        (always(completion(r#"{"actions": []}"#)), "set aside", 1),
        (always(advice("torus", "remove")), "set aside", 1),
    ] {
        let (sky, warnings, requests) = query_model(responses);
        assert!(warnings.contains(cause), "{cause}: {warnings}");
        assert_eq!((sky, requests.len()), (json!("dusk"), asked), "{cause}");
    }
}

#[test]
fn a_model_is_followed_whichever_setting_its_server_refuses() {
    for refused in [&["max_tokens", "temperature"][..], &["max_completion_tokens"], &["response_format"]] {
        let (sky, warnings, _) =
            query_model_with(|body| match refused.iter().any(|name| body.get(name).is_some()) {
                true => (400, json!({ "error": { "code": "unsupported_parameter" } }).to_string()),
                false => advice("night", "add"),
            });
        assert_eq!(sky, "night", "{refused:?}: {warnings}");
    }
}

#[test]
fn a_model_has_room_to_think() {
    // The second server has a small limit of its own, and the third takes only the newer name for another.
    for (own_limit, name, asked) in
        [(u64::MAX, "max_tokens", 1), (512, "max_tokens", 2), (512, "max_completion_tokens", 3)]
    {
        let (sky, warnings, requests) = query_model_with(move |body| {
            if name != "max_tokens" && body.get("max_tokens").is_some() {
                (400, String::new())
            } else if body[name].as_u64().unwrap_or(own_limit) < 6000 {
                cut_short()
            } else {
                advice("night", "add")
            }
        });
        assert_eq!((sky, requests.len()), (json!("night"), asked), "{warnings}");
    }
}

#[test]
fn an_answer_is_found_behind_the_thinking() {
    let actions = |topic| json!({ "actions": [{ "topic": topic, "change": "add", "degree": "normal", "look": "any" }] });
    let (draft, answer) = (actions("overcast"), actions("night"));
    for content in [
        json!(format!("<think>Perhaps {draft}? No.</think>\n\n{answer}")),
        json!(format!("Here it is:\n```json\n{answer}\n```")),
        json!([{ "type": "thinking", "text": draft.to_string() }, { "type": "text", "text": answer.to_string() }]),
    ] {
        let response = json!({ "choices": [{ "message": { "content": content } }] });
        let (sky, warnings, _) = query_model(vec![(200, response.to_string())]);
        assert_eq!(sky, "night", "{content}: {warnings}");
    }
}
