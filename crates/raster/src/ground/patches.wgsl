// The ground's triangles: one grid of vertices, placed and scaled for each patch (Strugar's CDLOD).

const PATCH_VERTICES = PATCH_SIDE + 1u;

// `lattice` counts the terrain's cells from its north-west corner.
fn ground_of(lattice: vec2f) -> vec2f {
    let edge = stage.rings.reach * mix(stage.rings.far_span, 1.0, stage.rings.is_block);
    return clamp((lattice - stage.rings.main_grid.zw * 0.5) / stage.rings.main_grid.xy, -edge, edge);
}

fn point_of(lattice: vec2f) -> vec3f {
    let ground = ground_of(lattice);
    return vec3f(ground.x, height_in(heights, stage.rings, ring_at(stage.rings, ground), ground), ground.y);
}

// How far a level has turned into the next, at this share of its range.
fn morph_at(share: f32) -> f32 {
    return saturate(share * 4.2 - 3.15);
}

// `placing` is the patch's corner on the lattice, and the cells from one of its vertices to the next.
fn vertex_offset(vertex: u32, placing: vec3f) -> vec3f {
    let own = vec2u(vertex % PATCH_VERTICES, vertex / PATCH_VERTICES);
    let lattice = placing.xy + vec2f(own) * placing.z;
    let fine = point_of(lattice);
    // Odd vertices slide west and south, along the edges of the next level's triangles.
    let coarse = point_of(lattice + vec2f(own & vec2u(1u)) * vec2f(-1.0, 1.0) * placing.z);
    let away = length(vec3f(fine.xz - stage.frame.eye.xz, stage.frame.lift));
    let morph = morph_at(away / (stage.frame.finest_range * placing.z));
    return select(mix(fine, coarse, morph), coarse, morph == 1.0) - stage.frame.eye;
}

fn clip_of(offset: vec3f) -> vec4f {
    let depth = dot(offset, stage.frame.forward);
    let across = vec2f(dot(offset, stage.frame.right), dot(offset, stage.frame.up)) / stage.frame.half_view;
    return vec4f(across + stage.frame.jitter * depth, stage.frame.near, depth);
}

@vertex
fn place_vertex(@builtin(vertex_index) vertex: u32, @location(0) placing: vec3f) -> @builtin(position) vec4f {
    return clip_of(vertex_offset(vertex, placing));
}
