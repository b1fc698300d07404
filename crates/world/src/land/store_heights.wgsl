// Copies a ring's heights into their texture, in the picture's metres.

// From this share of its reach outward, the far ring settles on to the plain that runs to the horizon.
const SETTLING = 0.8;

@compute @workgroup_size(8, 8)
fn store_heights(@builtin(global_invocation_id) id: vec3u) {
    let cells = own_grid().zw;
    if any(vec2f(id.xy) > cells) {
        return;
    }
    let index = i32(id.y * (u32(cells.x) + 1u) + id.x);
    let out = length(vec2f(id.xy) / cells * 2.0 - 1.0);
    let settled = select(0.0, smoothstep(SETTLING, 1.0, out), region.ring == 2);
    let texel = sample_texel(index + first_sample_of(rings, region.ring));
    let height = mix(samples[index] * rings.shrink, rings.plain, settled);
    textureStore(heights_out, texel.xy, texel.z, vec4f(height));
}
