//! What each release offered and stored still works. The files in `frozen/` are never changed.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::{Folder, burysu};

const STAGES_IN_1: [&str; 4] = ["drainage", "bedding", "gullies", "erosion"];

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../frozen/1").join(name)
}

fn frozen_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(frozen(name)).unwrap()).unwrap()
}

/// Where `now` lacks something of `then`. It may have more keys, and in a schema more choices.
fn loss(then: &Value, now: &Value, is_schema: bool) -> Option<String> {
    const PROSE: [&str; 4] = ["description", "help", "title", "slider"];
    match (then, now) {
        // A number may have become a level, which also takes metres.
        (Value::Object(then_keys), _)
            if is_schema && !then_keys.contains_key("anyOf") && now["anyOf"].is_array() =>
        {
            loss(then, &now["anyOf"][0], true)
        }
        _ if is_schema && then == "number" && now == "level" => None,
        (Value::Object(then), Value::Object(now)) => then.iter().find_map(|(key, value)| {
            let now = now.get(key).unwrap_or(&Value::Null);
            let fault = match key.as_str() {
                _ if is_schema && PROSE.contains(&key.as_str()) && !value.is_object() => None,
                "required" if is_schema => loss(now, value, true),
                _ => loss(value, now, is_schema),
            };
            fault.map(|fault| format!(".{key}{fault}"))
        }),
        (Value::Array(then), Value::Array(now)) if is_schema => {
            let is_lost = |item: &&Value| now.iter().all(|other| loss(item, other, true).is_some());
            then.iter().find(is_lost).map(|item| format!(" lost {item}"))
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            (then.iter().zip(now).enumerate())
                .find_map(|(index, (then, now))| Some(format!("[{index}]{}", loss(then, now, false)?)))
        }
        _ => (then != now).then(|| format!(" was {then}, and is {now}")),
    }
}

#[test]
fn documents_pictures_and_transcripts_open_whole() {
    let (folder, mut then) = (Folder::new(), frozen_json("everything.burysu"));
    // Its survey starts at 100 m and is exaggerated by 1.5, so the sea that was drawn at 130 m lies at a true 120 m.
    assert_eq!(then["objects"][1]["water"]["level"], "130m");
    (then["version"], then["objects"][1]["water"]["level"]) = (2.into(), "120m".into());
    // Each terrain's four stages are now items of its list, with the values that they had.
    for terrain in
        then["objects"].as_array_mut().unwrap().iter_mut().filter(|object| object["kind"] == "terrain")
    {
        let [drainage, bedding, gullies, erosion] = STAGES_IN_1.map(|kind| {
            json!({ "kind": kind, "values": terrain.as_object_mut().unwrap().shift_remove(kind).unwrap() })
        });
        let sculpt = json!({ "kind": "sculpt" });
        terrain["stages"] = json!([sculpt, drainage, sculpt, bedding, gullies, erosion]);
    }
    for name in ["everything.burysu", "everything.png", "everything.muse"] {
        fs::copy(frozen(name), folder.0.path().join(name)).unwrap();
        let (code, replies, errors) = folder.run(&format!("run {name}"), &["document"]);
        assert_eq!(code, 0, "{errors}");
        assert_eq!(loss(&then, &replies.as_array().unwrap().last().unwrap()["value"], false), None, "{name}");
    }
}

#[test]
fn every_console_word_still_runs() {
    let folder = Folder::new();
    for name in ["words.muse", "land.asc", "tent.gltf", "points.csv"] {
        fs::copy(frozen(name), folder.0.path().join(name)).unwrap();
    }
    let (code, _, errors) = folder.run("run words.muse", &[]);
    assert_eq!(code, 0, "{errors}");
}

#[test]
fn the_schema_only_grows() {
    let [mut then, now] =
        [frozen_json("schema.json"), Folder::new().run("schema", &[]).1].map(|mut schema| {
            // What the engine sends may gain fields and must lose none, which is the reverse of what it requires.
            for sent in ["State", "Event", "ObjectEntry", "Overlay", "Gizmo", "Parameter"] {
                let text = schema["$defs"][sent].to_string().replace("\"required\"", "\"always_sent\"");
                schema["$defs"][sent] = serde_json::from_str(&text).unwrap();
            }
            // So may the schema's own list of types.
            schema["always_sent"] = schema.as_object_mut().unwrap().shift_remove("required").unwrap();
            schema
        });
    // New layers take the second placement algorithm. The first is still accepted, and saved layers name it.
    for (place, newest) in [
        ("/$defs/Body/oneOf/12/properties/layer/default/algorithm", Value::from(2)),
        ("/$defs/Object/oneOf/12/properties/layer/default/algorithm", 2.into()),
        ("/$defs/Rules/properties/algorithm/maximum", 2.0.into()),
        ("/groups/layer/defaults/algorithm", 2.into()),
        // Likewise new erosion.
        ("/groups/erosion/defaults/algorithm", 2.into()),
        ("/groups/erosion/parameters/3/range/1", 2.0.into()),
    ] {
        *then.pointer_mut(place).unwrap() = newest;
    }
    // The changelog's one break of the layout: these are no longer fields of a terrain. They remain under `groups`.
    for stage in STAGES_IN_1 {
        for body in ["Body", "Object"] {
            then["$defs"][body]["oneOf"][0]["properties"]
                .as_object_mut()
                .unwrap()
                .shift_remove(stage)
                .unwrap();
        }
        then["$defs"]
            .as_object_mut()
            .unwrap()
            .shift_remove(&(stage[..1].to_uppercase() + &stage[1..]))
            .unwrap();
    }
    assert_eq!(loss(&then, &now, true), None);
    assert!(
        loss(&then, &serde_json::from_str(&now.to_string().replace("sun_azimuth", "x")).unwrap(), true)
            .is_some()
    );
}

#[test]
fn every_verb_keeps_its_flags() {
    for line in fs::read_to_string(frozen("flags.txt")).unwrap().lines() {
        let mut words = line.split(' ');
        let help = burysu().args([words.next().unwrap(), "--help"]).output().unwrap();
        let help = String::from_utf8(help.stdout).unwrap();
        let offered = Vec::from_iter(help.split([' ', ',', '\n']));
        assert_eq!(Vec::from_iter(words.filter(|flag| !offered.contains(flag))), [""; 0], "{line}");
    }
}
