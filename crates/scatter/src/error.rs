//! Why a surface, a contract or a layout cannot be used.

/// The most points that one layout may hold.
pub const MAX_POINTS: usize = 50_000_000;

/// Bad input. Parts, vertices and points are counted from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("the surface has no triangles")]
    NoTriangles,
    #[error("every triangle is degenerate ({0} in all): the surface has no area")]
    Degenerate(usize),
    #[error("the surface has more triangles or vertices than 32-bit indices can number")]
    SurfaceTooLarge,
    #[error("the surface reaches beyond 1e15 m, where squared distances overflow float32")]
    SurfaceTooFar,
    #[error("mesh part {0} has a singular transform: it flattens the mesh or is not finite")]
    SingularPart(usize),
    #[error("the transform is singular: it flattens the layout or is not finite")]
    SingularTransform,
    #[error("vertex {vertex} of mesh part {part} is NaN or infinite")]
    NonFiniteVertex { part: usize, vertex: usize },
    #[error("mesh part {part} uses vertex {vertex} but has only {vertices}")]
    MissingVertex { part: usize, vertex: u32, vertices: usize },
    #[error(
        "a heightfield needs at least 2 by 2 samples, a height for each, and a positive, finite cell size"
    )]
    HeightfieldShape,
    #[error("the height at column {column}, row {row} is NaN or infinite")]
    NonFiniteHeight { column: usize, row: usize },
    #[error("point {0} (counting from 0) is NaN or infinite")]
    NonFinitePoint(usize),
    #[error("the {name} must be {rule}, not {value}")]
    OutOfRange { name: &'static str, rule: &'static str, value: f64 },
    #[error("the density {0}")]
    Density(&'static str),
    #[error("the {0} method needs a spacing above 0")]
    NeedsSpacing(&'static str),
    #[error("the eligible region is empty: the slope limit or the density rules out the whole surface")]
    NothingEligible,
    #[error("the eligible region is empty from above: its triangles are vertical, so use the area method")]
    NothingFromAbove,
    #[error("{0} points are more than the limit of {MAX_POINTS}")]
    TooManyPoints(usize),
}
