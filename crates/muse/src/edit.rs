//! The lines that change a document, compiled to commands.

use burysu_scene::{
    Brush, Command, Group, Kind, Level, ObjectId, ObjectKind, SceneError, Stroke, quoted, tidy, unknown,
};
use serde_json::{Map, Value};

use crate::console::{Ground, Outcome, Step, nothing_in};
use crate::help::usage;
use crate::query;
use crate::words::{Word, literal, number};

/// Water levels that are read off the land: the share of it that each one floods.
pub(crate) const FLOODS: [(&str, f32); 3] = [("shallow", 0.1), ("valley_floor", 0.3), ("deep", 0.6)];

/// Whole terrains: what each sets after every stage has gone back to its defaults.
pub(crate) const RECIPES: [(&str, &[Setting]); 3] = [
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

const STAGES: [Group; 7] = [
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
        Group::Terrain => RECIPES.map(|(name, _)| name).to_vec(),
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

impl<G: Ground> Step<'_, G> {
    /// `GROUP [#ID] [WORD]... [NAME=VALUE]...`
    pub async fn edit(&mut self, group: Group, words: &[Word]) -> Result<Outcome, SceneError> {
        let (object, words) = target(words);
        if words.is_empty() {
            return query::group(self.document(), group, object);
        }
        let mut values = Map::new();
        let mut said = vec![group.word().to_owned()];
        for word in words {
            if let Word::Setting(name, text) = word {
                let value = self.resolve(group, name, text).await?;
                said.push(format!("{name}={}", query::plain(&value)));
                values.insert(name.clone(), value);
            } else {
                let word = word.bare()?.to_lowercase();
                self.act(group, object, &word, &mut values)?;
                said.push(word);
            }
        }
        if !values.is_empty() {
            self.apply(&[Command::Set { group, object, values }])?;
        }
        Ok(Outcome::saying(said.join(" ")))
    }

    async fn resolve(&self, group: Group, name: &str, text: &str) -> Result<Value, SceneError> {
        let parameter = group.parameter(name)?;
        let is_word = text.starts_with(char::is_alphabetic) && text.parse::<f64>().is_err();
        if parameter.kind != Kind::Level || !is_word {
            return Ok(literal(text, parameter.unit));
        }
        let flood = FLOODS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        let (_, share) = flood.ok_or_else(|| unknown("water level", text, FLOODS.map(|(word, _)| word)))?;
        let field = self.ground.finished(self.document()).await?;
        Ok(tidy(Level::Metres(field.percentile(*share)).fraction(field.range())).into())
    }

    /// Does what a bare word asks, at once or by adding to the line's `values`.
    fn act(
        &mut self,
        group: Group,
        object: Option<ObjectId>,
        word: &str,
        values: &mut Map<String, Value>,
    ) -> Result<(), SceneError> {
        let recipe = RECIPES.iter().find(|(name, _)| *name == word && group == Group::Terrain);
        let choice = group.parameters().iter().find(|parameter| parameter.options.contains(&word));
        match (group, word, recipe, choice) {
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
        let mut commands = STAGES.map(|group| Command::Reset { group, object }).to_vec();
        commands
            .extend([Command::DropImport { object }, Command::Set { group: Group::Terrain, object, values }]);
        commands.extend(settings.iter().map(|&(group, name, text)| Command::Set {
            group,
            object,
            values: Map::from_iter([(name.to_owned(), literal(text, ""))]),
        }));
        self.needs_framing = true;
        self.apply(&commands)
    }

    pub async fn seed(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let [Word::Bare(seed)] = words else { return Err(usage("seed")) };
        self.edit(Group::Terrain, &[Word::Setting("seed".to_owned(), seed.clone())]).await
    }

    pub fn brush(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let (object, words) = target(words);
        let (name, rest) = words.split_first().ok_or_else(|| usage("brush"))?;
        let name = name.bare()?;
        if name.eq_ignore_ascii_case("clear") {
            nothing_in(rest)?;
            self.apply(&[Command::ClearStrokes { object }])?;
            return Ok(Outcome::saying("strokes cleared"));
        }
        let known = Brush::WORDS.iter().copied().chain(["clear"]);
        let brush = Brush::from_word(name).ok_or_else(|| unknown("brush", name, known))?;
        let radius = self.document().terrain().basis.size / 25.0;
        let mut stroke = Stroke { brush, radius, strength: 0.5, points: Vec::new() };
        let mut path = Vec::new();
        for word in rest {
            match word {
                Word::Setting(name, text) if name == "radius" => stroke.radius = metres(text)?,
                Word::Setting(name, text) if name == "strength" => stroke.strength = metres(text)?,
                Word::Setting(name, _) => {
                    return Err(unknown("brush parameter", name, ["radius", "strength"]));
                }
                Word::Bare(text) if ["at", "to"].iter().any(|filler| filler.eq_ignore_ascii_case(text)) => {}
                other => path.push(metres(other.bare()?)?),
            }
        }
        let (points @ [_, ..], []) = path.as_chunks() else { return Err(usage("brush")) };
        stroke.points = points.to_vec();
        self.apply(&[Command::Paint { object, stroke }])?;
        Ok(Outcome::saying(format!("{} stroke painted", brush.word())))
    }

    pub fn add(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let [Word::Bare(kind)] = words else { return Err(usage("add")) };
        if ObjectKind::from_word(kind) != Some(ObjectKind::Water) {
            return Err(unknown("kind of object", kind, ["water"]));
        }
        if let Some(id) = self.document().main(ObjectKind::Water) {
            return Err(SceneError(format!("the scene already has water, {id}")));
        }
        self.apply(&[Command::set(Group::Water, [])])?;
        Ok(Outcome::saying("water added"))
    }

    pub fn remove(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let is = |word: &Word, text: &str| word.bare().is_ok_and(|word| word.eq_ignore_ascii_case(text));
        if words
            .split_last()
            .is_some_and(|(last, rest)| is(last, "plants") && rest.iter().all(|word| is(word, "all")))
        {
            self.apply(&[Command::set(Group::Plants, [("density", 0.into())])])?;
            return Ok(Outcome::saying("plants removed"));
        }
        let [word] = words else { return Err(usage("remove")) };
        let object = self.object(word)?;
        self.apply(&[Command::Remove { object }])?;
        Ok(Outcome::saying(format!("{object} removed")))
    }

    pub fn rename(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let [word, Word::Bare(name)] = words else { return Err(usage("rename")) };
        let object = self.object(word)?;
        self.apply(&[Command::Rename { object, name: name.clone() }])?;
        Ok(Outcome::saying(format!("{object} is now {}", quoted(name))))
    }

    /// The object that `#3`, `terrain` or `water` means.
    fn object(&self, word: &Word) -> Result<ObjectId, SceneError> {
        if let Word::Id(id) = word {
            return Ok(*id);
        }
        let word = word.bare()?;
        let kind =
            ObjectKind::from_word(word).ok_or_else(|| unknown("object", word, ObjectKind::WORDS.to_vec()))?;
        self.document().main(kind).ok_or_else(|| SceneError(format!("the scene has no {}", kind.word())))
    }
}

fn metres(text: &str) -> Result<f32, SceneError> {
    let parsed = number(text.trim_end_matches(['m', 'M', ',']));
    parsed.map(|number| number as f32).ok_or_else(|| SceneError(format!("{} is not a number", quoted(text))))
}
