//! `burysu mcp`: the Model Context Protocol over stdio, one JSON-RPC message a line.

mod folder;
mod tools;

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use self::folder::Folder;
use self::tools::Tools;
use crate::scene::SceneArgs;
use crate::{Failure, Output};

/// Newest first. What we use of the protocol is the same in all.
const VERSIONS: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const LONGEST_MESSAGE: u64 = 4 << 20;
const INSTRUCTIONS: &str = "burysu is a landscape studio with one open scene. Change it with 'prompt' or 'run', \
                            and look at it with 'render'. The line 'help' lists the console's words.";

#[derive(clap::Args)]
pub struct Args {
    /// The only folder whose files the client may read and write [default: none]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneArgs,
}

pub async fn perform(Args { folder, scene }: Args, output: &mut Output) -> Result<(), Failure> {
    let folder = Folder::new(folder.as_deref())?;
    let mut tools = Tools::new(scene.load(output).await?, folder, scene);
    let broken = |error: io::Error| Failure::Check(format!("the client's pipe broke: {error}"));
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if (&mut input).take(LONGEST_MESSAGE).read_until(b'\n', &mut line).map_err(broken)? == 0 {
            return Ok(());
        }
        let response = if line.len() as u64 == LONGEST_MESSAGE && !line.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(broken)?;
            Some(respond(&Value::Null, Err((-32600, "a message may have 4 MiB".to_owned()))))
        } else if line.trim_ascii().is_empty() {
            None
        } else {
            answer(&line, &mut tools).await
        };
        if let Some(response) = response {
            writeln!(io::stdout(), "{response}").map_err(broken)?;
        }
    }
}

/// A notification, or a response, gets none.
async fn answer(line: &[u8], tools: &mut Tools) -> Option<Value> {
    let message: Value = match serde_json::from_slice(line) {
        Ok(message @ Value::Object(_)) => message,
        Ok(_) => {
            return Some(respond(&Value::Null, Err((-32600, "a message is one JSON object".to_owned()))));
        }
        Err(error) => return Some(respond(&Value::Null, Err((-32700, error.to_string())))),
    };
    let (id, method, params) = (message.get("id")?, message.get("method")?.as_str(), &message["params"]);
    let result = match method {
        Some("initialize") => Ok(json!({
            "protocolVersion": VERSIONS.into_iter().find(|&known| params["protocolVersion"] == known).unwrap_or(VERSIONS[0]),
            "capabilities": { "tools": {} },
            "serverInfo": { "name": "burysu", "version": env!("CARGO_PKG_VERSION") },
            "instructions": INSTRUCTIONS,
        })),
        Some("ping") => Ok(json!({})),
        Some("tools/list") => Ok(json!({ "tools": tools::list() })),
        Some("tools/call") => tools
            .call(params["name"].as_str().unwrap_or_default(), &params["arguments"])
            .await
            .ok_or((-32602, "there is no such tool".to_owned())),
        _ => Err((-32601, "there is no such method".to_owned())),
    };
    Some(respond(id, result))
}

fn respond(id: &Value, result: Result<Value, (i32, String)>) -> Value {
    match result {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err((code, message)) => {
            json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } })
        }
    }
}
