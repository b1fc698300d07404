//! What the user is told of a feature that could not be built just as it was asked for.

use std::fmt;

use burysu_scene::ObjectId;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Each reads on from the name of its feature. Points are counted from 1, and grades are in per cent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    /// It is built at the grade that would do.
    TooSteep {
        near: Vec2,
        grade: f32,
        would_do: f32,
    },
    /// It is left out, as it is for the next three.
    NoWay {
        near: Vec2,
        point: usize,
    },
    OffTheMap {
        point: usize,
    },
    InTheSea {
        point: usize,
    },
    InALake {
        point: usize,
    },
    /// A pad's own altitude gave way to that of a newer one that it overlaps.
    SharesLevel {
        with: ObjectId,
        altitude: f32,
    },
    /// A point's own altitude gave way to that of the pad or the older road that it lies on.
    MeetsLevel {
        point: usize,
        altitude: f32,
    },
    /// A river is left out from there on, as it is altogether for the next two.
    RunsUphill {
        near: Vec2,
        rise: f32,
    },
    StartsInRiver,
    HasNoLength,
    /// A river has made its own way through higher ground.
    CutsThrough {
        near: Vec2,
        depth: f32,
    },
    HoldsNoWater,
}

impl Note {
    /// Whether what was asked for cannot be had.
    pub fn is_failure(&self) -> bool {
        !matches!(self, Self::SharesLevel { .. } | Self::MeetsLevel { .. } | Self::CutsThrough { .. })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let place = |near: &Vec2| format!("near {} {}", near.x.round() as i32, near.y.round() as i32);
        match self {
            Self::TooSteep { near, grade, would_do } => {
                write!(out, "cannot keep a grade of {grade}% {}; grade={would_do} would do", place(near))
            }
            Self::NoWay { near, point } => write!(
                out,
                "finds no way from point {point} to point {} at any grade: it is stopped {}",
                point + 1,
                place(near)
            ),
            Self::RunsUphill { near, rise } => write!(
                out,
                "would have to climb {rise:.0} m to reach its mouth {}; draw it from its source downhill",
                place(near)
            ),
            Self::StartsInRiver => write!(out, "starts in another river; rivers join, but do not fork"),
            Self::HasNoLength => write!(out, "meets other water before it has left its source"),
            Self::CutsThrough { near, depth } => {
                write!(out, "cuts {depth:.0} m deep through higher ground {}", place(near))
            }
            Self::HoldsNoWater => {
                write!(out, "holds no water: it lies in another lake, or runs over the edge of the map")
            }
            Self::OffTheMap { point } => write!(out, "has its point {point} off the map"),
            Self::InALake { point } => write!(out, "has its point {point} in a lake"),
            Self::InTheSea { point } => write!(out, "has its point {point} in the sea"),
            Self::MeetsLevel { point, altitude } => {
                write!(
                    out,
                    "meets a pad or a road at its point {point}, and so has an altitude of {altitude:.1} m there"
                )
            }
            Self::SharesLevel { with, altitude } => {
                write!(out, "overlaps {with}, and so shares its altitude of {altitude} m")
            }
        }
    }
}
