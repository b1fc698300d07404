// The light on plants, and the shadows that they cast.

// The share of the sun that other plants let through. Whatever is within `clearance` of the point does not count.
fn between_plants(offset: vec3f, clearance: f32) -> f32 {
    if !HAS_PLANTS {
        return 1.0;
    }
    let place = plant_shadow_place(offset);
    let depth = place.z + (clearance * world.rings.shrink + length(offset) * 0.002) * 0.45 / world.frame.plant_range;
    let open = textureSampleCompareLevel(plant_shadows, comparing, place.xy * vec2f(0.5, -0.5) + 0.5, depth);
    // Crowns are not quite opaque.
    return select(1.0, 0.18 + 0.82 * open, dot(offset, offset) < world.frame.plant_range * world.frame.plant_range);
}

// Leaves pass some light on, so they are lit a little way round the back, and glow against the sun.
fn plant_light(albedo: vec3f, normal: vec3f, leafiness: f32, altitude: f32, sunlit: f32, ray: vec3f) -> vec3f {
    let wrap = 0.35 * leafiness;
    let backlit = saturate(dot(ray, world.weather.to_sun));
    let facing = saturate((dot(normal, world.weather.to_sun) + wrap) / (1.0 + wrap)) + leafiness * 0.25 * backlit * backlit;
    let skylight = light.ambient * (0.65 + 0.35 * normal.y) + level_light(vec3f(0.06), 1.0) * (0.6 - 0.4 * normal.y);
    return albedo * (sunlight_on(world.weather, light, altitude) * (facing * sunlit / PI) + skylight);
}
