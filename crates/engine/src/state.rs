//! The document without its bulk: what controls show.

use std::collections::BTreeMap;

use burysu_scene::{
    AnyItem, Body, BooleanGroups, Canvas, Editor, Exaggeration, Group, ItemEntry, ItemId, List, MEMORY_SLOTS,
    Object, ObjectId, ObjectKind, Revision, Source,
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct State {
    /// Each group's values by its word: those of the first selected object that has the group, or else of the scene,
    /// the main terrain or the sea. A group that none of these has is left out.
    pub groups: Map<String, Value>,
    /// The selected objects that have each group, by its word.
    pub owners: BTreeMap<String, Vec<ObjectId>>,
    pub objects: Vec<ObjectEntry>,
    pub selection: Vec<ObjectId>,
    /// The lists of the terrain in `groups`: its stages as they run, its material layers from the bottom up, and
    /// its named species, of which the last wins.
    pub stages: Vec<ItemEntry>,
    pub masks: Vec<ItemEntry>,
    pub material_layers: Vec<ItemEntry>,
    pub species: Vec<ItemEntry>,
    /// How many strokes each of their items has, for those that have any.
    pub strokes: BTreeMap<ItemId, usize>,
    /// Which of those masks is shown as a tint on the land.
    pub tint: Option<ItemId>,
    /// The id that the next new item will get.
    pub next_item: ItemId,
    /// The import of the terrain in `groups`, if it has one.
    pub source: Option<Source>,
    /// Whether that import has been given detail finer than its samples.
    pub has_invented_detail: bool,
    /// How true altitudes become the Y of places.
    pub exaggeration: Exaggeration,
    /// Whether that terrain has strokes on its land, and whether it or the selected layer has any on its plants.
    pub is_sculpted: bool,
    pub is_sown: bool,
    /// Which memory dots are taken.
    pub cameras: Vec<bool>,
    pub skies: Vec<bool>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub revision: Revision,
    /// It changes when another scene takes this one's place, and back again when that is undone.
    pub scene: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ObjectEntry {
    pub id: ObjectId,
    pub kind: ObjectKind,
    pub name: String,
    pub is_hidden: bool,
    pub is_locked: bool,
    /// Whether it has no place of its own.
    pub is_fixed: bool,
    /// Whether it is a layer of baked points, which rules do not place.
    pub is_baked: bool,
    /// The model that a layer stands on.
    pub on: Option<ObjectId>,
    /// The first positive shape of its boolean group, which stands for the whole group.
    pub group: Option<ObjectId>,
}

impl State {
    pub(crate) fn of(editor: &Editor) -> Self {
        let document = editor.document();
        let selection = editor.selection();
        let selected = Vec::from_iter(selection.iter().filter_map(|&id| document.object(id).ok()));
        let owners = |group: Group| {
            Vec::from_iter(
                selected.iter().filter(|object| document.has(object, group)).map(|object| object.id),
            )
        };
        let owner = |group: Group| owners(group).first().copied();
        let values = |&group: &Group| {
            let is_shown = owner(group).is_some()
                || !matches!(group, Group::Boolean | Group::Layer | Group::Light | Group::Viewpoint);
            Some((
                group.word().to_owned(),
                document.values(group, owner(group)).ok().filter(|_| is_shown)?.into(),
            ))
        };
        let terrain = document.terrain_at(owner(Group::Terrain)).unwrap_or(document.terrain());
        let layer = selected.iter().find(|object| object.kind() == ObjectKind::Layer);
        let sown = layer.map_or(&document.terrain().strokes[..], |layer| layer.body.strokes());
        let shown_terrain = owner(Group::Terrain).or(document.main(ObjectKind::Terrain));
        let booleans = BooleanGroups::of(document);
        let entry = |object: &Object| {
            let layer = if let Body::Layer(layer) = &object.body { Some(layer) } else { None };
            ObjectEntry {
                id: object.id,
                kind: object.kind(),
                name: object.name.clone(),
                is_hidden: object.place.hidden,
                is_locked: object.place.locked,
                is_fixed: document.is_fixed(object),
                is_baked: layer.is_some_and(|layer| layer.layout.is_some()),
                on: layer.and_then(|layer| layer.on),
                group: booleans.members(object).first().copied(),
            }
        };
        let entries = |list| terrain.items_in(list).map(AnyItem::entry).collect();
        let mut strokes = BTreeMap::new();
        terrain
            .strokes
            .iter()
            .filter_map(|stroke| stroke.item)
            .for_each(|item| *strokes.entry(item).or_default() += 1);
        Self {
            groups: Group::ALL.iter().filter_map(values).collect(),
            owners: Group::ALL.iter().map(|&group| (group.word().to_owned(), owners(group))).collect(),
            objects: document.objects().iter().map(entry).collect(),
            stages: entries(List::Stage),
            masks: entries(List::Mask),
            material_layers: entries(List::Material),
            species: entries(List::Species),
            strokes,
            tint: editor.tint().filter(|tint| Some(tint.terrain) == shown_terrain).map(|tint| tint.mask),
            next_item: terrain.next_item,
            source: terrain.source.clone(),
            has_invented_detail: terrain.has_invented_detail(),
            exaggeration: document.exaggeration(),
            is_sculpted: terrain.strokes.iter().any(|stroke| stroke.brush.canvas() == Canvas::Land),
            is_sown: sown.iter().any(|stroke| stroke.brush.canvas() == Canvas::Plants),
            cameras: (1..=MEMORY_SLOTS).map(|slot| document.memory().cameras.contains_key(&slot)).collect(),
            skies: (1..=MEMORY_SLOTS).map(|slot| document.memory().skies.contains_key(&slot)).collect(),
            can_undo: editor.can_undo(),
            can_redo: editor.can_redo(),
            revision: editor.revision(),
            scene: editor.scene(),
            selection,
        }
    }
}
