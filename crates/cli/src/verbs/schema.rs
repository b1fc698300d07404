//! `burysu schema`

use crate::{Failure, Output};

pub fn perform(output: &mut Output) -> Result<(), Failure> {
    let schema = burysu_engine::schema();
    output.answer(&schema, &format!("{schema:#}"));
    Ok(())
}
