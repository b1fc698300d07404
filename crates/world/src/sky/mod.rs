//! The sky: its tables, the light that they give, and the clouds.
//!
//! The clear sky follows Hillaire (2020, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique").
//! Each step runs again only when what is before it has changed:
//!
//! ```text
//! air -> transmittance -> multiple scattering -> (the sun) sky view -> (the weather) meter -> Light
//! ```
//!
//! `Light` is a handful of exposed colours, such as the sun on the ground and the mean of the sky. Everything else is
//! lit from those: the land, the haze of `air_light.wgsl`, and the clouds. It is exposed for open land, and
//! `view_meter` scales it for what the camera sees.

pub(crate) mod atmosphere;
pub(crate) mod clouds;
mod layer;
pub mod light;
pub(crate) mod panorama;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
pub(crate) mod weather;
