// Questions that any shader may ask of the frame. `frame.rs` declares `world` and the textures.

// Farther than anything is drawn.
const NOTHING = 1e9;

// What the land's shadow map holds at a place, as `shadow_lookup` describes it.
fn shadow_at(ground: vec2f) -> vec4f {
    let no_land = vec4f(2.0, -6e4, -6e4, 1.0);
    let stored = shadow_lookup(shadow_map, linear, world.rings, world.shadows, ground);
    return select(no_land, stored, world.frame.has_land > 0.0);
}

// The share of the sun that the clouds let through.
fn under_clouds(point: vec3f) -> f32 {
    return cloud_shade(cloud_map, tiling, world.weather, drifted(point));
}

// Where a point is among the clouds, which the wind has carried along.
fn drifted(point: vec3f) -> vec3f {
    return point - vec3f(world.frame.drift.x, 0.0, world.frame.drift.y);
}

// From -1 to 1 across the frame, upward and to the right.
fn clip_place(pixel: vec2f) -> vec2f {
    return (pixel / world.frame.size * 2.0 - 1.0) * vec2f(1.0, -1.0);
}

// The distance along a ray to a level plane.
fn distance_to_level(ray: vec3f, altitude: f32) -> f32 {
    let drop = altitude - world.frame.eye.y;
    return select(NOTHING, min(drop / ray.y, NOTHING * 0.5), drop * ray.y > 0.0);
}

// How much farther from the frame's middle a point at this depth is drawn than in perspective.
fn magnification(depth: f32) -> f32 {
    return select(1.0, depth / world.frame.map_depth, world.frame.map_depth > 0.0);
}

// The ray from the eye to what shows at a place in clip space, one metre deep. Only a map's depends on the
// `depth` of what shows.
fn ahead_of(clip: vec2f, depth: f32) -> vec3f {
    let across = (clip - world.frame.jitter) * world.frame.half_view / magnification(depth);
    return world.frame.forward + world.frame.right * across.x + world.frame.up * across.y;
}
