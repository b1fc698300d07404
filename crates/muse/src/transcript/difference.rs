//! Finds commands that turn one document into another, and tries them before trusting them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use burysu_scene::{
    AssetId, Body, Command, Document, Editor, Group, MEMORY_SLOTS, MaskSource, Object, ObjectId, ObjectKind,
    Remembered, Water,
};
use serde_json::{Map, Value, json};

use super::list_difference;
use super::spelling::blank_object;
use crate::framing::LandIdentity;

/// Ids that were given out and lost within one step, as in a Lab, are used up again one by one.
const MOST_SKIPPED_IDS: u32 = 16;

/// A group of an object or of the scene, and the values that it is to have.
type Goal = (Group, Option<ObjectId>, Map<String, Value>);

/// They begin with [`Command::Open`] if no edits lead there.
pub fn between(before: &Arc<Document>, after: &Document) -> Vec<Command> {
    let afresh = || {
        let mut attempt = Attempt::default();
        attempt.commands.push(Command::Open { document: Box::default() });
        attempt.reach(after)
    };
    let onward = Attempt { editor: Editor::of(before.clone()), commands: Vec::new() }.reach(after);
    onward.or_else(afresh).unwrap_or_else(|| vec![Command::Open { document: Box::new(after.clone()) }])
}

#[derive(Default)]
struct Attempt {
    editor: Editor,
    commands: Vec<Command>,
}

impl Attempt {
    fn apply(&mut self, commands: Vec<Command>) -> Option<()> {
        if !commands.is_empty() {
            self.editor.apply(&commands, None).ok()?;
            self.commands.extend(commands);
        }
        Some(())
    }

    fn reach(mut self, goal: &Document) -> Option<Vec<Command>> {
        let start = self.editor.document().clone();
        self.apply(releases(&start, goal))?;
        self.apply(additions_and_removals(&start, goal)?)?;
        let present = self.editor.document().clone();
        let changed = present.objects().iter().zip(goal.objects()).filter(|(own, wanted)| own != wanted);
        // Each batch copies the document, so only new items, which must exist to be compared, end one.
        let mut commands = Vec::new();
        let mut arrangement = Vec::new();
        let mut goals = Vec::new();
        let mut locks = Vec::new();
        for (own, wanted) in changed {
            // A locked object takes no change, so it is freed first and locked last.
            commands.extend(own.place.locked.then(|| lock(own.id, false)));
            locks.extend(wanted.place.locked.then(|| lock(own.id, true)));
            let is_one_of_many = wanted.kind() == ObjectKind::Layer || wanted.kind().is_feature();
            let whose = (!goal.is_fixed(wanted) || is_one_of_many).then_some(wanted.id);
            if let (Body::Terrain(before), Body::Terrain(wanted)) = (&own.body, &wanted.body) {
                commands.extend(list_difference::additions(before, wanted, whose)?);
                if before.next_item != wanted.next_item {
                    self.apply(std::mem::take(&mut commands))?;
                }
                let added = self.editor.document().terrain_at(whose).ok()?;
                arrangement.extend(list_difference::arrangement(added, wanted, whose));
                commands.extend(list_difference::changes(added, wanted, whose, goal)?);
            }
            commands.extend(non_parameter_changes(own, wanted, whose, goal)?);
            for &group in Group::ALL.iter().filter(|&&group| goal.has(wanted, group) && !group.is_operation())
            {
                let whose = whose.or((group == Group::Place).then_some(wanted.id));
                let mut values = goal.values(group, whose).ok()?;
                values.shift_remove("locked");
                goals.push((group, whose, values));
            }
        }
        self.apply(commands)?;
        self.settle(&goals)?;
        self.apply(arrangement)?;
        self.apply(locks)?;
        self.remember(goal)?;
        let scene =
            [Group::Sky, Group::Tone, Group::Map, Group::Contours, Group::Time, Group::Flight, Group::Camera];
        self.settle(&scene.map(|group| (group, None, goal.values(group, None).unwrap_or_default())))?;
        // New land picks a new view, unless a line after it says where the camera is.
        let sets_camera = matches!(self.commands.last(), Some(Command::Set { group: Group::Camera, .. }));
        if LandIdentity::of(start.terrain()) != LandIdentity::of(goal.terrain()) && !sets_camera {
            self.apply(vec![Command::set_camera(goal.camera())])?;
        }
        (**self.editor.document() == *goal).then_some(self.commands)
    }

    /// A preset brings other values with it and is lost to any edit, so it is tried before the rest and after.
    fn settle(&mut self, goals: &[Goal]) -> Option<()> {
        let rounds: [fn(&str, &Value) -> bool; 3] = [
            |name, value| matches!(name, "preset" | "stuff") && value != "custom",
            |name, _| name != "preset",
            |name, _| name == "preset",
        ];
        for is_due in rounds {
            let mut commands = Vec::new();
            for (group, object, wanted) in goals {
                let own = self.editor.document().values(*group, *object).ok()?;
                let mut values = wanted.clone();
                values.retain(|name, value| own[name] != *value && is_due(name, value));
                if *group == Group::Camera && !values.is_empty() {
                    values.extend(["shot", "heading"].map(|name| (name.to_owned(), wanted[name].clone())));
                }
                // A true sun is set whole, or not at all.
                let sun = ["time", "latitude", "longitude", "sun_azimuth", "sun_elevation"];
                let is_true_sun = *group == Group::Sky && !wanted["time"].is_null();
                if is_true_sun && sun.iter().any(|name| values.contains_key(*name)) {
                    values.extend(sun.map(|name| (name.to_owned(), wanted[name].clone())));
                }
                commands.extend((!values.is_empty()).then_some(Command::Set {
                    group: *group,
                    object: *object,
                    values,
                }));
            }
            self.apply(commands)?;
        }
        Some(())
    }

    fn remember(&mut self, goal: &Document) -> Option<()> {
        let held = |document: &Document, what, slot| match what {
            Remembered::Camera => json!(document.memory().cameras.get(&slot)),
            Remembered::Sky => json!(document.memory().skies.get(&slot)),
        };
        for slot in (1..=MEMORY_SLOTS)
            .filter(|_| self.editor.document().memory() != goal.memory())
            .collect::<Vec<_>>()
        {
            for (what, group) in [(Remembered::Camera, Group::Camera), (Remembered::Sky, Group::Sky)] {
                match held(goal, what, slot) {
                    wanted if wanted == held(self.editor.document(), what, slot) => {}
                    Value::Object(values) => {
                        self.settle(&[(group, None, values)])?;
                        self.apply(vec![Command::Remember { what, slot }])?;
                    }
                    _ => self.apply(vec![Command::Forget { what, slot }])?,
                }
            }
        }
        Some(())
    }
}

fn lock(object: ObjectId, is_locked: bool) -> Command {
    let values = Map::from_iter([("locked".to_owned(), is_locked.into())]);
    Command::Set { group: Group::Place, object: Some(object), values }
}

/// Has masks and layers let go of the features that are to be removed.
fn releases(start: &Document, goal: &Document) -> Vec<Command> {
    let is_gone = |feature: Option<ObjectId>| feature.is_some_and(|id| goal.object(id).is_err());
    let none = |name: &str| Map::from_iter([(name.to_owned(), Value::Null)]);
    let masks = start.terrain().masks.iter().filter_map(|mask| match mask.kind {
        MaskSource::Shape(shape) if is_gone(shape.of) => Some(match goal.terrain().mask(mask.id) {
            Some(_) => Command::SetItem { object: None, item: mask.id, values: none("of") },
            None => Command::RemoveItem { object: None, item: mask.id },
        }),
        _ => None,
    });
    let layers = start.objects_of(ObjectKind::Layer).filter_map(|object| match &object.body {
        Body::Layer(layer) if is_gone(layer.rules.along) => {
            Some(Command::Set { group: Group::Layer, object: Some(object.id), values: none("along") })
        }
        _ => None,
    });
    masks.chain(layers).collect()
}

/// Removes and adds objects, so that both documents list the same ids.
fn additions_and_removals(start: &Document, goal: &Document) -> Option<Vec<Command>> {
    let wanted = BTreeMap::from_iter(goal.objects().iter().map(|object| (object.id.0, object)));
    let mut commands = Vec::new();
    for gone in start.objects().iter().rev().filter(|object| !wanted.contains_key(&object.id.0)) {
        commands.extend(gone.place.locked.then(|| lock(gone.id, false)));
        commands.push(Command::Remove { object: gone.id });
    }
    let ids = start.next_id().0..goal.next_id().0;
    if ids.len() > wanted.range(ids.start..).count() + MOST_SKIPPED_IDS as usize {
        return None;
    }
    // Copies of a model share its files, which are spelled out only once.
    let staying = start.objects().iter().filter(|object| wanted.contains_key(&object.id.0));
    let mut held =
        staying.flat_map(|object| start.assets_of(object)).map(|asset| asset.id().clone()).collect();
    for id in ids {
        match wanted.get(&id) {
            Some(object) => commands.push(addition(object, goal, &mut held)?),
            None => {
                commands.extend([blank_object(ObjectKind::Cube)?, Command::Remove { object: ObjectId(id) }])
            }
        }
    }
    Some(commands)
}

fn addition(object: &Object, goal: &Document, held: &mut BTreeSet<AssetId>) -> Option<Command> {
    let mut assets = goal.assets_of(object);
    // No line changes what a layer stands on, or a pool's unused level.
    let is_settable = match &object.body {
        Body::Layer(layer) => layer.on.is_none(),
        Body::Pool { water } => water.level == Water::default().level,
        // One line then holds all its points and values.
        body => body.points().is_none_or(<[_]>::is_empty),
    };
    if assets.is_empty() && is_settable {
        return blank_object(object.kind());
    }
    assets.retain(|asset| held.insert(asset.id().clone()));
    Some(Command::Add { name: object.name.clone(), place: object.place, body: object.body.clone(), assets })
}

/// For all of an object but its parameters.
fn non_parameter_changes(
    own: &Object,
    wanted: &Object,
    object: Option<ObjectId>,
    goal: &Document,
) -> Option<Vec<Command>> {
    let mut commands = Vec::new();
    if own.name != wanted.name {
        commands.push(Command::Rename { object: wanted.id, name: wanted.name.clone() });
    }
    if let Some(points) = wanted.body.points().filter(|&points| Some(points) != own.body.points()) {
        commands.push(Command::SetPoints { object: wanted.id, points: points.to_vec() });
    }
    if let (Body::Terrain(own), Body::Terrain(wanted)) = (&own.body, &wanted.body)
        && own.source != wanted.source
    {
        commands.push(match &wanted.source {
            Some(source) => {
                Command::Import { object, source: source.clone(), grid: goal.asset(&source.grid)?.clone() }
            }
            None => Command::DropImport { object },
        });
    }
    // The strokes of a removed item go with it.
    let mut staying = own.body.strokes().to_vec();
    if let Body::Terrain(terrain) = &wanted.body {
        staying.retain(|stroke| stroke.item.is_none_or(|item| terrain.item(item).is_ok()));
    }
    let strokes = wanted.body.strokes().strip_prefix(&staying[..]).unwrap_or_else(|| {
        commands.push(Command::ClearStrokes { object, only: None, item: None });
        wanted.body.strokes()
    });
    commands.extend(strokes.iter().map(|stroke| Command::Paint {
        object,
        stroke: (**stroke).clone(),
        before_drainage: false,
    }));
    Some(commands)
}
