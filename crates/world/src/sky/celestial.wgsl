// What shines from beyond the air: the sun or the moon, and the stars.

const SUN_RADIUS = 0.004675;
// Drawn larger than life, as the eye remembers it.
const MOON_RADIUS = 0.011;
// The disc's radiance over the sun's irradiance. Far under the truth, but enough to burn out to white.
const SUN_RADIANCE = 400.0;
const MOON_RADIANCE = vec3f(2.6, 2.55, 2.3);

// A star in each cell of a cube round the eye. `pixel` is the angle that a pixel spans.
fn stars(ray: vec3f, pixel: f32) -> vec3f {
    const CELLS = 110.0;
    let place = ray / max(abs(ray.x), max(abs(ray.y), abs(ray.z))) * CELLS;
    let cell = round(place);
    let star = random4(vec3i(cell));
    let away = length(cross(normalize(cell + star.xyz * 0.3), ray));
    // A star is a point, so it is spread over a pixel and dimmed to match.
    let width = max(pixel * 0.6, 0.00025);
    // As in the real sky, the number of stars brighter than any level falls as that level rises.
    let faintness = star.w * 0.5 + 0.5;
    let brightness = 1.6e-9 * max(1.0 / (faintness + 0.002) - 4.0, 0.0) / (width * width);
    let colour = vec3f(1.0) + star.x * vec3f(0.25, 0.0, -0.3);
    return colour * brightness * exp(-away * away / (width * width));
}

fn sun_disc(weather: Weather, light: Light, ray: vec3f, pixel: f32) -> vec3f {
    return light.sun_high * (SUN_RADIANCE * soft_step(SUN_RADIUS - distance(ray, weather.to_sun), pixel));
}

// The glare round the sun, which the sky's table is too coarse to hold. It falls off as in the eye, by the
// square of the angle.
fn aureole(weather: Weather, light: Light, ray: vec3f) -> vec3f {
    // Its radiance a radian away, over the sun's irradiance, and the square of its core's radius.
    const GLARE = 0.0007;
    const CORE = 1e-4;
    let offset = ray - weather.to_sun;
    let strength = GLARE * (0.3 + saturate(weather.air)) * (1.0 - 0.9 * weather.is_night);
    return light.sun_high * (strength / (dot(offset, offset) + CORE));
}

fn celestial_light(weather: Weather, light: Light, ray: vec3f, pixel: f32) -> vec3f {
    let offset = ray - weather.to_sun;
    let disc = soft_step(mix(SUN_RADIUS, MOON_RADIUS, weather.is_night) - length(offset), pixel);
    let sun = light.sun_high * SUN_RADIANCE;
    let moon = MOON_RADIANCE * (1.0 - 0.5 * soft_step(noise3(offset * 230.0).w, 0.5));
    let starlight = stars(ray, pixel) * weather.stars * saturate(ray.y * 5.0 + 1.0 - weather.air);
    return mix(starlight, mix(sun, moon, weather.is_night), disc);
}
