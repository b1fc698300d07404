//! The plain words that tell what a sentence did.

use burysu_scene::Subject;

use super::qualifiers::Measure;
use super::vocabulary::Topic;
use crate::framing::recipe;

/// Each aspect's words for more of it and for less.
const COMPARATIVES: [(&str, &str, &str); 11] = [
    ("height", "higher", "lower"),
    ("length", "taller", "shorter"),
    ("depth", "deeper", "shallower"),
    ("size", "bigger", "smaller"),
    ("width", "wider", "narrower"),
    ("light", "brighter", "darker"),
    ("clarity", "clearer", "less clear"),
    ("softness", "softer", "crisper"),
    ("speed", "faster", "slower"),
    ("nearness", "closer", "farther away"),
    ("side", "to the right", "to the left"),
];

pub(super) fn comparative(aspect: &str, steps: f32) -> &'static str {
    let words = COMPARATIVES.iter().find(|(own, ..)| *own == aspect);
    let (more, less) = words.map_or(("more", "less"), |&(_, more, less)| (more, less));
    if steps > 0.0 { more } else { less }
}

pub(super) fn added(topic: &Topic) -> String {
    match topic.says {
        "" if topic.is("replaces") => format!("Made new land: {}", topic.label),
        "" if topic.is("time") && topic.section == "sky" => format!("Made it {}", topic.label),
        "" => format!("Added {}", topic.label),
        words => words.to_owned(),
    }
}

/// `subject` is the camera's word.
pub(super) fn found(subject: &str) -> String {
    format!("Found a view of {}", recipe(Subject::from_word(subject).unwrap_or(Subject::Any)).name)
}

pub(super) fn turned(label: &str, aspect: &str, steps: f32) -> String {
    match aspect {
        "amount" => format!("{} the {label}", if steps > 0.0 { "Increased" } else { "Reduced" }),
        "height" => format!("{} the {label}", if steps > 0.0 { "Raised" } else { "Lowered" }),
        "nearness" if label == "camera" => format!("Zoomed {}", if steps > 0.0 { "in" } else { "out" }),
        "side" | "nearness" => format!("Moved the {label} {}", comparative(aspect, steps)),
        _ => format!("Made the {label} {}", comparative(aspect, steps)),
    }
}

/// `path` is the parameter that the number went to.
pub(super) fn measured(topic: &Topic, path: &str, measure: &Measure) -> String {
    let text = &measure.text;
    let name = match path {
        _ if path.starts_with(['+', '-']) => return format!("{} by {text}", topic.says),
        _ if path.starts_with("species.") => format!("the share of {}", topic.label),
        "terrain.high" => "the highest ground".to_owned(),
        "camera.y" => "the camera's altitude".to_owned(),
        "material.cap_from" => "the snow line".to_owned(),
        "material.cover_to" => "the tree line".to_owned(),
        _ => format!("the {}", path.trim_start_matches("sky.").replace(['.', '_'], " ")),
    };
    match measure.is_relative {
        true => format!("{} {name} by {text}", if measure.value > 0.0 { "Raised" } else { "Lowered" }),
        false => format!("Set {name} to {text}"),
    }
}

pub(super) fn acted(action: &str, label: &str) -> String {
    match action {
        "hide" => format!("Hid the {label}"),
        "drop" => format!("Put the {label} on the ground"),
        _ => format!("{}{}d the {label}", action[..1].to_uppercase(), &action[1..]),
    }
}

pub(super) fn counted(noun: &str, count: usize) -> String {
    match noun {
        _ if count == 1 => noun.to_owned(),
        "torus" => "tori".to_owned(),
        _ => format!("{noun}s"),
    }
}

/// `new` is the land that was not built.
pub(super) fn land_kept(provenance: &str, new: Option<&Topic>) -> String {
    let advice = match new.map(|topic| topic.name) {
        Some(name) => {
            let article = match name {
                _ if name.ends_with('s') => "",
                _ if name.starts_with(['a', 'e', 'i', 'o', 'u']) => "an ",
                _ => "a ",
            };
            format!("to replace it, say 'replace the land with {article}{name}'")
        }
        None => "to reshape all of it, name it and the change, as in 'make the land taller'".to_owned(),
    };
    format!("the {provenance} land was kept as it is; {advice}")
}
