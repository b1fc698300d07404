//! Trees and bushes: a skeleton of branches that bears thousands of copies of one twig.
//!
//! ```text
//! form --> skeleton --> wood -----------------------+--> five levels of detail, for the rasteriser
//!              |-----> twigs' places --> foliage ---+
//!              |             '--------------------------> an assembly, for the tracer
//! form --> twig --> pictures, which the foliage's cards show
//! ```

mod foliage;
pub(crate) mod form;
pub(crate) mod kinds;
pub(crate) mod model;
pub(crate) mod picture;
mod shade;
pub(crate) mod skeleton;
mod twig;
mod wood;
