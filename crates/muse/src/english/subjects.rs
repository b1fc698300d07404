//! Which of the things that a description names the camera is to find.

use super::description::{LONE_TREE, Mention};
use super::lands::DRY_STARTERS;
use super::mentions::names;

/// Subjects that are easily missed, the most easily first. The rest show in the background of these.
const RARE: [&str; 9] =
    ["waterfall", "cloud_sea", "sea_cliff", "beach", "island", "river", "lake", "dunes", "tree"];

/// What the camera is to find, and what else it is to show. `land` is a new starter, and its own subject.
pub(super) fn subjects(
    mentions: &[Mention],
    land: Option<(&str, &'static str)>,
) -> (&'static str, Option<&'static str>) {
    let mut named =
        Vec::from_iter(mentions.iter().filter(|own| own.is_sight()).map(|own| own.intent.topic.subject));
    // In "a mountain forest", the mountain only says which forest.
    if let Some(first) = mentions.iter().find(|own| own.is_sight()).filter(|own| !own.head.subject.is_empty())
    {
        named.insert(0, first.head.subject);
    }
    if named.first() == Some(&"peak") && names(mentions, "ridges|ridgelines") {
        named[0] = "ridges";
    }
    if names(mentions, LONE_TREE) {
        named.retain(|&subject| subject != "wood");
        named.insert(0, "tree");
    }
    // "An island far from the shore".
    if named.first() == Some(&"island") {
        named.retain(|&subject| {
            subject != "beach" || mentions.iter().any(|own| own.text.starts_with("beach"))
        });
    }
    if names(mentions, "oasis") {
        named.insert(0, "lake");
    }
    if let Some((starter, own)) = land {
        let is_absent = |subject: &str| match subject {
            "beach" => DRY_STARTERS.contains(&starter),
            "lake" => own == "sea" || own == "island" || names(mentions, "any mudflat"),
            "meadow" => own == "sky",
            // A glacier lies below its peaks.
            "peak" => own == "valley" && starter == "alpine",
            _ => subject == "any",
        };
        named.retain(|subject| !is_absent(subject));
        named.push(own);
    }
    let rare = RARE.into_iter().find(|subject| named.contains(subject));
    let is_sea = land.is_some_and(|(_, own)| own == "sea");
    let mut subject = rare
        .or(is_sea.then_some("sea"))
        .or(named.contains(&"meadow").then_some("meadow"))
        .or(named.first().copied())
        .unwrap_or("any");
    if land.is_some_and(|(starter, _)| starter == "monument") && names(mentions, "cactus|sagebrush") {
        subject = "sky";
    }
    let is_implied = |other: &str| {
        other == subject
            || other == "any"
            || other == "sea"
                && matches!(subject, "beach" | "sea_cliff" | "island")
                && !names(mentions, "waves|surf")
            || other == "cliff" && subject == "sea_cliff"
            || other == "trees" && subject == "wood"
    };
    let mut with = named
        .iter()
        .copied()
        .find(|other| !is_implied(other))
        .map(|other| if other == "wood" { "trees" } else { other });
    let is_outside = with.is_some() || names(mentions, "canopy|treetops|palms");
    if subject == "wood" && is_outside {
        subject = "trees";
    }
    let is_about_sky = names(mentions, "storm|thunderheads|mackerel|night|moon|sky")
        || mentions.first().is_some_and(|own| own.intent.topic.name == "clouds");
    if names(mentions, "rainbow|lightning|aurora|milky way") && subject != "waterfall" {
        // These need most of the frame.
        return ("sky", Some(subject).filter(|&other| !matches!(other, "any" | "sky" | "wood")));
    }
    if is_about_sky && !matches!(subject, "wood" | "waterfall" | "sky") {
        with = with.or(Some("sky"));
    }
    let usual = match subject {
        "lake" | "meadow" | "river" if names(mentions, "alps|fjord") => Some("peak"),
        "valley" if names(mentions, "glaciers") => Some("peak"),
        "river" if names(mentions, "any mudflat") => Some("sea"),
        "lake" if names(mentions, "any wetland") => Some("meadow"),
        "beach" | "river" | "waterfall" | "lake" => Some("trees"),
        _ => None,
    };
    (subject, with.or(usual))
}
