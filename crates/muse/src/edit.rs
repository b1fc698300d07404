//! The lines that change a document, compiled to commands.

use burysu_scene::{
    Command, Group, Kind, Level, ObjectId, ObjectKind, Operation, Parameters, Stage, StageOptions, Stuff,
    Terrain, tidy, unknown,
};
use serde_json::{Map, Value};

use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, literal, target};
use crate::{items, query, range, species, true_sun};

/// Water levels that are read off the land: the share of it that each one floods.
pub(crate) const WATER_LEVELS: [(&str, f32); 3] = [("shallow", 0.1), ("valley_floor", 0.3), ("deep", 0.6)];

/// Whole terrains: what each sets after every stage has gone back to its defaults.
pub(crate) const TERRAIN_PRESETS: [(&str, &[PresetValue]); 3] = [
    ("mountains", &[(Group::Drainage, "amount", "1")]),
    (
        "hills",
        &[
            (Group::Terrain, "generator", "fbm"),
            (Group::Terrain, "height", "500"),
            (Group::Drainage, "amount", "1"),
        ],
    ),
    ("plains", &[(Group::Terrain, "generator", "fbm"), (Group::Terrain, "height", "80")]),
];

/// A group, one of its parameters and a value as it would be typed.
type PresetValue = (Group, &'static str, &'static str);

/// The stages that a new terrain has, in their order.
const USUAL_STAGES: [Group; 4] = [Group::Drainage, Group::Bedding, Group::Gullies, Group::Erosion];

/// The words beside its choices that a group's line may hold.
pub(crate) fn action_words(group: Group) -> Vec<&'static str> {
    let own = match group {
        Group::Terrain => TERRAIN_PRESETS.map(|(name, _)| name).to_vec(),
        Group::Water | Group::Plants | Group::Rivers => vec!["off"],
        Group::Contours => vec!["on", "off"],
        Group::Time => vec!["play", "pause"],
        _ if group.is_operation() => vec!["off"],
        _ => Vec::new(),
    };
    own.into_iter().chain(["reset"]).collect()
}

/// `GROUP [#ID] [WORD]... [NAME=VALUE]...`
pub(crate) async fn edit(
    step: &mut UndoStep<'_>,
    group: Group,
    words: &[Word],
) -> Result<Outcome, MuseError> {
    let (object, words) = target(words);
    let (group, object) = meant_target(step, group, object, words);
    if words.is_empty() {
        return query::group(step.document(), group, object);
    }
    let is_stage_option = |word: &&Word| group.is_operation() && names_stage_option(word);
    let (options, words): (Vec<&Word>, Vec<&Word>) = words.iter().partition(is_stage_option);
    let mut values = Map::new();
    let mut said = vec![group.word().to_owned()];
    let mut ends = [None; 2];
    for word in words {
        if let Word::Setting(name, text) = word {
            if let Some(end) = range::end_named(group, name) {
                said.push(format!("{name}={}", ends[end].insert(range::altitude(name, text)?)));
                continue;
            }
            let mut value = typed_value(step, group, name, text).await?;
            said.push(format!("{name}={}", items::spelt(group.parameter(name).ok(), &value)));
            if group.parameter(name)?.altitude
                && let Some(altitude) = value.as_f64()
            {
                value = tidy(step.document().exaggeration().y(altitude as f32)).into();
            }
            values.insert(name.clone(), value);
        } else {
            let word = word.bare()?.to_lowercase();
            apply_word(step, group, object, &word, &mut values)?;
            said.push(word);
        }
    }
    if ends != [None; 2] && ["base", "height"].iter().any(|name| values.contains_key(*name)) {
        return Err(MuseError::ConflictingHeights);
    }
    if group == Group::Sky {
        said.extend(true_sun::complete(step.document(), &mut values)?);
    }
    let moves_sea = group == Group::Water && values.contains_key("level");
    if !values.is_empty() || !options.is_empty() {
        step.apply(&[Command::Set { group, object, values }])?;
    }
    if !options.is_empty() {
        let item =
            step.document().terrain_at(object)?.first_stage(group.word()).expect("setting it added it").id;
        let set = items::set(
            step,
            items::ItemPath { object, item },
            &Vec::from_iter(options.into_iter().cloned()),
        )?;
        let option = |name: &str| StageOptions::default().declared().iter().find(|each| each.name == name);
        said.extend(set.iter().map(|(name, value)| format!("{name}={}", items::spelt(option(name), value))));
    }
    range::set_ends(step, object, ends).await?;
    if group == Group::Layer
        && let Some(layer) = object.or_else(|| step.document().main(ObjectKind::Layer))
    {
        said.push(format!("({})", step.environment.tally(step.document(), layer).await?));
    }
    let warnings = Vec::from_iter(moves_sea.then(|| dry_sea_warning(step)).flatten());
    Ok(Outcome { warnings, ..Outcome::saying(said.join(" ")) })
}

/// Whether a word of an operation's line is about its stage, such as `strength=0.5` or `bypass`.
fn names_stage_option(word: &Word) -> bool {
    let mut options = StageOptions::default().declared().iter();
    options
        .any(|option| word.is(option.name) || matches!(word, Word::Setting(name, _) if name == option.name))
}

/// A survey's altitudes may lie far from what the user has in mind, and they are known without building it.
fn dry_sea_warning(step: &UndoStep<'_>) -> Option<String> {
    let [low, high] = step.document().terrain().source.as_ref()?.altitudes?;
    let Level::Metres(level) = step.document().water()?.level else { return None };
    (level < low)
        .then(|| format!("the sea at {level} m lies under all of the land, which spans {low} to {high} m"))
}

/// `material` and `camera` also serve objects, and a group that only objects have means the selected one.
fn meant_target(
    step: &UndoStep<'_>,
    group: Group,
    object: Option<ObjectId>,
    words: &[Word],
) -> (Group, Option<ObjectId>) {
    let has = |id: ObjectId, group| {
        step.document().object(id).is_ok_and(|object| step.document().has(object, group))
    };
    let names_stuff = words.iter().any(|word| Stuff::WORDS.iter().any(|stuff| word.is(stuff)));
    let group = match (group, object) {
        (Group::Material, Some(id)) if has(id, Group::Finish) => Group::Finish,
        (Group::Material, None) if names_stuff => Group::Finish,
        (Group::Camera, Some(id)) if has(id, Group::Viewpoint) => Group::Viewpoint,
        _ => group,
    };
    let is_of_objects = matches!(
        group,
        Group::Finish | Group::Boolean | Group::Place | Group::Light | Group::Layer | Group::Viewpoint
    ) || group.is_feature();
    (
        group,
        object.or_else(|| step.editor.selection().into_iter().find(|&id| is_of_objects && has(id, group))),
    )
}

async fn typed_value(step: &UndoStep<'_>, group: Group, name: &str, text: &str) -> Result<Value, MuseError> {
    let parameter = group.parameter(name)?;
    let is_word = text.starts_with(char::is_alphabetic) && text.parse::<f64>().is_err();
    if parameter.kind != Kind::Level || !is_word {
        return items::typed_value(step.document().terrain(), parameter, text);
    }
    let flood = WATER_LEVELS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    let (_, share) = flood.ok_or_else(|| unknown("water level", text, WATER_LEVELS.map(|(word, _)| word)))?;
    let y = step.environment.finished(step.document()).await?.percentile(*share);
    let datum = step.environment.datum(step.document()).await?;
    let altitude = datum.exaggeration.altitude(y);
    let fraction = Level::Metres(altitude).fraction(datum);
    // A material's fractions begin at the waterline instead.
    Ok(match group != Group::Material && (0.0..=1.0).contains(&fraction) {
        true => tidy(fraction).into(),
        false => format!("{altitude}m").into(),
    })
}

/// Does what a bare word asks, at once or by adding to the line's `values`.
fn apply_word(
    step: &mut UndoStep<'_>,
    group: Group,
    object: Option<ObjectId>,
    word: &str,
    values: &mut Map<String, Value>,
) -> Result<(), MuseError> {
    let preset = TERRAIN_PRESETS.iter().find(|(name, _)| *name == word && group == Group::Terrain);
    let choice = group.parameters().iter().find(|parameter| parameter.options.contains(&word));
    match (group, word, preset, choice) {
        (_, _, Some((_, settings)), _) => apply_terrain_preset(step, object, settings)?,
        (_, _, _, Some(choice)) => drop(values.insert(choice.name.to_owned(), word.into())),
        (Group::Time, "play" | "pause", ..) => {
            drop(values.insert("playing".to_owned(), (word == "play").into()))
        }
        (Group::Plants, "off", ..) => drop(values.insert("density".to_owned(), 0.into())),
        (Group::Contours, "off", ..) => drop(values.insert("interval".to_owned(), 0.into())),
        (Group::Contours, "on", ..) => {
            values.entry("interval").or_insert(contour_interval(step.document().terrain()).into());
        }
        (Group::Rivers, "off", ..) => drop(values.insert("amount".to_owned(), 0.into())),
        (Group::Water, "off", ..) => {
            let water = object.or(step.document().main(ObjectKind::Water));
            if let Some(object) = water {
                step.document().water_at(water)?;
                step.apply(&[Command::Remove { object }])?;
            }
        }
        (_, "off", ..) if group.is_operation() => {
            let item = step.document().terrain_at(object)?.first_stage(group.word()).map(|stage| stage.id);
            step.apply(&Vec::from_iter(item.map(|item| Command::RemoveItem { object, item })))?;
        }
        (_, "reset", ..) => {
            step.apply(&[Command::Reset { group, object }])?;
            if group == Group::Plants {
                species::reset(step, object, &[])?;
            }
            step.needs_framing |= group == Group::Camera;
        }
        _ => {
            if let Ok(parameter) = group.parameter(word) {
                return Err(MuseError::MissingValue { name: word.to_owned(), takes: parameter.accepts() });
            }
            let choices = group.parameters().iter().flat_map(|parameter| parameter.options).copied();
            return Err(
                unknown(&format!("{} word", group.word()), word, choices.chain(action_words(group))).into()
            );
        }
    }
    Ok(())
}

/// A round number of metres that gives about twenty lines.
fn contour_interval(terrain: &Terrain) -> f64 {
    let rough = (f64::from(terrain.basis.height) / terrain.exaggeration().scale / 20.0).max(0.01);
    let power = 10f64.powi(rough.log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|round| round * 1.5 > rough)
        .unwrap_or(power * 10.0)
}

fn apply_terrain_preset(
    step: &mut UndoStep<'_>,
    object: Option<ObjectId>,
    settings: &[PresetValue],
) -> Result<(), MuseError> {
    let mut values = step.document().values(Group::Terrain, object)?;
    values.retain(|name, _| name == "seed" || name == "resolution");
    restore_stages(step, object)?;
    items::clear_starter_masks(step, object)?;
    let groups = [Group::Terrain, Group::Landform, Group::Surround];
    let groups = groups.into_iter().filter(|&group| step.document().values(group, object).is_ok());
    let mut commands = Vec::from_iter(groups.map(|group| Command::Reset { group, object }));
    commands.extend([Command::DropImport { object }, Command::Set { group: Group::Terrain, object, values }]);
    commands.extend(settings.iter().map(|&(group, name, text)| Command::Set {
        group,
        object,
        values: Map::from_iter([(name.to_owned(), literal(text, ""))]),
    }));
    step.needs_framing |= object.is_none() || object == step.document().main(ObjectKind::Terrain);
    step.apply(&commands)
}

/// Leaves the usual stages at their defaults and in their order, and those that hold the user's strokes.
fn restore_stages(step: &mut UndoStep<'_>, object: Option<ObjectId>) -> Result<(), MuseError> {
    let had_drainage = step.document().values(Group::Drainage, object).is_ok();
    step.apply(&USUAL_STAGES.map(|group| Command::Reset { group, object }))?;
    let terrain = step.document().terrain_at(object)?;
    let usual =
        Vec::from_iter(USUAL_STAGES.iter().filter_map(|group| Some(terrain.first_stage(group.word())?.id)));
    let (sculpts, others): (Vec<&Stage>, Vec<&Stage>) =
        terrain.stages.iter().partition(|stage| matches!(stage.kind, Operation::Sculpt(_)));
    let mut commands = Vec::from_iter(others.iter().map(|stage| match usual.contains(&stage.id) {
        true => Command::SetItem { object, item: stage.id, values: StageOptions::default().values() },
        false => Command::RemoveItem { object, item: stage.id },
    }));
    // Strokes stay on their side of drainage, since that decides whether they grow valleys.
    let mut order = Vec::from_iter(sculpts.iter().map(|stage| stage.id));
    let earlier = terrain.stages.iter().take_while(|stage| had_drainage && stage.id != usual[0]);
    order.insert(earlier.filter(|stage| order.contains(&stage.id)).count(), usual[0]);
    order.extend(&usual[1..]);
    commands.extend(order.into_iter().enumerate().map(|(position, item)| Command::MoveItem {
        object,
        item,
        position,
    }));
    step.apply(&commands)
}

pub(crate) async fn seed(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let [Word::Bare(seed)] = words else { return Err(usage("seed")) };
    edit(step, Group::Terrain, &[Word::Setting("seed".to_owned(), seed.clone())]).await
}
