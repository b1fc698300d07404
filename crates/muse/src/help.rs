//! What `help` says, and the reference page, both made from the declarations.

use burysu_scene::{Group, Kind, ObjectKind, Parameter, SceneError, unknown};

use crate::console::Outcome;
use crate::edit::{WATER_LEVELS, action_words};
use crate::query::plain;
use crate::range::ENDS;
use crate::starters::STARTERS;
use crate::words::Word;

/// A line's first word that is not a group.
pub(crate) struct Verb {
    pub word: &'static str,
    pub usage: &'static str,
    help: &'static str,
}

pub(crate) const fn verb(word: &'static str, usage: &'static str, help: &'static str) -> Verb {
    Verb { word, usage, help }
}

pub(crate) const VERBS: &[Verb] = &[
    verb("new", "new [blank]", "Starts again from the default scene, or from every parameter's default."),
    verb("preset", "preset NAME", "Builds a starter scene, keeping the seed and the resolution."),
    verb("seed", "seed N", "Another place of the same kind."),
    verb(
        "brush",
        "brush [#ID] raise|carve|soften|sharpen|flatten|sow|thin [radius=M] [strength=S] at PLACE...",
        "Paints a stroke along a path; its places have no Y. 'brush clear [land|plants]' removes strokes.",
    ),
    verb(
        "add",
        "add KIND [\"FILE\"] [on #ID] [at PLACE] [blank] [WORD]... [NAME=VALUE]...",
        "Adds an object in view, and selects it. A model takes a glTF or OBJ file, a layer may, and a layout takes points. A blank one has every default.",
    ),
    crate::import::VERB,
    verb("view", "view \"FILE\"", "Starts a scene of one glTF or OBJ mesh, to try layouts on."),
    verb("select", "select [OBJECTS|none]", "Chooses what lines without an object mean."),
    verb("move", "move OBJECTS to|by PLACE", "Moves objects, in metres."),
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
    verb("duplicate", "duplicate OBJECTS", "Copies objects, and selects the copies."),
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
        "fly over the mountains | through the valley | through the cameras | play | pause | stop | to SHARE",
        "Starts a flight, or plays it. 'fly to 0.5' and 'fly to 8s' go to a moment of it.",
    ),
    verb("remember", "remember camera|sky 1-6", "Keeps the camera or the sky in a memory dot."),
    verb("recall", "recall camera|sky 1-6", "Goes back to what a memory dot holds."),
    verb("forget", "forget camera|sky 1-6", "Empties a memory dot."),
    verb(
        "remove",
        "remove OBJECTS|plants",
        "Removes objects. For plants, it removes every layer and sets the density to 0.",
    ),
    verb("rename", "rename #ID \"NAME\"", "Names an object."),
    verb(
        "get",
        "get GROUP.PARAMETER | height at X Z | LANDMARK",
        "Gives one value. An object's #ID can stand for the group. 'get height at' gives the ground's altitude, and 'get summit' a landmark's place.",
    ),
    verb(
        "audit",
        "audit [near]",
        "Checks that plants stand on the ground and keep their spacing; 'near' is quicker.",
    ),
    verb("list", "list", "Lists the objects."),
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

const OBJECTS: &str = "OBJECTS are ids such as #3, a kind for the first of that kind, or all. Left out, they are the selection. \
    A boolean group's first positive shape stands for the whole group, except in 'remove' and in 'to' with numbers. \
    'only #3' is always one shape, and 'group #3' always its whole group.";

const PLACE: &str = "A PLACE is X Y Z in metres, where Y is the true altitude, or a landmark: summit, shore, valley_floor, centre or selection.";

pub(crate) fn usage(word: &str) -> SceneError {
    let usage = VERBS.iter().find(|verb| verb.word == word).map_or(word, |verb| verb.usage);
    SceneError(format!("write it as: {usage}"))
}

pub(crate) fn help(words: &[Word]) -> Result<Outcome, SceneError> {
    let topic = match words {
        [] => return Ok(Outcome::saying(overview())),
        [word] => word.bare()?.to_lowercase(),
        _ => return Err(usage("help")),
    };
    if let Some(group) = Group::from_word(&topic) {
        let mut lines =
            vec![format!("{}: {}", group.word(), group.help()), format!("words: {}", words_of(group))];
        lines.extend(
            rows(group).map(|[name, takes, default, help]| format!("  {name}={default} ({takes})  {help}")),
        );
        return Ok(Outcome::saying(lines.join("\n")));
    }
    let known = VERBS.iter().map(|verb| verb.word).chain(Group::ALL.iter().map(|group| group.word()));
    let verb =
        VERBS.iter().find(|verb| verb.word == topic).ok_or_else(|| unknown("help topic", &topic, known))?;
    let more = match verb.word {
        "preset" => format!("\nnames: {}", starter_names()),
        "add" => format!("\nkinds: {}", kind_names()),
        _ => String::new(),
    };
    let terms =
        [("OBJECTS", OBJECTS), ("PLACE", PLACE)].into_iter().filter(|(term, _)| verb.usage.contains(term));
    let terms = String::from_iter(terms.map(|(_, meaning)| format!("\n{meaning}")));
    Ok(Outcome::saying(format!("{}\n{}{more}{terms}", verb.usage, verb.help)))
}

fn overview() -> String {
    let mut lines =
        vec!["Set parameters with GROUP [WORD] NAME=VALUE...; 'help GROUP' lists them.".to_owned()];
    lines.extend(Group::ALL.iter().map(|group| format!("  {:<10}{}", group.word(), group.help())));
    lines.push("Other words:".to_owned());
    lines.extend(VERBS.iter().map(|verb| format!("  {:<10}{}", verb.word, verb.help)));
    lines.join("\n")
}

fn starter_names() -> String {
    STARTERS.map(|starter| starter.name).join(", ")
}

fn kind_names() -> String {
    ObjectKind::WORDS.join(", ") + ", layout"
}

fn words_of(group: Group) -> String {
    let choices = group.parameters().iter().flat_map(|parameter| parameter.options).copied();
    choices.chain(action_words(group)).collect::<Vec<_>>().join(", ")
}

/// Name, what it takes, default and help for each parameter that users set.
fn rows(group: Group) -> impl Iterator<Item = [String; 4]> {
    let defaults = group.defaults();
    let takes = |parameter: &Parameter| match parameter.kind {
        Kind::Level => {
            format!("{}, or {}", parameter.accepts(), WATER_LEVELS.map(|(word, _)| word).join(", "))
        }
        _ => parameter.accepts(),
    };
    let shown = group.parameters().iter().filter(|parameter| !parameter.hidden);
    let declared = shown.map(move |each| {
        [each.name.to_owned(), takes(each), plain(&defaults[each.name]), each.help.to_owned()]
    });
    let ends = ENDS.into_iter().filter(move |_| group == Group::Terrain);
    declared.chain(
        ends.map(|(name, help)| [name, "an altitude such as 1400m", "as it comes", help].map(str::to_owned)),
    )
}

/// Every word and parameter, as Markdown.
pub fn reference() -> String {
    let mut page = "# Console reference\n\nGenerated from the declarations; [console.md](console.md) explains how lines are written.\n\n\
                    ## Words\n\n| Line | What it does |\n|---|---|\n"
        .to_owned();
    for verb in VERBS {
        page += &format!("| `{}` | {} |\n", verb.usage.replace('|', "\\|"), verb.help);
    }
    page += &format!("\n{OBJECTS}\n{PLACE}\n\nKinds: {}.\n\nStarters: {}.\n", kind_names(), starter_names());
    for &group in Group::ALL {
        page += &format!("\n## {}\n\n{} Words: {}.\n\n", group.word(), group.help(), words_of(group));
        page += "| Parameter | Takes | Default | Meaning |\n|---|---|---|---|\n";
        for [name, takes, default, help] in rows(group) {
            page += &format!("| `{name}` | {takes} | {default} | {help} |\n");
        }
    }
    page + &crate::english::reference()
}
