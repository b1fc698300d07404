use burysu_scene::{Document, ItemId, Terrain};
use pollster::block_on;
use serde_json::json;

use crate::{Studio, blessed};

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let studio = Studio::new(&[]);
    let before = studio.0.document();
    for (line, cause) in [
        ("terain mountains", "did you mean 'terrain'"),
        ("terrain mountans", "did you mean 'mountains'"),
        ("terrain hills hieght=3", "did you mean 'height'"),
        ("drainage amount=NaN", "0 to 1"),
        ("drainage amount=1.5", "0 to 1"),
        ("terrain resolution=5000", "129 to 4097"),
        ("terrain height=1e99", "0 to 40000 m"),
        ("sky sun_colour=red", "#rrggbb"),
        ("water level=valey_floor", "did you mean 'valley_floor'"),
        ("preset alpne", "did you mean 'alpine'"),
        ("brush raise radius=0 0 0", "radius"),
        ("remove #1", "main terrain"),
        ("rename #9 x", "no object #9"),
        ("get water.level", "no water"),
        ("redo", "nothing to redo"),
    ] {
        let error = studio.reply(line).error.unwrap_or_default();
        assert!(error.contains(cause), "{line}: {error}");
        assert_eq!(studio.0.document(), before, "{line}");
    }
}

#[test]
fn a_script_is_one_step_and_fails_whole() {
    let studio = Studio::new(&[]);
    let before = studio.0.document();
    let open = |text: &str| block_on(studio.0.open("a.muse", text.as_bytes(), &Default::default()));
    assert!(open("seed 4\n\n# comment\nsky dask").error.unwrap().starts_with("a.muse: line 4: "));
    assert_eq!(studio.0.document(), before);
    let reply = open("\u{feff}Seed 4\r\nwater level = 0.3  # a lake\r\nget seed");
    assert_eq!((reply.lines.len(), &reply.lines[2].value), (3, &Some(json!(4))));
    studio.run("undo");
    assert_eq!(studio.0.document(), before);
}

#[test]
fn a_script_adds_in_the_view_that_its_earlier_lines_gave() {
    let lines = ["terrain hills size=600 height=80", "camera overview", "remember camera 1", "add sphere"];
    let [whole, one_by_one] = [(); 2].map(|()| Studio::new(&[]));
    assert!(block_on(whole.0.open("a.muse", lines.join("\n").as_bytes(), &Default::default())).ok);
    lines.iter().for_each(|line| drop(one_by_one.run(line)));
    assert_eq!(whole.0.document(), one_by_one.0.document());
}

#[test]
fn water_levels_are_read_off_the_finished_land() {
    let studio = Studio::new(&["terrain mountains", "gullies amount=1 scale=0.1"]);
    assert_eq!(studio.reply("water level=valley_floor").created.len(), 1);
    let mut heights = studio.heights();
    heights.sort_by(f32::total_cmp);
    let (low, high) = (heights[0], heights[heights.len() - 1]);
    let metres = || low + studio.run("get water.level").as_f64().unwrap() as f32 * (high - low);
    assert!((metres() - heights[(heights.len() - 1) * 3 / 10]).abs() < 0.1);
    studio.run("water level=120m");
    assert!((metres() - 120.0).abs() < 0.01);
}

#[test]
fn a_recipe_keeps_seed_resolution_and_strokes() {
    let studio =
        Studio::new(&["seed 9", "bedding amount=1", "brush raise 0 0", "terrain mountains scale=large"]);
    let terrain = studio.0.document().terrain().clone();
    assert_eq!((terrain.basis.seed, terrain.basis.resolution, terrain.strokes.len()), (9, 129, 1));
    assert_eq!(
        (terrain.first_stage("bedding").unwrap().kind, terrain.basis.scale),
        (burysu_scene::Operation::Bedding(Default::default()), 0.9)
    );
}

#[test]
fn a_starter_is_one_step_that_keeps_only_seed_and_resolution() {
    let (used, fresh) = (Studio::new(&["seed 5", "brush raise 0 0", "sky night"]), Studio::new(&["seed 5"]));
    for (index, starter) in burysu_muse::STARTERS.iter().enumerate() {
        // Finding a view takes a while, so only a few do.
        let view = if index % 8 == 0 { "" } else { "camera free" };
        let (line, before) = (format!("preset {}\n{view}", starter.name), fresh.0.document());
        let [one, other] = [&used, &fresh].map(|studio| {
            studio.script(&line);
            studio.0.document()
        });
        // No id is given out twice, so those of a starter's items depend on what came before.
        let without_ids = |document: &Document| {
            let mut terrain = Terrain { next_item: ItemId(0), ..document.terrain().clone() };
            let masks = Vec::from_iter(terrain.masks.iter().map(|mask| mask.id));
            let place = |id| ItemId(masks.iter().position(|&mask| mask == id).unwrap() as u32);
            for stage in &mut terrain.stages {
                (stage.id, stage.options.mask) = (ItemId(0), stage.options.mask.map(place));
            }
            for mask in &mut terrain.masks {
                (mask.id, mask.options.with) = (place(mask.id), mask.options.with.map(place));
            }
            terrain.species.iter_mut().for_each(|species| species.id = ItemId(0));
            terrain
        };
        assert_eq!(
            (without_ids(&one), one.sky(), one.tone(), one.water(), one.camera()),
            (without_ids(&other), other.sky(), other.tone(), other.water(), other.camera())
        );
        assert_eq!((one.terrain().basis.seed, one.terrain().basis.resolution), (5, 129));
        fresh.run("undo");
        assert_eq!(fresh.0.document(), before);
    }
}

#[test]
fn an_edited_sky_leaves_its_preset() {
    let studio = Studio::new(&["sky dusk"]);
    assert_eq!(studio.run("get sky.preset"), "dusk");
    studio.run("sky sun_elevation=12");
    assert_eq!(studio.run("get sky.preset"), "custom");
}

#[test]
fn the_reference_page_is_current() {
    let page = burysu_muse::reference();
    assert!(
        blessed("../../docs/console-reference.md", page.as_bytes()) == page.as_bytes(),
        "run with BLESS=1"
    );
}
