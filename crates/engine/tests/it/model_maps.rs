//! The normal, roughness, metal and emissive maps of users' models.

use std::collections::BTreeMap;

use burysu_engine::{Picture, RenderSettings, Tier};
use burysu_formats::write_png8;
use pollster::block_on;
use serde_json::json;

use crate::exports::{exported, order};
use crate::models::with_files;
use crate::{Studio, colour_at, picture};

/// `walls.gltf`: three grey walls side by side, whose halves differ only in one map. The first's normals face west and
/// then east, the second is plaster and then a mirror, and the third is dark and then glows green.
fn walls() -> BTreeMap<String, Vec<u8>> {
    let corner = |at: usize| {
        let [right, up] = [at % 2, at / 2 % 2].map(|own| own as f32);
        [(at / 4) as f32 * 2.0 - 2.9 + right * 1.8, up * 1.8, 0.0, right, 1.0 - up]
    };
    let numbers = Vec::from_iter((0..12).flat_map(corner).flat_map(f32::to_le_bytes));
    let accessor = |at: usize| {
        let (offset, shape) = (at / 2 * 80 + at % 2 * 12, ["VEC3", "VEC2"][at % 2]);
        json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 4, "type": shape })
    };
    let primitive = |at: usize| json!({ "attributes": { "POSITION": 2 * at, "TEXCOORD_0": 2 * at + 1 }, "material": at, "mode": 5 });
    let grey = json!({ "baseColorFactor": [0.4, 0.4, 0.4, 1], "metallicFactor": 0 });
    let gltf = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": ([0, 1, 2].map(primitive)) }],
        "materials": [
            { "pbrMetallicRoughness": grey, "normalTexture": { "index": 0 } },
            { "pbrMetallicRoughness": { "metallicRoughnessTexture": { "index": 1 } } },
            { "pbrMetallicRoughness": grey, "emissiveTexture": { "index": 2 }, "emissiveFactor": [1, 1, 1] },
        ],
        "textures": ([0, 1, 2].map(|source| json!({ "source": source }))),
        "images": ([0, 1, 2].map(|number| json!({ "uri": format!("{number}.png") }))),
        "accessors": Vec::from_iter((0..6).map(accessor)),
        "bufferViews": [{ "buffer": 0, "byteLength": numbers.len(), "byteStride": 20 }],
        "buffers": [{ "uri": "walls.bin", "byteLength": numbers.len() }],
    });
    let maps = [[[38, 128, 218], [218, 128, 218]], [[0, 255, 0], [0, 10, 255]], [[0, 0, 0], [0, 255, 0]]];
    let maps = (0..).zip(maps).map(|(number, halves)| {
        let pixels = (0..16).flat_map(|at: usize| halves[at / 8].into_iter().chain([255]));
        (format!("{number}.png"), write_png8(16, 1, &Vec::from_iter(pixels)).unwrap())
    });
    maps.chain([("walls.gltf".to_owned(), gltf.to_string().into()), ("walls.bin".to_owned(), numbers)])
        .collect()
}

/// On a red floor, which is what a mirror shows the camera, with the sun in the south-west.
fn standing(file: &str, files: BTreeMap<String, Vec<u8>>) -> Studio {
    let scene = ["finish colour=#c00000", "sky sun_azimuth=245 sun_elevation=25"];
    let studio = with_files(Studio::on_a_floor(&scene), files);
    studio.run(&format!("add model {file} at 0 0 0 size=1"));
    studio
}

#[track_caller]
fn assert_maps_show(studio: &Studio, picture: &Picture) {
    let [[lit, shaded], [plaster, mirror], [dark, glowing]] = [-2.0, 0.0, 2.0].map(|middle| {
        [-0.45, 0.45].map(|aside| colour_at(picture, studio.place_of([middle + aside, 0.9, 0.0])))
    });
    assert!(lit[1] > shaded[1] + 40, "normals: {lit:?} and {shaded:?}");
    assert!(plaster[1] > mirror[1] + 40, "metal: {plaster:?} and {mirror:?}");
    assert!(glowing[1] > dark[1] + 30 && glowing[1] > glowing[0] + 30, "emission: {dark:?} and {glowing:?}");
}

#[test]
#[ignore = "long"]
fn maps_are_drawn_traced_and_exported() {
    let studio = standing("walls.gltf", walls());
    let viewport = studio.viewport(Tier::High);
    assert_maps_show(&studio, &picture(&viewport));

    let mut render = block_on(viewport.trace(RenderSettings::of([64, 36], 24), &[], None)).unwrap();
    while !render.is_done() {
        block_on(render.step()).unwrap();
    }
    assert_maps_show(&studio, &render.framebuffer().picture);

    studio.run("hide #2");
    let again = standing("out.glb", exported(&studio, order("gltf", "out.glb")).files.into_iter().collect());
    assert_maps_show(&again, &picture(&again.viewport(Tier::High)));
}
