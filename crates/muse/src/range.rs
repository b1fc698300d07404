//! `terrain low= high=`: the altitudes of the lowest and the highest ground.

use burysu_scene::{
    Command, Document, Exaggeration, Group, ObjectId, ObjectKind, Quantity, SceneError, quoted, tidy,
};
use serde_json::Map;

use crate::Environment;
use crate::console::Step;

/// Each end's name and help. They are no parameters of their own: they set `base`, `height` and `exact`.
pub(crate) const ENDS: [(&str, &str); 2] = [
    ("low", "Altitude of the lowest ground, seabed included. The land is stretched to meet it exactly."),
    ("high", "Altitude of the highest ground, met exactly."),
];

/// Which end a name of a group's line means, if any.
pub(crate) fn end_named(group: Group, name: &str) -> Option<usize> {
    ENDS.iter().position(|(end, _)| *end == name).filter(|_| group == Group::Terrain)
}

pub(crate) fn altitude(name: &str, text: &str) -> Result<f32, SceneError> {
    let metres = Quantity::parse(text).and_then(|quantity| quantity.in_unit("m"));
    let refusal =
        || SceneError(format!("{name} cannot be {}; it takes an altitude such as 1400m", quoted(text)));
    metres.map(|metres| metres as f32).ok_or_else(refusal)
}

/// The true altitudes that a terrain spans now. A further terrain's are its own, wherever it stands.
pub(crate) async fn ends(
    document: &Document,
    object: Option<ObjectId>,
    environment: &impl Environment,
) -> Result<[f32; 2], SceneError> {
    let terrain = document.terrain_at(object)?;
    let (low, high) = match object.is_none() || object == document.main(ObjectKind::Terrain) {
        true => environment.finished(document).await?.range(),
        false => (terrain.basis.base, terrain.basis.base + terrain.basis.height),
    };
    Ok([low, high].map(|y| terrain.exaggeration().altitude(y)))
}

impl<G: Environment> Step<'_, G> {
    /// An end that is not given stays where it is. A survey keeps its exaggeration.
    pub async fn set_ends(
        &mut self,
        object: Option<ObjectId>,
        given: [Option<f32>; 2],
    ) -> Result<(), SceneError> {
        let [low, high] = match given {
            [None, None] => return Ok(()),
            [Some(low), Some(high)] => [low, high],
            [low, high] => {
                let present = ends(self.document(), object, self.environment).await?;
                [low.unwrap_or(present[0]), high.unwrap_or(present[1])]
            }
        };
        if high < low {
            return Err(SceneError(format!(
                "high, {high} m, is under low, {low} m; give both to move the land"
            )));
        }
        let terrain = self.document().terrain_at(object)?;
        let stretch = terrain.exaggeration().scale as f32;
        let base = Exaggeration::stretched_base(low, stretch);
        let values = Map::from_iter([
            ("base".to_owned(), tidy(base).into()),
            ("height".to_owned(), tidy((high - low) * stretch).into()),
            ("exact".to_owned(), true.into()),
            ("datum_strokes".to_owned(), terrain.land_strokes().count().into()),
        ]);
        let survey = terrain.source.clone().and_then(|mut source| {
            source.altitudes = Some([low, high]);
            Some(Command::Import { object, grid: self.document().asset(&source.grid)?.clone(), source })
        });
        self.apply(&Vec::from_iter(survey.into_iter().chain([Command::Set {
            group: Group::Terrain,
            object,
            values,
        }])))
    }
}
