//! `burysu mcp`: the Model Context Protocol over stdio, one JSON-RPC message a line.

mod folder;
mod protocol;
mod tools;

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use self::folder::Folder;
use self::tools::Tools;
use crate::scene::SceneArgs;
use crate::{CliError, Output};

const LONGEST_MESSAGE: u64 = 4 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The only folder whose files the client may read and write [default: none]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneArgs,
}

pub async fn perform(Args { folder, scene }: Args, output: &mut Output) -> Result<(), CliError> {
    let folder = Folder::new(folder.as_deref())?;
    let mut tools = Tools::new(scene.load_for_editing(output).await?, folder, scene);
    let broken = |cause| CliError::System { context: "the client's pipe broke", cause };
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if (&mut input).take(LONGEST_MESSAGE).read_until(b'\n', &mut line).map_err(broken)? == 0 {
            return Ok(());
        }
        let answers = if line.len() as u64 == LONGEST_MESSAGE && !line.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(broken)?;
            vec![protocol::unreadable("a message may have 4 MiB")]
        } else if line.trim_ascii().is_empty() {
            Vec::new()
        } else {
            protocol::answer(&line, &mut tools).await
        };
        for answer in answers {
            writeln!(io::stdout(), "{answer}").map_err(broken)?;
        }
    }
}
