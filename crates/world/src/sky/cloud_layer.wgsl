// Where the clouds are. Places are in metres, with the wind's drift already taken off.

// Cloud widths in one tile of the map.
const CLOUD_TILE = 26.0;
// The share of the sun that one heap stops, and an overcast deck.
const HEAP_OPACITY = 0.86;
const DECK_OPACITY = 0.985;

// The map over some ground, with x counted from the threshold for cloud.
fn cloud_cover(map: texture_2d<f32>, tiling: sampler, layer: CloudLayer, ground: vec2f) -> vec4f {
    let texel = textureSampleLevel(map, tiling, ground / (layer.scale * CLOUD_TILE), 0.0);
    return vec4f(texel.x - layer.threshold, texel.yzw);
}

// The share of the sun that a layer hides from a point.
fn layer_shadow(
    map: texture_2d<f32>, tiling: sampler, layer: CloudLayer, to_sun: vec3f, point: vec3f,
) -> f32 {
    let climb = max(layer.base + layer.scale * 0.08 - point.y, 0.0);
    let cover = cloud_cover(map, tiling, layer, point.xz + to_sun.xz * (climb / max(to_sun.y, 0.1))).x;
    let top = layer.base + layer.thickness * 0.85 * cover / (abs(cover) + layer.half_rise);
    // The fringe of a cloud casts no shadow.
    let cloud = soft_step(cover - 0.2, 0.22 + layer.softness * 0.6);
    return cloud * saturate((top - point.y) / (layer.scale * 0.08) + 0.3);
}

// The share of sunlight that the clouds let through to a point.
fn cloud_shade(map: texture_2d<f32>, tiling: sampler, weather: Weather, point: vec3f) -> f32 {
    let heap = layer_shadow(map, tiling, weather.heaps, weather.to_sun, point);
    var sunlit = 1.0 - heap * mix(HEAP_OPACITY, DECK_OPACITY, weather.overcast);
    if weather.stratus.coverage > 0.0 {
        sunlit *= 1.0 - DECK_OPACITY * layer_shadow(map, tiling, weather.stratus, weather.to_sun, point);
    }
    return sunlit;
}
