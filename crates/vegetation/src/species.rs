//! What there is to say about a species.

use burysu_scene::Material;
use glam::Vec3;

use crate::growth::GrowthForm;
use crate::habitat::Habitat;
use crate::individual::Individual;

#[derive(Clone, Copy, Debug)]
pub struct Species {
    /// Exports name its models after it.
    pub name: &'static str,
    pub habitat: &'static Habitat,
    pub share: Share,
    /// In the order of [`Age`](crate::Age), and at least one of them mature.
    pub individuals: &'static [Individual],
    /// The radius of what must be seated in the ground, against its height.
    pub foot: f32,
    /// Of its leaves in summer, or of its stone.
    pub colour: Colour,
    /// The span of red, green and blue between its plants, as shares of that colour.
    pub colour_variation: Vec3,
    /// The albedos between which its leaves turn in autumn, if it sheds them.
    pub autumn: Option<[Vec3; 2]>,
    pub form: GrowthForm,
    /// Of the random numbers that it is grown with.
    pub seed: u32,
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
    /// On ordinary ground, from 0 to 1.
    pub amount: f32,
    /// How much commoner it is on high ground, on damp ground and on slopes that face the sun. Below 0 it is rarer.
    pub upland: f32,
    pub damp: f32,
    pub sunny: f32,
    /// It keeps between these shares of crown cover overhead.
    pub shade: [f32; 2],
    /// It thins out from the first of these altitudes to the second, in metres above the water.
    pub ceiling: Option<[f32; 2]>,
    /// Most of it grows in stands about this many metres wide. With 0 it is mixed evenly.
    pub stand: f32,
    /// Factors on the amount, from spring to winter.
    pub seasons: [f32; 4],
    /// It takes its amount only from the plants that this control gives it.
    pub control: Option<Control>,
    /// The only part of a river's or a lake's edge that it grows on.
    pub waterside: Option<Waterside>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waterside {
    Banks,
    Shallows,
}

impl Chance {
    /// The same everywhere, from 0 to 1.
    pub const fn of(amount: f32) -> Self {
        Self {
            amount,
            upland: 0.0,
            damp: 0.0,
            sunny: 0.0,
            shade: [0.0, 1.0],
            ceiling: None,
            stand: 0.0,
            seasons: [1.0; 4],
            control: None,
            waterside: None,
        }
    }
}

/// A share of a habitat that the material sets. Species with the same word divide the same plants between them.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    /// In the console.
    pub word: &'static str,
    /// From 0 to 1.
    pub read: fn(&Material) -> f32,
    /// As [`Chance::upland`]. A share of 0 or 1 stays as it is.
    pub upland: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum Colour {
    /// So many times what the material paints for its habitat there, so that it blends into the far ground.
    Painted(Vec3),
    /// A linear albedo, whatever the material.
    Own(Vec3),
}
