//! Shapes as glTF meshes, with their materials and pictures.

use std::collections::HashMap;

use burysu_formats::GltfWriter;
use burysu_geometry::{AlphaMode, Wrap};
use gltf_json::image::MimeType;
use gltf_json::material::{
    self, AlphaCutoff, EmissiveFactor, NormalTexture, PbrBaseColorFactor, PbrMetallicRoughness,
    StrengthFactor,
};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Image, Index, Material, Mesh, Texture, extensions};
use serde_json::json;

use crate::look::hue_and_strength;
use crate::picture::Picture;
use crate::shape::{ExportMesh, Part};

const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const SPECULAR: &str = "KHR_materials_specular";

/// Writes each picture, texture and material once.
#[derive(Default)]
pub(super) struct Meshes {
    pub gltf: GltfWriter,
    /// Whether pictures that have a name are files beside this one.
    pub links_pictures: bool,
    /// By [`Picture::identity`], with the picture so that it stays its own.
    images: HashMap<usize, (Picture, Index<Image>)>,
    textures: HashMap<(Index<Image>, [u8; 2]), Index<Texture>>,
    /// By their JSON.
    materials: HashMap<String, Index<Material>>,
}

impl Meshes {
    pub fn use_extension(&mut self, name: &str) {
        let used = &mut self.gltf.root.extensions_used;
        used.extend(used.iter().all(|known| known != name).then(|| name.to_owned()));
    }

    pub fn mesh(&mut self, name: &str, shape: &ExportMesh) -> Index<Mesh> {
        let primitives = shape.0.iter().map(|part| self.primitive(name, part)).collect();
        self.gltf.mesh(name, primitives)
    }

    fn primitive(&mut self, name: &str, part: &Part) -> Primitive {
        let gltf = &mut self.gltf;
        let mut primitive = gltf.primitive(Mode::Triangles, &part.positions, &part.normals);
        if !part.colours.is_empty() {
            primitive.attributes.insert(Valid(Semantic::Colors(0)), gltf.attribute(&part.colours));
        }
        if part.pictures.colour.is_some() {
            primitive.attributes.insert(Valid(Semantic::TexCoords(0)), gltf.attribute(&part.in_picture));
        }
        if part.pictures.normal.is_some() {
            primitive.attributes.insert(Valid(Semantic::Tangents), gltf.attribute(&part.tangents()));
        }
        primitive.indices = Some(gltf.indices(&part.triangles));
        primitive.material = Some(self.material(name, part));
        primitive
    }

    /// It takes its picture's name if that has one, and else the name of the first to use it.
    pub fn material(&mut self, name: &str, part: &Part) -> Index<Material> {
        let Part { material: own, pictures, .. } = part;
        let mut texture = |picture: Option<&Picture>| Some(self.texture(picture?, part.texturing.wrap()));
        let surface = PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor(own.colour.into()),
            base_color_texture: texture(pictures.colour.as_ref()),
            metallic_factor: StrengthFactor(own.metal),
            roughness_factor: StrengthFactor(own.roughness),
            metallic_roughness_texture: texture(pictures.roughness_and_metal.as_ref()),
            ..Default::default()
        };
        let normal = |Info { index, tex_coord, .. }| NormalTexture {
            index,
            tex_coord,
            scale: 1.0,
            extensions: None,
            extras: None,
        };
        let (alpha_mode, alpha_cutoff) = match part.alpha() {
            AlphaMode::Opaque => (material::AlphaMode::Opaque, None),
            AlphaMode::Mask(cutoff) => (material::AlphaMode::Mask, Some(AlphaCutoff(cutoff))),
            AlphaMode::Blend => (material::AlphaMode::Blend, None),
        };
        let (hue, strength) = hue_and_strength(own.emission);
        let mut material = Material {
            pbr_metallic_roughness: surface,
            normal_texture: texture(pictures.normal.as_ref()).map(normal),
            emissive_texture: texture(pictures.emission.as_ref().map(|(picture, _)| picture)),
            emissive_factor: EmissiveFactor((hue * strength.min(1.0)).into()),
            alpha_mode: Valid(alpha_mode),
            alpha_cutoff,
            double_sided: !part.is_ground,
            ..Default::default()
        };
        let wanted = [
            (strength > 1.0, EMISSIVE_STRENGTH, json!({ "emissiveStrength": strength })),
            (part.is_dull(), SPECULAR, json!({ "specularFactor": 0.0 })),
        ];
        for (_, name, value) in wanted.into_iter().filter(|(is_wanted, ..)| *is_wanted) {
            self.use_extension(name);
            material
                .extensions
                .get_or_insert_with(extensions::material::Material::default)
                .others
                .insert(name.to_owned(), value);
        }
        let key = json!(material).to_string();
        material.name = Some(pictures.colour.as_ref().and_then(Picture::name).unwrap_or(name).to_owned());
        *self.materials.entry(key).or_insert_with(|| self.gltf.root.push(material))
    }

    pub fn texture(&mut self, picture: &Picture, wrap: [Wrap; 2]) -> Info {
        let source = self.image(picture);
        let root = &mut self.gltf.root;
        let index = *self.textures.entry((source, wrap.map(|wrap| wrap as u8))).or_insert_with(|| {
            let [wrap_s, wrap_t] = wrap.map(|wrap| match wrap {
                Wrap::Repeat => Valid(WrappingMode::Repeat),
                Wrap::Clamp => Valid(WrappingMode::ClampToEdge),
                Wrap::Mirror => Valid(WrappingMode::MirroredRepeat),
            });
            let sampler = root.push(Sampler {
                mag_filter: Some(Valid(MagFilter::Linear)),
                min_filter: Some(Valid(MinFilter::LinearMipmapLinear)),
                wrap_s,
                wrap_t,
                ..Default::default()
            });
            root.push(Texture { source, sampler: Some(sampler), name: None, extensions: None, extras: None })
        });
        Info { index, tex_coord: 0, extensions: None, extras: None }
    }

    fn image(&mut self, picture: &Picture) -> Index<Image> {
        let uri = picture.file_name().filter(|_| self.links_pictures);
        let add = || {
            let kind = if picture.extension() == "png" { "image/png" } else { "image/jpeg" };
            let image = Image {
                buffer_view: uri.is_none().then(|| self.gltf.view(picture.file(), None)),
                mime_type: Some(MimeType(kind.to_owned())),
                uri,
                name: picture.name().map(str::to_owned),
                extensions: None,
                extras: None,
            };
            (picture.clone(), self.gltf.root.push(image))
        };
        self.images.entry(picture.identity()).or_insert_with(add).1
    }
}
