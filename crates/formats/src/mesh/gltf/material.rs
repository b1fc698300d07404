//! A glTF's base colours: factors, vertex colours and pictures.

use glam::{Affine2, DVec2, DVec3, DVec4, Vec2, Vec3, Vec4};
use gltf_json::accessor::Type;
use gltf_json::material::AlphaMode as StatedAlpha;
use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::texture::{Info, WrappingMode};
use gltf_json::validation::Checked::Valid;

use super::accessor::Accessors;
use super::json::{Appearance, Material, Root, Webp, entry, extension};
use crate::mesh::scene::{GREY, Mesh, MeshMaterial, MeshScene, Texture, Wrap};
use crate::{AlphaMode, Bitmap, FormatError, text};

/// What anything but a metal reflects, face on.
const DIELECTRIC: f32 = 0.04;

/// Reads each image once for each way in which its alpha is used.
pub(super) struct Materials {
    appearance: Appearance,
    pictures: Vec<((usize, AlphaMode), Option<usize>)>,
}

impl Materials {
    pub fn new(appearance: Appearance) -> Self {
        Self { appearance, pictures: Vec::new() }
    }

    pub fn material(
        &mut self,
        root: &Root,
        (primitive, mesh): (&Primitive, &Mesh),
        accessors: &mut Accessors,
        scene: &mut MeshScene,
    ) -> Result<MeshMaterial, FormatError> {
        let Appearance { materials, textures, samplers, .. } = &self.appearance;
        let material =
            primitive.material.map(|index| entry(materials, "material", index.value())).transpose()?;
        let own = primitive.attributes.get(&Valid(Semantic::Colors(0))).map(|index| index.value());
        let (mut factor, used) =
            material.map_or((if own.is_some() { Vec4::ONE } else { GREY }, None), base_colour);
        let alpha = match material.map(|material| (material.alpha_mode, material.alpha_cutoff)) {
            Some((Some(Valid(StatedAlpha::Mask)), cutoff)) => AlphaMode::Mask(cutoff.unwrap_or_default().0),
            Some((Some(Valid(StatedAlpha::Blend)), _)) => AlphaMode::Blend,
            _ => AlphaMode::Opaque,
        };
        let mut texture = None;
        if let Some(used) = used
            && let Some(mut places) = places(used, primitive, accessors)?
        {
            let source = entry(textures, "texture", used.index.value())?;
            let webp =
                extension::<Webp>(source.extensions.as_ref().map(|all| &all.others), "EXT_texture_webp")?;
            // `gltf-json` gives the greatest index for a source that is absent.
            let plain = Some(source.source.value()).filter(|&index| index != u32::MAX as usize);
            let image = webp.map(|webp| webp.source).or(plain);
            let sampler =
                source.sampler.map(|index| entry(samplers, "sampler", index.value())).transpose()?;
            let wrap =
                sampler.map_or_else(Default::default, |own| [own.wrap_s, own.wrap_t]).map(
                    |mode| match mode {
                        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                        _ => Wrap::Repeat,
                    },
                );
            let own_alpha = match alpha {
                AlphaMode::Mask(cutoff) => AlphaMode::Mask(cutoff / factor.w.max(1e-3)),
                other => other,
            };
            places.resize(mesh.positions.len(), Vec2::ZERO);
            match image.and_then(|image| self.picture((image, own_alpha), accessors, scene)) {
                Some(picture) => texture = Some(Texture { picture, places, wrap }),
                None => factor *= GREY,
            }
        }
        let tinted = |colour: Vec4| (colour * factor).clamp(Vec4::ZERO, Vec4::ONE);
        accessors.spend::<Vec4>(mesh.positions.len())?;
        let colours = match own {
            Some(index) if entry(&root.accessors, "accessor", index)?.type_ == Valid(Type::Vec4) => {
                accessors.read(index, |colour| tinted(DVec4::from(colour).as_vec4()))?
            }
            Some(index) => {
                accessors.read(index, |colour| tinted(DVec3::from(colour).as_vec3().extend(1.0)))?
            }
            None => vec![tinted(Vec4::ONE); mesh.positions.len()],
        };
        Ok(MeshMaterial { colours, texture, alpha })
    }

    fn picture(
        &mut self,
        (image, alpha): (usize, AlphaMode),
        accessors: &mut Accessors,
        scene: &mut MeshScene,
    ) -> Option<usize> {
        if let Some((_, known)) = self.pictures.iter().find(|(key, _)| *key == (image, alpha)) {
            return *known;
        }
        let uri = self.appearance.images.get(image).and_then(|image| image.uri.as_deref());
        let name = uri.filter(|uri| !uri.starts_with("data:")).map_or(image.to_string(), text::quoted);
        let picture = scene.add_picture(
            &name,
            accessors.image(&self.appearance.images, image).and_then(|bytes| Bitmap::read(&bytes)),
            alpha,
        );
        self.pictures.push(((image, alpha), picture));
        picture
    }
}

/// Specular-glossiness, where a material has it, comes before its metallic-roughness fallback.
fn base_colour(material: &Material) -> (Vec4, Option<&Info>) {
    let Some(older) = &material.extensions.pbr_specular_glossiness else {
        let pbr = &material.pbr_metallic_roughness;
        return (pbr.base_color_factor.0.into(), pbr.base_color_texture.as_ref());
    };
    let diffuse = Vec4::from(older.diffuse_factor.0);
    let specular = Vec3::from(older.specular_factor.0);
    // A metal has no diffuse colour: its own is the specular one.
    let is_metal = diffuse.truncate().max_element() < DIELECTRIC && specular.max_element() > DIELECTRIC;
    (if is_metal { specular.extend(diffuse.w) } else { diffuse }, older.diffuse_texture.as_ref())
}

/// A primitive's texture coordinates, after any `KHR_texture_transform`.
fn places(
    used: &Info,
    primitive: &Primitive,
    accessors: &mut Accessors,
) -> Result<Option<Vec<Vec2>>, FormatError> {
    let transform =
        used.extensions.as_ref().and_then(|all| all.texture_transform.clone()).unwrap_or_default();
    let set = Valid(Semantic::TexCoords(transform.tex_coord.unwrap_or(used.tex_coord)));
    // The angle is anticlockwise in a picture whose second axis points down.
    let matrix = Affine2::from_scale_angle_translation(
        transform.scale.0.into(),
        -transform.rotation.0,
        transform.offset.0.into(),
    );
    let moved = |place| {
        Some(matrix.transform_point2(DVec2::from(place).as_vec2()))
            .filter(|at| at.is_finite())
            .unwrap_or_default()
    };
    primitive.attributes.get(&set).map(|index| accessors.read(index.value(), moved)).transpose()
}
