use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Wgsl;
use super::rules::breaches;

/// What the preludes declare besides their switches. No rule depends on a value.
const PRELUDES: [(&str, &str); 8] = [
    ("STRIDE", "const STRIDE = 1i;"),
    ("LAMPS", "const LAMPS = 8;"),
    ("PATCH_SIDE", "const PATCH_SIDE = 8u;"),
    ("CANOPY_SIDE", "const CANOPY_SIDE = 8u;"),
    ("LAYER", "const LAYER = 0i;"),
    ("SHAPE", "const SHAPE = 0u;"),
    ("drawn", "fn drawn(dice: vec2f) -> vec3f { return vec3f(); }"),
    ("density", "fn density(ray: vec3f) -> f32 { return 0.0; }"),
];

/// The modules that no other one includes.
fn whole_modules() -> impl Iterator<Item = &'static Wgsl> {
    let all = || inventory::iter::<Wgsl>.into_iter();
    all().filter(move |module| !all().flat_map(|other| other.needs).any(|need| need.text == module.text))
}

fn with_prelude(module: &'static Wgsl) -> String {
    let text = module.after("");
    let words = BTreeSet::from_iter(text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    let is_missing = |word: &str| {
        let declarations = [format!("const {word} "), format!("fn {word}("), format!("var {word}:")];
        words.contains(word) && !declarations.iter().any(|declaration| text.contains(declaration))
    };
    let switches =
        words.iter().filter(|word| ["IS_", "HAS_", "MARCHES_"].iter().any(|start| word.starts_with(start)));
    let switches = switches.filter(|word| is_missing(word)).map(|word| format!("const {word} = true;"));
    let others = PRELUDES.iter().filter(|(word, _)| is_missing(word)).map(|(_, line)| line.to_string());
    module.after(&switches.chain(others).collect::<String>())
}

fn shader_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(folder) => folder.flat_map(|entry| shader_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|end| *end == "wgsl").map(|_| path.to_owned())),
    }
}

#[test]
fn every_shader_keeps_the_rules_of_the_pi() {
    let sources = Vec::from_iter(whole_modules().map(|module| (module.name, with_prelude(module))));
    let found = sources.iter().flat_map(|(name, source)| {
        breaches(source).into_iter().map(move |breach| format!("{name}: {breach}"))
    });
    let found = Vec::from_iter(found);
    assert!(found.is_empty(), "{}", found.join("\n"));

    let files = shader_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    assert!(files.len() > 50);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        assert!(
            sources.iter().any(|(_, source)| source.contains(&text)),
            "{} went unchecked",
            file.display()
        );
    }
}

#[test]
fn each_rule_catches_a_shader_that_breaks_it() {
    let bound = |rest: &str| format!("@group(0) @binding(0) var{rest}");
    let uniform = |members: &str| format!("struct U {{ {members} }} {}", bound("<uniform> u: U;"));
    let vertex = "@vertex fn v() -> @builtin(position) vec4f";
    let varying = |how: &str| format!("@fragment fn f(@location(0) @interpolate({how}) a: f32) {{}}");
    let many = |count: u32, declaration: &str, usage: &str| {
        let declare =
            |slot| format!("@group(0) @binding({slot}) {};", declaration.replace('#', &format!("{slot}")));
        let uses = String::from_iter((0..count).map(|slot| usage.replace('#', &slot.to_string())));
        format!("{} @fragment fn f() {{ {uses} }}", String::from_iter((0..count).map(declare)))
    };
    assert_eq!(breaches(&(uniform("a: vec3f, b: f32") + &varying("flat, either"))), [""; 0]);
    for (source, rule) in [
        (uniform("a: f32, b: f32"), "whole 16-byte slots"),
        (uniform("a: f32, b: vec3f"), "no gap"),
        (uniform("a: mat4x4f"), "no matrix"),
        (uniform("a: array<vec4f, 1025>"), "16 KiB"),
        (bound(&format!("<storage> s: vec4f; {vertex} {{ return s; }}")), "storage buffers"),
        (bound(" t: texture_cube<f32>;"), "cube map"),
        (bound(" t: texture_multisampled_2d<f32>;"), "multisampled"),
        (bound(" t: texture_storage_2d<rg32float, write>;"), "rg32"),
        (bound(" t: texture_storage_2d<rgba8unorm, read_write>;"), "only r32"),
        (
            bound(" t: texture_depth_2d; fn f() -> f32 { return textureLoad(t, vec2i(), 0); }"),
            "depth texture",
        ),
        (many(4, "var<uniform> u#: vec4f", "let a# = u#;"), "fourth uniform"),
        (
            many(5, "var t#: texture_storage_2d<r32float, write>", "textureStore(t#, vec2i(), vec4f());"),
            "storage textures",
        ),
        (many(17, "var t#: texture_2d<f32>", "let a# = textureLoad(t#, vec2i(), 0);"), "16 pairs"),
        (varying("flat"), "interpolation"),
        (varying("linear"), "invalid"),
        (varying("perspective, sample"), "invalid"),
        ("@compute @workgroup_size(16, 16) fn c() {}".to_owned(), "workgroup"),
        ("@fragment fn f() -> @builtin(frag_depth) f32 { return 0.0; }".to_owned(), "writing depth"),
        ("@fragment fn f() { discard; }".to_owned(), "discard"),
        ("fn f(a: f32) -> f32 { return dpdxFine(a); }".to_owned(), "fine derivatives"),
        ("fn f(a: f32) -> f32 { return sin(a); }".to_owned(), "on_circle"),
        ("enable f16; fn f(a: f16) {}".to_owned(), "invalid"),
    ] {
        let found = breaches(&source);
        assert!(found.iter().any(|breach| breach.contains(rule)), "{source}: {found:?}");
    }
}
