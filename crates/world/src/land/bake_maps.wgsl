// Fills the textures that hold the land, one ring at a time.

@group(0) @binding(0) var<uniform> rings: Rings;
@group(0) @binding(1) var<uniform> tile: Tile;
@group(0) @binding(2) var<storage> samples: array<f32>;
@group(0) @binding(3) var heights_out: texture_storage_2d_array<r32float, write>;
@group(0) @binding(4) var<storage> marks: array<u32>;
@group(0) @binding(5) var heights: texture_2d_array<f32>;
@group(0) @binding(6) var relief_out: texture_storage_2d_array<rgba8unorm, write>;
@group(0) @binding(7) var cover_out: texture_storage_2d_array<rgba8unorm, write>;
@group(0) @binding(8) var<uniform> palette: Palette;
@group(0) @binding(9) var relief: texture_2d_array<f32>;
@group(0) @binding(10) var cover: texture_2d_array<f32>;
@group(0) @binding(11) var paint_out: texture_storage_2d_array<rgba8unorm, write>;
@group(0) @binding(12) var tending: texture_2d<f32>;
@group(0) @binding(13) var linear: sampler;

fn own_grid() -> vec4f {
    return of_ring(tile.ring, rings.main_grid, rings.near_grid, rings.far_grid);
}

@compute @workgroup_size(8, 8)
fn store_heights(@builtin(global_invocation_id) id: vec3u) {
    let cells = own_grid().zw;
    if any(vec2f(id.xy) > cells) {
        return;
    }
    let index = i32(id.y * (u32(cells.x) + 1u) + id.x);
    // The far ring settles on to the plain that runs to the horizon.
    let settled = select(0.0, smoothstep(0.8, 1.0, length(vec2f(id.xy) / cells * 2.0 - 1.0)), tile.ring == 2);
    let texel = sample_texel(index + select(select(0, rings.near_start, tile.ring == 1), rings.main_start, tile.ring == 0));
    textureStore(heights_out, texel.xy, texel.z, vec4f(mix(samples[index] * rings.shrink, rings.plain, settled)));
}

fn gradient_in(ring: i32, ground: vec2f) -> vec2f {
    let grid = of_ring(ring, rings.main_grid, rings.near_grid, rings.far_grid);
    let edge = grid.zw * 0.5 / grid.xy;
    let before = max(ground - 1.0 / grid.xy, -edge);
    let after = min(ground + 1.0 / grid.xy, edge);
    let rise = vec2f(
        height_in(heights, rings, ring, vec2f(after.x, ground.y)) - height_in(heights, rings, ring, vec2f(before.x, ground.y)),
        height_in(heights, rings, ring, vec2f(ground.x, after.y)) - height_in(heights, rings, ring, vec2f(ground.x, before.y)),
    );
    return rise / (after - before);
}

// From (0, 0) at a ring's north-west corner to (1, 1) at its south-east one.
fn share_of(texel: vec2u) -> vec2f {
    return vec2f(texel) / (tile.texels - 1.0);
}

fn ground_at(share: vec2f) -> vec2f {
    return (share - 0.5) * own_grid().zw / own_grid().xy;
}

@compute @workgroup_size(8, 8)
fn bake_maps(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= tile.texels) {
        return;
    }
    let share = share_of(id.xy);
    let ground = ground_at(share);
    let sample = vec2u(round(share * own_grid().zw));
    let noted = unpack4x8unorm(marks[sample.y * (u32(own_grid().z) + 1u) + sample.x]);
    // Fine relief fades towards a ring's edge, so that it does not end along a line.
    let out = abs(share * 2.0 - 1.0);
    let coarseness = smoothstep(0.94, 1.0, max(out.x, out.y)) * (1.0 - rings.is_block);
    let gradient = mix(gradient_in(tile.ring, ground), gradient_in(min(tile.ring + 1, 2), ground), coarseness);
    let texel = vec2i(id.xy) + vec2i(tile.left, 0);
    textureStore(relief_out, texel, min(tile.ring, 1), vec4f(packed_normal(normalize(vec3f(-gradient.x, 1.0, -gradient.y))), noted.zw));
    textureStore(cover_out, texel, min(tile.ring, 1), vec4f(noted.xy, patches_at(ground) / 2.6 + 0.5));
}

@compute @workgroup_size(8, 8)
fn bake_paint(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= tile.texels) {
        return;
    }
    let ground = ground_at(share_of(id.xy));
    let position = vec3f(ground.x, height_in(heights, rings, tile.ring, ground), ground.y);
    let texel = vec2i(id.xy) + vec2i(tile.left, 0);
    let layer = min(tile.ring, 1);
    let footprint = own_grid().z / (own_grid().x * tile.texels.x);
    let tended = tending_at(tending, linear, rings, tile.ring, ground);
    let site = site_of(rings, tile.ring, position, textureLoad(relief, texel, layer, 0), textureLoad(cover, texel, layer, 0), tended, footprint);
    let surface = ground_surface(palette, site);
    textureStore(paint_out, texel, layer, vec4f(sqrt(surface.albedo), surface.grit));
}
