//! What `help` says, and the reference page, both made from the declarations.

use burysu_scene::{Group, Kind, List, ListDeclaration, ObjectKind, Parameter, unknown};
use serde_json::{Map, Value};

use crate::edit::{WATER_LEVELS, action_words};
use crate::error::MuseError;
use crate::find::{FIND_HELP, FIND_USAGE};
use crate::outcome::Outcome;
use crate::range::ENDS;
use crate::refine::{REFINE_HELP, REFINE_USAGE};
use crate::sky_dice::{DICE_HELP, DICE_USAGE};
use crate::stand::{STAND_HELP, STAND_USAGE};
use crate::starters::STARTERS;
use crate::verbs::{VERBS, usage};
use crate::words::{Word, plain};

/// The lines that begin with a group's word but do more than set it, with their usage and help.
const GROUP_LINES: [(Group, &str, &str); 4] = [
    (Group::Camera, FIND_USAGE, FIND_HELP),
    (Group::Camera, STAND_USAGE, STAND_HELP),
    (Group::Sky, DICE_USAGE, DICE_HELP),
    (Group::Refine, REFINE_USAGE, REFINE_HELP),
];

const OBJECTS: &str = "OBJECTS are ids such as #3, a kind for the first of that kind, or all. Left out, they are the selection. \
    A boolean group's first positive shape stands for the whole group, except in 'remove' and in 'to' with numbers. \
    'only #3' is always one shape, and 'group #3' always its whole group.";

const PLACE: &str = "A PLACE is X Y Z in metres, where Y is the true altitude, or a landmark: summit, shore, beach, valley_floor, wood, meadow, cliff (its foot), river, stream, lake, waterfall, centre or selection.";

const ITEM: &str = "An @ITEM is a stage, a mask, a material layer or a named species: its id, such as @5, or its name with _ for spaces, such as \
    @rough_strokes. It is the main terrain's unless another's #ID comes before it.";

const ADD_MATERIAL: &str = "'add material [#ID] [before|after @ITEM] [name=NAME] [NAME=VALUE]...' adds a layer, and \
    'material @ITEM NAME=VALUE...' changes one.";

pub(crate) fn help(words: &[Word]) -> Result<Outcome, MuseError> {
    let topic = match words {
        [] => return Ok(Outcome::saying(overview())),
        [word] => word.bare()?.to_lowercase(),
        _ => return Err(usage("help")),
    };
    if let Some(group) = Group::from_word(&topic) {
        let mut lines =
            vec![format!("{}: {}", group.word(), group.help()), format!("words: {}", words_of(group))];
        lines.extend(rows(group).map(indented));
        lines.extend(
            group.is_operation().then(|| "It also takes a stage's options; see 'help stage'.".to_owned()),
        );
        let own = GROUP_LINES.iter().filter(|(owner, ..)| *owner == group);
        lines.extend(own.map(|(_, usage, help)| format!("{usage}\n{help}")));
        lines.extend(
            (group == Group::Material).then(|| format!("{ADD_MATERIAL}{}", list_help(List::Material))),
        );
        return Ok(Outcome::saying(lines.join("\n")));
    }
    let known = VERBS.iter().map(|verb| verb.word).chain(Group::ALL.iter().map(|group| group.word()));
    let verb =
        VERBS.iter().find(|verb| verb.word == topic).ok_or_else(|| unknown("help topic", &topic, known))?;
    let more = match verb.word {
        "preset" => format!("\nnames: {}", starter_names()),
        "add" => format!("\nkinds: {}", kind_names()),
        "stage" => list_help(List::Stage),
        "mask" => list_help(List::Mask),
        "species" => list_help(List::Species),
        _ => String::new(),
    };
    let terms = [("OBJECTS", OBJECTS), ("PLACE", PLACE), ("@ITEM", ITEM)]
        .into_iter()
        .filter(|(term, _)| verb.usage.contains(term));
    let terms = String::from_iter(terms.map(|(_, meaning)| format!("\n{meaning}")));
    Ok(Outcome::saying(format!("{}\n{}{more}{terms}", verb.usage, verb.help)))
}

fn indented([name, takes, default, help]: [String; 4]) -> String {
    format!("  {name}={default} ({takes})  {help}")
}

/// What every item of a list takes, and then each kind. An operation's parameters are under its own word.
fn list_sections(list: List) -> Vec<(String, Vec<[String; 4]>)> {
    let ListDeclaration { most, options, kinds } = ListDeclaration::of(list);
    let common = (
        format!("A terrain has up to {most} {}. Each takes:", list.plural()),
        rows_of(options, &kinds[0].defaults),
    );
    let own = kinds.iter().map(|kind| {
        let parameters = if list == List::Stage { &[] } else { kind.parameters };
        (format!("{}: {}", kind.word, kind.help), rows_of(parameters, &kind.defaults))
    });
    [common].into_iter().chain(own).collect()
}

fn list_help(list: List) -> String {
    let lines = list_sections(list)
        .into_iter()
        .flat_map(|(title, rows)| [title].into_iter().chain(rows.into_iter().map(indented)));
    lines.map(|line| format!("\n{line}")).collect()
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
fn rows_of(parameters: &[Parameter], defaults: &Map<String, Value>) -> Vec<[String; 4]> {
    let takes = |parameter: &Parameter| match parameter.kind {
        Kind::Level => {
            format!("{}, or {}", parameter.accepts(), WATER_LEVELS.map(|(word, _)| word).join(", "))
        }
        _ => parameter.accepts(),
    };
    let shown = parameters.iter().filter(|parameter| !parameter.hidden);
    shown
        .map(|each| [each.name.to_owned(), takes(each), plain(&defaults[each.name]), each.help.to_owned()])
        .collect()
}

fn rows(group: Group) -> impl Iterator<Item = [String; 4]> {
    let declared = rows_of(group.parameters(), &group.defaults()).into_iter();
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
    for (_, usage, help) in GROUP_LINES {
        page += &format!("| `{}` | {help} |\n", usage.replace('|', "\\|"));
    }
    page += &format!(
        "\n{OBJECTS}\n{PLACE}\n{ITEM}\n\nKinds: {}.\n\nStarters: {}.\n",
        kind_names(),
        starter_names()
    );
    for &group in Group::ALL {
        page += &format!("\n## {}\n\n{} Words: {}.\n\n", group.word(), group.help(), words_of(group));
        page += &table(rows(group));
    }
    for list in List::ALL {
        page += &format!("\n## The list of {}\n", list.plural());
        if list == List::Material {
            page += &format!("\n{ADD_MATERIAL}\n");
        }
        for (title, rows) in list_sections(list) {
            page += &format!("\n{title}\n");
            if !rows.is_empty() {
                page += &format!("\n{}", table(rows));
            }
        }
    }
    page + &crate::english::reference()
}

fn table(rows: impl IntoIterator<Item = [String; 4]>) -> String {
    let rows = rows
        .into_iter()
        .map(|[name, takes, default, help]| format!("| `{name}` | {takes} | {default} | {help} |\n"));
    "| Parameter | Takes | Default | Meaning |\n|---|---|---|---|\n".to_owned() + &String::from_iter(rows)
}
