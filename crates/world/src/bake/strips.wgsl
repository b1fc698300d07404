// What the baking kernels share.

fn is_in_strip(id: vec3u) -> bool {
    return id.x < strip.sides.x && id.y < strip.rows;
}

// From 0 to 1 between the picture's edges.
fn middle_of_pixel(id: vec3u) -> vec2f {
    return (vec2f(vec2u(id.x, id.y + strip.top)) + 0.5) / vec2f(strip.sides);
}

// From 0 to 1 between the middles of the whole picture's corner pixels.
fn share_of_grid(id: vec3u) -> vec2f {
    let cells = vec2f(max(strip.sides, strip.whole)) - 1.0;
    return vec2f(strip.first + vec2u(id.x, id.y + strip.top)) / max(cells, vec2f(1.0));
}

fn store(id: vec3u, plane: u32, word: u32) {
    texels[(plane * strip.rows + id.y) * strip.sides.x + id.x] = word;
}

fn packed_colour(albedo: vec3f) -> u32 {
    let curved = 1.055 * pow(max(albedo, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055;
    return pack4x8unorm(vec4f(select(curved, albedo * 12.92, albedo < vec3f(0.0031308)), 1.0));
}
