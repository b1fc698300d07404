//! The glTF scene with a three.js page that shows it.

use serde_json::{Value, json};

use crate::{Bundle, ExportError, ExportOptions, ExportScene, gltf};

/// The page's imports, and where three.js's package keeps each.
const MODULES: [(&str, &str); 4] = [
    ("three", "build/three.webgpu.js"),
    ("three/webgpu", "build/three.webgpu.js"),
    ("three/addons/controls/OrbitControls.js", "examples/jsm/controls/OrbitControls.js"),
    ("three/addons/loaders/GLTFLoader.js", "examples/jsm/loaders/GLTFLoader.js"),
];
const ON_THE_WEB: &str = "https://cdn.jsdelivr.net/npm/three@0.188.0";

pub(crate) fn write(
    scene: ExportScene,
    options: &ExportOptions,
    library: Option<&[u8]>,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    gltf::write(scene, options, "scene.glb", bundle)?;
    let address = |path| library.map_or_else(|| format!("{ON_THE_WEB}/{path}"), |_| "./three.js".to_owned());
    let imports = Value::from_iter(MODULES.map(|(name, path)| (name, address(path))));
    bundle.add(
        "index.html",
        include_str!("index.html").replace("IMPORTS", &format!("{:#}", json!({ "imports": imports }))),
    );
    bundle.add("main.js", include_str!("main.js"));
    match library {
        Some(library) => bundle.add("three.js", library),
        None => bundle
            .manifest
            .warnings
            .push("no copy of three.js was at hand, so the page loads it from the web".into()),
    }
    Ok(())
}
