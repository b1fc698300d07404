//! Parts as the surfaces of an `ArrayMesh`, copies as a `MultiMesh`, and their materials.

use burysu_geometry::{AlphaMode, Wrap};
use burysu_scene::Colour;
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::imports::{Textures, Use};
use super::scene_file::{Properties, SceneFile, Value, properties};
use crate::look::hue_and_strength;
use crate::plants::batch::Plant;
use crate::shape::{ExportMesh, Part, bounds};

/// Positions, normals, tangents, colours, places in a picture and indices, laid out as since Godot 4.2.
const FORMAT: i64 = 0b1_1111 | 1 << 12 | 1 << 35;
const TRIANGLES: usize = 3;

/// A coarser list of triangles, and about how many metres it strays.
pub(super) type Level = (f32, Vec<[u32; 3]>);

/// Its colours are sRGB, with the openness in alpha if it has any.
pub(super) fn surface(part: &Part, levels: &[Level], material: Option<Value>) -> Value {
    let count = part.positions.len();
    let mut vertices = bytemuck::cast_slice(&part.positions).to_vec();
    for (&normal, tangent) in part.normals.iter().zip(part.tangents()) {
        vertices.extend(packed_axes(normal, tangent).into_iter().flat_map(u16::to_le_bytes));
    }
    let attribute = |at: usize| {
        let colour = part.colours.get(at).copied().unwrap_or(Vec4::ONE);
        let alpha = (part.openness.get(at).unwrap_or(&colour.w) * 255.0 + 0.5) as u8;
        let [red, green, blue] = colour.truncate().to_array().map(Colour::level_of);
        let place = part.in_picture.get(at).copied().unwrap_or_default();
        [[red, green, blue, alpha], place.x.to_le_bytes(), place.y.to_le_bytes()]
    };
    let indices = |triangles: &[[u32; 3]]| {
        let width = if count <= 1 << 16 { 2 } else { 4 };
        // Its front faces are clockwise.
        let corners = triangles.iter().flat_map(|&[a, b, c]| [a, c, b]);
        Value::Bytes(corners.flat_map(|at| at.to_le_bytes().into_iter().take(width)).collect())
    };
    let coarser = levels.iter().flat_map(|(error, triangles)| [Value::Float(*error), indices(triangles)]);
    let mut surface = properties![
        "format" => Value::Int(FORMAT),
        "primitive" => TRIANGLES,
        "vertex_data" => Value::Bytes(vertices),
        "vertex_count" => count,
        "attribute_data" => Value::Bytes((0..count).flat_map(attribute).flatten().collect()),
        "aabb" => Value::Aabb(bounds(part.positions.iter().copied())),
        "index_data" => indices(&part.triangles),
        "index_count" => 3 * part.triangles.len(),
        "lods" => Value::Array(coarser.collect()),
    ];
    surface.extend(material.map(|material| ("material", material)));
    Value::Dictionary(surface)
}

fn packed_axes(normal: Vec3, tangent: Vec4) -> [u16; 4] {
    // A tangent's sign is kept in the half of the square that it lies in.
    let along = octahedral(tangent.truncate());
    let signed = 0.5 + along.y.max(1.0 / 32_767.0) * 0.5 * tangent.w;
    let normal = octahedral(normal);
    match [normal.x, normal.y, along.x, signed].map(|share| (share * 65_535.0) as u16) {
        // That corner marks a compressed vertex to Godot's shaders. The next corner is the same direction.
        [x, y, 0, u16::MAX] => [x, y, u16::MAX, u16::MAX],
        packed => packed,
    }
}

/// From 0 to 1.
fn octahedral(unit: Vec3) -> Vec2 {
    let flat = unit / unit.abs().element_sum();
    let folded = (1.0 - flat.yx().abs()) * flat.xy().signum();
    (if flat.z < 0.0 { folded } else { flat.xy() }) * 0.5 + 0.5
}

pub(super) fn array_mesh(file: &mut SceneFile, surfaces: Vec<Value>) -> Value {
    file.resource("ArrayMesh", properties!["_surfaces" => Value::Array(surfaces)])
}

/// With a `StandardMaterial3D` for each part.
pub(super) fn standard_mesh(file: &mut SceneFile, textures: &mut Textures, shape: &ExportMesh) -> Value {
    let surfaces =
        shape.0.iter().map(|part| surface(part, &[], Some(standard_material(file, textures, part))));
    let surfaces = surfaces.collect();
    array_mesh(file, surfaces)
}

/// Linear light as Godot's colours hold it.
pub(super) fn srgb(colour: Vec3) -> Vec3 {
    colour.map(|own| if own < 0.003_130_8 { own * 12.92 } else { 1.055 * own.powf(1.0 / 2.4) - 0.055 })
}

fn standard_material(file: &mut SceneFile, textures: &mut Textures, part: &Part) -> Value {
    const SCISSOR: usize = 2;
    const BLEND: usize = 1;
    const NO_CULLING: usize = 2;
    const ANISOTROPIC: usize = 5;
    const MULTIPLY: usize = 1;
    const GREEN: usize = 1;
    const BLUE: usize = 2;
    let Part { material, pictures, .. } = part;
    let (hue, strength) = hue_and_strength(material.emission);
    let mut own = properties![
        "albedo_color" => Value::Colour(srgb(material.colour.truncate()).extend(material.colour.w)),
        "vertex_color_use_as_albedo" => true,
        "vertex_color_is_srgb" => true,
        "metallic" => material.metal,
        "metallic_specular" => if part.is_dull() { 0.0 } else { 0.5 },
        "roughness" => material.roughness,
        "cull_mode" => if part.is_ground { 0 } else { NO_CULLING },
        "texture_filter" => ANISOTROPIC,
        "texture_repeat" => part.texturing.wrap() != [Wrap::Clamp; 2],
        "emission_enabled" => strength > 0.0,
        "emission" => Value::Colour(srgb(hue).extend(1.0)),
        "emission_energy_multiplier" => strength,
    ];
    match part.alpha() {
        AlphaMode::Opaque => {}
        AlphaMode::Mask(cutoff) => {
            own.extend(properties!["transparency" => SCISSOR, "alpha_scissor_threshold" => cutoff])
        }
        AlphaMode::Blend => own.extend(properties!["transparency" => BLEND]),
    }
    if let Some(picture) = &pictures.colour {
        own.extend(properties!["albedo_texture" => textures.picture(picture, Use::Texture)]);
    }
    if let Some(picture) = &pictures.normal {
        own.extend(properties!["normal_enabled" => true, "normal_texture" => textures.picture(picture, Use::Texture)]);
    }
    if let Some(picture) = &pictures.roughness_and_metal {
        let texture = textures.picture(picture, Use::Texture);
        own.extend(properties![
            "roughness_texture" => texture.clone(),
            "roughness_texture_channel" => GREEN,
            "metallic_texture" => texture,
            "metallic_texture_channel" => BLUE,
        ]);
    }
    if let Some((picture, _)) = &pictures.emission {
        own.extend(properties!["emission_operator" => MULTIPLY, "emission_texture" => textures.picture(picture, Use::Texture)]);
    }
    file.resource("StandardMaterial3D", own)
}

pub(super) fn shader_material(file: &mut SceneFile, shader: &str, parameters: Properties) -> Value {
    let shader = Value::External("Shader", shader.to_owned());
    file.resource("ShaderMaterial", [vec![("shader", shader)], parameters].concat())
}

/// Sixteen floats: the rows of its matrix, then its tint and the number of its model.
pub(super) fn copy_of(plant: &Plant, model: usize) -> [f32; 16] {
    let matrix = Affine3A::from_scale_rotation_translation(
        Vec3::splat(plant.scale),
        plant.turn.normalize(),
        plant.position,
    );
    Mat4 { w_axis: plant.tint.extend(model as f32), ..Mat4::from(matrix).transpose() }.to_cols_array()
}

/// `copies` are from [`copy_of`], and all lie within `bounds`.
pub(super) fn multimesh(
    file: &mut SceneFile,
    mesh: Value,
    copies: Vec<[f32; 16]>,
    bounds: [Vec3; 2],
) -> Value {
    const THREE_DIMENSIONS: usize = 1;
    // With custom data but no colours, the Compatibility renderer tints each copy with stray numbers.
    let with_white = |copy: &[f32; 16]| [&copy[..12], &[1.0; 4], &copy[12..]].concat();
    file.resource(
        "MultiMesh",
        properties![
            "transform_format" => THREE_DIMENSIONS,
            "use_colors" => true,
            "use_custom_data" => true,
            "custom_aabb" => Value::Aabb(bounds),
            "instance_count" => copies.len(),
            "mesh" => mesh,
            "buffer" => Value::Floats(copies.iter().flat_map(with_white).collect()),
        ],
    )
}

/// All the parts of a wild model as one, which takes one draw. `plant.gdshader` tells them apart by how far to the
/// right they lie in the picture.
pub(super) fn joined(shape: &ExportMesh) -> Part {
    let mut whole = Part::default();
    for part in shape.0.iter() {
        let first = whole.positions.len() as u32;
        let shift = match (part.is_thin, part.pictures.colour.is_some()) {
            (true, true) => 0.0,
            (true, false) => 4.0,
            (false, true) => 8.0,
            (false, false) => 12.0,
        };
        let place = |at: usize| part.in_picture.get(at).copied().unwrap_or_default() + Vec2::X * shift;
        whole.in_picture.extend((0..part.positions.len()).map(place));
        whole.positions.extend(&part.positions);
        whole.normals.extend(&part.normals);
        whole.colours.extend(&part.colours);
        whole.openness.extend(&part.openness);
        whole.triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|at| first + at)));
    }
    whole
}

/// The parameters of `plant.gdshader` for one species' model.
pub(super) fn plant_pictures(textures: &mut Textures, shape: &ExportMesh) -> Properties {
    let picture = |part: &Part| {
        let name = if part.is_thin { "shader_parameter/leaves" } else { "shader_parameter/bark" };
        Some((name, textures.picture(part.pictures.colour.as_ref()?, Use::Texture)))
    };
    shape.0.iter().filter_map(picture).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tangent_is_taken_for_a_compressed_vertex() {
        assert_eq!(packed_axes(Vec3::Y, Vec4::new(-0.0, 0.0, -1.0, 1.0))[2..], [u16::MAX; 2]);
    }
}
