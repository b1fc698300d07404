//! How far a flight has got. It is no part of the document.

use burysu_muse::PlaybackCommand;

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
