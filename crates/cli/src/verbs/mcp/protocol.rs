//! The protocol's messages, in both of its eras.
//!
//! Up to 2025-11-25 a client opens with `initialize`. From 2026-07-28 there is no handshake: each request names
//! its revision in `_meta`, and each result says what type it is. Nothing is remembered of a client in either.

use serde_json::{Value, json};

use super::tools::{self, Tools};

/// Newest first. All but the first begin with a handshake.
const VERSIONS: [&str; 5] = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const INSTRUCTIONS: &str = "burysu is a landscape studio with one open scene. Change it with 'prompt' or 'run', \
                            and look at it with 'render'. The line 'help' lists the console's words.";
/// How long a client may keep the list of tools, which changes only with the program.
const CACHE_MILLISECONDS: u32 = 3_600_000;

const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";
const SERVER_KEY: &str = "io.modelcontextprotocol/serverInfo";
const SUBSCRIPTION_KEY: &str = "io.modelcontextprotocol/subscriptionId";

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const UNSUPPORTED_VERSION: i32 = -32022;

/// A result, or a JSON-RPC error object.
type Answer = Result<Value, Value>;

/// The messages that answer one line, in order.
pub async fn answer(line: &[u8], tools: &mut Tools) -> Vec<Value> {
    let mut messages = Vec::new();
    let response = match serde_json::from_slice(line) {
        // Revision 2025-03-26 has batches.
        Ok(Value::Array(batch)) if !batch.is_empty() => {
            let mut responses = Vec::new();
            for message in &batch {
                responses.extend(respond(message, tools, &mut messages).await);
            }
            (!responses.is_empty()).then(|| responses.into())
        }
        Ok(message) => respond(&message, tools, &mut messages).await,
        Err(cause) => Some(response(&Value::Null, Err(error(PARSE_ERROR, &cause.to_string())))),
    };
    messages.extend(response);
    messages
}

/// The response to something that is no request, and so has no id.
pub fn unreadable(cause: &str) -> Value {
    response(&Value::Null, Err(error(INVALID_REQUEST, cause)))
}

/// A notification, or a response, gets none. What must be sent first goes into `notifications`.
async fn respond(message: &Value, tools: &mut Tools, notifications: &mut Vec<Value>) -> Option<Value> {
    if !message.is_object() {
        return Some(unreadable("a message is a JSON object, or a list of one or more"));
    }
    let id = message.get("id")?;
    let Some(method) = message["method"].as_str() else {
        let is_response = message.get("result").or(message.get("error")).is_some();
        return (!is_response)
            .then(|| response(id, Err(error(INVALID_REQUEST, "a request names its method"))));
    };
    let params = &message["params"];
    let answer = match is_stateless(method, &params["_meta"]) {
        Ok(true) => stateless(id, method, params, tools, notifications).await,
        Ok(false) => with_handshake(method, params, tools).await,
        Err(error) => Err(error),
    };
    Some(response(id, answer))
}

fn is_stateless(method: &str, meta: &Value) -> Result<bool, Value> {
    let lacks = |key: &str| Err(error(INVALID_PARAMS, &format!("_meta lacks {key}")));
    match meta[VERSION_KEY].as_str() {
        _ if method == "initialize" => Ok(false),
        None if method == "server/discover" || meta.get(CAPABILITIES_KEY).is_some() => lacks(VERSION_KEY),
        None => Ok(false),
        Some(version) if !VERSIONS.contains(&version) => {
            let mut refusal = error(UNSUPPORTED_VERSION, "unsupported protocol version");
            refusal["data"] = json!({ "supported": VERSIONS, "requested": version });
            Err(refusal)
        }
        Some(version) if version != VERSIONS[0] && method != "server/discover" => Ok(false),
        Some(_) if !meta[CAPABILITIES_KEY].is_object() => lacks(CAPABILITIES_KEY),
        Some(_) => Ok(true),
    }
}

async fn stateless(
    id: &Value,
    method: &str,
    params: &Value,
    tools: &mut Tools,
    notifications: &mut Vec<Value>,
) -> Answer {
    let mut result = match method {
        "server/discover" => {
            json!({ "supportedVersions": VERSIONS, "capabilities": capabilities(), "instructions": INSTRUCTIONS })
        }
        // Nothing that can be listened for ever changes, so a subscription ends as soon as it has begun.
        "subscriptions/listen" => {
            let meta = json!({ SUBSCRIPTION_KEY: id });
            notifications.push(json!({
                "jsonrpc": "2.0",
                "method": "notifications/subscriptions/acknowledged",
                "params": { "_meta": meta, "notifications": {} },
            }));
            json!({ "_meta": meta })
        }
        _ => about_tools(method, params, tools).await?,
    };
    if matches!(method, "server/discover" | "tools/list") {
        result["ttlMs"] = CACHE_MILLISECONDS.into();
        result["cacheScope"] = "public".into();
    }
    result["resultType"] = "complete".into();
    result["_meta"][SERVER_KEY] = server();
    Ok(result)
}

async fn with_handshake(method: &str, params: &Value, tools: &mut Tools) -> Answer {
    match method {
        "initialize" => {
            let agreed = VERSIONS[1..].iter().find(|&&known| params["protocolVersion"] == known);
            Ok(json!({
                "protocolVersion": agreed.unwrap_or(&VERSIONS[1]),
                "capabilities": capabilities(),
                "serverInfo": server(),
                "instructions": INSTRUCTIONS,
            }))
        }
        "ping" => Ok(json!({})),
        _ => about_tools(method, params, tools).await,
    }
}

async fn about_tools(method: &str, params: &Value, tools: &mut Tools) -> Answer {
    match method {
        "tools/list" => Ok(json!({ "tools": tools::list() })),
        "tools/call" => tools
            .call(params["name"].as_str().unwrap_or_default(), &params["arguments"])
            .await
            .ok_or_else(|| error(INVALID_PARAMS, "there is no such tool")),
        _ => Err(error(METHOD_NOT_FOUND, "there is no such method")),
    }
}

fn capabilities() -> Value {
    json!({ "tools": {} })
}

fn server() -> Value {
    json!({ "name": "burysu", "version": env!("CARGO_PKG_VERSION") })
}

fn error(code: i32, message: &str) -> Value {
    json!({ "code": code, "message": message })
}

fn response(id: &Value, answer: Answer) -> Value {
    match answer {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err(error) => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
    }
}
