// Finds places in the textures that hold the land.
// Ring 0 is the terrain; 1 and 2 are the near and the far surround.

// The span of `patches_at`, which the cover map holds from 0 to 1.
const PATCH_RANGE = 2.6;

// Selecting is quicker than indexing a uniform on software and tiling GPUs.
fn of_ring(ring: i32, main: vec4f, near: vec4f, far: vec4f) -> vec4f {
    return select(select(far, near, ring == 1), main, ring == 0);
}

fn ring_at(rings: Rings, ground: vec2f) -> i32 {
    let out = abs(ground) / rings.reach;
    let farthest = max(out.x, out.y);
    return i32(farthest > 1.00001) + i32(farthest > rings.near_span);
}

// All the rings' samples lie end to end, since a row of 4097 would not fit a texture.
fn sample_texel(index: i32) -> vec3i {
    return vec3i(index & 2047, (index >> 11u) & 511, index >> 20u);
}

fn first_sample_of(rings: Rings, ring: i32) -> i32 {
    return select(select(0, rings.near_start, ring == 1), rings.main_start, ring == 0);
}

fn sample_height(heights: texture_2d_array<f32>, index: i32) -> f32 {
    let texel = sample_texel(index);
    return textureLoad(heights, texel.xy, texel.z, 0).x;
}

// The height of a ring's triangles. Beyond its edge, the edge answers.
fn height_in(heights: texture_2d_array<f32>, rings: Rings, ring: i32, ground: vec2f) -> f32 {
    let grid = of_ring(ring, rings.main_grid, rings.near_grid, rings.far_grid);
    let place = clamp(ground * grid.xy + grid.zw * 0.5, vec2f(0.0), grid.zw);
    let cell = min(floor(place), grid.zw - 1.0);
    let columns = i32(grid.z) + 1;
    let north_west = first_sample_of(rings, ring) + i32(cell.y) * columns + i32(cell.x);
    let within = place - cell;
    let is_south_east = within.x + within.y > 1.0;
    let corner = sample_height(heights, north_west + select(0, columns + 1, is_south_east));
    let across = vec2f(sample_height(heights, north_west + 1), sample_height(heights, north_west + columns));
    return corner + dot(across - corner, select(within, 1.0 - within.yx, is_south_east));
}

// The triangles of whichever ring lies there. `ground_height` is the true ground.
fn faceted_height(heights: texture_2d_array<f32>, rings: Rings, ground: vec2f) -> f32 {
    let ring = ring_at(rings, ground);
    return select(height_in(heights, rings, ring, ground), rings.plain, ring > 0 && rings.is_block > 0.0);
}

fn map_place(rings: Rings, ring: i32, ground: vec2f) -> vec2f {
    let fit = of_ring(ring, rings.main_fit, rings.near_fit, rings.far_fit);
    let edge = rings.reach * rings.far_span;
    return clamp(ground, -edge, edge) * fit.xy + fit.zw;
}

fn map_lookup(map: texture_2d_array<f32>, linear: sampler, rings: Rings, ring: i32, ground: vec2f) -> vec4f {
    return textureSampleLevel(map, linear, map_place(rings, ring, ground), min(ring, 1), 0.0);
}

// The slices of the relief map from this one on hold the cover map.
const COVER_SLICE = 2;

fn cover_lookup(
    map: texture_2d_array<f32>, linear: sampler, rings: Rings, ring: i32, ground: vec2f,
) -> vec4f {
    return textureSampleLevel(map, linear, map_place(rings, ring, ground), min(ring, 1) + COVER_SLICE, 0.0);
}

// Square roots spend a byte's steps where the ground is nearly level, and where banding would show.
fn packed_normal(normal: vec3f) -> vec2f {
    return (sign(normal.xz) * sqrt(abs(normal.xz)) * 127.0 + 128.0) / 255.0;
}

fn unpacked_normal(packed: vec2f) -> vec3f {
    let root = (packed * 255.0 - 128.0) / 127.0;
    let level = root * abs(root);
    return normalize(vec3f(level.x, sqrt(max(1.0 - dot(level, level), 0.002)), level.y));
}

// Plant density as it was painted, from -1 to 1.
fn density_mask_at(map: texture_2d<f32>, linear: sampler, rings: Rings, ring: i32, ground: vec2f) -> f32 {
    return textureSampleLevel(map, linear, ground / rings.reach * 0.5 + 0.5, 0.0).x * f32(ring == 0);
}

// The site that the maps describe at a position. Materials work in the land's own metres.
fn site_of(
    rings: Rings, ring: i32, position: vec3f, relief: vec4f, cover: vec4f, density_mask: f32, footprint: f32,
) -> Site {
    var site: Site;
    site.position = position / rings.shrink;
    site.normal = unpacked_normal(relief.xy);
    site.flow = cover.x;
    site.sediment = cover.y;
    site.ridge = relief.z * 2.0 - 1.0;
    // Over a whole region, the land itself should make the pattern.
    site.patches = (cover.zw * PATCH_RANGE - PATCH_RANGE * 0.5) * (0.5 + 0.5 * rings.shrink);
    site.density_mask = density_mask;
    site.is_terrain = f32(ring == 0);
    site.cell = 1.0 / of_ring(ring, rings.main_grid, rings.near_grid, rings.far_grid).x / rings.shrink;
    site.footprint = footprint / rings.shrink;
    return site;
}

// The height of a vertex of the mesh whose triangles span `stride` cells, which is at `lattice` cells from
// the terrain's north-west corner and has the height `own` there. `crests.rs` has the layout.
fn crest_height(heights: texture_2d_array<f32>, rings: Rings, lattice: vec2f, stride: f32, own: f32) -> f32 {
    let cells = vec2i(rings.main_grid.zw);
    let level = max(firstTrailingBit(u32(stride)), 1u);
    let vertex = clamp(vec2i(lattice), vec2i(0), cells) >> vec2u(level);
    let row = cells.y - (cells.y >> (level - 1u)) + i32(level) - 1 + vertex.y;
    let is_inside = all(lattice > vec2f(0.0)) && all(lattice < rings.main_grid.zw);
    let is_kept = is_inside && stride > 1.0 && rings.crests_start > 0;
    let index = select(0, rings.crests_start + row * (cells.x / 2 + 1) + vertex.x, is_kept);
    return select(own, sample_height(heights, index), is_kept);
}
