//! What the Terrain3D add-on needs beside the heights.

use std::cmp::Reverse;

use burysu_formats::{FormatError, write_exr32};

use crate::bundle::Bundle;
use crate::heights::stored;
use crate::maps::MapWriter;
use crate::scene::MaterialMaps;

pub(super) const CONTROL: &str = "control.exr";
/// The least and the most metres between its vertices.
pub(super) const SPACING: [f32; 2] = [0.25, 100.0];

/// `material` has a pixel for each sample.
pub(super) fn add_control_map(
    material: &MaterialMaps,
    maps: &mut MapWriter,
    bundle: &mut Bundle,
) -> Result<(), FormatError> {
    let sides @ [width, height] = material.sides;
    let bits = Vec::from_iter((0..material.samples()).map(|sample| control(material.shares(sample))));
    let file = write_exr32(width, height, bytemuck::cast_slice(&bits))?;
    maps.tally(bytemuck::cast_slice::<f32, u32>(&stored(CONTROL, &file, sides)?) == bits);
    bundle.add(CONTROL, file);
    Ok(())
}

/// The strongest layer as the base, the next as the overlay, and the overlay's share as the blend.
fn control(shares: impl IntoIterator<Item = u8>) -> u32 {
    // Each is a share and its layer. Of equal shares, the first layer wins.
    let mut strongest = [None; 2];
    for (layer, share) in (0..).zip(shares) {
        let entry = Some((u32::from(share), Reverse(layer)));
        strongest = [strongest[0].max(entry), strongest[0].min(entry).max(strongest[1])];
    }
    let [(base, Reverse(base_layer)), (overlay, Reverse(overlay_layer))] =
        strongest.map(|entry| entry.unwrap_or((0, Reverse(0u32))));
    let blend = (overlay * 255 + (base + overlay) / 2) / (base + overlay).max(1);
    base_layer << 27 | overlay_layer << 22 | blend << 14
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_control_map_keeps_the_two_strongest_layers() {
        assert_eq!(control([5, 50, 0, 200]), 3 << 27 | 1 << 22 | 51 << 14);
        assert_eq!(control([0, 0, 255, 0]), 2 << 27);
        assert_eq!(control([0, 0, 51, 0, 0, 204, 0, 0]), 5 << 27 | 2 << 22 | 51 << 14);
    }
}
