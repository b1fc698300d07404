//! The sky as a panorama, with the sun's light and the haze as numbers.

use burysu_gpu::{Wgsl, wgsl};
use glam::Vec3;

use super::strips::{Bake, STRIPS, Strip};
use crate::error::WorldError;
use crate::lighting::AIR;
use crate::view::View;
use crate::world::World;

static SKY: Wgsl = wgsl!("sky.wgsl", AIR, STRIPS);

/// Pixels along a side of the map of the clouds' shadows.
const SHADOWS_SIDE: u32 = 256;

/// Light as it is exposed for open land, on the scale of [`crate::surfaces::NOON_IRRADIANCE`].
pub struct Daylight {
    /// Radiance by longitude and latitude, twice as wide as it is high, with north in the middle. It has no sun.
    pub panorama: Vec<[f32; 3]>,
    /// Or at night to the moon.
    pub to_sun: Vec3,
    /// The irradiance of a surface that faces it, between the clouds' shadows.
    pub sun: Vec3,
    /// The radiance of deep haze, and the share of the land's light that it takes in each metre.
    pub haze: Vec3,
    pub haze_density: f32,
    /// The share of `sun` that reaches the terrain, on a square grid from corner to corner.
    pub cloud_shadows: Vec<u8>,
}

/// From where the view's camera is, or from above the ground there.
pub async fn daylight(world: &mut World, view: &View, width: u32) -> Result<Daylight, WorldError> {
    let uniforms = world.update_sky(&view.all_round().sized([width; 2]))?;
    let frame = world.bind(&uniforms)?;
    let bake = async |entry, sides| {
        let strip = Strip { sides, ..Strip::default() };
        let planes = Bake { module: &SKY, entry, planes: 3, strip }.run(world, &frame).await?;
        let pixel = |at: usize| [0, 1, 2].map(|channel| f32::from_le_bytes(planes[channel][at]).max(0.0));
        Ok::<Vec<[f32; 3]>, WorldError>((0..planes[0].len()).map(pixel).collect())
    };
    let readings = bake("read_light", [3, 1]).await?;
    let shadows = bake("bake_cloud_shadows", [SHADOWS_SIDE; 2]).await?;
    Ok(Daylight {
        panorama: bake("bake_sky", [width, width / 2]).await?,
        to_sun: uniforms.weather.to_sun.into(),
        sun: readings[0].into(),
        haze: readings[1].into(),
        haze_density: readings[2][0] * uniforms.rings.shrink,
        cloud_shadows: shadows.iter().map(|[share, ..]| (share * 255.0 + 0.5) as u8).collect(),
    })
}
