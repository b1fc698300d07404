//! What a file of points, lines and outlines holds.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Figure {
    Point,
    Line,
    /// Its last point leads back to its first, and does not repeat it.
    Outline,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub figure: Figure,
    pub name: Option<String>,
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shapes {
    pub shapes: Vec<Shape>,
    pub warnings: Vec<String>,
}
