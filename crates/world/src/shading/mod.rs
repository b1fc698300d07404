//! The shading library: WGSL without bindings, entry points or derivatives, and the values that it reads.

use burysu_gpu::{Wgsl, uniform, vec2f, vec3f, vec4f, wgsl};
use burysu_scene::{Datum, Level, Material, Season};
use glam::Vec3;

pub mod tone;

pub static NOISE: Wgsl = wgsl!("noise.wgsl");
pub static LAYERS: Wgsl = wgsl!("layers.wgsl", NOISE, PALETTE);
static FRACTURE: Wgsl = wgsl!("fracture.wgsl", NOISE);
static ROCK: Wgsl = wgsl!("rock.wgsl", LAYERS, FRACTURE);
pub static SURFACE: Wgsl = wgsl!("surface.wgsl", ROCK);
pub static TEXTURING: Wgsl = wgsl!("texturing.wgsl");
pub static STONE: Wgsl = wgsl!("stone.wgsl", SURFACE);

/// The least of any colour that snow reflects.
const SNOW_ALBEDO: f32 = 0.5;

uniform! {
    /// A material on a given land: linear colours, slopes in degrees.
    pub struct Palette in PALETTE {
        rock: vec3f,
        strata: f32,
        rock_accent: vec3f,
        varnish: f32,
        soil: vec3f,
        soil_slope: f32,
        soil_accent: vec3f,
        grain: f32,
        cover: vec3f,
        cover_slope: f32,
        cover_accent: vec3f,
        beach: f32,
        canopy: vec3f,
        forest: f32,
        cap: vec3f,
        cap_slope: f32,
        silt: vec3f,
        sediment: f32,
        sand: vec3f,
        streams: f32,
        soil_window: vec2f,
        cover_window: vec2f,
        cap_window: vec2f,
        /// The altitude that the windows call 0.
        waterline: f32,
        /// Metres from there to the summit.
        relief: f32,
        /// The rise of the beds for each metre along x and z.
        dip: vec2f,
        has_shore: f32,
        scrub: f32,
        /// Ground that was sculpted beyond these altitudes is covered like the ground at them.
        altitudes: vec2f,
        /// How much of the painted woods and scrub shows.
        planted: f32,
        has_layer_list: f32,
        /// 0 where palms grow, and broadleaves are green all year.
        sheds_leaves: f32,
        /// 1 if the terrain has real rivers, and so needs none painted.
        has_rivers: f32,
        /// The slice of the weight maps that holds the editor's tint, counted from 1.
        tint: f32,
        /// The share of the trees that are no conifers.
        broadleaves: f32,
        /// 1 in the lane of spring, summer, autumn or winter.
        season: vec4f,
        /// How much snow a winter brings, and whether the cap is snow and not ash or caprock.
        frost: f32,
        is_cap_snow: f32,
        /// The share of level soil that is blown sand.
        sandy: f32,
        spare: f32,
    }
}

/// A material's windows as shares of the relief above the waterline, and the altitudes that they tell apart.
fn windows(material: &Material, above_water: Datum, has_shore: bool) -> ([[f32; 2]; 3], [f32; 2]) {
    /// How far an edge wanders.
    const MARGIN: f32 = 0.3;
    const NO_FLOOR: f32 = -1e9;
    let windows = material.windows();
    let in_metres = windows.into_iter().flatten().filter(|edge| matches!(edge, Level::Metres(_)));
    let (floor, ceiling) =
        in_metres.map(|edge| edge.fraction(above_water)).fold((0.0f32, 1.0f32), |(floor, ceiling), edge| {
            (floor.min(edge - MARGIN), ceiling.max(edge + MARGIN))
        });
    // A fraction beyond the land leaves its window open or shut, and must stay beyond any edge in metres.
    let share = |edge: Level| match edge {
        Level::Fraction(share) if share > 1.0 => share + ceiling - 1.0,
        Level::Fraction(share) if share < 0.0 => share + floor,
        _ => edge.fraction(above_water),
    };
    (windows.map(|window| window.map(share)), [if has_shore { NO_FLOOR } else { floor }, ceiling])
}

/// A colour of the cover in a season. Only what is green changes, so a desert looks the same all year.
fn cover_in(season: Season, summer: vec3f) -> vec3f {
    const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
    /// Cover with this much more green than red, as a share of its green, is all living grass.
    const LIVING: f32 = 0.2;
    /// Dry grass is a little redder than it is green, and still changes this much.
    const DRY: f32 = 0.4;
    // What living grass turns to, for each unit of its luminance, and how far.
    let (hue, share) = match season {
        Season::Spring => (Vec3::new(0.78, 1.3, 0.3), 0.6),
        Season::Summer => return summer,
        Season::Autumn => (Vec3::new(1.45, 1.06, 0.4), 0.7),
        Season::Winter => (Vec3::new(1.4, 1.08, 0.62), 0.9),
    };
    let summer = Vec3::from(summer);
    let living = ((summer.y - summer.x) / (summer.y * LIVING).max(1e-6) + 1.0 + DRY).clamp(0.0, 1.0);
    summer.lerp(hue * summer.dot(LUMINANCE), share * living).into()
}

/// Snow lies where grass is green or a cap of snow shows, but not where palms grow.
fn frost_of(material: &Material, is_cap_snow: bool, [cover, cap]: [vec2f; 2]) -> f32 {
    /// A larger share of palms knows no frost.
    const MOST_PALMS: f32 = 0.2;
    let [red, green, blue] = material.cover_colour.linear();
    let is_green = green > red && green > blue && cover[1] > 0.0;
    f32::from((is_green || is_cap_snow && cap[0] < 1.0) && material.palms < MOST_PALMS)
}

/// Deserts are known by soil that is ochre or red, with few trees on it.
fn sandy_share(material: &Material) -> f32 {
    /// Soil with so many times more red than blue begins to be sand, and with one more it is.
    const OCHRE: f32 = 2.0;
    const MOST_FOREST: f32 = 0.3;
    let [red, _, blue] = material.soil_colour.linear();
    (red / blue.max(1e-4) - OCHRE).clamp(0.0, 1.0)
        * (2.0 - 2.0 * material.forest / MOST_FOREST).clamp(0.0, 1.0)
}

impl Palette {
    /// `water_level` is the sea's Y.
    pub fn of(material: &Material, dip: f32, datum: Datum, water_level: Option<f32>) -> Self {
        let (low, high) = datum.range;
        let waterline = water_level.map_or(low, |level| level.max(low));
        let relief = (high - waterline).max(1.0);
        let has_shore = water_level.is_some_and(|level| level >= low);
        let ([soil_window, cover_window, cap_window], altitudes) =
            windows(material, Datum { range: (waterline, waterline + relief), ..datum }, has_shore);
        let is_cap_snow = Vec3::from(material.cap_colour.linear()).min_element() > SNOW_ALBEDO;
        Self {
            frost: frost_of(material, is_cap_snow, [cover_window, cap_window]),
            is_cap_snow: is_cap_snow.into(),
            sandy: sandy_share(material),
            rock: material.rock_colour.linear(),
            strata: material.strata,
            rock_accent: material.rock_accent.linear(),
            varnish: material.varnish,
            soil: material.soil_colour.linear(),
            soil_slope: material.soil_slope,
            soil_accent: material.soil_accent.linear(),
            grain: material.grain,
            cover: material.cover_colour.linear(),
            cover_slope: material.cover_slope,
            cover_accent: material.cover_accent.linear(),
            beach: material.beach,
            canopy: material.forest_colour.linear(),
            forest: material.forest,
            cap: material.cap_colour.linear(),
            cap_slope: material.cap_slope,
            silt: material.sediment_colour.linear(),
            sediment: material.sediment,
            sand: material.sand_colour.linear(),
            streams: material.streams,
            soil_window,
            cover_window,
            cap_window,
            waterline,
            relief,
            dip: [dip.to_radians().tan(), 0.0],
            has_shore: has_shore.into(),
            scrub: material.scrub,
            altitudes,
            planted: 1.0,
            sheds_leaves: material.sheds_leaves().into(),
            broadleaves: 1.0 - material.conifers,
            season: [0.0, 1.0, 0.0, 0.0],
            ..Self::default()
        }
    }

    /// A summer's palette in any season. `canopy` stays the colour of summer leaves, which evergreens keep.
    pub fn in_season(self, season: Season) -> Self {
        Self {
            cover: cover_in(season, self.cover),
            cover_accent: cover_in(season, self.cover_accent),
            season: std::array::from_fn(|lane| f32::from(lane == season as usize)),
            ..self
        }
    }
}
