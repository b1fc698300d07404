//! Rivers and lakes as they were built, which travel with the ground.

use burysu_scene::ObjectId;
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::channels::Channels;
use super::mesh::{WaterVertex, lake_quads};
use super::parts::{LakeBasin, Mouth, RiverCourse, RiverPoint, Waterfall};
use super::table::{WaterTable, table_of};
use crate::{Grid, Heightfield, Note};

/// The fresh water of one terrain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waters {
    pub(super) channels: Option<Channels>,
    pub(super) summary: Summary,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Summary {
    pub falls: Vec<Waterfall>,
    pub notes: Notes,
}

pub(super) type Notes = Vec<(ObjectId, Note)>;

/// What crosses to a worker as JSON. The rivers' points, whose numbers it gives, follow as they are.
type Header = (Summary, Option<Grid>, Vec<LakeBasin>, Vec<(RiverCourse, usize)>);

impl Waters {
    pub fn is_empty(&self) -> bool {
        self.channels.is_none()
    }

    /// Each comes after any that it joins.
    pub fn rivers(&self) -> &[RiverCourse] {
        self.channels.as_ref().map_or(&[], |channels| &channels.rivers)
    }

    pub fn lakes(&self) -> &[LakeBasin] {
        self.channels.as_ref().map_or(&[], |channels| &channels.lakes)
    }

    /// The grandest first.
    pub fn falls(&self) -> &[Waterfall] {
        &self.summary.falls
    }

    pub fn notes(&self) -> &[(ObjectId, Note)] {
        &self.summary.notes
    }

    /// A river's points and then those of each that it joins, down to a lake, the sea or the edge; and which that is.
    pub fn downstream<'a>(&'a self, mut course: &'a RiverCourse) -> (Vec<RiverPoint>, Mouth) {
        let mut points = course.points.clone();
        while let Mouth::River { river, point } = course.mouth {
            course = &self.rivers()[river];
            points.extend(&course.points[point + 1..]);
        }
        (points, course.mouth)
    }

    /// The level of the river or the lake that covers the ground here, if that is lower than it.
    pub(crate) fn level_near(&self, place: Vec2) -> Option<f32> {
        let channels = self.channels.as_ref()?;
        let river = channels.riverside(place.as_dvec2()).filter(|side| side.outside < 0.0);
        river.map(|side| side.level).into_iter().chain(self.lake_near(place)).reduce(f32::max)
    }

    /// The same of lakes alone, which is much quicker.
    pub fn lake_near(&self, place: Vec2) -> Option<f32> {
        let channels = self.channels.as_ref()?;
        Some(channels.lakes[channels.lake_near(place)?].level)
    }

    /// Metres beyond the nearest river's waterline, and its level. `None` if none is near.
    pub fn river_near(&self, place: Vec2) -> Option<(f32, f32)> {
        self.channels.as_ref()?.riverside(place.as_dvec2()).map(|side| (side.outside, side.level))
    }

    /// In metres a second, east and south, in a river and along its banks.
    pub fn current(&self, place: Vec2) -> Vec2 {
        let side = self.channels.as_ref().and_then(|channels| channels.riverside(place.as_dvec2()));
        side.map_or(Vec2::ZERO, |side| side.current)
    }

    /// What becomes of ground that lies `height` above `base`, also counted from `base`. `None` if no river is near.
    pub(crate) fn shaped(&self, position: DVec2, base: f32, height: f32) -> Option<f32> {
        Some(self.channels.as_ref()?.riverside(position)?.shaped(base + height) - base)
    }

    /// The same with a culvert wherever `is_covered(place, reach)`, or `None` if that is nowhere.
    pub(crate) fn with_culverts(&self, is_covered: impl Fn(Vec2, f32) -> bool) -> Option<Self> {
        let Channels { grid, lakes, rivers, .. } = self.channels.as_ref()?;
        let is_under = |point: &RiverPoint| is_covered(point.place(), 1.2 * point.half_width + 1.0);
        rivers.iter().flat_map(|river| &river.points).any(is_under).then(|| {
            let rivers = rivers.iter().cloned().map(|mut river| {
                river.points.iter_mut().for_each(|point| point.traits[3] = is_under(point).into());
                river
            });
            Self { channels: Some(Channels::of(*grid, lakes.clone(), rivers)), summary: self.summary.clone() }
        })
    }

    /// Land with the channels cut into its samples, for a program that knows nothing of the true ground. No sample
    /// goes under the lowest that there was.
    pub fn cut_into(&self, land: &mut Heightfield) {
        let (grid, (floor, _)) = (land.grid, land.range());
        let shaped =
            |height: f32, sample: usize| self.shaped(grid.position_of(sample).as_dvec2(), 0.0, height);
        land.update(|height, sample| shaped(height, sample).map_or(height, |shaped| shaped.max(floor)));
    }

    pub fn table(&self) -> WaterTable {
        self.channels.as_ref().map(table_of).unwrap_or_default()
    }

    /// Rectangles that cover one of its lakes, and run on under the shore. Their corners go round anticlockwise.
    pub fn sheet(&self, lake: &LakeBasin) -> Vec<[WaterVertex; 4]> {
        self.channels.as_ref().map(|channels| lake_quads(lake, channels.grid)).unwrap_or_default()
    }

    /// For the way to and from a worker.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rivers = Vec::from_iter(self.rivers().iter().map(|river| (river, river.points.len())));
        let grid = self.channels.as_ref().map(|channels| channels.grid);
        let mut bytes =
            serde_json::to_vec(&(&self.summary, grid, self.lakes(), rivers)).expect("waters are plain JSON");
        self.rivers().iter().for_each(|river| bytes.extend_from_slice(bytemuck::cast_slice(&river.points)));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut stream = serde_json::Deserializer::from_slice(bytes).into_iter::<Header>();
        let (summary, grid, lakes, rivers) =
            stream.next().and_then(Result::ok).expect("`to_bytes` wrote them");
        let mut points = bytes[stream.byte_offset()..]
            .chunks(size_of::<RiverPoint>())
            .map(bytemuck::pod_read_unaligned::<RiverPoint>);
        let with_points = |(river, length): (RiverCourse, usize)| RiverCourse {
            points: points.by_ref().take(length).collect(),
            ..river
        };
        let channels = grid.map(|grid| Channels::of(grid, lakes, rivers.into_iter().map(with_points)));
        Self { channels, summary }
    }
}
