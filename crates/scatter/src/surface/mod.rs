//! What points stand on: numbered world-space triangles, stored for a mesh and implied for a heightfield.

mod heightfield;
mod mesh;

use glam::DVec3;
pub(crate) use heightfield::Heightfield;
pub(crate) use mesh::Mesh;
pub use mesh::MeshPart;

use crate::Error;
use crate::point::float32_step;
use crate::triangle::Triangle;

/// A checked mesh or heightfield in world space. Its normals are those of its flat triangles.
pub struct Surface<'a> {
    pub(crate) shape: SurfaceData<'a>,
    pub(crate) bounds: [DVec3; 2],
}

pub(crate) enum SurfaceData<'a> {
    Mesh(Mesh),
    Heightfield(Heightfield<'a>),
}

impl<'a> Surface<'a> {
    /// Joins parts under their world transforms, leaving out degenerate triangles.
    ///
    /// ```
    /// use burysu_scatter::{MeshPart, Surface};
    /// use glam::{DMat4, DVec3, Vec3};
    ///
    /// let surface = Surface::from_parts(&[MeshPart {
    ///     positions: &[Vec3::ZERO, Vec3::Z, Vec3::X],
    ///     triangles: &[[0, 1, 2], [0, 0, 1]],
    ///     world_from_local: DMat4::from_scale(DVec3::new(-4.0, 1.0, 2.0)),
    ///     density: None,
    /// }])?;
    /// assert_eq!((surface.triangles(), surface.degenerate_triangles()), (1, 1));
    /// # Ok::<(), burysu_scatter::Error>(())
    /// ```
    pub fn from_parts(parts: &[MeshPart]) -> Result<Self, Error> {
        let (mesh, bounds) = Mesh::new(parts)?;
        Ok(Self { shape: SurfaceData::Mesh(mesh), bounds })
    }

    /// Borrows heights that run row by row from the north (-Z), `cell` metres apart along x and z and centred on
    /// the origin. Each cell is split from its north-east to its south-west corner.
    pub fn from_heightfield(
        columns: u32,
        rows: u32,
        cell: [f64; 2],
        heights: &'a [f32],
    ) -> Result<Self, Error> {
        let (field, bounds) = Heightfield::new(columns, rows, cell.into(), heights)?;
        Ok(Self { shape: SurfaceData::Heightfield(field), bounds })
    }

    /// A heightfield whose cells are split from their north-west to their south-east corner instead. A mesh stays as
    /// it is.
    pub fn split_from_north_west(mut self) -> Self {
        if let SurfaceData::Heightfield(field) = &mut self.shape {
            field.is_split_from_north_west = true;
        }
        self
    }

    /// How many triangles points can stand on.
    pub fn triangles(&self) -> u32 {
        match &self.shape {
            SurfaceData::Mesh(mesh) => mesh.triangles(),
            SurfaceData::Heightfield(field) => field.triangles(),
        }
    }

    /// How many triangles were left out for having no area.
    pub fn degenerate_triangles(&self) -> usize {
        self.mesh().map_or(0, |mesh| mesh.degenerate)
    }

    pub(crate) fn mesh(&self) -> Option<&Mesh> {
        match &self.shape {
            SurfaceData::Mesh(mesh) => Some(mesh),
            SurfaceData::Heightfield(_) => None,
        }
    }

    #[inline(always)]
    pub(crate) fn triangle(&self, index: u32) -> Triangle {
        match &self.shape {
            SurfaceData::Mesh(mesh) => mesh.triangle(index),
            SurfaceData::Heightfield(field) => field.triangle(index),
        }
    }

    /// The widest gap between float32 coordinates anywhere on the surface.
    pub(crate) fn float32_step(&self) -> f64 {
        float32_step(self.bounds[0].abs().max(self.bounds[1].abs()).max_element())
    }
}
