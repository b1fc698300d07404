//! Pads and roads as they were built, which travel with the ground.

use burysu_scene::{ObjectId, Paving};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::bridges::Bridge;
use super::network::{Network, REACH};
use super::note::Note;
use super::table::{EarthworkTable, table_of};
use super::work::{Form, Work};
use crate::Grid;
use crate::math::lesser;

/// The pads and roads of one terrain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Earthworks {
    pub(super) network: Option<Network>,
    pub(super) summary: Summary,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Summary {
    /// The lines that are not just one work's spine: those of round pads, and of roads that meet themselves.
    pub lines: Vec<(ObjectId, Vec<Vec3>)>,
    pub notes: Vec<(ObjectId, Note)>,
    pub bridges: Vec<Bridge>,
    pub relief: f32,
}

pub struct RoadStretch<'a> {
    pub id: ObjectId,
    pub paving: Paving,
    pub half_width: f32,
    /// The middle of its surface.
    pub line: &'a [Vec3],
}

/// What crosses to a worker as JSON. The spines, whose lengths it gives, follow as they are.
type Header = (Summary, Option<Grid>, Vec<(Work, usize)>);

impl Earthworks {
    /// The most that [`Earthworks::clearance`] gives.
    pub const CLEAR: f32 = REACH[0];

    /// Whether nothing was built.
    pub fn is_empty(&self) -> bool {
        self.network.is_none()
    }

    /// A road's centre line, with points at most 5 m apart, or a pad's outline, which ends on its first point again.
    pub fn line(&self, id: ObjectId) -> Option<&[Vec3]> {
        let own = self.summary.lines.iter().find(|(own, _)| *own == id).map(|(_, line)| &line[..]);
        own.or_else(|| self.works().iter().find(|work| work.id == id).map(|work| &work.spine[..]))
    }

    /// Every stretch of every road. A road that meets itself has several.
    pub fn roads(&self) -> impl Iterator<Item = RoadStretch<'_>> {
        let roads = self.works().iter().filter(|work| work.form == Form::Road);
        roads.map(|work| RoadStretch {
            id: work.id,
            paving: work.paving,
            half_width: work.half_width,
            line: &work.spine,
        })
    }

    pub fn notes(&self) -> &[(ObjectId, Note)] {
        &self.summary.notes
    }

    /// Metres outside the nearest road or pad. It is 0 or less on one.
    pub fn clearance(&self, place: Vec2) -> f32 {
        let levels = self.network.as_ref().and_then(|network| network.levels(place, |_| true));
        levels.map_or(Self::CLEAR, |levels| lesser(levels.outside, Self::CLEAR))
    }

    /// About the most metres by which they hold the true ground above or below the samples' triangles.
    pub fn relief(&self) -> f32 {
        self.summary.relief
    }

    /// What becomes of ground that lies `height` above `base`, also counted from `base`. With it comes the share
    /// that is a pad. `None` if no work is near.
    pub(crate) fn shaped(&self, place: Vec2, base: f32, height: f32) -> Option<(f32, f32)> {
        let levels = self.network.as_ref()?.levels(place, |_| true)?;
        Some((levels.shaped(base + height) - base, levels.pad_cover))
    }

    pub fn bridges(&self) -> &[Bridge] {
        &self.summary.bridges
    }

    /// The Y of any deck over a place.
    pub(crate) fn bridge_at(&self, place: Vec2) -> Option<f32> {
        let may_reach = |bridge: &&Bridge| {
            bridge.deck[0].xz().distance(place) < bridge.deck.len() as f32 + bridge.half_width
        };
        self.bridges().iter().filter(may_reach).find_map(|bridge| bridge.over(place))
    }

    pub fn table(&self) -> EarthworkTable {
        self.network.as_ref().map(table_of).unwrap_or_default()
    }

    /// For the way to and from a worker.
    pub fn to_bytes(&self) -> Vec<u8> {
        let works = Vec::from_iter(self.works().iter().map(|work| (work, work.spine.len())));
        let grid = self.network.as_ref().map(|network| network.grid);
        let mut bytes = serde_json::to_vec(&(&self.summary, grid, works)).expect("earthworks are plain JSON");
        self.works().iter().for_each(|work| bytes.extend_from_slice(bytemuck::cast_slice(&work.spine)));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut stream = serde_json::Deserializer::from_slice(bytes).into_iter::<Header>();
        let (summary, grid, works) = stream.next().and_then(Result::ok).expect("`to_bytes` wrote them");
        let mut points =
            bytes[stream.byte_offset()..].chunks(size_of::<Vec3>()).map(bytemuck::pod_read_unaligned::<Vec3>);
        let network = grid.map(|grid| {
            let mut network = Network::new(grid);
            for (work, length) in works {
                network.add(Work { spine: points.by_ref().take(length).collect(), ..work });
            }
            network
        });
        Self { network, summary }
    }

    pub(super) fn works(&self) -> &[Work] {
        self.network.as_ref().map_or(&[], |network| &network.works)
    }
}
