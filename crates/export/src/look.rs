//! What makes an export look like the scene, beyond its shapes: light, tiling ground and scenery.

use std::sync::Arc;

use burysu_scene::{Paving, Rivers, Water};
use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3};

use crate::picture::Picture;
use crate::shape::{ExportMesh, PartPictures};

/// It is empty for a target that holds only the terrain.
#[derive(Clone, Default)]
pub struct Look {
    pub lighting: Lighting,
    /// The layers, and then the details that show anywhere.
    pub tiles: Vec<GroundTile>,
    pub ground_cover: Vec<GroundCover>,
    pub roads: Vec<Road>,
    pub close_up: Option<CloseUp>,
    /// From near to far, if a backdrop was asked for.
    pub surround: Vec<SurroundRing>,
    pub sea: Option<Water>,
    pub rivers: Rivers,
}

/// Linear light, in which a radiance of 1 is a screen's white before any tone curve. The noon sun gives about 6.
#[derive(Clone, Default)]
pub struct Lighting {
    /// Radiance by longitude and latitude, twice as wide as it is high, with north in the middle. It has no sun.
    pub panorama: Vec<[f32; 3]>,
    pub to_sun: Vec3,
    /// Irradiance.
    pub sun: Vec3,
    /// The radiance of deep haze, and the share of the land's light that it takes in each metre.
    pub haze: Vec3,
    pub haze_density: f32,
    /// The share of the sun that reaches the terrain, on a square grid from corner to corner.
    pub cloud_shadows: Vec<u8>,
    pub lamps: Vec<PointLight>,
    /// For a viewer that can apply it. Nothing that is baked has it.
    pub tone: burysu_scene::Tone,
}

impl Lighting {
    pub(crate) fn panorama_sides(&self) -> [u32; 2] {
        let height = (self.panorama.len() / 2).isqrt() as u32;
        [2 * height, height]
    }
}

#[derive(Clone)]
pub struct PointLight {
    /// The user's.
    pub name: String,
    pub position: Vec3,
    /// The irradiance a metre away.
    pub intensity: Vec3,
    pub radius: f32,
}

/// A light as a colour whose brightest channel is 1, and that channel's strength.
pub(crate) fn hue_and_strength(light: Vec3) -> (Vec3, f32) {
    let strength = light.max_element();
    (if strength > 0.0 { light / strength } else { Vec3::ONE }, strength)
}

/// The three pictures of a surface.
#[derive(Clone)]
pub struct SurfacePictures {
    /// The metres that they cover, across and down.
    pub size: Vec2,
    pub colour: Picture,
    /// With green up.
    pub(crate) normal: Picture,
    /// Grey.
    pub(crate) roughness: Picture,
}

impl SurfacePictures {
    /// `relief` is a normal map with roughness in alpha. `name` begins the names of their files.
    pub fn new(name: &str, sides: [u32; 2], size: Vec2, colours: Vec<[u8; 4]>, relief: Vec<[u8; 4]>) -> Self {
        let picture = |word: &str, pixels| Picture::jpeg(Some(&format!("{name}_{word}")), sides, pixels);
        let roughness = picture("roughness", relief.iter().map(|pixel| [pixel[3]; 4]).collect());
        Self { size, colour: picture("colour", colours), normal: picture("normal", relief), roughness }
    }

    /// Of its colour, in linear light.
    pub fn mean(&self) -> Vec3 {
        self.colour.mean()
    }

    pub(crate) fn all(&self) -> [&Picture; 3] {
        [&self.colour, &self.normal, &self.roughness]
    }

    /// For a material with no metal, since the grey of its roughness would count as that too.
    pub(crate) fn of_part(&self) -> PartPictures {
        let [colour, normal, roughness_and_metal] = self.all().map(|picture| Some(picture.clone()));
        PartPictures { colour, normal, roughness_and_metal, emission: None }
    }
}

/// A material layer, or a detail such as the forest floor, which lies on the layers in places.
#[derive(Clone)]
pub struct GroundTile {
    /// It names files, so it holds nothing that the user typed.
    pub name: String,
    pub title: String,
    pub is_detail: bool,
    /// Its number among the layers, or among the details.
    pub channel: usize,
    pub pictures: SurfacePictures,
}

/// A small plant that an engine repeats round the camera.
#[derive(Clone)]
pub struct GroundCover {
    pub name: String,
    /// In metres, the finest first.
    pub levels: Vec<ExportMesh>,
    /// Metres between its places, and the share of those that it takes.
    pub spacing: f32,
    pub density: f32,
    /// Or else nearly all over.
    pub is_in_beds: bool,
    /// Or else on open turf.
    pub is_in_woods: bool,
}

#[derive(Clone)]
pub struct Road {
    /// The user's.
    pub name: String,
    pub paving: Paving,
    pub half_width: f32,
    /// The middle of its surface.
    pub line: Vec<Vec3>,
    /// The road runs down them, with a verge on either side.
    pub pictures: SurfacePictures,
}

/// The ground in front of a camera that stands on it, as a square picture from above.
#[derive(Clone)]
pub struct CloseUp {
    pub centre: Vec2,
    pub pictures: SurfacePictures,
}

/// The land round the terrain, with its colours from corner to corner.
#[derive(Clone)]
pub struct SurroundRing {
    pub field: Arc<Heightfield>,
    pub colours: Picture,
}
