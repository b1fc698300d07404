//! A plant's triangles, with their foot at the origin.

use burysu_geometry::{Mesh, Vertex};
use glam::{Vec3, Vec3Swizzles};

/// Levels of detail. The first is the finest.
pub const LEVELS: usize = 5;
/// A card without its leaves keeps this share of its width. `models.wgsl` has the same.
const BARE_WIDTH: f32 = 0.4;

/// What a triangle is made of. The shaders give each its own pattern, and its own answer to light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Part {
    /// Thin enough to pass much light.
    #[default]
    Leaf,
    Needle,
    /// Matte, with no pattern.
    Plain,
    Stone,
    ScalyBark,
    FurrowedBark,
    SmoothBark,
    PaperyBark,
    RingedBark,
    /// Rotting, with moss on top.
    DeadWood,
}

impl Part {
    pub fn is_foliage(self) -> bool {
        matches!(self, Self::Leaf | Self::Needle)
    }
}

/// A corner of a card: a diamond that stands for many leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CardCorner {
    /// Which of its species' [pictures](crate::Picture) is cut out of it, if any.
    pub picture: Option<u8>,
    /// Its place in that picture: one bit for each axis. With a third bit, the picture is blurred to its mean.
    pub corner: u8,
    /// Where it cannot be cut out, it moves this share of the way to the centre, and keeps its leaf area.
    pub shrink: f32,
    pub to_centre: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlantVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub part: Part,
    /// A linear albedo, or if `is_tinted`, a factor of at most 2 on the plant's own colour.
    pub colour: Vec3,
    pub is_tinted: bool,
    /// The share of the sky that the rest of the plant leaves it.
    pub openness: f32,
    /// How much it flutters in the wind, from 0 to 1.
    pub flutter: f32,
    pub card: CardCorner,
}

impl PlantVertex {
    /// Of a leaf in this factor of the plant's colour.
    pub(crate) fn tinted(part: Part, colour: Vec3) -> Self {
        Self { is_tinted: true, ..Self::coloured(part, colour) }
    }

    pub(crate) fn coloured(part: Part, colour: Vec3) -> Self {
        Self { part, colour, openness: 1.0, ..Self::default() }
    }

    pub(crate) fn at(self, position: Vec3, normal: Vec3) -> Self {
        Self { position, normal: normal.normalize_or(Vec3::Y), ..self }
    }

    /// Where it is when cards are not cut out.
    pub fn solid_position(&self, is_bare: bool) -> Vec3 {
        let kept = (1.0 - self.card.shrink) * if is_bare { BARE_WIDTH } else { 1.0 };
        self.position + self.card.to_centre * (1.0 - kept)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlantMesh {
    pub vertices: Vec<PlantVertex>,
    pub triangles: Vec<[u32; 3]>,
}

/// An upright cylinder that holds a plant however it is turned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub radius: f32,
    pub bottom: f32,
    pub top: f32,
}

impl Extent {
    pub fn with(self, point: Vec3) -> Self {
        Self {
            radius: self.radius.max(point.xz().length()),
            bottom: self.bottom.min(point.y),
            top: self.top.max(point.y),
        }
    }
}

impl PlantMesh {
    /// The red of each vertex is its openness.
    pub(crate) fn of_stone(mesh: Mesh) -> Self {
        let vertex = |own: &Vertex| PlantVertex {
            openness: (f32::from(own.colour[0]) / 255.0).powi(2),
            ..PlantVertex::tinted(Part::Stone, Vec3::ONE).at(own.position, own.normal)
        };
        Self { vertices: mesh.vertices.iter().map(vertex).collect(), triangles: mesh.triangles }
    }

    /// As an ordinary mesh, with solid cards.
    pub fn to_mesh(&self, is_bare: bool, albedo: impl Fn(&PlantVertex) -> Vec3) -> Mesh {
        let vertex = |own: &PlantVertex| Vertex::new(own.solid_position(is_bare), own.normal, albedo(own));
        Mesh { vertices: self.vertices.iter().map(vertex).collect(), triangles: self.triangles.clone() }
    }

    pub(crate) fn add(&mut self, vertex: PlantVertex) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }

    /// A polygon, as a fan about its first corner.
    pub(crate) fn fan(&mut self, corners: impl IntoIterator<Item = PlantVertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.extend((first + 2..self.vertices.len() as u32).map(|last| [first, last - 1, last]));
    }

    /// A flat polygon, whose corners are otherwise like `like`.
    pub(crate) fn facet<const CORNERS: usize>(&mut self, like: PlantVertex, corners: [Vec3; CORNERS]) {
        let normal = (corners[1] - corners[0]).cross(corners[CORNERS - 1] - corners[0]);
        self.fan(corners.map(|corner| like.at(corner, if normal.y < 0.0 { -normal } else { normal })));
    }

    /// From metres to heights of the plant.
    pub(crate) fn in_units_of(mut self, height: f32) -> Self {
        for vertex in &mut self.vertices {
            vertex.position /= height;
            vertex.card.to_centre /= height;
        }
        self
    }
}
