//! Pads and roads, which are cut and filled into the finished land.

mod note;

use burysu_scene::ObjectId;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub use note::Note;

/// The pads and roads of one terrain, as they were built.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Earthworks {
    lines: Vec<(ObjectId, Vec<Vec3>)>,
    notes: Vec<(ObjectId, Note)>,
}

impl Earthworks {
    /// The most that [`Earthworks::clearance`] gives.
    pub const CLEAR: f32 = 10.0;

    /// A road's centre line, with points at most 5 m apart, or a pad's outline, which ends on its first point again.
    pub fn line(&self, id: ObjectId) -> Option<&[Vec3]> {
        self.lines.iter().find(|(own, _)| *own == id).map(|(_, line)| &line[..])
    }

    pub fn notes(&self) -> &[(ObjectId, Note)] {
        &self.notes
    }

    /// Metres outside the nearest road or pad. It is 0 or less on one.
    pub fn clearance(&self, place: Vec2) -> f32 {
        let points = self.lines.iter().flat_map(|(_, line)| line);
        points.map(|point| point.xz().distance(place)).fold(Self::CLEAR, f32::min)
    }

    /// For the way to and from a worker.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("earthworks are plain JSON")
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).expect("`to_bytes` wrote them")
    }
}
