// How the panorama of the clouds is laid out, and read. `panorama.rs` says what it is for.

const NO_CLOUDS = vec4f(0.0, 0.0, 0.0, 1.0);

// The share of the cloud along a ray that lies within a span. `between` is where it begins and ends, in
// kilometres.
fn share_within(between: vec2f, span: f32) -> f32 {
    return saturate((span / 1000.0 - between.x) / max(between.y - between.x, 1e-3));
}

// A share of some clouds, by their optical depth: their own light, and in w what they let through.
fn part_of_clouds(clouds: vec4f, share: f32) -> vec4f {
    // Whatever is fainter than this behind a cloud is taken as hidden.
    const FAINT = 0.02;
    let whole = clamp(clouds.a, 0.0, 0.999);
    let through = saturate((pow(whole * (1.0 - FAINT) + FAINT, share) - FAINT) / (1.0 - FAINT));
    return select(vec4f(clouds.rgb * (1.0 - through) / (1.0 - whole), through), clouds, share >= 1.0);
}

// Texels crowd round the heading and along the horizon, where the frame is.
fn panorama_place(panorama: Panorama, ray: vec3f) -> vec2f {
    let level = length(ray.xz);
    let ahead = dot(ray.xz, panorama.heading);
    let right = dot(ray.xz, vec2f(-panorama.heading.y, panorama.heading.x));
    let out = vec2f(right, max(ray.y, -panorama.horizon * 2.0));
    let scale = panorama.spread * vec2f(level + ahead, level);
    let middle = vec2f(0.5, panorama.horizon);
    return out * inverseSqrt(out * out + scale * scale + 1e-12) * (1.0 - middle) + middle;
}

// The inverse of `panorama_place`.
fn panorama_ray(panorama: Panorama, place: vec2f) -> vec3f {
    let across = place.x * 2.0 - 1.0;
    // The cosine and the sine of half the angle from the heading.
    let half = normalize(vec2f(sqrt(1.0 - across * across), across * panorama.spread.x));
    let level = panorama.heading * (half.x * half.x - half.y * half.y)
        + vec2f(-panorama.heading.y, panorama.heading.x) * (2.0 * half.x * half.y);
    let up = (place.y - panorama.horizon) / (1.0 - panorama.horizon);
    let lift = normalize(vec2f(sqrt(1.0 - up * up), up * panorama.spread.y));
    return vec3f(level.x * lift.x, lift.y, level.y * lift.x);
}

// Where the panorama shows what lies along a ray. It may have been taken from somewhere else a moment ago, so
// the ray is followed to the nearest layer and seen from there.
fn reprojected(panorama: Panorama, drifted_origin: vec3f, ray: vec3f) -> vec2f {
    let level = select(panorama.floor, panorama.ceiling, ray.y > 0.0);
    let apart = max(abs(level - drifted_origin.y), 50.0);
    // From high up, what the sea mirrors would lie in the panorama's last rows and smear, so it is taken as
    // far away.
    let nearness = abs(ray.y) / apart * smoothstep(0.2, 0.4, abs(level - panorama.eye.y) / apart);
    return panorama_place(panorama, ray + (drifted_origin - panorama.eye) * nearness);
}
