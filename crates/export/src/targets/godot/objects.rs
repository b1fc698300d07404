//! The scene of the objects, the roads, the backdrop and the lamps.

use std::collections::HashMap;
use std::f32::consts::PI;

use glam::Affine3A;

use super::imports::Textures;
use super::meshes::{srgb, standard_mesh};
use super::scene_file::{SceneFile, Value, properties};
use crate::game_engine::EngineScene;
use crate::look::hue_and_strength;
use crate::shape::{ExportMesh, Purpose};

pub(super) fn scene(EngineScene { scene, terrain, .. }: &EngineScene, textures: &mut Textures) -> Vec<u8> {
    /// A lamp reaches until it gives this much light.
    const FAINTEST: f32 = 0.005;
    const INVERSE_SQUARE: f32 = 2.0;
    let mut file = SceneFile::new("Objects", terrain.centre().as_vec3());
    let mut known = HashMap::new();
    for object in
        scene.objects.iter().filter(|object| matches!(object.purpose, Purpose::Solid | Purpose::Scenery))
    {
        let (mesh, shape) = known.entry(object.shape.identity()).or_insert_with(|| {
            let shape = (object.purpose == Purpose::Solid).then(|| collision(&mut file, &object.shape));
            (standard_mesh(&mut file, textures, &object.shape), shape)
        });
        let own = properties!["transform" => object.place.world_from_local(), "mesh" => mesh.clone()];
        let node = file.node(SceneFile::ROOT, "MeshInstance3D", &object.name, own);
        if let Some(shape) = shape {
            let body = file.node(node, "StaticBody3D", "Body", Vec::new());
            file.node(body, "CollisionShape3D", "Shape", properties!["shape" => shape.clone()]);
        }
    }
    for lamp in &scene.look.lighting.lamps {
        let (hue, strength) = hue_and_strength(lamp.intensity);
        let own = properties![
            "transform" => Affine3A::from_translation(lamp.position),
            "light_color" => Value::Colour(srgb(hue).extend(1.0)),
            "light_energy" => strength / PI,
            "omni_range" => (strength / FAINTEST).sqrt(),
            "omni_attenuation" => INVERSE_SQUARE,
        ];
        file.node(SceneFile::ROOT, "OmniLight3D", &lamp.name, own);
    }
    file.finish()
}

fn collision(file: &mut SceneFile, shape: &ExportMesh) -> Value {
    let faces = shape.0.iter().flat_map(|part| {
        part.triangles.iter().flat_map(|&[a, b, c]| [a, c, b].map(|at| part.positions[at as usize]))
    });
    file.resource(
        "ConcavePolygonShape3D",
        properties!["data" => Value::Points(faces.collect()), "backface_collision" => true],
    )
}
