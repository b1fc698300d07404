// Where the clouds are, and how the panorama that holds their picture is laid out.

// Cloud widths in one tile of the map.
const CLOUD_TILE = 26.0;
// The share of the sun that one heap stops, and an overcast deck.
const HEAP_OPACITY = 0.78;
const DECK_OPACITY = 0.985;

// The map at a place: in x how far it is above the threshold for cloud, then cirrus and tallness.
// `ground` is in metres, with the wind's drift already taken off.
fn cloud_cover(map: texture_2d<f32>, tiling: sampler, weather: Weather, ground: vec2f) -> vec3f {
    let texel = textureSampleLevel(map, tiling, ground / (weather.cloud_scale * CLOUD_TILE), 0.0).xyz;
    return vec3f(texel.x - weather.cloud_threshold, texel.yz);
}

// The share of sunlight that the clouds let through to a point.
fn cloud_shade(map: texture_2d<f32>, tiling: sampler, weather: Weather, drift: vec2f, point: vec3f) -> f32 {
    let climb = weather.cloud_base + weather.cloud_scale * 0.08 - point.y;
    let overhead = point.xz + weather.to_sun.xz * (climb / max(weather.to_sun.y, 0.1));
    let cover = cloud_cover(map, tiling, weather, overhead - drift).x;
    // The fringe of a cloud casts no shadow.
    let cloud = soft_step(cover - 0.2, 0.22 + weather.cloud_softness * 0.6);
    return 1.0 - cloud * mix(HEAP_OPACITY, DECK_OPACITY, weather.overcast);
}

// Texels crowd round the heading and along the horizon, where the frame is.
fn panorama_place(panorama: Panorama, ray: vec3f) -> vec2f {
    let level = length(ray.xz);
    let ahead = dot(ray.xz, panorama.heading);
    let right = dot(ray.xz, vec2f(-panorama.heading.y, panorama.heading.x));
    let out = vec2f(right, max(ray.y, 0.0));
    let scale = panorama.spread * vec2f(level + ahead, level);
    return out * inverseSqrt(out * out + scale * scale + 1e-12) * vec2f(0.5, 1.0) + vec2f(0.5, 0.0);
}

// The inverse of `panorama_place`.
fn panorama_ray(panorama: Panorama, place: vec2f) -> vec3f {
    let across = place.x * 2.0 - 1.0;
    // The cosine and the sine of half the angle from the heading.
    let half = normalize(vec2f(sqrt(1.0 - across * across), across * panorama.spread.x));
    let level = panorama.heading * (half.x * half.x - half.y * half.y)
        + vec2f(-panorama.heading.y, panorama.heading.x) * (2.0 * half.x * half.y);
    let lift = normalize(vec2f(sqrt(1.0 - place.y * place.y), place.y * panorama.spread.y));
    return vec3f(level.x * lift.x, lift.y, level.y * lift.x);
}

// The clouds along a ray: their own light, and in w what they let through. The panorama may have been taken
// from somewhere else a moment ago, so the ray is followed to the cloud base and seen from there.
fn clouds_seen(
    picture: texture_2d<f32>,
    linear: sampler,
    panorama: Panorama,
    drifted_origin: vec3f,
    ray: vec3f,
) -> vec4f {
    let below = max(panorama.base - drifted_origin.y, 50.0);
    // From high up, what the sea mirrors would lie in the panorama's last rows and smear, so it is taken as
    // far away.
    let nearness = max(ray.y, 0.0) / below * smoothstep(0.2, 0.4, (panorama.base - panorama.eye.y) / below);
    let from_eye = ray + (drifted_origin - panorama.eye) * nearness;
    return textureSampleLevel(picture, linear, panorama_place(panorama, from_eye), 0.0);
}
