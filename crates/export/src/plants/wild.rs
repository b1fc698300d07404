//! The wild species as ordinary models: cut-out leaves, tiled bark and stone, and shade in their vertices.

use std::collections::HashMap;
use std::f32::consts::PI;
use std::ops::Range;

use burysu_geometry::{AlphaMode, Texturing, Wrap, bleed};
use burysu_vegetation::{
    FIRST_FAR_LEVEL, GrownSpecies, LEVELS, PICTURE_SIDE, Part as PlantPart, PlantVertex,
};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::batch::{ModelForm, PlantModel};
use crate::look::SurfacePictures;
use crate::options::PlantDetail;
use crate::picture::{Picture, srgb};
use crate::shape::{ExportMesh, Part, PartPictures, outward_order};

/// Leaves are drawn this much too bright, since the colours of vertices can only darken them.
const HEADROOM: f32 = 1.25;
/// Under a half, or leaves would thin out in an engine's mipmaps.
pub(super) const CUT_OUT: AlphaMode = AlphaMode::Mask(0.35);

/// Which of a model's parts a triangle goes to.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Card,
    /// Bark or stone.
    Tiled,
    /// Fronds and blades, and then all else.
    Thin,
    Plain,
}

/// What all the models of one species share.
pub struct SpeciesLook<'a> {
    grown: &'a GrownSpecies,
    /// The mean albedo of its leaves or its stone.
    colour: Vec3,
    /// The albedo of snow, and how much lies on it, from 0 to 1.
    snow: (Vec3, f32),
    leaves: Option<Picture>,
    /// Its bark or its stone, and the albedo that this was baked for.
    tiled: Option<(PlantPart, SurfacePictures, Vec3)>,
}

/// The kind of bark that a species has, if any, and its palest colour.
pub fn bark_of(grown: &GrownSpecies) -> Option<(PlantPart, Vec3)> {
    let is_bark = |part: PlantPart| {
        !part.is_foliage() && !matches!(part, PlantPart::Plain | PlantPart::Stone | PlantPart::DeadWood)
    };
    let wood = grown.mesh(0, FIRST_FAR_LEVEL).vertices.iter().filter(|vertex| is_bark(vertex.part));
    wood.map(|vertex| (vertex.part, vertex.colour)).max_by(|one, other| one.1.y.total_cmp(&other.1.y))
}

/// How much of its light a vertex keeps in a renderer that has no shade within a crown.
fn shade(openness: f32) -> f32 {
    0.5 + 0.5 * openness
}

impl<'a> SpeciesLook<'a> {
    /// `surface` is its bark, as [`bark_of`] asks for it, or the land's rock.
    pub fn new(
        grown: &'a GrownSpecies,
        colour: Vec3,
        snow: (Vec3, f32),
        surface: Option<SurfacePictures>,
    ) -> Self {
        let tiled = surface.and_then(|pictures| {
            let (plant_part, albedo) =
                if grown.has_trunk() { bark_of(grown)? } else { (PlantPart::Stone, pictures.mean()) };
            Some((plant_part, pictures, albedo))
        });
        let mut look = Self { grown, colour, snow, leaves: None, tiled };
        look.leaves = look.leaf_picture();
        look
    }

    /// Its four pictures of twigs and boughs, two to a row.
    fn leaf_picture(&self) -> Option<Picture> {
        /// The albedo of the wood in them, and how leaves differ. `cut_out.wgsl` has the same.
        const SHOOT: Vec3 = Vec3::new(0.085, 0.06, 0.042);
        const VARIETY: Vec3 = Vec3::new(0.2, 0.06, -0.05);
        /// The share of the leaves that deep snow hides.
        const SNOWED: f32 = 0.4;
        let side = 2 * PICTURE_SIDE;
        let mut pixels = vec![[0; 4]; side * side];
        for (number, picture) in self.grown.twig()?.pictures.iter().enumerate() {
            let mut own = Vec::from_iter(picture.levels[0].iter().map(|texel| {
                let [bright, wood, random] =
                    [0, 1, 2].map(|at| f32::from(texel[at]) / f32::from(texel[3].max(1)));
                // Some leaves lie under others.
                let lit = 0.55 + 1.8 * ((2.0 * random).fract() - 0.5).abs();
                let leaf = self.colour * (2.0 * bright * lit) * (1.0 + (2.0 * random - 1.0) * VARIETY);
                let is_snowy = (random * 3.0).fract() < self.snow.1 * SNOWED * (1.0 - 0.7 * wood);
                srgb(if is_snowy { self.snow.0 } else { leaf.lerp(SHOOT, wood) * HEADROOM }, texel[3])
            }));
            bleed(&mut own);
            for (row, line) in own.chunks(PICTURE_SIDE).enumerate() {
                let first = (number / 2 * PICTURE_SIDE + row) * side + number % 2 * PICTURE_SIDE;
                pixels[first..][..PICTURE_SIDE].copy_from_slice(line);
            }
        }
        Some(Picture::png(Some(&format!("leaves_{}", self.grown.species.name)), [side as u32; 2], pixels))
    }

    /// Which of the species' levels of detail are written.
    pub fn levels(grown: &GrownSpecies, detail: PlantDetail) -> Range<usize> {
        // Billboards take the place of a plant's coarsest levels.
        match (grown.has_trunk(), detail) {
            (true, PlantDetail::Low) => 2..4,
            (true, _) => 2 - detail as usize..3,
            (false, PlantDetail::Low) => 2..LEVELS,
            (false, _) => 1..LEVELS,
        }
    }

    /// One individual that is about so many metres tall, at these levels.
    pub fn model(&self, individual: usize, is_bare: bool, height: f32, levels: Range<usize>) -> PlantModel {
        self.shaped_model(individual, is_bare, height, levels, |vertex| *vertex)
    }

    /// A crag of this girth, sunk by this share of its height.
    pub fn crag(
        &self,
        individual: usize,
        height: f32,
        [girth, sink]: [f32; 2],
        levels: Range<usize>,
    ) -> PlantModel {
        /// Its root is lengthened, since all its copies are sunk alike, whatever the ground round them does.
        const ROOT: f32 = 2.2;
        self.shaped_model(individual, false, height, levels, |vertex| {
            let scale = Vec3::new(girth, if vertex.position.y < 0.0 { ROOT } else { 1.0 }, girth);
            let normal = (vertex.normal / scale).normalize_or(Vec3::Y);
            PlantVertex { position: vertex.position * scale - Vec3::Y * sink, normal, ..*vertex }
        })
    }

    fn shaped_model(
        &self,
        individual: usize,
        is_bare: bool,
        height: f32,
        levels: Range<usize>,
        shape: impl Fn(&PlantVertex) -> PlantVertex,
    ) -> PlantModel {
        /// In metres. Anything lower is walked through.
        const LOWEST_TRUNK: f32 = 3.0;
        /// Against the flare of its roots.
        const TRUNK: f32 = 0.55;
        let first = levels.start;
        let levels = Vec::from_iter(levels.map(|level| {
            let mesh = self.grown.mesh(individual, level);
            self.mesh(&Vec::from_iter(mesh.vertices.iter().map(&shape)), &mesh.triangles, is_bare, height)
        }));
        let form = match self.grown.has_trunk() {
            true => ModelForm::Plant {
                trunk: if height > LOWEST_TRUNK { self.grown.species.foot * TRUNK } else { 0.0 },
                pictured: levels[usize::from(first == 0)].clone(),
            },
            false => ModelForm::Stone { snow: self.snow.1 },
        };
        PlantModel { levels, form }
    }

    fn kind_of(&self, vertex: &PlantVertex) -> Kind {
        match &self.tiled {
            _ if vertex.card.picture.is_some() && self.leaves.is_some() => Kind::Card,
            Some((plant_part, ..)) if *plant_part == vertex.part => Kind::Tiled,
            _ if vertex.part.is_foliage() => Kind::Thin,
            _ => Kind::Plain,
        }
    }

    fn mesh(
        &self,
        vertices: &[PlantVertex],
        triangles: &[[u32; 3]],
        is_bare: bool,
        height: f32,
    ) -> ExportMesh {
        let tiled =
            self.tiled.as_ref().map(|(_, pictures, _)| pictures.colour.clone().into()).unwrap_or_default();
        let mut parts = [
            Part {
                pictures: self.leaves.clone().map(PartPictures::from).unwrap_or_default(),
                texturing: Texturing::new(None, [Wrap::Clamp; 2], CUT_OUT),
                is_thin: true,
                ..Part::default()
            },
            Part { pictures: tiled, ..Part::default() },
            Part { is_thin: true, ..Part::default() },
            Part::default(),
        ];
        if let Some((PlantPart::Stone, pictures, _)) = &self.tiled {
            parts[Kind::Tiled as usize].pictures.normal = Some(pictures.normal.clone());
        }
        let mut numbers = HashMap::new();
        for triangle in triangles {
            let corners = triangle.map(|at| &vertices[at as usize]);
            let kind = self.kind_of(corners[0]);
            let positions = corners
                .map(|own| if kind == Kind::Card { own.position } else { own.solid_position(is_bare) });
            let Some(order) = outward_order(positions, corners.map(|own| own.normal)) else { continue };
            // Stone takes its picture from the side that a triangle faces, so its vertices are split between sides.
            let face = (positions[1] - positions[0]).cross(positions[2] - positions[0]);
            let side = if corners[0].part == PlantPart::Stone { face.abs().max_position() } else { 0 };
            let part = &mut parts[kind as usize];
            let own = order.map(|at| {
                *numbers.entry((triangle[at], kind as u8, side)).or_insert_with(|| {
                    let vertex = corners[at];
                    part.positions.push(positions[at]);
                    part.normals.push(vertex.normal.normalize_or(Vec3::Y));
                    part.openness.push(vertex.openness);
                    let colour = self.albedo(vertex, kind) * shade(vertex.openness);
                    part.colours.push(colour.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0));
                    part.in_picture.extend(self.place_in_picture(vertex, kind, is_bare, height, side));
                    part.positions.len() as u32 - 1
                })
            });
            part.triangles.push(own);
        }
        ExportMesh::of_parts(parts)
    }

    /// Against the picture, if its kind has one.
    fn albedo(&self, vertex: &PlantVertex, kind: Kind) -> Vec3 {
        /// Snow begins to lie where a normal rises this much, and hides what faces straight up.
        const STEEPEST_SNOW: f32 = 0.45;
        let own = vertex.colour * if vertex.is_tinted { self.colour } else { Vec3::ONE };
        match (kind, &self.tiled) {
            (Kind::Card, _) => (if vertex.is_tinted { vertex.colour } else { Vec3::ONE }) / HEADROOM,
            (Kind::Tiled, Some((.., albedo))) => own / albedo.max(Vec3::splat(1e-4)),
            _ => own.lerp(
                self.snow.0,
                ((vertex.normal.y - STEEPEST_SNOW) / (1.0 - STEEPEST_SNOW)).max(0.0) * self.snow.1,
            ),
        }
    }

    fn place_in_picture(
        &self,
        vertex: &PlantVertex,
        kind: Kind,
        is_bare: bool,
        height: f32,
        side: usize,
    ) -> Option<Vec2> {
        /// In metres. A small stone shows the rock as a block of this size would, or it would get few pixels.
        const LEAST_STONE: f32 = 5.0;
        let PlantVertex { position, normal, card, .. } = *vertex;
        match (kind, &self.tiled) {
            (Kind::Card, _) => {
                let bits = |bits: u8| UVec2::new((bits & 1).into(), (bits >> 1 & 1).into()).as_vec2();
                Some((bits(card.picture? | u8::from(is_bare)) + bits(card.corner) * 0.992 + 0.004) * 0.5)
            }
            (Kind::Tiled, Some((PlantPart::Stone, pictures, _))) => {
                let flat = [position.zy(), position.xz(), position.xy()][side] * Vec2::new(1.0, -1.0);
                Some(flat * height.max(LEAST_STONE) / pictures.size)
            }
            // Mirrored from one side of a stem to the other, which needs no seam.
            (Kind::Tiled, Some((_, pictures, _))) => {
                let round = normal.z.atan2(normal.x).abs() / PI;
                Some(Vec2::new(
                    round * 1.4,
                    -(position.y + position.xz().length() * 0.5) * height / pictures.size.y,
                ))
            }
            _ => None,
        }
    }
}
