// The ground's triangles: one grid of vertices, placed and scaled for each patch (Strugar's CDLOD).

const PATCH_VERTICES = PATCH_SIDE + 1u;

struct PatchVertex {
    // From the eye.
    offset: vec3f,
    // The gradient of the ground's bumps.
    bump: vec2f,
}

// A vertex's place on the lattice, and in zw where it has slid to at the end of its level's range.
// `placing` is the patch's corner on the lattice, and the cells from one of its vertices to the next.
fn lattice_places(vertex: u32, placing: vec3f) -> vec4f {
    let own = vec2u(vertex % PATCH_VERTICES, vertex / PATCH_VERTICES);
    let lattice = placing.xy + vec2f(own) * placing.z;
    // Odd vertices slide west and south, along the edges of the next level's triangles.
    return vec4f(lattice, lattice + vec2f(own & vec2u(1u)) * vec2f(-1.0, 1.0) * placing.z);
}

// Of a patch whose triangles span whole cells.
fn coarse_vertex(vertex: u32, placing: vec3f) -> PatchVertex {
    let places = lattice_places(vertex, placing);
    let fine = point_of(places.xy, placing.z);
    let coarse = point_of(places.zw, placing.z * 2.0);
    let morph = morph_at(ranges_to(fine.xz) / placing.z);
    return PatchVertex(select(mix(fine, coarse, morph), coarse, morph == 1.0) - world.frame.eye, vec2f(0.0));
}

// Of a patch whose triangles are smaller than a cell. It slides over the ground, which has no form that is
// narrower than they are.
fn fine_vertex(vertex: u32, placing: vec3f) -> PatchVertex {
    let places = lattice_places(vertex, placing);
    let morph = morph_at(ranges_to(ground_of(places.xy)) / placing.z);
    let ground = ground_of(places.xy + (places.zw - places.xy) * morph);
    let point = seen_ground(ground);
    return PatchVertex(vec3f(ground.x, point.height, ground.y) - world.frame.eye, point.bump);
}

@vertex
fn place_coarse(@builtin(vertex_index) vertex: u32, @location(0) placing: vec3f) -> @builtin(position) vec4f {
    return clip_of(coarse_vertex(vertex, placing).offset);
}

@vertex
fn place_fine(@builtin(vertex_index) vertex: u32, @location(0) placing: vec3f) -> @builtin(position) vec4f {
    return clip_of(fine_vertex(vertex, placing).offset);
}
