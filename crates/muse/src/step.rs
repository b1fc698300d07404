//! One undo step in the making. Every console word changes the document through it.

use std::sync::Arc;

use burysu_scene::{Camera, Command, Document, EYE_HEIGHT, Editor, Group, ObjectId, ObjectKind, Shot};
use glam::Vec3Swizzles;

use crate::environment::{Environment, trees_round};
use crate::error::MuseError;
use crate::framing::{self, Facing, Finder};
use crate::outcome::PlaybackCommand;
use crate::waterside::ashore;

/// It works on a fork of the editor, which is merged only if the whole line, script or sentence succeeds.
pub(crate) struct UndoStep<'a> {
    pub editor: Editor,
    pub environment: &'a dyn Environment,
    pub created: Vec<ObjectId>,
    /// Set when the land has become another place, or a shot was asked for.
    pub needs_framing: bool,
    /// Why the last shot could not show its subject.
    pub missing_subject: Option<String>,
    pub playback: Option<PlaybackCommand>,
    /// Whether earlier states may be overwritten, as in a script that undoes nothing and is dropped if it fails.
    pub is_in_place: bool,
    /// Whether a transcript is being replayed, whose lines already hold all that followed from them.
    pub is_replaying: bool,
    /// The features that a line has added or rerouted. If one cannot be built, the step is refused.
    pub drawn: Vec<ObjectId>,
    /// Whether the land may have changed.
    has_shaped: bool,
    /// The document whose land the objects still rest on, if that may have changed since.
    seated_on: Option<Arc<Document>>,
}

impl<'a> UndoStep<'a> {
    pub fn begin(editor: &Editor, environment: &'a dyn Environment) -> Self {
        Self {
            editor: editor.fork(),
            environment,
            created: Vec::new(),
            needs_framing: false,
            missing_subject: None,
            playback: None,
            is_in_place: false,
            is_replaying: false,
            drawn: Vec::new(),
            has_shaped: false,
            seated_on: None,
        }
    }

    pub fn document(&self) -> &Document {
        self.editor.document()
    }

    pub fn apply(&mut self, commands: &[Command]) -> Result<(), MuseError> {
        let before = framing::LandIdentity::of(self.document().terrain());
        if !self.is_replaying && commands.iter().any(|command| may_shape_land(self.document(), command)) {
            self.has_shaped = true;
            if self.seated_on.is_none() && self.document().movable_count() > 0 {
                self.seated_on = Some(self.editor.document().clone());
            }
        }
        self.created.extend(match self.is_in_place {
            true => self.editor.apply_in_place(commands)?,
            false => self.editor.apply(commands, None)?,
        });
        let is_another_place = before != framing::LandIdentity::of(self.document().terrain());
        for command in commands {
            match command {
                Command::Open { .. } => {
                    self.needs_framing = false;
                    self.seated_on = None;
                    self.drawn.clear();
                }
                Command::Set { group: Group::Camera, values, .. }
                    if ["shot", "subject"].iter().any(|name| values.contains_key(*name)) =>
                {
                    self.needs_framing = !values.contains_key("heading");
                }
                _ => self.needs_framing |= is_another_place,
            }
        }
        Ok(())
    }

    /// Keeps objects on the ground. A run of changes to the land needs it only once, at its end.
    pub async fn reseat(&mut self) -> Result<(), MuseError> {
        let Some(before) = self.seated_on.take() else { return Ok(()) };
        if before.shape() != self.document().shape() {
            let commands = self.environment.reseated(&before, self.document()).await?;
            self.apply(&commands)?;
        }
        Ok(())
    }

    /// Warnings about the roads, pads, rivers and lakes on the land as it now is, which was `before` at first.
    pub async fn check_features(&self, before: &Document) -> Result<Vec<String>, MuseError> {
        let document = self.document();
        if !self.has_shaped
            || !document.features().iter().any(|feature| feature.is_earthwork() || feature.is_water())
            || before.shape() == document.shape()
        {
            return Ok(Vec::new());
        }
        let mut warnings = Vec::new();
        for note in self.environment.feature_notes(document).await? {
            let text = format!(
                "the {} {} {}",
                document.object(note.feature)?.kind().word(),
                note.feature,
                note.text
            );
            if note.is_failure && self.drawn.contains(&note.feature) {
                return Err(MuseError::Unbuildable(text));
            }
            warnings.push(text);
        }
        Ok(warnings)
    }

    /// Picks the viewpoint again, if that is due.
    pub async fn frame(&mut self) -> Result<(), MuseError> {
        let document = self.editor.document().clone();
        let shot = document.camera().shot;
        if !std::mem::take(&mut self.needs_framing) || !document.shows_terrain() || shot == Shot::Free {
            return Ok(());
        }
        self.missing_subject = None;
        let camera = if shot == Shot::Found {
            let finder = Finder::of(self.environment, &document).await?;
            match finder.view(*document.camera()).await {
                Err(missing @ MuseError::NoSubject { .. }) => {
                    self.missing_subject = Some(missing.to_string());
                    finder.stand_in().await?
                }
                found => found?,
            }
        } else if shot == Shot::EyeLevel {
            // Only the finished land knows what stands right in front of a walker.
            let field = self.environment.finished(&document).await?;
            let datum = self.environment.datum(&document).await?;
            let plants = self.environment.plant_cover(&document).await?;
            let mut camera = framing::frame(&document, &field, datum, plants.as_ref());
            let waters = self.environment.waters(&document).await?;
            let station = ashore(&waters, &field, camera.eye().xz());
            let has_moved = station != camera.eye().xz();
            [camera.x, camera.z] = station.into();
            let trees = trees_round(self.environment, &document, plants.as_ref(), station).await?;
            if !trees.is_empty() || has_moved {
                let earthworks = self.environment.earthworks(&document).await?;
                let land = (&*field, &*earthworks, &*waters, datum);
                (camera.heading, camera.pitch) =
                    framing::view_from(&document, land, plants.as_ref(), &trees, station, Facing::Anywhere);
            }
            // The search knows only the terrain's samples, and the true ground has relief between them.
            let ground = self.environment.height_at(&document, station).await?;
            let water = self.environment.water_at(&document, station).await?;
            let feet = ground.into_iter().chain(water).reduce(f32::max);
            Camera { y: feet.map_or(camera.y, |feet| feet + EYE_HEIGHT), ..camera }
        } else {
            let (field, datum) = self.environment.sketch(&document).await?;
            framing::frame(&document, &field, datum, None)
        };
        self.editor.apply(&[Command::set_camera(&camera)], None)?;
        Ok(())
    }
}

/// It errs towards yes.
fn may_shape_land(document: &Document, command: &Command) -> bool {
    // Roads keep out of the sea, and rivers end in it.
    let shapes = |kind: ObjectKind| kind.is_feature() || kind == ObjectKind::Water;
    let object_shapes = |id: ObjectId| document.object(id).is_ok_and(|object| shapes(object.kind()));
    match command {
        Command::Set { group, object, .. } | Command::Reset { group, object } => match group {
            Group::Terrain | Group::Landform | Group::Water | Group::Rivers => true,
            Group::Place => object.is_some_and(object_shapes),
            _ => group.is_operation() || group.is_feature(),
        },
        Command::Add { body, .. } => shapes(body.kind()),
        Command::Remove { object } => object_shapes(*object),
        Command::Rename { .. }
        | Command::Remember { .. }
        | Command::Recall { .. }
        | Command::Forget { .. }
        | Command::Open { .. } => false,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hiding_or_removing_the_sea_may_shape_the_land() {
        let mut editor = Editor::default();
        let sea = editor.apply(&[Command::set(Group::Water, [])], None).unwrap()[0];
        for command in [Command::set_place(sea, &Default::default()), Command::Remove { object: sea }] {
            assert!(may_shape_land(editor.document(), &command), "{command:?}");
        }
    }
}
