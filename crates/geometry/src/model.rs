//! A shape at several levels of detail.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::{Form, Image, Mesh, PictureMaps};

/// Levels of detail, the finest first.
pub const LEVELS: usize = 4;

pub struct Model {
    pub levels: [Mesh; LEVELS],
    /// The lowest and the highest corner.
    pub bounds: [Vec3; 2],
    /// The exact shape that the triangles stand for.
    pub form: Option<Form>,
    /// The file's own, then those baked for the coarser levels.
    pub pictures: Vec<Image>,
    /// For each of the file's own. The variants of a file share them.
    pub maps: Vec<Option<Arc<PictureMaps>>>,
}

impl Model {
    pub fn of_form(form: Form) -> Self {
        Self { form: Some(form), ..Self::of_levels(std::array::from_fn(|level| form.mesh(level))) }
    }

    pub fn new(levels: [Mesh; LEVELS], pictures: Vec<Image>) -> Self {
        Self { bounds: levels[0].bounds(), levels, form: None, pictures, maps: Vec::new() }
    }

    /// The last is coarse enough to serve twice.
    pub(crate) fn of_levels([fine, middle, coarse]: [Mesh; LEVELS - 1]) -> Self {
        Self::new([fine, middle, coarse.clone(), coarse], Vec::new())
    }

    pub fn maps_of(&self, picture: usize) -> Option<&Arc<PictureMaps>> {
        self.maps.get(picture)?.as_ref()
    }

    /// Whether any of it shines, glows or has a normal map.
    pub fn has_surface_maps(&self) -> bool {
        self.maps.iter().flatten().any(|maps| maps.relief.is_some() || maps.emission.is_some())
    }

    pub fn size(&self) -> Vec3 {
        self.bounds[1] - self.bounds[0]
    }

    /// The corners of its box. Bits 0, 1 and 2 of the index pick the high side in x, y and z.
    pub fn corners(&self) -> [Vec3; 8] {
        let [low, high] = self.bounds;
        std::array::from_fn(|index| {
            Vec3::select(glam::BVec3::from([1, 2, 4].map(|bit| index & bit != 0)), high, low)
        })
    }

    /// The middle and the radius of a ball that holds it.
    pub fn ball(&self, world_from_local: &Affine3A) -> (Vec3, f32) {
        let middle = world_from_local.transform_point3(self.bounds[0].midpoint(self.bounds[1]));
        let reaches = self.corners().map(|corner| world_from_local.transform_point3(corner).distance(middle));
        (middle, reaches.into_iter().fold(0.0, f32::max))
    }

    /// The middle of its base, and the radius of what touches the ground there.
    pub fn foot(&self) -> (Vec3, f32) {
        self.levels[0].foot()
    }

    /// How many lengths of `direction` a world ray travels to each crossing of the true surface, nearest first.
    pub fn crossings(
        &self,
        world_from_local: &Affine3A,
        origin: Vec3,
        direction: Vec3,
    ) -> impl Iterator<Item = f32> {
        let local_from_world = world_from_local.as_daffine3().inverse();
        let origin = local_from_world.transform_point3(origin.as_dvec3());
        let direction = local_from_world.transform_vector3(direction.as_dvec3());
        let first = move |origin| match self.form {
            Some(form) => form.hit(origin, direction),
            None => {
                let middle = self.bounds[0].midpoint(self.bounds[1]).as_dvec3();
                let size = self.size().as_dvec3() * 1.001 + 1e-6;
                Form::Cube.hit((origin - middle) / size, direction / size)?;
                self.levels[0].hit(origin, direction)
            }
        };
        let step = 1e-5 / direction.length();
        let next = move |&before: &f64| Some(before + step + first(origin + direction * (before + step))?);
        std::iter::successors(first(origin), next).map(|travel| travel as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_shapes_agree_with_their_own_triangles() {
        let place = Affine3A::from_scale_rotation_translation(
            Vec3::new(3.0, 2.0, 5.0),
            glam::Quat::from_rotation_z(0.4),
            Vec3::X,
        );
        for form in [Form::Sphere, Form::Cube, Form::Cylinder, Form::Cone, Form::Torus, Form::Disc] {
            let exact = Model::of_form(form);
            let faceted = Model { form: None, ..Model::of_form(form) };
            let spiral = |step: f32| Vec3::new((step * 2.4).sin(), (step * 0.77).sin(), (step * 1.3).cos());
            let rays = (0..300).map(|step| {
                (spiral(step as f32).normalize() * 9.0, spiral(step as f32 * 3.1) * 1.5 + Vec3::X)
            });
            let hits = Vec::from_iter(rays.map(|(from, to)| {
                [&exact, &faceted].map(|model| model.crossings(&place, from, (to - from).normalize()).next())
            }));
            let agree =
                |hits: &&[Option<f32>; 2]| (hits[0].unwrap_or(-1.0) - hits[1].unwrap_or(-1.0)).abs() < 0.03;
            assert!(hits.iter().filter(agree).count() >= 295, "{form:?}");
            assert!((60..290).contains(&hits.iter().filter(|hits| hits[0].is_some()).count()), "{form:?}");
        }
    }
}
