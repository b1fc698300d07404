//! Where wild plants can stand. Each habitat has a grid of its own, and a cell holds one plant at most.

use burysu_scene::{Material, Plants};

use crate::mesh::LEVELS;

/// A kind of ground, and the grid whose cells its species share.
#[derive(Debug, PartialEq)]
pub struct Habitat {
    /// What audits and exports call its plants.
    pub name: &'static str,
    /// The function of the world's shaders that says how well a place suits it.
    pub rule: &'static str,
    pub nature: Nature,
    /// The habitat whose species grow in it, if it has none of its own.
    pub species_from: Option<&'static Habitat>,
    /// The side of a cell, in metres.
    pub cell: f32,
    /// How far a plant strays from the middle of its cell, in cells.
    pub jitter: f32,
    /// Whether each row of cells is shifted by up to half a cell, which hides the columns.
    pub is_staggered: bool,
    /// Sets its random numbers apart from the other habitats'. Changing it moves every plant.
    pub salt: i32,
    /// Whether the `sow` and `thin` brushes change its density.
    pub follows_brush: bool,
    /// Whether a plant that would swallow the camera is left out.
    pub avoids_camera: bool,
    pub shadows: Shadows,
    /// Game engines grow their own ground cover from the material's weights.
    pub is_exported: bool,
    /// The height or the radius of an ordinary plant, whichever is more, in metres.
    pub usual_size: f32,
    /// How far the viewport draws it, against trees.
    pub range: f32,
    /// The shares of that range at which the coarser levels of detail begin, for a plant of the usual size.
    pub level_starts: [f32; LEVELS - 1],
    /// What the low tier draws in place of each level. Each different one costs a draw for each species.
    pub low_tier_levels: [usize; LEVELS],
    /// Cells along a side of the square that is traced, and the same in the low tier. Powers of two.
    pub traced_cells: u32,
    pub traced_cells_in_low_tier: u32,
}

/// What a habitat holds, which decides where that can stand and which controls it follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nature {
    Living,
    /// It also lies on bare rock and on beaches.
    LooseStone,
    /// It is the land itself: it also stands in water, and follows the material's `crags` in place of the plants'
    /// density, size and mask.
    Bedrock,
}

/// How far from the camera a habitat's plants cast shadows in the viewport.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Shadows {
    None,
    /// Within a few tens of metres, and only in the high tier.
    Near,
    Everywhere,
}

impl Habitat {
    pub const WOODLAND: Self = Self {
        name: "trees",
        rule: "woodland",
        nature: Nature::Living,
        species_from: None,
        cell: 5.4,
        jitter: 0.38,
        is_staggered: true,
        salt: 0,
        follows_brush: true,
        avoids_camera: true,
        shadows: Shadows::Everywhere,
        is_exported: true,
        usual_size: 21.0,
        range: 1.0,
        level_starts: [0.01, 0.028, 0.08, 0.24],
        low_tier_levels: [1, 1, 2, 3, 4],
        traced_cells: 2048,
        traced_cells_in_low_tier: 1024,
    };

    /// Young trees, in the shade of the old ones and along their edges.
    pub const UNDERSTOREY: Self = Self {
        name: "saplings",
        rule: "understorey",
        species_from: Some(&Self::WOODLAND),
        cell: 3.3,
        salt: 4,
        shadows: Shadows::Near,
        is_exported: false,
        range: 0.08,
        // They share the trees' bins, so their levels must begin at the trees' distances.
        level_starts: [0.125, 0.35, 1.0, 3.0],
        traced_cells: 512,
        traced_cells_in_low_tier: 128,
        ..Self::WOODLAND
    };

    /// Its cell, jitter and salt are those of the bushes that the material paints, so each shrub stands on one.
    pub const SCRUB: Self = Self {
        name: "shrubs",
        rule: "scrub",
        cell: 7.0,
        jitter: 0.22,
        is_staggered: false,
        salt: 1,
        usual_size: 2.0,
        range: 0.3,
        level_starts: [0.025, 0.06, 0.14, 0.35],
        low_tier_levels: [1, 1, 3, 3, 3],
        traced_cells: 1024,
        traced_cells_in_low_tier: 256,
        ..Self::WOODLAND
    };

    pub const DEAD_WOOD: Self = Self {
        name: "dead wood",
        rule: "dead_wood",
        cell: 6.0,
        salt: 5,
        avoids_camera: false,
        shadows: Shadows::Near,
        is_exported: false,
        usual_size: 1.5,
        range: 0.06,
        level_starts: [0.1, 0.25, 0.5, 0.8],
        low_tier_levels: [2; LEVELS],
        traced_cells: 128,
        traced_cells_in_low_tier: 64,
        ..Self::WOODLAND
    };

    pub const HERBS: Self = Self {
        name: "ferns",
        rule: "herbs",
        cell: 0.95,
        jitter: 0.45,
        salt: 6,
        usual_size: 0.9,
        range: 0.035,
        level_starts: [0.07, 0.2, 0.4, 0.7],
        low_tier_levels: [1, 1, 2, 2, 2],
        traced_cells: 512,
        traced_cells_in_low_tier: 128,
        ..Self::DEAD_WOOD
    };

    /// Grass in the open, and litter and moss under trees.
    pub const GROUND_COVER: Self = Self {
        name: "grass",
        rule: "ground_cover",
        cell: 0.5,
        jitter: 0.4,
        salt: 3,
        // Grass stays in a clearing.
        follows_brush: false,
        shadows: Shadows::None,
        usual_size: 0.55,
        range: 0.04,
        level_starts: [0.05, 0.12, 0.27, 0.55],
        low_tier_levels: [1, 1, 2, 3, 3],
        traced_cells: 1024,
        traced_cells_in_low_tier: 128,
        ..Self::DEAD_WOOD
    };

    /// Boulders and fallen blocks, and small outcrops on steep rock.
    pub const ROCKS: Self = Self {
        name: "rocks",
        rule: "rocks",
        nature: Nature::LooseStone,
        cell: 3.2,
        jitter: 0.42,
        salt: 2,
        avoids_camera: false,
        shadows: Shadows::Near,
        usual_size: 1.6,
        range: 0.16,
        level_starts: [0.04, 0.12, 0.3, 0.6],
        low_tier_levels: [1, 2, 2, 3, 3],
        traced_cells: 512,
        traced_cells_in_low_tier: 256,
        ..Self::WOODLAND
    };

    /// Patches of scree and of pebbles.
    pub const STONES: Self = Self {
        name: "stones",
        rule: "stones",
        cell: 1.1,
        jitter: 0.45,
        salt: 7,
        is_exported: false,
        usual_size: 1.0,
        range: 0.035,
        level_starts: [0.08, 0.18, 0.36, 0.7],
        low_tier_levels: [2, 2, 2, 3, 3],
        traced_cells: 256,
        traced_cells_in_low_tier: 64,
        ..Self::ROCKS
    };

    pub const CRAGS: Self = Self {
        name: "crags",
        rule: "crag",
        nature: Nature::Bedrock,
        cell: 10.0,
        jitter: 0.42,
        salt: 8,
        follows_brush: false,
        usual_size: 20.0,
        range: 0.55,
        level_starts: [0.04, 0.12, 0.38, 0.8],
        low_tier_levels: [1, 2, 2, 3, 3],
        traced_cells: 512,
        traced_cells_in_low_tier: 256,
        ..Self::WOODLAND
    };

    /// Crags that are large enough to shape a mountain's face and its skyline.
    pub const BUTTRESSES: Self = Self {
        name: "buttresses",
        species_from: Some(&Self::CRAGS),
        cell: 42.0,
        salt: 9,
        usual_size: 80.0,
        range: 2.5,
        level_starts: [0.028, 0.088, 0.26, 0.7],
        ..Self::CRAGS
    };

    /// Those that have no species of their own.
    pub(crate) const BORROWERS: [&Self; 2] = [&Self::UNDERSTOREY, &Self::BUTTRESSES];

    /// Whether the species of that habitat grow in this one.
    pub fn takes_from(&self, other: &Self) -> bool {
        self.species_from.unwrap_or(self) == other
    }

    /// The share of its places that are taken.
    pub fn density(&self, plants: &Plants, material: &Material) -> f32 {
        match self.nature {
            Nature::Bedrock if plants.density > 0.0 => material.crags,
            _ => plants.density,
        }
    }

    /// The document's factor on the size of what it holds.
    pub fn scale(&self, plants: &Plants) -> f32 {
        if self.nature == Nature::Bedrock { 1.0 } else { plants.size }
    }

    /// No two of its plants are nearer than this, seen from above.
    pub fn spacing(&self) -> f32 {
        /// Leaves room for float32's rounding.
        const MARGIN: f32 = 0.9;
        self.cell * (1.0 - 2.0 * self.jitter) * MARGIN
    }
}
