//! Real files, against answers from independent readers.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;

use burysu_formats::{
    Elevation, Encoding, Files, ReadOptions, Survey, pack_grid, read_elevation, read_mesh_scene, unpack_grid,
};
use serde_json::Value;

pub fn folder(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if !folder.is_dir() {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{} is missing", folder.display());
        eprintln!("skipped: {} is absent", folder.display());
    }
    folder.is_dir().then_some(folder)
}

/// Each file's name, bytes and right answers.
fn cases(kind: &str) -> Vec<(String, Vec<u8>, Value)> {
    let Some(folder) = folder(kind) else { return Vec::new() };
    let read = |name: &str| std::fs::read(folder.join(name)).unwrap();
    let answers: Vec<Value> = serde_json::from_slice(&read("expected.json")).unwrap();
    let case = |answer: Value| {
        let name = answer["file"].as_str().unwrap().to_owned();
        (name.clone(), read(&name), answer)
    };
    answers.into_iter().map(case).collect()
}

fn agrees(got: &Value, expected: &Value) -> bool {
    match (got, expected) {
        (Value::Array(got), Value::Array(expected)) => {
            got.len() == expected.len()
                && got.iter().zip(expected).all(|(got, expected)| agrees(got, expected))
        }
        (Value::Number(got), Value::Number(expected)) if expected.is_f64() => {
            let (got, expected) = (got.as_f64().unwrap(), expected.as_f64().unwrap());
            (got - expected).abs() <= 2e-6 * expected.abs().max(1.0)
        }
        _ => got == expected,
    }
}

fn assert_matches(name: &str, summary: &Value, mut expected: Value) {
    let expected = expected.as_object_mut().unwrap();
    expected.retain(|key, _| key != "file" && key != "options");
    assert!(summary.as_object().unwrap().keys().eq(expected.keys()), "{name}: {summary}");
    for (key, value) in expected {
        assert!(agrees(&summary[key], value), "{name}: {key} is {}, not {value}", summary[key]);
    }
}

fn heightmaps() -> impl Iterator<Item = (String, Elevation, Value)> {
    cases("heightmaps").into_iter().map(|(name, bytes, expected)| {
        let encoding = expected["options"]["encoding"].as_str().map(|encoding| match encoding {
            "terrarium" => Encoding::Terrarium,
            _ => Encoding::Mapbox,
        });
        let options = ReadOptions { encoding, ..Default::default() };
        let land = read_elevation(&name, &bytes, &options).unwrap_or_else(|error| panic!("{name}: {error}"));
        (name, land, expected)
    })
}

#[test]
fn every_heightmap_matches_its_answers() {
    for (name, land, expected) in heightmaps() {
        assert_matches(&name, &serde_json::json!(land.summary), expected);
    }
}

#[test]
fn every_heightmap_is_filled_and_stored_without_loss() {
    for (name, mut land, _) in heightmaps() {
        let before = land.samples.clone();
        land.fill_voids();
        assert!(land.samples.iter().all(|sample| sample.is_finite()), "{name}");
        assert!(before.iter().zip(&land.samples).all(|(old, new)| old.is_nan() || old == new), "{name}");
        let packed = pack_grid(land.width, land.height, &land.samples);
        assert!(packed.len() < 3 * land.samples.len(), "{name}: {} bytes", packed.len());
        assert!(unpack_grid(&packed) == Ok((land.width, land.height, land.samples)), "{name}");
    }
}

struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        std::fs::read(path).map(Cow::Owned)
    }

    fn list(&self, _: &str) -> io::Result<Option<Vec<String>>> {
        Ok(None)
    }
}

/// Formats that are not read, and the name by which each is refused.
const REFUSED: [(&str, &str); 2] = [("erdas.img", "ERDAS"), ("walk.gpx", "GPX")];

/// The answers are rounded to three decimals, and cells to five digits, or to 0.1 m.
fn is_near(got: &Value, expected: &Value, tolerance: impl Fn(f64) -> f64 + Copy) -> bool {
    match (got, expected) {
        (Value::Array(got), Value::Array(expected)) => {
            got.len() == expected.len()
                && got.iter().zip(expected).all(|(got, expected)| is_near(got, expected, tolerance))
        }
        _ => match got.as_f64().zip(expected.as_f64()) {
            Some((got, expected)) => (got - expected).abs() <= tolerance(expected),
            None => got == expected,
        },
    }
}

#[test]
fn every_elevation_case_matches_its_answers_or_is_refused_by_name() {
    let Some(folder) = folder("cases") else { return };
    let answers: Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    // Tiles to join have a plus sign between them.
    let paths = |name: &str| Vec::from_iter(name.split(" + ").map(|name| folder.join(name)));
    let read = |name: &str| {
        let options =
            ReadOptions { encoding: name.starts_with("gsi").then_some(Encoding::Gsi), ..Default::default() };
        let paths = paths(name);
        let inputs = Vec::from_iter(paths.iter().filter_map(|path| path.to_str()));
        Survey::open(&inputs, &Disk, &options)?.read(&options, None).map(|surveyed| surveyed.elevation)
    };
    for (name, format) in REFUSED {
        let error = read(name).unwrap_err().to_string();
        assert!(error.contains(format) && !error.contains("unknown"), "{name}: {error}");
    }
    let is_read = |name: &str| paths(name)[0].is_file() && REFUSED.iter().all(|refused| refused.0 != name);
    let grids = answers
        .as_object()
        .unwrap()
        .iter()
        .filter(|(name, answer)| answer["mean"].is_number() && is_read(name));
    assert!(grids.clone().count() >= 21);
    for (name, expected) in grids {
        let summary = serde_json::json!(read(name).unwrap_or_else(|error| panic!("{name}: {error}")).summary);
        for (key, got) in summary.as_object().unwrap() {
            let tolerance = |value: f64| match key.as_str() {
                "cell_m" if value > 300.0 => f64::max(2e-5 * value, 0.05),
                "cell_m" => 2e-5 * value,
                _ => 1e-3,
            };
            assert!(is_near(got, &expected[key], tolerance), "{name}: {key} is {got}, not {}", expected[key]);
        }
    }
}

#[test]
fn every_mesh_matches_its_answers() {
    for (name, bytes, expected) in cases("meshes") {
        let scene = read_mesh_scene(&bytes, |path| std::fs::read(folder("meshes").unwrap().join(path)));
        let scene = scene.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_matches(&name, &serde_json::json!(scene.summary()), expected);
    }
}
