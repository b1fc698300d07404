//! The command line, with one file for each verb.

mod audit;
mod bench;
mod completions;
mod doctor;
mod export;
mod film;
mod inspect;
mod mcp;
mod merge;
mod render;
mod run;
mod scatter;
mod schema;
mod studio;

use clap::{CommandFactory, Parser, Subcommand};

use crate::{CliError, Output};

/// A landscape studio, in the browser and on the command line.
#[derive(Parser)]
#[command(name = "burysu", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
    /// Print one JSON value on stdout
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

const EXAMPLES: &str = "Examples:
  burysu studio
  burysu render -e 'preset island' -e 'seed 7' -o island.png
  burysu render survey.tif -e 'sky dusk' -o dusk.jpg
  burysu film --prompt 'a fjord at dusk' -e 'fly through the valley' -o fjord.mp4
  burysu run -e help

Exit codes: 0 done, 1 a check or the graphics device failed, 2 bad input or usage.";

#[derive(Subcommand)]
pub enum Verb {
    /// Serve the studio on this machine and open it in a browser
    Studio(studio::Args),
    /// Run console lines and print their results
    Run(run::Args),
    /// Draw or trace a picture of a scene
    Render(render::Args),
    /// Make numbered frames or a video of a scene's flight
    Film(film::Args),
    /// Check that every shard's pieces are there, and join them
    Merge(merge::Args),
    /// Serve the console to an assistant, by the Model Context Protocol on stdio
    Mcp(mcp::Args),
    /// Write a scene's land for another program
    Export(export::Args),
    /// Report what an elevation file or a glTF model holds
    Inspect(inspect::Args),
    /// Place points on a mesh or a terrain
    Scatter(scatter::Args),
    /// Check an export again from its files, or that a layout of points stands on its surface
    Audit(audit::Args),
    /// Time land building and drawing on this machine
    Bench(bench::Args),
    /// Check that this machine can build and draw land
    Doctor,
    /// Print the JSON API as JSON Schema
    Schema,
    /// Print tab completions for a shell
    Completions(completions::Args),
}

impl Verb {
    pub async fn perform(self, output: &mut Output) -> Result<(), CliError> {
        match self {
            Self::Studio(args) => studio::perform(args, output).await,
            Self::Run(args) => run::perform(args, output).await,
            Self::Render(args) => render::perform(args, output).await,
            Self::Film(args) => film::perform(args, output).await,
            Self::Merge(args) => merge::perform(args, output),
            Self::Mcp(args) => mcp::perform(args, output).await,
            Self::Completions(args) => completions::perform(args, Cli::command(), output),
            Self::Export(args) => export::perform(args, output).await,
            Self::Inspect(args) => inspect::perform(args, output),
            Self::Scatter(args) => scatter::perform(args, output).await,
            Self::Audit(args) => audit::perform(args, output).await,
            Self::Bench(args) => bench::perform(args, output).await,
            Self::Doctor => doctor::perform(output).await,
            Self::Schema => schema::perform(output),
        }
    }
}
