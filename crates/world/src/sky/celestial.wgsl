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

// A band of star clouds with a lane of dust along it. It leans as it rises, and is brightest low down.
fn milky_way(weather: Weather, ray: vec3f) -> vec3f {
    let away = vec3f(-weather.sun_bearing.x, 0.0, -weather.sun_bearing.y);
    let pole = vec3f(-away.z * 0.8, 0.6, away.x * 0.8);
    var mottle = 0.0;
    var place = ray * 9.0;
    for (var weight = 1.0; weight > 0.2; weight *= 0.74) {
        mottle += noise3(place).w * weight;
        place = TURN_3 * place * 2.3;
    }
    let aside = dot(ray, pole) - 0.09;
    let core = exp((dot(ray, away) - 1.0) * 5.0);
    let band = exp(-aside * aside / (0.004 + 0.009 * core)) * max(0.8 + 0.45 * mottle, 0.0);
    let lane = (aside + mottle * 0.03) / 0.02;
    let colour = mix(vec3f(0.05, 0.06, 0.09), vec3f(0.22, 0.2, 0.2), core);
    return colour * (band * (1.0 - 0.8 * exp(-lane * lane)) * weather.milky_way);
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
    var starlight = stars(ray, pixel) * (1.0 + 3.0 * weather.milky_way);
    if weather.milky_way > 0.0 {
        starlight += milky_way(weather, ray);
    }
    starlight *= weather.stars * saturate(ray.y * 5.0 + 1.0 - weather.air);
    return mix(starlight, mix(sun, moon, weather.is_night), disc);
}
