//! What the words round a phrase's head ask of it: how much, which way, what colour.

use super::phrases::Phrase;
use super::tokens::Token;
use super::vocabulary::{Direction, Link, Meaning, SLIGHT, STRONG, Topic, Verb, Word};

/// A number that is to be met.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Measure {
    pub value: f64,
    pub unit: &'static str,
    /// Empty if the sentence names none. `above` and `below` are bounds.
    pub aspect: &'static str,
    /// Whether it is added to what there is.
    pub is_relative: bool,
    pub link: Option<Link>,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Appearance {
    /// With the words that named it.
    pub colour: Option<(u32, String)>,
    pub stuff: Option<&'static str>,
}

/// How one thing is to be changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Change {
    /// "Higher": a change of what is there.
    pub comparative: Option<Direction>,
    /// "High": also for a thing that is brought in.
    pub quality: Option<Direction>,
    pub degree: Option<f32>,
    pub measures: Vec<Measure>,
    pub look: Appearance,
    pub action: Option<&'static str>,
}

/// Another topic that a phrase names beside its head: "snowy" in "snowy hills".
#[derive(Clone, Debug)]
pub(super) struct Modifier {
    pub topic: &'static Topic,
    pub token: Token,
    /// Whether it stands between the article and the head, where it may only say which one is meant.
    pub is_attributive: bool,
    /// For "more" or "less" of it.
    pub sign: Option<f32>,
    pub is_negated: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Qualifiers {
    pub change: Change,
    pub modifiers: Vec<Modifier>,
    /// With the words that named it.
    pub count: Option<(u32, String)>,
    /// What only tells one thing from another: "red" in "remove the red sphere".
    pub which: Appearance,
}

impl Measure {
    /// The parameter of a topic that it can set, and that one's unit.
    pub fn path(&self, topic: &Topic) -> Option<(&'static str, &'static str)> {
        let aspect = if self.aspect == "length" { "height" } else { self.aspect };
        let fits = |[aspects, unit, _]: &[&str; 3]| {
            (*unit == self.unit || (self.unit == "count" && !["bearing", "%"].contains(unit)))
                && (["", "amount"].contains(&aspect) || aspects.split('/').any(|own| own == aspect))
        };
        topic.numbers().find(fits).map(|[_, unit, path]| (path, unit))
    }
}

impl Change {
    pub fn is_empty(&self) -> bool {
        *self == Self { degree: self.degree, ..Self::default() }
    }

    /// Whether it can only be said of something that is there already.
    pub fn is_alteration(&self) -> bool {
        self.comparative.is_some()
            || self.action.is_some()
            || self.measures.iter().any(|measure| measure.unit == "times")
    }

    /// The aspect to turn, and by how many steps.
    pub fn steps(&self) -> Option<(&'static str, f32)> {
        let direction = self.comparative.or(self.quality)?;
        Some((direction.aspect, direction.sign * self.degree.unwrap_or(1.0)))
    }

    fn describe(&mut self, meaning: Meaning, text: String) {
        match meaning {
            Meaning::Quality(direction) => self.quality = Some(direction),
            Meaning::Stuff(stuff) => self.look.stuff = Some(stuff),
            Meaning::Colour(colour) => drop(self.look.colour.get_or_insert((colour, text))),
            _ => {}
        }
    }
}

impl Qualifiers {
    /// `subject` is the topic that the phrase is about, which may be named elsewhere.
    pub fn of(phrase: &Phrase, subject: Option<&Topic>, verb: Option<Verb>) -> Self {
        let tokens = &phrase.tokens;
        let head = phrase.head_index();
        let article = tokens[..head.unwrap_or(0)].iter().rposition(|token| token.is(Word::The));
        let mut own = Self::default();
        let mut described = Change::default();
        let mut aspect = None;
        let mut before: Option<(Meaning, &Token)> = None;
        for (index, token) in tokens.iter().enumerate() {
            let meaning =
                if Some(index) == head { Meaning::Word(Word::Generic) } else { token.entry.beside(subject) };
            let is_attributive =
                head.is_some_and(|head| index < head) && article.is_none_or(|article| index > article);
            let earlier = before.map(|(meaning, _)| meaning);
            let sign = match earlier {
                Some(Meaning::Comparative(Direction { aspect: "amount", sign, usual: None })) => Some(sign),
                _ => None,
            };
            let is_negated = earlier == Some(Meaning::Word(Word::Not));
            let change = &mut own.change;
            match meaning {
                Meaning::Word(Word::Filler) if token.text != "pale" => continue,
                Meaning::Degree(degree) => {
                    change.degree = Some(degree);
                    continue;
                }
                Meaning::Comparative(Direction { aspect: "amount", sign, usual: Some(name) }) => {
                    own.modify(Topic::named(name), token, false, Some(sign), false)
                }
                // In "dial up" and "thin it down", the second word says only which way.
                Meaning::Comparative(direction)
                    if direction.aspect == "height"
                        && change.comparative.is_some_and(|own| own.aspect == "amount") =>
                {
                    change.comparative = Some(Direction { aspect: "amount", usual: None, ..direction })
                }
                Meaning::Comparative(direction) => change.comparative = Some(direction),
                Meaning::Adjective(name) => {
                    change.comparative.take_if(|_| sign.is_some());
                    own.modify(Topic::named(name), token, is_attributive && sign.is_none(), sign, is_negated);
                }
                Meaning::Noun(name) => {
                    own.modify(Topic::named(name), token, is_attributive, None, is_negated)
                }
                Meaning::Quality(direction) if let Some(sign) = sign => {
                    change.comparative = Some(Direction { sign: sign * direction.sign, ..direction })
                }
                // "3000 m high", "twice as wide".
                Meaning::Quality(direction)
                    if let Some(measure) = change.measures.last_mut()
                        && matches!(earlier, Some(Meaning::Number(_))) =>
                {
                    measure.aspect = direction.aspect
                }
                Meaning::Colour(_) | Meaning::Stuff(_) if is_negated || sign == Some(-1.0) => {
                    change.comparative = None
                }
                Meaning::Quality(_) | Meaning::Colour(_) | Meaning::Stuff(_) => {
                    change.comparative.take_if(|_| sign.is_some());
                    let change = if is_attributive && sign.is_none() { &mut described } else { change };
                    match (meaning, before) {
                        (Meaning::Colour(colour), Some((_, word)))
                            if let Some(shade) = shaded(colour, &word.text) =>
                        {
                            change.quality = None;
                            own.modifiers.retain(|modifier| modifier.token.index != word.index);
                            change.describe(Meaning::Colour(shade), format!("{} {}", word.text, token.text));
                        }
                        _ => change.describe(meaning, token.text.clone()),
                    }
                }
                Meaning::Number(number)
                    if number.unit == "count"
                        && number.value.fract() == 0.0
                        && number.value >= 1.0
                        && is_attributive
                        && token.link.is_none() =>
                {
                    own.count = Some((number.value as u32, token.text.clone()))
                }
                Meaning::Number(_) if token.text == "one" => {}
                Meaning::Number(number) => change.measures.push(Measure {
                    value: number.value,
                    unit: number.unit,
                    aspect: match token.link {
                        Some(Link::Over | Link::From) if number.unit == "m" => "above",
                        Some(Link::Under | Link::UpTo) if number.unit == "m" => "below",
                        _ if number.unit == "bearing" => "side",
                        Some(Link::Past) => "between",
                        None if number.unit == "count" && is_attributive => "count",
                        // "2 m of snow".
                        None if number.unit == "m"
                            && is_attributive
                            && subject.is_some_and(|topic| matches!(topic.section, "ground" | "water")) =>
                        {
                            "depth"
                        }
                        _ => "",
                    },
                    is_relative: false,
                    link: token.link,
                    text: token.text.clone(),
                }),
                Meaning::Aspect(name) => aspect = Some(name),
                Meaning::Action(word) => change.action = Some(word),
                _ => {}
            }
            before = Some((meaning, token));
        }

        let only_says_which = phrase.is_definite()
            && (!own.change.is_empty()
                || own.modifiers.iter().any(|modifier| !modifier.is_attributive)
                || !matches!(verb, None | Some(Verb::Add | Verb::Make)));
        if only_says_which || verb == Some(Verb::Remove) {
            own.which = described.look;
            own.modifiers.retain(|modifier| !modifier.is_attributive);
        } else {
            let change = &mut own.change;
            change.quality = change.quality.or(described.quality.filter(|_| !phrase.is_definite()));
            change.look.stuff = change.look.stuff.or(described.look.stuff);
            change.look.colour = change.look.colour.take().or(described.look.colour);
        }
        own.settle(aspect, described.quality, verb);
        own
    }

    fn modify(
        &mut self,
        topic: Option<&'static Topic>,
        token: &Token,
        is_attributive: bool,
        sign: Option<f32>,
        is_negated: bool,
    ) {
        self.modifiers.extend(topic.map(|topic| Modifier {
            topic,
            token: token.clone(),
            is_attributive,
            sign,
            is_negated,
        }));
    }

    /// Makes one change of the words that bear on each other.
    fn settle(&mut self, aspect: Option<&'static str>, described: Option<Direction>, verb: Option<Verb>) {
        let change = &mut self.change;
        let is_some = |direction: Option<Direction>| {
            direction.is_some_and(|direction| direction.aspect == "amount" && direction.sign < 0.0)
        };
        // "Remove half of the trees" leaves some.
        let is_partial =
            is_some(described) || change.measures.iter().any(|measure| matches!(measure.unit, "%" | "times"));
        // "No trees left" moves nothing.
        change.comparative.take_if(|direction| verb == Some(Verb::Remove) && direction.aspect == "side");
        // "Drain the lake by 10 m" leaves some too.
        let is_lowered =
            change.measures.iter().any(|measure| matches!(measure.link, Some(Link::To | Link::By)));
        if verb == Some(Verb::Remove) && (is_partial || is_lowered) {
            change.comparative = Some(Direction { aspect: "amount", sign: -1.0, usual: None });
        }
        if let Some(direction) = &mut change.comparative {
            // "Lower the tree density".
            if let Some(aspect) = aspect.filter(|&aspect| {
                aspect != direction.aspect && ["amount", "height"].contains(&direction.aspect)
            }) {
                *direction = Direction { aspect, usual: None, ..*direction };
            }
            // "Lots more".
            let emphasis = change.quality.take().filter(|quality| quality.aspect == "amount");
            change.degree =
                change.degree.or(emphasis.map(|quality| if quality.sign > 0.0 { STRONG } else { SLIGHT }));
        }
        let comparative = change.comparative;
        let sign = comparative
            .map(|direction| direction.sign)
            .or(self.modifiers.iter().find_map(|modifier| modifier.sign));
        for measure in &mut change.measures {
            if measure.aspect.is_empty() {
                measure.aspect = aspect.or(comparative.map(|direction| direction.aspect)).unwrap_or_default();
            }
            measure.is_relative =
                measure.unit != "bearing" && measure.link.map_or(sign.is_some(), |link| link == Link::By);
            let sign = f64::from(sign.filter(|_| measure.is_relative).unwrap_or(1.0));
            match measure.unit {
                "%" if measure.is_relative => {
                    (measure.value, measure.unit) = (1.0 + sign * measure.value / 100.0, "times")
                }
                // "Lower by half", "three times smaller".
                "times" if measure.is_relative && measure.value < 1.0 => {
                    measure.value = 1.0 + sign * measure.value
                }
                "times" => measure.value = measure.value.powf(sign),
                _ => measure.value *= sign,
            }
        }
    }
}

/// The colour as "dark", "pale" or their like change it.
fn shaded(colour: u32, word: &str) -> Option<u32> {
    let towards = match word {
        "dark" | "deep" => 0,
        "light" | "pale" | "soft" => 255,
        _ => return None,
    };
    let channel = |shift: u32| ((((colour >> shift) & 0xff) * 3 + towards * 2) / 5) << shift;
    Some(channel(16) | channel(8) | channel(0))
}
