// Lights the ground as it is drawn.

// Haze and cloud shadows change slowly, so the vertices carry them.
struct GroundVertex {
    @builtin(position) clip: vec4f,
    // From the eye, and in w the share of the sun that the clouds let through.
    @location(0) offset: vec4f,
    @location(1) through: vec3f,
    @location(2) added: vec3f,
    @location(3) bump: vec2f,
}

fn ground_vertex(vertex: PatchVertex) -> GroundVertex {
    let offset = vertex.offset;
    let haze = haze_along(normalize(offset), length(offset), false, 0.5);
    let unclouded = under_clouds(world.frame.eye + offset);
    return GroundVertex(clip_of(offset), vec4f(offset, unclouded), haze.through, haze.added, vertex.bump);
}

@vertex
fn light_coarse(@builtin(vertex_index) vertex: u32, @location(0) placing: vec3f) -> GroundVertex {
    return ground_vertex(coarse_vertex(vertex, placing));
}

@vertex
fn light_fine(@builtin(vertex_index) vertex: u32, @location(0) placing: vec3f) -> GroundVertex {
    return ground_vertex(fine_vertex(vertex, placing));
}

fn ground_pixel(vertex: GroundVertex, is_near: bool, is_moving: bool) -> vec4f {
    let offset = vertex.offset.xyz;
    let point = world.frame.eye + offset;
    let span = length(offset);
    var ground: GroundPoint;
    if is_moving && !HAS_LAYER_LIST && !HAS_TINT && !HAS_EARTHWORKS {
        ground = passing_ground_at(point, span, vertex.bump, is_near);
    } else {
        ground = quick_ground_at(point, offset / span, span, vertex.bump, is_near);
    }
    let sunlit = ground_sunlit(shadow_at(point.xz)) * vertex.offset.w * between_plants(offset, 0.3, 0.0)
        * between_objects(offset, ground.normal);
    let radiance = sheltered_ground_light(ground, point.y, sunlit, -world.frame.forward, 1.0)
        + ground.surface.albedo * under_lamps(point, ground.normal);
    return shown(radiance, Haze(vertex.through, vertex.added), vertex.clip.xy);
}

@fragment
fn near_pixel(vertex: GroundVertex) -> @location(0) vec4f {
    return ground_pixel(vertex, true, false);
}

@fragment
fn far_pixel(vertex: GroundVertex) -> @location(0) vec4f {
    return ground_pixel(vertex, false, false);
}

@fragment
fn moving_near_pixel(vertex: GroundVertex) -> @location(0) vec4f {
    return ground_pixel(vertex, true, true);
}

@fragment
fn moving_far_pixel(vertex: GroundVertex) -> @location(0) vec4f {
    return ground_pixel(vertex, false, true);
}
