//! Runs intents as console lines, and guards land that the user imported or sculpted.
//!
//! The guard does not trust the tables or a model. It compares the land before and after every line, and takes
//! back a line that changed it further than the sentence's own words asked.

use burysu_scene::{Datum, Document, Level, Quantity, SceneError, Terrain, quoted};
use serde_json::{Value, json};

use super::intents::{Intent, IntentKind, Location, in_order};
use super::permission::Permission;
use super::qualifiers::Change;
use super::reply;
use super::vocabulary::{Link, Topic};
use crate::console::{Outcome, Step};
use crate::words::split;
use crate::{Environment, query};

pub(super) struct Runner<'s, 'a, G> {
    pub step: &'s mut Step<'a, G>,
    /// The lines that were run.
    pub lines: Vec<String>,
    /// Whether something that was asked for is so already.
    pub is_satisfied: bool,
    said: Vec<String>,
    notes: Vec<String>,
    /// That of the intent in hand.
    permission: Permission,
    /// What the sentence says to keep.
    kept: Vec<&'static Topic>,
}

/// The word for land that no sentence could bring back.
fn provenance(terrain: &Terrain) -> Option<&'static str> {
    match terrain.source {
        Some(_) => Some("imported"),
        None => terrain.land_strokes().next().is_some().then_some("sculpted"),
    }
}

/// What it takes to go from one shape to another.
fn permission_for(before: &Terrain, after: &Terrain) -> Permission {
    let origin = |terrain: &Terrain| {
        let grid = terrain.source.as_ref().map(|source| source.grid.clone());
        (grid, terrain.strokes.len(), terrain.basis.seed, terrain.basis.generator)
    };
    match () {
        () if before == after => Permission::None,
        () if origin(before) == origin(after) => Permission::Reshape,
        () => Permission::Replace,
    }
}

fn would_lose(intent: &Intent, kept: &Topic) -> bool {
    let topic = intent.topic;
    match intent.kind {
        IntentKind::Remove => {
            topic == kept
                || (topic.is_object() && kept.is_object() && [topic.name, kept.name].contains(&"thing"))
        }
        IntentKind::Add => topic.is("replaces") && kept.section == "land",
        _ => false,
    }
}

impl<'s, 'a, G: Environment> Runner<'s, 'a, G> {
    pub fn new(step: &'s mut Step<'a, G>, kept: Vec<&'static Topic>) -> Self {
        Self {
            step,
            lines: Vec::new(),
            is_satisfied: false,
            said: Vec::new(),
            notes: Vec::new(),
            permission: Permission::None,
            kept,
        }
    }

    pub fn document(&self) -> &Document {
        self.step.document()
    }

    /// Tells of something that was done.
    pub fn say(&mut self, words: String) {
        if !self.said.contains(&words) {
            self.said.push(words);
        }
    }

    /// Tells of something that was not.
    pub fn note(&mut self, words: String) {
        if !self.notes.contains(&words) {
            self.notes.push(words);
        }
    }

    pub fn unmet(&mut self, text: &str, cause: &str) {
        self.note(format!("{} was not met: {cause}", quoted(text)));
    }

    pub async fn perform(&mut self, intents: Vec<Intent>) -> Result<(), SceneError> {
        let is_alone = intents.len() == 1;
        let lands =
            intents.iter().filter(|intent| intent.kind == IntentKind::Add && intent.topic.is("replaces"));
        let forms = Vec::from_iter(
            lands.map(|intent| intent.topic).filter(|topic| topic.there.starts_with("landform")),
        );
        if let Some(lost) = forms.iter().find(|form| forms.iter().any(|other| other.rank > form.rank)) {
            self.note(format!("land has one form at a time, so the {} was left out", lost.label));
        }
        for intent in in_order(intents) {
            self.permission = intent.permission;
            if let Some(kept) = self.kept.iter().find(|kept| would_lose(&intent, kept)) {
                self.note(format!(
                    "the {} was left out, to keep the {}",
                    if intent.kind == IntentKind::Remove { "removal" } else { "new land" },
                    kept.label
                ));
            } else if intent.topic.is_object() {
                self.change_objects(&intent).await?;
            } else {
                let intent = self.permitted(intent).await?;
                self.change_settings(&intent, is_alone).await?;
            }
        }
        Ok(())
    }

    /// The intent, without any change of the land that must not be made. Half of a new land would be no use.
    async fn permitted(&mut self, intent: Intent) -> Result<Intent, SceneError> {
        let (topic, change) = (intent.topic, &intent.change);
        let is_resized = change.steps().is_some_and(|(aspect, _)| !topic.dials_for(aspect).is_empty())
            || !change.measures.is_empty();
        let needed = match intent.kind {
            _ if !topic.shapes_land() => return Ok(intent),
            IntentKind::Add | IntentKind::AddIfMissing if topic.add.is_empty() && !is_resized => {
                return Ok(intent);
            }
            IntentKind::Add | IntentKind::AddIfMissing | IntentKind::Remove
                if topic.is("replaces") || topic.is("broad") =>
            {
                Permission::Replace
            }
            IntentKind::Add | IntentKind::AddIfMissing | IntentKind::Remove => Permission::Reshape,
            IntentKind::Adjust if is_resized => Permission::Reshape,
            IntentKind::Adjust | IntentKind::Show => return Ok(intent),
        };
        let terrain = self.document().terrain();
        // "Add cliffs to the hills" is for all of the land, and "add a volcano to the hills" is not.
        let is_everywhere = |place: &Location| {
            matches!(place.link, Link::At | Link::To | Link::From)
                && place.topic.is_some_and(Topic::is_whole_land)
                && !topic.is("replaces")
        };
        let place = intent.place.as_ref().filter(|place| place.is_exclusive && !is_everywhere(place));
        // "Flatten the land in the north", or "above 900 m".
        let bound = change.measures.iter().find(|measure| {
            ["side", "above", "below"].contains(&measure.aspect) && measure.path(topic).is_none()
        });
        let part = place.map(|place| &place.text).or(bound.map(|measure| &measure.text));
        match (provenance(terrain), part) {
            (_, Some(part)) => self.note(format!(
                "a sentence shapes all of the land or none; for {}, use a brush",
                quoted(part)
            )),
            (Some(_), _) if intent.kind == IntentKind::AddIfMissing => {}
            (Some(_), _) if terrain.source.is_some() && topic.add == "seed next" => {
                self.note("imported land has no seed to change".to_owned())
            }
            (Some(provenance), _) if intent.permission < needed => {
                if !self.notes.iter().any(|note| note.contains("land was kept")) {
                    let new =
                        Some(topic).filter(|topic| topic.is("replaces") && intent.kind == IntentKind::Add);
                    self.note(reply::land_kept(provenance, new));
                }
            }
            (Some(_), _)
                if topic.is("replaces")
                    && intent.kind == IntentKind::Add
                    && terrain.land_strokes().next().is_some() =>
            {
                self.run("brush clear land").await?;
                return Ok(intent);
            }
            _ => return Ok(intent),
        }
        for measure in &change.measures {
            self.unmet(&measure.text, "the land was not changed");
        }
        let change = Change { look: change.look.clone(), ..Change::default() };
        Ok(Intent { kind: IntentKind::Adjust, change, place: None, ..intent })
    }

    /// Runs a line, unless it changes the user's own land further than was asked.
    pub async fn run(&mut self, line: &str) -> Result<(), SceneError> {
        // "A desert, but keep the lake".
        let keeps_water =
            self.document().water().is_some() && self.kept.iter().any(|kept| kept.section == "water");
        if keeps_water && (line == "water off" || line.starts_with("water reset")) {
            return Ok(());
        }
        // New objects and landmarks are found in the view of the new land.
        if line.starts_with("add") || line.starts_with("look") {
            self.step.frame().await?;
        }
        let (editor, needs_framing) = (self.step.editor.clone(), self.step.needs_framing);
        Box::pin(self.step.words(&split(line)?)).await?;
        let before = editor.document().terrain();
        match provenance(before) {
            Some(provenance)
                if permission_for(&before.shape(), &self.document().terrain().shape()) > self.permission =>
            {
                (self.step.editor, self.step.needs_framing) = (editor, needs_framing);
                self.note(format!("{} was not run, as it would change the {provenance} land", quoted(line)));
            }
            _ => self.lines.push(line.to_owned()),
        }
        Ok(())
    }

    /// `None` if the scene lacks its object.
    pub async fn value(&self, path: &str) -> Result<Option<Value>, SceneError> {
        if path.starts_with("water.") && self.document().water().is_none() {
            return Ok(None);
        }
        Ok(query::get(self.document(), &split(path)?, self.step.environment).await?.value)
    }

    /// A level is given as a fraction.
    pub async fn number(&self, path: &str) -> Result<Option<f32>, SceneError> {
        Ok(match self.value(path).await? {
            Some(Value::String(text))
                if let Some(metres) = Quantity::parse(&text).and_then(|level| level.length()) =>
            {
                Some(Level::Metres(metres as f32).fraction(self.datum(path).await?))
            }
            value => value.and_then(|value| value.as_f64()).map(|value| value as f32),
        })
    }

    /// A level's true altitude.
    pub async fn metres(&self, path: &str) -> Result<Option<f32>, SceneError> {
        let datum = self.datum(path).await?;
        Ok(self.number(path).await?.map(|share| datum.exaggeration.altitude(Level::Fraction(share).y(datum))))
    }

    /// What a level's fraction is of. The material's begin at the waterline.
    async fn datum(&self, path: &str) -> Result<Datum, SceneError> {
        let mut datum = self.step.environment.datum(self.document()).await?;
        if let Some(water) = self.document().water().filter(|_| path.starts_with("material.")) {
            datum.range.0 = datum.range.0.max(water.level.y(datum));
        }
        Ok(datum)
    }

    /// The message is in plain words. It fails if nothing was done, and says why.
    pub fn finish(mut self, unknown: &[String]) -> Result<Outcome, SceneError> {
        if !unknown.is_empty() {
            let words = Vec::from_iter(unknown.iter().take(12).map(|word| quoted(word)));
            self.note(format!("not understood: {}", words.join(", ")));
        }
        if self.lines.is_empty() && !(self.is_satisfied && self.notes.is_empty()) {
            return Err(SceneError(match self.notes.is_empty() {
                true => {
                    "nothing was changed; that asks for no change. Try 'more fog' or 'a glass sphere at dusk'"
                        .to_owned()
                }
                false if self.is_satisfied => {
                    format!("nothing was changed; {}; the rest is so already", self.notes.join("; "))
                }
                false => format!("nothing was changed; {}", self.notes.join("; ")),
            }));
        }
        if self.said.is_empty() {
            self.say("The scene is like that already".to_owned());
        }
        Ok(Outcome {
            value: Some(json!({ "lines": self.lines, "unknown": unknown })),
            warnings: self.notes,
            ..Outcome::saying(format!("{}.", self.said.join(". ")))
        })
    }
}
