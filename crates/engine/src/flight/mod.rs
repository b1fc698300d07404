//! Flights of the camera: their paths, and the player that moves along one.

mod obstacles;
mod path;
mod routes;
mod spline;

use burysu_muse::PlaybackCommand;

pub use path::FlightPath;

use crate::engine::Shared;
use crate::{Engine, EngineError, Event};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Player {
    /// How much of the flight lies behind. Without one, the picture is the document's camera's.
    pub share: Option<f32>,
    pub is_playing: bool,
}

impl Player {
    pub fn after(self, command: PlaybackCommand) -> Self {
        match command {
            PlaybackCommand::Start => Self { share: Some(0.0), is_playing: true },
            PlaybackCommand::Play => {
                Self { share: self.share.filter(|&share| share < 1.0).or(Some(0.0)), is_playing: true }
            }
            PlaybackCommand::Pause => Self { is_playing: false, ..self },
            PlaybackCommand::Seek(share) => Self { share: Some(share.clamp(0.0, 1.0)), is_playing: false },
            PlaybackCommand::Stop => Self::default(),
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
        self.0.steer(self.0.player.get().after(PlaybackCommand::Seek(share)));
    }

    /// The path of the document's flight.
    pub async fn flight_path(&self) -> Result<FlightPath, EngineError> {
        let document = self.document();
        Ok(FlightPath::plan(&document, &self.0.lands.query(&document).await?))
    }
}
