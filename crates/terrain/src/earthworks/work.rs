//! One pad or one stretch of road, and the banks that it asks of the ground round it.

use burysu_scene::{ObjectId, Paving};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::math::{greater, lesser, mix};

/// In metres. Beyond its shoulder a work gives way to its banks over this much.
pub(super) const VERGE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Form {
    Road,
    /// A round pad, whose spine is its centre, twice.
    Disc,
    /// A pad within its spine, which ends on its first point again.
    Outline,
}

/// All the ground within `half_width` of a spine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Work {
    pub id: ObjectId,
    pub form: Form,
    pub paving: Paving,
    pub half_width: f32,
    /// Level ground beyond that, which is not paved.
    pub shoulder: f32,
    /// The rise over run of its banks, and the most of its spine.
    pub bank: f32,
    pub grade: f32,
    #[serde(skip)]
    pub spine: Vec<Vec3>,
}

/// The point of one segment that is nearest to a place.
pub(super) struct Foot {
    pub y: f32,
    pub distance: f32,
    /// How far the place lies beyond either end.
    pub overshoot: f32,
}

impl Foot {
    pub fn on(from: Vec3, to: Vec3, place: Vec2) -> Self {
        let (run, offset) = (to.xz() - from.xz(), place - from.xz());
        let length = greater(run.length_squared().sqrt(), 1e-6);
        let along = offset.dot(run) / length;
        let held = lesser(greater(along, 0.0), length);
        Self {
            y: mix(from.y, to.y, held / length),
            distance: (offset - run * (held / length)).length_squared().sqrt(),
            overshoot: (along - held).abs(),
        }
    }
}

impl Work {
    /// From the spine to the shoulder's edge.
    pub fn breadth(&self) -> f32 {
        self.half_width + self.shoulder
    }

    /// How far the ground may lie above or below a foot. The banks are straight for half of `reach`, and then
    /// steepen until they stand upright, so that nothing beyond it is touched.
    pub fn leeway(&self, foot: &Foot, reach: f32) -> f32 {
        /// Against the grade. Beyond its ends, a segment must ask less than its neighbour does.
        const SLACK: f32 = 1.5;
        let beyond = greater(foot.distance - self.breadth(), 0.0);
        let late = greater(beyond - 0.5 * reach, 0.0);
        self.bank * (beyond + late * late / greater(reach - beyond, 1e-5))
            + SLACK * self.grade * foot.overshoot
    }

    /// The foot on a pad. Its distance is less than 0 within an outline.
    pub fn foot_on_pad(&self, place: Vec2) -> Foot {
        let sides = self.spine.windows(2).map(|ends| Foot::on(ends[0], ends[1], place).distance);
        let distance = sides.fold(f32::MAX, lesser);
        Foot {
            y: self.spine[0].y,
            distance: if self.encloses(place) { -distance } else { distance },
            overshoot: 0.0,
        }
    }

    pub fn encloses(&self, place: Vec2) -> bool {
        let is_crossed = |ends: &&[Vec3]| {
            let (from, to) = (ends[0].xz() - place, ends[1].xz() - place);
            (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (to.y > 0.0)
        };
        self.form == Form::Outline && self.spine.windows(2).filter(is_crossed).count() % 2 == 1
    }

    /// The corners of a box round some of its spine, with `margin` beyond the shoulder.
    pub fn corners(&self, points: &[Vec3], margin: f32) -> [Vec2; 2] {
        let grown = |[least, most]: [Vec2; 2], point: &Vec3| [least.min(point.xz()), most.max(point.xz())];
        let [least, most] = points.iter().fold([Vec2::MAX, Vec2::MIN], grown);
        [least - (self.breadth() + margin), most + (self.breadth() + margin)]
    }
}
