// Writes the parts of a `Daylight`, as three planes of floats.

// In the picture's metres: how far off the haze is measured, and the share of it that is in the sun.
const HAZE_SPAN = 4000.0;
const HAZE_SUNLIT = 0.8;

fn store_light(id: vec3u, value: vec3f) {
    for (var channel = 0u; channel < 3u; channel++) {
        store(id, channel, bitcast<u32>(value[channel]));
    }
}

// A closed deck dims the sun everywhere, so that is left out of the clouds' shadows.
fn through_deck() -> f32 {
    return 1.0 - DECK_OPACITY * world.weather.overcast;
}

fn open_air(start: f32, ray: vec3f, span: f32) -> AerialPerspective {
    let sunlit = HAZE_SUNLIT * (0.95 - 0.6 * world.weather.clouded);
    return aerial_perspective(world.weather, light, start, ray, span, 1.0, sunlit);
}

// The sun, the haze's radiance, and its density.
@compute @workgroup_size(8, 8)
fn read_light(@builtin(global_invocation_id) id: vec3u) {
    if !is_in_strip(id) {
        return;
    }
    let land = mix(world.weather.low, world.weather.high, 0.35);
    let drop = clamp((land - world.frame.eye.y) / HAZE_SPAN, -0.7, 0.7);
    let air = open_air(world.frame.eye.y, normalize(world.frame.forward + vec3f(0.0, drop, 0.0)), HAZE_SPAN);
    let sun = sunlight_on(world.weather, light, land) * through_deck();
    let haze = air.added / max(1.0 - air.through.g, 1e-4);
    let density = vec3f(-log(max(air.through.g, 1e-30)) / HAZE_SPAN);
    store_light(id, select(select(density, haze, id.x == 1u), sun, id.x == 0u));
}

@compute @workgroup_size(8, 8)
fn bake_cloud_shadows(@builtin(global_invocation_id) id: vec3u) {
    if is_in_strip(id) {
        let place = (share_of_grid(id) * 2.0 - 1.0) * world.rings.reach;
        let point = vec3f(place.x, height_in(heights, world.rings, 0, place), place.y);
        store_light(id, vec3f(saturate(under_clouds(point) / through_deck())));
    }
}

// Below the horizon lies a plain in the haze, as it looks from a hill.
@compute @workgroup_size(8, 8)
fn bake_sky(@builtin(global_invocation_id) id: vec3u) {
    const PLAIN_ALBEDO = vec3f(0.09, 0.1, 0.07);
    const HILL = 3000.0;
    const SKY_SPAN = 1e6;
    if !is_in_strip(id) {
        return;
    }
    let share = middle_of_pixel(id);
    let bearing = on_circle(share.x - 0.5);
    let rise = on_circle(0.25 - share.y * 0.5);
    let ray = vec3f(bearing.y * rise.x, rise.y, -bearing.x * rise.x);
    let skyward = vec3f(ray.x, max(ray.y, 0.0), ray.z);
    let eye = world.frame.eye;
    // The stars and the moon are in it, but not the sun, which is a light of its own.
    let sky = sky_along(eye, skyward, clear_sky(skyward), world.weather.is_night > 0.0, 0.0);
    let fog = open_air(eye.y, skyward, SKY_SPAN);
    let seen = mix(sky, fog.droplets, fog.fogged);

    let air = open_air(world.weather.low + HILL, ray, min(HILL / max(-ray.y, 1e-6), SKY_SPAN));
    let sun = light.sun_low * (saturate(world.weather.to_sun.y) * through_deck() / PI);
    let plain = PLAIN_ALBEDO * (sun + light.ambient) * air.through + air.added;
    store_light(id, mix(seen, plain, smoothstep(0.0, 0.25, -ray.y)));
}
