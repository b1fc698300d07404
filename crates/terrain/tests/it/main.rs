mod drainage;
mod earthworks;
mod fine_ground;
mod ground;
mod landforms;
mod masks;
mod pits;
mod refining;
mod stack;
mod stages;
mod subdivision;
mod weathering;

use burysu_scene::Terrain;
use burysu_terrain::{Ground, Heightfield};
use serde_json::{Value, json};

/// A terrain of 129 samples, with these groups' values over the defaults.
fn terrain(mut groups: Value) -> Terrain {
    if groups["terrain"]["resolution"].is_null() {
        groups["terrain"]["resolution"] = json!(129);
    }
    serde_json::from_value(groups).unwrap()
}

/// Stages or masks, numbered from `first`.
fn items(first: u32, kinds: &[(&str, Value)]) -> Value {
    let item = |(id, (kind, values)): (u32, &(&str, Value))| json!({ "id": id, "name": kind, "kind": kind, "values": values });
    (first..).zip(kinds).map(item).collect()
}

fn ground(groups: Value) -> Ground {
    burysu_terrain::finished(&terrain(groups), &[]).unwrap()
}

fn land(groups: Value) -> Heightfield {
    ground(groups).land
}

fn mean(values: impl IntoIterator<Item = f32>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    sum / count
}

fn changes<'a>(before: &'a Heightfield, after: &'a Heightfield) -> impl Iterator<Item = f32> + 'a {
    before.heights.iter().zip(&after.heights).map(|(before, after)| after - before)
}

fn mean_gap(one: &Heightfield, other: &Heightfield) -> f64 {
    mean(changes(one, other).map(f32::abs))
}
