//! The `burysu` command.

mod destination;
mod error;
mod files;
mod inputs;
mod interrupt;
mod job;
mod lettering;
mod model;
mod options;
mod output;
mod picture_file;
mod placement;
mod scene;
mod scene_file;
mod staging;
mod tile_file;
mod tile_server;
mod tiles;
mod tracing;
mod verbs;
mod video;

use std::process::ExitCode;

use clap::Parser;

use error::CliError;
use output::Output;
use verbs::{Cli, Verb};

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return explain_usage(&error),
    };
    if !matches!(cli.verb, Verb::Studio(_)) {
        hush_wayland();
    }
    let mut output = Output::new(cli.json);
    let result = pollster::block_on(cli.verb.perform(&mut output));
    // Ctrl-C also reaches ffmpeg, whose failure is then no news.
    interrupt::exit_if_signalled();
    output.close(result)
}

/// On a server, Mesa's search for a display prints a false error unless this variable is set.
#[expect(unsafe_code, reason = "no other thread has started yet")]
fn hush_wayland() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
}

fn explain_usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        let _ = error.print();
        return ExitCode::SUCCESS;
    }
    let message = error.to_string();
    let Some(message) = message.strip_prefix("error: ") else {
        let _ = error.print();
        return ExitCode::from(2);
    };
    let output = Output::new(std::env::args_os().any(|argument| argument == "--json"));
    output.close(Err(CliError::Usage(message.trim_end().to_owned())))
}
