//! Which starter suits a description, and the lines that fit it to the rest of what is named.

use super::description::Mention;
use super::intents::IntentKind;
use super::mentions::names;

/// Land for a description; the first that fits is built. Each row has what must be named, the starter, further lines,
/// and the subject unless a rarer one is named. Names are topics, subjects or words: "+" is and, and "|" is or.
pub(super) const LANDS: [(&str, &str, &str, &str); 44] = [
    ("moonscape", "moonscape", "sky air=0 mist=0 cloud_coverage=0 cirrus=0", "ridges"),
    ("craters|caldera+lake", "ashfields", "landform crater; material alpine; water reset level=0.2", "lake"),
    (
        "volcano+trees|wood|meadow|lake|snow|fuji|mount fuji",
        "ashfields",
        "material alpine cover_to=0.4 cap_from=0.6",
        "peak",
    ),
    ("volcano+sea|island", "ashfields", "water reset level=0.12 waves=0.35", "island"),
    ("volcano", "ashfields", "", "peak"),
    ("any salt flat", "monument", "terrain height=200", "sky"),
    ("any mudflat", "river", "terrain size=1200 height=10; landform coast; drainage floors=0", "river"),
    ("dunes|oasis|sandstorm", "dunes", "", "dunes"),
    ("canyon+waterfall", "waterfall", "", "waterfall"),
    ("canyon", "red_canyon", "", "valley"),
    ("mesas", "monument", "", "cliff"),
    ("fjord", "fjord", "", "lake"),
    ("waterfall|rapids|whitewater|torrent", "waterfall", "", "waterfall"),
    ("sea cliffs", "sea_cliffs", "", "sea_cliff"),
    (
        "island+lake",
        "island",
        "terrain size=900 height=70; material verdant; water waves=0.06 surf=0",
        "island",
    ),
    (
        "iceberg|icebergs|ice floe|ice floes",
        "monument",
        "terrain size=1500 height=75; bedding amount=0; water reset level=0.3 waves=0.06 surf=0 colour=#0c3444",
        "sea_cliff",
    ),
    ("arctic|glaciers+sea|beach|island", "fjord", "", "sea"),
    ("island", "island", "", "island"),
    ("cliffs|rock|crags+sea|beach", "sea_cliffs", "", "sea_cliff"),
    ("mountains|alps+sea", "fjord", "water waves=0.35 surf=0.5", "sea"),
    ("cove|coves|bay|waves|surf", "beach", "", "beach"),
    ("beach|sea", "beach", "", "sea"),
    ("cloud_sea", "cloud_sea", "", "cloud_sea"),
    ("any swamp", "forest", "terrain size=400 height=3 scale=0.05; water reset level=0.45", "lake"),
    ("any wetland", "forest", "terrain size=400 height=3.5 scale=0.06; water reset level=0.3", "lake"),
    ("stream|creek|brook|pond+wood", "forest", "", "wood"),
    (
        "pond|ponds",
        "forest",
        "terrain size=700 height=16; material forest=0.7 conifers=0; rivers amount=0; water reset level=0.15",
        "lake",
    ),
    ("any grassland", "foothills", "terrain height=90; material forest=0.06; rivers amount=0", "meadow"),
    ("any crop", "foothills", "terrain height=200; material forest=0.1", "meadow"),
    ("snow|winter|arctic|snowfall+wood|trees", "winter", "", "wood"),
    ("ridges|ridgelines+haze|layers|mist|fog", "foothills", "terrain height=900", "ridges"),
    (
        "heather|highland|highlands",
        "foothills",
        "terrain height=350; material forest=0.02 cover_colour=#5a5232 cover_accent=#5e4450",
        "meadow",
    ),
    ("glacier|glaciers", "alpine", "drainage glaciers=1 floors=1", "valley"),
    ("arctic", "alpine", "", "peak"),
    ("volcanic", "ashfields", "", "peak"),
    ("mountains|alps|cliffs", "alpine", "", "peak"),
    ("desert|cactus|sagebrush|sandstone", "monument", "", "cliff"),
    ("palms+dusk|dawn|sun|night|day", "beach", "", "beach"),
    ("river", "river", "", "river"),
    ("plains", "foothills", "terrain height=110; material forest=0.12", "meadow"),
    ("hills|valleys|meadow|terraces|lone tree", "foothills", "", "ridges"),
    ("craters", "moonscape", "", "ridges"),
    ("wood|trees", "forest", "", "wood"),
    ("lake", "alpine", "", "lake"),
];

pub(super) const DRY_STARTERS: [&str; 5] = ["dunes", "red_canyon", "monument", "ashfields", "moonscape"];

/// Whether a starter has this already, and has it better than the topic's own lines would make it.
pub(super) fn is_part_of(starter: &str, mention: &Mention) -> bool {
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
        "water" => mention.text.starts_with("estuar"),
        "rock" => is_dry || starter == "sea_cliffs",
        "grass" => !is_dry,
        _ => topic.shapes_land(),
    }
}

/// Lines that fit a starter to what was put on it.
pub(super) fn finishing(
    mentions: &[Mention],
    starter: &str,
    subject: &str,
) -> impl Iterator<Item = &'static str> {
    let has = |wanted| names(mentions, wanted);
    let is_dry = DRY_STARTERS.contains(&starter);
    let is_ice = starter == "monument" && has("iceberg|icebergs|ice floe|ice floes");
    let is_marsh = starter == "forest" && has("any wetland|any swamp");
    let is_glacier = starter == "alpine" && has("glaciers") && subject == "valley";
    let is_gentle =
        mentions.iter().any(|own| own.intent.change.quality.is_some_and(|quality| quality.sign < 0.0));
    let is_rough = starter == "beach" && has("waves|surf") && !has("calm") && !is_gentle;
    let lines = [
        (is_marsh, "drainage amount=0; ravines off; rivers amount=0"),
        (
            subject == "lake" && !matches!(starter, "alpine" | "fjord") && !has("waves"),
            "water waves=0.05 surf=0 clarity=5",
        ),
        (subject == "lake" && !is_dry, "material beach=0.02"),
        (
            matches!(starter, "alpine" | "fjord") && has("glaciers|arctic") && !is_glacier,
            "material cap_from=-0.1 cap_slope=52",
        ),
        // The cap lies as ice on the valleys' floors.
        (
            is_glacier,
            "material cap_from=-0.2 cap_to=0.3 cap_slope=26 cap_colour=#b8d6e6 cover_to=-0.5 streams=0",
        ),
        (is_glacier, "water off; rivers amount=0; plants off"),
        (is_rough, "water waves=0.9 surf=1 wave_size=50"),
        (is_rough && has("wind|storm|winter"), "sky storm; water colour=#12303a clarity=3"),
        (starter == "forest" && has("tropical") && !has("palms"), "material palms=0.25 forest=0.85"),
        (is_ice, "material arctic cap_from=-0.5 cap_slope=60 rock_colour=#c8e0ec rock_accent=#e0ecf0"),
        (is_ice, "material strata=0 varnish=0 crags=0 beach=0; plants off; sky exposure=0.6"),
        (has("terraces"), "terrace step=12 tread=0.7"),
        (has("terraces") && !is_dry, "material cover_slope=65 forest=0.1"),
        (subject == "tree", "material forest=0.1"),
        (has("wild flowers"), "species daisy buttercup lupin amount=0.32 size=1.5"),
        (has("any salt flat"), "material soil_colour=#d8d6d0 soil_accent=#ccc8c0 soil_slope=14 grain=0.1"),
        (has("any salt flat"), "material cover_to=-0.5 scrub=0 sediment=0; plants off"),
        (
            has("any mudflat"),
            "material cover_from=0.55 forest=0 soil_colour=#5e5548 soil_accent=#6c6254 beach=0",
        ),
        (has("any mudflat"), "rivers amount=1 colour=#4a5054 clarity=0.3; plants off; sky wetness=0.7"),
        (has("any mudflat"), "water reset level=0.12 waves=0.02 surf=0 colour=#4a5054 clarity=0.3"),
        (has("cloud|clouds|cumulus") && !has("storm|overcast|rain|snowfall"), "sky cloud_coverage=0.35"),
        (subject == "meadow" && !has("plains|any crop|heather"), "material forest=0.3"),
        (
            has("any grassland") && !has("tundra"),
            "material cover_colour=#8a7c48 cover_accent=#9a8a55 conifers=0",
        ),
        (is_dry && has("wood") && !has("green"), "material cover_to=0.25 cover_slope=35 forest=0.9"),
        (has("blossom") && starter == "forest", "material forest=0.4"),
        (has("volcanic|iceland") && starter == "beach" && !has("palms"), "material forest=0 scrub=0"),
        (subject == "lake" && has("frozen|ice|icy|frost"), "water colour=#a8c0cc clarity=0.1 waves=0"),
        (
            subject == "wood" && has("sunbeams|sun"),
            "sky fog_density=0.85 mist=0.6 mist_height=1 cloud_coverage=0",
        ),
        (subject == "meadow" && has("dusk|dawn"), "sky sun_elevation=6 exposure=0.5"),
        (is_marsh, "water colour=#1a2012 clarity=0.4 waves=0.01 surf=0"),
        (
            is_marsh && has("any swamp"),
            "material forest=1 conifers=0; species willow amount=0.7; species snag amount=0.2",
        ),
        (
            is_marsh && !has("any swamp|wood"),
            "material forest=0 scrub=0 cover_colour=#6a7038 cover_accent=#98884a; species fern off",
        ),
        (is_marsh || has("pond|ponds") && subject == "lake", "material beach=0 crags=0"),
        (
            has("any swamp") && !has("sun|noon|day"),
            "sky mist=0.6 mist_wisps=0.5 haze=20 cloud_coverage=0.8 exposure=0.5",
        ),
        (subject == "river" && has("dusk|dawn") && !is_dry, "sky sun_elevation=11 exposure=0.6"),
        (starter == "forest" && has("stream|creek|brook") && !has("night"), "sky exposure=0.6"),
        (has("cirrus") && !has("storm|overcast|rain"), "sky cloud_coverage=0"),
        (has("thunderheads") && !has("storm|rain"), "sky cloud_coverage=0.55 cloud_towers=1 rain=0.25"),
        (has("bluebells") && starter == "forest", "species fern off; material conifers=0 forest=0.55"),
        (has("bluebells|bamboo") && !has("night|dusk|twilight"), "sky exposure=0.7"),
        (has("cactus"), "species cactus amount=0.7 size=1.4"),
        (has("any grassland") && !has("forest"), "material forest=0.04"),
        (starter == "cloud_sea" && !has("dawn|dusk|twilight|night|moon|noon"), "sky sun_elevation=9"),
        (has("moon|moonlight|moonlit"), "sky exposure=1"),
        (is_dry && !has("mist|fog|sandstorm"), "sky mist=0 mist_wisps=0"),
        (has("mist|fog") && !matches!(subject, "wood" | "trees"), "sky mist_wisps=0.3"),
        (has("rain") && matches!(subject, "wood" | "trees"), "sky fog_density=0.8 exposure=0.4"),
        (has("any wetland"), "species reed amount=1 size=1.4"),
        (
            has("blizzard|snowstorm|snow storm"),
            "sky snowfall=1 fog_density=0.75 mist=0.8 mist_height=1 wind_speed=120",
        ),
        (has("rain") && !has("drizzle|drizzly|shower|showers"), "sky rain=0.8"),
        (has("redwoods|birch wood") && subject == "wood", "plants density=0.5; sky exposure=0.7"),
        // Shores under snowy summits are shingle.
        (subject == "beach" && has("pebble|pebbles"), "material alpine cap_from=0.97 cover_to=1.3 beach=0.3"),
        (subject == "wood" && has("sunbeams"), "plants density=0.55"),
        (
            subject == "wood" && has("oak wood"),
            "plants density=0.2 size=1.5; species oak amount=1; sky exposure=0.6",
        ),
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
    lines.into_iter().filter(|(is_due, _)| *is_due).flat_map(|(_, lines)| lines.split("; ")).filter(is_kept)
}
