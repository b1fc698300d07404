//! Unity's Terrain: metres, left-handed, with +X east, +Y up and +Z north.

use burysu_formats::FormatError;
use burysu_terrain::Heightfield;
use glam::{DVec2, DVec3, Quat};
use serde::{Deserialize, Serialize};

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::game_engine::{
    self, EngineScene, EngineTerrain, GameEngine, corner, identity, listed, span, typable,
};
use crate::heights::{level, stored};
use crate::maps::{self, MapWriter};
use crate::options::ExportOptions;
use crate::scene::ExportScene;
use crate::target::{Sides, Target};
use crate::tiles::layout::TilePlacement;

pub(super) const TARGET: Target = Target {
    name: "unity",
    title: "Unity",
    icon: "Box",
    about: "For a Terrain: heights, textured layers, plants with levels of detail, the sun and the sky, and an import \
        script that was never run in the engine.",
    next: "Install the glTFast package, copy the folder into Assets, and choose Assets > Import burysu land.",
    // Its layers have a pixel for each cell.
    material_sides: |grid, _| Some(grid.sides().map(|side| side - 1)),
    ..game_engine::target::<Unity>(Sides::Square(&[33, 65, 129, 257, 513, 1025, 2049, 4097]))
};

#[derive(Serialize, Deserialize)]
struct Unity {
    resolution: u32,
    /// Of the terrain's south-west corner at level 0.
    position: [f64; 3],
    size: [f64; 3],
}

impl GameEngine for Unity {
    const HEIGHTS: &str = "heights.raw";
    const GREEN: f32 = 1.0;

    fn of(field: &Heightfield, placement: Option<&TilePlacement>) -> Result<(Self, Vec<u8>), FormatError> {
        let resolution = field.grid.columns;
        let (low, relief) = span(field, placement);
        let [width, length] = field.grid.extent().to_array().map(burysu_scene::tidy);
        // Unity divides a level by 65536, so the highest one falls just short of the full height.
        let size = [width, relief * 65_536.0 / 65_535.0, length].map(typable);
        let west_north = corner(field, placement) / field.grid.cells().as_dvec2();
        let position = [west_north.x * width, low, -(west_north.y + 1.0) * length].map(typable);
        let south_first = field.heights.chunks_exact(resolution as usize).rev().flatten();
        let file = south_first.flat_map(|&metres| level(metres, [low, low + relief]).to_le_bytes());
        Ok((Self { resolution, position, size }, file.collect()))
    }

    fn rebuild(&self, file: &[u8]) -> Result<EngineTerrain, FormatError> {
        let sides = [self.resolution; 2];
        let [x, y, z] = self.position;
        let [width, height, length] = self.size;
        let levels = stored("heights.r16", file, sides)?;
        let step = height / 65_536.0;
        let north_first = levels.chunks_exact(self.resolution.max(1) as usize).rev().flatten();
        Ok(EngineTerrain {
            sides,
            cell: DVec2::new(width, length) / (f64::from(self.resolution) - 1.0),
            corner: DVec2::new(x, -(z + length)),
            heights: north_first.map(|&level| (y + f64::from(level) * step) as f32).collect(),
            step,
            is_split_from_north_west: false,
        })
    }

    fn to_engine(position: DVec3) -> DVec3 {
        position.with_z(0.0 - position.z)
    }

    fn from_engine(position: DVec3) -> DVec3 {
        Self::to_engine(position)
    }

    /// glTFast mirrors a model in X where the world is mirrored in Z, which leaves it half a turn out.
    fn turn(turn: Quat) -> Quat {
        Quat::from_xyzw(-turn.x, -turn.y, turn.z, turn.w) * Quat::from_xyzw(0.0, 1.0, 0.0, 0.0)
    }

    fn add_layers<'a>(
        scene: &'a ExportScene,
        _: &ExportOptions,
        maps: &mut MapWriter<'a>,
        bundle: &mut Bundle,
    ) -> Result<(), FormatError> {
        maps.add_weight_maps(bundle, &scene.material);
        maps.add(maps::DETAILS, scene.material.sides, scene.material.details.as_flattened());
        maps::add_tiles(&scene.look, bundle);
        Ok(())
    }

    fn add_own_files(scene: &EngineScene, bundle: &mut Bundle) -> Result<(), ExportError> {
        let id = identity(scene);
        bundle.add("ImportBurysu.cs", include_str!("ImportBurysu.cs").replace("EXPORT_ID", &id));
        bundle.note("id", id.into());
        Ok(())
    }

    fn instructions(&self) -> String {
        let side = self.resolution;
        let size = listed(&self.size);
        let position = listed(&self.position);
        format!(
            "For Unity 2022 or later, with the built-in pipeline or URP, and the glTFast package for the models

Copy this folder into Assets, and choose Assets > Import burysu land and the entry with this export's
number. That builds the terrain with its layers, a prefab with levels of detail for each plant, the
objects and the lights. Choosing it again replaces what it built. A scene that has a sky of its own keeps
its light. Any other gets the sky, the fog and the sun, and its other directional lights are turned off.
Each export has a script of its own, but a copy of one folder does not: delete the copy's ImportBurysu.cs.

ImportBurysu.cs has never been run in Unity, only against a stand-in with the documented signatures.
It may need small changes for your version.

By hand: in Terrain Settings choose Import Raw and pick heights.raw.
     Depth            16 bit
     Resolution       {side}
     Byte Order       Windows (little-endian)
     Flip Vertically  off
     Terrain Size     {size}
     Position         {position}
layers.png holds the shares of rock, soil, cover and cap in red, green, blue and alpha. It is not sRGB.
Your own layers follow in layers2.png and so on; manifest.json says which is where.
"
        )
    }
}
