//! The sky, the weather and the clock that moves them.

use crate::altitude::Level;
use crate::moment::Moment;
use crate::parameter::{ANY, BEARING, FRACTION, within};
use crate::sun::SunPosition;
use crate::value::Colour;

choice! {
    /// A sun, an amount of aerosol and a cloud cover. The colours follow from the physics.
    pub enum SkyPreset {
        ClearDay = "clear_day",
        Dawn = "dawn",
        GoldenHour = "golden_hour",
        Dusk = "dusk",
        Night = "night",
        Overcast = "overcast",
        Storm = "storm",
        Snowstorm = "snowstorm",
        CloudSea = "cloud_sea",
        /// An edited sky.
        Custom = "custom",
    }
}

parameters! {
    /// Sun, air, fog, clouds and what falls from them.
    pub struct Sky as "sky" {
        /// The preset that this sky is, until something in it is edited.
        preset: SkyPreset = SkyPreset::ClearDay, ANY;
        /// Angle of the sun above the horizon. Well below it, the moon takes over.
        sun_elevation: f32 = 24.0, within(-90.0, 90.0).slider(-15.0, 90.0).unit("°");
        /// Bearing of the sun and the moon, clockwise from north.
        sun_azimuth: f32 = 245.0, BEARING;
        /// The moment whose true sun this is. Moving the sun by hand clears it.
        time: Option<Moment> = None, ANY.hidden();
        /// Of the place whose true sun it is.
        latitude: f32 = 0.0, within(-90.0, 90.0).unit("°").hidden();
        /// Of that place, east of Greenwich.
        longitude: f32 = 0.0, within(-180.0, 180.0).unit("°").hidden();
        /// Strength of direct sunlight against the light of the sky.
        sun_brightness: f32 = 1.0, within(0.0, 8.0).slider(0.0, 3.0);
        /// Tint of direct sunlight.
        sun_colour: Colour = Colour::WHITE, ANY;
        /// Angle of the moon above the horizon, at night.
        moon_elevation: f32 = 22.0, within(2.0, 90.0).unit("°");
        /// Dust and droplets in the air: 1 is the purest mountain day.
        haze: f32 = 4.0, within(0.0, 100.0).slider(0.5, 40.0).logarithmic();
        /// Thickness of the atmosphere: 1 on Earth, 0 on the Moon.
        air: f32 = 1.0, within(0.0, 4.0).slider(0.0, 2.0);
        /// Tint of the low sky.
        horizon_tint: Colour = Colour::WHITE, ANY;
        /// Tint of the high sky.
        zenith_tint: Colour = Colour::WHITE, ANY;
        /// Fog that swallows the distance.
        fog_density: f32 = 0.0, FRACTION;
        /// Colour of fog and mist.
        fog_colour: Colour = Colour::WHITE, ANY;
        /// Mist that lies in the valleys.
        mist: f32 = 0.1, FRACTION;
        /// How high the mist reaches, as a share of the land's height.
        mist_height: f32 = 0.15, within(0.01, 1.0);
        /// Rags of mist that drift over slopes and among trees.
        mist_wisps: f32 = 0.0, FRACTION;
        /// Share of the sky under heaps of cloud.
        cloud_coverage: f32 = 0.3, FRACTION;
        /// Width of a typical cloud.
        cloud_scale: f32 = 2500.0, within(200.0, 20_000.0).slider(800.0, 8000.0).logarithmic().unit("m");
        /// From crisp heaps to thin veils.
        cloud_softness: f32 = 0.25, FRACTION;
        /// From low fair-weather heaps to thunderheads.
        cloud_towers: f32 = 0.15, FRACTION;
        /// Altitude of the heaps' undersides. Each tenth above 1 is 200 m over the summit, and there they also stay above the camera.
        cloud_base: Level = Level::Fraction(1.4), within(0.0, 4.0).slider(0.0, 2.0);
        /// Share of the land under a flat layer of cloud: a low ceiling, or from above a sea.
        stratus: f32 = 0.0, FRACTION;
        /// Altitude of that layer's top. Each tenth above 1 is 200 m over the summit.
        stratus_top: Level = Level::Fraction(0.5), within(0.0, 4.0).slider(0.0, 2.0);
        /// Thickness of that layer.
        stratus_depth: f32 = 350.0, within(20.0, 3000.0).slider(80.0, 1200.0).logarithmic().unit("m");
        /// Rows of small cloudlets, halfway up the sky.
        mackerel: f32 = 0.0, FRACTION;
        /// High streaks of ice cloud.
        cirrus: f32 = 0.3, FRACTION;
        /// A high, even sheet that pales the sky and softens the sun.
        veil: f32 = 0.0, FRACTION;
        /// Showers that hang from the thickest heaps. Above 0.6, drops also fall round the camera.
        rain: f32 = 0.0, FRACTION;
        /// The same, of snow.
        snowfall: f32 = 0.0, FRACTION;
        /// How dark and glossy rain has left the ground.
        wetness: f32 = 0.0, FRACTION;
        /// A bow 42° round the point opposite the sun, which must be lower than that.
        rainbow: f32 = 0.0, FRACTION;
        /// A bolt from the heaps, opposite the sun. It strikes at time 0, and then every five seconds.
        lightning: f32 = 0.0, FRACTION;
        /// Curtains of northern lights, at night.
        aurora: f32 = 0.0, FRACTION;
        /// The Milky Way, which rises opposite the moon, at night.
        milky_way: f32 = 0.0, FRACTION;
        /// How fast the clouds drift, and how hard plants sway, while time plays.
        wind_speed: f32 = 30.0, within(0.0, 500.0).slider(0.0, 150.0).unit("m/s");
        /// Where the wind comes from, clockwise from north.
        wind_direction: f32 = 270.0, BEARING;
        /// Brightens or darkens the metered exposure.
        exposure: f32 = 0.0, within(-8.0, 8.0).slider(-3.0, 3.0).unit("stops");
    }
}

impl Sky {
    /// The true sun so many hours later, if this is one.
    pub fn sun_after(&self, hours: f32) -> Option<SunPosition> {
        let at = |moment| SunPosition::at(moment, self.latitude.into(), self.longitude.into());
        let later = at(self.time?.after((f64::from(hours) * 3600.0).round() as i64));
        // The land's grid may be turned from true north, and the bearing already allows for that.
        let turn = f64::from(self.sun_azimuth) - at(self.time?).azimuth;
        Some(SunPosition { azimuth: (later.azimuth + turn).rem_euclid(360.0), ..later })
    }

    /// The same sun, of no time or place.
    pub(crate) fn unplaced(self) -> Self {
        Self { time: None, latitude: 0.0, longitude: 0.0, ..self }
    }

    /// The same light, without any cloud, fog or mist.
    pub fn cleared(self) -> Self {
        Self {
            cloud_coverage: 0.0,
            stratus: 0.0,
            mackerel: 0.0,
            cirrus: 0.0,
            veil: 0.0,
            mist: 0.0,
            mist_wisps: 0.0,
            fog_density: 0.0,
            rainbow: 0.0,
            aurora: 0.0,
            ..self
        }
    }

    /// Of any kind. Wisps of mist, a rainbow and an aurora count, as they are drawn with the clouds.
    pub fn has_clouds(&self) -> bool {
        let layers = self.cloud_coverage + self.stratus + self.mackerel + self.cirrus + self.veil;
        layers + self.mist_wisps + self.rainbow + self.aurora > 0.0
    }

    /// Becomes a preset. The sun keeps its bearing, since the view was composed for it.
    pub(crate) fn adopt(&mut self, preset: SkyPreset) {
        let day = Self { preset, sun_azimuth: self.sun_azimuth, ..Self::default() };
        let storm = Self {
            sun_elevation: 22.0,
            cloud_coverage: 0.92,
            cloud_scale: 3200.0,
            cloud_towers: 0.9,
            cloud_base: Level::Fraction(1.2),
            wind_speed: 60.0,
            exposure: -0.3,
            ..day
        };
        *self = match preset {
            SkyPreset::ClearDay => day,
            SkyPreset::Dawn => Self {
                sun_elevation: 4.0,
                mist: 0.4,
                mist_wisps: 0.35,
                cloud_coverage: 0.0,
                mackerel: 0.35,
                ..day
            },
            SkyPreset::GoldenHour => Self { sun_elevation: 8.0, cloud_coverage: 0.08, cirrus: 0.4, ..day },
            SkyPreset::Dusk => Self { sun_elevation: 2.0, haze: 5.0, mist: 0.2, cloud_coverage: 0.35, ..day },
            SkyPreset::Night => {
                Self { sun_elevation: -30.0, haze: 2.0, mist: 0.2, cloud_coverage: 0.15, ..day }
            }
            SkyPreset::Overcast => Self {
                sun_elevation: 35.0,
                haze: 6.0,
                mist: 0.15,
                cloud_coverage: 1.0,
                cloud_softness: 0.6,
                ..day
            },
            SkyPreset::Storm => Self { rain: 0.7, wetness: 0.8, ..storm },
            SkyPreset::Snowstorm => Self { snowfall: 0.7, cloud_towers: 0.4, cloud_softness: 0.6, ..storm },
            SkyPreset::CloudSea => {
                Self { sun_elevation: 10.0, haze: 2.5, mist: 0.0, cloud_coverage: 0.0, stratus: 0.9, ..day }
            }
            SkyPreset::Custom => Self { preset, ..*self },
        };
    }
}

parameters! {
    /// The clock that moves clouds and waves.
    pub struct Time as "time" {
        /// The moment shown, or the one that play started from.
        seconds: f32 = 0.0, within(0.0, 86_400.0).slider(0.0, 600.0).unit("s");
        /// Whether the studio lets the clock run.
        playing: bool = false, ANY;
    }
}
