//! What there is to say about a species.

use burysu_scene::Material;
use glam::Vec3;

use crate::growth::GrowthForm;
use crate::habitat::Habitat;
use crate::mesh::SHAPES;
use crate::warp::Warp;

#[derive(Clone, Copy, Debug)]
pub struct Species {
    /// Exports name its models after it.
    pub name: &'static str,
    pub habitat: &'static Habitat,
    pub share: Share,
    /// Of a well-grown plant, in metres. The habitat varies it from place to place.
    pub height: f32,
    /// The radius of what touches the ground, against its height.
    pub foot: f32,
    /// Of its leaves, or its stone.
    pub colour: Colour,
    /// The span of red, green and blue between its plants, as shares of that colour.
    pub colour_variation: Vec3,
    /// A linear albedo.
    pub bark: Vec3,
    /// How its mesh is grown, at each level of detail.
    pub form: GrowthForm,
    /// Of the random numbers that it is grown with.
    pub seed: u32,
    /// They make its other shapes from the grown one.
    pub warps: [Warp; SHAPES - 1],
    /// How many the viewport has room for, as a share of a tier's most plants.
    pub capacity: f32,
}

/// Which of its habitat's plants belong to a species.
#[derive(Clone, Copy, Debug)]
pub enum Share {
    /// Those that no other species claims. Each habitat has one such.
    Rest,
    /// Each by chance. Where two species claim a plant, the later in the table has it.
    Chance(Chance),
}

#[derive(Clone, Copy, Debug)]
pub struct Chance {
    pub amount: Amount,
    /// How much commoner it is on high ground, and rarer on low. An amount of 0 or 1 stays as it is.
    pub upland_bias: f32,
    /// It thins out from the first of these altitudes to the second, in metres above the water.
    pub ceiling: Option<[f32; 2]>,
    /// The numbers that decide. Without this, it has a stream of its own, found from its name.
    pub stream: Option<RandomStream>,
}

impl Chance {
    /// The same everywhere, from 0 to 1.
    pub const fn of(amount: f32) -> Self {
        Self { amount: Amount::Fixed(amount), upland_bias: 0.0, ceiling: None, stream: None }
    }
}

/// From 0 to 1.
#[derive(Clone, Copy, Debug)]
pub enum Amount {
    Fixed(f32),
    /// A control of the material, with its word in the console.
    Control(&'static str, fn(&Material) -> f32),
}

impl Amount {
    pub fn under(self, material: &Material) -> f32 {
        match self {
            Self::Fixed(amount) => amount,
            Self::Control(_, read) => read(material),
        }
    }
}

/// One random number for each cell: a lane, from 0 to 3, of the four that a cell and a salt hash to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomStream {
    pub salt: i32,
    pub lane: u32,
}

impl RandomStream {
    /// Adding, removing or moving another species does not change it.
    pub fn named(name: &str) -> Self {
        // Fowler, Noll and Vo's FNV-1a.
        let hash = name
            .bytes()
            .fold(0x811c_9dc5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        // The salts that are written out in shaders are all small and positive.
        Self { salt: (hash | 1 << 31).cast_signed(), lane: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Colour {
    /// So many times what the material paints for its habitat there, so that it blends into the far ground.
    Painted(Vec3),
    /// A linear albedo, whatever the material.
    Own(Vec3),
}
