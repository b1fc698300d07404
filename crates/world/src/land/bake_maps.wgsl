// Fills a ring's part of the relief and cover maps.

// From this share of its reach outward, a ring's relief fades into the next one's, so that no line shows.
const FADING = 0.94;

// By central differences.
fn gradient_in(ring: i32, ground: vec2f) -> vec2f {
    let grid = of_ring(ring, rings.main_grid, rings.near_grid, rings.far_grid);
    let edge = grid.zw * 0.5 / grid.xy;
    let before = max(ground - 1.0 / grid.xy, -edge);
    let after = min(ground + 1.0 / grid.xy, edge);
    let west = height_in(heights, rings, ring, vec2f(before.x, ground.y));
    let east = height_in(heights, rings, ring, vec2f(after.x, ground.y));
    let north = height_in(heights, rings, ring, vec2f(ground.x, before.y));
    let south = height_in(heights, rings, ring, vec2f(ground.x, after.y));
    return vec2f(east - west, south - north) / (after - before);
}

@compute @workgroup_size(8, 8)
fn bake_maps(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= region.texels) {
        return;
    }
    let share = share_of(id.xy);
    let ground = ground_at(share);
    let sample = vec2u(round(share * own_grid().zw));
    let maps = unpack4x8unorm(terrain_maps[sample.y * (u32(own_grid().z) + 1u) + sample.x]);
    let out = abs(share * 2.0 - 1.0);
    let coarseness = smoothstep(FADING, 1.0, max(out.x, out.y)) * (1.0 - rings.is_block);
    let coarser = gradient_in(min(region.ring + 1, 2), ground);
    let gradient = mix(gradient_in(region.ring, ground), coarser, coarseness);
    let normal = normalize(vec3f(-gradient.x, 1.0, -gradient.y));
    let texel = vec2i(id.xy) + vec2i(region.left, 0);
    let layer = min(region.ring, 1);
    textureStore(relief_out, texel, layer, vec4f(packed_normal(normal), maps.zw));
    let patches = patches_at(ground) / PATCH_RANGE + 0.5;
    textureStore(relief_out, texel, layer + COVER_SLICE, vec4f(maps.xy, patches));
}
