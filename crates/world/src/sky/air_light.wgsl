// Light in the open air: what the sky sends, and what haze, fog and mist add along a ray. Lengths are in metres.

// Rayleigh scattering over each of a screen's primaries. The tables' single wavelengths would turn thin haze violet.
const HAZE_SCATTERING = vec3f(0.0055, 0.0112, 0.0215);

fn sky_tint(weather: Weather, rise: f32) -> vec3f {
    return mix(weather.horizon_tint, weather.zenith_tint, sqrt(saturate(rise * 1.6)));
}

// The clear sky. Below the horizon, the horizon answers.
fn sky_radiance(table: texture_2d<f32>, linear: sampler, weather: Weather, light: Light, ray: vec3f) -> vec3f {
    let sunward = dot(ray.xz, weather.sun_bearing) * inverseSqrt(max(dot(ray.xz, ray.xz), 1e-8));
    let clear = table_lookup(table, linear, sky_view_place(ray.y, sunward)) * light.sky_gain;
    return mix(clear, light.ambient * vec3f(0.8, 0.84, 0.9), weather.overcast) * sky_tint(weather, ray.y);
}

fn sunlight_on(weather: Weather, light: Light, altitude: f32) -> vec3f {
    return mix(light.sun_low, light.sun_high, saturate((altitude - weather.low) / (weather.high - weather.low + 1.0)));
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

// `mistiness` varies the mist from place to place, and `sunlit` is how much of the path is in the sun.
fn aerial_perspective(weather: Weather, light: Light, start: f32, ray: vec3f, span: f32, mistiness: f32, sunlit: f32) -> AerialPerspective {
    let floors = vec3f(0.0, weather.haze_floor, weather.low);
    let thickness = vec3f(RAYLEIGH_HEIGHT * 1000.0, MIE_HEIGHT * 1000.0, weather.mist_height);
    let column = mean_density(start - floors, start + ray.y * span - floors, thickness) * (span / 1000.0);
    let rayleigh = HAZE_SCATTERING * (weather.air * column.x);
    let mie = MIE_EXTINCTION * weather.aerosol * column.y;
    let fog = weather.mist * mistiness * column.z + weather.fog * column.x;
    let depth = rayleigh + mie + fog;

    let sunward = dot(ray, weather.to_sun);
    let sun = light.sun_haze * sunlit;
    let forward = phase_cornette_shanks(sunward, 0.62);
    let clear = rayleigh * (sun * phase_rayleigh(sunward) + light.glow) + mie * (sun * forward + light.glow * 1.3);
    let haze = mix(clear, (rayleigh + mie) * light.ambient * vec3f(0.62, 0.68, 0.76), weather.overcast) * weather.horizon_tint;
    let droplets = (light.ambient * 0.9 + sun * (1.0 - weather.overcast) * (0.07 + 0.4 * forward)) * weather.fog_colour;
    let through = exp(-depth);
    return AerialPerspective(through, (haze + droplets * fog) * (1.0 - through) / (depth + 1e-9), exp(-rayleigh.g - mie), 1.0 - exp(-fog), droplets);
}
