//! `burysu completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, CliError, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that is to read them
    shell: Shell,
}

pub fn perform(Args { shell }: Args, output: &mut Output) -> Result<(), CliError> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "burysu", &mut script);
    let script = String::from_utf8_lossy(&script).replace('\t', " ");
    output.answer(&script.as_str().into(), &script);
    Ok(())
}
