//! A further terrain as a model, whose rim is bent down to its base so that it can stand on other ground.

use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3};

use crate::{Mesh, Model, Vertex};

/// Samples a side in each level.
const SIDES: [u32; 3] = [513, 129, 41];

/// The height of a hill's model, where `low` is the field's lowest.
pub fn hill_height(field: &Heightfield, low: f32, position: Vec2) -> f32 {
    let out = position / field.grid.extent() * 2.0;
    let inside = ((1.0 - out * out) * 2.2).clamp(Vec2::ZERO, Vec2::ONE);
    (field.height(position) - low) * (inside * (2.0 - inside)).element_product()
}

impl Model {
    /// Its one picture, which is not among `pictures`, has a pixel for each sample of `field`.
    pub fn of_land(field: &Heightfield) -> Self {
        let (low, _) = field.range();
        let height = |position| hill_height(field, low, position);
        Self::of_levels(SIDES.map(|side| {
            let (grid, mut mesh) = (field.grid.at_most(side), Mesh::default());
            mesh.sheet(grid.sides(), |column, row| {
                let position = grid.position(column, row);
                let rise = Vec2::AXES
                    .map(|axis| height(position + axis * grid.cell) - height(position - axis * grid.cell));
                let slope = Vec2::from(rise) / (2.0 * grid.cell);
                let point = Vec3::new(position.x, height(position), position.y);
                let in_picture = (field.grid.locate(position) + 0.5) / (field.grid.cells() + 1.0);
                Vertex {
                    picture: 0.0,
                    in_picture,
                    ..Vertex::new(point, Vec3::new(-slope.x, 1.0, -slope.y), Vec3::ONE)
                }
            });
            mesh
        }))
    }
}
