//! Everything that is printed: results on stdout, the rest on stderr.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::CliError;

pub struct Output {
    pub is_json: bool,
    has_answered: bool,
    unwritten: Option<io::Error>,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, has_answered: false, unwritten: None }
    }

    /// The verb's result: one JSON value under `--json`, and otherwise text.
    pub fn answer(&mut self, value: &Value, text: &str) {
        self.has_answered = true;
        match self.is_json {
            true => self.print(&value.to_string()),
            false => self.say(text),
        }
    }

    /// Part of the result, for people; left out under `--json`.
    pub fn say(&mut self, text: &str) {
        if !self.is_json && !text.is_empty() {
            self.print(&sanitised(text));
        }
    }

    pub fn note(&self, text: &str) {
        let _ = writeln!(io::stderr(), "{}", sanitised(text));
    }

    pub fn warn(&self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.note(&format!("warning: {warning}")));
    }

    /// Reports a failure, as the JSON value too if the verb gave none.
    pub fn close(mut self, result: Result<(), CliError>) -> ExitCode {
        let unwritten = self.unwritten.take().map(|cause| CliError::System { context: "stdout", cause });
        let Some(failure) = result.err().or(unwritten) else { return ExitCode::SUCCESS };
        if !self.has_answered {
            self.answer(&json!({ "ok": false, "error": failure.to_string() }), "");
        }
        self.note(&format!("error: {failure}"));
        failure.exit_code().into()
    }

    /// A reader that has left, as `head` does, is no failure.
    fn print(&mut self, text: &str) {
        if let Err(error) = writeln!(io::stdout(), "{text}")
            && error.kind() != ErrorKind::BrokenPipe
        {
            self.unwritten = Some(error);
        }
    }
}

/// Names from strangers' files must not steer the terminal.
fn sanitised(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

/// `name  value` lines.
pub fn table(rows: &[(&str, String)]) -> String {
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    Vec::from_iter(rows.iter().map(|(name, value)| format!("{name:width$}  {value}"))).join("\n")
}
