//! The scene of the ground: its chunks, its collision, its grass and its water.
//!
//! All the chunks share one flat mesh, which the shader raises to the heights. Godot picks each chunk's level of
//! detail by its distance, and a skirt hides the cracks between levels.

use std::f32::consts::FRAC_PI_2;

use burysu_scene::Water;
use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::imports::Textures;
use super::meshes::{
    Level, array_mesh, copy_of, joined, multimesh, plant_pictures, shader_material, surface,
};
use super::scene_file::{NodeId, Properties, SceneFile, Value, properties};
use crate::game_engine::{EngineScene, EngineTerrain};
use crate::look::GroundCover;
use crate::plants::batch::Plant;
use crate::shape::{ExportMesh, MeshObject, Part, Purpose};

const NO_SHADOW: usize = 0;
const MOST_EXACT_CELLS: u32 = 2048;
/// In metres.
const SEA_WIDTH: f32 = 200_000.0;

pub(super) fn scene(whole: &EngineScene, textures: &mut Textures) -> Vec<u8> {
    const FLOATS: &str = "RFloat";
    let EngineScene { scene, terrain, .. } = whole;
    let (centre, extent) = (terrain.centre().as_vec3(), terrain.extent().as_vec2());
    let mut file = SceneFile::new("Terrain", centre);
    let pixels = properties![
        "width" => terrain.sides[0] as usize,
        "height" => terrain.sides[1] as usize,
        "format" => FLOATS,
        "mipmaps" => false,
        "data" => Value::Bytes(bytemuck::cast_slice(&terrain.heights).to_vec()),
    ];
    let image = file.resource("Image", properties!["data" => Value::Dictionary(pixels)]);
    let heights = file.resource("ImageTexture", properties!["image" => image]);
    let land =
        [textures.light(centre, extent), textures.maps(), properties!["shader_parameter/heights" => heights]]
            .concat();

    let parameters = [land.clone(), textures.tiles()].concat();
    let material = shader_material(&mut file, "ground.gdshader", parameters);
    add_chunks(&mut file, terrain, material);

    let turf = scene
        .look
        .tiles
        .iter()
        .find(|tile| tile.name == "cover")
        .map_or(Vec3::ONE, |tile| tile.pictures.mean());
    let growing = properties!["shader_parameter/turf_colour" => turf, "shader_parameter/sea_level" => scene.sea.unwrap_or(f32::MIN)];
    let (low, high) = scene.field.range();
    let bounds = [(-extent * 0.5).extend(low).xzy(), (extent * 0.5).extend(high + 2.0).xzy()];
    add_ground_cover(
        &mut file,
        textures,
        &scene.look.ground_cover,
        &[land.clone(), growing].concat(),
        bounds,
    );

    let fresh = Water {
        colour: scene.look.rivers.colour,
        clarity: scene.look.rivers.clarity,
        waves: scene.look.rivers.waves,
        wave_size: 3.0,
        ..Water::default()
    };
    // The sea runs on to the horizon, but not over another tile.
    let far = Vec2::splat(SEA_WIDTH.max(extent.max_element() * 8.0) * 0.5);
    let stretch = extent / scene.field.grid.extent();
    let reach = scene
        .placement
        .as_ref()
        .map_or([-far, far], |own| own.bounds().map(|end| (end * stretch).clamp(-far, far)));
    for object in &scene.objects {
        match object.purpose {
            Purpose::Sea => add_water(&mut file, object, scene.look.sea.unwrap_or_default(), &land, reach),
            Purpose::Rivers | Purpose::Lakes => add_water(&mut file, object, fresh, &land, reach),
            Purpose::Solid | Purpose::Scenery => {}
        }
    }
    file.finish()
}

fn add_chunks(file: &mut SceneFile, terrain: &EngineTerrain, material: Value) {
    let cells = UVec2::from(terrain.sides) - 1;
    let cell = terrain.cell.x as f32;
    let side = (cells.max_element().next_power_of_two() / 16).clamp(32, 128);
    let (grid, levels) = chunk_grid(side, cell);
    let mesh = array_mesh(file, vec![surface(&grid, &levels, Some(material))]);
    let ground = file.node(SceneFile::ROOT, "Node3D", "Ground", Vec::new());
    let body = file.node(SceneFile::ROOT, "StaticBody3D", "Collision", Vec::new());
    let starts = |cells: u32| (0..cells).step_by(side as usize);
    for first in starts(cells.y).flat_map(|row| starts(cells.x).map(move |column| UVec2::new(column, row))) {
        let name = format!("chunk_{}_{}", first.x / side, first.y / side);
        let size = (cells - first).min(UVec2::splat(side));
        let (corner, _, [low, high]) = patch(terrain, first, size);
        let skirt = (high - low) * 0.15 + cell * 0.1;
        let reach = size.as_vec2() * cell;
        // A `MultiMesh` of one carries its numbers, since Godot has instance uniforms for only 256 nodes on OpenGL.
        let own = Plant {
            position: Vec3::ZERO,
            turn: Quat::IDENTITY,
            scale: 1.0,
            tint: first.as_vec2().extend(skirt),
        };
        let bounds = [Vec3::Y * (low - skirt), reach.extend(high).xzy()];
        let chunk = properties![
            "transform" => Affine3A::from_translation(corner.extend(0.0).xzy()),
            "multimesh" => multimesh(file, mesh.clone(), vec![copy_of(&own, 0)], bounds),
        ];
        file.node(ground, "MultiMeshInstance3D", &name, chunk);

        // Jolt rounds the heights of a square shape by centimetres, and keeps the triangles of any other. A large
        // terrain has too many for that, and its small cells are rounded less.
        let is_halved = size.x == size.y && size.y > 2 && cells.max_element() <= MOST_EXACT_CELLS;
        let north = size.with_y(if is_halved { size.y / 2 } else { size.y });
        add_collision(file, body, &name, terrain, first, north);
        if is_halved {
            let south = UVec2::Y * north.y;
            add_collision(file, body, &format!("{name}_south"), terrain, first + south, size - south);
        }
    }
}

/// Of so many cells from the `first`: their corner, their heights, and the range of those. A `HeightMapShape3D` splits
/// its cells along the other diagonal, so the heights are given a quarter turn.
fn patch(terrain: &EngineTerrain, first: UVec2, size: UVec2) -> (Vec2, Vec<f32>, [f32; 2]) {
    let cells = UVec2::from(terrain.sides) - 1;
    let corner = ((first.as_dvec2() - cells.as_dvec2() * 0.5) * terrain.cell).as_vec2();
    let height = |column: u32, row: u32| {
        terrain.heights[((first.y + row) * terrain.sides[0] + first.x + column) as usize]
    };
    let turned = Vec::from_iter(
        (0..=size.x).flat_map(|column| (0..=size.y).rev().map(move |row| height(column, row))),
    );
    let range = turned.iter().fold([f32::MAX, f32::MIN], |[low, high], &own| [low.min(own), high.max(own)]);
    (corner, turned, range)
}

fn add_collision(
    file: &mut SceneFile,
    body: NodeId,
    name: &str,
    terrain: &EngineTerrain,
    first: UVec2,
    size: UVec2,
) {
    /// In metres, at each end of its longer side. In Jolt, a ray along the line where two shapes only meet can miss both.
    const OVERLAP: f32 = 0.001;
    let cell = terrain.cell.x as f32;
    let (corner, turned, [low, _]) = patch(terrain, first, size);
    let middle = corner + size.as_vec2() * cell * 0.5;
    // Far from the origin, float32 rounds its place by more than that.
    let rounding = (terrain.centre().xz().as_vec2().abs() + middle.abs()).max_element() * f32::EPSILON;
    let scale = cell + 2.0 * OVERLAP.max(rounding) / size.max_element() as f32;
    let shape = properties![
        "map_width" => size.y as usize + 1,
        "map_depth" => size.x as usize + 1,
        "map_data" => Value::Floats(turned.iter().map(|own| (own - low) / scale).collect()),
    ];
    let shape = file.resource("HeightMapShape3D", shape);
    let place = Affine3A::from_scale_rotation_translation(
        Vec3::splat(scale),
        Quat::from_rotation_y(FRAC_PI_2),
        middle.extend(low).xzy(),
    );
    file.node(body, "CollisionShape3D", name, properties!["transform" => place, "shape" => shape]);
}

/// A square of so many cells, with its coarser levels. Its outermost vertices are the skirt, and lie at -1.
fn chunk_grid(side: u32, cell: f32) -> (Part, Vec<Level>) {
    /// Against a triangle's width. Godot takes the coarsest level that strays by under a pixel.
    const ERROR: f32 = 0.05;
    let columns = side + 3;
    let mut part = Part::default();
    for at in (0..columns * columns).map(|at| UVec2::new(at % columns, at / columns)) {
        let within = at.clamp(UVec2::ONE, UVec2::splat(side + 1));
        part.positions
            .push(((within - 1).as_vec2() * cell).extend(if within == at { 0.0 } else { -1.0 }).xzy());
        part.normals.push(Vec3::Y);
    }
    let triangles = |stride: u32| {
        let lines =
            Vec::from_iter([0].into_iter().chain((1..=side + 1).step_by(stride as usize)).chain([side + 2]));
        let quads = lines.windows(2).flat_map(|rows| {
            lines.windows(2).map(move |own| [0, 1, 2, 3].map(|at| rows[at / 2] * columns + own[at % 2]))
        });
        Vec::from_iter(quads.flat_map(|[north_west, north_east, south_west, south_east]| {
            [[north_west, south_west, south_east], [north_west, south_east, north_east]]
        }))
    };
    part.triangles = triangles(1);
    let coarser =
        (1..side.ilog2() - 1).map(|level| ((1 << level) as f32 * cell * ERROR, triangles(1 << level)));
    (part, coarser.collect())
}

/// Each kind is two `MultiMesh`es, of a fine model near the camera and a coarse one round that. Their copies all lie
/// at the origin, and the shader moves them.
fn add_ground_cover(
    file: &mut SceneFile,
    textures: &mut Textures,
    kinds: &[GroundCover],
    land: &Properties,
    bounds: [Vec3; 2],
) {
    /// In metres: where each ring ends. It takes the finest model with which it has no more than so many triangles.
    const RINGS: [f32; 2] = [11.0, 38.0];
    const MOST_TRIANGLES: usize = 200_000;
    let parent = file.node(SceneFile::ROOT, "Node3D", "Grass", Vec::new());
    for (number, kind) in kinds.iter().enumerate() {
        for (ring, within) in [[0.0, RINGS[0]], RINGS].map(Vec2::from).into_iter().enumerate() {
            let side = (2.0 * within.y / kind.spacing).ceil() as usize;
            let fits = |level: &&ExportMesh| level.triangles() * side * side <= MOST_TRIANGLES;
            let Some(shape) = kind.levels.iter().find(fits).or(kind.levels.last()) else { continue };
            let own = properties![
                "shader_parameter/places" => side,
                "shader_parameter/spacing" => kind.spacing,
                "shader_parameter/density" => kind.density,
                "shader_parameter/ring" => within,
                "shader_parameter/is_in_beds" => kind.is_in_beds,
                "shader_parameter/is_in_woods" => kind.is_in_woods,
                "shader_parameter/salt" => number,
            ];
            let pictures = plant_pictures(textures, shape);
            let material = shader_material(file, "grass.gdshader", [land.clone(), own, pictures].concat());
            let mesh = array_mesh(file, vec![surface(&joined(shape), &[], Some(material))]);
            let unmoved = Plant { position: Vec3::ZERO, turn: Quat::IDENTITY, scale: 1.0, tint: Vec3::ONE };
            let copies = multimesh(file, mesh, vec![copy_of(&unmoved, 0); side * side], bounds);
            let name = format!("{}_{}", kind.name, ["near", "far"][ring]);
            file.node(
                parent,
                "MultiMeshInstance3D",
                &name,
                properties!["multimesh" => copies, "cast_shadow" => NO_SHADOW],
            );
        }
    }
}

/// The sea lies between the corners of `reach`.
fn add_water(file: &mut SceneFile, object: &MeshObject, water: Water, land: &Properties, reach: [Vec2; 2]) {
    let own = properties![
        "shader_parameter/deep_colour" => Vec3::from(water.colour.linear()),
        "shader_parameter/clarity" => water.clarity,
        "shader_parameter/waves" => water.waves,
        "shader_parameter/wave_size" => water.wave_size,
        "shader_parameter/surf" => if object.purpose == Purpose::Sea { water.surf } else { 0.0 },
        "shader_parameter/is_fresh" => object.purpose != Purpose::Sea,
        "shader_parameter/is_river" => object.purpose == Purpose::Rivers,
    ];
    let material = shader_material(file, "water.gdshader", [land.clone(), own].concat());
    let mut part = object.shape.0[0].clone();
    if object.purpose == Purpose::Sea {
        // Its cells widen outward, so that those near the land keep their precision.
        const STEPS: i32 = 12;
        let along = |axis: usize, step: i32| {
            step.signum().abs() as f32 * reach[usize::from(step > 0)][axis] * 0.6_f32.powi(STEPS - step.abs())
        };
        let positions = (-STEPS..=STEPS).flat_map(|row| {
            (-STEPS..=STEPS).map(move |column| Vec3::new(along(0, column), object.place.y, along(1, row)))
        });
        part = Part { positions: positions.collect(), ..Part::default() };
        part.join_rows(0, 2 * STEPS as u32 + 1);
        part.smooth();
    }
    let mesh = array_mesh(file, vec![surface(&part, &[], Some(material))]);
    file.node(
        SceneFile::ROOT,
        "MeshInstance3D",
        &object.name,
        properties!["mesh" => mesh, "cast_shadow" => NO_SHADOW],
    );
}
