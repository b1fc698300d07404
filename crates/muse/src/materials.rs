//! `picture`, which gives users' pictures to material layers and image masks, and `tint`, which shows a mask.

use burysu_scene::{Command, ImageMask, List, ObjectKind, PictureRole, SceneError, Tint, quoted, unknown};
use serde_json::json;

use crate::error::MuseError;
use crate::items::{self, ItemPath};
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, nothing_in, target};

const LAYER_ROLES: [PictureRole; 3] = [PictureRole::Colour, PictureRole::Normal, PictureRole::Roughness];

/// `picture [#ID] @ITEM [colour|normal|roughness] "FILE"|none`
pub(crate) async fn picture(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let (path, rest) = ItemPath::take(step.document(), "picture", words)?;
    let item = path.get(step.document())?;
    let label = item.label();
    let (role, file) = match (item.list(), rest) {
        (List::Material, [file]) => (PictureRole::Colour, file),
        (List::Material, [role, file]) => {
            let word = if role.is("color") { "colour" } else { role.bare()? };
            let found = LAYER_ROLES.into_iter().find(|role| role.word().eq_ignore_ascii_case(word));
            (found.ok_or_else(|| unknown("kind of picture", word, LAYER_ROLES.map(PictureRole::word)))?, file)
        }
        (List::Mask, [file]) if item.word() == ImageMask::WORD => (PictureRole::Image, file),
        _ if item.list() == List::Material || item.word() == ImageMask::WORD => return Err(usage("picture")),
        _ => {
            let cause = format!("{label} takes no picture; only material layers and image masks do");
            return Err(SceneError::NotApplicable(cause).into());
        }
    };
    let noun =
        if role == PictureRole::Image { "image".to_owned() } else { format!("{} picture", role.word()) };
    if file.is("none") {
        step.apply(&[Command::DropPicture { object: path.object, item: path.item, role }])?;
        return Ok(Outcome::saying(format!("{label} has no {noun}")));
    }
    if LAYER_ROLES.iter().any(|role| file.is(role.word())) {
        return Err(usage("picture"));
    }
    let name = set_picture(step, path, role, file.bare()?).await?;
    Ok(Outcome::saying(format!("{label} has {} as its {noun}", quoted(&name))))
}

/// Gives the name by which the document knows the file.
async fn set_picture(
    step: &mut UndoStep<'_>,
    ItemPath { object, item }: ItemPath,
    role: PictureRole,
    file: &str,
) -> Result<String, MuseError> {
    let (name, asset) = step.environment.picture(file, role).await?;
    step.apply(&[Command::SetPicture { object, item, role, name: name.clone(), asset }])?;
    Ok(name)
}

/// `add stage|mask|material ...`, where an image mask or a material layer may be given its file at once.
pub(crate) async fn add_item(
    step: &mut UndoStep<'_>,
    list: List,
    words: &[Word],
) -> Result<Outcome, MuseError> {
    let role = match (list, words) {
        (List::Material, _) => PictureRole::Colour,
        (List::Mask, [kind, ..]) if kind.is(ImageMask::WORD) => PictureRole::Image,
        _ => return items::add(step, list, words),
    };
    let mut words = words.to_vec();
    let is_file = |word: &Word| word.bare().is_ok_and(|text| text.contains('.') && !text.starts_with('@'));
    let file = words.iter().position(is_file).map(|index| words.remove(index));
    let (object, _) = target(&words[usize::from(list == List::Mask)..]);
    let path = ItemPath { object, item: step.document().terrain_at(object)?.next_item };
    let outcome = items::add(step, list, &words)?;
    if let Some(file) = file {
        set_picture(step, path, role, file.bare()?).await?;
    }
    Ok(outcome)
}

/// `tint [#ID] @MASK|off`
pub(crate) fn tint(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    if matches!(target(words).1, [word] if word.is("off") || word.is("none")) {
        step.editor.set_tint(None)?;
        return Ok(Outcome::saying("no mask is tinted"));
    }
    let (path, rest) = ItemPath::take(step.document(), "tint", words)?;
    nothing_in(rest)?;
    let terrain = path.object.or(step.document().main(ObjectKind::Terrain));
    step.editor.set_tint(terrain.map(|terrain| Tint { terrain, mask: path.item }))?;
    let message = format!("{} is tinted on the land", path.get(step.document())?.label());
    Ok(Outcome { value: Some(json!(path.item)), ..Outcome::saying(message) })
}
