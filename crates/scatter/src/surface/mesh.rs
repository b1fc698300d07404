//! Mesh parts, checked and moved into world space.

use glam::{DMat3, DMat4, DVec3, Vec3};

use crate::Error;
use crate::point::invertible_part;
use crate::triangle::Triangle;

/// Triangles in their own space, and where they stand in the world.
#[derive(Clone, Copy, Debug)]
pub struct MeshPart<'a> {
    /// Vertices in the part's own space.
    pub positions: &'a [Vec3],
    /// Indices into `positions`, anticlockwise seen from the front.
    pub triangles: &'a [[u32; 3]],
    /// Any invertible affine transform: it may be non-uniform, mirrored or sheared.
    pub world_from_local: DMat4,
    /// A value of 0 or more for each vertex, for [`crate::Density::Attribute`]. A part without it gets no points.
    pub density: Option<&'a [f32]>,
}

#[derive(Default)]
pub struct Mesh {
    vertices: Vec<DVec3>,
    corners: Vec<[u32; 3]>,
    /// For each part, the end of its triangles and the matrix that takes world normals back to its own space.
    parts: Vec<(u32, DMat3)>,
    /// One for each vertex, or empty where no part has any.
    pub density: Vec<f32>,
    pub degenerate: usize,
}

impl Mesh {
    /// The mesh and its bounds.
    pub fn new(parts: &[MeshPart]) -> Result<(Self, [DVec3; 2]), Error> {
        let vertices: usize = parts.iter().map(|part| part.positions.len()).sum();
        let triangles: usize = parts.iter().map(|part| part.triangles.len()).sum();
        u32::try_from(vertices.max(triangles)).map_err(|_| Error::SurfaceTooLarge)?;
        let mut mesh = Self::default();
        mesh.vertices.try_reserve_exact(vertices).map_err(|_| Error::SurfaceTooLarge)?;
        mesh.corners.try_reserve_exact(triangles).map_err(|_| Error::SurfaceTooLarge)?;
        if parts.iter().any(|part| part.density.is_some()) {
            mesh.density = vec![0.0; vertices];
        }
        let mut used = vec![false; vertices];
        for (number, part) in parts.iter().enumerate() {
            mesh.add(number, part, &mut used)?;
        }
        if mesh.corners.is_empty() {
            return Err(if triangles == 0 { Error::NoTriangles } else { Error::Degenerate(triangles) });
        }
        mesh.degenerate = triangles - mesh.corners.len();
        let used = mesh.vertices.iter().zip(used).filter(|&(_, used)| used);
        let bounds = used.fold([DVec3::MAX, DVec3::MIN], |[low, high], (&at, _)| [low.min(at), high.max(at)]);
        Ok((mesh, bounds))
    }

    fn add(&mut self, number: usize, part: &MeshPart, used: &mut [bool]) -> Result<(), Error> {
        let linear = invertible_part(part.world_from_local).ok_or(Error::SingularPart(number))?;
        let shift = part.world_from_local.w_axis.truncate();
        let first = self.vertices.len();
        self.vertices.extend(part.positions.iter().map(|local| linear * local.as_dvec3() + shift));
        let vertices = &self.vertices[first..];
        if let Some(vertex) = vertices.iter().position(|vertex| !vertex.as_vec3().is_finite()) {
            return Err(Error::NonFiniteVertex { part: number, vertex });
        }
        if let Some(density) = part.density {
            if density.len() != vertices.len() {
                return Err(Error::Density("attribute needs one value for each vertex"));
            }
            self.density[first..self.vertices.len()].copy_from_slice(density);
        }
        // With a mirror's winding turned back, each cross product is the inverse transpose of the local normal.
        let mirrored = linear.determinant() < 0.0;
        for &[a, b, c] in part.triangles {
            let vertex = a.max(b).max(c);
            if vertex as usize >= vertices.len() {
                return Err(Error::MissingVertex { part: number, vertex, vertices: vertices.len() });
            }
            let corners = if mirrored { [a, c, b] } else { [a, b, c] };
            if !Triangle(corners.map(|corner| vertices[corner as usize])).is_degenerate() {
                let corners = corners.map(|corner| first as u32 + corner);
                corners.iter().for_each(|&corner| used[corner as usize] = true);
                self.corners.push(corners);
            }
        }
        self.parts.push((self.triangles(), linear.transpose()));
        Ok(())
    }

    pub fn triangles(&self) -> u32 {
        self.corners.len() as u32
    }

    #[inline(always)]
    pub fn triangle(&self, index: u32) -> Triangle {
        let [a, b, c] = self.corners[index as usize];
        Triangle([self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]])
    }

    pub fn corner_densities(&self, index: u32) -> DVec3 {
        Vec3::from(self.corners[index as usize].map(|corner| self.density[corner as usize])).as_dvec3()
    }

    /// A triangle's world normal as it was in its part's own space.
    pub fn local_normal(&self, index: u32, normal: DVec3) -> DVec3 {
        let part = self.parts.partition_point(|&(end, _)| end <= index);
        (self.parts[part].1 * normal).normalize()
    }
}
