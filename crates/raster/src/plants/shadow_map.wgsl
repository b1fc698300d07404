// A place in the plants' shadow map, which is finest round the eye. `offset` is from the eye.
fn plant_shadow_place(offset: vec3f) -> vec3f {
    let to_sun = normalize(vec3f(world.shadows.bearing.x, world.shadows.slope, world.shadows.bearing.y));
    let right = vec3f(world.shadows.bearing.y, 0.0, -world.shadows.bearing.x);
    let across = vec2f(dot(offset, right), dot(offset, cross(to_sun, right))) / world.frame.plant_range;
    return vec3f(across * inverseSqrt(abs(across) + 0.02), 0.5 + 0.45 * dot(offset, to_sun) / world.frame.plant_range);
}
