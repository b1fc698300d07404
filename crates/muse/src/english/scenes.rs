//! Builds the scene of a description: land that suits all that it names, then its other parts, then the view.

use burysu_scene::{Document, ObjectKind, SkyPreset};

use super::compile::compile;
use super::description::{Description, LONE_TREE, Mention};
use super::intents::{Intent, IntentKind};
use super::runner::{Runner, provenance};
use super::settings::run_template;
use super::sights::go_to;
use super::vocabulary::Topic;
use crate::error::MuseError;
use crate::interpreter::run_script;
use crate::starters::STARTERS;
use crate::step::UndoStep;

/// Land for a description; the first that fits is built. Each row has what must be named, the starter, further lines,
/// and the subject unless a rarer one is named. Names are topics, subjects or words: "+" is and, and "|" is or.
const LANDS: [(&str, &str, &str, &str); 35] = [
    ("moonscape", "moonscape", "sky air=0 mist=0 cloud_coverage=0 cirrus=0", "ridges"),
    ("craters|caldera+lake", "ashfields", "landform crater; material alpine; water reset level=0.2", "lake"),
    (
        "volcano+trees|wood|meadow|lake|snow|fuji|mount fuji",
        "ashfields",
        "material alpine cover_to=0.4 cap_from=0.6",
        "peak",
    ),
    ("volcano", "ashfields", "", "peak"),
    ("dunes|oasis|sandstorm", "dunes", "", "dunes"),
    ("canyon+waterfall", "waterfall", "", "waterfall"),
    ("canyon", "red_canyon", "", "valley"),
    ("mesas", "monument", "", "cliff"),
    ("fjord", "fjord", "", "lake"),
    ("waterfall", "waterfall", "", "waterfall"),
    ("sea cliffs", "sea_cliffs", "", "sea_cliff"),
    ("cliffs|rock|crags+sea|beach|island", "sea_cliffs", "", "sea_cliff"),
    ("arctic|glaciers+sea|beach|island", "fjord", "", "sea"),
    ("island", "island", "", "island"),
    ("mountains|alps+sea", "fjord", "water waves=0.35 surf=0.5", "sea"),
    ("beach|sea", "beach", "", "sea"),
    ("cloud_sea", "cloud_sea", "", "cloud_sea"),
    (
        "savanna|savannah|prairie|steppe|tundra|grassland|grasslands",
        "foothills",
        "terrain height=90; material forest=0.06; rivers amount=0",
        "meadow",
    ),
    (
        "lavender field|wheat|sunflowers|poppies",
        "foothills",
        "terrain height=200; material forest=0.1",
        "meadow",
    ),
    ("snow|winter|arctic|snowfall+wood|trees", "winter", "", "wood"),
    ("ridges|ridgelines+haze|layers|mist|fog", "foothills", "terrain height=900", "ridges"),
    (
        "moor|moors|moorland|highland|highlands",
        "foothills",
        "material forest=0.02 cover_colour=#5a5232 cover_accent=#5e4450",
        "ridges",
    ),
    ("glaciers|arctic", "alpine", "", "peak"),
    ("volcanic", "ashfields", "", "peak"),
    ("mountains|alps|cliffs", "alpine", "", "peak"),
    ("desert|cactus|sagebrush|sandstone", "monument", "", "cliff"),
    ("palms+dusk|dawn|sun|night|day", "beach", "", "beach"),
    (
        "reeds|marsh|marshland|swamp|swampland|bayou|bog|fen|wetland|wetlands",
        "foothills",
        "terrain height=50; material forest=0.3; water reset level=0.35",
        "lake",
    ),
    ("stream|creek|brook|pond|marsh|swamp|wetland+wood", "forest", "", "wood"),
    ("river", "river", "", "river"),
    ("plains|marsh|swamp|wetland", "foothills", "terrain height=110; material forest=0.12", "meadow"),
    ("hills|valleys|meadow|terraces|lone tree", "foothills", "", "ridges"),
    ("craters", "moonscape", "", "ridges"),
    ("wood|trees", "forest", "", "wood"),
    ("lake", "alpine", "", "lake"),
];

/// Subjects that are easily missed, the most easily first. The rest show in the background of these.
const RARE: [&str; 9] =
    ["waterfall", "cloud_sea", "sea_cliff", "beach", "island", "river", "lake", "dunes", "tree"];
const DRY_STARTERS: [&str; 5] = ["dunes", "red_canyon", "monument", "ashfields", "moonscape"];

/// Whether the mentions name one of each list of alternatives.
fn names(mentions: &[Mention], wanted: &str) -> bool {
    let is = |mention: &Mention, name: &str| {
        let topic = mention.intent.topic;
        let is_subject = mention.is_sight() && topic.subject == name;
        mention.intent.kind != IntentKind::Remove
            && (topic.name == name || is_subject || mention.text == name)
    };
    wanted.split('+').all(|any| any.split('|').any(|name| mentions.iter().any(|mention| is(mention, name))))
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
fn reconcile(mentions: &mut Vec<Mention>) {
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
    if names(mentions, "reeds|marsh|marshland|swamp|swampland|bayou|bog|fen|wetland|wetlands") {
        imply(mentions, "calm");
    }
    // Straight down, nothing that was named would be made out.
    mentions.retain(|own| !["from above", "overhead"].contains(&&*own.text));
    drop(mentions, "dunes|desert|meadow|river|lake", &["waves", "surf"]);
    drop(mentions, "cloud_sea", &["clouds", "mist", "fog", "valleys"]);
    drop(mentions, "thunderheads|low cloud|cirrus|mackerel|storm", &["clouds", "drama"]);
    drop(mentions, "volcanic|arctic|dunes", &["green", "plains"]);
    drop(mentions, "wood|waterfall|river", &["rock"]);
    drop(mentions, "savanna|savannah|prairie|steppe", &["desert"]);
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
            "lavender" | "wheat" | "sunflowers" | "poppies" | "blossom" | "aurora" => *colour = None,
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
        if !names(mentions, "conifers|pines|pine wood|spruces|spruce wood") {
            imply(mentions, "broadleaf");
        }
    }
    if mentions.iter().any(|own| {
        own.intent.topic.name == "snow" && own.intent.kind == IntentKind::Add && own.head.subject != "peak"
    }) && !names(mentions, "spring|summer|autumn|wild flowers")
        || names(mentions, "arctic+wood")
    {
        imply(mentions, "winter");
    }
    drop(mentions, "wood", &["arctic"]);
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

/// Whether a starter has this already, and has it better than the topic's own lines would make it.
fn is_part_of(starter: &str, mention: &Mention) -> bool {
    let (topic, is_dry) = (mention.intent.topic, DRY_STARTERS.contains(&starter));
    match topic.name {
        "terraces" => false,
        "green" => !is_dry,
        "desert" => is_dry || !mention.is_noun && mention.text != "arid",
        "sandstone" => is_dry,
        "volcanic" => starter == "ashfields" || starter == "island",
        "tropical" | "palms" => matches!(starter, "beach" | "island"),
        "rivers" | "waterfalls" => matches!(starter, "river" | "waterfall"),
        "beach" => starter != "sea_cliffs",
        "rock" => is_dry || starter == "sea_cliffs",
        "grass" => !is_dry,
        _ => topic.shapes_land(),
    }
}

/// The starter whose land this is, if nothing has been added to it.
async fn untouched_starter(step: &UndoStep<'_>) -> Option<&'static str> {
    let land = |document: &Document| {
        let terrain = document.terrain();
        (terrain.basis, terrain.landform, Vec::from_iter(terrain.stages.iter().map(|stage| stage.kind)))
    };
    let (document, terrain) = (step.document(), step.document().terrain());
    let is_bare = document.objects().iter().all(|object| {
        !object.place.locked
            && (object.kind() == ObjectKind::Water || Some(object.id) == document.main(ObjectKind::Terrain))
    });
    if !is_bare
        || !terrain.strokes.is_empty()
        || terrain.source.is_some()
        || terrain.material_layers.len() > Document::default().terrain().material_layers.len()
    {
        return None;
    }
    for starter in STARTERS {
        let mut trial = UndoStep::begin(&step.editor, step.environment);
        if run_script(&mut trial, starter.script).await.is_ok() && land(trial.document()) == land(document) {
            return Some(starter.name);
        }
    }
    None
}

pub(super) async fn build(runner: &mut Runner<'_, '_>, description: Description) -> Result<(), MuseError> {
    let Description { mut mentions, objects, is_planting, .. } = description;
    reconcile(&mut mentions);
    let mut land = LANDS.iter().find(|(wanted, ..)| names(&mentions, wanted));
    let asks_for_land =
        mentions.iter().any(|own| own.intent.topic.is("replaces") && own.intent.kind == IntentKind::Add);
    // "The lake at dawn" is the lake that is there, but few scenes have "the ocean".
    let is_new = |own: &Mention| {
        !own.is_definite
            || matches!(own.intent.topic.subject, "sea" | "beach" | "any")
            || own.intent.topic.is("replaces") && !matches!(own.intent.topic.name, "mountains" | "hills")
    };
    let all_definite = mentions.iter().filter(|own| own.is_sight()).all(|own| own.is_definite);
    if provenance(runner.document().terrain()).is_some()
        || is_planting
        || !mentions.iter().any(|own| own.is_sight() && is_new(own))
    {
        land = None;
    } else if !asks_for_land {
        let present = untouched_starter(runner.step).await;
        land = land
            .filter(|(_, starter, ..)| present.is_some_and(|present| !all_definite || present != *starter));
    }
    let (subject, with) = subjects(&mentions, land.map(|&(_, starter, _, subject)| (starter, subject)));

    let mut intents = Vec::<Intent>::new();
    for mention in &mentions {
        let mut intent = mention.intent.clone();
        let topic = intent.topic;
        if land.is_some_and(|(_, starter, ..)| is_part_of(starter, mention))
            && intent.kind != IntentKind::Remove
        {
            // Only what is said of it is left to do, and one form cannot be built on another.
            intent.kind = IntentKind::Adjust;
            intent.change.quality = None;
            if intent.change.is_empty() {
                continue;
            }
        }
        // On land that stays, a lake is drawn, which floods nothing else.
        let is_drawn = land.is_none()
            && !asks_for_land
            && subject == "lake"
            && topic.name == "water"
            && intent.change.is_empty()
            && provenance(runner.document().terrain()).is_none()
            && runner.document().shows_terrain();
        let is_idle = matches!(
            topic.name,
            "eye level"
                | "scenic"
                | "summit view"
                | "camera"
                | "boulders"
                | "middle"
                | "telephoto"
                | "wide angle"
        ) || topic.is("travels");
        if !is_drawn
            && !is_idle
            && !intents.iter().any(|other| other.topic == topic && intent.change.is_empty())
        {
            intents.push(intent);
        }
    }
    if let Some(&(_, starter, lines, _)) = land {
        new_land(runner, &mentions, starter, lines).await?;
    }
    let is_aimed = intents.iter().any(|intent| matches!(intent.topic.name, "overview" | "top"));
    compile(runner, intents).await?;
    if let Some((_, starter, ..)) = land {
        for line in finishing(&mentions, starter, subject) {
            runner.run(line).await?;
        }
    }
    runner.is_satisfied = true;

    let lens = [("telephoto", " lens=135"), ("wide angle", " lens=20")]
        .into_iter()
        .find(|(name, _)| names(&mentions, name));
    let rest = format!(
        "{}{}",
        with.map_or(String::new(), |with| format!(" with {with}")),
        lens.map_or("", |(_, lens)| lens)
    );
    if !is_aimed && go_to(runner, subject, &rest).await? {
        show_the_sun(runner, &mentions, subject).await?;
    }
    compile(runner, objects).await
}

/// A low sun or a moon that is named comes into the frame, unless that would leave the subject a silhouette.
async fn show_the_sun(
    runner: &mut Runner<'_, '_>,
    mentions: &[Mention],
    subject: &str,
) -> Result<(), MuseError> {
    let is_named = names(mentions, "dawn|dusk|twilight|moon|night|sunbeams")
        || subject == "wood" && names(mentions, "sun");
    if !is_named || matches!(subject, "peak" | "cliff" | "waterfall" | "valley") {
        return Ok(());
    }
    let (camera, preset) = (*runner.document().camera(), runner.document().sky().preset);
    // About a third of the way to the frame's side. Land keeps its colours only with the sun out of it.
    let is_land = matches!(subject, "ridges" | "meadow" | "trees" | "river");
    let aside = if is_land && !names(mentions, "moon|sunbeams") { 50.0 } else { 380.0 / camera.lens };
    runner.run(&format!("sky sun_azimuth={}", (camera.heading + aside).round().rem_euclid(360.0))).await?;
    if names(mentions, "moon|moonlight|moonlit") && !names(mentions, "star|stars") {
        runner.run("sky cloud_coverage=0.05").await?;
        runner
            .run(&format!("sky moon_elevation={:.0}", (camera.pitch + 380.0 / camera.lens).clamp(5.0, 60.0)))
            .await?;
    } else if preset != SkyPreset::Custom {
        // A preset keeps the sun's bearing.
        runner.run(&format!("sky {}", preset.word())).await?;
    }
    Ok(())
}

async fn new_land(
    runner: &mut Runner<'_, '_>,
    mentions: &[Mention],
    starter: &str,
    lines: &str,
) -> Result<(), MuseError> {
    run_template(runner, &format!("@{starter}")).await?;
    for line in lines.split_terminator("; ") {
        runner.run(line).await?;
    }
    let forms = Vec::from_iter(
        mentions
            .iter()
            .filter(|own| own.is_noun)
            .map(|own| own.intent.topic)
            .filter(|topic| topic.is("replaces")),
    );
    let is_built = |topic: &&&Topic| topic.add.starts_with(&format!("@{starter}"));
    let label = forms
        .iter()
        .find(is_built)
        .or(forms.first())
        .map_or(starter.replace('_', " "), |topic| topic.label.to_owned());
    runner.say(format!("Made new land: {label}"));
    for lost in forms
        .iter()
        .filter(|topic| topic.there.starts_with("landform") && !is_built(topic) && starter != "waterfall")
    {
        runner.note(format!("land has one form at a time, so the {} was left out", lost.label));
    }
    Ok(())
}

/// Lines that fit a starter to what was put on it.
fn finishing(mentions: &[Mention], starter: &str, subject: &str) -> impl Iterator<Item = &'static str> {
    let has = |wanted| names(mentions, wanted);
    let is_dry = DRY_STARTERS.contains(&starter);
    let lines = [
        (
            subject == "lake" && !matches!(starter, "alpine" | "fjord") && !has("waves"),
            "water waves=0.05 surf=0 clarity=5",
        ),
        (subject == "lake" && !is_dry, "material beach=0.02"),
        (starter == "alpine" && has("glaciers|arctic"), "material cap_from=-0.1 cap_slope=52"),
        (starter == "forest" && has("tropical") && !has("palms"), "material palms=0.25 forest=0.85"),
        (has("terraces"), "terrace step=12 tread=0.7"),
        (has("terraces") && !is_dry, "material cover_slope=65 forest=0.1"),
        (subject == "tree", "material forest=0.1"),
        (has("wild flowers"), "species daisy buttercup lupin amount=0.32 size=1.5"),
        (
            has("salt flat|salt flats"),
            "material desert cover_to=-0.5 soil_colour=#d0ccc4 soil_accent=#c4c0b8 scrub=0",
        ),
        (has("salt flat|salt flats"), "terrain height=8"),
        (has("cloud|clouds|cumulus") && !has("storm|overcast|rain|snowfall"), "sky cloud_coverage=0.35"),
        (subject == "meadow" && !has("plains|lavender|wheat|sunflowers|poppies"), "material forest=0.3"),
        (
            has("savanna|savannah|steppe|prairie"),
            "material cover_colour=#8a7c48 cover_accent=#9a8a55 conifers=0",
        ),
        (is_dry && has("wood") && !has("green"), "material cover_to=0.25 cover_slope=35 forest=0.9"),
        (has("blossom") && starter == "forest", "material forest=0.4"),
        (has("volcanic|iceland") && starter == "beach" && !has("palms"), "material forest=0 scrub=0"),
        (subject == "lake" && has("frozen|ice|icy"), "water colour=#8aa4b2 clarity=0.1 waves=0.01"),
        (
            subject == "wood" && has("sunbeams|sun"),
            "sky fog_density=0.85 mist=0.6 mist_height=1 cloud_coverage=0",
        ),
        (subject == "meadow" && has("dusk|dawn"), "sky sun_elevation=6 exposure=0.5"),
        (
            has("swamp|marsh|bog|bayou|wetland") && subject == "lake",
            "water colour=#1f2a16 clarity=0.6 waves=0.01",
        ),
        (has("swamp|marsh|bog|bayou|wetland"), "species willow amount=0.9"),
        (has("cactus"), "species cactus amount=0.7 size=1.4"),
        (has("savanna|savannah|prairie|steppe|tundra") && !has("forest"), "material forest=0.04"),
        (starter == "cloud_sea" && !has("dawn|dusk|twilight|night|moon|noon"), "sky sun_elevation=9"),
        (has("moon|moonlight|moonlit") && subject != "lake", "sky exposure=0.8"),
        (has("salt flat|salt flats"), "plants off"),
        (is_dry && !has("mist|fog|sandstorm"), "sky mist=0 mist_wisps=0"),
        (has("mist|fog") && !matches!(subject, "wood" | "trees"), "sky mist_wisps=0.3"),
        (has("rain") && matches!(subject, "wood" | "trees"), "sky fog_density=0.8 exposure=0.4"),
        (has("swamp|marsh|marshland|bog|bayou|wetland|reeds"), "species reed amount=1 size=1.4"),
        (has("oasis"), "species palm amount=1"),
        (has("oasis") && !has("lake"), "water level=shallow waves=0.05 surf=0"),
        (
            starter == "beach" && has("winter|arctic|snow|conifers|pines|storm") && !has("palms|tropical"),
            "material palms=0 conifers=0.8",
        ),
        (
            starter == "sea_cliffs" && has("chalk cliff|chalk cliffs"),
            "material rock_colour=#c8c4b8 rock_accent=#d8d4c8",
        ),
        // Among trees one sees only a stone's throw, so mist must be thick to show.
        (
            matches!(subject, "wood" | "trees") && has("mist|fog"),
            "sky mist=0.9 mist_height=1 mist_wisps=0.8 exposure=0.5",
        ),
    ];
    let is_treeless =
        mentions.iter().any(|own| own.intent.topic.name == "trees" && own.intent.kind == IntentKind::Remove);
    let is_kept = move |line: &&str| !(is_treeless && line.starts_with("material forest"));
    lines.into_iter().filter(|(is_due, _)| *is_due).map(|(_, line)| line).filter(is_kept)
}

/// What the camera is to find, and what else it is to show. `land` is a new starter, and its own subject.
fn subjects(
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
    if named.first() == Some(&"peak") && names(mentions, "ridges|ridge|ridgelines") {
        named[0] = "ridges";
    }
    if names(mentions, LONE_TREE) {
        named.retain(|&subject| subject != "wood");
        named.insert(0, "tree");
    }
    if names(mentions, "oasis") {
        named.insert(0, "lake");
    }
    if let Some((starter, own)) = land {
        let is_absent = |subject: &str| match subject {
            "beach" => DRY_STARTERS.contains(&starter),
            "lake" => own == "sea" || own == "island",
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
            || other == "sea" && matches!(subject, "beach" | "sea_cliff" | "island")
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
        "beach" | "river" | "waterfall" | "lake" => Some("trees"),
        _ => None,
    };
    (subject, with.or(usual))
}
