//! Naming wild species, and the seasons.

use std::collections::BTreeSet;

use burysu_engine::PlantRecord;
use burysu_scene::{Kinds, SpeciesName};
use burysu_vegetation::SPECIES;
use pollster::block_on;
use serde_json::json;

use crate::Studio;
use crate::exports::{exported, order};
use crate::transcripts::assert_replays;

/// Each entry as its species, its amount and its mask.
fn entries(studio: &Studio) -> Vec<String> {
    let listed = studio.run("list species");
    let entries = listed.as_array().unwrap().iter();
    let spelt = entries
        .map(|each| format!("{} {} {}", each["kind"], each["values"]["amount"], each["values"]["mask"]));
    spelt.map(|entry| entry.replace('"', "")).collect()
}

#[test]
fn a_line_changes_the_entry_with_its_species_and_mask_or_adds_one() {
    let studio = Studio::new(&["new blank", "add mask aspect name=North"]);
    let start = studio.0.document();
    let lines = [
        "species birch Oak",
        "species spruce amount=1 mask=@north",
        "species spruce off",
        "species birch amount=0.25",
        "species oak size=1.5",
        "species @spruce amount=0.75",
    ];
    lines.iter().for_each(|line| drop(studio.run(line)));
    assert_eq!(entries(&studio), ["oak 0.5 null", "spruce 0.75 11", "spruce 0.0 null", "birch 0.25 null"]);
    assert_replays(&studio, &Studio::new(&[]));
    let saved = burysu_scene::file::write(&studio.0.document());
    assert_eq!(burysu_scene::file::read(&saved).unwrap(), *studio.0.document());

    studio.run("species spruce reset");
    assert_eq!(entries(&studio), ["oak 0.5 null", "birch 0.25 null"]);
    studio.run("plants reset");
    assert!(entries(&studio).is_empty());
    (0..lines.len() + 2).for_each(|_| drop(studio.run("undo")));
    assert_eq!(studio.0.document(), start);
    assert_eq!(
        studio.ask(json!({ "type": "complete", "line": "species oak bi" })),
        json!(["bilberry", "birch"])
    );
}

#[test]
fn a_bad_line_about_species_names_its_cause_and_changes_nothing() {
    let studio =
        Studio::new(&["new blank", "add mask slope", "species pine mask=@slope", "add terrain blank"]);
    let before = studio.0.document();
    for (line, cause) in [
        ("species oak brich", "unknown species 'brich'; did you mean 'birch'?"),
        ("species moss", "choose from spruce, pine"),
        ("add species sequoia", "unknown species 'sequoia'"),
        ("species oak amount=2", "amount"),
        ("species oak amont=1", "did you mean 'amount'?"),
        ("species oak mask=@soil", "it is the material layer 'Soil'"),
        ("species amount=1", "species SPECIES..."),
        ("remove @slope", "in use by @12 'Pine'"),
        ("add species oak #2", "has no plants of its own"),
        ("plants season=fall", "autumn"),
    ] {
        let error = studio.reply(line).error.expect(line);
        assert!(error.contains(cause), "{line}: {error}");
        assert_eq!(studio.0.document(), before, "{line}");
    }
}

#[test]
fn every_name_is_a_species_of_the_table() {
    for name in SpeciesName::all() {
        assert!(SPECIES.iter().any(|species| species.name == name.word()), "{}", name.word());
    }
}

fn woods(lines: &[&str]) -> Studio {
    let land = ["terrain hills size=900 height=60", "water off", "material forest=1 cover_to=1.5 streams=0"];
    Studio::new(&[&land, lines].concat())
}

fn trees(studio: &Studio) -> Vec<PlantRecord> {
    block_on(studio.0.plants()).unwrap().swap_remove(0).plants
}

fn share(trees: &[PlantRecord], species: &str) -> f32 {
    trees.iter().filter(|tree| tree.species == species).count() as f32 / trees.len() as f32
}

#[test]
fn a_named_species_has_its_share_within_its_mask_and_no_tree_moves() {
    let studio = woods(&[
        "material conifers=1",
        "add mask painted",
        "brush @painted paint radius=250 strength=1 at 0 0",
    ]);
    let natural = trees(&studio);
    assert!(share(&natural, "spruce") > 0.4 && share(&natural, "birch") == 0.0);
    for line in
        ["species spruce off", "species birch amount=0.3", "species palm amount=1 size=0.5 mask=@painted"]
    {
        studio.run(line);
    }
    let named = trees(&studio);
    // A tree at the very edge is listed only if all its foot is on the land.
    let places = |trees: &[PlantRecord]| {
        Vec::from_iter(
            trees.iter().map(|tree| tree.anchor).filter(|anchor| anchor.abs().max_element() < 445.0),
        )
    };
    assert!(places(&named) == places(&natural));
    let within = |least: f32, most: f32| {
        let is_within = |tree: &&PlantRecord| (least..most).contains(&tree.anchor.with_y(0.0).length());
        Vec::from_iter(named.iter().filter(is_within).copied())
    };
    let (inside, outside) = (within(0.0, 60.0), within(270.0, 900.0));
    assert!(share(&inside, "palm") == 1.0 && inside.iter().all(|palm| palm.height < 14.0));
    assert!((share(&outside, "birch") - 0.3).abs() < 0.07, "{}", share(&outside, "birch"));
    // The wood is still one of conifers, so pines take the spruces' places.
    assert!(outside.iter().all(|tree| ["birch", "pine"].contains(&tree.species)));

    // The species that takes the rest can be left out too.
    for line in ["species reset", "material conifers=0", "species beech off"] {
        studio.run(line);
    }
    let broadleaves = trees(&studio);
    assert!(places(&broadleaves) == places(&natural));
    assert!(broadleaves.iter().all(|tree| ["birch", "oak"].contains(&tree.species)));
}

#[test]
fn the_audit_passes_with_every_species_on_the_ground() {
    let studio = Studio::new(&[
        "terrain mountains size=260 height=130",
        "water off",
        "add lake at 0 0 radius=25",
        "material forest=0.6 scrub=0.2 conifers=0.5 strata=0.45 cover_to=1.5",
        "species spruce pine birch oak palm maple cherry acacia redwood bamboo snag amount=0.06",
        "species sagebrush cactus bilberry amount=0.15",
        "species daisy buttercup lupin poppy sunflower lavender heather bluebell amount=0.08",
    ]);
    let lists = block_on(studio.0.plants()).unwrap();
    let grown = BTreeSet::from_iter(lists.iter().flat_map(|list| &list.plants).map(|plant| plant.species));
    assert_eq!(grown, SPECIES.iter().map(|species| species.name).collect());
    let report = studio.run("audit");
    assert_eq!(report["passed"], true, "{report}");
    for list in lists {
        assert_eq!(report["layers"][list.habitat.name]["points"], list.plants.len());
    }
}

#[test]
fn an_export_names_its_models_by_species_and_shows_the_season() {
    let studio = woods(&["terrain size=150", "species birch spruce amount=0.5"]);
    let [summer, autumn, winter] = ["summer", "autumn", "winter"].map(|season| {
        studio.run(&format!("plants {season}"));
        exported(&studio, order("unity", "out")).files
    });
    let model = |files: &[(String, Vec<u8>)], name: &str| {
        files.iter().find(|(own, _)| *own == format!("plant_{name}.glb")).map(|(_, bytes)| bytes.clone())
    };
    let changes = |name| [&autumn, &winter].map(|files| model(files, name) != model(&summer, name));
    // Spruces change only under snow.
    assert_eq!([changes("birch_1"), changes("spruce_1")], [[true, true], [false, true]]);
    assert!(model(&winter, "birch_1").is_none() && model(&winter, "birch_1_bare").is_some());
    assert!(model(&summer, "birch_1").is_some_and(|bytes| bytes.len() < 1 << 20));
}
