use std::collections::BTreeSet;

use burysu_engine::{ExportOptions, Tier};
use burysu_formats::{PictureFormat, write_picture};
use burysu_scene::file;
use pollster::block_on;
use serde_json::json;

use crate::exports::{exported, file, order};
use crate::{Studio, colour_at, picture};

/// Offers `tent.gltf`, a pyramid 2 m wide and 1 m tall whose picture is magenta, and layouts that stand on and over it.
fn with_files(studio: Studio) -> Studio {
    let corners = [[-1.0f32, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0]];
    let positions =
        Vec::from_iter((0..4).flat_map(|side| [corners[side], corners[(side + 1) % 4], [0.0, 1.0, 0.0]]));
    let gltf = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "skin.jpg" }],
        "accessors": (["VEC3", "VEC2"].map(|shape| json!({ "bufferView": 0, "componentType": 5126, "count": 12, "type": shape }))),
        "bufferViews": [{ "buffer": 0, "byteLength": 144 }],
        "buffers": [{ "uri": "tent.bin", "byteLength": 144 }],
    });
    studio.0.read_files_with(move |name, sibling| match sibling.unwrap_or(name) {
        "tent.gltf" => Ok(gltf.to_string().into()),
        "cut.gltf" => Ok(gltf.to_string()[..90].into()),
        "tent.bin" => Ok(positions.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect()),
        "skin.jpg" => {
            Ok(write_picture(PictureFormat::Jpeg(90), 8, 8, [[255, 0, 255, 255]; 64].as_flattened(), None)
                .unwrap())
        }
        "sound.csv" => Ok("x,y,z,nx,ny,nz\n0,0.5,0.5,0,1,1\n0.5,0.5,0,1,1,0\n".into()),
        "floating.csv" => Ok("x,y,z,nx,ny,nz\n0,0.52,0.5,0,1,1\n".into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    });
    studio
}

fn magenta(studio: &Studio, tier: Tier) -> usize {
    picture(&studio.viewport(tier))
        .rgba
        .chunks(4)
        .filter(|pixel| i32::from(pixel[0].min(pixel[2])) > i32::from(pixel[1]) + 50)
        .count()
}

#[test]
fn a_model_keeps_its_picture_and_its_files_in_the_document() {
    let studio = with_files(Studio::on_a_floor(&[]));
    assert!(studio.reply("add model cut.gltf").error.is_some_and(|error| error.contains("cut.gltf")));
    studio.run("add model tent.gltf at 0 0 0 size=1");
    let other = Studio::new(&[]);
    assert!(
        block_on(other.0.open("tent.burysu", &file::write(&studio.0.document()), &Default::default())).ok
    );
    let [red, green, blue] = colour_at(&picture(&other.viewport(Tier::Low)), other.place_of([0.0, 0.5, 0.5]));
    assert!(red > green + 60 && blue > green + 60);
    studio.run("remove #3");
    assert_eq!(studio.run("document")["assets"], json!({}));
}

#[test]
#[ignore = "long"]
fn a_layer_keeps_its_rules_through_sculpting_and_painting() {
    let studio = with_files(Studio::new(&["terrain size=1000 height=150", "plants off", "camera top"]));
    studio.run("add layer tent.gltf density=20 spacing=9 slope=25 from=0.1 to=100m size=8");
    let placed = || {
        let report = studio.run("audit near");
        assert_eq!(report["passed"], true, "{report}");
        assert!(
            report["layers"]["#2"]["min_spacing"].as_f64() >= Some(9.0)
                && report["layers"]["#2"]["max_sink"].as_f64() > Some(0.5)
        );
        report["layers"]["#2"]["points"].as_u64().unwrap()
    };
    let (count, seen) = (placed(), magenta(&studio, Tier::Low));
    assert!(
        (300..2000).contains(&count) && seen > 200 && magenta(&studio, Tier::High) > 200,
        "{count} {seen}"
    );
    studio.run("brush carve radius=150 strength=0.3 0 0 200 100");
    placed();
    studio.run("undo");
    studio.run("brush #2 thin radius=500 strength=1 -500 -500 -500 500");
    assert!(placed() < count * 4 / 5 && magenta(&studio, Tier::Low) < seen * 4 / 5);
    studio.run("brush #2 clear");
    studio.run("brush #2 sow radius=300 0 0");
    assert!(placed() > count);
    assert!(studio.reply("layer count=900000").message.unwrap().contains("no more points fit"));
    assert_eq!(studio.run("audit near")["passed"], false);
}

#[test]
fn painting_thins_and_thickens_the_woods_and_leaves_the_rest() {
    let studio = Studio::new(&["terrain plains size=1500", "material forest=0.5"]);
    let trees = || {
        block_on(studio.0.plants())
            .unwrap()
            .swap_remove(0)
            .plants
            .into_iter()
            .partition::<Vec<_>, _>(|tree| tree.anchor.with_y(0.0).length() < 200.0)
    };
    let far = |trees: Vec<burysu_engine::PlantRecord>| {
        Vec::from_iter(trees.into_iter().filter(|tree| tree.anchor.with_y(0.0).length() > 420.0))
    };
    let ((near, rest), heights) = (trees(), studio.heights());
    studio.run("brush thin radius=400 strength=1 0 0");
    assert!(trees().0.is_empty() && far(trees().1) == far(rest) && studio.heights() == heights);
    studio.run("brush sow radius=400 strength=1 0 0");
    assert!(trees().0.len() > near.len() * 5 / 4);
}

#[test]
fn baked_layouts_are_shown_on_their_mesh_follow_it_and_are_audited() {
    let studio = with_files(Studio::new(&[]));
    for line in [
        "view tent.gltf",
        "add layout sound.csv size=0.3",
        "unlock model",
        "move model to 5 1 0",
        "scale model to 2 1 3",
        "frame model",
    ] {
        studio.run(line);
    }
    assert_eq!(studio.run("audit")["passed"], true);
    let viewport = studio.viewport(Tier::Low);
    let first = picture(&viewport).rgba;
    for line in ["add layout floating.csv size=0.3", "solo #5"] {
        studio.run(line);
    }
    assert!(picture(&viewport).rgba != first && studio.run("audit")["layers"]["#5"]["off_surface"] == 1);
    studio.run("solo #4");
    assert!(picture(&viewport).rgba == first);
    studio.run("remove model");
    assert_eq!(studio.run("list").as_array().unwrap().len(), 2);
}

/// The places of a layer's plants, as an export of the land at its own size has them.
fn places(studio: &Studio) -> Vec<[i32; 2]> {
    let bundle = exported(studio, ExportOptions { plants: Some(0), ..order("unity", "") });
    let lines = str::from_utf8(file(&bundle, "plant_layer2_1.csv")).unwrap().lines().skip(1);
    let millimetres =
        |line: &str, field| (line.split(',').nth(field).unwrap().parse::<f64>().unwrap() * 1e3) as i32;
    lines.map(|line| [0, 2].map(|field| millimetres(line, field))).collect()
}

#[test]
fn a_flattened_site_leaves_distant_plants_as_they_were_by_every_method() {
    let studio =
        Studio::new(&["terrain mountains size=2000 height=600", "add layer density=30 spacing=8 slope=25"]);
    for method in ["grid", "area", "poisson", "relax"] {
        studio.run(&format!("layer method={method}"));
        let [before, after] = [-50, 50].map(|x| {
            studio.run(&format!("brush flatten radius=200 strength=1 at {x} 0"));
            let is_far = |[x, z]: &[i32; 2]| x.abs().max(z.abs()) > 500_000;
            let sorted = places(&studio).into_iter().partition::<BTreeSet<_>, _>(is_far);
            studio.run("undo");
            sorted
        });
        let changed = before.0.symmetric_difference(&after.0).count();
        assert!(before.0.len() > 500 && changed == 0 && before.1 != after.1, "{method}: {changed}");
    }
}

#[test]
fn poisson_works_at_its_defaults_and_fits_as_many_as_any_method() {
    let studio = Studio::new(&["terrain mountains size=2000 height=600", "plants off", "add layer"]);
    let report = |line: &str| {
        studio.run(line);
        let report = &studio.run("audit near")["layers"]["#2"];
        ["points", "min_spacing"].map(|key| report[key].as_f64().unwrap_or(0.0))
    };
    let ([random, _], [even, spacing]) = (report("layer method=grid"), report("layer method=poisson"));
    assert!(
        random > 1000.0 && (even / random - 1.0).abs() < 0.1 && spacing > 15.0,
        "{random} {even} {spacing}"
    );
    let [most, _] = report("layer method=grid count=100000 spacing=30 slope=6");
    assert!(report("layer method=poisson")[0] > most * 0.95);
}

#[test]
fn a_version_1_layer_keeps_the_places_that_it_had() {
    let studio = Studio::new(&["terrain size=1000 height=0", "add layer count=3 spacing=10"]);
    let mut old = studio.run("document");
    (old["version"], old["objects"][1]["layer"]["algorithm"]) = (1.into(), 1.into());
    assert!(block_on(studio.0.open("old.burysu", old.to_string().as_bytes(), &Default::default())).ok);
    // From the export of version 1.0.
    assert_eq!(places(&studio), [[66249, 125881], [202260, 234732], [287644, 291013]]);
}
