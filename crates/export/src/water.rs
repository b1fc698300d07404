//! Rivers and lakes as meshes, as a flow map and as centre lines.

use burysu_geometry::{Mesh, Vertex};
use burysu_scene::{Place, Rivers, Water, tidy};
use burysu_terrain::{Heightfield, Mouth, RiverCourse, RiverPoint, Waters, ribbon_edges};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::{Value, json};

use crate::scene::{ExportScene, MeshObject, Support};
use crate::shape::ExportMesh;

/// The file of centre lines in a folder.
pub(crate) const LINES: &str = "water.json";
/// In metres a second: the current that a flow map shows as 0 or 255.
const FASTEST: f32 = 3.0;

/// One mesh for all the rivers on `field`, and one for the lakes. Either is left out if it is empty.
pub fn water_objects(waters: &Waters, field: &Heightfield, look: Rivers) -> Vec<MeshObject> {
    /// In metres. Where the samples are too far apart to hold a channel, a river lies this far over them.
    const DRAPED: f32 = 0.15;
    let vertex = |position: Vec3| Vertex::new(position, Vec3::Y, Vec3::ONE);
    let [mut rivers, mut lakes] = [Mesh::default(), Mesh::default()];
    for river in waters.rivers() {
        let first = rivers.vertices.len() as u32;
        for (index, point) in river.points.iter().enumerate() {
            let is_held = point.banked() < 1.0 || field.height(point.place()) < point.position.y - DRAPED;
            let draped = |corner: Vec3| corner.with_y(corner.y.max(field.height(corner.xz()) + DRAPED));
            let edges = ribbon_edges(river, index, 1).map(|edge| edge.position);
            rivers.vertices.extend(edges.map(|edge| vertex(if is_held { edge } else { draped(edge) })));
        }
        let open =
            (0..).zip(river.points.windows(2)).filter(|(_, ends)| !ends.iter().any(RiverPoint::is_covered));
        let pieces = open.map(|(piece, _)| first + 2 * piece);
        rivers
            .triangles
            .extend(pieces.flat_map(|own| [[own, own + 1, own + 2], [own + 2, own + 1, own + 3]]));
    }
    for quad in waters.lakes().iter().flat_map(|lake| waters.sheet(lake)) {
        let first = lakes.vertices.len() as u32;
        lakes.vertices.extend(quad.map(|corner| vertex(corner.position)));
        lakes.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    let material = Water { colour: look.colour, waves: look.waves, ..Water::default() }.into();
    let object = |(name, mesh): (&str, Mesh)| MeshObject {
        name: name.to_owned(),
        place: Place::default(),
        shape: ExportMesh::of(&mesh, material, &[]),
        support: Support::None,
    };
    [("rivers", rivers), ("lakes", lakes)]
        .into_iter()
        .map(object)
        .filter(|own| !own.shape.is_empty())
        .collect()
}

/// Red is the current eastward and green southward, with 128 for none. Blue is the share of a cell under fresh water.
pub(crate) fn flow_map(ExportScene { field, waters, .. }: &ExportScene) -> Vec<u8> {
    let cell = field.grid.cell.max_element();
    let pixel = |(place, &height): (Vec2, &f32)| {
        let river =
            waters.river_near(place).map_or(0.0, |(outside, _)| (0.5 - outside / cell).clamp(0.0, 1.0));
        let is_lake = waters.lake_near(place).is_some_and(|level| height < level);
        let current = if river > 0.0 { waters.current(place) / FASTEST } else { Vec2::ZERO };
        let wet = if is_lake { 1.0 } else { river };
        (current * 127.0 + 128.5).extend(wet * 255.0 + 0.5).to_array().map(|level| level as u8)
    };
    field.grid.positions().zip(&field.heights).flat_map(pixel).collect()
}

/// In the scene's own axes and metres.
pub(crate) fn lines(waters: &Waters) -> String {
    let centimetres = |metres: f32| (f64::from(metres) * 100.0).round() / 100.0;
    let river = |river: &RiverCourse| {
        let mouth: Value = match river.mouth {
            Mouth::Sea => "sea".into(),
            Mouth::Edge => "edge".into(),
            Mouth::Lake(lake) => json!({ "lake": lake }),
            Mouth::River { river, point } => json!({ "river": river, "point": point }),
        };
        let points = river
            .points
            .iter()
            .map(|own| own.position.extend(2.0 * own.half_width).to_array().map(centimetres));
        json!({ "points": Vec::from_iter(points), "mouth": mouth })
    };
    let lakes = waters.lakes().iter().map(|lake| {
        json!({ "altitude": tidy(lake.level), "area": tidy(lake.area), "at": lake.middle.to_array().map(centimetres) })
    });
    json!({ "rivers": Vec::from_iter(waters.rivers().iter().map(river)), "lakes": Vec::from_iter(lakes) })
        .to_string()
}
