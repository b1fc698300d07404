// Light that has scattered more than once, by altitude and the sun's height (Hillaire 2020).
//
// It is taken to come evenly from all round. Rays over the whole sphere then give two numbers: the light of
// the second order, and the share of any order that comes back as the next. The sum of all is a geometric
// series.

@group(0) @binding(0) var<uniform> air: Air;
@group(0) @binding(1) var table: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var transmittance: texture_2d<f32>;

@compute @workgroup_size(8, 8)
fn fill_multiple(@builtin(global_invocation_id) id: vec3u) {
    let inputs = multiple_inputs(vec2f(id.xy) / vec2f(textureDimensions(table) - 1u));
    let altitude = clamp(inputs.x, 0.01, 99.0);
    let sun = vec3f(sqrt(saturate(1.0 - inputs.y * inputs.y)), inputs.y, 0.0);
    const RAYS = 64.0;
    const STEPS = 20.0;
    var second_order = vec3f(0.0);
    var returned = vec3f(0.0);
    for (var ray = 0.5; ray < RAYS; ray += 1.0) {
        let rise = 1.0 - 2.0 * ray / RAYS;
        let sunward = sqrt(1.0 - rise * rise) * on_circle(ray * GOLDEN_TURN - 0.5).x * sun.x + rise * sun.y;
        let to_ground = distance_to_ground(altitude, rise);
        let span = select(distance_to_top(altitude, rise), to_ground, to_ground >= 0.0);
        var through = vec3f(1.0);
        var sunlight = vec3f(0.0);
        for (var index = 0.5; index < STEPS; index += 1.0) {
            let at = air_step(index, STEPS, span);
            let here = altitude_along(altitude, rise, at.travelled);
            let medium = medium_at(air, here);
            let sun_rise = sun_rise_along(altitude, sun.y, sunward, at.travelled, here);
            sunlight = sunlight_at(transmittance, linear, here, sun_rise);
            let weight = step_weight(medium.extinction, at.stride);
            let scattered = through * (medium.rayleigh + medium.mie) * weight;
            second_order += scattered * sunlight / (4.0 * PI);
            returned += scattered;
            through *= exp(-medium.extinction * at.stride);
        }
        let off_ground = step(0.0, to_ground) * air.ground_albedo * saturate(sun.y) / PI;
        second_order += through * sunlight * off_ground;
    }
    let all_orders = second_order / max(RAYS - returned, vec3f(1.0));
    textureStore(table, id.xy, vec4f(all_orders * TABLE_GAIN, 1.0));
}
