//! The glTF scene with a three.js page that shows it.

use serde_json::{Value, json};

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::gltf::scene::{self, Reader};
use crate::maps::{self, MapWriter};
use crate::mesh_scene::SettledScene;
use crate::options::ExportOptions;
use crate::scene::ExportScene;
use crate::target::{GroundDetail, Target};

pub(super) const TARGET: Target = Target {
    name: "three",
    title: "three.js",
    icon: "Globe",
    about: "The glTF scene with a web page that shows it, on WebGPU or WebGL2. Put the folder on any web server.",
    next: "Serve the folder, for example with python3 -m http.server, and open the address that it prints.",
    extensions: &[],
    ground: GroundDetail::Tiled,
    takes_no_instancing: false,
    write,
    ..super::gltf::TARGET
};

/// The page's imports, and where three.js's package keeps each.
const MODULES: [(&str, &str); 5] = [
    ("three", "build/three.webgpu.js"),
    ("three/webgpu", "build/three.webgpu.js"),
    ("three/addons/controls/OrbitControls.js", "examples/jsm/controls/OrbitControls.js"),
    ("three/addons/loaders/GLTFLoader.js", "examples/jsm/loaders/GLTFLoader.js"),
    ("three/addons/loaders/HDRLoader.js", "examples/jsm/loaders/HDRLoader.js"),
];
const ON_THE_WEB: &str = "https://cdn.jsdelivr.net/npm/three@0.188.0";

fn write(scene: ExportScene, options: &ExportOptions, bundle: &mut Bundle) -> Result<(), ExportError> {
    let library = options.three_js.as_deref();
    let settled = SettledScene::of(scene, options, bundle)?;
    scene::write(&settled, options, "scene.glb", Reader::Page, bundle)?;
    let ExportScene { look, material, shows_land, .. } = &settled.scene;
    let mut maps = MapWriter::default();
    if *shows_land {
        maps.add_weight_maps(bundle, material);
        maps.add(maps::DETAILS, material.sides, material.details.as_flattened());
        maps.add("normal.png", material.sides, maps::true_normals(material, 1.0));
        maps::add_tiles(look, bundle);
    }
    maps.add_lines(bundle, &settled.scene, "");
    maps.close(material, bundle)?;
    maps::add_lighting(&look.lighting, look.lighting.to_sun, maps::SKY, bundle)?;
    let address = |path| library.map_or_else(|| format!("{ON_THE_WEB}/{path}"), |_| "./three.js".to_owned());
    let imports = Value::from_iter(MODULES.map(|(name, path)| (name, address(path))));
    bundle.add(
        "index.html",
        include_str!("index.html").replace("IMPORTS", &format!("{:#}", json!({ "imports": imports }))),
    );
    bundle.add("main.js", include_str!("main.js"));
    bundle.add("ground.js", include_str!("ground.js"));
    bundle.add("plants.js", include_str!("plants.js"));
    match library {
        Some(library) => bundle.add("three.js", library),
        None => bundle
            .manifest
            .warnings
            .push("no copy of three.js was at hand, so the page loads it from the web".into()),
    }
    Ok(())
}
