//! The plants of the user's layers, each as a stem under a crown. A rock is one whose stem is about as wide as its crown.

use burysu_geometry::Model;
use burysu_gpu::{uniform, vec3f};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::tree::{Bounds, Node};
use crate::scene::{InstanceBatch, Placement};

/// A crown begins where its model first spreads to this share of its full width.
const CROWN_SPREAD: f32 = 0.5;

uniform! {
    /// A node of the layers' tree. A leaf's bounds are as wide as its crown.
    struct StemNode in STEM_NODE {
        low: vec3f,
        inside: u32,
        high: vec3f,
        /// Two shares of 16 bits: of the crown's radius that the stem has, and of the height that is under the crown.
        proportions: u32,
    }
}

impl Node for StemNode {
    fn bounds(&self) -> Bounds {
        [self.low.into(), self.high.into()]
    }

    fn around([low, high]: Bounds, inside: u32) -> Self {
        Self { low: low.into(), high: high.into(), inside, proportions: 0 }
    }
}

pub(super) fn stems(batches: &[InstanceBatch]) -> Vec<StemNode> {
    let mut leaves = Vec::new();
    for InstanceBatch { model, placements, .. } in batches {
        let (base, stem) = model.foot();
        let (crown, bare_height) = crown_of(model, base);
        let height = model.size().y;
        let shares = Vec2::new(stem / crown, bare_height / height);
        let [stem_share, bare_share] = (shares * f32::from(u16::MAX)).as_u16vec2().as_uvec2().into();
        let leaf = |placement: &Placement| {
            let foot = placement.position + placement.rotation() * base * placement.scale;
            StemNode {
                low: (foot - Vec3::new(crown, 0.0, crown) * placement.scale).into(),
                inside: 0,
                high: (foot + Vec3::new(crown, height, crown) * placement.scale).into(),
                proportions: stem_share | bare_share << 16,
            }
        };
        leaves.extend(placements.iter().map(leaf));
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
