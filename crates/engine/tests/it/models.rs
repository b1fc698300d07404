//! Users' models, as they are drawn, traced, planted and exported.

use std::collections::BTreeMap;
use std::path::PathBuf;

use burysu_engine::{Aov, ModelJob, RenderSettings, Tier};
use burysu_formats::{read_mesh_scene, write_png8};
use burysu_scene::file;
use pollster::block_on;
use serde_json::{Value, json};

use crate::exports::{exported, order};
use crate::{Studio, colour_at, picture};

pub fn with_files(studio: Studio, files: BTreeMap<String, Vec<u8>>) -> Studio {
    studio.0.read_files_with(move |name, sibling| {
        files.get(sibling.unwrap_or(name)).cloned().ok_or(std::io::ErrorKind::NotFound.into())
    });
    studio
}

fn traced_albedo(studio: &Studio, size: [u32; 2], samples: u32) -> Vec<[f32; 3]> {
    let settings = RenderSettings {
        is_denoised: false,
        is_adaptive: false,
        depth: 2,
        ..RenderSettings::of(size, samples)
    };
    let mut render = block_on(studio.viewport(Tier::Low).trace(settings, &[Aov::Albedo], None)).unwrap();
    while !render.is_done() {
        block_on(render.step()).unwrap();
    }
    render.framebuffer().aov(Aov::Albedo).unwrap().to_vec()
}

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];
const FLOOR: [f32; 3] = [0.0, 0.0, 1.0];

/// A material, the place in its picture, and what should show. The picture is red, then green, with an alpha of 0.4.
fn swatches() -> Vec<(Value, [f32; 2], [f32; 3])> {
    let plain =
        |texture: usize| json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture } } });
    let with = |key: &str, value: Value, mut material: Value| {
        material[key] = value;
        material
    };
    let masked = |cutoff: f32| with("alphaCutoff", json!(cutoff), with("alphaMode", json!("MASK"), plain(0)));
    let moved = |transform: Value| {
        let texture = json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
        json!({ "pbrMetallicRoughness": { "baseColorTexture": texture } })
    };
    let glossy = json!({ "KHR_materials_pbrSpecularGlossiness": { "diffuseTexture": { "index": 0 } } });
    let tinted =
        json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [0, 1, 0, 0.5] } });
    vec![
        (plain(0), [1.25, 0.5], RED),
        (plain(1), [1.25, 0.5], GREEN),
        (plain(2), [1.75, 0.5], RED),
        (masked(0.3), [0.25, 0.5], RED),
        (masked(0.45), [0.25, 0.5], FLOOR),
        (with("alphaMode", json!("BLEND"), plain(0)), [0.25, 0.5], [0.4, 0.0, 0.6]),
        (tinted, [0.0; 2], [0.0, 0.5, 0.5]),
        (moved(json!({ "offset": [0.5, 0], "scale": [0.5, 1] })), [0.4, 0.5], GREEN),
        (moved(json!({ "rotation": std::f32::consts::FRAC_PI_2 })), [0.25, 0.75], GREEN),
        (json!({ "extensions": glossy }), [0.75, 0.5], GREEN),
    ]
}

fn swatch_middle(index: usize) -> [f32; 3] {
    [(index % 5) as f32 - 2.0, (index / 5) as f32 + 0.6, 0.0]
}

/// `swatches.gltf`: an upright square for each swatch.
fn swatch_files(required: &[&str]) -> BTreeMap<String, Vec<u8>> {
    let (swatches, mut numbers) = (swatches(), Vec::<f32>::new());
    for (index, (_, [across, down], _)) in swatches.iter().enumerate() {
        let [x, y, z] = swatch_middle(index);
        for [right, up] in [[-0.45, -0.45], [0.45, -0.45], [-0.45, 0.45], [0.45, 0.45]] {
            numbers.extend([x + right, y + up, z, *across, *down]);
        }
    }
    let accessor = |at: usize| {
        let (offset, shape) = (at / 2 * 80 + at % 2 * 12, ["VEC3", "VEC2"][at % 2]);
        json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 4, "type": shape })
    };
    let primitive = |at: usize| json!({ "attributes": { "POSITION": 2 * at, "TEXCOORD_0": 2 * at + 1 }, "material": at, "mode": 5 });
    let gltf = json!({
        "asset": { "version": "2.0" },
        "extensionsRequired": required,
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": Vec::from_iter((0..swatches.len()).map(primitive)) }],
        "materials": Vec::from_iter(swatches.iter().map(|swatch| &swatch.0)),
        "textures": ([0, 1, 2].map(|sampler| json!({ "source": 0, "sampler": sampler }))),
        "samplers": [{}, { "wrapS": 33071 }, { "wrapS": 33648 }],
        "images": [{ "uri": "halves.png" }],
        "accessors": Vec::from_iter((0..2 * swatches.len()).map(accessor)),
        "bufferViews": [{ "buffer": 0, "byteLength": 4 * numbers.len(), "byteStride": 20 }],
        "buffers": [{ "uri": "swatches.bin", "byteLength": 4 * numbers.len() }],
    });
    BTreeMap::from([
        ("swatches.gltf".to_owned(), gltf.to_string().into()),
        ("swatches.bin".to_owned(), numbers.iter().flat_map(|number| number.to_le_bytes()).collect()),
        ("halves.png".to_owned(), write_png8(2, 1, &[255, 0, 0, 102, 0, 255, 0, 102]).unwrap()),
    ])
}

fn on_blue(file: &str, files: BTreeMap<String, Vec<u8>>) -> Studio {
    let studio = with_files(Studio::on_a_floor(&["finish colour=#0000ff", "sky sun_azimuth=180"]), files);
    studio.run(&format!("add model {file} at 0 0 0 size=1"));
    studio
}

#[track_caller]
fn assert_swatches_drawn(studio: &Studio, tier: Tier) {
    let picture = picture(&studio.viewport(tier));
    for (index, (material, _, wanted)) in swatches().into_iter().enumerate() {
        let [x, y] = studio.place_of(swatch_middle(index));
        let around = (0..25)
            .map(|at| colour_at(&picture, [x + (at % 5 - 2) as f32 / 160.0, y + (at / 5 - 2) as f32 / 90.0]));
        let seen = around.map(glam::IVec3::from).sum::<glam::IVec3>() / 25;
        // The film curve lends every channel a little of the others.
        let shows = seen.to_array().map(|level| level - seen.min_element() > 25);
        assert_eq!(shows, wanted.map(|share| share > 0.0), "{tier:?}, swatch {index} is {seen}: {material}");
    }
}

#[test]
#[ignore = "long"]
fn wrapping_cutoffs_blending_and_transforms_are_drawn_traced_and_exported() {
    let studio = on_blue("swatches.gltf", swatch_files(&["KHR_texture_transform"]));
    assert_swatches_drawn(&studio, Tier::Low);
    assert_swatches_drawn(&studio, Tier::High);
    let albedo = traced_albedo(&studio, [64, 36], 32);
    for (index, (material, _, wanted)) in swatches().into_iter().enumerate() {
        let [x, y] = studio.place_of(swatch_middle(index));
        let middle = (y * 36.0) as usize * 64 + (x * 64.0) as usize;
        let seen =
            (0..9).map(|at| glam::Vec3::from(albedo[middle + at / 3 * 64 + at % 3 - 65])).sum::<glam::Vec3>()
                / 9.0;
        assert!(seen.abs_diff_eq(wanted.into(), 0.1), "swatch {index} is traced as {seen}: {material}");
    }
    studio.run("hide #2");
    let bundle = exported(&studio, order("gltf", "out.glb"));
    assert_swatches_drawn(&on_blue("out.glb", bundle.files.into_iter().collect()), Tier::Low);
}

#[test]
fn a_model_built_elsewhere_is_the_same_and_keeps_only_its_own_files() {
    let mut offered = swatch_files(&[]);
    offered.insert("unrelated.png".to_owned(), vec![1]);
    let [here, elsewhere] = [(); 2].map(|()| with_files(Studio::on_a_floor(&[]), offered.clone()));
    elsewhere.0.build_models_with(Box::new(move |job| {
        Box::pin(std::future::ready(ModelJob::perform(&job.to_bytes(&offered))))
    }));
    let pictures = [&here, &elsewhere].map(|studio| {
        studio.run("add model swatches.gltf at 0 0 0 size=1");
        picture(&studio.viewport(Tier::Low)).rgba
    });
    assert!(pictures[0] == pictures[1] && here.run("document") == elsewhere.run("document"));
}

#[test]
fn a_worker_that_fails_is_an_error_and_not_a_layer_of_flowers() {
    let studio = with_files(Studio::new(&["plants off"]), swatch_files(&[]));
    studio.run("add layer swatches.gltf count=5");
    studio.0.build_models_with(Box::new(|_| Box::pin(std::future::ready(Err("not fetched".to_owned())))));
    assert!(studio.reply("layer up=z").error.is_some_and(|error| error.contains("not fetched")));
    assert!(studio.0.document_file().is_ok());
}

#[test]
fn a_required_extension_that_is_not_read_is_refused_by_name_but_a_scene_with_it_opens() {
    for extension in ["KHR_texture_basisu", "KHR_materials_transmission", "ACME_wobble"] {
        let studio = with_files(Studio::on_a_floor(&[]), swatch_files(&[extension]));
        assert!(studio.reply("add model swatches.gltf").error.is_some_and(|error| error.contains(extension)));
    }
    let (studio, mut files) = (Studio::on_a_floor(&[]), swatch_files(&["KHR_texture_basisu"]));
    let [gltf, bin] =
        ["swatches.gltf", "swatches.bin"].map(|name| burysu_scene::Asset::new(files.remove(name).unwrap()));
    let siblings = [("swatches.bin".to_owned(), bin.id().clone())].into();
    let model = burysu_scene::ModelFile { name: "old.gltf".to_owned(), file: gltf.id().clone(), siblings };
    let body = burysu_scene::Body::Model { model, finish: Default::default() };
    let add = burysu_scene::Command::Add {
        name: "Old".to_owned(),
        place: Default::default(),
        body,
        assets: vec![gltf, bin],
    };
    studio.ask(json!({ "type": "apply", "commands": [add] }));
    let saved = file::write(&studio.0.document());
    assert_eq!(block_on(Studio::new(&[]).0.open("old.burysu", &saved, &Default::default())).error, None);
}

/// Level blue ground 64 m across, whose lines read the real models if they are there.
fn blue_field() -> Option<Studio> {
    let folder: PathBuf = [env!("CARGO_MANIFEST_DIR"), "../../../shared/data/cases"].iter().collect();
    if !folder.is_dir() {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{} is missing", folder.display());
        eprintln!("skipped: {} is absent", folder.display());
        return None;
    }
    let blue = ["rock", "soil", "cover", "forest", "cap", "sediment", "sand"]
        .map(|name| format!(" {name}_colour=#0000ff"));
    let studio = Studio::new(&[
        "terrain plains size=64 height=1",
        "water off",
        "plants off",
        &format!("material{}", blue.concat()),
        "sky cloud_coverage=0 cirrus=0 mist=0 sun_azimuth=200 sun_elevation=35",
        "camera x=0 y=26 z=62 heading=0 pitch=-22 lens=35",
    ]);
    studio.0.read_files_with(move |name, sibling| std::fs::read(folder.join(sibling.unwrap_or(name))));
    Some(studio)
}

const FIELD_PICTURE: [u32; 2] = [320, 180];

/// How many pixels are mostly red, as bark is, and how many mostly green.
fn bark_and_leaves(pixels: impl Iterator<Item = [f32; 3]>) -> [f32; 2] {
    pixels.fold([0.0; 2], |[bark, leaves], [red, green, blue]| {
        [bark + f32::from(red > green.max(blue)), leaves + f32::from(green > red.max(blue))]
    })
}

fn drawn(studio: &Studio, tier: Tier) -> [f32; 2] {
    let picture = block_on(studio.viewport(tier).render(FIELD_PICTURE)).unwrap();
    bark_and_leaves(picture.rgba.as_chunks::<4>().0.iter().map(|pixel| [0, 1, 2].map(|at| pixel[at].into())))
}

#[track_caller]
fn assert_near(name: &str, seen: [f32; 2], wanted: [f32; 2], slack: [f32; 2]) {
    let is_near = |at: usize| wanted[at] > 20.0 && (seen[at] / wanted[at] - 1.0).abs() < slack[at];
    assert!(is_near(0) && is_near(1), "{name}: {seen:?} pixels of bark and leaves, not {wanted:?}");
}

#[test]
#[ignore = "long"]
fn every_way_of_saving_a_tree_looks_like_the_plain_one() {
    let Some(studio) = blue_field() else { return };
    let look = |file: &str| {
        studio.run(&format!("add layer {file} count=14 size=10 spacing=8"));
        let seen = drawn(&studio, Tier::Low);
        studio.run("remove");
        seen
    };
    let plain = look("tree.glb");
    for kind in ["gltfpack", "uv_transform", "specgloss", "webp", "draco", "meshopt", "pack"] {
        assert_near(kind, look(&format!("tree_{kind}.glb")), plain, [0.1, 0.05]);
    }
    assert_near("zup", look("tree_zup.glb up=z"), plain, [0.1, 0.05]);
    assert!(look("tree_single_A.obj")[1] > plain[1] / 2.0);
}

#[test]
#[ignore = "long"]
fn a_wood_too_dense_for_the_low_tier_keeps_its_leaves_and_trunks() {
    let Some(studio) = blue_field() else { return };
    studio.run("add layer tree_many_leaves.glb count=40 size=10 spacing=8");
    // The high tier has the triangles to draw them all in full.
    assert_near("40 trees", drawn(&studio, Tier::Low), drawn(&studio, Tier::High), [0.35, 0.2]);
    studio.run("layer count=1000 size=2 spacing=1.5");
    let viewport = studio.viewport(Tier::Low);
    block_on(viewport.render([1280, 720])).unwrap();
    assert!(viewport.stats().triangles <= 250_000, "{:?}", viewport.stats());
    let [_, leaves] = drawn(&studio, Tier::Low);
    let [_, traced] = bark_and_leaves(traced_albedo(&studio, FIELD_PICTURE, 1).into_iter());
    assert!((0.6..1.3).contains(&(leaves / traced)), "{leaves} pixels of leaves, not {traced}");
}

#[test]
#[ignore = "long"]
fn each_tree_of_a_row_stands_on_its_own_foot() {
    let Some(studio) = blue_field() else { return };
    studio.run("terrain hills height=20");
    studio.run("add layer tree_pack.glb count=30 size=10 variety=0 spacing=4");
    let deepest = || {
        studio.run("audit near")["layers"].as_object().unwrap().values().next_back().unwrap()["max_sink"]
            .as_f64()
            .unwrap()
    };
    let apart = deepest();
    assert!(apart < 0.2, "{apart}");
    let bundle = exported(&studio, order("gltf", "out.glb"));
    let scene = read_mesh_scene(&bundle.files[0].1, |_| unreachable!()).unwrap();
    let trees = Vec::from_iter(
        scene
            .instances
            .iter()
            .map(|tree| tree.mesh)
            .filter(|&mesh| scene.meshes[mesh].triangles.len() == 632),
    );
    assert_eq!((trees.len(), std::collections::BTreeSet::from_iter(&trees).len()), (30, 3));
    studio.run("layer variants=false");
    assert!(deepest() > 10.0 * apart, "the ground must slope under the rigid row");
}
