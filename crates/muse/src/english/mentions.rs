//! Questions about what a description names, and what its words mean beside each other.

use super::description::Mention;
use super::intents::{Intent, IntentKind};
use super::vocabulary::Topic;

/// Words that stand for several, where a description is asked what it names.
const KINDS: [(&str, &str); 6] = [
    ("any wetland", "reeds|marsh|marshes|marshland|bog|fen|wetland|wetlands"),
    ("any swamp", "swamp|swamps|swampland|bayou|mangrove|mangroves"),
    ("any mudflat", "estuary|mudflat|mudflats|mud flats|tidal flats"),
    ("any salt flat", "salt flat|salt flats|salt pan|salt pans"),
    ("any grassland", "savanna|savannah|prairie|steppe|tundra|grassland|grasslands|acacias"),
    ("any crop", "lavender|wheat|sunflowers|rapeseed|poppies"),
];

/// Whether the mentions name one of each list of alternatives.
pub(super) fn names(mentions: &[Mention], wanted: &str) -> bool {
    let is = |mention: &Mention, name: &str| {
        let topic = mention.intent.topic;
        let is_subject = mention.is_sight() && topic.subject == name;
        mention.intent.kind != IntentKind::Remove
            && (topic.name == name || is_subject || mention.text == name)
    };
    let is_named = |name: &str| {
        let words = KINDS.iter().find(|(kind, _)| *kind == name).map_or(name, |(_, words)| words);
        words.split('|').any(|word| mentions.iter().any(|mention| is(mention, word)))
    };
    wanted.split('+').all(|any| any.split('|').any(is_named))
}

fn imply(mentions: &mut Vec<Mention>, name: &str) {
    let implied = Topic::named(name).map(|topic| Mention {
        intent: Intent::new(topic, IntentKind::Add),
        text: String::new(),
        head: topic,
        is_noun: false,
        is_definite: false,
    });
    mentions.extend(implied);
}

/// Settles the words that mean something else beside others.
pub(super) fn reconcile(mentions: &mut Vec<Mention>) {
    let drop = |mentions: &mut Vec<Mention>, beside: &str, dropped: &[&str]| {
        if names(mentions, beside) {
            mentions.retain(|own| {
                own.intent.kind == IntentKind::Remove || !dropped.contains(&own.intent.topic.name)
            });
        }
    };
    if !names(mentions, "ocean|coast|sea cliffs|island") {
        drop(mentions, "lake|river", &["beach"]);
    }
    let is_dry = |own: &Mention| match own.intent.topic.name {
        "beach" => own.text.starts_with("sand"),
        name => !["sea", "coast", "island", "palms", "tropical", "water", "surf", "rivers"].contains(&name),
    };
    if names(mentions, "sand|sands") && mentions.iter().all(is_dry) {
        imply(mentions, "dunes");
    }
    if names(mentions, "wood") && !names(mentions, "green|plains|lone tree") {
        // The flowers and the grass of a wood make no meadow.
        mentions
            .iter_mut()
            .filter(|own| own.intent.topic.subject == "meadow")
            .for_each(|own| own.is_noun = false);
    }
    let is_grey = |own: &Mention| {
        own.intent.change.look.colour.as_ref().is_some_and(|(_, text)| ["grey", "gray"].contains(&&**text))
    };
    if let Some(grey) = mentions.iter_mut().find(|own| own.intent.topic.is("time") && is_grey(own)) {
        grey.intent.change.look.colour = None;
        imply(mentions, "overcast");
    }
    if names(mentions, "savanna|savannah") {
        imply(mentions, "acacias");
    }
    if names(mentions, "moor|moors|moorland") {
        imply(mentions, "heather");
    }
    // A stormy sea has both the waves and the weather.
    if names(mentions, "stormy") {
        imply(mentions, "storm");
    }
    if names(mentions, "ridges|ridgelines") && !names(mentions, "snow|peak|peaks|alps") {
        imply(mentions, "haze");
    }
    if names(mentions, "starry|starlit|star|stars") && !names(mentions, "full moon|moonlit|moonlight|aurora")
    {
        imply(mentions, "milky way");
    }
    if names(mentions, "any wetland|any swamp") {
        imply(mentions, "calm");
    }
    // Straight down, nothing that was named would be made out.
    mentions.retain(|own| !["from above", "overhead"].contains(&&*own.text));
    drop(mentions, "dunes|desert|meadow|river|lake", &["waves", "surf"]);
    drop(mentions, "cloud_sea", &["clouds", "mist", "fog", "valleys"]);
    drop(mentions, "thunderheads|low cloud|cirrus|mackerel|storm", &["clouds", "drama"]);
    drop(mentions, "volcanic|arctic|dunes", &["green", "plains"]);
    drop(mentions, "wood|waterfall|river", &["rock"]);
    drop(mentions, "any grassland", &["desert"]);
    drop(mentions, "overcast|storm|rain|snowfall|fog|mist|dusk|dawn|night", &["day"]);
    drop(mentions, "aurora|milky way", &["night", "moon", "sky"]);
    drop(mentions, "rainbow", &["rain", "storm"]);
    drop(mentions, "blossom", &["spring"]);
    drop(mentions, "bare trees", &["autumn"]);
    for own in mentions.iter_mut() {
        let (topic, colour) = (own.intent.topic, &mut own.intent.change.look.colour);
        let is_warm = colour.as_ref().is_some_and(|(code, _)| code >> 16 > (code & 0xff) + 0x50);
        match topic.name {
            "flowers" if own.text.starts_with("popp") => {
                (own.intent.topic, *colour) = (Topic::named("poppies").unwrap_or(topic), None);
            }
            "lavender" | "heather" | "bluebells" | "wheat" | "sunflowers" | "rapeseed" | "poppies"
            | "blossom" | "bamboo" | "redwoods" | "aurora" => *colour = None,
            // The sky is blue as it is, and a night is not blue by paint.
            "sky" | "night" | "twilight" => *colour = colour.take().filter(|(_, text)| text != "blue"),
            "flowers" => own.intent.topic = Topic::named("wild flowers").unwrap_or(topic),
            "clouds" => *colour = colour.take().filter(|(_, text)| text != "white"),
            "canyon" | "mesas" | "sandstone" | "desert" if is_warm => *colour = None,
            // Golden woods are autumn's.
            _ if is_warm && topic.subject == "wood" => (*colour, own.text) = (None, "autumn".to_owned()),
            // Land is blue or golden from the light on it, and never as bright as paint.
            _ if matches!(topic.section, "land" | "ground") => {
                let is_light = |text: &str| {
                    ["blue", "purple", "golden", "pink"].contains(&text) && topic.subject != "meadow"
                };
                *colour =
                    colour.take().filter(|(_, text)| !is_light(text)).map(|(code, text)| (muted(code), text));
            }
            _ => {}
        }
        if topic.section == "water"
            && own.intent.change.quality.is_some_and(|quality| quality.aspect != "clarity")
            && topic.is("single")
        {
            own.intent.change.quality = None;
        }
    }
    if names(mentions, "autumn") {
        imply(mentions, "autumn");
        if !names(mentions, "conifers|pines|pine wood|spruces|spruce wood|maples") {
            imply(mentions, "broadleaf");
        }
    }
    if mentions.iter().any(|own| {
        own.intent.topic.name == "snow" && own.intent.kind == IntentKind::Add && own.head.subject != "peak"
    }) && !names(mentions, "spring|summer|autumn|wild flowers")
        || names(mentions, "arctic+wood|trees|meadow|reeds|pond|ponds")
    {
        imply(mentions, "winter");
    }
    // What is frozen there is only the water.
    let is_in_snow = names(mentions, "wood|trees|meadow|reeds|pond|ponds");
    for own in mentions.iter_mut().filter(|own| is_in_snow && own.intent.topic.name == "arctic") {
        own.intent.topic = Topic::named("winter").unwrap_or(own.intent.topic);
    }
    // One kind of tree makes the whole wood.
    let woods = [
        ("pines", "pine wood"),
        ("spruces", "spruce wood"),
        ("birches", "birch wood"),
        ("beeches", "beech wood"),
        ("oaks", "oak wood"),
    ];
    if let [(_, wood)] = Vec::from_iter(woods.into_iter().filter(|(tree, _)| names(mentions, tree)))[..] {
        imply(mentions, wood);
    }
}

/// A third of the way to a dull brown.
fn muted(colour: u32) -> u32 {
    const DULL: u32 = 0x4c4438;
    [0, 8, 16]
        .iter()
        .map(|shift| (((colour >> shift & 0xff) * 2 + (DULL >> shift & 0xff)) / 3) << shift)
        .sum()
}
