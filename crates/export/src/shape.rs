//! Objects and models as other programs want them: a list of triangles for each material, all facing outward.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use burysu_geometry::{AlphaMode, Mesh, Model, Texturing, Vertex};
use burysu_scene::{Colour, Finish, ObjectId, Place, Stuff, Water};
use glam::{Vec2, Vec3, Vec4};

use crate::picture::Picture;

/// The radiance of what glows with a strength of 1, on the scale of [`crate::Lighting`].
const GLOW: f32 = 1.5;

#[derive(Clone)]
pub struct MeshObject {
    pub name: String,
    pub place: Place,
    pub shape: ExportMesh,
    pub support: Support,
    pub purpose: Purpose,
}

/// What an object rests on the ground as. Those with the same support move together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// It keeps its altitude, as water does.
    None,
    Object(ObjectId),
    /// A further terrain, whose rim is at its own height of 0.
    Terrain(ObjectId),
    /// A boolean group, by its number.
    Group(u32),
}

/// What a game makes of an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// It can be walked on.
    Solid,
    /// It is only seen.
    Scenery,
    Sea,
    Rivers,
    Lakes,
}

impl MeshObject {
    /// One whose vertices are in the scene's own space.
    pub(crate) fn in_place(name: &str, shape: ExportMesh, purpose: Purpose) -> Self {
        Self { name: name.to_owned(), place: Place::default(), shape, support: Support::None, purpose }
    }
}

/// Clones share their triangles, in a file too.
#[derive(Clone)]
pub struct ExportMesh(pub(crate) Arc<[Part]>);

#[derive(Clone, Default)]
pub(crate) struct Part {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// Linear, with alpha. Empty if all are white and opaque.
    pub colours: Vec<Vec4>,
    /// Empty if nothing needs them.
    pub in_picture: Vec<Vec2>,
    /// Of a wild plant: the share of the sky that each vertex sees, by which its colour is already shaded.
    pub openness: Vec<f32>,
    pub triangles: Vec<[u32; 3]>,
    pub material: PbrMaterial,
    pub pictures: PartPictures,
    /// For its wraps and its use of alpha.
    pub texturing: Texturing,
    /// Whether light passes through it, as through a leaf.
    pub is_thin: bool,
    /// Whether it has no underside.
    pub is_ground: bool,
}

/// A material in glTF's terms.
#[derive(Clone, Copy)]
pub struct PbrMaterial {
    /// Linear, and opacity.
    pub(crate) colour: Vec4,
    pub(crate) metal: f32,
    pub(crate) roughness: f32,
    /// Radiance, which a picture of emission multiplies.
    pub(crate) emission: Vec3,
}

impl Default for PbrMaterial {
    fn default() -> Self {
        Self { colour: Vec4::ONE, metal: 0.0, roughness: 1.0, emission: Vec3::ZERO }
    }
}

impl From<Finish> for PbrMaterial {
    fn from(finish: Finish) -> Self {
        let (opacity, metal, roughness) = match finish.stuff {
            Stuff::Matte | Stuff::Rock | Stuff::Glowing => (1.0, 0.0, 1.0),
            Stuff::Metal => (1.0, 1.0, finish.roughness),
            Stuff::Mirror => (1.0, 1.0, 0.0),
            Stuff::Glass => (0.3, 0.0, 0.0),
        };
        let colour = Vec3::from(finish.colour.linear());
        let emission = if finish.stuff == Stuff::Glowing { colour * GLOW * finish.glow } else { Vec3::ZERO };
        Self { colour: colour.extend(opacity), metal, roughness, emission }
    }
}

impl From<Water> for PbrMaterial {
    fn from(water: Water) -> Self {
        let colour = Vec3::from(water.colour.linear()).extend(0.9);
        Self { colour, roughness: 0.1 + 0.3 * water.waves, ..Self::default() }
    }
}

#[derive(Clone, Default)]
pub struct PartPictures {
    /// sRGB.
    pub(crate) colour: Option<Picture>,
    /// With green up.
    pub(crate) normal: Option<Picture>,
    /// Roughness in green, and metal in blue.
    pub(crate) roughness_and_metal: Option<Picture>,
    /// sRGB, and the radiance of its white.
    pub(crate) emission: Option<(Picture, f32)>,
}

impl From<Picture> for PartPictures {
    fn from(colour: Picture) -> Self {
        Self { colour: Some(colour), ..Self::default() }
    }
}

impl PartPictures {
    /// For each of a model's pictures. Without `with_maps`, only their colours.
    pub fn of_model(model: &Model, with_maps: bool) -> Vec<Self> {
        let levels: [u8; 256] = std::array::from_fn(|root| Colour::level_of((root as f32 / 255.0).powi(2)));
        let picture = |pixels: &[[u8; 4]], convert: &dyn Fn([u8; 4]) -> [u8; 4]| {
            let side = pixels.len().isqrt() as u32;
            Picture::png(None, [side; 2], pixels.iter().map(|&pixel| convert(pixel)).collect())
        };
        let unrooted = |[red, green, blue, alpha]: [u8; 4]| {
            [levels[usize::from(red)], levels[usize::from(green)], levels[usize::from(blue)], alpha]
        };
        let normal = |[x, y, ..]: [u8; 4]| {
            let tilt = (Vec2::new(x.into(), y.into()) - 128.0) / 127.5;
            [x, y, ((1.0 - tilt.length_squared()).max(0.0).sqrt() * 127.5 + 128.0) as u8, 255]
        };
        let of = |(index, small): (usize, &Vec<[u8; 4]>)| {
            let maps = model.maps_of(index);
            let relief = maps.filter(|_| with_maps).and_then(|maps| maps.relief.as_ref());
            let emission = maps.filter(|_| with_maps).and_then(|maps| maps.emission.as_ref());
            let is_bumpy = |pixels: &&Vec<[u8; 4]>| pixels.iter().any(|pixel| pixel[..2] != [128; 2]);
            Self {
                colour: Some(picture(maps.map_or(small, |maps| &maps.colour), &unrooted)),
                normal: relief.filter(is_bumpy).map(|pixels| picture(pixels, &normal)),
                roughness_and_metal: relief
                    .map(|pixels| picture(pixels, &|[.., rough, metal]| [255, rough, metal, 255])),
                emission: emission.map(|pixels| {
                    let opaque = |[red, green, blue, _]: [u8; 4]| unrooted([red, green, blue, 255]);
                    (picture(pixels, &opaque), GLOW * (f32::from(pixels[0][3]) / 32.0).exp2())
                }),
            }
        };
        model.pictures.iter().enumerate().map(of).collect()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Picture> {
        let emission = self.emission.as_ref().map(|(picture, _)| picture);
        [&self.colour, &self.normal, &self.roughness_and_metal].into_iter().flatten().chain(emission)
    }
}

impl ExportMesh {
    /// Leaves out unused vertices and triangles with no area.
    pub fn of(mesh: &Mesh, material: PbrMaterial, pictures: &[PartPictures]) -> Self {
        let mut parts: BTreeMap<Texturing, (Part, HashMap<u32, u32>)> = BTreeMap::new();
        for &triangle in &mesh.triangles {
            let corners = triangle.map(|at| mesh.vertices[at as usize]);
            let Some(order) = outward_order(corners.map(|own| own.position), corners.map(|own| own.normal))
            else {
                continue;
            };
            let (part, numbers) = parts.entry(corners[0].texturing).or_default();
            let corners =
                order.map(|at| *numbers.entry(triangle[at]).or_insert_with(|| part.push(&corners[at])));
            part.triangles.push(corners);
        }
        let finished = |(texturing, (mut part, _)): (Texturing, (Part, _))| {
            let pictures =
                texturing.picture().and_then(|index| pictures.get(index)).cloned().unwrap_or_default();
            if pictures.colour.is_none() {
                part.in_picture.clear();
            }
            if part.colours.iter().all(|&colour| colour == Vec4::ONE) {
                part.colours.clear();
            }
            // These multiply the maps.
            let metal = if pictures.roughness_and_metal.is_some() { 1.0 } else { material.metal };
            let emission = pictures.emission.as_ref().map_or(material.emission, |(_, own)| Vec3::splat(*own));
            Part { material: PbrMaterial { metal, emission, ..material }, texturing, pictures, ..part }
        };
        Self::of_parts(parts.into_iter().map(finished))
    }

    /// Without those that have no triangles.
    pub(crate) fn of_parts(parts: impl IntoIterator<Item = Part>) -> Self {
        Self(parts.into_iter().filter(|part| !part.triangles.is_empty()).collect())
    }

    /// A level rectangle round the origin.
    pub fn sheet(extent: Vec2, material: PbrMaterial) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)];
        let vertex = |(x, z)| Vertex::new(Vec3::new(x * extent.x, 0.0, z * extent.y), Vec3::Y, Vec3::ONE);
        Self::of(
            &Mesh { vertices: corners.map(vertex).into(), triangles: vec![[0, 2, 1], [1, 2, 3]] },
            material,
            &[],
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn triangles(&self) -> usize {
        self.0.iter().map(|part| part.triangles.len()).sum()
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.0.iter().flat_map(|part| part.positions.iter().copied())
    }

    pub(crate) fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.0.iter().flat_map(|part| part.pictures.all())
    }

    /// The same for its clones alone.
    pub(crate) fn identity(&self) -> usize {
        self.0.as_ptr().addr()
    }
}

/// The order in which a triangle's corners face the way that their normals do. `None` if it has no area.
pub(crate) fn outward_order([a, b, c]: [Vec3; 3], normals: [Vec3; 3]) -> Option<[usize; 3]> {
    let face = (b - a).as_dvec3().cross((c - a).as_dvec3());
    let is_outward = face.dot(normals.iter().sum::<Vec3>().as_dvec3()) >= 0.0;
    (face.length_squared() > 0.0).then_some(if is_outward { [0, 1, 2] } else { [0, 2, 1] })
}

/// The lowest and the highest corner.
pub(crate) fn bounds(points: impl IntoIterator<Item = Vec3>) -> [Vec3; 2] {
    points.into_iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)])
}

impl Part {
    fn push(&mut self, vertex: &Vertex) -> u32 {
        let root = Vec3::from([0, 1, 2].map(|channel| f32::from(vertex.colour[channel]))) / 255.0;
        self.positions.push(vertex.position);
        self.normals.push(vertex.normal.normalize_or(Vec3::Y));
        self.colours.push((root * root).extend(f32::from(vertex.colour[3]) / 255.0));
        self.in_picture.push(vertex.in_picture);
        self.positions.len() as u32 - 1
    }

    /// Joins its vertices, which lie in rows of so many. It faces up if columns run east and rows south.
    pub fn join_rows(&mut self, first: u32, columns: u32) {
        let corners = (first..self.positions.len() as u32 - columns)
            .filter(|at| !(at - first + 1).is_multiple_of(columns));
        self.triangles.extend(
            corners.flat_map(|at| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]]),
        );
    }

    /// Keeps the triangles whose corners pass a test, and only their vertices.
    pub fn retain(&mut self, is_kept: impl Fn([Vec3; 3]) -> bool) {
        fn pick<T: Copy>(values: &mut Vec<T>, used: &[u32]) {
            *values = used.iter().filter_map(|&at| values.get(at as usize).copied()).collect();
        }
        self.triangles.retain(|triangle| is_kept(triangle.map(|at| self.positions[at as usize])));
        let mut used = self.triangles.concat();
        used.sort_unstable();
        used.dedup();
        self.triangles.iter_mut().flatten().for_each(|at| *at = used.partition_point(|own| own < at) as u32);
        pick(&mut self.positions, &used);
        pick(&mut self.normals, &used);
        pick(&mut self.colours, &used);
        pick(&mut self.in_picture, &used);
        pick(&mut self.openness, &used);
    }

    /// Gives each vertex the mean normal of its triangles.
    pub fn smooth(&mut self) {
        self.normals = vec![Vec3::ZERO; self.positions.len()];
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|at| self.positions[at as usize]);
            triangle.iter().for_each(|&at| self.normals[at as usize] += (b - a).cross(c - a));
        }
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
    }

    /// The way to the right in its pictures, and in w the sign that turns the normal crossed with that into up.
    pub fn tangents(&self) -> Vec<Vec4> {
        let mut axes = vec![[Vec3::ZERO; 2]; self.positions.len()];
        for triangle in self.triangles.iter().filter(|_| !self.in_picture.is_empty()) {
            let [a, b, c] = triangle.map(|at| self.positions[at as usize]);
            let [start, one, other] = triangle.map(|at| self.in_picture[at as usize]);
            let (one, other) = (one - start, other - start);
            let sign = one.perp_dot(other).signum();
            for &at in triangle {
                axes[at as usize][0] += ((b - a) * other.y - (c - a) * one.y) * sign;
                axes[at as usize][1] += ((b - a) * other.x - (c - a) * one.x) * sign;
            }
        }
        let tangent = |(&normal, [right, up]): (&Vec3, [Vec3; 2])| {
            let tangent = right.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
            tangent.extend(if normal.cross(tangent).dot(up) < 0.0 { -1.0 } else { 1.0 })
        };
        self.normals.iter().zip(axes).map(tangent).collect()
    }

    pub fn mean_colour(&self) -> Vec4 {
        let sum: glam::DVec4 = self.colours.iter().map(|colour| colour.as_dvec4()).sum();
        if self.colours.is_empty() { Vec4::ONE } else { (sum / self.colours.len() as f64).as_vec4() }
    }

    /// Whether it should mirror nothing. Land and leaves are so dark that the usual sheen would turn them grey.
    pub fn is_dull(&self) -> bool {
        self.is_ground || self.is_thin || !self.openness.is_empty()
    }

    /// How its alpha is used, if the material's own is counted too.
    pub fn alpha(&self) -> AlphaMode {
        if self.material.colour.w < 1.0 { AlphaMode::Blend } else { self.texturing.alpha() }
    }
}
