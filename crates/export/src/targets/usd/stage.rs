//! The scene's prims.

use std::collections::HashMap;

use burysu_formats::write_exr;
use glam::{Affine3A, Mat3, Mat4, Quat, Vec2, Vec3};

use super::materials::Materials;
use super::text::{Layer, Tuple, identifier, quoted};
use crate::error::ExportError;
use crate::look::{Lighting, hue_and_strength};
use crate::mesh_scene::{LAND, SettledScene};
use crate::options::ExportOptions;
use crate::picture::Picture;
use crate::plants::batch::{Drawing, PlantBatch};
use crate::scene::ExportScene;
use crate::shape::{ExportMesh, MeshObject, Part, bounds};

pub(super) const SKY: &str = "textures/sky.exr";
const BINDING: &str = "prepend apiSchemas = [\"MaterialBindingAPI\"]";
const BY_VERTEX: &str = " (interpolation = \"vertex\")";

/// The paths and the bytes of files.
type Files = Vec<(String, Vec<u8>)>;

/// The layer, and the files that it names.
pub(super) fn write(settled: &SettledScene, options: &ExportOptions) -> Result<(String, Files), ExportError> {
    let scene = &settled.scene;
    let mut materials = Materials::default();
    let mut layer = Layer::default();
    layer.line("#usda 1.0\n(\n  defaultPrim = \"Landscape\"\n  metersPerUnit = 1\n  upAxis = \"Y\"\n)\n");
    layer.prim("def Xform", "Landscape", &[], |layer| {
        if let Some(land) = &settled.land {
            layer.prim("def Mesh", LAND, &[BINDING.to_owned()], |layer| {
                add_layers(layer, &mut materials, scene);
                mesh(layer, &mut materials, LAND, land);
            });
        }
        objects(layer, &mut materials, &scene.objects);
        layer.prim("def Xform", "Plants", &[], |layer| {
            scene.batches.iter().for_each(|batch| instancer(layer, &mut materials, batch, scene, options));
        });
        camera(layer, settled);
        lights(layer, &scene.look.lighting);
        materials.write(layer);
    });
    Picture::encode(materials.pictures.iter().map(|(_, picture)| picture));
    let lighting = &scene.look.lighting;
    let [width, height] = lighting.panorama_sides();
    let channel = |(at, name)| (name, lighting.panorama.iter().map(|pixel: &[f32; 3]| pixel[at]).collect());
    let sky = write_exr(width, height, ["R", "G", "B"].into_iter().enumerate().map(channel).collect())?;
    let pictures = materials.pictures.iter().map(|(path, picture)| (path.clone(), picture.file().to_vec()));
    Ok((layer.text, pictures.chain([(SKY.to_owned(), sky)]).collect()))
}

/// A preview surface cannot mix materials, so each tile is one that nothing is bound to. These attributes say what
/// mixing them takes.
fn add_layers(
    layer: &mut Layer,
    materials: &mut Materials,
    ExportScene { material, look, .. }: &ExportScene,
) {
    let names =
        (1..=material.weights.len()).map(|number| format!("layers{number}")).chain(["details".to_owned()]);
    let maps = material.weights.iter().chain([&material.details]).zip(names);
    let maps =
        Vec::from_iter(maps.map(|(pixels, name)| Picture::png(Some(&name), material.sides, pixels.clone())));
    for tile in &look.tiles {
        let part = Part { pictures: tile.pictures.of_part(), is_ground: true, ..Part::default() };
        let map = &maps[if tile.is_detail { maps.len() - 1 } else { tile.channel / 4 }];
        let own = format!("layers:{}", tile.name);
        layer.line(format_args!("custom string {own}:title = {}", quoted(&tile.title)));
        layer.line(format_args!("custom rel {own}:material = <{}>", materials.path_for(&tile.name, &part)));
        layer.line(format_args!("custom float2 {own}:size = {}", Tuple(tile.pictures.size.into())));
        layer.line(format_args!("custom asset {own}:shares = @{}@", materials.asset(map)));
        layer.line(format_args!("custom int {own}:channel = {}", tile.channel % 4));
    }
}

/// The body of a mesh, with a subset for each part if it has several.
fn mesh(layer: &mut Layer, materials: &mut Materials, name: &str, shape: &ExportMesh) {
    let parts = &shape.0;
    let starts =
        parts.iter().scan(0, |next, part| Some(std::mem::replace(next, *next + part.positions.len() as u32)));
    let indices = parts
        .iter()
        .zip(starts)
        .flat_map(|(part, start)| part.triangles.as_flattened().iter().map(move |at| at + start));
    let vertices = || parts.iter().flat_map(|part| (0..part.positions.len()).map(move |at| (part, at)));
    layer.line("uniform token subdivisionScheme = \"none\"");
    layer.line(format_args!(
        "uniform bool doubleSided = {}",
        u8::from(parts.iter().any(|part| !part.is_ground))
    ));
    layer.array("float3[] extent", bounds(shape.positions()).map(|corner| Tuple(corner.into())), "");
    layer.array("int[] faceVertexCounts", std::iter::repeat_n('3', shape.triangles()), "");
    layer.array("int[] faceVertexIndices", indices, "");
    layer.array("point3f[] points", shape.positions().map(|position| Tuple(position.into())), "");
    layer.array(
        "normal3f[] normals",
        vertices().map(|(part, at)| Tuple::rounded(part.normals[at])),
        BY_VERTEX,
    );
    if shape.pictures().next().is_some() {
        // Its pictures begin at the bottom.
        let place = |(part, at): (&Part, usize)| {
            Vec2::Y + part.in_picture.get(at).unwrap_or(&Vec2::ZERO) * Vec2::new(1.0, -1.0)
        };
        layer.array("texCoord2f[] primvars:st", vertices().map(|own| Tuple(place(own).into())), BY_VERTEX);
    }
    if parts.iter().any(|part| part.pictures.colour.is_none() && !part.colours.is_empty()) {
        let colour = |(part, at): (&Part, usize)| {
            part.colours.get(at).map_or(part.material.colour, |own| own * part.material.colour)
        };
        layer.array(
            "color3f[] primvars:displayColor",
            vertices().map(|own| Tuple::rounded(colour(own).truncate())),
            BY_VERTEX,
        );
    }
    let paths = Vec::from_iter(parts.iter().map(|part| materials.path_for(name, part)));
    paths.iter().take(1).for_each(|path| layer.line(format_args!("rel material:binding = <{path}>")));
    if parts.len() > 1 {
        layer.line("uniform token subsetFamily:materialBind:familyType = \"partition\"");
        let mut first = 0;
        for (number, (part, path)) in parts.iter().zip(paths).enumerate() {
            layer.prim("def GeomSubset", &format!("part{number}"), &[BINDING.to_owned()], |layer| {
                layer.line("uniform token elementType = \"face\"");
                layer.line("uniform token familyName = \"materialBind\"");
                layer.array("int[] indices", first..first + part.triangles.len(), "");
                layer.line(format_args!("rel material:binding = <{path}>"));
            });
            first += part.triangles.len();
        }
    }
}

fn transform(layer: &mut Layer, matrix: Affine3A) {
    let [right, up, back, origin] = Mat4::from(matrix).to_cols_array_2d().map(Tuple);
    layer.line(format_args!("matrix4d xformOp:transform = ({right}, {up}, {back}, {origin})"));
    layer.line("uniform token[] xformOpOrder = [\"xformOp:transform\"]");
}

fn title(name: &str) -> String {
    format!("displayName = {}", quoted(name))
}

/// An object whose shape an earlier one has refers to that.
fn objects(layer: &mut Layer, materials: &mut Materials, objects: &[MeshObject]) {
    let mut known = HashMap::new();
    layer.prim("def Xform", "Objects", &[], |layer| {
        for (number, MeshObject { name, place, shape, .. }) in (1..).zip(objects) {
            let own = identifier(name, number);
            let first = known.entry(shape.identity()).or_insert_with(|| own.clone());
            let source = if *first == own {
                BINDING.to_owned()
            } else {
                format!("prepend references = </Landscape/Objects/{first}>")
            };
            layer.prim("def Mesh", &own, &[source, title(name)], |layer| {
                transform(layer, place.world_from_local());
                if *first == own {
                    mesh(layer, materials, name, shape);
                }
            });
        }
    });
}

fn instancer(
    layer: &mut Layer,
    materials: &mut Materials,
    batch: &PlantBatch,
    scene: &ExportScene,
    options: &ExportOptions,
) {
    let levels =
        batch.levels_from(scene.camera.eye(), options.plant_detail.unwrap_or_default(), Drawing::Traced);
    let used = Vec::from_iter((0..batch.model.levels.len()).filter(|level| levels.contains(level)));
    let PlantBatch { name, plants, .. } = batch;
    layer.prim("def PointInstancer", name, &[], |layer| {
        layer.line(format_args!("custom string layer = {}", quoted(&batch.layer)));
        layer.array("point3f[] positions", plants.iter().map(|plant| Tuple(plant.position.into())), "");
        let turn = |turn: Quat| Tuple::rounded([turn.w, turn.x, turn.y, turn.z]);
        layer.array("quath[] orientations", plants.iter().map(|plant| turn(plant.turn.normalize())), "");
        layer.array("float3[] scales", plants.iter().map(|plant| Tuple::rounded([plant.scale; 3])), "");
        layer.array(
            "int[] protoIndices",
            levels.iter().map(|level| used.partition_point(|own| own < level)),
            "",
        );
        let path =
            |&level: &usize| format!("</Landscape/Plants/{name}/Prototypes/{}>", batch.level_name(level));
        layer.array("rel prototypes", used.iter().map(path), "");
        layer.prim("def Scope", "Prototypes", &[], |layer| {
            for &level in &used {
                layer.prim("def Mesh", &batch.level_name(level), &[BINDING.to_owned()], |layer| {
                    mesh(layer, materials, name, &batch.model.levels[level]);
                });
            }
        });
    });
}

fn camera(layer: &mut Layer, settled: &SettledScene) {
    /// In tenths of the stage's unit, which makes it the 36 mm of a full frame.
    const FILM_WIDTH: f32 = 0.36;
    const ASPECT: f32 = 16.0 / 9.0;
    let camera = &settled.scene.camera;
    layer.prim("def Camera", "Camera", &[], |layer| {
        let axes = Mat3::from_cols(camera.right(), camera.up(), -camera.forward());
        transform(layer, Affine3A::from_mat3_translation(axes, camera.eye()));
        layer.line(format_args!("float focalLength = {}", FILM_WIDTH * 0.5 / camera.half_view(ASPECT).x));
        layer.line(format_args!("float horizontalAperture = {FILM_WIDTH}"));
        layer.line(format_args!("float verticalAperture = {}", FILM_WIDTH / ASPECT));
        layer.line(format_args!("float2 clippingRange = {}", Tuple(settled.clipping())));
    });
}

fn lights(layer: &mut Layer, lighting: &Lighting) {
    /// Blender takes a distant light to give this many times its intensity, as Houdini's Karma does.
    const SUN_GAIN: f32 = 4.0;
    let light = |layer: &mut Layer, matrix: Affine3A, strength: Vec3| {
        let (hue, strength) = hue_and_strength(strength);
        transform(layer, matrix);
        layer.line(format_args!("color3f inputs:color = {}", Tuple::rounded(hue)));
        layer.line(format_args!("float inputs:intensity = {strength}"));
    };
    layer.prim("def DistantLight", "Sun", &[], |layer| {
        let shining = Quat::from_rotation_arc(Vec3::Z, lighting.to_sun.normalize_or(Vec3::Y));
        light(layer, Affine3A::from_quat(shining), lighting.sun / SUN_GAIN);
        layer.line("bool inputs:normalize = 1");
    });
    layer.prim("def DomeLight", "Sky", &[], |layer| {
        // The middle of its picture lies towards +Z, and ours to the north.
        layer.line("float3 xformOp:rotateXYZ = (0, 180, 0)");
        layer.line("uniform token[] xformOpOrder = [\"xformOp:rotateXYZ\"]");
        layer.line("float inputs:intensity = 1");
        layer.line(format_args!("asset inputs:texture:file = @{SKY}@"));
        layer.line("token inputs:texture:format = \"latlong\"");
    });
    for (number, lamp) in (1..).zip(&lighting.lamps) {
        layer.prim("def SphereLight", &identifier(&lamp.name, number), &[title(&lamp.name)], |layer| {
            // Its radiance, were its surface one square metre.
            light(layer, Affine3A::from_translation(lamp.position), lamp.intensity * 4.0);
            layer.line("bool inputs:normalize = 1");
            layer.line(format_args!("float inputs:radius = {}", lamp.radius));
        });
    }
}
