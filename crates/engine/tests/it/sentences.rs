use burysu_engine::{Reply, Request};
use burysu_formats::write_png16;
use burysu_scene::Terrain;
use pollster::block_on;
use serde_json::{Value, json};

use crate::Studio;
use crate::imports::with_real_files;

fn say(studio: &Studio, text: &str) -> Reply {
    block_on(studio.0.request(Request::Prompt { text: text.to_owned(), advice: None }))
}

/// Says a sentence, which a model has taken for these topics and changes.
fn say_with_model(studio: &Studio, text: &str, actions: &[[&str; 2]]) -> Reply {
    let action = |[topic, change]: &[&str; 2]| json!({ "topic": topic, "change": change, "degree": "normal", "look": "any" });
    let advice = Some(json!({ "actions": Vec::from_iter(actions.iter().map(action)) }));
    block_on(studio.0.request(Request::Prompt { text: text.to_owned(), advice }))
}

/// All that the user is told.
fn told(reply: &Reply) -> String {
    Vec::from_iter(reply.message.iter().chain(&reply.error).chain(&reply.warnings).cloned()).join("\n")
}

/// Without the sea, or a survey's rivers, which leave its samples as they are.
fn shape(studio: &Studio) -> Terrain {
    let shape = studio.0.document().shape();
    let rivers = if shape.source.is_some() { Default::default() } else { shape.rivers };
    Terrain { sea: None, rivers, ..shape }
}

/// Looks at what some work has done, and then takes it back.
fn trying<T>(studio: &Studio, work: impl FnOnce() -> T) -> T {
    let before = studio.0.document();
    let found = work();
    while studio.0.document() != before {
        studio.run("undo");
    }
    found
}

/// Sculpted land and imported land. They are hidden, since finding viewpoints is slow.
fn own_lands() -> [Studio; 2] {
    let imported = Studio::new(&[]);
    let levels = Vec::from_iter((0..129 * 129).map(|at| (at % 129 * (at / 129) * 3) as u16));
    let opened =
        block_on(imported.0.open("site.png", &write_png16(129, 129, &levels).unwrap(), &Default::default()));
    assert_eq!(opened.error, None);
    imported.run("hide #1");
    [Studio::new(&["hide #1", "water level=0.1", "brush raise radius=900 at 0 0"]), imported]
}

/// Each topic's name and its words, from the reference.
fn topics() -> Vec<(String, Vec<String>)> {
    let reference = burysu_muse::reference();
    let rows = reference.lines().skip_while(|line| !line.starts_with("| Subject |")).skip(2);
    let topic = |row: &str| {
        let [_, name, words] = Vec::from_iter(row.trim_matches(['|', ' ']).split(" | "))[..] else {
            panic!("{row}")
        };
        (name.to_owned(), words.split(", ").map(str::to_owned).collect())
    };
    let topics = Vec::from_iter(rows.map(topic));
    assert!(topics.len() > 80);
    topics
}

/// The value that a check's path names. `finish` and `place` are the newest object's.
fn read(studio: &Studio, path: &str) -> Value {
    let newest = studio.0.document().objects().last().unwrap().id;
    let is_own = ["finish.", "place.", "light."].iter().any(|group| path.starts_with(group));
    studio
        .reply(&if is_own { format!("get {newest}.{path}") } else { format!("get {path}") })
        .value
        .unwrap_or_default()
}

/// Runs the cases of a table of setup, sentence and checks, and gives those that fail.
fn failures(table: &str) -> Vec<&str> {
    let studio = Studio::new(&["camera free", "preset alpine"]);
    let start =
        json!({ "type": "apply", "commands": [{ "type": "open", "document": studio.run("document") }] });
    let fails = |case: &&str| {
        let [setup, sentence, checks] = Vec::from_iter(case.split('\t'))[..] else { panic!("{case}") };
        studio.ask(start.clone());
        // A starter's own view takes a while to find.
        let view = if setup.starts_with("preset") { "\ncamera reset" } else { "" };
        studio.ask(
            json!({ "type": "script", "text": format!("select none\n{}{view}", setup.replace(';', "\n")) }),
        );
        let tests = Vec::from_iter(checks.split(';').map(|check| {
            Vec::from_iter(check.split(" or ").map(|test| Vec::from_iter(test.split_whitespace())))
        }));
        let value = |test: &Vec<&str>| {
            test.iter()
                .take(2)
                .find(|word| word.contains('.'))
                .map_or(Value::Null, |path| read(&studio, path))
        };
        let (document, before) = (
            studio.0.document(),
            Vec::from_iter(tests.iter().map(|any| Vec::from_iter(any.iter().map(value)))),
        );
        let (land, reply) = (shape(&studio), say(&studio, sentence));
        let holds = |(test, before): (&Vec<&str>, &Value)| {
            let (now, has) = (value(test), |kind| {
                studio.0.document().objects().iter().any(|object| object.kind().word() == kind)
            });
            match test[..] {
                ["same"] => studio.0.document() == document,
                ["same", "land"] => shape(&studio) == land,
                ["says", ref words @ ..] => told(&reply).contains(&words.join(" ")),
                ["has", kind] => has(kind),
                ["lacks", kind] => !has(kind),
                ["kept", _] => now == *before,
                ["up", _] => now.as_f64() > before.as_f64(),
                ["down", _] => now.is_number() && now.as_f64() < before.as_f64(),
                [_, ">", bound] => now.as_f64() > bound.parse().ok(),
                [_, "<", bound] => now.is_number() && now.as_f64() < bound.parse().ok(),
                [_, "~", bound] => {
                    now.as_f64().is_some_and(|now| (now - bound.parse::<f64>().unwrap()).abs() < 0.01)
                }
                [_, "=", word] => {
                    now == word
                        || (now.is_number() && now.as_f64() == word.parse().ok())
                        || now.as_bool().is_some_and(|on| word.parse() == Ok(on))
                }
                _ => panic!("{case}"),
            }
        };
        !tests.iter().zip(&before).all(|(any, before)| any.iter().zip(before).any(holds))
    };
    table.lines().filter(fails).collect()
}

/// The sentences are model-labelled. Do not tune on them.
#[test]
#[ignore = "part of scripts/bench"]
fn the_held_out_sentences_mostly_have_the_right_effect() {
    let table = include_str!("../sentences.tsv");
    let right = table.lines().count() - failures(table).len();
    println!("{right} of {} sentences had the right effect", table.lines().count());
    assert!(right * 10 >= table.lines().count() * 9);
}

#[test]
fn everyday_sentences_have_the_right_effect() {
    assert_eq!(failures(include_str!("../examples.tsv")), [""; 0]);
}

#[test]
fn a_sentence_is_one_step_that_answers_in_plain_words_and_nonsense_changes_nothing() {
    let studio = Studio::new(&["water off"]);
    let before = studio.run("document");
    let reply = say(&studio, "Mountains and a LAKE at dusk, with zeppelins");
    assert_eq!(
        reply.message.as_deref(),
        Some("Made new land: mountains. Made it dusk. Found a view of a lake.")
    );
    let marsh = say(&Studio::new(&["preset alpine"]), "a marsh").message.unwrap();
    assert!(marsh.starts_with("Made new land. "), "{marsh}");
    assert_eq!(reply.value.as_ref().unwrap()["unknown"], json!(["zeppelins"]));
    let (after, replayed) = (studio.run("document"), Studio::new(&["water off"]));
    replayed.ask(json!({ "type": "script", "text": lines_of(&reply) }));
    assert_eq!((replayed.run("document"), studio.run("get sky.preset")), (after, json!("dusk")));
    studio.run("undo");
    assert!(say(&studio, "book me a flight").error.unwrap().contains("'flight'"));
    assert_eq!(studio.run("document"), before);
}

fn lines_of(reply: &Reply) -> String {
    let lines = reply.value.as_ref().unwrap()["lines"].as_array().unwrap();
    Vec::from_iter(lines.iter().map(|line| line.as_str().unwrap())).join("\n")
}

#[test]
fn no_word_is_an_order_where_it_says_where_or_describes_an_unknown_thing() {
    let studio = Studio::new(&["preset fjord"]);
    let before = studio.0.document();
    for word in topics().iter().flat_map(|(_, words)| words).filter(|word| !word.contains(' ')) {
        for sentence in [
            format!("add sheep behind the {word} wall"),
            format!("a boat from the {word}"),
            format!("a house with a {word} roof"),
            format!("add a {word} zeppelin"),
            format!("do not add the {word}"),
        ] {
            let reply = say(&studio, &sentence);
            assert!(studio.0.document() == before && !reply.ok, "{sentence}: {}", told(&reply));
        }
    }
}

#[test]
fn rivers_cut_sculpted_land_only_by_order() {
    let studio = Studio::new(&["hide #1", "rivers off", "brush raise radius=900 at 0 0"]);
    assert!(told(&say(&studio, "a misty river")).contains("sculpted land"));
    assert_eq!(studio.number("rivers.amount"), 0.0);
    say(&studio, "more rivers");
    assert!(studio.number("rivers.amount") > 0.0);
}

#[test]
fn no_description_changes_imported_or_sculpted_land() {
    let vague = [
        "snowy mountains at sunset",
        "misty valley",
        "rugged hills with a river",
        "make it look like the Alps",
        "turn this into an island",
        "make it more dramatic",
        "make the mountains more dramatic",
        "more mountains",
        "remove the mountains",
        "higher",
        "rougher",
        "try again",
        "add a crater",
        "add a hill behind the lake",
        "flatten the ground by the lake",
        "flatten the top of the mountain",
        "flatten the land for a house",
        "flatten the land in the north",
        "flatten the land above 900 m",
        "flatten the ground here",
        "lower that hill",
        "make the lower slopes green",
        "show me the higher peaks",
        "the mountains rise above the lake",
        "plant some seeds",
        "turn the hill into a volcano",
        "replace the colours with alpine meadow",
        "replace the valley with a canyon",
        "replace the land with houses",
        "don't flatten the land",
        "the mountains are rugged",
        "mountains 3000 m high",
    ];
    let words = topics()
        .into_iter()
        .flat_map(|(_, words)| words)
        .filter(|word| !word.contains("seed") && word != "reroll");
    let sentences =
        Vec::from_iter(words.map(|word| format!("a misty {word} at dawn")).chain(vague.map(str::to_owned)));
    for studio in own_lands() {
        let land = shape(&studio);
        for sentence in &sentences {
            trying(&studio, || {
                let reply = say(&studio, sentence);
                assert!(shape(&studio) == land, "{sentence}: {}", told(&reply));
            });
        }
        let reply = say(&studio, "snowy mountains at sunset");
        assert!(told(&reply).contains("land was kept") && studio.number("material.cap_from") < 0.5);
        assert_eq!(studio.run("get sky.preset"), "dusk");
    }
}

#[test]
fn imported_or_sculpted_land_changes_as_far_as_a_sentence_asks() {
    let is_own = |land: &Terrain| land.source.is_some() || !land.strokes.is_empty();
    for studio in own_lands() {
        let land = shape(&studio);
        let after = |sentence| trying(&studio, || (say(&studio, sentence), shape(&studio)).1);
        for sentence in [
            "make the mountains taller",
            "flatten the land",
            "erode it",
            "add cliffs",
            "make the hills rougher",
        ] {
            let after = after(sentence);
            assert!(
                after != land && after.source == land.source && after.strokes == land.strokes,
                "{sentence}"
            );
        }
        for sentence in
            ["replace the land with mountains", "turn the terrain into dunes", "plains instead of mountains"]
        {
            assert!(!is_own(&after(sentence)), "{sentence}");
        }
        say(&studio, "make the mountains 3,000 m high");
        assert!((studio.number("terrain.high") - 3000.0).abs() < 0.01 && is_own(&shape(&studio)));
    }
}

#[test]
fn a_real_survey_keeps_its_heights_and_takes_true_metres() {
    let Some(studio) = with_real_files() else { return };
    studio.run("import mackay_idaho.tif resolution=129 exaggeration=2");
    let heights = studio.heights();
    for sentence in ["snowy mountains at sunset", "misty valley", "add a river", "flood it to 2,000 m"] {
        assert_eq!(say(&studio, sentence).error, None, "{sentence}");
        assert!(studio.heights() == heights, "{sentence}");
    }
    assert!((studio.run("get shore")[1].as_f64().unwrap() - 2000.0).abs() < 0.1);
    say(&studio, "raise the water by 50 m");
    assert!((studio.run("get shore")[1].as_f64().unwrap() - 2050.0).abs() < 0.1);
}

#[test]
fn no_action_of_a_model_changes_imported_or_sculpted_land_unasked() {
    for studio in own_lands() {
        let land = shape(&studio);
        for (topic, _) in topics() {
            for change in ["add", "remove", "more", "higher", "smaller"] {
                trying(&studio, || {
                    say_with_model(&studio, "surprise my aunt", &[[&topic, change]]);
                    assert!(shape(&studio) == land, "{change} {topic}");
                });
            }
        }
        // Leave to stretch the land is none to replace it.
        say_with_model(&studio, "make the mountains taller", &[["island", "add"], ["night", "add"]]);
        let mut taller = shape(&studio);
        assert!(
            std::mem::replace(&mut taller.basis.height, land.basis.height) > land.basis.height
                && taller == land
        );
        assert_eq!(studio.run("get sky.preset"), "night");
    }
}

#[test]
fn a_model_cannot_order_a_place_or_lose_a_number() {
    let studio = Studio::new(&["preset fjord"]);
    let before = studio.0.document();
    for (sentence, action) in [
        ("add sheep on the hills", ["hills", "add"]),
        ("show the goats on the hills", ["mountains", "add"]),
        ("add a boat on the water", ["flood", "add"]),
        ("a house with a green roof", ["green", "add"]),
    ] {
        say_with_model(&studio, sentence, &[action]);
        assert!(studio.0.document() == before, "{sentence}");
    }
    say_with_model(&studio, "flood it to 600 m", &[["water", "higher"]]);
    assert_eq!(studio.0.document().water().unwrap().level, burysu_scene::Level::Metres(600.0));
    let fog = studio.number("sky.fog_density");
    say_with_model(&studio, "more fog", &[["fog", "remove"]]);
    assert!(studio.number("sky.fog_density") > fog);
    // Words that only the model knows still work.
    say_with_model(&studio, "obliterate the trees", &[["trees", "remove"]]);
    assert_eq!(studio.number("plants.density"), 0.0);
}

#[test]
fn every_topic_can_be_added_and_removed() {
    let studio = Studio::on_a_floor(&["water level=0.2", "remember camera 1", "remember camera 2"]);
    for (topic, _) in topics() {
        for change in ["add", "remove"] {
            let reply = trying(&studio, || say_with_model(&studio, "", &[[&topic, change]]));
            // A line that the console refuses is an error of another kind.
            let is_refused =
                reply.error.as_ref().is_some_and(|error| error.starts_with("nothing was changed"));
            assert!(reply.ok || is_refused, "{change} {topic}: {}", told(&reply));
            assert!(reply.ok || change == "remove" || ADD_NOTHING.contains(&topic.as_str()), "{topic}");
        }
    }
}

#[test]
fn every_line_that_fits_land_to_a_description_runs() {
    let studio = Studio::on_a_floor(&["water level=0.2"]);
    let texts = include_str!("../../../muse/src/english/lands.rs").split('"').skip(1).step_by(2);
    let is_script = |text: &&str| text.contains('=') || text.ends_with(" off");
    let lines = Vec::from_iter(texts.filter(is_script).flat_map(|script| script.split("; ")));
    assert!(lines.len() > 60);
    for line in lines {
        let reply = trying(&studio, || studio.reply(line));
        assert!(reply.ok, "{line}: {}", told(&reply));
    }
}

/// The topics that can only be adjusted or named as a place, or that need imported land.
const ADD_NOTHING: [&str; 12] = [
    "detail",
    "land",
    "snow line",
    "tree line",
    "air",
    "visibility",
    "lighting",
    "sky",
    "exposure",
    "camera",
    "thing",
    "middle",
];

#[test]
fn any_jumble_of_known_words_does_just_what_its_lines_do_or_says_why_not() {
    let topics = topics();
    let names =
        topics.iter().skip_while(|(name, _)| name != "desert").take_while(|(name, _)| name != "orbit");
    let others =
        "no more less much it the and but red glass bigger lower two keep too light on with sphere 40%";
    let words =
        Vec::from_iter(names.map(|(name, _)| name.as_str()).chain(others.split(' ').cycle().take(100)));
    let (studio, mut counts) = (Studio::on_a_floor(&[]), [0, 0]);
    for case in 0..200usize {
        let word =
            |place: usize| words[(case * 7919 + place * place * 104_729 + case * place * 31) % words.len()];
        let sentence = Vec::from_iter((1..6).map(word)).join(" ");
        studio.run("select none");
        let before = studio.0.document();
        let (reply, after) = trying(&studio, || (say(&studio, &sentence), studio.0.document()));
        counts[usize::from(reply.ok)] += 1;
        if let Some(error) = &reply.error {
            assert!(after == before && error.starts_with("nothing was changed; "), "{sentence}: {error}");
        } else {
            let script = json!({ "type": "script", "text": lines_of(&reply) });
            let replayed = trying(&studio, || (studio.ask(script), studio.0.document()).1);
            assert!(replayed == after, "{sentence}: {}", lines_of(&reply));
        }
    }
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?} were refused and done");
}
