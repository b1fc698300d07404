//! Everything that stands on the land, as the renderers take it. Lengths are the scene's own metres.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use burysu_geometry::Model;
use burysu_scene::{Boolean, Finish, Lamp, Material, Stuff, Water};
use burysu_terrain::Heightfield;
use glam::{Affine3A, Vec3, Vec4};

use crate::Land;

/// The irradiance of the noon sun, and the radiance of snow under it, as the meter exposes them.
pub(crate) const NOON: f32 = 6.0;
pub(crate) const SNOW: f32 = 1.5;
/// A code has five bits to say which pool it is; any more look like the last.
pub(crate) const MOST_POOLS: usize = 32;

/// Something large, which equals only itself.
pub struct Shared<T>(Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Shared<T> {}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Rc::as_ptr(&self.0).hash(hasher);
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Cast {
    pub props: Vec<Prop>,
    pub crowds: Vec<Crowd>,
    pub lamps: Vec<(Vec3, Lamp)>,
    /// Plant density as it was painted, from -1 to 1.
    pub tending: Option<Shared<Heightfield>>,
}

impl Cast {
    pub(crate) fn is_empty(&self) -> bool {
        self.props.is_empty() && self.crowds.is_empty() && self.lamps.is_empty()
    }
}

/// One object.
#[derive(Clone, PartialEq)]
pub struct Prop {
    pub model: Shared<Model>,
    pub world_from_local: Affine3A,
    pub look: Look,
    pub boolean: Boolean,
}

#[derive(Clone, PartialEq)]
pub enum Look {
    Finish(Finish),
    Pool(Water),
    /// A further terrain, with its material and the dip of its beds.
    Land(Shared<Land>, Box<Material>, f32),
}

impl Look {
    /// Its tint, and its code in `kinds.wgsl`. `pool` is its number among the pools, if it is one.
    pub(crate) fn dress(&self, pool: usize) -> Vec4 {
        let (tint, kind, detail) = match self {
            Self::Land(..) => (Vec3::ONE, 3, 2.0),
            Self::Pool(_) => (Vec3::ONE, 7, pool.min(MOST_POOLS - 1) as f32),
            Self::Finish(finish) => {
                let (kind, detail) = match finish.stuff {
                    Stuff::Matte => (3, 0.0),
                    Stuff::Rock => (3, 1.0),
                    Stuff::Metal => (4, finish.roughness * 31.0),
                    Stuff::Mirror => (4, 0.0),
                    Stuff::Glass => (5, 0.0),
                    Stuff::Glowing => (6, (finish.glow.log2() + 2.0) * 3.0),
                };
                (finish.colour.linear().into(), kind, detail)
            }
        };
        tint.extend((kind * 32) as f32 + detail.round())
    }
}

/// Many copies of one model.
#[derive(Clone, PartialEq)]
pub struct Crowd {
    pub model: Shared<Model>,
    pub members: Shared<Vec<Member>>,
    /// Whether they stand on the main terrain, and must follow it where it is drawn coarsely.
    pub is_on_land: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Member {
    /// Of the model's origin.
    pub position: Vec3,
    pub scale: f32,
    /// The vector part of a unit quaternion whose scalar is not negative.
    pub turn: Vec3,
    /// From -1 to 1.
    pub hue: f32,
}
