//! One undo step in the making. Every console word changes the document through it.

use burysu_scene::{Camera, Command, Document, EYE_HEIGHT, Editor, Group, ObjectId, Shot};
use glam::Vec3Swizzles;

use crate::environment::{Environment, trees_round};
use crate::error::MuseError;
use crate::framing::{self, Facing};
use crate::outcome::PlaybackCommand;

/// It works on a fork of the editor, which is merged only if the whole line, script or sentence succeeds.
pub(crate) struct UndoStep<'a> {
    pub editor: Editor,
    pub environment: &'a dyn Environment,
    pub created: Vec<ObjectId>,
    /// Set when the land has become another place, or a shot was asked for.
    pub needs_framing: bool,
    pub playback: Option<PlaybackCommand>,
    /// Whether earlier states may be overwritten, as in a script that undoes nothing and is dropped if it fails.
    pub is_in_place: bool,
}

impl<'a> UndoStep<'a> {
    pub fn begin(editor: &Editor, environment: &'a dyn Environment) -> Self {
        Self {
            editor: editor.fork(),
            environment,
            created: Vec::new(),
            needs_framing: false,
            playback: None,
            is_in_place: false,
        }
    }

    pub fn document(&self) -> &Document {
        self.editor.document()
    }

    pub fn apply(&mut self, commands: &[Command]) -> Result<(), MuseError> {
        let before = framing::LandIdentity::of(self.document().terrain());
        self.created.extend(match self.is_in_place {
            true => self.editor.apply_in_place(commands)?,
            false => self.editor.apply(commands, None)?,
        });
        let is_another_place = before != framing::LandIdentity::of(self.document().terrain());
        for command in commands {
            match command {
                Command::Open { .. } => self.needs_framing = false,
                Command::Set { group: Group::Camera, values, .. } if values.contains_key("shot") => {
                    self.needs_framing = !values.contains_key("heading");
                }
                _ => self.needs_framing |= is_another_place,
            }
        }
        Ok(())
    }

    /// Picks the viewpoint again, if that is due.
    pub async fn frame(&mut self) -> Result<(), MuseError> {
        let document = self.editor.document().clone();
        let shot = document.camera().shot;
        if !std::mem::take(&mut self.needs_framing) || !document.shows_terrain() || shot == Shot::Free {
            return Ok(());
        }
        let camera = if shot == Shot::EyeLevel {
            // Only the finished land knows what stands right in front of a walker.
            let field = self.environment.finished(&document).await?;
            let datum = self.environment.datum(&document).await?;
            let plants = self.environment.plant_cover(&document).await?;
            let mut camera = framing::frame(&document, &field, datum, plants.as_ref());
            let station = camera.eye().xz();
            let trees = trees_round(self.environment, &document, plants.as_ref(), station).await?;
            if !trees.is_empty() {
                let land = (&*field, datum);
                (camera.heading, camera.pitch) =
                    framing::view_from(&document, land, plants.as_ref(), &trees, station, Facing::Anywhere);
            }
            // The search knows only the terrain's samples, and the true ground has relief between them.
            let ground = self.environment.height_at(&document, station).await?;
            let sea = document.water().map(|water| water.level.y(datum));
            let feet = ground.into_iter().chain(sea).reduce(f32::max);
            Camera { y: feet.map_or(camera.y, |feet| feet + EYE_HEIGHT), ..camera }
        } else {
            let (field, datum) = self.environment.sketch(&document).await?;
            framing::frame(&document, &field, datum, None)
        };
        self.editor.apply(&[Command::set_camera(&camera)], None)?;
        Ok(())
    }
}
