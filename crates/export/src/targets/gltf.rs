//! The scene as one glTF file.

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::gltf::scene::{self, Reader};
use crate::maps::{self, MapWriter};
use crate::mesh_scene::SettledScene;
use crate::options::ExportOptions;
use crate::scene::ExportScene;
use crate::target::{GroundDetail, Prints, Sides, Target};

pub(super) const TARGET: Target = Target {
    name: "gltf",
    title: "glTF",
    icon: "Boxes",
    about: "One file with the simplified, painted terrain, the water, the objects, the plants and the lights. \
        The sky is a panorama beside it.",
    next: "In Blender, choose File > Import > glTF 2.0, and make the .hdr file the World’s Environment Texture, \
        turned -90° about Z. A program that refuses the file lacks instancing: export again without it.",
    extensions: &["glb", "gltf"],
    suffix: "",
    sides: Sides::Mesh,
    plants: Some(200_000),
    needs_terrain: false,
    takes_maps: false,
    tiling: None,
    takes_no_instancing: true,
    prints: Prints::Never,
    spacing: None,
    ground: GroundDetail::Baked,
    needs_sampled_material: false,
    material_sides: |grid, _| Some(grid.with_resolution(maps::usual_texture_size(grid)).sides()),
    write,
    audit: scene::audit,
};

fn write(scene: ExportScene, options: &ExportOptions, bundle: &mut Bundle) -> Result<(), ExportError> {
    let settled = SettledScene::of(scene, options, bundle)?;
    scene::write(&settled, options, &options.name, Reader::Any, bundle)?;
    let prefix = options.prefix();
    let lighting = &settled.scene.look.lighting;
    maps::add_lighting(lighting, lighting.to_sun, &format!("{prefix}{}", maps::SKY), bundle)?;
    let mut maps = MapWriter::default();
    maps.add_lines(bundle, &settled.scene, &prefix);
    Ok(maps.write(bundle)?)
}
