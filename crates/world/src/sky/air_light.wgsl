// Light in the open air: what the sky sends, and what haze, fog and mist add along a ray. Lengths are in
// metres.

// Rayleigh scattering over each of a screen's primaries. The tables' single wavelengths would turn thin haze
// violet.
const HAZE_SCATTERING = vec3f(0.0055, 0.0112, 0.0215);
// Less forward than the sky's, or the land under a low sun would be lost in glare.
const HAZE_ASYMMETRY = 0.62;
// An overcast sky and its haze, against the mean skylight.
const OVERCAST_SKY = vec3f(0.8, 0.84, 0.9);
const OVERCAST_HAZE = vec3f(0.62, 0.68, 0.76);
// Above the summit.
const CIRRUS_HEIGHT = 7500.0;

fn sky_tint(weather: Weather, rise: f32) -> vec3f {
    return mix(weather.horizon_tint, weather.zenith_tint, sqrt(saturate(rise * 1.6)));
}

// By night the eye sees no red, so a low moon makes no sunset.
fn as_seen(weather: Weather, colour: vec3f) -> vec3f {
    let unreddened = vec3f(min(colour.r, colour.g * 0.85), colour.g, max(colour.b, colour.g * 1.1));
    return mix(colour, unreddened, weather.is_night);
}

// The underside of a closed deck. Showers make it leaden, though the land is still lit from the gaps.
fn deck_light(weather: Weather, light: Light) -> vec3f {
    return light.ambient * (1.0 - 0.55 * weather.showers * (1.0 - 0.6 * weather.snowy));
}

// The clear sky. Below the horizon, the horizon answers.
fn sky_radiance(
    table: texture_2d<f32>,
    linear: sampler,
    weather: Weather,
    light: Light,
    ray: vec3f,
) -> vec3f {
    let sunward = dot(ray.xz, weather.sun_bearing) * inverseSqrt(max(dot(ray.xz, ray.xz), 1e-8));
    let stored = table_lookup(table, linear, sky_view_place(ray.y, sunward));
    var clear = as_seen(weather, stored) * light.sky_gain;
    // From blue to orange, three wavelengths pass through green, and a real sky through white.
    clear.g = min(clear.g, (clear.r + clear.b) * 0.5);
    // The haze along the horizon lies under the clouds, and partly in their shadows.
    clear *= 1.0 - 0.5 * weather.clouded * saturate(1.0 - ray.y * 7.0);
    return mix(clear, deck_light(weather, light) * OVERCAST_SKY, weather.overcast) * sky_tint(weather, ray.y);
}

fn sunlight_on(weather: Weather, light: Light, altitude: f32) -> vec3f {
    let share = saturate((altitude - weather.low) / (weather.high - weather.low + 1.0));
    return mix(light.sun_low, light.sun_high, share);
}

// The mean density of layers of these thicknesses between two heights above their floors.
fn mean_density(start: vec3f, end: vec3f, thickness: vec3f) -> vec3f {
    let near = max(start, vec3f(0.0)) / thickness;
    let far = max(end, vec3f(0.0)) / thickness;
    // The floor keeps a level ray from dividing by nothing.
    let climb = max(abs(far - near), vec3f(1e-3));
    return exp(-min(near, far)) * (1.0 - exp(-climb)) / climb;
}

// What lies between the eye and a point: it passes `through` of the point's light, and adds its own.
struct AerialPerspective {
    through: vec3f,
    added: vec3f,
    // What the air alone would let through, the share that fog and mist hide, and their light.
    clear: f32,
    fogged: f32,
    droplets: vec3f,
}

// Air, haze and mist each thin exponentially with height, so a ray's optical depth has a closed form and
// needs no march. `mistiness` varies the mist from place to place, and `sunlit` is its share in the sun.
fn aerial_perspective(
    weather: Weather,
    light: Light,
    start: f32,
    ray: vec3f,
    span: f32,
    mistiness: f32,
    sunlit: f32,
) -> AerialPerspective {
    let floors = vec3f(0.0, weather.haze_floor, weather.low);
    let thickness = vec3f(RAYLEIGH_HEIGHT * 1000.0, MIE_HEIGHT * 1000.0, weather.mist_height);
    let column = mean_density(start - floors, start + ray.y * span - floors, thickness) * (span / 1000.0);
    let rayleigh = HAZE_SCATTERING * (weather.air * column.x);
    let mie = MIE_EXTINCTION * weather.aerosol * column.y;
    let fog = weather.mist * mistiness * column.z + weather.fog * column.x;
    let depth = rayleigh + mie + fog;

    let sunward = dot(ray, weather.to_sun);
    let sun = light.sun_haze * sunlit;
    let forward = phase_cornette_shanks(sunward, HAZE_ASYMMETRY);
    let from_air = rayleigh * (sun * phase_rayleigh(sunward) + light.glow);
    let from_aerosol = mie * (sun * forward + light.glow * 1.3);
    let overcast = (rayleigh + mie) * deck_light(weather, light) * OVERCAST_HAZE;
    let haze = mix(from_air + from_aerosol, overcast, weather.overcast) * weather.horizon_tint;
    let unclouded = 1.0 - max(weather.overcast, weather.clouded * weather.clouded);
    let sun_on_droplets = sun * unclouded * (0.07 + 0.4 * forward);
    let droplets = (deck_light(weather, light) * 0.9 + sun_on_droplets) * weather.fog_colour;
    let through = exp(-depth);
    let added = (haze + droplets * fog) * (1.0 - through) / (depth + 1e-9);
    return AerialPerspective(through, added, exp(-rayleigh.g - mie), 1.0 - exp(-fog), droplets);
}
