//! Carries out an intent about shapes, lights and other objects.

use burysu_scene::{Assembly, Body, Object, ObjectId, ObjectKind, SceneError, Stuff, quoted};

use super::intents::{Intent, IntentKind};
use super::qualifiers::{Appearance, Measure};
use super::reply;
use super::runner::Runner;
use super::settings::exact;
use super::vocabulary::Link;
use crate::Environment;
use crate::words::Word;

const MOST_COPIES: u32 = 50;

fn has_look(object: &Object, look: &Appearance) -> bool {
    let (stuff, colour) = match &object.body {
        Body::Light { light } => (Stuff::Glowing, light.colour),
        body => match body.finish() {
            Some(finish) => (finish.stuff, finish.colour),
            None => return *look == Appearance::default(),
        },
    };
    let is_near = |wanted: u32| {
        [16, 8, 0].iter().all(|shift| ((wanted >> shift) & 0xff).abs_diff((colour.0 >> shift) & 0xff) < 72)
    };
    look.stuff.is_none_or(|word| word == stuff.word())
        && look.colour.as_ref().is_none_or(|(wanted, _)| is_near(*wanted))
}

impl<G: Environment> Runner<'_, '_, G> {
    pub async fn change_objects(&mut self, intent: &Intent) -> Result<(), SceneError> {
        let named = self.named(intent);
        let kind = ObjectKind::from_word(intent.topic.name);
        let amount = intent.change.comparative.filter(|dial| dial.aspect == "amount").map(|dial| dial.sign);
        let is_new = match intent.kind {
            IntentKind::Add => true,
            IntentKind::AddIfMissing => named.is_empty(),
            IntentKind::Adjust => amount > Some(0.0),
            IntentKind::Remove | IntentKind::Show => false,
        };
        if let Some(kind) = kind.filter(|_| is_new) {
            return self.add_objects(intent, kind).await;
        }
        let Some(first) = named.first().and_then(|&id| self.document().object(id).ok()) else {
            let looks = [
                intent.which.colour.as_ref().map(|(_, text)| text.as_str()),
                intent.which.stuff,
                Some(intent.topic.label),
            ];
            self.note(format!("the scene has no {}", Vec::from_iter(looks.into_iter().flatten()).join(" ")));
            return Ok(());
        };
        let label = match named.len() {
            1 => first.kind().word().to_owned(),
            count => format!("{count} {}", reply::counted(intent.topic.label, count)),
        };
        let whole = self.step.only_objects(&Vec::from_iter(named.iter().copied().map(Word::Id)))?;
        let ids = Vec::from_iter(whole.iter().map(ObjectId::to_string)).join(" ");
        match intent.kind {
            IntentKind::Show => {
                self.run(&format!("show {ids}")).await?;
                self.run(&format!("frame {ids}")).await?;
                self.say(format!("Moved the camera to the {label}"));
            }
            // "Fewer spheres" takes the newest.
            _ if amount.is_some() => {
                self.run(&format!("remove {}", named[0])).await?;
                self.say(format!("Removed the newest {}", intent.topic.label));
                intent
                    .change
                    .measures
                    .iter()
                    .for_each(|measure| self.unmet(&measure.text, "name how many to remove"));
            }
            IntentKind::Remove if intent.place.is_some() || !intent.change.measures.is_empty() => self.note(
                "a sentence cannot pick objects by their place or size; select them and say 'remove it'"
                    .to_owned(),
            ),
            IntentKind::Remove => {
                self.run(&format!("remove {ids}")).await?;
                self.say(format!("Removed the {label}"));
            }
            _ => {
                // A boolean group's first shape carries the rest, which must not be moved again.
                for Assembly { root: id, .. } in self.document().assemblies(&whole) {
                    for done in self.adjust(id, intent, &label).await? {
                        self.say(done);
                    }
                }
            }
        }
        Ok(())
    }

    /// The objects that it means: of those that fit, the selected ones first and then the newest.
    fn named(&self, intent: &Intent) -> Vec<ObjectId> {
        let (document, selection) = (self.document(), self.step.editor.selection());
        let kind = ObjectKind::from_word(intent.topic.name);
        let is_all = intent.which != Appearance::default() || (intent.is_plural && selection.len() < 2);
        let fits = |object: &&Object| {
            // A further terrain is land, and is meant only if it is selected.
            let is_any = (is_all || selection.is_empty()) && object.kind() != ObjectKind::Terrain;
            !document.is_fixed(object)
                && has_look(object, &intent.which)
                && kind.map_or(is_any || selection.contains(&object.id), |kind| object.kind() == kind)
        };
        let mut named = Vec::from_iter(document.objects().iter().rev().filter(fits).map(|object| object.id));
        named.sort_by_key(|id| !selection.contains(id));
        let unstated = if intent.is_plural {
            usize::MAX
        } else if kind.is_none() {
            selection.len().max(1)
        } else {
            1
        };
        named.truncate(intent.count.as_ref().map_or(unstated, |&(count, _)| count as usize));
        named
    }

    async fn add_objects(&mut self, intent: &Intent, kind: ObjectKind) -> Result<(), SceneError> {
        let mut count = if intent.is_plural { 3 } else { 1 };
        if let Some((asked, text)) = &intent.count {
            count = MOST_COPIES.min(*asked);
            if count < *asked {
                self.unmet(text, &format!("a sentence adds at most {MOST_COPIES}"));
            }
        }
        // "Drop a sphere" and "two more cubes" say nothing of the new ones.
        let mut intent = intent.clone();
        intent
            .change
            .comparative
            .take_if(|dial| dial.aspect == "amount" || (dial.aspect == "height" && dial.sign < 0.0));
        let (mut done, noun) = (Vec::new(), reply::counted(intent.topic.label, count as usize));
        for _ in 0..count {
            self.run(&format!("add {}", kind.word())).await?;
            if let Some(&id) = self.step.created.last() {
                done = self.adjust(id, &intent, &noun).await?;
            }
        }
        if count > 0 {
            self.say(format!("Added {} {noun}", if count == 1 { "a".to_owned() } else { count.to_string() }));
        }
        done.into_iter().for_each(|done| self.say(done));
        Ok(())
    }

    /// Gives what was done, in words.
    async fn adjust(
        &mut self,
        id: ObjectId,
        intent: &Intent,
        label: &str,
    ) -> Result<Vec<String>, SceneError> {
        let (change, object) = (&intent.change, self.document().object(id)?.clone());
        let mut done = Vec::new();
        let group = match object.kind() {
            ObjectKind::Light => "light",
            ObjectKind::Pool => "water",
            _ => "finish",
        };
        match change.look.stuff {
            Some(stuff) if object.body.finish().is_some() => {
                self.run(&format!("finish {id} {stuff}")).await?;
                done.push(format!("Made the {label} {stuff}"));
            }
            Some(stuff) if stuff != "glowing" || group != "light" => {
                self.note(format!("the {label} cannot be made {stuff}"))
            }
            _ => {}
        }
        if let Some((colour, text)) = &change.look.colour {
            self.run(&format!("{group} {id} colour=#{colour:06x}")).await?;
            done.push(format!("Made the {label} {text}"));
        }

        let is_turned = change.action == Some("rotate");
        let angle = change.measures.iter().find(|measure| is_turned && matches!(measure.unit, "°" | "count"));
        let mut is_measured = false;
        for measure in change.measures.iter().filter(|&measure| Some(measure) != angle) {
            match self.measured(self.document().object(id)?, measure) {
                Some(line) => {
                    self.run(&line).await?;
                    done.push(match measure.unit {
                        _ if line.starts_with("move") => format!("Moved the {label} by {}", measure.text),
                        "times" => format!("Scaled the {label} by {}", exact(measure.value)),
                        _ => format!(
                            "Resized the {label} {} {}",
                            if measure.is_relative { "by" } else { "to" },
                            measure.text
                        ),
                    });
                    is_measured = true;
                }
                None => self.unmet(&measure.text, &format!("a sentence cannot set that for the {label}")),
            }
        }
        if let Some(place) = &intent.place {
            let rests = matches!(place.link, Link::At | Link::To | Link::Near | Link::By);
            match place.topic.map_or("", |topic| topic.landmark) {
                "ground" if rests => {
                    self.run(&format!("drop {id}")).await?;
                    done.push(format!("Put the {label} on the ground"));
                }
                landmark
                    if rests
                        && !landmark.is_empty()
                        && (landmark != "shore" || self.document().water().is_some()) =>
                {
                    self.run(&format!("move {id} to {landmark}")).await?;
                    done.push(format!("Put the {label} at the {}", landmark.replace('_', " ")));
                }
                _ => self.note(format!("a sentence cannot put the {label} {}", quoted(&place.text))),
            }
        }
        if let Some(action) = change.action {
            let sign = if change.comparative.is_some_and(|dial| dial.aspect == "side" && dial.sign < 0.0) {
                -1.0
            } else {
                1.0
            };
            let degrees = angle.map_or(45.0 * sign, |angle| angle.value);
            self.run(&if is_turned { format!("rotate {id} by {degrees}") } else { format!("{action} {id}") })
                .await?;
            done.push(reply::acted(action, label));
        } else if let Some((aspect, steps)) =
            change.steps().filter(|(aspect, _)| !is_measured && *aspect != "amount")
            && !(aspect == "height" && done.iter().any(|done| done.starts_with("Put")) && steps < 0.0)
        {
            let steps = steps.clamp(-3.0, 3.0);
            match self.stepped(self.document().object(id)?, aspect, steps) {
                Some(line) => {
                    self.run(&line).await?;
                    done.push(reply::turned(label, aspect, steps));
                }
                None => {
                    self.note(format!("the {label} cannot be made {}", reply::comparative(aspect, steps)))
                }
            }
        }
        Ok(done)
    }

    /// The line that changes an object by so many steps.
    fn stepped(&self, object: &Object, aspect: &str, steps: f32) -> Option<String> {
        let distance = self.document().camera().eye().distance(object.place.position());
        match (aspect, &object.body) {
            ("side", _) => self.moved(object, aspect, distance * 0.12 * steps),
            ("nearness", _) => self.moved(object, aspect, distance * (1.0 - 0.75f32.powf(steps))),
            ("height", Body::Light { light }) => self.moved(object, aspect, light.reach * 0.5 * steps),
            ("height", _) => self.moved(object, aspect, object.place.height * 0.5 * steps),
            (_, Body::Light { .. }) => scaled(object, aspect, steps.exp2()),
            _ => scaled(object, aspect, 1.6f32.powf(steps)),
        }
    }

    /// The line that meets a number.
    fn measured(&self, object: &Object, measure: &Measure) -> Option<String> {
        let (value, place) = (measure.value as f32, &object.place);
        // Only a shape's scale is its size in metres.
        let is_shape = object.body.boolean().is_some();
        let side = match measure.aspect {
            "height" | "length" => place.height,
            "depth" => place.depth,
            _ => place.width,
        };
        match (measure.unit, measure.aspect) {
            ("times", aspect) if value > 0.0 => {
                scaled(object, if aspect.is_empty() { "size" } else { aspect }, value)
            }
            ("m" | "count", "side" | "nearness" | "height") if measure.is_relative => {
                self.moved(object, measure.aspect, value)
            }
            ("m", "" | "size" | "height" | "length" | "width" | "depth") if is_shape => {
                let length = if measure.is_relative { side + value } else { value };
                // A size keeps the shape's proportions, and "2 m taller" does not.
                (length > 0.0).then(|| {
                    scaled(object, if measure.is_relative { measure.aspect } else { "size" }, length / side)
                })?
            }
            _ => None,
        }
    }

    /// Up, or level across the view or towards the eye.
    fn moved(&self, object: &Object, aspect: &str, metres: f32) -> Option<String> {
        let camera = self.document().camera();
        let way = match aspect {
            "side" => camera.right(),
            "nearness" => (camera.eye() - object.place.position()).with_y(0.0).try_normalize()?,
            _ => glam::Vec3::Y,
        };
        let [x, y, z] = (way * metres).to_array().map(|metres| exact(metres.into()) + 0.0);
        Some(format!("move {} by {x} {y} {z}", object.id))
    }
}

/// The line that multiplies an aspect of an object.
fn scaled(object: &Object, aspect: &str, factor: f32) -> Option<String> {
    let factors = match (aspect, &object.body) {
        ("light" | "size", Body::Light { light }) => {
            return Some(format!(
                "light {} brightness={:.3}",
                object.id,
                (light.brightness * factor).min(1000.0)
            ));
        }
        (_, Body::Light { .. }) => return None,
        ("size", _) => format!("{factor}"),
        ("length" | "height", _) => format!("1 {factor} 1"),
        ("width", _) => format!("{factor} 1 {factor}"),
        ("depth", _) => format!("1 1 {factor}"),
        _ => return None,
    };
    Some(format!("scale {} by {factors}", object.id))
}
