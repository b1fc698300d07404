// The share of light that gets out of the atmosphere, by altitude and direction.

@group(0) @binding(0) var<uniform> air: Air;
@group(0) @binding(1) var table: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn fill_transmittance(@builtin(global_invocation_id) id: vec3u) {
    let ray = transmittance_ray(vec2f(id.xy) / vec2f(textureDimensions(table) - 1u));
    const STEPS = 40.0;
    var depth = vec3f(0.0);
    for (var index = 0.5; index < STEPS; index += 1.0) {
        let at = air_step(index, STEPS, ray.z);
        depth += medium_at(air, altitude_along(ray.x, ray.y, at.travelled)).extinction * at.stride;
    }
    textureStore(table, id.xy, vec4f(exp(-depth), 1.0));
}
