//! The weather as shaders read it, and the meter that turns it into exposed light.

use burysu_gpu::{Wgsl, uniform, vec2f, vec3f, wgsl};
use burysu_scene::{Sky, direction};
use glam::{Vec3, Vec3Swizzles};

use super::tables::{Air, MEDIUM, Observer};

pub(crate) static AIR_LIGHT: Wgsl = wgsl!("air_light.wgsl", MEDIUM, WEATHER, LIGHT);
pub(crate) static CELESTIAL: Wgsl = wgsl!("celestial.wgsl", AIR_LIGHT);
pub(super) static METER: Wgsl = wgsl!("meter.wgsl", AIR_LIGHT);

/// With the sun lower than this, in degrees, the moon lights the scene.
const NIGHTFALL: f32 = -7.0;
/// How the dark-adapted eye sees moonlight.
const MOONLIGHT: Vec3 = Vec3::new(0.125, 0.15, 0.2);
/// The cloud base clears the summit by this many metres, and by this share of a cloud's width.
const CLOUD_CLEARANCE: f32 = 350.0;
const CLOUD_CLEARANCE_SHARE: f32 = 0.2;
/// The coverage from which clouds close into a deck that shuts the sun out.
const OVERCAST_FROM: f32 = 0.6;

uniform! {
    /// A sky over a given land. Lengths are in metres; densities are extinction for each kilometre.
    pub struct Weather in WEATHER {
        /// Towards the sun, or at night the moon.
        to_sun: vec3f,
        is_night: f32,
        sun_tint: vec3f,
        exposure: f32,
        /// Tints all light.
        grade: vec3f,
        stars: f32,
        horizon_tint: vec3f,
        air: f32,
        zenith_tint: vec3f,
        aerosol: f32,
        fog_colour: vec3f,
        fog: f32,
        sun_bearing: vec2f,
        /// The lowest ground or water in view, and the summit.
        low: f32,
        high: f32,
        mist: f32,
        mist_height: f32,
        /// The altitude that the haze thins upward from.
        haze_floor: f32,
        cloud_base: f32,
        cloud_scale: f32,
        /// The level of the cloud map above which there is cloud.
        cloud_threshold: f32,
        cloud_softness: f32,
        /// The share of skylight that comes from clouds.
        clouded: f32,
        /// How far the sun is shut out altogether.
        overcast: f32,
        cirrus: f32,
        spare: vec2f,
    }
}

uniform! {
    /// Exposed light, as the meter writes it: irradiance for the sun, radiance for the rest.
    struct Light in LIGHT {
        sun_low: vec3f,
        spare_0: f32,
        sun_high: vec3f,
        spare_1: f32,
        sun_cloud: vec3f,
        spare_2: f32,
        sun_cirrus: vec3f,
        spare_3: f32,
        sun_haze: vec3f,
        spare_4: f32,
        /// What has scattered more than once, and comes from all round.
        glow: vec3f,
        spare_5: f32,
        /// The mean of the sky above the clouds, and below them.
        clear_ambient: vec3f,
        spare_6: f32,
        ambient: vec3f,
        spare_7: f32,
        /// What a wall that faces the sun's bearing gets on top of its half of `ambient`.
        ambient_sunward: vec3f,
        spare_8: f32,
        /// Turns the sky view's values into exposed radiance.
        sky_gain: vec3f,
        spare_9: f32,
        /// How far the view's own meter has scaled all of this. The clouds' panorama is lit without it.
        view_gain: vec3f,
        spare_10: f32,
    }
}

impl Weather {
    /// `low` and `high` span the land that stands out of the water.
    pub fn of(sky: &Sky, (low, high): (f32, f32)) -> Self {
        let is_night = sky.sun_elevation < NIGHTFALL;
        let elevation = if is_night { sky.moon_elevation } else { sky.sun_elevation };
        let coverage = sky.cloud_coverage;
        // Stars come out between 4° and 8° after sunset, or where there is hardly any air.
        let stars = (-sky.sun_elevation / 4.0 - 1.0).max(0.5 - sky.air * 10.0).clamp(0.0, 1.0);
        Self {
            to_sun: direction(sky.sun_azimuth, elevation).into(),
            is_night: is_night.into(),
            sun_tint: (Vec3::from(sky.sun_colour.linear()) * sky.sun_brightness).into(),
            exposure: sky.exposure.exp2(),
            grade: if is_night { MOONLIGHT } else { Vec3::ONE }.into(),
            stars,
            horizon_tint: sky.horizon_tint.linear(),
            air: sky.air,
            zenith_tint: sky.zenith_tint.linear(),
            aerosol: Air::of(sky).aerosol,
            fog_colour: sky.fog_colour.linear(),
            // Cubic, so that most of a slider is spent on thin fog or mist.
            fog: sky.fog_density.powi(3) * 1.5 + sky.fog_density * 0.08,
            sun_bearing: direction(sky.sun_azimuth, 0.0).xz().into(),
            low,
            high,
            mist: sky.mist * (0.25 + 2.5 * sky.mist * sky.mist),
            mist_height: (sky.mist_height * (high - low) * 0.6).max(10.0),
            haze_floor: low,
            cloud_base: high + CLOUD_CLEARANCE + sky.cloud_scale * CLOUD_CLEARANCE_SHARE,
            cloud_scale: sky.cloud_scale,
            cloud_threshold: cloud_threshold(coverage),
            cloud_softness: sky.cloud_softness,
            clouded: coverage.powf(1.3),
            overcast: ((coverage - OVERCAST_FROM) / (1.0 - OVERCAST_FROM)).max(0.0).powi(2),
            cirrus: sky.cirrus,
            spare: [0.0; 2],
        }
    }

    /// The sky is seen from one altitude for the whole land, so that moving the camera rebuilds no table.
    pub(super) fn observer(&self) -> Observer {
        let rise = self.to_sun[1];
        // Part way up the land, in steps of 100 m from 10 m to 2 km, so that sculpting seldom changes it either.
        let altitude = ((self.high - self.low) * 0.4 / 100.0).round().clamp(0.1, 20.0) / 10.0;
        Observer { sun: [(1.0 - rise * rise).max(0.0).sqrt(), rise], altitude, higher_orders: 1.0 }
    }
}

/// The level of the cloud map that this share of it lies above.
fn cloud_threshold(coverage: f32) -> f32 {
    /// The map's values are close to normal, and the logit over this is close to the normal's inverse.
    const LOGIT_SCALE: f32 = 1.7;
    /// Seen from below, clouds also hide the sky with their sides, so a thin cover is thinned further.
    const SIDES: f32 = 0.25;
    const ABOVE_ALL: f32 = 100.0;
    let share = coverage.clamp(0.002, 0.998);
    let logit = (share / (1.0 - share)).ln();
    if coverage > 0.0 { SIDES * (1.0 - coverage) - logit / LOGIT_SCALE } else { ABOVE_ALL }
}
