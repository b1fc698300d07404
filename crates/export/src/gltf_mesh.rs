//! A shape as a glTF mesh, with its materials and pictures.

use burysu_formats::GltfWriter;
use burysu_geometry::{AlphaMode, Wrap};
use gltf_json::image::MimeType;
use gltf_json::material::{
    self, AlphaCutoff, EmissiveFactor, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor,
};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Image, Index, Material, Mesh, Texture};

use crate::shape::{EncodedImage, ExportMesh, Part};

/// `is_land` says that its picture must not repeat, and that it has no underside.
pub(crate) fn mesh(writer: &mut GltfWriter, name: &str, shape: &ExportMesh, is_land: bool) -> Index<Mesh> {
    let primitives = shape.0.iter().map(|part| primitive(writer, name, part, is_land)).collect();
    writer.mesh(name, primitives)
}

fn primitive(writer: &mut GltfWriter, name: &str, part: &Part, is_land: bool) -> Primitive {
    let mut primitive = writer.primitive(Mode::Triangles, &part.positions, &part.normals);
    if !part.colours.is_empty() {
        primitive.attributes.insert(Valid(Semantic::Colors(0)), writer.attribute(&part.colours));
    }
    if part.picture.is_some() {
        primitive.attributes.insert(Valid(Semantic::TexCoords(0)), writer.attribute(&part.in_picture));
    }
    primitive.indices = Some(writer.indices(&part.triangles));
    primitive.material = Some(material(writer, name, part, is_land));
    primitive
}

fn material(writer: &mut GltfWriter, name: &str, part: &Part, is_land: bool) -> Index<Material> {
    let Part { material: own, picture, texturing, .. } = part;
    let wrap = if is_land { [Wrap::Clamp; 2] } else { texturing.wrap() };
    let surface = PbrMetallicRoughness {
        base_color_factor: PbrBaseColorFactor(own.colour.into()),
        base_color_texture: picture.as_ref().map(|picture| texture(writer, picture, wrap)),
        metallic_factor: StrengthFactor(own.metal),
        roughness_factor: StrengthFactor(own.roughness),
        ..Default::default()
    };
    let alpha = if own.colour.w < 1.0 { AlphaMode::Blend } else { texturing.alpha() };
    let (alpha_mode, alpha_cutoff) = match alpha {
        AlphaMode::Opaque => (material::AlphaMode::Opaque, None),
        AlphaMode::Mask(cutoff) => (material::AlphaMode::Mask, Some(AlphaCutoff(cutoff))),
        AlphaMode::Blend => (material::AlphaMode::Blend, None),
    };
    writer.root.push(Material {
        name: Some(name.to_owned()),
        pbr_metallic_roughness: surface,
        emissive_factor: EmissiveFactor((own.colour.truncate() * f32::from(own.glows)).into()),
        alpha_mode: Valid(alpha_mode),
        alpha_cutoff,
        double_sided: !is_land,
        ..Default::default()
    })
}

fn texture(writer: &mut GltfWriter, picture: &EncodedImage, wrap: [Wrap; 2]) -> Info {
    let kind = if picture.0.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
    let view = writer.view(&picture.0, None);
    let source = writer.root.push(Image {
        buffer_view: Some(view),
        mime_type: Some(MimeType(kind.to_owned())),
        uri: None,
        name: None,
        extensions: None,
        extras: None,
    });
    let [wrap_s, wrap_t] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => Valid(WrappingMode::Repeat),
        Wrap::Clamp => Valid(WrappingMode::ClampToEdge),
        Wrap::Mirror => Valid(WrappingMode::MirroredRepeat),
    });
    let sampler = writer.root.push(Sampler {
        mag_filter: Some(Valid(MagFilter::Linear)),
        min_filter: Some(Valid(MinFilter::LinearMipmapLinear)),
        wrap_s,
        wrap_t,
        ..Default::default()
    });
    let texture = Texture { source, sampler: Some(sampler), name: None, extensions: None, extras: None };
    Info { index: writer.root.push(texture), tex_coord: 0, extensions: None, extras: None }
}
