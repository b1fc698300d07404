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
//! it grows if   a random number < chance × density,   and it touches nothing of the user's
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
//! One kernel serves every habitat, since the material is most of it and takes long to compile. Species are a table
//! that it reads.

use std::collections::BTreeMap;
use std::rc::Rc;

use burysu_gpu::{BindGroup, Gpu, Kernel, Wgsl, bind_group, constants, uniform, vec2f, vec3f, wgsl};
use burysu_scene::{Kinds, Season, SpeciesName, direction};
use burysu_vegetation::{Age, Chance, Colour, Flora, GrownSpecies, Habitat, Nature, Share, Waterside};
use glam::{Vec3, Vec3Swizzles};

use super::parts::POSED;
use crate::frame::SITE;
use crate::land::textures::GroundCuts;
use crate::obstacles::{CLEARANCE, Obstacles};
use crate::view::View;
use crate::world::World;

static PLOT: Wgsl = wgsl!("plot.wgsl", SITE, AGES);
static HABITATS: Wgsl = wgsl!("habitats.wgsl", PLOT);
static STONE_HABITATS: Wgsl =
    wgsl!("stone_habitats.wgsl", HABITATS, SCATTER_PARAMS, SPECIES_PARAMS, SCATTER_BINDINGS);
static SPECIES: Wgsl =
    wgsl!("species.wgsl", HABITATS, STONE_HABITATS, SCATTER_PARAMS, SPECIES_PARAMS, SCATTER_BINDINGS);
/// `sink_of`.
pub static SEATING: Wgsl = wgsl!("seating.wgsl", SITE);
/// `plant_in`. A kernel that needs it comes from [`scatter_kernel`], and takes the group of [`bind_scatter`].
pub static SCATTER: Wgsl = wgsl!("scatter.wgsl", SPECIES, SEATING, POSED, CLEARANCE);

/// A wind that carries the clouds at this many metres a second is a fresh breeze among the plants.
const FRESH_BREEZE: f32 = 60.0;
const STRONGEST_WIND: f32 = 2.5;

constants! {
    in AGES {
        MATURE = 0,
        OPEN_GROWN = 1,
        YOUNG = 2,
        STUNTED = 3,
        DEAD = 4,
    }
}
const _: () = assert!(matches!(
    [Age::Mature as u32, Age::OpenGrown as u32, Age::Young as u32, Age::Stunted as u32, Age::Dead as u32],
    [MATURE, OPEN_GROWN, YOUNG, STUNTED, DEAD]
));

bind_group! {
    /// None is a uniform, which leaves a kernel's third for its own values.
    struct ScatterBindings in SCATTER_BINDINGS for Kernels {
        scatter: Storage("ScatterParams"),
        species_table: Storage("array<SpeciesParams>"),
        /// Each model's height in metres, and against that its crown's base, its crown's radius and its whole reach.
        model_table: Storage("array<vec4f>"),
        solid_tree: Unfiltered,
        stem_tree: Unfiltered,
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
        /// Downwind, and 1 long in a fresh breeze.
        wind: vec2f,
        seconds: f32,
        /// Its place among the flora's habitats.
        habitat: u32,
        is_stone: f32,
        is_bedrock: f32,
        /// The bits of the names of all its species.
        names: u32,
        has_obstacles: f32,
    }
}

uniform! {
    /// What placing needs of a species in one season.
    struct SpeciesParams in SPECIES_PARAMS {
        /// Its colour is the painted one times the tint, plus its own.
        tint: vec3f,
        foot: f32,
        own_colour: vec3f,
        /// Among all the flora's species.
        index: u32,
        colour_variation: vec3f,
        first_model: u32,
        /// How far its leaves have turned to these colours, and the share of its plants that have shed them.
        autumn_from: vec3f,
        turned: f32,
        autumn_to: vec3f,
        bare: f32,
        /// Towards high ground, damp ground and the sun.
        bias: vec3f,
        amount: f32,
        /// Its ceiling over the depth of the band in which it thins out, and that depth.
        ceiling: vec2f,
        shade: vec2f,
        stand: f32,
        salt: i32,
        /// Where the individuals of each age end, in four bits each.
        age_ends: u32,
        control: f32,
        control_upland: f32,
        control_salt: i32,
        /// The bit of its name, or 0 if it cannot be named.
        name: u32,
        /// How much of a share that the user gave it is taken in this season.
        in_season: f32,
        /// 1 in x if it keeps to the banks of fresh water, and in y if to its shallows.
        waterside: vec2f,
        spare: vec2f,
    }
}

impl SpeciesParams {
    fn of(index: u32, GrownSpecies { species, models, .. }: &GrownSpecies, view: &View) -> Self {
        /// No land is high enough to bring this under 1.
        const NO_CEILING: vec2f = [2.0, 1e30];
        /// Against summer's.
        const NEW_LEAVES: Vec3 = Vec3::new(1.6, 1.4, 1.0);
        const BARE_IN_AUTUMN: f32 = 0.05;
        let chance = match species.share {
            Share::Chance(chance) => chance,
            Share::Rest => Chance::of(1.0),
        };
        let season = view.plants.season;
        let autumn = species.autumn.filter(|_| view.material.sheds_leaves());
        let freshness = if season == Season::Spring && autumn.is_some() { NEW_LEAVES } else { Vec3::ONE };
        let (tint, own_colour) = match species.colour {
            Colour::Painted(tint) => (tint, Vec3::ZERO),
            Colour::Own(colour) => (Vec3::ZERO, colour),
        };
        let [turned, bare] = match season {
            Season::Autumn if autumn.is_some() => [1.0, BARE_IN_AUTUMN],
            Season::Winter if autumn.is_some() => [1.0, 1.0],
            _ => [0.0, 0.0],
        };
        let [autumn_from, autumn_to] = autumn.unwrap_or_default().map(Vec3::into);
        let end_of = |age: u32| species.individuals.iter().filter(|one| one.age as u32 <= age).count() as u32;
        Self {
            tint: (tint * freshness).into(),
            foot: species.foot,
            own_colour: (own_colour * freshness).into(),
            index,
            colour_variation: species.colour_variation.into(),
            first_model: models.start as u32,
            autumn_from,
            turned,
            autumn_to,
            bare,
            bias: [chance.upland, chance.damp, chance.sunny],
            amount: chance.amount * chance.seasons[season as usize],
            ceiling: chance.ceiling.map_or(NO_CEILING, |[from, to]| [to / (to - from), to - from]),
            shade: chance.shade,
            stand: chance.stand,
            salt: salt_of(species.name),
            age_ends: (MATURE..=DEAD).map(|age| end_of(age) << (4 * age)).sum(),
            control: chance.control.map_or(1.0, |control| (control.read)(&view.material)),
            control_upland: chance.control.map_or(0.0, |control| control.upland),
            control_salt: chance.control.map_or(0, |control| salt_of(control.word)),
            name: name_bit(species.name),
            in_season: chance.seasons[season as usize],
            waterside: [Waterside::Banks, Waterside::Shallows]
                .map(|own| f32::from(chance.waterside == Some(own))),
            spare: [0.0; 2],
        }
    }
}

fn name_bit(name: &str) -> u32 {
    let known = SpeciesName::all().into_iter().find(|known| known.word() == name);
    known.map_or(0, |known| 1 << known.number())
}

/// Adding, removing or moving another species does not change it.
fn salt_of(name: &str) -> i32 {
    // Fowler, Noll and Vo's FNV-1a.
    let hash =
        name.bytes().fold(0x811c_9dc5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    // The salts that are written out in shaders are all small and positive.
    (hash | 1 << 31).cast_signed()
}

/// Whether any plant of a species can stand in this view. No other needs to be grown.
pub fn can_grow(grown: &GrownSpecies, view: &View) -> bool {
    let params = SpeciesParams::of(0, grown, view);
    let has_place = view.has_fresh_water || params.waterside == [0.0; 2];
    (params.amount * params.control > 0.0 && has_place) || params.name & view.named_species != 0
}

/// What a module that needs [`SCATTER`] must begin with.
pub fn scatter_prelude(flora: &Flora, cuts: GroundCuts) -> String {
    // A rule that serves several habitats is called once, since each call is compiled apart.
    let mut served = BTreeMap::<&str, String>::new();
    for (index, habitat) in flora.habitats().into_iter().enumerate() {
        *served.entry(habitat.rule).or_default() += &format!("{index}u,");
    }
    let cases = String::from_iter(
        served.iter().map(|(rule, case)| format!("case {case} {{ return {rule}(plot); }}")),
    );
    let switch = cuts.prelude();
    format!(
        "{switch} fn habitat_rule(plot: Plot) -> Suitability {{
            switch scatter.habitat {{ {cases} default {{ return Suitability(); }} }}
        }}"
    )
}

/// A kernel that places the plants of any of a world's habitats.
pub fn scatter_kernel(world: &World, wgsl: &'static Wgsl, entry: &'static str) -> Rc<Kernel> {
    world.kernels().get(wgsl, entry, &scatter_prelude(world.flora(), world.cuts()))
}

/// The group that [`SCATTER`] needs beside the frame's. `habitat` is one of the flora's.
pub fn bind_scatter(
    gpu: &Gpu,
    flora: &Flora,
    habitat: &Habitat,
    view: &View,
    obstacles: &Obstacles,
) -> BindGroup {
    let lives_here =
        |grown: &GrownSpecies| habitat.takes_from(grown.species.habitat) && can_grow(grown, view);
    let mut own = Vec::from_iter((0..).zip(flora.species()).filter(|(_, grown)| lives_here(grown)));
    // The species that takes the rest goes first, and the others keep their order.
    own.sort_by_key(|(_, grown)| !matches!(grown.species.share, Share::Rest));
    let table = Vec::from_iter(own.iter().map(|(index, grown)| SpeciesParams::of(*index, grown, view)));
    let wind = (view.sky.wind_speed / FRESH_BREEZE).min(STRONGEST_WIND);
    let params = ScatterParams {
        cell: habitat.cell,
        jitter: habitat.jitter,
        is_staggered: habitat.is_staggered.into(),
        salt: habitat.salt,
        follows_brush: habitat.follows_brush.into(),
        avoids_camera: habitat.avoids_camera.into(),
        density: habitat.density(&view.plants, &view.material),
        size: habitat.scale(&view.plants),
        wind: (-direction(view.sky.wind_direction, 0.0).xz() * wind).into(),
        seconds: view.seconds,
        habitat: flora.habitats().iter().take_while(|other| **other != habitat).count() as u32,
        is_stone: (habitat.nature != Nature::Living).into(),
        is_bedrock: (habitat.nature == Nature::Bedrock).into(),
        names: table.iter().map(|species| species.name).sum(),
        has_obstacles: (!obstacles.is_empty()).into(),
    };
    let models = flora.species().iter().flat_map(|grown| {
        // Measuring a model grows it.
        let is_measured = !obstacles.is_empty() && lives_here(grown);
        grown.species.individuals.iter().enumerate().map(move |(index, individual)| {
            let [base, radius] = grown.crown(index);
            [individual.height, base, radius, if is_measured { grown.extent(index).radius } else { 0.0 }]
        })
    });
    ScatterBindings {
        scatter: &gpu.upload("scatter", &[params]),
        species_table: &gpu.upload("species", &table),
        model_table: &gpu.upload("models", &Vec::from_iter(models)),
        solid_tree: obstacles.solid_tree(gpu),
        stem_tree: obstacles.stem_tree(gpu),
    }
    .bind(gpu)
}
