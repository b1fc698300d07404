//! The lines that move, turn, scale, hide and lock objects.

use burysu_scene::{Body, Command, Group, Level, ObjectKind, Place, Role, SceneError};
use glam::Vec3;

use crate::Ground;
use crate::console::{Outcome, Step};
use crate::help::usage;
use crate::select::listed;
use crate::words::{Word, measures};

impl<G: Ground> Step<'_, G> {
    /// `add` or `move`. What is sent to a landmark comes to rest on the ground there.
    pub async fn put(&mut self, verb: &str, words: &[Word]) -> Result<Outcome, SceneError> {
        let (words, is_grounded) = self.located(words, true).await?;
        let outcome = if verb == "add" { self.add(&words).await? } else { self.transform(verb, &words)? };
        if is_grounded {
            let (objects, _) = self.objects(if verb == "add" { &[] } else { &words })?;
            self.drop_to_ground(&Vec::from_iter(objects.into_iter().map(Word::Id))).await?;
        }
        Ok(outcome)
    }

    /// `move|rotate|scale OBJECTS to|by NUMBER...`
    pub fn transform(&mut self, verb: &str, words: &[Word]) -> Result<Outcome, SceneError> {
        let (objects, rest) = self.objects(words)?;
        let (how, numbers) =
            rest.split_first().filter(|(how, _)| how.is("to") || how.is("by")).ok_or_else(|| usage(verb))?;
        let (numbers, is_relative) = (measures(numbers, &[1, 3])?, how.is("by"));
        let exaggeration = self.document().exaggeration();
        let mut commands = Vec::new();
        for &id in &objects {
            let object = self.document().object(id)?;
            let place = object.place;
            let angles = Vec3::new(place.heading, place.pitch, place.roll);
            let (present, given) = match (verb, &numbers[..]) {
                ("move", &[x, y, z]) => {
                    let y = if is_relative { y * exaggeration.scale as f32 } else { exaggeration.y(y) };
                    (place.position(), Vec3::new(x, y, z))
                }
                ("rotate", &[heading]) => {
                    (angles, if is_relative { Vec3::ZERO } else { angles }.with_x(heading))
                }
                ("rotate", &[heading, pitch, roll]) => (angles, Vec3::new(heading, pitch, roll)),
                ("scale", &[all]) => (place.scale(), Vec3::splat(all)),
                ("scale", &[width, height, depth]) => (place.scale(), Vec3::new(width, height, depth)),
                _ => return Err(usage(verb)),
            };
            let sum = if is_relative { present + given } else { given };
            let moved = match verb {
                "move" => place.at(sum),
                "rotate" => Place {
                    heading: sum.x.rem_euclid(360.0),
                    pitch: sum.y % 360.0,
                    roll: sum.z % 360.0,
                    ..place
                },
                _ => place.scaled_to(if is_relative { present * given } else { given }),
            };
            commands.push(match &object.body {
                Body::Water { water }
                    if verb == "move" && (!is_relative || matches!(water.level, Level::Metres(_))) =>
                {
                    let metres = match water.level {
                        Level::Metres(present) if is_relative => present + numbers[1],
                        _ => numbers[1],
                    };
                    Command::set(Group::Water, [("level", format!("{metres}m").into())])
                }
                _ => Command::set_place(id, &moved),
            });
        }
        self.apply(&commands)?;
        Ok(Outcome::saying(format!("{} {verb}d", listed(&objects))))
    }

    pub async fn drop_to_ground(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let ending = words
            .iter()
            .position(|word| word.is("to"))
            .filter(|_| words.last().is_some_and(|word| word.is("ground")));
        let objects = self.only_objects(&words[..ending.unwrap_or(words.len())])?;
        for &id in &objects {
            let rested = self.ground.dropped(self.document(), id).await?;
            self.apply(&[Command::set_place(id, &rested)])?;
        }
        Ok(Outcome::saying(format!("{} dropped to the ground", listed(&objects))))
    }

    pub fn combine(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let named = words.last().and_then(|word| Role::from_word(word.bare().ok()?));
        let (objects, role) = (
            self.only_objects(&words[..words.len() - usize::from(named.is_some())])?,
            named.unwrap_or(Role::Negative),
        );
        if objects.len() < 2 && role != Role::Neutral {
            return Err(SceneError("combining takes two shapes or more".to_owned()));
        }
        let joined = self
            .document()
            .objects()
            .iter()
            .filter_map(|object| object.body.boolean())
            .filter(|boolean| boolean.role != Role::Neutral);
        let group = joined.map(|boolean| boolean.group).max().unwrap_or(0) + 1;
        let set = |(index, &id): (usize, _)| {
            let role = if index == 0 && role != Role::Neutral { Role::Positive } else { role };
            let values = [("role".to_owned(), role.word().into()), ("group".to_owned(), group.into())];
            Command::Set { group: Group::Boolean, object: Some(id), values: values.into_iter().collect() }
        };
        self.apply(&Vec::from_iter(objects.iter().enumerate().map(set)))?;
        Ok(Outcome::saying(format!("{} combined as group {group}", listed(&objects))))
    }

    /// `solo` shows objects, and hides the others of their kinds.
    pub fn switch(&mut self, verb: &str, words: &[Word]) -> Result<Outcome, SceneError> {
        let objects = self.only_objects(words)?;
        let (name, is_on, done) = match verb {
            "hide" => ("hidden", true, "hidden"),
            "lock" => ("locked", true, "locked"),
            "unlock" => ("locked", false, "unlocked"),
            _ => ("hidden", false, "shown"),
        };
        let all = self.document().objects().iter();
        let kinds: Vec<ObjectKind> = all
            .clone()
            .filter(|each| verb == "solo" && objects.contains(&each.id))
            .map(|each| each.kind())
            .collect();
        let others = all.filter(|each| kinds.contains(&each.kind())).map(|each| (each.id, true));
        let set = |(id, is_on): (_, bool)| Command::Set {
            group: Group::Place,
            object: Some(id),
            values: [(name.to_owned(), is_on.into())].into_iter().collect(),
        };
        self.apply(&Vec::from_iter(others.chain(objects.iter().map(|&id| (id, is_on))).map(set)))?;
        Ok(Outcome::saying(format!("{} {done}", listed(&objects))))
    }
}
