// The ground's triangles: one grid of vertices, placed and scaled for each patch (Strugar's CDLOD).

const PATCH_VERTICES = PATCH_SIDE + 1u;

// `placing` is the patch's corner on the lattice, and the cells from one of its vertices to the next.
fn vertex_offset(vertex: u32, placing: vec3f) -> vec3f {
    let own = vec2u(vertex % PATCH_VERTICES, vertex / PATCH_VERTICES);
    let lattice = placing.xy + vec2f(own) * placing.z;
    let fine = point_of(lattice);
    // Odd vertices slide west and south, along the edges of the next level's triangles.
    let coarse = point_of(lattice + vec2f(own & vec2u(1u)) * vec2f(-1.0, 1.0) * placing.z);
    let away = length(vec3f(fine.xz - world.frame.eye.xz, world.frame.lift));
    let morph = morph_at(away / (world.frame.finest_range * placing.z));
    return select(mix(fine, coarse, morph), coarse, morph == 1.0) - world.frame.eye;
}

@vertex
fn place_vertex(@builtin(vertex_index) vertex: u32, @location(0) placing: vec3f) -> @builtin(position) vec4f {
    return clip_of(vertex_offset(vertex, placing));
}
