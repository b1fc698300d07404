//! The plants of the user's layers, each as a stem under a crown. A rock is one whose stem is about as wide as its crown.

use burysu_geometry::{Bounds, Model};
use glam::{Vec3, Vec3Swizzles};

use super::tree::Node;
use crate::scene::{InstanceBatch, Placement};

/// A crown begins where its model first spreads to this share of its full width.
const CROWN_SPREAD: f32 = 0.5;

/// Of all the layers together. The tree of any more might not fit in a texture.
const MOST_STEMS: usize = 5_000_000;

/// A node of the layers' tree. A leaf's bounds are as wide as its crown.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct StemNode {
    low: Vec3,
    inside: f32,
    high: Vec3,
    /// Its stem's radius against its crown's, plus twice the whole hundredths of its height that are bare.
    proportions: f32,
}

impl Node for StemNode {
    fn bounds(&self) -> Bounds {
        [self.low, self.high]
    }

    fn around([low, high]: Bounds, inside: f32) -> Self {
        Self { low, high, inside, proportions: 0.0 }
    }
}

pub(super) fn stems(batches: &[InstanceBatch]) -> Vec<StemNode> {
    let mut leaves = Vec::new();
    for InstanceBatch { model, placements, .. } in batches {
        let (base, stem) = model.foot();
        let (crown, bare_height) = crown_of(model, base);
        let height = model.size().y;
        let share = |part: f32, whole: f32| if part < whole { part / whole } else { 1.0 };
        let proportions = share(stem, crown) + 2.0 * (share(bare_height, height) * 100.0).floor();
        let leaf = |placement: &Placement| {
            let foot = placement.position + placement.rotation() * base * placement.scale;
            StemNode {
                low: foot - Vec3::new(crown, 0.0, crown) * placement.scale,
                inside: 0.0,
                high: foot + Vec3::new(crown, height, crown) * placement.scale,
                proportions,
            }
        };
        leaves.extend(placements.iter().map(leaf).take(MOST_STEMS - leaves.len()));
    }
    leaves
}

/// Its radius, and its height above the middle of the model's base.
fn crown_of(model: &Model, base: Vec3) -> (f32, f32) {
    let corners = model.levels[0].vertices.iter().map(|vertex| vertex.position - base);
    let radius = corners.clone().map(|corner| corner.xz().length()).fold(0.0, f32::max);
    let wide = corners.filter(|corner| corner.xz().length() >= radius * CROWN_SPREAD);
    (radius, wide.map(|corner| corner.y).fold(model.size().y, f32::min))
}
