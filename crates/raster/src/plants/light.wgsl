// The light on plants, and the shadows that they cast.

// A place in the plants' shadow map, which is finest round the eye. `offset` is from the eye.
fn plant_shadow_place(offset: vec3f) -> vec3f {
    let to_sun = normalize(vec3f(stage.shadows.bearing.x, stage.shadows.slope, stage.shadows.bearing.y));
    let right = vec3f(stage.shadows.bearing.y, 0.0, -stage.shadows.bearing.x);
    let across = vec2f(dot(offset, right), dot(offset, cross(to_sun, right))) / stage.frame.plant_range;
    return vec3f(across * inverseSqrt(abs(across) + 0.02), 0.5 + 0.45 * dot(offset, to_sun) / stage.frame.plant_range);
}

// The share of the sun that other plants let through. Whatever is within `clearance` of the point does not count.
fn between_plants(offset: vec3f, clearance: f32) -> f32 {
    if !HAS_PLANTS {
        return 1.0;
    }
    let place = plant_shadow_place(offset);
    let depth = place.z + (clearance * stage.rings.shrink + length(offset) * 0.002) * 0.45 / stage.frame.plant_range;
    let open = textureSampleCompareLevel(plant_shadows, comparing, place.xy * vec2f(0.5, -0.5) + 0.5, depth);
    // Crowns are not quite opaque.
    return select(1.0, 0.18 + 0.82 * open, dot(offset, offset) < stage.frame.plant_range * stage.frame.plant_range);
}

// Leaves pass some light on, so they are lit a little way round the back, and glow against the sun.
fn plant_light(albedo: vec3f, normal: vec3f, leafiness: f32, altitude: f32, sunlit: f32, ray: vec3f) -> vec3f {
    let wrap = 0.35 * leafiness;
    let backlit = saturate(dot(ray, stage.weather.to_sun));
    let facing = saturate((dot(normal, stage.weather.to_sun) + wrap) / (1.0 + wrap)) + leafiness * 0.25 * backlit * backlit;
    let skylight = light.ambient * (0.65 + 0.35 * normal.y) + level_light(vec3f(0.06), 1.0) * (0.6 - 0.4 * normal.y);
    return albedo * (sunlight_on(stage.weather, light, altitude) * (facing * sunlit / PI) + skylight);
}
