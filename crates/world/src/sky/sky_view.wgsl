// The radiance of the sky as the land sees it, for a sun of irradiance 1.

@group(0) @binding(0) var<uniform> air: Air;
@group(0) @binding(1) var table: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var transmittance: texture_2d<f32>;
@group(0) @binding(4) var multiple: texture_2d<f32>;
@group(0) @binding(5) var<uniform> observer: Observer;

const MIE_ASYMMETRY = 0.8;

@compute @workgroup_size(8, 8)
fn fill_sky_view(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(table);
    if any(id.xy >= size) {
        return;
    }
    let ray = sky_view_ray(vec2f(id.xy) / vec2f(size - 1u));
    let sunward = dot(ray.xy, observer.sun);
    let rayleigh_phase = phase_rayleigh(sunward);
    let mie_phase = phase_cornette_shanks(sunward, MIE_ASYMMETRY);
    let span = distance_to_top(observer.altitude, ray.y);
    const STEPS = 30.0;
    var through = vec3f(1.0);
    var radiance = vec3f(0.0);
    for (var index = 0.5; index < STEPS; index += 1.0) {
        let at = air_step(index, STEPS, span);
        let here = altitude_along(observer.altitude, ray.y, at.travelled);
        let medium = medium_at(air, here);
        let sun_rise = sun_rise_along(observer.altitude, observer.sun.y, sunward, at.travelled, here);
        let sunlight = sunlight_at(transmittance, linear, here, sun_rise);
        let all_round = table_lookup(multiple, linear, multiple_place(here, sun_rise));
        let once = sunlight * (medium.rayleigh * rayleigh_phase + medium.mie * mie_phase);
        let again = all_round * (medium.rayleigh + medium.mie);
        let scattered = once * TABLE_GAIN + again * observer.higher_orders;
        radiance += through * scattered * step_weight(medium.extinction, at.stride);
        through *= exp(-medium.extinction * at.stride);
    }
    textureStore(table, id.xy, vec4f(radiance, 1.0));
}
