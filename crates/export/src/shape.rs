//! Models as glTF wants them: a list of triangles for each material, all facing outward.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use burysu_formats::{FormatError, PictureFormat, write_picture, write_png8};
use burysu_geometry::{Mesh, PICTURE_SIDE, Texturing, Vertex};
use burysu_scene::{Finish, Stuff, Water};
use glam::{Vec2, Vec3, Vec4};

/// Clones share their triangles, in a glTF too.
#[derive(Clone)]
pub struct ExportMesh(pub(crate) Rc<[Part]>);

#[derive(Default)]
pub(crate) struct Part {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// Linear, with alpha. Empty if all are white and opaque.
    pub colours: Vec<Vec4>,
    /// Empty without a picture.
    pub in_picture: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
    pub material: PbrMaterial,
    pub picture: Option<EncodedImage>,
    /// For its wraps and its use of alpha.
    pub texturing: Texturing,
}

/// A material in glTF's terms.
#[derive(Clone, Copy)]
pub struct PbrMaterial {
    /// Linear, and opacity.
    pub(crate) colour: Vec4,
    pub(crate) metal: f32,
    pub(crate) roughness: f32,
    pub(crate) glows: bool,
}

impl Default for PbrMaterial {
    fn default() -> Self {
        Self { colour: Vec4::ONE, metal: 0.0, roughness: 1.0, glows: false }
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
        let colour = Vec3::from(finish.colour.linear()).extend(opacity);
        Self { colour, metal, roughness, glows: finish.stuff == Stuff::Glowing }
    }
}

impl From<Water> for PbrMaterial {
    fn from(water: Water) -> Self {
        let colour = Vec3::from(water.colour.linear()).extend(0.9);
        Self { colour, roughness: 0.1 + 0.3 * water.waves, ..Self::default() }
    }
}

/// A PNG or a JPEG file.
#[derive(Clone)]
pub struct EncodedImage(pub(crate) Vec<u8>);

impl EncodedImage {
    /// From sRGB pixels.
    pub fn opaque([width, height]: [u32; 2], pixels: &[[u8; 4]]) -> Result<Self, FormatError> {
        write_picture(PictureFormat::Jpeg(92), width, height, pixels.as_flattened(), None).map(Self)
    }

    /// From one of a [`burysu_geometry::Model`]'s pictures.
    pub fn of_model(roots: &[[u8; 4]]) -> Result<Self, FormatError> {
        let srgb: [u8; 256] = std::array::from_fn(|root| {
            let linear = (root as f32 / 255.0).powi(2);
            let level =
                if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
            (level * 255.0).round() as u8
        });
        let pixel = |&[red, green, blue, alpha]: &[u8; 4]| {
            [srgb[usize::from(red)], srgb[usize::from(green)], srgb[usize::from(blue)], alpha]
        };
        write_png8(PICTURE_SIDE, PICTURE_SIDE, Vec::from_iter(roots.iter().map(pixel)).as_flattened())
            .map(Self)
    }
}

impl ExportMesh {
    /// Leaves out unused vertices and triangles with no area.
    pub fn of(mesh: &Mesh, material: PbrMaterial, pictures: &[EncodedImage]) -> Self {
        let mut parts: BTreeMap<Texturing, (Part, HashMap<u32, u32>)> = BTreeMap::new();
        for &triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|at| mesh.vertices[at as usize]);
            let face = (b.position - a.position).as_dvec3().cross((c.position - a.position).as_dvec3());
            if face.length_squared() == 0.0 {
                continue;
            }
            let (part, numbers) = parts.entry(a.texturing).or_default();
            let is_outward = face.dot((a.normal + b.normal + c.normal).as_dvec3()) >= 0.0;
            let corners = if is_outward { [0, 1, 2] } else { [0, 2, 1] }.map(|corner| triangle[corner]);
            let corners = corners
                .map(|at| *numbers.entry(at).or_insert_with(|| part.push(&mesh.vertices[at as usize])));
            part.triangles.push(corners);
        }
        let finished = |(texturing, (mut part, _)): (Texturing, (Part, _))| {
            part.picture = texturing.picture().and_then(|index| pictures.get(index)).cloned();
            if part.picture.is_none() {
                part.in_picture.clear();
            }
            if part.colours.iter().all(|&colour| colour == Vec4::ONE) {
                part.colours.clear();
            }
            Part { material, texturing, ..part }
        };
        Self(parts.into_iter().map(finished).collect())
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
}
