//! The console's lines for stages, masks and material layers.

use serde_json::{Value, json};

use crate::Studio;

fn names(studio: &Studio, list: &str) -> Vec<String> {
    let items = studio.run(&format!("list {list}"));
    items.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap().to_owned()).collect()
}

fn value(studio: &Studio, path: &str) -> Value {
    studio.run(&format!("get {path}"))
}

const EDITS: [&str; 16] = [
    "add mask slope name=\"Steep ground\" from=25",
    "add mask painted with=@steep_ground or",
    "add stage terrace before @gullies step=0.1km mask=@painted lower",
    "add stage gullies scale=0.1",
    "brush @painted paint radius=900 at 0 0 500 500",
    "brush @rough_strokes raise at 100 100",
    "duplicate @terrace",
    "stage @terrace_2 bypass strength=0.5",
    "move @erosion to first",
    "remove @bedding",
    "dunes wind=40 mask=@steep_ground",
    "add material name=Moss colour=#30501f mask=@painted",
    "move @moss after @soil",
    "rename @moss \"Wet moss\"",
    "plants mask=@steep_ground",
    "mask @steep_ground invert soften=200",
];

#[test]
fn lines_edit_the_lists_and_each_is_one_step() {
    let studio = Studio::new(&["new blank"]);
    let start = studio.0.document();
    EDITS.iter().for_each(|line| drop(studio.run(line)));
    let stages = [
        "Erosion",
        "Rough strokes",
        "Drainage",
        "Fine strokes",
        "Terrace",
        "Terrace 2",
        "Gullies",
        "Gullies 2",
        "Dunes",
    ];
    assert_eq!(names(&studio, "stages"), stages);
    assert_eq!(names(&studio, "materials"), ["Rock", "Soil", "Wet moss", "Cover", "Cap"]);
    let paths = [
        "@terrace_2.step",
        "@terrace_2.blend",
        "@terrace_2.bypass",
        "terrace.step",
        "@dunes.mask",
        "plants.mask",
    ];
    assert_eq!(json!(paths.map(|path| value(&studio, path))), json!([100.0, "lower", true, 100.0, 11, 11]));
    EDITS.iter().for_each(|_| drop(studio.run("undo")));
    assert_eq!(studio.0.document(), start);
}

#[test]
fn an_operations_word_means_the_first_stage_of_its_kind() {
    let studio = Studio::new(&["new blank", "add stage gullies amount=0.9", "gullies amount=0.2"]);
    assert_eq!([value(&studio, "@5.amount"), value(&studio, "@11.amount")], [0.2, 0.9]);
    studio.run("move @11 before @5");
    assert_eq!(value(&studio, "gullies.amount"), 0.9);
    studio.run("remove @drainage");
    studio.run("drainage age=0.3");
    assert_eq!(names(&studio, "stages").last().unwrap(), "Drainage");
}

#[test]
fn a_whole_terrain_brings_back_the_usual_stages() {
    let studio = Studio::new(&["new blank"]);
    EDITS.iter().for_each(|line| drop(studio.run(line)));
    studio.run("terrain mountains");
    assert_eq!(
        names(&studio, "stages"),
        ["Rough strokes", "Drainage", "Fine strokes", "Bedding", "Gullies", "Erosion"]
    );
}

#[test]
fn a_transcript_spells_the_edits_and_rebuilds_the_lists() {
    let studio = Studio::new(&["new blank"]);
    let more = [
        "mask @painted with=none",
        "mask @steep_ground with=@painted",
        "remove @terrace_2",
        "remove @rough_strokes",
    ];
    EDITS.iter().chain(&more).for_each(|line| drop(studio.run(line)));
    let script = studio.0.transcript();
    assert!(!script.contains("apply ") && script.contains("\nadd stage terrace\n"), "{script}");
    let replayed = Studio::new(&[]);
    assert!(pollster::block_on(replayed.0.request(burysu_engine::Request::Script { text: script })).ok);
    assert_eq!(replayed.0.document(), studio.0.document());
}

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let studio = Studio::new(&[
        "new blank",
        "add mask slope",
        "add mask noise with=@slope",
        "add mask flow",
        "remove @flow",
        "add mask aspect name=Twin",
        "add mask copy name=twin",
        "gullies mask=@noise",
    ]);
    let before = studio.0.document();
    for (line, cause) in [
        ("mask @slope with=@slope", "cannot refer to itself: @11 'Slope' uses @11 'Slope'"),
        ("mask @slope with=@noise", "@11 'Slope' uses @12 'Noise' uses @11 'Slope'"),
        ("mask @15 of=@15", "cannot refer to itself"),
        ("mask @slope with=@13", "cannot use @13 as a mask: it was removed"),
        ("plants mask=@13", "it was removed"),
        ("erosion mask=@99", "there is no such mask"),
        ("erosion mask=@soil", "it is the material layer 'Soil'"),
        ("erosion mask=@slop", "did you mean 'slope'"),
        ("erosion mask=@twin", "names @14 and @15"),
        ("stage @13 strength=1", "@13 was removed"),
        ("remove @noise", "in use by @5 'Gullies'"),
        ("add stage duns", "unknown operation 'duns'; did you mean 'dunes'"),
        ("add mask height", "unknown kind of mask"),
        ("add stage dunes wnd=3", "did you mean 'wind'"),
        ("add stage dunes strength=2", "it takes 0 to 1"),
        ("mask @slope from=50 to=20", "'from' cannot be above 'to'"),
        ("stage @slope bypass", "is a slope mask"),
        ("move @gullies before @slope", "not among the other stages"),
        ("move @gullies to 7", "1 to 6"),
        ("move @soil to first", "the rock lies beneath"),
        ("remove @soil", "cannot be removed"),
        ("brush @slope paint at 0 0", "works on a painted mask or a material layer"),
        ("brush paint at 0 0", "needs a painted mask"),
        ("brush @gullies raise at 0 0", "works on a sculpt stage"),
        ("get dunes.wind", "no dunes stage"),
    ] {
        let error = studio.reply(line).error.unwrap_or_default();
        assert!(error.contains(cause), "{line}: {error}");
        assert_eq!(studio.0.document(), before, "{line}");
    }
    for (line, held, cause) in [
        ("add stage terrace", 26, "32 stages"),
        ("add mask flow", 28, "32 masks"),
        ("add material", 12, "16 material layers"),
    ] {
        (0..held).for_each(|_| drop(studio.run(line)));
        assert!(studio.reply(line).error.unwrap().contains(cause));
    }
}

#[test]
fn a_file_with_bad_lists_is_refused_with_its_cause() {
    let studio = Studio::new(&["new blank", "add mask slope", "gullies mask=@slope", "brush raise at 0 0"]);
    for (path, bad, cause) in [
        ("stages/4/kind", json!("glaciate"), "unknown operation 'glaciate'"),
        ("stages/4/values/mask", json!(12), "no such mask"),
        ("masks/0/values/with", json!(11), "cannot refer to itself"),
        ("masks", json!([]), "it was removed"),
        ("masks/0/id", json!(5), "repeat"),
        ("material_layers", json!([]), "exactly one rock layer"),
        ("strokes/0/item", json!(11), "works on a sculpt stage"),
    ] {
        let mut file = studio.run("document");
        *file.pointer_mut(&format!("/objects/0/{path}")).unwrap() = bad;
        let error = burysu_scene::file::read(file.to_string().as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{path}: {error}");
    }
}

#[test]
fn a_command_may_still_give_a_terrain_in_the_layout_of_version_1() {
    let add =
        json!({ "type": "add", "name": "Old", "body": { "kind": "terrain", "gullies": { "amount": 0.25 } } });
    let studio = Studio::new(&["new blank", &format!("apply {add}")]);
    assert_eq!(value(&studio, "#2.gullies.amount"), 0.25);
}

#[test]
fn a_whole_terrain_leaves_strokes_on_their_side_of_drainage() {
    let studio = Studio::new(&["new blank", "remove @fine_strokes", "terrain hills"]);
    assert_eq!(names(&studio, "stages")[..2], ["Rough strokes", "Drainage"]);
    let studio = Studio::new(&["new blank", "add stage sculpt", "terrain hills"]);
    assert_eq!(names(&studio, "stages")[..4], ["Rough strokes", "Drainage", "Fine strokes", "Sculpt"]);
}

#[test]
fn a_starter_looks_as_it_should_whatever_came_before() {
    let studio = Studio::new(&[]);
    EDITS
        .iter()
        .chain(&["material @cap bypass", "move @cap to 2", "preset alpine"])
        .for_each(|line| drop(studio.run(line)));
    let document = studio.0.document();
    assert_eq!(document.terrain().material_layers, burysu_scene::Terrain::default().material_layers);
    assert_eq!(names(&studio, "masks"), ["Sunny slopes", "Gullied rock"]);
}

#[test]
fn a_starter_run_again_piles_nothing_up_and_keeps_a_mask_that_is_in_use() {
    let studio = Studio::new(&["preset alpine", "camera free"]);
    let lists = || ["stages", "masks"].map(|list| names(&studio, list));
    let first = lists();
    studio.run("preset alpine");
    assert_eq!(lists(), first);
    studio.run("add layer count=5 mask=@sunny_slopes");
    studio.run("preset alpine");
    let masks = names(&studio, "masks");
    assert!(masks[0].starts_with("Sunny slopes ") && masks[1..] == first[1], "{masks:?}");
}

#[test]
fn a_sentence_means_the_stage_and_turns_it_on() {
    let studio =
        Studio::new(&["terrain plains", "add mask painted name=dunes", "add stage dunes", "terrace bypass"]);
    for text in ["remove the dunes", "add terraces"] {
        studio.ask(json!({ "type": "prompt", "text": text }));
    }
    assert_eq!(names(&studio, "masks"), ["dunes"]);
    assert!(studio.reply("get dunes.wind").error.is_some());
    assert_eq!(value(&studio, "@terrace.bypass"), false);
}

#[test]
fn an_exact_range_takes_in_a_stages_painted_mask() {
    let studio = Studio::new(&[
        "terrain plains",
        "add material",
        "brush @material paint at 0 0",
        "add mask painted",
        "dunes spacing=1500 mask=@painted",
        "brush @painted paint radius=9000 strength=1 at 0 0",
        "terrain low=0 high=100",
    ]);
    let heights = studio.heights().into_iter();
    let [low, high] = [heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max)];
    assert!(low.abs() < 0.01 && (high - 100.0).abs() < 0.01, "{low} to {high}");
}

#[test]
fn a_copy_of_the_terrain_can_lose_the_plants_mask() {
    let studio = Studio::new(&[
        "new blank",
        "add mask noise",
        "plants mask=@noise",
        "duplicate #1",
        "remove #2 @noise",
    ]);
    assert_eq!(names(&studio, "masks"), ["Noise"]);
}
