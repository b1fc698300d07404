//! One river, one lake and one waterfall, as they were built. Heights are the scene's Y.

use burysu_scene::ObjectId;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A place on a river's centre line.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct RiverPoint {
    /// On the water's surface.
    pub position: Vec3,
    pub half_width: f32,
    /// From 1 for a tight turn to the left to 255 for one to the right, how white the water is, and how far it is
    /// held by its own banks, which it is not in a lake or the sea. The fourth is 1 in a culvert.
    pub(super) traits: [u8; 4],
}

impl RiverPoint {
    pub(super) fn new(position: Vec3, half_width: f32, bend: f32, foam: f32, banked: f32) -> Self {
        let traits = [bend * 127.0 + 128.0, foam * 255.0, banked * 255.0, 0.0].map(|own| (own + 0.5) as u8);
        Self { position, half_width, traits }
    }

    pub fn place(&self) -> Vec2 {
        self.position.xz()
    }

    /// From -1 to 1.
    pub fn bend(&self) -> f32 {
        (f32::from(self.traits[0]) - 128.0) / 127.0
    }

    pub fn foam(&self) -> f32 {
        f32::from(self.traits[1]) / 255.0
    }

    /// Whether it runs under a pad, out of sight.
    pub fn is_covered(&self) -> bool {
        self.traits[3] != 0
    }

    pub fn banked(&self) -> f32 {
        f32::from(self.traits[2]) / 255.0
    }
}

/// What a river ends in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mouth {
    Sea,
    Edge,
    Lake(usize),
    /// An earlier river, at one of its points.
    River {
        river: usize,
        point: usize,
    },
}

/// A river from its source, or from a lake, to its mouth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RiverCourse {
    /// Of a drawn one, which has a course for each stretch between lakes.
    pub id: Option<ObjectId>,
    pub mouth: Mouth,
    #[serde(skip)]
    pub points: Vec<RiverPoint>,
}

impl RiverCourse {
    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|ends| ends[0].place().distance(ends[1].place())).sum()
    }

    /// That of its last fifth, without the odd pool.
    pub fn width(&self) -> f32 {
        let last = &self.points[self.points.len() * 4 / 5..];
        last.iter().map(|point| 2.0 * point.half_width).sum::<f32>() / last.len() as f32
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LakeBasin {
    /// Of a drawn one.
    pub id: Option<ObjectId>,
    pub level: f32,
    /// In square metres.
    pub area: f32,
    /// A place in it, away from the shore.
    pub middle: Vec2,
    /// Whether it is level water in a survey, which has no bed.
    pub is_surveyed: bool,
    /// The squares in which it covers any ground that is lower, as the first and the last of each run along a row.
    pub(super) squares: Vec<[u32; 2]>,
}

impl LakeBasin {
    /// How many times deeper it looks than it is. A survey's lies just over its samples.
    pub fn depth_gain(&self) -> f32 {
        if self.is_surveyed { 150.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waterfall {
    pub lip: Vec3,
    pub foot: Vec3,
    pub width: f32,
}

impl Waterfall {
    pub fn height(&self) -> f32 {
        self.lip.y - self.foot.y
    }

    /// The level way in which it falls.
    pub fn way(&self) -> Vec2 {
        (self.foot - self.lip).xz().normalize_or(Vec2::X)
    }
}
