//! One place in a layout.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DMat4, Vec3};

use crate::Error;

/// A world position and the unit normal of the surface there: six floats, which `bytemuck` can cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    /// Where the model's origin goes.
    pub position: Vec3,
    /// The normal of the triangle under the model, however the model is aligned.
    pub normal: Vec3,
}

/// Moves a baked layout: positions by the matrix, normals by its inverse transpose.
///
/// ```
/// use burysu_scatter::{Point, transform};
/// use glam::{DMat4, DVec3, Vec3};
///
/// let mut points = [Point { position: Vec3::X, normal: Vec3::new(0.6, 0.8, 0.0) }];
/// transform(&mut points, DMat4::from_scale(DVec3::new(3.0, 1.0, 1.0)))?;
/// assert_eq!(points[0].position.x, 3.0);
/// assert!(points[0].normal.y > 0.97, "a stretched slope is gentler");
/// # Ok::<(), burysu_scatter::Error>(())
/// ```
pub fn transform(points: &mut [Point], matrix: DMat4) -> Result<(), Error> {
    let for_normals = invertible_part(matrix).ok_or(Error::SingularTransform)?.inverse().transpose();
    let moved = |point: &Point| Point {
        position: matrix.transform_point3(point.position.as_dvec3()).as_vec3(),
        normal: (for_normals * point.normal.as_dvec3()).normalize_or_zero().as_vec3(),
    };
    check_finite(points.iter().copied())?;
    check_finite(points.iter().map(moved))?;
    points.iter_mut().for_each(|point| *point = moved(point));
    Ok(())
}

pub(crate) fn check_finite(mut points: impl Iterator<Item = Point>) -> Result<(), Error> {
    points
        .position(|point| !(point.position.is_finite() && point.normal.is_finite()))
        .map_or(Ok(()), |index| Err(Error::NonFinitePoint(index)))
}

/// The turn, scale and shear of an affine matrix, unless they flatten space.
pub(crate) fn invertible_part(matrix: DMat4) -> Option<DMat3> {
    let linear = DMat3::from_mat4(matrix);
    let volume_if_square = linear.x_axis.length() * linear.y_axis.length() * linear.z_axis.length();
    (matrix.is_finite() && linear.determinant().abs() > 1e-9 * volume_if_square).then_some(linear)
}

/// The gap between neighbouring float32 values of this size.
pub(crate) fn float32_step(size: f64) -> f64 {
    let size = size as f32;
    f64::from(size.next_up() - size)
}
