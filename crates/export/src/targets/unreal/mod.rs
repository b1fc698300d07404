//! Unreal's Landscape: centimetres, left-handed, with +X east, +Y south and +Z up.

use burysu_formats::{FormatError, write_png16};
use burysu_terrain::Heightfield;
use glam::{DVec2, DVec3, Quat, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::game_engine::{
    self, EngineScene, EngineTerrain, GameEngine, corner, identity, listed, span, typable,
};
use crate::heights::{level, stored};
use crate::maps::{self, MapWriter, note_layers};
use crate::options::ExportOptions;
use crate::scene::ExportScene;
use crate::target::{Sides, Target};
use crate::tiles::layout::TilePlacement;

pub(super) const TARGET: Target = Target {
    name: "unreal",
    title: "Unreal",
    icon: "Gamepad2",
    about: "For a Landscape: heights, textured layers, plants with levels of detail, the sun and the sky, and an \
        import script that was never run in the engine.",
    next: "In Landscape mode, import heights.png. With that Landscape selected, run import_burysu.py from \
        Tools > Execute Python Script.",
    needs_sampled_material: true,
    ..game_engine::target::<Unreal>(Sides::Square(&[127, 253, 505, 1009, 2017, 4033, 8129]))
};

#[derive(Serialize, Deserialize)]
struct Unreal {
    resolution: u32,
    /// Of the Landscape actor, whose origin is its north-west corner at level 32768.
    location: [f64; 3],
    scale: [f64; 3],
}

impl Unreal {
    /// `corner` is in cells.
    fn new(resolution: u32, [corner, cell]: [DVec2; 2], (low, relief): (f64, f64)) -> Self {
        let scale = [cell.x * 100.0, cell.y * 100.0, 12_800.0 * relief / 65_535.0].map(typable);
        let location =
            [scale[0] * corner.x, scale[1] * corner.y, low * 100.0 + scale[2] * 256.0].map(typable);
        Self { resolution, location, scale }
    }
}

impl GameEngine for Unreal {
    const HEIGHTS: &str = "heights.png";
    const GREEN: f32 = -1.0;

    fn of(field: &Heightfield, placement: Option<&TilePlacement>) -> Result<(Self, Vec<u8>), FormatError> {
        let side = field.grid.columns;
        let (low, relief) = span(field, placement);
        let levels = Vec::from_iter(field.heights.iter().map(|&metres| level(metres, [low, low + relief])));
        Ok((
            Self::new(side, [corner(field, placement), field.grid.cell.as_dvec2()], (low, relief)),
            write_png16(side, side, &levels)?,
        ))
    }

    fn rebuild(&self, file: &[u8]) -> Result<EngineTerrain, FormatError> {
        let [location, scale] = [self.location, self.scale].map(|vector| Self::from_engine(vector.into()));
        let mut heights = stored(Self::HEIGHTS, file, [self.resolution; 2])?;
        let step = scale.y / 128.0;
        heights
            .iter_mut()
            .for_each(|level| *level = (location.y + (f64::from(*level) - 32_768.0) * step) as f32);
        let sides = [self.resolution; 2];
        Ok(EngineTerrain {
            sides,
            cell: scale.xz(),
            corner: location.xz(),
            heights,
            step,
            is_split_from_north_west: true,
        })
    }

    fn to_engine(position: DVec3) -> DVec3 {
        position.xzy() * 100.0
    }

    fn from_engine(position: DVec3) -> DVec3 {
        position.xzy() / 100.0
    }

    fn turn(turn: Quat) -> Quat {
        Quat::from_xyzw(-turn.x, -turn.z, -turn.y, turn.w)
    }

    fn add_layers<'a>(
        scene: &'a ExportScene,
        _: &ExportOptions,
        maps: &mut MapWriter<'a>,
        bundle: &mut Bundle,
    ) -> Result<(), FormatError> {
        // The script's material reads these. A Landscape paints its own layers from one picture each.
        maps.add_weight_maps(bundle, &scene.material);
        maps.add(maps::DETAILS, scene.material.sides, scene.material.details.as_flattened());
        maps::add_tiles(&scene.look, bundle);
        let material = &scene.sampled_material;
        let file = |name: &str| format!("layer_{name}.png");
        note_layers(material, bundle, |_, name| (file(name), 0));
        for (number, (name, _)) in material.layers().enumerate() {
            let levels = Vec::from_iter(material.weights[number / 4].iter().map(|shares| shares[number % 4]));
            maps.add(&file(&name), material.sides, levels);
        }
        Ok(())
    }

    fn add_own_files(scene: &EngineScene, bundle: &mut Bundle) -> Result<(), ExportError> {
        bundle.add("import_burysu.py", include_str!("import_burysu.py"));
        bundle.note("id", identity(scene).into());
        Ok(())
    }

    fn instructions(&self) -> String {
        let side = self.resolution;
        let scale = listed(&self.scale);
        let location = listed(&self.location);
        let [x, y] =
            [0, 1].map(|axis| typable(self.location[axis] + self.scale[axis] * f64::from(side - 1) / 2.0));
        let middle = listed(&[x + 0.0, y + 0.0, 0.0]);
        format!(
            "For Unreal Engine 5.6, with the Python Editor Script Plugin

1. In Landscape mode, choose Import from File and pick heights.png ({side} by {side}). Leave its
   material empty and its scale at 100, by which the script knows that it is new.
2. With that Landscape selected, run import_burysu.py from Tools > Execute Python Script. It places
   the Landscape and gives it a material, adds the plants as foliage with levels of detail, and adds the
   lights and the camera. A level that has a sun or a sky keeps it. Running it again replaces what it made.
3. Bring in objects.glb, if it is there, with File > Import Into Level. Its location is {middle}.

import_burysu.py has never been run in Unreal, only against a stand-in with the documented signatures.
It may need small changes for your version.

By hand: type these into the Landscape actor's Details panel.
     Location  {location}
     Scale     {scale}
For a material of your own, give each of its layers a layer_NAME.png; manifest.json lists them.
"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worked_example_gives_its_scale_and_location() {
        let Unreal { scale, location, .. } =
            Unreal::new(2017, [DVec2::splat(-1008.0), DVec2::ONE], (-40.0, 400.0));
        assert_eq!(
            format!("{scale:.4?} {location:.1?}"),
            "[100.0000, 100.0000, 78.1262] [-100800.0, -100800.0, 16000.3]"
        );
    }
}
