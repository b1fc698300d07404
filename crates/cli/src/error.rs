//! The ways in which a verb fails, and their exit codes.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use burysu_engine::{EngineError, GpuError, Reply};

#[derive(Debug, thiserror::Error)]
pub enum CliError {
    /// Flags or arguments that cannot be read, or do not go together.
    #[error("{0}")]
    Usage(String),
    #[error("{}: {cause}", .path.display())]
    BadFile { path: PathBuf, cause: String },
    #[error("{}: cannot be written: {cause}", .path.display())]
    Unwritable { path: PathBuf, cause: String },
    /// The engine refused a line, a file or a picture.
    #[error("{0}")]
    Refused(String),
    #[error("cannot listen on port {port}: {cause}")]
    PortUnavailable { port: u16, cause: io::Error },

    #[error("{0}; 'burysu doctor' tells more")]
    Device(String),
    /// An audit, a contract, an export's own checks or the doctor's test did not pass.
    #[error("{0}")]
    FailedCheck(String),
    /// What shards have left is missing or damaged, or does not fit together.
    #[error("{0}")]
    BadPieces(String),
    #[error("{cause}. The frames are in {}, for 'burysu merge'", .frames.display())]
    Video { cause: String, frames: PathBuf },
    #[error("{0}")]
    StudioNotBuiltIn(&'static str),
    #[error("{context}: {cause}")]
    System { context: &'static str, cause: io::Error },

    /// Ctrl-C stopped the work.
    #[error("{0}")]
    Interrupted(String),
}

impl CliError {
    /// Bad input, named by its file.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::BadFile { path: path.to_owned(), cause: cause.to_string() }
    }

    /// The failure that a reply reports, if it does.
    pub fn of(reply: &Reply) -> Option<Self> {
        let error = reply.error.clone()?;
        Some(if reply.is_device_fault { Self::Device(error) } else { Self::Refused(error) })
    }

    /// 2 for bad input or usage; 1 if the input was sound, but a check or the machine failed; 130 as a shell gives
    /// for Ctrl-C.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Usage(_)
            | Self::BadFile { .. }
            | Self::Unwritable { .. }
            | Self::Refused(_)
            | Self::PortUnavailable { .. } => 2,
            Self::Device(_)
            | Self::FailedCheck(_)
            | Self::BadPieces(_)
            | Self::Video { .. }
            | Self::StudioNotBuiltIn(_)
            | Self::System { .. } => 1,
            Self::Interrupted(_) => 130,
        }
    }
}

impl From<GpuError> for CliError {
    fn from(error: GpuError) -> Self {
        Self::Device(error.to_string())
    }
}

impl From<EngineError> for CliError {
    fn from(error: EngineError) -> Self {
        let message = error.to_string();
        if error.is_device_fault() { Self::Device(message) } else { Self::Refused(message) }
    }
}
