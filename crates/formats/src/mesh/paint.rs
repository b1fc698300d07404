//! A glTF's base colours: factors, vertex colours and pictures.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::accessor::Accessors;
use super::json::{Primitive, Root};
use super::{Mesh, MeshScene, entry};
use crate::FormatError;
use crate::bitmap::Bitmap;

const MOST_PICTURES: usize = 32;
const PICTURE_SIDE: u32 = 512;

/// How one mesh is coloured.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Paint {
    /// Linear, for each vertex. A picture multiplies them.
    pub colours: Vec<Vec3>,
    /// An index into [`MeshScene::pictures`], and each vertex's place in that picture.
    pub picture: Option<(usize, Vec<Vec2>)>,
    /// Whether the picture's transparent parts are holes.
    pub is_cut_out: bool,
}

/// Reads each picture once.
#[derive(Default)]
pub(super) struct Painter {
    pictures: BTreeMap<usize, Option<usize>>,
}

impl Painter {
    pub fn paint(
        &mut self,
        root: &Root,
        (primitive, mesh): (&Primitive, &Mesh),
        accessors: &mut Accessors,
        scene: &mut MeshScene,
    ) -> Result<Paint, FormatError> {
        let material =
            primitive.material.map(|index| entry(&root.materials, "material", index)).transpose()?;
        let pbr = material.map(|material| &material.pbr_metallic_roughness);
        let own = primitive.attributes.get("COLOR_0");
        // glTF's own default, pure white, would outshine snow.
        let plain = if material.is_some() || own.is_some() { 1.0 } else { 0.2 };
        let factor = Vec3::from_slice(&pbr.and_then(|pbr| pbr.base_color_factor).unwrap_or([plain; 4]));
        let tinted = |colour: Vec3| (colour * factor).clamp(Vec3::ZERO, Vec3::ONE);
        accessors.spend::<Vec3>(mesh.positions.len())?;
        let colours = match own {
            Some(&index) => accessors.read(index, |colour| tinted(DVec3::from(colour).as_vec3()))?,
            None => vec![tinted(Vec3::ONE); mesh.positions.len()],
        };
        let is_cut_out =
            material.and_then(|material| material.alpha_mode.as_deref()).is_some_and(|mode| mode != "OPAQUE");
        let mut paint = Paint { colours, picture: None, is_cut_out };
        if let Some(texture) = pbr.and_then(|pbr| pbr.base_color_texture.as_ref())
            && let Some(&places) = primitive.attributes.get(&format!("TEXCOORD_{}", texture.tex_coord))
            && let Some(image) = entry(&root.textures, "texture", texture.index)?.source
            && let Some(picture) = self.picture(image, accessors, scene)
        {
            let mut places = accessors.read(places, |place| DVec2::from(place).as_vec2())?;
            places.resize(mesh.positions.len(), Vec2::ZERO);
            paint.picture = Some((picture, places));
        }
        Ok(paint)
    }

    /// A model is still of use without its pictures, so a bad one is only a warning.
    fn picture(&mut self, image: usize, accessors: &mut Accessors, scene: &mut MeshScene) -> Option<usize> {
        *self.pictures.entry(image).or_insert_with(|| {
            let read = match scene.pictures.len() {
                MOST_PICTURES.. => {
                    Err(FormatError::Unclear(format!("a model may have {MOST_PICTURES} pictures")))
                }
                _ => accessors.image(image).and_then(|bytes| Bitmap::read(&bytes)),
            };
            match read {
                Ok(picture) => scene.pictures.push(picture.squared(PICTURE_SIDE)),
                Err(error) => {
                    scene.warnings.push(format!("Picture {image} was left out: {error}"));
                    return None;
                }
            }
            Some(scene.pictures.len() - 1)
        })
    }
}
