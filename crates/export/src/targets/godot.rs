//! Godot's Terrain3D, whose axes and metres are the scene's own.

use std::cmp::Reverse;

use burysu_formats::{FormatError, write_exr32};
use burysu_terrain::Heightfield;
use glam::{DVec2, DVec3, Quat};
use serde::Serialize;

use crate::bundle::Bundle;
use crate::game_engine::{self, EngineTerrain, GameEngine, listed};
use crate::heights::stored;
use crate::maps::MapWriter;
use crate::scene::ExportScene;
use crate::target::{Sides, Target};

const CONTROL: &str = "control.exr";

pub(super) const TARGET: Target = Target {
    name: "godot",
    title: "Godot",
    icon: "Joystick",
    about: "For Terrain3D: heights, layers, plants, the numbers to type in, and an import script that \
        was never run in the engine.",
    ..game_engine::target::<Godot>(Sides::Longer(&[128, 256, 512, 1024, 2048, 4096, 8192]))
};

#[derive(Serialize)]
struct Godot {
    resolution: [u32; 2],
    vertex_spacing: f64,
    region_size: u32,
    /// Of the north-west corner, which must be the corner of a region.
    position: [f64; 3],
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

impl GameEngine for Godot {
    const HEIGHTS: &str = "heights.exr";
    const SCRIPT: (&str, &str) = ("import_burysu.gd", include_str!("import_burysu.gd"));
    const GREEN: f32 = 1.0;

    fn of(field: &Heightfield) -> Result<(Self, Vec<u8>), FormatError> {
        let resolution @ [columns, rows] = field.grid.sides();
        let cell = field.grid.cell;
        let vertex_spacing = f64::from(if columns >= rows { cell.x } else { cell.y });
        let region_size = (columns.max(rows) / 2).min(256);
        let [x, z] =
            resolution.map(|side| 0.0 - f64::from(side / 2 / region_size * region_size) * vertex_spacing);
        let settings = Self { resolution, vertex_spacing, region_size, position: [x, 0.0, z] };
        Ok((settings, write_exr32(columns, rows, &field.heights)?))
    }

    fn rebuild(&self, file: &[u8]) -> Result<EngineTerrain, FormatError> {
        Ok(EngineTerrain {
            sides: self.resolution,
            cell: DVec2::splat(self.vertex_spacing),
            corner: DVec2::new(self.position[0], self.position[2]),
            heights: stored(Self::HEIGHTS, file, self.resolution)?,
            step: 0.0,
            // Only the coarser rings, far from the camera, alternate their diagonals.
            is_split_from_north_west: true,
        })
    }

    fn to_engine(position: DVec3) -> DVec3 {
        position
    }

    fn from_engine(position: DVec3) -> DVec3 {
        position
    }

    fn turn(turn: Quat) -> Quat {
        turn
    }

    fn add_layers(scene: &ExportScene, maps: &mut MapWriter, bundle: &mut Bundle) -> Result<(), FormatError> {
        let sides = scene.material.sides;
        let bits = Vec::from_iter(
            (0..scene.material.samples()).map(|sample| control(scene.material.shares(sample))),
        );
        let file = write_exr32(sides[0], sides[1], bytemuck::cast_slice(&bits))?;
        maps.tally(bytemuck::cast_slice::<f32, u32>(&stored(CONTROL, &file, sides)?) == bits);
        bundle.add(CONTROL, file);
        maps.add_weight_maps(bundle, &scene.material)
    }

    fn instructions(&self) -> String {
        let Self { vertex_spacing, region_size, position, .. } = self;
        let position = listed(position);
        format!(
            "For Godot 4 with Terrain3D 1.0 or later

Copy this folder into the project. Open a scene whose Terrain3D node has a data directory,
open import_burysu.gd in the script editor, and choose File > Run.

By hand: set these on the Terrain3D node, then import heights.exr and control.exr.
     Vertex Spacing   {vertex_spacing}
     Region Size      {region_size}
     Import Position  {position}
     Import Scale     1
Textures 0 to 3 are rock, soil, cover and cap. layers.png holds the shares of all four.
Your own layers follow from texture 4, and in layers2.png and so on; manifest.json lists them in order.
"
        )
    }

    fn warnings(&self) -> Option<String> {
        (!(0.25..=100.0).contains(&self.vertex_spacing)).then(|| {
            format!(
                "Terrain3D spaces vertices 0.25 to 100 m apart, not {:.3}; choose another size",
                self.vertex_spacing
            )
        })
    }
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
