// Samples of the sun and the lamps.

// Twice the sun's width, for the haze round it, as 1 - cosine.
const SUN_OPENING = 4.4e-5;
const NO_INSTANCE = 0xffffffffu;

struct Beam {
    ray: vec3f,
    span: f32,
    // What reaches the eye if nothing is in the way.
    light: vec3f,
    // The glowing object that it must end on, if any.
    instance: u32,
}

fn sun_beam(spot: Spot, to_eye: vec3f, dice: vec2f) -> Beam {
    var ray = world.weather.to_sun;
    var strength = vec3f(job.clay_sun);
    if !IS_CLAY {
        // A sun on the horizon still lights the peaks, as the Earth curves away beneath it.
        ray = basis(normalize(vec3f(ray.x, max(ray.y, 0.0175), ray.z))) * in_cone(SUN_OPENING, dice);
        strength = sunlight_on(world.weather, light, spot.point.y) * select(under_clouds(spot.point), 1.0 - 0.9 * world.weather.overcast, IS_BLOCK);
    }
    let sent = response(spot, to_eye, ray);
    let share = select(1.0, share_of(1.0 / (2.0 * PI * SUN_OPENING), sent.w), spot.kind == METAL && !IS_CLAY);
    return Beam(ray, NOTHING, sent.rgb * strength * share, NO_INSTANCE);
}

// The sun as a ray off rough metal finds it.
fn sun_found(point: vec3f, ray: vec3f, density: f32) -> vec3f {
    let solid_angle = 2.0 * PI * SUN_OPENING;
    let offset = ray - world.weather.to_sun;
    let share = share_of(density, 1.0 / solid_angle) * f32(dot(offset, offset) < 2.0 * SUN_OPENING);
    return sunlight_on(world.weather, light, point.y) * (under_clouds(point) * share / solid_angle);
}

fn lamp_weight(lamp: Lamp, point: vec3f) -> f32 {
    let toward = lamp.position - point;
    return luminance(lamp.intensity) / (dot(toward, toward) + lamp.radius * lamp.radius);
}

fn total_weight(point: vec3f) -> f32 {
    var total = 1e-30;
    for (var index = 0u; index + 1u < arrayLength(&lists.lamps); index++) {
        total += lamp_weight(lists.lamps[index], point);
    }
    return total;
}

// Of the cone that holds a lamp's ball, as 1 - cosine.
fn opening_of(lamp: Lamp, point: vec3f) -> f32 {
    let toward = lamp.position - point;
    let sine_squared = lamp.radius * lamp.radius / dot(toward, toward);
    return select(2.0, sine_squared / (1.0 + sqrt(saturate(1.0 - sine_squared))), sine_squared < 1.0);
}

// How densely `lamp_beam` picks a direction towards a glowing object.
fn lamp_density(lamp: Lamp, point: vec3f) -> f32 {
    return lamp_weight(lamp, point) / (total_weight(point) * 2.0 * PI * opening_of(lamp, point));
}

// Picks a lamp by how much light it brings.
fn lamp_beam(spot: Spot, to_eye: vec3f, dice: vec2f, toss: f32) -> Beam {
    let total = total_weight(spot.point);
    var left = toss * total;
    var index = 0u;
    for (; index + 2u < arrayLength(&lists.lamps); index++) {
        left -= lamp_weight(lists.lamps[index], spot.point);
        if left < 0.0 {
            break;
        }
    }
    let lamp = lists.lamps[index];
    let chance = max(lamp_weight(lamp, spot.point) / total, 1e-20);
    let away = max(distance(lamp.position, spot.point), 1e-9);
    let opening = opening_of(lamp, spot.point);
    let ray = basis((lamp.position - spot.point) / away) * in_cone(opening, dice);
    let sent = response(spot, to_eye, ray);
    if lamp.instance == NO_INSTANCE {
        return Beam(ray, away, sent.rgb * lamp.intensity / (max(away * away, lamp.radius * lamp.radius) * chance), NO_INSTANCE);
    }
    let density = chance / (2.0 * PI * opening);
    return Beam(ray, away + lamp.radius, sent.rgb * lamp.glow * (share_of(density, sent.w) / density), lamp.instance);
}
