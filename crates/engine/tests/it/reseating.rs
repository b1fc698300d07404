//! Plants and objects on land that is exported at another size, measured here against the written triangles.

use burysu_engine::{Bundle, ExportOptions, ExportPlan};
use burysu_formats::{MeshScene, read_mesh_scene};
use glam::{DVec2, DVec3, Vec3Swizzles};
use pollster::block_on;
use serde_json::Value;

use crate::Studio;
use crate::exports::{exported, file, order};

const SEA: f64 = 60.0;

fn coast(lines: &[&str]) -> Studio {
    let land = ["terrain mountains size=1200 height=350", "water level=60m", "material verdant"];
    Studio::new(&[&land, lines].concat())
}

/// The height and the slope in degrees of the triangle under a place.
fn on_triangle([a, b, c]: [DVec3; 3], place: DVec2) -> Option<(f64, f64)> {
    let shares =
        DVec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (from.xz() - place).perp_dot(to.xz() - place)));
    let (shares, normal) = (shares / shares.element_sum(), (b - a).cross(c - a).normalize());
    (shares.min_element() >= 0.0)
        .then(|| (shares.dot(DVec3::new(a.y, b.y, c.y)), normal.y.abs().acos().to_degrees()))
}

/// Unity's terrain in the scene's axes.
fn unity_ground(bundle: &Bundle) -> impl Fn(DVec2) -> (f64, f64) {
    let settings = &bundle.manifest.details["settings"];
    let [corner, size] = ["position", "size"]
        .map(|name| DVec3::from([0, 1, 2].map(|axis| settings[name][axis].as_f64().unwrap())));
    let (side, levels) = (bundle.manifest.width as usize, file(bundle, "heights.raw").as_chunks::<2>().0);
    move |place| {
        let (place, step) = (DVec2::new(place.x, -place.y), size.xz() / (side - 1) as f64);
        let cell = ((place - corner.xz()) / step).as_usizevec2();
        let vertex = |(x, z): (usize, usize)| {
            let level = f64::from(u16::from_le_bytes(levels[(cell.y + z) * side + cell.x + x]));
            corner
                + DVec3::new(
                    (cell.x + x) as f64 * step.x,
                    level / 65_536.0 * size.y,
                    (cell.y + z) as f64 * step.y,
                )
        };
        [(1, 0), (0, 1)]
            .into_iter()
            .find_map(|side| on_triangle([(0, 0), side, (1, 1)].map(vertex), place))
            .unwrap()
    }
}

fn gltf_ground(scene: &MeshScene) -> impl Fn(DVec2) -> (f64, f64) {
    let land = scene.meshes.iter().find(|mesh| mesh.name == "terrain").unwrap();
    move |place| {
        let corners = |triangle: &[u32; 3]| triangle.map(|at| land.positions[at as usize].as_dvec3());
        land.triangles.iter().find_map(|triangle| on_triangle(corners(triangle), place)).unwrap()
    }
}

fn scene(bundle: &Bundle, name: &str) -> MeshScene {
    read_mesh_scene(file(bundle, name), |_| unreachable!()).unwrap()
}

/// The vertices of each copy of the meshes whose names begin so.
fn copies(scene: &MeshScene, name: &str) -> Vec<Vec<DVec3>> {
    let named = scene.instances.iter().filter(|each| scene.meshes[each.mesh].name.starts_with(name));
    let placed = |each: &burysu_formats::MeshInstance| {
        let positions = scene.meshes[each.mesh].positions.iter();
        positions.map(|at| each.world_from_local.transform_point3(at.as_dvec3())).collect()
    };
    named.map(placed).collect()
}

fn unity_plants(bundle: &Bundle, is_own: bool) -> Vec<DVec3> {
    let tables =
        bundle.files.iter().filter(|(name, _)| name.ends_with(".csv") && name.contains("layer") == is_own);
    let lines = tables.flat_map(|(_, text)| str::from_utf8(text).unwrap().lines().skip(1));
    let numbers =
        lines.map(|line| Vec::from_iter(line.split(',').map(|field| field.parse::<f64>().unwrap())));
    numbers.map(|numbers| DVec3::new(numbers[0], numbers[1], -numbers[2])).collect()
}

#[track_caller]
fn assert_rules_hold(plants: &[DVec3], ground: impl Fn(DVec2) -> (f64, f64)) {
    assert_eq!(plants.len(), 400);
    for (index, plant) in plants.iter().enumerate() {
        let (height, slope) = ground(plant.xz());
        assert!((plant.y - height).abs() < 0.001 && slope < 25.01, "{plant} on {slope}° at {height} m");
        assert!((SEA..200.002).contains(&plant.y), "{plant}");
        assert!(plants[..index].iter().all(|other| other.xz().distance(plant.xz()) >= 6.0));
    }
}

#[test]
#[ignore = "long"]
fn each_rule_holds_at_another_size_and_the_engines_agree_on_the_count() {
    let studio = coast(&["add layer count=400 slope=25 spacing=6 to=200m"]);
    let at = |target, size| {
        exported(&studio, ExportOptions { size: Some(size), plants: None, ..order(target, "a.glb") })
    };
    for size in [40, 260] {
        let [unity, unreal, godot] = ["unity", "unreal", "godot"].map(|target| at(target, size));
        assert_rules_hold(&unity_plants(&unity, true), unity_ground(&unity));
        let wild = unity_plants(&unity, false);
        assert!(wild.len() > 500 && wild.iter().all(|plant| plant.y > SEA));
        for bundle in [&unity, &unreal, &godot] {
            assert_eq!(bundle.manifest.details["plant_count"], wild.len() + 400);
        }
        assert!(unity.manifest.warnings.iter().any(|warning| warning.contains("of 400 were moved")));
    }
    let gltf = ExportOptions { size: Some(65), plants: Some(0), ..order("gltf", "a.glb") };
    let read = scene(&exported(&studio, gltf), "a.glb");
    let plants = read.instances.iter().filter(|each| read.meshes[each.mesh].name.starts_with("layer"));
    let plants = Vec::from_iter(plants.map(|each| each.world_from_local.w_axis.truncate()));
    assert_rules_hold(&plants, gltf_ground(&read));
}

#[test]
fn plants_for_which_the_written_ground_has_no_room_are_reported() {
    // Only the very summit is this high, and two samples a side miss it.
    let studio = coast(&["add layer count=20 slope=90 from=0.97", "rename #3 Cairns"]);
    let bundle =
        exported(&studio, ExportOptions { size: Some(2), plants: Some(0), ..order("gltf", "a.glb") });
    let manifest: Value = serde_json::from_slice(file(&bundle, "a.glb.manifest.json")).unwrap();
    assert_eq!([&manifest["plant_count"], &manifest["plants_left_out"]], [0, 20]);
    assert!(
        bundle.manifest.warnings.iter().any(|warning| warning.starts_with("Cairns: 20 of 20 were left out"))
    );
}

#[test]
fn objects_lie_on_the_written_ground_as_they_lay_on_the_land() {
    let studio = coast(&["plants off", "add cube at 100 900 -200 size=20 heading=0", "drop"]);
    let top = studio.number("#3.y") + 15.0;
    for line in [
        &format!("add cube at 100 {top} -200 size=10 heading=0"),
        "add cube at -300 900 250 size=20",
        "drop",
        "move #5 by 0 -3 0",
        "add cube at 0 900 0 size=20",
    ] {
        studio.run(line);
    }
    let assert_lying = |read: &MeshScene, ground: &dyn Fn(DVec2) -> (f64, f64)| {
        // The first is the water.
        let objects = copies(read, "object_").split_off(1);
        let least = |object: usize, measure: &dyn Fn(&DVec3) -> f64| {
            objects[object].iter().map(measure).fold(f64::MAX, f64::min)
        };
        let clearance = |object| least(object, &|vertex| vertex.y - ground(vertex.xz()).0);
        let base = |object| least(object, &|vertex| vertex.y);
        let errors = [clearance(0), base(1) - base(0) - 20.0, clearance(2) + 3.0, base(3) - 890.0];
        assert!(errors.iter().all(|error| error.abs() < 0.003), "{errors:?}");
        assert!((base(0) - f64::from(top - 25.0)).abs() > 0.1, "the land must differ");
    };
    let unity = exported(&studio, ExportOptions { size: Some(257), ..order("unity", "") });
    assert_lying(&scene(&unity, "objects.glb"), &unity_ground(&unity));
    let read = scene(&exported(&studio, ExportOptions { size: Some(33), ..order("gltf", "a.glb") }), "a.glb");
    assert_lying(&read, &gltf_ground(&read));
}

#[test]
fn no_target_writes_a_hidden_terrain() {
    let studio = Studio::new(&["add sphere", "hide #1"]);
    let terrain = [("heightmap", "a.png"), ("stl", "a.stl")];
    for (target, name) in terrain.into_iter().chain(["unreal", "unity", "godot"].map(|it| (it, ""))) {
        let refusal =
            block_on(studio.0.export(&ExportPlan::new(order(target, name)).unwrap())).err().unwrap();
        assert!(refusal.to_string().contains("the scene shows none"), "{refusal}");
    }
    let bundle = exported(&studio, order("gltf", "a.glb"));
    assert_eq!((scene(&bundle, "a.glb").meshes.len(), bundle.manifest.width), (1, 0));
}
