//! Stone as meshes: crags, boulders, and patches of loose stones.
//!
//! A stone is one unit tall, with its origin on the ground, and reaches below that so that it can be set into a
//! slope. Its beds are level, and its two sets of joints face X and Z. Every level of detail of one seed is the
//! same stone, taken only as far as its triangles allow, so all keep one outline. A vertex's colour is its openness
//! to the sky; the rock's own look is a solid material, which needs no coordinates.

mod block;
mod fractured;
pub(crate) mod kinds;
mod patch;
#[cfg(test)]
mod tests;
mod worn;

use burysu_geometry::Mesh;

pub use fractured::Fractured;
pub use patch::Patch;
pub use worn::Worn;

#[derive(Clone, Copy, Debug)]
pub struct Stone {
    pub form: StoneForm,
    /// The most triangles in each level of detail, from the finest.
    pub triangles: [usize; 5],
}

#[derive(Clone, Copy, Debug)]
pub enum StoneForm {
    Fractured(Fractured),
    Worn(Worn),
    Patch(Patch),
}

impl Stone {
    /// The individual of this seed. A level beyond the last is the last.
    pub fn grow(&self, seed: u32, level: usize) -> Mesh {
        let triangles = self.triangles[level.min(self.triangles.len() - 1)];
        match &self.form {
            StoneForm::Fractured(form) => form.grow(seed, triangles),
            StoneForm::Worn(form) => form.grow(seed, triangles),
            StoneForm::Patch(form) => form.grow(seed, triangles),
        }
    }
}
