//! Help with typing: the words that may come next, and the word that an error is about.

use burysu_scene::{AnyItem, CustomLayer, Document, Group, Kind, List, ListDeclaration, ObjectKind, Subject};

use crate::edit::{WATER_LEVELS, action_words};
use crate::items::{find, handle};
use crate::landmarks::LANDMARKS;
use crate::range::ENDS;
use crate::starters::STARTERS;
use crate::verbs::VERBS;

const MOST_OFFERED: usize = 60;

/// What the last word of an unfinished line could become.
pub fn completions(document: &Document, line: &str) -> Vec<String> {
    let line = line.trim_start().to_lowercase();
    let verb = line.split(' ').next().unwrap_or_default();
    let typed = line.rsplit(' ').next().unwrap_or_default();
    let owned = |words: &[&str]| Vec::from_iter(words.iter().map(|word| (*word).to_owned()));
    let groups = Group::ALL.iter().map(|group| group.word());
    let shown = |group: Group| group.parameters().iter().filter(|parameter| !parameter.hidden);
    let mut offers = match (Group::from_word(verb), typed.split_once(['=', '.'])) {
        _ if typed.starts_with('#') => {
            document.objects().iter().map(|object| object.id.to_string()).collect()
        }
        _ if let Some((setting, _)) = typed.split_once('@') => {
            let fits = |item: &&dyn AnyItem| setting.is_empty() || item.list() == List::Mask;
            document
                .terrain()
                .items()
                .filter(fits)
                .map(|item| format!("{setting}@{}", handle(item.name())))
                .collect()
        }
        _ if let Some(offers) = item_words(document, &line) => offers,
        _ if !line.contains(' ') || verb == "help" => {
            VERBS.iter().map(|verb| verb.word).chain(groups).map(str::to_owned).collect()
        }
        _ if line.starts_with("camera find ") => owned(&[Subject::WORDS, &["with", "lens="]].concat()),
        _ if let Some(rest) = line.strip_prefix("camera stand ") => match rest.matches(' ').count() {
            0 => owned(&["at"]),
            1 => owned(&LANDMARKS),
            _ => owned(&["heading=", "pitch=", "lens="]),
        },
        (Some(group), Some((name, _))) => shown(group)
            .filter(|parameter| parameter.name == name)
            .flat_map(|parameter| {
                let floods =
                    WATER_LEVELS.iter().map(|(word, _)| *word).filter(|_| parameter.kind == Kind::Level);
                let switches = ["on", "off"].into_iter().filter(|_| parameter.kind == Kind::Toggle);
                let named = parameter.named.iter().map(|(word, _)| *word);
                parameter.options.iter().copied().chain(named).chain(floods).chain(switches)
            })
            .map(|value| format!("{name}={value}"))
            .collect(),
        (Some(group), None) => {
            let choices = shown(group).flat_map(|parameter| parameter.options).copied();
            let own: &[&str] = match group {
                Group::Camera => &["find", "stand"],
                Group::Sky => &["dice"],
                Group::Refine => &["cell="],
                _ => &[],
            };
            let words = choices.chain(action_words(group)).chain(own.iter().copied()).map(str::to_owned);
            let ends = ENDS.map(|(name, _)| name).into_iter().filter(|_| group == Group::Terrain);
            let names = shown(group).map(|parameter| parameter.name).chain(ends);
            words.chain(names.map(|name| format!("{name}="))).collect()
        }
        (None, Some((word, _))) if verb == "get" => Group::from_word(word)
            .into_iter()
            .flat_map(shown)
            .map(|each| format!("{word}.{}", each.name))
            .collect(),
        _ if verb == "get" => groups
            .map(|word| format!("{word}."))
            .chain(owned(&LANDMARKS))
            .chain(owned(&["height", "views"]))
            .collect(),
        _ if verb == "preset" => owned(&STARTERS.map(|starter| starter.name)),
        _ if verb == "add" && line.matches(' ').count() == 1 => {
            owned(&[ObjectKind::WORDS, List::WORDS].concat())
        }
        _ => {
            let usage = VERBS.iter().find(|each| each.word == verb).map_or("", |verb| verb.usage);
            let is_placing =
                usage.contains("PLACE") && [" at ", " to ", " from "].iter().any(|word| line.contains(word));
            let literal = usage
                .split([' ', '|', '[', ']'])
                .skip(1)
                .map(|word| word.trim_end_matches(char::is_uppercase));
            let literal = literal.filter(|word| word.starts_with(char::is_lowercase));
            literal.chain(LANDMARKS.into_iter().filter(|_| is_placing)).map(str::to_owned).collect()
        }
    };
    offers.retain(|offer| offer.starts_with(typed));
    offers.sort();
    offers.dedup();
    offers.truncate(MOST_OFFERED);
    offers
}

/// The kinds after `add stage`, `add mask` or `species`, and the settings of an item that the line has named or is adding.
fn item_words(document: &Document, line: &str) -> Option<Vec<String>> {
    let words = Vec::from_iter(line.split(' '));
    let declared = match words[..] {
        ["add", list, ref rest @ ..] if !rest.is_empty() => {
            let ListDeclaration { options, kinds, .. } = ListDeclaration::of(List::from_word(list)?);
            let kind = match rest {
                _ if list == List::Material.word() => CustomLayer::WORD,
                [_] => return Some(kinds.iter().map(|kind| kind.word.to_owned()).collect()),
                _ => rest[0],
            };
            [kinds.iter().find(|each| each.word == kind)?.parameters, options].concat()
        }
        ["species", ref rest @ ..] if rest.first().is_some_and(|first| !first.starts_with('@')) => {
            let ListDeclaration { options, kinds, .. } = ListDeclaration::of(List::Species);
            let words = kinds.iter().map(|kind| kind.word).chain(["off", "reset"]).map(str::to_owned);
            let settings = options.iter().filter(|_| rest.len() > 1).map(|each| format!("{}=", each.name));
            return Some(words.chain(settings).collect());
        }
        [verb, item, _, ..]
            if item.starts_with('@')
                && (List::from_word(verb).is_some() || Group::from_word(verb).is_some()) =>
        {
            document.terrain().item(find(document.terrain(), item).ok()?).ok()?.declared()
        }
        _ => return None,
    };
    let shown = declared.iter().filter(|each| !each.hidden);
    Some(match words[words.len() - 1].contains('=') {
        true => shown
            .flat_map(|each| each.options.iter().map(|option| format!("{}={option}", each.name)))
            .collect(),
        false => shown.map(|each| format!("{}=", each.name)).collect(),
    })
}

/// The first and one past the last character of the word in `line` that `error` is about.
pub fn error_span(line: &str, error: &str) -> Option<[usize; 2]> {
    let lowered = line.to_ascii_lowercase();
    let refused = error.split_once(" cannot be ").and_then(|(path, _)| {
        let setting = format!("{}=", path.rsplit('.').next()?);
        lowered.split_whitespace().find(|word| word.starts_with(&setting))
    });
    let named =
        error.split(' ').find(|word| word.starts_with('#')).map(|word| word.trim_end_matches([';', ',']));
    let quoted = error.split('\'').nth(1);
    [refused, quoted, named].into_iter().flatten().filter(|word| !word.is_empty()).find_map(|word| {
        let word = word.to_ascii_lowercase();
        let is_apart = |&(start, _): &(usize, &str)| {
            !lowered[..start].ends_with(char::is_alphanumeric)
                && !lowered[start + word.len()..].starts_with(char::is_numeric)
        };
        let (start, _) = lowered.match_indices(&word).filter(is_apart).last()?;
        let first = line[..start].chars().count();
        Some([first, first + word.chars().count()])
    })
}
