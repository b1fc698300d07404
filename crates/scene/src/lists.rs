//! The rules for a terrain's lists: adding, moving and removing items, and what may refer to what.

use std::collections::BTreeSet;

use glam::Vec2;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::declare::Kinds;
use crate::error::{SceneError, checked_name, refuse};
use crate::item::{Item, Options};
use crate::{
    AnyItem, Brush, Canvas, ItemId, List, MaskOptions, MaskSource, MaterialLayerKind, MaterialLayerOptions,
    Operation, Parameter, PictureRole, Sculpt, SpeciesName, SpeciesOptions, StageOptions, Stroke, Terrain,
};

/// What a list may hold, for help, the schema and the page's controls.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ListDeclaration {
    pub most: usize,
    /// What all its items have.
    pub options: &'static [Parameter],
    pub kinds: Vec<KindDeclaration>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct KindDeclaration {
    pub word: &'static str,
    pub help: &'static str,
    pub parameters: &'static [Parameter],
    /// The values of a newly added item, with its options.
    pub defaults: Map<String, Value>,
}

impl ListDeclaration {
    pub fn of(list: List) -> Self {
        match list {
            List::Stage => Self::with::<StageOptions, Operation>(),
            List::Mask => Self::with::<MaskOptions, MaskSource>(),
            List::Material => Self::with::<MaterialLayerOptions, MaterialLayerKind>(),
            List::Species => Self::with::<SpeciesOptions, SpeciesName>(),
        }
    }

    fn with<O: Options, K: Kinds>() -> Self {
        let declare = |kind: K| KindDeclaration {
            word: kind.word(),
            help: kind.help(),
            parameters: kind.parameters().declared(),
            defaults: Item::<O, K>::new(ItemId(0), "", kind).values(),
        };
        Self {
            most: O::LIST.most(),
            options: O::default().declared(),
            kinds: K::all().into_iter().map(declare).collect(),
        }
    }
}

/// Adds an item at the end of its list.
pub(crate) fn add(
    terrain: &mut Terrain,
    list: List,
    kind: &str,
    name: Option<&str>,
) -> Result<ItemId, SceneError> {
    let id = terrain.next_item;
    let name = match name {
        Some(name) => checked_name(name)?.to_owned(),
        None => unused_name(terrain, if kind == crate::CustomLayer::WORD { list.word() } else { kind }),
    };
    match list {
        List::Stage => terrain.stages.push(Item::new(id, &name, Operation::from_word(kind)?)),
        List::Mask => terrain.masks.push(Item::new(id, &name, suited(MaskSource::from_word(kind)?, terrain))),
        List::Material => match MaterialLayerKind::from_word(kind)? {
            kind if !kind.is_named() => terrain.material_layers.push(Item::new(id, &name, kind)),
            named => return refuse(format!("the terrain already has its {} layer", named.word())),
        },
        List::Species => terrain.species.push(Item::new(id, &name, SpeciesName::from_word(kind)?)),
    }
    let next = id.0.checked_add(1).ok_or_else(|| SceneError::Damaged("it has run out of ids".to_owned()))?;
    terrain.next_item = ItemId(next);
    Ok(id)
}

/// "Dunes", then "Dunes 2".
fn unused_name(terrain: &Terrain, word: &str) -> String {
    let mut letters = word.chars();
    let title = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase))
        + &letters.as_str().to_lowercase();
    let mut names = std::iter::once(title.clone()).chain((2..).map(|number| format!("{title} {number}")));
    names
        .find(|name| terrain.items().all(|item| !item.name().eq_ignore_ascii_case(name)))
        .expect("the names have no end")
}

/// A new altitude mask takes the upper half of this land, whatever its height.
fn suited(mut source: MaskSource, terrain: &Terrain) -> MaskSource {
    if let MaskSource::Altitude(mask) = &mut source {
        let altitude = |share: f32| {
            let y = terrain.basis.base + terrain.basis.height * share;
            terrain.exaggeration().altitude(y).round().clamp(-40_000.0, 40_000.0) + 0.0
        };
        mask.from = altitude(0.5);
        mask.to = altitude(2.0);
        mask.falloff = ((mask.to - mask.from) / 27.0).round();
    }
    source
}

/// Puts an item at a position in its list, counted from 0.
pub(crate) fn move_item(terrain: &mut Terrain, id: ItemId, position: usize) -> Result<(), SceneError> {
    fn within<O: Options, K: Kinds>(
        items: &mut Vec<Item<O, K>>,
        id: ItemId,
        position: usize,
    ) -> Result<(), SceneError> {
        if position >= items.len() {
            return Err(SceneError::BadValue {
                subject: format!("a {}'s position", O::LIST.noun()),
                value: position.to_string(),
                accepts: format!("0 to {}", items.len() - 1),
            });
        }
        let item = items.remove(items.iter().position(|item| item.id == id).expect("its list holds it"));
        items.insert(position, item);
        Ok(())
    }
    match terrain.item(id)?.list() {
        List::Stage => within(&mut terrain.stages, id, position),
        List::Mask => within(&mut terrain.masks, id, position),
        List::Material => within(&mut terrain.material_layers, id, position),
        List::Species => within(&mut terrain.species, id, position),
    }
}

/// Removes an item with its strokes. `other_users` are the objects outside the terrain that have it as their mask.
pub(crate) fn remove(terrain: &mut Terrain, id: ItemId, other_users: Vec<String>) -> Result<(), SceneError> {
    let item = terrain.item(id)?;
    if terrain.material_layers.iter().any(|layer| layer.id == id && layer.kind.is_named()) {
        return refuse(format!(
            "{} is one of the four named layers, and cannot be removed; 'bypass=on' leaves it out",
            item.label()
        ));
    }
    let mut users =
        Vec::from_iter(terrain.items().filter(|user| user.masks().contains(&id)).map(AnyItem::label));
    users.extend((terrain.plants.mask == Some(id)).then(|| "the plants".to_owned()));
    users.extend(other_users);
    if !users.is_empty() {
        return Err(SceneError::MaskInUse { mask: item.label(), users });
    }
    terrain.stages.retain(|stage| stage.id != id);
    terrain.masks.retain(|mask| mask.id != id);
    terrain.material_layers.retain(|layer| layer.id != id);
    terrain.species.retain(|species| species.id != id);
    clear_strokes(terrain, |stroke| stroke.item == Some(id));
    Ok(())
}

pub(crate) fn clear_strokes(terrain: &mut Terrain, goes: impl Fn(&Stroke) -> bool) {
    let in_datum = terrain.datum_strokes();
    terrain.basis.datum_strokes = in_datum.filter(|stroke| !goes(stroke)).count() as u32;
    terrain.strokes.retain(|stroke| !goes(stroke));
}

/// The sculpt stage for a stroke that names none: the last one, or the last before drainage. One is added if need be.
pub(crate) fn stage_for(
    terrain: &mut Terrain,
    stroke: &Stroke,
    before_drainage: bool,
) -> Result<ItemId, SceneError> {
    let drains = |stage: &crate::Stage| matches!(stage.kind, Operation::Drainage(_));
    let drainage = terrain.stages.iter().position(drains);
    // Ground that a later stage levels would hide the stroke.
    let start = stroke.points.first().map_or(Vec2::ZERO, |&point| point.into());
    let is_covered =
        || terrain.land_strokes().any(|other| other.brush == Brush::Flatten && other.reaches(start));
    let end = drainage.filter(|_| before_drainage && !is_covered()).unwrap_or(terrain.stages.len());
    let takes_strokes =
        |stage: &&crate::Stage| matches!(stage.kind, Operation::Sculpt(_)) && !stage.options.bypass;
    if let Some(stage) = terrain.stages[..end].iter().rfind(takes_strokes) {
        return Ok(stage.id);
    }
    let id = add(terrain, List::Stage, Sculpt::WORD, None)?;
    move_item(terrain, id, end)?;
    check(terrain).map(|()| id)
}

/// Everything about the lists that their types do not ensure.
pub(crate) fn check(terrain: &Terrain) -> Result<(), SceneError> {
    for list in List::ALL {
        if terrain.items_in(list).count() > list.most() {
            return Err(SceneError::TooMany { holder: "a terrain", most: list.most(), what: list.plural() });
        }
    }
    let mut ids = BTreeSet::new();
    for item in terrain.items() {
        if !ids.insert(item.id()) || item.id() >= terrain.next_item {
            let fault =
                "the ids of its stages, masks, material layers and species repeat or are not below next_item";
            return Err(SceneError::Damaged(fault.to_owned()));
        }
    }
    for item in terrain.items() {
        checked_name(item.name())?;
        item.masks().into_iter().try_for_each(|mask| check_mask(terrain, &item.label(), mask))?;
        item.pictures().keys().try_for_each(|&role| check_role(item, role))?;
    }
    terrain.plants.mask.map_or(Ok(()), |mask| check_mask(terrain, "the plants", mask))?;
    let mut cleared = BTreeSet::new();
    terrain.masks.iter().try_for_each(|mask| check_cycles(terrain, &mut vec![mask.id], &mut cleared))?;
    terrain.masks.iter().try_for_each(check_range)?;
    check_named_layers(terrain)
}

pub(crate) fn check_mask(terrain: &Terrain, user: &str, mask: ItemId) -> Result<(), SceneError> {
    let cause = match terrain.item(mask) {
        Ok(item) if item.list() == List::Mask => return Ok(()),
        Ok(item) => format!("it is the {} {}", item.list().noun(), crate::quoted(item.name())),
        Err(SceneError::RemovedItem(_)) => "it was removed".to_owned(),
        Err(_) => "there is no such mask; 'list masks' shows them all".to_owned(),
    };
    Err(SceneError::BadMask { user: user.to_owned(), mask, cause })
}

/// Follows the references of the last mask in `path`, depth first.
fn check_cycles(
    terrain: &Terrain,
    path: &mut Vec<ItemId>,
    cleared: &mut BTreeSet<ItemId>,
) -> Result<(), SceneError> {
    let last = path[path.len() - 1];
    for next in terrain.item(last)?.masks() {
        if let Some(start) = path.iter().position(|&id| id == next) {
            let circle = path[start..].iter().chain([&next]).filter_map(|&id| terrain.item(id).ok());
            return Err(SceneError::MaskCycle(circle.map(AnyItem::label).collect()));
        }
        if !cleared.contains(&next) {
            path.push(next);
            check_cycles(terrain, path, cleared)?;
            path.pop();
        }
    }
    cleared.insert(last);
    Ok(())
}

/// A range that is upside down would select nothing, without a word.
fn check_range(mask: &crate::Mask) -> Result<(), SceneError> {
    let end = |name| mask.kind.parameters().get(name)?.as_f64();
    match (end("from"), end("to")) {
        (Some(from), Some(to)) if from > to => {
            refuse(format!("{} would run from {from} to {to}; 'from' cannot be above 'to'", mask.label()))
        }
        _ => Ok(()),
    }
}

fn check_role(item: &dyn AnyItem, role: PictureRole) -> Result<(), SceneError> {
    let is_drape = item.word() == crate::DrapeLayer::WORD;
    let fits = match role {
        PictureRole::Image => item.list() == List::Mask && item.word() == crate::ImageMask::WORD,
        _ => item.list() == List::Material && (role == PictureRole::Drape) == is_drape,
    };
    match (fits, role) {
        (true, _) => Ok(()),
        (false, PictureRole::Image) => {
            refuse(format!("{} takes no image; only an image mask does", item.label()))
        }
        (false, _) if is_drape || role == PictureRole::Drape => refuse(format!(
            "{} takes no {} picture; 'drape \"FILE\"' lays a new one",
            item.label(),
            role.word()
        )),
        (false, _) => {
            refuse(format!("{} takes no {} picture; only a material layer does", item.label(), role.word()))
        }
    }
}

fn check_named_layers(terrain: &Terrain) -> Result<(), SceneError> {
    let layers = &terrain.material_layers;
    for named in MaterialLayerKind::all().into_iter().filter(MaterialLayerKind::is_named) {
        if layers.iter().filter(|layer| layer.kind == named).count() != 1 {
            return Err(SceneError::Damaged(format!("a terrain needs exactly one {} layer", named.word())));
        }
    }
    let MaterialLayerOptions { mask, opacity, bypass, .. } = layers[0].options;
    if !matches!(layers[0].kind, MaterialLayerKind::Rock(_)) {
        refuse("the rock lies beneath every other layer".to_owned())
    } else if mask.is_some() || opacity < 1.0 || bypass {
        refuse("the rock shows wherever nothing else lies, so it takes no mask, opacity or bypass".to_owned())
    } else {
        Ok(())
    }
}

/// Refuses a stroke whose brush does nothing to the item that it names.
pub(crate) fn check_stroke(terrain: &Terrain, stroke: &Stroke) -> Result<(), SceneError> {
    let item = stroke.item.map(|id| terrain.item(id)).transpose()?;
    let is = |list: List, word: &str| item.is_some_and(|item| item.list() == list && item.word() == word);
    let (fits, wanted) = match stroke.brush.canvas() {
        Canvas::Land => (is(List::Stage, Sculpt::WORD), "a sculpt stage"),
        Canvas::Plants => (item.is_none(), "the plants"),
        Canvas::Paint => (
            is(List::Mask, crate::PaintedMask::WORD)
                || (item.is_some_and(|item| item.list() == List::Material)
                    && (stroke.brush == Brush::Erase || !is(List::Material, crate::DrapeLayer::WORD))),
            "a painted mask or a material layer",
        ),
    };
    match (fits, item) {
        (true, _) => Ok(()),
        (false, Some(item)) => {
            refuse(format!("the {} brush works on {wanted}, not on {}", stroke.brush.word(), item.label()))
        }
        (false, None) => {
            refuse(format!("the {0} brush needs {wanted}, as in 'brush @11 {0} at 0 0'", stroke.brush.word()))
        }
    }
}
