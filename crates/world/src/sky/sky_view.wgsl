// The radiance of the sky as the land sees it, for a sun of irradiance 1.

@group(0) @binding(0) var<uniform> air: Air;
@group(0) @binding(1) var table: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var transmittance: texture_2d<f32>;
@group(0) @binding(4) var multiple: texture_2d<f32>;
@group(0) @binding(5) var<uniform> outlook: Outlook;

@compute @workgroup_size(8, 8)
fn fill_sky_view(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(table);
    if any(id.xy >= size) {
        return;
    }
    let ray = sky_view_ray(vec2f(id.xy) / vec2f(size - 1u));
    let sunward = dot(ray.xy, outlook.sun);
    let phases = vec2f(phase_rayleigh(sunward), phase_cornette_shanks(sunward, 0.8));
    let span = distance_to_top(outlook.altitude, ray.y);
    const STEPS = 30.0;
    var through = vec3f(1.0);
    var radiance = vec3f(0.0);
    for (var index = 0.5; index < STEPS; index += 1.0) {
        let share = index / STEPS;
        let travelled = span * share * share;
        let stride = 2.0 * share * span / STEPS;
        let here = altitude_along(outlook.altitude, ray.y, travelled);
        let medium = medium_at(air, here);
        let sun_rise = ((GROUND_RADIUS + outlook.altitude) * outlook.sun.y + travelled * sunward) / (GROUND_RADIUS + here);
        let once = sunlight_at(transmittance, linear, here, sun_rise) * (medium.rayleigh * phases.x + medium.mie * phases.y);
        let again = table_lookup(multiple, linear, multiple_place(here, sun_rise)) * (medium.rayleigh + medium.mie);
        radiance += through * (once * TABLE_GAIN + again * outlook.higher_orders) * step_weight(medium.extinction, stride);
        through *= exp(-medium.extinction * stride);
    }
    textureStore(table, id.xy, vec4f(radiance, 1.0));
}
