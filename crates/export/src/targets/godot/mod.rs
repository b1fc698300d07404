//! Godot, whose axes and metres are the scene's own.
//!
//! The folder serves twice. `landscape.tscn` opens in plain Godot: it is a short text scene with the sky, the sun, the
//! camera and the walker, and holds three binary scenes with the bulk. The heights and the control map are for the
//! Terrain3D add-on. Both split their cells alike, so the same plants stand on either.

mod imports;
mod landscape;
mod meshes;
mod objects;
mod plants;
mod scene_file;
mod terrain;
mod terrain3d;

use burysu_formats::{FormatError, write_exr32};
use burysu_terrain::Heightfield;
use glam::{DVec2, DVec3, Quat};
use serde::{Deserialize, Serialize};

use self::imports::Textures;
use self::terrain3d::SPACING;
use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::game_engine::{self, EngineScene, EngineTerrain, GameEngine, corner, listed};
use crate::heights::stored;
use crate::maps::{self, MapWriter, usual_texture_size};
use crate::options::ExportOptions;
use crate::scene::{ExportScene, MaterialMaps};
use crate::target::{GroundDetail, Sides, Target};
use crate::tiles::layout::{Tile, TilePlacement};

const SIDES: &[u32] = &[128, 256, 512, 1024, 2048, 4096, 8192];

pub(super) const TARGET: Target = Target {
    name: "godot",
    title: "Godot",
    icon: "Joystick",
    about: "A scene to walk in, with textured ground, plants, water, roads, the sun and the sky. It needs no add-on, \
        and has the files for Terrain3D too.",
    next: "Put the folder anywhere in a Godot project, open landscape.tscn and press F6. Click to walk.",
    spacing: Some(SPACING),
    ground: GroundDetail::Grassy,
    needs_sampled_material: true,
    material_sides: |grid, _| {
        Some(grid.with_resolution(usual_texture_size(grid).max(grid.columns.max(grid.rows))).sides())
    },
    ..game_engine::target::<Godot>(Sides::Longer(SIDES))
};

const TERRAIN3D_SCRIPT: &str = "import_burysu.gd";
/// The scripts and shaders, which are the same in every export.
const TEXTS: [(&str, &str); 12] = [
    (TERRAIN3D_SCRIPT, include_str!("import_burysu.gd")),
    ("near_plants.gd", include_str!("near_plants.gd")),
    ("walker.gd", include_str!("walker.gd")),
    ("light.gdshaderinc", include_str!("light.gdshaderinc")),
    ("land.gdshaderinc", include_str!("land.gdshaderinc")),
    ("tiles.gdshaderinc", include_str!("tiles.gdshaderinc")),
    ("ground.gdshader", include_str!("ground.gdshader")),
    ("grass.gdshader", include_str!("grass.gdshader")),
    ("water.gdshader", include_str!("water.gdshader")),
    ("plant.gdshader", include_str!("plant.gdshader")),
    ("billboard.gdshader", include_str!("billboard.gdshader")),
    ("stone.gdshader", include_str!("stone.gdshader")),
];

#[derive(Serialize, Deserialize)]
struct Godot {
    resolution: [u32; 2],
    vertex_spacing: f64,
    region_size: u32,
    /// Of the north-west corner, which Terrain3D needs at the corner of a region. A tile's is not.
    position: [f64; 3],
}

impl GameEngine for Godot {
    const HEIGHTS: &str = "heights.exr";
    // Its own scene holds them.
    const HAS_LEVEL_FILES: bool = false;
    const GREEN: f32 = 1.0;

    fn of(field: &Heightfield, placement: Option<&TilePlacement>) -> Result<(Self, Vec<u8>), FormatError> {
        let resolution @ [columns, rows] = field.grid.sides();
        let cell = field.grid.cell;
        let vertex_spacing = f64::from(if columns >= rows { cell.x } else { cell.y });
        // The add-on has 16 regions each way from the origin, and the script needs one to spare.
        let longer = columns.max(rows);
        let region_size = (longer / 2).min(256).max(longer / 16);
        let on_region = resolution.map(|side| 0.0 - f64::from(side / 2 / region_size * region_size));
        let cells = if placement.is_some() { corner(field, placement).into() } else { on_region };
        let [x, z] = cells.map(|cells| cells * vertex_spacing);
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

    /// Terrain3D wants a pixel for each sample.
    fn colours<'a>(scene: &'a ExportScene, options: &ExportOptions) -> &'a MaterialMaps {
        if options.texture_size.is_some() { &scene.material } else { &scene.sampled_material }
    }

    fn add_layers<'a>(
        scene: &'a ExportScene,
        options: &ExportOptions,
        maps: &mut MapWriter<'a>,
        bundle: &mut Bundle,
    ) -> Result<(), FormatError> {
        terrain3d::add_control_map(&scene.sampled_material, maps, bundle)?;
        maps.add_weight_maps(bundle, Self::colours(scene, options));
        maps.add(maps::DETAILS, scene.material.sides, scene.material.details.as_flattened());
        maps.add(imports::RELIEF, scene.material.sides, scene.material.relief.as_flattened());
        maps::add_tiles(&scene.look, bundle);
        Ok(())
    }

    fn add_own_files(scene: &EngineScene, bundle: &mut Bundle) -> Result<(), ExportError> {
        let has_shared_maps = Self::colours(scene.scene, scene.options).sides == scene.scene.material.sides;
        let mut textures = Textures::new(scene.scene, has_shared_maps, bundle)?;
        bundle.add(landscape::TERRAIN, terrain::scene(scene, &mut textures));
        bundle.add(landscape::PLANTS, plants::scene(scene, &mut textures));
        bundle.add(landscape::OBJECTS, objects::scene(scene, &mut textures));
        let shaders =
            TEXTS.iter().filter(|(name, _)| name.ends_with(".gdshader")).map(|(name, _)| ("Shader", *name));
        let needed = textures.used().chain(shaders).chain([("Script", "near_plants.gd")]);
        bundle.add(landscape::NAME, landscape::text(scene, &[], &Vec::from_iter(needed)));
        let is_wanted = |name: &str| name != TERRAIN3D_SCRIPT || scene.scene.placement.is_none();
        TEXTS.iter().filter(|(name, _)| is_wanted(name)).for_each(|(name, text)| bundle.add(name, *text));
        textures.finish(bundle);
        Ok(())
    }

    fn join_tiles(
        whole: &EngineScene,
        tiles: &[Tile],
        bundle: &mut Bundle,
    ) -> Result<&'static str, ExportError> {
        let folders = Vec::from_iter(tiles.iter().map(Tile::name));
        let own_scenes = Vec::from_iter(folders.iter().map(|folder| format!("{folder}/{}", landscape::NAME)));
        let needed = Vec::from_iter(own_scenes.iter().map(|name| ("PackedScene", name.as_str())));
        bundle.add(landscape::NAME, landscape::text(whole, &folders, &needed));
        bundle.add("walker.gd", include_str!("walker.gd"));
        let lighting = &whole.scene.look.lighting;
        maps::add_lighting(lighting, lighting.to_sun, maps::SKY, bundle)?;
        imports::add_sky_settings(bundle);
        Ok("Put this folder anywhere in a Godot project. Its landscape.tscn has all the tiles under one sky.
A game that loads tiles as the player comes near takes a folder's landscape_terrain.scn, landscape_plants.scn
and landscape_objects.scn, which are already in place. Tiles do not fit Terrain3D's regions, and have no
script for it.")
    }

    fn instructions(&self) -> String {
        let Self { vertex_spacing, region_size, position, .. } = self;
        let position = listed(position);
        format!(
            "For Godot 4.4 or later

Put this folder anywhere in a project, open landscape.tscn, and press F6 to run it. Click to walk: W, A, S
and D or the arrows move, Shift runs, Space jumps, and Escape goes back to the camera. To use the land in a
game of your own, add landscape.tscn to your scene, or a copy of it without the Walker node.

With Terrain3D 1.0 or later

Open a scene with an empty Terrain3D node that has a data directory, open import_burysu.gd in the script editor,
and choose File > Run. It has been run in Godot against a stand-in for the add-on, but never with Terrain3D itself.

By hand: set these on the Terrain3D node, then import heights.exr, control.exr and colour.png. It shows
a checkerboard until it has textures: the ground_*.jpg files are those.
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
        let [least, most] = SPACING.map(f64::from);
        let width = self.vertex_spacing * f64::from(self.resolution[0].max(self.resolution[1]) - 1);
        let fitting = SIDES.iter().filter(|&&side| (least..=most).contains(&(width / f64::from(side - 1))));
        let nearest = fitting.min_by_key(|side| side.abs_diff(self.resolution[0].max(self.resolution[1])));
        let advice =
            nearest.map_or("no size suits this land".to_owned(), |side| format!("a size of {side} would do"));
        (!(least..=most).contains(&self.vertex_spacing)).then(|| {
            format!(
                "landscape.tscn works, but Terrain3D spaces vertices {least} to {most} m apart, not {:.3}; {advice}",
                self.vertex_spacing
            )
        })
    }
}
