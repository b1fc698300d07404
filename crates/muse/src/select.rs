//! The lines that say which objects are meant, and those that turn the camera to them.

use burysu_scene::{
    BooleanGroups, Camera, Command, MEMORY_SLOTS, ObjectId, ObjectKind, Remembered, Role, SceneError, Shot,
    unknown,
};

use glam::{Vec3, Vec3Swizzles};

use crate::Environment;
use crate::console::{Outcome, Step, nothing_in};
use crate::help::usage;
use crate::words::{Word, measure};

const EYE_HEIGHT: f32 = 1.8;

pub(crate) fn listed(objects: &[ObjectId]) -> String {
    match objects.len() {
        0 => "nothing".to_owned(),
        1..=8 => Vec::from_iter(objects.iter().map(ObjectId::to_string)).join(" "),
        count => format!("{count} objects"),
    }
}

/// Whether these words name any object by its id or its kind.
pub(crate) fn names_objects(words: &[Word]) -> bool {
    words
        .iter()
        .any(|word| matches!(word, Word::Id(_)) || word.bare().ok().and_then(ObjectKind::from_word).is_some())
}

impl<G: Environment> Step<'_, G> {
    /// Takes the objects off the front of a line: ids, `all`, `selection`, or a kind for the first of that kind.
    /// If it names none, the selection is meant.
    ///
    /// A boolean group's first positive shape brings the rest of its group. After `group` any of its shapes does, and
    /// after `only` none does.
    pub fn objects<'w>(&self, words: &'w [Word]) -> Result<(Vec<ObjectId>, &'w [Word]), SceneError> {
        let (objects, rest) = self.objects_as_named(words)?;
        let said = |keyword: &str| words[..words.len() - rest.len()].iter().any(|word| word.is(keyword));
        let is_named = names_objects(&words[..words.len() - rest.len()]);
        let document = self.document();
        let role = |id: &ObjectId| Some(document.object(*id).ok()?.body.boolean()?.role);
        let may_lead = is_named && objects.iter().any(|id| role(id) == Some(Role::Positive));
        if said("only") || !(may_lead || said("group")) {
            return Ok((objects, rest));
        }
        let (groups, mut whole) = (BooleanGroups::of(document), Vec::new());
        let mut seen = std::collections::BTreeSet::new();
        for id in objects {
            if seen.contains(&id) {
                continue;
            }
            let members = groups.members(document.object(id)?);
            let brings = members.first() == Some(&id) || said("group");
            let brought = members.iter().copied().filter(|_| brings).chain([id]);
            whole.extend(brought.filter(|&each| seen.insert(each)));
        }
        Ok((whole, rest))
    }

    /// Like [`Step::objects`], but no shape brings its group.
    pub fn objects_as_named<'w>(&self, words: &'w [Word]) -> Result<(Vec<ObjectId>, &'w [Word]), SceneError> {
        let skipped = usize::from(words.first().is_some_and(|word| word.is("only") || word.is("group")));
        let words = &words[skipped..];
        let (document, mut objects, mut rest) = (self.document(), Vec::new(), words);
        while let [word, after @ ..] = rest {
            let kind = word.bare().ok().and_then(ObjectKind::from_word);
            match (word, kind) {
                (Word::Id(id), _) => objects.push(document.object(*id)?.id),
                (_, Some(kind)) => objects.push(
                    document
                        .main(kind)
                        .ok_or_else(|| SceneError(format!("the scene has no {}", kind.word())))?,
                ),
                _ if word.is("all") => objects.extend(
                    document.objects().iter().filter(|each| !document.is_fixed(each)).map(|each| each.id),
                ),
                _ if word.is("selection") => objects.extend(self.editor.selection()),
                _ if word.is("the") => {}
                _ => break,
            }
            rest = after;
        }
        if rest.len() == words.len() {
            if let Some(Word::Bare(word)) = words.first().filter(|word| !word.is("to") && !word.is("by")) {
                return Err(unknown(
                    "object",
                    word,
                    ObjectKind::WORDS.iter().copied().chain(["all", "selection"]),
                ));
            }
            objects = self.editor.selection();
        }
        let mut seen = std::collections::BTreeSet::new();
        objects.retain(|&id| seen.insert(id));
        match objects.is_empty() {
            true => Err(SceneError("no object is named or selected; 'list' shows their ids".to_owned())),
            false => Ok((objects, rest)),
        }
    }

    /// For a line that holds nothing else.
    pub fn only_objects(&self, words: &[Word]) -> Result<Vec<ObjectId>, SceneError> {
        let (objects, rest) = self.objects(words)?;
        nothing_in(rest).map(|()| objects)
    }

    pub fn select(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let objects = match words {
            [] => self.editor.selection(),
            [word] if word.is("none") => Vec::new(),
            _ => self.only_objects(words)?,
        };
        self.editor.select(&objects)?;
        let value = Some(objects.iter().map(|id| id.0).collect());
        Ok(Outcome { value, ..Outcome::saying(format!("{} selected", listed(&objects))) })
    }

    pub async fn frame_objects(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let objects = self.only_objects(words)?;
        let camera = self.environment.framed(self.document(), &objects).await?;
        self.take_view(&camera)?;
        Ok(Outcome::saying(format!("{} framed", listed(&objects))))
    }

    /// `look through #ID`, or `look [from X Y Z] [at X Y Z]`.
    pub async fn look(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let (mut camera, mut rest) = (*self.document().camera(), words);
        if let [through, words @ ..] = words
            && through.is("through")
        {
            let object = self.document().object(self.only_objects(words)?[0])?;
            let (id, view) = (object.id, self.document().view_through(object).ok_or_else(|| usage("look"))?);
            return self.take_view(&view).map(|()| Outcome::saying(format!("looking through {id}")));
        }
        let exaggeration = self.document().exaggeration();
        let mut point_after = |keyword: &str| match rest {
            [word, Word::Bare(x), Word::Bare(y), Word::Bare(z), after @ ..] if word.is(keyword) => {
                rest = after;
                Ok::<_, SceneError>(Some(Vec3::new(measure(x)?, exaggeration.y(measure(y)?), measure(z)?)))
            }
            _ => Ok(None),
        };
        let (eye, target) = (point_after("from")?, point_after("at")?);
        if !rest.is_empty() || words.is_empty() {
            return Err(usage("look"));
        }
        if let Some(eye) = eye {
            let woods =
                self.environment.canopy(self.document()).await?.map_or(0.0, |woods| woods.height(eye.xz()));
            let ground = self.environment.finished(self.document()).await?.height(eye.xz());
            let is_standing = (eye.y - ground).abs() < EYE_HEIGHT;
            camera = camera.at(if is_standing { eye.with_y(ground + EYE_HEIGHT + woods * 1.5) } else { eye });
        }
        if let Some(away) = target.map(|target| target - camera.eye()).filter(|away| away.length() > 0.1) {
            camera.heading = libm::atan2f(away.x, -away.z).to_degrees().rem_euclid(360.0);
            camera.pitch = libm::atan2f(away.y, away.xz().length()).to_degrees().clamp(-90.0, 90.0);
            camera.reach = away.length();
        }
        self.take_view(&camera).map(|()| Outcome::saying("camera moved"))
    }

    fn take_view(&mut self, camera: &Camera) -> Result<(), SceneError> {
        self.apply(&[Command::set_camera(&Camera { shot: Shot::Free, ..*camera })])
    }

    pub fn memory(&mut self, verb: &str, words: &[Word]) -> Result<Outcome, SceneError> {
        let [Word::Bare(what), Word::Bare(slot)] = words else { return Err(usage(verb)) };
        let what =
            Remembered::from_word(what).ok_or_else(|| unknown("memory", what, Remembered::WORDS.to_vec()))?;
        let slot =
            slot.parse().ok().filter(|slot| (1..=MEMORY_SLOTS).contains(slot)).ok_or_else(|| usage(verb))?;
        let (command, done) = match verb {
            "remember" => (Command::Remember { what, slot }, "remembered"),
            "recall" => (Command::Recall { what, slot }, "recalled"),
            _ => (Command::Forget { what, slot }, "forgotten"),
        };
        self.apply(&[command])?;
        Ok(Outcome::saying(format!("{} {slot} {done}", what.word())))
    }
}
