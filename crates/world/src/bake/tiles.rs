//! Pictures of surfaces from near by: tiling ones of the ground, of roads and of bark, and one of a single place.

use burysu_gpu::{Wgsl, wgsl};
use burysu_scene::Paving;
use burysu_vegetation::Part;
use glam::{Vec2, Vec3};

use super::strips::{Bake, STRIPS, Strip};
use crate::error::WorldError;
use crate::lighting::LAND_LIGHT;
use crate::plants::parts::{PARTS, number_of};
use crate::view::View;
use crate::world::World;

static TILES: Wgsl = wgsl!("tiles.wgsl", LAND_LIGHT, PARTS, STRIPS);

/// What lies on the layers in places, and has a look of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    ForestFloor,
    Sand,
    Snow,
    Gravel,
}

impl Detail {
    /// In the order of their channels.
    pub const ALL: [Self; 4] = [Self::ForestFloor, Self::Sand, Self::Snow, Self::Gravel];
}

#[derive(Clone, Copy)]
pub enum TileSubject {
    /// By its channel in a splat map.
    Layer(usize),
    Detail(Detail),
    /// It runs down the picture, with so much verge on either side. It repeats only along its length.
    Road {
        paving: Paving,
        half_width: f32,
        verge: f32,
    },
    /// With its mean albedo.
    Bark(Part, Vec3),
}

pub struct SurfacePicture {
    pub sides: [u32; 2],
    /// The metres that it covers, across and down.
    pub size: Vec2,
    /// sRGB, and 255.
    pub colours: Vec<[u8; 4]>,
    /// A normal map with green up, and roughness in alpha.
    pub relief: Vec<[u8; 4]>,
}

/// As `tiles.wgsl` tells them from the layers.
const FIRST_DETAIL: u32 = 100;

/// A picture that repeats without a seam.
pub async fn tile(
    world: &mut World,
    view: &View,
    subject: TileSubject,
    side: u32,
) -> Result<SurfacePicture, WorldError> {
    /// In metres, for rock, soil, cover and cap, and for the details. Their swatches fit nearly a whole number of times.
    const LAYER_SIZES: [f32; 4] = [20.0, 5.1, 6.5, 10.0];
    const DETAIL_SIZES: [f32; 4] = [7.2, 5.2, 10.0, 6.2];
    const ROAD_LENGTH: f32 = 17.0;
    const BARK_SIZE: Vec2 = Vec2::new(0.6, 1.5);
    let (entry, size, subject, colour) = match subject {
        TileSubject::Layer(channel) => {
            let pictured = world.scene().source.material_layers.picture_size(channel);
            let usual = Vec2::splat(*LAYER_SIZES.get(channel).unwrap_or(&LAYER_SIZES[1]));
            let entry = if channel == 0 && pictured.is_none() { "bake_rock" } else { "bake_ground" };
            (entry, pictured.unwrap_or(usual), channel as u32, Vec3::ZERO)
        }
        TileSubject::Detail(detail) => (
            "bake_ground",
            Vec2::splat(DETAIL_SIZES[detail as usize]),
            FIRST_DETAIL + detail as u32,
            Vec3::ZERO,
        ),
        TileSubject::Road { paving, half_width, verge } => (
            "bake_road",
            Vec2::new(2.0 * (half_width + verge), ROAD_LENGTH),
            paving as u32,
            Vec3::splat(half_width),
        ),
        TileSubject::Bark(part, albedo) => ("bake_bark", BARK_SIZE, number_of(part), albedo),
    };
    let strip =
        Strip { sides: [side; 2], extent: size.into(), subject, colour: colour.into(), ..Strip::default() };
    surface_picture(world, view, entry, strip).await
}

/// The ground from above as the viewport shades it, in a square round `centre`. Its normals are against the heights'.
pub async fn close_up(
    world: &mut World,
    view: &View,
    centre: Vec2,
    size: f32,
    side: u32,
) -> Result<SurfacePicture, WorldError> {
    let strip = Strip { sides: [side; 2], centre: centre.into(), extent: [size; 2], ..Strip::default() };
    // Woods have a floor only where a picture would draw their trees.
    surface_picture(world, &view.sized([1920, 1080]), "bake_close_up", strip).await
}

async fn surface_picture(
    world: &mut World,
    view: &View,
    entry: &'static str,
    strip: Strip,
) -> Result<SurfacePicture, WorldError> {
    world.use_swatches(strip.sides[0].clamp(256, 512).next_power_of_two());
    let bake = Bake { module: &TILES, entry, planes: 2, strip };
    let mut planes = bake.run(world, &world.bind_ground(view)?).await?.into_iter();
    let mut next = || planes.next().unwrap_or_default();
    Ok(SurfacePicture { sides: strip.sides, size: strip.extent.into(), colours: next(), relief: next() })
}
