//! What reshapes the valleys once rivers have cut them: sediment and ice.

use super::level::Level;
use super::tune;
use crate::Heightfield;
use crate::math::{greater, lesser};

/// The surface that sediment would fill each valley to: smooth, and deeper under larger rivers.
pub(super) async fn floor_level(level: &Level, floors: f32) -> Heightfield {
    let Level { land, area, .. } = level;
    let (depth, radius, cap) = (floors * tune("FD", 0.25), tune("FR", 0.035), tune("FC", 0.1));
    let weight = |sample: usize| lesser(area[sample], cap) * lesser(area[sample], cap).sqrt();
    let filled = |_, _, sample: usize| {
        let size = (lesser(area[sample], cap) / cap).sqrt().sqrt();
        (land.heights[sample] + depth * (size - 0.25) - 0.02) * weight(sample)
    };
    let mut surface =
        Heightfield::from_fn(land.grid, filled).await.blurred(radius).await.blurred(radius).await;
    let weights = Heightfield::from_fn(land.grid, |_, _, sample| weight(sample))
        .await
        .blurred(radius)
        .await
        .blurred(radius)
        .await;
    surface.update(|sum, sample| sum / weights.heights[sample]).await;
    let _ = greater;
    surface.blurred(radius).await
}
