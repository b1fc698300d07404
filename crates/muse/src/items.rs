//! The lines for a terrain's lists of stages, masks, material layers and species. An item is `@7` or `@name`.

use burysu_scene::{
    AnyItem, Body, Command, CustomLayer, Document, ItemId, Kind, Kinds, List, MaterialLayerKind,
    MaterialLayerOptions, ObjectId, Parameter, Parameters, SceneError, Terrain, quoted, unknown,
};
use serde_json::{Map, Value, json};

use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::starters::STARTER_MASKS;
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, literal, nothing_in, plain, take_setting, target};

/// How an item's name is written after `@`: "Rough strokes" is `rough_strokes`.
pub(crate) fn handle(name: &str) -> String {
    Vec::from_iter(name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()))
        .join("_")
        .to_lowercase()
}

/// The item that `@7` or `@name` means. The word of a kind stands for the first of that kind.
pub(crate) fn find(terrain: &Terrain, text: &str) -> Result<ItemId, MuseError> {
    let text = text.strip_prefix('@').unwrap_or(text);
    if let Ok(number) = text.parse() {
        return Ok(ItemId(number));
    }
    let wanted = handle(text);
    let named = Vec::from_iter(terrain.items().filter(|item| handle(item.name()) == wanted).map(AnyItem::id));
    match named[..] {
        [id] => Ok(id),
        [_, _, ..] => Err(MuseError::AmbiguousItem { name: text.to_owned(), ids: named }),
        [] => terrain.items().find(|item| item.word() == wanted).map(AnyItem::id).ok_or_else(|| {
            let known = Vec::from_iter(terrain.items().map(|item| handle(item.name())));
            unknown("stage, mask, material layer or species", text, known.iter().map(String::as_str)).into()
        }),
    }
}

/// Whether a line's words begin with `@ITEM` or `#ID @ITEM`.
pub(crate) fn names_item(words: &[Word]) -> bool {
    matches!(target(words).1, [Word::Bare(text), ..] if text.starts_with('@'))
}

/// An item of the main terrain, or of the terrain `object`.
#[derive(Clone, Copy)]
pub(crate) struct ItemPath {
    pub object: Option<ObjectId>,
    pub item: ItemId,
}

impl ItemPath {
    /// Takes `[#ID] @ITEM` off a line's words. `verb` is the one whose usage is shown if they are missing.
    pub fn take<'w>(
        document: &Document,
        verb: &str,
        words: &'w [Word],
    ) -> Result<(Self, &'w [Word]), MuseError> {
        let (object, [Word::Bare(text), rest @ ..]) = target(words) else { return Err(usage(verb)) };
        let terrain = document.terrain_at(object)?;
        Ok((Self { object, item: terrain.item(find(terrain, text)?)?.id() }, rest))
    }

    pub fn get(self, document: &Document) -> Result<&dyn AnyItem, SceneError> {
        document.terrain_at(self.object)?.item(self.item)
    }
}

/// The JSON for a typed value, where a mask may be given by its name.
pub(crate) fn typed_value(terrain: &Terrain, parameter: &Parameter, text: &str) -> Result<Value, MuseError> {
    Ok(match parameter.kind {
        Kind::Mask if ["none", "null", "off"].iter().any(|word| word.eq_ignore_ascii_case(text)) => {
            Value::Null
        }
        Kind::Mask => find(terrain, text)?.0.into(),
        _ => literal(text, parameter.unit),
    })
}

/// A value as it would be typed.
pub(crate) fn spelt(parameter: Option<&Parameter>, value: &Value) -> String {
    match (parameter.map(|parameter| parameter.kind), value.as_u64()) {
        (Some(Kind::Mask), Some(id)) => format!("@{id}"),
        (Some(Kind::Feature), Some(id)) => format!("#{id}"),
        _ => plain(value),
    }
}

fn settings(item: &dyn AnyItem, values: &Map<String, Value>) -> String {
    let declared = item.declared();
    let setting = |(name, value): (&String, &Value)| {
        format!(" {name}={}", spelt(declared.iter().find(|each| each.name == name), value))
    };
    values.iter().map(setting).collect()
}

/// `add stage|mask|species KIND [#ID] [before|after @ITEM] [name="NAME"] [WORD]... [NAME=VALUE]...`; a material has no KIND.
pub(crate) fn add(step: &mut UndoStep<'_>, list: List, words: &[Word]) -> Result<Outcome, MuseError> {
    let (kind, words) = match (list, words) {
        (List::Material, _) => (CustomLayer::WORD, words),
        (_, [Word::Bare(kind), rest @ ..]) => (kind.as_str(), rest),
        _ => return Err(usage(list.word())),
    };
    let (object, words) = target(words);
    let mut words = words.to_vec();
    let name = take_setting(&mut words, "name");
    let beside = words.iter().position(|word| word.is("before") || word.is("after"));
    let beside = beside.map(|at| Vec::from_iter(words.drain(at..words.len().min(at + 2))));
    // The neighbour is looked up first, since the new item may take its name's place.
    let position = beside
        .map(|beside| position(step.document().terrain_at(object)?, list, None, &beside))
        .transpose()?;
    let path = ItemPath { object, item: step.document().terrain_at(object)?.next_item };
    step.apply(&[Command::AddItem { object, list, kind: kind.to_owned(), name }])?;
    if let Some(position) = position {
        step.apply(&[Command::MoveItem { object, item: path.item, position }])?;
    }
    set(step, path, &words)?;
    added(step, path)
}

fn added(step: &UndoStep<'_>, path: ItemPath) -> Result<Outcome, MuseError> {
    let item = path.get(step.document())?;
    let advice = match item.list() {
        List::Material if item.masks().is_empty() => "; paint it or give it a mask, and it will show",
        _ => "",
    };
    let message = format!("added the {} {}{advice}", item.list().noun(), item.label());
    Ok(Outcome { value: Some(json!(path.item)), ..Outcome::saying(message) })
}

/// `stage|mask|material|species [#ID] @ITEM [WORD]... [NAME=VALUE]...`, where an operation's word may stand for `stage`.
pub(crate) fn edit(step: &mut UndoStep<'_>, verb: &str, words: &[Word]) -> Result<Outcome, MuseError> {
    let (path, rest) = ItemPath::take(step.document(), verb, words)?;
    let item = path.get(step.document())?;
    if verb != item.list().word() && verb != item.word() {
        let kind = format!("{} {}", item.word(), item.list().noun());
        return Err(MuseError::WrongItem { item: item.label(), kind, word: item.list().word() });
    }
    if rest.is_empty() {
        return Ok(Outcome { value: Some(item.values().into()), ..Outcome::saying(described(item)) });
    }
    let values = set(step, path, rest)?;
    let item = path.get(step.document())?;
    Ok(Outcome::saying(format!("{} {}{}", item.list().word(), item.id(), settings(item, &values))))
}

/// Applies `[WORD]... [NAME=VALUE]...`, and gives the values that were set.
pub(crate) fn set(
    step: &mut UndoStep<'_>,
    path: ItemPath,
    words: &[Word],
) -> Result<Map<String, Value>, MuseError> {
    let terrain = step.document().terrain_at(path.object)?;
    let values = typed_values(terrain, terrain.item(path.item)?, words)?;
    if !values.is_empty() {
        step.apply(&[Command::SetItem { object: path.object, item: path.item, values: values.clone() }])?;
    }
    Ok(values)
}

/// The values that `[WORD]... [NAME=VALUE]...` stand for on an item.
pub(crate) fn typed_values(
    terrain: &Terrain,
    item: &dyn AnyItem,
    words: &[Word],
) -> Result<Map<String, Value>, MuseError> {
    let declared = item.declared();
    let mut values = Map::new();
    for word in words {
        let (name, value) = match word {
            Word::Setting(name, text) => {
                let names = declared.iter().map(|each| each.name);
                let parameter = declared.iter().find(|each| each.name == name);
                let parameter =
                    parameter.ok_or_else(|| unknown(&format!("{} parameter", item.word()), name, names))?;
                (parameter.name, typed_value(terrain, parameter, text)?)
            }
            other => meaning(&declared, item.word(), &other.bare()?.to_lowercase())?,
        };
        values.insert(name.to_owned(), value);
    }
    Ok(values)
}

/// A bare word turns on the switch of its name, or picks the choice that has it.
fn meaning(declared: &[Parameter], kind: &str, word: &str) -> Result<(&'static str, Value), MuseError> {
    if let Some(parameter) = declared.iter().find(|each| each.name == word) {
        return match parameter.kind {
            Kind::Toggle => Ok((parameter.name, true.into())),
            _ => Err(MuseError::MissingValue { name: word.to_owned(), takes: parameter.accepts() }),
        };
    }
    let switches = declared.iter().filter(|each| each.kind == Kind::Toggle).map(|each| each.name);
    let known = declared.iter().flat_map(|each| each.options).copied().chain(switches);
    let choice = declared.iter().find(|each| each.options.contains(&word));
    Ok((choice.ok_or_else(|| unknown(&format!("{kind} word"), word, known))?.name, word.into()))
}

/// The position in a list that `before|after @ITEM` or `to N|first|last` means, once `moving` is taken out of it.
fn position(
    terrain: &Terrain,
    list: List,
    moving: Option<ItemId>,
    words: &[Word],
) -> Result<usize, MuseError> {
    let others = Vec::from_iter(terrain.items_in(list).map(AnyItem::id).filter(|&id| Some(id) != moving));
    let [how, Word::Bare(place)] = words else { return Err(MuseError::Usage(MOVE.to_owned())) };
    if how.is("to") {
        let number = match place.to_lowercase().as_str() {
            "first" => Some(1),
            "last" => Some(others.len() + 1),
            digits => digits.parse().ok().filter(|number| (1..=others.len() + 1).contains(number)),
        };
        let takes = format!("1 to {}, first or last", others.len() + 1);
        return number.map(|number| number - 1).ok_or(MuseError::BadValue {
            name: "the position".to_owned(),
            text: place.clone(),
            takes,
        });
    }
    if !how.is("before") && !how.is("after") {
        return Err(MuseError::Usage(MOVE.to_owned()));
    }
    let neighbour = terrain.item(find(terrain, place)?)?;
    let index = others.iter().position(|&id| id == neighbour.id());
    let index =
        index.ok_or_else(|| MuseError::NotANeighbour { item: neighbour.label(), list: list.plural() })?;
    Ok(index + usize::from(how.is("after")))
}

const MOVE: &str = "move @ITEM before|after @ITEM, or move @ITEM to N|first|last";

/// `move`, `remove`, `rename` or `duplicate`, with an item in place of objects.
pub(crate) fn arrange(step: &mut UndoStep<'_>, verb: &str, words: &[Word]) -> Result<Outcome, MuseError> {
    let (path @ ItemPath { object, item }, rest) = ItemPath::take(step.document(), verb, words)?;
    let label = path.get(step.document())?.label();
    let (command, message) = match (verb, rest) {
        ("move", _) => {
            let list = path.get(step.document())?.list();
            let position = position(step.document().terrain_at(object)?, list, Some(item), rest)?;
            (
                Command::MoveItem { object, item, position },
                format!("{label} is now {} {}", list.noun(), position + 1),
            )
        }
        ("rename", [Word::Bare(name)]) => (
            Command::RenameItem { object, item, name: name.clone() },
            format!("{item} is now {}", quoted(name.trim())),
        ),
        ("rename", _) => return Err(usage(verb)),
        ("duplicate", _) => return nothing_in(rest).and_then(|()| duplicate(step, path)),
        _ => nothing_in(rest).map(|()| (Command::RemoveItem { object, item }, format!("removed {label}")))?,
    };
    step.apply(&[command]).map(|()| Outcome::saying(message))
}

/// The copy follows the original, and has its settings, pictures and strokes.
fn duplicate(step: &mut UndoStep<'_>, ItemPath { object, item }: ItemPath) -> Result<Outcome, MuseError> {
    let document = step.document();
    let terrain = document.terrain_at(object)?;
    let (original, copy) = (terrain.item(item)?, terrain.next_item);
    let list = original.list();
    let position = terrain.items_in(list).take_while(|each| each.id() != item).count() + 1;
    let mut commands = vec![
        Command::AddItem { object, list, kind: original.word().to_owned(), name: None },
        Command::SetItem { object, item: copy, values: original.values() },
        Command::MoveItem { object, item: copy, position },
    ];
    commands.extend(original.pictures().iter().filter_map(|(&role, picture)| {
        let asset = document.asset(&picture.asset)?.clone();
        Some(Command::SetPicture { object, item: copy, role, name: picture.name.clone(), asset })
    }));
    commands.extend(terrain.strokes_of(item).map(|stroke| {
        let stroke = burysu_scene::Stroke { item: Some(copy), ..(**stroke).clone() };
        Command::Paint { object, stroke, before_drainage: false }
    }));
    step.apply(&commands)?;
    added(step, ItemPath { object, item: copy })
}

pub(crate) fn described(item: &dyn AnyItem) -> String {
    let declared = item.declared();
    let mut values = item.values();
    values.retain(|name, _| declared.iter().any(|each| each.name == name && !each.hidden));
    format!("{} {} {:?}{}", item.id(), item.word(), item.name(), settings(item, &values))
}

/// The words after `list`, and their lists.
pub(crate) const LIST_WORDS: [(&str, List); 4] = [
    ("stages", List::Stage),
    ("masks", List::Mask),
    ("materials", List::Material),
    ("species", List::Species),
];

/// `list [#ID] stages|masks|materials|species`
pub(crate) fn list(document: &Document, words: &[Word]) -> Result<Outcome, MuseError> {
    let (object, [word]) = target(words) else { return Err(usage("list")) };
    let text = word.bare()?;
    let found = LIST_WORDS.into_iter().find(|(name, _)| word.is(name));
    let (_, list) = found.ok_or_else(|| unknown("list", text, LIST_WORDS.map(|(name, _)| name)))?;
    let items = Vec::from_iter(document.terrain_at(object)?.items_in(list));
    let message = match items.is_empty() {
        true => format!("there are no {}", list.plural()),
        false => Vec::from_iter(items.iter().map(|&item| described(item))).join("\n"),
    };
    Ok(Outcome {
        value: Some(items.iter().map(|item| json!(item.entry())).collect()),
        ..Outcome::saying(message)
    })
}

/// `get [#ID] @ITEM[.NAME]`
pub(crate) fn get(document: &Document, words: &[Word]) -> Result<Outcome, MuseError> {
    let (object, [Word::Bare(path)]) = target(words) else { return Err(usage("get")) };
    let terrain = document.terrain_at(object)?;
    let (item, name) =
        path.split_once('.').map_or((path.as_str(), None), |(item, name)| (item, Some(name.to_lowercase())));
    let item = terrain.item(find(terrain, item)?)?;
    let Some(name) = name else {
        return Ok(Outcome { value: Some(item.values().into()), ..Outcome::saying(described(item)) });
    };
    let declared = item.declared();
    let missing =
        || unknown(&format!("{} parameter", item.word()), &name, declared.iter().map(|each| each.name));
    let value = item.values().shift_remove(&name).ok_or_else(missing)?;
    let shown = spelt(declared.iter().find(|each| each.name == name), &value);
    Ok(Outcome { value: Some(value), ..Outcome::saying(format!("{}.{name} = {shown}", item.id())) })
}

/// Leaves the main terrain its four named layers as they come, and only the masks that something still uses.
pub(crate) fn reset_materials_and_masks(step: &mut UndoStep<'_>) -> Result<(), MuseError> {
    let object = None;
    let mut commands = Vec::new();
    for layer in &step.document().terrain().material_layers {
        let item = layer.id;
        if !layer.kind.is_named() {
            commands.push(Command::RemoveItem { object, item });
        } else {
            commands.push(Command::SetItem {
                object,
                item,
                values: MaterialLayerOptions::default().values(),
            });
            commands.extend(layer.pictures.keys().map(|&role| Command::DropPicture { object, item, role }));
        }
    }
    let layers = &step.document().terrain().material_layers;
    let named = MaterialLayerKind::all().into_iter().filter(MaterialLayerKind::is_named);
    let named = named.filter_map(|kind| layers.iter().find(|layer| layer.kind == kind));
    commands.extend(named.enumerate().map(|(position, layer)| Command::MoveItem {
        object,
        item: layer.id,
        position,
    }));
    step.apply(&commands)?;
    while let Some(&item) = unused_masks(step.document(), step.document().terrain()).first() {
        step.apply(&[Command::RemoveItem { object, item }])?;
    }
    Ok(())
}

/// Removes the masks that a starter brought, so that the next one can add its own. One that is still in use
/// is renamed.
pub(crate) fn clear_starter_masks(
    step: &mut UndoStep<'_>,
    object: Option<ObjectId>,
) -> Result<(), MuseError> {
    for name in STARTER_MASKS {
        let terrain = step.document().terrain_at(object)?;
        let unused = unused_masks(step.document(), terrain);
        let brought = terrain.masks.iter().filter(|mask| mask.name == name);
        let commands = Vec::from_iter(brought.map(|mask| match unused.contains(&mask.id) {
            true => Command::RemoveItem { object, item: mask.id },
            false => Command::RenameItem { object, item: mask.id, name: format!("{name} {}", mask.id.0) },
        }));
        step.apply(&commands)?;
    }
    Ok(())
}

fn unused_masks(document: &Document, terrain: &Terrain) -> Vec<ItemId> {
    let of_layers = document.objects().iter().filter_map(|object| match &object.body {
        Body::Layer(layer) => layer.rules.mask,
        _ => None,
    });
    let used =
        Vec::from_iter(terrain.items().flat_map(AnyItem::masks).chain(terrain.plants.mask).chain(of_layers));
    terrain.masks.iter().map(|mask| mask.id).filter(|id| !used.contains(id)).collect()
}
