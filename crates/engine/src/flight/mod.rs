//! Flights of the camera: their courses, and the player that moves along one.

mod course;
mod obstacles;
mod routes;
mod spline;

use burysu_muse::Cue;

pub use course::Course;

use crate::engine::Shared;
use crate::{Engine, EngineError, Event};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Player {
    /// How much of the flight lies behind. Without one, the picture is the document's camera's.
    pub share: Option<f32>,
    pub is_playing: bool,
}

impl Player {
    pub fn after(self, cue: Cue) -> Self {
        match cue {
            Cue::Start => Self { share: Some(0.0), is_playing: true },
            Cue::Play => {
                Self { share: self.share.filter(|&share| share < 1.0).or(Some(0.0)), is_playing: true }
            }
            Cue::Pause => Self { is_playing: false, ..self },
            Cue::Seek(share) => Self { share: Some(share.clamp(0.0, 1.0)), is_playing: false },
            Cue::Stop => Self::default(),
        }
    }

    /// It rests at the end.
    pub fn advanced(self, step: f32) -> Self {
        match self.share.filter(|_| self.is_playing).map(|share| share + step) {
            Some(share) => Self { share: Some(share.min(1.0)), is_playing: share < 1.0 },
            None => self,
        }
    }
}

impl Shared {
    pub fn steer(&self, player: Player) {
        if self.player.replace(player) != player {
            self.tell(Event::Flight { share: player.share, is_playing: player.is_playing });
        }
    }
}

impl Engine {
    /// Has viewports show a share of the flight, as `fly to` does.
    pub fn fly_to(&self, share: f32) {
        self.0.steer(self.0.player.get().after(Cue::Seek(share)));
    }

    /// The course of the document's flight.
    pub async fn course(&self) -> Result<Course, EngineError> {
        let document = self.document();
        Ok(Course::plan(&document, &self.0.lands.sight(&document).await?))
    }
}
