//! `burysu schema`

use crate::{CliError, Output};

pub fn perform(output: &mut Output) -> Result<(), CliError> {
    let schema = burysu_engine::schema();
    output.answer(&schema, &format!("{schema:#}"));
    Ok(())
}
