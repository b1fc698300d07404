//! One file for each verb.

mod audit;
mod bench;
mod doctor;
mod export;
mod inspect;
mod render;
mod run;
mod scatter;
mod schema;
mod studio;

use clap::Subcommand;

use crate::{Failure, Output};

#[derive(Subcommand)]
pub enum Verb {
    /// Serve the studio on this machine and open it in a browser
    Studio(studio::Args),
    /// Run console lines and print their results
    Run(run::Args),
    /// Draw a scene as a PNG or a JPEG
    Render(render::Args),
    /// Write a scene's land for another program
    Export(export::Args),
    /// Report what an elevation file or a glTF model holds
    Inspect(inspect::Args),
    /// Place points on a mesh or a terrain
    Scatter(scatter::Args),
    /// Check that a layout of points stands on its surface
    Audit(audit::Args),
    /// Time land building and drawing on this machine
    Bench(bench::Args),
    /// Check that this machine can build and draw land
    Doctor,
    /// Print the JSON API as JSON Schema
    Schema,
}

impl Verb {
    pub async fn perform(self, output: &mut Output) -> Result<(), Failure> {
        match self {
            Self::Studio(args) => studio::perform(args, output).await,
            Self::Run(args) => run::perform(args, output).await,
            Self::Render(args) => render::perform(args, output).await,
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
