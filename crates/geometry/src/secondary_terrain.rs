//! A further terrain as a model, whose rim is bent down to its base so that it can stand on other ground.

use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3};

use crate::{Mesh, Model, Texturing, Vertex, rtin};

/// Samples a side in each level. Finer land has its first level refined where it is roughest.
const SIDES: [u32; 3] = [513, 129, 41];
/// The tracer has room for twice as many triangles, beside the scene's other objects.
const MOST_VERTICES: usize = 600_000;
/// With this, the land keeps its whole height over the middle three quarters of its width.
const RIM_STEEPNESS: f32 = 2.2;

/// The height of its model, whose base is at `low` in the field.
pub fn secondary_terrain_height(field: &Heightfield, low: f32, position: Vec2) -> f32 {
    let out = position / field.grid.extent() * 2.0;
    let inside = ((1.0 - out * out) * RIM_STEEPNESS).clamp(Vec2::ZERO, Vec2::ONE);
    (field.height(position) - low) * (inside * (2.0 - inside)).element_product()
}

/// Its one picture, which is not among `pictures`, has a pixel for each sample of `field`.
pub fn secondary_terrain_model(field: &Heightfield, low: f32) -> Model {
    let height = |position| secondary_terrain_height(field, low, position);
    let vertex = |position: Vec2, cell: Vec2| {
        let rise = Vec2::AXES.map(|axis| height(position + axis * cell) - height(position - axis * cell));
        let slope = Vec2::from(rise) / (2.0 * cell);
        let point = Vec3::new(position.x, height(position), position.y);
        let in_picture = (field.grid.locate(position) + 0.5) / (field.grid.cells() + 1.0);
        Vertex {
            texturing: Texturing::default().with_picture(Some(0)),
            in_picture,
            ..Vertex::new(point, Vec3::new(-slope.x, 1.0, -slope.y), Vec3::ONE)
        }
    };
    let longest = field.grid.columns.max(field.grid.rows);
    Model::of_levels(SIDES.map(|side| {
        let grid = field.grid.at_most(side);
        let mut mesh = Mesh::default();
        if side == SIDES[0] && longest > side {
            let cells = (longest - 1).next_power_of_two();
            let position = |point: glam::UVec2| (point.as_vec2() / cells as f32 - 0.5) * field.grid.extent();
            let most = (field.grid.samples() / 4).max(grid.samples()).min(MOST_VERTICES);
            let (points, triangles) = rtin::triangulate(cells, most, |point| height(position(point)));
            mesh.vertices.extend(points.into_iter().map(|point| vertex(position(point), field.grid.cell)));
            mesh.triangles = triangles;
        } else {
            mesh.sheet(grid.sides(), |column, row| vertex(grid.position(column, row), grid.cell));
        }
        mesh
    }))
}
