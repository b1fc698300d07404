//! Compiles one wish to console lines, against the document as it is by then.

use burysu_scene::{Document, Group, Object, ObjectId, ObjectKind, Parameter, direction};

use super::vocabulary::{Topic, VOCABULARY};
use super::wishes::Wish;
use crate::STARTERS;
use crate::words::script_lines;

const MOST_COPIES: u32 = 50;

/// `level` is the sea's, as a fraction of the land's height.
pub(super) struct Scene<'a> {
    pub document: &'a Document,
    pub selection: &'a [ObjectId],
    pub level: Option<f32>,
}

impl Scene<'_> {
    fn parameter(&self, path: &str) -> Option<(&'static Parameter, f32)> {
        let (group, name) = path.split_once('.')?;
        let group = Group::from_word(group)?;
        let value = if path == "water.level" {
            self.level
        } else {
            self.document.get(group, None, name).ok().and_then(|value| Some(value.as_f64()? as f32))
        };
        Some((group.parameter(name).ok()?, value?))
    }

    /// The line that moves a parameter by a share of its slider. It never goes back from beyond the slider's end.
    fn turned(&self, path: &str, share: f32) -> Option<String> {
        let (parameter, value) = self.parameter(path)?;
        let ([least, most], [lowest, highest]) =
            (parameter.slider.map(|end| end as f32), parameter.range.map(|end| end as f32));
        let moved = match parameter.logarithmic {
            true => value * (most / least).powf(share),
            // Less of a thing leaves some of it.
            false if share < 0.0 && least == 0.0 => (value + share * most).max(value * (4.0 * share).exp()),
            false => value + share * (most - least),
        };
        Some(setting(path, moved.clamp(lowest, highest)))
    }

    fn turn(&self, topic: &Topic, aspect: &str, steps: f32) -> Vec<String> {
        if aspect == "side" {
            return self.sideways(topic, steps);
        }
        let dials = Some(topic.dials(aspect))
            // A deeper or bigger fog is more of it, but a darker lake is not less of one.
            .filter(|dials| !dials.is_empty() || ["light", "clarity", "speed"].contains(&aspect))
            .unwrap_or_else(|| topic.dials("amount"));
        dials.into_iter().filter_map(|(path, step)| self.turned(path, step * steps)).collect()
    }

    /// Moves the sun or the camera towards the right of the view.
    fn sideways(&self, topic: &Topic, steps: f32) -> Vec<String> {
        let (camera, azimuth) = (self.document.camera(), self.document.sky().sun_azimuth);
        match topic.name {
            "sun" => {
                let is_ahead = direction(azimuth, 0.0).dot(direction(camera.heading, 0.0)) >= 0.0;
                let turn = steps.clamp(-3.0, 3.0) * if is_ahead { 25.0 } else { -25.0 };
                vec![setting("sky.sun_azimuth", (azimuth + turn).rem_euclid(360.0))]
            }
            "camera" => {
                let eye = camera.eye() + camera.right() * camera.reach * 0.1 * steps;
                vec![format!("camera x={:.2} z={:.2}", eye.x, eye.z)]
            }
            _ => Vec::new(),
        }
    }

    /// Moves an object across the view or towards the eye, level, by a share of its distance.
    fn slid(&self, object: &Object, aspect: &str, steps: f32) -> String {
        let camera = self.document.camera();
        let to_eye = camera.eye() - object.place.position();
        let step = match aspect {
            "side" => camera.right() * to_eye.length() * 0.12 * steps,
            _ => to_eye * (1.0 - 0.75f32.powf(steps)),
        };
        format!("move {} by {:.2} 0 {:.2}", object.id, step.x, step.z)
    }

    /// One of a topic's lines, with its shorthand spelt out.
    fn spelt_out(&self, line: &str) -> Vec<String> {
        if let Some(starter) = STARTERS.iter().find(|starter| line.strip_prefix('@') == Some(starter.name)) {
            return script_lines(starter.script)
                .map(|(_, line)| line.to_owned())
                .filter(|line| !line.starts_with("sky") && !line.starts_with("brush"))
                .collect();
        }
        if let Some((path, bound)) = line.strip_prefix('^').and_then(|rest| rest.split_once('=')) {
            let (sign, path) = path.strip_prefix('-').map_or((1.0, path), |path| (-1.0, path));
            let (bound, value) =
                (bound.parse().unwrap_or_default(), self.parameter(path).map(|(_, value)| value));
            return if value.is_some_and(|value| (value - bound) * sign >= 0.0) {
                Vec::new()
            } else {
                vec![setting(path, bound)]
            };
        }
        if let Some((path, step)) = line.strip_prefix('+').and_then(|rest| rest.split_once('=')) {
            let sum = self.parameter(path).map_or(0.0, |(_, value)| value) + step.parse().unwrap_or(0.0);
            let is_bearing = path.ends_with("heading");
            return vec![setting(
                path,
                if is_bearing { sum.rem_euclid(360.0) } else { sum.clamp(-90.0, 90.0) },
            )];
        }
        match line {
            "" => Vec::new(),
            "water" if self.level.is_some() => Vec::new(),
            "water" => vec!["water level=shallow".to_owned()],
            "seed next" => vec![format!("seed {}", self.document.terrain().basis.seed.wrapping_add(1))],
            // Weather and calm stir the water that there is, and bring none.
            _ if line.starts_with("water")
                && self.level.is_none()
                && !line.contains("level=")
                && !line.contains("surf=0.") =>
            {
                Vec::new()
            }
            _ => vec![line.to_owned()],
        }
    }

    fn lines(&self, lines: &str) -> Vec<String> {
        lines.split("; ").flat_map(|line| self.spelt_out(line)).collect()
    }

    /// The lines that bring or remove the thing. `is_alone` says that the sentence asks for nothing else.
    pub fn first(&self, wish: &Wish, is_alone: bool) -> Vec<String> {
        let Some(topic) = VOCABULARY.topics.get(wish.topic).filter(|topic| !topic.is_object()) else {
            return self.object(wish);
        };
        let is_missing = match topic.name {
            "water" | "sea" | "flood" | "waves" | "surf" => self.level.is_none(),
            "snow" => {
                matches!(self.document.terrain().material.cap_from, burysu_scene::Level::Fraction(share) if share > 1.0)
            }
            "trees" | "conifers" | "palms" | "scrub" => {
                self.document.terrain().plants.density == 0.0
                    || self.document.terrain().material.forest == 0.0
            }
            _ => {
                topic.dials("amount").is_empty() && topic.dials("height").is_empty()
                    || matches!(topic.name, "desert" | "arctic" | "tropical")
            }
        };
        let is_there = wish.is_definite
            && !is_missing
            && (wish.changes_it() || (!is_alone && matches!(topic.section, "land" | "water" | "plants")));
        match wish.turn {
            _ if wish.is_removal => self.lines(topic.without),
            Some((_, sign)) if sign > 0.0 && is_missing => self.lines(topic.with),
            Some(_) => Vec::new(),
            None if is_there
                && !matches!(topic.section, "ground" | "sky")
                && topic.name != "calm"
                && topic.name != "murk"
                && topic.name != "flood" =>
            {
                Vec::new()
            }
            None => Some(self.lines(topic.with))
                .filter(|lines| !lines.is_empty() || !is_alone || wish.changes_it() || topic.with.is_empty())
                .unwrap_or_else(|| self.turn(topic, "amount", 1.0)),
        }
    }

    /// The lines that then adjust it.
    pub fn then(&self, wish: &Wish) -> Vec<String> {
        let Some(topic) =
            VOCABULARY.topics.get(wish.topic).filter(|topic| !topic.is_object() && !wish.is_removal)
        else {
            return Vec::new();
        };
        let emphasis =
            wish.degree.filter(|_| topic.section != "land").map(|degree| ("amount", (degree - 1.0).signum()));
        let steps = wish
            .turn
            .map(|(aspect, sign)| (aspect, sign * wish.degree.unwrap_or(1.0)))
            .or(wish.quality)
            .or(emphasis);
        let mut lines = steps.map_or(Vec::new(), |(aspect, steps)| self.turn(topic, aspect, steps));
        let painted = topic
            .dials("colour")
            .into_iter()
            .filter(|(path, _)| self.level.is_some() || !path.starts_with("water"));
        lines.extend(
            painted.filter_map(|(path, _)| Some(format!("{}={}", path.replace('.', " "), wish.colour?))),
        );
        lines
    }

    fn object(&self, wish: &Wish) -> Vec<String> {
        let kind = VOCABULARY.topics.get(wish.topic).and_then(|topic| ObjectKind::from_word(topic.name));
        let objects = self.document.objects().iter().rev().filter(|object| !self.document.is_fixed(object));
        let mut named = Vec::from_iter(objects.filter(|object| {
            kind.map_or(self.selection.is_empty() || self.selection.contains(&object.id), |kind| {
                object.kind() == kind
            })
        }));
        named.truncate(if wish.is_plural { usize::MAX } else { 1 });
        let is_new = !wish.is_removal
            && (named.is_empty() || !(wish.is_definite || wish.turn.is_some() || wish.deed.is_some()));
        let (mut lines, kind) = (Vec::new(), kind.or(named.first().map(|object| object.kind())));
        let looks = [
            wish.stuff.filter(|_| kind != Some(ObjectKind::Light)).map(str::to_owned),
            wish.colour.map(|colour| format!("colour={colour}")),
        ];
        let looks =
            Vec::from_iter(looks.into_iter().flatten().filter(|_| kind != Some(ObjectKind::Pool))).join(" ");
        let change = wish
            .turn
            .or(wish.quality)
            .map(|(aspect, sign)| (aspect, sign * wish.degree.unwrap_or(1.0).min(3.0)));
        if let Some(kind) =
            kind.filter(|_| is_new || change.is_some_and(|(aspect, steps)| aspect == "amount" && steps > 0.0))
        {
            for _ in 0..wish.count.unwrap_or(if wish.is_plural { 3 } else { 1 }).min(MOST_COPIES) {
                lines.push(format!("add {} {looks}", kind.word()).trim_end().to_owned());
                lines.extend(
                    change
                        .filter(|(aspect, _)| *aspect == "size")
                        .map(|(_, steps)| format!("scale by {:.2}", 1.8f32.powf(steps))),
                );
                lines.extend(wish.landmark.map(|name| format!("move to {name}")));
            }
            return lines;
        }
        for object in named {
            let (id, group) =
                (object.id, if object.kind() == ObjectKind::Light { "light" } else { "finish" });
            lines.extend((!looks.is_empty() && !wish.is_removal).then(|| format!("{group} {id} {looks}")));
            lines.extend(
                wish.landmark.filter(|_| !wish.is_removal).map(|name| format!("move {id} to {name}")),
            );
            lines.extend(match (change, &object.body) {
                _ if wish.deed == Some("rotate") => {
                    Some(format!("rotate {id} by {}", wish.count.unwrap_or(45)))
                }
                _ if let Some(verb) = wish.deed => Some(format!("{verb} {id}")),
                _ if wish.is_removal => Some(format!("remove {id}")),
                (Some((aspect @ ("side" | "nearness"), steps)), _) => Some(self.slid(object, aspect, steps)),
                (Some(("height", steps)), burysu_scene::Body::Light { light }) => {
                    Some(format!("move {id} by 0 {:.2} 0", light.reach * 0.5 * steps))
                }
                (Some((_, steps)), burysu_scene::Body::Light { light }) => Some(format!(
                    "light {id} brightness={:.3}",
                    (light.brightness * steps.exp2()).min(1000.0)
                )),
                (Some(("height", steps)), _) => {
                    Some(format!("move {id} by 0 {:.2} 0", object.place.height * 0.5 * steps))
                }
                (Some(("amount", _)), _) => Some(format!("remove {id}")),
                (Some((_, steps)), _) => Some(format!("scale {id} by {:.2}", 1.5f32.powf(steps))),
                (None, _) => None,
            });
        }
        lines
    }
}

fn setting(path: &str, value: f32) -> String {
    let digits = 10f32.powi(3 - value.abs().max(1e-3).log10().ceil() as i32);
    format!("{}={}", path.replace('.', " "), (value * digits).round() / digits)
}
