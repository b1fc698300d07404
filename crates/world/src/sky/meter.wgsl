// Reads the sky's tables as a photographer would, and gives the light of the scene, exposed for open land.

@group(0) @binding(0) var<uniform> weather: Weather;
@group(0) @binding(1) var<storage, read_write> light: Light;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var transmittance: texture_2d<f32>;
@group(0) @binding(4) var multiple: texture_2d<f32>;
@group(0) @binding(5) var sky_view: texture_2d<f32>;

// Exposure follows the light by this power, and not all the way, so that dusk still feels dim.
const ADAPTATION = 0.8;
// A scene that is lit this much is exposed to this level.
const USUAL_LIGHT = 0.16;
const EXPOSED_LIGHT = 2.2;
const TINT_REMOVED = 0.55;

fn sun_at(metres: f32) -> vec3f {
    let kilometres = clamp(metres / 1000.0, 0.01, 60.0);
    return as_seen(weather, sunlight_at(transmittance, linear, kilometres, weather.to_sun.y));
}

@compute @workgroup_size(8, 8)
fn meter(@builtin(local_invocation_index) index: u32) {
    if index > 0u {
        return;
    }
    // Mean radiance as level ground sees it, and how much more of it comes from the sun's side.
    const RAYS = 64.0;
    var skylight = vec3f(0.0);
    var sunward = vec3f(0.0);
    for (var ray = 0.5; ray < RAYS; ray += 1.0) {
        let rise = ray / RAYS;
        let side = on_circle(fract(ray * GOLDEN_TURN) * 0.5).x;
        let stored = table_lookup(sky_view, linear, sky_view_place(rise, side));
        let radiance = as_seen(weather, stored) * sky_tint(weather, rise) / TABLE_GAIN;
        skylight += radiance * (2.0 * rise / RAYS);
        sunward += radiance * (side * sqrt(1.0 - rise * rise) / RAYS);
    }

    let middle = mix(weather.low, weather.high, 0.4);
    let direct = weather.sun_tint;
    let sun = sun_at(middle);
    let cloud_sun = sun_at(weather.heaps.base + weather.heaps.thickness * 0.4);
    // Clouds turn sunlight into skylight.
    let deck = cloud_sun * (max(weather.to_sun.y, 0.0) + 0.04) * (0.5 / PI) + skylight * 0.6;
    let grey_deck = mix(deck, luminance(deck) * vec3f(0.92, 0.9, 0.86), 0.6 * weather.overcast);
    let ambient = mix(skylight, grey_deck, weather.clouded);
    let sunny = 1.0 - weather.overcast;

    // Slopes catch a low sun too, so it counts for more than on level ground.
    let from_sun = luminance(sun) * sunny * (0.3 + 0.55 * saturate(weather.to_sun.y)) / PI;
    // A grey day is exposed a little dark.
    let lit = from_sun + luminance(ambient) * (1.0 + 1.3 * weather.overcast);
    let adapted = weather.exposure * EXPOSED_LIGHT / pow(lit + 2e-5, ADAPTATION);
    let exposure = adapted * pow(USUAL_LIGHT, ADAPTATION - 1.0);
    // The eye takes the light of a middling sun for white.
    let daylight = sunlight_at(transmittance, linear, 1.0, 0.5) + skylight * 1.2 + 0.02;
    // Three wavelengths make a low sun and a blue sky add up to magenta, where a whole spectrum gives grey.
    let mixed = (ambient + sun * 0.03 + 1e-9) / daylight;
    let tint = pow(clamp(sqrt(mixed.r * mixed.b) / mixed.g, 1.0, 1.6), TINT_REMOVED);
    let balance = vec3f(1.0, tint, 1.0) / daylight;
    let gain = weather.grade * exposure * balance / luminance(balance * daylight) * luminance(daylight);

    light.view_gain = vec3f(1.0);
    light.sun_low = sun_at(weather.low + 100.0) * direct * gain;
    light.sun_high = sun_at(weather.high) * direct * gain;
    light.sun_cloud = cloud_sun * direct * gain;
    light.sun_cirrus = sun_at(weather.high + CIRRUS_HEIGHT) * direct * gain;
    light.sun_haze = sun_at(middle + 400.0) * gain;
    let glow = table_lookup(multiple, linear, multiple_place(middle / 1000.0, weather.to_sun.y));
    light.glow = glow / TABLE_GAIN * gain;
    light.clear_ambient = skylight * gain;
    light.ambient = ambient * gain;
    light.ambient_sunward = sunward * (1.0 - weather.clouded) * gain;
    // In the dark, the eye sees little of the sky's blue.
    light.sky_gain = gain / TABLE_GAIN * mix(vec3f(1.0), vec3f(0.7, 0.62, 0.55), weather.is_night);
}
