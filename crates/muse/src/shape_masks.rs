//! Lets `mask=#4` stand for a mask that follows something drawn, which is added when it is first needed.

use burysu_scene::{Command, Document, ItemId, List, Mask, MaskOptions, MaskSource, ObjectId, ShapeMask};
use serde_json::Map;

use crate::error::MuseError;
use crate::step::UndoStep;
use crate::words::Word;

/// The line with each such setting spelt as `mask=@11`. `None` if it has none.
pub(crate) fn spell_masks(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Option<Vec<Word>>, MuseError> {
    let feature = |word: &Word| match word {
        Word::Setting(name, text) if name == "mask" || name == "with" => {
            text.strip_prefix('#')?.parse().ok().map(ObjectId)
        }
        _ => None,
    };
    if !words.iter().any(|word| feature(word).is_some()) {
        return Ok(None);
    }
    let mut spelt = words.to_vec();
    for word in &mut spelt {
        if let (Some(id), Word::Setting(_, text)) = (feature(word), word) {
            *text = mask_of(step, id)?.to_string();
        }
    }
    Ok(Some(spelt))
}

/// The main terrain's masks that follow a feature.
pub(crate) fn following(document: &Document, feature: ObjectId) -> impl Iterator<Item = &Mask> {
    let follows =
        move |mask: &&Mask| matches!(mask.kind, MaskSource::Shape(shape) if shape.of == Some(feature));
    document.terrain().masks.iter().filter(follows)
}

fn mask_of(step: &mut UndoStep<'_>, feature: ObjectId) -> Result<ItemId, MuseError> {
    let document = step.document();
    if let Some(mask) = following(document, feature).find(|mask| mask.options == MaskOptions::default()) {
        return Ok(mask.id);
    }
    let (object, item) = (None, document.terrain().next_item);
    let name = Some(document.object(feature)?.name.clone());
    step.apply(&[
        Command::AddItem { object, list: List::Mask, kind: ShapeMask::WORD.to_owned(), name },
        Command::SetItem { object, item, values: Map::from_iter([("of".to_owned(), feature.0.into())]) },
    ])?;
    Ok(item)
}
