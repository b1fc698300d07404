//! What each release offered and stored still works. The files in `frozen/` are never changed.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::{Folder, burysu};

const STAGES_IN_1: [&str; 4] = ["drainage", "bedding", "gullies", "erosion"];

const FORMATS: [u32; 2] = [1, 2];

fn frozen(format: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../frozen/{format}")).join(name)
}

fn frozen_json(format: u32, name: &str) -> Value {
    serde_json::from_slice(&fs::read(frozen(format, name)).unwrap()).unwrap()
}

/// A folder with a format's files, and the inputs that it shares with the first.
fn folder_of(format: u32) -> Folder {
    let folder = Folder(tempfile::TempDir::new().unwrap());
    let inputs = ["land.asc", "tent.gltf", "points.csv"].map(|name| frozen(1, name));
    for path in fs::read_dir(frozen(format, "")).unwrap().map(|entry| entry.unwrap().path()).chain(inputs) {
        fs::copy(&path, folder.0.path().join(path.file_name().unwrap())).unwrap();
    }
    folder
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

fn assert_open_whole(format: u32, then: &Value, names: &[&str]) {
    let folder = folder_of(format);
    for name in names {
        let (code, replies, errors) = folder.run(&format!("run {name}"), &["document"]);
        assert_eq!(code, 0, "{errors}");
        assert_eq!(loss(then, &replies.as_array().unwrap().last().unwrap()["value"], false), None, "{name}");
    }
}

#[test]
fn documents_pictures_and_transcripts_of_format_1_open_whole() {
    let mut then = frozen_json(1, "everything.burysu");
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
    assert_open_whole(1, &then, &["everything.burysu", "everything.png", "everything.muse"]);
}

#[test]
fn documents_pictures_and_transcripts_of_format_2_open_whole() {
    let names = ["everything.burysu", "everything.json", "everything.png", "everything.muse"];
    assert_open_whole(2, &frozen_json(2, "everything.json"), &names);
    // The transcript above opens a document in one step. This one builds a like scene, line by line.
    assert_open_whole(2, &frozen_json(2, "typed.json"), &["typed.muse"]);
}

/// If this fails, give what was changed a new `algorithm` version, which saved scenes do not take.
#[test]
fn saved_scenes_of_format_2_keep_their_land() {
    let folder = folder_of(2);
    for (name, then) in frozen_json(2, "heights.json").as_object().unwrap() {
        let export = format!("export {name} --target heightmap --size {} -o {name}.r32", then["size"]);
        let (code, _, errors) = folder.run(&export, &[]);
        assert_eq!(code, 0, "{errors}");
        let number = |value: &Value| value.as_f64().unwrap();
        let heights: Vec<f32> = bytemuck::pod_collect_to_vec(&folder.read(&format!("{name}.r32")));
        let now = Vec::from_iter(heights.into_iter().step_by(number(&then["step"]) as usize));
        let expected = then["heights"].as_array().unwrap();
        assert_eq!(now.len(), expected.len(), "{name}");
        for (index, (now, then)) in now.into_iter().zip(expected.iter().map(number)).enumerate() {
            assert!(
                (f64::from(now) - then).abs() < 0.05,
                "{name}: sample {index} was {then} m, and is {now} m"
            );
        }
    }
}

#[test]
fn every_console_word_still_runs() {
    for format in FORMATS {
        let (code, _, errors) = folder_of(format).run("run words.muse", &["transcript"]);
        assert_eq!(code, 0, "format {format}: {errors}");
    }
}

/// What the engine sends may gain fields and must lose none, which is the reverse of what it requires.
fn with_sent_fields(mut schema: Value) -> Value {
    for sent in ["State", "Event", "ObjectEntry", "Overlay", "Gizmo", "Parameter"] {
        let text = schema["$defs"][sent].to_string().replace("\"required\"", "\"always_sent\"");
        schema["$defs"][sent] = serde_json::from_str(&text).unwrap();
    }
    // So may the schema's own list of types.
    schema["always_sent"] = schema.as_object_mut().unwrap().shift_remove("required").unwrap();
    schema
}

/// The schema of 1.0, with the changes that the changelog lists.
fn amended_schema_of_1() -> Value {
    let mut then = frozen_json(1, "schema.json");
    // New layers take the second placement algorithm. The first is still accepted, and saved layers name it.
    for (place, newest) in [
        ("/$defs/Body/oneOf/12/properties/layer/default/algorithm", Value::from(2)),
        ("/$defs/Object/oneOf/12/properties/layer/default/algorithm", 2.into()),
        ("/$defs/Rules/properties/algorithm/maximum", 2.0.into()),
        ("/groups/layer/defaults/algorithm", 2.into()),
        // Likewise new landforms and erosion.
        ("/$defs/Body/oneOf/0/properties/landform/default/algorithm", 2.into()),
        ("/$defs/Object/oneOf/0/properties/landform/default/algorithm", 2.into()),
        ("/$defs/Landform/properties/algorithm/maximum", 2.0.into()),
        ("/groups/landform/defaults/algorithm", 2.into()),
        ("/groups/landform/parameters/7/range/1", 2.0.into()),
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
    then
}

#[test]
fn the_schema_only_grows() {
    let now = with_sent_fields(Folder::new().run("schema", &[]).1);
    let renamed = serde_json::from_str(&now.to_string().replace("sun_azimuth", "x")).unwrap();
    for then in [amended_schema_of_1(), frozen_json(2, "schema.json")].map(with_sent_fields) {
        assert_eq!(loss(&then, &now, true), None);
        assert!(loss(&then, &renamed, true).is_some());
    }
}

#[test]
fn every_verb_keeps_its_flags() {
    let lists = FORMATS.map(|format| fs::read_to_string(frozen(format, "flags.txt")).unwrap());
    for line in lists.iter().flat_map(|list| list.lines()) {
        let mut words = line.split(' ');
        let help = burysu().args([words.next().unwrap(), "--help"]).output().unwrap();
        let help = String::from_utf8(help.stdout).unwrap();
        let offered = Vec::from_iter(help.split([' ', ',', '\n']));
        assert_eq!(Vec::from_iter(words.filter(|flag| !offered.contains(flag))), [""; 0], "{line}");
    }
}
