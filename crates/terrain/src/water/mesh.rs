//! The water's surface as triangles, for the low tier and for exports. It runs on a little under its banks.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::channels::speed;
use super::parts::{LakeBasin, RiverCourse};
use crate::Grid;

/// The most squares along one rectangle of a lake, whose corners may carry the haze.
const LONGEST_QUAD: u32 = 24;

/// A corner of the surface.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct WaterVertex {
    pub position: Vec3,
    /// Of a river. A lake has 0.
    pub half_width: f32,
    /// In metres a second.
    pub current: Vec2,
    /// To the right of a river's middle, against half its width.
    pub across: f32,
    pub foam: f32,
    /// The fall for each metre downstream.
    pub slope: f32,
    /// 1 between a river's banks, and 0 in still water.
    pub banked: f32,
    /// [`LakeBasin::depth_gain`].
    pub depth_gain: f32,
}

/// The left and the right edge of a river's ribbon at one of its points. `stride` is the points from one to the next.
pub fn ribbon_edges(river: &RiverCourse, point: usize, stride: usize) -> [WaterVertex; 2] {
    let own = river.points[point];
    let [before, after] = [point.saturating_sub(stride), (point + stride).min(river.points.len() - 1)];
    let run = river.points[after].position - river.points[before].position;
    let (way, slope) = (run.xz().normalize_or(Vec2::X), -run.y / run.xz().length().max(1e-3));
    // As far as the waterline wanders.
    let reach = own.half_width + (0.4 * own.half_width).min(0.9);
    [-reach, reach].map(|aside| {
        let place = own.place() + way.perp() * aside;
        WaterVertex {
            position: Vec3::new(place.x, own.position.y, place.y),
            half_width: own.half_width,
            current: way * speed(slope) * own.banked(),
            across: aside / own.half_width,
            foam: own.foam(),
            slope,
            banked: own.banked(),
            depth_gain: 1.0,
        }
    })
}

pub(super) fn lake_quads(lake: &LakeBasin, grid: Grid) -> Vec<[WaterVertex; 4]> {
    let columns = grid.columns - 1;
    let corner = |column: u32, row: u32| {
        let place = grid.position(column, row);
        let position = Vec3::new(place.x, lake.level, place.y);
        WaterVertex { position, depth_gain: lake.depth_gain(), ..WaterVertex::default() }
    };
    let mut quads = Vec::new();
    for &[first, last] in &lake.squares {
        let (row, mut west, end) = (first / columns, first % columns, last % columns + 1);
        while west < end {
            let east = (west + 1).next_multiple_of(LONGEST_QUAD).min(end);
            quads.push([corner(west, row), corner(west, row + 1), corner(east, row + 1), corner(east, row)]);
            west = east;
        }
    }
    quads
}
