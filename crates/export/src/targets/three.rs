//! The glTF scene with a three.js page that shows it.

use serde_json::{Value, json};

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::gltf_scene;
use crate::maps::MapWriter;
use crate::options::ExportOptions;
use crate::scene::ExportScene;
use crate::target::Target;

pub(super) const TARGET: Target = Target {
    name: "three",
    title: "three.js",
    icon: "Globe",
    about: "The glTF scene with a web page that shows it, on WebGPU or WebGL2. Put the folder on any web server.",
    extensions: &[],
    takes_no_instancing: false,
    write,
    ..super::gltf::TARGET
};

/// The page's imports, and where three.js's package keeps each.
const MODULES: [(&str, &str); 4] = [
    ("three", "build/three.webgpu.js"),
    ("three/webgpu", "build/three.webgpu.js"),
    ("three/addons/controls/OrbitControls.js", "examples/jsm/controls/OrbitControls.js"),
    ("three/addons/loaders/GLTFLoader.js", "examples/jsm/loaders/GLTFLoader.js"),
];
const ON_THE_WEB: &str = "https://cdn.jsdelivr.net/npm/three@0.188.0";

fn write(scene: ExportScene, options: &ExportOptions, bundle: &mut Bundle) -> Result<(), ExportError> {
    let library = options.three_js.as_deref();
    MapWriter::default().add_water(bundle, &scene)?;
    gltf_scene::write(scene, options, "scene.glb", bundle)?;
    let address = |path| library.map_or_else(|| format!("{ON_THE_WEB}/{path}"), |_| "./three.js".to_owned());
    let imports = Value::from_iter(MODULES.map(|(name, path)| (name, address(path))));
    bundle.add(
        "index.html",
        include_str!("three.html").replace("IMPORTS", &format!("{:#}", json!({ "imports": imports }))),
    );
    bundle.add("main.js", include_str!("three.js"));
    match library {
        Some(library) => bundle.add("three.js", library),
        None => bundle
            .manifest
            .warnings
            .push("no copy of three.js was at hand, so the page loads it from the web".into()),
    }
    Ok(())
}
