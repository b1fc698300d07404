//! Where wild plants can stand. Each habitat has a grid of its own, and a cell holds one plant at most.

/// A kind of ground, and the grid whose cells its species share.
#[derive(Debug, PartialEq)]
pub struct Habitat {
    /// What audits and exports call its plants.
    pub name: &'static str,
    /// The function of the world's `habitats.wgsl` that says how well a place suits it.
    pub rule: &'static str,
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
    pub casts_shadows: bool,
    /// Game engines grow their own grass from the material's weights.
    pub is_exported: bool,
    /// How far the viewport draws it, against trees.
    pub range: f32,
    /// The shares of that range at which the two coarser levels of detail begin.
    pub level_starts: [f32; 2],
    /// Cells along a side of the square that is traced, and the same in the low tier. Powers of two.
    pub traced_cells: u32,
    pub traced_cells_in_low_tier: u32,
}

impl Habitat {
    pub const WOODLAND: Self = Self {
        name: "trees",
        rule: "woodland",
        cell: 6.5,
        jitter: 0.35,
        is_staggered: true,
        salt: 0,
        follows_brush: true,
        avoids_camera: true,
        casts_shadows: true,
        is_exported: true,
        range: 1.0,
        level_starts: [0.05, 0.16],
        traced_cells: 2048,
        traced_cells_in_low_tier: 1024,
    };

    /// Its cell, jitter and salt are those of the bushes that the material paints, so each shrub stands on one.
    pub const SCRUB: Self = Self {
        name: "shrubs",
        rule: "scrub",
        cell: 7.0,
        jitter: 0.22,
        is_staggered: false,
        salt: 1,
        range: 0.3,
        traced_cells: 1024,
        traced_cells_in_low_tier: 256,
        ..Self::WOODLAND
    };

    pub const SCREE: Self = Self {
        name: "rocks",
        rule: "scree",
        cell: 5.0,
        salt: 2,
        avoids_camera: false,
        range: 0.2,
        traced_cells: 512,
        traced_cells_in_low_tier: 256,
        ..Self::WOODLAND
    };

    pub const MEADOW: Self = Self {
        name: "grass",
        rule: "meadow",
        cell: 0.33,
        jitter: 0.45,
        is_staggered: true,
        salt: 3,
        // Grass stays in a clearing.
        follows_brush: false,
        avoids_camera: false,
        casts_shadows: false,
        is_exported: false,
        range: 0.02,
        level_starts: [0.15, 0.4],
        traced_cells: 512,
        traced_cells_in_low_tier: 256,
    };

    /// No two of its plants are nearer than this, seen from above.
    pub fn spacing(&self) -> f32 {
        /// Leaves room for float32's rounding.
        const MARGIN: f32 = 0.9;
        self.cell * (1.0 - 2.0 * self.jitter) * MARGIN
    }
}
