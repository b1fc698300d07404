//! Keeps objects on the ground when the ground changes beneath them.

use burysu_scene::{Assembly, Body, Command, Document, Object, Place};

use super::scene_query::{SceneQuery, rounded};
use crate::error::EngineError;

/// An object still rests on the ground if it clears it by this share of its radius, or by so many metres.
const LOOSE_SHARE: f32 = 0.02;
const LOOSE_METRES: f32 = 0.05;

/// The objects that touch the ground of one land, each with its place and how far it is sunk in.
pub(crate) struct RestingObjects(Vec<(Assembly, Place, f32)>);

impl RestingObjects {
    /// What floats, is buried or is locked is left out, and so are pools and planes, which keep their altitude.
    pub fn of(query: &SceneQuery, document: &Document) -> Self {
        let may_follow = |object: &&Object| {
            !document.is_fixed(object) && !matches!(object.body, Body::Pool { .. } | Body::Ground { .. })
        };
        let objects = Vec::from_iter(document.objects().iter().filter(may_follow).map(|object| object.id));
        let resting = |assembly: Assembly| {
            let root = document.object(assembly.root).ok()?;
            let is_locked =
                assembly.objects().any(|id| document.object(id).is_ok_and(|own| own.place.locked));
            let sunk = query.dropped(document, &assembly).ok()?.y - root.place.y;
            let (_, radius) = query.bounding_sphere(document, root);
            let touches = (-(radius * LOOSE_SHARE).max(LOOSE_METRES)..2.0 * radius).contains(&sunk);
            (touches && !is_locked).then_some((assembly, root.place, sunk))
        };
        Self(Assembly::all(document, &objects).into_iter().filter_map(resting).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The commands that sink each as far into this land. One that has been moved meanwhile stays where it was put.
    pub fn reseat(&self, query: &SceneQuery, document: &Document) -> Result<Vec<Command>, EngineError> {
        /// In metres. Land that was only built again differs by less.
        const LEAST_MOVE: f32 = 0.005;
        let mut commands = Vec::new();
        for (assembly, place, sunk) in &self.0 {
            let is_whole =
                assembly.objects().all(|id| document.object(id).is_ok_and(|own| !own.place.locked));
            if is_whole
                && document.object(assembly.root)?.place == *place
                && let Ok(dropped) = query.dropped(document, assembly)
                && (dropped.y - sunk - place.y).abs() > LEAST_MOVE
            {
                let y = rounded(dropped.position().with_y(dropped.y - sunk)).y;
                commands.extend(assembly.placed(document, &Place { y, ..*place })?);
            }
        }
        Ok(commands)
    }
}
