//! A glTF's base colours: factors, vertex colours and pictures.

use glam::{Affine2, DVec2, DVec3, DVec4, Vec2, Vec3, Vec4};

use super::accessor::Accessors;
use super::json::{Material, Primitive, Root, TextureUse};
use super::paint::{AlphaMode, GREY, Paint, Texture, Wrap};
use super::{Mesh, MeshScene, entry};
use crate::{Bitmap, FormatError, text};

const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;
/// What anything but a metal reflects, face on.
const DIELECTRIC: f32 = 0.04;

/// Reads each image once for each way in which its alpha is used.
#[derive(Default)]
pub(super) struct Materials {
    pictures: Vec<((usize, AlphaMode), Option<usize>)>,
}

impl Materials {
    pub fn paint(
        &mut self,
        root: &Root,
        (primitive, mesh): (&Primitive, &Mesh),
        accessors: &mut Accessors,
        scene: &mut MeshScene,
    ) -> Result<Paint, FormatError> {
        let material =
            primitive.material.map(|index| entry(&root.materials, "material", index)).transpose()?;
        let own = primitive.attributes.get("COLOR_0");
        let (mut factor, used) =
            material.map_or((if own.is_some() { Vec4::ONE } else { GREY }, None), base_colour);
        let alpha = match material.and_then(|material| material.alpha_mode.as_deref()) {
            Some("MASK") => AlphaMode::Mask(material.and_then(|own| own.alpha_cutoff).unwrap_or(0.5)),
            Some("BLEND") => AlphaMode::Blend,
            _ => AlphaMode::Opaque,
        };
        let mut texture = None;
        if let Some(used) = used
            && let Some(mut places) = places(used, primitive, accessors)?
        {
            let source = entry(&root.textures, "texture", used.index)?;
            let image = source.extensions.webp.as_ref().map(|webp| webp.source).or(source.source);
            let sampler = source.sampler.map(|index| entry(&root.samplers, "sampler", index)).transpose()?;
            let wrap = sampler.map_or([0; 2], |own| [own.wrap_s, own.wrap_t]).map(|code| match code {
                CLAMP_TO_EDGE => Wrap::Clamp,
                MIRRORED_REPEAT => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
            let own_alpha = match alpha {
                AlphaMode::Mask(cutoff) => AlphaMode::Mask(cutoff / factor.w.max(1e-3)),
                other => other,
            };
            places.resize(mesh.positions.len(), Vec2::ZERO);
            match image.and_then(|image| self.picture(root, (image, own_alpha), accessors, scene)) {
                Some(picture) => texture = Some(Texture { picture, places, wrap }),
                None => factor *= GREY,
            }
        }
        let tinted = |colour: Vec4| (colour * factor).clamp(Vec4::ZERO, Vec4::ONE);
        accessors.spend::<Vec4>(mesh.positions.len())?;
        let colours = match own {
            Some(&index) if entry(&root.accessors, "accessor", index)?.shape == "VEC4" => {
                accessors.read(index, |colour| tinted(DVec4::from(colour).as_vec4()))?
            }
            Some(&index) => {
                accessors.read(index, |colour| tinted(DVec3::from(colour).as_vec3().extend(1.0)))?
            }
            None => vec![tinted(Vec4::ONE); mesh.positions.len()],
        };
        Ok(Paint { colours, texture, alpha })
    }

    fn picture(
        &mut self,
        root: &Root,
        (image, alpha): (usize, AlphaMode),
        accessors: &mut Accessors,
        scene: &mut MeshScene,
    ) -> Option<usize> {
        if let Some((_, known)) = self.pictures.iter().find(|(key, _)| *key == (image, alpha)) {
            return *known;
        }
        let uri = root.images.get(image).and_then(|image| image.uri.as_deref());
        let name = uri.filter(|uri| !uri.starts_with("data:")).map_or(image.to_string(), text::quoted);
        let picture =
            scene.add_picture(&name, accessors.image(image).and_then(|bytes| Bitmap::read(&bytes)), alpha);
        self.pictures.push(((image, alpha), picture));
        picture
    }
}

/// Specular-glossiness, where a material has it, comes before its metallic-roughness fallback.
fn base_colour(material: &Material) -> (Vec4, Option<&TextureUse>) {
    let Some(older) = &material.extensions.specular_glossiness else {
        let pbr = &material.pbr_metallic_roughness;
        return (pbr.base_color_factor.map_or(Vec4::ONE, Vec4::from), pbr.base_color_texture.as_ref());
    };
    let diffuse = older.diffuse_factor.map_or(Vec4::ONE, Vec4::from);
    // A metal has no diffuse colour: its own is the specular one.
    let metal = older.specular_factor.map(Vec3::from).filter(|specular| {
        diffuse.truncate().max_element() < DIELECTRIC && specular.max_element() > DIELECTRIC
    });
    (metal.map_or(diffuse, |colour| colour.extend(diffuse.w)), older.diffuse_texture.as_ref())
}

/// A primitive's texture coordinates, after any `KHR_texture_transform`.
fn places(
    used: &TextureUse,
    primitive: &Primitive,
    accessors: &mut Accessors,
) -> Result<Option<Vec<Vec2>>, FormatError> {
    let transform = &used.extensions.transform;
    let set = format!("TEXCOORD_{}", transform.tex_coord.unwrap_or(used.tex_coord));
    // The angle is anticlockwise in a picture whose second axis points down.
    let matrix = Affine2::from_scale_angle_translation(
        transform.scale.map_or(Vec2::ONE, Vec2::from),
        -transform.rotation,
        transform.offset.into(),
    );
    let moved = |place| {
        Some(matrix.transform_point2(DVec2::from(place).as_vec2()))
            .filter(|at| at.is_finite())
            .unwrap_or_default()
    };
    primitive.attributes.get(&set).map(|&index| accessors.read(index, moved)).transpose()
}
