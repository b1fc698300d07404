//! A glTF's materials: factors, vertex colours and pictures.

use glam::{Affine2, DVec2, DVec3, DVec4, Vec2, Vec3, Vec4};
use gltf_json::accessor::Type;
use gltf_json::material::AlphaMode as StatedAlpha;
use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::texture::{Info, WrappingMode};
use gltf_json::validation::Checked::Valid;

use super::accessor::Accessors;
use super::json::{Appearance, EmissiveStrength, Material, Root, Webp, entry, extension};
use crate::mesh::maps::{Channel, StatedMaps};
use crate::mesh::scene::{GREY, Mesh, MeshMaterial, MeshScene, Texture, Wrap};
use crate::{AlphaMode, Bitmap, FormatError, text};

/// What anything but a metal reflects, face on.
const DIELECTRIC: f32 = 0.04;

/// Reads the images once for all the materials that use them alike.
pub(super) struct Materials {
    appearance: Appearance,
    pictures: Vec<(Sources, Option<usize>)>,
}

/// All that a material's pictures are made from.
#[derive(Clone, Copy, Default, PartialEq)]
struct Sources {
    /// Of its colour, its normals, its roughness and metal, and its emission.
    images: [Option<usize>; 4],
    alpha: AlphaMode,
    normal_scale: f32,
    roughness: f32,
    metal: f32,
    emission: Vec3,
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
        let materials = &self.appearance.materials;
        let material =
            primitive.material.map(|index| entry(materials, "material", index.value())).transpose()?;
        let own = primitive.attributes.get(&Valid(Semantic::Colors(0))).map(|index| index.value());
        let mut factor =
            material.map_or(if own.is_some() { Vec4::ONE } else { GREY }, |own| base_colour(own).0);
        let alpha = match material.map(|material| (material.alpha_mode, material.alpha_cutoff)) {
            Some((Some(Valid(StatedAlpha::Mask)), cutoff)) => AlphaMode::Mask(cutoff.unwrap_or_default().0),
            Some((Some(Valid(StatedAlpha::Blend)), _)) => AlphaMode::Blend,
            _ => AlphaMode::Opaque,
        };
        let mut texture = None;
        if let Some(material) = material {
            let mut used = textures_of(material);
            for map in &mut used[1..] {
                if map.take_if(|own| own.index.value() >= self.appearance.textures.len()).is_some() {
                    scene.warn("A map that the file does not hold was left out.".into());
                }
            }
            let first = used.iter().flatten().next().cloned();
            let places =
                first.as_ref().map(|first| places(first, primitive, accessors)).transpose()?.flatten();
            for own in &mut used {
                let is_apart = own.as_ref().map(layout) != first.as_ref().map(layout);
                if own.take_if(|_| is_apart || places.is_none()).is_some() && is_apart {
                    scene.warn(
                        "A map that is laid out differently from its material's colour was left out.".into(),
                    );
                }
            }
            let mut sources = self.sources(material, &used)?;
            sources.alpha = match alpha {
                AlphaMode::Mask(cutoff) => AlphaMode::Mask(cutoff / factor.w.max(1e-3)),
                other => other,
            };
            let wrap = first.map(|first| self.wrap(&first)).transpose()?.unwrap_or([Wrap::Repeat; 2]);
            if places.is_some() || sources.metal > 0.0 || sources.emission != Vec3::ZERO {
                let mut places = places.unwrap_or_default();
                places.resize(mesh.positions.len(), Vec2::ZERO);
                let is_lost = used[0].is_some() && sources.images[0].is_none();
                match if is_lost { None } else { self.picture(sources, accessors, scene) } {
                    Some(picture) => texture = Some(Texture { picture, places, wrap }),
                    None if used[0].is_some() => factor *= GREY,
                    None => {}
                }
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

    fn sources(&self, material: &Material, used: &[Option<Info>; 4]) -> Result<Sources, FormatError> {
        let mut images = [None; 4];
        for (image, used) in images.iter_mut().zip(used) {
            let Some(used) = used else { continue };
            let source = entry(&self.appearance.textures, "texture", used.index.value())?;
            let webp =
                extension::<Webp>(source.extensions.as_ref().map(|all| &all.others), "EXT_texture_webp")?;
            // `gltf-json` gives the greatest index for a source that is absent.
            let plain = Some(source.source.value()).filter(|&index| index != u32::MAX as usize);
            *image = webp.map(|webp| webp.source).or(plain);
        }
        let pbr = &material.pbr_metallic_roughness;
        let [roughness, metal] =
            [pbr.roughness_factor.0, pbr.metallic_factor.0].map(|own| own.clamp(0.0, 1.0));
        // A material that says nothing is wholly rough metal by the standard, but is seldom meant so.
        let is_meant = images[2].is_some() || roughness < 1.0;
        let strength = extension::<EmissiveStrength>(
            Some(&material.extensions.others),
            "KHR_materials_emissive_strength",
        )?;
        let strength = strength.and_then(|own| own.emissive_strength).unwrap_or(1.0);
        let is_dark = material.emissive_texture.is_some() && images[3].is_none();
        Ok(Sources {
            images,
            normal_scale: material.normal_texture.as_ref().and_then(|own| own.scale).unwrap_or(1.0),
            roughness,
            metal: if is_meant { metal } else { 0.0 },
            emission: (Vec3::from(material.emissive_factor) * strength * f32::from(!is_dark))
                .clamp(Vec3::ZERO, Vec3::splat(250.0)),
            ..Sources::default()
        })
    }

    fn wrap(&self, used: &Info) -> Result<[Wrap; 2], FormatError> {
        let Appearance { textures, samplers, .. } = &self.appearance;
        let sampler = entry(textures, "texture", used.index.value())?.sampler;
        let sampler = sampler.map(|index| entry(samplers, "sampler", index.value())).transpose()?;
        Ok(sampler.map_or_else(Default::default, |own| [own.wrap_s, own.wrap_t]).map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        }))
    }

    fn picture(
        &mut self,
        sources: Sources,
        accessors: &mut Accessors,
        scene: &mut MeshScene,
    ) -> Option<usize> {
        if let Some((_, known)) = self.pictures.iter().find(|(key, _)| *key == sources) {
            return *known;
        }
        let images = &self.appearance.images;
        let [colour, others @ ..] = sources.images.map(|image| {
            let uri = images.get(image?).and_then(|image| image.uri.as_deref());
            let name = uri.filter(|uri| !uri.starts_with("data:")).map_or(image?.to_string(), text::quoted);
            Some((name, accessors.image(images, image?).and_then(|bytes| Bitmap::read(&bytes))))
        });
        let [normal, channels, emission] =
            others.map(|own| own.and_then(|(name, map)| scene.optional_map(&name, map)));
        // A factor is meant for its map, and is wrong without it.
        let is_whole =
            |at: usize, map: &Option<Bitmap>| f32::from(sources.images[at].is_some() == map.is_some());
        let maps = StatedMaps {
            normal: normal.map(|map| (map, sources.normal_scale)),
            roughness: Channel { picture: channels.clone().map(|map| (map, 1)), factor: sources.roughness },
            metal: Channel {
                factor: sources.metal * is_whole(2, &channels),
                picture: channels.map(|map| (map, 2)),
            },
            emission_factor: sources.emission * is_whole(3, &emission),
            emission,
        };
        let (name, colour) =
            colour.unwrap_or_else(|| ("of a plain material".to_owned(), Ok(Bitmap::white())));
        let picture = scene.add_picture(&name, colour, sources.alpha, &maps);
        self.pictures.push((sources, picture));
        picture
    }
}

/// In the order of [`Sources::images`].
fn textures_of(material: &Material) -> [Option<Info>; 4] {
    let normal = material.normal_texture.as_ref().map(|own| Info {
        index: own.index,
        tex_coord: own.tex_coord,
        extensions: own.extensions.clone(),
        extras: None,
    });
    let channels = material.pbr_metallic_roughness.metallic_roughness_texture.clone();
    [base_colour(material).1.cloned(), normal, channels, material.emissive_texture.clone()]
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

/// The set of coordinates that a texture uses, and any `KHR_texture_transform` of them.
fn layout(used: &Info) -> (u32, Affine2) {
    let transform =
        used.extensions.as_ref().and_then(|all| all.texture_transform.clone()).unwrap_or_default();
    // The angle is anticlockwise in a picture whose second axis points down.
    let matrix = Affine2::from_scale_angle_translation(
        transform.scale.0.into(),
        -transform.rotation.0,
        transform.offset.0.into(),
    );
    (transform.tex_coord.unwrap_or(used.tex_coord), matrix)
}

/// A primitive's texture coordinates.
fn places(
    used: &Info,
    primitive: &Primitive,
    accessors: &mut Accessors,
) -> Result<Option<Vec<Vec2>>, FormatError> {
    let (set, matrix) = layout(used);
    let moved = |place| {
        Some(matrix.transform_point2(DVec2::from(place).as_vec2()))
            .filter(|at| at.is_finite())
            .unwrap_or_default()
    };
    let set = primitive.attributes.get(&Valid(Semantic::TexCoords(set)));
    set.map(|index| accessors.read(index.value(), moved)).transpose()
}
