use burysu_formats::{ReadOptions, write_png16};
use pollster::block_on;
use serde_json::json;

use crate::Studio;

pub fn assert_replays(studio: &Studio, onto: &Studio) {
    let script = studio.0.transcript();
    let reply = block_on(onto.0.open("macro.muse", script.as_bytes(), &ReadOptions::default()));
    assert_eq!(reply.error, None, "{script}");
    assert_eq!(onto.0.document().to_json(), studio.0.document().to_json(), "{script}");
}

#[test]
#[ignore = "long"]
fn any_session_replays_to_the_same_document() {
    let lines = "preset island; seed @; terrain hills; water level=0.@; water off; water level=@m; sky dusk; sky night sun_azimuth=@; \
        sky haze=@; material desert; material forest=0.@; add sphere glass; add cube metal colour=#12345@; add light; add camera; \
        add pool; add layer count=@; duplicate; remove; lock; unlock all; hide; move by @ 1.@ 0; scale by 1.@; finish rock; \
        rename selection \"it's # @ =\"; rename selection \"plain @\"; brush raise at @ 0 1@ 0.1; brush sow at 0 @; brush clear land; \
        remember camera @; remember sky @; recall sky @; forget camera @; camera top; camera lens=2@; orbit the scene; \
        time play; time pause; undo; undo; undo; redo; new; select all; combine all";
    let (lines, onto) = (Vec::from_iter(lines.split("; ")), Studio::new(&["add cone"]));
    let (mut state, mut bare) = (8u64, 0);
    let mut below = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % count
    };
    let studio = Studio::new(&[]);
    for step in 1..=300 {
        let request = match below(12) {
            0 => json!({ "type": "navigate", "orbit": [below(90), 3] }),
            1 => {
                json!({ "type": "apply", "gesture": "slide", "commands": [{ "type": "set", "group": "sky", "values": { "mist": below(100) as f32 / 99.0 } }] })
            }
            2 => {
                json!({ "type": "prompt", "text": (["far fewer trees", "thick fog", "two glass cones"][below(3)]) })
            }
            _ => {
                json!({ "type": "line", "line": lines[below(lines.len())].replace('@', &(1 + below(6)).to_string()).replace("new", if step > 280 { "new" } else { "list" }) })
            }
        };
        block_on(studio.0.request_json(&request.to_string()));
        if step % 30 == 0 {
            assert_replays(&studio, &onto);
            bare += usize::from(!studio.0.transcript().contains(r#""type":"open""#));
        }
    }
    assert_eq!(bare, 10, "a transcript fell back on carrying the whole document");
}

#[test]
fn a_transcript_reads_as_lines_forgets_what_was_undone_and_carries_files() {
    let studio = Studio::new(&["sky dusk", "sky haze=9", "undo", "water level=120m"]);
    let script = studio.run("transcript");
    let script = script.as_str().unwrap();
    assert!(
        script.starts_with("new blank\n") && script.contains("# sky dusk\nsky preset=dusk\n"),
        "{script}"
    );
    assert!(script.ends_with("water level=120m\n") && !script.contains("haze"), "{script}");
    let heights = write_png16(3, 3, &[0, 9, 0, 9, 60_000, 9, 0, 9, 0]).unwrap();
    assert!(block_on(studio.0.open("peak\nsky night.png", &heights, &ReadOptions::default())).ok);
    assert_replays(&studio, &Studio::new(&[]));
}

#[test]
fn words_complete_and_errors_point_at_theirs() {
    let studio = Studio::new(&[]);
    let offers = |line: &str| studio.ask(json!({ "type": "complete", "line": line }));
    assert_eq!(offers("Terrai"), json!(["terrain"]));
    assert_eq!(offers("sky sun_e"), json!(["sun_elevation="]));
    assert_eq!(offers("water level=v"), json!(["level=valley_floor"]));
    assert_eq!(offers("get flight.se"), json!(["flight.seconds"]));
    assert_eq!(offers("move #1 to su"), json!(["summit"]));
    assert_eq!(offers("fly through the v"), json!(["valley"]));
    for (line, span) in [
        ("sky dusk hase=2", [9, 13]),
        ("rename #1 “é” x", [14, 15]),
        ("sky haze=2 mist=2", [11, 17]),
        ("hide #19", [5, 8]),
    ] {
        assert_eq!(studio.reply(line).span, Some(span), "{line}");
    }
}
