//! Finds the clauses that put something in one part of the land: "a tall peak in the north-west", "a road from the
//! shore to the summit", "birches only on the west side".
//!
//! Such a clause is taken only if every word of it is understood. Any other is left to `intents`, which changes all of
//! the land or none.

use glam::Vec2;

use super::tokens::Token;
use super::vocabulary::{Meaning, Number, Word};

/// Each list is words with spaces between them.
const OPENERS: &str = "please now also add put place make draw build raise create dig cut lay plant grow i id we want \
                       need like would give me there is theres should be lets have";
const IDLE_ADJECTIVES: &str = "lone single new long winding flat level village building mountain river nice";
const VERBS_OF_GOING: &str =
    "running leading going climbing winding that which runs leads goes climbs up down";
const PARTS: &str = "side corner part edge half end";
const WHOLES: &str = "map land island terrain scene";

/// The console's word for a thing, and the nouns that mean it.
const NOUNS: [(&str, &str); 13] = [
    ("peak", "peak mountain hill"),
    ("ridge", "ridge range"),
    ("valley", "valley"),
    ("plateau", "plateau mesa"),
    ("basin", "basin hollow"),
    ("volcano", "volcano"),
    ("crater", "crater"),
    ("road", "road lane"),
    ("trail", "trail path footpath track"),
    ("pad", "pad site"),
    ("clearing", "clearing"),
    ("river", "river stream creek brook"),
    ("lake", "lake tarn pond"),
];
/// Likewise, with `plants` for all of them.
const PLANTS: [(&str, &str); 7] = [
    ("birch", "birch birches"),
    ("spruce", "spruce spruces"),
    ("pine", "pine pines"),
    ("beech", "beech beeches"),
    ("oak", "oak oaks"),
    ("palm", "palm palms"),
    ("plants", "trees woods forest woodland plants vegetation"),
];
const LANDMARKS: [(&str, &str); 8] = [
    ("summit", "summit top mountaintop"),
    ("shore", "shore coast beach sea water"),
    ("lake", "lake tarn pond"),
    ("river", "river stream creek brook"),
    ("waterfall", "waterfall falls"),
    ("meadow", "meadow"),
    ("wood", "wood woods forest"),
    ("cliff", "cliff cliffs"),
];

/// Somewhere on the land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spot {
    /// A step east and south of -1, 0 or 1 each. The middle is 0, 0.
    Compass(Vec2),
    Landmark(&'static str),
    /// The newest thing of this kind that was drawn, such as "the peak".
    Drawn(&'static str),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Located {
    /// As `NOUNS` or `PLANTS` spells it.
    pub thing: &'static str,
    pub is_plant: bool,
    /// One place, or the two ends.
    pub spots: Vec<Spot>,
    /// Whether the one place is where a road is to end.
    pub is_goal: bool,
    /// From -1 for low or narrow to 1 for tall or wide.
    pub height: f32,
    pub width: f32,
    /// An altitude, or a width if the thing has none.
    pub metres: Option<f64>,
    /// Words for the thing's own console line.
    pub settings: Vec<&'static str>,
    /// "Only" and "no".
    pub is_exclusive: bool,
    pub is_denied: bool,
    /// What was said of where.
    pub text: String,
}

/// Takes such clauses out of a sentence.
pub(super) fn take_located(tokens: &mut Vec<Token>) -> Vec<Located> {
    let mut found = Vec::new();
    let mut start = 0;
    while start < tokens.len() {
        let ends_clause = |index: &usize| {
            let is_between = tokens[start..*index].iter().any(|token| token.text == "between")
                && !tokens[start..*index].iter().any(|token| token.text == "and");
            let token = &tokens[*index];
            (token.is(Word::And) && !is_between) || token.is(Word::Stop) || token.is(Word::With)
        };
        let end = (start..tokens.len()).find(ends_clause).unwrap_or(tokens.len());
        // After "don't" or "remove", a further clause may be meant in the same way.
        let is_governed =
            tokens[..start].iter().rev().take_while(|token| !token.is(Word::Stop)).any(|token| {
                use super::vocabulary::Verb::{Keep, Remove};
                matches!(token.meaning(), Meaning::Verb(Keep | Remove))
            });
        match Reader::of(&tokens[start..end]).clause().filter(|_| !is_governed) {
            Some(located) => {
                found.push(located);
                // The word that joined it to the rest goes too.
                let from = if end == tokens.len() { start.saturating_sub(1) } else { start };
                tokens.drain(from..tokens.len().min(end + 1));
            }
            None => start = end + 1,
        }
    }
    found
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

struct Reader<'a> {
    /// A length is one word, with its metres.
    words: Vec<(&'a str, Option<f64>)>,
    next: usize,
}

impl<'a> Reader<'a> {
    fn of(tokens: &'a [Token]) -> Self {
        let words = tokens.iter().flat_map(|token| match token.meaning() {
            Meaning::Number(Number { value, unit: "m" }) => vec![(&token.text[..], Some(value))],
            _ => {
                token.corrected.as_ref().unwrap_or(&token.text).split(' ').map(|word| (word, None)).collect()
            }
        });
        Self { words: words.collect(), next: 0 }
    }

    fn peek(&self, ahead: usize) -> &'a str {
        self.words.get(self.next + ahead).map_or("", |(word, _)| word)
    }

    /// Takes the next word if it is in a list.
    fn take(&mut self, list: &str) -> bool {
        let is_there = is_in(list, self.peek(0));
        self.next += usize::from(is_there);
        is_there
    }

    fn take_from(&mut self, table: &[(&'static str, &str)]) -> Option<&'static str> {
        table.iter().find(|(_, list)| self.take(list)).map(|(name, _)| *name)
    }

    fn clause(mut self) -> Option<Located> {
        while self.take(OPENERS) {}
        let mut located = if self.take("a an another one") { self.landform()? } else { self.plants()? };
        let start = self.next;
        while self.take(VERBS_OF_GOING) {}
        if self.take("from between") || matches!(self.peek(1), "to") && compass(self.peek(0)).is_some() {
            located.spots.push(self.spot()?);
            while self.take(VERBS_OF_GOING) {}
            self.take("to and").then_some(())?;
        } else {
            located.is_goal = self.take("to towards");
            (located.is_goal || self.take("in on at by near beside along")).then_some(())?;
        }
        located.spots.push(self.spot()?);
        located.text = Vec::from_iter(self.words[start..self.next].iter().map(|(word, _)| *word)).join(" ");
        located.is_exclusive |= located.is_plant && self.take("only");
        let is_line = matches!(located.thing, "ridge" | "valley" | "road" | "trail" | "river");
        let fits = match located.spots[..] {
            [_, _] => is_line,
            [Spot::Compass(_)] => true,
            _ if located.is_plant => false,
            // "A volcano by the sea" asks for a whole scene.
            _ => matches!(located.thing, "road" | "trail" | "pad" | "clearing"),
        };
        (fits && self.next == self.words.len()).then_some(located)
    }

    fn landform(&mut self) -> Option<Located> {
        let mut located = Located::default();
        loop {
            // "Mountain" may be the thing, or say what kind of road it is.
            let is_followed_by_noun = NOUNS.iter().any(|(_, list)| is_in(list, self.peek(1)));
            if !is_followed_by_noun || !is_in(IDLE_ADJECTIVES, self.peek(0)) {
                let is_hill = self.peek(0) == "hill";
                if let Some(thing) = self.take_from(&NOUNS) {
                    located.height -= f32::from(is_hill);
                    located.settings.extend(is_hill.then_some("sharpness=0.1"));
                    return Some(Located { thing, ..located });
                }
            }
            let &(word, metres) = self.words.get(self.next)?;
            self.next += 1;
            match word {
                _ if metres.is_some() => located.metres = metres,
                "tall" | "high" | "towering" | "lofty" | "deep" if located.metres.is_none() => {
                    located.height = 1.0
                }
                "tall" | "high" | "wide" if located.metres.is_some() => {}
                "low" | "shallow" => located.height = -1.0,
                "big" | "large" | "huge" | "great" | "wide" | "broad" => located.width = 1.0,
                "small" | "little" | "narrow" => located.width = -1.0,
                "paved" => located.settings.push("surface=paved"),
                "gravel" => located.settings.push("surface=gravel"),
                "dirt" => located.settings.push("surface=trail"),
                "sharp" | "pointed" => located.settings.push("sharpness=1"),
                "rounded" => located.settings.push("sharpness=0.1"),
                "jagged" => located.settings.push("jaggedness=1"),
                _ if is_in(IDLE_ADJECTIVES, word) => {}
                _ => return None,
            }
        }
    }

    fn plants(&mut self) -> Option<Located> {
        let is_denied = self.take("no");
        let mut is_exclusive = self.take("only");
        let thing = self.take_from(&PLANTS)?;
        self.take("trees wood woods forest forests");
        self.take("growing grow");
        is_exclusive |= self.take("only just");
        // "Trees in the north" asks for more of them, which a mask cannot give.
        let is_clear = thing != "plants" || is_exclusive || is_denied;
        is_clear.then(|| Located { thing, is_plant: true, is_exclusive, is_denied, ..Located::default() })
    }

    fn spot(&mut self) -> Option<Spot> {
        self.take("the");
        let spot = if self.take("middle centre center") {
            Spot::Compass(Vec2::ZERO)
        } else if let Some(mut step) = compass(self.peek(0)) {
            self.next += 1;
            if let Some(other) = compass(self.peek(0)).filter(|other| other.dot(step) == 0.0 && step.x == 0.0)
            {
                self.next += 1;
                step += other;
            }
            self.take(PARTS);
            Spot::Compass(step)
        } else if let Some(landmark) = self.take_from(&LANDMARKS) {
            Spot::Landmark(landmark)
        } else {
            self.take("village building");
            let kind = self.take_from(&NOUNS)?;
            if kind == "valley" {
                self.take("floor");
            }
            Spot::Drawn(kind)
        };
        if self.peek(0) == "of" && self.peek(1) == "the" && is_in(WHOLES, self.peek(2)) {
            self.next += 3;
        }
        Some(spot)
    }
}

fn compass(word: &str) -> Option<Vec2> {
    let word = word.strip_suffix("ern").unwrap_or(word);
    let (south, rest) = match (word.strip_prefix("north"), word.strip_prefix("south")) {
        (Some(rest), _) => (-1.0, rest),
        (_, Some(rest)) => (1.0, rest),
        _ => (0.0, word),
    };
    match rest {
        "east" => Some(Vec2::new(1.0, south)),
        "west" => Some(Vec2::new(-1.0, south)),
        "" if south != 0.0 => Some(Vec2::new(0.0, south)),
        _ => None,
    }
}
