//! `terrain low= high=`: the altitudes of the lowest and the highest ground.

use burysu_scene::{Command, Document, Exaggeration, Group, ObjectId, ObjectKind, Quantity, tidy};
use serde_json::Map;

use crate::environment::Environment;
use crate::error::MuseError;
use crate::step::UndoStep;

/// Each end's name and help. They are no parameters of their own: they set `base`, `height` and `exact`.
pub(crate) const ENDS: [(&str, &str); 2] = [
    ("low", "Altitude of the lowest ground, seabed included. The land is stretched to meet it exactly."),
    ("high", "Altitude of the highest ground, met exactly."),
];

/// Which end a name of a group's line means, if any.
pub(crate) fn end_named(group: Group, name: &str) -> Option<usize> {
    ENDS.iter().position(|(end, _)| *end == name).filter(|_| group == Group::Terrain)
}

pub(crate) fn altitude(name: &str, text: &str) -> Result<f32, MuseError> {
    let metres = Quantity::parse(text).and_then(|quantity| quantity.in_unit("m"));
    let refusal = || MuseError::BadValue {
        name: name.to_owned(),
        text: text.to_owned(),
        takes: "an altitude such as 1400m".to_owned(),
    };
    metres.map(|metres| metres as f32).ok_or_else(refusal)
}

/// The true altitudes that a terrain spans now. A further terrain's are its own, wherever it stands.
pub(crate) async fn ends(
    document: &Document,
    object: Option<ObjectId>,
    environment: &dyn Environment,
) -> Result<[f32; 2], MuseError> {
    let terrain = document.terrain_at(object)?;
    let (low, high) = match object.is_none() || object == document.main(ObjectKind::Terrain) {
        true => environment.finished(document).await?.range(),
        false => (terrain.basis.base, terrain.basis.base + terrain.basis.height),
    };
    Ok([low, high].map(|y| terrain.exaggeration().altitude(y)))
}

/// An end that is not given stays where it is. A survey keeps its exaggeration.
pub(crate) async fn set_ends(
    step: &mut UndoStep<'_>,
    object: Option<ObjectId>,
    given: [Option<f32>; 2],
) -> Result<(), MuseError> {
    let [low, high] = match given {
        [None, None] => return Ok(()),
        [Some(low), Some(high)] => [low, high],
        [low, high] => {
            let present = ends(step.document(), object, step.environment).await?;
            [low.unwrap_or(present[0]), high.unwrap_or(present[1])]
        }
    };
    if high < low {
        return Err(MuseError::HighUnderLow { low, high });
    }
    let terrain = step.document().terrain_at(object)?;
    let stretch = terrain.exaggeration().scale as f32;
    let base = Exaggeration::stretched_base(low, stretch);
    let values = Map::from_iter([
        ("base".to_owned(), tidy(base).into()),
        ("height".to_owned(), tidy((high - low) * stretch).into()),
        ("exact".to_owned(), true.into()),
        ("datum_strokes".to_owned(), terrain.item_strokes().count().into()),
    ]);
    let survey = terrain.source.clone().and_then(|mut source| {
        source.altitudes = Some([low, high]);
        Some(Command::Import { object, grid: step.document().asset(&source.grid)?.clone(), source })
    });
    step.apply(&Vec::from_iter(survey.into_iter().chain([Command::Set {
        group: Group::Terrain,
        object,
        values,
    }])))
}
