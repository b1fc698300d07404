//! The ways in which a verb fails, and their exit codes.

use std::fmt::Display;
use std::path::Path;

use burysu_engine::{EngineError, GpuError, Reply};

#[derive(Debug)]
pub enum CliError {
    /// Exit 1: the input was sound, but a check, a contract or the machine failed.
    Check(String),
    /// Exit 2: bad input or usage.
    Input(String),
    /// Exit 130: Ctrl-C stopped the work.
    Interrupted(String),
}

impl CliError {
    /// Bad input, named by its file.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    /// The failure that a reply reports, if it does.
    pub fn of(reply: &Reply) -> Option<Self> {
        let error = reply.error.clone()?;
        Some(if reply.is_device_fault { Self::device(error) } else { Self::Input(error) })
    }

    fn device(error: impl Display) -> Self {
        Self::Check(format!("{error}; 'burysu doctor' tells more"))
    }

    pub fn message(&self) -> &str {
        let (Self::Check(message) | Self::Input(message) | Self::Interrupted(message)) = self;
        message
    }

    pub fn code(&self) -> u8 {
        match self {
            Self::Check(_) => 1,
            Self::Input(_) => 2,
            Self::Interrupted(_) => 130,
        }
    }
}

impl From<GpuError> for CliError {
    fn from(error: GpuError) -> Self {
        Self::device(error)
    }
}

impl From<EngineError> for CliError {
    fn from(error: EngineError) -> Self {
        if error.is_device_fault() { Self::device(error) } else { Self::Input(error.to_string()) }
    }
}
