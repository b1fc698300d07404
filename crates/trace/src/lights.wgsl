// Samples of the sun, the lamps and the glowing objects, for next-event estimation.

// Twice the sun's width, for the haze round it.
const SUN_OPENING = 4.4e-5;
// A block casts a soft shadow on its floor, as if the sun were 14° wide.
const FLOOR_OPENING = 0.0075;
const SUN_SOLID_ANGLE = 2.0 * PI * SUN_OPENING;
// The sine of 1°. A sun on the horizon still lights the peaks, as the Earth curves away beneath it.
const LOWEST_SUN = 0.0175;
const NO_INSTANCE = 0xffffffffu;

struct LightSample {
    ray: vec3f,
    span: f32,
    // What reaches the eye if nothing is in the way.
    light: vec3f,
    // The glowing object that it must end on, if any.
    instance: u32,
}

fn sample_sun(surface: SurfaceInteraction, to_eye: vec3f, u: vec2f) -> LightSample {
    var ray = world.weather.to_sun;
    var irradiance = vec3f(params.clay_sun);
    if !IS_CLAY {
        let middle = normalize(vec3f(ray.x, max(ray.y, LOWEST_SUN), ray.z));
        let is_on_floor = IS_BLOCK && surface.point.y == world.rings.plain;
        ray = orthonormal_basis(middle) * sample_cone(select(SUN_OPENING, FLOOR_OPENING, is_on_floor), u);
        let unclouded = select(under_clouds(surface.point), 1.0 - 0.9 * world.weather.overcast, IS_BLOCK);
        irradiance = sunlight_on(world.weather, light, surface.point.y) * unclouded;
    }
    let bsdf = evaluate_bsdf(surface, to_eye, ray);
    // Only rays off metal may find the sun by chance.
    let competes = surface.kind == METAL && !IS_CLAY;
    let weight = select(1.0, power_heuristic(1.0 / SUN_SOLID_ANGLE, bsdf.w), competes);
    return LightSample(ray, NOTHING, bsdf.rgb * irradiance * weight, NO_INSTANCE);
}

// The sun as a ray off rough metal finds it.
fn sun_from_bsdf_sample(point: vec3f, ray: vec3f, pdf: f32) -> vec3f {
    let offset = ray - world.weather.to_sun;
    let weight = power_heuristic(pdf, 1.0 / SUN_SOLID_ANGLE) * f32(dot(offset, offset) < 2.0 * SUN_OPENING);
    return sunlight_on(world.weather, light, point.y) * (under_clouds(point) * weight / SUN_SOLID_ANGLE);
}

// About how much light a lamp brings to a point.
fn lamp_importance(lamp: Lamp, point: vec3f) -> f32 {
    let toward = lamp.position - point;
    return luminance(lamp.intensity) / (dot(toward, toward) + lamp.radius * lamp.radius);
}

fn total_importance(point: vec3f) -> f32 {
    var total = 1e-30;
    for (var index = 0u; index + 1u < arrayLength(&tables.lamps); index++) {
        total += lamp_importance(tables.lamps[index], point);
    }
    return total;
}

// Of the cone that holds a lamp's ball.
fn lamp_opening(lamp: Lamp, point: vec3f) -> f32 {
    let toward = lamp.position - point;
    let sine_squared = lamp.radius * lamp.radius / dot(toward, toward);
    let opening = sine_squared / (1.0 + sqrt(saturate(1.0 - sine_squared)));
    return select(WHOLE_SPHERE, opening, sine_squared < 1.0);
}

// The pdf with which `sample_lamp` picks a direction towards a glowing object.
fn lamp_pdf(lamp: Lamp, point: vec3f) -> f32 {
    return lamp_importance(lamp, point) / (total_importance(point) * 2.0 * PI * lamp_opening(lamp, point));
}

// Picks a lamp by its importance, with the random number `choice`.
fn sample_lamp(surface: SurfaceInteraction, to_eye: vec3f, u: vec2f, choice: f32) -> LightSample {
    let total = total_importance(surface.point);
    var left = choice * total;
    var index = 0u;
    for (; index + 2u < arrayLength(&tables.lamps); index++) {
        left -= lamp_importance(tables.lamps[index], surface.point);
        if left < 0.0 {
            break;
        }
    }
    let lamp = tables.lamps[index];
    let chance = max(lamp_importance(lamp, surface.point) / total, 1e-20);
    let away = max(distance(lamp.position, surface.point), 1e-9);
    let opening = lamp_opening(lamp, surface.point);
    let ray = orthonormal_basis((lamp.position - surface.point) / away) * sample_cone(opening, u);
    let bsdf = evaluate_bsdf(surface, to_eye, ray);
    if lamp.instance == NO_INSTANCE {
        let falloff = max(away * away, lamp.radius * lamp.radius);
        return LightSample(ray, away, bsdf.rgb * lamp.intensity / (falloff * chance), NO_INSTANCE);
    }
    let pdf = chance / (2.0 * PI * opening);
    let brought = bsdf.rgb * lamp.glow * (power_heuristic(pdf, bsdf.w) / pdf);
    return LightSample(ray, away + lamp.radius, brought, lamp.instance);
}
