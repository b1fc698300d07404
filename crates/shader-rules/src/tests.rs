use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use burysu_gpu::{GroupLayout, Slot, Tier, Visibility, Wgsl, inventory};

use crate::rules::{breaches, layout_breaches};

/// As for Rust, in `rustfmt.toml`.
const COLUMNS: usize = 110;

/// What the preludes declare besides their switches. No rule depends on a value.
const PRELUDES: &[(&str, &str)] = &[
    ("LAMPS", "const LAMPS = 8;"),
    ("PATCH_SIDE", "const PATCH_SIDE = 8u;"),
    ("habitat_rule", "fn habitat_rule(plot: Plot) -> Suitability { return woodland(plot); }"),
    ("HABITATS", "const HABITATS = 4u;"),
    ("PLANT_MODELS", "const PLANT_MODELS = 36u;"),
    ("SHAPE", "const SHAPE = 0u;"),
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

/// The path and the text of each shader in the workspace.
fn shader_texts() -> Vec<(PathBuf, String)> {
    let files = shader_files(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
    assert!(files.len() > 50);
    files.into_iter().map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

/// A module is the high tier's own if it includes a file whose name ends in `.high.wgsl`.
fn tier_of(module: &'static Wgsl) -> Tier {
    if module.files().iter().any(|file| file.name.ends_with(".high.wgsl")) { Tier::High } else { Tier::Low }
}

#[test]
fn every_shader_keeps_the_rules_of_its_tier() {
    let sources = Vec::from_iter(whole_modules().map(|module| (module, with_prelude(module))));
    let mut found = Vec::new();
    for (module, source) in &sources {
        let tier = tier_of(module);
        let broken = [breaches(source, tier), layout_breaches(&module.layouts(), tier)].concat();
        found.extend(broken.iter().map(|breach| format!("{}: {breach}", module.name)));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));

    // Another crate's tests are not linked here.
    for (file, text) in shader_texts().iter().filter(|(_, text)| !text.starts_with("// For tests")) {
        assert!(sources.iter().any(|(_, source)| source.contains(text)), "{} went unchecked", file.display());
    }
}

#[test]
fn no_line_of_a_shader_is_too_long() {
    let mut found = Vec::new();
    for (file, text) in shader_texts() {
        let long = (1..).zip(text.lines()).filter(|(_, line)| line.chars().count() > COLUMNS);
        found.extend(long.map(|(number, _)| format!("{}:{number}", file.display())));
    }
    assert!(found.is_empty(), "over {COLUMNS} columns:\n{}", found.join("\n"));
}

#[test]
fn the_high_tier_may_use_what_the_low_tier_may_not() {
    let cube_maps = "@group(0) @binding(0) var t: texture_cube_array<f32>;";
    assert!(!breaches(cube_maps, Tier::Low).is_empty());
    assert_eq!(breaches(cube_maps, Tier::High), [""; 0]);
    assert!(!breaches("enable f16; fn f(a: f16) {}", Tier::High).is_empty());

    let five_buffers =
        GroupLayout { name: "", visibility: Visibility::Draws, slots: &[("", Slot::Storage("")); 5] };
    assert_eq!(layout_breaches(&[&five_buffers], Tier::Low), ["5 storage buffers, where 4 are allowed"]);
    assert_eq!(layout_breaches(&[&five_buffers], Tier::High), [""; 0]);

    static OWN: Wgsl = Wgsl::file("leaves.high.wgsl", "", &[]);
    static USER: Wgsl = Wgsl::file("light.wgsl", "", &[&OWN]);
    assert_eq!(tier_of(&USER), Tier::High);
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
    assert_eq!(breaches(&(uniform("a: vec3f, b: f32") + &varying("flat, either")), Tier::Low), [""; 0]);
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
        let found = breaches(&source, Tier::Low);
        assert!(found.iter().any(|breach| breach.contains(rule)), "{source}: {found:?}");
    }
}
