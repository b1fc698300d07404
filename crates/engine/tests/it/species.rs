//! Naming wild species, and the seasons.

use serde_json::json;

use crate::Studio;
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
