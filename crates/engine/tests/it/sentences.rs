use burysu_engine::{Reply, Request};
use pollster::block_on;
use serde_json::{Value, json};

use crate::Studio;

fn say(studio: &Studio, text: &str) -> Reply {
    block_on(studio.0.request(Request::Prompt { text: text.to_owned(), advice: None }))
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
        studio.ask(json!({ "type": "script", "text": format!("select none\n{}", setup.replace(';', "\n")) }));
        let tests = Vec::from_iter(checks.split(';').map(|check| {
            Vec::from_iter(check.split(" or ").map(|test| Vec::from_iter(test.split_whitespace())))
        }));
        let value = |test: &Vec<&str>| {
            test.iter().find(|word| word.contains('.')).map_or(Value::Null, |path| read(&studio, path))
        };
        let (document, before) = (
            studio.0.document(),
            Vec::from_iter(tests.iter().map(|any| Vec::from_iter(any.iter().map(value)))),
        );
        say(&studio, sentence);
        let holds = |(test, before): (&Vec<&str>, &Value)| {
            let (now, has) = (value(test), |kind| {
                studio.0.document().objects().iter().any(|object| object.kind().word() == kind)
            });
            match test[..] {
                ["same"] => studio.0.document() == document,
                ["has", kind] => has(kind),
                ["lacks", kind] => !has(kind),
                ["kept", _] => now == *before,
                ["up", _] => now.as_f64() > before.as_f64(),
                ["down", _] => now.is_number() && now.as_f64() < before.as_f64(),
                [_, ">", bound] => now.as_f64() > bound.parse().ok(),
                [_, "<", bound] => now.is_number() && now.as_f64() < bound.parse().ok(),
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

/// The sentences are model-labelled, and were written without sight of the parser. Do not tune on them.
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
fn a_sentence_is_one_step_that_shows_its_lines_and_nonsense_changes_nothing() {
    let studio = Studio::new(&[]);
    let before = studio.run("document");
    let reply = say(&studio, "Mountains and a LAKE at dusk, with zeppelins");
    assert_eq!(reply.value.as_ref().unwrap()["unknown"], json!(["zeppelins"]));
    let (after, replayed) = (studio.run("document"), Studio::new(&[]));
    replayed.ask(json!({ "type": "script", "text": reply.message }));
    assert_eq!((replayed.run("document"), studio.run("get sky.preset")), (after, json!("dusk")));
    studio.run("undo");
    assert!(say(&studio, "book me a flight").error.unwrap().contains("'flight'"));
    assert_eq!(studio.run("document"), before);
}

#[test]
fn any_jumble_of_known_words_is_granted_or_refused_whole() {
    let reference = burysu_muse::reference();
    let topics = reference
        .lines()
        .skip_while(|line| !line.starts_with("| ground |"))
        .filter_map(|row| row.split(" | ").nth(1));
    let words = Vec::from_iter(
        topics.chain(
            "no more less much it the and but red glass bigger lower two keep too light"
                .split(' ')
                .cycle()
                .take(96),
        ),
    );
    let studio = Studio::on_a_floor(&[]);
    for case in 0..60usize {
        let sentence =
            Vec::from_iter((1..6).map(|place| {
                words[(case * 7919 + place * place * 104_729 + case * place * 31) % words.len()]
            }))
            .join(" ");
        let (before, reply) = (studio.0.document(), say(&studio, &sentence));
        assert!(reply.ok || studio.0.document() == before, "{sentence}");
    }
}
