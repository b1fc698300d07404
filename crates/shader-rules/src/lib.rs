//! Tests every shader of the workspace against the rules of its tier. It has no other code.

// Only debug builds list their shaders.
#![cfg(all(test, debug_assertions, not(target_arch = "wasm32")))]

mod rules;
mod tests;

// Linking a crate is what lists its shaders.
use {burysu_raster as _, burysu_trace as _, burysu_world as _};
