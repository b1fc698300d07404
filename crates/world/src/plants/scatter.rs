//! How the wild plants are placed.
//!
//! A landscape has tens of millions of plants, and none is stored. Each habitat lays a grid over the land, and
//! what grows in a cell is a pure function of the cell's coordinates and the ground there, `plant_in` of
//! `scatter.wgsl`:
//!
//! ```text
//! cell  -- hash -->  a place within the cell, and some random numbers
//! place -- the material's weights, and the habitat's rule -->  a chance, a size and a colour
//! random numbers -- the shares of the habitat's species -->  a species
//! it grows if   a random number < chance × density
//! ```
//!
//! Whoever needs plants runs that function over the cells that it cares about: the rasteriser over those in view,
//! the tracer over a square round the camera, an export over the whole terrain. They agree without sharing a
//! list, and plants cost memory only while they are looked at.
//!
//! No cell looks at another, which has three consequences. An edit moves no plant outside it. A lower density
//! takes plants away and moves none, since each is compared with its own fixed number. And the least spacing
//! comes from the jitter alone, which keeps a plant away from its cell's edges.
//!
//! The rule reads the same weights that paint the ground, so trees stand on the painted woods, and can dwindle
//! into them with distance.
//!
//! A kernel is compiled for one habitat, so that it holds only that rule. Species are a table that it reads.

use burysu_gpu::{BindGroup, Gpu, Kernel, Wgsl, bind_group, uniform, vec2f, vec3f, vec4f, wgsl};
use burysu_scene::Material;
use burysu_vegetation::{Chance, Colour, Flora, Habitat, RandomStream, Share, Species};
use glam::Vec3;

use crate::frame::SITE;
use crate::view::View;

/// `shape_of`, for whatever draws a plant.
pub static SHAPE: Wgsl = wgsl!("shape.wgsl");
static HABITATS: Wgsl = wgsl!("habitats.wgsl", SITE);
/// `sink_of`.
pub static SEATING: Wgsl = wgsl!("seating.wgsl", SITE);
/// `plant_in`. A kernel that needs it comes from [`scatter_kernel`], and takes the group of [`bind_scatter`].
pub static SCATTER: Wgsl =
    wgsl!("scatter.wgsl", HABITATS, SEATING, SCATTER_PARAMS, SPECIES_PARAMS, SCATTER_BINDINGS);

bind_group! {
    /// Neither is a uniform, which leaves a kernel's third for its own values.
    struct ScatterBindings in SCATTER_BINDINGS for Kernels {
        scatter: Storage("ScatterParams"),
        species_table: Storage("array<SpeciesParams>"),
    }
}

uniform! {
    /// A [`Habitat`] under a document's settings. Its switches are 0 or 1.
    struct ScatterParams in SCATTER_PARAMS {
        cell: f32,
        jitter: f32,
        is_staggered: f32,
        salt: i32,
        follows_brush: f32,
        avoids_camera: f32,
        density: f32,
        size: f32,
    }
}

uniform! {
    /// What placing needs of a [`Species`].
    struct SpeciesParams in SPECIES_PARAMS {
        /// Its colour is the painted one times the tint, plus its own.
        tint: vec3f,
        height: f32,
        own_colour: vec3f,
        foot: f32,
        colour_variation: vec3f,
        /// Among all the flora's species.
        index: u32,
        /// Picks its random number from the four that `salt` gives.
        lane: vec4f,
        salt: i32,
        amount: f32,
        /// Its ceiling over the depth of the band in which it thins out, and that depth.
        ceiling: vec2f,
        upland_bias: f32,
        spare_0: f32,
        spare_1: vec2f,
    }
}

impl SpeciesParams {
    fn of(index: u32, species: &Species, material: &Material) -> Self {
        /// No land is high enough to bring this under 1.
        const NO_CEILING: vec2f = [2.0, 1e30];
        let chance = match species.share {
            Share::Chance(chance) => chance,
            Share::Rest => Chance::of(1.0),
        };
        let stream = chance.stream.unwrap_or_else(|| RandomStream::named(species.name));
        let (tint, own_colour) = match species.colour {
            Colour::Painted(tint) => (tint, Vec3::ZERO),
            Colour::Own(colour) => (Vec3::ZERO, colour),
        };
        Self {
            tint: tint.into(),
            height: species.height,
            own_colour: own_colour.into(),
            foot: species.foot,
            colour_variation: species.colour_variation.into(),
            index,
            lane: [0, 1, 2, 3].map(|lane| f32::from(lane == stream.lane)),
            salt: stream.salt,
            amount: chance.amount.under(material),
            ceiling: chance.ceiling.map_or(NO_CEILING, |[from, to]| [to / (to - from), to - from]),
            upland_bias: chance.upland_bias,
            ..Self::default()
        }
    }
}

/// What a module that needs [`SCATTER`] must begin with.
pub fn scatter_prelude(habitat: &Habitat) -> String {
    prelude(habitat, false)
}

fn prelude(habitat: &Habitat, is_ground_plain: bool) -> String {
    let rule = format!("fn habitat_rule(plot: Plot) -> Suitability {{ return {}(plot); }}", habitat.rule);
    burysu_gpu::switches(&[("IS_GROUND_PLAIN", is_ground_plain)]) + &rule
}

/// Like [`scatter_kernel`], but only for ground with no list of material layers and no mask for plants.
///
/// It then has no branch on a uniform alone, for which lavapipe would compile it again in every frame.
pub fn plain_scatter_kernel(wgsl: &'static Wgsl, entry: &'static str, habitat: &Habitat) -> Kernel {
    Kernel::with_prelude(wgsl, entry, prelude(habitat, true))
}

/// A kernel that places one habitat's plants.
pub fn scatter_kernel(wgsl: &'static Wgsl, entry: &'static str, habitat: &Habitat) -> Kernel {
    Kernel::with_prelude(wgsl, entry, scatter_prelude(habitat))
}

/// The group that [`SCATTER`] needs beside the frame's. `habitat` is one of the flora's.
pub fn bind_scatter(gpu: &Gpu, flora: &Flora, habitat: &Habitat, view: &View) -> BindGroup {
    let params = ScatterParams {
        cell: habitat.cell,
        jitter: habitat.jitter,
        is_staggered: habitat.is_staggered.into(),
        salt: habitat.salt,
        follows_brush: habitat.follows_brush.into(),
        avoids_camera: habitat.avoids_camera.into(),
        density: view.plants.density,
        size: view.plants.size,
    };
    let all = (0..).zip(flora.species().iter().map(|grown| &grown.species));
    let mut own = Vec::from_iter(all.filter(|(_, species)| species.habitat == habitat));
    // The species that takes the rest goes first, and the others keep their order.
    own.sort_by_key(|(_, species)| !matches!(species.share, Share::Rest));
    let table = own.iter().map(|(index, species)| SpeciesParams::of(*index, species, &view.material));
    ScatterBindings {
        scatter: &gpu.upload("scatter", &[params]),
        species_table: &gpu.upload("species", &Vec::from_iter(table)),
    }
    .bind(gpu)
}
