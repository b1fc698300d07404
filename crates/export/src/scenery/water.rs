//! Rivers and lakes as meshes, as a flow map and as centre lines.

use burysu_geometry::{AlphaMode, Texturing, Wrap};
use burysu_scene::{Water, tidy};
use burysu_tasks::parallel;
use burysu_terrain::{Mouth, RiverCourse, RiverPoint, Waters, ribbon_edges};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use serde_json::{Value, json};

use crate::scene::ExportScene;
use crate::shape::{ExportMesh, MeshObject, Part, PbrMaterial, Purpose, outward_order};
use crate::tiles::layout::TilePlacement;

/// The file of centre lines in a folder.
pub(crate) const LINES: &str = "water.json";
/// In metres a second: the current that a flow map shows as 0 or 255.
const FASTEST: f32 = 3.0;

/// One mesh for all the rivers, and one for the lakes. Either is left out if it is empty.
pub(crate) fn objects(scene: &ExportScene) -> Vec<MeshObject> {
    /// In metres. Where the samples are too far apart to hold a channel, a river lies this far over them.
    const DRAPED: f32 = 0.15;
    const FOAM: Vec4 = Vec4::new(0.7, 0.7, 0.7, 1.0);
    /// In metres a second.
    const SLOWEST: f32 = 0.2;
    let (waters, look, centre) = (&scene.waters, scene.look.rivers, scene.in_whole(Vec2::ZERO));
    let ground = |place: Vec2| scene.field.height(place - centre);
    let material = PbrMaterial::from(Water { colour: look.colour, waves: look.waves, ..Water::default() });
    // A river's colour is in its vertices, with its foam. Its places in a picture are how far it is across, and
    // how many seconds it has run.
    let white = PbrMaterial { colour: Vec4::ONE, ..material };
    let mut rivers = Part {
        material: white,
        texturing: Texturing::new(None, [Wrap::Repeat; 2], AlphaMode::Blend),
        ..Part::default()
    };
    for river in waters.rivers() {
        let first = rivers.positions.len() as u32;
        let mut seconds = 0.0;
        for (index, point) in river.points.iter().enumerate() {
            let is_held = point.banked() < 1.0 || ground(point.place()) < point.position.y - DRAPED;
            let draped = |corner: Vec3| corner.with_y(corner.y.max(ground(corner.xz()) + DRAPED));
            let edges = ribbon_edges(river, index, 1);
            let run = point.position.distance(river.points[index.saturating_sub(1)].position);
            seconds += run / edges[0].current.length().max(SLOWEST);
            for edge in edges {
                rivers.positions.push(if is_held { edge.position } else { draped(edge.position) });
                rivers.colours.push(material.colour.lerp(FOAM, edge.foam * edge.foam));
                rivers.in_picture.push(Vec2::new(edge.across, seconds));
            }
        }
        let open =
            (0..).zip(river.points.windows(2)).filter(|(_, ends)| !ends.iter().any(RiverPoint::is_covered));
        for own in open.map(|(piece, _)| first + 2 * piece) {
            for triangle in [[own, own + 1, own + 2], [own + 2, own + 1, own + 3]] {
                let order = outward_order(triangle.map(|at| rivers.positions[at as usize]), [Vec3::Y; 3]);
                rivers.triangles.extend(order.map(|order| order.map(|at| triangle[at])));
            }
        }
    }
    let mut lakes = Part { material, ..Part::default() };
    for quad in waters.lakes().iter().flat_map(|lake| waters.sheet(lake)) {
        let first = lakes.positions.len() as u32;
        lakes.positions.extend(quad.map(|corner| corner.position));
        lakes.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    let object = |(name, mut part, purpose): (&str, Part, Purpose)| {
        if let Some(placement) = &scene.placement {
            keep_to_tile(&mut part, purpose, placement);
        }
        part.smooth();
        MeshObject::in_place(name, ExportMesh::of_parts([part]), purpose)
    };
    let both = [("rivers", rivers, Purpose::Rivers), ("lakes", lakes, Purpose::Lakes)];
    both.into_iter().map(object).filter(|own| !own.shape.is_empty()).collect()
}

/// A lake's rectangles are cut at the tile's edges. A river's small triangles go whole to one tile or the other.
fn keep_to_tile(part: &mut Part, purpose: Purpose, placement: &TilePlacement) {
    let shift = placement.centre().as_vec2().extend(0.0).xzy();
    if purpose == Purpose::Lakes {
        let [least, most] = placement.bounds();
        let [least, most] = [least.extend(f32::MIN).xzy(), most.extend(f32::MAX).xzy()];
        part.positions.iter_mut().for_each(|position| *position = (*position - shift).clamp(least, most));
        part.retain(|corners| outward_order(corners, [Vec3::Y; 3]).is_some());
    } else {
        part.retain(|corners| placement.owns(corners.iter().sum::<Vec3>().xz() / 3.0));
        part.positions.iter_mut().for_each(|position| *position -= shift);
    }
}

pub(super) fn centimetres(metres: f32) -> f64 {
    (f64::from(metres) * 100.0).round() / 100.0
}

/// Red is the current eastward and green southward, with 128 for none. Blue is the share of a cell under fresh water.
pub(crate) fn flow_map(scene @ ExportScene { field, waters, .. }: &ExportScene) -> Vec<u8> {
    let cell = field.grid.cell.max_element();
    let pixel = |(place, &height): (Vec2, &f32)| {
        let river =
            waters.river_near(place).map_or(0.0, |(outside, _)| (0.5 - outside / cell).clamp(0.0, 1.0));
        let is_lake = waters.lake_near(place).is_some_and(|level| height < level);
        let current = if river > 0.0 { waters.current(place) / FASTEST } else { Vec2::ZERO };
        let wet = if is_lake { 1.0 } else { river };
        (current * 127.0 + 128.5).extend(wet * 255.0 + 0.5).to_array().map(|level| level as u8)
    };
    let row = |(row, heights): (u32, &[f32])| {
        let places = (0..).map(|column| scene.sample_in_whole(column, row));
        Vec::from_iter(heights.iter().zip(places).flat_map(|(height, place)| pixel((place, height))))
    };
    parallel::map((0..).zip(field.heights.chunks(field.grid.columns as usize)), row).concat()
}

/// In the scene's own axes and metres.
pub(crate) fn lines(waters: &Waters) -> String {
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
