//! The lines that change a document, compiled to commands.

use burysu_scene::{Command, Group, Kind, Level, ObjectId, ObjectKind, SceneError, Stuff, tidy, unknown};
use serde_json::{Map, Value};

use crate::Environment;
use crate::console::{Outcome, Step};
use crate::help::usage;
use crate::words::{Word, literal};
use crate::{query, range};

/// Water levels that are read off the land: the share of it that each one floods.
pub(crate) const WATER_LEVELS: [(&str, f32); 3] = [("shallow", 0.1), ("valley_floor", 0.3), ("deep", 0.6)];

/// Whole terrains: what each sets after every stage has gone back to its defaults.
pub(crate) const TERRAIN_PRESETS: [(&str, &[Setting]); 3] = [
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
type Setting = (Group, &'static str, &'static str);

const LAND_GROUPS: [Group; 7] = [
    Group::Terrain,
    Group::Landform,
    Group::Drainage,
    Group::Bedding,
    Group::Gullies,
    Group::Erosion,
    Group::Surround,
];

/// The words beside its choices that a group's line may hold.
pub(crate) fn action_words(group: Group) -> Vec<&'static str> {
    let own = match group {
        Group::Terrain => TERRAIN_PRESETS.map(|(name, _)| name).to_vec(),
        Group::Water | Group::Plants => vec!["off"],
        Group::Time => vec!["play", "pause"],
        _ => Vec::new(),
    };
    own.into_iter().chain(["reset"]).collect()
}

/// Takes a leading `#3` off a line's words.
pub(crate) fn target(words: &[Word]) -> (Option<ObjectId>, &[Word]) {
    match words {
        [Word::Id(id), rest @ ..] => (Some(*id), rest),
        _ => (None, words),
    }
}

impl<G: Environment> Step<'_, G> {
    /// `GROUP [#ID] [WORD]... [NAME=VALUE]...`
    pub async fn edit(&mut self, group: Group, words: &[Word]) -> Result<Outcome, SceneError> {
        let (object, words) = target(words);
        let (group, object) = self.meant(group, object, words);
        if words.is_empty() {
            return query::group(self.document(), group, object);
        }
        let mut values = Map::new();
        let mut said = vec![group.word().to_owned()];
        let mut ends = [None; 2];
        for word in words {
            if let Word::Setting(name, text) = word {
                if let Some(end) = range::end_named(group, name) {
                    said.push(format!("{name}={}", ends[end].insert(range::altitude(name, text)?)));
                    continue;
                }
                let mut value = self.resolve(group, name, text).await?;
                said.push(format!("{name}={}", query::plain(&value)));
                if let ("y", Some(altitude)) = (name.as_str(), value.as_f64()) {
                    value = tidy(self.document().exaggeration().y(altitude as f32)).into();
                }
                values.insert(name.clone(), value);
            } else {
                let word = word.bare()?.to_lowercase();
                self.act(group, object, &word, &mut values)?;
                said.push(word);
            }
        }
        if ends != [None; 2] && ["base", "height"].iter().any(|name| values.contains_key(*name)) {
            return Err(SceneError("give low= and high=, or base= and height=, but not both".to_owned()));
        }
        let moves_sea = group == Group::Water && values.contains_key("level");
        if !values.is_empty() {
            self.apply(&[Command::Set { group, object, values }])?;
        }
        self.set_ends(object, ends).await?;
        if group == Group::Layer
            && let Some(layer) = object.or_else(|| self.document().main(ObjectKind::Layer))
        {
            said.push(format!("({})", self.environment.tally(self.document(), layer).await?));
        }
        let warnings = Vec::from_iter(moves_sea.then(|| self.dry_sea()).flatten());
        Ok(Outcome { warnings, ..Outcome::saying(said.join(" ")) })
    }

    /// A survey's altitudes may lie far from what the user has in mind, and they are known without building it.
    fn dry_sea(&self) -> Option<String> {
        let [low, high] = self.document().terrain().source.as_ref()?.altitudes?;
        let Level::Metres(level) = self.document().water()?.level else { return None };
        (level < low).then(|| {
            format!("the sea at {level} m lies under all of the land, which spans {low} to {high} m")
        })
    }

    /// `material` and `camera` also serve objects, and a group that only objects have means the selected one.
    fn meant(&self, group: Group, object: Option<ObjectId>, words: &[Word]) -> (Group, Option<ObjectId>) {
        let has = |id: ObjectId, group| {
            self.document().object(id).is_ok_and(|object| self.document().has(object, group))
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
        );
        (
            group,
            object
                .or_else(|| self.editor.selection().into_iter().find(|&id| is_of_objects && has(id, group))),
        )
    }

    async fn resolve(&self, group: Group, name: &str, text: &str) -> Result<Value, SceneError> {
        let parameter = group.parameter(name)?;
        let is_word = text.starts_with(char::is_alphabetic) && text.parse::<f64>().is_err();
        if parameter.kind != Kind::Level || !is_word {
            return Ok(literal(text, parameter.unit));
        }
        let flood = WATER_LEVELS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        let (_, share) =
            flood.ok_or_else(|| unknown("water level", text, WATER_LEVELS.map(|(word, _)| word)))?;
        let (y, datum) = (
            self.environment.finished(self.document()).await?.percentile(*share),
            self.environment.datum(self.document()).await?,
        );
        let altitude = datum.exaggeration.altitude(y);
        let fraction = Level::Metres(altitude).fraction(datum);
        // A material's fractions begin at the waterline instead.
        Ok(match group != Group::Material && (0.0..=1.0).contains(&fraction) {
            true => tidy(fraction).into(),
            false => format!("{altitude}m").into(),
        })
    }

    /// Does what a bare word asks, at once or by adding to the line's `values`.
    fn act(
        &mut self,
        group: Group,
        object: Option<ObjectId>,
        word: &str,
        values: &mut Map<String, Value>,
    ) -> Result<(), SceneError> {
        let preset = TERRAIN_PRESETS.iter().find(|(name, _)| *name == word && group == Group::Terrain);
        let choice = group.parameters().iter().find(|parameter| parameter.options.contains(&word));
        match (group, word, preset, choice) {
            (_, _, Some((_, settings)), _) => self.start_afresh(object, settings)?,
            (_, _, _, Some(choice)) => drop(values.insert(choice.name.to_owned(), word.into())),
            (Group::Time, "play" | "pause", ..) => {
                drop(values.insert("playing".to_owned(), (word == "play").into()))
            }
            (Group::Plants, "off", ..) => drop(values.insert("density".to_owned(), 0.into())),
            (Group::Water, "off", ..) => {
                let water = object.or(self.document().main(ObjectKind::Water));
                if let Some(object) = water {
                    self.document().water_at(water)?;
                    self.apply(&[Command::Remove { object }])?;
                }
            }
            (_, "reset", ..) => {
                self.apply(&[Command::Reset { group, object }])?;
                self.needs_framing |= group == Group::Camera;
            }
            _ => {
                if let Ok(parameter) = group.parameter(word) {
                    let accepted = parameter.accepts();
                    return Err(SceneError(format!(
                        "{word} needs a value, written {word}=VALUE; it takes {accepted}"
                    )));
                }
                let choices = group.parameters().iter().flat_map(|parameter| parameter.options).copied();
                return Err(unknown(
                    &format!("{} word", group.word()),
                    word,
                    choices.chain(action_words(group)),
                ));
            }
        }
        Ok(())
    }

    fn start_afresh(&mut self, object: Option<ObjectId>, settings: &[Setting]) -> Result<(), SceneError> {
        let mut values = self.document().values(Group::Terrain, object)?;
        values.retain(|name, _| name == "seed" || name == "resolution");
        let stages = LAND_GROUPS.into_iter().filter(|&group| self.document().values(group, object).is_ok());
        let mut commands = Vec::from_iter(stages.map(|group| Command::Reset { group, object }));
        commands
            .extend([Command::DropImport { object }, Command::Set { group: Group::Terrain, object, values }]);
        commands.extend(settings.iter().map(|&(group, name, text)| Command::Set {
            group,
            object,
            values: Map::from_iter([(name.to_owned(), literal(text, ""))]),
        }));
        self.needs_framing |= object.is_none() || object == self.document().main(ObjectKind::Terrain);
        self.apply(&commands)
    }

    pub async fn seed(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let [Word::Bare(seed)] = words else { return Err(usage("seed")) };
        self.edit(Group::Terrain, &[Word::Setting("seed".to_owned(), seed.clone())]).await
    }
}
