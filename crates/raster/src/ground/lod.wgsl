// The ground's levels of detail, for its own vertices and for whatever must stand on them.

// `lattice` counts the terrain's cells from its north-west corner.
fn ground_of(lattice: vec2f) -> vec2f {
    let edge = world.rings.reach * mix(world.rings.far_span, 1.0, world.rings.is_block);
    return clamp((lattice - world.rings.main_grid.zw * 0.5) / world.rings.main_grid.xy, -edge, edge);
}

// A corner of the triangles that span this many cells, one or more.
fn point_of(lattice: vec2f, stride: f32) -> vec3f {
    let ground = ground_of(lattice);
    let own = height_in(heights, world.rings, ring_at(world.rings, ground), ground);
    return vec3f(ground.x, crest_height(heights, world.rings, lattice, stride, own), ground.y);
}

// How far a level has turned into the next, at this share of its range: it does so in the last quarter.
fn morph_at(share: f32) -> f32 {
    return saturate(share * 4.2 - 3.15);
}

// The height of the triangles that span this many cells.
fn coarse_height(place: vec2f, stride: f32) -> f32 {
    let lattice = (place * world.rings.main_grid.xy + world.rings.main_grid.zw * 0.5) / stride;
    let corner = floor(lattice);
    let within = lattice - corner;
    let is_south_east = within.x + within.y > 1.0;
    let own = point_of((corner + f32(is_south_east)) * stride, stride).y;
    let east = point_of((corner + vec2f(1.0, 0.0)) * stride, stride).y;
    let south = point_of((corner + vec2f(0.0, 1.0)) * stride, stride).y;
    return own + dot(vec2f(east, south) - own, select(within, 1.0 - within.yx, is_south_east));
}

// The ground as this frame draws it, or just below.
fn drawn_height(place: vec2f) -> f32 {
    return drawn_height_without_relief(place) + seen_ground(place).lift;
}

fn drawn_height_without_relief(place: vec2f) -> f32 {
    let ranges = ranges_to(place);
    let stride = exp2(max(ceil(log2(ranges + 1e-6)), 0.0));
    let morph = morph_at(ranges / stride);
    let levels = vec2f(coarse_height(place, stride), coarse_height(place, stride * 2.0));
    // Half way through a morph, the triangles lie between the two levels but not evenly.
    let sag = abs(levels.x - levels.y) * 2.0 * morph * (1.0 - morph);
    return mix(levels.x, levels.y, morph) - sag;
}
