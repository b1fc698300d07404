// Puts the clouds in front of a lit frame. One ray is marched for each square of pixels, as far as the
// farthest of them, and each pixel takes the part of its neighbours' rays that lies before it.

// A pixel's radiance, and in w how many kilometres away it is.
fn lit_at(pixel: vec2u) -> vec4f {
    return textureLoad(lit, min(pixel, vec2u(world.frame.size) - 1u), 0);
}

@compute @workgroup_size(8, 8)
fn march_clouds(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= rays.count) {
        return;
    }
    var farthest = 0.0;
    for (var index = 0u; index < rays.stride * rays.stride; index++) {
        let within = vec2u(index % rays.stride, index / rays.stride);
        farthest = max(farthest, lit_at(id.xy * rays.stride + within).w);
    }
    let ray = normalize(ahead_of(clip_place((vec2f(id.xy) + 0.5) * f32(rays.stride)), 1.0));
    let clouds = clouds_in_scene(world.frame.eye, ray, farthest * 1000.0, sample_noise(id.xy));
    marched[id.y * rays.count.x + id.x] = vec4u(
        pack2x16float(clouds.light.rg),
        pack2x16float(vec2f(clouds.light.b, clouds.through)),
        pack2x16float(clouds.between / 1000.0),
        bitcast<u32>(farthest),
    );
}

@compute @workgroup_size(8, 8)
fn add_clouds(@builtin(global_invocation_id) id: vec3u) {
    let own = lit_at(id.xy);
    let place = (vec2f(id.xy) + 0.5) / f32(rays.stride) - 0.5;
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var corner = 0; corner < 4; corner++) {
        let ray = floor(place) + vec2f(vec2i(corner & 1, corner >> 1u));
        let index = vec2u(clamp(vec2i(ray), vec2i(0), vec2i(rays.count) - 1));
        let words = marched[index.y * rays.count.x + index.x];
        let span = bitcast<f32>(words.w);
        let ratio = min(span, own.w) / (max(span, own.w) + 1e-6);
        let nearness = 1.0 - abs(place - ray);
        // A ray that ended sooner knows nothing of what lies beyond.
        let weight = nearness.x * nearness.y * (select(0.0, 0.01, span >= own.w) + pow(ratio, 16.0)) + 1e-9;
        let share = select(share_within(unpack2x16float(words.z), own.w * 1000.0), 1.0, own.w > span * 0.97);
        sum += part_of_clouds(vec4f(unpack2x16float(words.x), unpack2x16float(words.y)), share) * weight;
        total += weight;
    }
    let ahead = normalize(ahead_of(clip_place(vec2f(id.xy) + 0.5), 1.0));
    let falling = near_precipitation(ahead, own.w * 1000.0);
    add_radiance(id.xy, (own.rgb * sum.a + sum.rgb) / total * falling.a + falling.rgb);
}
