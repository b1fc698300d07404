//! The burysu document, its parameters, commands and history.
