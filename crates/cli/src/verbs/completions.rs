//! `burysu completions`

use clap_complete::Shell;

use crate::{CliError, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that is to read them
    shell: Shell,
}

pub fn perform(
    Args { shell }: Args,
    mut command: clap::Command,
    output: &mut Output,
) -> Result<(), CliError> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "burysu", &mut script);
    let script = String::from_utf8_lossy(&script).replace('\t', " ");
    output.answer(&script.as_str().into(), &script);
    Ok(())
}
