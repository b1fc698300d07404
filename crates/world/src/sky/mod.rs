//! The sky: its tables, the light that they give, and the clouds.

pub(crate) mod atmosphere;
pub mod clouds;
pub mod light;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
