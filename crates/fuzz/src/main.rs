//! One libFuzzer program for every parser; the `PARSER` variable picks which. Run it with `scripts/test-long fuzz`.
//!
//! An ordinary build has no fuzzer, and gives the parser the files that are named, to look into a finding.

#![cfg_attr(fuzzing, no_main)]

mod environment;
mod maps;
mod survey;

use std::sync::LazyLock;

use burysu_formats::{
    LayoutFormat, ReadOptions, Sidecars, carried_scene, read_elevation_with, read_model, unpack_grid,
};
use burysu_muse::{Console, MuseError, Outcome, completions};
use burysu_scene::{Command, Document, Editor, Group, ObjectId, file};
use environment::TinyLand;

static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("document") => document,
    Ok("script") => script,
    Ok("sentence") => sentence,
    Ok("elevation") => elevation,
    Ok("survey") => survey::read,
    Ok("maps") => |bytes| _ = maps::read(bytes),
    Ok("points") => points,
    _ => panic!("set PARSER to document, script, sentence, elevation, survey, maps or points"),
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|bytes| PARSER(&bytes)))
}

fn assert_reopens(document: &Document) {
    assert!(file::read(&file::write(document)).unwrap() == *document);
}

fn document(bytes: &[u8]) {
    let carried = carried_scene(bytes, 16 << 20);
    if let Ok(document) = file::read(carried.as_deref().unwrap_or(bytes)) {
        assert_reopens(&document);
    }
    drop(unpack_grid(bytes));
}

/// What succeeds leaves a document that opens again, and what fails leaves no trace.
fn edit(work: impl AsyncFnOnce(&mut Console) -> Result<Outcome, MuseError>) {
    let mut editor = Editor::default();
    // Hidden land needs no viewpoint, which is slow to find.
    let values = [("hidden".to_owned(), true.into())].into_iter().collect();
    editor.apply(&[Command::Set { group: Group::Place, object: Some(ObjectId(1)), values }], None).unwrap();
    let before = editor.document().clone();
    match pollster::block_on(work(&mut Console { editor: &mut editor, environment: &TinyLand })) {
        Ok(_) => assert_reopens(editor.document()),
        Err(_) => assert!(*editor.document() == before),
    }
}

fn script(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    drop(completions(&Document::default(), &text));
    edit(async |console| console.script(&text).await);
}

fn sentence(bytes: &[u8]) {
    edit(async |console| console.sentence(&String::from_utf8_lossy(bytes), None).await);
}

fn elevation(bytes: &[u8]) {
    // Most formats are known by their first bytes, and the others by a name.
    let name =
        ["a.r16", "a.r32", "a.raw", "N44W072.hgt", "a.asc", "a.xyz", "14_14547_6463.txt"][bytes.len() % 7];
    // What comes before this mark is a header that lies beside the file.
    let (name, header, bytes) = match bytes.windows(5).position(|mark| mark == b"<END>") {
        Some(at) => (["a.bil", "a.flt", "a.dat"][at % 3], Some(&bytes[..at]), &bytes[at + 5..]),
        None => (name, None, bytes),
    };
    let beside = |path: &str| header.filter(|_| path == "a.hdr").map(<[u8]>::to_vec);
    let sidecars =
        Sidecars::find(name, bytes, |path| beside(path).ok_or(std::io::ErrorKind::NotFound.into()));
    let options = ReadOptions { longest_side: Some(48), ..Default::default() };
    if let Ok(mut land) = sidecars.and_then(|sidecars| read_elevation_with(name, bytes, &sidecars, &options))
    {
        assert_eq!(land.samples.len(), (land.width * land.height) as usize);
        land.fill_voids();
        assert!(land.samples.iter().all(|height| height.is_finite()));
    }
}

fn points(bytes: &[u8]) {
    for format in ["a.csv", "a.json", "a.glb", "a.f32"].map(|name| LayoutFormat::of(name).unwrap()) {
        drop(format.read(bytes));
    }
    let models = ["a.glb", "a.obj"]
        .map(|name| read_model(name, bytes, true, |_| Err(std::io::ErrorKind::NotFound.into())));
    for scene in models.into_iter().flatten() {
        assert!(scene.meshes.iter().all(|mesh| {
            mesh.triangles.as_flattened().iter().all(|&at| (at as usize) < mesh.positions.len())
        }));
    }
}
