//! How each console word is written, and what it does: the table behind help, completion and usage errors.

use crate::error::MuseError;

/// A line's first word that is not a group.
pub(crate) struct Verb {
    pub word: &'static str,
    pub usage: &'static str,
    pub help: &'static str,
}

const fn verb(word: &'static str, usage: &'static str, help: &'static str) -> Verb {
    Verb { word, usage, help }
}

pub(crate) const VERBS: &[Verb] = &[
    verb("new", "new [blank]", "Starts again from the default scene, or from every parameter's default."),
    verb("preset", "preset NAME", "Builds a starter scene, keeping the seed and the resolution."),
    verb("seed", "seed N", "Another place of the same kind."),
    verb(
        "brush",
        "brush [#ID] [@ITEM] raise|carve|soften|sharpen|flatten|sow|thin|paint|erase [radius=M] [strength=S] at PLACE...",
        "Paints a stroke along a path; its places have no Y. On the land it goes to the last sculpt stage, or to the one named; 'paint' and 'erase' need a painted mask or a material layer. 'brush [@ITEM] clear [land|plants|paint]' removes strokes.",
    ),
    verb(
        "add",
        "add KIND [\"FILE\"] [on #ID] [at PLACE] [blank] [WORD]... [NAME=VALUE]...",
        "Adds an object in view, and selects it. A model takes a glTF or OBJ file, a layer may, and a layout takes points. A blank one has every default. 'add stage', 'add mask', 'add material' and 'add species' add to a terrain's lists; see 'help stage'. For landforms, pads, roads, rivers, lakes, tracks and labels, see 'help point'.",
    ),
    verb(
        "point",
        "point #ID N [insert] [to X Z] [altitude=M|auto] [width=M|auto] | point #ID N remove | add peak|pad|stamp at X Z | add ridge|valley|road|trail|area|plateau|basin|coast|pad|track along X Z X Z... | add label \"TEXT\" at X Z | add track|road|river|area|label \"FILE\"",
        "Moves, adds or removes a point of something drawn on the land, counting from 1, or draws something new. 'get #ID.points' lists its points, and 'get #ID.path' gives its finished line. The FILE is GPX or GeoJSON.",
    ),
    verb(
        "stage",
        "stage [#ID] @ITEM [WORD]... [NAME=VALUE]... | add stage OPERATION [#ID] [before|after @ITEM] [name=NAME] [NAME=VALUE]...",
        "Changes a stage of the terrain, or adds one. An operation's own word, such as 'gullies', means the first stage of its kind.",
    ),
    verb(
        "mask",
        "mask [#ID] @ITEM [WORD]... [NAME=VALUE]... | add mask KIND [#ID] [name=NAME] [NAME=VALUE]...",
        "Changes a mask, or adds one. Stages, material layers, plants, species and layers take one as mask=@ITEM, and mask=#ID means the ground that an area or a curve covers.",
    ),
    verb(
        "species",
        "species SPECIES... [off|reset] [NAME=VALUE]... | species @ITEM [NAME=VALUE]... | species reset",
        "Gives wild species their share of the trees, shrubs, undergrowth or meadow, within a mask or everywhere. It changes the entry with the same species and mask, or adds one. 'off' is amount=0, and 'reset' lets them grow as they would by themselves.",
    ),
    verb(
        "picture",
        "picture [#ID] @ITEM [colour|normal|roughness] \"FILE\"|none",
        "Gives a material layer a tiling picture, or an image mask its image. 'add material' and 'add mask image' take a file too.",
    ),
    verb("tint", "tint [#ID] @MASK|off", "Shows a mask on the land, in the viewport only."),
    verb(
        "import",
        "import \"FILE\"...|place=LAT,LON,WIDTH [NAME=VALUE]...",
        "Starts a scene of real land: of elevation files, a folder or a zip, or fetched by its place. It takes \
     crop=COLUMN,ROW,WIDTH,HEIGHT, centre=LAT,LON with width=, crs=, resolution=, size=, cell=EAST,SOUTH, low=, high=, \
     exaggeration=, smooth=, material=, sea=, credit=, nodata=, encoding=, raw_size=WxH and byte_order=. \
     With keep=yes, the land goes under the present scene instead.",
    ),
    verb(
        "drape",
        "drape \"FILE\" [as mask] [stretch] [crs=SYSTEM] [name=NAME] [NAME=VALUE]...",
        "Lays a GeoTIFF, or a PNG or JPEG with or without a world file, on the land as a material layer or a mask. 'stretch' covers the whole land, wherever the file lies.",
    ),
    verb("view", "view \"FILE\"", "Starts a scene of one glTF or OBJ mesh, to try layouts on."),
    verb("select", "select [OBJECTS|none]", "Chooses what lines without an object mean."),
    verb(
        "move",
        "move OBJECTS to|by PLACE | @ITEM before|after @ITEM | @ITEM to N|first|last",
        "Moves objects, in metres, or an item within its list.",
    ),
    verb("rotate", "rotate OBJECTS to|by HEADING [PITCH ROLL]", "Turns objects, in degrees."),
    verb(
        "scale",
        "scale OBJECTS to|by ALL|WIDTH HEIGHT DEPTH",
        "Scales objects. A shape's scale is its size in metres.",
    ),
    verb("drop", "drop OBJECTS", "Raises or lowers objects until they rest on the ground."),
    verb(
        "combine",
        "combine OBJECTS [negative|intersecting|positive|neutral]",
        "Makes a boolean group: the first shape is positive, and the rest are cut out of it unless another role is named.",
    ),
    verb(
        "duplicate",
        "duplicate OBJECTS|@ITEM",
        "Copies objects, and selects the copies. An item's copy follows it in its list.",
    ),
    verb("hide", "hide OBJECTS", "Leaves objects out of the picture."),
    verb("show", "show OBJECTS", "Brings hidden objects back."),
    verb(
        "solo",
        "solo OBJECTS",
        "Shows objects and hides the others of their kind, as when comparing layouts.",
    ),
    verb("lock", "lock OBJECTS", "Keeps objects from being changed, removed or picked."),
    verb("unlock", "unlock OBJECTS", "Frees locked objects."),
    verb("frame", "frame OBJECTS", "Moves the camera until objects fill the view."),
    verb(
        "look",
        "look [from PLACE] [at PLACE] | through #ID",
        "Moves or turns the camera, or takes the view of a camera object.",
    ),
    verb(
        "orbit",
        "orbit the scene [NAME=VALUE]...",
        "Flies once round the scene. The settings are the flight's.",
    ),
    verb(
        "fly",
        "fly over the mountains | through the valley | along the river | through the cameras | along #ID | through the day | play | pause | stop | to SHARE",
        "Starts a flight, or plays it. 'fly to 0.5' and 'fly to 8s' go to a moment of it.",
    ),
    verb("remember", "remember camera|sky 1-6", "Keeps the camera or the sky in a memory dot."),
    verb("recall", "recall camera|sky 1-6", "Goes back to what a memory dot holds."),
    verb("forget", "forget camera|sky 1-6", "Empties a memory dot."),
    verb(
        "remove",
        "remove OBJECTS|@ITEM|plants",
        "Removes objects, or an item with its strokes. For plants, it removes every layer and sets the density to 0.",
    ),
    verb("rename", "rename #ID|@ITEM \"NAME\"", "Names an object or an item."),
    verb(
        "get",
        "get GROUP.PARAMETER | height at X Z | water at X Z | lat_lon at X Z | rivers | lakes | waterfalls | views | LANDMARK",
        "Gives one value. An object's #ID or an @ITEM can stand for the group. 'get height at' gives the ground's altitude, 'get water at' that of any water there, and 'get summit' a landmark's place. 'get views' gives up to six views of different subjects, each with a title and its camera's values.",
    ),
    verb(
        "audit",
        "audit [near]",
        "Checks that plants stand on the ground and keep their spacing; 'near' is quicker.",
    ),
    verb(
        "list",
        "list [[#ID] stages|masks|materials|species]",
        "Lists the objects, or one of a terrain's lists.",
    ),
    verb("document", "document", "Gives the whole document as JSON."),
    verb("transcript", "transcript", "Gives every edit so far, as a script that rebuilds the scene."),
    verb(
        "format",
        "format 2",
        "Says which format a transcript is in, so that later releases replay it alike.",
    ),
    verb("apply", "apply JSON", "Applies one command of the JSON API. Transcripts carry files this way."),
    verb("undo", "undo", "Takes back the last step."),
    verb("redo", "redo", "Repeats a step that was taken back."),
    verb("help", "help [WORD]", "Explains a word or a group's parameters."),
];

pub(crate) fn usage(word: &str) -> MuseError {
    let usage = VERBS.iter().find(|verb| verb.word == word).map_or(word, |verb| verb.usage);
    MuseError::Usage(usage.to_owned())
}
