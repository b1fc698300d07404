//! The revisions of the Model Context Protocol, message by message.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Folder, burysu};

const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";

/// Every line that a server writes in answer to these.
fn exchange(messages: &[Value]) -> Vec<Value> {
    let folder = Folder::new();
    let mut command = burysu();
    command.current_dir(&folder.0).args(["mcp", "small.burysu"]);
    let server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    for message in messages {
        writeln!(server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }
    let output = String::from_utf8(server.wait_with_output().unwrap().stdout).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn request(id: u32, method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params })
}

fn stateless(id: u32, method: &str, mut params: Value) -> Value {
    params["_meta"] = json!({ VERSION: "2026-07-28", CAPABILITIES: {} });
    request(id, method, params)
}

fn run(lines: &str) -> Value {
    json!({ "name": "run", "arguments": { "lines": lines } })
}

#[test]
fn revision_2026_07_28_needs_no_handshake() {
    let answers = exchange(&[
        stateless(1, "tools/call", run("get terrain.resolution")),
        stateless(2, "server/discover", json!({})),
        stateless(3, "tools/list", json!({})),
        stateless(4, "subscriptions/listen", json!({ "notifications": { "toolsListChanged": true } })),
    ]);
    let [call, discovery, list, acknowledgement, end] = &answers[..] else { panic!("{answers:?}") };
    for result in [call, discovery, list, end].map(|answer| &answer["result"]) {
        assert_eq!(result["resultType"], "complete", "{result}");
        assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "burysu");
    }
    assert!(call["result"]["content"][0]["text"].as_str().unwrap().contains("129"));
    assert_eq!(discovery["result"]["supportedVersions"][0], "2026-07-28");
    assert_eq!(discovery["result"]["capabilities"], json!({ "tools": {} }));
    for result in [discovery, list].map(|answer| &answer["result"]) {
        assert!(result["ttlMs"].is_u64() && result["cacheScope"] == "public", "{result}");
    }
    assert_eq!(acknowledgement["method"], "notifications/subscriptions/acknowledged");
    assert_eq!(acknowledgement["params"]["_meta"]["io.modelcontextprotocol/subscriptionId"], 4);
}

#[test]
fn a_request_of_an_unknown_revision_or_without_its_fields_does_nothing() {
    let with = |meta: Value| {
        let mut params = run("seed 7");
        params["_meta"] = meta;
        request(1, "tools/call", params)
    };
    let answers = exchange(&[
        with(json!({ VERSION: "2099-01-01", CAPABILITIES: {} })),
        with(json!({ VERSION: "2026-07-28" })),
        with(json!({ CAPABILITIES: {} })),
        stateless(2, "ping", json!({})),
        json!({ "jsonrpc": "2.0", "id": 3 }),
        json!([]),
        stateless(4, "tools/call", run("get seed")),
    ]);
    let codes = Vec::from_iter(answers.iter().filter_map(|answer| answer["error"]["code"].as_i64()));
    assert_eq!(codes, [-32022, -32602, -32602, -32601, -32600, -32600]);
    let data = &answers[0]["error"]["data"];
    assert_eq!((&data["requested"], &data["supported"][0]), (&json!("2099-01-01"), &json!("2026-07-28")));
    assert!(answers[6]["result"]["content"][0]["text"].as_str().unwrap().contains("seed = 1"));
}

#[test]
fn a_handshake_agrees_on_a_revision_that_has_one_and_batches_are_answered() {
    let initialize = |version: &str| request(1, "initialize", json!({ "protocolVersion": version }));
    let notification = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    let answers = exchange(&[
        initialize("2026-07-28"),
        initialize("2025-03-26"),
        json!([notification]),
        json!([request(2, "tools/call", run("seed 7")), notification, 5, request(3, "ping", json!({}))]),
    ]);
    let [newest, asked, batch] = &answers[..] else { panic!("{answers:?}") };
    assert_eq!(newest["result"]["protocolVersion"], "2025-11-25");
    assert_eq!(asked["result"]["protocolVersion"], "2025-03-26");
    assert_eq!(batch[0]["result"]["isError"], false);
    assert_eq!(batch[1]["error"]["code"], -32600);
    assert_eq!(batch[2], json!({ "jsonrpc": "2.0", "id": 3, "result": {} }));
}
