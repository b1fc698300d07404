//! Brings the JSON of a version 1 terrain, whose stages were fields in a fixed order, to today's layout.

use serde_json::{Map, Value, json};

/// The id, name and kind of each stage that version 1 ran, after one for strokes before drainage.
const STAGES: [(u32, &str, &str); 6] = [
    (1, "Rough strokes", "sculpt"),
    (2, "Drainage", "drainage"),
    (STROKES, "Fine strokes", "sculpt"),
    (4, "Bedding", "bedding"),
    (5, "Gullies", "gullies"),
    (6, "Erosion", "erosion"),
];
const STROKES: u32 = 3;

/// Does nothing to a terrain that has its list already.
pub(crate) fn list_stages(terrain: &mut Map<String, Value>) {
    if terrain.contains_key("stages") {
        return;
    }
    let stages = STAGES.map(|(id, name, kind)| {
        let values = terrain.shift_remove(kind).unwrap_or_else(|| json!({}));
        json!({ "id": id, "name": name, "kind": kind, "values": values })
    });
    terrain.insert("stages".to_owned(), json!(stages));
    let strokes = terrain.get_mut("strokes").and_then(Value::as_array_mut).into_iter().flatten();
    for stroke in strokes.filter_map(Value::as_object_mut) {
        if !matches!(stroke.get("brush").and_then(Value::as_str), Some("sow" | "thin")) {
            stroke.entry("item").or_insert(STROKES.into());
        }
    }
}
