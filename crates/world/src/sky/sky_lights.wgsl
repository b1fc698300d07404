// Lights in the air that hide nothing: a rainbow, lightning and an aurora.

// How strongly red, green and blue come back from raindrops, so many degrees from the point opposite the sun.
fn bow(angle: f32) -> vec3f {
    let first = (angle - vec3f(41.9, 41.3, 40.7)) / 0.68;
    let second = (angle - vec3f(50.6, 51.9, 53.3)) / 1.0;
    // The sky within the first bow is brighter, and between the two it is not.
    let within = 0.2 * smoothstep(28.0, 41.0, angle) * (1.0 - smoothstep(40.0, 41.5, angle));
    return exp(-first * first) * vec3f(1.0, 0.8, 0.6) + 0.13 * exp(-second * second) + within;
}

fn rainbow(origin: vec3f, ray: vec3f, span: f32) -> vec3f {
    // In metres, through the shower that makes it.
    const DEPTH = 500.0;
    let angle = degrees(acos(clamp(-dot(ray, world.weather.to_sun), -1.0, 1.0)));
    let uneven = 0.85 + 0.25 * cloud_noise_at(ray * 0.3 + origin / 1e5).y;
    let strength = world.weather.rainbow * 0.045 * uneven * (1.0 - exp(-span / DEPTH));
    return light.sun_haze * bow(angle) * strength;
}

// Curtains hang along the contours of a noise, from 100 km up. Oxygen shines green low down, and red higher.
fn aurora(origin: vec3f, ray: vec3f, noise: f32) -> vec3f {
    const STEPS = 28.0;
    const GREEN = vec3f(0.1, 1.0, 0.35);
    const VIOLET = vec3f(0.45, 0.08, 0.5);
    var sum = vec3f(0.0);
    for (var index = noise; index < STEPS; index += 1.0) {
        let rise = index * index / (STEPS * STEPS);
        let place = ray.xz * distance_to_climb(ray, 1e5 + 1.6e5 * rise, 1.0 / EARTH_RADIUS) + origin.xz;
        let sweep = noise2(place / 3.1e5 + 7.3).z + 0.28 * noise2(place.yx / 8e4).z;
        let fold = (sweep + 0.06 * noise2(place / 1.9e4).z) / 0.1;
        let rays = 0.75 + 0.5 * noise2(place / 6e3).z;
        let colour = GREEN * exp(-rise * 4.5) + VIOLET * (0.35 * rise * (1.0 - rise));
        sum += colour * (exp(-fold * fold) * rays * index / (STEPS * STEPS));
    }
    return sum * (world.weather.aurora * 9.0 * world.weather.exposure * smoothstep(0.0, 0.08, ray.y));
}

// How far a channel has strayed sideways after falling so far, both as angles.
fn zigzag(fallen: f32, channel: f32) -> f32 {
    var strayed = 0.0;
    for (var size = 0.07; size > 0.002; size *= 0.4) {
        let knot = floor(fallen / size);
        let ends = vec2f(random4(vec3i(vec3f(knot, channel, size * 1e3))).x,
            random4(vec3i(vec3f(knot + 1.0, channel, size * 1e3))).x);
        strayed += mix(ends.x, ends.y, fallen / size - knot) * size * 0.3;
    }
    return strayed;
}

// A bolt with four branches, and the cloud that it lights.
fn lightning(origin: vec3f, ray: vec3f, span: f32) -> vec3f {
    // In metres, and in radians.
    const DISTANCE = 4500.0;
    const WIDTH = 0.0008;
    let weather = world.weather;
    let ahead = max(dot(ray.xz, -weather.sun_bearing), 1e-3);
    let aside = dot(ray.xz, vec2f(weather.sun_bearing.y, -weather.sun_bearing.x)) / ahead;
    let top = max(weather.heaps.base + weather.heaps_lift - origin.y, 500.0) / DISTANCE;
    let fallen = top - ray.y / ahead;
    let trunk = aside - zigzag(fallen, 0.0);
    var glow = exp(-trunk * trunk / (WIDTH * WIDTH)) * 9.0 + 0.5 / (1.0 + abs(trunk) * 250.0);
    for (var branch = 1.0; branch < 5.0; branch += 1.0) {
        let fork = top * (0.19 * branch - 0.08);
        let along = fallen - fork;
        let course = zigzag(along, branch) - zigzag(0.0, branch) + along * (fract(branch * 0.5) * 2.6 - 0.6);
        let off = (aside - zigzag(fork, 0.0) - course) / (WIDTH * 0.8);
        glow += exp(-off * off) * 2.0 * saturate(1.0 - along / (top * 0.4)) * f32(along > 0.0);
    }
    let flash = 0.35 * exp(-(aside * aside * 0.4 + fallen * fallen) / 0.006);
    let shown = weather.lightning * saturate(span * ahead / DISTANCE * 4.0 - 3.0);
    return vec3f(0.8, 0.75, 1.0) * ((glow * soft_step(fallen, 0.025) + flash) * shown);
}
