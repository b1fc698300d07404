//! `burysu run`

use std::path::PathBuf;

use burysu_engine::Reply;
use serde_json::json;

use crate::scene::SceneArgs;
use crate::scene_file::SceneFile;
use crate::{CliError, Output};

#[derive(clap::Args)]
pub struct Args {
    /// Save the document here, or in a .muse file the transcript, unless a line failed
    #[arg(short, long = "output", value_name = "OUT.burysu")]
    out: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneArgs,
}

pub async fn perform(args: Args, output: &mut Output) -> Result<(), CliError> {
    let mut replies = Vec::new();
    let result = run(&args, output, &mut replies).await;
    if let Err(failure) = &result
        && replies.iter().all(|reply| reply.ok)
    {
        replies.push(Reply { error: Some(failure.to_string()), ..Reply::default() });
    }
    output.answer(&json!(replies), "");
    result
}

/// A line that fails changes nothing, so the lines after it still run.
async fn run(args: &Args, output: &mut Output, replies: &mut Vec<Reply>) -> Result<(), CliError> {
    let destination = args.out.as_deref().map(SceneFile::new).transpose()?;
    let (engine, Reply { lines: scripted, .. }) = args.scene.open(output).await?;
    scripted.iter().for_each(|reply| show(reply, output));
    replies.extend(scripted);
    let mut last_failure: Option<CliError> = None;
    let mut said = args.scene.say(&engine).await;
    let mut lines = args.scene.lines.iter();
    loop {
        let reply = match said.take() {
            Some(reply) => reply,
            None if let Some(line) = lines.next() => args.scene.run_typed(&engine, line).await,
            None => break,
        };
        show(&reply, output);
        if let Some(earlier) = CliError::of(&reply).and_then(|failure| last_failure.replace(failure)) {
            output.note(&format!("error: {earlier}"));
        }
        replies.push(reply);
    }
    match (last_failure, destination) {
        (Some(failure), _) => Err(failure),
        (None, Some(destination)) => destination.save(&engine),
        (None, None) => Ok(()),
    }
}

fn show(reply: &Reply, output: &mut Output) {
    output.warn(&reply.warnings);
    match &reply.value {
        // No message can stand in for the whole document.
        Some(document) if document.get("format").is_some() => output.say(&format!("{document:#}")),
        _ => output.say(reply.message.as_deref().unwrap_or_default()),
    }
}
