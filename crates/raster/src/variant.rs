//! What the shaders are compiled for, so that a frame pays only for what it shows.

use burysu_gpu::{Tier, switches};
use burysu_world::frame::FrameUniforms;
use burysu_world::land::textures::GroundCuts;
use burysu_world::surfaces::GLOWING;
use burysu_world::{View, World};

/// One setting of the shaders' switches.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Variant {
    pub is_high: bool,
    pub has_water: bool,
    /// Whether the sea's waves have height.
    pub has_swell: bool,
    pub is_submerged: bool,
    pub is_block: bool,
    pub is_starry: bool,
    /// Whether clouds may lie before the land, and are looked up in their panorama.
    pub has_near_clouds: bool,
    /// Whether rays are marched through the clouds instead.
    pub marches_clouds: bool,
    pub has_plants: bool,
    /// Only the high tier asks.
    pub is_among_trees: bool,
    pub has_land: bool,
    pub has_layer_list: bool,
    pub cuts: GroundCuts,
    pub has_tint: bool,
    pub has_map_style: bool,
    pub has_objects: bool,
    pub has_pools: bool,
    /// Only a deferred frame asks. A forward one has a shader for each kind of object.
    pub has_mirrors: bool,
    /// How many lamps a forward frame has room for. A deferred one asks only whether there are any.
    pub lamps: usize,
}

impl Variant {
    /// Without plants, since only their renderer knows whether any are in view.
    pub fn of(world: &World, view: &View, uniforms: &FrameUniforms) -> Self {
        let FrameUniforms { frame, rings, sea, .. } = uniforms;
        let scene = world.scene();
        let is_block = rings.is_block > 0.0 && view.has_land;
        let is_beside_block = is_block && (0..2).any(|axis| frame.eye[2 * axis].abs() > rings.reach[axis]);
        let mut variant = Self {
            is_high: world.tier() == Tier::High,
            has_water: uniforms.has_water(),
            is_submerged: uniforms.has_water() && frame.eye[1] < sea.level && !is_beside_block,
            is_block,
            is_starry: uniforms.is_starry(),
            has_land: view.has_land,
            has_layer_list: uniforms.has_layer_list(),
            cuts: uniforms.cuts(view),
            has_swell: uniforms.has_swell() && world.tier() == Tier::High,
            has_tint: uniforms.has_tint(),
            has_map_style: uniforms.has_map_style(),
            has_objects: !scene.source.is_empty(),
            has_pools: !scene.materials.pools.is_empty(),
            ..Self::default()
        };
        let is_cloudy = !variant.is_submerged && view.sky.has_clouds();
        let has_near_clouds = is_cloudy && uniforms.has_near_clouds();
        variant.marches_clouds =
            variant.is_high && is_cloudy && (has_near_clouds || world.budget().always_marches);
        variant.has_near_clouds = has_near_clouds && !variant.marches_clouds;
        // Each route takes only what its shaders depend on, so that fewer edits compile them again.
        let glowing = scene.faces().filter(|(_, shading)| shading.material.kind == GLOWING).count();
        let lamps = (scene.source.lamps.len() + glowing).min(world.budget().most_lamps);
        if variant.is_forward() {
            variant.lamps = if lamps > 0 { lamps.next_power_of_two() } else { 0 };
        } else {
            variant.lamps = lamps.min(1);
            variant.has_mirrors = scene.materials.rows.iter().any(|material| material.mirrors())
                || (variant.is_high && scene.source.models().any(|model| model.has_surface_maps()));
        }
        variant
    }

    pub fn is_forward(self) -> bool {
        !(self.is_high || self.is_submerged || self.is_block || self.has_pools)
    }

    pub fn prelude(self, patch_side: u16) -> String {
        let switches = switches(&[
            ("IS_HIGH", self.is_high),
            ("HAS_WATER", self.has_water),
            ("IS_SUBMERGED", self.is_submerged),
            ("IS_BLOCK", self.is_block),
            ("IS_STARRY", self.is_starry),
            ("HAS_NEAR_CLOUDS", self.has_near_clouds),
            ("MARCHES_CLOUDS", self.marches_clouds),
            ("HAS_PLANTS", self.has_plants),
            ("IS_AMONG_TREES", self.is_among_trees),
            ("HAS_LAND", self.has_land),
            ("HAS_LAYER_LIST", self.has_layer_list),
            ("HAS_SWELL", self.has_swell),
            ("HAS_TINT", self.has_tint),
            ("HAS_MAP_STYLE", self.has_map_style),
            ("HAS_OBJECTS", self.has_objects),
            ("HAS_POOLS", self.has_pools),
        ]) + &self.cuts.prelude();
        format!("{switches} const LAMPS = {}; const PATCH_SIDE = {patch_side}u;", self.lamps)
    }
}
