// The light on plants, and the shadows that they cast.

// The share of the sun that other plants let through. Those within `clearance` of the point do not count.
fn between_plants(offset: vec3f, clearance: f32) -> f32 {
    // Crowns are not quite opaque.
    const THROUGH_CROWN = 0.18;
    if !HAS_PLANTS {
        return 1.0;
    }
    let range = world.frame.plant_range;
    let place = plant_shadow_place(offset);
    // Texels widen with distance, and the bias with them.
    let bias = clearance * world.rings.shrink + length(offset) * 0.002;
    let depth = place.z + bias * PLANT_SHADOW_DEPTH / range;
    let open = textureSampleCompareLevel(plant_shadows, comparing, place.xy * vec2f(0.5, -0.5) + 0.5, depth);
    return select(1.0, THROUGH_CROWN + (1.0 - THROUGH_CROWN) * open, dot(offset, offset) < range * range);
}

// Leaves pass some light on, so they are lit a little way round the back, and glow against the sun.
fn plant_light(
    albedo: vec3f,
    normal: vec3f,
    leafiness: f32,
    altitude: f32,
    sunlit: f32,
    ray: vec3f,
) -> vec3f {
    const GROUND_ALBEDO = vec3f(0.06);
    let wrap = 0.35 * leafiness;
    let wrapped_cosine = saturate((dot(normal, world.weather.to_sun) + wrap) / (1.0 + wrap));
    let backlit = saturate(dot(ray, world.weather.to_sun));
    let facing = wrapped_cosine + leafiness * 0.25 * backlit * backlit;
    let from_sky = light.ambient * (0.65 + 0.35 * normal.y);
    let from_ground = level_light(GROUND_ALBEDO, 1.0) * (0.6 - 0.4 * normal.y);
    let from_sun = sunlight_on(world.weather, light, altitude) * (facing * sunlit / PI);
    return albedo * (from_sun + (from_sky + from_ground));
}
