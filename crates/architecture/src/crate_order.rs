//! Each crate imports only those above it.

use crate::workspace;

/// From the top down. Crates in one row do not import each other.
const ROWS: &[&[&str]] = &[
    &["tasks", "bindgen", "architecture"],
    &["scatter"],
    &["scene"],
    &["formats"],
    &["terrain"],
    &["geometry"],
    &["vegetation"],
    &["muse"],
    &["export", "fuzz"],
    &["gpu"],
    &["world"],
    &["raster", "trace"],
    &["engine", "shader-rules"],
    &["cli", "web", "web-lazy"],
];

fn may_import(importer: &str, imported: &str) -> bool {
    let row = |name| {
        ROWS.iter()
            .position(|row| row.contains(&name))
            .unwrap_or_else(|| panic!("give {name} a place in ROWS"))
    };
    match importer {
        // It is packaged by itself.
        "scatter" => false,
        // It knows no landscape.
        "gpu" => imported == "tasks",
        _ => row(imported) < row(importer),
    }
}

/// The workspace's crates that a manifest names and may not, also for its tests or for one platform.
fn forbidden_imports<'a>(name: &str, manifest: &'a str) -> Vec<&'a str> {
    let imports =
        manifest.lines().filter_map(|line| line.strip_prefix("burysu-")?.split(['.', ' ', '=']).next());
    imports.filter(|imported| !may_import(name, imported)).collect()
}

#[test]
fn crates_import_only_those_above_them() {
    let mut faults = Vec::new();
    for (name, folder) in workspace::crates() {
        let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        faults.extend(
            forbidden_imports(&name, &manifest).iter().map(|other| format!("{name} imports {other}")),
        );
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn an_import_from_below_or_beside_is_found() {
    let manifest =
        "burysu-tasks.workspace = true\nburysu-scene.workspace = true\nburysu-trace = { path = \"..\" }";
    assert_eq!(forbidden_imports("engine", manifest), [""; 0]);
    assert_eq!(forbidden_imports("raster", manifest), ["trace"]);
    assert_eq!(forbidden_imports("gpu", manifest), ["scene", "trace"]);
    assert_eq!(forbidden_imports("scatter", manifest), ["tasks", "scene", "trace"]);
}
