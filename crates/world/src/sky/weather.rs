//! The weather as shaders read it.

use burysu_gpu::{uniform, vec2f, vec3f};
use burysu_scene::{Exaggeration, Level, Sky, direction};
use glam::{Vec3, Vec3Swizzles};

use super::layer::CloudLayer;
use super::tables::{Air, Observer};

/// With the sun lower than this, in degrees, the moon lights the scene.
const NIGHTFALL: f32 = -7.0;
/// How the dark-adapted eye sees moonlight.
const MOONLIGHT: Vec3 = Vec3::new(0.125, 0.15, 0.2);
/// A level of 2 is this many metres above the summit.
const ABOVE_SUMMIT: f32 = 2000.0;
/// Heaps that stay above the eye clear it by this share of their width.
const HEADROOM: f32 = 0.25;
/// The coverage from which clouds close into a deck that shuts the sun out.
const OVERCAST_FROM: f32 = 0.6;

/// Where a sky is seen, in the picture's metres.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    /// Of the land that stands out of the water.
    pub range: (f32, f32),
    /// The eye's altitude.
    pub eye: f32,
    pub exaggeration: Exaggeration,
    /// The picture's metres for each of the scene's.
    pub shrink: f32,
}

impl Default for Setting {
    fn default() -> Self {
        Self { range: (0.0, 1.0), eye: 0.0, exaggeration: Exaggeration::NONE, shrink: 1.0 }
    }
}

impl Setting {
    fn altitude(&self, level: Level) -> f32 {
        let (low, high) = self.range;
        match level {
            Level::Fraction(share) => {
                low + share.min(1.0) * (high - low) + (share - 1.0).max(0.0) * ABOVE_SUMMIT
            }
            Level::Metres(altitude) => self.exaggeration.y(altitude) * self.shrink,
        }
    }
}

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
        mist_wisps: f32,
        heaps: CloudLayer,
        stratus: CloudLayer,
        /// How far the heaps are raised to stay above the eye. Their shadows stay where they were.
        heaps_lift: f32,
        /// The share of skylight that comes from clouds.
        clouded: f32,
        /// How far the sun is shut out altogether.
        overcast: f32,
        cirrus: f32,
        mackerel: f32,
        veil: f32,
        /// Of rain and snow together, and the share of that which is snow.
        showers: f32,
        snowy: f32,
        wetness: f32,
        rainbow: f32,
        aurora: f32,
        milky_way: f32,
        spare: vec3f,
        lightning: f32,
    }
}

impl Weather {
    pub(crate) fn of(sky: &Sky, setting: Setting) -> Self {
        /// The share of the sun that a full veil turns into skylight.
        const VEILED: f32 = 0.4;
        let (low, high) = setting.range;
        let is_night = sky.sun_elevation < NIGHTFALL;
        let elevation = if is_night { sky.moon_elevation } else { sky.sun_elevation };
        let heaps = CloudLayer::heaps(sky, setting.altitude(sky.cloud_base));
        let stratus = CloudLayer::stratus(sky, setting.altitude(sky.stratus_top));
        let stays_above = matches!(sky.cloud_base, Level::Fraction(share) if share > 1.0);
        let heaps_lift =
            if stays_above { (setting.eye + heaps.scale * HEADROOM - heaps.base).max(0.0) } else { 0.0 };
        // Only cloud above the eye makes the day grey.
        let coverage = 1.0
            - (1.0 - sky.cloud_coverage * heaps.share_above(setting.eye - heaps_lift))
                * (1.0 - sky.stratus * stratus.share_above(setting.eye));
        let showers = if sky.cloud_coverage > 0.0 { (sky.rain + sky.snowfall).min(1.0) } else { 0.0 };
        // Stars come out between 4° and 8° after sunset. Beside sunlit ground they are too faint, even without air.
        let stars = (-sky.sun_elevation / 4.0 - 1.0).clamp(0.0, 1.0);
        Self {
            to_sun: direction(sky.sun_azimuth, elevation).into(),
            is_night: is_night.into(),
            sun_tint: (Vec3::from(sky.sun_colour.linear()) * sky.sun_brightness * (1.0 - VEILED * sky.veil))
                .into(),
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
            mist_wisps: sky.mist_wisps,
            heaps,
            stratus,
            heaps_lift,
            clouded: coverage.powf(1.3).max(VEILED * sky.veil),
            overcast: ((coverage - OVERCAST_FROM) / (1.0 - OVERCAST_FROM)).max(0.0).powi(2),
            cirrus: sky.cirrus,
            mackerel: sky.mackerel,
            veil: sky.veil,
            showers,
            snowy: sky.snowfall / (sky.rain + sky.snowfall).max(1e-6),
            wetness: sky.wetness,
            rainbow: if is_night { 0.0 } else { sky.rainbow },
            aurora: sky.aurora * stars,
            milky_way: sky.milky_way,
            spare: [0.0; 3],
            lightning: if sky.cloud_coverage > 0.0 { sky.lightning } else { 0.0 },
        }
    }

    /// The layers that have any cloud, where they are seen.
    pub(crate) fn layers(&self) -> impl Iterator<Item = CloudLayer> {
        let heaps = CloudLayer { base: self.heaps.base + self.heaps_lift, ..self.heaps };
        [heaps, self.stratus].into_iter().filter(|layer| layer.coverage > 0.0)
    }

    /// Whether cloud, a shower or a wisp of mist may lie between the land and an eye at this altitude.
    pub(crate) fn has_near_clouds(&self, eye: f32) -> bool {
        self.showers + self.mist_wisps + self.rainbow > 0.0
            || self.layers().any(|layer| layer.base < self.high.max(eye))
    }

    /// The sky is seen from one altitude for the whole land, so that moving the camera rebuilds no table.
    pub(super) fn observer(&self) -> Observer {
        let rise = self.to_sun[1];
        // Part way up the land, in steps of 100 m from 10 m to 2 km, so that sculpting seldom changes it either.
        let altitude = ((self.high - self.low) * 0.4 / 100.0).round().clamp(0.1, 20.0) / 10.0;
        Observer { sun: [(1.0 - rise * rise).max(0.0).sqrt(), rise], altitude, higher_orders: 1.0 }
    }
}
