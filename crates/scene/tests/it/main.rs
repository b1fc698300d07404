mod archives;
mod files;
mod history;
mod sharing;

use burysu_scene::{
    Body, Brush, Command, Group, ItemId, Kind, List, ListDeclaration, ObjectId, ObjectKind, Stroke,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Mostly legal commands, with some that must be refused.
fn commands() -> impl Strategy<Value = Vec<Command>> {
    let set = (prop::sample::select(Group::ALL), any::<prop::sample::Index>(), -0.05..1.05f64).prop_map(
        |(group, index, share)| {
            let parameter = index.get(group.parameters());
            let number = parameter.range[0] + share * (parameter.range[1] - parameter.range[0]);
            let value: Value = match parameter.kind {
                Kind::Number => json!(number),
                Kind::Level if share > 0.5 => json!(format!("{}m", share * 300.0)),
                Kind::Level => json!(share),
                Kind::Integer => json!(number.round()),
                Kind::Toggle => json!(share > 0.5),
                Kind::Choice => {
                    json!(parameter.options.get((share * parameter.options.len() as f64) as usize))
                }
                Kind::Mask | Kind::Feature => json!(10 + (share * 4.0) as u32),
                Kind::Moment => json!(null),
                Kind::Colour => json!(format!("#{:06x}", (share * f64::from(0xff_ffff)) as u32)),
            };
            Command::set(group, [(parameter.name, value)])
        },
    );
    let points = || {
        prop::collection::vec(
            any::<[i16; 2]>().prop_map(|point| point.map(|metres| f32::from(metres) / 7.0)),
            0..4,
        )
    };
    let stroke = |points| Stroke {
        brush: Brush::Carve,
        item: None,
        radius: 33.3,
        strength: 0.7,
        points,
        algorithm: Stroke::ALGORITHM,
    };
    let object = || (0..5u32).prop_map(ObjectId);
    let item = || (1..15u32).prop_map(ItemId);
    let command = prop_oneof![
        8 => set.clone(),
        4 => (set, object()).prop_map(|(set, id)| match set {
            Command::Set { group, values, .. } => Command::Set { group, object: Some(id), values },
            other => other,
        }),
        2 => prop::sample::select(ObjectKind::WORDS).prop_filter_map("a model needs a file", |word| {
            let body = Body::plain(ObjectKind::from_word(word)?)?;
            Some(Command::Add { name: word.to_owned(), place: Default::default(), body, assets: Vec::new() })
        }),
        1 => prop::sample::select(Group::ALL).prop_map(|group| Command::Reset { group, object: None }),
        1 => points().prop_map(move |points| Command::Paint { object: None, stroke: stroke(points), before_drainage: false }),
        3 => (prop::sample::select(&List::ALL[..]), any::<prop::sample::Index>()).prop_map(|(list, index)| {
            let kind = index.get(&ListDeclaration::of(list).kinds).word.to_owned();
            Command::AddItem { object: None, list, kind, name: None }
        }),
        3 => (item(), prop::sample::select(&["mask", "with", "of"][..]), item()).prop_map(|(item, name, mask)| {
            Command::SetItem { object: None, item, values: [(name.to_owned(), json!(mask))].into_iter().collect() }
        }),
        1 => (item(), 0..7usize).prop_map(|(item, position)| Command::MoveItem { object: None, item, position }),
        1 => item().prop_map(|item| Command::RemoveItem { object: None, item }),
        1 => points().prop_map(|points| Command::ExtendStroke { object: None, points }),
        1 => object().prop_map(|object| Command::Remove { object }),
        1 => (object(), ".{0,8}").prop_map(|(object, name)| Command::Rename { object, name }),
    ];
    prop::collection::vec(command, 1..40)
}
