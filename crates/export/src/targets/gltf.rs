//! The scene as one glTF file.

use crate::gltf_scene;
use crate::target::{Sides, Target};

pub(super) const TARGET: Target = Target {
    name: "gltf",
    title: "glTF",
    icon: "Boxes",
    about: "One file with the simplified, painted terrain, the water, the objects and the plants.",
    extensions: &["glb", "gltf"],
    suffix: "",
    sides: Sides::Mesh,
    plants: Some(200_000),
    needs_terrain: false,
    takes_tiles_and_maps: false,
    takes_no_instancing: true,
    material_sides: |grid, _| Some(gltf_scene::texture_sides(grid)),
    write: |scene, options, bundle| gltf_scene::write(scene, options, &options.name, bundle),
};
