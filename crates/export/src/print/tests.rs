//! Prints of made-up scenes, measured in their files.

use std::sync::Arc;

use burysu_geometry::{Form, Model};
use burysu_scene::{Colour, Finish, ObjectId, Place};
use burysu_terrain::{Grid, Heightfield, Waters};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::{Value, json};

use super::cap::cut;
use super::checks::{Facet, open_edges_and_volume};
use super::mesh::PrintMesh;
use super::options::PrintOptions;
use crate::audit::audit_export;
use crate::bundle::Bundle;
use crate::options::ExportOptions;
use crate::plan::ExportPlan;
use crate::scene::{ExportScene, MaterialMaps, Track};
use crate::shape::{ExportMesh, MeshObject, Purpose, Support};
use crate::targets::three_mf::unpack;

/// 2 km by 1 km, so that at `SMALL` a millimetre is 100 m.
const GRID: Grid = Grid { columns: 41, rows: 21, cell: Vec2::splat(50.0) };
const SMALL: PrintOptions =
    PrintOptions { width_mm: Some(20.0), base_mm: None, exaggeration: None, relief_mm: None, bed_mm: None };

fn scene(height: impl Fn(Vec2) -> f32) -> ExportScene {
    let field = Arc::new(Heightfield { grid: GRID, heights: GRID.positions().map(height).collect() });
    ExportScene {
        credit: None,
        original: field.clone(),
        field,
        cuts: Default::default(),
        roughness: Default::default(),
        level_range: [0.0, 1.0],
        georeference: None,
        terrain_maps: Vec::new(),
        material: Default::default(),
        sampled_material: Default::default(),
        look: Default::default(),
        shows_land: true,
        waters: Default::default(),
        sea: None,
        batches: Vec::new(),
        objects: Vec::new(),
        tracks: Vec::new(),
        left_out: Vec::new(),
        exaggeration: 1.0,
        camera: Default::default(),
        warnings: Vec::new(),
        subdivided: None,
        placement: None,
    }
}

/// From 1000 m in the south-west to 1600 m in the north-east.
fn slope(place: Vec2) -> f32 {
    1300.0 + 0.2 * place.x - 0.2 * place.y
}

fn hills(place: Vec2) -> f32 {
    slope(place) + 90.0 * (place.x / 130.0).sin() * (place.y / 90.0).cos()
}

fn try_export(scene: ExportScene, target: &str, print: PrintOptions) -> Result<Bundle, String> {
    let options =
        ExportOptions { target: target.into(), name: format!("a.{target}"), print, ..Default::default() };
    ExportPlan::new(options).and_then(|plan| plan.write(scene)).map_err(|error| error.to_string())
}

fn export(scene: ExportScene, target: &str, print: PrintOptions) -> Bundle {
    let bundle = try_export(scene, target, print).unwrap();
    assert_eq!(bundle.manifest.breach(), None);
    bundle
}

fn facts(bundle: &Bundle) -> &Value {
    &bundle.manifest.details["print"]
}

fn facets(stl: &[u8]) -> Vec<Facet> {
    let facet = |bytes: &[u8]| bytemuck::pod_read_unaligned(&bytes[12..48]);
    stl[84..].chunks(50).map(facet).collect()
}

/// The highest point of the first file over a place, in millimetres.
fn top_at(bundle: &Bundle, x: f32, y: f32) -> f32 {
    let place = Vec2::new(x, y);
    let height = |[a, b, c]: Facet| {
        let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| (from.xy() - place).perp_dot(to.xy() - place));
        let shares = Vec3::from(shares) / shares.iter().sum::<f32>();
        shares.cmpge(Vec3::splat(-1e-5)).all().then(|| shares.dot(Vec3::new(a.z, b.z, c.z)))
    };
    facets(&bundle.files[0].1).into_iter().filter_map(height).fold(f32::MIN, f32::max)
}

#[track_caller]
fn assert_near(found: f32, meant: f32) {
    assert!((found - meant).abs() < 0.06, "{found} is not {meant}");
}

fn failed_audit(bundle: &Bundle) -> Vec<&'static str> {
    let read = |name: &str| Ok(bundle.files.iter().find(|file| file.0 == name).unwrap().1.clone());
    let audit = audit_export(&bundle.files.last().unwrap().1, read).unwrap();
    audit.checks.iter().filter(|check| !check.ok).map(|check| check.name).collect()
}

fn object(number: u32, name: &str, form: Form, position: [f32; 3], size: f32) -> MeshObject {
    let finish = Finish { colour: Colour(0x123456), ..Finish::default() };
    MeshObject {
        name: name.to_owned(),
        place: Place::default().at(position.into()).scaled_to(Vec3::splat(size)),
        shape: ExportMesh::of(&Model::of_form(form).levels[1], finish.into(), &[]),
        support: Support::Object(ObjectId(number)),
        purpose: Purpose::Solid,
    }
}

fn track(name: &str, points: &[[f32; 2]]) -> Track {
    Track {
        name: name.to_owned(),
        points: points.iter().map(|&point| point.into()).collect(),
        colour: [255, 0, 0],
    }
}

#[test]
fn a_print_has_its_width_its_base_and_north_up() {
    let bundle = export(scene(slope), "stl", PrintOptions { base_mm: Some(2.0), ..SMALL });
    let print = facts(&bundle);
    assert_eq!((&print["size_mm"], &print["scale"]), (&json!([20.0, 10.0, 8.0]), &json!(100_000.0)));
    for (x, y, height) in [(0.0, 0.0, 2.0), (0.0, 10.0, 4.0), (20.0, 0.0, 6.0), (20.0, 10.0, 8.0)] {
        assert_near(top_at(&bundle, x, y), height);
    }
    let (open, volume) = open_edges_and_volume(&facets(&bundle.files[0].1));
    assert_eq!((open, volume.round()), (0, 1000.0));
    assert_eq!(failed_audit(&bundle), [""; 0]);
}

#[test]
fn the_exaggeration_counts_from_true_altitudes() {
    let stated = |print| {
        let bundle = export(ExportScene { exaggeration: 2.0, ..scene(slope) }, "stl", print);
        (facts(&bundle)["exaggeration"].as_f64().unwrap(), top_at(&bundle, 20.0, 10.0))
    };
    assert_eq!(stated(SMALL), (2.0, 9.0));
    assert_eq!(stated(PrintOptions { exaggeration: Some(1.0), ..SMALL }), (1.0, 6.0));
    assert_eq!(stated(PrintOptions { relief_mm: Some(15.0), ..SMALL }), (5.0, 18.0));
}

#[test]
fn an_stl_with_no_size_is_the_bare_land_in_metres_and_says_so() {
    let bundle = export(ExportScene { sea: Some(1200.0), ..scene(slope) }, "stl", PrintOptions::default());
    assert_near(top_at(&bundle, -1000.0, -500.0), 1000.0);
    assert_near(top_at(&bundle, 1000.0, 500.0), 1600.0);
    assert!(bundle.manifest.warnings[0].contains("without the water"));
    assert_eq!(failed_audit(&bundle), [""; 0]);
}

/// A lake at 1480 m over the north-east, and a river 10 m wide that runs south along X = 0.
fn lake_and_river() -> Waters {
    let squares = Vec::from_iter((0..10).map(|row| [row * 40 + 24, row * 40 + 39]));
    let lake = json!({ "id": null, "level": 1480, "area": 1, "middle": [0, 0], "is_surveyed": false, "squares": squares });
    let header = json!([{ "falls": [], "notes": [] }, GRID, [lake], [[{ "id": null, "mouth": "Edge" }, 2]]]);
    let points = [-400.0, 400.0].map(|z| [0.0, slope(Vec2::new(0.0, z)), z, 5.0, 0.0]);
    Waters::from_bytes(&[header.to_string().as_bytes(), bytemuck::cast_slice(&points)].concat())
}

#[test]
fn still_water_is_level_and_a_river_is_a_groove() {
    let wet = ExportScene { sea: Some(1100.0), waters: lake_and_river().into(), ..scene(slope) };
    let bundle = export(wet, "stl", SMALL);
    assert_eq!(facts(&bundle)["included"], json!(["the sea", "the lakes", "the rivers"]));
    // The base is under the sea's surface, and not its bed.
    [(0.0, 0.0), (2.0, 2.0)].into_iter().for_each(|(x, y)| assert_near(top_at(&bundle, x, y), 3.0));
    [(13.0, 6.0), (15.0, 8.0)].into_iter().for_each(|(x, y)| assert_near(top_at(&bundle, x, y), 6.8));
    assert_near(top_at(&bundle, 10.0, 3.0), 4.6 - 0.3);
    assert_near(top_at(&bundle, 9.0, 3.0), 4.4);
}

#[test]
fn a_track_is_a_bead_that_a_nozzle_can_lay() {
    let tracks = vec![
        track("walk", &[[-1e7, 0.0], [500.0, 0.0]]),
        track("abroad", &[[5e6, 0.0], [5e6, 1e6], [f32::NAN, 0.0]]),
        track("empty", &[]),
    ];
    let bundle = export(ExportScene { tracks, ..scene(|_| 7.0) }, "stl", SMALL);
    assert_near(top_at(&bundle, 4.0, 5.0), 3.8);
    assert!([4.6, 5.4].iter().all(|&y| top_at(&bundle, 4.0, y) > 3.55));
    [(4.0, 6.0), (17.0, 5.0)].into_iter().for_each(|(x, y)| assert_near(top_at(&bundle, x, y), 3.0));
    assert_eq!(facts(&bundle)["included"], json!(["'walk'"]));
    assert_eq!(bundle.manifest.warnings, ["the print leaves out 'abroad' and 'empty': beyond the land"]);
}

#[test]
fn each_object_is_printed_or_named() {
    let objects = vec![
        object(2, "house", Form::Cube, [0.0, 100.0, 0.0], 200.0),
        object(3, "twin", Form::Cube, [0.0, 100.0, 0.0], 200.0),
        object(4, "attic", Form::Cube, [0.0, 300.0, 0.0], 200.0),
        object(5, "deep", Form::Cube, [-900.0, -200.0, 0.0], 600.0),
        object(6, "hut", Form::Cube, [500.0, 10.0, 0.0], 20.0),
        object(7, "moon", Form::Cube, [700.0, 900.0, 0.0], 200.0),
        object(8, "cellar", Form::Cube, [500.0, -150.0, 0.0], 200.0),
        object(9, "far", Form::Cube, [5000.0, 0.0, 0.0], 200.0),
        object(10, "sheet", Form::Disc, [500.0, 1.0, 0.0], 200.0),
    ];
    let bundle = export(
        ExportScene { objects, left_out: vec!["the wild plants".into()], ..scene(|_| 0.0) },
        "stl",
        SMALL,
    );
    assert_eq!(facts(&bundle)["included"], json!(["'house'", "'twin'", "'attic'", "'deep'"]));
    assert_near(top_at(&bundle, 10.0, 5.0), 6.7);
    assert_near(top_at(&bundle, 0.5, 5.0), 3.7);
    let warnings = bundle.manifest.warnings.join("\n");
    for said in [
        "'hut': under 0.8 mm",
        "'moon': in the air",
        "'cellar': under the ground",
        "'far': beyond",
        "'sheet': not a closed",
        "the wild plants: ",
    ] {
        assert!(warnings.contains(said), "{said} is not in {warnings}");
    }
}

#[test]
fn a_cut_shape_is_closed_and_keeps_its_volume() {
    for form in [Form::Cube, Form::Torus, Form::Cone, Form::Cylinder] {
        let part = &object(2, "", form, [0.0; 3], 1.0).shape.0[0];
        let positions = Vec::from_iter(part.positions.iter().map(|position| position.as_dvec3() * 30.0));
        let colours = vec![[0; 3]; positions.len()];
        let solid = PrintMesh { positions, colours, triangles: part.triangles.clone() }.welded(1);
        // Across a torus, a level cut has a hole, and an upright one has two outlines.
        for (axis, plane) in [(0, 0.0), (1, 0.0), (1, 1.3), (2, 4.1)] {
            let halves = [1.0, -1.0].map(|side| cut(solid.clone(), axis, plane, side));
            assert!(halves.iter().all(|half| half.welded(0).is_closed()), "{form:?} at {axis} {plane}");
            let volume = halves[0].volume() + halves[1].volume();
            assert!((volume / solid.volume() - 1.0).abs() < 1e-3, "{form:?} at {axis} {plane}");
            let half = &halves[1];
            let cap = half.triangles.iter().map(|&own| half.corners(own));
            let mut cap = cap.filter(|corners| corners.iter().all(|corner| corner[axis] == plane));
            assert!(cap.all(|[a, b, c]| (b - a).cross(c - a)[axis] > 0.0));
        }
    }
}

#[test]
fn tiles_fit_the_bed_and_add_up_to_the_whole() {
    let made = |bed_mm| {
        let objects = vec![object(2, "tower", Form::Cylinder, [0.0, 1400.0, 30.0], 500.0)];
        let tracks = vec![track("walk", &[[-900.0, -400.0], [800.0, 300.0]])];
        export(
            ExportScene { objects, tracks, ..scene(hills) },
            "stl",
            PrintOptions { width_mm: Some(25.0), bed_mm, ..SMALL },
        )
    };
    let volume = |bundle: &Bundle| {
        let solids = bundle.files.split_last().unwrap().1.iter();
        solids.map(|file| open_edges_and_volume(&facets(&file.1)).1).sum::<f64>()
    };
    let (whole, mut tiled) = (made(Some([13.0, 25.0])), made(Some([10.0, 11.0])));
    assert_eq!(whole.files[0].0, "a.stl", "it lies across the bed");
    let names = Vec::from_iter(tiled.files.iter().map(|file| file.0.as_str()));
    assert_eq!(
        names.join(" "),
        "a_r1_c1.stl a_r1_c2.stl a_r1_c3.stl a_r2_c1.stl a_r2_c2.stl a_r2_c3.stl a.stl.manifest.json"
    );
    assert_eq!(facts(&tiled)["included"], json!(["'walk'", "'tower'"]));
    assert_eq!(facts(&tiled)["tiles"][1]["origin_mm"], json!([8.333, 6.25]));
    assert_near(top_at(&tiled, 0.0, 6.25), top_at(&whole, 0.0, 12.5));
    assert!((volume(&tiled) / volume(&whole) - 1.0).abs() < 1e-3);
    assert_eq!(failed_audit(&tiled), [""; 0]);

    tiled.files[0].1 = tiled.files[5].1.clone();
    assert_eq!(failed_audit(&tiled), ["files", "size", "seams"]);
    tiled.files[0].1.drain(84..134);
    assert!(failed_audit(&tiled).contains(&"watertight"));
}

#[test]
fn a_3mf_has_the_colours_of_the_ground_the_water_the_tracks_and_the_objects() {
    // Green in the north, and yellow in the south.
    let colours = [[0, 200, 0, 255], [0, 200, 0, 255], [200, 200, 0, 255], [200, 200, 0, 255]].into();
    let coloured = ExportScene {
        material: MaterialMaps { sides: [2, 2], colours, ..Default::default() }.into(),
        sea: Some(1100.0),
        tracks: vec![track("walk", &[[0.0, -500.0], [0.0, 500.0]])],
        objects: vec![object(2, "house", Form::Cube, [-500.0, 1300.0, -200.0], 300.0)],
        ..scene(slope)
    };
    let mut bundle = export(coloured, "3mf", SMALL);
    let model = unpack(&bundle.files[0].1).unwrap();
    let values = |element: &'static str| {
        let lines = model.lines().filter(move |line| line.starts_with(element));
        lines.map(|line| Vec::from_iter(line.split('"').skip(1).step_by(2)))
    };
    let palette = Vec::from_iter(values("<m:color ").map(|own| own[0]));
    let vertices = Vec::from_iter(
        values("<vertex ").map(|own| Vec3::from([0, 1, 2].map(|at| own[at].parse().unwrap()))),
    );
    let triangles = values("<triangle ").map(|own| [own[0], own[4]].map(|at| at.parse::<usize>().unwrap()));
    let corners = Vec::from_iter(triangles.map(|[vertex, colour]| (vertices[vertex], palette[colour])));
    let colour_near = |place: [f32; 3]| {
        let distance = |corner: &(Vec3, &str)| corner.0.distance(place.into());
        corners.iter().min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap().1
    };
    assert_eq!([[15.0, 8.0, 6.6], [15.0, 2.0, 5.4]].map(colour_near), ["#00C800", "#C8C800"]);
    assert_eq!([[10.0, 5.0, 5.8], [3.5, 8.5, 6.2]].map(colour_near), ["#FF0000", "#123456"]);
    let sea = colour_near([1.5, 1.5, 3.0]);
    assert!(sea[5..] > sea[3..5] && sea[3..5] > sea[1..3], "{sea} is not blue");
    assert_eq!(failed_audit(&bundle), [""; 0]);
    bundle.files[0].1.truncate(500);
    assert_eq!(failed_audit(&bundle), ["files", "reading"]);
}

#[test]
fn a_bad_size_is_refused_with_its_cause() {
    let wide = |width| PrintOptions { width_mm: Some(width), ..SMALL };
    for (target, print, cause) in [
        ("stl", wide(0.0), "the print's width cannot be 0 mm; it takes 10 to 2000 mm"),
        ("3mf", wide(1e6), "it takes 10 to 2000 mm"),
        ("stl", wide(f64::NAN), "it takes 10 to 2000 mm"),
        ("stl", PrintOptions { base_mm: Some(0.0), ..SMALL }, "the base cannot be 0 mm"),
        ("stl", PrintOptions { exaggeration: Some(900.0), ..SMALL }, "would be 5403 mm high"),
        ("stl", PrintOptions { exaggeration: Some(2.0), relief_mm: Some(9.0), ..SMALL }, "only one"),
        ("stl", PrintOptions { bed_mm: Some([200.0, 0.0]), ..SMALL }, "the bed's depth cannot be 0 mm"),
        ("stl", PrintOptions { bed_mm: Some([20.0, 20.0]), ..wide(1000.0) }, "into 1250 tiles"),
        ("unity", SMALL, "only with the stl and 3mf targets"),
    ] {
        let refusal = try_export(scene(slope), target, print).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let level = try_export(scene(|_| 5.0), "stl", PrintOptions { relief_mm: Some(9.0), ..SMALL });
    assert!(level.err().unwrap().contains("the land is level"));
}

#[test]
#[ignore = "long"]
fn shapes_of_any_size_and_tilt_survive_being_cut_into_tiles() {
    let mut state = 7_u32;
    let mut random = || {
        state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (state >> 8) as f32 / (1 << 24) as f32
    };
    let mut warnings = Vec::new();
    for round in 0..12 {
        let forms = [Form::Sphere, Form::Cube, Form::Cylinder, Form::Cone, Form::Torus].repeat(3);
        let objects = (2..).zip(forms).map(|(number, form)| {
            // Every other round, they stand upright where the tiles meet.
            let tilt = (round % 2) as f32;
            let size = if form == Form::Torus { 140.0 } else { 60.0 } + 900.0 * random().powi(4);
            let position = [200.0 * (random() - 0.5) * tilt, 0.0, 200.0 * (random() - 0.5) * tilt];
            let own = object(number, &format!("{form:?} {size}"), form, position, size);
            let [heading, pitch] = [360.0 * random() * tilt, 80.0 * random() * tilt];
            let shape = ExportMesh::of(&Model::of_form(form).levels[0], Finish::default().into(), &[]);
            MeshObject { place: Place { heading, pitch, ..own.place }, shape, ..own }
        });
        let made = ExportScene { objects: objects.collect(), ..scene(|_| 0.0) };
        let bundle =
            export(made, "stl", PrintOptions { bed_mm: Some([15.0; 2]), width_mm: Some(50.0), ..SMALL });
        warnings.extend(bundle.manifest.warnings);
    }
    assert_eq!(warnings, [""; 0]);
}
