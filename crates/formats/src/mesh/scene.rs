//! A model as it was read, whatever format it came from.

use std::collections::BTreeMap;

use glam::{DMat4, DVec3, Vec2, Vec3, Vec4};
use serde::Serialize;

use super::maps::{MaterialMaps, StatedMaps};
use crate::{AlphaMode, Bitmap, FormatError};

const MOST_PICTURES: usize = 128;
const PICTURE_SIDE: u32 = 512;

/// For a part with no material, or whose picture is lost. Pure white would outshine snow.
pub(super) const GREY: Vec4 = Vec4::new(0.2, 0.2, 0.2, 1.0);

/// One glTF primitive or part of an OBJ, in its own space.
#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    pub name: String,
    pub positions: Vec<Vec3>,
    pub normals: Option<Vec<Vec3>>,
    /// The first component, for each vertex, of every custom attribute (`_DENSITY`) and colour (`COLOR_0`).
    pub attributes: BTreeMap<String, Vec<f32>>,
    /// Indices into `positions`, anticlockwise seen from the front.
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MeshInstance {
    /// An index into [`MeshScene::meshes`].
    pub mesh: usize,
    /// Shared by the instances that one glTF node or OBJ object places.
    pub node: usize,
    /// It may be mirrored, sheared or singular.
    pub world_from_local: DMat4,
}

/// A file's default scene, without skinning, morphing or animation. All its numbers are finite.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MeshScene {
    pub meshes: Vec<Mesh>,
    pub instances: Vec<MeshInstance>,
    /// One for each mesh, if they were asked for.
    pub materials: Vec<MeshMaterial>,
    /// All 512 pixels square.
    pub pictures: Vec<Bitmap>,
    /// For each of those, the larger picture and the other maps of its material, if it has any.
    pub maps: Vec<Option<MaterialMaps>>,
    /// What was left out, each a sentence for the user.
    pub warnings: Vec<String>,
    /// Why it would not look as it should: extensions and kinds of picture that are not read. Its triangles are right.
    pub unsupported: Vec<String>,
}

/// What `burysu inspect` reports: world space, with every instance counted.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct MeshSummary {
    pub triangles: u64,
    /// The lowest and the highest corner of the box round all triangles.
    pub bounds: [[f64; 3]; 2],
    pub area: f64,
}

/// How one mesh is coloured.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MeshMaterial {
    /// Linear, with alpha, for each vertex. A picture multiplies them.
    pub colours: Vec<Vec4>,
    pub texture: Option<Texture>,
    pub alpha: AlphaMode,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Texture {
    /// An index into [`MeshScene::pictures`].
    pub picture: usize,
    /// Each vertex's place in the picture, from its top left corner.
    pub places: Vec<Vec2>,
    /// Across, and down.
    pub wrap: [Wrap; 2],
}

/// What lies beyond a picture's edges.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

impl MeshScene {
    pub fn summary(&self) -> MeshSummary {
        let mut triangles = 0;
        let mut area = 0.0;
        let mut low = DVec3::MAX;
        let mut high = DVec3::MIN;
        let mut world = Vec::new();
        for instance in &self.instances {
            let mesh = &self.meshes[instance.mesh];
            world.clear();
            world.extend(
                mesh.positions.iter().map(|at| instance.world_from_local.transform_point3(at.as_dvec3())),
            );
            for corners in &mesh.triangles {
                let [a, b, c] = corners.map(|corner| world[corner as usize]);
                area += (b - a).cross(c - a).length() / 2.0;
                (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
            }
            triangles += mesh.triangles.len() as u64;
        }
        MeshSummary { triangles, bounds: [low.into(), high.into()], area }
    }

    /// Gives the picture's index. `name` is for messages, and `alpha` is how the picture's own alpha will be used.
    ///
    /// A model is still of use without a picture that is missing or damaged, so that is only a warning.
    pub(super) fn add_picture(
        &mut self,
        name: &str,
        picture: Result<Bitmap, FormatError>,
        alpha: AlphaMode,
        maps: &StatedMaps,
    ) -> Option<usize> {
        let cause = match picture {
            Ok(picture) if self.pictures.len() < MOST_PICTURES => {
                self.pictures.push(picture.squared(PICTURE_SIDE, alpha));
                self.maps.push(maps.packed(&picture, alpha));
                if MaterialMaps::fit(&mut self.maps) {
                    self.warn("It has so many large pictures that they were made smaller.".to_owned());
                }
                return Some(self.pictures.len() - 1);
            }
            Ok(_) => format!("a model may have {MOST_PICTURES} pictures"),
            Err(FormatError::MissingBuffer { cause, .. }) => cause,
            Err(FormatError::Unsupported { cause, .. }) => {
                self.unsupported.push(format!("picture {name} cannot be read: {cause}"));
                cause
            }
            Err(error) => error.to_string(),
        };
        self.warn(format!("Picture {name} was left out, so its parts are grey: {cause}"));
        None
    }

    /// A map other than the colour. Without it the model is only plainer.
    pub(super) fn optional_map(&mut self, name: &str, map: Result<Bitmap, FormatError>) -> Option<Bitmap> {
        let cause = match map {
            Ok(map) => return Some(map),
            Err(FormatError::MissingBuffer { cause, .. } | FormatError::Unsupported { cause, .. }) => cause,
            Err(error) => error.to_string(),
        };
        self.warn(format!("Map {name} was left out: {cause}"));
        None
    }

    pub(super) fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
