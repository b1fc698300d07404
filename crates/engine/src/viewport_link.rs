//! What an engine and its viewports tell each other, beside the document.

use std::cell::{Cell, RefCell};

use burysu_muse::PlaybackCommand;
use glam::Vec3;

use crate::api::Event;
use crate::flight::Player;
use crate::objects::SceneQuery;

#[derive(Default)]
pub(crate) struct ViewportLink {
    /// The land, the objects and the frame that the user sees.
    pub shown: RefCell<Option<SceneQuery>>,
    /// Seconds that a viewport has played beyond the document's time.
    pub played: Cell<f32>,
    /// Whether an open gesture has changed the land, so that drafts must keep up with the pointer.
    pub is_dragging: Cell<bool>,
    /// Counts the times that the user has stopped a viewport's work.
    pub stops: Cell<u32>,
    /// The point of the scene that the last request held under the pointer.
    pub anchor: Cell<Option<Vec3>>,
    /// What was shown when the drag of a feature began.
    pub before_drag: Cell<Option<SceneQuery>>,
    player: Cell<Player>,
    events: RefCell<Vec<Event>>,
}

impl ViewportLink {
    /// Only the latest event of a kind is kept.
    pub fn emit(&self, event: Event) {
        let mut events = self.events.borrow_mut();
        events.retain(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(&event));
        events.push(event);
    }

    pub fn take_events(&self) -> Vec<Event> {
        self.events.take()
    }

    pub fn player(&self) -> Player {
        self.player.get()
    }

    pub fn set_player(&self, player: Player) {
        if self.player.replace(player) != player {
            self.emit(Event::Flight { share: player.share, is_playing: player.is_playing });
        }
    }

    pub fn control_flight(&self, command: PlaybackCommand) {
        self.set_player(self.player().after(command));
    }
}
