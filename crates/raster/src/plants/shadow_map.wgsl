// The layout of the plants' shadow map. One map serves near and far, as its texels crowd round the eye.

// The share of the map's depth that the plants' range takes, each way from the eye.
const PLANT_SHADOW_DEPTH = 0.45;

// `offset` is from the eye.
fn plant_shadow_place(offset: vec3f) -> vec3f {
    // The share of the range within which texels are about evenly spaced.
    const EVEN_WITHIN = 0.02;
    let to_sun = normalize(vec3f(world.shadows.bearing.x, world.shadows.slope, world.shadows.bearing.y));
    let right = vec3f(world.shadows.bearing.y, 0.0, -world.shadows.bearing.x);
    let across = vec2f(dot(offset, right), dot(offset, cross(to_sun, right))) / world.frame.plant_range;
    let depth = 0.5 + PLANT_SHADOW_DEPTH * dot(offset, to_sun) / world.frame.plant_range;
    return vec3f(across * inverseSqrt(abs(across) + EVEN_WITHIN), depth);
}
