//! What sets one kind of tree or bush apart from another. Lengths are in metres, and angles in degrees.

use glam::Vec3;

use crate::individual::Age;
use crate::mesh::Part;

/// As it grows in a closed stand. Other [ages](crate::Age) follow from that.
#[derive(Clone, Copy, Debug)]
pub struct Tree {
    pub trunk: Trunk,
    pub crown: Crown,
    /// The boughs, then what grows from them, and so on.
    pub orders: &'static [Order],
    pub twig: Twig,
    /// How many twigs it bears, for each square metre of its crown's surface.
    pub twig_density: f32,
    /// The chance that a bough below the crown still hangs on, dead.
    pub keeps_dead: f32,
    pub bark: Bark,
}

#[derive(Clone, Copy, Debug)]
pub struct Trunk {
    /// At breast height, as a share of the tree's height.
    pub radius: f32,
    /// How much of that height it reaches by itself.
    pub reach: f32,
    /// How much it turns aside, in radians over a metre.
    pub gnarl: f32,
    /// A bush has many. They rise from a disc of this share of the crown's radius.
    pub stems: u32,
    pub spread: f32,
}

/// The outline that branches grow out to.
#[derive(Clone, Copy, Debug)]
pub struct Crown {
    /// Both are shares of the tree's height.
    pub radius: f32,
    pub base: f32,
    /// How far up the crown it is widest.
    pub widest: f32,
    /// Above that, 1 is a cone and 2 a dome.
    pub fullness: f32,
    /// By what share one bough may fall short of it.
    pub raggedness: f32,
}

/// The branches that grow from one parent.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// So many at each step along the parent.
    pub spacing: f32,
    pub whorl: u32,
    /// From the parent, at its foot and at its tip.
    pub angle: [f32; 2],
    /// As a share of what is left of the parent. Boughs grow out to the crown's outline instead.
    pub length: f32,
    pub gnarl: f32,
    /// How far it turns upward along its length, in radians: near its foot, and near its tip.
    pub lift: [f32; 2],
    /// 1 if they lie in one level plane, and 0 if they stand all round the parent.
    pub flatness: f32,
}

/// The last shoots with their leaves, of which a tree bears thousands of copies.
#[derive(Clone, Copy, Debug)]
pub struct Twig {
    pub length: f32,
    /// As a share of that.
    pub width: f32,
    /// Side shoots, and how many each of those has for a metre.
    pub shoots: u32,
    pub subshoots: f32,
    /// How far shoots and leaves stand out of its plane, from 0 to 1.
    pub depth: f32,
    /// How far it hangs from its branch: 1 is about 45°, and below 0 it rises.
    pub hang: f32,
    pub leaf: Leaf,
}

#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    pub length: f32,
    pub width: f32,
    /// Along a shoot.
    pub spacing: f32,
    /// Its width at a quarter, a half and three quarters of its length. A needle has none.
    pub outline: Option<[f32; 3]>,
    /// Only this outer share of a shoot bears any.
    pub leafy: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Bark {
    pub part: Part,
    /// Linear albedos: of the trunk's foot, of the trunk above, and of thin branches.
    pub foot: Vec3,
    pub trunk: Vec3,
    pub branches: Vec3,
    /// The share of the height over which the first turns into the second.
    pub foot_height: f32,
}

impl Tree {
    pub(crate) fn aged(mut self, age: Age) -> Self {
        // Factors on the crown's radius and base, and on the trunk's radius and gnarl.
        let [radius, base, stoutness, gnarl] = match age {
            Age::Mature => [1.0, 1.0, 1.0, 1.0],
            Age::OpenGrown => [1.2 + 0.25 * self.crown.fullness, 0.22, 1.5, 1.2],
            Age::Young => [1.55, 0.33, 0.85, 1.6],
            Age::Stunted => [2.1, 0.2, 1.7, 4.5],
            Age::Dead => [0.8, 0.55, 0.95, 1.2],
        };
        self.crown.radius *= radius;
        self.crown.base *= base;
        self.trunk.radius *= stoutness;
        self.trunk.gnarl *= gnarl;
        if matches!(age, Age::Stunted | Age::Dead) {
            self.crown.raggedness = 0.65;
        }
        self
    }
}

impl Leaf {
    pub fn part(&self) -> Part {
        if self.outline.is_some() { Part::Leaf } else { Part::Needle }
    }
}
