//! Asking for detail finer than a survey, and being told that it is invented.

use burysu_engine::ExportOptions;
use burysu_formats::write_png16;
use serde_json::json;

use crate::Studio;
use crate::exports::exported;

/// With cells of 30 m.
fn surveyed(columns: u32, rows: u32) -> Studio {
    let studio = Studio::new(&[]);
    let levels = Vec::from_iter((0..columns * rows).map(|at| (at % columns * 9 + at / columns * 400) as u16));
    studio.offer([("a.png".to_owned(), write_png16(columns, rows, &levels).unwrap())]);
    studio.run("import a.png cell=30,30 low=100 high=900");
    studio
}

#[test]
fn one_step_refines_a_survey_and_all_that_shows_it_says_so() {
    let studio = surveyed(65, 33);
    let before = studio.0.document();
    let is_told = || {
        let options =
            ExportOptions { target: "heightmap".into(), name: "a.png".into(), ..Default::default() };
        exported(&studio, options).manifest.warnings.iter().any(|warning| warning.contains("invented"))
    };
    assert!(!is_told());
    assert!(studio.reply("refine cell=10m amount=0.7").message.unwrap().contains("30 m to 10 m"));
    assert_eq!([studio.number("terrain.resolution"), studio.number("refine.amount")], [193.0, 0.7]);
    assert!(is_told());
    studio.run("undo");
    assert!(studio.0.document() == before);

    assert!(studio.reply("refine cell=15").message.unwrap().contains("invented"));
    assert!(studio.heights().len() > 4 * 64 * 32);
    studio.run("refine bypass=on");
    assert!(!studio.0.document().terrain().has_invented_detail());
    studio.run("refine");
    assert!(studio.0.document().terrain().has_invented_detail());
    studio.run("refine off");
    assert!(studio.0.document().shape().stages == before.shape().stages && !is_told());
}

#[test]
fn sentences_refine_a_survey() {
    let studio = surveyed(17, 17);
    for text in ["add detail", "more detail", "finer than the survey", "refine the land"] {
        studio.ask(json!({ "type": "prompt", "text": text }));
        assert!(studio.0.document().terrain().has_invented_detail(), "{text}");
        studio.ask(json!({ "type": "prompt", "text": "remove the detail" }));
        assert!(!studio.0.document().terrain().has_invented_detail(), "{text}");
    }
}

#[test]
fn what_cannot_be_refined_is_refused_with_its_cause() {
    let (generated, small, large) = (Studio::new(&[]), surveyed(65, 33), surveyed(3601, 40));
    for (studio, line, cause) in [
        (&generated, "refine", "generated"),
        (&large, "refine", "smaller crop"),
        (&small, "refine cell=0.1", "finest cells are 0.469 m"),
        (&small, "refine cell=25m", "20 m or less"),
        (&small, "refine cell=-3", "a width such as"),
        (&small, "refine amount=7", "0 to 1"),
    ] {
        let before = studio.0.document();
        let error = studio.reply(line).error.unwrap_or_default();
        assert!(error.contains(cause) && studio.0.document() == before, "{line}: {error}");
    }
}
