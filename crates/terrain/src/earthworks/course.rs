//! The way that a road took on the draft, which it keeps to on finer land.
//!
//! Two valleys often cost about the same, so a free search would choose between them anew at every
//! resolution. The draft's own line will not do either, since it knows nothing of the gullies.

use burysu_scene::{Feature, Road};
use glam::{Vec2, Vec3Swizzles};
use serde::Serialize;

use super::note::Note;
use crate::Ground;

/// In cells of the draft: how far a leg may stray at first, and if it finds no way so near.
const LEEWAYS: [f32; 2] = [2.0, 6.0];

pub(super) struct Course {
    /// In per cent. It is steeper than the road's own if the draft could not keep that.
    pub grade: f32,
    cell: f32,
    /// Each with places about a cell apart.
    legs: Vec<Vec<Vec2>>,
}

/// The ground within `leeway` metres of some places.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Corridor<'a> {
    pub places: &'a [Vec2],
    pub leeway: f32,
}

impl Course {
    /// `None` if the draft has no such road.
    pub fn of(feature: &Feature, road: Road, draft: &Ground) -> Option<Self> {
        let (mut line, cell) = (draft.earthworks.line(feature.id)?, draft.land.grid.cell.max_element());
        let mut legs = Vec::new();
        for point in feature.positions().skip(1) {
            let end = line.iter().position(|own| own.xz() == point)?;
            let mut leg = Vec::from_iter(line[..end].iter().map(|own| own.xz()));
            leg.dedup_by(|later, earlier| later.distance(*earlier) < cell);
            leg.push(point);
            legs.push(leg);
            line = &line[end..];
        }
        let steeper = draft.earthworks.notes().iter().find_map(|(id, note)| match note {
            Note::TooSteep { would_do, .. } if *id == feature.id => Some(*would_do),
            _ => None,
        });
        Some(Self { grade: steeper.unwrap_or(road.grade), cell, legs })
    }

    /// For the leg that ends at a point, the narrowest first.
    pub fn corridors(&self, point: usize) -> [Corridor<'_>; 2] {
        LEEWAYS.map(|cells| Corridor { places: &self.legs[point - 1], leeway: cells * self.cell })
    }
}
